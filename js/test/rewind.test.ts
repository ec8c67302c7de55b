// Checkpoints, saves, deltas, recordings and scenes.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { assertNear, assertRefused, assertThrows, engines, inBoth, run } from "./support/engines.js";
import { programs, projectFolder, runProgram, temporaryFolder } from "./support/project.js";

const folder = temporaryFolder();

inBoth(({ cairn, is3d, xy, box, make, add, addFloor }) => {
  const rock = { type: "hull", points: [xy(0, 0), xy(1, 0), xy(0, 1), xy(0.2, 0.2, 1)] };

  function heap(t, settings) {
    const world = make(t, settings);
    addFloor(world);
    return { world, ids: [1, 3, 5].map((y) => add(world, y === 5 ? rock : box(0.5), xy(0.1 * y, y))) };
  }

  test("a restore brings back what was removed, and the future repeats", (t) => {
    const { world, ids } = heap(t, { checkpoint_limit: 2 });
    run(world, 10);
    const [then, digest, state] = [world.checkpoints.capture(), world.digest(), world.bodies.getState(ids[1])];
    const play = () => (world.bodies.remove(ids[1]), run(world, 30), world.digest());
    const future = play();
    assert.deepEqual([world.checkpoints.getTick(then), world.checkpoints.getDigest(then)], [10, digest]);
    assert.deepEqual(world.checkpoints.getBodyState(then, ids[1]), state);
    const arrays = cairn.createBodyArrays(4);
    assert.equal(world.checkpoints.readBodies(then, arrays), 4);
    world.checkpoints.readListedBodies(then, [ids[1]], arrays);
    assertNear(arrays.positions.subarray(0, cairn.dimension), state.position, 0);
    world.checkpoints.restore(then);
    assert.equal(play(), future);
    world.checkpoints.capture("refuse");
    assertRefused(world, () => world.checkpoints.capture("refuse"), "capacity_exceeded", "checkpoint_limit");
    world.checkpoints.release(then);
    assertRefused(world, () => world.checkpoints.restore(then), "stale_id", "id");
  });

  test("saves and deltas carry a world on bit for bit", (t) => {
    const { world } = heap(t);
    const [start, early] = [world.checkpoints.capture(), world.save()];
    run(world, 40);
    assert.deepEqual(world.save({ checkpoint: start }), early);
    const save = world.save({ attachment: Uint8Array.of(1, 2, 3) });
    const { kind, tick, digest, attachment, dimension } = cairn.inspectFile(save);
    assert.deepEqual(
      [kind, tick, digest, [...attachment], dimension],
      ["save", 40, world.digest(), [1, 2, 3], cairn.dimension],
    );
    assert.deepEqual(cairn.applyDelta(early, cairn.makeDelta(early, save)), save);

    const [other, lean] = [make(t), world.save({ known_geometry: world.shapes.hashesInUse() })];
    assert.throws(() => other.load(lean), { code: "missing_geometry" });
    assert.throws(() => other.load(save.subarray(0, -1)), { code: "bad_file" });
    other.shapes.set("rock", rock);
    assert.deepEqual(other.shapes.hashes(), world.shapes.hashesInUse());
    other.load(lean);
    for (const each of [world, other]) run(each, 40);
    assert.equal(world.compare(other), null);
    other.set({ slop: 0.25 });
    assert.deepEqual([world.compare(other).field, world.compare(other).second], ["slop", "0.25"]);
  });

  test("a recording replays here and in the native program", (t) => {
    const { world, ids } = heap(t);
    world.recording.start();
    run(world, 20);
    const midway = world.digest();
    world.bodies.addImpulse(ids[0], xy(4000, 0));
    run(world, 20);
    const bytes = world.recording.get();
    world.recording.stop();
    const viewer = make(t);
    const first = viewer.replay(bytes);
    while (!first.info().finished) first.step();
    assert.deepEqual([first.info().diverged, viewer.digest()], [false, world.digest()]);
    viewer.replay(bytes).seek(20);
    assert.equal(viewer.digest(), midway);
    assertThrows(() => first.step(), "disposed", "");

    writeFileSync(
      `${folder}/scene.json`,
      JSON.stringify({ dimension: cairn.dimension, bodies: [{ colliders: [{ shape: rock }] }] }),
    );
    const [{ digest }] = runProgram(
      programs.native,
      `${folder}/scene.json`,
      "--steps",
      9,
      "--record",
      `${folder}/native`,
    );
    viewer.replay(readFileSync(`${folder}/native`)).seek(9);
    assert.equal(viewer.digest(), BigInt(`0x${digest}`));
  });

  test("a scene loads from an object, text or bytes, and its actions rewind", (t) => {
    const scene = {
      dimension: cairn.dimension,
      shapes: { crate: box(0.5), file: { type: "hull", file: "models/rock.obj" } },
      bodies: [{ id: "a", key: 2n ** 60n, position: Float64Array.from(xy(0, 4)), colliders: [{ shape: "file" }] }],
      actions: [{ tick: 3, remove: "a" }],
    };
    const files = { "models/rock.obj": "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n" };
    const world = cairn.World.fromScene(scene, { files, path: "levels/one.json" });
    t.after(() => world.dispose());
    const [body, start] = [world.bodies.find("a"), world.checkpoints.capture()];
    assert.deepEqual(
      [world.scene.getBody(0), world.scene.getJoint(0), world.scene.info().action_count],
      [body, undefined, 1],
    );
    assertNear(world.bodies.getMass(body).mass, is3d ? 1000 / 6 : 500, 0.01);
    run(world, 3);
    assert.equal(world.bodies.exists(body), false);
    world.checkpoints.restore(start);
    const resumed = cairn.World.fromSave(world.scene.save());
    run(resumed, 3);
    assert.equal(resumed.info().body_count, 0);
    resumed.dispose();
    assert.equal(world.shapes.hashes().length, 1);
    assertNear(world.bodies.getMass(add(world, "file", xy(-9, 0))).mass, is3d ? 1000 / 6 : 500, 0.01);
    assertNear(world.bodies.getMass(add(world, "crate", xy(9, 0))).mass, 1000, 0.01);

    const text = JSON.stringify({ dimension: cairn.dimension, shapes: { é: box(1) } });
    for (const source of [
      text,
      Buffer.from(`\ufeff${text}`),
      Buffer.from(`\ufeff${text}`, "utf16le"),
      Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
    ]) {
      const loaded = cairn.World.fromScene(source, { world: { substeps: 7 } });
      assert.deepEqual(
        [loaded.shapes.names(), loaded.get().substeps, engines[2].dimensionOf(source)],
        [["é"], 7, cairn.dimension],
      );
      loaded.dispose();
    }
    assertThrows(
      () => cairn.World.fromScene(scene),
      "invalid_argument",
      "shapes.file.file",
      /rock.obj: cannot be read/,
    );
  });

  test("an action that the game has made impossible is left out, and none is applied twice", (t) => {
    const bodies = ["a", "b", "c"].map((id, i) => ({
      id,
      position: xy(i, 0),
      mass: 1,
      colliders: [{ shape: box(0.6) }],
    }));
    const actions = ["a", "b", "c"].map((body) => ({ tick: 1, body, impulse: xy(0, 1) }));
    const scene = { dimension: cairn.dimension, world: { gravity: xy(0, 0) }, bodies, actions };
    const world = cairn.World.fromScene(scene, { world: { pair_capacity: 1 } });
    t.after(() => world.dispose());
    assert.throws(() => world.step(), { code: "capacity_exceeded" });
    world.bodies.remove(world.bodies.find("b"));
    world.step();
    assertNear(world.bodies.getState(world.bodies.find("c")).linear_velocity, xy(0, 1));

    const other = cairn.World.fromScene(scene);
    t.after(() => other.dispose());
    other.bodies.remove(other.bodies.find("b"));
    const start = other.checkpoints.capture();
    assert.equal(other.scene.applyActions().field, "actions[1].impulse");
    other.checkpoints.restore(start);
    other.step();
    assertNear(other.bodies.getState(other.bodies.find("c")).linear_velocity, xy(0, 1));
  });

  test("a scene from a server gets its files from there", async (t) => {
    const scene = {
      dimension: cairn.dimension,
      shapes: { a: { type: "hull", file: "rock #2.obj" }, b: { type: "hull", file: "/models/b.obj" } },
    };
    const asked = [];
    t.mock.method(globalThis, "fetch", async (url) => {
      asked.push(String(url));
      return new Response(asked.length === 1 ? JSON.stringify(scene) : "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n");
    });
    (await cairn.World.open("https://game.example/levels/one.json?v=2")).dispose();
    assert.deepEqual(asked.slice(1), [
      "https://game.example/levels/rock%20%232.obj",
      "https://game.example/models/b.obj",
    ]);
  });

  test("a scene's fault has its file, its place and its cause", async () => {
    const load = (rest) => () => cairn.World.fromScene({ dimension: cairn.dimension, ...rest }, { path: "a.json" });
    const bodies = [{ id: "crate", colliders: [{ shape: box(1), density: -1 }] }];
    assertThrows(
      load({ bodies }),
      "invalid_argument",
      "bodies[0].colliders[0].density",
      /^a.json: bodies\[0\] \("crate"\)/,
    );
    assertThrows(load({ dimension: 5 - cairn.dimension }), "invalid_argument", "dimension");
    assertThrows(load({ world: { slop: NaN } }), "invalid_argument", "slop");
    assertThrows(load({ bodies: [{ mass: Infinity }] }), "invalid_argument", "mass");
    const joints = [
      { type: "hinge", body_b: "a", limits: [0, Infinity], motor: { velocity: 1, max_torque: Infinity } },
    ];
    load({ bodies: [{ id: "a", mass: 1 }], joints })().dispose();
    assertThrows(load({ cairn: 99 }), "unsupported", "cairn");
    const texts = [
      "",
      "{",
      "[]",
      "null",
      '{"a":"\\u0000"}',
      '{"__proto__":1}',
      "[".repeat(1e5) + "]".repeat(1e5),
      Uint8Array.of(34, 200, 34),
    ];
    for (const text of texts) assert.throws(() => cairn.World.fromScene(text), { code: "invalid_argument" });
    await assert.rejects(cairn.World.open(`${projectFolder}examples/absent.json`), {
      code: "invalid_argument",
      message: /absent.json/,
    });
  });
});
