// Height fields: building them, and reading and editing their regions.
import { checkKeys, checkUint32 } from "../common/checks.js";
import { refuse } from "../common/errors.js";
import type { Metres } from "../common/units.js";
import { booleanItems, floatItems, indexItems, materialItems, writeItems } from "./arguments.js";
import type { Core } from "./core.js";
import type { HeightFieldShapeFields } from "./definitions.js";
import { offsets, sizeOf } from "./exports.js";
import { booleansAt, geometryInfo, materialsAt, type GeometryFormat } from "./geometry.js";
import { layout, type FieldCellSize, type FieldArray, type FieldPlace } from "./samples.js";
import { attempt, c, create, heap } from "./runtime.js";

export interface HeightFieldContent {
  /** One for each sample. */
  heights: FieldArray<Metres>;
  /** One for each cell, which makes these two one shorter each way. */
  holes: FieldArray<boolean>;
  materials: FieldArray<string | null>;
}

/** Its origin is at its first sample. */
export interface HeightFieldDef extends HeightFieldShapeFields, Partial<HeightFieldContent> {
  heights: FieldArray<Metres>;
  /** 1 m. */
  cell_size?: FieldCellSize;
}

export interface HeightFieldEdit extends Partial<HeightFieldContent> {
  /** The region's first sample or cell. Zero by default. */
  first?: FieldPlace;
}

type Content = Partial<Record<keyof HeightFieldContent, unknown>>;

const cellsOf = (samples: number[]): number[] => samples.map((count) => Math.max(count - 1, 0));

function lendContent(content: Content): { counts: number[]; arrays: [number, number, number] } {
  const { heights, holes, materials } = content;
  const counts =
    heights !== undefined || (holes ?? materials) === undefined
      ? layout.measure("heights", heights)
      : layout.measure(holes ? "holes" : "materials", holes ?? materials).map((cells) => cells + 1);
  const arrays: [number, number, number] = [
    heights === undefined ? 0 : layout.lend("heights", heights, floatItems, counts),
    holes === undefined ? 0 : layout.lend("holes", holes, booleanItems, cellsOf(counts)),
    materials === undefined ? 0 : layout.lend("materials", materials, materialItems, cellsOf(counts)),
  ];
  return { counts, arrays };
}

function setPlace(at: number, field: string, place: unknown): void {
  if (layout.axes === 1) heap.setWord(at, checkUint32(field, place));
  else writeItems(at, field, place, indexItems, layout.axes);
}

function lendRegion(first: unknown, counts: number[]): number {
  const at = heap.takeZeroed(sizeOf.height_field_region);
  if (first !== undefined) setPlace(at + layout.region.first, "first", first);
  writeItems(at + layout.region.counts, "count", counts, indexItems, layout.axes);
  return at;
}

/** @internal By default the region is all that is from `first` on. */
export function readHeightField(core: Core, field: number, first?: FieldPlace, count?: FieldPlace): HeightFieldContent {
  const whole = layout.countsOf(geometryInfo(field));
  const region = lendRegion(first, whole);
  if (count !== undefined) setPlace(region + layout.region.counts, "count", count);
  const counts = whole.map((samples, axis) => {
    const left = Math.max(samples - (heap.word(region + layout.region.first + 4 * axis) >>> 0), 1);
    const wanted = count === undefined ? left : heap.word(region + layout.region.counts + 4 * axis) >>> 0;
    return wanted <= left ? wanted : refuse("count", `is ${wanted} along an axis that has ${left} samples left`);
  });
  const samples = counts.reduce((product, each) => product * each);
  const [heights, holes, materials] = [4, 1, 8].map((size) => heap.take(size * samples));
  attempt((error) => c.height_field_read(field, lendRegion(first, counts), heights, holes, materials, error));
  return {
    heights: layout.read(heights, 4, counts, (at, length) => new Float32Array(heap.bufferAt(at, 4 * length))),
    holes: layout.read(holes, 1, cellsOf(counts), booleansAt),
    materials: layout.read(materials, 8, cellsOf(counts), (at, length) => materialsAt(core, at, length)),
  };
}

/** @internal Gives the caller a reference to the edited copy. */
export function editHeightField(field: number, edit: HeightFieldEdit): number {
  checkKeys("edit", edit, ["first", "heights", "holes", "materials"]);
  const { counts, arrays } = lendContent(edit);
  const region = lendRegion(edit.first, counts);
  return create((edited, error) => c.height_field_edit(field, region, ...arrays, 0, edited, error));
}

/** @internal */
export const heightFieldFormat: GeometryFormat = {
  keys: ["heights", "cell_size", "holes", "materials"],
  build(def) {
    const { counts, arrays } = lendContent(def);
    const [at, members] = [heap.take(sizeOf.height_field_def), offsets.height_field_def];
    c.height_field_defaults(at);
    writeItems(at + layout.def.counts, "heights", counts, indexItems);
    if (def.cell_size !== undefined) heap.setNumbers(at + layout.def.cellSize, "cell_size", def.cell_size, layout.axes);
    [members.heights, members.holes, members.materials].forEach((member, i) => heap.setWord(at + member, arrays[i]));
    return create((field, error) => c.height_field_create(at, 0, field, error));
  },
  read: (geometry, core) => ({
    cell_size: layout.cellSizeOf(geometryInfo(geometry)),
    ...readHeightField(core, geometry),
  }),
};
