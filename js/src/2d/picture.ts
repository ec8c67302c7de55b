// How the text that pictures a 2D grid is laid out.
import { checkList } from "../common/checks.js";

export interface Picture {
  /** A string for each row, from the top down. */
  rows?: readonly string[];
}

/** @internal */
export const pictureKey = "rows";

/** @internal Each with its first cell. */
export function rowsOf(value: unknown): { field: string; row: unknown; place: number[] }[] {
  const rows = checkList("rows", value);
  return Array.from(rows, (row, i) => ({ field: `rows[${i}]`, row, place: [0, rows.length - 1 - i] }));
}
