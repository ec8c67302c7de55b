// The quantities of the 3D engine. What is given may be any list of numbers, a typed array included.
import type { Metres } from "../common/units.js";

export const dimension = 3;

export type Vector<Unit = number> = [x: Unit, y: Unit, z: Unit];
// With the tuple, each number of a literal is checked by itself; a plain one would otherwise hide the unit of the rest.
export type VectorLike<Unit = number> = Readonly<Vector<Unit>> | ArrayLike<Unit>;

/** An angular velocity, torque or angular impulse: right-handed, in world axes. */
export type Spin<Unit = number> = Vector<Unit>;
export type SpinLike<Unit = number> = VectorLike<Unit>;

/** A unit quaternion. One within 5% of unit length is normalised; any other is refused. */
export type Rotation = [x: number, y: number, z: number, w: number];
export type RotationLike = ArrayLike<number>;

export type Inertia = [xx: number, yy: number, zz: number, xy: number, xz: number, yz: number];
export type InertiaLike = ArrayLike<number>;

/** A list of vectors, or a flat list of their numbers. */
export type Points = ArrayLike<VectorLike<Metres>> | ArrayLike<Metres>;

/** @internal */
export const spinNumbers = 3;
/** @internal */
export const rotationNumbers = 4;
/** @internal */
export const upright: RotationLike = [0, 0, 0, 1];
