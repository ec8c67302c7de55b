// What a query looks for, and the calls that its `accept` gets while it runs.
import { checkBits, checkBoolean, checkKeys, checkList, refuseKind } from "../common/checks.js";
import type { BodyId, ColliderId } from "../common/ids.js";
import { lendIds } from "./columns.js";
import type { Core } from "./core.js";
import { offsets, sizeOf } from "./exports.js";
import { readQueryCounts } from "./readers.js";
import type { QueryCounts } from "./results.js";
import { c, heap, host } from "./runtime.js";

export interface Filter {
  /** All bits. A collider is seen if its layer has one of them, whatever its own mask. */
  mask?: number;
  /** Whether sensors are seen too. */
  sensors?: boolean;
  only_body?: BodyId;
  excluded_bodies?: ArrayLike<BodyId>;
  /** It is asked about colliders near the probe, in any order and perhaps twice. It may read the world. */
  accept?: (body: BodyId, collider: ColliderId) => boolean;
  /** Filled in with the work that the query took. */
  counts?: QueryCounts;
}

/** @internal */
export const filterKeys = ["mask", "sensors", "only_body", "excluded_bodies", "accept", "counts"];
/** @internal */
export const noFilter: Filter = {};

const layout = offsets.query;

/** @internal Puts a cn_query on the heap's stack. */
export function lendQuery(find: number, filter: Filter, keys = filterKeys): number {
  const at = heap.take(sizeOf.query);
  c.query_defaults(find, at);
  if (filter === noFilter) return at;
  checkKeys("filter", filter, keys);
  const { mask, sensors, excluded_bodies, accept } = filter;
  if (mask !== undefined) heap.setWord(at + layout.mask, checkBits("mask", mask));
  if (sensors !== undefined) heap.bytes[at + layout.sensors] = checkBoolean("sensors", sensors) ? 1 : 0;
  if (filter.only_body !== undefined) heap.setId(at + layout.only_body, "only_body", filter.only_body);
  if (excluded_bodies !== undefined) {
    heap.setWord(at + layout.excluded_body_count, checkList("excluded_bodies", excluded_bodies).length);
    heap.setWord(at + layout.excluded_bodies, lendIds("excluded_bodies", excluded_bodies));
  }
  if (accept !== undefined && typeof accept !== "function") refuseKind("accept", accept, "a function");
  if (accept) heap.setWord(at + layout.accept, c.accept_function());
  if (filter.counts) heap.setWord(at + layout.counts, heap.take(sizeOf.query_counts));
  return at;
}

/** @internal Call it just before the engine, and pass what it returns to `endQuery`. Queries may nest. */
export function beginQuery(core: Core, filter: Filter): Filter["accept"] {
  const outer = host.accept;
  host.accept = filter.accept;
  ++core.asking;
  return outer;
}

/** @internal */
export function endQuery(core: Core, filter: Filter, outer: Filter["accept"], query: number, status: number): void {
  const { thrown } = host;
  host.accept = outer;
  host.thrown = undefined;
  --core.asking;
  if (thrown) throw thrown.error;
  core.check(status);
  if (filter.counts) readQueryCounts(heap.word(query + layout.counts), filter.counts);
}
