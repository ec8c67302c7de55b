// Turns the engine's field tables into the package's own, and into the types of its definitions.
import type { Field, Table } from "../src/common/table.js";
import { bare, type Headers, type Member } from "./headers.js";
import { camel, comment, importVocabulary, pascal, spaceType, unionOf, unitOf, type Axis } from "./vocabulary.js";

type DescribedField = Omit<Field, "group" | "initial"> & { initial: string[]; group?: DescribedTable };

interface DescribedTable {
  name: string;
  fields: DescribedField[];
}

/** What js/native/describe.c prints. */
export interface Description {
  tables: DescribedTable[];
  shapes: DescribedTable[];
  joints: DescribedTable[];
  names: Record<string, string[] | undefined>;
}

const groupStructs: Record<string, string | undefined> = { motor: "motor", spring: "spring", axis: "joint_axis" };

const has = (table: DescribedTable, name: string): boolean => table.fields.some((field) => field.name === name);

function axisOf(table: DescribedTable): Axis {
  const motor = table.name === "motor" ? table : table.fields.find((field) => field.name === "motor")?.group;
  if (table.name === "wheel" || (table.name === "spring" && has(table, "length"))) return "line";
  if (!motor || has(motor, "max_force") === has(motor, "max_torque")) return undefined;
  return has(motor, "max_force") ? "line" : "turn";
}

function groupName(table: DescribedTable): string {
  if (table.name === "spring") return has(table, "target") ? "axis_spring" : "spring";
  const axis = axisOf(table);
  return (axis ? { line: "linear_", turn: "turning_" }[axis] : "") + table.name;
}

// Only a group's members need these: null puts them back, and the engine gives all other defaults itself.
function initialOf({ type, names, initial }: DescribedField): unknown {
  const numbers = initial.map((text) => Number(text.replace("inf", "Infinity")));
  if (type === "group" || !numbers.every(Number.isFinite)) return null;
  return type === "bool" ? numbers[0] !== 0 : (names?.[numbers[0]] ?? numbers[0]);
}

class Writer {
  readonly types: string[] = [];
  readonly tables = new Map<string, string>();

  constructor(readonly headers: Headers) {}

  #typesOf(field: Field, member: Member | undefined, axis: Axis, group: string): [given: string, read: string] {
    const unit = unitOf(field.name, axis);
    switch (field.type) {
      case "bool":
        return ["boolean", "boolean"];
      case "uint32":
        return ["Whole", "number"];
      case "uint64":
        return ["Whole", "bigint"];
      case "text":
        return ["string", "string"];
      case "material":
        return field.required ? ["string", "string"] : ["string | null", "string | null"];
      case "body":
        return ["BodyRef | null", "BodyId | null"];
      case "enum":
        return [unionOf(field.names ?? []), unionOf(field.names ?? [])];
      case "flags":
        return [`readonly (${unionOf(field.names ?? [])})[]`, `(${unionOf(field.names ?? [])})[]`];
      case "group":
        return [`${group}Fields | null`, `${group}Settings`];
      default:
        if (field.unbounded && field.count > 1) return [`ArrayLike<${unit} | null> | null`, `[${unit}, ${unit}]`];
        if (field.unbounded) return [`${unit} | null`, unit];
        return [spaceType(member?.type ?? "", unit, "Like") ?? unit, spaceType(member?.type ?? "", unit, "") ?? unit];
    }
  }

  /** Adds `NAMEFields`, which a caller gives, `NAMESettings`, which it reads back, and `nameTable`. */
  add(name: string, described: DescribedTable, struct: string | undefined, isGroup = false, kind?: string): string {
    const members = struct ? this.headers.struct(struct).members : [];
    const [given, read, rows] = [0, 1].map(() => (kind ? [`  type: "${kind}";`] : [])).concat([[]]);
    for (const { group, ...rest } of described.fields.filter((field) => field.name !== "type")) {
      const member = members.find((each) => each.name === rest.name);
      const field: Field = { ...rest, initial: isGroup ? initialOf(rest) : undefined };
      if (member && bare(member.type) === "body_id") field.type = "body";
      // A scene calls an object's name its id.
      if (field.name === "name" && name !== "material") field.name = "id";
      const groupTable = group && this.add(groupName(group), group, groupStructs[group.name], true);
      const types = this.#typesOf(field, member, axisOf(described), group ? pascal(groupName(group)) : "");
      const isNullable = field.unset ?? field.switchAt !== undefined;
      const [givenType, readType] = types.map((type) =>
        isNullable && !type.endsWith("null") ? `${type} | null` : type,
      );
      const doc = comment(field.type === "text" ? "" : (member?.doc ?? ""), "  ");
      given.push(`${doc}  ${field.name}${field.required ? "" : "?"}: ${givenType};`);
      read.push(`${doc}  ${field.name}${field.name === "id" ? "?" : ""}: ${readType};`);
      rows.push(`    ${JSON.stringify(field).replace(/}$/, groupTable ? `,"group":${groupTable}}` : "}")},`);
    }
    const table = `${camel(name)}Table`;
    if (this.tables.has(table)) return table;
    this.types.push(`export interface ${pascal(name)}Fields {\n${given.join("\n")}\n}`);
    this.types.push(`export interface ${pascal(name)}Settings {\n${read.join("\n")}\n}`);
    const heading: Omit<Table, "fields"> = {
      name: described.name,
      size: struct ? this.headers.struct(struct).size : 0,
    };
    this.tables.set(table, `${JSON.stringify(heading).slice(0, -1)},\n  "fields": [\n${rows.join("\n")}\n  ]}`);
    return table;
  }

  /** Adds a table for each type of shape or joint, the list of them, and the unions of their types. */
  addKinds(noun: "shape" | "joint", tables: DescribedTable[]): string {
    const struct = noun === "joint" ? "joint_def" : noun;
    const list = tables.map((table) => this.add(`${table.name}_${noun}`, table, struct, false, table.name));
    for (const suffix of ["Fields", "Settings"]) {
      const union = tables.map((table) => pascal(`${table.name}_${noun}`) + suffix).join(" | ");
      this.types.push(`export type ${pascal(noun)}${suffix} = ${union};`);
    }
    return `export const ${noun}Tables: readonly Table[] = [${list.join(", ")}];`;
  }
}

// An articulation's coordinate may be a line or a turn, so its motor takes either name for the cap.
function coordinateMotor(joints: DescribedTable[]): DescribedTable {
  const fields = joints.flatMap((joint) => joint.fields.find((field) => field.name === "motor")?.group?.fields ?? []);
  return { name: "motor", fields: [...new Map(fields.map((field) => [field.name, field])).values()] };
}

export function writeDefinitions(headers: Headers, description: Description): { types: string; tables: string } {
  const writer = new Writer(headers);
  for (const table of description.tables) writer.add(table.name, table, `${table.name}_def`);
  writer.add("motor", coordinateMotor(description.joints), "motor", true);
  const lists = [writer.addKinds("shape", description.shapes), writer.addKinds("joint", description.joints)];
  const tables = [...writer.tables].map(([name, table]) => `export const ${name}: Table = ${table};`);
  const types = writer.types.join("\n\n");
  return {
    types: `${importVocabulary(types)}\n${types}\n`,
    tables: `import type { Table } from "../common/table.js";\n\n${[...tables, ...lists].join("\n\n")}\n`,
  };
}
