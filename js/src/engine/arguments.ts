// Vectors, rotations and lists on their way into the engine.
import { checkBoolean, checkInt32, checkUint16 } from "../common/checks.js";
import { listsIn, type ItemKind, type Loan } from "../common/lists.js";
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

export type { ItemKind, Loan };
export const { floatItems, indexItems, writeItems, lendItems, lendOptional, lendTuples } = listsIn(heap);

export const doubleItems: ItemKind = { size: 8, write: (at, field, item) => heap.setNumbers(at, field, item, 1, 8) };
export const signedItems: ItemKind = { size: 4, write: (at, field, item) => heap.setWord(at, checkInt32(field, item)) };
export const materialItems: ItemKind = {
  size: 8,
  write: (at, field, item) => heap.setWide(at, materialId(field, item)),
};
export const booleanItems: ItemKind = {
  size: 1,
  write: (at, field, item) => heap.view.setUint8(at, Number(checkBoolean(field, item))),
};

const cellItems: ItemKind = {
  size: 2,
  write: (at, field, item) => heap.view.setUint16(at, checkUint16(field, item), true),
};

/** The numbers in a grid's cells. A Uint16Array is copied whole. */
export function lendCells(field: string, value: unknown, count?: number): Loan {
  if (!(value instanceof Uint16Array && value.length === (count ?? value.length)))
    return lendItems(field, value, cellItems, count);
  return { at: heap.lend(new Uint8Array(value.buffer, value.byteOffset, value.byteLength)), count: value.length };
}

export const lendPoints = (field: string, value: unknown): Loan => lendTuples(field, value, floatItems, dimension);

/** A flat copy. */
export const pointsAt = (at: number, count: number): Float32Array =>
  new Float32Array(heap.bufferAt(at, count * sizeOf.vec));
