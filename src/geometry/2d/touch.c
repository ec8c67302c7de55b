// touch_convex in 2D: the choice of routine, and the contacts of circles.
#include "geometry/2d/faces.h"
#include "geometry/2d/touch_kinds.h"

// How a point lies from a core: the direction away from its nearest part, and the distance, negative inside.
typedef struct Offset {
    Vec normal;
    float distance;
} Offset;

// `fallback` serves when the point is on the core or in it.
static inline Offset offset_along(Vec arm, Offset fallback) {
    float square = vec_dot(arm, arm);
    if (square < LEAST_SQUARE)
        return fallback;
    float distance = float_sqrt(square);
    return (Offset){vec_divide(arm, distance), distance};
}

static inline Offset offset_from_rectangle(Vec half, Vec point) {
    Face face = rectangle_face(half, point, vec_splat(0));
    Vec nearest = vec_min(vec_max(point, vec_negate(half)), half);
    return offset_along(vec_sub(point, nearest), (Offset){face.normal, face.separation});
}

// The nearest part of a convex polygon is on the edge that the point is farthest beyond.
static inline Offset offset_from_polygon(const Polygon *polygon, Vec point) {
    Face face = polygon_face_to_point(polygon, point);
    Offset from_face = {face.normal, face.separation};
    Edge edge = polygon_edge(polygon, face.index);
    Vec from_start = vec_sub(point, edge.start), from_end = vec_sub(point, edge.end);
    if (face.separation > 0 && vec_cross(face.normal, from_start) < 0)
        return offset_along(from_start, from_face);
    if (face.separation > 0 && vec_cross(face.normal, from_end) > 0)
        return offset_along(from_end, from_face);
    return from_face;
}

ALWAYS_INLINE Offset offset_from_core(const Shape *shape, Vec point) {
    return shape->type == SHAPE_HULL ? offset_from_polygon(&shape_hull(shape)->polygon, point)
                                     : offset_from_rectangle(rectangle_of(shape), point);
}

ALWAYS_INLINE float touch_at_point(const Approach *approach, Vec normal, Vec position, float separation, Patch *patch) {
    patch_begin(patch, normal);
    patch->point_count = separation < touch_reach(approach, normal);
    patch->points[0] = (PatchPoint){position, separation};
    return separation;
}

ALWAYS_INLINE float touch_circle_b(const Approach *approach, Offset centre, Patch *patch) {
    Vec position = vec_add_scaled(approach->pose.position, centre.normal, -approach->b->radius);
    float separation = centre.distance - (approach->a->radius + approach->b->radius);
    return touch_at_point(approach, centre.normal, position, separation, patch);
}

ALWAYS_INLINE float touch_circle_a(const Approach *approach, Patch *patch) {
    Offset centre = offset_from_core(approach->b, transform_invert(approach->pose).position);
    Vec normal = vec_negate(rot_apply(approach->pose.rotation, centre.normal));
    float to_surface = centre.distance - approach->b->radius;
    return touch_at_point(approach, normal, vec_scale(normal, to_surface), to_surface - approach->a->radius, patch);
}

ALWAYS_INLINE bool needs_ring(const Shape *shape) {
    return shape->type >= SHAPE_HULL && (shape->type > SHAPE_HULL || shape->scale.x != 1 || shape->scale.y != 1);
}

float touch_convex(const Approach *approach, TouchCache *cache, Patch *patch) {
    ShapeType a = approach->a->type, b = approach->b->type;
    if (needs_ring(approach->a) || needs_ring(approach->b))
        return touch_rings(approach, patch);
    if (b == SHAPE_BALL) {
        Vec centre = approach->pose.position;
        if (a == SHAPE_BALL)
            return touch_circle_b(approach, offset_along(centre, (Offset){{0, 1}, 0}), patch);
        return touch_circle_b(approach, offset_from_core(approach->a, centre), patch);
    }
    if (a == SHAPE_BALL)
        return touch_circle_a(approach, patch);
    if (a == SHAPE_HULL)
        return b == SHAPE_HULL ? touch_hulls(approach, cache, patch) : touch_hull_and_rectangle(approach, patch);
    return b == SHAPE_HULL ? touch_rectangle_and_hull(approach, patch) : touch_rectangles(approach, patch);
}
