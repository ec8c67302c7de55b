// How far a hull reaches in given directions.
#include "base/lanes.h"
#include "geometry/3d/touch/core.h"
#include "geometry/convex.h"

Vec hull_support(const Hull *hull, Vec direction) {
    return hull->polytope.vertices[polytope_support(&hull->polytope, quad_from(direction), 0)];
}

// direction . vertex, for the vertices from `first` on.
ALWAYS_INLINE WFloat heights_along(const Polytope *polytope, uint32_t first, Vec direction) {
    return direction.x * w_load(polytope->x + first) + direction.y * w_load(polytope->y + first) +
           direction.z * w_load(polytope->z + first);
}

// Adding zero hides which of the two zeros the width would choose.
ALWAYS_INLINE float fold_lanes(WFloat wide, float (*choose)(float a, float b)) {
    float lanes[LANES];
    w_store(lanes, wide);
    float chosen = lanes[0];
    UNROLLED(8)
    for (int lane = 1; lane < LANES; ++lane)
        chosen = choose(chosen, lanes[lane]);
    return chosen + 0.0f;
}

Bounds hull_bounds(const Hull *hull, Rot rotation) {
    const Polytope *polytope = &hull->polytope;
    Basis rows = rot_to_basis(rot_invert(rotation));
    WFloat low_x = w_splat(FLT_MAX), low_y = low_x, low_z = low_x, high_x = -low_x, high_y = high_x, high_z = high_x;
    for (uint32_t i = 0; i < polytope->vertex_count; i += LANES) {
        WFloat x = heights_along(polytope, i, rows.x), y = heights_along(polytope, i, rows.y),
               z = heights_along(polytope, i, rows.z);
        low_x = w_min(low_x, x), low_y = w_min(low_y, y), low_z = w_min(low_z, z);
        high_x = w_max(high_x, x), high_y = w_max(high_y, y), high_z = w_max(high_z, z);
    }
    return (Bounds){{fold_lanes(low_x, float_min), fold_lanes(low_y, float_min), fold_lanes(low_z, float_min)},
                    {fold_lanes(high_x, float_max), fold_lanes(high_y, float_max), fold_lanes(high_z, float_max)}};
}

float polytope_height(const Polytope *polytope, Vec direction) {
    WFloat high = w_splat(-FLT_MAX);
    for (uint32_t i = 0; i < polytope->vertex_count; i += LANES)
        high = w_max(high, heights_along(polytope, i, direction));
    return fold_lanes(high, float_max);
}
