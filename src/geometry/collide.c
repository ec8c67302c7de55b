// collide() and sweep(): sends each pair of shapes to its routine.
#include "geometry/advance.h"
#include "geometry/meet/meet.h"
#include "geometry/meet/plane.h"
#include "geometry/surface.h"

__attribute__((noinline)) static uint32_t collide_sheets(const Approach *approach, TouchCache *cache, Patch *patches,
                                                         float *clearance) {
    Shape thickened = *approach->b;
    thickened.radius = sheet_gap(approach);
    Approach apart = *approach;
    apart.b = &thickened;
    uint32_t count = collide(&apart, cache, patches, clearance);
    for (Patch *patch = patches; patch < patches + count; ++patch)
        patch_shift_points(patch, thickened.radius);
    return count;
}

uint32_t collide(const Approach *approach, TouchCache *cache, Patch *patches, float *clearance) {
    const Shape *a = approach->a, *b = approach->b;
    *clearance = 0;
    if (!shape_is_convex(b) || a->type == SHAPE_COMPOUND)
        return collide_parts(approach, patches, clearance);
    if (b->type == SHAPE_FACET && is_sheet(b) && is_sheet(a))
        return collide_sheets(approach, cache, patches, clearance);
    if (shape_has_parts(a))
        return collide_surface(approach, patches, clearance);
    if (a->type != SHAPE_PLANE)
        return collide_convex(approach, cache, patches, clearance);
    patches->parts[0] = patches->parts[1] = 0;
    return look_ahead(touch_plane, NULL, approach, cache, patches, clearance);
}

float sweep(const Shape *obstacle, const Passage *passage, float limit) {
    if (obstacle->type == SHAPE_COMPOUND)
        return sweep_past_children(obstacle, passage, limit);
    if (shape_has_parts(passage->shape))
        return sweep_parts(obstacle, passage, limit);
    if (shape_has_parts(obstacle))
        return sweep_surface(obstacle, passage, limit);
    return sweep_convex(obstacle->type == SHAPE_PLANE ? touch_plane : touch_whole, NULL, obstacle, passage, limit);
}
