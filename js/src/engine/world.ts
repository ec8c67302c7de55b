// A world: making, setting up, stepping, editing, saving and disposing of one.
/// <reference lib="esnext.disposable" preserve="true" />
import { checkBoolean, checkKeys, checkNumber, checkWake } from "../common/checks.js";
import { refuse } from "../common/errors.js";
import type { Bytes, Wake } from "../common/ids.js";
import { addressBeside, readAddress } from "../common/loading.js";
import type { Seconds, Ticks } from "../common/units.js";
import { indexItems, lendItems } from "./arguments.js";
import { Articulations } from "./articulations.js";
import { Bodies } from "./bodies.js";
import { Characters } from "./characters.js";
import { Checkpoints } from "./checkpoints.js";
import { Colliders } from "./colliders.js";
import { Core } from "./core.js";
import type { WorldFields, WorldSettings } from "./definitions.js";
import { Destructibles } from "./destructibles.js";
import { drawWorld, type Drawing, type DrawOptions } from "./drawing.js";
import { offsets, sizeOf } from "./exports.js";
import { isCairnFile, lendBytes, saveWorld, type SaveOptions } from "./files.js";
import { lendForm, takeForm } from "./forms.js";
import { Grids } from "./grids.js";
import { Groups } from "./groups.js";
import { Joints } from "./joints.js";
import { characterKind, ragdollKind, servoKind, vehicleKind } from "./kinds.js";
import { Materials, Rules } from "./materials.js";
import { Queries } from "./queries.js";
import { Ragdolls } from "./ragdolls.js";
import { readDifference, readEvent, readStepProfile, readWorldInfo } from "./readers.js";
import { Recording, Replay } from "./recording.js";
import type { Difference, Event, StepProfile, WorldInfo } from "./results.js";
import { c, checkReady, create, heap, host, slots } from "./runtime.js";
import { bytesOf, Scene, withSceneFile, type SceneFiles, type SceneSource } from "./scene.js";
import { Servos } from "./servos.js";
import { Shapes } from "./shapes.js";
import { dimension } from "./space.js";
import { Streams } from "./streams.js";
import { worldTable } from "./tables.js";
import { Vehicles } from "./vehicles.js";
import { Water } from "./water.js";

export interface OpenOptions {
  /** What a file cannot give, such as `checkpoint_limit`, and the settings that this one leaves out. */
  world?: WorldFields;
  /** Builds the cooked files that a scene names afresh, and refuses any that would load as anything else. */
  verify?: boolean;
}

export interface SceneOptions extends OpenOptions {
  /** What errors call the file. */
  path?: string;
  files?: SceneFiles;
}

// A world that has been made in another way, on its way through the constructor.
class Adoption {
  constructor(readonly scene: number) {}
}

function lendSettings(settings: WorldFields = {}): number {
  checkReady();
  return lendForm(worldTable, c.world_defaults, settings, {});
}

function createCore(settings?: WorldFields): Core {
  return heap.scope(() => {
    const def = lendSettings(settings);
    return new Core(
      create((world, error) => c.world_create(def, world, error)),
      0,
    );
  });
}

export class World {
  readonly dimension: typeof dimension = dimension;
  readonly shapes: Shapes;
  readonly bodies: Bodies;
  readonly colliders: Colliders;
  readonly grids: Grids;
  readonly groups: Groups;
  readonly joints: Joints;
  readonly articulations: Articulations;
  readonly characters: Characters;
  readonly ragdolls: Ragdolls;
  readonly servos: Servos;
  readonly vehicles: Vehicles;
  readonly water: Water;
  readonly streams: Streams;
  readonly destructibles: Destructibles;
  readonly materials: Materials;
  readonly rules: Rules;
  readonly query: Queries;
  readonly checkpoints: Checkpoints;
  readonly recording: Recording;
  /** In a world that was made from a scene or a save. */
  readonly scene: Scene | undefined;
  /** Whether steps time their phases for `profile`, which makes a little garbage. */
  timed = false;

  readonly #core: Core;
  #replay: Replay | undefined;

