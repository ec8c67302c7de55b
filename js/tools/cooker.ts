// Writes what a cooking module exports, and the types and layouts of its settings and reports.
import { writeExports } from "./exports.js";
import { bare, Headers, type Dimension, type Member, type PublicFunction } from "./headers.js";
import { comment, enumNames, importTypes, pascal } from "./vocabulary.js";

const exported =
  /^(\w+_prepare|decompose|hull_simplify|(prepare|decomposition|mesh|chain)_defaults|cooked_write|geometry_release|material_named)$/;

export const cookerHeaders = (dimension: Dimension): Headers => new Headers(dimension, ["cook.h"]);
export const cookerFunctions = (headers: Headers): PublicFunction[] =>
  headers.functions.filter(({ name }) => exported.test(bare(name)));

function typeOf({ name, type }: Member): string {
  return type === "bool" ? "boolean" : /_distance$|error$|^thickness$/.test(name) ? "Metres" : "number";
}

// A definition's arrays, with their counts, and its progress are left to the code that fills them in.
function writeStruct(headers: Headers, struct: string): string {
  const isDefinition = struct.endsWith("_def");
  const members = headers
    .struct(struct)
    .members.filter(
      ({ name, type }) => !isDefinition || (/^(bool|float|uint32_t)$/.test(type) && !/^size$|_count$/.test(name)),
    );
  const lines = members.map((member) => {
    const type = typeOf(member) + (member.doc.includes("CN_UNSET") ? " | null" : "");
    return `${comment(member.doc, "  ")}  ${member.name}${isDefinition ? "?" : ""}: ${type};`;
  });
  const name = pascal(struct.replace(/_def$/, "_fields"));
  const layout = members.map(({ name, type, at, doc }) => ({ name, type, at, unset: doc.includes("CN_UNSET") }));
  return `export interface ${name} {\n${lines.join("\n")}\n}\n\nexport const layoutOf${name} = ${JSON.stringify(layout)};`;
}

export function writeCooker(dimension: Dimension): { c: string; ts: string; types: string } {
  const headers = cookerHeaders(dimension);
  const structs = ["prepare_def", "prepare_report", "decomposition_def", "decomposition_report"];
  const types = structs.map((struct) => writeStruct(headers, struct)).join("\n\n");
  const statuses = `export const statusNames = ${JSON.stringify(enumNames(headers, {}, "cn_status"))};`;
  return {
    ...writeExports(headers, cookerFunctions(headers), "CookerBridge"),
    types: `${importTypes(types, ["Metres"], "../common/units.js")}\n${types}\n\n${statuses}\n`,
  };
}
