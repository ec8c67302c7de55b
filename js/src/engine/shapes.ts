// Shapes as plain objects, and the geometry that is built for them. No geometry is ever freed by hand.
import { checkBoolean, checkBytes, checkChoice, checkObject, checkText, type Members } from "../common/checks.js";
import { refuse, within } from "../common/errors.js";
import type { Bytes } from "../common/ids.js";
import { lendItems, lendPoints, pointsAt, setVector } from "./arguments.js";
import type { Core } from "./core.js";
import type * as Fields from "./definitions.js";
import { offsets, sizeOf } from "./exports.js";
import { readForm, writeForm } from "./forms.js";
import { geometryInfo, type GeometryFormat } from "./geometry.js";
import { gridFormat, type GridDef } from "./grid-format.js";
import { heightFieldFormat, type HeightFieldDef } from "./height-field.js";
import { shapeTypeNames } from "./readers.js";
import { attempt, c, create, heap, slots, takeBytes, takeList, wideAt } from "./runtime.js";
import type { Points, VectorLike } from "./space.js";
import { surfaceFormat, surfaceType, type SurfaceDef } from "./surface.js";
import { childTable, shapeTables } from "./tables.js";

const MOST_NESTING = 16;
const typeChoices = [...shapeTypeNames, "cooked"];

export interface HullDef extends Fields.HullShapeFields {
  /** Up to 4,096, not all flat. Repeated and inner points are fine. */
  points: Points;
}

export interface CompoundDef extends Fields.CompoundShapeFields {
  children: readonly ChildDef[];
}

/** The geometry of a cooked file, whose type it takes and reads back as. Only a hull can have `rounding`. */
export interface CookedDef extends Omit<Fields.HullShapeFields, "type"> {
  type: "cooked";
  bytes: Bytes;
  /** Builds it afresh first, and refuses a file that would load as anything else. For files from players and mods. */
  verify?: boolean;
}

export type ShapeDef =
  | Exclude<Fields.ShapeFields, { type: "hull" | "compound" | "height_field" | "grid" | SurfaceDef["type"] }>
  | HullDef
  | SurfaceDef
  | HeightFieldDef
  | GridDef
  | CompoundDef
  | CookedDef;

/** A collider, a compound's child or a probe. */
export interface ShapeHolder {
  /** A shape, or the name of one in the world's `shapes`. */
  shape: ShapeDef | string;
  /** Replaces the shape's own scale, so that one named shape serves many sizes. */
  scale?: VectorLike;
}

export interface ChildDef extends Fields.ChildFields, ShapeHolder {}

/** @internal */
export const holderKeys = ["shape", "scale"];

const hullFormat: GeometryFormat = {
  keys: ["points"],
  build(def) {
    const { at, count } = lendPoints("points", def.points);
    return create((hull, error) => c.hull_create(at, count, 0, hull, error));
  },
  read(geometry) {
    const info = geometryInfo(geometry);
    return { points: pointsAt(info.vertices, info.vertex_count) };
  },
};

const geometryIn = (shape: Uint8Array): number => new DataView(shape.buffer).getInt32(offsets.shape.geometry, true);

/** A world's named shapes. Each is built once, however many colliders use it. They are no part of the world's state. */
export class Shapes {
  readonly #core: Core;
  // Structs, each of which holds a reference to any geometry.
  readonly #named = new Map<string, Uint8Array>();
  // What was built for the calls in progress. The world takes references of its own.
  readonly #loans: number[] = [];
  #depth = 0;

