// A world as lines and triangles, for debugging.
import { checkBoolean, checkChoice } from "../common/checks.js";
import { refuse } from "../common/errors.js";
import type { BodyId } from "../common/ids.js";
import { copyColumn, type Column } from "./columns.js";
import type { Core } from "./core.js";
import type { DrawFields } from "./definitions.js";
import { offsets, sizeOf } from "./exports.js";
import { lendForm } from "./forms.js";
import { drawnKindNames, drawnStateNames, readColour } from "./readers.js";
import type { Colour, DrawnKind, DrawnState } from "./results.js";
import { c, checkReady, heap, slots } from "./runtime.js";
import { dimension } from "./space.js";
import { drawTable } from "./tables.js";

export interface DrawOptions extends DrawFields {
  /** With its contacts and joints. */
  only_body?: BodyId;
  /** Whether each is made: by default the lines, and not the triangles. */
  lines?: boolean;
  triangles?: boolean;
}

/** Lines or triangles. The arrays may be longer than `count` needs, and are replaced when they are too short. */
export interface Sheet {
  count: number;
  /** Two for each line, or three for each triangle, from the options' `origin`. */
  points: Float32Array;
  /** Red, green, blue and alpha for each point, in sRGB. */
  colours: Uint8Array;
  /** For each line or triangle, an index in `drawnKinds`, one in `drawnStates`, and its body. */
  kinds: Uint8Array;
  states: Uint8Array;
  bodies: Float64Array;
}

export interface Drawing {
  lines: Sheet;
  triangles: Sheet;
}

export const drawnKinds: readonly DrawnKind[] = drawnKindNames;
export const drawnStates: readonly DrawnState[] = drawnStateNames;

/** The default colour of a kind in a state, for a legend. */
export function drawnColour(kind: DrawnKind, state: DrawnState): Colour {
  checkReady();
  c.drawn_colour(checkChoice("kind", kind, drawnKinds), checkChoice("state", state, drawnStates), slots.result);
  return readColour(slots.result);
}

const layout = offsets.draw_arrays;
const bodyColumn: Column = { name: "bodies", type: "id", width: 1, at: 0 };

function makeSheet(capacity: number, corners: number): Sheet {
  return {
    count: 0,
    points: new Float32Array(capacity * corners * dimension),
    colours: new Uint8Array(capacity * corners * 4),
    kinds: new Uint8Array(capacity),
    states: new Uint8Array(capacity),
    bodies: new Float64Array(capacity),
  };
}

const arrayNames = ["points", "colours", "kinds", "states", "bodies"] as const;

function lendSheet(sheet: Sheet, corners: number): number {
  const capacity = sheet.kinds.length;
  const sizes = [corners * sizeOf.vec, corners * sizeOf.colour, 1, 1, sizeOf.body_id];
  const at = heap.take(sizeOf.draw_arrays);
  c.draw_arrays_defaults(at);
  heap.setWord(at + layout.capacity, capacity);
  arrayNames.forEach((name, i) => heap.setWord(at + layout[name], heap.take(capacity * sizes[i])));
  return at;
}

function copySheet(at: number, sheet: Sheet, corners: number): void {
  const { count } = sheet;
  const { buffer } = heap.bytes;
  sheet.points.set(new Float32Array(buffer, heap.word(at + layout.points), count * corners * dimension));
  sheet.colours.set(new Uint8Array(buffer, heap.word(at + layout.colours), count * corners * sizeOf.colour));
  sheet.kinds.set(new Uint8Array(buffer, heap.word(at + layout.kinds), count));
  sheet.states.set(new Uint8Array(buffer, heap.word(at + layout.states), count));
  copyColumn(bodyColumn, heap.word(at + layout.bodies), sizeOf.body_id, count, sheet.bodies);
}

/** @internal */
export function drawWorld(core: Core, options: DrawOptions, into?: Drawing): Drawing {
  const { world } = core;
  const drawing = into ?? { lines: makeSheet(0, 2), triangles: makeSheet(0, 3) };
  return heap.scope(() => {
    const def = lendForm(drawTable, c.draw_defaults, options, { otherKeys: ["only_body", "lines", "triangles"] });
    if (!options.region_low !== !options.region_high) refuse("region_low", "and region_high go together");
    heap.setId(def + offsets.draw_def.only_body, "only_body", options.only_body ?? 0);
    const parts = [
      { sheet: drawing.lines, corners: 2, isWanted: checkBoolean("lines", options.lines ?? true) },
      { sheet: drawing.triangles, corners: 3, isWanted: checkBoolean("triangles", options.triangles ?? false) },
    ];
    const counts = heap.take(sizeOf.draw_counts);
    for (;;) {
      const loans = parts.map(({ sheet, corners, isWanted }) => (isWanted ? lendSheet(sheet, corners) : 0));
      core.check(c.world_draw(world, def, loans[0], loans[1], counts));
      const found = [offsets.draw_counts.lines, offsets.draw_counts.triangles].map((member) =>
        heap.id(counts + member),
      );
      const short = parts.filter(({ sheet }, i) => found[i] > sheet.kinds.length);
      parts.forEach(({ sheet, corners }, i) => {
        if (found[i] > sheet.kinds.length) Object.assign(sheet, makeSheet(Math.ceil(1.25 * found[i]), corners));
        sheet.count = found[i];
        if (short.length === 0 && loans[i] !== 0) copySheet(loans[i], sheet, corners);
      });
      if (short.length === 0) return drawing;
    }
  });
}
