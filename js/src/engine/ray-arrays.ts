// Many rays at once, in typed arrays.
import { checkKeys } from "../common/checks.js";
import { refuse } from "../common/errors.js";
import { capacityOf, copyColumn, type Column, type Reals } from "./columns.js";
import { offsets, sizeOf } from "./exports.js";
import { heap } from "./runtime.js";
import { dimension } from "./space.js";

/** Each ray's numbers lie together. */
export interface RayArrays {
  origins: Reals;
  directions: Reals;
  /** Its length is the number of rays. */
  distances: Reals;
}

/** Each ray's closest hit. For a miss all is zero. */
export interface HitArrays {
  bodies?: Float64Array;
  colliders?: Float64Array;
  points?: Reals;
  normals?: Reals;
  distances?: Reals;
}

const rayColumns: readonly (Column & { name: keyof RayArrays })[] = [
  { name: "distances", type: "float", width: 1, at: offsets.ray.distance },
  { name: "origins", type: "double", width: dimension, at: offsets.ray.origin },
  { name: "directions", type: "float", width: dimension, at: offsets.ray.direction },
];
const hitColumns: readonly (Column & { name: keyof HitArrays })[] = [
  { name: "bodies", type: "id", width: 1, at: offsets.hit.body },
  { name: "colliders", type: "id", width: 1, at: offsets.hit.collider },
  { name: "points", type: "double", width: dimension, at: offsets.hit.point },
  { name: "normals", type: "float", width: dimension, at: offsets.hit.normal },
  { name: "distances", type: "float", width: 1, at: offsets.hit.distance },
];
const rayNames = rayColumns.map(({ name }) => name);
const hitNames = hitColumns.map(({ name }) => name);

function checkRoom(column: Column, array: unknown, count: number): void {
  if (capacityOf(column, array) < count) refuse(column.name, `is too short for ${count} rays`);
}

/** @internal */
export function countRays(rays: RayArrays, hits: HitArrays): number {
  checkKeys("rays", rays, rayNames);
  checkKeys("hits", hits, hitNames);
  const count = capacityOf(rayColumns[0], rays.distances);
  for (let i = 0; i < rayColumns.length; ++i) checkRoom(rayColumns[i], rays[rayColumns[i].name], count);
  for (let i = 0; i < hitColumns.length; ++i) {
    const array = hits[hitColumns[i].name];
    if (array !== undefined) checkRoom(hitColumns[i], array, count);
  }
  return count;
}

/** @internal */
export function lendRays({ origins, directions, distances }: RayArrays, count: number): number {
  const rays = heap.take(count * sizeOf.ray);
  const { view } = heap;
  for (let i = 0, at = rays; i < count; ++i, at += sizeOf.ray) {
    for (let axis = 0; axis < dimension; ++axis) {
      view.setFloat64(at + offsets.ray.origin + 8 * axis, origins[i * dimension + axis], true);
      view.setFloat32(at + offsets.ray.direction + 4 * axis, directions[i * dimension + axis], true);
    }
    view.setFloat32(at + offsets.ray.distance, distances[i], true);
  }
  return rays;
}

/** @internal Returns how many are no miss. */
export function copyHits(at: number, count: number, hits: HitArrays): number {
  for (let i = 0; i < hitColumns.length; ++i) {
    const array = hits[hitColumns[i].name];
    if (array !== undefined) copyColumn(hitColumns[i], at + hitColumns[i].at, sizeOf.hit, count, array);
  }
  let found = 0;
  for (let i = 0; i < count; ++i) found += isHit(at + i * sizeOf.hit) ? 1 : 0;
  return found;
}

/** @internal */
export function isHit(at: number): boolean {
  return (heap.word(at + offsets.hit.body) | heap.word(at + offsets.hit.body + 4)) !== 0;
}
