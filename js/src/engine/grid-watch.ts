// Follows a collider's grid through edits and rollbacks.
import type { ColliderId } from "../common/ids.js";
import type { Core } from "./core.js";
import { offsets, sizeOf } from "./exports.js";
import { readCellRange, shapeTypeNames } from "./readers.js";
import type { CellRange } from "./results.js";
import { attempt, c, heap, slots, takeList } from "./runtime.js";

export interface GridChanges {
  /** It has other counts, types or cells' size than before, or is first seen. Then all that it holds has changed. */
  is_new: boolean;
  /** The collider is gone, or is no grid. */
  is_gone: boolean;
  /** One for each chunk that differs: the least that holds the cells that do. */
  ranges: CellRange[];
}

const SHAPE = offsets.collider_def.shape;

/** It holds on to the version that it last saw, until it or its world is disposed of. */
export class GridWatch {
  readonly #core: Core;
  readonly #collider: ColliderId;
  #seen = 0;

  /** @internal */
  constructor(core: Core, collider: ColliderId) {
    this.#core = core;
    this.#collider = collider;
  }

  /** What differs from the last call, in the time of the chunks that do. Null, with no garbage, if the grid is the one that it saw. */
  poll(): GridChanges | null {
    const grid = this.#findGrid();
    return grid === this.#seen ? null : this.#turnTo(grid);
  }

  dispose(): void {
    if (this.#core.holders.delete(this)) c.geometry_release(this.#seen);
    this.#seen = 0;
  }

  #findGrid(): number {
    const { world } = this.#core;
    const at = slots.result + SHAPE;
    if (!c.collider_exists(world, this.#collider)) return 0;
    c.collider_get(world, this.#collider, slots.result);
    return shapeTypeNames[heap.word(at + offsets.shape.type)] === "grid" ? heap.word(at + offsets.shape.geometry) : 0;
  }

  #turnTo(grid: number): GridChanges {
    const changes: GridChanges = { is_new: false, is_gone: grid === 0, ranges: [] };
    const list = (...room: [number, number, number]): void => {
      attempt((error) => c.grid_get_changes(grid, this.#seen, slots.second, ...room, error));
      changes.is_new = heap.bytes[slots.second] !== 0;
    };
    if (grid !== 0) changes.ranges = takeList(sizeOf.cell_range, list, (at) => readCellRange(at));
    this.dispose();
    if (grid !== 0) this.#core.holders.add(this);
    c.geometry_retain((this.#seen = grid));
    return changes;
  }
}
