// Runs the `cairn` program as WebAssembly. Its engine is linked from the same object files as the package's modules.
import { readFileSync, realpathSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { Heap, type Allocator } from "../src/common/heap.js";
import { parseJson } from "../src/common/value-tree.js";

// Node 20 warns that WASI is experimental, and can crash after V8's fast calls into it.
process.removeAllListeners("warning");
setFlagsFromString("--no-turbo-fast-api-calls");
const { WASI } = await import("node:wasi");

const heap = new Heap();
const cairn = {
  parse_json(text: number, size: number, reason: number, reasonSize: number): number {
    heap.refresh();
    return parseJson(heap, text, size, reason, reasonSize);
  },
  real_path(path: number): number {
    heap.refresh();
    try {
      return heap.keep(new TextEncoder().encode(`${realpathSync(heap.textAt(path))}\0`));
    } catch {
      return 0;
    }
  },
};
const wasi = new WASI({
  version: "preview1",
  args: ["cairn", ...process.argv.slice(2)],
  env: { PWD: process.cwd() },
  preopens: { "/": "/" },
});
const module = new WebAssembly.Module(readFileSync(new URL("../../cairn", import.meta.url)));
const instance = new WebAssembly.Instance(module, { cairn, wasi_snapshot_preview1: wasi.wasiImport });
heap.attach(instance.exports as unknown as Allocator);
process.exitCode = wasi.start(instance);
