// Cuts a convex polygon down by planes, as Sutherland and Hodgman do it. It may be only a segment or a point.
#pragma once

#include "geometry/3d/touch/core.h"

// Of the most that a polygon has. One that would have more loses those that matter least.
enum { OUTLINE_CORNERS = 32 };

// Four planes that face outwards. One whose side is zero cuts nothing.
typedef struct Fence {
    Bundle sides;
    Quad limits;
    Quad allowances; // Corners this far outside are kept, so that rounding does not decide for faces that are flush.
} Fence;

static inline float fence_allowance(float slop) { return 0.02f * slop; }

// Stands along `up` on edges that run counter-clockwise about it.
ALWAYS_INLINE Fence fence_on_edges(Bundle starts, Bundle ends, Quad up, float slop) {
    Bundle sides = bundle_cross(bundle_sub(ends, starts), bundle_splat(up)), sizes = bundle_abs(sides);
    return (Fence){sides, bundle_dot(sides, starts),
                   quad_max(sizes.x, quad_max(sizes.y, sizes.z)) * fence_allowance(slop)};
}

// The same on up to four edges of a face, from its corner `first` on.
ALWAYS_INLINE Fence fence_of_face(const CorePair *pair, const Face *face, uint32_t first, Quad up) {
    Quad posts[5];
    UNROLLED(5)
    for (uint32_t i = 0; i < 5; ++i)
        posts[i] = face_corner(pair, face, first + i < face->count ? first + i : 0);
    return fence_on_edges(bundle_of(posts[0], posts[1], posts[2], posts[3]),
                          bundle_of(posts[1], posts[2], posts[3], posts[4]), up, pair->approach->slop);
}

ALWAYS_INLINE Quad fence_excess(const Fence *fence, Quad point) {
    return bundle_apply(fence->sides, point) - fence->limits;
}

// A bit for each plane that keeps the point out.
ALWAYS_INLINE uint32_t fence_bars(const Fence *fence, Quad point) {
    return quad_bits(fence_excess(fence, point) > fence->allowances);
}

// Writes the corners of the part that is inside the fence, and returns how many. `kept` may be `corners`.
uint32_t outline_cut(const Quad *corners, uint32_t count, const Fence *fence, Quad *kept) PER_DIMENSION(outline_cut);

// Writes the face's corners and returns how many. Of too many it gives an even sample that includes `vertex`.
uint32_t outline_of_face(const CorePair *pair, const Face *face, uint32_t vertex, Quad *corners)
    PER_DIMENSION(outline_of_face);