  readonly #formats: Record<string, GeometryFormat | undefined> = {
    hull: hullFormat,
    height_field: heightFieldFormat,
    grid: gridFormat,
    [surfaceType]: surfaceFormat,
    compound: {
      keys: ["children"],
      build: (def) => this.#buildCompound(def),
      read: (geometry) => ({ children: this.readChildren(geometry) }),
    },
  };

  /** @internal */
  constructor(core: Core) {
    this.#core = core;
    for (let i = 0; c.scene_get_shape(core.scene, i, slots.first, slots.result) === 0; ++i) {
      this.keep(heap.textAt(heap.word(slots.first)), slots.result);
    }
  }

  /** Builds a shape and names it, in place of any that had the name. Colliders that have the old one keep it. */
  set(name: string, def: ShapeDef): void {
    this.#core.checkAlive();
    this.scope(() => {
      const at = heap.take(sizeOf.shape);
      this.#write(at, checkObject("shape", def), `shapes.${checkText("name", name)}`);
      this.keep(name, at);
    });
  }

  has(name: string): boolean {
    return this.#named.has(name);
  }

  names(): string[] {
    return [...this.#named.keys()];
  }

  /** Forgets a name. Disposing of the world forgets them all. */
  delete(name: string): boolean {
    const built = this.#named.get(name);
    if (built) c.geometry_release(geometryIn(built));
    return this.#named.delete(name);
  }

  /** A named shape's geometry as a cooked file, which holds neither its scale nor its rounding. */
  cook(name: string): Uint8Array<ArrayBuffer> {
    this.#core.checkAlive();
    const geometry =
      geometryIn(this.#find("name", name)) || refuse("name", `is "${name}", a shape that has no geometry`);
    return heap.scope(() =>
      takeBytes((...buffer) => attempt((error) => c.cooked_write(geometry, 0, ...buffer, error))),
    );
  }

  /** The hashes of the geometry that the live world uses, in rising order: what a save for it may leave out. */
  hashesInUse(): bigint[] {
    return this.#core.list(8, (...list) => c.world_list_geometry(this.#core.writable, ...list), wideAt);
  }

  /** The hashes of the named shapes' geometry, which a save for this world may leave out too. */
  hashes(): bigint[] {
    return this.geometries().map((geometry) => geometryInfo(geometry).hash);
  }

  /** @internal */
  geometries(): number[] {
    return [...this.#named.values()].map(geometryIn).filter((geometry) => geometry !== 0);
  }

  /** @internal Does some work in which shapes may be written, and then lets go of their geometry. */
  scope<T>(work: () => T): T {
    const held = this.#loans.length;
    try {
      return heap.scope(work);
    } finally {
      while (this.#loans.length > held) c.geometry_release(this.#loans.pop() ?? 0);
    }
  }

  /** @internal Holds a new reference until the scope ends. */
  borrow(geometry: number): number {
    this.#loans.push(geometry);
    return geometry;
  }

  /** @internal Names the struct there. */
  keep(name: string, at: number): void {
    c.geometry_retain(heap.word(at + offsets.shape.geometry));
    this.delete(name);
    this.#named.set(name, new Uint8Array(heap.bufferAt(at, sizeOf.shape)));
  }

  /** @internal Writes a holder's `shape` and `scale`. In a change, either may be left out. */
  writeHeld(at: number, holder: Partial<ShapeHolder>, isChange = false): number {
    const { shape, scale } = holder;
    if (typeof shape === "string") this.#writeNamed(at, shape);
    else if (shape !== undefined || !isChange) this.#write(at, checkObject("shape", shape), "shape");
    if (scale !== undefined) setVector(at + offsets.shape.scale, "scale", scale);
    return at;
  }

  /** @internal */
  readSettings(at: number): Fields.ShapeSettings {
    const type = heap.word(at + offsets.shape.type);
    return { type: shapeTypeNames[type], ...readForm(shapeTables[type], at, this.#core) } as Fields.ShapeSettings;
  }

  /** @internal */
  read(at: number): ShapeDef {
    const settings = this.readSettings(at);
    return {
      ...settings,
      ...this.#formats[settings.type]?.read(heap.word(at + offsets.shape.geometry), this.#core),
    } as ShapeDef;
  }

  /** @internal */
  readChildren(compound: number): ChildDef[] {
    return takeList(
      childTable.size,
      (...list) => c.compound_get_children(compound, 0, ...list),
      (at) => ({ ...readForm(childTable, at, this.#core), shape: this.read(at + offsets.child_def.shape) }),
    );
  }

  #write(at: number, def: Members, field: string): void {
    if (this.#depth >= MOST_NESTING) refuse(field, "holds itself, or is deeper than compounds nest");
    ++this.#depth;
    try {
      within(field, () => {
        const type = checkChoice("type", def.type, typeChoices);
        const format = this.#formats[shapeTypeNames[type]];
        if (def.file !== undefined) refuse("file", "can be read only as a part of a scene");
        if (def.type === "cooked") return this.#writeCooked(at, def);
        c.blank_shape(type, at);
        writeForm(shapeTables[type], at, def, { otherKeys: ["type", ...(format?.keys ?? [])] });
        if (format) heap.setWord(at + offsets.shape.geometry, this.borrow(format.build(def)));
      });
    } finally {
      --this.#depth;
    }
  }

  #writeCooked(at: number, def: Members): void {
    const bytes = checkBytes("bytes", def.bytes as Bytes);
    const file = [heap.lend(bytes), bytes.length] as const;
    if (checkBoolean("verify", def.verify ?? false)) attempt((error) => c.cooked_verify(...file, 0, error));
    const geometry = this.borrow(create((result, error) => c.cooked_load(...file, 0, result, error)));
    const type = shapeTypeNames.indexOf(geometryInfo(geometry).type);
    c.blank_shape(type, at);
    writeForm(shapeTables[type], at, def, { otherKeys: ["type", "bytes", "verify"] });
    heap.setWord(at + offsets.shape.geometry, geometry);
  }

  #find(field: string, name: string): Uint8Array {
    return this.#named.get(name) ?? refuse(field, `is "${name}", which is not a name in the world's shapes`);
  }

  #writeNamed(at: number, name: string): void {
    heap.bytes.set(this.#find("shape", name), at);
    c.geometry_retain(this.borrow(heap.word(at + offsets.shape.geometry)));
  }

  #buildCompound(def: Members): number {
    const { at, count } = lendItems("children", def.children, {
      size: childTable.size,
      write: (child, field, item) => {
        const members = checkObject(field, item);
        c.child_defaults(child);
        within(field, () => {
          writeForm(childTable, child, members, { otherKeys: holderKeys });
          this.writeHeld(child + offsets.child_def.shape, members);
        });
      },
    });
    return create((compound, error) => c.compound_create(at, count, 0, compound, error));
  }
}
