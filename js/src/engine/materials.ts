// What surfaces are made of, and rules for pairs of materials.
import { checkObject, checkText, checkUint64 } from "../common/checks.js";
import type { Whole } from "../common/ids.js";
import type { Core } from "./core.js";
import type { MaterialFields, MaterialSettings, RuleFields, RuleSettings } from "./definitions.js";
import { lendForm, takeForm } from "./forms.js";
import { materialId } from "./material-names.js";
import { c, heap, slots, wideAt } from "./runtime.js";
import { materialTable, ruleTable } from "./tables.js";

const idOf = (name: string): bigint => materialId("name", checkText("name", name));

export class Materials {
  readonly #core: Core;

  /** @internal */
  constructor(core: Core) {
    this.#core = core;
  }

  /** Defines a material, or changes the fields that are given. A change wakes what rests on it. */
  set(name: string, fields: Omit<MaterialFields, "name"> = {}): void {
    const core = this.#core;
    const fill = (at: number): unknown =>
      this.exists(name) ? c.material_get(core.world, idOf(name), at) : c.material_defaults(at);
    heap.scope(() => {
      const at = lendForm(materialTable, fill, { ...checkObject("material", fields), name }, {});
      core.check(c.material_set(core.writable, at));
    });
  }

  /** It is refused while a collider, its geometry or a rule names the material. */
  remove(name: string): void {
    const world = this.#core.writable;
    this.#core.materialNames.learn(idOf(name));
    this.#core.check(c.material_remove(world, idOf(name)));
  }

  exists(name: string): boolean {
    return c.material_exists(this.#core.world, idOf(name)) !== 0;
  }

  get(name: string): MaterialSettings {
    return takeForm(materialTable, this.#core, (at) =>
      c.material_get(this.#core.world, idOf(name), at),
    ) as MaterialSettings;
  }

  /** Their names, in an order that is the same everywhere. */
  all(): string[] {
    const core = this.#core;
    return core.list(
      8,
      (...list) => c.world_get_materials(core.world, ...list),
      (at) => core.materialNames.learn(wideAt(at)),
    );
  }
}

/** Of the rules that fit a contact, one applies: that of the highest priority, and among those that of the lowest key. */
export class Rules {
  readonly #core: Core;

  /** @internal */
  constructor(core: Core) {
    this.#core = core;
  }

  /** Adds a rule, in place of any that has its key, and returns the key. An `id` is only for a scene's actions. */
  add(def: RuleFields & { id?: string }): bigint {
    return this.#put(c.rule_defaults, def, false);
  }

  /** Changes the fields that are given. */
  set(key: Whole, change: Partial<RuleFields>): void {
    const core = this.#core;
    const fill = (at: number): void => core.check(c.rule_get(core.world, checkUint64("key", key), at));
    this.#put(fill, { ...checkObject("rule", change), key }, true);
  }

  remove(key: Whole): void {
    this.#core.check(c.rule_remove(this.#core.writable, checkUint64("key", key)));
  }

  get(key: Whole): RuleSettings {
    return takeForm(ruleTable, this.#core, (at) =>
      c.rule_get(this.#core.world, checkUint64("key", key), at),
    ) as RuleSettings;
  }

  /** Their keys, in rising order. */
  all(): bigint[] {
    return this.#core.list(8, (...list) => c.world_get_rules(this.#core.world, ...list), wideAt);
  }

  #put(fill: (at: number) => void, fields: object, isChange: boolean): bigint {
    return heap.scope(() => {
      const at = lendForm(ruleTable, fill, fields, { isChange, otherKeys: ["id"] });
      this.#core.check(c.rule_set(this.#core.writable, at, slots.result));
      return wideAt(slots.result);
    });
  }
}
