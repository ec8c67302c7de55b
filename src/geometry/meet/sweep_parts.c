// Sweeps shapes that have parts, and shapes past a compound's children.
#include "geometry/advance.h"
#include "geometry/meet/meet.h"
#include "geometry/meet/plate.h"
#include "geometry/probe.h"

// A turn of over this many radians may bring any facet to the front.
#define WIDE_TURN 0.5f

typedef struct Sweeper {
    const Shape *obstacle;
    const Passage *passage;
    Vec centre; // Of a moving surface, in its own frame.
    float limit;
} Sweeper;

static void sweep_past_child(void *context, const Part *child) {
    Sweeper *sweeper = context;
    if (sweeper->limit == 0)
        return;
    Passage passage = *sweeper->passage;
    passage.start = transform_between(child->pose, passage.start);
    passage.pivot = transform_unapply(child->pose, passage.pivot);
    passage.motion = rot_unapply(child->pose.rotation, passage.motion);
    passage.turn = rot_apply_spin(rot_invert(child->pose.rotation), passage.turn);
    sweeper->limit = sweep(&child->shape, &passage, sweeper->limit);
}

float sweep_past_children(const Shape *obstacle, const Passage *passage, float limit) {
    Sweeper sweeper = {.passage = passage, .limit = limit};
    Beam beam = beam_at(passage_bounds(passage, limit));
    shape_assembly(obstacle)->visit(obstacle, &beam, sweep_past_child, &sweeper);
    return sweeper.limit;
}

static void sweep_child(void *context, const Part *child) {
    Sweeper *sweeper = context;
    if (sweeper->limit == 0)
        return;
    Passage passage = *sweeper->passage;
    passage.shape = &child->shape;
    passage.start = transform_mul(passage.start, child->pose);
    if (!shape_has_children(&child->shape)) {
        float inner_radius = shape_solid(&child->shape).inner_radius;
        passage.depth = float_min(passage.depth, inner_radius > 0 ? 0.5f * inner_radius : passage.slop);
    }
    sweeper->limit = sweep(sweeper->obstacle, &passage, sweeper->limit);
}

// Whether the facet goes forwards. One that goes backwards has another ahead of it, or is on its way out of something.
static bool leads(const Passage *passage, const Plate *plate, Vec outward, float limit) {
    if (spin_length(passage->turn) * limit > WIDE_TURN)
        return true;
    outward = rot_apply(passage->start.rotation, outward);
    for (int i = 0; i < DIMENSION; ++i) {
        Vec arm = vec_sub(transform_apply(passage->start, plate->corners[i]), passage->pivot);
        Vec velocity = vec_add(passage->motion, spin_cross(passage->turn, arm));
        if (vec_dot(velocity, outward) > -LEANING_SINE * vec_length(velocity) * vec_length(outward) ||
            vec_equal(outward, vec_splat(0)))
            return true;
    }
    return false;
}

// Whether a surface runs through the shape, between its centre and this point. What is beyond must be let back out.
static bool has_gone_through(const Sweeper *sweeper, Vec point) {
    const Passage *passage = sweeper->passage;
    Transform centre = {transform_apply(passage->start, sweeper->centre), ROT_IDENTITY};
    Strike strike;
    Proximity overlap;
    return shape_has_parts(sweeper->obstacle) &&
           shapes_strike(sweeper->obstacle, &(Shape){.type = SHAPE_BALL}, centre, vec_sub(point, centre.position),
                         &strike) &&
           vec_dot(strike.normal, passage->motion) > 0 &&
           shapes_are_within(sweeper->obstacle, passage->shape, passage->start, 0, &overlap);
}

// A facet has no depth to sink by, so what is swept is its guard: a smaller copy, set back by the passage's depth, that
// is not to touch anything. A radius keeps the guard from passing through a facet that is parallel to it.
static void sweep_facet(void *context, const Part *facet) {
    Sweeper *sweeper = context;
    Passage passage = *sweeper->passage;
    Plate plate = plate_of(facet->shape.corners);
    Vec middle = vec_splat(0);
    for (int i = 0; i < DIMENSION; ++i)
        middle = vec_add_scaled(middle, plate.corners[i], 1.0f / DIMENSION);
    Vec radial = vec_sub(middle, sweeper->centre);
    radial = vec_scale(radial, 1 / float_max(vec_length(radial), passage.depth));
    Vec normal = vec_scale(plate.normal, facet_outwardness(passage.shape, facet->number));
    if (sweeper->limit == 0 || !leads(&passage, &plate, vec_add(normal, radial), sweeper->limit))
        return;

    float room = FLT_MAX;
    for (int i = 0; i < DIMENSION; ++i)
        room = float_min(room, vec_dot(plate.sides[i], vec_sub(plate.corners[i], middle)));
    Shape guard = {.type = SHAPE_BALL, .radius = 0.25f * float_min(passage.slop, passage.depth)};
    if (room > 1.1f * passage.depth) {
        guard.type = SHAPE_FACET;
        for (int i = 0; i < DIMENSION; ++i)
            guard.corners[i] = vec_scale(vec_sub(plate.corners[i], middle), 1 - passage.depth / room);
    }
    Vec back = vec_equal(normal, vec_splat(0)) ? radial : normal;
    passage.start.position = transform_apply(passage.start, vec_add_scaled(middle, back, -passage.depth));
    passage.shape = &guard;
    passage.depth = 0.75f * guard.radius;
    float limit = sweep(sweeper->obstacle, &passage, sweeper->limit);
    if (limit < sweeper->limit && !has_gone_through(sweeper, passage.start.position))
        sweeper->limit = limit;
}

float sweep_parts(const Shape *obstacle, const Passage *passage, float limit) {
    const Shape *shape = passage->shape;
    bool has_children = shape_has_children(shape);
    Sweeper sweeper = {obstacle, passage, has_children ? vec_splat(0) : shape_solid(shape).centre, limit};
    float reach = shape_reach(shape, transform_unapply(passage->start, passage->pivot));
    float swing = float_min(spin_length(passage->turn) * limit, 2) * reach;
    Bounds region = bounds_widen(own_bounds(obstacle), swing + passage->slop);
    region = bounds_sweep(region, vec_scale(passage->motion, -limit));
    visit_parts_within(shape, passage->start, region, has_children ? sweep_child : sweep_facet, &sweeper);
    return sweeper.limit;
}
