// Contact with a taper or a drum: finds the axis, then lays the features that meet along it over each other.
//
// Most lasting contacts are on something flat, a face or a cap. Its normal is tried first, and needs no search.
#include "geometry/3d/touch/axis.h"
#include "geometry/3d/touch/overlay.h"
#include "geometry/3d/touch/pairs.h"
#include "geometry/3d/touch/points.h"

// A face is worth trying if it is within 18 degrees of the last axis.
#define LIKELY_COSINE 0.95f

// An axis, and what the cores turn to each other along it.
typedef struct Facing {
    Quad normal;
    float separation; // Of the surfaces.
    Feature of_a, of_b;
} Facing;

// The features' vertices are where to start.
static void face_along(const CorePair *pair, Quad normal, Facing *facing) {
    facing->normal = normal;
    feature_of_a(pair, normal, &facing->of_a);
    feature_of_b(pair, normal, &facing->of_b);
    facing->separation = quad_dot(normal, facing->of_b.top - facing->of_a.top) - (pair->a.radius + pair->b.radius);
}

// A curved surface touches somewhere else when the normal turns, however slight the loss in separation.
static float allowed_loss(const CorePair *pair, const Facing *facing) {
    bool is_flat = facing->of_a.kind != FEATURE_LINE && facing->of_b.kind != FEATURE_LINE;
    return is_flat && pair->a.radius + pair->b.radius == 0 ? pair->tolerance : pair->tolerance / 16;
}

// The facing along a flat feature's own normal, if that is about as good as the one given; else NULL. It may be
// `spare`.
static const Facing *face_squarely(const CorePair *pair, const Facing *facing, const Feature *flat, Facing *spare) {
    if (flat->kind == FEATURE_LINE)
        return NULL;
    Quad normal = flat->is_of_b ? -flat->normal : flat->normal;
    if (quad_equal(normal, facing->normal))
        return facing;
    if (quad_dot(normal, facing->normal) < LIKELY_COSINE)
        return NULL;
    spare->of_a.vertex = facing->of_a.vertex;
    spare->of_b.vertex = facing->of_b.vertex;
    face_along(pair, normal, spare);
    return spare->separation >= facing->separation - allowed_loss(pair, facing) ? spare : NULL;
}

// Sets the patch's normal, and returns whether the separation is within reach. If so it fills the overlay.
static bool lay_over(const CorePair *pair, const Facing *facing, bool is_on_face, Overlay *overlay, Patch *patch) {
    patch->normal = quad_vec(facing->normal);
    patch->point_count = 0;
    overlay->pair = pair;
    overlay->normal = facing->normal;
    overlay->separation = facing->separation;
    overlay->reach = touch_reach(pair->approach, patch->normal);
    overlay->is_on_face = is_on_face;
    if (facing->separation >= overlay->reach)
        return false;
    overlay_features(overlay, &facing->of_a, &facing->of_b);
    return true;
}

static void take_points(const Overlay *overlay, Patch *patch) {
    float slop = overlay->pair->approach->slop;
    // Only three or fewer are sure to be neighbours round a polygon.
    if (overlay->count <= 3)
        patch_take_polygon(patch, overlay->points, overlay->count, slop);
    else
        patch_choose_points(patch, overlay->points, overlay->count, slop);
}

// Two points that face each other across the whole separation prove that no axis is better, but for the depth of an
// overlap. Returns whether the patch is settled.
static bool settle_on_face(const CorePair *pair, const Facing *facing, Patch *patch) {
    Overlay overlay;
    if (facing->separation + (pair->a.radius + pair->b.radius) < -pair->approach->slop)
        return false;
    if (!lay_over(pair, facing, true, &overlay, patch))
        return true;
    if (overlay.count == 0 || overlay.deepest > facing->separation + allowed_loss(pair, facing))
        return false;
    take_points(&overlay, patch);
    return true;
}

// Its `vertex_count` is 1 if the axis was the best, and not just one that showed the shapes to be out of reach.
static float remember(const Facing *facing, const Patch *patch, TouchCache *cache) {
    *cache = (TouchCache){
        patch->normal, {(uint16_t)facing->of_a.vertex}, {(uint16_t)facing->of_b.vertex}, patch->point_count > 0};
    return facing->separation;
}

static float touch_by_search(const CorePair *pair, Facing *facing, bool is_warm, TouchCache *cache, Patch *patch) {
    Axis axis = {.normal = facing->normal, .vertex_a = facing->of_a.vertex, .vertex_b = facing->of_b.vertex};
    bool is_in_reach = curved_axis_search(pair, is_warm, &axis);
    facing->of_a.vertex = axis.vertex_a;
    facing->of_b.vertex = axis.vertex_b;
    if (is_in_reach)
        face_along(pair, axis.normal, facing);
    facing->separation = axis.separation;
    patch->normal = quad_vec(axis.normal);
    patch->point_count = 0;
    if (!is_in_reach)
        return remember(facing, patch, cache);

    // Resting faces must not see the axis wander.
    Facing spare;
    const Facing *square = face_squarely(pair, facing, &facing->of_a, &spare);
    square = square ? square : face_squarely(pair, facing, &facing->of_b, &spare);
    const Facing *chosen = square ? square : facing;
    Overlay overlay;
    if (lay_over(pair, chosen, square != NULL, &overlay, patch)) {
        if (overlay.count == 0 || overlay.deepest > chosen->separation + 2 * allowed_loss(pair, chosen))
            overlay.points[overlay.count++] =
                point_at(axis.witness - chosen->normal * pair->b.radius, chosen->separation);
        take_points(&overlay, patch);
    }
    return remember(chosen, patch, cache);
}

float touch_curved(const CorePair *pair, TouchCache *cache, Patch *patch) {
    float square = vec_dot(cache->axis, cache->axis);
    bool has_axis = square > 0.5f;
    Vec start = !has_axis                       ? pair_first_axis(pair)
                : float_abs(square - 1) < 1e-6f ? cache->axis
                                                : vec_direction(cache->axis);
    Facing facing, spare;
    facing.of_a.vertex = cache->vertices_a[0] < pair->a.polytope->vertex_count ? cache->vertices_a[0] : 0;
    facing.of_b.vertex = cache->vertices_b[0] < pair->b.polytope->vertex_count ? cache->vertices_b[0] : 0;
    face_along(pair, quad_from(start), &facing);
    patch->normal = start;
    patch->point_count = 0;
    if (facing.separation >= touch_reach(pair->approach, start))
        return remember(&facing, patch, cache);

    for (int side = 0; side < 2; ++side) {
        const Facing *on_face = face_squarely(pair, &facing, side ? &facing.of_b : &facing.of_a, &spare);
        if (on_face && settle_on_face(pair, on_face, patch))
            return remember(on_face, patch, cache);
    }
    return touch_by_search(pair, &facing, has_axis && cache->vertex_count > 0, cache, patch);
}
