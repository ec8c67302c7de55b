// The one instance of this dimension's module, which all its worlds share.
import { CairnError, refuse, type ErrorCode } from "../common/errors.js";
import { Heap } from "../common/heap.js";
import { Host } from "../common/host.js";
import { loaderOf } from "../common/loading.js";
import { offsets, sizeOf, stamp, type Exports } from "./exports.js";
import { statusNames } from "./readers.js";
import { dimension } from "./space.js";

export const heap = new Heap();
export const host = new Host(heap);

/** The C API, less its prefixes. */
export let c: Exports;

/**
 * Room for the arguments and the result of a call that runs no code of the game's between writing and reading them.
 * The first two have 32 bytes each.
 */
export const slots = { first: 0, second: 0, result: 0 };

/**
 * Loads the engine. With no source it uses a copy that is packed in the package's own scripts, so no bundler has to be
 * told of a file. Once it has succeeded, later calls do nothing.
 */
export const init = loaderOf<Exports>({
  name: `${dimension}D module`,
  stamp,
  embedded: () => import("./embedded.js"),
  imports: () => host.imports(),
  adopt(exports) {
    c = exports;
    heap.attach(c);
    const block = heap.allocate(2 * 32 + Math.max(...Object.values(sizeOf)));
    Object.assign(slots, { first: block, second: block + 32, result: block + 64 });
  },
});

/** The size of the module's memory, which all its worlds share. It grows to their greatest need, and never shrinks. */
export function memoryBytes(): number {
  return heap.bytes.length;
}

export function checkReady(): void {
  if (slots.result === 0)
    refuse("", `call \`await init()\` from "cairn-physics/${dimension}d" first`, "not_initialised");
}

/** From a cn_error or a cn_scene_error. */
export function errorAt(
  at: number,
  layout: { status: number; field: number; message: number } = offsets.error,
): CairnError {
  const code = statusNames[heap.word(at + layout.status)] as ErrorCode;
  return new CairnError(code, heap.textAt(at + layout.field), heap.textAt(at + layout.message));
}

/** Makes a call that reports to a cn_error, or to a cn_scene_error, and throws that if it fails. */
export function attempt(call: (error: number) => number, type: "error" | "scene_error" = "error"): void {
  const error = heap.takeZeroed(sizeOf[type]);
  if (call(error) !== 0) throw errorAt(error, offsets[type]);
}

/** Makes such a call that creates something, and returns its address. */
export function create(call: (result: number, error: number) => number, type?: "scene_error"): number {
  const result = heap.take(4);
  attempt((error) => call(result, error), type);
  return heap.word(result);
}

/** Makes a call that hands over bytes twice: to learn their size, and to get them. */
export function takeBytes(call: (buffer: number, capacity: number, size: number) => void): Uint8Array<ArrayBuffer> {
  const size = heap.take(4);
  call(0, 0, size);
  const buffer = heap.take(heap.word(size));
  call(buffer, heap.word(size), size);
  return new Uint8Array(heap.bufferAt(buffer, heap.word(size)));
}

/** Makes a call that copies up to a capacity and reports the full count, again if the first guess was short. */
export function takeList<T>(
  itemSize: number,
  call: (items: number, capacity: number, count: number) => void,
  read: (at: number) => T,
  limit = Infinity,
): T[] {
  return heap.scope(() => {
    const count = heap.take(4);
    const guess = Math.min(limit, 64);
    let items = heap.take(guess * itemSize);
    call(items, guess, count);
    const length = Math.min(limit, heap.word(count));
    if (length > guess) call((items = heap.take(length * itemSize)), length, count);
    return Array.from({ length: Math.min(length, heap.word(count)) }, (_, i) => read(items + i * itemSize));
  });
}

export const idAt = (at: number): number => heap.id(at);
export const wideAt = (at: number): bigint => heap.view.getBigUint64(at, true);
