// Bodies and colliders, against mechanics.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, assertRefused, inBoth, run } from "./support/engines.js";

inBoth(({ cairn, is3d, xy, box, ball, spin, turned, make, add, addFloor }) => {
  const space = (t) => make(t, { gravity: xy(0, 0), sleep: false });

  test("a dropped crate comes to rest on the floor, which bears its weight", (t) => {
    const world = make(t, { sleep: false });
    const [floor, crate] = [addFloor(world), add(world, box(0.5), xy(0, 2))];
    run(world, 120);
    assertNear(world.bodies.getState(crate).position, xy(0, 0.5), 0.005);
    const [contact] = world.bodies.getContacts(crate);
    assert.equal(contact.other_body, floor);
    assertNear(contact.force, xy(0, 9810), 10);
    assert.equal(world.tick, 120);
  });

  test("forces and impulses act by Newton's laws", (t) => {
    const world = space(t);
    const inertia = 1000 / 6;
    const pushes = [
      [(id) => world.bodies.addForce(id, xy(60_000, 0)), 1, 0],
      [(id, y) => world.bodies.addForceAt(id, xy(60_000, 0), xy(0, y - 0.01)), 1, 10 / inertia],
      [(id) => world.bodies.addTorque(id, spin(60 * inertia)), 0, 1],
      [(id) => world.bodies.addImpulse(id, xy(2000, 0)), 2, 0],
      [(id, y) => world.bodies.addImpulseAt(id, xy(1000, 0), xy(0, y + 0.5)), 1, -500 / inertia],
      [(id) => world.bodies.addAngularImpulse(id, spin(2 * inertia)), 0, 2],
      [(id) => world.bodies.setVelocity(id, xy(3, 0), spin(4)), 3, 4],
    ];
    const ids = pushes.map((_, i) => add(world, box(0.5), xy(0, 5 * i)));
    pushes.forEach(([push], i) => push(ids[i], 5 * i));
    world.step();
    pushes.forEach(([, speed, turning], i) => {
      const state = world.bodies.getState(ids[i]);
      assertNear(state.linear_velocity, xy(speed, 0), 1e-4);
      assertNear(state.angular_velocity, spin(turning), 1e-3);
    });
    const { position } = world.bodies.getState(ids[6]);
    assertNear(world.bodies.getVelocityAt(ids[6], xy(position[0] + 1, position[1])), xy(3, 4), 1e-3);
  });

  test("teleports, targets, sleep and dropping through", (t) => {
    const world = make(t);
    const [lift, crate] = [add(world, box(1), xy(0, 0), { kind: "kinematic" }), add(world, box(1), xy(9, 0))];
    world.bodies.teleport(crate, xy(1e8 + 0.25, 0), turned(1));
    const state = world.bodies.getState(crate);
    assert.deepEqual([state.position, state.teleports], [xy(1e8 + 0.25, 0), 1]);
    assertNear(state.rotation, turned(1));
    world.bodies.setTarget(lift, xy(0, 0.5), turned(0));
    world.bodies.dropThrough(crate, 0.75);
    world.stepBy(0.25);
    assertNear(world.bodies.getState(lift).linear_velocity, xy(0, 2));
    assertNear(world.bodies.getDropTime(crate), 0.5);
    world.bodies.sleep(crate);
    assert.equal(world.bodies.getState(crate, state), state);
    assert.equal(state.sleeping, true);
    world.bodies.wake(crate);
    assert.equal(world.bodies.get(crate).sleeping, false);
  });

  test("a body is found by its id's text or its key, until it is removed", (t) => {
    const world = space(t);
    const [plain, keyed] = [
      add(world, ball(1), xy(0, 0), { id: "café" }),
      add(world, ball(1), xy(5, 0), { id: "b", key: "0xff" }),
    ];
    assert.deepEqual(
      [world.bodies.find("café"), world.bodies.find("b"), world.bodies.findKey(255)],
      [plain, keyed, keyed],
    );
    assert.deepEqual(world.bodies.all(), [keyed, plain]);
    world.bodies.set(plain, { user_value: 2n ** 64n - 1n, locks: ["y"], mass: 3 });
    const { id, user_value, locks, mass, centre } = world.bodies.get(plain);
    assert.deepEqual([id, user_value, locks, mass, centre], ["café", 2n ** 64n - 1n, ["y"], 3, null]);
    world.bodies.remove(plain);
    assert.deepEqual(
      [world.bodies.exists(plain), world.bodies.find("café"), world.bodies.findKey(1)],
      [false, undefined, undefined],
    );
    world.clear();
    assert.equal(world.bodies.exists(keyed), false);
  });

  test("colliders come, change and go, and the mass follows", (t) => {
    const world = space(t);
    const body = add(world, box(0.5), xy(0, 0));
    world.shapes.set("cube", box(0.5));
    const piece = world.colliders.create(body, { shape: "cube", offset: xy(2, 0), density: 3000 });
    assertNear(world.bodies.getMass(body).local_centre, xy(1.5, 0));
    world.colliders.set(piece, { scale: xy(2, 1, 1) });
    assertNear(world.bodies.getMass(body).mass, 7000, 0.01);
    assert.deepEqual(
      [
        world.colliders.getBody(piece),
        world.colliders.getShapeSettings(piece).type,
        world.colliders.getGeometryInfo(piece),
      ],
      [body, "box", null],
    );
    world.colliders.remove(piece);
    assert.equal(world.colliders.exists(piece), false);
    assertNear(world.bodies.getMass(body).mass, 1000, 0.01);
  });

  test("bulk reads agree with single ones, and stay right when memory grows", (t) => {
    const world = make(t);
    const ids = Array.from({ length: 300 }, (_, i) =>
      add(world, ball(0.4), xy(i, i % 7), { angular_velocity: spin(i / 100) }),
    );
    const arrays = { ...cairn.createBodyArrays(301), positions: new Float32Array(301 * cairn.dimension) };
    const check = (order) =>
      order.forEach((id, i) => {
        const state = world.bodies.getState(id);
        const item = (array) => array.subarray((i * array.length) / 301, ((i + 1) * array.length) / 301);
        assertNear(
          [arrays.ids[i], arrays.sleeping[i], arrays.teleports[i]],
          [id, Number(state.sleeping), state.teleports],
          0,
        );
        assertNear(item(arrays.positions), state.position.map(Math.fround), 0);
        assertNear(item(arrays.rotations), state.rotation, 0);
        assertNear(item(arrays.linear_velocities), state.linear_velocity, 0);
        assertNear(item(arrays.angular_velocities), state.angular_velocity, 0);
      });
    const before = cairn.memoryBytes();
    for (let capacity = 50_000; cairn.memoryBytes() === before; capacity *= 2) make(t, { body_capacity: capacity });
    run(world, 3);
    world.bodies.sleep(ids[5]);
    world.bodies.teleport(ids[6], xy(6, 40), turned(1));
    assert.equal(world.bodies.read(arrays), 300);
    check(ids);
    world.bodies.readListed(ids.toReversed(), arrays);
    check(ids.toReversed());

    run(world, 2);
    const few = cairn.createBodyArrays(2, ["ids"]);
    assert.equal(world.bodies.read(few, "moved"), 299);
    assert.deepEqual([...few.ids], ids.slice(0, 2));
    assertRefused(world, () => world.bodies.read({ ids: new Float32Array(9) }), "invalid_argument", "ids");
    assertRefused(world, () => world.bodies.readListed([ids[0], 0.5], few), "invalid_argument", "ids[1]");
    assert.throws(() => world.bodies.readListed(ids, few), cairn.CairnError);
  });

  test("a height field is read and edited by region", (t) => {
    const world = make(t);
    const rows = (row, count) => (is3d ? Array(count).fill(row) : row);
    const heights = rows([0, 1, 2, 3], 3);
    world.materials.set("ice", { friction: 0 });
    const body = add(world, { type: "height_field", heights, cell_size: is3d ? [2, 1] : 2 }, xy(0, 0), {
      kind: "static",
    });
    const [field] = world.bodies.getColliders(body);
    const under = (x) => world.query.castRay(xy(x, 9, 0.5), xy(0, -1));
    assertNear(under(3).point[1], 1.5);
    world.colliders.editHeightField(field, {
      first: is3d ? [2, 0] : 2,
      heights: rows([5, 5], 3),
      materials: rows(["ice"], 2),
    });
    world.colliders.editHeightField(field, { holes: rows([true], 2) });
    assert.deepEqual([under(1), under(5).point[1], under(5).material], [null, 5, "ice"]);
    assert.equal(world.colliders.getFacet(field, under(5).triangle).material, "ice");
    assert.deepEqual(world.colliders.getGeometryInfo(field).materials, ["ice"]);
    assert.deepEqual(world.colliders.readHeightField(field, is3d ? [1, 1] : 1), {
      heights: rows(Float32Array.of(1, 5, 5), 2),
      holes: rows([false, false], 1),
      materials: rows([null, "ice"], 1),
    });
    assertRefused(
      world,
      () => world.colliders.readHeightField(field, undefined, is3d ? [9, 1] : 9),
      "invalid_argument",
      "count",
    );
    const [slab] = world.bodies.getColliders(addFloor(world));
    assertRefused(world, () => world.colliders.editHeightField(slab, { heights }), "wrong_kind", "id");
  });

  test("events name the bodies, their values and their materials", (t) => {
    const world = make(t);
    world.materials.set("rubber", { restitution: 0.5 });
    const floor = addFloor(world, { material: "rubber" });
    const thrown = add(world, ball(0.5), xy(0, 0.55), { linear_velocity: xy(0, -6), user_value: 7 });
    world.step();
    const [{ type, a, b, normal, closing_speed }] = world.events();
    assert.deepEqual(
      [type, a.body, a.material, b.body, b.body_user_value],
      ["contact_begin", floor, "rubber", thrown, 7n],
    );
    assertNear([...normal, closing_speed], [...xy(0, 1), 6], 0.2);
    world.bodies.remove(floor);
    world.materials.remove("rubber");
    assert.equal(world.events()[0].a.material, "rubber");
  });

  test("a rule lets two materials pass through each other", (t) => {
    const world = make(t);
    world.materials.set("mist");
    addFloor(world, { material: "mist" });
    const crate = add(world, box(0.5), xy(0, 0.5));
    const key = world.rules.add({ material_a: "mist", friction: 0.25 });
    world.rules.set(key, { responds: false });
    run(world, 60);
    assertNear(world.bodies.getState(crate).position[1], 0.5 - 9.81 / 2, 0.05);
    assert.equal(world.rules.get(key).friction, 0.25);
    world.rules.remove(key);
    assert.deepEqual(world.rules.all(), []);
  });

  test("a drawing has a box's edges, and uses its arrays again", (t) => {
    const world = make(t);
    const body = add(world, box(0.5), xy(1000, 0));
    const drawing = world.draw({ origin: xy(1000, 0), triangles: true });
    const { lines, triangles } = drawing;
    assert.deepEqual([lines.count, triangles.count], is3d ? [12, 12] : [4, 2]);
    assert.ok(lines.points.subarray(0, 2 * cairn.dimension * lines.count).every((value) => Math.abs(value) === 0.5));
    assert.deepEqual(
      [lines.bodies[0], cairn.drawnKinds[lines.kinds[0]], cairn.drawnStates[lines.states[0]]],
      [body, "solid", "awake"],
    );
    assert.deepEqual([...triangles.colours.subarray(0, 4)], Object.values(cairn.drawnColour("solid", "awake")));
    const { points } = lines;
    assert.equal(world.draw({ show: [] }, drawing).lines.count, 0);
    assert.equal(drawing.lines.points, points);
  });

  test("the exact functions are within a float's last place", () => {
    for (const x of [-3, -0.5, 0.125, 1, 7.25]) {
      assertNear(
        [cairn.sin(x), cairn.cos(x), cairn.atan2(x, 2), cairn.exp(x) / Math.exp(x)],
        [Math.sin(x), Math.cos(x), Math.atan2(x, 2), 1],
        2e-7,
      );
    }
  });
});
