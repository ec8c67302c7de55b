// Every control of the lab. What it should show comes from the native program, or from the state that it saves.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertNear, engines } from "../support/engines.js";
import { NARROW, visit } from "../support/lab.js";
import { programs, projectFolder, runProgram, temporaryFolder } from "../support/project.js";

const folder = temporaryFolder();
const example = (name) => `${projectFolder}examples/${name}`;
const digestAt = (name, tick) => runProgram(programs.native, example(`${name}.json`), "--steps", tick)[0].digest;
const stateOf = async (lab) => [await lab.number("tick"), await lab.text("digest")];

// One cube, with no gravity, in the middle of the picture.
const cube = (dimension) =>
  JSON.stringify({
    dimension,
    world: { gravity: Array(dimension).fill(0) },
    bodies: [
      {
        id: "cube",
        lock_rotation: true,
        colliders: [{ shape: { type: "box", half_extents: Array(dimension).fill(1) } }],
      },
    ],
  });

async function cubeIn(lab, dimension) {
  const world = engines[dimension].World.fromSave(await lab.save());
  const state = world.bodies.getState(world.bodies.find("cube"));
  world.dispose();
  return state;
}

test("it steps, goes back, scrubs, plays on from there and restarts", async (t) => {
  const lab = await visit(t, "stack-2d");
  const at = (tick) => [tick, digestAt("stack-2d", tick)];
  await lab.click("#forward");
  assert.deepEqual(await stateOf(lab), at(1));
  await lab.advance(59);
  await lab.click("#back");
  assert.deepEqual(await stateOf(lab), at(59));
  for (const tick of [20, 45]) {
    await lab.page.fill("#timeline", String(tick));
    await lab.settle();
    assert.deepEqual(await stateOf(lab), at(tick));
  }
  await lab.click("#play");
  await lab.page.waitForFunction('document.getElementById("tick").textContent > 62');
  await lab.click("#play");
  assert.deepEqual(await stateOf(lab), at(await lab.number("tick")));
  assert.deepEqual([await lab.number("bodies"), await lab.number("joints")], [9, 0]);
  assert.match(await lab.text("step-time"), /^[\d.]+ ms$/);

  // Past the number of checkpoints, the start and the last ticks can still be reached.
  await lab.advance(900);
  const last = await lab.number("tick");
  await lab.click("#back");
  assert.deepEqual(await stateOf(lab), at(last - 1));
  await lab.page.fill("#timeline", "0");
  await lab.advance(1);
  assert.deepEqual(await stateOf(lab), at(1));
  await lab.click("#restart");
  assert.equal(await lab.number("tick"), 0);
});

test("the keys work, and a slow speed takes fewer steps than the time allows", async (t) => {
  const lab = await visit(t, "stack-2d");
  for (const key of ["ArrowRight", "ArrowRight", "ArrowLeft", "2"]) await lab.page.keyboard.press(key);
  await lab.settle();
  assert.deepEqual([await lab.number("tick"), await lab.page.isChecked("[value=shove]")], [1, true]);
  await lab.page.keyboard.press("r");
  await lab.settle();
  await lab.page.selectOption("#speed", "0.05");
  const start = performance.now();
  await lab.page.keyboard.press(" ");
  await lab.page.waitForFunction('document.getElementById("tick").textContent >= 3');
  await lab.page.keyboard.press(" ");
  await lab.settle();
  assert.ok((await lab.number("tick")) <= 1 + ((performance.now() - start) / 1000) * 60 * 0.05);
});

