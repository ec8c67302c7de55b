// Plain objects mean what they mean in a scene. The yardstick is the engine's own loader.
import assert from "node:assert/strict";
import { test } from "node:test";
import { engines, run } from "./support/engines.js";
import { examples } from "./support/project.js";

const namesFiles = (scene) => JSON.stringify(scene).includes('"file":');

// Their sections, in the order in which a scene makes them.
const systems = ["characters", "ragdolls", "vehicles", "waters", "servos", "destructibles"];
const objectsIn = (world, section) => world[section === "waters" ? "water" : section];

function build(cairn, scene) {
  const world = new cairn.World(scene.world);
  for (const [name, material] of Object.entries(scene.materials ?? {})) world.materials.set(name, material);
  (scene.rules ?? []).forEach((rule, key) => world.rules.add({ ...rule, key }));
  // A compound may name a shape that comes later.
  const shapes = Object.entries(scene.shapes ?? {}).sort(
    ([, a], [, b]) => (a.type === "compound") - (b.type === "compound"),
  );
  for (const [name, shape] of shapes) world.shapes.set(name, shape);
  for (const body of scene.bodies ?? []) world.bodies.create(body);
  for (const { body, key, colliders } of scene.groups ?? []) world.groups.set(world.bodies.find(body), key, colliders);
  for (const system of systems) for (const object of scene[system] ?? []) objectsIn(world, system).create(object);
  for (const joint of scene.joints ?? []) world.joints.create(joint, "let_sleep");
  for (const articulation of scene.articulations ?? []) world.articulations.create(articulation);
  return world;
}

// Makes calls in place of a stream's `sections`, which repeat, and of which the last that applies counts.
function streamIn(world, { sections, ...def }) {
  const id = world.streams.create(def);
  const covers = ({ index, every, tick = 0 }, place) =>
    tick === 0 &&
    place.every((each, axis) => (every?.[axis] ? (each - index[axis]) % every[axis] : each - index[axis]) === 0);
  const load = ({ index }) => {
    const number = sections.findLastIndex((each) => covers(each, index));
    return { revision: number + 1, colliders: sections[number]?.colliders };
  };
  return () => world.streams.supply(id, load);
}

function describeWorld(world) {
  const { bodies, colliders, joints, materials, rules } = world;
  const label = (id) => (id === null ? null : `body ${id}`);
  const describeCollider = (id) => ({ ...colliders.get(id), shape: colliders.getShape(id) });
  const describeJoint = (joint) => ({ ...joint, body_a: label(joint.body_a), body_b: label(joint.body_b) });
  return {
    world: world.get(),
    materials: Object.fromEntries(materials.all().map((name) => [name, materials.get(name)])),
    rules: rules.all().map((key) => rules.get(key)),
    bodies: bodies
      .all()
      .map((id) => ({ ...bodies.get(id), id: label(id), colliders: bodies.getColliders(id).map(describeCollider) })),
    joints: joints.all().map((id) => describeJoint(joints.get(id))),
  };
}

for (const { name, path, scene, dimension } of examples) {
  const cairn = engines[dimension];
  if (!namesFiles(scene)) {
    test(`${name} made by calls equals it loaded`, () => {
      const [loaded, built] = [cairn.World.fromScene({ ...scene, actions: [] }), build(cairn, scene)];
      const supplies = (scene.streams ?? []).map((stream) => streamIn(built, stream));
      run(loaded, 20);
      while (built.tick < 20) {
        for (const supply of supplies) supply();
        built.step();
      }
      assert.equal(built.compare(loaded), null);
      assert.equal(built.digest(), loaded.digest());
      for (const world of [loaded, built]) world.dispose();
    });
  }

  test(`what is read from ${name} can be given back, and changes nothing`, async () => {
    const world = await cairn.World.open(path);
    const described = describeWorld(world);
    const copy = build(cairn, described);
    assert.deepEqual(describeWorld(copy).materials, described.materials);
    assert.deepEqual(
      describeWorld(copy).bodies.map((body) => body.colliders),
      described.bodies.map((body) => body.colliders),
    );

    run(world, 30);
    const before = world.digest();
    world.set(world.get());
    for (const id of world.bodies.all()) {
      world.bodies.set(id, world.bodies.get(id), "let_sleep");
      for (const piece of world.bodies.getColliders(id))
        world.colliders.set(piece, world.colliders.get(piece), "let_sleep");
    }
    for (const id of world.joints.all()) world.joints.set(id, world.joints.get(id), "let_sleep");
    for (const id of world.articulations.all()) world.articulations.set(id, world.articulations.get(id));
    for (const objects of [...systems, "streams"].map((system) => objectsIn(world, system)).filter(Boolean))
      for (const id of objects.all()) objects.set(id, objects.get(id));
    for (const key of world.rules.all()) world.rules.set(key, world.rules.get(key));
    assert.equal(world.digest(), before);
    for (const each of [world, copy]) each.dispose();
  });
}
