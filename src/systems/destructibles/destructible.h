// What the parts of the system share. A destructible's pieces are its body's colliders, and its definition lists the
// unbroken bonds.
#pragma once

#include "geometry/fracture/bonds.h"
#include "world/systems/object.h"

typedef CN(destructible_def) DestructibleDef;
typedef CN(anchor) Anchor;
typedef CN(damage) Damage;
typedef CN(cut) Cut;

// The places of two of the fields in their table.
enum { DESTRUCTIBLE_ANCHORS = OBJECT_FIELD_COUNT + 9, DESTRUCTIBLE_BONDS };

// How long a thrown piece is without friction, in seconds: see slip.c.
#define SLIP_TIME 0.3f

typedef struct Destructible {
    float slip_time; // That it has left.
} Destructible;

extern const Kind destructible_kind PER_DIMENSION(destructible_kind);
extern const FieldTable destructible_fields PER_DIMENSION(destructible_fields);
extern const FieldTable destructible_memory_fields PER_DIMENSION(destructible_memory_fields);
extern const FieldTable damage_fields PER_DIMENSION(damage_fields);
extern const FieldTable cut_fields PER_DIMENSION(cut_fields);

cn_status destructible_check(World *world, uint32_t object, const void *given) PER_DIMENSION(destructible_check);
cn_status destructible_build(World *world, uint32_t object, void *def) PER_DIMENSION(destructible_build);
cn_status destructible_change(World *world, uint32_t object, const void *old, FieldSet changed)
    PER_DIMENSION(destructible_change);
cn_status destructible_damage(World *world, uint32_t object, const void *damage) PER_DIMENSION(destructible_damage);
cn_status destructible_cut(World *world, uint32_t object, const void *cut) PER_DIMENSION(destructible_cut);

// What a blow must close faster than to break a body. It is FLT_MAX if none can.
float breaking_speed(const World *world, uint32_t body) PER_DIMENSION(breaking_speed);

// Before the solve, has touches that are closing that fast raise events.
void destructibles_watch_touches(const Muster *muster) PER_DIMENSION(destructibles_watch_touches);

// Where the point of one of the last step's events now is. Side a's collider must still exist.
typedef struct Marks {
    Pos on_a, on_lighter;
} Marks;

Marks event_marks(const World *world, const CN(event) * event) PER_DIMENSION(event_marks);

// Whether any was struck in the last step, and what comes of that.
bool destructibles_were_struck(const World *world) PER_DIMENSION(destructibles_were_struck);
cn_status destructibles_take_blows(const Muster *muster) PER_DIMENSION(destructibles_take_blows);

// Before the solve, after the step, and when one stops slipping.
void destructibles_slip(const Muster *muster) PER_DIMENSION(destructibles_slip);
void destructibles_age(const Muster *muster) PER_DIMENSION(destructibles_age);
void destructible_grip(World *world, uint32_t object, bool with_body) PER_DIMENSION(destructible_grip);
