// Keeps objects and instances in step with bodies.
import { Matrix4, Quaternion, Vector3, type InstancedMesh, type Object3D } from "three";
import { CairnError, refuse } from "../common/errors.js";
import type { BodyId } from "../common/ids.js";
import { Poses, type PoseSource } from "./poses.js";

export type { PoseSource };

interface Follower {
  body: BodyId;
  object: Object3D;
  /** Its index in the object, which is then an InstancedMesh, or else -1. */
  instance: number;
  local: Matrix4 | undefined;
  /** In the poses, or -1 if it is not there. */
  slot: number;
  /** Whether it has been hidden for want of its body. */
  isHidden: boolean;
}

const UNIT = new Vector3(1, 1, 1);
const NOTHING = new Matrix4().makeScale(0, 0, 0);
const [position, rotation, matrix] = [new Vector3(), new Quaternion(), new Matrix4()];

/**
 * Call `record` after every step and `apply` before every frame. Poses are set as if each object's parent were the
 * scene. What follows a body that is gone is hidden, until a restore brings that back or it is detached.
 * Ids rewind with the world, so after a rollback attach again what follows the bodies that were created since its checkpoint.
 */
export class BodySync {
  /** The place in the world that is the scene's origin. Keep it near the camera in a large world. */
  readonly origin = new Vector3();

  readonly #world: PoseSource;
  readonly #followers = new Map<Object3D, Map<number, Follower>>();
  #present: Follower[] = [];
  #absent: Follower[] = [];
  #poses: Poses;
  #isStale = false;

  constructor(world: PoseSource) {
    this.#world = world;
    this.#poses = new Poses(world, []);
  }

  /** The object keeps its scale, and in 2D its z. It stops following any other body. */
  attach(body: BodyId, object: Object3D): void {
    this.#add(body, object, -1, undefined);
  }

  /** `local` places and scales the instance in the body's axes. The mesh is no longer culled, since its bounds move. */
  attachInstance(body: BodyId, mesh: InstancedMesh, index: number, local?: Matrix4): void {
    const { count } = mesh.instanceMatrix;
    if (!(Number.isInteger(index) && index >= 0 && index < count))
      refuse("index", `is ${index}; must be under ${count}`);
    this.#add(body, mesh, index, local?.clone());
    mesh.frustumCulled = false;
  }

  /** Lets go of an object, or of one of its instances. An object that had been hidden is shown again. */
  detach(object: Object3D, index?: number): void {
    if (index === undefined && this.#followers.get(object)?.get(-1)?.isHidden) object.visible = true;
    if (index === undefined) this.#followers.delete(object);
    else this.#followers.get(object)?.delete(index);
    this.#isStale = true;
  }

  /** Notes the poses of a new tick. After a rollback, call it once the world has caught up; or `snap`, not to blend the correction. */
  record(): void {
    for (let i = 0; i < this.#absent.length; ++i) this.#isStale ||= this.#world.bodies.exists(this.#absent[i].body);
    if (this.#isStale) this.#relist();
    try {
      this.#poses.record();
    } catch (error) {
      if (!(error instanceof CairnError && error.code === "stale_id")) throw error;
      this.#relist();
      this.#poses.record();
    }
  }

  /** Goes to the present poses with no blending, as after a load or a jump in time. */
  snap(): void {
    this.record();
    this.record();
  }

  /** Places everything at that fraction of the way from the tick before the last to the last. A teleport is not blended. */
  apply(fraction = 1): void {
    if (this.#isStale) this.#relist();
    for (let i = 0; i < this.#present.length; ++i) {
      const { object, instance, local, slot } = this.#present[i];
      this.#poses.blend(slot, fraction, position, rotation);
      position.sub(this.origin);
      if (instance >= 0) {
        matrix.compose(position, rotation, UNIT);
        setInstance(object, instance, local ? matrix.multiply(local) : matrix);
      } else {
        if (this.#world.dimension === 2) position.z = object.position.z;
        object.position.copy(position);
        object.quaternion.copy(rotation);
      }
    }
  }

  #add(body: BodyId, object: Object3D, instance: number, local: Matrix4 | undefined): void {
    if (!this.#world.bodies.exists(body)) refuse("body", "is not the id of a body in this world", "stale_id");
    const parts = this.#followers.get(object) ?? new Map<number, Follower>();
    const isHidden = parts.get(instance)?.isHidden ?? false;
    this.#followers.set(object, parts.set(instance, { body, object, instance, local, slot: -1, isHidden }));
    this.#isStale = true;
  }

  #relist(): void {
    const all = [...this.#followers.values()].flatMap((parts) => [...parts.values()]);
    for (const follower of all) setHidden(follower, !this.#world.bodies.exists(follower.body));
    this.#present = all.filter(({ isHidden }) => !isHidden);
    this.#absent = all.filter(({ isHidden }) => isHidden);
    const poses = new Poses(
      this.#world,
      this.#present.map(({ body }) => body),
    );
    this.#present.forEach((follower, slot) => {
      if (follower.slot >= 0) poses.inherit(slot, this.#poses, follower.slot);
      follower.slot = slot;
    });
    this.#poses = poses;
    this.#isStale = false;
  }
}

function setInstance(object: Object3D, index: number, pose: Matrix4): void {
  const mesh = object as InstancedMesh;
  mesh.setMatrixAt(index, pose);
  mesh.instanceMatrix.needsUpdate = true;
  mesh.boundingSphere = null;
}

function setHidden(follower: Follower, isHidden: boolean): void {
  if (follower.isHidden === isHidden) return;
  follower.isHidden = isHidden;
  follower.slot = -1;
  if (follower.instance < 0) follower.object.visible = !isHidden;
  else if (isHidden) setInstance(follower.object, follower.instance, NOTHING);
}
