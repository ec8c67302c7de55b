// Creating, reading, changing, moving and pushing bodies.
import { checkNumber, checkUint64, checkWake } from "../common/checks.js";
import type { BodyId, ColliderId, JointId, Wake, Whole } from "../common/ids.js";
import type * as Units from "../common/units.js";
import { setPosition, setRotation, setSpin, setVector } from "./arguments.js";
import { readListed, readSelected, type BodyArrays, type Selection } from "./body-arrays.js";
import { lendColliders, type ColliderDef } from "./colliders.js";
import type { Core } from "./core.js";
import type { BodyFields, BodySettings } from "./definitions.js";
import { offsets, sizeOf } from "./exports.js";
import { deriveKey, lendForm, takeForm } from "./forms.js";
import { readBodyState, readContact, readMass } from "./readers.js";
import type { BodyState, Contact, Mass } from "./results.js";
import { c, heap, idAt, slots } from "./runtime.js";
import type { Shapes } from "./shapes.js";
import { dimension, type RotationLike, type SpinLike, type Vector, type VectorLike } from "./space.js";
import { bodyTable } from "./tables.js";

export interface BodyDef extends BodyFields {
  colliders?: readonly ColliderDef[];
}

type Place = VectorLike<Units.Metres>;

export class Bodies {
  readonly #core: Core;
  readonly #shapes: Shapes;

  /** @internal */
  constructor(core: Core, shapes: Shapes) {
    this.#core = core;
    this.#shapes = shapes;
  }

