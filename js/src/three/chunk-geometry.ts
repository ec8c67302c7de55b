// Makes the triangles of one chunk of a grid: only the faces that can be seen, shaded where they meet in hollows.
import { BufferGeometry, Float32BufferAttribute, Vector3, type Color } from "three";
import type { Face, Figure } from "./cell-faces.js";

/** @internal How the cells of one type are drawn. */
export interface Look extends Figure {
  colour: Color;
}

/** @internal All that is the same for a grid's chunks. Each list has three numbers. */
export interface Style {
  /** By the cells' numbers. One that is not drawn has none. */
  looks: (Look | undefined)[];
  size: number[];
  origin: number[];
  grain: number;
  occlusion: number;
}

/** @internal A box of cells, from its `first`. */
export interface Patch {
  first: number[];
  count: number[];
  cells: Uint16Array;
}

// From -1 to 1.
function noiseAt(x: number, y: number, z: number): number {
  const mixed = Math.imul(x, 0x9e3779b1) ^ Math.imul(y, 0x85ebca6b) ^ Math.imul(z, 0xc2b2ae35);
  return Math.imul(mixed ^ (mixed >>> 15), 0x2c1b3c6d) / 2 ** 31;
}

class Builder {
  readonly positions: number[] = [];
  readonly normals: number[] = [];
  readonly colours: number[] = [];
  readonly indices: number[] = [];

  constructor(
    readonly style: Style,
    readonly patch: Patch,
  ) {}

  lookAt(x: number, y: number, z: number): Look | undefined {
    const { first, count, cells } = this.patch;
    x -= first[0];
    y -= first[1];
    z -= first[2];
    const isInside = x >= 0 && y >= 0 && z >= 0 && x < count[0] && y < count[1] && z < count[2];
    return isInside ? this.style.looks[cells[(z * count[1] + y) * count[0] + x]] : undefined;
  }

  addCell(x: number, y: number, z: number, look: Look): void {
    for (const face of look.faces) if (!this.#isHidden(x, y, z, look, face)) this.#addFace([x, y, z], look, face);
  }

  // By a full cell, or by the same box where that reaches right across.
  #isHidden(x: number, y: number, z: number, look: Look, { normal, isOuter }: Face): boolean {
    const next = isOuter ? this.lookAt(x + normal[0], y + normal[1], z + normal[2]) : undefined;
    if (next !== look || look.isFull || !look.isBox) return next?.isFull ?? false;
    return look.faces.some((other) => other.isOuter && other.normal.every((part, axis) => part === -normal[axis]));
  }

  // From 0 to 1, by the three other cells that meet at a corner, in front of the face.
  #hollowness(cell: number[], { normal, isOuter }: Face, corner: number[]): number {
    if (!isOuter) return 0;
    const [u, v] = [0, 1, 2].filter((axis) => normal[axis] === 0);
    const isFull = (alongU: number, alongV: number): number => {
      const place = cell.map((each, axis) => each + normal[axis]);
      place[u] += alongU * (corner[u] === 1 ? 1 : corner[u] === 0 ? -1 : 0);
      place[v] += alongV * (corner[v] === 1 ? 1 : corner[v] === 0 ? -1 : 0);
      return Number(this.lookAt(place[0], place[1], place[2])?.isFull ?? false);
    };
    const sides = isFull(1, 0) + isFull(0, 1);
    return sides === 2 ? 1 : (sides + isFull(1, 1)) / 3;
  }

  #addFace(cell: number[], { colour }: Look, face: Face): void {
    const { size, origin, grain, occlusion } = this.style;
    const start = this.positions.length / 3;
    const normal = new Vector3(...face.normal).divide(new Vector3(...size)).normalize();
    const tone = 1 + grain * noiseAt(cell[0], cell[1], cell[2]);
    const shades = face.corners.map((corner) => tone * (1 - occlusion * this.#hollowness(cell, face, corner)));
    face.corners.forEach((corner, i) => {
      for (let axis = 0; axis < 3; ++axis) this.positions.push(origin[axis] + (cell[axis] + corner[axis]) * size[axis]);
      this.normals.push(normal.x, normal.y, normal.z);
      this.colours.push(colour.r * shades[i], colour.g * shades[i], colour.b * shades[i]);
    });
    // A square is cut along its lighter diagonal, so that a dark corner is shaded alike whichever it is.
    const { length } = shades;
    const hub = Number(length === 4 && shades[0] + shades[2] < shades[1] + shades[3]);
    for (let i = 1; i + 1 < length; ++i)
      this.indices.push(start + hub, start + hub + i, start + ((hub + i + 1) % length));
  }
}

/** @internal Takes the cells from `low` up to `high`, in a patch that has their neighbours too. Undefined if none shows. */
export function chunkGeometry(style: Style, patch: Patch, low: number[], high: number[]): BufferGeometry | undefined {
  const builder = new Builder(style, patch);
  for (let z = low[2]; z < high[2]; ++z) {
    for (let y = low[1]; y < high[1]; ++y) {
      for (let x = low[0]; x < high[0]; ++x) {
        const look = builder.lookAt(x, y, z);
        if (look) builder.addCell(x, y, z, look);
      }
    }
  }
  if (builder.indices.length === 0) return undefined;
  return new BufferGeometry()
    .setAttribute("position", new Float32BufferAttribute(builder.positions, 3))
    .setAttribute("normal", new Float32BufferAttribute(builder.normals, 3))
    .setAttribute("color", new Float32BufferAttribute(builder.colours, 3))
    .setIndex(builder.indices);
}
