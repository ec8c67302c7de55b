// collide() and sweep(): sends each pair of shapes to its routine.
#include "geometry/advance.h"
#include "geometry/meet/meet.h"
#include "geometry/meet/plane.h"
#include "geometry/surface.h"

__attribute__((noinline)) static uint32_t collide_sheets(const Approach *approach, const Mender *mender,
                                                         TouchCache *cache, Patch *patches, float *clearance) {
    Shape thickened = *approach->b;
    thickened.radius = sheet_gap(approach);
    Approach apart = *approach;
    apart.b = &thickened;
    uint32_t count = collide_mended(&apart, mender, cache, patches, clearance);
    for (Patch *patch = patches; patch < patches + count; ++patch)
        patch_shift_points(patch, thickened.radius);
    return count;
}

static uint32_t collide_whole(const Approach *approach, TouchCache *cache, Patch *patch, float *clearance) {
    const Shape *a = approach->a, *b = approach->b;
    if (b->type == SHAPE_FACET && is_sheet(b) && is_sheet(a))
        return collide_sheets(approach, NULL, cache, patch, clearance);
    if (a->type != SHAPE_PLANE)
        return collide_convex(approach, cache, patch, clearance);
    patch->parts[0] = patch->parts[1] = 0;
    return look_ahead(touch_plane, NULL, approach, cache, patch, clearance);
}

uint32_t collide_mended(const Approach *approach, const Mender *mender, TouchCache *cache, Patch *patches,
                        float *clearance) {
    const Shape *a = approach->a, *b = approach->b;
    *clearance = 0;
    if (!shape_is_convex(b) || shape_has_children(a))
        return collide_parts(approach, mender, patches, clearance);
    if (shape_has_parts(a))
        return b->type == SHAPE_FACET && is_sheet(b) ? collide_sheets(approach, mender, cache, patches, clearance)
                                                     : collide_surface(approach, mender, patches, clearance);
    return collide_whole(approach, cache, patches, clearance) &&
           !(mender && mender->mend(mender->context, patches) && patches->point_count == 0);
}

uint32_t collide(const Approach *approach, TouchCache *cache, Patch *patches, float *clearance) {
    return collide_mended(approach, NULL, cache, patches, clearance);
}

bool mend_find(const Approach *approach, const Mender *mender, Vec origin, Patch *patch) {
    Patch placed = *patch;
    placed.parts[1] = 0;
    for (uint32_t i = 0; i < placed.point_count; ++i)
        placed.points[i].position = vec_add(placed.points[i].position, origin);
    patch_shift_points(&placed, -approach->b->radius);
    if (!mender->mend(mender->context, &placed))
        return false;
    patch_shift_points(&placed, approach->b->radius);
    for (uint32_t i = 0; i < placed.point_count; ++i)
        placed.points[i].position = vec_sub(placed.points[i].position, origin);
    *patch = placed;
    return true;
}

Approach approach_exchanged(const Approach *approach) {
    Vec motion = rot_unapply(approach->pose.rotation, vec_negate(approach->motion));
    return (Approach){approach->b, approach->a,      transform_invert(approach->pose),
                      motion,      approach->margin, approach->slop};
}

void patch_exchange(Patch *patch, Transform pose) {
    for (uint32_t i = 0; i < patch->point_count; ++i) {
        PatchPoint *point = &patch->points[i];
        Vec on_b = vec_add_scaled(vec_add(point->position, patch->lead), patch->normal,
                                  -(point->separation + vec_dot(patch->lead, patch->normal)));
        point->position = transform_apply(pose, on_b);
    }
    patch->normal = rot_apply(pose.rotation, vec_negate(patch->normal));
    patch->lead = rot_apply(pose.rotation, vec_negate(patch->lead));
    uint32_t part = patch->parts[0];
    patch->parts[0] = patch->parts[1];
    patch->parts[1] = part;
}

float sweep(const Shape *obstacle, const Passage *passage, float limit) {
    if (shape_has_children(obstacle))
        return sweep_past_children(obstacle, passage, limit);
    if (shape_has_parts(passage->shape))
        return sweep_parts(obstacle, passage, limit);
    if (shape_has_parts(obstacle))
        return sweep_surface(obstacle, passage, limit);
    return sweep_convex(obstacle->type == SHAPE_PLANE ? touch_plane : touch_whole, NULL, obstacle, passage, limit);
}
