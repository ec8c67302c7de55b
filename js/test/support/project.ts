// The project's examples and programs, as the tests find them.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after } from "node:test";
import { projectFolder } from "../../tools/headers.js";

export { projectFolder };

const buildFolder = resolve(projectFolder, process.env.CAIRN_BUILD ?? "build");
export const programs = { native: `${buildFolder}/cairn`, wasm: `${buildFolder}/cairn-wasm` };

export const examples = readdirSync(`${projectFolder}examples`)
  .filter((name) => name.endsWith(".json"))
  .map((name) => {
    const path = `${projectFolder}examples/${name}`;
    const scene = JSON.parse(readFileSync(path, "utf8"));
    return { name, path, scene, dimension: scene.dimension ?? 3 };
  });

export const hex = (digest) => digest.toString(16).padStart(16, "0");

/** The lines that `cairn run --json` prints. */
export function runProgram(program, ...words) {
  const output = execFileSync(program, ["run", ...words.map(String), "--json"], { maxBuffer: 1 << 30, stdio: "pipe" });
  return output
    .toString()
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "cairn-"));
  after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
