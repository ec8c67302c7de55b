// Creating, reading, changing and removing joints.
import { checkChoice, checkObject, checkUint64, checkWake } from "../common/checks.js";
import { refuse } from "../common/errors.js";
import type { ArticulationId, JointId, Wake, Whole } from "../common/ids.js";
import type { Metres } from "../common/units.js";
import { lendPoints, pointsAt, setPosition } from "./arguments.js";
import type { Core } from "./core.js";
import type { JointFields, JointSettings, PathJointFields, PathJointSettings } from "./definitions.js";
import { offsets, sizeOf } from "./exports.js";
import { deriveKey, readForm, writeForm } from "./forms.js";
import { readJointBreak, readJointState } from "./readers.js";
import type { JointBreak, JointState } from "./results.js";
import { c, heap, slots } from "./runtime.js";
import type { Points, VectorLike } from "./space.js";
import { jointTables } from "./tables.js";

export interface PathJointDef extends PathJointFields {
  /** 2 to 4,096, from A's anchor in A's frame. */
  points: Points;
}

export type JointDef = (Exclude<JointFields, PathJointFields> | PathJointDef) & {
  /** In place of `anchor_a` and `anchor_b`: one place in the world, by where the bodies are now. */
  anchor?: VectorLike<Metres>;
};

export type JointChange = Partial<JointDef>;
export type WholeJoint = Exclude<JointSettings, PathJointSettings> | (PathJointSettings & { points: Float32Array });

const layout = offsets.joint_def;
const typeNames = jointTables.map(({ name }) => name);

export class Joints {
  readonly #core: Core;

  /** @internal */
  constructor(core: Core) {
    this.#core = core;
  }

  /** An end that is null, or left out, is the world. */
  create(def: JointDef, wake: Wake = "wake"): JointId {
    const core = this.#core;
    return heap.scope(() => {
      const at = heap.take(sizeOf.joint_def);
      c.joint_defaults(checkChoice("type", checkObject("joint", def).type, typeNames), at);
      this.#write(at, def, false);
      deriveKey(at, layout, def);
      return core.created(c.joint_create(core.writable, at, checkWake(wake), slots.result));
    });
  }

  remove(id: JointId, wake: Wake = "wake"): void {
    this.#core.check(c.joint_remove(this.#core.writable, id, checkWake(wake)));
  }

  exists(id: JointId): boolean {
    return c.joint_exists(this.#core.world, id) !== 0;
  }

  /** The joint whose definition had this text for its `id`. */
  find(id: string): JointId | undefined {
    return this.#core.findNamed("joint", id);
  }

  findKey(key: Whole): JointId | undefined {
    return this.#core.findKey("joint", checkUint64("key", key));
  }

  /** In key order. */
  all(): JointId[] {
    return this.#core.all("joint");
  }

  get(id: JointId): WholeJoint {
    return this.#with(id, (at) => {
      const table = jointTables[heap.word(at + layout.type)];
      const points = pointsAt(heap.word(at + layout.points), heap.word(at + layout.point_count));
      return {
        type: table.name,
        ...readForm(table, at, this.#core),
        ...(points.length > 0 && { points }),
      } as WholeJoint;
    });
  }

  /** Changes the fields that are given, all or none; and in a motor, a spring or `axes`, the members that are. */
  set(id: JointId, change: JointChange, wake: Wake = "wake"): void {
    this.#with(id, (at) => {
      this.#write(at, change, true);
      this.#core.check(c.joint_set(this.#core.writable, id, at, checkWake(wake)));
    });
  }

  /** Fills `into`, if it is given, and so makes no garbage. */
  getState(id: JointId, into?: JointState): JointState {
    this.#core.check(c.joint_get_state(this.#core.world, id, slots.result));
    return readJointState(slots.result, into);
  }

  getArticulation(id: JointId): ArticulationId | undefined {
    return this.#core.created(c.joint_get_articulation(this.#core.world, id, slots.result)) || undefined;
  }

  /** Those of the last step, in key order. */
  breaks(): JointBreak[] {
    return this.#core.list(
      sizeOf.joint_break,
      (...list) => c.world_get_joint_breaks(this.#core.world, ...list),
      readJointBreak,
    );
  }

  #with<T>(id: JointId, work: (at: number) => T): T {
    return heap.scope(() => {
      const at = heap.take(sizeOf.joint_def);
      this.#core.check(c.joint_get(this.#core.world, id, at));
      return work(at);
    });
  }

  #write(at: number, def: JointChange, isChange: boolean): void {
    const core = this.#core;
    const table = jointTables[heap.word(at + layout.type)];
    const { type = table.name, points, anchor, anchor_a, anchor_b } = checkObject("joint", def);
    const isPath = table.name === "path";
    if (type !== table.name) refuse("type", "cannot change after creation");
    writeForm(table, at, def, { core, otherKeys: ["type", "anchor", ...(isPath ? ["points"] : [])], isChange });
    if (isPath && (points !== undefined || !isChange)) {
      const loan = lendPoints("points", points);
      heap.setWord(at + layout.points, loan.at);
      heap.setWord(at + layout.point_count, loan.count);
    }
    if (anchor === undefined) return;
    if ((anchor_a ?? anchor_b) !== undefined) refuse("anchor", "stands for anchor_a and anchor_b; give it or those");
    core.check(c.joint_anchor_at(core.world, at, setPosition(slots.first, "anchor", anchor)));
  }
}
