// Gives a cast the normal that flush colliders have together, in place of one that only the piece it met has.
#include "geometry/seam.h"
#include "world/bodies/scale.h"
#include "world/colliders/adjoiners.h"
#include "world/queries/inquiry.h"

typedef struct Lookup {
    const Inquiry *inquiry;
    Seam seam;
} Lookup;

// A search that has been narrowed to one body still has the neighbours that the caller's query sees.
static bool is_seen(void *context, uint32_t collider) {
    Inquiry whole = *((const Lookup *)context)->inquiry;
    whole.only_body = whole.query->only_body.value ? whole.only_body : NONE;
    return inquiry_sees(&whole, collider);
}

// A probe that is deep in a neighbour is going through it, and not along it.
static Cover cover_of(void *context, const Patch *patch, float tolerance) {
    (void)tolerance;
    const Approach *approach = ((const Lookup *)context)->seam.approach;
    return patch_separation(patch) < -SUNK_SLOPS * approach->slop ? COVER_NONE : COVER_SOLID;
}

static void meet_adjoiner(void *context, const Adjoiner *adjoiner) {
    seam_meet(&((Lookup *)context)->seam, &adjoiner->shape, adjoiner->pose, vec_splat(0), cover_of, context);
}

static float scale_of(const Inquiry *inquiry, const Shape *shape) {
    if (inquiry->own_body != NONE)
        return bodies_scale(inquiry->world, inquiry->own_body, inquiry->own_body);
    return size_scale(&(Size){.extent = shape_reach(shape, vec_splat(0)) + shape->radius});
}

// Returns false if no neighbour could matter.
static bool look_round(Lookup *lookup, uint32_t collider, const Approach *approach, const Patch *patch) {
    if (!seam_open(&lookup->seam, approach, patch))
        return false;
    lookup->seam.resting_depth = SUNK_SLOPS * approach->slop;
    if (shape_has_parts(approach->a))
        seam_meet(&lookup->seam, approach->a, (Transform){.rotation = ROT_IDENTITY}, vec_splat(0), cover_of, lookup);
    visit_adjoiners(lookup->inquiry->world, collider, lookup->seam.bounds,
                    &(Adjoiners){is_seen, meet_adjoiner, lookup, false});
    return true;
}

SeamEffect inquiry_mend(const Inquiry *inquiry, uint32_t collider, const Cast *cast, Finding *finding) {
    const World *world = inquiry->world;
    const Proxy *proxy = proxy_read(world, collider);
    if (proxy->sensor || !may_have_seams(collider_read(world, collider), proxy->dynamic))
        return SEAM_KEEPS;
    float scale = scale_of(inquiry, cast->shape);
    Transform pose = {vec_add_scaled(cast->pose.position, cast->direction, finding->distance), cast->pose.rotation};
    Approach approach = {cast->target, cast->shape, pose, vec_splat(0), margin_at(world, scale), slop_at(world, scale)};
    Patch patch = {.normal = finding->normal,
                   .point_count = 1,
                   .points = {{finding->point_a, 0}},
                   .parts = {finding->parts[0], finding->parts[1]}};
    Lookup lookup;
    lookup.inquiry = inquiry;
    SeamEffect effect = SEAM_KEEPS;
    for (int round = 0; round < SEAM_ROUNDS && look_round(&lookup, collider, &approach, &patch); ++round) {
        if (seam_is_passed(&lookup.seam, cast->direction))
            return SEAM_HIDES;
        if (!seam_close(&lookup.seam, false, &patch))
            break;
        effect = SEAM_TURNS;
    }
    finding->normal = patch.normal;
    return effect;
}
