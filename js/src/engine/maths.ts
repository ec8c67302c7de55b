// Functions that give the same bits in every host and in native builds, which those of `Math` do not.
// Each takes and gives 32-bit floats, and is within a unit in their last place.
import type { Radians } from "../common/units.js";
import { c, checkReady } from "./runtime.js";

export function sin(angle: Radians): number {
  checkReady();
  return c.sin(angle);
}

export function cos(angle: Radians): number {
  checkReady();
  return c.cos(angle);
}

export function atan2(y: number, x: number): Radians {
  checkReady();
  return c.atan2(y, x);
}

export function exp(x: number): number {
  checkReady();
  return c.exp(x);
}
