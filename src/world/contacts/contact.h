// Creating and destroying contacts, which gives and takes their colours.
#pragma once

#include "world/world.h"

// A bit for each colour that neither of a contact's bodies has yet.
uint64_t contact_open_colours(const World *world, const Contact *contact) PER_DIMENSION(contact_open_colours);

// Room must have been reserved. The new contact is a copy of `model`, whose colour is open or NO_COLOUR. Linking it to
// its pair is left to the caller.
uint32_t contact_add(World *world, const Contact *model) PER_DIMENSION(contact_add);

// Returns the pair's next contact.
uint32_t contact_destroy(World *world, uint32_t id) PER_DIMENSION(contact_destroy);

// From a to b, in world axes.
static inline Vec contact_normal(const World *world, const Contact *contact) {
    return rot_apply(motion_read(world, contact->body_a)->pose.rotation, contact->face.normal);
}

// How b's surface moves over a's while the two stand still, in world axes.
Vec contact_drift(const World *world, const Contact *contact) PER_DIMENSION(contact_drift);
