// The rows that the world keeps for systems. See kind.h.
#pragma once

#include "base/algebra.h"
#include "base/table.h"

// Systems take their turns in this order. Saves go by their names, and scenes' attachments by their numbers.
enum { KIND_SERVO, KIND_WATER, KIND_VEHICLE, KIND_RAGDOLL, KIND_CHARACTER, KIND_STREAM, KIND_DESTRUCTIBLE, KIND_COUNT };

// A character, a vehicle or the like. All kinds share one pool of ids.
typedef struct Object {
    uint32_t next;       // Of those that live in its body. In a free row, the next free one.
    uint32_t generation; // Zero while the id is free.
    uint32_t kind;
    uint32_t blueprint;  // An asset: its definition.
    uint32_t body;       // That it lives in, or NONE.
    uint32_t state;      // In its population's `states`.
    uint32_t first_item; // In its population's `items`, or NONE.
    uint32_t place;      // In its population's `awake`, or NONE.
    uint64_t key;
    uint64_t settings_hash;
    uint64_t digest; // Its share of State.digest.
    bool is_written; // It is in `written_objects`.
} Object;

// Begins each row of `items`.
typedef struct ItemHead {
    _Alignas(8) uint32_t next; // Of the object's, or of the free ones.
    uint32_t prop;             // Or NONE.
} ItemHead;

// Says that a dynamic body leans on a collider which it does not touch, as a car does through a wheel. It then wakes as
// if they did touch, and shares an island with a support that is dynamic. Each body lists its props by their ends:
// twice the prop's id, plus one for the support.
typedef struct Prop {
    uint32_t next[2], previous[2];
    uint32_t bodies[2]; // The first is NONE while it holds nothing up.
    uint32_t collider;
    bool joins; // Whether the support is dynamic.
} Prop;

// One kind's objects. Its tables join the store when the first is made.
typedef struct Population {
    const struct Kind *kind; // NULL until then.
    Table states, items;     // Pools.
    Table by_key;
    Table awake;   // The objects whose bodies are awake, and those that have no body.
    Buffer muster; // Those in key order, during a step.
    uint32_t muster_count;
    Buffer scratch; // The system's own, from one step's `reserve` to its `finish`.
} Population;
