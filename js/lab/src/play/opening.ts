// Makes a world from a file of any kind.
import type { Replay } from "cairn-physics/3d";
import { loadEngine, type Dimension, type World } from "../engines.js";
import { MOST_CHECKPOINTS } from "./timeline.js";

/** A scene, a save or a recording. */
export interface Source {
  name: string;
  bytes: Uint8Array;
  /** What a scene may name, by the last part of its path. */
  files?: ReadonlyMap<string, Uint8Array>;
  /** If it is known. */
  dimension?: Dimension;
}

export interface Opened {
  world: World;
  replay?: Replay;
  /** As the scene's text has them. A save's cannot be seen. */
  actions?: Record<string, unknown>[];
}

function actionsIn(bytes: Uint8Array): Opened["actions"] {
  try {
    return (JSON.parse(new TextDecoder().decode(bytes)) as Opened).actions ?? [];
  } catch {
    return undefined; // The engine also reads UTF-16.
  }
}

export async function open({ name, bytes, files, dimension }: Source): Promise<Opened> {
  const engine = await loadEngine(dimension ?? (await loadEngine(3)).dimensionOf(bytes, name));
  const options = { path: name, world: { checkpoint_limit: MOST_CHECKPOINTS } };
  if (!engine.isCairnFile(bytes)) {
    const read = (path: string): Uint8Array => {
      const file = files?.get(path.slice(path.lastIndexOf("/") + 1));
      if (!file) throw new Error("open it together with the scene");
      return file;
    };
    return { world: engine.World.fromScene(bytes, { ...options, files: read }), actions: actionsIn(bytes) };
  }
  if (engine.inspectFile(bytes).kind !== "recording") return { world: engine.World.fromSave(bytes, options) };
  const world = new engine.World();
  try {
    return { world, replay: world.replay(bytes) };
  } catch (error) {
    world.dispose();
    throw error;
  }
}

/** Of files that were given together, the one to open is JSON, or else no model, picture or text. */
export async function sourceOf(given: readonly File[]): Promise<Source> {
  const read = async (file: File): Promise<[string, Uint8Array]> => [
    file.name,
    new Uint8Array(await file.arrayBuffer()),
  ];
  const entries = await Promise.all(given.map(read));
  const [name, bytes] =
    entries.find(([each]) => /\.json$/i.test(each)) ??
    entries.find(([each]) => !/\.(obj|mtl|txt|md|png|jpg)$/i.test(each)) ??
    entries[0];
  return { name, bytes, files: new Map(entries) };
}
