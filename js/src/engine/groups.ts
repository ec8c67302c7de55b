// Groups: a static body's colliders, replaced a set at a time.
import { checkUint64, checkWake } from "../common/checks.js";
import type { BodyId, ColliderId, Wake, Whole } from "../common/ids.js";
import { lendColliders, type ColliderDef } from "./colliders.js";
import type { Core } from "./core.js";
import { c, idAt } from "./runtime.js";
import type { Shapes } from "./shapes.js";

const PIECE_BITS = 24n;

/** Which group a collider is in, and which piece of that it is, by its key. */
export function splitKey(key: Whole): { group: number; piece: number } {
  const whole = checkUint64("key", key);
  return { group: Number(whole >> PIECE_BITS), piece: Number(whole & ((1n << PIECE_BITS) - 1n)) };
}

/** A group is any number below 2^39. */
export class Groups {
  readonly #core: Core;
  readonly #shapes: Shapes;

  /** @internal */
  constructor(core: Core, shapes: Shapes) {
    this.#core = core;
    this.#shapes = shapes;
  }

  /**
   * Makes these the group's colliders, all or none. Each one's `key` is its piece's number, by default its place in the
   * list. A piece that the group already has keeps its id and, if it is the same, its contacts.
   */
  set(body: BodyId, group: Whole, colliders: readonly ColliderDef[], wake: Wake = "wake"): void {
    const core = this.#core;
    this.#shapes.scope(() => {
      const { at, count } = lendColliders(core, this.#shapes, colliders);
      core.check(c.group_set(core.writable, body, checkUint64("group", group), at, count, checkWake(wake)));
    });
  }

  remove(body: BodyId, group: Whole, wake: Wake = "wake"): void {
    this.#core.check(c.group_remove(this.#core.writable, body, checkUint64("group", group), checkWake(wake)));
  }

  /** In key order. */
  getColliders(body: BodyId, group: Whole): ColliderId[] {
    const [{ world }, number] = [this.#core, checkUint64("group", group)];
    return this.#core.list(8, (...list) => c.group_get_colliders(world, body, number, ...list), idAt);
  }
}
