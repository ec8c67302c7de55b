// Adding and removing contacts, with the greedy colouring of their graph.
#include "world/contacts/contact.h"

#include "world/materials/blend.h"

#define MOVING_COLOURS (((uint64_t)1 << FIRST_FIXED_COLOUR) - 1)
#define FIXED_COLOURS ((((uint64_t)1 << NO_COLOUR) - 1) & ~MOVING_COLOURS)

static void toggle_colour(World *world, const Contact *contact) {
    if (contact->colour == NO_COLOUR)
        return;
    motion_write(world, contact->body_b)->colours ^= (uint64_t)1 << contact->colour;
    if (!contact->fixed)
        motion_write(world, contact->body_a)->colours ^= (uint64_t)1 << contact->colour;
}

uint64_t contact_open_colours(const World *world, const Contact *contact) {
    uint64_t taken = motion_read(world, contact->body_b)->colours;
    return contact->fixed ? FIXED_COLOURS & ~taken
                          : MOVING_COLOURS & ~(taken | motion_read(world, contact->body_a)->colours);
}

uint32_t contact_add(World *world, const Contact *model) {
    Contact *contact = shelf_add(&world->contacts, body_is_awake(world, model->body_b));
    uint32_t id = contact->id;
    *contact = *model;
    contact->id = id;
    toggle_colour(world, contact);
    world->schedule_is_current = false;
    ++world->state->stray_contact_count;
    return id;
}

uint32_t contact_destroy(World *world, uint32_t id) {
    const Contact *contact = contact_read(world, id);
    uint32_t next = contact->next;
    toggle_colour(world, contact);
    shelf_remove(&world->contacts, id);
    world->schedule_is_current = false;
    ++world->state->stray_contact_count;
    return next;
}

Vec contact_drift(const World *world, const Contact *contact) {
    const Pair *pair = pair_read(world, contact->pair);
    const Collider *a = collider_read(world, pair->collider_a), *b = collider_read(world, pair->collider_b);
    Blend blend = blend_parts(world, a, b, contact->parts);
    return blend_drift(&blend, rot_mul(motion_read(world, pair->body_a)->pose.rotation, a->rotation),
                       rot_mul(motion_read(world, pair->body_b)->pose.rotation, b->rotation));
}
