// The helpers for three.js, against geometry.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { BodySync, colliderFrom, collidersFrom, DebugLines } from "cairn-physics/three";
import * as three from "three";
import { assertNear, assertThrows, engines, inBoth } from "./support/engines.js";

const angleOf = ({ quaternion }) => 2 * Math.atan2(quaternion.z, quaternion.w);

inBoth(({ is3d, xy, box, ball, spin, turned, make, add }) => {
  function flying(t, more) {
    const world = make(t, { gravity: xy(0, 0) });
    const body = add(world, ball(1), xy(0, 5), { linear_velocity: xy(60, 0), ...more });
    const [sync, object] = [new BodySync(world), new three.Object3D()];
    sync.attach(body, object);
    sync.record();
    const step = () => (world.step(), sync.record());
    return { world, body, sync, object, step };
  }

  test("an object is blended between ticks, the shorter way round", (t) => {
    const { sync, object, step } = flying(t, { rotation: turned(3), angular_velocity: spin(24) });
    object.position.z = 7;
    sync.origin.set(0, 1, 0);
    step();
    sync.apply(0.25);
    assertNear(object.position.toArray(), [0.25, 4, is3d ? 0 : 7]);
    assertNear([Math.cos(angleOf(object)), Math.sin(angleOf(object))], [Math.cos(3.1), Math.sin(3.1)], 1e-3);
  });

  test("a teleport is not blended, and nor is a snap", (t) => {
    const { world, body, sync, object, step } = flying(t);
    world.bodies.teleport(body, xy(100, 0), turned(0));
    step();
    sync.apply(0);
    assertNear(object.position.x, 101);
    step();
    sync.apply(0.5);
    assertNear(object.position.x, 101.5);
    sync.snap();
    sync.apply(0);
    assertNear(object.position.x, 102);
  });

  test("what follows a body is hidden while that is gone, and the rest goes on blending", (t) => {
    const { world, body, sync, object, step } = flying(t);
    const other = add(world, ball(1), xy(0, 9), { linear_velocity: xy(120, 0) });
    const mesh = new three.InstancedMesh(new three.BoxGeometry(), undefined, 2);
    const instance = (index) => mesh.instanceMatrix.array.subarray(16 * index, 16 * index + 16);
    sync.attachInstance(body, mesh, 0);
    sync.attachInstance(other, mesh, 1, new three.Matrix4().makeScale(3, 3, 3).setPosition(0, 1, 0));
    step();
    const checkpoint = world.checkpoints.capture();
    world.bodies.remove(body);
    step();
    sync.apply(0.5);
    assert.deepEqual([object.visible, instance(0)[0]], [false, 0]);
    assertNear([instance(1)[0], ...instance(1).subarray(12, 15)], [3, 3, 10, 0]);

    world.checkpoints.restore(checkpoint);
    sync.snap();
    sync.apply();
    assertNear([Number(object.visible), object.position.x, instance(0)[12], instance(1)[12]], [1, 1, 1, 2]);
    sync.detach(object);
    sync.detach(mesh, 1);
    step();
    sync.apply();
    assertNear([object.position.x, instance(0)[12], instance(1)[12]], [1, 2, 2]);
    assertThrows(() => sync.attachInstance(body, mesh, 2), "invalid_argument", "index");
    sync.attach(other, object);
    world.bodies.remove(other);
    step();
    sync.detach(object);
    assert.equal(object.visible, true);
    assertThrows(() => sync.attach(0, object), "stale_id", "body");
  });

  test("debug lines follow the world as it grows", (t) => {
    const world = make(t);
    const lines = new DebugLines(world);
    for (const count of [1, 2, 3]) {
      add(world, box(0.5), xy(0, 0));
      lines.update({ origin: xy(0, 0.5) });
      const { drawRange, attributes } = lines.geometry;
      assert.equal(drawRange.count, count * (is3d ? 24 : 8));
      const bounds = new three.Box3().setFromArray(attributes.position.array.subarray(0, 3 * drawRange.count));
      assert.deepEqual([...bounds.min, ...bounds.max], [-0.5, -1, is3d ? -0.5 : 0, 0.5, 0, is3d ? 0.5 : 0]);
    }
  });
});

describe("colliders from geometry", () => {
  function massOf(colliders) {
    const world = new engines[3].World();
    const mass = world.bodies.getMass(world.bodies.create({ colliders }));
    world.dispose();
    return [mass.mass / 1000, ...mass.local_centre];
  }

  test("each fit of a turned, stretched and mirrored cube has its volume and centre", () => {
    const transform = new three.Matrix4()
      .makeRotationY(0.5)
      .scale(new three.Vector3(-1, 2, 2))
      .setPosition(1, 2, 3);
    const volumes = { mesh: 4, hull: 4, box: 4, sphere: (4 / 3) * Math.PI * 1.5 ** 3 };
    for (const geometry of [new three.BoxGeometry(), new three.BoxGeometry().toNonIndexed()]) {
      for (const [fit, volume] of Object.entries(volumes))
        assertNear(massOf([colliderFrom(geometry, fit, transform)]), [volume, 1, 2, 3], 1e-3);
      assert.equal(colliderFrom(geometry, "hull").shape.points.length, 3 * 8);
    }
    assertThrows(() => colliderFrom(new three.BufferGeometry(), "hull"), "invalid_argument", "geometry");
    assertThrows(() => colliderFrom(new three.BoxGeometry(), "cube"), "invalid_argument", "fit");
  });

  test("an object's meshes and instances keep their places in it, and its scale", () => {
    const [group, cube] = [new three.Group(), new three.BoxGeometry()];
    const [single, pair] = [new three.Mesh(cube), new three.InstancedMesh(cube, undefined, 2)];
    single.position.set(3, 0, 0);
    pair.setMatrixAt(1, new three.Matrix4().makeTranslation(0, 6, 0));
    group.add(single, pair, new three.PointLight()).rotateZ(1).translateX(50).scale.setScalar(2);
    assertNear(massOf(collidersFrom(group, "box")), [24, 2, 4, 0], 1e-3);
  });
});
