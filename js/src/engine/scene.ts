// Scenes: loading them through the engine's own loader, and what one adds to its world.
import { checkBytes, checkUint32, isList } from "../common/checks.js";
import { CairnError, refuse } from "../common/errors.js";
import type { ArticulationId, BodyId, Bytes, JointId } from "../common/ids.js";
import type { Table } from "../common/table.js";
import type { Core } from "./core.js";
import { offsets } from "./exports.js";
import { inspectFile, isCairnFile } from "./files.js";
import { kindTables } from "./kinds.js";
import { readSceneInfo } from "./readers.js";
import type { SceneInfo } from "./results.js";
import { attempt, c, checkReady, create, errorAt, heap, host, slots, takeBytes } from "./runtime.js";
import { jointTables } from "./tables.js";

/** A scene as an object, as JSON text or as the bytes of its file. See docs/scenes.md. */
export type SceneSource = object | string | Bytes;

/** The files that a scene names: by their paths from its own folder, or through a function that throws if it cannot. */
export type SceneFiles = Readonly<Record<string, Bytes | string>> | ((path: string) => Bytes | string);

const unboundedIn = ({ fields }: Table): string[] =>
  fields.flatMap(({ name, unbounded, group }) => (group ? unboundedIn(group) : unbounded ? [name] : []));
const unboundedKeys = new Set([...jointTables, ...kindTables].flatMap(unboundedIn));

// JSON would turn what is not finite into null, which only an unlimited cap or limit can mean.
function spell(this: unknown, key: string, value: unknown): unknown {
  for (const item of isList(value) ? Array.from(value) : isList(this) ? [] : [value]) {
    if (typeof item !== "number" || Number.isFinite(item)) continue;
    if (Number.isNaN(item) || !unboundedKeys.has(key)) refuse(key, `is ${item}; must be finite`);
  }
  if (typeof value === "bigint") return value.toString();
  return isList(value) && !Array.isArray(value) ? Array.from(value) : value;
}

/** @internal */
export function bytesOf(source: SceneSource): Uint8Array {
  if (source instanceof ArrayBuffer || ArrayBuffer.isView(source)) return checkBytes("scene", source);
  try {
    return new TextEncoder().encode(typeof source === "string" ? source : JSON.stringify(source, spell));
  } catch (error) {
    throw error instanceof CairnError ? error : refuse("scene", `cannot be put as JSON: ${(error as Error).message}`);
  }
}

/** @internal Lends the parsed cn_scene_file, while the engine can read the files that it names. */
export function withSceneFile<T>(bytes: Uint8Array, path: string, files: SceneFiles, work: (file: number) => T): T {
  checkReady();
  const folder = path.slice(0, path.lastIndexOf("/") + 1);
  const outer = host.readFile;
  host.readFile = (wanted) => {
    if (wanted === path) return bytes;
    const name = wanted.startsWith(folder) ? wanted.slice(folder.length) : wanted;
    if (typeof files !== "function" && !Object.hasOwn(files, name)) throw new Error("it is not among the `files`");
    return bytesOf(typeof files === "function" ? files(name) : files[name]);
  };
  let file = 0;
  try {
    return heap.scope(() => {
      file = create((result, error) => c.scene_file_open(heap.lendText("path", path), 0, result, error), "scene_error");
      return work(file);
    });
  } finally {
    c.scene_file_close(file);
    host.readFile = outer;
  }
}

/** Which engine a scene, a save or a recording is for. Either can tell. */
export function dimensionOf(source: SceneSource, path = "scene"): 2 | 3 {
  const bytes = bytesOf(source);
  return (
    isCairnFile(bytes) ? inspectFile(bytes).dimension : withSceneFile(bytes, path, {}, c.scene_file_dimension)
  ) as 2 | 3;
}

/** The order of a scene's objects, and its timed actions. All state is in the world, so a restore rewinds those too. */
export class Scene {
  /** Whether each step begins with `applyActions`. */
  automatic = true;

  readonly #core: Core;

  /** @internal */
  constructor(core: Core) {
    this.#core = core;
  }

  info(): SceneInfo {
    this.#core.checkAlive();
    c.scene_get_info(this.#core.scene, slots.result);
    return readSceneInfo(slots.result);
  }

  /** The live body at this place in the file, those that actions spawn coming last. */
  getBody(index: number): BodyId | undefined {
    return this.#get("body", index);
  }

  getJoint(index: number): JointId | undefined {
    return this.#get("joint", index);
  }

  getArticulation(index: number): ArticulationId | undefined {
    return this.#get("articulation", index);
  }

  /** Saves the world with the order of its objects and the actions still to come, as `cairn run --save` does. */
  save(): Uint8Array<ArrayBuffer> {
    const { scene } = this.#core;
    this.#core.checkWritable();
    return heap.scope(() =>
      takeBytes((...buffer) => attempt((error) => c.scene_save(scene, ...buffer, error), "scene_error")),
    );
  }

  /**
   * Applies the actions of the tick that comes next. Without `automatic`, call it once before each step. One that the
   * game's own edits have made impossible is left out, and the reason for the first is returned.
   */
  applyActions(): CairnError | undefined {
    this.#core.checkWritable();
    if (c.scene_apply_actions(this.#core.scene, slots.result) === 0) return undefined;
    const error = errorAt(slots.result, offsets.scene_error);
    if (error.code === "out_of_memory") throw error;
    return error;
  }

  /** Gives streams the file's sections that they lack, as `applyActions` ends by doing. Call it after any later input. */
  supplyStreams(): void {
    this.#core.checkWritable();
    if (c.scene_supply_streams(this.#core.scene, slots.result) !== 0) throw errorAt(slots.result, offsets.scene_error);
  }

  #get(noun: "body" | "joint" | "articulation", index: number): number | undefined {
    this.#core.checkAlive();
    const status = c[`scene_get_${noun}`](this.#core.scene, checkUint32("index", index), slots.result);
    return status === 0 ? heap.id(slots.result) : undefined;
  }
}
