// The meshes of a world's bodies: one instanced mesh for all that look alike.
import type { BodyId } from "cairn-physics/3d";
import { BodySync, type PoseSource } from "cairn-physics/three";
import { Color, DoubleSide, Group, InstancedMesh, MeshLambertMaterial, type BufferGeometry } from "three";
import type { World } from "../engines.js";
import { geometryOf, looksOf } from "./looks.js";

const materials = {
  shapes: new MeshLambertMaterial({ vertexColors: true, side: DoubleSide }),
  sensors: new MeshLambertMaterial({ color: "#f2c84b", transparent: true, opacity: 0.25, depthWrite: false }),
};
const palettes = {
  static: ["#bcc5cb"],
  kinematic: ["#56616b"],
  dynamic: ["#e8913a", "#3f7fae", "#4fa39a", "#d8594c", "#ecc357", "#8a74b8"],
};

// No event tells of a change to a collider, so this many bodies are looked at again in each frame.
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
  #reviewed = 0;

  /** The bodies are the world's, and their poses may be another engine's. */
  constructor(world: World, poses: PoseSource, depth: number) {
    super();
    this.#world = world;
    this.#depth = depth;
    this.#sync = new BodySync(poses);
  }

  record(): void {
    this.#sync.record();
  }

  snap(): void {
    this.#review();
    this.#sync.snap();
  }

  pose(fraction: number): void {
    this.#review();
    this.#sync.apply(fraction);
  }

  override dispose(): void {
    for (const looks of this.#troupes.keys()) this.#regroup(looks, []);
  }

  #review(): void {
    const all = this.#world.bodies.all();
    const changed = new Set<string | undefined>();
    const look = (body: BodyId): void => {
      const [before, now] = [this.#looks.get(body), looksOf(this.#world, body)];
      if (now !== before) changed.add(before).add(now);
      this.#looks.set(body, now);
    };
    for (let i = 0; i < Math.min(REVIEWED, all.length); ++i) look(all[this.#reviewed++ % all.length]);
    for (const body of all) if (!this.#looks.has(body)) look(body);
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
    const parts = (["shapes", "sensors"] as const).flatMap((kind) => {
      const geometry = geometryOf(this.#world, body, kind, this.#depth);
      return geometry ? [{ geometry, kind }] : [];
    });
    return { parts };
  }

  #makeMesh({ geometry, kind }: Troupe["parts"][number], bodies: BodyId[]): InstancedMesh {
    const mesh = new InstancedMesh(geometry, materials[kind], bodies.length);
    const palette = palettes[this.#world.bodies.get(bodies[0]).kind].map((name) => new Color(name));
    mesh.castShadow = mesh.receiveShadow = kind === "shapes";
    bodies.forEach((body, index) => {
      this.#sync.attachInstance(body, mesh, index);
      if (kind === "shapes") mesh.setColorAt(index, palette[(Math.imul(body, 0x9e3779b1) >>> 16) % palette.length]);
    });
    return mesh;
  }
}
