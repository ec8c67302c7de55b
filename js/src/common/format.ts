// C's formatting, as far as the engine's messages use it.
import type { Heap } from "./heap.js";

const directive = /%(0\d+)?(?:\.(\*|\d+))?(ll|[lz])?([%csdugx])/g;

/** As `%g` gives it, but that a tie goes away from zero. */
export function spellReal(value: number, digits: number): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? "nan" : value > 0 ? "inf" : "-inf";
  const trim = (text: string): string => (text.includes(".") ? text.replace(/\.?0*$/, "") : text);
  const [mantissa, power] = value.toExponential(digits - 1).split("e");
  if (Number(power) < -4 || Number(power) >= digits)
    return `${trim(mantissa)}e${power[0]}${power.slice(1).padStart(2, "0")}`;
  return (Object.is(value, -0) ? "-" : "") + trim(value.toFixed(digits - 1 - Number(power)));
}

/** The module's import `format`, which is `vsnprintf`. Its strings hold a byte in each character. */
export function format(heap: Heap, text: number, size: number, pattern: number, list: number): number {
  const { bytes, view } = heap;
  const take = (width: number): number => (list = Math.ceil(list / width) * width + width) - width;
  const bytesAt = (at: number, most = Infinity): string => {
    let result = "";
    while (result.length < most && bytes[at]) result += String.fromCharCode(bytes[at++]);
    return result;
  };
  const spell = (_: string, padded?: string, digits?: string, length?: string, kind?: string): string => {
    const precision = digits === "*" ? heap.word(take(4)) : digits === undefined ? undefined : Number(digits);
    if (kind === "%") return kind;
    if (kind === "s") return bytesAt(heap.word(take(4)), precision);
    if (kind === "c") return String.fromCharCode(bytes[take(4)]);
    if (kind === "g") return spellReal(view.getFloat64(take(8), true), precision ?? 6);
    const whole = length === "ll" ? view.getBigInt64(take(8), true) : BigInt(heap.word(take(4)));
    const value = kind === "d" ? whole : BigInt.asUintN(length === "ll" ? 64 : 32, whole);
    return value.toString(kind === "x" ? 16 : 10).padStart(Number(padded ?? 0), "0");
  };
  const result = bytesAt(pattern).replace(directive, spell);
  const kept = Math.min(result.length, (size >>> 0) - 1);
  for (let i = 0; i <= kept; ++i) bytes[text + i] = i < kept ? result.charCodeAt(i) : 0;
  return result.length;
}
