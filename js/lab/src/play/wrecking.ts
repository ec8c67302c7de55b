// How the visitor changes grids and breaks destructibles.
import type { CellTypeSettings as FlatCellType } from "cairn-physics/2d";
import type { ColliderId, GridDef, GridPiece, Hit, ShapeDef } from "cairn-physics/3d";
import { Matrix4, Vector3, type Ray } from "three";
import { isFlat, listOf, quaternionOf, vectorOf, type World } from "../engines.js";
import { aim } from "./hand.js";

// A crater's radius in cells, and the speed in m/s at which what it frees leaves it.
const [CRATER, KICK] = [2.4, 3];
// In m/s, and in kg/m³ or kg/m².
const BALL = { speed: 24, density: { 2: 800, 3: 7800 } };

export interface Tile {
  collider: ColliderId;
  cell: number[];
  centre: Vector3;
  isEmpty: boolean;
}

function gridsIn({ bodies, colliders }: World): ColliderId[] {
  return bodies
    .all()
    .flatMap((body) => bodies.getColliders(body).filter((id) => colliders.getShapeSettings(id).type === "grid"));
}

/** Which of the two tools a scene has a use for. */
export function wreckingToolOf(world: World): "shoot" | "dig" | undefined {
  if (world.destructibles.all().length > 0) return "shoot";
  return gridsIn(world).length === 0 ? undefined : isFlat(world) ? "dig" : "shoot";
}

// From places in cells to those in the world.
function frameOf({ bodies, colliders, grids }: World, id: ColliderId): Matrix4 {
  const [body, { offset, rotation }] = [bodies.getState(colliders.getBody(id)), colliders.get(id)];
  const size = vectorOf(grids.info(id).cell_size).multiply(vectorOf(colliders.getShapeSettings(id).scale));
  return new Matrix4()
    .compose(vectorOf(body.position), quaternionOf(body.rotation), new Vector3(1, 1, 1))
    .multiply(new Matrix4().compose(vectorOf(offset), quaternionOf(rotation), size.setZ(size.z || 1)));
}

function tileOf(world: World, collider: ColliderId, point: Vector3): Tile | undefined {
  const [frame, { count }] = [frameOf(world, collider), world.grids.info(collider)];
  const corner = point.clone().applyMatrix4(frame.clone().invert()).floor();
  const cell = listOf(world, corner);
  if (cell.some((each, axis) => each < 0 || each >= count[axis])) return undefined;
  const centre = corner.addScalar(0.5).applyMatrix4(frame);
  return { collider, cell, centre, isEmpty: world.grids.getCell(collider, cell) === 0 };
}

const kindOf = ({ bodies, colliders }: World, id: ColliderId): string => bodies.get(colliders.getBody(id)).kind;

/** One that is filled, or else an empty one of a grid that stays where it is. */
export function tileAt(world: World, point: Vector3): Tile | undefined {
  const tiles = gridsIn(world).flatMap((id) => tileOf(world, id, point) ?? []);
  return tiles.find(({ isEmpty }) => !isEmpty) ?? tiles.find(({ collider }) => kindOf(world, collider) !== "dynamic");
}

// What stands on the bottom of a fixed grid stays. Of one that moves, the largest part does.
function splitting(world: World, id: ColliderId): { splits: true; anchors: "low_y"[] } {
  return { splits: true, anchors: kindOf(world, id) === "dynamic" ? [] : ["low_y"] };
}

export function dig(world: World, { collider, cell }: Tile): void {
  world.grids.edit(collider, { first: cell, ...splitting(world, collider) });
}

/** With the last of the grid's types that is a plain block, unless something that moves is in the way. */
export function build(world: World, { collider, cell, centre }: Tile): void {
  const { bodies, grids, query } = world;
  const half_extents = grids.info(collider).cell_size.map((size) => 0.45 * size);
  const probe = { type: "shape", shape: { type: "box", half_extents }, position: listOf(world, centre) } as const;
  if (query.any(probe, { accept: (body) => bodies.get(body).kind === "dynamic" })) return;
  const last = (grids.getTypes(collider) as unknown as FlatCellType[]).findLastIndex(
    ({ solid, one_way, low, high, slope, points }) =>
      solid && !one_way && !slope && points.length === 0 && high.every((steps, axis) => steps - low[axis] === 16),
  );
  grids.edit(collider, { action: "fill", type: Math.max(last, 0) + 1, first: cell });
}

