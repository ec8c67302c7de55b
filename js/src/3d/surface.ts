// Meshes.
import { indexItems, lendOptional, lendPoints, lendTuples, materialItems, pointsAt } from "./arguments.js";
import type { Core } from "./core.js";
import type { MeshShapeFields } from "./definitions.js";
import { offsets, sizeOf } from "./exports.js";
import { geometryInfo, withInfo, type GeometryFormat } from "./geometry.js";
import { readTriangle } from "./readers.js";
import type { Triangle } from "./results.js";
import { attempt, c, create, heap } from "./runtime.js";
import type { Points } from "./space.js";

/** A mesh. It may be open or non-manifold, and both its sides collide. */
export interface SurfaceDef extends MeshShapeFields {
  vertices: Points;
  /** Triples of indices, or a flat list of them. */
  triangles: ArrayLike<ArrayLike<number>> | ArrayLike<number>;
  /** A name or null for each triangle. */
  materials?: ArrayLike<string | null>;
}

/** A triangle of a mesh or a height field. */
export type Facet = Triangle;

/** @internal */
export const surfaceType = "mesh";

/** @internal */
export function facetOf(core: Core, geometry: number, number: number): Facet {
  return heap.scope(() => {
    const at = heap.take(sizeOf.triangle);
    attempt((error) => c.geometry_get_triangle(geometry, number, at, error));
    return readTriangle(core.materialNames, at);
  });
}

/** @internal */
export const surfaceFormat: GeometryFormat = {
  keys: ["vertices", "triangles", "materials"],
  build(def) {
    const vertices = lendPoints("vertices", def.vertices);
    const triangles = lendTuples("triangles", def.triangles, indexItems, 3);
    const [at, layout] = [heap.take(sizeOf.mesh_def), offsets.mesh_def];
    c.mesh_defaults(at);
    heap.setWord(at + layout.vertices, vertices.at);
    heap.setWord(at + layout.vertex_count, vertices.count);
    heap.setWord(at + layout.triangles, triangles.at);
    heap.setWord(at + layout.triangle_count, triangles.count);
    heap.setWord(at + layout.materials, lendOptional("materials", def.materials, materialItems, triangles.count));
    return create((mesh, error) => c.mesh_create_from(at, 0, mesh, error));
  },
  read(geometry, core) {
    const { vertices, vertex_count, triangle_count: length, material_count } = geometryInfo(geometry);
    const triangles = withInfo(geometry, (info) => heap.word(info + offsets.geometry_info.triangles));
    return {
      vertices: pointsAt(vertices, vertex_count),
      triangles: new Uint32Array(heap.bufferAt(triangles, 12 * length)),
      ...(material_count > 0 && { materials: Array.from({ length }, (_, i) => facetOf(core, geometry, i).material) }),
    };
  },
};
