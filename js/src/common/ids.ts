// Ids, and the other small types that both dimensions share.

declare const kind: unique symbol;

/**
 * A whole number below 2^53; zero stands for none. It goes stale with its object, and is good again after a restore to
 * a time when the object existed. A plain number will do for one, but an id of another kind will not.
 */
export type Id<Kind extends string> = number & { readonly [kind]?: Kind };

export type BodyId = Id<"body">;
export type ColliderId = Id<"collider">;
export type JointId = Id<"joint">;
export type ArticulationId = Id<"articulation">;
export type CharacterId = Id<"character">;
export type VehicleId = Id<"vehicle">;
export type RagdollId = Id<"ragdoll">;
export type WaterId = Id<"water">;
export type ServoId = Id<"servo">;
export type StreamId = Id<"stream">;
export type DestructibleId = Id<"destructible">;
export type CheckpointId = Id<"checkpoint">;

/** In a definition, an object may also be named by the text that was its `id`, as in a scene. */
export type BodyRef = BodyId | string;
export type JointRef = JointId | string;

/** As in a scene, text is decimal or hexadecimal. A number must be below 2^53. */
export type Whole = number | bigint | string;

/** Whether an edit wakes the body and those that it touches. */
export type Wake = "wake" | "let_sleep";

export type Bytes = ArrayBuffer | ArrayBufferView;
