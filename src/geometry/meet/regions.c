// Finds the parts of one shape that are near another.
#include "geometry/geometry.h"
#include "geometry/meet/meet.h"

// Shrinks bounds round the points in them for which normal . point is at most `level`. Returns false if there are none.
static bool cut_bounds(Bounds *bounds, Vec normal, float level) {
    Vec least = vec_min(vec_mul(normal, bounds->low), vec_mul(normal, bounds->high));
    float room = level - vec_dot(least, vec_splat(1));
    if (room < 0)
        return false;
    float low[DIMENSION], high[DIMENSION];
    for (int axis = 0; axis < DIMENSION; ++axis) {
        float along = vec_axis(normal, axis), start = vec_axis(bounds->low, axis), end = vec_axis(bounds->high, axis);
        bool is_cut = float_abs(along) * (end - start) > room;
        low[axis] = is_cut && along < 0 ? end + room / along : start;
        high[axis] = is_cut && along > 0 ? start + room / along : end;
    }
    *bounds = (Bounds){vec_from_axes(low), vec_from_axes(high)};
    return true;
}

void visit_parts_within(const Shape *shape, Transform pose, Bounds region, PartVisit *visit, void *context) {
    Bounds bounds = own_bounds(shape);
    float rounding = FRAME_ROUNDING * (vec_length(pose.position) + vec_length(bounds_reach(bounds, vec_splat(0))));
    region = bounds_widen((Bounds){vec_sub(region.low, pose.position), vec_sub(region.high, pose.position)}, rounding);
    Bounds turned = bounds_transform(region, (Transform){.rotation = rot_invert(pose.rotation)});
    if (bounds_longest_side(region) < bounds_longest_side(bounds)) {
        if (!bounds_overlap(bounds, turned))
            return;
        bounds = (Bounds){vec_max(bounds.low, turned.low), vec_min(bounds.high, turned.high)};
    }
    for (int axis = 0; axis < DIMENSION; ++axis) {
        Vec normal = rot_unapply(pose.rotation, vec_unit((uint32_t)axis));
        if (!cut_bounds(&bounds, normal, vec_axis(region.high, axis)) ||
            !cut_bounds(&bounds, vec_negate(normal), -vec_axis(region.low, axis)))
            return;
    }
    Beam beam = beam_at(bounds);
    shape_assembly(shape)->visit(shape, &beam, visit, context);
}

void visit_parts_of_a(const Approach *approach, PartVisit *visit, void *context) {
    if (shape_span(approach->b) <= shape_span(approach->a)) {
        Beam beam = {bounds_widen(shape_bounds(approach->b, approach->pose), approach->margin), approach->motion, 1, 0};
        shape_assembly(approach->a)->visit(approach->a, &beam, visit, context);
        return;
    }
    Vec motion = rot_unapply(approach->pose.rotation, approach->motion);
    Bounds region = bounds_sweep(bounds_widen(own_bounds(approach->b), approach->margin), motion);
    visit_parts_within(approach->a, transform_invert(approach->pose), region, visit, context);
}

void visit_parts_of_b(const Approach *approach, PartVisit *visit, void *context) {
    Bounds region = bounds_sweep(bounds_widen(own_bounds(approach->a), approach->margin), vec_negate(approach->motion));
    visit_parts_within(approach->b, approach->pose, region, visit, context);
}
