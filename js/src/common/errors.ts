// The one exception that the package throws.

/** The engine's statuses, and two of the package's own. They never change their spelling. */
export type ErrorCode =
  | "invalid_argument"
  | "stale_id"
  | "wrong_kind"
  | "duplicate_key"
  | "capacity_exceeded"
  | "out_of_memory"
  | "unsupported"
  | "wrong_state"
  | "bad_file"
  | "missing_geometry"
  | "unknown_material"
  | "no_room"
  | "cancelled"
  | "not_resident"
  | "not_initialised"
  | "disposed";

/** A call that throws one has changed nothing, and its world lives on. */
export class CairnError extends Error {
  override readonly name = "CairnError";

  constructor(
    readonly code: ErrorCode,
    /** Such as `colliders[0].restitution`; empty when no one field is at fault. */
    readonly field: string,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** @internal */
export function refuse(field: string, cause: string, code: ErrorCode = "invalid_argument"): never {
  throw new CairnError(code, field, field ? `${field} ${cause}` : cause);
}

/** @internal Does some work on the member `owner`, and puts that before the field of any error. */
export function within<T>(owner: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof CairnError)) throw error;
    const joint = !error.field || error.field.startsWith("[") ? "" : ".";
    const message = error.field ? owner + joint + error.message : `${owner}: ${error.message}`;
    throw new CairnError(error.code, owner + joint + error.field, message);
  }
}
