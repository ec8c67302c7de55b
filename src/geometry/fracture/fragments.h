// Lists of convex pieces: what is to be split, and what that gives.
#pragma once

#include "geometry/compound.h"

typedef struct Fragment {
    ShapeDef shape;
    Transform pose;
    cn_material_id material; // The innermost that a compound named, or zero.
    uint32_t source;         // The caller's own, which a split passes on.
    const Geometry *facets;  // Once fragment_facet has been called: its shape as a plain hull.
} Fragment;

// Start with `memory` set and the rest zero. It holds a reference to all its geometry.
typedef struct Fragments {
    Memory *memory;
    Buffer buffer;
    uint32_t count;
} Fragments;

static inline Fragment *fragment_at(const Fragments *fragments, uint32_t index) {
    return (Fragment *)fragments->buffer.data + index;
}

// Whether a checked shape is convex and solid, or is a compound of such.
bool shape_can_split(const ShapeDef *shape) PER_DIMENSION(shape_can_split);

// Adds such a shape, or each that is in it. It fails beyond CN_MAX_PIECES.
cn_status fragments_add(Fragments *fragments, Fragment fragment, cn_error *error) PER_DIMENSION(fragments_add);

// Gives a fragment its facets, if it has none. Those of a round shape have its volume and its centre.
cn_status fragment_facet(Memory *memory, Fragment *fragment, cn_error *error) PER_DIMENSION(fragment_facet);

// Drops all from that index on; and the second, all of them and their room.
void fragments_truncate(Fragments *fragments, uint32_t count) PER_DIMENSION(fragments_truncate);
void fragments_release(Fragments *fragments) PER_DIMENSION(fragments_release);

Bounds fragment_bounds(const Fragment *fragment) PER_DIMENSION(fragment_bounds);

// Its centre is in the frame that the fragment's pose is in, and its inertia is not.
Solid fragment_solid(const Fragment *fragment) PER_DIMENSION(fragment_solid);
