// Reads the public headers through clang: their functions, and their structs as WebAssembly lays them out.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const projectFolder = fileURLToPath(new URL("../..", import.meta.url));

export type Dimension = 2 | 3;

export interface Member {
  name: string;
  /** As written, less any array's length: `cn3_spin`, `const char *`. */
  type: string;
  /** Of an array, or undefined. */
  length: number | undefined;
  at: number;
  doc: string;
}

export interface Struct {
  members: Member[];
  size: number;
  alignment: number;
  doc: string;
}

export interface PublicFunction {
  name: string;
  result: string;
  parameters: { name: string; type: string }[];
}

interface Syntax {
  kind: string;
  name?: string;
  text?: string;
  tagUsed?: string;
  completeDefinition?: boolean;
  type?: { qualType: string };
  inner?: Syntax[];
}

const scalarSizes: Record<string, number> = {
  bool: 1,
  char: 1,
  uint8_t: 1,
  uint16_t: 2,
  int32_t: 4,
  uint32_t: 4,
  size_t: 4,
  float: 4,
  uint64_t: 8,
  double: 8,
};

/** `cn3_body_create` and `cn_status` become `body_create` and `status`. */
export const bare = (name: string): string => name.replace(/^cn[23]?_/, "");

const children = (node: Syntax, kind: string): Syntax[] => (node.inner ?? []).filter((child) => child.kind === kind);
const typeOf = (node: Syntax): string => (node.type?.qualType ?? "").replace("_Bool", "bool");
const roundUp = (size: number, alignment: number): number => Math.ceil(size / alignment) * alignment;

function docOf(node: Syntax): string {
  const words = (comment: Syntax): string => comment.text ?? (comment.inner ?? []).map(words).join("");
  return children(node, "FullComment").map(words).join("").trim();
}

export class Headers {
  readonly functions: PublicFunction[] = [];
  readonly structs = new Map<string, Struct>();
  /** The constants of each named enum, in order. */
  readonly enums = new Map<string, string[]>();
  readonly #aliases = new Map<string, string>();

  /** By default they are the engine's. Of headers that serve both dimensions, only this one's part is kept. */
  constructor(
    readonly dimension: Dimension,
    files = [`cairn${dimension}d.h`, `${dimension}d/scene.h`, "cook/file.h"],
  ) {
    const flags = ["--target=wasm32-wasi", "--sysroot=/usr", "-fsyntax-only", "-Xclang", "-ast-dump=json"];
    const input = files.map((file) => `#include <cairn/${file}>\n`).join("");
    const output = execFileSync("clang", [...flags, `-I${projectFolder}include`, "-xc", "-"], {
      input,
      maxBuffer: 1 << 28,
    });
    for (const node of (JSON.parse(output.toString()) as Syntax).inner ?? []) {
      if (node.name?.startsWith("cn") && !node.name.startsWith(`cn${5 - dimension}_`)) this.#declare(node.name, node);
    }
  }

  #declare(name: string, node: Syntax): void {
    if (node.kind === "RecordDecl" && node.completeDefinition) {
      this.structs.set(name, this.#layOut(node));
    } else if (node.kind === "EnumDecl") {
      this.enums.set(
        name,
        children(node, "EnumConstantDecl").map((constant) => constant.name ?? ""),
      );
    } else if (node.kind === "TypedefDecl" && !/^(struct|enum) /.test(typeOf(node))) {
      this.#aliases.set(name, typeOf(node));
    } else if (node.kind === "FunctionDecl" && !name.endsWith("_sized")) {
      const parameters = children(node, "ParmVarDecl").map((each) => ({ name: each.name ?? "", type: typeOf(each) }));
      this.functions.push({ name, result: typeOf(node).split("(")[0].trim(), parameters });
    }
  }

  // The exports assert every offset, so a mistake here fails the build.
  #layOut(record: Syntax): Struct {
    const struct: Struct = { members: [], size: 0, alignment: 1, doc: docOf(record) };
    const place = (size: number, alignment: number): number => {
      const at = record.tagUsed === "union" ? 0 : roundUp(struct.size, alignment);
      struct.size = Math.max(struct.size, at + size);
      struct.alignment = Math.max(struct.alignment, alignment);
      return at;
    };
    for (const node of record.inner ?? []) {
      if (node.kind === "RecordDecl") {
        const inner = this.#layOut(node);
        const at = place(inner.size, inner.alignment);
        struct.members.push(...inner.members.map((member) => ({ ...member, at: at + member.at })));
      } else if (node.kind === "FieldDecl" && node.name) {
        const [type, written] = typeOf(node).split(/ ?\[/) as [string, string?];
        const length = written === undefined ? undefined : parseInt(written);
        const { size, alignment } = this.measure(type);
        const at = place(size * (length ?? 1), alignment);
        struct.members.push({ name: node.name, type, length, at, doc: docOf(node) });
      }
    }
    struct.size = roundUp(struct.size, struct.alignment);
    return struct;
  }

  resolve(type: string): string {
    return this.#aliases.get(type) ?? type;
  }

  measure(type: string): { size: number; alignment: number } {
    const size = type.includes("*") || this.enums.has(type) ? 4 : scalarSizes[this.resolve(type)];
    return size ? { size, alignment: size } : this.struct(this.resolve(type));
  }

  /** Takes the name with or without its prefix. */
  struct(name: string): Struct {
    const found = this.structs.get(name) ?? this.structs.get(`cn_${name}`);
    const struct = found ?? this.structs.get(`cn${this.dimension}_${name}`);
    if (!struct) throw new Error(`the headers have no struct ${name}`);
    return struct;
  }
}

/** An id that fits a double. A material's does not. */
export const isId = (type: string): boolean => /^cn\w+_id$/.test(type) && type !== "cn_material_id";
