// Checks that JavaScript's values are of the right kind. Their ranges are left to the engine.
import { refuse } from "./errors.js";
import type { Bytes, Wake } from "./ids.js";

export type Members = Readonly<Record<string, unknown>>;

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && !(value instanceof DataView));
}

function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 80));
  if (isList(value)) return `a list of ${value.length}`;
  if (typeof value === "function") return "a function";
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

export function refuseKind(field: string, value: unknown, wanted: string): never {
  refuse(field, `${value === undefined ? "is missing" : `is ${describe(value)}`}; must be ${wanted}`);
}

export function checkNumber(field: string, value: unknown): number {
  return typeof value === "number" ? value : refuseKind(field, value, "a number");
}

export function checkBoolean(field: string, value: unknown): boolean {
  return typeof value === "boolean" ? value : refuseKind(field, value, "true or false");
}

export function checkText(field: string, value: unknown): string {
  return typeof value === "string" && !value.includes("\0") ? value : refuseKind(field, value, "text without a NUL");
}

export function checkList(field: string, value: unknown): ArrayLike<unknown> {
  return isList(value) ? value : refuseKind(field, value, "a list");
}

export function checkObject(field: string, value: unknown): Members {
  const isObject = typeof value === "object" && value !== null && !isList(value);
  return isObject ? (value as Members) : refuseKind(field, value, "an object");
}

export function checkBytes(field: string, value: Bytes): Uint8Array {
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  return value instanceof ArrayBuffer ? new Uint8Array(value) : refuseKind(field, value, "bytes");
}

function checkWhole(field: string, value: unknown, bits: number): bigint {
  const isWhole =
    typeof value === "string"
      ? /^(\d+|0x[\da-f]+)$/i.test(value)
      : typeof value === "bigint" || Number.isSafeInteger(value);
  const whole = isWhole ? BigInt(value as string) : -1n;
  if (BigInt.asUintN(bits, whole) === whole) return whole;
  return refuseKind(
    field,
    value,
    `a whole number from 0 to 2^${bits} - 1${bits > 53 ? ", and from 2^53 up a bigint" : ""}`,
  );
}

export const checkUint64 = (field: string, value: unknown): bigint => checkWhole(field, value, 64);

export function checkUint32(field: string, value: unknown): number {
  return typeof value === "number" && value >>> 0 === value ? value : Number(checkWhole(field, value, 32));
}

export function checkInt32(field: string, value: unknown): number {
  const isWhole = typeof value === "number" && (value | 0) === value;
  return isWhole ? value : refuseKind(field, value, "a whole number from -2^31 to 2^31 - 1");
}

export function checkUint16(field: string, value: unknown): number {
  const isWhole = typeof value === "number" && (value & 0xffff) === value;
  return isWhole ? value : refuseKind(field, value, "a whole number from 0 to 65,535");
}

/** JavaScript's bit operators give signed numbers. */
export function checkBits(field: string, value: unknown): number {
  return typeof value === "number" && (value | 0) === value ? value : checkUint32(field, value);
}

/** The value's place among the choices. */
export function checkChoice(field: string, value: unknown, choices: readonly string[]): number {
  const index = choices.indexOf(value as string);
  return index >= 0 ? index : refuseKind(field, value, `one of ${choices.join(", ")}`);
}

const wakeNames: readonly Wake[] = ["wake", "let_sleep"];
export const checkWake = (wake: Wake): number => checkChoice("wake", wake, wakeNames);

function editDistance(from: string, to: string): number {
  let row = Array.from({ length: to.length + 1 }, (_, length) => length);
  for (const letter of from) {
    const next = [row[0] + 1];
    for (let i = 0; i < to.length; ++i)
      next.push(Math.min(next[i] + 1, row[i + 1] + 1, row[i] + Number(letter !== to[i])));
    row = next;
  }
  return row[to.length];
}

export function refuseKey(key: string, keys: readonly string[]): never {
  const spelt = key.slice(0, 80).replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  const distances = keys.map((other) => (key === "name" && other === "id" ? 0 : editDistance(spelt, other)));
  const least = Math.min(...distances);
  const advice = least <= 2 ? `did you mean "${keys[distances.indexOf(least)]}"?` : `the keys are ${keys.join(", ")}`;
  refuse(key, `is an unknown key; ${advice}`);
}

/** An object with no other keys. */
export function checkKeys(field: string, value: unknown, keys: readonly string[]): void {
  for (const key in checkObject(field, value)) if (!keys.includes(key)) refuseKey(key, keys);
}
