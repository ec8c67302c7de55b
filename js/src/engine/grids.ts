// Voxels and tile maps: reading them, editing them, and the tools that need no body.
import { checkKeys, checkList, checkText, checkUint32, checkWake } from "../common/checks.js";
import { refuse } from "../common/errors.js";
import type { ColliderId, Wake } from "../common/ids.js";
import type { Core } from "./core.js";
import type { CellTypeSettings, GridEditFields, GridEditSettings, GridRayFields } from "./definitions.js";
import { offsets, sizeOf } from "./exports.js";
import { lendForm } from "./forms.js";
import * as format from "./grid-format.js";
import type { CellRangeLike, GridDef } from "./grid-format.js";
import { GridWatch } from "./grid-watch.js";
import * as readers from "./readers.js";
import type { CellHit, GridBorder, GridBox, GridChange, GridInfo, GridPart, GridPiece } from "./results.js";
import { attempt, c, heap, takeList } from "./runtime.js";
import type { Shapes } from "./shapes.js";
import { dimension } from "./space.js";
import { gridEditTable, gridRayTable } from "./tables.js";

/** A collider's present grid, the name of one in the world's `shapes`, or one that is built for the call. */
export type GridRef = ColliderId | string | GridDef;

export type GridFace = GridEditSettings["anchors"][number];

/** A range of one grid's cells. */
export interface GridBlock extends CellRangeLike {
  grid: GridRef;
}

/** Bits for one cell's share of a border. With neither, it is closed all over, and by one side at a time. */
export const borderBits = { touches: 1, is_open: 2 } as const;

// An edit cannot be made again to learn of more.
const MOST_PIECES = 1 << 16;

const ONE_CELL = Array<number>(dimension).fill(1);

const faceNames = (gridEditTable.fields.find(({ name }) => name === "anchors")?.names ?? []) as GridFace[];

/** Cells are numbered along X, then Y and then any Z. Places are in the grid's own frame and take no scale, but in `edit`. */
export class Grids {
  readonly #core: Core;
  readonly #shapes: Shapes;

  /** @internal */
  constructor(core: Core, shapes: Shapes) {
    this.#core = core;
    this.#shapes = shapes;
  }

  info(grid: GridRef): GridInfo {
    return this.#with(grid, format.gridInfo);
  }

  /** The first is of the cells that hold 1. */
  getTypes(grid: GridRef): CellTypeSettings[] {
    return this.#with(grid, (geometry) => format.readTypes(this.#core, geometry));
  }

  /** A copy, laid out as a grid of the range's size would have them. */
  getCells(grid: GridRef, range: CellRangeLike = {}): Uint16Array {
    return this.#with(grid, (geometry) => format.readCells(geometry, range));
  }

