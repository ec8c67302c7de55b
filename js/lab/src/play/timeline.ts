// A world's past, which can be gone back to.
import type { CheckpointId, Replay } from "cairn-physics/3d";
import type { World } from "../engines.js";

export const MOST_CHECKPOINTS = 400;
const MOST_BYTES = 128e6;

export interface Timeline {
  readonly first: number;
  readonly last: number;
  /** Takes a step, and returns its milliseconds; or undefined, if there is none left. */
  advance(): number | undefined;
  /** Goes to the tick, or else to the last one before it that can be reached. */
  seek(tick: number): void;
  /** Makes an edit a part of the present tick. */
  amend?(): void;
}

function timed(work: () => void): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** Captures every tick, and thins out the older ones when there is no more room. */
export class LiveTimeline implements Timeline {
  readonly #world: World;
  readonly #marks: { tick: number; id: CheckpointId }[] = [];

  constructor(world: World) {
    this.#world = world;
    this.#capture();
  }

  get first(): number {
    return this.#marks[0].tick;
  }

  get last(): number {
    return this.#marks[this.#marks.length - 1].tick;
  }

  /** What was once ahead is forgotten. */
  advance(): number {
    const world = this.#world;
    while (this.last > world.tick) this.#release(this.#marks.length - 1);
    const time = timed(() => world.step());
    this.#capture();
    return time;
  }

  seek(tick: number): void {
    this.#world.checkpoints.restore((this.#marks.findLast((mark) => mark.tick <= tick) ?? this.#marks[0]).id);
  }

  amend(): void {
    while (this.#marks.length > 0 && this.last >= this.#world.tick) this.#release(this.#marks.length - 1);
    this.#capture();
  }

  #capture(): void {
    const [world, marks] = [this.#world, this.#marks];
    if (marks.length === MOST_CHECKPOINTS || (marks.length > 16 && world.info().checkpoint_bytes > MOST_BYTES)) {
      // The gap that is left is the least for its age, so the recent past stays the most detailed.
      const loss = (i: number): number => (marks[i + 1].tick - marks[i - 1].tick) / (world.tick - marks[i].tick + 60);
      let least = 1;
      for (let i = 2; i < marks.length - 1; ++i) if (loss(i) < loss(least)) least = i;
      this.#release(least);
    }
    marks.push({ tick: world.tick, id: world.checkpoints.capture("refuse") });
  }

  #release(index: number): void {
    this.#world.checkpoints.release(this.#marks.splice(index, 1)[0].id);
  }
}

export class RecordedTimeline implements Timeline {
  readonly first: number;
  readonly last: number;
  readonly #replay: Replay;

  constructor(replay: Replay) {
    this.#replay = replay;
    ({ first_tick: this.first, last_tick: this.last } = replay.info());
  }

  advance(): number | undefined {
    if (this.#replay.info().finished) return undefined;
    const time = timed(() => this.#replay.step());
    const { diverged, diverged_tick, steps_done } = this.#replay.info();
    if (diverged && diverged_tick === this.first + steps_done) {
      throw new Error(`The replay differs from the recording from tick ${diverged_tick} on.`);
    }
    return time;
  }

  seek(tick: number): void {
    this.#replay.seek(Math.min(Math.max(tick, this.first), this.last));
  }
}
