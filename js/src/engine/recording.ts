// Recording a world, and replaying a recording in one.
import { checkBytes, checkUint64 } from "../common/checks.js";
import { refuse } from "../common/errors.js";
import type { Bytes } from "../common/ids.js";
import type { Ticks } from "../common/units.js";
import type { Core } from "./core.js";
import { readReplayInfo } from "./readers.js";
import type { ReplayInfo } from "./results.js";
import { c, heap, slots, takeBytes } from "./runtime.js";

/** While it is on, the world keeps a save of itself, every successful edit and every step's digest. */
export class Recording {
  readonly #core: Core;

  /** @internal */
  constructor(core: Core) {
    this.#core = core;
  }

  start(): void {
    this.#core.check(c.recording_start(this.#core.writable));
  }

  /** The recording so far, which goes on. */
  get(): Uint8Array<ArrayBuffer> {
    const core = this.#core;
    return heap.scope(() => takeBytes((...buffer) => core.check(c.recording_get(core.writable, ...buffer))));
  }

  stop(): void {
    this.#core.check(c.recording_stop(this.#core.writable));
  }
}

/** It lasts until its world opens another or is disposed of. */
export class Replay {
  readonly #core: Core;
  readonly #bytes: number;
  #address: number;

  /** @internal */
  constructor(core: Core, bytes: Bytes) {
    const [world, checked] = [core.writable, checkBytes("bytes", bytes)];
    this.#core = core;
    this.#bytes = heap.keep(checked);
    const status = c.replay_open(world, this.#bytes, checked.length, slots.result);
    if (status !== 0) c.free(this.#bytes);
    core.check(status);
    this.#address = heap.word(slots.result);
  }

  /** Makes the recorded calls up to and including the next step, or those that are left. */
  step(): void {
    this.#core.check(c.replay_step(this.#open()));
  }

  /** Goes to just after the step that next reaches the tick. For one that has passed, it replays from the start. */
  seek(tick: Ticks): void {
    this.#core.check(c.replay_seek(this.#open(), checkUint64("tick", tick)));
  }

  info(): ReplayInfo {
    this.#core.check(c.replay_get_info(this.#open(), slots.result));
    return readReplayInfo(slots.result);
  }

  /** @internal */
  close(): void {
    c.replay_close(this.#address);
    c.free(this.#bytes);
    this.#address = 0;
  }

  #open(): number {
    this.#core.checkWritable();
    return this.#address || refuse("", "the world has opened another replay", "disposed");
  }
}
