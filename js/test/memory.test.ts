// Nothing leaks from the module's memory, and what a game does in every tick makes no garbage in JavaScript's.
import assert from "node:assert/strict";
import { test } from "node:test";
import { GCProfiler, getHeapStatistics } from "node:v8";
import { inBoth, run } from "./support/engines.js";

const CALLS = 4000;

// The compiler boxes numbers until it has optimised a function, so rounds go on until it has had time.
async function assertNoGarbage(call) {
  let bytes = Infinity;
  for (let round = 0; round < 40 && bytes >= CALLS; ++round) {
    await new Promise((resolve) => setTimeout(resolve, 5));
    const profiler = new GCProfiler();
    profiler.start();
    const before = getHeapStatistics().used_heap_size;
    for (let i = 0; i < CALLS; ++i) call();
    const after = getHeapStatistics().used_heap_size;
    bytes = profiler.stop().statistics.length > 0 ? Infinity : after - before;
  }
  assert.ok(bytes < CALLS, `${bytes / CALLS} bytes a call`);
}

inBoth(({ cairn, xy, box, ball, make, add, addFloor }) => {
  const rock = (size) => ({ type: "hull", points: [xy(0, 0), xy(size, 0), xy(0, 1), xy(0.2, 0.2, 1)] });

  function room(t) {
    const world = make(t, { sleep: false, checkpoint_limit: 8 });
    world.materials.set("stone");
    // Ids then outgrow what JavaScript holds without a box.
    for (let i = 0; i < 100; ++i) world.bodies.remove(add(world, ball(1), xy(0, 0)));
    addFloor(world, { material: "stone" });
    const ids = [0, 1, 2, 3].map((i) => add(world, box(0.5), xy(2 * i, 0.5)));
    run(world, 5);
    return { world, ids };
  }

  // The memory grows only when its heap is full, so a leak could hide in the slack. That is filled first.
  function assertFlat(warmUp, count, work) {
    for (let i = 0; i < warmUp; ++i) work(i);
    const fillers = [];
    for (const start = cairn.memoryBytes(); cairn.memoryBytes() === start;) fillers.push(new cairn.World());
    for (let i = 0; i < warmUp; ++i) work(i);
    const before = cairn.memoryBytes();
    for (let i = 0; i < count; ++i) work(i);
    assert.equal(cairn.memoryBytes(), before);
    for (const filler of fillers) filler.dispose();
  }

  test("10,000 restores leave memory where it was", (t) => {
    const { world } = room(t);
    assertFlat(100, 10_000, (i) => {
      const checkpoint = world.checkpoints.capture();
      add(world, rock(1 + i / 1e4), xy(0, 3), { id: `rock ${i}` });
      world.step();
      world.checkpoints.restore(checkpoint);
    });
  });

  test("100,000 creations and removals leave memory where it was", (t) => {
    const { world } = room(t);
    assertFlat(1000, 100_000, (i) => {
      const shape = i % 10 ? box(0.5) : { type: "compound", children: [{ shape: rock(1 + i / 1e5) }] };
      const id = add(world, shape, xy(0, 1.4), { id: `body ${i}` });
      if (i % 50 === 0) world.step();
      if (i % 50 === 1) assert.throws(() => world.bodies.create({ colliders: [{ shape: rock(2) }, {}] }));
      world.bodies.remove(id);
    });
  });

  test("1,000 worlds leave memory where it was", () => {
    const scene = {
      dimension: cairn.dimension,
      shapes: { rock: rock(1) },
      bodies: [{ id: "a", colliders: [{ shape: "rock" }] }],
    };
    assertFlat(20, 1000, (i) => {
      const world = i % 2 ? cairn.World.fromScene(scene) : new cairn.World();
      world.shapes.set("pebble", rock(2));
      add(world, i % 2 ? "rock" : "pebble", xy(0, 2));
      world.recording.start();
      world.checkpoints.capture();
      run(world, 2);
      world.load(world.save());
      world.draw();
      const recording = world.recording.get();
      world.recording.stop();
      world.replay(recording).step();
      assert.throws(() => cairn.World.fromScene({ ...scene, joints: [{}] }));
      world.dispose();
    });
  });

  test("grids that are edited, watched and refused leave memory where it was", async (t) => {
    const { world } = room(t);
    const shape = { type: "grid", count: xy(8, 1, 1), edits: [{ action: "fill", count: xy(8, 1, 1) }] };
    const [id] = world.bodies.getColliders(add(world, shape, xy(0, 5), { kind: "static" }));
    const watch = world.grids.watch(id);
    assertFlat(100, 2000, (i) => {
      const checkpoint = world.checkpoints.capture();
      world.grids.edit(id, { first: xy(1 + (i % 6), 0), splits: true });
      watch.poll();
      world.grids.takePart(id, world.grids.findParts(id)[0].first_cell, { part: "part", rest: "rest" });
      assert.throws(() => world.grids.info({ ...shape, edits: [...shape.edits, { first: xy(8, 0) }] }));
      world.checkpoints.restore(checkpoint);
    });
    await assertNoGarbage(() => watch.poll());
  });

  test("the measure of garbage sees a single boxed number", async () => {
    const kept = [{}];
    let next = 0.5;
    await assert.rejects(assertNoGarbage(() => (kept[0] = ++next)));
  });

  test("stepping makes no garbage", async (t) => {
    const { world, ids } = room(t);
    const scene = cairn.World.fromScene({ dimension: cairn.dimension });
    const force = xy(0.5, 0);
    await assertNoGarbage(() => {
      world.bodies.addForce(ids[0], force);
      world.step();
      scene.step();
    });
    scene.dispose();
  });

  test("bulk and single reads make no garbage", async (t) => {
    const { world, ids } = room(t);
    const [arrays, state] = [cairn.createBodyArrays(5000), cairn.createBodyState()];
    const narrow = { positions: new Float32Array(30) };
    await assertNoGarbage(() => {
      world.bodies.read(arrays, "moved");
      world.bodies.readListed(ids, narrow);
      world.bodies.getState(ids[0], state);
    });
  });

  test("rays make no garbage", async (t) => {
    const { world, ids } = room(t);
    const [origin, down, hit, filter] = [
      xy(0.25, 5.5),
      xy(0.01, -1),
      cairn.createHit(),
      { mask: 1, excluded_bodies: [ids[0]] },
    ];
    const rays = {
      origins: Float64Array.from(origin),
      directions: Float32Array.from(down),
      distances: Float32Array.of(9),
    };
    const hits = { bodies: new Float64Array(1), points: new Float64Array(3) };
    await assertNoGarbage(() => {
      world.query.castRay(origin, down, 9.5, filter, hit);
      world.query.castRays(rays, hits);
    });
    assert.deepEqual([hit.material, hits.bodies[0]], ["stone", ids[0]]);
  });

  test("systems' inputs and states make no garbage", async (t) => {
    const { world, ids } = room(t);
    const servo = world.servos.create({ body: ids[0] });
    const [target, pull] = [{ position: xy(0.5, 2.5) }, world.servos.getState(servo)];
    const hero = world.characters.create({ position: xy(-5, 0.01) });
    const car = world.vehicles.create({ chassis: ids[3], wheels: [{ position: xy(0, -0.4) }] });
    world.step();
    const [stride, gait] = [{ velocity: xy(1.5, 0), jump: true }, world.characters.getState(hero)];
    // A fraction that is in no list would be boxed.
    const [pedals, wheels] = [{ throttle: 1 }, world.vehicles.getWheels(car)];
    const doll = world.ragdolls.create({ mode: "stowed" });
    const bones = world.ragdolls.getBones(doll);
    await assertNoGarbage(() => {
      world.ragdolls.getBones(doll, bones);
      world.characters.setInput(hero, stride);
      world.characters.getState(hero, gait);
      world.vehicles.setInput(car, pedals);
      world.vehicles.getWheels(car, wheels);
      world.servos.setInput(servo, target);
      world.servos.getState(servo, pull);
    });
  });

  test("rollback makes no garbage", async (t) => {
    const { world } = room(t);
    await assertNoGarbage(() => {
      const checkpoint = world.checkpoints.capture();
      world.step();
      world.checkpoints.restore(checkpoint);
    });
  });
});
