// The poses of some bodies at the last two ticks.
import type { Quaternion, Vector3 } from "three";
import type { BodyId } from "../common/ids.js";

/** What is needed of a `World`. */
export interface PoseSource {
  readonly dimension: 2 | 3;
  readonly bodies: {
    exists(id: BodyId): boolean;
    readListed(ids: ArrayLike<BodyId>, arrays: Frame): void;
  };
}

export interface Frame {
  positions: Float64Array;
  rotations: Float32Array;
  teleports: Uint32Array;
}

/** @internal Its list of bodies is fixed. */
export class Poses {
  readonly #world: PoseSource;
  readonly #ids: Float64Array;
  readonly #turnWidth: number;
  #before: Frame;
  #now: Frame;

  constructor(world: PoseSource, ids: readonly BodyId[]) {
    const turnWidth = world.dimension === 3 ? 4 : 1;
    const makeFrame = (): Frame => ({
      positions: new Float64Array(ids.length * world.dimension),
      rotations: new Float32Array(ids.length * turnWidth),
      teleports: new Uint32Array(ids.length),
    });
    this.#world = world;
    this.#ids = Float64Array.from(ids);
    this.#turnWidth = turnWidth;
    this.#before = makeFrame();
    this.#now = makeFrame();
    this.record();
    this.record();
  }

  /** If a body is gone it throws, and changes nothing. */
  record(): void {
    const frame = this.#before;
    this.#world.bodies.readListed(this.#ids, frame);
    this.#before = this.#now;
    this.#now = frame;
  }

  /** Takes over what another list knew of a body. */
  inherit(slot: number, other: Poses, otherSlot: number): void {
    for (const [to, from] of [
      [this.#before, other.#before],
      [this.#now, other.#now],
    ]) {
      for (const name of ["positions", "rotations", "teleports"] as const) {
        const width = to[name].length / this.#ids.length;
        for (let i = 0; i < width; ++i) to[name][slot * width + i] = from[name][otherSlot * width + i];
      }
    }
  }

  blend(slot: number, fraction: number, position: Vector3, rotation: Quaternion): void {
    const to = this.#now;
    const from = this.#before.teleports[slot] === to.teleports[slot] ? this.#before : to;
    const at = slot * this.#world.dimension;
    const a = from.positions;
    const b = to.positions;
    position.x = a[at] + (b[at] - a[at]) * fraction;
    position.y = a[at + 1] + (b[at + 1] - a[at + 1]) * fraction;
    if (this.#turnWidth === 1) {
      position.z = 0;
      blendAngles(from.rotations, to.rotations, slot, fraction, rotation);
    } else {
      position.z = a[at + 2] + (b[at + 2] - a[at + 2]) * fraction;
      blendQuaternions(from.rotations, to.rotations, 4 * slot, fraction, rotation);
    }
  }
}

// Both go the shorter way round.
function blendAngles(a: Float32Array, b: Float32Array, at: number, fraction: number, result: Quaternion): void {
  const turn = b[at] - a[at];
  const half = (a[at] + (turn - 2 * Math.PI * Math.round(turn / (2 * Math.PI))) * fraction) / 2;
  result.set(0, 0, Math.sin(half), Math.cos(half));
}

function blendQuaternions(a: Float32Array, b: Float32Array, at: number, fraction: number, result: Quaternion): void {
  const cosine = a[at] * b[at] + a[at + 1] * b[at + 1] + a[at + 2] * b[at + 2] + a[at + 3] * b[at + 3];
  const angle = Math.acos(Math.min(Math.abs(cosine), 1));
  const first = angle > 1e-3 ? Math.sin((1 - fraction) * angle) : 1 - fraction;
  const second = (angle > 1e-3 ? Math.sin(fraction * angle) : fraction) * (cosine < 0 ? -1 : 1);
  result.set(
    a[at] * first + b[at] * second,
    a[at + 1] * first + b[at + 1] * second,
    a[at + 2] * first + b[at + 2] * second,
    a[at + 3] * first + b[at + 3] * second,
  );
  result.normalize();
}