  getCell(grid: GridRef, cell: ArrayLike<number>): number {
    return this.#with(grid, (geometry) =>
      format.readCells(geometry, { first: checkList("cell", cell) as ArrayLike<number>, count: ONE_CELL }),
    )[0];
  }

  /**
   * Edits a collider's grid, and with `splits` turns what comes loose into bodies, all or nothing. The brush is placed in
   * the world, unless it `is_local`. Up to 65,536 pieces are listed, in the order of their first cells.
   */
  edit(id: ColliderId, edit: GridEditFields, wake: Wake = "wake"): GridChange & { pieces: GridPiece[] } {
    const core = this.#core;
    return this.#with(id, (geometry) => {
      const [def, at] = [format.lendEdit(edit), heap.take(sizeOf.grid_change)];
      const capacity = edit.splits ? Math.min(format.product(format.gridInfo(geometry).count), MOST_PIECES) : 0;
      const room = heap.take(capacity * sizeOf.grid_piece);
      core.check(c.collider_edit_grid(core.writable, id, def, checkWake(wake), at, room, capacity));
      const change = readers.readGridChange(at);
      const length = Math.min(change.piece_count, capacity);
      return {
        ...change,
        pieces: Array.from({ length }, (_, i) => readers.readGridPiece(room + i * sizeOf.grid_piece)),
      };
    });
  }

  /** Edits one of the world's named `shapes`. Colliders that have the old version keep it. */
  editShape(name: string, edit: GridEditFields): GridChange {
    this.#core.checkAlive();
    return this.#with(checkText("name", name), (geometry, shape) => {
      const change = heap.take(sizeOf.grid_change);
      this.#name(name, shape, format.editGrid(geometry, edit, change));
      return readers.readGridChange(change);
    });
  }

  /** Names the grid as it now is, in the world's `shapes`. It copies no cells. */
  keep(name: string, grid: GridRef): void {
    this.#with(grid, (_, shape) => this.#shapes.keep(checkText("name", name), shape));
  }

  /** For a renderer, which is told what edits and rollbacks have changed. */
  watch(id: ColliderId): GridWatch {
    return this.#with(id, () => new GridWatch(this.#core, id));
  }

  /** The sets of solid cells that hold together, in the order of their first cells. */
  findParts(grid: GridRef): (Omit<GridPart, "faces"> & { faces: GridFace[] })[] {
    const parts = this.#list(grid, sizeOf.grid_part, readers.readGridPart, (geometry, ...list) =>
      c.grid_find_parts(geometry, 0, ...list),
    );
    return parts.map((part) => ({ ...part, faces: faceNames.filter((_, bit) => (part.faces >> bit) & 1) }));
  }

  /** Names, in the world's `shapes`, a grid of just the part that has the cell of that number, and one of all the rest. */
  takePart(grid: GridRef, cell: number, names: { part?: string; rest?: string }): void {
    this.#core.checkAlive();
    checkKeys("names", names, ["part", "rest"]);
    const wanted = (["part", "rest"] as const).map((key) =>
      names[key] === undefined ? undefined : checkText(key, names[key]),
    );
    this.#with(grid, (geometry, shape) => {
      const [part, rest] = wanted.map((name) => (name === undefined ? 0 : heap.take(4)));
      attempt((error) => c.grid_take_part(geometry, checkUint32("cell", cell), 0, part, rest, error));
      wanted.forEach((name, i) => name !== undefined && this.#name(name, shape, heap.word([part, rest][i])));
    });
  }

  /** The merged boxes; or only those that `except`, another version of the grid, lacks. */
  getBoxes(grid: GridRef, except?: GridRef): GridBox[] {
    const list = (other: number): GridBox[] =>
      this.#list(grid, sizeOf.grid_box, readers.readGridBox, (geometry, ...room) =>
        c.grid_get_boxes(geometry, other, ...room),
      );
    return except === undefined ? list(0) : this.#with(except, list);
  }

  /** The first cell that a ray meets or, if it `passes`, all of them, nearest first. */
  castRay(grid: GridRef, ray: GridRayFields): CellHit[] {
    return heap.scope(() => {
      const def = lendForm(gridRayTable, c.grid_ray_defaults, ray, {});
      return this.#list(grid, sizeOf.cell_hit, readers.readCellHit, (geometry, ...list) =>
        c.grid_cast_ray(geometry, def, ...list),
      );
    });
  }

  /**
   * Lays the high face of `a` along an axis, from 0 for X, against the low face of `b`. Centres are in the frame of a's
   * grid, and `cells` has `borderBits` for each cell of the face.
   */
  getBorder(a: GridBlock, b: GridBlock, axis: number): GridBorder & { cells: Uint8Array } {
    this.#core.checkAlive();
    return this.#shapes.scope(() => {
      const [low, high] = Object.entries({ a, b }).map(([field, block]) => {
        checkKeys(field, block, ["grid", "first", "count"]);
        const { grid } = this.#lend(block.grid);
        return { grid, ...format.lendRange(grid, field, { first: block.first, count: block.count }) };
      });
      const size = format.product(low.count.map((count, each) => (each === axis ? 1 : count)));
      const [at, cells] = [heap.take(sizeOf.grid_border), heap.take(size)];
      attempt((error) =>
        c.grid_get_border(low.grid, low.at, high.grid, high.at, checkUint32("axis", axis), at, cells, error),
      );
      return { ...readers.readGridBorder(at), cells: new Uint8Array(heap.bufferAt(cells, size)) };
    });
  }

  // Gives the address of the geometry, and that of a shape that has it.
  #lend(given: GridRef): { grid: number; shape: number } {
    const [{ world }, def] = [this.#core, heap.take(sizeOf.collider_def)];
    const shape = def + offsets.collider_def.shape;
    if (typeof given === "number") this.#core.check(c.collider_get(world, given, def));
    else this.#shapes.writeHeld(shape, { shape: given });
    const type = readers.shapeTypeNames[heap.word(shape + offsets.shape.type)];
    if (type !== "grid") refuse("grid", `is a ${type}; must be a grid`, "wrong_kind");
    return { grid: heap.word(shape + offsets.shape.geometry), shape };
  }

  #with<T>(given: GridRef, work: (geometry: number, shape: number) => T): T {
    return this.#shapes.scope(() => {
      const { grid, shape } = this.#lend(given);
      return work(grid, shape);
    });
  }

  #list<T>(
    grid: GridRef,
    size: number,
    read: (at: number) => T,
    call: (geometry: number, items: number, capacity: number, count: number, error: number) => number,
  ): T[] {
    return this.#with(grid, (geometry) =>
      takeList(size, (...list) => attempt((error) => call(geometry, ...list, error)), read),
    );
  }

  // Takes over a reference to geometry, and names it with the settings of that shape.
  #name(name: string, shape: number, geometry: number): void {
    heap.setWord(shape + offsets.shape.geometry, this.#shapes.borrow(geometry));
    this.#shapes.keep(name, shape);
  }
}
