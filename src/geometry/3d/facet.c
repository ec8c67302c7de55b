// Measures a triangle, and the angles that it makes with its neighbours.
#include "geometry/3d/facet.h"

#include "geometry/3d/precise.h"

// The cross product has to stand well clear of its rounding error, which is about FLT_EPSILON times the square of the
// longest edge, and its own square must not underflow.
bool facet_has_normal(const Vec corners[3]) {
    Precise edges[3];
    double longest_square = 0;
    for (int i = 0; i < 3; ++i) {
        edges[i] = precise_between(corners[i], corners[i == 2 ? 0 : i + 1]);
        longest_square = precise_square(edges[i]) > longest_square ? precise_square(edges[i]) : longest_square;
    }
    double twice_area = precise_length(precise_cross(edges[0], edges[1]));
    return twice_area > 8 * FLT_EPSILON * longest_square && twice_area > 1e-14;
}

Quad sliver_normal(Quad a, Quad b, Quad c) {
    Precise area = precise_cross(precise_between(quad_vec(a), quad_vec(b)), precise_between(quad_vec(a), quad_vec(c)));
    return quad_from(precise_round(precise_unit(area)));
}

QuadMask facet_leans(const Quad corners[3], const Bundle *wings) {
    Quad normal = facet_normal(corners[0], corners[1], corners[2]);
    Bundle outward = bundle_cross(facet_edges(corners), bundle_splat(normal));
    Quad fall = quad_abs(bundle_apply(*wings, normal));
    Quad out = bundle_dot(*wings, outward) / lane_roots(bundle_dot(outward, outward) + FLT_MIN);
    Quad width = lane_roots(fall * fall + out * out + FLT_MIN), sine = fall / width;

    // Both triangles may have been turned, each by about twice the rounding of a corner over its width.
    Quad rounding = 2 * FLT_EPSILON * quad_length(corners[0]) / width;
    Quad noise = 2 * quad_min((float)MIN_NOISE_ANGLE + rounding, quad_splat((float)MAX_NOISE_ANGLE));
    Quad steps = quad_select(sine > noise, quad_min(sine, quad_splat(1)) * (float)LEAN_FREE, quad_splat(0));
    steps = quad_select(out > 0, steps, quad_splat(LEAN_FREE));
    QuadMask whole = __builtin_convertvector(steps, QuadMask);
    return whole - (__builtin_convertvector(whole, Quad) < steps);
}
