// Trees of joints that are read, driven, placed and aimed as one. See docs/articulations.md.
import { checkKeys, checkList, checkUint64, checkWake, refuseKind } from "../common/checks.js";
import { refuse } from "../common/errors.js";
import type { ArticulationId, BodyRef, JointRef, Wake, Whole } from "../common/ids.js";
import type { Table } from "../common/table.js";
import { doubleItems, lendItems, lendOptional, type ItemKind } from "./arguments.js";
import type { Core } from "./core.js";
import type * as Fields from "./definitions.js";
import { offsets, sizeOf } from "./exports.js";
import { deriveKey, lendForm, readForm, takeForm, writeGroup } from "./forms.js";
import { readLink, readReachResult } from "./readers.js";
import type { Link, ReachResult } from "./results.js";
import { c, heap, slots } from "./runtime.js";
import { articulationTable, axisSpringTable, motorTable, reachTable } from "./tables.js";

/** Each has an item for each coordinate: in metres and newtons along a line, and in radians and torques on a turn. */
export interface CoordinateValues {
  /** Teleports every link but the base. */
  positions?: ArrayLike<number>;
  velocities?: ArrayLike<number>;
  /** These replace the targets in `motors` and `springs`. */
  targets?: ArrayLike<number>;
  /** Each acts in the next step, beside the drive. */
  forces?: ArrayLike<number>;
  /** Whole ones, or null for none. */
  motors?: readonly (Fields.MotorFields | null)[];
  springs?: readonly (Fields.AxisSpringFields | null)[];
}

export interface Coordinates {
  positions: Float64Array;
  velocities: Float64Array;
  targets: Float64Array;
  /** The mean of what each one's drive and limits did in the last tick that its joint was awake. */
  forces: Float64Array;
}

export interface Drive {
  motor: Fields.MotorSettings;
  spring: Fields.AxisSpringSettings;
  limits: [low: number, high: number];
}

export interface ArticulationDef extends Fields.ArticulationFields, CoordinateValues {
  /** They form one tree. Their order is that of the links and the coordinates. */
  joints: ArrayLike<JointRef>;
}

export interface Goal extends Fields.ReachFields {
  link: BodyRef;
  /** The positions to search from; by default the present ones. */
  start?: ArrayLike<number>;
  /** The joints that must not change. */
  held?: ArrayLike<JointRef>;
}

const numberKeys = ["positions", "velocities", "targets", "forces"] as const;
const valueKeys = [...numberKeys, "motors", "springs"] as const;

function wholeGroups(table: Table): ItemKind {
  return {
    size: table.size,
    write(at, field, item) {
      writeGroup(field, table, at, null, {});
      writeGroup(field, table, at, item, {});
    },
  };
}

