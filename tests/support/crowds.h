// Keyed scenes, as lists that can be created in any order. The large ones are enough to bring in threads.
#pragma once

#include "support/worlds.h"

enum { FIGURE_PIECES = 3 };

typedef struct Figure {
    BodyDef def;
    ColliderDef pieces[FIGURE_PIECES];
    uint32_t piece_count;
} Figure;

typedef struct Crowd {
    Figure *figures;
    uint32_t count;
    const Geometry *hull, *ground;
    Random random;
} Crowd;

// Its keys count up from FIRST_CROWD_KEY, in the order that figures are added.
#define FIRST_CROWD_KEY 10000

Crowd crowd_make(uint64_t seed);
void crowd_release(Crowd *crowd);

// Each adds to the crowd, on its own floor, whose top is at the height `level`.
void crowd_add_stacks(Crowd *crowd, double level, uint32_t stack_count); // Small islands, some on moving platforms.
void crowd_add_wall(Crowd *crowd, double level, uint32_t width, uint32_t height); // One island of bricks.
void crowd_add_tray(Crowd *crowd, double level, uint32_t load_count);   // One body with more contacts than colours.
void crowd_add_rubble(Crowd *crowd, double level, uint32_t body_count); // Thrown onto uneven ground.
void crowd_add_jumble(Crowd *crowd, double level, uint32_t body_count); // Of every kind, overlapping, some asleep.

// With `shuffle` NULL, in the order of the keys.
void crowd_create(const Crowd *crowd, World *world, Random *shuffle);

// The colliders one at a time, in a random order. Each body comes with the first of its own.
void crowd_create_piecemeal(const Crowd *crowd, World *world, Random *shuffle);
