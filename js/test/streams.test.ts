// Groups of colliders, and streams of sections.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, assertRefused, inBoth, run } from "./support/engines.js";

inBoth(({ cairn, xy, box, ball, make, add }) => {
  const floor = [{ shape: box(4, 0.5), offset: xy(4, -0.5) }];
  const lattice = { id: "land", section_size: xy(8, 0, 0), margin: 1, keep_distance: 1 };
  const indicesOf = (sections) => sections.map(({ index }) => index[0]);

  test("a group is replaced whole, and keeps the ids of the pieces that stay", (t) => {
    const world = make(t);
    const { groups, colliders, bodies } = world;
    const level = bodies.create({ kind: "static" });
    groups.set(level, 7, [...floor, { shape: ball(1) }]);
    groups.set(level, 8, floor);
    const [kept, dropped] = groups.getColliders(level, 7);
    assert.deepEqual(cairn.splitKey(colliders.get(dropped).key), { group: 7, piece: 1 });
    assertRefused(
      world,
      () => groups.set(level, 7, [{ shape: ball(2) }, { shape: ball(1), friction: -1 }]),
      "invalid_argument",
      "colliders[1].friction",
    );
    groups.set(level, 7, floor);
    assert.deepEqual([groups.getColliders(level, 7), colliders.exists(dropped)], [[kept], false]);
    groups.remove(level, 7);
    assert.deepEqual(bodies.getColliders(level), groups.getColliders(level, 8));
  });

  test("a step waits for its ground, which comes and goes as a body slides over it", (t) => {
    const world = make(t);
    const { streams } = world;
    const land = streams.create(lattice);
    const puck = world.bodies.create({
      position: xy(4, 0.5),
      linear_velocity: xy(-20, 0),
      colliders: [{ shape: ball(0.5), friction: 0 }],
    });
    assert.throws(() => world.step(), { code: "not_resident" });
    assert.deepEqual([world.tick, indicesOf(streams.getSections(land, "missing"))], [0, [0]]);
    const corners = [];
    for (let i = 0; i < 120; ++i) {
      streams.supply(land, ({ corner }) => (corners.push(corner[0]), { colliders: floor, revision: 3 }));
      world.step();
    }
    assertNear(world.bodies.getState(puck).position, xy(-36, 0.5), 0.02);
    assert.deepEqual(corners, [0, -8, -16, -24, -32, -40]);
    const resident = streams.getSections(land, "resident");
    assert.deepEqual(
      [indicesOf(resident), resident[0].revision, streams.getState(land).section_count],
      [[-5, -4], 3, 2],
    );
    assert.equal(world.query.castRay(xy(-39, 1), xy(0, -1)).body, resident[0].body);
  });

  test("an update gives each section its own colliders, and rebuilds only at a new revision", (t) => {
    const world = make(t);
    const { streams, query } = world;
    const land = streams.create({ ...lattice, interests: [{ position: xy(12, 0), distance: 9 }] });
    const hill = [...floor, { shape: ball(1), offset: xy(4, 0) }];
    const heights = () => [4, 12, 20].map((x) => query.castRay(xy(x, 5), xy(0, -1)).point[1]);
    const update = (revision, ...lists) =>
      streams.update(
        land,
        lists.map((colliders, x) => ({ index: xy(x, 0), revision, colliders })),
      );
    update(1, floor, hill, floor);
    assertNear(heights(), [0, 1, 0]);
    update(1, hill, floor, hill);
    assertNear(heights(), [0, 1, 0]);
    update(2n, hill, floor, hill);
    assertNear(heights(), [1, 0, 1]);
    assertRefused(
      world,
      () => update(3, floor, [{ shape: "nothing" }]),
      "invalid_argument",
      "sections[1].colliders[0].shape",
    );
    assertRefused(
      world,
      () => streams.update(land, [{ index: xy(0.5, 0) }]),
      "invalid_argument",
      "sections[0].index[0]",
    );
  });

  test("a scene supplies its own streams, also after the game's input", (t) => {
    const world = cairn.World.fromScene({
      dimension: cairn.dimension,
      streams: [{ ...lattice, sections: [{ every: xy(1, 0), colliders: floor }] }],
    });
    t.after(() => world.dispose());
    world.scene.automatic = false;
    const stone = add(world, ball(0.5), xy(804, 0.5));
    assert.throws(() => world.step(), { code: "not_resident" });
    world.scene.supplyStreams();
    run(world, 30);
    assertNear(world.bodies.getState(stone).position, xy(804, 0.5), 0.01);
    assert.deepEqual(indicesOf(world.streams.getSections(world.streams.find("land"), "resident")), [100]);
  });
});