export class Articulations {
  readonly #core: Core;
  readonly #jointItems: ItemKind = {
    size: 8,
    write: (at, field, item) => this.#core.setReference(at, "joint", field, item),
  };

  /** @internal */
  constructor(core: Core) {
    this.#core = core;
  }

  /** Any arrays are then written. The bodies and joints stay usable by their own calls. */
  create(def: ArticulationDef): ArticulationId {
    const core = this.#core;
    return heap.scope(() => {
      const at = lendForm(articulationTable, c.articulation_defaults, def, {
        core,
        otherKeys: ["joints", ...valueKeys],
      });
      const joints = lendItems("joints", def.joints, this.#jointItems);
      deriveKey(at, offsets.articulation_def, def);
      heap.setWord(at + offsets.articulation_def.joints, joints.at);
      heap.setWord(at + offsets.articulation_def.joint_count, joints.count);
      const hasValues = valueKeys.some((key) => def[key] !== undefined);
      const make = (): ArticulationId => {
        const id = core.created(c.articulation_create(core.writable, at, slots.result));
        if (hasValues) this.#write(id, def, "wake");
        return id;
      };
      return hasValues && !core.editing ? core.transact(make) : make();
    });
  }

  /** Leaves the bodies and the joints as they are. */
  remove(id: ArticulationId): void {
    this.#core.check(c.articulation_remove(this.#core.writable, id));
  }

  exists(id: ArticulationId): boolean {
    return c.articulation_exists(this.#core.world, id) !== 0;
  }

  /** The articulation whose definition had this text for its `id`. */
  find(id: string): ArticulationId | undefined {
    return this.#core.findNamed("articulation", id);
  }

  findKey(key: Whole): ArticulationId | undefined {
    return this.#core.findKey("articulation", checkUint64("key", key));
  }

  /** In key order. */
  all(): ArticulationId[] {
    return this.#core.all("articulation");
  }

  get(id: ArticulationId): Fields.ArticulationSettings {
    const core = this.#core;
    return takeForm(articulationTable, core, (at) =>
      c.articulation_get(core.world, id, at),
    ) as Fields.ArticulationSettings;
  }

  /** Only its `id` and its `user_value` can change. */
  set(id: ArticulationId, change: Fields.ArticulationFields): void {
    const core = this.#core;
    heap.scope(() => {
      const at = lendForm(articulationTable, (def) => core.check(c.articulation_get(core.world, id, def)), change, {
        core,
      });
      core.check(c.articulation_set(core.writable, id, at));
    });
  }

  /** Link 0 is the base, and link i + 1 is the body that the definition's joint i carries. */
  getLinks(id: ArticulationId): Link[] {
    return this.#core.list(sizeOf.link, (...list) => c.articulation_get_links(this.#core.world, id, ...list), readLink);
  }

  countCoordinates(id: ArticulationId): number {
    this.#core.check(c.articulation_read(this.#core.world, id, 0, slots.result));
    return heap.word(slots.result);
  }

  /** Fills those arrays that `into` has, which makes no garbage, or else makes all four. */
  read(id: ArticulationId): Coordinates;
  read<Arrays extends Partial<Coordinates>>(id: ArticulationId, into: Arrays): Arrays;
  read(id: ArticulationId, into?: Partial<Coordinates>): Partial<Coordinates> {
    const count = this.countCoordinates(id);
    into ??= Object.fromEntries(numberKeys.map((key) => [key, new Float64Array(count)]));
    checkKeys("into", into, numberKeys);
    const { mark } = heap;
    try {
      const at = this.#lendArrays(count);
      for (const key of numberKeys) {
        const array = into[key];
        if (array === undefined) continue;
        if (!(array instanceof Float64Array) || array.length < count)
          refuseKind(key, array, `a Float64Array of ${count}`);
        heap.setWord(at + offsets.coordinate_arrays[key], heap.take(8 * count));
      }
      this.#core.check(c.articulation_read(this.#core.world, id, at, 0));
      for (const key of numberKeys) {
        const array = into[key];
        const source = heap.word(at + offsets.coordinate_arrays[key]);
        for (let i = 0; array && i < count; ++i) array[i] = heap.view.getFloat64(source + 8 * i, true);
      }
      return into;
    } finally {
      heap.release(mark);
    }
  }

  /** Each coordinate's motor, spring and limits, as its joint's definition has them. */
  getDrives(id: ArticulationId): Drive[] {
    const core = this.#core;
    const length = this.countCoordinates(id);
    return heap.scope(() => {
      const [at, layout] = [this.#lendArrays(length), offsets.coordinate_arrays];
      const [motors, springs, limits] = [sizeOf.motor, sizeOf.spring, sizeOf.limits].map((size) =>
        heap.take(size * length),
      );
      heap.setWord(at + layout.motors, motors);
      heap.setWord(at + layout.springs, springs);
      heap.setWord(at + layout.limits, limits);
      core.check(c.articulation_read(core.world, id, at, 0));
      const read = (_: unknown, i: number): object => ({
        motor: readForm(motorTable, motors + i * sizeOf.motor, core),
        spring: readForm(axisSpringTable, springs + i * sizeOf.spring, core),
        limits: heap.numbersAt(limits + i * sizeOf.limits, 2),
      });
      return Array.from({ length }, read) as Drive[];
    });
  }

  /** Writes all of the arrays that are given, or none. */
  write(id: ArticulationId, values: CoordinateValues, wake: Wake = "wake"): void {
    checkKeys("values", values, valueKeys);
    heap.scope(() => this.#write(id, values, wake));
  }

  /** Inverse kinematics: the positions that meet a goal, or else come nearest to it. It changes nothing. */
  reach(id: ArticulationId, goal: Goal): ReachResult & { positions: Float64Array } {
    const core = this.#core;
    const count = this.countCoordinates(id);
    return heap.scope(() => {
      const at = lendForm(reachTable, c.reach_defaults, goal, { core, otherKeys: ["start", "held"] });
      const positions = heap.take(8 * count);
      heap.setWord(at + offsets.reach_def.start, lendOptional("start", goal.start, doubleItems, count));
      if (goal.held !== undefined) heap.setWord(at + offsets.reach_def.held, this.#lendHeld(id, goal.held, count));
      core.check(c.articulation_reach(core.world, id, at, positions, count, slots.result));
      return { ...readReachResult(slots.result), positions: new Float64Array(heap.bufferAt(positions, 8 * count)) };
    });
  }

  #lendArrays(capacity: number): number {
    const at = heap.takeZeroed(sizeOf.coordinate_arrays);
    heap.setWord(at + offsets.coordinate_arrays.capacity, capacity);
    return at;
  }

  #lendHeld(id: ArticulationId, held: ArrayLike<JointRef>, count: number): number {
    const links = this.getLinks(id).slice(1);
    const joints = lendItems("held", checkList("held", held), this.#jointItems);
    const flags = heap.takeZeroed(count);
    for (let i = 0; i < joints.count; ++i) {
      const link = links.find(({ joint }) => joint === heap.id(joints.at + 8 * i));
      if (!link) refuse(`held[${i}]`, "is not one of the articulation's joints");
      heap.bytes.fill(1, flags + link.first_coordinate, flags + link.first_coordinate + link.coordinate_count);
    }
    return flags;
  }

  #write(id: ArticulationId, values: CoordinateValues, wake: Wake): void {
    const count = this.countCoordinates(id);
    const [at, layout] = [heap.take(sizeOf.coordinate_values), offsets.coordinate_values];
    heap.setWord(at + layout.count, count);
    for (const key of numberKeys) heap.setWord(at + layout[key], lendOptional(key, values[key], doubleItems, count));
    heap.setWord(at + layout.motors, lendOptional("motors", values.motors, wholeGroups(motorTable), count));
    heap.setWord(at + layout.springs, lendOptional("springs", values.springs, wholeGroups(axisSpringTable), count));
    this.#core.check(c.articulation_write(this.#core.writable, id, at, checkWake(wake)));
  }
}
