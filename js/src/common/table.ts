// The engine's field tables, as js/tools/definitions.ts copies them. See src/base/fields.h.

export interface Field {
  name: string;
  /** Its offset in the struct. */
  at: number;
  type:
    | "bool"
    | "uint16"
    | "int32"
    | "uint32"
    | "uint64"
    | "float"
    | "double"
    | "enum"
    | "flags"
    | "text"
    | "material"
    | "id"
    | "group"
    | "list";
  count: number;
  required?: boolean;
  /** Null stands for CN_UNSET. */
  unset?: boolean;
  /** Null stands for infinity, which is negative at the low end of an interval. */
  unbounded?: boolean;
  interval?: boolean;
  /** The offset of a bool that says whether the field is given. Null clears it. */
  switchAt?: number;
  /** Of an enum's values or of flags; or for an id, the one noun that it is of. */
  names?: readonly string[];
  /** A group's members, or the fields of each item in a list. */
  group?: Table;
  /** The bytes of a list's item that has its defaults. */
  blank?: readonly number[];
  /** In a member of a group, its default as a scene would spell it. */
  initial?: unknown;
}

export interface Table {
  name: string;
  size: number;
  fields: readonly Field[];
}
