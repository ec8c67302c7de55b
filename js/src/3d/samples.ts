// How a 3D height field is laid out: in rows along X, one for each Z.
import { checkList } from "../common/checks.js";
import type { Metres } from "../common/units.js";
import { lendItems, writeItems, type ItemKind } from "./arguments.js";
import { offsets } from "./exports.js";
import type { GeometryInfo } from "./results.js";

/** `heights[z][x]`. */
export type FieldArray<Item> = ArrayLike<ArrayLike<Item>>;

/** Along X and Z. */
export type FieldPlace = ArrayLike<number>;
export type FieldCellSize = ArrayLike<Metres>;

/** @internal */
export const layout = {
  axes: 2,
  /** The offsets of what comes once for each axis. */
  def: { counts: offsets.height_field_def.count_x, cellSize: offsets.height_field_def.cell_size_x },
  region: { first: offsets.height_field_region.first_x, counts: offsets.height_field_region.count_x },

  countsOf: (info: GeometryInfo): number[] => [info.count_x, info.count_z],
  cellSizeOf: (info: GeometryInfo): FieldCellSize => [info.cell_size_x, info.cell_size_z],

  measure(field: string, value: unknown): number[] {
    const rows = checkList(field, value);
    return [rows.length > 0 ? checkList(`${field}[0]`, rows[0]).length : 0, rows.length];
  },

  lend(field: string, value: unknown, kind: ItemKind, [width, depth]: number[]): number {
    const row: ItemKind = {
      size: width * kind.size,
      write: (at, name, items) => writeItems(at, name, items, kind, width),
    };
    return lendItems(field, value, row, depth).at;
  },

  read<Item>(
    at: number,
    itemSize: number,
    [width, depth]: number[],
    readRow: (at: number, count: number) => ArrayLike<Item>,
  ): FieldArray<Item> {
    return Array.from({ length: depth }, (_, z) => readRow(at + z * width * itemSize, width));
  },
};
