// What the 2D and 3D engines share.
export { CairnError, type ErrorCode } from "./errors.js";
export type * from "./ids.js";
export * from "./units.js";
