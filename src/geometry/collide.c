// collide() and sweep(): a convex shape is met whole, and any other part by part.
#include "geometry/advance.h"
#include "geometry/surface.h"

uint32_t collide(const Approach *approach, TouchCache *cache, Patch *patches, float *clearance) {
    *clearance = 0;
    if (!shape_is_convex(approach->b))
        return 0;
    if (!shape_is_convex(approach->a))
        return collide_surface(approach, patches, clearance);
    patches->parts[0] = patches->parts[1] = 0;
    return look_ahead(touch_whole, NULL, approach, cache, patches, clearance);
}

float sweep(const Shape *obstacle, const Passage *passage, float limit) {
    if (!shape_is_convex(passage->shape))
        return limit;
    if (!shape_is_convex(obstacle))
        return sweep_surface(obstacle, passage, limit);
    return sweep_convex(touch_whole, NULL, obstacle, passage, limit);
}
