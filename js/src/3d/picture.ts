// How the text that pictures a 3D grid is laid out.
import { checkList } from "../common/checks.js";
import { refuse } from "../common/errors.js";

export interface Picture {
  /** From the bottom up. Each is seen from above, as a string along X for each Z. */
  layers?: readonly (readonly string[])[];
}

/** @internal */
export const pictureKey = "layers";

/** @internal Each with its first cell. */
export function rowsOf(value: unknown): { field: string; row: unknown; place: number[] }[] {
  const layers = Array.from(checkList("layers", value), (layer, y) => checkList(`layers[${y}]`, layer));
  return layers.flatMap((rows, y) => {
    if (rows.length !== layers[0].length)
      refuse(`layers[${y}]`, `has a length of ${rows.length}; must have ${layers[0].length}, as the first layer has`);
    return Array.from(rows, (row, z) => ({ field: `layers[${y}][${z}]`, row, place: [0, y, z] }));
  });
}
