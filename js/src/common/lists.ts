// Lists on their way into a module's memory.
import { checkList, checkUint32, isList } from "./checks.js";
import { refuse } from "./errors.js";
import type { Heap } from "./heap.js";

/** An array on the heap's stack. */
export interface Loan {
  at: number;
  count: number;
}

export interface ItemKind {
  size: number;
  write(at: number, field: string, item: unknown): unknown;
}

export interface Lists {
  floatItems: ItemKind;
  indexItems: ItemKind;
  /** The list must have `count` items, where that is given. */
  writeItems: (at: number, field: string, value: unknown, kind: ItemKind, count?: number) => void;
  lendItems: (field: string, value: unknown, kind: ItemKind, count?: number) => Loan;
  /** The address of a list that may be left out, or else zero. */
  lendOptional: (field: string, value: unknown, kind: ItemKind, count: number) => number;
  /** A list of tuples, or a flat list of their numbers. */
  lendTuples: (field: string, value: unknown, kind: ItemKind, width: number) => Loan;
}

function writeItems(at: number, field: string, value: unknown, kind: ItemKind, count?: number): void {
  const list = checkList(field, value);
  if (count !== undefined && list.length !== count) refuse(field, `has a length of ${list.length}; must have ${count}`);
  // Typed arrays hold millions of numbers, for which no names need be made.
  const isBulk = ArrayBuffer.isView(list);
  for (let i = 0; i < list.length; ++i) kind.write(at + i * kind.size, isBulk ? field : `${field}[${i}]`, list[i]);
}

export function listsIn(heap: Heap): Lists {
  function lendItems(field: string, value: unknown, kind: ItemKind, count?: number): Loan {
    const { length } = checkList(field, value);
    const at = heap.take(length * kind.size);
    writeItems(at, field, value, kind, count);
    return { at, count: length };
  }

  function lendOptional(field: string, value: unknown, kind: ItemKind, count: number): number {
    return value === undefined ? 0 : lendItems(field, value, kind, count).at;
  }

  function lendTuples(field: string, value: unknown, kind: ItemKind, width: number): Loan {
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

  return {
    floatItems: { size: 4, write: (at, field, item) => heap.setNumbers(at, field, item, 1) },
    indexItems: { size: 4, write: (at, field, item) => heap.setWord(at, checkUint32(field, item)) },
    writeItems,
    lendItems,
    lendOptional,
    lendTuples,
  };
}
