// Keeps the cached part of the digest up to date.
#pragma once

#include "world/world.h"

// Call the first after changing a body's settings or name, and the second after changing its motion or its sleep.
void digest_body_settings(World *world, uint32_t id) PER_DIMENSION(digest_body_settings);
void digest_body_motion(World *world, uint32_t id) PER_DIMENSION(digest_body_motion);
void digest_collider(World *world, uint32_t id) PER_DIMENSION(digest_collider);

// Likewise for a joint: after a change to its settings or its datum, and after one to its strain or its sleep.
void digest_joint_settings(World *world, uint32_t id) PER_DIMENSION(digest_joint_settings);
void digest_joint_strain(World *world, uint32_t id) PER_DIMENSION(digest_joint_strain);

// After an articulation is made or renamed.
void digest_articulation(World *world, uint32_t index) PER_DIMENSION(digest_articulation);

// After a material is defined or changed, and after a rule is added.
void digest_material(World *world, uint32_t row) PER_DIMENSION(digest_material);
void digest_rule(World *world, uint32_t row) PER_DIMENSION(digest_rule);

// What the cached part should be, worked out from every row.
uint64_t digest_recount(const World *world) PER_DIMENSION(digest_recount);
