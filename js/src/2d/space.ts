// The quantities of the 2D engine. A vector that is given may be any list of numbers, a typed array included.
import type { Metres, Radians } from "../common/units.js";

export const dimension = 2;

export type Vector<Unit = number> = [x: Unit, y: Unit];
// With the tuple, each number of a literal is checked by itself; a plain one would otherwise hide the unit of the rest.
export type VectorLike<Unit = number> = Readonly<Vector<Unit>> | ArrayLike<Unit>;

/** An angular velocity, torque or angular impulse, counter-clockwise. */
export type Spin<Unit = number> = Unit;
export type SpinLike<Unit = number> = Unit;

/** An angle, counter-clockwise. It reads back in [-pi, pi]. */
export type Rotation = Radians;
export type RotationLike = Radians;

export type Inertia = number;
export type InertiaLike = number;

/** A list of vectors, or a flat list of their numbers. */
export type Points = ArrayLike<VectorLike<Metres>> | ArrayLike<Metres>;

/** @internal */
export const spinNumbers = 1;
/** @internal */
export const rotationNumbers = 1;
/** @internal */
export const upright: RotationLike = 0;
