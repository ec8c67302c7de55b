// Voxels and tile maps, and their meshes for three.js. In 3D most grids here are one cell deep.
import assert from "node:assert/strict";
import { test } from "node:test";
import { GridMesh } from "cairn-physics/three";
import * as three from "three";
import { assertNear, assertRefused, assertThrows, engines, inBoth, run } from "./support/engines.js";

function trianglesOf(object) {
  const triangles = [];
  object.updateMatrixWorld();
  object.traverse(({ geometry, matrixWorld }) => {
    const corner = (i) => new three.Vector3().fromBufferAttribute(geometry.attributes.position, geometry.index.getX(i));
    for (let i = 0; i < (geometry?.index.count ?? 0); i += 3)
      triangles.push(new three.Triangle(...[i, i + 1, i + 2].map((each) => corner(each).applyMatrix4(matrixWorld))));
  });
  return triangles;
}

const sum = (numbers) => numbers.reduce((all, each) => all + each, 0);
const areaOf = (object) => sum(trianglesOf(object).map((triangle) => triangle.getArea()));
const volumeOf = (object) => sum(trianglesOf(object).map(({ a, b, c }) => a.dot(b.cross(c)) / 6));

function contentOf(object) {
  const chunks = [];
  object.traverse(({ geometry }) => geometry && chunks.push(JSON.stringify(geometry.toJSON().data)));
  return chunks.sort();
}

