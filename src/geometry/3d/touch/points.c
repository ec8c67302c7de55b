// Reduces contact points to four: the deepest, the farthest from it, and the two that then add the most area.
#include "geometry/3d/touch/points.h"

// Scores within this factor of the best are a tie, and the first point wins it. Otherwise rounding would choose
// between equals anew in each step.
#define TIE 0.98f

// Four candidates. The last block is filled up with copies.
typedef struct Block {
    Bundle positions; // From the first point chosen, once there is one.
    Quad separations;
    Quad weights; // A point that is still some way off counts for less than one that carries load.
    Quad scores;
} Block;

typedef struct Candidates {
    Block blocks[MAX_CANDIDATES / 4], *end;
    float negligible; // A distance.
} Candidates;

// The index of the best score if it is positive, or NONE.
ALWAYS_INLINE uint32_t best_of(const Candidates *candidates) {
    Quad top = quad_splat(0);
    for (const Block *block = candidates->blocks; block < candidates->end; ++block)
        top = quad_max(top, block->scores);
    top = quad_top(top) * TIE;
    for (const Block *block = candidates->blocks; block < candidates->end; ++block) {
        uint32_t winners = quad_bits(block->scores > top);
        if (winners)
            return 4 * (uint32_t)(block - candidates->blocks) + (uint32_t)__builtin_ctz(winners);
    }
    return NONE;
}

// Of the points that are as good as the deepest, takes the outermost: one in the middle of a flat contact is wasted.
ALWAYS_INLINE uint32_t choose_deepest(Candidates *candidates, const Quad *points, uint32_t count, float slop) {
    Quad low = points[0], high = points[0];
    candidates->end = candidates->blocks;
    for (uint32_t first = 0; first < count; first += 4) {
        Quad a = points[first], b = points[uint_min(first + 1, count - 1)];
        Quad c = points[uint_min(first + 2, count - 1)], d = points[uint_min(first + 3, count - 1)];
        low = quad_min(low, quad_min(quad_min(a, b), quad_min(c, d)));
        high = quad_max(high, quad_max(quad_max(a, b), quad_max(c, d)));
        candidates->end->positions = bundle_of(a, b, c, d);
        candidates->end++->separations = (Quad){a[3], b[3], c[3], d[3]};
    }
    Bundle centre = bundle_splat((low + high) * 0.5f);
    float deepest = low[3], touching = float_max(deepest, 0), scale = 0.2f * slop + FLT_MIN;
    for (Block *block = candidates->blocks; block < candidates->end; ++block) {
        Bundle offsets = bundle_sub(block->positions, centre);
        Quad scores = bundle_dot(offsets, offsets) + 1e-20f;
        block->scores = quad_select(block->separations <= deepest + 0.01f * slop, scores, quad_splat(0));
        block->weights = scale / (scale + quad_max(block->separations - touching, quad_splat(0)));
    }
    return best_of(candidates);
}

ALWAYS_INLINE uint32_t choose_farthest(Candidates *candidates, Quad first) {
    float negligible = candidates->negligible * candidates->negligible;
    for (Block *block = candidates->blocks; block < candidates->end; ++block) {
        block->positions = bundle_sub(block->positions, bundle_splat(first));
        block->scores = (bundle_dot(block->positions, block->positions) - negligible) * block->weights;
    }
    return best_of(candidates);
}

// The farthest from the line to the second point. Failing that, the farthest along it the other way.
ALWAYS_INLINE uint32_t choose_widest(Candidates *candidates, Quad second, Quad normal) {
    Quad side = quad_cross(second, normal);
    float negligible = candidates->negligible * quad_length(second);
    for (Block *block = candidates->blocks; block < candidates->end; ++block)
        block->scores = (quad_abs(bundle_apply(block->positions, side)) - negligible) * block->weights;
    uint32_t widest = best_of(candidates);
    if (widest != NONE)
        return widest;
    for (Block *block = candidates->blocks; block < candidates->end; ++block)
        block->scores = (-bundle_apply(block->positions, second) - negligible) * block->weights;
    return best_of(candidates);
}

ALWAYS_INLINE uint32_t choose_outside(Candidates *candidates, Quad second, Quad third, Quad normal) {
    Quad up = quad_dot(quad_cross(second, third), normal) < 0 ? -normal : normal;
    Quad beside_second = quad_cross(second, up), beside_third = quad_cross(up, third);
    float area = quad_dot(second, beside_third);
    float negligible = candidates->negligible * float_sqrt(float_max(quad_dot(second, second), quad_dot(third, third)));
    for (Block *block = candidates->blocks; block < candidates->end; ++block) {
        // The areas that a point makes with the three sides add up to the triangle's.
        Quad one = bundle_apply(block->positions, beside_second), other = bundle_apply(block->positions, beside_third);
        block->scores = (quad_max(quad_max(one, other), area - one - other) - negligible) * block->weights;
    }
    return best_of(candidates);
}

void patch_choose_points(Patch *patch, const Quad *points, uint32_t count, float slop) {
    Candidates candidates;
    candidates.negligible = welding_distance(slop);
    Quad normal = quad_from(patch->normal), chosen[MAX_POINTS];
    patch->point_count = 0;
    uint32_t next = choose_deepest(&candidates, points, count, slop);
    UNROLLED(4)
    for (uint32_t i = 0; i < MAX_POINTS; ++i) {
        if (next == NONE)
            return;
        chosen[i] = points[next];
        patch_set_point(patch, patch->point_count++, chosen[i]);
        if (i == 0)
            next = choose_farthest(&candidates, chosen[0]);
        else if (i == 1)
            next = choose_widest(&candidates, chosen[1] - chosen[0], normal);
        else if (i == 2)
            next = choose_outside(&candidates, chosen[1] - chosen[0], chosen[2] - chosen[0], normal);
    }
}
