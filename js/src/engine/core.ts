// What the parts of a world share: its address, its errors, and the finding of objects by the text of their `id`.
import { checkText } from "../common/checks.js";
import { refuse } from "../common/errors.js";
import { offsets, sizeOf } from "./exports.js";
import { plurals as systemPlurals, type KindName } from "./kinds.js";
import { MaterialNames } from "./material-names.js";
import { c, errorAt, heap, idAt, slots, takeList } from "./runtime.js";

export type Noun = "body" | "joint" | "articulation" | KindName;

const plurals = { joint: "joints", articulation: "articulations", ...systemPlurals } as const;

export class Core {
  readonly materialNames: MaterialNames;
  /** What has references to geometry, and goes with the world. */
  readonly holders = new Set<{ dispose(): void }>();
  /** How many of its queries are waiting for their `accept`. */
  asking = 0;
  editing = false;
  /** Whether a step has failed after its actions, which the next must then not repeat. */
  hasActed = false;
  #address: number;

  /** `scene` is the cn_scene that owns the world, or zero. */
  constructor(
    address: number,
    readonly scene: number,
  ) {
    this.#address = address;
    this.materialNames = new MaterialNames(address);
  }

  get disposed(): boolean {
    return this.#address === 0;
  }

  checkAlive(): void {
    if (this.#address === 0) refuse("", "the world has been disposed of", "disposed");
  }

  /** The world's address, for a call that only reads it. */
  get world(): number {
    this.checkAlive();
    return this.#address;
  }

  checkWritable(): void {
    this.checkAlive();
    if (this.asking > 0) refuse("", "a query's `accept` may only read the world", "wrong_state");
  }

  /** The same, for any other call. */
  get writable(): number {
    this.checkWritable();
    return this.#address;
  }

  check(status: number): void {
    if (status !== 0) throw errorAt(c.world_last_error(this.#address));
  }

  /** Checks a call that left an id in the slot for results, and returns that. */
  created(status: number): number {
    this.check(status);
    return heap.id(slots.result);
  }

  /** As takeList, for a call that reports to the world. */
  list<T>(
    itemSize: number,
    call: (items: number, capacity: number, count: number) => number,
    read: (at: number) => T,
    limit?: number,
  ): T[] {
    return takeList(itemSize, (items, capacity, count) => this.check(call(items, capacity, count)), read, limit);
  }

  /** In key order. */
  all(noun: Noun): number[] {
    const { world } = this;
    if (noun !== "body") return this.list(8, (...list) => c[`world_get_${plurals[noun]}`](world, ...list), idAt);
    const listBodies = (ids: number, capacity: number, count: number): number => {
      const arrays = heap.takeZeroed(sizeOf.body_arrays);
      heap.setWord(arrays + offsets.body_arrays.capacity, capacity);
      heap.setWord(arrays + offsets.body_arrays.ids, ids);
      return c.world_read_bodies(world, 0, arrays, count);
    };
    return this.list(8, listBodies, idAt);
  }

  findKey(noun: Noun, key: bigint): number | undefined {
    return c[`${noun}_find`](this.world, key, slots.result) === 0 ? heap.id(slots.result) : undefined;
  }

  /** It is quick unless the object has a key of its own and is not from the world's scene, or there is none. */
  findNamed(noun: Noun, name: string): number | undefined {
    const { world } = this;
    return heap.scope(() => {
      const [text, def] = [heap.lendText("id", name), heap.take(sizeOf[`${noun}_def`])];
      const hasName = (id: number | undefined): boolean =>
        id !== undefined &&
        c[`${noun}_get`](world, id, def) === 0 &&
        heap.textAt(heap.word(def + offsets[`${noun}_def`].name)) === name;
      const usual = this.findKey(noun, c.key_of_id(text));
      if (hasName(usual)) return usual;
      const isInScene = c[`scene_find_${noun}`](this.scene, text, slots.result) === 0;
      const listed = isInScene ? heap.id(slots.result) : undefined;
      return hasName(listed) ? listed : name === "" ? undefined : this.all(noun).find(hasName);
    });
  }

  /** Writes the id of an object that a definition names by its id, by the text of its `id`, or for none by null. */
  setReference(at: number, noun: Noun, field: string, value: unknown): void {
    const id = typeof value === "string" ? this.findNamed(noun, checkText(field, value)) : value === null ? 0 : value;
    if (id === undefined && value !== undefined)
      refuse(field, `is ${JSON.stringify(value)}, which is not the id of any ${noun}`, "stale_id");
    heap.setId(at, field, id);
  }

  /** Makes some edits all or nothing. */
  transact<T>(work: () => T): T {
    const world = this.writable;
    this.check(c.transaction_begin(world));
    this.editing = true;
    let result: T;
    try {
      result = work();
    } catch (error) {
      c.transaction_abort(world);
      throw error;
    } finally {
      this.editing = false;
    }
    this.check(c.transaction_commit(world));
    return result;
  }

  dispose(): void {
    for (const holder of this.holders) holder.dispose();
    if (this.scene) c.scene_destroy(this.scene);
    else c.world_destroy(this.#address);
    this.#address = 0;
  }
}
