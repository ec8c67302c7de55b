// What meeting shapes part by part needs to know of 2D.
#include "geometry/meet/plate.h"

#include "geometry/2d/line.h"
#include "geometry/meet/harvest.h"

Plate plate_of(const Vec corners[2]) {
    Vec along = vec_direction(vec_sub(corners[1], corners[0]));
    return (Plate){{corners[0], corners[1]}, {along.y, -along.x}, {vec_negate(along), along}};
}

uint32_t plates_edge_axes(const Plate *a, const Plate *b, Vec axes[MAX_EDGE_AXES]) {
    (void)a, (void)b, (void)axes;
    return 0;
}

float facet_outwardness(const Shape *surface, uint32_t facet) {
    (void)facet;
    return surface->type == SHAPE_MESH ? ((const Chain *)surface->geometry)->winding : 0;
}

// One point is the outermost of those that are as good as the deepest, and the other is the farthest from it. A point
// that is still some way off counts for less than one that carries load.
void patch_keep_best(Patch *patch, const PatchPoint *points, uint32_t count, float slop) {
    float deepest = FLT_MAX, low = FLT_MAX, high = -FLT_MAX;
    for (uint32_t i = 0; i < count; ++i) {
        float place = vec_cross(patch->normal, vec_sub(points[i].position, points[0].position));
        deepest = float_min(deepest, points[i].separation);
        low = float_min(low, place), high = float_max(high, place);
    }
    float scale = 0.2f * slop + FLT_MIN, from = 0.5f * (low + high);
    patch->point_count = 0;
    for (uint32_t round = 0; round < MAX_POINTS; ++round) {
        float best = round == 0 ? -1 : 0, best_place = 0;
        for (uint32_t i = 0; i < count; ++i) {
            float place = vec_cross(patch->normal, vec_sub(points[i].position, points[0].position));
            float distance = float_abs(place - from), gap = points[i].separation - float_max(deepest, 0);
            float score = round > 0 ? (distance - 0.1f * slop) * scale / (scale + float_max(gap, 0))
                          : points[i].separation <= deepest + 0.01f * slop ? distance
                                                                           : -1;
            if (score > best) {
                best = score, best_place = place;
                patch->points[round] = points[i];
                patch->point_count = round + 1;
            }
        }
        from = best_place;
    }
}
