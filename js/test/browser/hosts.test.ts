// The packed tarball, installed in an empty folder, runs the README's example in each host, with no plugin.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import * as esbuild from "esbuild";
import * as vite from "vite";
import { launchBrowser, serve } from "../support/browser.js";
import { projectFolder, temporaryFolder } from "../support/project.js";

const EXPECTED = "the crate is at height 0.50, asleep";

const folder = temporaryFolder();
const call = (program, ...words) =>
  execFileSync(program, words, { cwd: folder, encoding: "utf8", stdio: "pipe" }).trim();
const write = (name, text) => writeFileSync(`${folder}/${name}`, text);
const pageWith = (script, head = "") =>
  `<!doctype html><link rel="icon" href="data:,">${head}<script type="module">${script}</script>`;
const startWorker = (file) => `new Worker(new URL("./${file}", import.meta.url), { type: "module" });`;

const example = /```js\n(.*?)```/s.exec(readFileSync(`${projectFolder}README.md`, "utf8"))[1];
const entry = "./node_modules/cairn-physics/dist/3d/index.js";
write("package.json", '{ "type": "module" }');
call("npm", "install", "--offline", call("npm", "pack", "--silent", "--ignore-scripts", `${projectFolder}js`));
write("main.js", example);
write("index.html", pageWith('import "./main.js";'));
write("worker.html", pageWith(startWorker("main.js")));

const browser = await launchBrowser();
const site = await serve(folder);

async function assertPrints(url) {
  const page = await browser.newPage();
  const printed = new Promise((resolve, reject) => {
    page.on("console", (message) => message.type() !== "debug" && resolve(message.text()));
    page.on("pageerror", reject);
  });
  await page.goto(url);
  assert.equal(await printed, EXPECTED);
  await page.close();
}

const options = { timeout: 120_000 };

test("Node", () => assert.equal(call("node", "main.js"), EXPECTED));

test("a bare page", options, async () => {
  const map = `<script type="importmap">{ "imports": { "cairn-physics/3d": "${entry}" } }</script>`;
  write("bare.html", pageWith('import "./main.js";', map));
  await assertPrints(`${site}bare.html`);
});

test("a bare Worker, which has no import map", options, async () => {
  write("bare-worker.js", example.replace("cairn-physics/3d", entry));
  write("bare-worker.html", pageWith(startWorker("bare-worker.js")));
  await assertPrints(`${site}bare-worker.html`);
});

test("Vite's development server", options, async (t) => {
  const server = await vite.createServer({ root: folder, logLevel: "error", server: { host: "127.0.0.1", port: 0 } });
  t.after(() => server.close());
  await server.listen();
  for (const page of ["index.html", "worker.html"]) await assertPrints(server.resolvedUrls.local[0] + page);
});

test("Vite's production build", options, async () => {
  await vite.build({ root: folder, base: "./", logLevel: "error", build: { outDir: "vite" } });
  await assertPrints(`${site}vite/index.html`);
});

test("esbuild, for a browser and for Node", options, async () => {
  const settings = { absWorkingDir: folder, entryPoints: ["main.js"], bundle: true, format: "esm", minify: true };
  await esbuild.build({ ...settings, outfile: "esbuild/browser.js" });
  await esbuild.build({ ...settings, platform: "node", outfile: "esbuild/node.js" });
  write("esbuild/index.html", pageWith('import "./browser.js";'));
  await assertPrints(`${site}esbuild/index.html`);
  assert.equal(call("node", "esbuild/node.js"), EXPECTED);
});

test("TypeScript finds the types", options, () => {
  write("main.ts", example);
  write("usage.ts", readFileSync(`${projectFolder}js/test/types/usage.ts`));
  const flags = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022"];
  assert.equal(call(`${projectFolder}js/node_modules/.bin/tsc`, ...flags, "main.ts", "usage.ts"), "");
});
