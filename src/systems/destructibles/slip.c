// A piece fits its hole exactly, so the least tilt would lock it there by friction, where a real crack would crumble.
// One that has been thrown therefore slips past other destructibles, without friction, for long enough to get clear.
#include "systems/destructibles/destructible.h"
#include "world/pairs/pair.h"

static float slip_time_of(const World *world, uint32_t object) {
    return ((const Destructible *)object_state(world, object))->slip_time;
}

static void grease(World *world, uint32_t collider) {
    FOR_EACH_END(end, world, collider) {
        const Pair *pair = pair_read(world, end / 2);
        if (object_in_body(world, KIND_DESTRUCTIBLE, pair_other_body(pair, end)) == NONE)
            continue;
        for (uint32_t id = pair->first_contact; id != NONE; id = contact_read(world, id)->next)
            contact_write(world, id)->face.friction = 0;
    }
}

void destructibles_slip(const Muster *muster) {
    World *world = muster->world;
    for (const uint32_t *object = muster->objects; object < muster->objects + muster->count; ++object)
        if (slip_time_of(world, *object) > 0)
            FOR_EACH_COLLIDER(collider, world, object_body(world, *object)) grease(world, collider);
}

// Contacts that are made anew have their own friction again.
void destructible_grip(World *world, uint32_t object, bool with_body) {
    if (!with_body && slip_time_of(world, object) > 0)
        FOR_EACH_COLLIDER(collider, world, object_body(world, object)) pairs_expire(world, collider);
}

void destructibles_age(const Muster *muster) {
    World *world = muster->world;
    for (const uint32_t *object = muster->objects; object < muster->objects + muster->count; ++object) {
        if (object_read(world, *object)->generation == 0 || slip_time_of(world, *object) == 0)
            continue;
        float left = float_max(slip_time_of(world, *object) - muster->step->seconds, 0);
        if (left == 0)
            destructible_grip(world, *object, false);
        ((Destructible *)object_write(world, *object))->slip_time = left;
    }
}
