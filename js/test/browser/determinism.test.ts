// Chromium's main thread, a Worker, Node and the native program agree on every tick of every example.
import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { launchBrowser, serve } from "../support/browser.js";
import { engines } from "../support/engines.js";
import { examples, hex, programs, projectFolder, runProgram, temporaryFolder } from "../support/project.js";

const [STEPS, SAVED_TICK] = [300, 120];

// It runs in every host, and so names nothing outside itself.
async function trace(cairn, { scene, nativeSave, steps, savedTick }) {
  await cairn.init();
  const [world, resumed] = [await cairn.World.open(scene), await cairn.World.open(nativeSave)];
  const result = { digests: [], resumed: [], save: [] };
  while (world.tick < steps) {
    world.step();
    result.digests.push(world.digest());
    if (world.tick === savedTick) result.save = world.scene.save();
    if (world.tick <= savedTick) continue;
    resumed.step();
    result.resumed.push(resumed.digest());
  }
  world.dispose();
  resumed.dispose();
  return result;
}

const site = temporaryFolder();
cpSync(`${projectFolder}js/dist`, `${site}/dist`, { recursive: true });
cpSync(`${projectFolder}examples`, `${site}/examples`, { recursive: true });
writeFileSync(`${site}/index.html`, "<!doctype html>");
writeFileSync(
  `${site}/trace.js`,
  `export default async (job) => (${trace})(await import(\`./dist/\${job.dimension}d/index.js\`), job);`,
);
writeFileSync(
  `${site}/worker.js`,
  `import trace from "./trace.js"; onmessage = ({ data }) => trace(data).then(postMessage, reportError);`,
);

const page = await (await launchBrowser()).newPage();
await page.goto(await serve(site));
await page.evaluate(`{
  const worker = new Worker("worker.js", { type: "module" });
  const pack = (result) => ({ ...result, save: btoa(Array.from(result.save, (byte) => String.fromCharCode(byte)).join("")) });
  window.inBoth = (job) => Promise.all([
    new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = ({ message }) => reject(new Error(message));
      worker.postMessage(job);
    }),
    import("./trace.js").then((module) => module.default(job)),
  ]).then((results) => results.map(pack));
}; 0`);

for (const { name, path, dimension } of examples) {
  test(name, async () => {
    const digestsOf = (file, steps) =>
      runProgram(programs.native, file, "--steps", steps, "--every", 1).map((line) => line.digest);
    const expected = digestsOf(path, STEPS);
    runProgram(programs.native, path, "--steps", SAVED_TICK, "--save", `${site}/${name}.save`);

    const job = {
      dimension,
      scene: `examples/${name}`,
      nativeSave: `${name}.save`,
      steps: STEPS,
      savedTick: SAVED_TICK,
    };
    const inNode = await trace(engines[dimension], { ...job, scene: path, nativeSave: `${site}/${name}.save` });
    const inBrowser = await page.evaluate((given) => window.inBoth(given), job);
    for (const result of [inNode, ...inBrowser]) {
      assert.deepEqual(result.digests.map(hex), expected);
      assert.deepEqual(result.resumed.map(hex), expected.slice(SAVED_TICK));
      assert.deepEqual(Buffer.from(result.save, "base64"), readFileSync(`${site}/${name}.save`));
    }
    writeFileSync(`${site}/browser.save`, Buffer.from(inBrowser[0].save, "base64"));
    assert.deepEqual(digestsOf(`${site}/browser.save`, STEPS - SAVED_TICK), expected.slice(SAVED_TICK));
  });
}
