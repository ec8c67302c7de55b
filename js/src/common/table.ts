// The engine's field tables, as js/tools/definitions.ts copies them. See src/base/fields.h.

export interface Field {
  name: string;
  /** Its offset in the struct. */
  at: number;
  type: "bool" | "uint32" | "uint64" | "float" | "double" | "enum" | "flags" | "text" | "material" | "body" | "group";
  count: number;
  required?: boolean;
  /** Null stands for CN_UNSET. */
  unset?: boolean;
  /** Null stands for infinity, which is negative at the low end of an interval. */
  unbounded?: boolean;
  interval?: boolean;
  /** The offset of a bool that says whether the field is given. Null clears it. */
  switchAt?: number;
  names?: readonly string[];
  group?: Table;
  /** In a member of a group, its default as a scene would spell it. */
  initial?: unknown;
}

export interface Table {
  name: string;
  size: number;
  fields: readonly Field[];
}
