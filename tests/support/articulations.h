// Short ways to make, read and write articulations through the public API, alike in both dimensions.
#pragma once

#include "support/joints.h"

typedef CN(articulation_def) ArticulationDef;
typedef CN(articulation_id) ArticulationId;
typedef CN(reach_def) ReachDef;
typedef CN(link) Link;

enum { MOST_LINKS = 16, MOST_COORDINATES = 6 * MOST_LINKS };

ArticulationDef articulation_of(const JointId *joints, uint32_t count);
ArticulationId add_articulation(World *world, ArticulationDef def);

typedef struct Coordinates {
    uint32_t count;
    double positions[MOST_COORDINATES], velocities[MOST_COORDINATES], targets[MOST_COORDINATES];
    double forces[MOST_COORDINATES];
    cn_motor motors[MOST_COORDINATES];
    cn_spring springs[MOST_COORDINATES];
    cn_limits limits[MOST_COORDINATES];
} Coordinates;

// The rest of each array is zero.
Coordinates coordinates_of(const World *world, ArticulationId id);

// TRY_WRITE(world, id, 2, .positions = NUMBERS_OF(0, 1))
#define NUMBERS_OF(...) ((const double[]){__VA_ARGS__})
#define TRY_WRITE(world, id, ...) CN(articulation_write)(world, id, &(cn_coordinate_values){__VA_ARGS__}, CN_WAKE)
#define WRITE(world, id, ...) assert_ok(world, TRY_WRITE(world, id, __VA_ARGS__))

// Links of one length and of 1 kg, laid along X from the world's origin and hinged about Z. Each has its origin and its
// mass centre at its middle.
typedef struct Arm {
    World *world;
    ArticulationId id;
    BodyId bodies[MOST_LINKS];
    JointId joints[MOST_LINKS];
} Arm;

// The first leaves out the articulation.
Arm make_loose_arm(World *world, uint32_t count, float length);
Arm make_arm(World *world, uint32_t count, float length);
