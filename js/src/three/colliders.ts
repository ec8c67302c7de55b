// Makes 3D colliders from three.js geometry.
import {
  Box3,
  Matrix4,
  Quaternion,
  Sphere,
  Vector3,
  type BufferGeometry,
  type InstancedMesh,
  type Mesh,
  type Object3D,
} from "three";
import { checkChoice } from "../common/checks.js";
import { refuse } from "../common/errors.js";

/** The geometry's own triangles, the convex hull of up to 4,096 points, or the box or the sphere round them. */
export type Fit = "mesh" | "hull" | "box" | "sphere";

/** These are a collider's fields. Spread it into one to add others. */
export interface Fitted {
  shape:
    | { type: "mesh"; vertices: Float32Array; triangles: Uint32Array }
    | { type: "hull"; points: Float32Array }
    | { type: "box"; half_extents: number[] }
    | { type: "sphere"; radius: number };
  offset?: number[];
  rotation?: number[];
}

const fits: readonly Fit[] = ["mesh", "hull", "box", "sphere"];
const THINNEST = new Vector3().setScalar(0.001);
const IDENTITY = new Matrix4();

// Renderers repeat a point for each of its normals, and a hull takes only so many.
function distinctPoints(geometry: BufferGeometry, transform: Matrix4): { points: Vector3[]; indexOf: number[] } {
  if (!geometry.hasAttribute("position")) refuse("geometry", "has no positions");
  const positions = geometry.getAttribute("position");
  const [points, known] = [new Array<Vector3>(), new Map<string, number>()];
  const indexOf = Array.from({ length: positions.count }, (_, i) => {
    const point = new Vector3().fromBufferAttribute(positions, i);
    const key = point.toArray().join();
    const index = known.get(key) ?? points.push(point.applyMatrix4(transform)) - 1;
    known.set(key, index);
    return index;
  });
  return { points, indexOf };
}

const flatten = (points: Vector3[]): Float32Array => Float32Array.from(points.flatMap((point) => point.toArray()));

// The box turns with the transform, so that it stays tight.
function fitBox(geometry: BufferGeometry, transform: Matrix4): Fitted {
  const rotation = new Quaternion();
  transform.decompose(new Vector3(), rotation, new Vector3());
  const unturned = new Matrix4().makeRotationFromQuaternion(rotation.normalize()).invert().multiply(transform);
  const box = new Box3().setFromPoints(distinctPoints(geometry, unturned).points);
  return {
    shape: { type: "box", half_extents: box.getSize(new Vector3()).divideScalar(2).max(THINNEST).toArray() },
    offset: box.getCenter(new Vector3()).applyQuaternion(rotation).toArray(),
    rotation: rotation.toArray(),
  };
}

/** A collider for a geometry, which is first moved, turned and scaled by `transform`. */
export function colliderFrom(geometry: BufferGeometry, fit: Fit, transform = IDENTITY): Fitted {
  checkChoice("fit", fit, fits);
  if (fit === "box") return fitBox(geometry, transform);
  const { points, indexOf } = distinctPoints(geometry, transform);
  if (fit === "hull") return { shape: { type: "hull", points: flatten(points) } };
  if (fit === "sphere") {
    const { center, radius } = new Sphere().setFromPoints(points);
    return { shape: { type: "sphere", radius }, offset: center.toArray() };
  }
  const triangles = geometry.index
    ? Uint32Array.from(geometry.index.array, (i) => indexOf[i])
    : Uint32Array.from(indexOf);
  // A mirror would turn a closed mesh inside out.
  if (transform.determinant() < 0) triangles.reverse();
  return { shape: { type: "mesh", vertices: flatten(points), triangles } };
}

/** One for each mesh and instance in an object, for a body that has the object's position and rotation. */
export function collidersFrom(object: Object3D, fit: Fit): Fitted[] {
  object.updateWorldMatrix(true, true);
  const [position, rotation] = [object.getWorldPosition(new Vector3()), object.getWorldQuaternion(new Quaternion())];
  const toBody = new Matrix4().compose(position, rotation, new Vector3(1, 1, 1)).invert();
  const colliders: Fitted[] = [];
  object.traverse((part) => {
    if (!("isMesh" in part)) return;
    const placed = toBody.clone().multiply(part.matrixWorld);
    const instances = "isInstancedMesh" in part ? (part as InstancedMesh) : undefined;
    for (let i = 0; i < (instances?.count ?? 1); ++i) {
      const local = new Matrix4();
      instances?.getMatrixAt(i, local);
      colliders.push(colliderFrom((part as Mesh).geometry, fit, local.premultiply(placed)));
    }
  });
  return colliders;
}
