// Bad input, transactions and disposal.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertRefused, assertThrows, inBoth, run } from "./support/engines.js";

inBoth(({ cairn, xy, box, ball, make, add, addFloor }) => {
  const shape = ball(1);
  const cycle = { type: "compound", children: [] };
  cycle.children.push({ shape: cycle });

  test("a bad definition names its field, and changes nothing", (t) => {
    const world = make(t);
    world.materials.set("ice");
    const bad = [
      [{ colliders: [{ shape, restitution: 1.5 }] }, "colliders[0].restitution", /is 1.5; must be in \[0, 1\]/],
      [{ postion: xy(0, 0) }, "postion", /did you mean "position"/],
      [{ linearVelocity: xy(0, 0) }, "linearVelocity", /did you mean "linear_velocity"/],
      [{ name: "crate" }, "name", /did you mean "id"/],
      [{ position: [1, 2, 3, 4] }, "position", /is a list of 4/],
      [{ position: { x: 1, y: 2 } }, "position", /is an object/],
      [{ position: xy(0, NaN) }, "position[1]", /NaN/],
      [{ position: xy("1", 0) }, "position[0]", /must be a number/],
      [{ kind: "fixed" }, "kind", /one of static, kinematic, dynamic/],
      [{ ccd: 1 }, "ccd", /true or false/],
      [{ mass: -1 }, "mass", /null/],
      [{ key: 2 ** 60 }, "key", /bigint/],
      [{ key: -1n }, "key", /whole number/],
      [{ id: "a\0b" }, "id", /NUL/],
      [{ locks: ["w"] }, "locks[0]", /one of x, y/],
      [{ colliders: { shape } }, "colliders", /a list/],
      [{ colliders: [null] }, "colliders[0]", /an object/],
      [{ colliders: [{}] }, "colliders[0].shape", /is missing/],
      [{ colliders: [{ shape: "rock" }] }, "colliders[0].shape", /not a name/],
      [{ colliders: [{ shape: { type: "box" } }] }, "colliders[0].shape.half_extents", /is missing/],
      [{ colliders: [{ shape: { type: "hull", points: [1, 2, 3, 4, 5] } }] }, "colliders[0].shape.points", /5 numbers/],
      [{ colliders: [{ shape: { type: "hull", file: "a.obj" } }] }, "colliders[0].shape.file", /scene/],
      [{ colliders: [{ shape, layer: 2 ** 32 }] }, "colliders[0].layer", /whole number/],
      [{ colliders: [{ shape, material: "ice", friction: 1 }] }, "colliders[0].friction", /has no use/],
      [undefined, "body", /is missing/],
    ];
    for (const [def, field, message] of bad)
      assertRefused(world, () => world.bodies.create(def), "invalid_argument", field, message);
    assert.throws(() => add(world, cycle, xy(0, 0)), /holds itself/);
    assertRefused(
      world,
      () => world.bodies.create({ colliders: [{ shape, material: "mud" }] }),
      "unknown_material",
      "colliders[0].material",
    );
    assertThrows(() => new cairn.World({ substeps: 0 }), "invalid_argument", "substeps");
    add(world, shape, xy(0, 0), { key: 1 });
    assertRefused(world, () => add(world, shape, xy(0, 0), { key: 1 }), "duplicate_key", "key");
    run(world, 2);
  });

  test("what is no id is stale", (t) => {
    const world = make(t);
    const id = add(world, shape, xy(0, 0));
    for (const wrong of [0, -1, id + 0.5, NaN, 2 ** 60, undefined, null, "crate"]) {
      assertRefused(world, () => world.bodies.remove(wrong), "stale_id", "id");
    }
  });

  test("running out of memory is an error like any other", (t) => {
    assertThrows(() => new cairn.World({ body_capacity: 60_000_000 }), "out_of_memory", "");
    make(t).step();
  });

  test("an edit is all or nothing", (t) => {
    const world = make(t);
    addFloor(world);
    const crate = world.edit(({ bodies }) => bodies.create({ position: xy(0, 3), colliders: [{ shape: box(1) }] }));
    assert.equal(world.bodies.exists(crate), true);
    const after = (fail) => () =>
      world.edit(() => {
        world.bodies.remove(crate);
        assert.equal(world.bodies.exists(crate), false);
        return fail();
      });
    assertRefused(
      world,
      after(() => add(world, shape, xy(NaN, 0))),
      "invalid_argument",
      "position[0]",
    );
    assertRefused(
      world,
      after(() => add(world, shape, "here")),
      "invalid_argument",
      "position",
    );
    assertRefused(
      world,
      after(() => assert.throws(() => world.bodies.wake(crate))),
      "stale_id",
      "id",
    );
    assertRefused(
      world,
      after(() => Promise.resolve()),
      "invalid_argument",
      "edits",
    );
    for (const wait of [() => world.step(), () => world.edit(() => 0), () => world.dispose()]) {
      assertRefused(world, after(wait), "wrong_state", "");
    }
    assert.throws(
      after(() => assert.fail("mine")),
      /mine/,
    );
    assert.equal(world.bodies.exists(crate), true);
    world.step();
  });

  test("every method of a world that has been disposed of says so", () => {
    const world = cairn.World.fromScene({ dimension: cairn.dimension });
    world.recording.start();
    const replay = world.replay(world.recording.get());
    world[Symbol.dispose]();
    world.dispose();
    assert.equal(world.disposed, true);
    const parts = [
      world,
      replay,
      ...Object.values(world).filter((part) => typeof part === "object" && part !== world.shapes),
    ];
    let said = 0;
    for (const part of parts) {
      for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(Object.getPrototypeOf(part)))) {
        if (typeof value !== "function" || ["constructor", "dispose", "close"].includes(name)) continue;
        // With no arguments, some find fault with those first.
        assert.throws(
          () => part[name](),
          (error) => {
            said += error.code === "disposed" ? 1 : 0;
            return error instanceof cairn.CairnError;
          },
          name,
        );
      }
    }
    assert.ok(said > 70, String(said));
    assertThrows(() => add(world, shape, xy(0, 0)), "disposed", "");
    assertThrows(() => world.shapes.set("ball", shape), "disposed", "");
  });
});
