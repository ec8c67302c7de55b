// The one instance of this dimension's cooking module, and what its calls have in common. It imports nothing of the engine.
import { checkBoolean, checkKeys, checkNumber, checkUint32, refuseKind, type Members } from "../common/checks.js";
import { CairnError, refuse, type ErrorCode } from "../common/errors.js";
import { format } from "../common/format.js";
import { Heap } from "../common/heap.js";
import { listsIn, type ItemKind, type Loan } from "../common/lists.js";
import { loaderOf } from "../common/loading.js";
import type { Metres } from "../common/units.js";
import { offsets, sizeOf, stamp, type Exports } from "./cook-exports.js";
import * as generated from "./cook-types.js";
import { dimension, type Points } from "./space.js";

export interface Watched {
  /** Is told how much is done, from 0 to 1. Returning false cancels the call, as throwing does. */
  progress?: (done: number) => unknown;
}

export interface Cooked<Report> {
  /** A cooked file, for a shape of the type `cooked`. */
  bytes: Uint8Array<ArrayBuffer>;
  report: Report;
}

export interface PrepareOptions extends generated.PrepareFields, Watched {}
export interface DecompositionOptions extends generated.DecompositionFields, Watched {}

type Layout = typeof generated.layoutOfPrepareFields;
type Maker = (geometry: number, report: number, error: number) => number;

const UNSET = -1;

/** @internal */
export const heap = new Heap();
/** @internal */
export const lists = listsIn(heap);
/** @internal */
export let c: Exports;

// Of the call in progress. No exception may pass through C, so what is thrown waits here.
let watch: Watched & { thrown?: { error: unknown } } = {};

function goesOn(done: number): boolean {
  try {
    return watch.progress?.(done) !== false;
  } catch (error) {
    watch.thrown = { error };
    return false;
  }
}

/** Loads the cooker, as the engine's `init` loads that. Neither needs the other. */
export const init = loaderOf<Exports>({
  name: `${dimension}D cooker`,
  stamp,
  embedded: () => import("./cook-embedded.js"),
  imports: () => ({
    cairn: {
      clock: () => performance.now(),
      memory_grew: () => heap.refresh(),
      format: format.bind(undefined, heap),
      progress: goesOn,
    },
  }),
  adopt(exports) {
    c = exports;
    heap.attach(c);
  },
});

/** @internal */
export const lendPoints = (field: string, value: unknown): Loan =>
  lists.lendTuples(field, value, lists.floatItems, dimension);

/** @internal */
export const materialItems: ItemKind = {
  size: 8,
  write: (at, field, name) =>
    heap.setWide(at, name === null ? 0n : heap.scope(() => c.material_named(heap.lendText(field, name)))),
};

function writeSettings(def: number, layout: Layout, options: Members): void {
  for (const { name, type, at, unset } of layout) {
    const value = options[name];
    if (value === undefined) continue;
    if (unset && value === UNSET) refuse(name, "is -1; must not be negative, and null leaves it unset");
    if (type === "bool") heap.view.setUint8(def + at, Number(checkBoolean(name, value)));
    else if (type === "uint32_t") heap.setWord(def + at, checkUint32(name, value));
    else heap.view.setFloat32(def + at, checkNumber(name, unset ? (value ?? UNSET) : value), true);
  }
}

function readReport(report: number, layout: Layout): object {
  const read = (type: string, at: number): unknown =>
    type === "bool" ? heap.bytes[at] !== 0 : type === "float" ? heap.view.getFloat32(at, true) : heap.word(at);
  return Object.fromEntries(layout.map(({ name, type, at }) => [name, read(type, report + at)]));
}

function attempt(call: (error: number) => number): void {
  const at = heap.takeZeroed(sizeOf.error);
  const status = call(at);
  if (watch.thrown) throw watch.thrown.error;
  const [field, message] = [offsets.error.field, offsets.error.message].map((text) => heap.textAt(at + text));
  if (status !== 0) throw new CairnError(generated.statusNames[status] as ErrorCode, field, message);
}

// `lend` puts the input in the module's memory, and gives the call that makes geometry of it.
function cook<Report>({ progress }: Watched, reportLayout: Layout, lend: () => Maker): Cooked<Report> {
  if (heap.bytes.length === 0)
    refuse("", `call \`await init()\` from "cairn-physics/${dimension}d/cook" first`, "not_initialised");
  if (progress !== undefined && typeof progress !== "function") refuseKind("progress", progress, "a function");
  const [outer, { mark }] = [watch, heap];
  const [result, size] = [heap.takeZeroed(4), heap.take(4)];
  watch = { progress };
  try {
    const [make, report] = [lend(), heap.take(Math.max(sizeOf.prepare_report, sizeOf.decomposition_report))];
    attempt((error) => make(result, report, error));
    attempt((error) => c.cooked_write(heap.word(result), 0, 0, 0, size, error));
    const buffer = heap.take(heap.word(size));
    attempt((error) => c.cooked_write(heap.word(result), 0, buffer, heap.word(size), size, error));
    return {
      bytes: new Uint8Array(heap.bufferAt(buffer, heap.word(size))),
      report: readReport(report, reportLayout) as Report,
    };
  } finally {
    c.geometry_release(heap.word(result));
    heap.release(mark);
    watch = outer;
  }
}

function cookWith<Report>(
  noun: "prepare" | "decomposition",
  [settings, report]: Layout[],
  options: Watched,
  lend: (def: number) => Maker,
): Cooked<Report> {
  checkKeys("options", options, [...settings.map(({ name }) => name), "progress"]);
  return cook(options, report, () => {
    const def = heap.take(sizeOf[`${noun}_def`]);
    c[`${noun}_defaults`](def);
    writeSettings(def, settings, options as Members);
    heap.setWord(def + offsets[`${noun}_def`].progress + offsets.progress.report, c.progress_function());
    return lend(def);
  });
}

/** @internal `lend` is given the definition, with its settings. */
export const prepareWith = (options: PrepareOptions, lend: (def: number) => Maker): Cooked<generated.PrepareReport> =>
  cookWith("prepare", [generated.layoutOfPrepareFields, generated.layoutOfPrepareReport], options, lend);

/** @internal `fill` gives the definition its arrays. */
export function decomposeWith(
  options: DecompositionOptions,
  fill: (def: number) => void,
): Cooked<generated.DecompositionReport> {
  return cookWith(
    "decomposition",
    [generated.layoutOfDecompositionFields, generated.layoutOfDecompositionReport],
    options,
    (def) => {
      fill(def);
      return (compound, report, error) => c.decompose(def, 0, compound, report, error);
    },
  );
}

/** One hull of at most that many of the points. `shortfall` is how far the farthest point is outside it. */
export function simplifyHull(points: Points, maxVertices: number): Cooked<{ shortfall: Metres }> {
  return cook({}, [{ name: "shortfall", type: "float", at: 0, unset: false }], () => {
    const [{ at, count }, budget] = [lendPoints("points", points), checkUint32("max_vertices", maxVertices)];
    return (hull, shortfall, error) => c.hull_simplify(at, count, budget, 0, hull, shortfall, error);
  });
}
