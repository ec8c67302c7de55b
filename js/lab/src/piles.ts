// Scenes of thousands of bodies, which would be long files.
import type { Dimension } from "./engines.js";

/** Layers of mixed shapes over a low bin, with a turning paddle that keeps them awake. */
export function pile(dimension: Dimension): object {
  const flat = dimension === 2;
  const [across, count] = flat ? [50, 2500] : [14, 2744];
  const half = flat ? 34 : 12;
  const cut = (...numbers: number[]): number[] => numbers.slice(0, dimension);
  const box = (x: number, y: number, z: number): object => ({ type: "box", half_extents: cut(x, y, z) });
  const shapes = {
    ball: { type: flat ? "circle" : "sphere", radius: 0.42 },
    brick: box(0.42, 0.3, 0.34),
    pill: { type: "capsule", radius: 0.26, half_height: 0.24 },
  };
  const height = flat ? 14 : 1.2;
  const walls = [-1, 1].flatMap((side) => [
    { shape: box(0.5, height, half + 1), offset: cut(side * (half + 0.5), height, 0) },
    ...(flat ? [] : [{ shape: box(half, height, 0.5), offset: [0, height, side * (half + 0.5)] }]),
  ]);
  const paddle = flat
    ? { position: [0, 9], angular_velocity: 0.5, colliders: [{ shape: box(7, 0.4, 0) }] }
    : { position: [0, 0.75, 0], angular_velocity: [0, 0.3, 0], colliders: [{ shape: box(9, 0.7, 0.3) }] };
  const loose = Array.from({ length: count }, (_, i) => {
    const layer = Math.floor(i / across ** (dimension - 1));
    const [x, z] = [i, Math.floor(i / across)].map(
      (n) => 1.2 * ((n % across) - (across - 1) / 2) + 0.01 * ((i * 7 + n * 3) % 17),
    );
    return {
      position: cut(x, (flat ? 11 : 3) + 1.1 * layer, z),
      colliders: [{ shape: Object.keys(shapes)[(i + layer) % 3] }],
    };
  });
  const bin = { kind: "static", colliders: [{ shape: { type: "plane" } }, ...walls] };
  return { dimension, shapes, bodies: [bin, { kind: "kinematic", ...paddle }, ...loose] };
}
