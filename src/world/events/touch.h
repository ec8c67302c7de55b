// Touches: begins that await their ends. A pair holds its own, and the rest are rows of `touches`.
#pragma once

#include "world/world.h"

// These two raise nothing. Room must have been made for the first.
uint32_t touch_add(World *world, const uint32_t colliders[2], cn_response response) PER_DIMENSION(touch_add);
void touch_remove(World *world, uint32_t id) PER_DIMENSION(touch_remove);

// Each raises the end, for which there is always room. See Event for `is_late`.
void touch_end(World *world, uint32_t id, bool is_late) PER_DIMENSION(touch_end);
void pair_end_touch(World *world, uint32_t id, bool is_late) PER_DIMENSION(pair_end_touch);

// Passes a touch to its pair if that can hold it as it stands, and returns whether it did.
bool touch_pass_to_pair(World *world, uint32_t id) PER_DIMENSION(touch_pass_to_pair);

static inline const Touch *touch_read(const World *world, uint32_t id) { return table_read(&world->touches, id); }

// Takes a sensor and a collider. It walks both of their lists in step, so it costs as much as the shorter.
static inline bool sensor_is_visited(const World *world, uint32_t sensor, uint32_t visitor) {
    uint32_t ends[2] = {proxy_read(world, sensor)->first_touch, proxy_read(world, visitor)->first_touch};
    while (ends[0] != NONE && ends[1] != NONE) {
        const Touch *a = touch_read(world, ends[0] / 2), *b = touch_read(world, ends[1] / 2);
        if (b->colliders[0] == sensor || a->colliders[1] == visitor)
            return true;
        ends[0] = a->next[ends[0] % 2];
        ends[1] = b->next[ends[1] % 2];
    }
    return false;
}

// The touch is `end / 2`.
// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is declared.
#define FOR_EACH_TOUCH_END(end, world, collider)                               \
    for (uint32_t end = proxy_read(world, collider)->first_touch; end != NONE; \
         end = touch_read(world, end / 2)->next[end % 2])
// NOLINTEND(bugprone-macro-parentheses)
