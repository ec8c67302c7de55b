// Contact between any two cores: finds their axis, then cuts the faces that meet along it against each other.
#include "geometry/3d/touch/axis.h"
#include "geometry/3d/touch/outline.h"
#include "geometry/3d/touch/pairs.h"
#include "geometry/3d/touch/points.h"

ALWAYS_INLINE Quad face_axis(const Face *face) { return face->is_of_b ? -face->normal : face->normal; }

// Takes a face's own normal as the axis if it is about as good, so that resting faces do not see the axis wander.
ALWAYS_INLINE bool snap_to_face(const CorePair *pair, const Face *face, Axis *axis) {
    Quad normal = face_axis(face);
    if (quad_bits(quad_abs(normal - axis->normal) * (pair->a.size + pair->b.size) > pair->tolerance / 64) % 8 == 0) {
        axis->normal = normal;
        return true;
    }
    // A round surface touches somewhere else when the normal turns, however slight the loss in separation.
    float radii = pair->a.radius + pair->b.radius;
    float least = axis->separation + radii - (radii > 0 ? pair->tolerance / 16 : pair->tolerance);
    uint32_t vertex_a = axis->vertex_a, vertex_b = axis->vertex_b;
    if (quad_dot(normal, axis->witness - core_vertex(&pair->a, vertex_a)) < least)
        return false;
    if (face->is_of_b)
        vertex_a = core_support(&pair->a, normal, vertex_a);
    else
        vertex_b = pair_lowest_b(pair, normal, vertex_b);
    float separation = quad_dot(normal, pair_vertex_b(pair, vertex_b) - core_vertex(&pair->a, vertex_a));
    if (separation < least)
        return false;
    *axis = (Axis){normal, axis->witness, separation - radii, vertex_a, vertex_b};
    return true;
}

// The window is the face that does the cutting. It is the squarer to the axis, unless the other has too many corners
// for an outline and would lose more by being sampled.
ALWAYS_INLINE bool is_window_b(const CorePair *pair, const Face *of_a, const Face *of_b, Quad normal) {
    float cosine_a = quad_dot(of_a->normal, normal), cosine_b = -quad_dot(of_b->normal, normal);
    if (uint_max(of_a->count, of_b->count) <= OUTLINE_CORNERS || float_min(cosine_a, cosine_b) < STEEP_COSINE)
        return cosine_b > cosine_a;
    if (uint_min(of_a->count, of_b->count) <= OUTLINE_CORNERS)
        return of_b->count > of_a->count;
    return pair->b.size > pair->a.size;
}

// Cuts a polygon to what is over the window, four edges at a time. `origin` is the window's first corner.
ALWAYS_INLINE uint32_t cut_by_window(const CorePair *pair, const Face *window, Quad origin, Quad up, Quad *corners,
                                     uint32_t count) {
    Quad posts[5] = {[4] = origin};
    for (uint32_t first = 0; first < window->count; first += 4) {
        posts[0] = posts[4];
        UNROLLED(4)
        for (uint32_t i = 1; i <= 4; ++i)
            posts[i] = first + i < window->count ? face_corner(pair, window, first + i) : origin;
        Fence fence = fence_on_edges(bundle_of(posts[0], posts[1], posts[2], posts[3]),
                                     bundle_of(posts[1], posts[2], posts[3], posts[4]), up, pair->approach->slop);
        count = outline_cut(corners, count, &fence, corners);
    }
    return count;
}

ALWAYS_INLINE Quad witness_point(const CorePair *pair, const Axis *axis) {
    return point_at(axis->witness - axis->normal * pair->b.radius, axis->separation);
}

ALWAYS_INLINE void patch_between_faces(const CorePair *pair, const Face *window, const Face *subject, const Axis *axis,
                                       float reach, Patch *patch) {
    Quad up = window->is_of_b ? -axis->normal : axis->normal, points[OUTLINE_CORNERS + 1];
    float cosine = quad_dot(window->normal, up), radii = pair->a.radius + pair->b.radius, deepest = FLT_MAX;
    uint32_t count = 0;
    if (cosine > least_cosine(radii)) {
        Quad origin = face_corner(pair, window, 0), gradient = window->normal / cosine;
        uint32_t corner_count =
            outline_of_face(pair, subject, window->is_of_b ? axis->vertex_a : axis->vertex_b, points);
        corner_count = cut_by_window(pair, window, origin, up, points, corner_count);
        for (uint32_t i = 0; i < corner_count; ++i) {
            float height = quad_dot(points[i] - origin, gradient);
            Quad position = points[i] + axis->normal * ((window->is_of_b ? height : 0) - pair->b.radius);
            points[count] = point_at(position, float_max(height - radii, axis->separation));
            count += height - radii < reach;
            deepest = float_min(deepest, height - radii);
        }
    }
    if (count == 0 || deepest > axis->separation + 2 * pair->tolerance)
        points[count++] = witness_point(pair, axis);
    patch_take_polygon(patch, points, count, pair->approach->slop);
}

