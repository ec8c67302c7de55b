// The contact between two facets, which have no inside to say which way they should part.
#pragma once

#include "geometry/collide.h"
#include "geometry/meet/plate.h"

// One of the two, and the surface that it belongs to.
typedef struct PlateSide {
    Plate plate;
    bool is_outer; // What is behind its normal is taken to be solid, so it pushes only from the front.
    const Shape *surface;
    const Vec *corners; // In the surface's frame.
    Rot rotation;       // Of the surface.
} PlateSide;

typedef struct PlatePair {
    PlateSide a, b;
    const Approach *approach; // For its motion, margin and slop.
    float skin;               // How far apart they rest.
    float thickness;          // How far behind an outer facet another may be and still be pushed back.
    // The middle of the smaller surface, to which the other is on the far side of facets that have crossed.
    Vec middle;
    bool is_b_smaller;
    bool is_tangled; // The middle decides for facets that have not crossed too.
} PlatePair;

// Returns whether there is a patch, whose parts it leaves unset, and always sets `gap`, which is at most the distance.
bool plates_touch(const PlatePair *pair, Patch *patch, float *gap) PER_DIMENSION(plates_touch);

// Whether each passes through the other, by more than the depth.
bool plates_cross(const Plate *a, const Plate *b, float depth) PER_DIMENSION(plates_cross);

// Gives a patch that has its normal the points where b, moved by the patch's lead, is over the face of a, or a over the
// face of b, or else where their nearest edges pass. `separation` is that of the edges, where b is now.
void plate_points_on_face(const PlatePair *pair, bool is_face_of_b, Patch *patch) PER_DIMENSION(plate_points_on_face);
void plate_point_on_edges(const PlatePair *pair, float separation, Patch *patch) PER_DIMENSION(plate_point_on_edges);
