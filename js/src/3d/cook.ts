// The entry point of cooking in 3D: meshes in, and cooked files out.
import { checkKeys } from "../common/checks.js";
import { offsets, sizeOf } from "./cook-exports.js";
import type { DecompositionReport, PrepareReport } from "./cook-types.js";
import { c, decomposeWith, heap, lendPoints, lists, materialItems, prepareWith } from "./cooker.js";
import type { Cooked, DecompositionOptions, PrepareOptions } from "./cooker.js";
import type { Points } from "./space.js";

export { CairnError } from "../common/errors.js";
export { init, simplifyHull } from "./cooker.js";
export type { Cooked, DecompositionOptions, DecompositionReport, PrepareOptions, PrepareReport };

export interface Mesh {
  vertices: Points;
  /** Triples of indices, or a flat list of them. */
  triangles: ArrayLike<ArrayLike<number>> | ArrayLike<number>;
  /** A name or null for each triangle. A decomposition makes no use of them. */
  materials?: ArrayLike<string | null>;
}

// Returns the number of triangles.
function writeMesh(def: number, layout: Omit<typeof offsets.mesh_def, "materials">, mesh: Mesh): number {
  checkKeys("mesh", mesh, ["type", "vertices", "triangles", "materials"]);
  const vertices = lendPoints("vertices", mesh.vertices);
  const triangles = lists.lendTuples("triangles", mesh.triangles, lists.indexItems, 3);
  heap.setWord(def + layout.vertices, vertices.at);
  heap.setWord(def + layout.vertex_count, vertices.count);
  heap.setWord(def + layout.triangles, triangles.at);
  heap.setWord(def + layout.triangle_count, triangles.count);
  return triangles.count;
}

/** Welds a mesh, drops its degenerate, repeated and interior faces, and merges its flat regions. */
export function prepareMesh(mesh: Mesh, options: PrepareOptions = {}): Cooked<PrepareReport> {
  return prepareWith(options, (def) => {
    const at = heap.take(sizeOf.mesh_def);
    c.mesh_defaults(at);
    const count = writeMesh(at, offsets.mesh_def, mesh);
    heap.setWord(
      at + offsets.mesh_def.materials,
      lists.lendOptional("materials", mesh.materials, materialItems, count),
    );
    return (prepared, report, error) => c.mesh_prepare(at, def, 0, prepared, report, error);
  });
}

/** Makes a compound of hulls that stands for a concave, open or messy mesh. */
export function decompose(mesh: Mesh, options: DecompositionOptions = {}): Cooked<DecompositionReport> {
  return decomposeWith(options, (def) => writeMesh(def, offsets.decomposition_def, mesh));
}
