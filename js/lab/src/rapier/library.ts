// Rapier's two builds. The lab treats both through the 3D one's types.
import type Solid from "@dimforge/rapier3d-simd-compat";
import type { Quaternion } from "three";

export type Rapier = typeof Solid;

export async function loadRapier(isFlat: boolean): Promise<Rapier> {
  const module = isFlat ? await import("@dimforge/rapier2d-compat") : await import("@dimforge/rapier3d-simd-compat");
  await module.default.init();
  return module.default as Rapier;
}

/** In 2D it is an angle. */
export function turnOf(rotation: Quaternion, isFlat: boolean): Solid.Rotation {
  return isFlat ? ((2 * Math.atan2(rotation.z, rotation.w)) as unknown as Solid.Rotation) : rotation;
}

export function refuse(feature: string): never {
  throw new Error(`This scene has ${feature}, for which the lab knows no counterpart in Rapier.`);
}