for (const dimension of [2, 3]) {
  test(`bodies are dragged, shoved and spawned in ${dimension}D`, async (t) => {
    const lab = await visit(t, "stack-2d");
    const { mouse } = lab.page;
    await lab.drop({ "cube.json": cube(dimension) });
    const [x, y] = await lab.middle();
    await mouse.move(x, y);
    await mouse.down();
    await mouse.move(x, y - 100);
    await lab.advance(40);
    assert.equal(await lab.number("joints"), 1);
    await mouse.up();
    assert.ok((await cubeIn(lab, dimension)).position[1] > 0.2);
    await lab.click("#back");
    assert.equal(await lab.number("joints"), 0);

    await lab.click("#restart");
    await lab.click("label:has([value=shove])");
    await mouse.click(x - 20, y);
    const [right, up, towards] = (await cubeIn(lab, dimension)).linear_velocity;
    assert.ok(up > 0 && (dimension === 2 ? right > 1 : towards < -1));

    await lab.click("label:has([value=spawn])");
    await mouse.click(x, y);
    await lab.settle();
    assert.equal(await lab.number("bodies"), 2);
    await mouse.down();
    await mouse.move(x + 50, y);
    await mouse.up();
    await lab.advance(1);
    await lab.click("#back");
    assert.equal(await lab.number("bodies"), 2);
  });
}

test("the camera turns, pans, zooms and is reset, and each overlay comes and goes", async (t) => {
  const lab = await visit(t, "car-3d");
  const { mouse } = lab.page;
  await lab.advance(30);
  const [plain, digest, [x]] = [await lab.picture(), await lab.text("digest"), await lab.middle()];
  const sweep = async (button) => {
    await mouse.down({ button });
    await mouse.move(x - 200, 170);
    await mouse.up({ button });
  };
  for (const move of [() => sweep("left"), () => sweep("right"), () => mouse.wheel(0, -600)]) {
    await mouse.move(x - 300, 130);
    await move();
    assert.ok(!plain.equals(await lab.picture()));
    await lab.click("#reframe");
    assert.ok(plain.equals(await lab.picture()));
  }
  for (const overlay of await lab.page.$$eval("#overlays input", (inputs) => inputs.map(({ value }) => value))) {
    await lab.click(`#overlays [value=${overlay}]`);
    assert.ok(!plain.equals(await lab.picture()), overlay);
    await lab.click(`#overlays [value=${overlay}]`);
  }
  assert.ok(plain.equals(await lab.picture()));
  assert.equal(await lab.text("digest"), digest);
});

test("a save survives a reload, with the actions still to come", async (t) => {
  const lab = await visit(t, "pinball-2d");
  assert.equal(await lab.page.isDisabled("#restore"), true);
  await lab.advance(50);
  await lab.save();
  await lab.click("a[href='#stack-2d']");
  await lab.page.reload();
  await lab.settle();
  assert.equal(await lab.text("title"), "A small house");
  await lab.click("#restore");
  await lab.page.getByRole("heading", { name: "Pinball" }).waitFor();
  await lab.advance(70);
  assert.deepEqual(await stateOf(lab), [120, digestAt("pinball-2d", 120)]);
});

test("a scene with its models, a save and a recording open from files", async (t) => {
  const lab = await visit(t, "stack-2d");
  const at = (tick) => [tick, digestAt("shapes-3d", tick)];
  runProgram(
    programs.native,
    example("shapes-3d.json"),
    "--steps",
    40,
    "--save",
    `${folder}/a.save`,
    "--record",
    `${folder}/a.rec`,
  );
  await lab.page.setInputFiles("#open", ["bowl.obj", "shapes-3d.json", "gem.obj"].map(example));
  await lab.settle();
  await lab.advance(5);
  assert.deepEqual(await stateOf(lab), at(5));
  await lab.drop({ "a.save": readFileSync(`${folder}/a.save`) });
  assert.deepEqual(await stateOf(lab), at(40));

  await lab.drop({ "a.rec": readFileSync(`${folder}/a.rec`) });
  assert.equal(await lab.page.isDisabled("[value=spawn]"), true);
  await lab.advance(45);
  assert.deepEqual(await stateOf(lab), at(40));
  await lab.page.fill("#timeline", "12");
  await lab.advance(1);
  assert.deepEqual(await stateOf(lab), at(13));
});

