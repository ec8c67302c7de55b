// The meshes of a world's bodies: one instanced mesh for all that look alike.
import type { BodyId } from "cairn-physics/3d";
import { BodySync, type PoseSource } from "cairn-physics/three";
import {
  Color,
  DoubleSide,
  Group,
  InstancedMesh,
  MeshLambertMaterial,
  Object3D,
  type BufferGeometry,
  type Vector3,
} from "three";
import { isFlat, type World } from "../engines.js";
import { colourOf, figuresIn, sceneryColourOf } from "./colours.js";
import { Grids } from "./grids.js";
import { geometryOf, looksOf } from "./looks.js";
import { CHEQUERS, patterned } from "./patterns.js";
import { Trappings } from "./trappings.js";
import { FIGURE_DEPTH } from "./visor.js";

const materials = {
  shapes: new MeshLambertMaterial({ vertexColors: true, side: DoubleSide }),
  sensors: new MeshLambertMaterial({ color: "#f2c84b", transparent: true, opacity: 0.25, depthWrite: false }),
};
const chequered = patterned(materials.shapes.clone(), CHEQUERS);

// No event tells of most changes to a collider, so this many bodies are looked at again in each frame.
const REVIEWED = 40;

interface Troupe {
  parts: { geometry: BufferGeometry; kind: keyof typeof materials; mesh?: InstancedMesh }[];
}

export class Cast extends Group {
  readonly #world: World;
  readonly #depth: number;
  readonly #sync: BodySync;
  readonly #looks = new Map<BodyId, string>();
  readonly #troupes = new Map<string, Troupe>();
  readonly #trappings: Trappings;
  readonly #grids: Grids;
  // Those that are known to have changed since the last review.
  readonly #suspects = new Set<BodyId>();
  readonly #focus = new Object3D();
  #followed: BodyId | undefined;
  #reviewed = 0;

  /** The bodies are the world's, and their poses may be another engine's. */
  constructor(world: World, poses: PoseSource, depth: number) {
    super();
    this.#world = world;
    this.#depth = depth;
    this.#sync = new BodySync(poses);
    this.add((this.#trappings = new Trappings(world, this.#sync, depth)));
    this.add((this.#grids = new Grids(world, this.#sync, depth)));
  }

  /** Where the body that is followed was last drawn. */
  get focus(): Vector3 {
    return this.#focus.position;
  }

  follow(body: BodyId): void {
    if (body !== this.#followed) this.#sync.attach((this.#followed = body), this.#focus);
  }

  record(): void {
    const world = this.#world;
    for (const { type, a } of world.destructibles.all().length > 0 ? world.events() : [])
      if (type === "fracture") this.#suspects.add(a.body);
    this.#trappings.record();
    this.#sync.record();
  }

  snap(): void {
    const { bodies, destructibles } = this.#world;
    for (const body of destructibles.all().length > 0 ? bodies.all() : []) this.#suspects.add(body);
    this.#review();
    this.record();
    this.record();
  }

  pose(fraction: number): void {
    this.#review();
    this.#trappings.pose(fraction);
    this.#sync.apply(fraction);
  }

  override dispose(): void {
    for (const looks of this.#troupes.keys()) this.#regroup(looks, []);
    this.#trappings.dispose();
    this.#grids.dispose();
  }

  #review(): void {
    const all = this.#world.bodies.all();
    const changed = new Set<string | undefined>();
    const look = (body: BodyId): void => {
      const [before, now] = [this.#looks.get(body), this.#grids.take(body) ? "" : looksOf(this.#world, body)];
      if (now !== before) changed.add(before).add(now);
      this.#looks.set(body, now);
    };
    for (let i = 0; i < Math.min(REVIEWED, all.length); ++i) look(all[this.#reviewed++ % all.length]);
    // These crouch, collapse and get up.
    for (const body of figuresIn(this.#world).keys()) look(body);
    for (const body of all) if (!this.#looks.has(body) || this.#suspects.has(body)) look(body);
    this.#suspects.clear();
    this.#grids.update();
    if (this.#looks.size > all.length) {
      const live = new Set(all);
      for (const [body, looks] of this.#looks) if (!live.has(body) && this.#looks.delete(body)) changed.add(looks);
    }
    if (changed.size === 0) return;
    const groups = new Map([...changed].map((looks) => [looks, new Array<BodyId>()]));
    for (const [body, looks] of this.#looks) groups.get(looks)?.push(body);
    for (const [looks, bodies] of groups) if (looks) this.#regroup(looks, bodies);
  }

  #regroup(looks: string, bodies: BodyId[]): void {
    const troupe = this.#troupes.get(looks) ?? this.#makeTroupe(bodies[0]);
    this.#troupes.set(looks, troupe);
    for (const part of troupe.parts) {
      if (part.mesh) this.#sync.detach(part.mesh);
      part.mesh?.removeFromParent().dispose();
      if (bodies.length > 0) this.add((part.mesh = this.#makeMesh(part, bodies)));
      else part.geometry.dispose();
    }
    if (bodies.length === 0) this.#troupes.delete(looks);
  }

  #makeTroupe(body: BodyId): Troupe {
    const depth = figuresIn(this.#world).has(body) ? FIGURE_DEPTH * this.#depth : this.#depth;
    const parts = (["shapes", "sensors"] as const).flatMap((kind) => {
      const geometry = geometryOf(this.#world, body, kind, depth);
      return geometry ? [{ geometry, kind }] : [];
    });
    return { parts };
  }

  #makeMesh({ geometry, kind }: Troupe["parts"][number], bodies: BodyId[]): InstancedMesh {
    const [world, figures] = [this.#world, figuresIn(this.#world)];
    const isRoamed = world.characters.all().length + world.vehicles.all().length > 0;
    const isScenery = isRoamed && kind === "shapes" && world.bodies.get(bodies[0]).kind === "static";
    const mesh = new InstancedMesh(geometry, isScenery && !isFlat(world) ? chequered : materials[kind], bodies.length);
    geometry.computeBoundingSphere();
    const radius = geometry.boundingSphere?.radius ?? 0;
    mesh.castShadow = mesh.receiveShadow = kind === "shapes";
    bodies.forEach((body, index) => {
      this.#sync.attachInstance(body, mesh, index);
      const colour = isScenery ? sceneryColourOf(world, body, radius) : (figures.get(body) ?? colourOf(world, body));
      if (kind === "shapes") mesh.setColorAt(index, new Color(colour));
    });
    return mesh;
  }
}
