// Copies definitions between plain objects and structs, as their field tables direct. The spelling is src/scene/form.c's.
import * as check from "../common/checks.js";
import { refuse, within } from "../common/errors.js";
import type { Field, Table } from "../common/table.js";
import { indexItems, lendCells, lendItems, signedItems, writeItems } from "./arguments.js";
import type { Core, Noun } from "./core.js";
import { materialId } from "./material-names.js";
import { c, heap, wideAt } from "./runtime.js";

const UNSET = -1;
const NO_NAMES: readonly string[] = [];

export interface Form {
  /** Needed only where a field names an object or a material. */
  core?: Core;
  /** For the caller to read. */
  otherKeys?: readonly string[];
  /** It changes what exists, so no field is required and a motor has a mode to keep. */
  isChange?: boolean;
}

const indices = new WeakMap<Table, Map<string, Field>>();

function fieldsOf(table: Table): Map<string, Field> {
  let fields = indices.get(table);
  if (!fields) indices.set(table, (fields = new Map(table.fields.map((field) => [field.name, field]))));
  return fields;
}

// This and flagsOf are apart from their callers, which would otherwise allocate for the closures even when they make none.
function withInfinities({ name, count, interval }: Field, value: unknown): unknown[] {
  const unlimited = (i: number): number => (interval && i === 0 ? -Infinity : Infinity);
  return Array.from(check.checkList(name, value ?? Array(count)), (item, i) => item ?? unlimited(i));
}

function flagsOf(name: string, value: unknown, names: readonly string[]): number {
  const bits = Array.from(check.checkList(name, value), (item, i) => check.checkChoice(`${name}[${i}]`, item, names));
  return bits.reduce((all, bit) => all | (1 << bit), 0);
}

function writeNumbers(field: Field, at: number, value: unknown): void {
  const { name, count } = field;
  if (field.unset && value === UNSET) refuse(name, "is -1; must not be negative, and null leaves it unset");
  if (field.unset) value ??= UNSET;
  if (field.unbounded) value = count > 1 ? withInfinities(field, value) : (value ?? Infinity);
  heap.setNumbers(at, name, value, count, field.type === "double" ? 8 : 4);
}

// A motor that does not state its mode takes it from what it is told to do.
function withMode(name: string, motor: check.Members, form: Form): check.Members {
  const mode =
    motor.mode ?? (motor.target !== undefined ? "position" : motor.velocity !== undefined ? "velocity" : undefined);
  if (mode === undefined && !form.isChange) refuse(name, 'would be off; give it a "velocity", a "target" or a "mode"');
  return { ...motor, mode };
}

/** Null puts every member back to its default. */
export function writeGroup(name: string, table: Table, at: number, value: unknown, form: Form): void {
  const given =
    value === null
      ? Object.fromEntries(table.fields.map((field) => [field.name, field.initial]))
      : check.checkObject(name, value);
  const members = table.name === "motor" ? withMode(name, given, form) : given;
  within(name, () => writeForm(table, at, members, { core: form.core, isChange: form.isChange }));
}

// A list is replaced whole. An item that has only one field is spelt as that field's value.
function writeList({ name, blank = [] }: Field, table: Table, at: number, value: unknown, { core }: Form): void {
  const write = (item: number, place: string, given: unknown): void => {
    heap.bytes.set(blank, item);
    if (table.fields.length === 1) return writeField({ ...table.fields[0], name: place }, item, given, { core });
    const members = check.checkObject(place, given);
    within(place, () => writeForm(table, item, members, { core }));
  };
  const isCells = table.fields[0].type === "uint16";
  const loan = isCells ? lendCells(name, value) : lendItems(name, value, { size: blank.length, write });
  heap.setWord(at, loan.at);
  heap.setWord(at + 4, loan.count);
}

