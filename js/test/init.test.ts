// Each way to load the engine. Every case has a process of its own, since a process loads it once.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { projectFolder } from "./support/project.js";

function evaluate(code) {
  const prelude = `import * as cairn from "cairn-physics/3d"; import { readFileSync } from "node:fs";
    const url = new URL(import.meta.resolve("cairn-physics/3d.wasm")), bytes = readFileSync(url);
    const fault = async (call) => { try { await call(); } catch (error) { return [error.code, error.message]; } };`;
  const options = { cwd: `${projectFolder}js`, encoding: "utf8" };
  return JSON.parse(execFileSync("node", ["--input-type=module", "-e", prelude + code], options));
}

const sources = {
  nothing: "",
  "a URL": "url",
  "a path": "decodeURIComponent(url.pathname)",
  bytes: "bytes",
  "an ArrayBuffer": "new Uint8Array(bytes).buffer",
  "a compiled module": "new WebAssembly.Module(bytes)",
  "a promised response": "Promise.resolve(new Response(bytes))",
};

for (const [name, source] of Object.entries(sources)) {
  test(`init takes ${name}`, () => {
    const code = `await Promise.all([cairn.init(${source}), cairn.init()]); console.log(new cairn.World().get().substeps);`;
    assert.equal(evaluate(code), 4);
  });
}

test("any use before init says so", () => {
  const calls = `[() => new cairn.World(), () => cairn.World.fromScene({}), () => cairn.World.fromSave(bytes), () => cairn.sin(1),
    () => cairn.World.open(url), () => cairn.inspectFile(bytes), () => cairn.isCairnFile(bytes), () => cairn.dimensionOf({}),
    () => cairn.makeDelta(bytes, bytes), () => cairn.applyDelta(bytes, bytes), () => cairn.drawnColour("solid", "awake")]`;
  for (const [code, message] of evaluate(`console.log(JSON.stringify(await Promise.all(${calls}.map(fault))));`)) {
    assert.equal(code, "not_initialised");
    assert.match(message, /await init\(\)/);
  }
});

test("a wrong source is named, and init can be tried again", () => {
  const wrong = `[new URL("missing.wasm", url), bytes.subarray(0, 99), new URL("../2d/cairn.wasm", url), new Response("", { status: 404 }), 7]`;
  const faults =
    evaluate(`const faults = []; for (const source of ${wrong}) faults.push(await fault(() => cairn.init(source)));
    await cairn.init(); new cairn.World().step(); console.log(JSON.stringify(faults));`);
  assert.deepEqual(
    faults.map(([code]) => code),
    ["bad_file", "bad_file", "bad_file", "bad_file", "invalid_argument"],
  );
  [/missing\.wasm/, /cannot load/, /not the 3D module/, /404/, /is 7/].forEach((text, i) =>
    assert.match(faults[i][1], text),
  );
});
