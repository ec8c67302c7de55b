// Creating and destroying contacts, which gives and takes their colours.
#pragma once

#include "world/world.h"

// Room must have been reserved. The new contact is a copy of `model`; linking it to its pair is left to the caller.
uint32_t contact_create(World *world, const Contact *model) PER_DIMENSION(contact_create);

// Returns the pair's next contact.
uint32_t contact_destroy(World *world, uint32_t id) PER_DIMENSION(contact_destroy);
