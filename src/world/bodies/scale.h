// The distances and speeds that count as small, which follow the size of the bodies.
#pragma once

#include "world/world.h"

// The world's settings hold as they are for bodies that reach this far from their centres, and are no thicker than
// this.
#define LEAST_ORDINARY_EXTENT 0.25f
#define GREATEST_ORDINARY_INNER_RADIUS 1.0f

// Below the first, the slop would be lost in the rounding of a contact with a wide floor.
#define LEAST_SCALE 0.02f
#define GREATEST_SCALE 25.0f

// A long thin body is neither small nor large, and nor is one without colliders.
static inline float size_scale(const Size *size) {
    float thickness = float_min(size->inner_radius, size->extent) * (1 / GREATEST_ORDINARY_INNER_RADIUS);
    return float_clamp(float_min(size->extent * (1 / LEAST_ORDINARY_EXTENT), float_max(thickness, 1)), LEAST_SCALE,
                       GREATEST_SCALE);
}

// What is not dynamic has no say.
static inline float motions_scale(const Motion *a, const Motion *b) {
    if (a->kind != CN_DYNAMIC)
        return b->kind == CN_DYNAMIC ? size_scale(&b->size) : 1;
    return b->kind == CN_DYNAMIC ? float_min(size_scale(&a->size), size_scale(&b->size)) : size_scale(&a->size);
}

static inline float bodies_scale(const World *world, uint32_t a, uint32_t b) {
    return motions_scale(motion_read(world, a), motion_read(world, b));
}

static inline float colliders_scale(const World *world, const uint32_t colliders[2]) {
    return bodies_scale(world, proxy_read(world, colliders[0])->body, proxy_read(world, colliders[1])->body);
}

static inline float slop_at(const World *world, float scale) { return scale * world->state->settings.slop; }

static inline float colliders_slop(const World *world, const uint32_t colliders[2]) {
    return slop_at(world, colliders_scale(world, colliders));
}

// Surfaces this near have a contact even when they are not closing. Contacts look ahead along velocities alone, so the
// margin does not shrink below what gravity can add in a tick.
static inline float margin_at(const World *world, float scale) {
    float ordinary = world_margin(world), tick = world_tick_seconds(world);
    if (scale >= 1)
        return scale * ordinary;
    return float_max(scale * ordinary, float_min(vec_length(world->state->settings.gravity) * tick * tick, ordinary));
}

// Speeds go with the root of the size, as that of a fall through a body's own height does.
static inline float bounce_speed_at(const World *world, float scale) {
    return float_sqrt(scale) * world->state->settings.bounce_speed;
}