  constructor(settings?: WorldFields);
  /** @internal */
  constructor(adoption: Adoption);
  constructor(given?: WorldFields | Adoption) {
    const core = given instanceof Adoption ? new Core(c.scene_world(given.scene), given.scene) : createCore(given);
    this.#core = core;
    this.shapes = new Shapes(core);
    this.bodies = new Bodies(core, this.shapes);
    this.colliders = new Colliders(core, this.shapes);
    this.grids = new Grids(core, this.shapes);
    this.groups = new Groups(core, this.shapes);
    this.joints = new Joints(core);
    this.articulations = new Articulations(core);
    this.characters = new Characters(core, characterKind);
    this.ragdolls = new Ragdolls(core, ragdollKind);
    this.servos = new Servos(core, servoKind);
    this.vehicles = new Vehicles(core, vehicleKind);
    this.water = new Water(core, this.shapes);
    this.streams = new Streams(core, this.shapes);
    this.destructibles = new Destructibles(core, this.shapes);
    this.materials = new Materials(core);
    this.rules = new Rules(core);
    this.query = new Queries(core, this.shapes);
    this.checkpoints = new Checkpoints(core);
    this.recording = new Recording(core);
    this.scene = core.scene ? new Scene(core) : undefined;
  }

  /** Checks a whole scene, and builds its world. Its actions then take effect as the world is stepped. */
  static fromScene(scene: SceneSource, options: SceneOptions = {}): World {
    checkKeys("options", options, ["world", "path", "files", "verify"]);
    const bytes = bytesOf(scene);
    const address = withSceneFile(bytes, options.path ?? "scene", options.files ?? {}, (file) => {
      const base = lendSettings(options.world);
      c.scene_file_set_verifying(file, checkBoolean("verify", options.verify ?? false));
      return create((result, error) => c.scene_create(file, base, result, error), "scene_error");
    });
    return new World(new Adoption(address));
  }

  /** Carries on from any save, with the actions still to come if it is a scene's. */
  static fromSave(save: Bytes, options: Omit<SceneOptions, "files"> = {}): World {
    checkKeys("options", options, ["world", "path", "verify"]);
    return heap.scope(() => {
      const [file, base] = [lendBytes("save", save), lendSettings(options.world)];
      const name = heap.lendText("path", options.path ?? "save");
      return new World(
        new Adoption(create((result, error) => c.scene_load(name, ...file, base, result, error), "scene_error")),
      );
    });
  }

