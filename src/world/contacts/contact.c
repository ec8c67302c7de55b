// Greedy colouring of the contact graph, one contact at a time.
#include "world/contacts/contact.h"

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
    return id;
}

uint32_t contact_destroy(World *world, uint32_t id) {
    const Contact *contact = contact_read(world, id);
    uint32_t next = contact->next;
    toggle_colour(world, contact);
    shelf_remove(&world->contacts, id);
    world->schedule_is_current = false;
    return next;
}
