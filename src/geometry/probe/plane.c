// Distances and casts where a shape is a plane.
#include "geometry/probe/pair.h"

// The distance is negative in overlap, and the points are each shape's deepest.
static Finding plane_and_convex(const ShapePair *pair) {
    Vec up = vec_unit(1);
    if (pair->a->type == SHAPE_PLANE) {
        Vec lowest = shape_support(pair->b, rot_unapply(pair->pose.rotation, vec_negate(up)));
        Vec point = vec_add_scaled(transform_apply(pair->pose, lowest), up, -pair->b->radius);
        return (Finding){point.y, vec_add_scaled(point, up, -point.y), point, up, {0}, false};
    }
    Vec down = vec_negate(rot_apply(pair->pose.rotation, up));
    Vec point = vec_add_scaled(shape_support(pair->a, down), down, pair->a->radius);
    float distance = vec_dot(down, vec_sub(pair->pose.position, point));
    return (Finding){distance, point, vec_add_scaled(point, down, distance), down, {0}, false};
}

// Two planes are apart only if they face each other squarely. Otherwise they share the line where they cross.
static Finding two_planes(Transform pose) {
    Vec up = vec_unit(1), normal = rot_apply(pose.rotation, up), slope = vec_add_scaled(normal, up, -normal.y);
    Vec foot = vec_add_scaled(pose.position, up, -pose.position.y);
    float square = vec_dot(slope, slope);
    if (square > 1e-12f) {
        Vec point = vec_add_scaled(foot, slope, normal.y * pose.position.y / square);
        return (Finding){0, point, point, up, {0}, false};
    }
    if (normal.y < 0)
        return (Finding){pose.position.y, foot, pose.position, up, {0}, false};
    Vec lower = pose.position.y < 0 ? pose.position : foot;
    return (Finding){0, lower, lower, up, {0}, false};
}

bool plane_gap(const ShapePair *pair, float limit, Finding *finding) {
    *finding = pair->a->type == pair->b->type ? two_planes(pair->pose) : plane_and_convex(pair);
    finding->overlaps = finding->distance <= 0;
    if (finding->overlaps) {
        finding->distance = 0;
        finding->point_a = finding->point_b = pair->a->type == SHAPE_PLANE ? finding->point_b : finding->point_a;
    }
    return finding->distance <= limit;
}

bool plane_cast(const ShapePair *pair, Vec motion, float limit, Finding *finding) {
    if (plane_gap(pair, 0, finding))
        return true;
    float closing = -vec_dot(finding->normal, motion);
    if (closing <= 0 || finding->distance / closing > float_min(limit, FLT_MAX))
        return false;
    finding->distance /= closing;
    if (pair->a->type == SHAPE_PLANE)
        finding->point_a = vec_add_scaled(finding->point_b, motion, finding->distance);
    finding->point_b = finding->point_a;
    return true;
}