  /** Fetches a scene and the files that it names, or a save. In Node the address may also be a path. */
  static async open(address: string | URL, options: OpenOptions = {}): Promise<World> {
    checkReady();
    const path = String(address).replace(/^(\w+:\/\/[^?#]*).*/s, "$1");
    const read = (from: string | URL): Promise<Uint8Array> =>
      readAddress(from).catch((error: unknown) =>
        refuse("", `${String(from)}: cannot be read: ${(error as Error).message}`),
      );
    const bytes = await read(address);
    if (isCairnFile(bytes)) return World.fromSave(bytes, { ...options, path });
    // Only the loader knows which files a scene names, so it is run until it lacks none.
    const [fetched, lacking] = [new Map<string, Uint8Array>(), new Array<string>()];
    const files = (name: string): Uint8Array => {
      if (!fetched.has(name)) lacking.push(name);
      return fetched.get(name) ?? refuse("", "it has not been fetched");
    };
    for (;;) {
      try {
        return World.fromScene(bytes, { ...options, path, files });
      } catch (error) {
        const name = lacking.pop();
        if (name === undefined) throw error;
        fetched.set(name, await read(addressBeside(address, name)));
      }
    }
  }

  /** The steps taken. */
  get tick(): Ticks {
    this.#core.check(c.world_get_info(this.#core.world, slots.result));
    return heap.id(slots.result + offsets.world_info.tick);
  }

  get disposed(): boolean {
    return this.#core.disposed;
  }

  get(): WorldSettings {
    return takeForm(worldTable, this.#core, (at) => c.world_get(this.#core.world, at)) as WorldSettings;
  }

  /** Changes the settings that are given. New gravity wakes the bodies that feel it. */
  set(change: WorldFields, wake: Wake = "wake"): void {
    const core = this.#core;
    heap.scope(() => {
      const at = lendForm(worldTable, (def) => c.world_get(core.world, def), change, {});
      core.check(c.world_set(core.writable, at, checkWake(wake)));
    });
  }

  /** Advances by one tick, after any actions that the scene has for it. */
  step(): void {
    const world = this.#beginStep();
    this.#endStep(c.world_step(world));
  }

  /** The same, but the tick lasts the given time, from a microsecond to one second. */
  stepBy(seconds: Seconds): void {
    if (!(checkNumber("seconds", seconds) >= 1e-6 && seconds <= 1))
      refuse("seconds", `is ${seconds}; must be in [1e-06, 1]`);
    const world = this.#beginStep();
    this.#endStep(c.world_step_by(world, seconds));
  }

  /**
   * Makes the edits in a function all or nothing: if it throws, or the engine refuses one of them, they are all undone.
   * They can be read as they are made. Steps, checkpoints, loads and another `edit` have to wait until it returns.
   */
  edit<T>(edits: (world: this) => T): T {
    return this.#core.transact(() => {
      const result = edits(this);
      return result instanceof Promise ? refuse("edits", "is asynchronous; a transaction cannot wait") : result;
    });
  }

  /** Removes every body, joint, material, rule and event, and sets the tick to zero. Settings and checkpoints stay. */
  clear(): void {
    this.#core.check(c.world_clear(this.#core.writable));
    this.#core.hasActed = false;
  }

  /** What happened in the last step. It can be read any number of times, and rewinds with the world. */
  events(): Event[] {
    const core = this.#core;
    const read = (at: number): Event => readEvent(core.materialNames, at);
    return core.list(sizeOf.event, (...list) => c.world_get_events(core.world, ...list), read);
  }

  /** A hash of all that a game can observe, user values aside. Its cost follows the number of awake bodies. */
  digest(): bigint {
    return BigInt.asUintN(64, c.world_digest(this.#core.world));
  }

  /** The digest with the solver's state added, so that it shows a divergence before it can be seen. */
  deepDigest(): bigint {
    return BigInt.asUintN(64, c.world_deep_digest(this.#core.world));
  }

  /** Where two worlds first differ, or null. Ids and user values are not compared. */
  compare(other: World): Omit<Difference, "found"> | null {
    this.#core.check(c.world_compare(this.#core.writable, other.#core.writable, slots.result));
    const { found, ...difference } = readDifference(slots.result);
    return found ? difference : null;
  }

  info(): WorldInfo {
    this.#core.check(c.world_get_info(this.#core.world, slots.result));
    return readWorldInfo(slots.result);
  }

  /** The work of the last step, and its times if the world is `timed`. */
  profile(): StepProfile {
    this.#core.check(c.world_get_profile(this.#core.world, slots.result));
    return readStepProfile(slots.result);
  }

  /** Pass the last drawing as `into` to use its arrays again. */
  draw(options: DrawOptions = {}, into?: Drawing): Drawing {
    return drawWorld(this.#core, options, into);
  }

  /** Worlds that got the same calls give the same bytes, on every platform. `scene.save` keeps actions too. */
  save(options: SaveOptions = {}): Uint8Array<ArrayBuffer> {
    return saveWorld(this.#core, options);
  }

  /** Replaces the whole state, ids included. Geometry that the save left out must be in use, or among the `shapes`. */
  load(save: Bytes): void {
    const world = this.#core.writable;
    heap.scope(() => {
      const known = lendItems("geometry", this.shapes.geometries(), indexItems);
      this.#core.check(c.world_load(world, ...lendBytes("save", save), known.at, known.count));
      this.#core.hasActed = false;
    });
  }

  /** Loads the start of a recording. Step the replay, and not the world, to play it. */
  replay(recording: Bytes): Replay {
    const replay = new Replay(this.#core, recording);
    this.#replay?.close();
    return (this.#replay = replay);
  }

  /** Frees the world and all that it holds. A second call does nothing. */
  dispose(): void {
    if (this.#core.disposed) return;
    this.#core.checkWritable();
    if (this.#core.editing) refuse("", "a world cannot be disposed of inside its `edit`", "wrong_state");
    this.#replay?.close();
    for (const name of this.shapes.names()) this.shapes.delete(name);
    this.#core.dispose();
  }

  declare [Symbol.dispose]: () => void;

  static {
    // Not every browser has the symbol. This is the one that compilers then use for `using`.
    const key = (Symbol.dispose as symbol | undefined) ?? Symbol.for("Symbol.dispose");
    Object.defineProperty(this.prototype, key, Object.getOwnPropertyDescriptor(this.prototype, "dispose") ?? {});
  }

  #beginStep(): number {
    const world = this.#core.writable;
    if (this.scene?.automatic && !this.#core.editing && !this.#core.hasActed) {
      this.scene.applyActions();
      this.#core.hasActed = true;
    }
    host.clockRuns = this.timed;
    return world;
  }

  #endStep(status: number): void {
    host.clockRuns = true;
    this.#core.check(status);
    this.#core.hasActed = false;
  }
}
