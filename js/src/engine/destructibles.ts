// Destructibles: bodies whose colliders are pieces, held together by bonds that a blow can break.
import { checkNumber } from "../common/checks.js";
import { refuse } from "../common/errors.js";
import type { BodyId, DestructibleId } from "../common/ids.js";
import type { Metres } from "../common/units.js";
import type { Core } from "./core.js";
import type { CutFields, DamageFields, FractureFields } from "./definitions.js";
import { offsets, sizeOf } from "./exports.js";
import { lendForm } from "./forms.js";
import { destructibleKind, type DestructibleTypes } from "./kinds.js";
import { Objects } from "./objects.js";
import { readBond } from "./readers.js";
import type { Bond } from "./results.js";
import { attempt, c, create, heap, slots, takeList } from "./runtime.js";
import type { CompoundDef, ShapeDef, Shapes } from "./shapes.js";
import { cutTable, damageTable, fractureTable } from "./tables.js";

/** What breaks off is a body with a destructible of its own, and raises `fracture` events. */
export class Destructibles extends Objects<DestructibleTypes> {
  readonly #shapes: Shapes;

  /** @internal */
  constructor(core: Core, shapes: Shapes) {
    super(core, destructibleKind);
    this.#shapes = shapes;
  }

  ofBody(body: BodyId): DestructibleId | undefined {
    return c.body_get_destructible(this.core.world, body, slots.result) === 0 ? heap.id(slots.result) : undefined;
  }

  /** A shot or a blast. It acts at once, and its events are among the next step's. */
  damage(id: DestructibleId, damage: DamageFields): void {
    this.command(id, c.destructible_damage, damageTable, c.damage_defaults, damage);
  }

  /** A slice along a plane, likewise. */
  cut(id: DestructibleId, cut: CutFields): void {
    this.command(id, c.destructible_cut, cutTable, c.cut_defaults, cut);
  }

  /** Splits a convex shape, or a compound of them, into convex pieces. The world only lends its named shapes. */
  fracture(shape: ShapeDef | string, def: FractureFields = {}): CompoundDef {
    return this.#with(shape, (at) => {
      const pattern = lendForm(fractureTable, c.fracture_defaults, def, {});
      const pieces = this.#shapes.borrow(create((result, error) => c.fracture(at, pattern, 0, result, error)));
      return { type: "compound", children: this.#shapes.readChildren(pieces) };
    });
  }

  /** The pairs of a compound's convex children that overlap, or that face each other across no more than `gap`. */
  findBonds(compound: CompoundDef | string, gap: Metres): Bond[] {
    return this.#with(compound, (at) => {
      const geometry = heap.word(at + offsets.shape.geometry) || refuse("shape", "is not a compound", "wrong_kind");
      const find = (...list: [number, number, number]): void =>
        attempt((error) => c.compound_find_bonds(geometry, checkNumber("gap", gap), 0, ...list, error));
      return takeList(sizeOf.bond, find, (item) => readBond(item));
    });
  }

  #with<T>(shape: ShapeDef | string, work: (at: number) => T): T {
    this.core.checkAlive();
    return this.#shapes.scope(() => work(this.#shapes.writeHeld(heap.take(sizeOf.shape), { shape })));
  }
}
