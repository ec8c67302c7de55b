// Joints and articulations, against mechanics.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, assertRefused, inBoth, run } from "./support/engines.js";

inBoth(({ is3d, xy, box, make, add }) => {
  const hinge = { type: "hinge", ...(is3d && { axis: [0, 0, 1] }) };

  test("a motor turns at its speed, and a change keeps what it does not name", (t) => {
    const world = make(t, { gravity: xy(0, 0) });
    const wheel = add(world, box(0.5), xy(3, 0), { id: "wheel" });
    const id = world.joints.create({
      ...hinge,
      id: "axle",
      body_b: "wheel",
      anchor: xy(3, 0),
      motor: { velocity: 2, max_torque: 1e6 },
    });
    run(world, 60);
    assertNear(world.joints.getState(id).angle, 2, 0.02);
    world.joints.set(id, { motor: { max_torque: 5 }, limits: [null, 9] });
    const { motor, limits, anchor_a, body_a, body_b } = world.joints.get(id);
    assert.deepEqual([motor.mode, motor.velocity, motor.max_torque], ["velocity", 2, 5]);
    assert.deepEqual([limits, anchor_a, body_a, body_b], [[-Infinity, 9], xy(3, 0), null, wheel]);
    world.joints.set(id, { motor: null });
    assert.deepEqual([world.joints.get(id).motor.mode, world.joints.get(id).motor.max_torque], ["off", Infinity]);
    assert.deepEqual([world.joints.find("axle"), world.bodies.getJoints(wheel)], [id, [id]]);

    assertRefused(world, () => world.joints.set(id, { type: "slider" }), "invalid_argument", "type");
    assertRefused(
      world,
      () => world.joints.create({ ...hinge, body_b: wheel, motor: {} }),
      "invalid_argument",
      "motor",
      /would be off/,
    );
    assertRefused(world, () => world.joints.create({ ...hinge, body_b: "whel" }), "stale_id", "body_b");
    assertRefused(world, () => world.joints.create({ ...hinge, body_b: wheel, ratio: 2 }), "invalid_argument", "ratio");
    assertRefused(
      world,
      () => world.joints.set(id, { motor: { max_torque: -1 } }),
      "invalid_argument",
      "motor.max_torque",
    );
    world.joints.remove(id);
    assert.equal(world.joints.exists(id), false);
  });

  test("a joint bears a weight, and breaks over its threshold", (t) => {
    const world = make(t, { sleep: false });
    const locked = { locked: true };
    const id = world.joints.create({
      type: "six_axis",
      key: 5,
      body_b: add(world, box(0.5), xy(0, 0)),
      axes: { x: locked, y: locked },
    });
    run(world, 60);
    const state = world.joints.getState(id);
    assertNear([...state.force, state.axes.y.impulse], [...xy(0, 9810), 9810 / 60], 5);
    world.joints.set(id, { break_force: 9000 });
    world.step();
    assert.deepEqual(
      world.joints.breaks().map(({ joint, key, reason }) => [joint, key, reason]),
      [[id, 5n, "force"]],
    );
    assert.equal(world.joints.findKey(5), id);
  });

  test("an arm of two links is placed, driven and aimed", (t) => {
    const world = make(t, { gravity: xy(0, 0) });
    const [upper, lower] = [0.5, 1.5].map((x) => add(world, box(0.1), xy(x, 0)));
    world.joints.create({ ...hinge, id: "shoulder", body_b: upper, anchor: xy(0, 0) });
    const elbow = world.joints.create({ ...hinge, body_a: upper, body_b: lower, anchor: xy(1, 0), limits: [0, 3] });
    const joints = ["shoulder", elbow];
    assertRefused(world, () => world.articulations.create({ joints, positions: [1] }), "invalid_argument", "positions");
    const arm = world.articulations.create({ id: "arm", joints, positions: [0, Math.PI / 2] });
    assertNear(world.bodies.getState(lower).position, xy(1, 0.5));
    assert.deepEqual(
      world.articulations.getLinks(arm).map(({ body, parent }) => [body, parent]),
      [
        [0, null],
        [upper, 0],
        [lower, 1],
      ],
    );
    assert.deepEqual([world.articulations.find("arm"), world.joints.getArticulation(elbow)], [arm, arm]);

    // Two links of 1 m reach 1 m up with the elbow at 120 degrees.
    const goal = { link: lower, point: xy(0.5, 0), position: xy(0, 1) };
    const { reached, positions } = world.articulations.reach(arm, goal);
    assert.equal(reached, true);
    assertNear(positions, [Math.PI / 6, (2 * Math.PI) / 3], 1e-3);
    assertNear(
      world.articulations.reach(arm, { ...goal, held: ["shoulder"], start: [0, 1] }).positions,
      [0, (3 * Math.PI) / 4],
      0.01,
    );

    world.articulations.write(arm, { motors: [{ target: 0, max_torque: 1e5 }, { target: 0 }], targets: positions });
    run(world, 180);
    assertNear(world.articulations.read(arm).positions, positions, 1e-3);
    assertNear(world.articulations.read(arm, { targets: new Float64Array(2) }).targets, positions);
    const drives = world.articulations.getDrives(arm);
    assert.deepEqual(
      drives.map(({ motor, limits }) => [motor.max_torque, limits]),
      [
        [1e5, [-Infinity, Infinity]],
        [Infinity, [0, 3]],
      ],
    );
    world.articulations.remove(arm);
    assert.deepEqual([world.articulations.exists(arm), world.joints.getArticulation(elbow)], [false, undefined]);
  });
});
