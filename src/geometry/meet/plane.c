// A plane meets what is lowest on a convex shape, however deep that is.
#include "geometry/meet/plane.h"

#include "geometry/meet/meet.h"

// A patch in the making. Heights are measured in b's frame, so they lose nothing to a position far along the plane.
typedef struct Footprint {
    const Approach *approach;
    Vec up; // In b's frame.
    float reach;
    Patch *patch;
} Footprint;

static float height_of(const Footprint *print, Vec point, float radius) {
    return print->approach->pose.position.y + (vec_dot(print->up, point) - radius);
}

static void add_point(const Footprint *print, Vec point, float radius) {
    float height = height_of(print, point, radius);
    if (height >= print->reach)
        return;
    Vec position = transform_apply(print->approach->pose, point);
    position.y = height;
    print->patch->points[print->patch->point_count++] = (PatchPoint){position, height};
}

static void add_ends(const Footprint *print, const Shape *shape) {
    add_point(print, vec_scale(vec_unit(1), -shape->half_height), shape->radius + shape->end_radii[0]);
    if (shape->half_height > 0)
        add_point(print, vec_scale(vec_unit(1), shape->half_height), shape->radius + shape->end_radii[1]);
}

// The corners of the face that looks most nearly down, of which the lowest of all is one.
static void add_box_face(const Footprint *print, const Shape *box) {
    Vec up = print->up;
    int across = 0;
    for (int axis = 1; axis < DIMENSION; ++axis)
        across = float_abs(vec_axis(up, axis)) > float_abs(vec_axis(up, across)) ? axis : across;
    for (int corner = 0; corner < MAX_POINTS; ++corner) {
        float signs[DIMENSION];
        signs[across] = vec_axis(up, across) > 0 ? -1 : 1;
        for (int i = 1; i < DIMENSION; ++i)
            signs[(across + i) % DIMENSION] = (corner ^ corner >> 1) >> (i - 1) & 1 ? 1 : -1;
        add_point(print, vec_mul(box->half_extents, vec_from_axes(signs)), box->radius);
    }
}

// A hull's faces and a drum's rims have their own ways of giving steady points. So the shape is held just clear of a
// wide box, where nothing but the box's top can be nearest, and what it finds there is brought back to the plane.
static void add_by_box(const Footprint *print, Vec lowest, float height, TouchCache *cache) {
    const Approach *approach = print->approach;
    const Shape *shape = approach->b;
    float half = shape_span(shape), gap = 0.5f * approach->slop;
    Shape box = {.type = SHAPE_BOX, .half_extents = vec_splat(1.25f * half)};
    Vec over = vec_scale(vec_unit(1), box.half_extents.y + gap + shape->radius);
    Transform pose = {vec_sub(over, rot_apply(approach->pose.rotation, lowest)), approach->pose.rotation};
    float margin = gap + float_min(print->reach - height, 2 * half);
    Patch found;
    touch_convex(&(Approach){&box, shape, pose, vec_splat(0), margin, approach->slop}, cache, &found);
    float least = FLT_MAX;
    for (uint32_t i = 0; i < found.point_count; ++i) {
        Vec core = transform_unapply(pose, vec_add_scaled(found.points[i].position, found.normal, shape->radius));
        least = float_min(least, height_of(print, core, shape->radius));
        add_point(print, core, shape->radius);
    }
    Patch *patch = print->patch;
    if (patch->point_count == 0 || least > height + 0.1f * approach->slop) {
        patch->point_count = uint_min(patch->point_count, MAX_POINTS - 1);
        add_point(print, lowest, shape->radius);
    }
}

float touch_plane(const void *context, const Approach *approach, TouchCache *cache, Patch *patch) {
    (void)context;
    const Shape *shape = approach->b;
    patch->normal = vec_unit(1);
    patch->lead = vec_splat(0);
    patch->point_count = 0;
    Footprint print = {approach, rot_unapply(approach->pose.rotation, patch->normal),
                       touch_reach(approach, patch->normal), patch};
    Vec lowest = shape_support(shape, vec_negate(print.up));
    float height = height_of(&print, lowest, shape->radius);
    if (height >= print.reach)
        return height;
    switch (shape->type) {
    case SHAPE_BOX:
        add_box_face(&print, shape);
        break;
    case SHAPE_FACET:
        for (int i = 0; i < DIMENSION; ++i)
            add_point(&print, shape->corners[i], shape->radius);
        break;
    case SHAPE_HULL:
    case SHAPE_DRUM:
        add_by_box(&print, lowest, height, cache);
        break;
    default:
        add_ends(&print, shape);
    }
    // The two ways of finding a height may round to either side of the reach.
    return patch->point_count > 0 ? height : print.reach;
}
