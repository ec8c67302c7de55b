// A copy of a Cairn world that Rapier steps, at its own default settings. Only edits pass between the two.
import type { ImpulseJoint, RigidBody, World as RapierWorld } from "@dimforge/rapier3d-simd-compat";
import type { BodyId, JointId } from "cairn-physics/3d";
import type { PoseSource } from "cairn-physics/three";
import { CairnError } from "cairn-physics";
import type { Vector3 } from "three";
import { isFlat, quaternionOf, vectorOf, type World } from "../engines.js";
import { GRIP, gripSpring, type Spot } from "../play/hand.js";
import type { Opened } from "../play/opening.js";
import { copyBody, copyChange } from "./bodies.js";
import { copyJoint } from "./joints.js";
import { loadRapier, refuse, turnOf, type Rapier } from "./library.js";

const mirroredKeys = /^(tick|gravity|(spawn|remove)(_joint)?|body|joint|set|target|(angular_)?impulse|point)$/;
const mirroredFields = /^(position|rotation|(linear|angular)_velocity)$/;

function checkScene({ world, replay, actions }: Opened): void {
  const { rule_count, articulation_count } = world.info();
  const { characters, vehicles, ragdolls, water, servos, streams, destructibles } = world;
  const systems = Object.entries({ characters, vehicles, ragdolls, water, servos, streams, destructibles }).filter(
    ([, each]) => each.all().length > 0,
  );
  if (systems.length > 0) {
    const names = new Intl.ListFormat("en-GB").format(systems.map(([name]) => name));
    throw new Error(`The lab cannot copy this scene's ${names} to Rapier, so it runs in Cairn alone.`);
  }
  if (replay || (!actions && world.scene?.info().action_count)) refuse("edits that only Cairn can read");
  if (rule_count > 0) refuse("rules for pairs of materials");
  if (articulation_count > 0) refuse("an articulation");
  for (const action of actions ?? []) {
    const fields = action.joint === undefined ? Object.keys(action.set ?? {}) : [];
    const other =
      Object.keys(action).find((key) => !mirroredKeys.test(key)) ?? fields.find((key) => !mirroredFields.test(key));
    if (other) refuse(`an action with "${other}"`);
  }
}

export class Rival implements PoseSource {
  readonly dimension: 2 | 3;
  readonly bodies: PoseSource["bodies"] = {
    exists: (id) => this.#bodies.has(id),
    readListed: (ids, { positions, rotations }) => this.#readPoses(ids, positions, rotations),
  };

  readonly #rapier: Rapier;
  readonly #world: World;
  readonly #bodies = new Map<BodyId, RigidBody>();
  readonly #kinematic = new Set<BodyId>();
  readonly #joints = new Map<JointId, { joint: ImpulseJoint; settings: string }>();
  #theirs: RapierWorld | undefined;
  #ground: RigidBody | undefined;
  #grip: ImpulseJoint | undefined;

  /** Throws the reason if the scene cannot be copied. */
  static async of(opened: Opened): Promise<Rival> {
    checkScene(opened);
    const rival = new Rival(await loadRapier(isFlat(opened.world)), opened.world);
    try {
      rival.rebuild();
    } catch (error) {
      rival.dispose();
      throw error;
    }
    return rival;
  }

  private constructor(rapier: Rapier, world: World) {
    this.#rapier = rapier;
    this.#world = world;
    this.dimension = world.dimension;
  }

