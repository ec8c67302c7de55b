// The entry point of cooking in 2D: chains and outlines in, and cooked files out.
import { checkBoolean, checkKeys, checkList } from "../common/checks.js";
import { offsets, sizeOf } from "./cook-exports.js";
import type { DecompositionReport, PrepareReport } from "./cook-types.js";
import { c, decomposeWith, heap, lendPoints, lists, materialItems, prepareWith } from "./cooker.js";
import type { Cooked, DecompositionOptions, PrepareOptions } from "./cooker.js";
import type { Points } from "./space.js";

export { CairnError } from "../common/errors.js";
export { init, simplifyHull } from "./cooker.js";
export type { Cooked, DecompositionOptions, DecompositionReport, PrepareOptions, PrepareReport };

export interface Chain {
  vertices: Points;
  /** Whether the last vertex is joined to the first. */
  closed?: boolean;
  /** A name or null for each segment. */
  materials?: ArrayLike<string | null>;
}

/** Welds a chain, drops a loop's spikes, and merges straight runs. */
export function prepareChain(chain: Chain, options: PrepareOptions = {}): Cooked<PrepareReport> {
  return prepareWith(options, (def) => {
    checkKeys("chain", chain, ["type", "vertices", "closed", "materials"]);
    const [at, layout] = [heap.take(sizeOf.chain_def), offsets.chain_def];
    const [vertices, loops] = [
      lendPoints("vertices", chain.vertices),
      Number(checkBoolean("closed", chain.closed ?? false)),
    ];
    const materials = lists.lendOptional("materials", chain.materials, materialItems, vertices.count - 1 + loops);
    c.chain_defaults(at);
    heap.setWord(at + layout.vertex_count, vertices.count);
    heap.setWord(at + layout.vertices, vertices.at);
    heap.setWord(at + layout.materials, materials);
    heap.view.setUint8(at + layout.is_loop, loops);
    return (prepared, report, error) => c.chain_prepare(at, def, 0, prepared, report, error);
  });
}

/** Makes a compound of hulls that stands for what closed outlines surround. They may touch, cross and have holes. */
export function decompose(
  outlines: ArrayLike<Points>,
  options: DecompositionOptions = {},
): Cooked<DecompositionReport> {
  return decomposeWith(options, (def) => {
    const loans = Array.from(checkList("outlines", outlines), (points, i) => lendPoints(`outlines[${i}]`, points));
    const sizes = Uint32Array.from(loans, ({ count }) => count);
    const total = sizes.reduce((sum, count) => sum + count, 0);
    const [vertices, layout] = [heap.take(total * sizeOf.vec), offsets.decomposition_def];
    let end = vertices;
    for (const { at, count } of loans) {
      heap.bytes.copyWithin(end, at, at + count * sizeOf.vec);
      end += count * sizeOf.vec;
    }
    heap.setWord(def + layout.vertices, vertices);
    heap.setWord(def + layout.vertex_count, total);
    heap.setWord(def + layout.outline_sizes, lists.lendItems("outlines", sizes, lists.indexItems).at);
    heap.setWord(def + layout.outline_count, sizes.length);
  });
}
