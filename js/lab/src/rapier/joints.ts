// Cairn's joints as Rapier's.
import type {
  ImpulseJoint,
  JointData,
  RigidBody,
  UnitImpulseJoint,
  World as RapierWorld,
} from "@dimforge/rapier3d-simd-compat";
import type { JointId, JointState, WholeJoint } from "cairn-physics/3d";
import { Quaternion, Vector3 } from "three";
import { isFlat, quaternionOf, vectorOf, type World } from "../engines.js";
import { refuse, turnOf, type Rapier } from "./library.js";

const X = new Vector3(1, 0, 0);
// Rapier's motors are springs. This stands for a rigid one, which only its cap holds back.
const RIGID = 1e9;

type Tie = Exclude<WholeJoint, { type: "filter" }>;
type Spring = { stiffness: number; damping: number; frequency: number } | null | undefined;
const isSpring = (spring: Spring): boolean =>
  Boolean(spring && spring.stiffness + spring.damping + spring.frequency > 0);

// Rapier's joints turn about, and slide along, the X of their frames.
function framesOf(def: Tie, state: JointState): [Quaternion, Quaternion] {
  const toAxis = new Quaternion().setFromUnitVectors(X, "axis" in def ? vectorOf(def.axis).normalize() : X);
  const target = def.type === "fixed" ? quaternionOf(def.target_rotation) : toAxis;
  return [quaternionOf(def.frame_a).multiply(target), quaternionOf(state.frame_b).multiply(toAxis)];
}

function describeJoint({ JointData }: Rapier, def: Tie, state: JointState, flat: boolean): JointData {
  const [a, b, frames] = [vectorOf(def.anchor_a), vectorOf(def.anchor_b), framesOf(def, state)];
  switch (def.type) {
    case "fixed":
      if (isSpring(def.linear_spring) || isSpring(def.angular_spring)) refuse("a sprung weld");
      return JointData.fixed(a, turnOf(frames[0], flat), b, turnOf(frames[1], flat));
    case "point":
      if (isSpring(def.spring) || def.drive || Number.isFinite(def.swing_limits?.[0]))
        refuse("a ball joint with a cone or a drive");
      return flat ? JointData.revolute(a, b, X) : JointData.spherical(a, b);
    case "hinge":
      return JointData.revolute(a, b, X);
    case "slider":
      if (flat && frames[0].angleTo(frames[1]) > 1e-3) refuse("a slider between bodies that are turned apart");
      return JointData.prismatic(a, b, X.clone().applyQuaternion(frames[0]));
    case "spring":
      if (def.frequency > 0) refuse("a spring that is given by its frequency");
      return JointData.spring(state.length, def.stiffness, def.damping, a, b);
    case "distance":
      if (def.motor.mode !== "off" || def.limits[0] > 0 || def.limits[1] === Infinity) refuse("a rod or a winch");
      return JointData.rope(def.limits[1], a, b);
    default:
      return refuse(`a ${def.type.replace("_", "-")} joint`);
  }
}

// `zero` is where Rapier has the joint when Cairn has it at zero.
function driveJoint(
  rapier: Rapier,
  joint: UnitImpulseJoint,
  def: Tie & { type: "hinge" | "slider" },
  zero: number,
): void {
  const { limits, motor, spring } = def;
  if (isSpring(spring)) refuse(`a sprung ${def.type}`);
  if (motor.mode === "position") refuse("a servo");
  if (limits.some(Number.isFinite))
    joint.setLimits(Math.max(zero + limits[0], -RIGID), Math.min(zero + limits[1], RIGID));
  if (motor.mode === "off") return;
  joint.configureMotorModel(rapier.MotorModel.ForceBased);
  joint.configureMotorVelocity(motor.velocity, RIGID);
  joint.setMotorMaxForce(Math.min("max_torque" in motor ? motor.max_torque : motor.max_force, RIGID));
}

export function copyJoint(
  rapier: Rapier,
  theirs: RapierWorld,
  world: World,
  id: JointId,
  bodyOf: (id: number | null) => RigidBody,
): ImpulseJoint {
  const [def, state, flat] = [world.joints.get(id), world.joints.getState(id), isFlat(world)];
  if (def.type === "filter") refuse("a filter joint");
  if (Math.min(def.break_force, def.break_torque, def.break_impulse) < Infinity) refuse("a joint that breaks");
  const joint = theirs.createImpulseJoint(
    describeJoint(rapier, def, state, flat),
    bodyOf(def.body_a),
    bodyOf(def.body_b),
    true,
  );
  joint.setContactsEnabled(def.collide_connected);
  // Its 2D hinges have no frames.
  const [first, second] = framesOf(def, state);
  const zero = flat && def.type === "hinge" ? Number(def.frame_a) - Number(state.frame_b) : 0;
  if (!flat) {
    joint.setFrameX1(first);
    joint.setFrameX2(second);
  }
  if (def.type === "hinge" || def.type === "slider") driveJoint(rapier, joint as UnitImpulseJoint, def, zero);
  return joint;
}
