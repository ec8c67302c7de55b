// Blows: what sweeps found in the last step. Each is a swept impact, or a pass through something that lets a body by.
//
// Once they are settled, two colliders have one blow, and it is in the table twice: with each of them as side a. The
// rows are in the order of events, so a body's are together.
#pragma once

#include "world/events/event.h"

// The table needs this many rows for each blow that is noted: it is mirrored, and then sorted.
enum { ROWS_FOR_A_BLOW = 4 };

// Room must have been made.
static inline void blow_note(World *world, const Event *blow) { *(Event *)table_push(&world->blows) = *blow; }

void blows_settle(World *world) PER_DIMENSION(blows_settle);

// The first row that does not come before these sides' keys.
uint32_t blows_from(const World *world, const CN(event_side) * a, const CN(event_side) * b) PER_DIMENSION(blows_from);

static inline const Event *blow_read(const World *world, uint32_t row) { return table_read(&world->blows, row); }

// The row that is the way round that an event is.
static inline bool blow_is_original(const Event *blow) { return blow->told.a.body_key < blow->told.b.body_key; }
