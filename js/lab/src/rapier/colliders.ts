// Cairn's colliders as Rapier's.
import type { ColliderDesc } from "@dimforge/rapier3d-simd-compat";
import type { ColliderId, ShapeDef } from "cairn-physics/3d";
import type { ShapeDef as FlatShapeDef } from "cairn-physics/2d";
import { Quaternion, Vector3 } from "three";
import { isFlat, quaternionOf, vectorOf, type World } from "../engines.js";
import { refuse, turnOf, type Rapier } from "./library.js";

type AnyShape = ShapeDef | FlatShapeDef;

// The engine gives points as flat lists.
function scaled(points: unknown, scale: ArrayLike<number>): Float32Array {
  return (points as Float32Array).map((value, i) => value * scale[i % scale.length]);
}

function describeShape(rapier: Rapier, shape: AnyShape): ColliderDesc {
  const { ColliderDesc: make } = rapier;
  const scale = shape.scale ?? [];
  const size = scale[0];
  const isEven = Array.from(scale).every((each) => each === size);
  if ("rounding" in shape && shape.rounding) refuse("a rounded shape");
  if ("top_radius" in shape && (shape.top_radius ?? shape.radius) !== shape.radius) refuse("a tapered shape");
  if ("radius" in shape && !(isEven && size > 0)) refuse(`a stretched ${shape.type}`);
  switch (shape.type) {
    case "sphere":
    case "circle":
      return make.ball(shape.radius * size);
    case "capsule":
    case "cylinder":
    case "cone":
      return make[shape.type](shape.half_height * size, shape.radius * size);
    case "box": {
      const { x, y, z } = vectorOf(scaled(Float32Array.from(shape.half_extents), scale).map(Math.abs));
      return make.cuboid(x, y, z);
    }
    case "hull":
      return make.convexHull(scaled(shape.points, scale)) ?? refuse("a very thin hull");
    case "mesh":
      return make.trimesh(
        scaled(shape.vertices, scale),
        shape.triangles as Uint32Array,
        rapier.TriMeshFlags.FIX_INTERNAL_EDGES,
      );
    case "plane":
      return new make(new rapier.HalfSpace({ x: 0, y: 1, z: 0 }));
    default:
      return refuse(`a ${shape.type.replace("_", " ")}`);
  }
}

// A compound becomes its children.
function describeParts(
  rapier: Rapier,
  flat: boolean,
  shape: AnyShape,
  place: Vector3,
  turn: Quaternion,
): ColliderDesc[] {
  if (shape.type !== "compound") {
    return [describeShape(rapier, shape).setTranslation(place.x, place.y, place.z).setRotation(turnOf(turn, flat))];
  }
  if (Array.from(shape.scale ?? []).some((each) => each !== 1)) refuse("a scaled compound");
  return shape.children.flatMap((child) => {
    const offset = vectorOf(child.offset ?? [0, 0])
      .applyQuaternion(turn)
      .add(place);
    return describeParts(
      rapier,
      flat,
      child.shape as AnyShape,
      offset,
      turn.clone().multiply(quaternionOf(child.rotation ?? 0)),
    );
  });
}

export function describeCollider(rapier: Rapier, world: World, id: ColliderId): ColliderDesc[] {
  const collider = world.colliders.get(id);
  const surface = collider.material === null ? collider : world.materials.get(collider.material);
  const { layer, mask } = collider;
  if (collider.one_way) refuse("a one-way collider");
  if (collider.surface_velocity.some((speed) => speed !== 0)) refuse("a conveyor");
  if (surface.rolling_resistance > 0) refuse("rolling resistance");
  if (layer > 0xffff) refuse("over 16 layers");
  const [place, turn] = [vectorOf(collider.offset), quaternionOf(collider.rotation)];
  return describeParts(rapier, isFlat(world), world.colliders.getShape(id), place, turn).map((part) =>
    part
      .setDensity(collider.density)
      .setFriction(surface.friction)
      .setRestitution(surface.restitution)
      .setSensor(collider.sensor)
      .setCollisionGroups(((layer << 16) | (mask & 0xffff)) >>> 0),
  );
}
