// An event's point is where two bodies met, and they have spent the rest of the step moving on from there. This finds
// the mark that the meeting left on each.
#include "geometry/probe.h"
#include "systems/destructibles/destructible.h"
#include "world/colliders/collider.h"

// How many steps' travel off the surface it is looked at from. From afar a ball's nearest point is the one that faces
// along the normal, wherever the ball has slid to.
#define STAND_OFF 4

static const Motion *motion_of(const World *world, const CN(event_side) * side) {
    return CN(collider_exists)(world, side->collider)
               ? motion_read(world, proxy_read(world, id_index(side->collider.value))->body)
               : &world->ground;
}

Pos event_mark(const World *world, const CN(event) * event, bool is_on_b) {
    const Motion *own = motion_of(world, is_on_b ? &event->b : &event->a),
                 *other = motion_of(world, is_on_b ? &event->a : &event->b);
    float seconds = world->state->last_seconds, travel = seconds * vec_length(own->velocity.linear);
    if (travel == 0)
        return event->point;
    // They have shared the whole step's drift, and on average half of its sliding.
    Pos guess = pos_add(event->point, vec_scale(vec_add(own->velocity.linear, other->velocity.linear), seconds / 2));
    const Collider *collider = collider_read(world, id_index((is_on_b ? event->b : event->a).collider.value));
    Shape shape = collider_shape(world, collider);
    Transform pose =
        transform_mul((Transform){vec_splat(0), own->pose.rotation}, collider_pose(collider, vec_splat(0)));
    Vec eye = vec_add_scaled(pos_sub(guess, own->position), event->normal, (is_on_b ? -STAND_OFF : STAND_OFF) * travel);
    Proximity proximity;
    if (!shape_is_convex(&shape) ||
        !shapes_are_within(&shape, &(Shape){.type = SHAPE_BALL},
                           (Transform){transform_unapply(pose, eye), ROT_IDENTITY}, FLT_MAX, &proximity))
        return guess;
    return pos_add(own->position, transform_apply(pose, proximity.point_a));
}
