// Glances at any two shapes, by going down through the parts of the first.
#include "geometry/glance.h"

#include "geometry/parts.h"

// Tries the point of a convex shape b that is farthest towards a, as seen from a point that was sounded.
static Glance glance_at_tip(const Shape *a, const Shape *b, Transform pose, Vec point, Sounding sounding) {
    if (vec_equal(sounding.normal, vec_splat(0)))
        return GLANCE_UNSURE;
    Vec tip = transform_apply(pose, shape_support(b, rot_unapply(pose.rotation, vec_negate(sounding.normal))));
    if (sounding.least + vec_dot(sounding.normal, vec_sub(tip, point)) > b->radius)
        return GLANCE_APART;
    return shape_sound(a, tip).most <= b->radius ? GLANCE_OVERLAPS : GLANCE_UNSURE;
}

static Glance glance_at_convex(const Shape *a, const Shape *b, Transform pose) {
    Vec within = b->type == SHAPE_HULL    ? vec_mul(shape_hull(b)->solid.centre, b->scale)
                 : b->type == SHAPE_FACET ? b->corners[0]
                                          : vec_splat(0);
    Vec point = transform_apply(pose, within);
    Sounding sounding = shape_sound(a, point);
    return sounding.most <= b->radius ? GLANCE_OVERLAPS : glance_at_tip(a, b, pose, point, sounding);
}

typedef struct Look {
    const Shape *b;
    Transform pose;
    Beam beam;
    Glance seen;
} Look;

static void glance_at_part(void *context, const Part *part) {
    Look *look = context;
    Glance seen = glance_at_shapes(&part->shape, look->b, transform_between(part->pose, look->pose));
    if (seen != GLANCE_APART && look->seen != GLANCE_OVERLAPS)
        look->seen = seen;
    if (seen == GLANCE_OVERLAPS)
        look->beam.limit = -1;
}

// Facets cannot be sounded, so the first that is near ends the look.
static void give_up(void *context, const Part *part) {
    (void)part;
    Look *look = context;
    look->seen = GLANCE_UNSURE;
    look->beam.limit = -1;
}

Glance glance_at_shapes(const Shape *a, const Shape *b, Transform pose) {
    if (b->type == SHAPE_PLANE || !(shape_has_parts(a) || shape_can_be_sounded(a)))
        return GLANCE_UNSURE;
    if (!shape_has_parts(a) && shape_is_convex(b))
        return glance_at_convex(a, b, pose);
    Bounds bounds = shape_bounds(b, pose);
    if (!shape_has_parts(a)) {
        Vec half = vec_scale(vec_sub(bounds.high, bounds.low), 0.5f);
        return glance_at_ball(shape_sound(a, vec_add(bounds.low, half)), vec_length(half));
    }
    Look look = {b, pose, beam_at(bounds), GLANCE_APART};
    shape_assembly(a)->visit(a, &look.beam, is_sheet(a) ? give_up : glance_at_part, &look);
    return look.seen;
}
