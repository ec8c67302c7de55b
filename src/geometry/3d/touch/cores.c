// Contact between any two cores: finds their axis, then cuts the faces that meet along it against each other.
#include "geometry/3d/touch/axis.h"
#include "geometry/3d/touch/outline.h"
#include "geometry/3d/touch/pairs.h"
#include "geometry/3d/touch/points.h"

// Heights over a face mean little when it is nearer than this to edge-on.
#define STEEP_COSINE 0.05f

static Face face_a(const CorePair *pair, const Axis *axis) {
    const HullFace *face = core_face(&pair->a, axis->vertex_a, axis->normal);
    return (Face){pair->a.polytope->corners + face->first, face->count, face->normal, false};
}

// Takes a face's own normal as the axis if it is about as good, so that resting faces do not see the axis wander.
static bool snap_to_face(const CorePair *pair, const Face *face, Axis *axis) {
    Vec normal = face->is_of_b ? vec_negate(face->normal) : face->normal;
    float tolerance = pair_tolerance(pair), radii = pair->a.radius + pair->b.radius;
    Vec change = vec_scale(vec_sub(normal, axis->normal), pair->a.size + pair->b.size);
    if (vec_dot(change, change) < 0.001f * tolerance * tolerance) {
        axis->normal = normal;
        return true;
    }
    // A round surface touches somewhere else when the normal turns, however slight the loss in separation.
    float least = axis->separation + radii - (radii > 0 ? tolerance / 16 : tolerance);
    uint32_t vertex_a = axis->vertex_a, vertex_b = axis->vertex_b;
    if (vec_dot(normal, vec_sub(pair_vertex_b(pair, vertex_b), core_vertex(&pair->a, vertex_a))) < least)
        return false;
    if (face->is_of_b)
        vertex_a = core_support(&pair->a, normal, vertex_a);
    else
        vertex_b = pair_lowest_b(pair, normal, vertex_b);
    float separation = vec_dot(normal, vec_sub(pair_vertex_b(pair, vertex_b), core_vertex(&pair->a, vertex_a)));
    if (separation < least)
        return false;
    *axis = (Axis){normal, separation - radii, vertex_a, vertex_b, axis->witness};
    return true;
}

static float face_cosine(const Face *face, Vec normal) {
    return face->is_of_b ? -vec_dot(face->normal, normal) : vec_dot(face->normal, normal);
}

// The window is the face that does the cutting. It is the squarer to the axis, unless the other has too many corners
// for an outline and would lose more by being sampled.
static bool is_better_window(const CorePair *pair, const Face *face, const Face *other, Vec normal) {
    float cosine = face_cosine(face, normal), other_cosine = face_cosine(other, normal);
    if (uint_max(face->count, other->count) <= OUTLINE_CORNERS || float_min(cosine, other_cosine) < STEEP_COSINE)
        return cosine > other_cosine;
    if (uint_min(face->count, other->count) <= OUTLINE_CORNERS)
        return face->count > other->count;
    return face->is_of_b == (pair->b.size > pair->a.size);
}

// Cuts the outline to what is over the window along the axis, and returns how many of its corners are within reach.
static uint32_t points_over(const CorePair *pair, const Face *window, const Axis *axis, Outline *outline,
                            PatchPoint *points) {
    float cosine = face_cosine(window, axis->normal), allowance = outline_allowance(pair->approach->slop);
    if (cosine < STEEP_COSINE)
        return 0;
    Vec up = window->is_of_b ? vec_negate(axis->normal) : axis->normal;
    Vec last = face_corner(pair, window, window->count - 1);
    for (uint32_t i = 0; i < window->count; ++i) {
        Vec next = face_corner(pair, window, i), side = vec_cross(vec_sub(next, last), up);
        outline_cut(outline, side, vec_dot(side, next), allowance * vec_greatest(vec_abs(side)));
        last = next;
    }

    Vec gradient = vec_scale(window->normal, 1 / cosine);
    float reach = touch_reach(pair->approach, axis->normal), radii = pair->a.radius + pair->b.radius;
    uint32_t count = 0;
    for (uint32_t i = 0; i < outline->count; ++i) {
        Vec corner = outline_corners(outline)[i];
        float height = vec_dot(vec_sub(corner, last), gradient);
        if (height - radii < reach) {
            Vec position = vec_add_scaled(corner, axis->normal, (window->is_of_b ? height : 0) - pair->b.radius);
            points[count++] = (PatchPoint){position, float_max(height - radii, axis->separation)};
        }
    }
    return count;
}

static PatchPoint witness_point(const CorePair *pair, const Axis *axis) {
    return (PatchPoint){vec_add_scaled(axis->witness, axis->normal, -pair->b.radius), axis->separation};
}

static void patch_between_faces(const CorePair *pair, const Face *of_a, const Face *of_b, const Axis *axis,
                                Patch *patch) {
    bool window_is_b = of_b->count > 2 && is_better_window(pair, of_b, of_a, axis->normal);
    Outline outline;
    outline_of_face(&outline, pair, window_is_b ? of_a : of_b, window_is_b ? axis->vertex_a : axis->vertex_b);
    PatchPoint points[OUTLINE_CORNERS + 1];
    uint32_t count = points_over(pair, window_is_b ? of_b : of_a, axis, &outline, points);
    if (points_deepest(points, count) > axis->separation + 2 * pair_tolerance(pair))
        points[count++] = witness_point(pair, axis);
    patch_take_polygon(patch, points, count, pair->approach->slop);
}

// A capsule on an edge is seen edge-on by the faces there, so it is measured against the edge itself.
static void patch_on_edge(const CorePair *pair, const Face *segment, const Axis *axis, Patch *patch) {
    uint32_t end = core_flattest_spoke(&pair->a, axis->vertex_a, axis->normal)->vertex;
    Rod edge = {core_vertex(&pair->a, axis->vertex_a), core_vertex(&pair->a, end), pair->a.radius};
    Rod capsule = {face_corner(pair, segment, 0), face_corner(pair, segment, 1), pair->b.radius};
    patch_between_rods(pair->approach, &edge, &capsule, witness_point(pair, axis), patch);
}

static float patch_along(const CorePair *pair, Axis axis, Patch *patch) {
    patch->normal = axis.normal;
    if (pair->b.kind == CORE_POINT) {
        patch->point_count = 1;
        patch->points[0] = witness_point(pair, &axis);
        return axis.separation;
    }
    Face of_a = face_a(pair, &axis), of_b = pair_face_b(pair, axis.normal, axis.vertex_b);
    bool is_on_face = snap_to_face(pair, &of_a, &axis) || (of_b.count > 2 && snap_to_face(pair, &of_b, &axis));
    patch->normal = axis.normal;
    patch->point_count = 0;
    if (axis.separation >= touch_reach(pair->approach, axis.normal))
        return axis.separation;
    if (of_b.count == 2 && !is_on_face)
        patch_on_edge(pair, &of_b, &axis, patch);
    if (patch->point_count < 2)
        patch_between_faces(pair, &of_a, &of_b, &axis, patch);
    return axis.separation;
}

float touch_core_pair(const CorePair *pair, TouchCache *cache, Patch *patch) {
    Axis axis;
    if (axis_search(pair, cache, &axis))
        return patch_along(pair, axis, patch);
    patch->normal = axis.normal;
    patch->point_count = 0;
    return axis.separation;
}

float touch_cores(const Approach *approach, TouchCache *cache, Patch *patch) {
    CorePair pair = {core_of(approach->a), core_of(approach->b), rot_to_basis(approach->pose.rotation),
                     approach->pose.position, approach};
    return touch_core_pair(&pair, cache, patch);
}
