// Splitting shapes, and bodies that break.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, assertRefused, assertThrows, inBoth } from "./support/engines.js";

inBoth(({ is3d, xy, box, ball, make, add }) => {
  // Of box(1).
  const [mass, face] = is3d ? [8000, 4] : [4000, 2];
  const massOf = ({ bodies }) => bodies.all().reduce((all, body) => all + bodies.getMass(body).mass, 0);

  test("a shape splits into pieces of the same mass, which are bonded where they touch", (t) => {
    const world = make(t);
    const { destructibles, bodies } = world;
    const shards = destructibles.fracture(box(1), { cell_count: 9, seed: 4 });
    assert.equal(shards.children.length, 9);
    assertNear(bodies.getMass(add(world, shards, xy(0, 0))).mass, mass, 1);
    world.shapes.set("block", box(1));
    const halves = destructibles.fracture("block", { pattern: "sites", sites: [xy(-0.5, 0), xy(1, 0)] });
    const [bond, ...others] = destructibles.findBonds(halves, 0.001);
    assertNear(
      [others.length, bond.a, bond.b, bond.area, ...bond.centre, ...bond.normal],
      [0, 0, 1, face, ...xy(0.25, 0), ...xy(1, 0)],
      1e-3,
    );
    assertThrows(() => destructibles.fracture(box(1), { cell_count: 0 }), "invalid_argument", "cell_count");
    assertThrows(() => destructibles.findBonds(ball(1), 0), "wrong_kind", "shape");
  });

  test("a cut frees what is above it, with events, and a restore mends it", (t) => {
    const world = make(t);
    const { destructibles, bodies } = world;
    const post = add(world, box(1), xy(0, 0), { kind: "static", id: "post" });
    const id = destructibles.create({ id: "post", body: "post" });
    assert.deepEqual([destructibles.ofBody(post), destructibles.find("post")], [id, id]);
    const [start, digest] = [world.checkpoints.capture(), world.digest()];
    destructibles.cut(id, { point: xy(0, 0.5) });
    const top = bodies.all().find((body) => body !== post);
    assertNear([bodies.getMass(top).mass, ...bodies.getMass(top).centre], [mass / 4, ...xy(0, 0.75)], 0.01);
    world.step();
    const fractures = world.events().filter(({ type }) => type === "fracture");
    assert.ok(fractures.some(({ a, b }) => a.body === post && b.body === top));
    world.checkpoints.restore(start);
    assert.deepEqual([bodies.all(), world.digest()], [[post], digest]);
  });

  test("a blast scatters the pieces and keeps their mass", (t) => {
    const world = make(t, { gravity: xy(0, 0) });
    const { destructibles, bodies } = world;
    const id = destructibles.create({ body: add(world, box(1), xy(0, 0)), cell_count: 6 });
    assert.ok(destructibles.get(id).bonds.length >= 5);
    assertRefused(world, () => destructibles.damage(id, { radius: -1 }), "invalid_argument", "radius");
    destructibles.damage(id, { point: xy(0, 0), radius: 5, speed: 2 });
    assert.equal(bodies.all().length, 6);
    assertNear(massOf(world), mass, 1);
    assert.equal(destructibles.ofBody(add(world, ball(1), xy(9, 9))), undefined);
  });
});
