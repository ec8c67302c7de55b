// Vectors, rotations and lists on their way into the engine.
import { checkBoolean, checkList, checkUint32, isList } from "../common/checks.js";
import { refuse } from "../common/errors.js";
import { sizeOf } from "./exports.js";
import { materialId } from "./material-names.js";
import { heap } from "./runtime.js";
import { dimension, rotationNumbers, spinNumbers } from "./space.js";

// Each returns the address that it was given.
export const setVector = (at: number, field: string, value: unknown): number =>
  heap.setNumbers(at, field, value, dimension, 4);
export const setPosition = (at: number, field: string, value: unknown): number =>
  heap.setNumbers(at, field, value, dimension, 8);
export const setSpin = (at: number, field: string, value: unknown): number =>
  heap.setNumbers(at, field, value, spinNumbers, 4);
export const setRotation = (at: number, field: string, value: unknown): number =>
  heap.setNumbers(at, field, value, rotationNumbers, 4);

/** An array on the heap's stack. */
export interface Loan {
  at: number;
  count: number;
}

export interface ItemKind {
  size: number;
  write(at: number, field: string, item: unknown): unknown;
}

export const floatItems: ItemKind = { size: 4, write: (at, field, item) => heap.setNumbers(at, field, item, 1) };
export const doubleItems: ItemKind = { size: 8, write: (at, field, item) => heap.setNumbers(at, field, item, 1, 8) };
export const indexItems: ItemKind = { size: 4, write: (at, field, item) => heap.setWord(at, checkUint32(field, item)) };
export const materialItems: ItemKind = {
  size: 8,
  write: (at, field, item) => heap.setWide(at, materialId(field, item)),
};
export const booleanItems: ItemKind = {
  size: 1,
  write: (at, field, item) => heap.view.setUint8(at, Number(checkBoolean(field, item))),
};

/** The list must have `count` items, where that is given. */
export function writeItems(at: number, field: string, value: unknown, kind: ItemKind, count?: number): void {
  const list = checkList(field, value);
  if (count !== undefined && list.length !== count) refuse(field, `has a length of ${list.length}; must have ${count}`);
  // Typed arrays hold millions of numbers, for which no names need be made.
  const isBulk = ArrayBuffer.isView(list);
  for (let i = 0; i < list.length; ++i) kind.write(at + i * kind.size, isBulk ? field : `${field}[${i}]`, list[i]);
}

export function lendItems(field: string, value: unknown, kind: ItemKind, count?: number): Loan {
  const { length } = checkList(field, value);
  const at = heap.take(length * kind.size);
  writeItems(at, field, value, kind, count);
  return { at, count: length };
}

/** The address of a list that may be left out, or else zero. */
export function lendOptional(field: string, value: unknown, kind: ItemKind, count: number): number {
  return value === undefined ? 0 : lendItems(field, value, kind, count).at;
}

/** A list of tuples, or a flat list of their numbers. */
export function lendTuples(field: string, value: unknown, kind: ItemKind, width: number): Loan {
  const list = checkList(field, value);
  if (isList(list[0])) {
    return lendItems(field, list, {
      size: width * kind.size,
      write: (at, name, tuple) => writeItems(at, name, tuple, kind, width),
    });
  }
  if (list.length % width !== 0) refuse(field, `has ${list.length} numbers; must have ${width} for each item`);
  return { at: lendItems(field, list, kind).at, count: list.length / width };
}

export const lendPoints = (field: string, value: unknown): Loan => lendTuples(field, value, floatItems, dimension);

/** A flat copy. */
export const pointsAt = (at: number, count: number): Float32Array =>
  new Float32Array(heap.bufferAt(at, count * sizeOf.vec));
