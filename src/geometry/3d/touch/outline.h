// A convex polygon that planes cut down, as Sutherland and Hodgman do it. It may be only a segment or a point.
#pragma once

#include "geometry/3d/touch/core.h"

// Rounding can make a cut cross every edge, which adds half as many corners again.
enum { OUTLINE_CORNERS = 32, OUTLINE_ROOM = OUTLINE_CORNERS * 3 / 2 + 1 };

typedef struct Outline {
    uint32_t count; // At most OUTLINE_CORNERS.
    uint32_t page;  // Each cut reads one page and writes the other.
    Vec pages[2][OUTLINE_ROOM];
} Outline;

// Corners this far outside a cut are kept, so that rounding does not decide the fate of faces that are flush.
static inline float outline_allowance(float slop) { return 0.02f * slop; }

// A face of too many corners gives an even sample of them that includes `vertex`.
void outline_of_face(Outline *outline, const CorePair *pair, const Face *face, uint32_t vertex)
    PER_DIMENSION(outline_of_face);

// Drops the corners that matter least until there are few enough.
void outline_thin(Outline *outline) PER_DIMENSION(outline_thin);

static inline Vec *outline_corners(Outline *outline) { return outline->pages[outline->page]; }

// Keeps the part where `excess` is not positive. It is inlined so that `excess` is.
ALWAYS_INLINE void outline_cut_by(Outline *outline, float (*excess)(Vec corner, Vec side, float limit), Vec side,
                                  float limit, float allowance) {
    if (outline->count == 0)
        return;
    const Vec *corners = outline->pages[outline->page];
    Vec *kept = outline->pages[outline->page ^= 1];
    uint32_t count = 0;
    Vec last = corners[outline->count - 1];
    float last_excess = excess(last, side, limit);
    for (uint32_t i = 0; i < outline->count; ++i) {
        Vec next = corners[i];
        float next_excess = excess(next, side, limit);
        if ((last_excess > allowance) != (next_excess > allowance) && float_min(last_excess, next_excess) < 0)
            kept[count++] = vec_add_scaled(last, vec_sub(next, last), last_excess / (last_excess - next_excess));
        kept[count] = next;
        count += !(next_excess > allowance);
        last = next;
        last_excess = next_excess;
    }
    outline->count = count;
    if (count > OUTLINE_CORNERS)
        outline_thin(outline);
}

static inline float plane_excess(Vec corner, Vec side, float limit) { return vec_dot(corner, side) - limit; }

// Keeps the part behind a plane.
ALWAYS_INLINE void outline_cut(Outline *outline, Vec side, float limit, float allowance) {
    outline_cut_by(outline, plane_excess, side, limit, allowance);
}
