// Finds where two shapes touch, or are about to. Everything is in the first shape's frame.
#pragma once

#include "geometry/shape.h"

#include DIMENSION_FILE(geometry, touch_cache.h)

typedef struct Approach {
    const Shape *a, *b;
    Transform pose; // Of b.
    Vec motion;     // How far b is expected to travel in the step.
    float margin;   // Points this near count even when they are not closing. At least `slop`.
    float slop;
} Approach;

typedef struct PatchPoint {
    Vec position;     // On b's surface, where b is now.
    float separation; // Along the normal, now. Negative in overlap.
} PatchPoint;

// Points that share a normal.
typedef struct Patch {
    Vec normal; // From a towards b.
    Vec lead;   // The part of the motion after which the patch was found; zero if it was found where b is now.
    uint32_t point_count;
    PatchPoint points[MAX_POINTS];
    uint32_t parts[2]; // Of a and of b, at the deepest point: see parts.h. Parts of two materials share no patch.
} Patch;

static inline float patch_separation(const Patch *patch) {
    float least = patch->points[0].separation;
    for (uint32_t i = 1; i < patch->point_count; ++i)
        least = float_min(least, patch->points[i].separation);
    return least;
}

// Writes the patches and returns how many: at most MAX_PATCHES if either shape has parts, else at most one.
//
// Shapes within the margin give a patch, and so do shapes that the motion would bring together. When they are more
// than the slop apart and closing fast enough to meet, b is advanced along the motion: if it passes without touching
// there is no patch, and otherwise the patch is that of the impact. So a patch never deflects what would have missed.
//
// When it returns 0, `clearance` is a distance that the shapes are at least apart now, or zero.
uint32_t collide(const Approach *approach, TouchCache *cache, Patch *patches, float *clearance) PER_DIMENSION(collide);

// Sees the patch of each pair of convex parts before any is merged with another or crowded out. It returns whether it
// has changed the patch, which may then have no points. See seam.h.
typedef struct Mender {
    bool (*mend)(void *context, Patch *patch);
    void *context;
    bool sees_all; // Otherwise it is spared what a convex b finds where a is a smooth surface.
} Mender;

// As collide(). The mender may be NULL.
uint32_t collide_mended(const Approach *approach, const Mender *mender, TouchCache *cache, Patch *patches,
                        float *clearance) PER_DIMENSION(collide_mended);

// The same approach from b's side, where it is a that moves and that has the points.
Approach approach_exchanged(const Approach *approach) PER_DIMENSION(approach_exchanged);

// Takes a patch to the other side. `pose` is that of the frame that it is in, as seen from there.
void patch_exchange(Patch *patch, Transform pose) PER_DIMENSION(patch_exchange);

// A shape that moves at a steady rate and turns at a steady rate about a pivot.
typedef struct Passage {
    const Shape *shape; // Any but a plane.
    Transform start;
    Vec pivot; // At the start.
    Vec motion;
    Spin turn;
    float depth; // How far it may sink in: positive, and under the inner radius of a convex shape that has one.
    float slop;
} Passage;

// The fraction of the passage, up to `limit`, that keeps the shape from sinking deeper than `depth` into `obstacle`,
// which is any shape. Sliding along a surface or leaving it is no hindrance. Where it starts about that deep or
// deeper, it is only kept from carrying its centre into or through the obstacle.
float sweep(const Shape *obstacle, const Passage *passage, float limit) PER_DIMENSION(sweep);
