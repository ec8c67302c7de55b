// What a module imports: see js/native/host.c. No exception may pass through C, which would never clean up.
import { format } from "./format.js";
import type { Allocator, Heap } from "./heap.js";
import { parseJson } from "./value-tree.js";

/** What a module exports beside the public API. */
export interface Bridge extends Allocator {
  stamp(): number;
  accept_function(): number;
  key_of_id(id: number): bigint;
}

/** And what a cooking module does: see js/native/cooker.c. */
export interface CookerBridge extends Allocator {
  stamp(): number;
  progress_function(): number;
}

export class Host {
  /** A step reads the clock ten times, and each reading is garbage, so it is stopped unless the times are wanted. */
  clockRuns = true;
  accept: ((body: number, collider: number) => boolean) | undefined;
  /** Gives a file's bytes, or throws the reason why not. */
  readFile: ((path: string) => Uint8Array) | undefined;
  /** What `accept` threw, until its query is over. */
  thrown: { error: unknown } | undefined;

  constructor(readonly heap: Heap) {}

  imports(): WebAssembly.Imports {
    const cairn = {
      clock: () => (this.clockRuns ? performance.now() : 0),
      memory_grew: () => this.heap.refresh(),
      format: format.bind(undefined, this.heap),
      parse_json: parseJson.bind(undefined, this.heap),
      accept: (_: number, body: number, collider: number) => this.#ask(body, collider),
      read_file: (_: number, path: number, bytes: number, size: number) => this.#lendFile(path, bytes, size),
    };
    return { cairn };
  }

  #ask(body: number, collider: number): boolean {
    try {
      return !this.thrown && Boolean(this.accept?.(body, collider));
    } catch (error) {
      this.thrown = { error };
      return false;
    }
  }

  // The bytes and the reason are on the heap's stack, and so last until the call that asked for them is over.
  #lendFile(path: number, bytes: number, size: number): number {
    const { heap } = this;
    const reason = heap.take(256);
    try {
      const content = this.readFile?.(heap.textAt(path)) ?? new Uint8Array(0);
      heap.setWord(bytes, heap.lend(content));
      heap.setWord(size, content.length);
      return 0;
    } catch (error) {
      heap.setText(reason, 256, error instanceof Error ? error.message : String(error));
      return reason;
    }
  }
}
