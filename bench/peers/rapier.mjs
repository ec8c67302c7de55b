#!/usr/bin/env node
// Gives Rapier's WASM build the command line and output of `cairn run` (see docs/command-line.md).
// The npm packages are looked up from the folder that PEERS names.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const [, , , path, ...flags] = process.argv;
const option = (name, fallback) => (flags.includes(name) ? Number(flags[flags.indexOf(name) + 1]) : fallback);
const scene = JSON.parse(readFileSync(path, "utf8"));
const flat = scene.dimension === 2;
const R = createRequire(`${process.env.PEERS}/`)(flat ? "@dimforge/rapier2d-compat" : "@dimforge/rapier3d-simd-compat");
await R.init();

const vec = ([x, y, z] = [0, 0, 0]) => (flat ? { x, y } : { x, y, z });
const turn = (r) => (flat ? (r ?? 0) : (([x, y, z, w]) => ({ x, y, z, w }))(r ?? [0, 0, 0, 1]));
const list = (v) => (typeof v === "number" ? v : [v.x, v.y, v.z, v.w].filter((c) => c !== undefined));
const percentile = (values, fraction) => values.toSorted((a, b) => a - b)[Math.floor(fraction * values.length)];
const timed = (into, scale, work) => {
  const start = performance.now();
  const result = work();
  into.push((performance.now() - start) * scale);
  return result;
};

const shapes = {
  sphere: (s) => R.ColliderDesc.ball(s.radius),
  circle: (s) => R.ColliderDesc.ball(s.radius),
  box: (s) => R.ColliderDesc.cuboid(...s.half_extents),
  capsule: (s) => R.ColliderDesc.capsule(s.half_height, s.radius),
  cylinder: (s) => R.ColliderDesc.cylinder(s.half_height, s.radius),
  cone: (s) => R.ColliderDesc.cone(s.half_height, s.radius),
  hull: (s) => R.ColliderDesc.convexHull(new Float32Array(s.points.flat())),
  mesh: (s) => R.ColliderDesc.trimesh(new Float32Array(s.vertices.flat()), new Uint32Array(s.triangles.flat()), R.TriMeshFlags.FIX_INTERNAL_EDGES),
};
const joints = {
  point: (j, a, b) => (flat ? R.JointData.revolute(a, b) : R.JointData.spherical(a, b)),
  hinge: (j, a, b) => R.JointData.revolute(a, b, vec(j.axis)),
  fixed: (j, a, b) => R.JointData.fixed(a, turn(), b, turn()),
  spring: (j, a, b) => R.JointData.spring(j.length, j.stiffness, j.damping, a, b),
};

const world = new R.World(vec(scene.world?.gravity ?? [0, -9.81, 0]));
world.timestep = 1 / (scene.world?.tick_rate ?? 60);
world.numSolverIterations = scene.world?.substeps ?? 4;
world.mapNewSoftBodies = () => {}; // Skips a scan of every body in JavaScript that only soft bodies need.
const bodies = new Map();
for (const body of scene.bodies) {
  const kind = { static: "fixed", kinematic: "kinematicVelocityBased", dynamic: "dynamic" }[body.kind ?? "dynamic"];
  const def = R.RigidBodyDesc[kind]()
    .setTranslation(...list(vec(body.position)))
    .setRotation(turn(body.rotation))
    .setLinvel(...list(vec(body.linear_velocity)))
    .setAngvel(flat ? (body.angular_velocity ?? 0) : vec(body.angular_velocity))
    .setLinearDamping(body.linear_damping ?? 0)
    .setAngularDamping(body.angular_damping ?? 0)
    .setCcdEnabled(body.ccd ?? false)
    .setCanSleep((scene.world?.sleep ?? true) && (body.can_sleep ?? true));
  if (body.lock_rotation) def.lockRotations();
  bodies.set(body.id, world.createRigidBody(def));
  for (const collider of body.colliders) {
    const shape = typeof collider.shape === "string" ? scene.shapes[collider.shape] : collider.shape;
    const piece = shapes[shape.type](shape)
      .setTranslation(...list(vec(collider.offset)))
      .setRotation(turn(collider.rotation))
      .setDensity(collider.density ?? 1000)
      .setFriction(collider.friction ?? 0.6)
      .setRestitution(collider.restitution ?? 0);
    world.createCollider(piece, bodies.get(body.id));
  }
}
for (const def of scene.joints ?? []) {
  const data = joints[def.type](def, vec(def.anchor_a), vec(def.anchor_b));
  const joint = world.createImpulseJoint(data, bodies.get(def.body_a), bodies.get(def.body_b), true);
  joint.setContactsEnabled(false);
  if (def.limits) joint.setLimits(...def.limits);
  if (def.motor) {
    joint.configureMotorModel(R.MotorModel.ForceBased);
    joint.configureMotorVelocity(def.motor.velocity, 1e9);
    joint.setMotorMaxForce?.(def.motor.max_torque);
  }
}

const steps = option("--steps", 600);
const [stepMs, captureUs, restoreUs] = [[], [], []];
let snapshot;
for (let tick = 1; tick <= steps; tick++) {
  for (const action of (scene.actions ?? []).filter((a) => a.tick === tick)) {
    if (action.gravity) world.gravity = vec(action.gravity);
    if (action.remove) world.removeRigidBody(bodies.get(action.remove)), bodies.delete(action.remove);
  }
  timed(stepMs, 1, () => world.step());
  if (option("--rollback", 0) && tick % 10 === 0) {
    snapshot = timed(captureUs, 1000, () => world.takeSnapshot());
    timed(restoreUs, 1000, () => R.World.restoreSnapshot(snapshot)).free();
  }
  if (tick < steps && tick % option("--every", steps)) continue;
  const line = { tick, bodies: [] };
  for (const [id, body] of bodies) {
    if (body.isFixed()) continue;
    line.bodies.push({ id, position: list(body.translation()), rotation: list(body.rotation()), linear_velocity: list(body.linvel()), angular_velocity: list(body.angvel()), sleeping: body.isSleeping() });
  }
  if (tick === steps) {
    line.step_ms = { mean: stepMs.reduce((a, b) => a + b) / steps, p50: percentile(stepMs, 0.5), p95: percentile(stepMs, 0.95), p99: percentile(stepMs, 0.99) };
    if (snapshot) line.rollback = { capture_us: percentile(captureUs, 0.5), restore_us: percentile(restoreUs, 0.5), bytes: snapshot.length };
  }
  console.log(JSON.stringify(line));
}
