// Reading many bodies at once, from the live world or from a checkpoint, with no garbage.
import { checkChoice, checkKeys, checkList, checkUint32 } from "../common/checks.js";
import type { BodyId, CheckpointId } from "../common/ids.js";
import { capacityOf, copyColumn, lendIds, makeColumn, typeSizes, type Column, type Reals } from "./columns.js";
import type { Core } from "./core.js";
import { offsets, sizeOf } from "./exports.js";
import { c, heap, slots } from "./runtime.js";
import { dimension, rotationNumbers, spinNumbers } from "./space.js";

/** The caller's own arrays, which no growth of the engine's memory disturbs. Each body's numbers lie together. */
export interface BodyArrays {
  ids?: Float64Array;
  positions?: Reals;
  rotations?: Reals;
  linear_velocities?: Reals;
  angular_velocities?: Reals;
  /** 1 or 0. */
  sleeping?: Uint8Array;
  /** When one changes, a renderer should not blend from the last pose. */
  teleports?: Uint32Array;
}

/** The moved bodies are those that the last step moved or put to sleep, and those created or teleported since it began. */
export type Selection = "all" | "moved";

const selections: readonly Selection[] = ["all", "moved"];
const layout = offsets.body_arrays;
const columns: readonly (Column & { name: keyof BodyArrays })[] = [
  { name: "ids", type: "id", width: 1, at: layout.ids },
  { name: "positions", type: "double", width: dimension, at: layout.positions },
  { name: "rotations", type: "float", width: rotationNumbers, at: layout.rotations },
  { name: "linear_velocities", type: "float", width: dimension, at: layout.linear_velocities },
  { name: "angular_velocities", type: "float", width: spinNumbers, at: layout.angular_velocities },
  { name: "sleeping", type: "byte", width: 1, at: layout.sleeping },
  { name: "teleports", type: "word", width: 1, at: layout.teleports },
];
const names = columns.map(({ name }) => name);

/** Room for that many bodies: in the arrays that are named, or by default in all. */
export function createBodyArrays<Name extends keyof BodyArrays = keyof BodyArrays>(
  capacity: number,
  wanted: readonly Name[] = names as Name[],
): Required<Pick<BodyArrays, Name>> {
  const make = (name: Name): unknown =>
    makeColumn(columns[checkChoice("wanted", name, names)], checkUint32("capacity", capacity));
  return Object.fromEntries(wanted.map((name) => [name, make(name)])) as Required<Pick<BodyArrays, Name>>;
}

// The engine's arrays, as long as the shortest of the caller's, and at most `most`.
function lendArrays(arrays: BodyArrays, most: number): number {
  checkKeys("arrays", arrays, names);
  let capacity = most;
  for (let i = 0; i < columns.length; ++i) {
    const array = arrays[columns[i].name];
    if (array !== undefined) capacity = Math.min(capacity, capacityOf(columns[i], array));
  }
  const at = heap.take(sizeOf.body_arrays);
  heap.setWord(at + layout.capacity, capacity);
  for (let i = 0; i < columns.length; ++i) {
    const { name, type, width } = columns[i];
    heap.setWord(at + columns[i].at, arrays[name] === undefined ? 0 : heap.take(capacity * width * typeSizes[type]));
  }
  return at;
}

function copyArrays(at: number, count: number, arrays: BodyArrays): void {
  const filled = Math.min(count, heap.word(at + layout.capacity));
  for (let i = 0; i < columns.length; ++i) {
    const column = columns[i];
    const source = heap.word(at + column.at);
    if (source !== 0) copyColumn(column, source, column.width * typeSizes[column.type], filled, arrays[column.name]);
  }
}

const MOST_BODIES = 1 << 26;

/** @internal */
export function readSelected(
  core: Core,
  checkpoint: CheckpointId | null,
  arrays: BodyArrays,
  selection: Selection,
): number {
  const which = checkChoice("selection", selection, selections);
  const world = core.writable;
  const { mark } = heap;
  try {
    const at = lendArrays(arrays, MOST_BODIES);
    core.check(
      checkpoint === null
        ? c.world_read_bodies(world, which, at, slots.result)
        : c.checkpoint_read_bodies(world, checkpoint, which, at, slots.result),
    );
    const count = heap.word(slots.result);
    copyArrays(at, count, arrays);
    return count;
  } finally {
    heap.release(mark);
  }
}

/** @internal */
export function readListed(
  core: Core,
  checkpoint: CheckpointId | null,
  ids: ArrayLike<BodyId>,
  arrays: BodyArrays,
): void {
  const { length } = checkList("ids", ids);
  const { world } = core;
  const { mark } = heap;
  try {
    const list = lendIds("ids", ids);
    const at = lendArrays(arrays, length);
    core.check(
      checkpoint === null
        ? c.world_read_listed_bodies(world, list, length, at)
        : c.checkpoint_read_listed_bodies(world, checkpoint, list, length, at),
    );
    copyArrays(at, length, arrays);
  } finally {
    heap.release(mark);
  }
}
