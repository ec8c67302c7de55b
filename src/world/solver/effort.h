// Effort by need: what an island's own loads call for beyond the world's settings. See docs/effort.md.
//
// A body's or a joint's need is the error that its load would cause at those settings, over the error that would show.
// Each level of effort doubles the frequency of an island's contacts and joints, and so quarters that error.
#pragma once

#include "world/step.h"

enum { TOP_LEVEL = 6, LEVEL_COUNT };

// Needs are cut to this, so that the highest soon passes.
#define GREATEST_NEED 4096.0f

// A contact or a joint that gives by this many slops shows.
#define VISIBLE_SLOPS 1.5f

// A body that is this much heavier than one that it touches can crush it faster than a need would rise.
#define CRUSHING_MASS_RATIO 20.0f

// What is solved directly counts for this much against the cap, beside what is iterated.
enum { DIRECT_JOINT_WEIGHT = 16, DIRECT_CONTACT_WEIGHT = 32 };

// The least level that meets a need.
static inline uint32_t grade_of(float need) {
    uint32_t grade = 0;
    while (grade < TOP_LEVEL && need > (float)(1u << 2 * grade))
        ++grade;
    return grade;
}

// A large island that no need could get more for has its needs measured once in this many ticks.
enum { SPENT_GAUGING_TICKS = 8 };

// What the kernels tell of a batch's needs.
enum { NEEDS_PRESENT = 1, NEEDS_REGRADED = 2 };

// A contact or a joint as a stiff, heavily damped spring, in the form of Erin Catto's soft constraints.
typedef struct Softness {
    float rate;       // The push-out speed for each metre of overlap.
    float least_bias; // The limit on that speed, negated. Both have the scale in them.
    float scale;      // The part that is applied of the impulse that a rigid contact would come to.
} Softness;

// The same spring where it is solved directly, for a unit of mass. It is the same at every level.
typedef struct Firmness {
    float gain; // Its impulse for a unit of speed.
    float rate; // The speed at which it gives none, for each metre that it is out.
} Firmness;

// What turns a level's impulses into needs.
typedef struct Gauge {
    // How far a contact between dynamic bodies, a fixed one and a joint would give at level zero, for an impulse that
    // is worth 1 m/s to their ends.
    float contact_give[2], joint_give;
    float stiffening; // How much less they give at this level.
    float visible;    // The distance that shows, at a scale of one.
    float fading;     // The part of a need that outlasts its cause by a step.
    float rising;     // The part of a greater need that is taken on in a step.
} Gauge;

uint32_t level_substeps(const World *world, uint32_t level) PER_DIMENSION(level_substeps);

struct Solver;

// Fills in all that follows from the level and from the step's length.
void level_tune(struct Solver *solver, uint32_t level) PER_DIMENSION(level_tune);
