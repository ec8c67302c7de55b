// Grids as plain objects: building them from cells, pictures and edits, and reading them back.
import { checkKeys, checkList, checkObject, checkText, checkUint16, type Members } from "../common/checks.js";
import { refuse, within } from "../common/errors.js";
import { indexItems, lendCells, writeItems } from "./arguments.js";
import type { Core } from "./core.js";
import type { CellTypeSettings, GridEditFields, GridFields, GridShapeFields } from "./definitions.js";
import { offsets, sizeOf } from "./exports.js";
import { lendForm, readForm } from "./forms.js";
import type { GeometryFormat } from "./geometry.js";
import { pictureKey, rowsOf, type Picture } from "./picture.js";
import { readCellRange, readGridInfo } from "./readers.js";
import type { GridInfo } from "./results.js";
import { attempt, c, create, heap } from "./runtime.js";
import { dimension } from "./space.js";
import { cellTypeTable, gridEditTable, gridTable } from "./tables.js";

/** It needs a `count` or a picture. A cell holds 0 if it is empty, and otherwise n for the type `types[n - 1]`. */
export interface GridDef extends GridShapeFields, Partial<GridFields>, Picture {
  /** In place of a picture, a number for each cell: along X, then Y and then any Z. */
  cells?: ArrayLike<number>;
  /** The number for each character of the picture. A dot or a space is empty; without a legend, "#" is 1. */
  legend?: Readonly<Record<string, number>>;
  /** Applied in order after those, in the grid's own frame. */
  edits?: readonly GridEditFields[];
}

/** By default it starts at the first cell, and goes on to the last. */
export interface CellRangeLike {
  first?: ArrayLike<number>;
  count?: ArrayLike<number>;
}

// What each field of an edit needs of another, as in src/scene/loader/grids.c. Without its brush, a ball is the first cell.
const needs: Record<string, [other: keyof GridEditFields, ...values: unknown[]] | undefined> = {
  type: ["action", "fill", "paint"],
  cells: ["action", "set"],
  first: ["brush", "cells"],
  count: ["brush", "cells"],
  position: ["brush", "box", "ball", "capsule"],
  radius: ["brush", "ball", "capsule"],
  end: ["brush", "capsule"],
  half_extents: ["brush", "box"],
  rotation: ["brush", "box"],
  anchors: ["splits", true],
  least_cells: ["splits", true],
};

/** @internal */
export const product = (counts: readonly number[]): number => counts.reduce((all, count) => all * count);

/** @internal */
export function lendEdit(edit: GridEditFields): number {
  const at = lendForm(gridEditTable, c.grid_edit_defaults, edit, {});
  for (const [key, value] of Object.entries(edit)) {
    const [other, ...values] = needs[key] ?? [];
    if (!other || value === undefined || values.includes(edit[other] ?? (other === "brush" && "cells"))) continue;
    refuse(key, `has no use unless "${other}" is ${values.map((each) => JSON.stringify(each)).join(" or ")}`);
  }
  return at;
}

/** @internal Gives the caller a reference to the edited copy. */
export function editGrid(grid: number, edit: GridEditFields, change = 0): number {
  const def = lendEdit(edit);
  return create((edited, error) => c.grid_edit(grid, def, 0, edited, change, error));
}

/** @internal */
export function gridInfo(grid: number): GridInfo {
  const at = heap.take(sizeOf.grid_info);
  attempt((error) => c.grid_get_info(grid, at, error));
  return readGridInfo(at);
}

/** @internal */
export function readTypes(core: Core, grid: number): CellTypeSettings[] {
  const at = heap.take(cellTypeTable.size);
  return Array.from({ length: gridInfo(grid).type_count }, (_, i) => {
    heap.scope(() => attempt((error) => c.grid_get_type(grid, i + 1, at, error)));
    return readForm(cellTypeTable, at, core) as CellTypeSettings;
  });
}

/** @internal Checks a range, and gives its address and its counts. */
export function lendRange(grid: number, field: string, range: CellRangeLike): { at: number; count: number[] } {
  checkKeys(field, range, ["first", "count"]);
  const [at, whole] = [heap.takeZeroed(sizeOf.cell_range), gridInfo(grid).count];
  return within(field, () => {
    if (range.first !== undefined)
      writeItems(at + offsets.cell_range.first, "first", range.first, indexItems, dimension);
    const left = readCellRange(at).first.map((first, axis) =>
      first < whole[axis]
        ? whole[axis] - first
        : refuse(`first[${axis}]`, `is ${first}; must be in [0, ${whole[axis] - 1}]`),
    );
    writeItems(at + offsets.cell_range.count, "count", range.count ?? left, indexItems, dimension);
    const { count } = readCellRange(at);
    count.forEach((each, axis) => {
      if (each < 1 || each > left[axis]) refuse(`count[${axis}]`, `is ${each}; must be in [1, ${left[axis]}]`);
    });
    return { at, count };
  });
}

