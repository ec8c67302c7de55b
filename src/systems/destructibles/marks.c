// An event's point is where two bodies met, and they have spent the rest of the step moving on from there. This finds
// the mark that the meeting left on each.
#include "geometry/probe.h"
#include "systems/destructibles/destructible.h"
#include "world/colliders/collider.h"
#include "world/contacts/meeting.h"

// How many steps' travel off the surface it is looked at from. From afar a ball's nearest point is the one that faces
// along the normal, wherever the ball has slid to.
#define STAND_OFF 4

typedef struct Side {
    const Motion *motion;
    const Collider *collider; // NULL if it has gone.
} Side;

static Side side_of(const World *world, ColliderId id) {
    if (!CN(collider_exists)(world, id))
        return (Side){&world->ground, NULL};
    uint32_t collider = id_index(id.value);
    return (Side){motion_read(world, proxy_read(world, collider)->body), collider_read(world, collider)};
}

// Returns false, and leaves the point, unless the collider is convex.
static bool move_onto(const World *world, Side side, Pos *point) {
    if (!side.collider)
        return false;
    Shape shape = collider_shape(world, side.collider);
    Transform pose = transform_mul((Transform){vec_splat(0), side.motion->pose.rotation},
                                   collider_pose(side.collider, vec_splat(0)));
    Transform eye = {transform_unapply(pose, pos_sub(*point, side.motion->position)), ROT_IDENTITY};
    Proximity proximity;
    if (!shape_is_convex(&shape) || !shapes_are_within(&shape, &(Shape){.type = SHAPE_BALL}, eye, FLT_MAX, &proximity))
        return false;
    *point = pos_add(side.motion->position, transform_apply(pose, proximity.point_a));
    return true;
}

// The two have shared the whole step's drift, and on average half of its sliding.
static Pos mark_on(const World *world, Side own, Side other, Pos point, Vec outward) {
    float seconds = world->state->last_seconds, travel = seconds * vec_length(own.motion->velocity.linear);
    if (travel == 0)
        return point;
    point = pos_add(point, vec_scale(vec_add(own.motion->velocity.linear, other.motion->velocity.linear), seconds / 2));
    Pos eye = pos_add(point, vec_scale(outward, STAND_OFF * travel));
    return move_onto(world, own, &eye) ? eye : point;
}

static bool is_on(const World *world, Side side, Pos point) {
    Pos nearest = point;
    move_onto(world, side, &nearest);
    return vec_length(pos_sub(nearest, point)) <= 2 * world->state->settings.slop;
}

Marks event_marks(const World *world, const CN(event) * event) {
    Side a = side_of(world, event->a.collider), b = side_of(world, event->b.collider);
    Pos on_a = mark_on(world, a, b, event->point, event->normal);
    Pos on_b = mark_on(world, b, a, event->point, vec_negate(event->normal));
    bool b_is_lighter = heft_give(&b.motion->heft) > heft_give(&a.motion->heft);
    Marks marks = {on_a, b_is_lighter ? on_b : on_a};
    // Faces that meet flat push in line with the mass centre, if they reach that far, and not at their middle.
    Vec aside = pos_sub(placing_of(b_is_lighter ? b.motion : a.motion).centre, marks.on_lighter);
    aside = vec_add_scaled(aside, event->normal, -vec_dot(aside, event->normal));
    if (is_on(world, a, pos_add(on_a, aside)) && is_on(world, b, pos_add(on_b, aside)))
        marks.on_lighter = pos_add(marks.on_lighter, aside);
    return marks;
}
