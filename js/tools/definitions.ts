// Turns the engine's field tables into the package's own, and into the types of its definitions.
import type { Field, Table } from "../src/common/table.js";
import { commandsOf, pointee, type DescribedField, type DescribedTable, type Description } from "./description.js";
import { bare, type Headers, type Member } from "./headers.js";
import { camel, comment, importVocabulary, pascal, spaceType, unionOf, unitOf, type Axis } from "./vocabulary.js";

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
  if (type === "id" || type === "material") return null;
  return type === "bool" ? numbers[0] !== 0 : (names?.[numbers[0]] ?? (numbers.length > 1 ? numbers : numbers[0]));
}

/** A variant is one type of shape or of joint. */
type Role = "whole" | "variant" | "group" | "item";

class Writer {
  readonly types: string[] = [];
  readonly tables = new Map<string, string>();

  constructor(readonly headers: Headers) {}

  #typesOf(field: Field, member: Member | undefined, unit: string, group: string): [given: string, read: string] {
    switch (field.type) {
      case "bool":
        return ["boolean", "boolean"];
      case "uint32":
      case "int32":
        if (field.count > 1) return ["ArrayLike<number>", `[${Array(field.count).fill("number").join(", ")}]`];
        return [field.type === "int32" ? "number" : "Whole", "number"];
      case "uint64":
        return ["Whole", "bigint"];
      case "text":
        return ["string", "string"];
      case "material":
        return field.required ? ["string", "string"] : ["string | null", "string | null"];
      case "id": {
        const noun = pascal(field.names?.[0] ?? "");
        return field.required ? [`${noun}Id | string`, `${noun}Id`] : [`${noun}Id | string | null`, `${noun}Id | null`];
      }
      case "list": {
        if (group) return [`readonly ${group}Fields[]`, `${group}Settings[]`];
        const item = (suffix: "" | "Like"): string => spaceType(pointee(member?.type ?? ""), unit, suffix) ?? unit;
        return [`ArrayLike<${item("Like")}>`, `${item("")}[]`];
      }
      case "enum":
        return [unionOf(field.names ?? []), unionOf(field.names ?? [])];
      case "flags":
        return [`readonly (${unionOf(field.names ?? [])})[]`, `(${unionOf(field.names ?? [])})[]`];
      case "group":
        return [`${group}Fields | null`, `${group}Settings`];
      default:
        if (field.unbounded && field.count > 1) return [`ArrayLike<${unit} | null> | null`, `[${unit}, ${unit}]`];
        if (field.unbounded) return [`${unit} | null`, unit];
        if (member?.length) return [`ArrayLike<${unit}>`, `[${Array(member.length).fill(unit).join(", ")}]`];
        return [spaceType(member?.type ?? "", unit, "Like") ?? unit, spaceType(member?.type ?? "", unit, "") ?? unit];
    }
  }

  // Adds the table of a group's members or of a list's items. An item that is only a number has no type of its own.
  #addInner({ type, group }: DescribedField, member: Member | undefined): { table: string; type: string } | undefined {
    if (!group) return undefined;
    const own = member && !member.length ? pointee(member.type) : undefined;
    if (type === "group") {
      const name = groupName(group);
      return { table: this.add(name, group, groupStructs[group.name] ?? own, "group"), type: pascal(name) };
    }
    if (group.fields.length === 1) return { table: JSON.stringify({ ...group, size: 0 }), type: "" };
    const name = own?.replace(/_def$/, "") ?? group.name;
    return { table: this.add(name, group, own, "item"), type: pascal(name) };
  }

  /** Adds `NAMEFields`, which a caller gives, `NAMESettings`, which it reads back, and `nameTable`. */
  add(name: string, described: DescribedTable, struct: string | undefined, role: Role = "whole"): string {
    const members = struct ? this.headers.struct(struct).members : [];
    const isVariant = role === "variant";
    const [given, read, rows] = [0, 1].map(() => (isVariant ? [`  type: "${described.name}";`] : [])).concat([[]]);
    for (const source of described.fields.filter((field) => !isVariant || field.name !== "type")) {
      const member = members.find((each) => each.name === source.name);
      const field: Field = { ...source, group: undefined, initial: role === "group" ? initialOf(source) : undefined };
      if (member && bare(member.type) === "body_id") Object.assign(field, { type: "id", names: ["body"] });
      // A scene calls an object's name its id.
      if (field.name === "name" && name !== "material" && role !== "item") field.name = "id";
      const inner = this.#addInner(source, member);
      const types = this.#typesOf(field, member, unitOf(name, field.name, axisOf(described)), inner?.type ?? "");
      const isNullable = field.unset ?? field.switchAt !== undefined;
      const [givenType, readType] = types.map((type) =>
        isNullable && !type.endsWith("null") ? `${type} | null` : type,
      );
      const doc = comment(field.type === "text" && role !== "item" ? "" : (member?.doc ?? ""), "  ");
      given.push(`${doc}  ${field.name}${field.required ? "" : "?"}: ${givenType};`);
      read.push(
        `${doc}  ${field.name}${field.type === "text" && name !== "material" && !field.required ? "?" : ""}: ${readType};`,
      );
      rows.push(`    ${JSON.stringify(field).replace(/}$/, inner ? `,"group":${inner.table}}` : "}")},`);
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
  addVariants(noun: "shape" | "joint", tables: DescribedTable[]): string {
    const struct = noun === "joint" ? "joint_def" : noun;
    const list = tables.map((table) => this.add(`${table.name}_${noun}`, table, struct, "variant"));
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
  for (const table of description.tables) {
    const isDefinition = [...headers.structs.keys()].some((name) => bare(name) === `${table.name}_def`);
    writer.add(table.name, table, isDefinition ? `${table.name}_def` : table.name);
  }
  writer.add("motor", coordinateMotor(description.joints), "motor", "group");
  for (const kind of description.kinds) {
    writer.add(kind.name, kind.settings, `${kind.name}_def`);
    for (const [struct, table] of commandsOf(headers, kind)) writer.add(struct, table, struct);
  }
  const lists = [writer.addVariants("shape", description.shapes), writer.addVariants("joint", description.joints)];
  const tables = [...writer.tables].map(([name, table]) => `export const ${name}: Table = ${table};`);
  const types = writer.types.join("\n\n");
  return {
    types: `${importVocabulary(types)}\n${types}\n`,
    tables: `import type { Table } from "../common/table.js";\n\n${[...tables, ...lists].join("\n\n")}\n`,
  };
}
