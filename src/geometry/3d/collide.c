// collide() and sweep() in 3D: a convex shape is met whole, and any other part by part.
#include "geometry/advance.h"
#include "geometry/parts.h"

uint32_t collide(const Approach *approach, TouchCache *cache, Patch *patches, float *clearance) {
    if (!shape_is_convex(approach->a))
        return collide_parts(approach, patches, clearance);
    return look_ahead(touch_whole, NULL, approach, cache, patches, clearance);
}

float sweep(const Shape *obstacle, const Passage *passage, float limit) {
    if (!shape_is_convex(obstacle))
        return sweep_parts(obstacle, passage, limit);
    return sweep_convex(touch_whole, NULL, obstacle, passage, limit);
}