/** @internal */
export function readCells(grid: number, range: CellRangeLike): Uint16Array {
  const { at, count } = lendRange(grid, "range", range);
  const size = 2 * product(count);
  const cells = heap.take(size);
  attempt((error) => c.grid_get_cells(grid, at, cells, error));
  return new Uint16Array(heap.bufferAt(cells, size));
}

function readLegend(legend: unknown, typeCount: number): Map<string, number> {
  const entries = Object.entries(checkObject("legend", legend)).map(([key, value]): [string, number] => {
    if (!/^[ -~]$/.test(key)) refuse("legend", `has the key "${key}"; each must be one printable ASCII character`);
    const type = checkUint16(`legend.${key}`, value);
    return type <= typeCount ? [key, type] : refuse(`legend.${key}`, `is ${type}; must be in [0, ${typeCount}]`);
  });
  return new Map([[".", 0], [" ", 0], ...entries]);
}

// As an edit that sets its cells.
function readPicture(def: Members): GridEditFields & { count: number[] } {
  const legend = readLegend(def.legend ?? { "#": 1 }, Math.max(checkList("types", def.types ?? []).length, 1));
  const rows = rowsOf(def[pictureKey]);
  const width = rows.length > 0 ? checkText(rows[0].field, rows[0].row).length : 0;
  if (width === 0) refuse(rows.at(0)?.field ?? pictureKey, "is empty");
  const count = rows.reduce(
    (most, { place }) => most.map((each, axis) => Math.max(each, place[axis] + 1)),
    rows[0].place.map(() => 0),
  );
  count[0] = width;
  const cells = new Uint16Array(product(count));
  for (const { field, row, place } of rows) {
    const [text, start] = [checkText(field, row), place.reduceRight((index, each, axis) => index * count[axis] + each)];
    if (text.length !== width)
      refuse(field, `has a length of ${text.length}; must have ${width}, as the first row has`);
    for (let x = 0; x < width; ++x)
      cells[start + x] =
        legend.get(text[x]) ?? refuse(field, `has "${text[x]}" in column ${x + 1}, which is not in "legend"`);
  }
  return { action: "set", count, cells };
}

function createGrid(def: Members, picture: { count: number[] } | undefined): number {
  const { cell_size, types, cells, count = picture?.count } = def;
  const at = lendForm(gridTable, c.grid_defaults, { count, cell_size, types }, {});
  const counts = Array.from(count as ArrayLike<number>, Number);
  picture?.count.forEach((each, axis) => {
    if (each > counts[axis])
      refuse(pictureKey, `has ${each} cells along ${"XYZ"[axis]}; the grid has room for ${counts[axis]}`);
  });
  if (cells !== undefined) heap.setWord(at + offsets.grid_def.cells, lendCells("cells", cells, product(counts)).at);
  return create((grid, error) => c.grid_create(at, 0, grid, error));
}

/** @internal */
export const gridFormat: GeometryFormat = {
  keys: ["count", "cell_size", "types", "cells", "legend", pictureKey, "edits"],
  build(def) {
    const picture = def[pictureKey] === undefined ? undefined : readPicture(def);
    if (picture && def.cells !== undefined) refuse("cells", `cannot go with "${pictureKey}"; give one`);
    if (!picture && def.legend !== undefined) refuse("legend", `has no use without "${pictureKey}"`);
    const edits = Array.from(checkList("edits", def.edits ?? []), (edit, i) => checkObject(`edits[${i}]`, edit));
    let grid = createGrid(def, picture);
    const apply = (field: string, edit: GridEditFields): void => {
      const before = grid;
      try {
        grid = within(field, () => heap.scope(() => editGrid(before, edit)));
      } finally {
        c.geometry_release(before);
      }
    };
    if (picture) apply(pictureKey, picture);
    edits.forEach((edit, i) => apply(`edits[${i}]`, edit));
    return grid;
  },
  read: (grid, core) =>
    heap.scope(() => {
      const { count, cell_size } = gridInfo(grid);
      return { count, cell_size, types: readTypes(core, grid), cells: readCells(grid, {}) };
    }),
};
