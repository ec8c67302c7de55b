// The lab's tools that break things, and the timeline that mends them. One page serves all, since opening it is slow.
import assert from "node:assert/strict";
import { test } from "node:test";
import { engines } from "../support/engines.js";
import { NARROW, visit } from "../support/lab.js";

async function cellsIn(lab, dimension, name) {
  const world = engines[dimension].World.fromSave(
    await lab.save(() => lab.page.$eval("#save", (button) => button.click())),
  );
  const { solid_count } = world.grids.info(world.bodies.getColliders(world.bodies.find(name))[0]);
  await lab.page.$eval("#dismiss", (button) => button.click());
  world.dispose();
  return solid_count;
}

test("what is shot, dug and built is put back by the timeline", async (t) => {
  const lab = await visit(t, "voxels-3d", NARROW);
  const [x, y] = await lab.middle();
  const tap = (right, down) => lab.page.touchscreen.tap(x + right, y + down);
  const state = async () => [await lab.picture(), await lab.text("digest"), await lab.number("bodies")];

  async function assertMended(work) {
    const before = await state();
    await work(before[2]);
    assert.equal(before[0].equals(await lab.picture()), false);
    await lab.page.fill("#timeline", "0");
    assert.deepEqual(await state(), before);
  }

  await assertMended(async (bodies) => {
    const cells = await cellsIn(lab, 3, "land");
    await tap(-30, -10);
    assert.ok((await cellsIn(lab, 3, "land")) < cells - 5);
    assert.ok((await lab.number("bodies")) > bodies);
  });

  await lab.choose("tiles-2d");
  await assertMended(async () => {
    const cells = await cellsIn(lab, 2, "level");
    for (const right of [-60, -40]) await tap(right, -30);
    await tap(-60, 42);
    assert.equal(await cellsIn(lab, 2, "level"), cells + 2 - 1);
  });

  // The scene's own ball is still in the air when this one has struck.
  await lab.choose("shatter-3d");
  await assertMended(async (bodies) => {
    await tap(0, 0);
    await lab.advance(20);
    assert.ok((await lab.number("bodies")) > bodies + 2);
  });
  await lab.choose("stack-2d");
  assert.deepEqual(
    [await lab.page.isChecked("[value=drag]"), await lab.page.isVisible("[value=shoot]")],
    [true, false],
  );
});
