// What units do at run time. types/usage.ts has what they do in the compiler.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as units from "cairn-physics";

test("conversions follow the tick rate", () => {
  assert.deepEqual([units.toSeconds(30, 60), units.toTicks(2, 60), units.degrees(180)], [0.5, 120, Math.PI]);
  assert.deepEqual([units.toMetresPerSecond(0.5, 60), units.toMetresPerTick(30, 60)], [30, 0.5]);
  assert.deepEqual([units.toRadiansPerSecond(0.25, 120), units.toRadiansPerTick(30, 120)], [30, 0.25]);
});