  /** As in a scene, a body that has an `id` and no `key` takes its key from that text. */
  create(def: BodyDef): BodyId {
    const core = this.#core;
    return this.#shapes.scope(() => {
      const at = lendForm(bodyTable, c.body_defaults, def, { otherKeys: ["colliders"] });
      const colliders = lendColliders(core, this.#shapes, def.colliders ?? []);
      deriveKey(at, offsets.body_def, def);
      heap.setWord(at + offsets.body_def.colliders, colliders.at);
      heap.setWord(at + offsets.body_def.collider_count, colliders.count);
      return core.created(c.body_create(core.writable, at, slots.result));
    });
  }

  /** Removes its colliders and its joints too. */
  remove(id: BodyId, wake: Wake = "wake"): void {
    this.#core.check(c.body_remove(this.#core.writable, id, checkWake(wake)));
  }

  exists(id: BodyId): boolean {
    return c.body_exists(this.#core.world, id) !== 0;
  }

  /** The body whose definition had this text for its `id`. */
  find(id: string): BodyId | undefined {
    return this.#core.findNamed("body", id);
  }

  findKey(key: Whole): BodyId | undefined {
    return this.#core.findKey("body", checkUint64("key", key));
  }

  /** In key order. */
  all(): BodyId[] {
    return this.#core.all("body");
  }

  get(id: BodyId): BodySettings {
    return takeForm(bodyTable, this.#core, (at) => c.body_get(this.#core.world, id, at)) as BodySettings;
  }

  /** Changes the fields that are given, all or none. A new pose is a teleport. */
  set(id: BodyId, change: BodyFields, wake: Wake = "wake"): void {
    const core = this.#core;
    heap.scope(() => {
      const at = lendForm(bodyTable, (def) => core.check(c.body_get(core.world, id, def)), change, {});
      core.check(c.body_set(core.writable, id, at, checkWake(wake)));
    });
  }

  /** Fills `into`, if it is given, and so makes no garbage. */
  getState(id: BodyId, into?: BodyState): BodyState {
    this.#core.check(c.body_get_state(this.#core.world, id, slots.result));
    return readBodyState(slots.result, into);
  }

  /** Fills the arrays in key order, as far as they go, and returns the number of bodies selected. */
  read(arrays: BodyArrays, selection: Selection = "all"): number {
    return readSelected(this.#core, null, arrays, selection);
  }

  /** Fills the arrays in the list's order. If an id is stale or the arrays are too short, it writes nothing. */
  readListed(ids: ArrayLike<BodyId>, arrays: BodyArrays): void {
    readListed(this.#core, null, ids, arrays);
  }

  /** For a body that is not dynamic, gives what it would have if it were. */
  getMass(id: BodyId): Mass {
    this.#core.check(c.body_get_mass(this.#core.world, id, slots.result));
    return readMass(slots.result);
  }

  getVelocityAt(id: BodyId, point: Place): Vector<Units.MetresPerSecond> {
    this.#core.check(
      c.body_get_velocity_at(this.#core.world, id, setPosition(slots.first, "point", point), slots.result),
    );
    return heap.numbersAt(slots.result, dimension) as Vector;
  }

  /** In key order, as are its joints. */
  getColliders(id: BodyId): ColliderId[] {
    return this.#core.list(8, (...list) => c.body_get_colliders(this.#core.world, id, ...list), idAt);
  }

  getJoints(id: BodyId): JointId[] {
    return this.#core.list(8, (...list) => c.body_get_joints(this.#core.world, id, ...list), idAt);
  }

  /** Those that touch it, or pushed on it in the last step. */
  getContacts(id: BodyId): Contact[] {
    const core = this.#core;
    const read = (at: number): Contact => readContact(core.materialNames, at);
    return core.list(sizeOf.contact, (...list) => c.body_get_contacts(core.world, id, ...list), read);
  }

  /** Wakes the body's island. */
  wake(id: BodyId): void {
    this.#core.check(c.body_wake(this.#core.writable, id));
  }

  /** Stops the body's island, and puts it to sleep. */
  sleep(id: BodyId): void {
    this.#core.check(c.body_sleep(this.#core.writable, id));
  }

  /** Moves the origin at once, keeping the velocity, and raises the body's teleport counter. */
  teleport(id: BodyId, position: Place, rotation: RotationLike, wake: Wake = "wake"): void {
    setPosition(slots.first, "position", position);
    setRotation(slots.second, "rotation", rotation);
    this.#core.check(c.body_teleport(this.#core.writable, id, slots.first, slots.second, checkWake(wake)));
  }

  setVelocity(
    id: BodyId,
    linear: VectorLike<Units.MetresPerSecond>,
    angular: SpinLike<Units.RadiansPerSecond>,
    wake: Wake = "wake",
  ): void {
    setVector(slots.first, "linear", linear);
    setSpin(slots.second, "angular", angular);
    this.#core.check(c.body_set_velocity(this.#core.writable, id, slots.first, slots.second, checkWake(wake)));
  }

  /** The next step takes a kinematic body to this pose. Without another target it then stops. */
  setTarget(id: BodyId, position: Place, rotation: RotationLike): void {
    setPosition(slots.first, "position", position);
    setRotation(slots.second, "rotation", rotation);
    this.#core.check(c.body_set_target(this.#core.writable, id, slots.first, slots.second));
  }

  /** Forces are in world axes. They add up, and act in the next step only. */
  addForce(id: BodyId, force: VectorLike<Units.Newtons>, wake: Wake = "wake"): void {
    this.#core.check(
      c.body_add_force(this.#core.writable, id, setVector(slots.first, "force", force), checkWake(wake)),
    );
  }

  addForceAt(id: BodyId, force: VectorLike<Units.Newtons>, point: Place, wake: Wake = "wake"): void {
    setVector(slots.first, "force", force);
    setPosition(slots.second, "point", point);
    this.#core.check(c.body_add_force_at(this.#core.writable, id, slots.first, slots.second, checkWake(wake)));
  }

  addTorque(id: BodyId, torque: SpinLike<Units.NewtonMetres>, wake: Wake = "wake"): void {
    this.#core.check(
      c.body_add_torque(this.#core.writable, id, setSpin(slots.first, "torque", torque), checkWake(wake)),
    );
  }

  /** Impulses change the velocity at once. */
  addImpulse(id: BodyId, impulse: VectorLike<Units.NewtonSeconds>, wake: Wake = "wake"): void {
    setVector(slots.first, "impulse", impulse);
    this.#core.check(c.body_add_impulse(this.#core.writable, id, slots.first, checkWake(wake)));
  }

  addImpulseAt(id: BodyId, impulse: VectorLike<Units.NewtonSeconds>, point: Place, wake: Wake = "wake"): void {
    setVector(slots.first, "impulse", impulse);
    setPosition(slots.second, "point", point);
    this.#core.check(c.body_add_impulse_at(this.#core.writable, id, slots.first, slots.second, checkWake(wake)));
  }

  addAngularImpulse(id: BodyId, impulse: SpinLike<Units.NewtonMetreSeconds>, wake: Wake = "wake"): void {
    setSpin(slots.first, "impulse", impulse);
    this.#core.check(c.body_add_angular_impulse(this.#core.writable, id, slots.first, checkWake(wake)));
  }

  /** Lets it pass through one-way colliders for that long, in place of any time that it had left. */
  dropThrough(id: BodyId, seconds: Units.Seconds): void {
    this.#core.check(c.body_drop_through(this.#core.writable, id, checkNumber("seconds", seconds)));
  }

  getDropTime(id: BodyId): Units.Seconds {
    this.#core.check(c.body_get_drop_time(this.#core.world, id, slots.result));
    return heap.view.getFloat32(slots.result, true);
  }
}
