// Keyed scenes, as lists that can be created in any order. The large ones are enough to bring in threads.
#pragma once

#include "support/random_joints.h"

enum { FIGURE_PIECES = 3 };

typedef struct Figure {
    BodyDef def;
    ColliderDef pieces[FIGURE_PIECES];
    uint32_t piece_count;
} Figure;

// A joint, whose ends are the places of figures in their crowd, or NONE for the world.
typedef struct Tie {
    JointDef def;
    uint32_t ends[2];
    Vec points[MOST_DRAWN_POINTS];
} Tie;

typedef struct Crowd {
    Figure *figures;
    Tie *ties;
    uint32_t count, tie_count;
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

// These have joints of every type, side by side and with all their features mixed.
void crowd_add_hub(Crowd *crowd, double level, uint32_t spoke_count); // One body with more joints than colours.
void crowd_add_ties(Crowd *crowd, uint32_t count); // Each joins a figure to the next, or to the world.

// One island, hanging in the air. One joint in `period` is as above, and the others are plain point joints.
void crowd_add_net(Crowd *crowd, double level, uint32_t side, uint32_t period);

// Takes away what sets joints at odds: bodies' locks, limits that start out of reach, and sharp bends in paths.
void crowd_ease(Crowd *crowd);

// With `shuffle` NULL, in the order of the keys.
void crowd_create(const Crowd *crowd, World *world, Random *shuffle);

// The colliders one at a time, in a random order. Each body comes with the first of its own.
void crowd_create_piecemeal(const Crowd *crowd, World *world, Random *shuffle);
