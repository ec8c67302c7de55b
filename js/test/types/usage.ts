// What the compiler must accept and refuse. browser/hosts.test.ts checks it against the packed types; nothing runs it.
import { degrees, metres, metresPerTick, newtons, ticks, toMetresPerSecond, toSeconds } from "cairn-physics";
import { World as World2d } from "cairn-physics/2d";
import { createBodyArrays, humanoidBones, sin, World, type BodyDef } from "cairn-physics/3d";

export function plainNumbersNeedNothing(world: World, position: number[], received: number): number {
  const def: BodyDef = {
    position,
    rotation: new Float32Array(4),
    colliders: [{ shape: { type: "sphere", radius: 1 } }],
  };
  world.bodies.addForce(world.bodies.create(def), position);
  world.bodies.wake(received);
  const arrays = createBodyArrays(9, ["ids", "positions"]);
  world.bodies.set(arrays.ids[0], world.bodies.get(received));
  const joint = world.joints.get(received);
  world.joints.set(received, joint);
  world.colliders.set(received, { ...world.colliders.get(received), shape: world.colliders.getShape(received) });
  return joint.type === "hinge" ? joint.motor.max_torque + sin(degrees(30)) : world.tick;
}

export function unitsThatAgreePass(world: World2d): void {
  const body = world.bodies.create({ position: [metres(1), 0], rotation: degrees(90) });
  world.bodies.setVelocity(body, [toMetresPerSecond(metresPerTick(0.1), 60), 0], 0);
  world.bodies.dropThrough(body, toSeconds(ticks(10), 60));
  using other = new World2d();
  other.bodies.teleport(body, world.bodies.getState(body).position, 0);
}

export function systemsTakeBackWhatTheyGive({ characters, query, ragdolls, vehicles }: World, received: number): void {
  characters.set(received, characters.get(received));
  vehicles.set(received, vehicles.get(received));
  const doll = ragdolls.create({ bones: humanoidBones() });
  ragdolls.setPose(doll, { bones: ragdolls.getPose(doll) });
  const { ground, velocity } = characters.getState(received);
  query.walk({ shape: "feet" }, ground.point, ground, [0, 0, 0]);
  // @ts-expect-error A velocity is no displacement.
  characters.setInput(received, { displacement: velocity });
  // @ts-expect-error A doll is no character.
  vehicles.board(received, doll);
}

export function gridsAndWhatBreaks(world: World, flat: World2d, received: number): void {
  const { pieces } = world.grids.edit(received, { brush: "ball", position: [0, 0, 0], radius: 1, anchors: ["low_z"] });
  world.colliders.create(pieces[0].body, {
    shape: { type: "grid", layers: [["#."]], types: world.grids.getTypes("land") },
  });
  flat.shapes.set("map", { type: "grid", rows: ["#."], types: [{ slope: [0, 16] }, { points: [[0, 0]] }] });
  world.shapes.set("shards", world.destructibles.fracture("urn", { pattern: "sites", sites: [[0, 0, 0]] }));
  world.streams.supply(received, ({ index }) => ({ revision: index[2], colliders: [{ shape: "meadow" }] }));
  // @ts-expect-error A 2D grid has no Z.
  flat.grids.edit(received, { anchors: ["low_z"] });
  // @ts-expect-error A body is no collider.
  world.grids.watch(pieces[0].body);
}

export function mistakesDoNot(world: World, flat: World2d): void {
  const body = world.bodies.create({});
  // @ts-expect-error A speed is by the second.
  world.bodies.create({ linear_velocity: [metresPerTick(1), 0, 0] });
  // @ts-expect-error A force is no impulse.
  world.bodies.addImpulse(body, [newtons(1), 0, 0]);
  // @ts-expect-error A position is no velocity.
  world.bodies.set(body, { linear_velocity: world.bodies.getState(body).position });
  // @ts-expect-error Ticks are not seconds.
  world.stepBy(world.tick);
  // @ts-expect-error A hinge's limits are angles.
  world.joints.create({ type: "hinge", limits: [metres(0), metres(1)] });
  // @ts-expect-error A slider's motor has a force.
  world.joints.create({ type: "slider", motor: { velocity: 1, max_torque: 1 } });
  // @ts-expect-error A body's id is not a joint's.
  world.joints.remove(body);
  // @ts-expect-error A box needs its size.
  world.shapes.set("crate", { type: "box" });
  // @ts-expect-error 2D has no spheres.
  flat.shapes.set("ball", { type: "sphere", radius: 1 });
  // @ts-expect-error A 2D rotation is an angle.
  flat.bodies.create({ rotation: [0, 0, 0, 1] });
}