inBoth(({ cairn, is3d, xy, ball, turned, make, add }) => {
  const picture = (...rows) => (is3d ? { layers: rows.reverse().map((row) => [row]) } : { rows });
  const types = [{}, { material: "ice", low: xy(0, 8) }];
  const gallows = { type: "grid", types, legend: { "#": 1, "-": 2 }, ...picture("#---", "#.. ", "##.#") };
  const cells = [1, 1, 0, 1, 1, 0, 0, 0, 1, 2, 2, 2];
  const cutArm = { brush: "ball", position: xy(11.5, 2.5, 0.5), radius: 0.4, splits: true, anchors: ["low_y"] };

  function land(t, shape = gallows, more = {}) {
    const world = make(t);
    world.materials.set("ice");
    const body = world.bodies.create({ kind: "static", position: xy(10, 0), colliders: [{ shape, ...more }] });
    return { world, grids: world.grids, id: world.bodies.getColliders(body)[0] };
  }

  test("a grid is a picture, a list or edits, and reads back", (t) => {
    const { world, grids, id } = land(t);
    assert.deepEqual([...grids.getCells(id)], cells);
    assert.deepEqual([...grids.getCells(id, { first: xy(2, 1) })], [0, 0, 2, 2]);
    assert.deepEqual([grids.getCell(id, xy(1, 2)), grids.getTypes(id)[1].material], [2, "ice"]);
    const { count, solid_count, volume } = grids.info(id);
    assert.deepEqual([count, solid_count, volume], [xy(4, 3, 1), 8, 6.5]);
    const edits = [{ action: "set", count, cells: Uint16Array.from(cells) }];
    grids.keep("copy", id);
    const cooked = { type: "cooked", bytes: world.shapes.cook("copy") };
    for (const shape of [cooked, { count, types, cells }, { count, types, edits }, world.colliders.getShape(id)]) {
      world.shapes.set("copy", { type: "grid", ...shape });
      assert.deepEqual(world.shapes.hashes(), [world.colliders.getGeometryInfo(id).hash]);
    }
  });

  test("what is carved loose becomes a body with its cells' mass, and a restore puts it back", (t) => {
    const { world, grids, id } = land(t);
    const [start, digest] = [world.checkpoints.capture(), world.digest()];
    const { pieces, cell_count, range } = grids.edit(id, cutArm);
    assert.deepEqual([pieces.length, cell_count, range], [1, 3, { first: xy(1, 2), count: xy(3, 1, 1) }]);
    assert.deepEqual([...grids.getCells(pieces[0].collider)], [2, 2]);
    const { mass, centre } = world.bodies.getMass(pieces[0].body);
    assertNear([mass, ...centre], [1000, ...xy(13, 2.75, 0.5)], 1e-3);
    run(world, 10);
    assert.ok(world.bodies.getMass(pieces[0].body).centre[1] < 2.7);
    world.checkpoints.restore(start);
    assert.deepEqual([[...grids.getCells(id)], world.digest()], [cells, digest]);
  });

  test("an edit lists more pieces than a first guess would hold", (t) => {
    const { grids, id } = land(t, { type: "grid", ...picture("#.".repeat(100), "#".repeat(200)) });
    const { pieces, is_empty } = grids.edit(id, { count: xy(200, 1, 1), splits: true, anchors: ["low_y"] });
    assert.deepEqual(
      [pieces.map(({ range }) => range.first[0]), is_empty],
      [Array.from({ length: 100 }, (_, i) => 2 * i), true],
    );
  });

  test("the tools take named shapes, and versions that were kept", (t) => {
    const { world, grids, id } = land(t);
    grids.keep("before", id);
    grids.keep("after", "before");
    assert.equal(grids.editShape("after", { action: "fill", first: xy(2, 1) }).cell_count, 1);
    assert.deepEqual(
      grids.getBoxes("after", "before").map(({ low, high }) => [low, high]),
      [[xy(2, 1), xy(3, 2, 1)]],
    );
    assert.deepEqual(grids.getBoxes("before", id), []);
    const size = ({ low, high }) => high.reduce((all, each, axis) => all * (each - low[axis]), 1);
    assert.equal(sum(grids.getBoxes(id).map(size)), 6.5);

    const [post, block] = grids.findParts(id);
    assert.deepEqual(
      [post.cell_count, block.first_cell, block.faces],
      [7, 3, ["high_x", "low_y", ...(is3d ? ["low_z", "high_z"] : [])]],
    );
    grids.takePart(id, block.first_cell, { part: "block", rest: "rest" });
    assert.deepEqual([[...grids.getCells("block")], grids.info("rest").solid_count], [[1], 7]);
    assert.equal(world.bodies.getMass(add(world, "block", xy(0, 0))).mass, 1000);

    const ray = { origin: xy(3.5, 9, 0.5), direction: xy(0, -2) };
    const hits = grids.castRay(gallows, { ...ray, passes: true });
    assert.deepEqual(
      hits.map(({ cell, distance, exit_distance }) => [cell, distance, exit_distance]),
      [
        [xy(3, 2), 6, 6.5],
        [xy(3, 0), 8, 9],
      ],
    );
    assert.deepEqual(grids.castRay(id, ray), hits.slice(0, 1));

    const border = grids.getBorder({ grid: id, count: xy(1, 3, 1) }, { grid: "before", first: xy(1, 0) }, 0);
    assert.deepEqual(
      [border.touching_area, border.open_area, [...border.cells]],
      [1.5, 0, [cairn.borderBits.touches, 0, cairn.borderBits.touches]],
    );
  });

  test("bad input is named, and changes nothing", (t) => {
    const { world, grids, id } = land(t);
    const refuses = (call, field, message, code = "invalid_argument") =>
      assertRefused(world, call, code, field, message);
    const shape = (more) => () => world.shapes.set("a", { type: "grid", ...more });
    const count = xy(2, 1, 1);
    refuses(shape({}), "shapes.a.count", /is missing/);
    refuses(shape({ count, cells: [1] }), "shapes.a.cells", /must have 2/);
    refuses(shape({ count, cells: [1, 2] }), "shapes.a.cells[1]", /is 2/);
    refuses(shape({ count, cells: [1, -1] }), "shapes.a.cells[1]", /65,535/);
    refuses(shape({ count, edits: [{}, { first: xy(2, 0) }] }), "shapes.a.edits[1].first[0]", /is 2/);
    refuses(shape(picture("#x")), is3d ? "shapes.a.layers[0][0]" : "shapes.a.rows[0]", /"x" in column 2/);
    refuses(shape({ count, ...picture("###") }), is3d ? "shapes.a.layers" : "shapes.a.rows", /room for 2/);
    refuses(shape(picture("##", "#", "##")), is3d ? "shapes.a.layers[1][0]" : "shapes.a.rows[1]", /must have 2/);
    refuses(() => grids.edit(id, { radius: 2 }), "radius", /no use unless "brush" is "ball" or "capsule"/);
    refuses(() => grids.edit(id, { action: "fill", type: 3 }), "type", /from 1 to 2/);
    refuses(() => grids.getCells(id, { count: xy(5, 1, 1) }), "range.count[0]", /\[1, 4\]/);
    refuses(() => grids.getCell(id, xy(0, 3)), "range.first[1]", /\[0, 2\]/);
    refuses(() => grids.info(ball(1)), "grid", /must be a grid/, "wrong_kind");
    assertThrows(() => grids.info(id + 1), "stale_id", "id");
  });

  test("a watch tells of edits and rollbacks, chunk by chunk", (t) => {
    const { world, grids, id } = land(t, {
      type: "grid",
      count: xy(64, 16, 1),
      edits: [{ action: "fill", count: xy(64, 2, 1) }],
    });
    const watch = grids.watch(id);
    const first = watch.poll();
    assert.deepEqual([first.is_new, first.ranges.length, watch.poll()], [true, 4, null]);
    const start = world.checkpoints.capture();
    const dug = { first: xy(20, 1), count: xy(3, 1, 1) };
    grids.edit(id, dug);
    assert.deepEqual(watch.poll(), { is_new: false, is_gone: false, ranges: [dug] });
    world.colliders.remove(id);
    assert.equal(watch.poll().is_gone, true);
    world.checkpoints.restore(start);
    assert.deepEqual(watch.poll(), first);
    world.dispose();
    watch.dispose();
    assertThrows(() => watch.poll(), "disposed", "");
  });

  test("a mesh is the grid's surface, in its body's frame", (t) => {
    const more = { offset: xy(1, 2, 3), rotation: turned(Math.PI / 2), scale: xy(2, 2, 2) };
    const { world, id } = land(
      t,
      { type: "grid", count: xy(20, 3, 1), edits: [{ action: "fill", count: xy(20, 3, 1) }, { first: xy(16, 1) }] },
      more,
    );
    const mesh = new GridMesh(world, id, { depth: 2 });
    assert.equal(mesh.update(), 2);
    assertNear([volumeOf(mesh), areaOf(mesh)], [8 * 59, 4 * (2 * 59 + 46 + 4)], 1e-3);
    const { min, max } = new three.Box3().setFromObject(mesh);
    assertNear([...min, ...max], [-5, 2, is3d ? 3 : -1, 1, 42, is3d ? 5 : 1]);
  });

  test("a mesh draws each type's extent in its colour, or leaves it out", (t) => {
    const odd = is3d
      ? [{ low: [4, 0, 4], high: [12, 16, 12] }, { high: [16, 4, 16] }]
      : [
          { slope: [0, 16] },
          {
            points: [
              [8, 12],
              [0, 0],
              [8, 4],
              [16, 0],
            ],
          },
        ];
    const shape = { type: "grid", types: [...odd, {}], legend: { a: 1, b: 2, c: 3 }, ...picture("a.bb.", "acc.c") };
    const { world, grids, id } = land(t, shape);
    const mesh = new GridMesh(world, id, { colour: (_, number) => (number === 3 ? null : "red"), grain: 0 });
    mesh.update();
    assertNear(volumeOf(mesh), grids.info(id).volume - 3);
    mesh.traverse(
      ({ geometry }) =>
        geometry && assert.ok(geometry.attributes.color.array.every((part, i) => part === Number(i % 3 === 0))),
    );
  });

  test("a mesh follows edits and rollbacks by making only their chunks, and equals a fresh one", (t) => {
    const count = xy(64, 32, 16);
    const { world, grids, id } = land(t, {
      type: "grid",
      count,
      types: [{}, {}],
      edits: [{ action: "fill", count: xy(64, 20, 16) }],
    });
    const mesh = new GridMesh(world, id);
    assert.deepEqual([mesh.update(), mesh.update()], [8, 0]);
    const [whole, start] = [contentOf(mesh), world.checkpoints.capture()];
    grids.edit(id, { action: "paint", type: 2, first: xy(5, 19, 5) });
    assert.equal(mesh.update(), 1);
    grids.edit(id, { first: xy(31, 18, 5), count: xy(1, 2, 1) });
    assert.equal(mesh.update(), 2);
    const fresh = new GridMesh(world, id);
    fresh.update();
    assert.deepEqual(contentOf(mesh), contentOf(fresh));
    assert.notDeepEqual(contentOf(mesh), whole);
    world.checkpoints.restore(start);
    assert.deepEqual([mesh.update(), contentOf(mesh)], [3, whole]);
    world.colliders.remove(id);
    mesh.update();
    assert.deepEqual(contentOf(mesh), []);
    for (const each of [mesh, fresh]) each.dispose();
  });
});

test("3D layers are seen from above", (t) => {
  const world = new engines[3].World();
  t.after(() => world.dispose());
  const layers = [
    ["##", ".#", "#."],
    ["#.", "..", ".#"],
  ];
  assert.deepEqual([...world.grids.getCells({ type: "grid", layers })], [1, 1, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1]);
});
