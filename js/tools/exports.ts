// Writes the C that exports each public function from a module, and the TypeScript interface of those exports.
import { createHash } from "node:crypto";
import { bare, isId, type Headers, type PublicFunction } from "./headers.js";

/** The public functions that the package has no call of, and what does their job there. */
export const standIns: [pattern: RegExp, reason: string][] = [
  [
    /^(sphere|circle|capsule|box|cylinder|cone|segment|plane|hull|mesh|chain|height_field|compound|grid)$/,
    "plain objects",
  ],
  [/^(velocity|position)_motor$/, "plain objects"],
  [/^(mesh|chain)_create$/, "the functions that take a whole definition"],
  [/^(status|simd|event|response|show)_name$/, "generated lists of the names"],
  [/^(wheel|thruster|seat|bone)_defaults$|^cell_type_defaults$/, "the blank item in each list's table"],
  [/^scene_find_shape$/, "the world's named shapes"],
  [/^world_error$/, "exceptions"],
  [/^disk_/, "the host's own files"],
];

export const boundFunctions = (headers: Headers): PublicFunction[] =>
  headers.functions.filter(({ name }) => !standIns.some(([pattern]) => pattern.test(bare(name))));

interface Crossing {
  /** The type in the export's signature, in C and in TypeScript. */
  c: string;
  ts: string;
  /** The value that the public function takes. */
  unpack: (name: string) => string;
}

// Rotations and spins go by address even where they are one float, so that both dimensions have one signature.
function crossingOf(headers: Headers, type: string): Crossing {
  if (isId(type)) return { c: "double", ts: "number", unpack: (name) => `(${type}){id_from(${name})}` };
  if (type === "cn_material_id") return { c: "uint64_t", ts: "bigint", unpack: (name) => `(${type}){${name}}` };
  if (headers.structs.has(type) || headers.resolve(type) !== type) {
    return { c: `const ${type} *`, ts: "number", unpack: (name) => `*${name}` };
  }
  return { c: type, ts: { uint64_t: "bigint", bool: "boolean" }[type] ?? "number", unpack: (name) => name };
}

function bind(headers: Headers, { name, result, parameters }: PublicFunction): { c: string; ts: string } {
  const crossings = parameters.map((parameter) => ({ name: parameter.name, ...crossingOf(headers, parameter.type) }));
  const c = crossings.map((crossing) => `${crossing.c} ${crossing.name}`);
  const ts = crossings.map((crossing) => `${crossing.name}: ${crossing.ts}`);
  let body = `${name}(${crossings.map((crossing) => crossing.unpack(crossing.name)).join(", ")})`;
  if (result === "cn_material_id") {
    [result, body] = ["uint64_t", `${body}.value`];
  } else if (headers.structs.has(result)) {
    c.push(`${result} *result`);
    ts.push("result: number");
    [result, body] = ["void", `*result = ${body}`];
  }
  return {
    c: `EXPORT(${bare(name)}, ${result}, ${c.join(", ")}) { ${result === "void" ? "" : "return "}${body}; }`,
    ts: `  ${bare(name)}: (${ts.join(", ")}) => ${{ void: "void", uint64_t: "bigint" }[result] ?? "number"};`,
  };
}

function assertLayouts(headers: Headers): string[] {
  return [...headers.structs].flatMap(([name, struct]) => [
    `_Static_assert(sizeof(${name}) == ${struct.size}, "");`,
    ...struct.members.map((member) => `_Static_assert(offsetof(${name}, ${member.name}) == ${member.at}, "");`),
  ]);
}

/** `bridge` names the interface in host.ts of what else the module exports. */
export function writeExports(
  headers: Headers,
  functions = boundFunctions(headers),
  bridge = "Bridge",
): { c: string; ts: string } {
  const bound = functions.map((each) => bind(headers, each));
  const c = [...assertLayouts(headers), ...bound.map((each) => each.c)].join("\n");
  const stamp = createHash("sha256").update(c).digest().readInt32LE();
  const layouts = [...headers.structs].map(([name, struct]) => ({ name: bare(name), ...struct }));
  const sizes = layouts.map(({ name, size }) => [name, size]);
  const offsets = layouts.map(({ name, members }) => [name, Object.fromEntries(members.map((m) => [m.name, m.at]))]);
  return {
    c: `#include "exports.h"\n\n${c}\nEXPORT(stamp, int32_t, void) { return ${stamp}; }\n`,
    ts: `import type { ${bridge} } from "../common/host.js";

/** Tells the module that these bindings were made for from any other. */
export const stamp = ${stamp};

export interface Exports extends ${bridge} {
${bound.map((each) => each.ts).join("\n")}
}

export const sizeOf = ${JSON.stringify(Object.fromEntries(sizes), null, 2)};
export const offsets = ${JSON.stringify(Object.fromEntries(offsets), null, 2)};
`,
  };
}
