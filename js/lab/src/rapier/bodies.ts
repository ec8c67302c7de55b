// Cairn's bodies as Rapier's.
import type { RigidBody, Vector, World as RapierWorld } from "@dimforge/rapier3d-simd-compat";
import type { BodyId, BodyState } from "cairn-physics/3d";
import { isFlat, quaternionOf, vectorOf, type World } from "../engines.js";
import { describeCollider } from "./colliders.js";
import { refuse, turnOf, type Rapier } from "./library.js";

const kinds = { static: "fixed", kinematic: "kinematicPositionBased", dynamic: "dynamic" } as const;

// In 2D both engines have a number.
const spinOf = (spin: number[] | number): Vector =>
  typeof spin === "number" ? (spin as unknown as Vector) : vectorOf(spin);

export function copyBody(rapier: Rapier, theirs: RapierWorld, world: World, id: BodyId): RigidBody {
  const def = world.bodies.get(id);
  const { x, y, z } = vectorOf(def.position);
  if (def.centre ?? def.inertia) refuse("a stated mass centre or inertia");
  if (def.locks.length > 0) refuse("locked axes");
  if ([def.lasting_force, def.lasting_torque].flat().some((part) => part !== 0)) refuse("a lasting force");
  const description = rapier.RigidBodyDesc[kinds[def.kind]]()
    .setTranslation(x, y, z)
    .setRotation(turnOf(quaternionOf(def.rotation), isFlat(world)))
    .setLinvel(...vectorOf(def.linear_velocity).toArray())
    .setAngvel(spinOf(def.angular_velocity))
    .setLinearDamping(def.linear_damping)
    .setAngularDamping(def.angular_damping)
    .setGravityScale(def.gravity_scale)
    .setCcdEnabled(def.ccd)
    .setEnabled(def.enabled)
    .setCanSleep(def.can_sleep && world.get().sleep);
  if (def.lock_rotation) description.lockRotations();
  const pieces = world.bodies.getColliders(id).flatMap((collider) => describeCollider(rapier, world, collider));
  const body = theirs.createRigidBody(description);
  const colliders = pieces.map((piece) => theirs.createCollider(piece, body));
  if (def.mass !== null) {
    const factor = def.mass / colliders.reduce((sum, collider) => sum + collider.mass(), 0);
    if (!Number.isFinite(factor)) refuse("a mass with no colliders");
    for (const collider of colliders) collider.setDensity(collider.density() * factor);
  }
  return body;
}

/** Gives a body the teleport or the change of velocity that lies between two states. */
export function copyChange(body: RigidBody, before: BodyState, after: BodyState, flat: boolean): void {
  if (after.teleports !== before.teleports) {
    body.setTranslation(vectorOf(after.position), true);
    body.setRotation(turnOf(quaternionOf(after.rotation), flat), true);
  }
  if (
    String([after.linear_velocity, after.angular_velocity]) ===
    String([before.linear_velocity, before.angular_velocity])
  )
    return;
  const added = (own: Vector | number, from: number[] | number, to: number[] | number): Vector =>
    typeof own === "number"
      ? spinOf(own + Number(to) - Number(from))
      : vectorOf([own.x, own.y, own.z])
          .add(vectorOf(to as number[]))
          .sub(vectorOf(from as number[]));
  body.setLinvel(added(body.linvel(), before.linear_velocity, after.linear_velocity), true);
  body.setAngvel(added(body.angvel(), before.angular_velocity, after.angular_velocity), true);
}