function kick({ bodies }: World, pieces: GridPiece[], point: Vector3, way: Vector3): void {
  for (const { body } of pieces) {
    const { mass, centre } = bodies.getMass(body);
    const outward = vectorOf(centre)
      .sub(point)
      .normalize()
      .add(way)
      .setLength(KICK * mass);
    // Partly at the crater, so that it turns too.
    bodies.addImpulseAt(body, outward.toArray(), vectorOf(centre).lerp(point, 0.15).toArray());
  }
}

// A few small blocks of what was struck fly back out of the crater.
function scatter(world: World, hit: Hit, block: GridDef & { cell_size: number[] }): void {
  const [size, normal] = [block.cell_size[0], vectorOf(hit.normal)];
  const across = new Vector3(normal.y, normal.z, -normal.x).cross(normal).normalize();
  for (let i = 0; i < 5; ++i) {
    const way = across.clone().applyAxisAngle(normal, world.tick + 0.4 * Math.PI * i);
    const velocity = way
      .clone()
      .addScaledVector(normal, 0.6 + 0.2 * i)
      .add(new Vector3(0, 0.6, 0));
    world.bodies.create({
      position: vectorOf(hit.point)
        .addScaledVector(way, 1.6 * size)
        .toArray(),
      linear_velocity: velocity.multiplyScalar(KICK).toArray(),
      angular_velocity: way.multiplyScalar(8).toArray(),
      colliders: [{ shape: block, offset: block.cell_size.map((side) => -0.5 * side) }],
    });
  }
}

function blast(world: World, hit: Hit, way: Vector3): void {
  const [{ grids }, { collider }, point] = [world, hit, vectorOf(hit.point)];
  const size = frameOf(world, collider).getMaxScaleOnAxis();
  const struck = tileOf(world, collider, point.clone().addScaledVector(vectorOf(hit.normal), -size / 64));
  const [types, type] = [grids.getTypes(collider), struck ? grids.getCell(collider, struck.cell) : 0];
  const crater = { brush: "ball", position: hit.point, radius: CRATER * size } as const;
  const { pieces, cell_count } = grids.edit(collider, { ...crater, ...splitting(world, collider) });
  kick(world, pieces, point, way);
  const cell_size = Array<number>(3).fill(0.6 * size);
  const blocks = types.map(({ material }) => ({ material }));
  if (type && cell_count > 5)
    scatter(world, hit, { type: "grid", count: [1, 1, 1], cell_size, types: blocks, cells: [type] });
}

// From the eye's way, or in 2D from the left, and aimed high by as much as it will fall.
function fire(world: World, target: Vector3, way: Vector3, reach: number): void {
  const [range, radius] = [1.2 * reach, reach / 24];
  const velocity = way
    .clone()
    .multiplyScalar(BALL.speed)
    .addScaledVector(vectorOf(world.get().gravity), -range / BALL.speed / 2);
  const shape = { type: isFlat(world) ? "circle" : "sphere", radius } as ShapeDef;
  world.bodies.create({
    position: listOf(world, target.clone().addScaledVector(way, -range)),
    linear_velocity: listOf(world, velocity),
    ccd: true,
    colliders: [{ shape, density: BALL.density[world.dimension], rolling_resistance: 0.3 }],
  });
}

/** Blasts a crater in a 3D grid, and fires a ball at anything else. `reach` is about half the width of the scene. */
export function shoot(world: World, ray: Ray, reach: number): void {
  const hit = isFlat(world) ? null : world.query.castRay(ray.origin.toArray(), ray.direction.toArray());
  if (hit && world.colliders.getShapeSettings(hit.collider).type === "grid")
    return world.edit(() => blast(world, hit, ray.direction));
  const target = aim(world, ray)?.point ?? ray.at(3 * reach, new Vector3());
  fire(world, target, isFlat(world) ? new Vector3(1, -0.1, 0).normalize() : ray.direction, reach);
}
