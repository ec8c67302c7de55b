// How collide() and sweep() take shapes apart, and what their steps share.
#pragma once

#include "geometry/meet/harvest.h"

// collide() for any two shapes.
uint32_t collide_parts(const Approach *approach, const Mender *mender, Patch *patches, float *clearance)
    PER_DIMENSION(collide_parts);

// sweep() for an obstacle that is a compound, and for a moving shape that has parts.
float sweep_past_children(const Shape *obstacle, const Passage *passage, float limit)
    PER_DIMENSION(sweep_past_children);
float sweep_parts(const Shape *obstacle, const Passage *passage, float limit) PER_DIMENSION(sweep_parts);

// Two parts, at any depth in the shapes that a harvest is for.
typedef struct Meeting {
    Approach approach;
    Transform frame;     // Of its a, in the outermost a.
    uint32_t numbers[2]; // The first of each, in the outermost.
    Harvest *harvest;
    const Mender *mender; // For patches of the outermost shapes, or NULL.
} Meeting;

// Mends, and gives the harvest, a patch that is in the meeting's frame, and has the numbers within its two shapes.
void meeting_keep(const Meeting *meeting, Patch patch) PER_DIMENSION(meeting_keep);

static inline void meeting_note_gap(const Meeting *meeting, float gap) {
    meeting->harvest->clearance = float_min(meeting->harvest->clearance, gap);
}

// Both take a mesh or a height field as b. The first has a convex shape or a plane as a, and the second a surface too.
void meet_solid_with_facets(const Meeting *meeting) PER_DIMENSION(meet_solid_with_facets);
void meet_surfaces(const Meeting *meeting) PER_DIMENSION(meet_surfaces);

// Two sheets that touched would not know their sides, so they rest this far apart.
static inline float sheet_gap(const Approach *approach) { return 0.5f * approach->slop; }

static inline Bounds own_bounds(const Shape *shape) {
    return shape_bounds(shape, (Transform){.rotation = ROT_IDENTITY});
}

static inline float shape_span(const Shape *shape) {
    Bounds bounds = own_bounds(shape);
    return vec_length(vec_sub(bounds.high, bounds.low));
}

// Visits the parts of a shape at `pose` that may be within `region`, which is in the frame that the pose is in. Unlike
// turning the region into the shape's frame, this stays tight when the region is a floor or a plane.
void visit_parts_within(const Shape *shape, Transform pose, Bounds region, PartVisit *visit, void *context)
    PER_DIMENSION(visit_parts_within);

// Visit the parts of one shape that the other may come within the margin of.
void visit_parts_of_a(const Approach *approach, PartVisit *visit, void *context) PER_DIMENSION(visit_parts_of_a);
void visit_parts_of_b(const Approach *approach, PartVisit *visit, void *context) PER_DIMENSION(visit_parts_of_b);
