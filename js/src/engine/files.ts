// Saves, deltas and recordings as bytes. They are the same bytes as a native build's.
import { checkBytes, checkKeys, checkUint64 } from "../common/checks.js";
import type { Bytes, CheckpointId, Whole } from "../common/ids.js";
import { lendItems } from "./arguments.js";
import type { Core } from "./core.js";
import { offsets, sizeOf } from "./exports.js";
import { readFileInfo } from "./readers.js";
import type { FileInfo } from "./results.js";
import { attempt, c, checkReady, heap, takeBytes } from "./runtime.js";

export interface SaveOptions {
  /** By default the live world is saved. */
  checkpoint?: CheckpointId;
  /** The hashes of geometry to leave out, because the receiver has it. */
  known_geometry?: ArrayLike<Whole>;
  /** The game's own bytes, which `inspectFile` gives back. */
  attachment?: Bytes;
}

/** @internal */
export function lendBytes(field: string, bytes: Bytes): [at: number, size: number] {
  checkReady();
  const checked = checkBytes(field, bytes);
  return [heap.lend(checked), checked.length];
}

/** @internal */
export function saveWorld(core: Core, options: SaveOptions): Uint8Array<ArrayBuffer> {
  checkKeys("options", options, ["checkpoint", "known_geometry", "attachment"]);
  const world = core.writable;
  return heap.scope(() => {
    const [at, layout] = [heap.take(sizeOf.save_def), offsets.save_def];
    const known = lendItems("known_geometry", options.known_geometry ?? [], {
      size: 8,
      write: (item, field, hash) => heap.setWide(item, checkUint64(field, hash)),
    });
    const [attachment, size] = lendBytes("attachment", options.attachment ?? new ArrayBuffer(0));
    c.save_defaults(at);
    heap.setId(at + layout.checkpoint, "checkpoint", options.checkpoint ?? 0);
    heap.setWord(at + layout.known_geometry, known.at);
    heap.setWord(at + layout.known_geometry_count, known.count);
    heap.setWord(at + layout.attachment, attachment);
    heap.setWord(at + layout.attachment_size, size);
    return takeBytes((...buffer) => core.check(c.world_save(world, at, ...buffer)));
  });
}

/** Whether the bytes begin as a save, a delta or a recording does. */
export function isCairnFile(bytes: Bytes): boolean {
  const start = checkBytes("bytes", bytes).subarray(0, 256);
  return heap.scope(() => {
    const loan = lendBytes("bytes", start);
    return c.file_is_recognised(...loan) !== 0;
  });
}

/** Checks a file of either dimension, and reads its heading. */
export function inspectFile(bytes: Bytes): FileInfo & { attachment: Uint8Array } {
  return heap.scope(() => {
    const [file, at] = [lendBytes("bytes", bytes), heap.take(sizeOf.file_info)];
    attempt((error) => c.file_inspect(...file, at, error));
    const info = readFileInfo(at);
    const attachment = heap.bufferAt(heap.word(at + offsets.file_info.attachment), info.attachment_size);
    return { ...info, attachment: new Uint8Array(attachment) };
  });
}

/** Describes a save by what it does not share with an earlier one. */
export function makeDelta(base: Bytes, save: Bytes): Uint8Array<ArrayBuffer> {
  return heap.scope(() => {
    const [first, second] = [lendBytes("base", base), lendBytes("save", save)];
    return takeBytes((...buffer) => attempt((error) => c.delta_make(...first, ...second, 0, ...buffer, error)));
  });
}

/** Gives back the very save that the delta was made from. It refuses any other base. */
export function applyDelta(base: Bytes, delta: Bytes): Uint8Array<ArrayBuffer> {
  return heap.scope(() => {
    const [first, second] = [lendBytes("base", base), lendBytes("delta", delta)];
    return takeBytes((...buffer) => attempt((error) => c.delta_apply(...first, ...second, ...buffer, error)));
  });
}
