// A collider's grid as an object in a scene, with a mesh for each chunk.
import { Color, Group, Mesh, MeshLambertMaterial, Vector3, type ColorRepresentation, type Material } from "three";
import type { ColliderId } from "../common/ids.js";
import { figureOf, type CellExtent } from "./cell-faces.js";
import { chunkGeometry, type Style } from "./chunk-geometry.js";

type Numbers = ArrayLike<number>;

interface Range {
  first: Numbers;
  count: Numbers;
}

interface Watch {
  poll(): { is_new: boolean; is_gone: boolean; ranges: Range[] } | null;
  dispose(): void;
}

/** What is needed of a `World`. */
export interface GridSource<Type extends CellExtent> {
  readonly dimension: 2 | 3;
  readonly colliders: {
    get(id: ColliderId): { offset: Numbers; rotation: Numbers | number };
    getShapeSettings(id: ColliderId): { scale: Numbers };
  };
  readonly grids: {
    info(id: ColliderId): { count: Numbers; cell_size: Numbers };
    getTypes(id: ColliderId): Type[];
    getCells(id: ColliderId, range: Range): Uint16Array;
    watch(id: ColliderId): Watch;
  };
}

export interface GridMeshOptions<Type> {
  /** Of the cells that hold a number, or null to leave them out. By default each number has a hue of its own. */
  colour?: (type: Type, number: number) => ColorRepresentation | null;
  /** It should use vertex colours. It is not disposed of with the mesh. */
  material?: Material;
  /** How far cells differ in lightness, so that each can be made out. 0.06. */
  grain?: number;
  /** How dark the deepest corner is. 0.5. */
  occlusion?: number;
  /** Of a 2D grid, along Z and about zero. By default a cell's width. */
  depth?: number;
}

const CHUNK_SIDE = 16;
const AXES = [0, 1, 2];

const padded = (list: Numbers, rest: number): number[] => AXES.map((axis) => (axis < list.length ? list[axis] : rest));
const hueOf = (_: unknown, number: number): Color => new Color().setHSL((0.382 * number) % 1, 0.45, 0.35);

/**
 * It is in its body's frame, so attach it to that with a `BodySync`, and call `update` before each frame. Its chunks take
 * its `castShadow` and `receiveShadow`.
 */
export class GridMesh<Type extends CellExtent = CellExtent> extends Group {
  readonly collider: ColliderId;

  readonly #world: GridSource<Type>;
  readonly #options: GridMeshOptions<Type>;
  readonly #material: Material;
  readonly #watch: Watch;
  // In the collider's frame, and by their first cells.
  readonly #frame = new Group();
  readonly #chunks = new Map<string, Mesh>();
  #style: Style | undefined;
  #count: number[] = [];

  constructor(world: GridSource<Type>, collider: ColliderId, options: GridMeshOptions<Type> = {}) {
    super();
    this.#watch = world.grids.watch(collider);
    this.#world = world;
    this.collider = collider;
    this.#options = options;
    this.#material = options.material ?? new MeshLambertMaterial({ vertexColors: true });
    this.add(this.#frame);
  }

  /**
   * Makes again the chunks that edits or a rollback have changed, and returns their number. It is empty while its collider
   * is gone, and makes no garbage if nothing has changed.
   */
  update(): number {
    const changes = this.#watch.poll();
    if (!changes) return 0;
    if (changes.is_new || changes.is_gone) this.#clear();
    if (changes.is_gone) return 0;
    this.place();
    return this.#remake(changes.ranges);
  }

  /** Takes the collider's offset, rotation and scale. `update` does so only when the grid has changed. */
  place(): void {
    const [{ colliders }, frame] = [this.#world, this.#frame];
    const { offset, rotation } = colliders.get(this.collider);
    frame.position.fromArray(padded(offset, 0));
    frame.scale.fromArray(padded(colliders.getShapeSettings(this.collider).scale, 1));
    if (typeof rotation === "number") frame.quaternion.setFromAxisAngle(new Vector3(0, 0, 1), rotation);
    else frame.quaternion.fromArray(rotation);
  }

  override dispose(): void {
    this.#clear();
    this.#watch.dispose();
    if (!this.#options.material) this.#material.dispose();
  }

  #clear(): void {
    for (const key of this.#chunks.keys()) this.#drop(key);
    this.#style = undefined;
  }

  #drop(key: string): void {
    this.#chunks.get(key)?.removeFromParent().geometry.dispose();
    this.#chunks.delete(key);
  }

  #readStyle(): Style {
    const { grids, dimension } = this.#world;
    const { count, cell_size } = grids.info(this.collider);
    const { colour: colourOf = hueOf, grain = 0.06, occlusion = 0.5, depth = cell_size[0] } = this.#options;
    const looks = grids.getTypes(this.collider).map((type, i) => {
      const colour = colourOf(type, i + 1);
      return colour === null ? undefined : { ...figureOf(type), colour: new Color(colour) };
    });
    this.#count = padded(count, 1);
    const origin = [0, 0, dimension === 2 ? -depth / 2 : 0];
    return { looks: [undefined, ...looks], size: padded(cell_size, depth), origin, grain, occlusion };
  }

  // A cell shows in its neighbours' faces too, which may be in other chunks.
  #remake(ranges: Range[]): number {
    const style = (this.#style ??= this.#readStyle());
    const stale = new Map<string, number[]>();
    for (const range of ranges) {
      const [first, count] = [padded(range.first, 0), padded(range.count, 1)];
      const [xs, ys, zs] = AXES.map((axis) => {
        const cells = [first[axis] - 1, first[axis], first[axis] + count[axis]];
        return cells.filter((cell) => cell >= 0 && cell < this.#count[axis]).map((cell) => cell - (cell % CHUNK_SIDE));
      });
      for (const x of xs) for (const y of ys) for (const z of zs) stale.set([x, y, z].join(), [x, y, z]);
    }
    for (const [key, low] of stale) this.#makeChunk(style, key, low);
    return stale.size;
  }

  #makeChunk(style: Style, key: string, low: number[]): void {
    const { grids, dimension } = this.#world;
    const high = low.map((cell, axis) => Math.min(cell + CHUNK_SIDE, this.#count[axis]));
    const first = low.map((cell) => Math.max(cell - 1, 0));
    const count = high.map((cell, axis) => Math.min(cell + 1, this.#count[axis]) - first[axis]);
    const cells = grids.getCells(this.collider, { first: first.slice(0, dimension), count: count.slice(0, dimension) });
    const geometry = chunkGeometry(style, { first, count, cells }, low, high);
    this.#drop(key);
    if (!geometry) return;
    const mesh = new Mesh(geometry, this.#material);
    mesh.castShadow = this.castShadow;
    mesh.receiveShadow = this.receiveShadow;
    this.#chunks.set(key, mesh);
    this.#frame.add(mesh);
  }
}
