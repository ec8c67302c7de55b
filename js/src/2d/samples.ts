// How a 2D height field is laid out: in one row.
import { checkList } from "../common/checks.js";
import type { Metres } from "../common/units.js";
import { lendItems, type ItemKind } from "./arguments.js";
import { offsets } from "./exports.js";
import type { GeometryInfo } from "./results.js";

export type FieldArray<Item> = ArrayLike<Item>;
export type FieldPlace = number;
export type FieldCellSize = Metres;

/** @internal */
export const layout = {
  axes: 1,
  /** The offsets of what comes once for each axis. */
  def: { counts: offsets.height_field_def.count, cellSize: offsets.height_field_def.cell_size },
  region: { first: offsets.height_field_region.first, counts: offsets.height_field_region.count },

  countsOf: (info: GeometryInfo): number[] => [info.sample_count],
  cellSizeOf: (info: GeometryInfo): FieldCellSize => info.cell_size,
  measure: (field: string, value: unknown): number[] => [checkList(field, value).length],
  lend: (field: string, value: unknown, kind: ItemKind, [count]: number[]): number =>
    lendItems(field, value, kind, count).at,

  read<Item>(
    at: number,
    _itemSize: number,
    [count]: number[],
    readRow: (at: number, count: number) => ArrayLike<Item>,
  ): FieldArray<Item> {
    return readRow(at, count);
  },
};
