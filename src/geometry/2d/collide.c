// collide() and sweep() in 2D, where every shape is convex.
#include "geometry/advance.h"

uint32_t collide(const Approach *approach, TouchCache *cache, Patch *patches, float *clearance) {
    return look_ahead(touch_whole, NULL, approach, cache, patches, clearance);
}

float sweep(const Shape *obstacle, const Passage *passage, float limit) {
    return sweep_convex(touch_whole, NULL, obstacle, passage, limit);
}
