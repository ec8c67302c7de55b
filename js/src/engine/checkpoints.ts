// Rewinding a world, at a cost that follows what changed. None of it makes garbage.
import { checkChoice } from "../common/checks.js";
import type { BodyId, CheckpointId } from "../common/ids.js";
import type { Ticks } from "../common/units.js";
import { readListed, readSelected, type BodyArrays, type Selection } from "./body-arrays.js";
import type { Core } from "./core.js";
import { readBodyState } from "./readers.js";
import type { BodyState } from "./results.js";
import { c, heap, slots, wideAt } from "./runtime.js";

/** What a capture does when the world already holds as many checkpoints as its `checkpoint_limit`. */
export type WhenFull = "refuse" | "replace_oldest";

const whenFullNames: readonly WhenFull[] = ["refuse", "replace_oldest"];

export class Checkpoints {
  readonly #core: Core;

  /** @internal */
  constructor(core: Core) {
    this.#core = core;
  }

  /** Records the whole state, created and removed objects included. */
  capture(whenFull: WhenFull = "replace_oldest"): CheckpointId {
    const choice = checkChoice("whenFull", whenFull, whenFullNames);
    return this.#core.created(c.checkpoint_capture(this.#core.writable, choice, slots.result));
  }

  /** Puts the world back. Every checkpoint stays usable, in any order. */
  restore(id: CheckpointId): void {
    this.#core.check(c.checkpoint_restore(this.#core.writable, id));
    this.#core.hasActed = false;
  }

  /** Makes room sooner than the limit would. */
  release(id: CheckpointId): void {
    this.#core.check(c.checkpoint_release(this.#core.writable, id));
  }

  getTick(id: CheckpointId): Ticks {
    this.#core.check(c.checkpoint_get_tick(this.#core.world, id, slots.result));
    return heap.id(slots.result);
  }

  getDigest(id: CheckpointId): bigint {
    this.#core.check(c.checkpoint_get_digest(this.#core.world, id, slots.result));
    return wideAt(slots.result);
  }

  /** This and the next two read a checkpoint as those of `bodies` read the live world, without restoring it. */
  getBodyState(id: CheckpointId, body: BodyId, into?: BodyState): BodyState {
    this.#core.check(c.checkpoint_get_body_state(this.#core.world, id, body, slots.result));
    return readBodyState(slots.result, into);
  }

  readBodies(id: CheckpointId, arrays: BodyArrays, selection: Selection = "all"): number {
    return readSelected(this.#core, id, arrays, selection);
  }

  readListedBodies(id: CheckpointId, bodies: ArrayLike<BodyId>, arrays: BodyArrays): void {
    readListed(this.#core, id, bodies, arrays);
  }
}
