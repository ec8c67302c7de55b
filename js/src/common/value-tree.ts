// Parses JSON for the scene loader, into the nodes of src/scene/value_host.c.
import { CairnError } from "./errors.js";
import type { Heap } from "./heap.js";

const NODE_BYTES = 24;
const [TYPE, LENGTH, KEY] = [8, 12, 16];
const [NULL, BOOL, NUMBER, TEXT, LIST, OBJECT] = [0, 1, 2, 3, 4, 5];

const encoder = new TextEncoder();

// Breadth first, so that each value's items lie together and no depth can overflow a stack.
function flatten(root: unknown): { values: unknown[]; keys: (string | undefined)[] } {
  const values = [root];
  const keys: (string | undefined)[] = [undefined];
  for (const value of values) {
    if (typeof value !== "object" || value === null) continue;
    if (Array.isArray(value)) for (const item of value) keys[values.push(item) - 1] = undefined;
    else for (const [key, item] of Object.entries(value)) keys[values.push(item) - 1] = key;
  }
  return { values, keys };
}

function writeTree(heap: Heap, root: unknown): number {
  const { values, keys } = flatten(root);
  const texts = new Map<string, number>();
  let size = values.length * NODE_BYTES;
  for (const text of values.concat(keys)) {
    if (typeof text !== "string" || texts.has(text)) continue;
    if (text.includes("\0")) throw new SyntaxError("a string holds a NUL");
    texts.set(text, size);
    size += encoder.encode(text).length + 1;
  }
  const block = heap.allocate(size);
  for (const [text, offset] of texts) heap.setText(block + offset, size - offset, text);
  const addressOf = (text: string | undefined): number => (text === undefined ? 0 : block + (texts.get(text) ?? 0));

  let next = 1;
  values.forEach((value, index) => {
    const at = block + index * NODE_BYTES;
    let [type, length] = [NULL, 0];
    if (typeof value === "string") {
      type = TEXT;
      heap.setWord(at, addressOf(value));
    } else if (typeof value !== "object") {
      type = typeof value === "number" ? NUMBER : BOOL;
      heap.view.setFloat64(at, Number(value), true);
    } else if (value !== null) {
      [type, length] = Array.isArray(value) ? [LIST, value.length] : [OBJECT, Object.keys(value).length];
      heap.setWord(at, block + next * NODE_BYTES);
      next += length;
    }
    heap.setWord(at + TYPE, type);
    heap.setWord(at + LENGTH, length);
    heap.setWord(at + KEY, addressOf(keys[index]));
  });
  return block;
}

/** The module's import `parse_json`. */
export function parseJson(heap: Heap, text: number, size: number, reason: number, reasonSize: number): number {
  try {
    const decoder = new TextDecoder("utf-8", { fatal: true });
    return writeTree(heap, JSON.parse(decoder.decode(heap.bytes.subarray(text, text + size))));
  } catch (error) {
    if (error instanceof TypeError) heap.setText(reason, reasonSize, "is not UTF-8; save the file as UTF-8");
    else if (!(error instanceof CairnError))
      heap.setText(reason, reasonSize, `is not JSON: ${(error as Error).message}`);
    return 0;
  }
}
