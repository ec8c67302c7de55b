// The pieces that give a body its shape, surface and mass.
import { checkObject, checkUint32, checkWake } from "../common/checks.js";
import { refuse, within } from "../common/errors.js";
import type { BodyId, ColliderId, Wake } from "../common/ids.js";
import { lendItems, type Loan } from "./arguments.js";
import type { Core } from "./core.js";
import type { ColliderFields, ColliderSettings, ShapeSettings } from "./definitions.js";
import { offsets } from "./exports.js";
import { readForm, takeForm, writeForm } from "./forms.js";
import { materialsAt, withInfo } from "./geometry.js";
import type { FieldPlace } from "./samples.js";
import { editHeightField, readHeightField, type HeightFieldContent, type HeightFieldEdit } from "./height-field.js";
import { readGeometryInfo, shapeTypeNames } from "./readers.js";
import type { GeometryInfo, ShapeType } from "./results.js";
import { c, heap, slots } from "./runtime.js";
import { holderKeys, type ShapeDef, type ShapeHolder, type Shapes } from "./shapes.js";
import { facetOf, type Facet } from "./surface.js";
import { colliderTable } from "./tables.js";

export interface ColliderDef extends ColliderFields, ShapeHolder {}

const SHAPE = offsets.collider_def.shape;
const GEOMETRY = SHAPE + offsets.shape.geometry;

const surfaceTable = {
  ...colliderTable,
  fields: colliderTable.fields.filter(({ name }) => /^(friction|restitution|rolling_res)/.test(name)),
};

/** @internal Lays a definition over a struct. */
export function writeCollider(
  core: Core,
  shapes: Shapes,
  at: number,
  def: Partial<ColliderDef>,
  isChange: boolean,
): void {
  const surfaceAt = (): Record<string, unknown> => ({ ...readForm(surfaceTable, at, core) });
  const before = surfaceTable.fields.some(({ name }) => name in Object(def)) ? surfaceAt() : undefined;
  writeForm(colliderTable, at, def, { otherKeys: holderKeys });
  if (before && heap.id(at + offsets.collider_def.material) !== 0) {
    const changed = Object.entries(surfaceAt()).find(([name, value]) => value !== before[name]);
    if (changed) refuse(changed[0], 'has no use in a collider that has a "material", whose own value replaces it');
  }
  shapes.writeHeld(at + SHAPE, def, isChange);
}

/** @internal Call it in a scope of the shapes. */
export function lendColliders(core: Core, shapes: Shapes, colliders: unknown): Loan {
  return lendItems("colliders", colliders, {
    size: colliderTable.size,
    write(at, field, item) {
      const members = checkObject(field, item);
      c.collider_defaults(at);
      within(field, () => writeCollider(core, shapes, at, members, false));
    },
  });
}

/** Attaching, changing or removing one updates its body's mass. */
export class Colliders {
  readonly #core: Core;
  readonly #shapes: Shapes;

  /** @internal */
  constructor(core: Core, shapes: Shapes) {
    this.#core = core;
    this.#shapes = shapes;
  }

  create(body: BodyId, def: ColliderDef, wake: Wake = "wake"): ColliderId {
    const core = this.#core;
    return this.#shapes.scope(() => {
      const at = heap.take(colliderTable.size);
      c.collider_defaults(at);
      writeCollider(core, this.#shapes, at, def, false);
      return core.created(c.collider_create(core.writable, body, at, checkWake(wake), slots.result));
    });
  }

  remove(id: ColliderId, wake: Wake = "wake"): void {
    this.#core.check(c.collider_remove(this.#core.writable, id, checkWake(wake)));
  }

  exists(id: ColliderId): boolean {
    return c.collider_exists(this.#core.world, id) !== 0;
  }

  /** All but the shape, which may be large. */
  get(id: ColliderId): ColliderSettings {
    return takeForm(colliderTable, this.#core, (at) => c.collider_get(this.#core.world, id, at)) as ColliderSettings;
  }

  /** Changes the fields that are given, all or none. */
  set(id: ColliderId, change: Partial<ColliderDef>, wake: Wake = "wake"): void {
    this.#change(id, wake, (at) => writeCollider(this.#core, this.#shapes, at, change, true));
  }

  getBody(id: ColliderId): BodyId {
    return this.#core.created(c.collider_get_body(this.#core.world, id, slots.result));
  }

  /** Its type and its numbers, without any geometry. */
  getShapeSettings(id: ColliderId): ShapeSettings {
    return this.#with(id, (at) => this.#shapes.readSettings(at + SHAPE));
  }

  /** A copy of the whole shape, whose points and indices are in flat typed arrays. */
  getShape(id: ColliderId): ShapeDef {
    return this.#with(id, (at) => this.#shapes.read(at + SHAPE));
  }

  /** Null for a shape that its numbers describe in full, such as a box. */
  getGeometryInfo(id: ColliderId): (GeometryInfo & { materials: (string | null)[] }) | null {
    const geometry = this.#with(id, (at) => heap.word(at + GEOMETRY));
    if (geometry === 0) return null;
    return withInfo(geometry, (at) => {
      const info = readGeometryInfo(at);
      const materials = materialsAt(this.#core, heap.word(at + offsets.geometry_info.materials), info.material_count);
      return { ...info, materials };
    });
  }

  /** A triangle, or in 2D a segment, by the number that a hit's `triangle` gives. */
  getFacet(id: ColliderId, number: number): Facet {
    return this.#with(id, (at) => facetOf(this.#core, this.#geometryAt(at), checkUint32("number", number)));
  }

  /** `count` samples from `first` on, and the cells between them. By default it reads them all. */
  readHeightField(id: ColliderId, first?: FieldPlace, count?: FieldPlace): HeightFieldContent {
    return this.#with(id, (at) => readHeightField(this.#core, this.#geometryAt(at, "height_field"), first, count));
  }

  /** Replaces a region. Other colliders of the same shape are not changed. */
  editHeightField(id: ColliderId, edit: HeightFieldEdit, wake: Wake = "wake"): void {
    this.#change(id, wake, (at) => {
      heap.setWord(at + GEOMETRY, this.#shapes.borrow(editHeightField(this.#geometryAt(at, "height_field"), edit)));
    });
  }

  #geometryAt(at: number, wanted?: ShapeType): number {
    const type = shapeTypeNames[heap.word(at + SHAPE + offsets.shape.type)];
    const geometry = type === (wanted ?? type) ? heap.word(at + GEOMETRY) : 0;
    return geometry || refuse("id", `is of a collider whose shape is a ${type}`, "wrong_kind");
  }

  #with<T>(id: ColliderId, work: (at: number) => T): T {
    return this.#shapes.scope(() => {
      const at = heap.take(colliderTable.size);
      this.#core.check(c.collider_get(this.#core.world, id, at));
      return work(at);
    });
  }

  #change(id: ColliderId, wake: Wake, work: (at: number) => void): void {
    this.#with(id, (at) => {
      work(at);
      this.#core.check(c.collider_set(this.#core.writable, id, at, checkWake(wake)));
    });
  }
}
