// Writes the types of what the engine reports, and for each a function that reads one from memory with no garbage.
import { reportsOf, type Description, type Layout } from "./description.js";
import { bare, isId, type Headers, type Member } from "./headers.js";
import { camel, comment, enumNames, importVocabulary, pascal, spaceType, unionOf, unitOf } from "./vocabulary.js";

const enums = [
  ...["status", "simd", "event_type", "response", "break_reason", "file_kind", "shape_type"],
  ...["drawn_kind", "drawn_state", "sections"],
];
const structs = [
  ...["world_info", "step_profile", "body_state", "mass", "axis_state", "joint_state", "joint_break", "link"],
  ...["reach_result", "event_side", "event", "contact", "hit", "query_counts", "geometry_info", "colour"],
  ...["file_info", "difference", "replay_info", "scene_info", "immersion", "movement"],
  ...["cell_range", "grid_info", "grid_change", "grid_piece", "grid_part", "grid_box", "cell_hit", "grid_border"],
  ...["section_state", "bond"],
];

/** How one value is typed, made blank and read into `target` from the address `at`. */
interface Reading {
  type: string;
  blank: string;
  read: (target: string, at: number) => string[];
}

function simply(type: string, blank: string, expression: (address: string) => string): Reading {
  return { type, blank, read: (target, at) => [`${target} = ${expression(`at + ${at}`)};`] };
}

function gather(type: string, parts: { key: string | number; at: number; reading: Reading }[]): Reading {
  const isList = parts[0].key === 0;
  const blanks = parts.map(({ key, reading }) => (isList ? reading.blank : `${key}: ${reading.blank}`)).join(", ");
  return {
    type,
    blank: isList ? `[${blanks}]` : `{ ${blanks} }`,
    read: (target, at) =>
      parts.flatMap((part) => part.reading.read(target + (isList ? `[${part.key}]` : `.${part.key}`), at + part.at)),
  };
}

const word = (address: string): string => `heap.view.getUint32(${address}, true)`;
const wide = (address: string): string => `${word(address)} + ${word(`${address} + 4`)} * 0x100000000`;

class Writer {
  constructor(
    readonly headers: Headers,
    readonly description: Description,
  ) {}