test("a bad file's error is shown as text, and what was open stays", async (t) => {
  const lab = await visit(t, "stack-2d");
  const [markup, before] = ["<img src=x onerror=alert(1)>", await stateOf(lab)];
  const bad = [
    [JSON.stringify({ bodies: [{ id: markup, mass: -3 }] }), `bodies[0] ("${markup}").mass is -3`],
    [readFileSync(example("shapes-3d.json")), "open it together with the scene"],
    [(await lab.save()).subarray(0, 99), ""],
    ["", "is empty"],
  ];
  for (const [content, message] of bad) {
    await lab.drop({ "bad.json": content });
    assert.ok(
      (await lab.page.isVisible("#notice.fault")) && (await lab.text("notice-text")).includes(message),
      message,
    );
    assert.deepEqual(await stateOf(lab), before);
    await lab.click("#dismiss");
    assert.equal(await lab.page.isVisible("#notice"), false);
  }
  await lab.drop({ [markup]: "{}" });
  assert.deepEqual([await lab.text("title"), await lab.page.locator("main img").count()], [markup, 0]);
});

test("a lost graphics context is told of, and the picture comes back with it", async (t) => {
  const lab = await visit(t, "stack-2d");
  const before = await lab.picture();
  await lab.page.evaluate(
    '(window.loser = document.getElementById("view").getContext("webgl2").getExtension("WEBGL_lose_context")).loseContext()',
  );
  await lab.page.getByText("taken the graphics context away").waitFor();
  await lab.page.evaluate("loser.restoreContext()");
  await lab.page.getByText("The graphics are back").waitFor();
  assert.ok(before.equals(await lab.picture()));
});

test("Rapier loads on demand, runs beside Cairn, and is refused what it lacks", async (t) => {
  const lab = await visit(t, "stacks-3d");
  const count = lab.requests.length;
  assert.deepEqual(
    lab.requests.filter((url) => /rapier|rival/.test(url)),
    [],
  );
  await lab.click("#rapier");
  assert.ok(lab.requests.slice(count).some((url) => /rapier/.test(url)));
  await lab.advance(130);
  assert.deepEqual(await stateOf(lab), [130, digestAt("stacks-3d", 130)]);
  assert.match(`${await lab.text("our-time")}, ${await lab.text("their-time")}`, /^Cairn [\d.]+ ms, Rapier [\d.]+ ms$/);
  await lab.page.fill("#timeline", "50");
  await lab.advance(1);
  assert.equal(await lab.page.isVisible("#notice"), false);

  const spawn = { id: "flat", colliders: [{ shape: { type: "box", half_extents: [1, 1, 1], rounding: 0.1 } }] };
  await lab.drop({ "notes.txt": "", "late.json": JSON.stringify({ actions: [{ tick: 2, spawn }] }) });
  await lab.advance(4);
  assert.match(await lab.text("notice-text"), /a rounded shape/);
  assert.deepEqual([await lab.number("tick"), await lab.page.isVisible("#halves")], [4, false]);

  await lab.click("a[href='#machines-2d']");
  assert.match(await lab.text("notice-text"), /no counterpart in Rapier/);
  assert.equal(await lab.page.isVisible("#halves"), false);
  await lab.click("a[href='#pinball-2d']");
  assert.equal(await lab.page.isVisible("#halves"), true);
  await lab.click("#rapier");
  assert.equal(await lab.page.isVisible("#halves"), false);
});

test("on a phone everything is in reach, and a finger works the tools", async (t) => {
  const lab = await visit(t, "stack-2d", NARROW);
  const { page } = lab;
  await page.tap("#menu");
  await page.tap("a[href='#arch-3d']");
  await lab.settle();
  assert.deepEqual(
    [await lab.text("title"), await page.isVisible("#gallery"), await page.isVisible("#plot")],
    ["Compound arches", false, false],
  );
  for (const panel of ["#figures", "#more"]) await page.tap(`${panel} summary`);
  assert.equal(await page.isVisible("#plot"), true);
  for (const control of await page
    .locator("main :is(button, select, label, summary, #timeline, #plot):visible")
    .all()) {
    const { x, y, width, height } = await control.boundingBox();
    assert.ok(x >= 0 && y >= 0 && x + width <= NARROW.viewport.width && y + height <= NARROW.viewport.height);
  }
  await page.tap("#more summary");
  await lab.drop({ "cube.json": cube(2) });
  await page.tap("label:has([value=shove])");
  await page.touchscreen.tap(...(await lab.middle()));
  assertNear(Math.sign((await cubeIn(lab, 2)).linear_velocity[1]), 1);
});
