// Both engines, ready, with what lets one test serve the two.
import assert from "node:assert/strict";
import { describe } from "node:test";
import * as flat from "cairn-physics/2d";
import * as solid from "cairn-physics/3d";

export const engines = { 2: flat, 3: solid };
await Promise.all([flat.init(), solid.init()]);

function kitOf(cairn) {
  const is3d = cairn.dimension === 3;
  // Shared tests are laid out in the XY plane, and turn about Z.
  const xy = (x, y, z = 0) => (is3d ? [x, y, z] : [x, y]);
  const box = (x, y = x) => ({ type: "box", half_extents: xy(x, y, x) });
  return {
    cairn,
    is3d,
    xy,
    box,
    ball: (radius) => ({ type: is3d ? "sphere" : "circle", radius }),
    spin: (z) => (is3d ? [0, 0, z] : z),
    turned: (angle) => (is3d ? [0, 0, Math.sin(angle / 2), Math.cos(angle / 2)] : angle),
    /** A world that goes with its test. */
    make(test, settings) {
      const world = new cairn.World(settings);
      test.after(() => world.dispose());
      return world;
    },
    add: (world, shape, position, more) => world.bodies.create({ position, colliders: [{ shape }], ...more }),
    /** Its top is at y = 0. */
    addFloor: (world, more) =>
      world.bodies.create({ kind: "static", position: xy(0, -1), colliders: [{ shape: box(50, 1), ...more }] }),
  };
}

export function inBoth(define) {
  for (const cairn of [flat, solid]) describe(`${cairn.dimension}D`, () => define(kitOf(cairn)));
}

export function run(world, steps) {
  for (let i = 0; i < steps; ++i) world.step();
}

export function assertNear(actual, expected, tolerance = 1e-5) {
  const [got, wanted] = [actual, expected].map((value) => (typeof value === "number" ? [value] : Array.from(value)));
  assert.equal(got.length, wanted.length);
  assert.ok(
    got.every((value, i) => Math.abs(value - wanted[i]) <= tolerance),
    `${got} is not within ${tolerance} of ${wanted}`,
  );
}

export function assertThrows(call, code, field, message = /./) {
  assert.throws(call, (error) => {
    assert.ok(error instanceof solid.CairnError, error);
    assert.deepEqual([error.code, error.field], [code, field], error.message);
    assert.match(error.message, message);
    return true;
  });
}

/** It must also leave the world as it was. */
export function assertRefused(world, call, code, field, message) {
  const before = world.deepDigest();
  assertThrows(call, code, field, message);
  assert.equal(world.deepDigest(), before);
}
