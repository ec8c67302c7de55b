// What the kinds of shape whose content is geometry have in common.
import type { Members } from "../common/checks.js";
import type { Core } from "./core.js";
import { offsets, sizeOf } from "./exports.js";
import { readGeometryInfo } from "./readers.js";
import type { GeometryInfo } from "./results.js";
import { c, heap } from "./runtime.js";

export interface GeometryFormat {
  /** Beside those of the type's field table. */
  keys: readonly string[];
  /** Gives the caller a reference. */
  build(def: Members): number;
  /** The values of those keys. */
  read(geometry: number, core: Core): Members;
}

/** Lends the geometry's cn_geometry_info. */
export function withInfo<T>(geometry: number, work: (at: number) => T): T {
  return heap.scope(() => {
    const at = heap.take(sizeOf.geometry_info);
    c.geometry_get_info(geometry, at);
    return work(at);
  });
}

/** With the address of its vertices. */
export function geometryInfo(geometry: number): GeometryInfo & { vertices: number } {
  return withInfo(geometry, (at) => ({
    ...readGeometryInfo(at),
    vertices: heap.word(at + offsets.geometry_info.vertices),
  }));
}

export function materialsAt(core: Core, at: number, count: number): (string | null)[] {
  return Array.from({ length: count }, (_, i) => core.materialNames.at(at + i * sizeOf.material_id));
}

export function booleansAt(at: number, count: number): boolean[] {
  return Array.from(heap.bytes.subarray(at, at + count), Boolean);
}
