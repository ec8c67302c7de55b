// Helpers for three.js. They take a world of either dimension, and load no engine themselves.
export { BodySync, type PoseSource } from "./body-sync.js";
export { colliderFrom, collidersFrom, type Fit, type Fitted } from "./colliders.js";
export { DebugLines, type Drawable } from "./debug-lines.js";
export type { CellExtent } from "./cell-faces.js";
export { GridMesh, type GridMeshOptions, type GridSource } from "./grid-mesh.js";
