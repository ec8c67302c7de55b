// Keeps a swept shape's centre on its own side of a facet, however deep the rest of it has sunk.
#pragma once

#include "geometry/collide.h"

// The part of the way from one point to another at which the line meets the facet, or more than 1.
typedef float FacetCrossing(const void *facet, Vec from, Vec to);

static inline Vec passage_point_at(const Passage *passage, Vec point, float fraction) {
    Vec arm = vec_sub(point, passage->pivot);
    if (!vec_equal(arm, vec_splat(0)))
        arm = rot_apply(rot_from_turn(spin_scale(passage->turn, fraction)), arm);
    return vec_add_scaled(vec_add(passage->pivot, arm), passage->motion, fraction);
}

// Follows the centre in chords, more of them the more its path curves, and lowers the limit to halfway to a crossing.
// Every facet must see the same chords, so they divide `span`, which is the limit that the sweep began with.
ALWAYS_INLINE float guard_centre(const Passage *passage, Vec centre, float span, float limit, FacetCrossing *crossing,
                                 const void *facet) {
    float angle = spin_length(passage->turn) * span;
    float sag = 0.125f * angle * angle * vec_length(vec_sub(centre, passage->pivot));
    int chord_count = 1 + (int)float_min(float_sqrt(sag / passage->depth), 15);
    float step = span / (float)chord_count;
    Vec from = centre;
    for (int chord = 0; chord < chord_count; ++chord) {
        Vec to = passage_point_at(passage, centre, step * (float)(chord + 1));
        float part = crossing(facet, from, to);
        if (part <= 1 && step * ((float)chord + part) <= 1.00001f * limit)
            return float_min(step * ((float)chord + 0.5f * part), limit);
        from = to;
    }
    return limit;
}
