// What the visitor does to bodies.
import type { BodyId, ShapeDef } from "cairn-physics/3d";
import { Vector3, type Ray } from "three";
import { isFlat, listOf, quaternionOf, vectorOf, type World } from "../engines.js";

/** The id of the joint that drags. */
export const GRIP = "the lab's grip";

/** A place on a dynamic body. */
export interface Spot {
  body: BodyId;
  point: Vector3;
  /** The same in the body's axes. */
  local: Vector3;
  mass: number;
}

/** Where a ray from the camera meets something, which in 2D is the plane itself. */
export function aim(world: World, ray: Ray): { point: Vector3; body?: BodyId } | undefined {
  if (!isFlat(world)) {
    const hit = world.query.castRay(ray.origin.toArray(), ray.direction.toArray());
    return hit ? { point: vectorOf(hit.point), body: hit.body } : undefined;
  }
  const distance = -ray.origin.z / ray.direction.z;
  if (!(distance > 0 && distance < Infinity)) return undefined;
  const point = ray.at(distance, new Vector3()).setZ(0);
  // A finger is wider than many a body.
  const near = world.query.all({ type: "point", point: listOf(world, point), distance: 0.008 * distance });
  return { point, body: near.find(({ body }) => world.bodies.get(body).kind === "dynamic")?.body };
}

export function spotUnder(world: World, ray: Ray): Spot | undefined {
  const { point, body } = aim(world, ray) ?? {};
  if (!point || !body || world.bodies.get(body).kind !== "dynamic") return undefined;
  const { position, rotation } = world.bodies.getState(body);
  const local = point.clone().sub(vectorOf(position)).applyQuaternion(quaternionOf(rotation).invert());
  return { body, point, local, mass: world.bodies.getMass(body).mass };
}

/** The grip is a spring, of this stiffness and damping for each kilogram. */
export const gripSpring = { stiffness: 900, damping: 60 };

export function pull(world: World, spot: Spot, target: Vector3): void {
  const grip = world.joints.find(GRIP);
  const anchor_a = listOf(world, target);
  if (grip) return world.joints.set(grip, { anchor_a });
  const axis = { spring: { stiffness: gripSpring.stiffness * spot.mass, damping: gripSpring.damping * spot.mass } };
  const axes = { x: axis, y: axis, ...(!isFlat(world) && { z: axis }) };
  const anchor_b = listOf(world, spot.local);
  world.joints.create({
    type: "six_axis",
    id: GRIP,
    body_b: spot.body,
    anchor_a,
    anchor_b,
    axes,
    max_force: 2000 * spot.mass,
  });
}

/** A checkpoint that was captured during a drag has a grip too. */
export function letGo(world: World): void {
  const grip = world.joints.find(GRIP);
  if (grip) world.joints.remove(grip);
}

/** Away from the eye, or in 2D up and across. `reach` is about half the width of the scene. */
export function shoveOf(world: World, spot: Spot, ray: Ray, reach: number): Vector3 {
  const centre = vectorOf(world.bodies.getMass(spot.body).centre);
  const way = isFlat(world) ? new Vector3(centre.x < spot.point.x ? -1 : 1, 0.7, 0) : ray.direction.clone().setY(0.25);
  return way.setLength(spot.mass * 2.5 * Math.sqrt(reach));
}

/** Drops one of three shapes, in turn, from above a point. */
export function spawn(world: World, point: Vector3, reach: number): void {
  const size = reach / 16;
  const shapes = [
    { type: "box", half_extents: listOf(world, new Vector3().setScalar(size)) },
    { type: isFlat(world) ? "circle" : "sphere", radius: size },
    { type: "capsule", radius: 0.7 * size, half_height: 0.7 * size },
  ] as ShapeDef[];
  const shape = shapes[world.info().body_count % shapes.length];
  const place = point.clone().setY(point.y + (isFlat(world) ? 0 : 5 * size));
  const isTaken = (): boolean => world.query.any({ type: "shape", shape, position: listOf(world, place) });
  for (let tries = 0; tries < 50 && isTaken(); ++tries) place.y += size;
  world.bodies.create({ position: listOf(world, place), colliders: [{ shape }] });
}
