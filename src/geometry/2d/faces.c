// The separating-axis test between two hulls, in time that is linear in their vertices.
#include "geometry/2d/faces.h"

enum { LANE_GROUPS = MAX_LANES / LANES };

// Each edge has a lane, and every vertex of the other hull is tried against them all. Nothing depends on a branch.
static Face test_edges_together(const Polygon *polygon, const Polygon *other, Transform pose) {
    float x[MAX_LANES] = {0}, y[MAX_LANES] = {0}, lowest[MAX_LANES];
    for (uint32_t i = 0; i < polygon->count; ++i) {
        x[i] = polygon->normals[i].x;
        y[i] = polygon->normals[i].y;
    }
    WFloat turned_x[LANE_GROUPS], turned_y[LANE_GROUPS], least[LANE_GROUPS];
    for (int group = 0; group < LANE_GROUPS; ++group) {
        WFloat normal_x = w_load(&x[group * LANES]), normal_y = w_load(&y[group * LANES]);
        turned_x[group] = pose.rotation.c * normal_x + pose.rotation.s * normal_y;
        turned_y[group] = pose.rotation.c * normal_y - pose.rotation.s * normal_x;
        least[group] = w_splat(FLT_MAX);
    }
    for (uint32_t i = 0; i < other->count; ++i) {
        Vec vertex = other->vertices[i];
        for (int group = 0; group < LANE_GROUPS; ++group)
            least[group] = w_min(least[group], turned_x[group] * vertex.x + turned_y[group] * vertex.y);
    }
    for (int group = 0; group < LANE_GROUPS; ++group)
        w_store(&lowest[group * LANES], least[group]);

    Greatest best = {-FLT_MAX, 0};
    for (uint32_t i = 0; i < polygon->count; ++i)
        best = greatest_with(best, height_over_edge(polygon, i, pose.position) + lowest[i], i);
    return polygon_face(polygon, best);
}

// Whether the support in `direction` lies further round than vertex i. It must not be more than half a turn away,
// nor behind by more than rounding.
static bool support_is_ahead(const Polygon *polygon, uint32_t i, Vec direction) {
    return vec_cross(polygon->normals[i], direction) > 0;
}

// Rotating calipers (Toussaint): as the edges go round one hull, their supports go once round the other.
static Face test_edges_in_turn(const Polygon *polygon, const Polygon *other, Transform pose) {
    Greatest best = {-FLT_MAX, 0};
    uint32_t support = polygon_support(other, vec_negate(rot_unapply(pose.rotation, polygon->normals[0]))).index;
    for (uint32_t i = 0; i < polygon->count; ++i) {
        Vec inwards = vec_negate(rot_unapply(pose.rotation, polygon->normals[i]));
        for (uint32_t left = other->count; left > 0 && support_is_ahead(other, support, inwards); --left)
            support = polygon_next(other, support);
        best = greatest_with(best, height_over_edge(polygon, i, transform_apply(pose, other->vertices[support])), i);
    }
    return polygon_face(polygon, best);
}

Face polygon_face_to_polygon(const Polygon *polygon, const Polygon *other, const Transform *pose) {
    return polygon->count <= MAX_LANES ? test_edges_together(polygon, other, *pose)
                                       : test_edges_in_turn(polygon, other, *pose);
}
