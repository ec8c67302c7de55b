// Copies between the engine's arrays and the caller's typed ones, a number at a time, since a view would be garbage.
import { refuseKind } from "../common/checks.js";
import { heap } from "./runtime.js";

export type Reals = Float32Array | Float64Array;

/** How one of the caller's arrays is filled. */
export interface Column {
  readonly name: string;
  /** The engine's type. */
  readonly type: "id" | "double" | "float" | "word" | "byte";
  /** The numbers in an item. */
  readonly width: number;
  /** An offset in the struct that points to the engine's array, or that is its item. */
  readonly at: number;
}

export const typeSizes = { id: 8, double: 8, float: 4, word: 4, byte: 1 };

const arrayTypes = { id: Float64Array, double: Float64Array, float: Float32Array, word: Uint32Array, byte: Uint8Array };

type Numbers = Reals | Uint32Array | Uint8Array;

export function makeColumn(column: Column, capacity: number): Numbers {
  return new arrayTypes[column.type](capacity * column.width);
}

/** How many items an array has room for. Either kind of real numbers will do for the other. */
export function capacityOf(column: Column, array: unknown): number {
  const isReal = column.type === "double" || column.type === "float";
  if (
    isReal ? array instanceof Float32Array || array instanceof Float64Array : array instanceof arrayTypes[column.type]
  ) {
    return Math.floor((array as Numbers).length / column.width);
  }
  return refuseKind(
    column.name,
    array,
    isReal ? "a Float32Array or a Float64Array" : `a ${arrayTypes[column.type].name}`,
  );
}

// Each loop sees at most two kinds of array, and so stays quick and boxes nothing.
function copyIds(at: number, stride: number, count: number, target: Numbers): void {
  const { view } = heap;
  for (let i = 0; i < count; ++i, at += stride)
    target[i] = view.getUint32(at, true) + view.getUint32(at + 4, true) * 0x100000000;
}

function copyDoubles(at: number, stride: number, count: number, width: number, target: Numbers): void {
  const { view } = heap;
  for (let i = 0; i < count; ++i, at += stride) {
    for (let k = 0; k < width; ++k) target[i * width + k] = view.getFloat64(at + 8 * k, true);
  }
}

function copyFloats(at: number, stride: number, count: number, width: number, target: Numbers): void {
  const { view } = heap;
  for (let i = 0; i < count; ++i, at += stride) {
    for (let k = 0; k < width; ++k) target[i * width + k] = view.getFloat32(at + 4 * k, true);
  }
}

function copyWholes(at: number, stride: number, count: number, isByte: boolean, target: Numbers): void {
  const { view } = heap;
  for (let i = 0; i < count; ++i, at += stride) target[i] = isByte ? view.getUint8(at) : view.getInt32(at, true);
}

/** Fills an array from items that lie `stride` bytes apart. */
export function copyColumn(column: Column, at: number, stride: number, count: number, array: unknown): void {
  const target = array as Numbers;
  if (column.type === "id") copyIds(at, stride, count, target);
  else if (column.type === "double") copyDoubles(at, stride, count, column.width, target);
  else if (column.type === "float") copyFloats(at, stride, count, column.width, target);
  else copyWholes(at, stride, count, column.type === "byte", target);
}

/** Puts ids on the heap's stack. */
export function lendIds(field: string, ids: ArrayLike<number>): number {
  const { length } = ids;
  const at = heap.take(8 * length);
  const { view } = heap;
  for (let i = 0; i < length; ++i) {
    const id = ids[i];
    if (!(id >= 0 && id < 2 ** 53 && Math.floor(id) === id)) refuseKind(`${field}[${i}]`, id, "an id");
    view.setUint32(at + 8 * i, id >>> 0, true);
    view.setUint32(at + 8 * i + 4, id / 0x100000000, true);
  }
  return at;
}
