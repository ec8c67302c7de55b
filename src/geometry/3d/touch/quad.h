// Four floats in one register: a vector with a spare lane, or one number for each of four things.
//
// Unlike base/lanes.h the width is fixed, so lanes may mix and every target still does the same sums in the same order.
#pragma once

#include "base/algebra.h"

#include <string.h>

typedef float Quad __attribute__((vector_size(16)));
typedef int32_t QuadMask __attribute__((vector_size(16)));

// A scalar on either side of an operator is spread. Lanes 0 to 3 of a blend are a's, and 4 to 7 are b's.
#define quad_shuffle(a, i, j, k, l) __builtin_shufflevector(a, a, i, j, k, l)
#define quad_blend(a, b, i, j, k, l) __builtin_shufflevector(a, b, i, j, k, l)

ALWAYS_INLINE Quad quad_splat(float s) { return (Quad){s, s, s, s}; }
ALWAYS_INLINE Quad quad_from(Vec a) { return (Quad){a.x, a.y, a.z, 0}; }
ALWAYS_INLINE Vec quad_vec(Quad a) { return (Vec){a[0], a[1], a[2]}; }
ALWAYS_INLINE Quad quad_abs(Quad a) { return (Quad)((QuadMask)a & INT32_MAX); }
ALWAYS_INLINE Quad quad_select(QuadMask mask, Quad yes, Quad no) {
    return (Quad)((mask & (QuadMask)yes) | (~mask & (QuadMask)no));
}

ALWAYS_INLINE Quad quad_load(const float *floats) {
    Quad a;
    memcpy(&a, floats, sizeof a);
    return a;
}

#if defined(__SSE2__)
#include <xmmintrin.h>
// These two instructions are defined as compare-and-select.
ALWAYS_INLINE Quad quad_min(Quad a, Quad b) { return _mm_min_ps(a, b); }
ALWAYS_INLINE Quad quad_max(Quad a, Quad b) { return _mm_max_ps(a, b); }
ALWAYS_INLINE uint32_t quad_bits(QuadMask mask) { return (uint32_t)_mm_movemask_ps((Quad)mask); }
#else
ALWAYS_INLINE Quad quad_min(Quad a, Quad b) { return quad_select(a < b, a, b); }
ALWAYS_INLINE Quad quad_max(Quad a, Quad b) { return quad_select(a > b, a, b); }
ALWAYS_INLINE uint32_t quad_bits(QuadMask mask) {
    mask &= (QuadMask){1, 2, 4, 8};
    return (uint32_t)(mask[0] | mask[1] | mask[2] | mask[3]);
}
#endif

// The greatest lane, in every lane.
ALWAYS_INLINE Quad quad_top(Quad a) {
    a = quad_max(a, quad_shuffle(a, 2, 3, 0, 1));
    return quad_max(a, quad_shuffle(a, 1, 0, 3, 2));
}

// The first of the greatest of the first three lanes.
ALWAYS_INLINE int quad_greatest_axis(Quad a) {
    a = quad_shuffle(a, 0, 1, 2, 2);
    return __builtin_ctz(quad_bits(a >= quad_top(a)) | 4);
}

// As a vector. These ignore the spare lane.
ALWAYS_INLINE float quad_dot(Quad a, Quad b) {
    Quad terms = a * b;
    return terms[0] + terms[1] + terms[2];
}

ALWAYS_INLINE Quad quad_cross(Quad a, Quad b) {
    Quad turned = a * quad_shuffle(b, 1, 2, 0, 3) - quad_shuffle(a, 1, 2, 0, 3) * b;
    return quad_shuffle(turned, 1, 2, 0, 3);
}

ALWAYS_INLINE float quad_length(Quad a) { return float_sqrt(quad_dot(a, a)); }
ALWAYS_INLINE bool quad_equal(Quad a, Quad b) { return (quad_bits(a == b) & 7) == 7; }

// Four vectors, one in each lane. Three of them are the rows of a matrix, and so x, y and z are its columns.
typedef struct Bundle {
    Quad x, y, z;
} Bundle;

ALWAYS_INLINE Bundle bundle_of(Quad a, Quad b, Quad c, Quad d) {
    Quad low_ab = quad_blend(a, b, 0, 4, 1, 5), low_cd = quad_blend(c, d, 0, 4, 1, 5);
    Quad high_ab = quad_blend(a, b, 2, 6, 3, 7), high_cd = quad_blend(c, d, 2, 6, 3, 7);
    return (Bundle){quad_blend(low_ab, low_cd, 0, 1, 4, 5), quad_blend(low_ab, low_cd, 2, 3, 6, 7),
                    quad_blend(high_ab, high_cd, 0, 1, 4, 5)};
}

ALWAYS_INLINE Bundle bundle_transpose(Bundle a) { return bundle_of(a.x, a.y, a.z, quad_splat(0)); }
ALWAYS_INLINE Bundle bundle_abs(Bundle a) { return (Bundle){quad_abs(a.x), quad_abs(a.y), quad_abs(a.z)}; }
ALWAYS_INLINE Bundle bundle_sub(Bundle a, Bundle b) { return (Bundle){a.x - b.x, a.y - b.y, a.z - b.z}; }
ALWAYS_INLINE Bundle bundle_splat(Quad a) { return (Bundle){quad_splat(a[0]), quad_splat(a[1]), quad_splat(a[2])}; }
ALWAYS_INLINE Quad bundle_dot(Bundle a, Bundle b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
ALWAYS_INLINE Quad bundle_lane(const Bundle *a, int lane) { return (Quad){a->x[lane], a->y[lane], a->z[lane], 0}; }

ALWAYS_INLINE Bundle bundle_cross(Bundle a, Bundle b) {
    return (Bundle){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// The dot product of each with one vector, which for a matrix is its product with the vector.
ALWAYS_INLINE Quad bundle_apply(Bundle a, Quad v) { return bundle_dot(a, bundle_splat(v)); }

ALWAYS_INLINE Bundle bundle_from_rotation(Rot rotation) {
    Quad q = {rotation.x, rotation.y, rotation.z, rotation.w}, twice = q + q;
    Quad squares = q * twice, pairs = q * quad_shuffle(twice, 1, 2, 0, 3);
    Quad turns = quad_splat(q[3]) * quad_shuffle(twice, 2, 0, 1, 3);
    Quad diagonal = 1 - (quad_shuffle(squares, 1, 2, 0, 3) + quad_shuffle(squares, 2, 0, 1, 3));
    // Lane i of these holds column i, starting at its diagonal.
    Bundle rolled = bundle_transpose((Bundle){diagonal, pairs + turns, quad_shuffle(pairs - turns, 2, 0, 1, 3)});
    return (Bundle){rolled.x, quad_shuffle(rolled.y, 2, 0, 1, 3), quad_shuffle(rolled.z, 1, 2, 0, 3)};
}
