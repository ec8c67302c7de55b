// The coordinates between a base and one link, as the unknowns of a search: their limits, and how they move the link.
#pragma once

#include "world/articulations/kinematics.h"

// A limb lives on the stack, since a query may not allocate.
enum { MAX_UNKNOWNS = 256 };

// Lengths are in units of the limb's span, so that the search goes alike at any size.
typedef struct Unknown {
    double value, last, best, start;
    double low, high;   // Both are the start in one that is held.
    float column[AXES]; // What a unit of it does to the link's point and rotation, in the link's axes.
    float cone[2];      // In the first of a swing's two: one over the cone's half-angles, which may be zero.
    uint32_t index;     // Among the articulation's coordinates.
    uint8_t row;
    bool leads_swing; // The next is the other part of the same swing.
} Unknown;

typedef struct Limb {
    const World *world;
    const ReachDef *goal;
    uint32_t last_joint;
    Transform aim; // The goal as the base sees it.
    float span;
    uint32_t count;
    Unknown unknowns[MAX_UNKNOWNS];
} Limb;

typedef struct Miss {
    float error[AXES]; // From the link to the goal, as the columns are.
    float distance, angle;
    double size; // Of the whole error.
} Miss;

// The goal is checked. It fails if that has the wrong link, or one too far out.
cn_status limb_make(const World *world, uint32_t index, const ReachDef *goal, Limb *limb) PER_DIMENSION(limb_make);

// Brings the values within their limits.
void limb_confine(Limb *limb) PER_DIMENSION(limb_confine);

// Works out the miss and the columns at the present values.
Miss limb_pose(Limb *limb) PER_DIMENSION(limb_pose);

// What one of an unknown's units is in metres or radians.
static inline float unknown_unit(const Limb *limb, const Unknown *unknown) {
    return unknown->row < FIRST_TURN ? limb->span : 1;
}

// One on the edge of the cone.
static inline double cone_fullness(const Unknown *swing) {
    double y = swing[0].value * swing->cone[0], z = swing[1].value * swing->cone[1];
    return double_sqrt(y * y + z * z);
}
