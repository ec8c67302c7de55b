// A pair while it is being collided.
#pragma once

#include "world/materials/blend.h"

// An old contact whose normal has a lesser cosine with a new one is another contact.
#define KINDRED_NORMALS 0.8f

typedef struct Encounter {
    const Collider *collider_a, *collider_b;
    const Motion *motion_a, *motion_b;
    Transform body_b;  // In body a's frame.
    Transform piece_a; // Likewise.
    Stance stance;
    float radius_b;
    Approach approach;
    Shape rooms[2]; // For the approach's shapes.
} Encounter;

// The most that turning moves a point of one collider against the other in that time.
static inline float encounter_swing(const Encounter *encounter, float seconds) {
    return seconds * (spin_length(encounter->motion_a->velocity.angular) * encounter->collider_a->reach +
                      spin_length(encounter->motion_b->velocity.angular) * encounter->collider_b->reach);
}

// Keeps the patches that are solid, with a blend for each, and notes in the pair why the others overlap.
uint32_t sift_patches(const World *world, const Encounter *encounter, float seconds, Pair *pair, Patch *patches,
                      uint32_t count, Blend *blends) PER_DIMENSION(sift_patches);