  /** Starts again from where Cairn's world is. */
  rebuild(): void {
    this.dispose();
    const theirs = (this.#theirs = new this.#rapier.World(vectorOf([0, 0])));
    theirs.timestep = 1 / this.#world.get().tick_rate;
    this.#ground = theirs.createRigidBody(this.#rapier.RigidBodyDesc.fixed());
    this.#reconcile(theirs);
  }

  /** Call it before editing Cairn's world. What it returns makes the same edits here. */
  watch(): () => void {
    const world = this.#world;
    const before = [...this.#bodies.keys()].map((id) => ({ id, state: world.bodies.getState(id) }));
    return () => {
      for (const { id, state } of before) {
        if (world.bodies.exists(id)) copyChange(this.#bodyOf(id), state, world.bodies.getState(id), isFlat(world));
      }
      if (this.#theirs) this.#reconcile(this.#theirs);
    };
  }

  /** Follows Cairn's step, and returns its own milliseconds. */
  step(): number {
    for (const id of this.#kinematic) {
      const { position, rotation } = this.#world.bodies.getState(id);
      this.#bodyOf(id).setNextKinematicTranslation(vectorOf(position));
      this.#bodyOf(id).setNextKinematicRotation(turnOf(quaternionOf(rotation), isFlat(this.#world)));
    }
    const start = performance.now();
    this.#theirs?.step();
    return performance.now() - start;
  }

  pull({ body, local, mass }: Spot, target: Vector3): void {
    this.letGo();
    const spring = this.#rapier.JointData.spring(
      0,
      gripSpring.stiffness * mass,
      gripSpring.damping * mass,
      target,
      local,
    );
    this.#grip = this.#theirs?.createImpulseJoint(spring, this.#bodyOf(null), this.#bodyOf(body), true);
  }

  letGo(): void {
    if (this.#grip?.isValid()) this.#theirs?.removeImpulseJoint(this.#grip, true);
    this.#grip = undefined;
  }

  dispose(): void {
    this.#theirs?.free();
    this.#theirs = this.#grip = undefined;
    for (const each of [this.#bodies, this.#kinematic, this.#joints]) each.clear();
  }

  #bodyOf(id: BodyId | null): RigidBody {
    const body = id === null ? this.#ground : this.#bodies.get(id);
    if (!body) throw new CairnError("stale_id", "id", "Rapier has no such body");
    return body;
  }

  #reconcile(theirs: RapierWorld): void {
    const [world, rapier] = [this.#world, this.#rapier];
    const settingsOf = (id: JointId): string => JSON.stringify({ ...world.joints.get(id), key: 0, user_value: 0 });
    theirs.gravity = vectorOf(world.get().gravity);
    for (const [id, { joint, settings }] of this.#joints) {
      if (world.joints.exists(id) && settingsOf(id) === settings) continue;
      theirs.removeImpulseJoint(joint, true);
      this.#joints.delete(id);
    }
    for (const [id, body] of this.#bodies) {
      if (world.bodies.exists(id)) continue;
      theirs.removeRigidBody(body);
      this.#bodies.delete(id);
      this.#kinematic.delete(id);
    }
    for (const id of world.bodies.all().filter((each) => !this.#bodies.has(each))) {
      this.#bodies.set(id, copyBody(rapier, theirs, world, id));
      if (this.#bodyOf(id).isKinematic()) this.#kinematic.add(id);
    }
    for (const id of world.joints.all().filter((each) => !this.#joints.has(each))) {
      const { id: name, enabled } = world.joints.get(id);
      if (name === GRIP || !enabled) continue;
      this.#joints.set(id, {
        joint: copyJoint(rapier, theirs, world, id, (end) => this.#bodyOf(end)),
        settings: settingsOf(id),
      });
    }
  }

  #readPoses(ids: ArrayLike<BodyId>, positions: Float64Array, rotations: Float32Array): void {
    const bodies = Array.from(ids, (id) => this.#bodyOf(id));
    bodies.forEach((body, i) => {
      const [place, turn] = [body.translation(), body.rotation()];
      if (this.dimension === 2) {
        positions.set([place.x, place.y], 2 * i);
        rotations[i] = turn as unknown as number;
      } else {
        positions.set([place.x, place.y, place.z], 3 * i);
        rotations.set([turn.x, turn.y, turn.z, turn.w], 4 * i);
      }
    });
  }
}
