// Queries, against geometry. A hundred balls of radius 1 lie along X, 4 m apart, from x = 4.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, assertRefused, assertThrows, inBoth } from "./support/engines.js";

inBoth(({ cairn, xy, box, ball, turned, make, add }) => {
  const [origin, along] = [xy(0, 0), xy(2, 0)];

  function row(t) {
    const world = make(t, { gravity: xy(0, 0) });
    const create = (_, i) =>
      world.bodies.create({
        position: xy(4 * i + 4, 0),
        colliders: [{ shape: ball(1), layer: 1 << (i % 2), mask: ~4 }],
      });
    return { world, query: world.query, ids: Array.from({ length: 100 }, create) };
  }

  test("a ray meets the nearest ball that its filter lets it see", (t) => {
    const { query, ids } = row(t);
    const into = cairn.createHit();
    assert.equal(query.castRay(origin, along, Infinity, undefined, into), into);
    assert.deepEqual([into.body, into.child, into.material], [ids[0], null, null]);
    assertNear([into.distance, ...into.point, ...into.normal], [3, ...xy(3, 0), ...xy(-1, 0)]);
    assert.equal(query.castRay(origin, along, 2.9), null);
    const filters = [
      { mask: ~1 },
      { only_body: ids[1] },
      { excluded_bodies: [ids[0]] },
      { accept: (body) => body !== ids[0] },
    ];
    for (const filter of filters) assert.equal(query.castRay(origin, along, 50, filter).body, ids[1]);
    const counts = { nodes: 0, shapes: 0 };
    query.castRay(origin, along, 50, { counts });
    assert.ok(counts.nodes > 0 && counts.shapes > 0);
  });

  test("each probe finds what it should", (t) => {
    const { query, ids } = row(t);
    const cases = [
      [{ type: "ray", origin, direction: along }, 0, 3, 100],
      [
        { type: "cast", shape: box(1), rotation: turned(Math.PI / 4), origin, direction: along, distance: 6 },
        0,
        3 - Math.SQRT2,
        2,
      ],
      [{ type: "sweep", body: ids[97], direction: along }, 98, 2, 2],
      [{ type: "point", point: xy(8.5, 0) }, 1, 0, 1],
      [{ type: "point", point: xy(8, 3), distance: 4.1 }, 1, 2, 3],
      [{ type: "shape", shape: box(0.5), scale: xy(3, 1, 1), position: xy(6, 0) }, 0, 0, 2],
      [{ type: "shape", shape: ball(1), position: xy(8, 3), distance: 1.5 }, 1, 1, 1],
      [{ type: "bounds", low: xy(7, -1, -1), high: xy(17, 1, 1) }, 1, 0, 3],
    ];
    for (const [probe, nearest, distance, count] of cases) {
      const hit = query.closest(probe);
      assert.deepEqual([hit.body, query.all(probe).length, query.any(probe)], [ids[nearest], count, true], probe.type);
      assertNear(hit.distance, distance, 1e-3);
      assert.deepEqual([query.closest(probe, { mask: 4 }), query.any(probe, { mask: 4 })], [null, false]);
    }
    assert.deepEqual(
      query.all(cases[0][0], { each: "body", limit: 70 }).map((hit) => hit.body),
      ids.slice(0, 70),
    );
  });

  test("rays go in a batch", (t) => {
    const { query, ids } = row(t);
    const origins = Float64Array.from([xy(4, 5), xy(6, 5), xy(8, 7)].flat());
    const rays = {
      origins,
      directions: Float32Array.from([xy(0, -1), xy(0, -1), xy(0, -1)].flat()),
      distances: Float32Array.of(9, 9, 9),
    };
    const hits = {
      bodies: new Float64Array(3),
      distances: new Float32Array(3),
      points: new Float32Array(3 * cairn.dimension),
    };
    assert.equal(query.castRays(rays, hits), 2);
    assertNear(
      [...hits.bodies, ...hits.distances, ...hits.points],
      [ids[0], 0, ids[1], 4, 0, 6, ...xy(4, 1), ...xy(0, 0), ...xy(8, 1)],
    );
    assertThrows(() => query.castRays(rays, { normals: new Float32Array(3) }), "invalid_argument", "normals");
  });

  test("closest points, and moving until a hit", (t) => {
    const { world, query, ids } = row(t);
    const [first, third] = [ids[0], ids[2]].map((id) => world.bodies.getColliders(id)[0]);
    assertNear(
      [query.betweenBodies(ids[0], ids[1]).distance, query.betweenColliders(first, third).distance],
      [2, 6],
      1e-3,
    );
    const mover = add(world, ball(0.5), xy(-5, 0), { kind: "kinematic" });
    assert.equal(query.moveAndCollide(mover, along, 1), null);
    assert.equal(query.moveAndCollide(mover, along, 50).body, ids[0]);
    assertNear(world.bodies.getState(mover).position, xy(2.5, 0), 0.01);
  });

  test("accept may read the world and query it, but not change it, and what it throws comes out", (t) => {
    const { world, query, ids } = row(t);
    const accept = (body) =>
      query.castRay(world.bodies.getState(body).position, along, 9, { accept: (other) => other !== body })?.body ===
      ids[3];
    assert.equal(query.castRay(origin, along, 50, { accept }).body, ids[2]);
    for (const change of [() => world.bodies.remove(ids[0]), () => world.step(), () => world.dispose()]) {
      assertRefused(world, () => query.castRay(origin, along, 50, { accept: change }), "wrong_state", "");
    }
    const before = world.digest();
    assert.throws(() => query.moveAndCollide(1n, along, 9), TypeError);
    const fail = () => assert.fail("mine");
    for (let i = 0; i < 5000; ++i)
      assert.throws(() => query.moveAndCollide(ids[0], along, 9, { accept: fail }), /mine/);
    assert.equal(world.digest(), before);
    world.step();
  });
});
