// Materials go by their names in JavaScript, and by 64-bit hashes of those in the engine.
import { offsets, sizeOf } from "./exports.js";
import { c, heap, wideAt } from "./runtime.js";

interface Entry {
  low: number;
  high: number;
  name: string;
}

// Small enough that a map's key is never boxed.
const KEY_BITS = 0x3fffffff;

export function materialId(field: string, name: unknown): bigint {
  return name === null ? 0n : heap.scope(() => c.material_named(heap.lendText(field, name)));
}

/** Remembers each name that it has looked up, so that reading a hit makes no garbage. */
export class MaterialNames {
  readonly #entries = new Map<number, Entry>();

  constructor(readonly world: number) {}

  /** The name of the cn_material_id there. One that the world has never had is given in hexadecimal. */
  at(at: number): string | null {
    const low = heap.word(at);
    const high = heap.word(at + 4);
    if (low === 0 && high === 0) return null;
    const entry = this.#entries.get(low & KEY_BITS);
    return entry !== undefined && entry.low === low && entry.high === high ? entry.name : this.learn(wideAt(at));
  }

  /** Call it before a material is removed, since events may still name it. */
  learn(id: bigint): string {
    if (!c.material_exists(this.world, id)) return `0x${id.toString(16)}`;
    const name = heap.scope(() => {
      const def = heap.take(sizeOf.material_def);
      c.material_get(this.world, id, def);
      return heap.textAt(heap.word(def + offsets.material_def.name));
    });
    const [low, high] = [id, id >> 32n].map((half) => Number(BigInt.asIntN(32, half)));
    this.#entries.set(low & KEY_BITS, { low, high, name });
    return name;
  }
}
