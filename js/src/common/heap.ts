// A module's memory: views that stay right as it grows, and a stack of room for the arguments of calls.
import { checkText, isList, refuseKind } from "./checks.js";
import { refuse } from "./errors.js";

export interface Allocator {
  memory: WebAssembly.Memory;
  malloc(size: number): number;
  free(block: number): void;
}

const STACK_BYTES = 1 << 16;
const ALIGNMENT = 16;

const staging = new Float64Array(16);
const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export function refuseMemory(): never {
  refuse("", "out of memory", "out_of_memory");
}

/** Any call into the module may replace `view` and `bytes`, so neither may be held across one. */
export class Heap {
  view = new DataView(new ArrayBuffer(0));
  bytes = new Uint8Array(0);
  /** Pass this to `release` to give back all that is taken from now on. */
  mark = 0;
  #allocator: Allocator | undefined;
  #stack = 0;
  // The last block that was too large for the stack. Each begins with the one before, and the mark that it was taken at.
  #spill = 0;

  attach(allocator: Allocator): void {
    this.#allocator = allocator;
    this.refresh();
  }

  refresh(): void {
    const buffer = this.#allocator?.memory.buffer ?? new ArrayBuffer(0);
    this.view = new DataView(buffer);
    this.bytes = new Uint8Array(buffer);
  }

  /** A block that lasts until it is freed. */
  allocate(size: number): number {
    const block = size < 2 ** 31 ? this.#allocator?.malloc(Math.max(size, 1)) : 0;
    if (this.bytes.length === 0) this.refresh();
    return block || refuseMemory();
  }

  keep(bytes: Uint8Array): number {
    const block = this.allocate(bytes.length);
    this.bytes.set(bytes, block);
    return block;
  }

  /** Room that is not cleared. */
  take(size: number): number {
    this.#stack ||= this.allocate(STACK_BYTES);
    const { mark } = this;
    if (size <= STACK_BYTES - mark) {
      this.mark += (size + ALIGNMENT - 1) & -ALIGNMENT;
      return this.#stack + mark;
    }
    const block = this.allocate(size + ALIGNMENT);
    this.setWord(block, this.#spill);
    this.setWord(block + 4, mark);
    this.#spill = block;
    this.mark += ALIGNMENT;
    return block + ALIGNMENT;
  }

  takeZeroed(size: number): number {
    const at = this.take(size);
    this.bytes.fill(0, at, at + size);
    return at;
  }

  release(mark: number): void {
    while (this.#spill !== 0 && this.word(this.#spill + 4) >= mark) {
      const block = this.#spill;
      this.#spill = this.word(block);
      this.#allocator?.free(block);
    }
    this.mark = mark;
  }

  /** Gives back what the work took. A call that must make no garbage uses `mark` and `release` instead of a closure. */
  scope<T>(work: () => T): T {
    const { mark } = this;
    try {
      return work();
    } finally {
      this.release(mark);
    }
  }

  /** A count or an address. */
  word(at: number): number {
    return this.view.getInt32(at, true);
  }

  setWord(at: number, value: number): void {
    this.view.setUint32(at, value, true);
  }

  setWide(at: number, value: bigint): void {
    this.view.setBigUint64(at, value, true);
  }

  /** Null for CN_NO_INDEX. */
  index(at: number): number | null {
    return this.word(at) === -1 ? null : this.view.getUint32(at, true);
  }

  id(at: number): number {
    return this.view.getUint32(at, true) + this.view.getUint32(at + 4, true) * 0x100000000;
  }

  setId(at: number, field: string, id: unknown): void {
    if (typeof id !== "number" || !Number.isSafeInteger(id) || id < 0) refuseKind(field, id, "an id");
    this.view.setUint32(at, id >>> 0, true);
    this.view.setUint32(at + 4, id / 0x100000000, true);
  }

  /** Writes floats or doubles. One is a bare number, and more are a list. */
  setNumbers(at: number, field: string, value: unknown, count: number, width: 4 | 8 = 4): number {
    if (count === 1) {
      if (typeof value !== "number") refuseKind(field, value, "a number");
      if (width === 4) this.view.setFloat32(at, value, true);
      else this.view.setFloat64(at, value, true);
      return at;
    }
    if (!isList(value) || value.length !== count) refuseKind(field, value, `a list of ${count} numbers`);
    if (Array.isArray(value)) {
      for (let i = 0; i < count; ++i)
        if (typeof value[i] !== "number") refuseKind(`${field}[${i}]`, value[i], "a number");
    } else if (value instanceof BigInt64Array || value instanceof BigUint64Array) {
      refuseKind(`${field}[0]`, value[0], "a number");
    }
    // A loop that had met several kinds of list would box each number.
    staging.set(value as ArrayLike<number>);
    for (let i = 0; i < count; ++i) {
      if (width === 4) this.view.setFloat32(at + 4 * i, staging[i], true);
      else this.view.setFloat64(at + 8 * i, staging[i], true);
    }
    return at;
  }

  numbersAt(at: number, count: number, width: 4 | 8 = 4): number | number[] {
    const numbers = Array.from({ length: count }, (_, i) =>
      width === 4 ? this.view.getFloat32(at + 4 * i, true) : this.view.getFloat64(at + 8 * i, true),
    );
    return count > 1 ? numbers : numbers[0];
  }

  /** Copies bytes to the stack. */
  lend(bytes: Uint8Array): number {
    const at = this.take(bytes.length + 1);
    this.bytes.set(bytes, at);
    this.bytes[at + bytes.length] = 0;
    return at;
  }

  lendText(field: string, text: unknown): number {
    return this.lend(encoder.encode(checkText(field, text)));
  }

  /** A copy. */
  bufferAt(at: number, size: number): ArrayBuffer {
    return this.bytes.buffer.slice(at, at + size);
  }

  textAt(at: number, size = this.bytes.indexOf(0, at) - at): string {
    return decoder.decode(this.bytes.subarray(at, at + size));
  }

  /** Cuts the text to fit. */
  setText(at: number, capacity: number, text: string): void {
    this.bytes[at + encoder.encodeInto(text, this.bytes.subarray(at, at + capacity - 1)).written] = 0;
  }
}
