// What queries and sensors ask of any two shapes. Everything is in the first shape's frame, and nothing is remembered.
#pragma once

#include "geometry/shape.h"

typedef struct Proximity {
    float distance;       // Zero where they touch or overlap.
    Vec point_a, point_b; // The nearest points. In overlap both are one point that the shapes share.
    Vec normal;           // From a towards b. In overlap, a way out.
    uint32_t parts[2];
} Proximity;

// Whether b, at `pose`, is within `limit` of a. With a limit of zero that is whether they overlap.
bool shapes_are_within(const Shape *a, const Shape *b, Transform pose, float limit, Proximity *proximity)
    PER_DIMENSION(shapes_are_within);

typedef struct Strike {
    float fraction; // Of the motion.
    Vec point;      // On a.
    Vec normal;     // From a towards b.
    uint32_t parts[2];
    bool starts_inside; // The fraction is then zero.
} Strike;

// Whether b meets a as it moves from `pose` by all of `motion`, the far end included, and where it first does.
bool shapes_strike(const Shape *a, const Shape *b, Transform pose, Vec motion, Strike *strike)
    PER_DIMENSION(shapes_strike);

// What a probe finds for one convex part of each shape.
typedef struct Finding {
    float distance;       // Between them, or along the motion in units of its length.
    Vec point_a, point_b; // Equal unless they are apart.
    Vec normal;           // From a towards b.
    uint32_t parts[2];
    bool overlaps; // They touch or overlap where they stand.
} Finding;

// The general form of the two calls above. No finding depends on the limit, but for whether it is within it.
typedef struct Probe {
    float limit;
    bool moves;
    bool wants_any; // The first finding ends the probe with a negative limit, and has no points or normal.
    // With a skin, motion ignores what it leaves, and faces that it runs along no deeper than that all the way.
    float skin, way;
    // Takes every finding. Without it the probe keeps the nearest, of the lowest parts, and lowers its limit to that.
    void (*report)(void *context, const Finding *finding);
    // May change the normal of an impact before it counts, or return false to have it passed over.
    bool (*amend)(void *context, Finding *finding);
    void *context;

    bool has_found;
    Finding nearest;
    uint32_t node_count, shape_count; // Raised for each that is tested.
} Probe;

void probe_shapes(Probe *probe, const Shape *a, const Shape *b, Transform pose, Vec motion) PER_DIMENSION(probe_shapes);

// A search for the nearest thing looks within a range that grows, so that a generous limit costs little.
#define FIRST_RANGE 0.25f
static inline float next_range(float range, float limit) { return range > 1e10f ? limit : float_min(2 * range, limit); }
