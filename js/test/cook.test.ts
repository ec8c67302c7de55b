// The cookers give the native program's bytes, and the engines load them.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as flat from "cairn-physics/2d/cook";
import * as solid from "cairn-physics/3d/cook";
import { buildSync } from "esbuild";
import { engines } from "./support/engines.js";
import { programs, projectFolder, temporaryFolder } from "./support/project.js";

assert.throws(() => solid.simplifyHull([], 4), { code: "not_initialised", message: /3d\/cook/ });
await Promise.all([flat.init(), solid.init(new URL(import.meta.resolve("cairn-physics/3d/cook.wasm")))]);

const folder = temporaryFolder();
const model = `${projectFolder}examples/ring.obj`;
const rows = (keyword) =>
  [...readFileSync(model, "utf8").matchAll(new RegExp(`^${keyword} (.*)`, "gm"))].map((match) =>
    match[1].split(" ").map(Number),
  );
const ring = { vertices: rows("v"), triangles: rows("f").map((face) => face.map((corner) => corner - 1)) };
const shadow = ring.vertices.map(([x, y]) => [x, y]);
const ell = [[0, 0, 2, 0, 2, 1, 0, 1], new Float32Array([0, 0, 1, 0, 1, 2, 0, 2])];

function counterClockwise([a, b, c]) {
  const [u, v] = [b, c].map(([x, y]) => [Math.fround(x) - Math.fround(a[0]), Math.fround(y) - Math.fround(a[1])]);
  return u[0] * v[1] > u[1] * v[0] ? [a, b, c] : [a, c, b];
}

for (const [flags, cook] of Object.entries({
  "--as mesh --weld 0.2": () => solid.prepareMesh(ring, { weld_distance: 0.2 }),
  "--as hull --max-vertices 12": () => solid.simplifyHull(ring.vertices.flat(), 12),
  "--as hulls --max-hulls 5": () => solid.decompose(ring, { max_hulls: 5, max_error: null }),
  "--2d --as hull --max-vertices 5": () => flat.simplifyHull(shadow, 5),
  "--2d --max-error 0.02": () =>
    flat.decompose(
      ring.triangles.map((face) => counterClockwise(face.map((corner) => shadow[corner]))),
      { max_error: 0.02 },
    ),
})) {
  test(`it gives the bytes and the report of cairn cook ${flags}`, () => {
    const words = ["cook", model, "-o", `${folder}/native`, "--json", ...flags.split(" ")];
    const native = JSON.parse(execFileSync(programs.native, words).toString());
    const { bytes, report } = cook();
    assert.ok(readFileSync(`${folder}/native`).equals(bytes));
    for (const [key, value] of Object.entries(report)) {
      const printed = native[{ hull_count: "hulls", vertex_count: "vertices" }[key] ?? key];
      assert.equal(value, typeof printed === "number" ? Math.fround(printed) : printed, key);
    }
  });
}

test("the engine loads a decomposition, with its hole, and writes the same bytes", (t) => {
  const { bytes, report } = solid.decompose(ring);
  const world = new engines[3].World();
  t.after(() => world.dispose());
  world.shapes.set("ring", { type: "cooked", bytes, verify: true });
  world.bodies.create({ kind: "static", colliders: [{ shape: "ring", scale: [2, 2, 2] }] });
  assert.ok(!world.query.castRay([0, 0, 5], [0, 0, -1], 10));
  assert.ok(world.query.castRay([1, 0, 5], [0, 0, -1], 10));
  assert.ok(report.hull_count > 4);
  assert.deepEqual(world.shapes.cook("ring"), bytes);

  world.shapes.set("ball", { type: "sphere", radius: 1 });
  assert.throws(() => world.shapes.cook("ball"), { field: "name", message: /no geometry/ });
  for (const [def, code, message] of [
    [{ bytes: bytes.subarray(0, 100) }, "bad_file", /truncated/],
    [{ bytes: flat.decompose(ell).bytes }, "bad_file", /dimension/],
    [{ bytes, rounding: 0.1 }, "invalid_argument", /rounding/],
    [{}, "invalid_argument", /bytes is missing/],
  ]) {
    assert.throws(() => world.shapes.set("bad", { type: "cooked", ...def }), { code, message });
  }
});