function writeField(field: Field, struct: number, value: unknown, form: Form): void {
  const { name, names = NO_NAMES, group } = field;
  const at = struct + field.at;
  if (field.switchAt !== undefined) heap.bytes[struct + field.switchAt] = Number(value !== null);
  if (group && field.type === "list") return writeList(field, group, at, value, form);
  if (group) return writeGroup(name, group, at, value, form);
  if (field.switchAt !== undefined && value === null) return;
  switch (field.type) {
    case "bool":
      return heap.view.setUint8(at, Number(check.checkBoolean(name, value)));
    case "int32":
      return field.count > 1
        ? writeItems(at, name, value, signedItems, field.count)
        : void signedItems.write(at, name, value);
    case "uint32":
      if (field.count > 1) return writeItems(at, name, value, indexItems, field.count);
      return heap.setWord(at, (name === "layer" || name === "mask" ? check.checkBits : check.checkUint32)(name, value));
    case "uint64":
      return heap.setWide(at, check.checkUint64(name, value));
    case "enum":
      return heap.setWord(at, check.checkChoice(name, value, names));
    case "flags":
      return heap.setWord(at, flagsOf(name, value, names));
    case "text":
      return heap.setWord(at, heap.lendText(name, value));
    case "material":
      return heap.setWide(at, materialId(name, value));
    case "id":
      // A collider has no text to go by.
      if (names[0] === "collider") return void heap.setId(at, name, value ?? 0);
      return form.core?.setReference(at, names[0] as Noun, name, value);
    default:
      return writeNumbers(field, at, value);
  }
}

/** Overwrites the fields that the object gives. One that is undefined is not given. */
export function writeForm(table: Table, at: number, object: unknown, form: Form): void {
  const members = check.checkObject(table.name, object);
  const fields = fieldsOf(table);
  const { otherKeys = NO_NAMES } = form;
  for (const key in members) {
    const field = fields.get(key);
    if (!field && !otherKeys.includes(key)) check.refuseKey(key, [...otherKeys, ...fields.keys()]);
    const value = field && members[key];
    if (field && value !== undefined) writeField(field, at, value, form);
  }
  for (const { name, required } of table.fields) {
    if (required && !form.isChange && members[name] === undefined) refuse(name, "is missing");
  }
}

/** Fills a struct on the heap's stack, by a function that gives the defaults or the present values, and then an object. */
export function lendForm(table: Table, fill: (at: number) => void, object: unknown, form: Form): number {
  const at = heap.take(table.size);
  fill(at);
  writeForm(table, at, object, form);
  return at;
}

/** Gives a new object that has an `id` and no `key` the key that it would have in a scene. */
export function deriveKey(
  at: number,
  layout: { key: number; name: number },
  def: { id?: string; key?: unknown },
): void {
  if (def.id && def.key === undefined) heap.setWide(at + layout.key, c.key_of_id(heap.word(at + layout.name)));
}

function readList({ blank = [] }: Field, table: Table, at: number, core?: Core): unknown[] {
  return Array.from({ length: heap.word(at + 4) }, (_, i) => {
    const item = heap.word(at) + i * blank.length;
    return table.fields.length === 1 ? readField(table.fields[0], item, core) : readForm(table, item, core);
  });
}

function readWholes({ type, count }: Field, at: number): number | number[] {
  const read = (i: number): number => (type === "int32" ? heap.word(at + 4 * i) : heap.word(at + 4 * i) >>> 0);
  return count > 1 ? Array.from({ length: count }, (_, i) => read(i)) : read(0);
}

function readField(field: Field, struct: number, core?: Core): unknown {
  const { names = [], group } = field;
  const at = struct + field.at;
  if (field.switchAt !== undefined && !heap.bytes[struct + field.switchAt]) return null;
  if (group) return field.type === "list" ? readList(field, group, at, core) : readForm(group, at, core);
  switch (field.type) {
    case "bool":
      return heap.bytes[at] !== 0;
    case "int32":
    case "uint32":
      return readWholes(field, at);
    case "uint64":
      return wideAt(at);
    case "enum":
      return names[heap.word(at)];
    case "flags":
      return names.filter((_, bit) => (heap.word(at) >> bit) & 1);
    case "text":
      return heap.textAt(heap.word(at)) || undefined;
    case "material":
      return core?.materialNames.at(at);
    case "id":
      return heap.id(at) || null;
    default: {
      const value = heap.numbersAt(at, field.count, field.type === "double" ? 8 : 4);
      return field.unset && value === UNSET ? null : value;
    }
  }
}

/** The caller knows the type that goes with the table. Only materials need the `core`. */
export function readForm(table: Table, at: number, core?: Core): object {
  const entries = table.fields.map((field): [string, unknown] => [field.name, readField(field, at, core)]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** Reads what a call writes to a struct of the table's. */
export function takeForm(table: Table, core: Core, call: (at: number) => number): object {
  return heap.scope(() => {
    const at = heap.take(table.size);
    core.check(call(at));
    return readForm(table, at, core);
  });
}