// A capsule or a rounded edge that lies along an edge is seen edge-on by the faces there, so it is measured against
// the edge itself.
static void patch_on_edge(const CorePair *pair, const Axis *axis, Patch *patch) {
    uint32_t end_a = core_flattest_spoke(&pair->a, axis->vertex_a, axis->normal)->vertex, start_b = 0, end_b = 2;
    if (pair->b.kind != CORE_SEGMENT) {
        start_b = axis->vertex_b;
        end_b = core_flattest_spoke(&pair->b, start_b, bundle_apply(pair->inverse, -axis->normal))->vertex;
    }
    Rod a = {core_vertex(&pair->a, axis->vertex_a), core_vertex(&pair->a, end_a), pair->a.radius};
    Rod b = {pair_vertex_b(pair, start_b), pair_vertex_b(pair, end_b), pair->b.radius};
    patch_add_rod_ends(pair->approach, &a, &b, patch);
}

ALWAYS_INLINE float patch_along(const CorePair *pair, Axis *axis, Patch *patch) {
    Face of_a = pair_face_a(pair, axis->normal, axis->vertex_a), of_b = pair_face_b(pair, axis->normal, axis->vertex_b);
    bool is_segment = of_b.count == 2;
    bool is_on_face = snap_to_face(pair, &of_a, axis) || (!is_segment && snap_to_face(pair, &of_b, axis));
    patch->normal = quad_vec(axis->normal);
    float reach = touch_reach(pair->approach, patch->normal);
    patch->point_count = axis->separation < reach;
    if (patch->point_count > 0 && !is_on_face && pair->a.radius + pair->b.radius > 0)
        patch_on_edge(pair, axis, patch);
    if (patch->point_count == 1) {
        bool window_is_b = !is_segment && is_window_b(pair, &of_a, &of_b, axis->normal);
        patch_between_faces(pair, window_is_b ? &of_b : &of_a, window_is_b ? &of_a : &of_b, axis, reach, patch);
    }
    return axis->separation;
}

// A floor or a wall needs no search: if b's lowest vertex is over a face of the box, that face is the nearest.
ALWAYS_INLINE bool find_box_face(const CorePair *pair, Axis *axis) {
    uint32_t outside = quad_bits(quad_abs(pair->position) > pair->a.scale) & 7;
    if (pair->a.kind != CORE_BOX || outside == 0 || (outside & (outside - 1)) ||
        pair->b.polytope->vertex_count > MAX_SCANNED_VERTICES)
        return false;
    int along = __builtin_ctz(outside);
    Quad normal = quad_from(unit_cube.faces[2 * along + (pair->position[along] < 0)].normal);
    uint32_t vertex = pair_lowest_b(pair, normal, 0);
    Quad lowest = pair_vertex_b(pair, vertex);
    float height = quad_dot(lowest, normal) - pair->a.scale[along];
    if ((quad_bits(quad_abs(lowest) + pair->approach->slop > pair->a.scale) & 7 & ~outside) ||
        height < -pair->approach->slop)
        return false;
    *axis =
        (Axis){normal, lowest, height - (pair->a.radius + pair->b.radius), core_support(&pair->a, normal, 0), vertex};
    return true;
}

float touch_core_pair(const CorePair *pair, TouchCache *cache, Patch *patch) {
    if (core_is_curved(&pair->a) || core_is_curved(&pair->b))
        return touch_curved(pair, cache, patch);
    Axis axis;
    if (find_box_face(pair, &axis))
        patch->point_count = axis.separation < touch_reach(pair->approach, quad_vec(axis.normal));
    else
        patch->point_count = axis_search(pair, cache, &axis);
    patch->normal = quad_vec(axis.normal);
    patch_set_point(patch, 0, witness_point(pair, &axis));
    return patch->point_count == 0 || pair->b.kind == CORE_POINT ? axis.separation : patch_along(pair, &axis, patch);
}

float touch_cores(const Approach *approach, TouchCache *cache, Patch *patch) {
    CorePair pair;
    FacetRoom room_a;
    core_init(&pair.a, approach->a, &room_a);
    pair_complete(&pair, approach);
    return touch_core_pair(&pair, cache, patch);
}
