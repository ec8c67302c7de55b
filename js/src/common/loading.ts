// Gets files and modules from wherever a host keeps them.
import { checkBytes } from "./checks.js";
import { CairnError, refuse } from "./errors.js";
import type { Bytes } from "./ids.js";

/** Where a module comes from: its URL, a response to that, its bytes, or itself compiled. */
export type ModuleSource = string | URL | Response | Bytes | WebAssembly.Module;

interface NodeGlobals {
  process?: { getBuiltinModule?(name: "node:fs"): { readFileSync(path: string | URL): Uint8Array } };
}

async function bytesOf(response: Response): Promise<Uint8Array> {
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

/** Fetches a URL. Node reads a path or a file's URL from disk, with no import that a bundler would trip over. */
export async function readAddress(address: string | URL): Promise<Uint8Array> {
  const disk = (globalThis as NodeGlobals).process?.getBuiltinModule?.("node:fs");
  const text = String(address);
  if (disk && !/^(https?|data|blob):/i.test(text))
    return disk.readFileSync(/^file:/i.test(text) ? new URL(text) : text);
  return bytesOf(await fetch(address));
}

/** The address of a file that a scene names. That of a scene from a server is on a server too. */
export function addressBeside(scene: string | URL, path: string): string | URL {
  const [text, page] = [String(scene), (globalThis as { location?: Location }).location?.href];
  if (!page && !/^\w{2,}:/.test(text)) return path.startsWith("/") ? path : text.replace(/[^/\\]*$/, "") + path;
  return new URL(path.split("/").map(encodeURIComponent).join("/"), new URL(text, page));
}

/** Undoes gzip and base 64. */
function unpack(packed: string): Response {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; ++i) bytes[i] = text.charCodeAt(i);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}

async function bytesFrom(source: string | URL | Response | Bytes): Promise<Uint8Array> {
  if (typeof source === "string" || source instanceof URL) return readAddress(source);
  return source instanceof Response ? bytesOf(source) : checkBytes("source", source);
}

async function compile(source: ModuleSource): Promise<WebAssembly.Module> {
  const from = typeof source === "string" || source instanceof URL ? ` from ${String(source)}` : "";
  if (source instanceof WebAssembly.Module) return source;
  try {
    return await WebAssembly.compile((await bytesFrom(source)) as BufferSource);
  } catch (cause) {
    if (cause instanceof CairnError) throw cause;
    throw new CairnError("bad_file", "source", `cannot load Cairn's module${from}: ${(cause as Error).message}`, {
      cause,
    });
  }
}

export type InitSource = ModuleSource | PromiseLike<ModuleSource>;

interface Recipe<Exports> {
  /** What errors call the module. */
  name: string;
  stamp: number;
  embedded(): Promise<{ packed: string }>;
  imports(): WebAssembly.Imports;
  adopt(exports: Exports): void;
}

/** Makes an entry's `init`, which loads its module once, and can be tried again if it fails. */
export function loaderOf<Exports extends { stamp(): number }>(
  recipe: Recipe<Exports>,
): (source?: InitSource) => Promise<void> {
  async function load(source: InitSource | undefined): Promise<void> {
    const module = await compile((await source) ?? unpack((await recipe.embedded()).packed));
    const instance = await WebAssembly.instantiate(module, recipe.imports()).catch((error: unknown) => {
      if (error instanceof RangeError) refuse("", error.message, "out_of_memory");
    });
    const exports = instance?.exports as Partial<Exports> | undefined;
    if (exports?.stamp?.() !== recipe.stamp)
      refuse("source", `is not the ${recipe.name} of this version of Cairn`, "bad_file");
    recipe.adopt(exports as Exports);
  }
  let loading: Promise<void> | undefined;
  return (source) =>
    (loading ??= load(source).catch((error: unknown) => {
      loading = undefined;
      throw error;
    }));
}
