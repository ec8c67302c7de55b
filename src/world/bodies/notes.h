// Notes: forces, targets and drops that wait for the next step, and which resting bodies count as moved.
#pragma once

#include "world/world.h"

// NULL if the body has none.
const Note *note_find(const World *world, uint32_t body) PER_DIMENSION(note_find);

// Both make the note if need be. The second lists the body as moved until the next step has been seen.
Note *note_write(World *world, uint32_t body) PER_DIMENSION(note_write);
Note *note_moved(World *world, uint32_t body) PER_DIMENSION(note_moved);

// Keeps a body that the last step moved listed until the next step.
void note_moved_already(World *world, uint32_t body) PER_DIMENSION(note_moved_already);

// Call when a body starts or stops reading as asleep.
void note_turned(World *world, uint32_t body) PER_DIMENSION(note_turned);

// Zero ends a drop.
void note_set_drop_time(World *world, uint32_t body, float seconds) PER_DIMENSION(note_set_drop_time);

void note_cancel(World *world, uint32_t body, uint32_t flags) PER_DIMENSION(note_cancel);
void note_remove(World *world, uint32_t body) PER_DIMENSION(note_remove);

// The velocity that takes a body to its target in the given time.
Velocity note_velocity(const Note *note, const Motion *motion, float seconds) PER_DIMENSION(note_velocity);

// What a body will start a step of that length with, which for a kinematic one may come from its note.
Velocity coming_velocity(const World *world, uint32_t body, float seconds) PER_DIMENSION(coming_velocity);

// A step lends kinematic bodies the velocities that their targets need before it looks for contacts, and takes them
// back if it fails. When it has solved, it puts them on their targets and clears what was for this step only.
void notes_lend_velocities(World *world, float seconds) PER_DIMENSION(notes_lend_velocities);
void notes_take_back_velocities(World *world) PER_DIMENSION(notes_take_back_velocities);
void notes_settle(World *world, float seconds) PER_DIMENSION(notes_settle);

// Whether it was created, teleported or put to sleep since the last step.
static inline bool note_is_listed(const World *world, uint32_t body) {
    const Note *note = note_find(world, body);
    return note && note->listed_until > world->state->tick + 1;
}

static inline bool note_has(const World *world, uint32_t body, uint32_t flags) {
    const Note *note = note_find(world, body);
    return note && (note->flags & flags);
}
