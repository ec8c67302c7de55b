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
