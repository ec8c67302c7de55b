// Sends each pair of convex shapes to its routine.
#include "geometry/3d/touch/pairs.h"
#include "geometry/3d/touch/points.h"

// The general routine works in a's frame, and turning the far corners of a much larger `b` into it would blur them.
#define MAX_SIZE_RATIO 16

static bool is_round(const Shape *shape) { return shape->type == SHAPE_BALL || shape->type == SHAPE_CAPSULE; }

// `a` is not round.
ALWAYS_INLINE float touch_with_ball(const Approach *approach, TouchCache *cache, Patch *patch) {
    if (approach->a->type == SHAPE_BOX)
        return touch_box_sphere(approach, patch);
    if (approach->a->type == SHAPE_TAPER || approach->a->type == SHAPE_DRUM)
        return touch_curved_sphere(approach, patch);
    return touch_cores(approach, cache, patch);
}

// Solves the pair from b's side, and brings the patch back.
__attribute__((noinline)) static float touch_exchanged(const Approach *approach, TouchCache *cache, Patch *patch) {
    Rot turn = approach->pose.rotation;
    Bundle rotation = bundle_from_rotation(turn), inverse = bundle_transpose(rotation);
    Quad position = quad_from(approach->pose.position);
    Approach exchanged = *approach;
    exchanged.a = approach->b;
    exchanged.b = approach->a;
    exchanged.pose = (Transform){quad_vec(bundle_apply(inverse, -position)), rot_invert(turn)};
    exchanged.motion = quad_vec(bundle_apply(inverse, -quad_from(approach->motion)));
    float separation = exchanged.b->type == SHAPE_BALL ? touch_with_ball(&exchanged, cache, patch)
                                                       : touch_cores(&exchanged, cache, patch);

    Quad normal = quad_from(patch->normal);
    for (uint32_t i = 0; i < patch->point_count; ++i) {
        Quad point = patch_point(patch, i);
        patch_set_point(patch, i, point_at(bundle_apply(rotation, point - normal * point[3]) + position, point[3]));
    }
    patch->normal = quad_vec(bundle_apply(rotation, -normal));
    // The reach is rounded differently in the two frames, and the caller's must decide.
    float reach = touch_reach(approach, patch->normal);
    if (separation >= reach)
        patch->point_count = 0;
    return patch->point_count > 0 ? separation : float_max(separation, reach);
}

float touch_convex(const Approach *approach, TouchCache *cache, Patch *patch) {
    const Shape *a = approach->a, *b = approach->b;
    patch->lead = (Vec){0, 0, 0};
    if (is_round(a)) {
        if (!is_round(b))
            return touch_exchanged(approach, cache, patch);
        if (a->type == SHAPE_BALL)
            return b->type == SHAPE_BALL ? touch_spheres(approach, patch) : touch_sphere_capsule(approach, patch);
        return b->type == SHAPE_BALL ? touch_capsule_sphere(approach, patch) : touch_capsules(approach, patch);
    }
    if (b->type == SHAPE_BALL)
        return touch_with_ball(approach, cache, patch);
    if (a->type == SHAPE_BOX && b->type == SHAPE_BOX && a->radius + b->radius == 0)
        return touch_boxes(approach, cache, patch);
    if (!is_round(b) && core_size(b) > MAX_SIZE_RATIO * core_size(a))
        return touch_exchanged(approach, cache, patch);
    return touch_cores(approach, cache, patch);
}