test("outlines and chains reach the 2D engine", (t) => {
  const world = new engines[2].World();
  t.after(() => world.dispose());
  world.materials.set("ice", {});
  const shapeOf = ({ bytes }) => {
    const body = world.bodies.create({ kind: "static" });
    return world.colliders.getShape(world.colliders.create(body, { shape: { type: "cooked", bytes } }));
  };
  const hulls = flat.decompose(ell);
  assert.deepEqual([hulls.report.hull_area, shapeOf(hulls).children.length], [3, 2]);
  assert.equal(flat.decompose(ell, { even_odd: true }).report.outline_area, 2);
  const chain = flat.prepareChain({ vertices: [0, 0, 1, 0, 2, 0, 3, 0], materials: [null, null, "ice"] });
  assert.deepEqual(chain.report, { welded_vertices: 0, spike_vertices: 0, merged_vertices: 1 });
  const { vertices, materials } = shapeOf(chain);
  assert.deepEqual(
    [[...vertices], materials],
    [
      [0, 0, 2, 0, 3, 0],
      [null, "ice"],
    ],
  );
});

test("progress rises, may cook something else, and can cancel or throw", () => {
  const shares = [];
  const progress = (done) => (shares.push(done) === 3 && solid.simplifyHull(ring.vertices, 8) ? true : undefined);
  assert.deepEqual(solid.decompose(ring, { max_hulls: 2, progress }), solid.decompose(ring, { max_hulls: 2 }));
  assert.deepEqual([shares, shares.at(-1)], [shares.toSorted((a, b) => a - b), 1]);
  assert.throws(() => solid.prepareMesh(ring, { progress: (done) => done < 0.5 }), { code: "cancelled" });
  const signal = AbortSignal.abort();
  assert.throws(() => flat.decompose(ell, { progress: () => signal.throwIfAborted() }), { name: "AbortError" });
  assert.equal(flat.decompose(ell).report.hull_count, 2);
});

test("bad input is named", () => {
  for (const [call, field, message] of [
    [() => solid.decompose(ring, { maxHulls: 2 }), "maxHulls", /did you mean "max_hulls"/],
    [() => solid.decompose(ring, { max_hulls: 0 }), "max_hulls", /\[1, 256\]/],
    [() => solid.decompose(ring, { thickness: -1 }), "thickness", /negative/],
    [() => solid.decompose(ring, { progress: 1 }), "progress", /a function/],
    [() => solid.prepareMesh({ vertices: ring.vertices }), "triangles", /missing/],
    [
      () => solid.prepareMesh({ vertices: [0, 0, NaN, 0, 1, 0, 1, 0, 0], triangles: [0, 1, 2] }),
      "vertices[0]",
      /finite/,
    ],
    [() => flat.decompose([[0, 0, 1]]), "outlines[0]", /3 numbers/],
    [() => flat.decompose([]), "vertex_count", /is 0/],
    [() => flat.simplifyHull(shadow, 2), "max_vertices", /is 2/],
  ]) {
    assert.throws(call, { code: "invalid_argument", field, message });
  }
});

test("a bundle of the engine has no cooker, and one of the cooker no engine", () => {
  for (const [entry, wanted] of [
    ["3d", "embedded.js"],
    ["3d/cook", "cook-embedded.js"],
  ]) {
    const stdin = { contents: `export * from "cairn-physics/${entry}";`, resolveDir: `${projectFolder}js` };
    const { inputs } = buildSync({ stdin, bundle: true, format: "esm", write: false, metafile: true }).metafile;
    assert.deepEqual(
      Object.keys(inputs).flatMap((path) => path.match(/[\w-]*embedded\.js/) ?? []),
      [wanted],
    );
  }
});
