// The package covers the whole C API.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { cookerFunctions, cookerHeaders } from "../tools/cooker.js";
import { boundFunctions, standIns } from "../tools/exports.js";
import { bare, Headers } from "../tools/headers.js";
import { projectFolder } from "./support/project.js";

const headers = [new Headers(2), new Headers(3)];
const read = (path) => readFileSync(`${projectFolder}js/${path}`);

const kinds = [
  ...read("src/generated-3d/kinds.ts")
    .toString()
    .matchAll(/noun: "(\w+)"/g),
].map((match) => match[1]);
const nouns = ["body", "joint", "articulation", ...kinds];

// A call is `c.name`, or for each of several nouns c[`${noun}_name`].
function callsIn(folder) {
  return readdirSync(`${projectFolder}js/${folder}`).flatMap((file) => {
    const source = read(`${folder}/${file}`).toString();
    const plain = [...source.matchAll(/\bc\.(\w+)/g)].map((match) => match[1]);
    const shared = [...source.matchAll(/\bc\[`([^`]+)`\]/g)].map((match) => match[1]);
    const spell = (name, noun) => name.replace("${noun}", noun).replace("${plurals[noun]}", `${noun}s`);
    const served = file === "objects.ts" ? kinds : nouns;
    return [...plain, ...served.flatMap((noun) => shared.map((name) => spell(name, noun)))];
  });
}

for (const each of headers) {
  const { dimension } = each;
  test(`every public ${dimension}D function has a binding`, () => {
    const called = new Set([...callsIn("src/engine"), ...callsIn(`src/${dimension}d`)]);
    const names = boundFunctions(each).map(({ name }) => name);
    assert.ok(names.includes(`cn${dimension}_world_step`));
    assert.deepEqual(
      names.filter((name) => !called.has(bare(name))),
      [],
    );
  });

  test(`the ${dimension}D cooker has every function of the cooking library, and is small`, () => {
    const cooker = cookerHeaders(dimension);
    const known = new Set([...each.functions, ...cookerFunctions(cooker)].map(({ name }) => name));
    assert.deepEqual(
      cooker.functions.filter(({ name }) => !known.has(name)),
      [],
    );
    assert.ok(gzipSync(read(`dist/${dimension}d/cook.wasm`)).length <= { 2: 50_000, 3: 90_000 }[dimension]);
  });

  test(`the ${dimension}D module has not grown, and needs nothing of a system`, () => {
    const module = read(`dist/${dimension}d/cairn.wasm`);
    assert.ok(gzipSync(module).length <= { 2: 493_000, 3: 701_000 }[dimension]); // See docs/performance.md.
    const imports = WebAssembly.Module.imports(new WebAssembly.Module(module));
    assert.deepEqual([...new Set(imports.map((item) => item.module))], ["cairn"]);
  });
}

test("every stand-in is for a function that exists", () => {
  const names = headers.flatMap((each) => each.functions.map(({ name }) => bare(name)));
  for (const [pattern] of standIns)
    assert.ok(
      names.some((name) => pattern.test(name)),
      String(pattern),
    );
});

test("the error codes hold the engine's statuses", () => {
  const statuses = headers[0].enums.get("cn_status").slice(1);
  const source = read("src/common/errors.ts").toString();
  for (const status of statuses) assert.ok(source.includes(`"${status.slice("CN_".length).toLowerCase()}"`), status);
});
