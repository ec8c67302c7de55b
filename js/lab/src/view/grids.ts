// The bodies that are made only of grids, which are drawn cell by cell and not from the engine's drawing.
import type { BodyId, ColliderId } from "cairn-physics/3d";
import { GridMesh, type BodySync } from "cairn-physics/three";
import { Group, MeshLambertMaterial } from "three";
import type { World } from "../engines.js";
import { cellColourOf } from "./colours.js";

const material = new MeshLambertMaterial({ vertexColors: true });

export class Grids extends Group {
  readonly #world: World;
  readonly #sync: BodySync;
  readonly #depth: number;
  readonly #meshes = new Map<BodyId, GridMesh[]>();

  /** `depth` is half the thickness of a flat one. */
  constructor(world: World, sync: BodySync, depth: number) {
    super();
    [this.#world, this.#sync, this.#depth] = [world, sync, depth];
  }

  /** Looks at a body's colliders, and returns whether it is drawn here. */
  take(body: BodyId): boolean {
    const { bodies, colliders } = this.#world;
    const ids = bodies.getColliders(body);
    const isSolidGrid = (id: ColliderId): boolean =>
      colliders.getShapeSettings(id).type === "grid" && !colliders.get(id).sensor;
    const isTaken = ids.length > 0 && ids.every(isSolidGrid) && bodies.get(body).enabled;
    if (
      !isTaken ||
      this.#meshes
        .get(body)
        ?.map(({ collider }) => collider)
        .join() !== ids.join()
    )
      this.#drop(body);
    if (isTaken && !this.#meshes.has(body))
      this.#meshes.set(
        body,
        ids.map((id) => this.#make(body, id)),
      );
    for (const mesh of this.#meshes.get(body) ?? []) mesh.place();
    return isTaken;
  }

  update(): void {
    for (const [body, meshes] of this.#meshes) {
      if (!this.#world.bodies.exists(body)) this.#drop(body);
      else for (const mesh of meshes) mesh.update();
    }
  }

  override dispose(): void {
    for (const body of this.#meshes.keys()) this.#drop(body);
  }

  #make(body: BodyId, collider: ColliderId): GridMesh {
    const mesh = new GridMesh(this.#world, collider, {
      colour: cellColourOf,
      material,
      depth: 2 * this.#depth,
      grain: 0.09,
    });
    mesh.castShadow = mesh.receiveShadow = true;
    this.#sync.attach(body, mesh);
    this.add(mesh);
    return mesh;
  }

  #drop(body: BodyId): void {
    for (const mesh of this.#meshes.get(body) ?? []) {
      this.#sync.detach(mesh);
      mesh.removeFromParent().dispose();
    }
    this.#meshes.delete(body);
  }
}