  #scalar(type: string, { name, doc }: Member, unit: string): Reading {
    if (type === "bool") return simply("boolean", "false", (address) => `heap.bytes[${address}] !== 0`);
    if (type === "uint8_t") return simply("number", "0", (address) => `heap.bytes[${address}]`);
    if (type === "int32_t") return simply("number", "0", (address) => `heap.word(${address})`);
    if (type === "float") return simply(unit, "0", (address) => `heap.view.getFloat32(${address}, true)`);
    if (type === "double") return simply(unit, "0", (address) => `heap.view.getFloat64(${address}, true)`);
    if (type === "uint64_t" && /key|user_value|digest|hash/.test(name)) {
      return simply("bigint", "0n", (address) => `heap.view.getBigUint64(${address}, true)`);
    }
    if (type === "uint64_t") return simply(unit, "0", wide);
    if (doc.includes("CN_NO_INDEX")) return simply("number | null", "null", (address) => `heap.index(${address})`);
    return simply("number", "0", word);
  }

  #single(written: string, member: Member, unit: string): Reading {
    const type = this.headers.resolve(written);
    const space = spaceType(written, unit, "");
    if (isId(type)) return simply(pascal(type), "0", wide);
    if (type === "cn_material_id") return simply("string | null", "null", (address) => `names.at(${address})`);
    if (this.headers.enums.has(type)) {
      const names = `${camel(type)}Names`;
      return simply(pascal(type), `${names}[0]`, (address) => `${names}[${word(address)}]`);
    }
    if (!this.headers.structs.has(type)) return { ...this.#scalar(type, member, unit), ...(space && { type: space }) };
    if (!space) return gather(pascal(type), this.#members(type));
    const axes = this.headers.struct(type).members;
    return gather(
      space,
      axes.map((axis, key) => ({ key, at: axis.at, reading: this.#scalar(axis.type, axis, unit) })),
    );
  }

  #member(member: Member, unit: string): Reading {
    if (member.type === "char") return simply("string", '""', (address) => `heap.textAt(${address})`);
    const reading = this.#single(member.type, member, unit);
    if (member.length === undefined) return reading;
    const { size } = this.headers.measure(member.type);
    if (member.type !== "cn_axis_state") {
      const items = Array.from({ length: member.length }, (_, key) => ({ key, at: key * size, reading }));
      return gather(`[${items.map(() => reading.type).join(", ")}]`, items);
    }
    const axes = this.description.joints.flatMap(
      (joint) => joint.fields.find(({ name }) => name === "axes")?.group?.fields ?? [],
    );
    const spacing = this.headers.struct("joint_axis").size;
    const items = axes.map((axis) => ({ key: axis.name, at: (axis.at / spacing) * size, reading }));
    return gather(`Record<${unionOf(axes.map((axis) => axis.name))}, ${reading.type}>`, items);
  }

  // Pointers are left to the code that knows how long they last.
  #members(struct: string): { key: string; at: number; reading: Reading; doc: string }[] {
    const members = this.headers.struct(struct).members.filter((member) => !member.type.includes("*"));
    return members.map((member) => {
      const unit = bare(struct) === "axis_state" ? "number" : unitOf(bare(struct), member.name, undefined);
      return { key: member.name, at: member.at, reading: this.#member(member, unit), doc: member.doc };
    });
  }

  declare(struct: string): string {
    const lines = this.#members(struct).map(
      ({ key, reading, doc }) => `${comment(doc, "  ")}  ${key}: ${reading.type};`,
    );
    return `${comment(this.headers.struct(struct).doc)}export interface ${pascal(struct)} {\n${lines.join("\n")}\n}`;
  }

  reader(struct: string, isReport: boolean): string {
    const { type, blank, read } = gather(pascal(struct), this.#members(struct));
    const body = read("into", 0).join("\n  ");
    // One class reads the states of all kinds, so those take the names whether or not they need them.
    const isNeeded = body.includes("names.at");
    const names = isNeeded || isReport ? `${isNeeded ? "" : "_"}names: MaterialNames, ` : "";
    return `export const blank${type} = (): ${type} => (${blank});

export function read${type}(${names}at: number, into = blank${type}()): ${type} {
  ${body}
  return into;
}`;
  }
}

// An enum in a system's state is spelt as its field table has it.
function spellingsIn(headers: Headers, reports: Layout[]): Description["names"] {
  const entries = reports.flatMap(([struct, { fields }]) =>
    headers.struct(struct).members.map(({ name, type }) => [type, fields.find((field) => field.name === name)?.names]),
  );
  return Object.fromEntries(entries) as Description["names"];
}

export function writeResults(headers: Headers, description: Description): { types: string; readers: string } {
  const writer = new Writer(headers, description);
  const reports = description.kinds.flatMap((kind) => reportsOf(headers, kind));
  const facet = headers.dimension === 3 ? "triangle" : "segment_info";
  const all = [...new Set([...structs, facet, ...reports.map(([struct]) => struct)])];
  const spellings = { ...description.names, ...spellingsIn(headers, reports) };
  const lists = [...headers.enums.keys()]
    .filter((type) => enums.includes(bare(type)) || type in spellings)
    .map((type) => ({ type, names: enumNames(headers, spellings, type) }));
  const types = [
    ...lists.map(({ type, names }) => `export type ${pascal(type)} = ${unionOf(names)};`),
    ...all.map((struct) => writer.declare(struct)),
  ].join("\n\n");
  // These two are read only as parts of others.
  const wholes = all.filter((struct) => !["axis_state", "event_side"].includes(struct));
  const readers = [
    `import type { ${[...lists.map(({ type }) => type), ...wholes].map(pascal).join(", ")} } from "./results.js";`,
    `import type { MaterialNames } from "./material-names.js";\nimport { heap } from "./runtime.js";`,
    ...lists.map(
      ({ type, names }) => `export const ${camel(type)}Names: readonly ${pascal(type)}[] = ${JSON.stringify(names)};`,
    ),
    ...wholes.map((struct) =>
      writer.reader(
        struct,
        reports.some(([name]) => name === struct),
      ),
    ),
  ];
  return { types: `${importVocabulary(types)}\n${types}\n`, readers: `${readers.join("\n\n")}\n` };
}
