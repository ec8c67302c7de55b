// Sweeps one moving collider against another, leg by leg, in the other's frame.
#include "world/sweeps/course.h"

#include "world/bodies/scale.h"
#include "world/colliders/collider.h"
#include "world/pairs/proxy.h"

// Seen from a frame that turns, a straight path is curved. It is swept as at most this many chords.
enum { MOST_CHORDS = 48 };

Bounds course_bounds(const Step *step, const Flight *flight, uint32_t id, float from) {
    const World *world = step->world;
    const Collider *collider = collider_read(world, id);
    const Motion *motion = motion_read(world, flight->body);
    Shape shape = collider_shape(world, collider);
    Bounds all = bounds_empty();
    do {
        Leg leg = leg_at(step, motion, flight, from);
        Placing placing = leg_placing(&leg, from);
        Velocity shift = velocity_scale(leg.rate, leg.end - from);
        Transform pose =
            transform_mul((Transform){vec_splat(0), placing.rotation}, collider_pose(collider, motion->size.centre));
        Bounds bounds = bounds_widen(bounds_sweep(shape_bounds(&shape, pose), shift.linear),
                                     float_min(spin_length(shift.angular), 2) * collider->reach);
        all = bounds_merge(all, bounds_in_world(bounds, placing.centre));
        from = leg.end;
    } while (from < 1);
    return all;
}

Crossing crossing_from(const Step *step, const Flight *flight, const uint32_t colliders[2]) {
    const World *world = step->world;
    const Motion *own = motion_read(world, proxy_read(world, colliders[0])->body),
                 *other = motion_read(world, proxy_read(world, colliders[1])->body);
    return (Crossing){step, {colliders[0], colliders[1]}, {own, other}, {flight, flight_of(step, other)}};
}

Crossing crossing_of(const Step *step, const uint32_t colliders[2]) {
    return crossing_from(step, flight_of(step, motion_read(step->world, proxy_read(step->world, colliders[0])->body)),
                         colliders);
}

int crossing_mover(const Crossing *crossing) {
    const World *world = crossing->step->world;
    const Collider *a = collider_read(world, crossing->colliders[0]), *b = collider_read(world, crossing->colliders[1]);
    const Motion *const *motions = crossing->motions;
    if (a->shape.type == SHAPE_PLANE || b->shape.type == SHAPE_PLANE)
        return a->shape.type == SHAPE_PLANE;
    if (motions[0]->kind == CN_STATIC || motions[1]->kind == CN_STATIC)
        return motions[0]->kind == CN_STATIC;
    // Ground that moves is still ground. Swept itself, its rim would be stopped by what only slides over it.
    bool is_ground_a = motions[0]->kind != CN_DYNAMIC && shape_has_parts(&a->shape),
         is_ground_b = motions[1]->kind != CN_DYNAMIC && shape_has_parts(&b->shape);
    if (is_ground_a != is_ground_b)
        return is_ground_a;
    float size_a = a->reach + a->shape.radius, size_b = b->reach + b->shape.radius;
    return size_a != size_b ? size_b < size_a : body_key(world, motions[1]->id) > body_key(world, motions[0]->id);
}

Meeting crossing_at(const Crossing *crossing, float time, Velocity *velocities) {
    Placing placings[2];
    for (int side = 0; side < 2; ++side) {
        Leg leg = leg_at(crossing->step, crossing->motions[side], crossing->flights[side], time);
        placings[side] = time == 1 ? placing_of(crossing->motions[side]) : leg_placing(&leg, time);
        if (velocities)
            velocities[side] = velocity_scale(leg.rate, 1 / crossing->step->seconds);
    }
    return meeting_of(crossing->step->world, crossing->colliders, placings[0], placings[1]);
}

// The second collider of these two is the mover.
typedef struct Stretch {
    const World *world;
    uint32_t colliders[2];
    Leg legs[2];
    float depth;
} Stretch;

static Meeting stretch_at(const Stretch *stretch, float time) {
    return meeting_of(stretch->world, stretch->colliders, leg_placing(&stretch->legs[0], time),
                      leg_placing(&stretch->legs[1], time));
}

static Vec mover_centre(const Meeting *meeting) {
    return transform_unapply(meeting->frame, pos_sub(meeting->placings[1].centre, meeting->placings[0].centre));
}

static float sweep_chord(const Stretch *stretch, float from, float to) {
    const Velocity *a = &stretch->legs[0].rate, *b = &stretch->legs[1].rate;
    Meeting start = stretch_at(stretch, from);
    Rot inward = rot_invert(start.frame.rotation);
    Passage passage = {&start.shapes[1],
                       start.pose,
                       mover_centre(&start),
                       rot_apply(inward, vec_scale(vec_sub(b->linear, a->linear), to - from)),
                       rot_apply_spin(inward, spin_scale(spin_add(b->angular, spin_scale(a->angular, -1)), to - from)),
                       stretch->depth,
                       colliders_slop(stretch->world, start.colliders)};
    if (!spin_equal(a->angular, (Spin){0})) {
        Meeting end = stretch_at(stretch, to);
        passage.motion = vec_sub(mover_centre(&end), passage.pivot);
        passage.turn = steady_turn(rot_mul(end.pose.rotation, rot_invert(start.pose.rotation)), passage.turn);
    }
    float part = start.shapes[1].type == SHAPE_PLANE ? 1 : sweep(&start.shapes[0], &passage, 1);
    return part < 1 ? from + part * (to - from) : NEVER;
}

// A chord strays from the curve by an eighth of the curve's second derivative.
static float sweep_stretch(const Stretch *stretch, float from, float to) {
    const Leg *a = &stretch->legs[0], *b = &stretch->legs[1];
    float angle = spin_length(a->rate.angular) * (to - from);
    int count = 1;
    if (angle > 0) {
        float travel = vec_length(vec_sub(b->rate.linear, a->rate.linear)) * (to - from);
        float radius = vec_length(pos_sub(leg_placing(b, from).centre, leg_placing(a, from).centre)) + travel;
        float swing =
            spin_length(b->rate.angular) * (to - from) * collider_read(stretch->world, stretch->colliders[1])->reach;
        count += (int)float_min(float_sqrt(angle * (angle * radius + 2 * travel + swing) / (2 * stretch->depth)),
                                MOST_CHORDS - 1);
    }
    float time = NEVER, length = (to - from) / (float)count;
    for (int chord = 0; chord < count && time == NEVER; ++chord)
        time = sweep_chord(stretch, from + length * (float)chord,
                           chord + 1 < count ? from + length * (float)(chord + 1) : to);
    return time;
}

float crossing_time(const Crossing *crossing, float from, float depth) {
    int mover = crossing_mover(crossing);
    Stretch stretch = {
        crossing->step->world, {crossing->colliders[!mover], crossing->colliders[mover]}, .depth = depth};
    float time = NEVER;
    while (from < 1 && time == NEVER) {
        for (int side = 0; side < 2; ++side)
            stretch.legs[side == mover] =
                leg_at(crossing->step, crossing->motions[side], crossing->flights[side], from);
        float to = float_min(stretch.legs[0].end, stretch.legs[1].end);
        time = sweep_stretch(&stretch, from, to);
        from = to;
    }
    return time < 1 ? time : NEVER;
}
