// Builds the package into dist/, and the program cairn-wasm. Usage: build.ts BUILD_FOLDER
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { availableParallelism } from "node:os";
import { dirname, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { writeCooker } from "./cooker.js";
import { writeDefinitions } from "./definitions.js";
import type { Description } from "./description.js";
import { writeExports } from "./exports.js";
import { Headers, projectFolder, type Dimension } from "./headers.js";
import { writeKinds } from "./kinds.js";
import { writeResults } from "./results.js";

const buildFolder = resolve(projectFolder, process.argv.at(2) ?? "build");
const wasmFolder = `${buildFolder}/wasm`;
const dimensions: Dimension[] = [2, 3];
process.chdir(`${projectFolder}js`);

function run(program: string, ...words: string[]): void {
  execFileSync(program, words, { stdio: "inherit" });
}

// A file that has not changed keeps its date, so that nothing is built from it again.
function generate(path: string, text: string): void {
  const content = `// Made from the headers and the field tables by js/tools/build.ts.\n${text}`;
  fs.mkdirSync(dirname(path), { recursive: true });
  if (!fs.existsSync(path) || fs.readFileSync(path, "utf8") !== content) fs.writeFileSync(path, content);
}

function compileModules(): void {
  const settings = [
    `CMAKE_TOOLCHAIN_FILE=${projectFolder}cmake/toolchains/wasm.cmake`,
    "CMAKE_C_FLAGS=-msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext -ftls-model=local-exec",
    "CMAKE_BUILD_TYPE=MinSizeRel",
    "CMAKE_C_FLAGS_MINSIZEREL=-Oz -DNDEBUG",
    "CAIRN_BUILD_MODULES=ON",
    "CAIRN_BUILD_PROBES=ON",
    "CAIRN_BUILD_TESTS=OFF",
    "CAIRN_PRECOMPILE_HEADERS=OFF", // Files differ in their optimisation.
  ];
  const flags = [...(process.env.CMAKE_FLAGS?.match(/\S+/g) ?? []), ...settings.map((setting) => `-D${setting}`)];
  run("cmake", "-S", projectFolder, "-B", wasmFolder, "--log-level=WARNING", ...flags);
  run("cmake", "--build", wasmFolder, "--parallel", String(availableParallelism()));
}

function generateBindings(headers: Headers): void {
  const folder = `src/generated-${headers.dimension}d`;
  const launcher = ["--no-warnings", `${projectFolder}tests/determinism/run_wasm.mjs`];
  const printed = execFileSync("node", [...launcher, `${wasmFolder}/js/native/describe_${headers.dimension}d`]);
  const description = JSON.parse(printed.toString()) as Description;
  const definitions = writeDefinitions(headers, description);
  const results = writeResults(headers, description);
  generate(`${folder}/definitions.ts`, definitions.types);
  generate(`${folder}/tables.ts`, definitions.tables);
  generate(`${folder}/results.ts`, results.types);
  generate(`${folder}/readers.ts`, results.readers);
  generate(`${folder}/kinds.ts`, writeKinds(description));
  for (const name of ["embedded", "cook-embedded"])
    generate(`${folder}/${name}.d.ts`, "/** The module, gzipped and in base 64. */\nexport const packed: string;\n");
}

function compileScripts(config: string, outputFolder: string): void {
  fs.rmSync(outputFolder, { recursive: true, force: true });
  run(
    "node_modules/.bin/tsc",
    "-p",
    config,
    "--noEmit",
    "false",
    "--declaration",
    "--noCheck",
    "--outDir",
    outputFolder,
  );
}

// Returns its size when gzipped.
function placeModule(program: string, file: string, script: string): string {
  const module = fs.readFileSync(`${wasmFolder}/js/native/${program}`);
  const packed = gzipSync(module, { level: 9 });
  fs.writeFileSync(file, module);
  fs.writeFileSync(script, `export const packed = "${packed.toString("base64")}";\n`);
  return (packed.length / 1000).toFixed(1);
}

// The three folders that tsc saw as one become one.
function assembleEngine(dimension: Dimension): void {
  const [emitted, target] = [`${wasmFolder}/scripts`, `dist/${dimension}d`];
  compileScripts(`tsconfig.${dimension}d.json`, emitted);
  fs.cpSync(`${emitted}/src/common`, "dist/common", { recursive: true });
  for (const folder of ["src/engine", `src/${dimension}d`, `src/generated-${dimension}d`]) {
    fs.cpSync(`${emitted}/${folder}`, target, { recursive: true });
  }
  const engine = placeModule(`cairn_module_${dimension}d`, `${target}/cairn.wasm`, `${target}/embedded.js`);
  const cooker = placeModule(`cairn_cooker_${dimension}d`, `${target}/cook.wasm`, `${target}/cook-embedded.js`);
  console.log(`The ${dimension}D module is ${engine} KB gzipped, and its cooker ${cooker}`);
}

function assembleRest(): void {
  fs.copyFileSync(`${projectFolder}LICENSE`, "dist/LICENSE");
  const emitted = `${wasmFolder}/scripts`;
  compileScripts("tsconfig.json", emitted);
  fs.cpSync(`${emitted}/src/three`, "dist/three", { recursive: true });
  fs.writeFileSync(`${emitted}/package.json`, '{ "type": "module" }\n');
  const launcher = `#!/usr/bin/env node\nimport("./wasm/scripts/bin/cairn-wasm.js");\n`;
  fs.writeFileSync(`${buildFolder}/cairn-wasm`, launcher, { mode: 0o755 });
}

const allHeaders = dimensions.map((dimension) => new Headers(dimension));
for (const headers of allHeaders) {
  const { c, ts } = writeExports(headers);
  generate(`src/generated-${headers.dimension}d/exports.c`, c);
  generate(`src/generated-${headers.dimension}d/exports.ts`, ts);
  const cooker = writeCooker(headers.dimension);
  generate(`src/generated-${headers.dimension}d/cook-exports.c`, cooker.c);
  generate(`src/generated-${headers.dimension}d/cook-exports.ts`, cooker.ts);
  generate(`src/generated-${headers.dimension}d/cook-types.ts`, cooker.types);
}
compileModules();
allHeaders.forEach(generateBindings);
fs.rmSync("dist", { recursive: true, force: true });
dimensions.forEach(assembleEngine);
assembleRest();
