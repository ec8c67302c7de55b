// Optional units. Each is a plain number at run time, and takes any plain number, but not one of another unit.

declare const unit: unique symbol;

export type Quantity<Unit extends string> = number & { readonly [unit]?: Unit };

export type Metres = Quantity<"m">;
export type Radians = Quantity<"rad">;
export type Seconds = Quantity<"s">;
export type Ticks = Quantity<"tick">;
export type Kilograms = Quantity<"kg">;
export type Newtons = Quantity<"N">;
export type NewtonMetres = Quantity<"N m">;
export type NewtonSeconds = Quantity<"N s">;
export type NewtonMetreSeconds = Quantity<"N m s">;
export type PerSecond = Quantity<"1/s">;
export type MetresPerSecond = Quantity<"m/s">;
export type MetresPerSecondSquared = Quantity<"m/s^2">;
export type RadiansPerSecond = Quantity<"rad/s">;
export type MetresPerTick = Quantity<"m/tick">;
export type RadiansPerTick = Quantity<"rad/tick">;

export const metres = (value: Metres): Metres => value;
export const radians = (value: Radians): Radians => value;
export const seconds = (value: Seconds): Seconds => value;
export const ticks = (value: Ticks): Ticks => value;
export const kilograms = (value: Kilograms): Kilograms => value;
export const newtons = (value: Newtons): Newtons => value;
export const newtonMetres = (value: NewtonMetres): NewtonMetres => value;
export const newtonSeconds = (value: NewtonSeconds): NewtonSeconds => value;
export const newtonMetreSeconds = (value: NewtonMetreSeconds): NewtonMetreSeconds => value;
export const perSecond = (value: PerSecond): PerSecond => value;
export const metresPerSecond = (value: MetresPerSecond): MetresPerSecond => value;
export const metresPerSecondSquared = (value: MetresPerSecondSquared): MetresPerSecondSquared => value;
export const radiansPerSecond = (value: RadiansPerSecond): RadiansPerSecond => value;
export const metresPerTick = (value: MetresPerTick): MetresPerTick => value;
export const radiansPerTick = (value: RadiansPerTick): RadiansPerTick => value;

/** That many degrees, in radians. */
export const degrees = (value: Quantity<"degree">): Radians => (value * Math.PI) / 180;

export const toSeconds = (time: Ticks, tickRate: PerSecond): Seconds => time / tickRate;
export const toTicks = (time: Seconds, tickRate: PerSecond): Ticks => time * tickRate;
export const toMetresPerSecond = (speed: MetresPerTick, tickRate: PerSecond): MetresPerSecond => speed * tickRate;
export const toMetresPerTick = (speed: MetresPerSecond, tickRate: PerSecond): MetresPerTick => speed / tickRate;
export const toRadiansPerSecond = (speed: RadiansPerTick, tickRate: PerSecond): RadiansPerSecond => speed * tickRate;
export const toRadiansPerTick = (speed: RadiansPerSecond, tickRate: PerSecond): RadiansPerTick => speed / tickRate;
