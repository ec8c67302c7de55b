// Chains.
import { checkBoolean } from "../common/checks.js";
import { lendOptional, lendPoints, materialItems, pointsAt } from "./arguments.js";
import type { Core } from "./core.js";
import type { ChainShapeFields } from "./definitions.js";
import { offsets, sizeOf } from "./exports.js";
import { geometryInfo, type GeometryFormat } from "./geometry.js";
import { readSegmentInfo } from "./readers.js";
import type { SegmentInfo } from "./results.js";
import { attempt, c, create, heap } from "./runtime.js";
import type { Points } from "./space.js";

/** A chain of segments, both sides of which collide. */
export interface SurfaceDef extends ChainShapeFields {
  vertices: Points;
  /** Whether the last vertex is joined to the first. */
  closed?: boolean;
  /** A name or null for each segment. */
  materials?: ArrayLike<string | null>;
}

/** A segment of a chain or a height field. */
export type Facet = SegmentInfo;

/** @internal */
export const surfaceType = "chain";

/** @internal */
export function facetOf(core: Core, geometry: number, number: number): Facet {
  return heap.scope(() => {
    const at = heap.take(sizeOf.segment_info);
    attempt((error) => c.geometry_get_segment(geometry, number, at, error));
    return readSegmentInfo(core.materialNames, at);
  });
}

/** @internal */
export const surfaceFormat: GeometryFormat = {
  keys: ["vertices", "closed", "materials"],
  build(def) {
    const vertices = lendPoints("vertices", def.vertices);
    const loops = Number(checkBoolean("closed", def.closed ?? false));
    const [at, layout] = [heap.take(sizeOf.chain_def), offsets.chain_def];
    c.chain_defaults(at);
    heap.bytes[at + layout.is_loop] = loops;
    heap.setWord(at + layout.vertices, vertices.at);
    heap.setWord(at + layout.vertex_count, vertices.count);
    heap.setWord(
      at + layout.materials,
      lendOptional("materials", def.materials, materialItems, vertices.count - 1 + loops),
    );
    return create((chain, error) => c.chain_create_from(at, 0, chain, error));
  },
  read(geometry, core) {
    const { vertices, vertex_count, segment_count: length, is_loop, material_count } = geometryInfo(geometry);
    return {
      vertices: pointsAt(vertices, vertex_count),
      closed: is_loop,
      ...(material_count > 0 && { materials: Array.from({ length }, (_, i) => facetOf(core, geometry, i).material) }),
    };
  },
};
