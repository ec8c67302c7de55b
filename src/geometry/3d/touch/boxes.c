// Contact between two boxes: the fifteen separating axes of Gottschalk, Lin and Manocha, then one face cut by another.
#include "geometry/3d/touch/outline.h"
#include "geometry/3d/touch/pairs.h"
#include "geometry/3d/touch/points.h"

typedef struct Box {
    Quad centre, half;
    Quad axes[3];
} Box;

typedef struct BoxPair {
    Box a, b;
    Bundle rotation, inverse; // Of b.
} BoxPair;

typedef struct BoxAxis {
    Quad normal;
    float separation;
} BoxAxis;

// The two axes that follow each one.
static const uint8_t next_axis[4] = {1, 2, 0, 1};
ALWAYS_INLINE Quad following(Quad a) { return quad_shuffle(a, 1, 2, 0, 0); }
ALWAYS_INLINE Quad preceding(Quad a) { return quad_shuffle(a, 2, 0, 1, 1); }

// Turns an axis round if need be, so that it is not against a direction.
ALWAYS_INLINE Quad facing(Quad axis, Quad direction) {
    return quad_select(quad_splat(quad_dot(axis, direction)) < 0, -axis, axis);
}

// The faces of `a` win ties, so that a floor gives its exact normal.
ALWAYS_INLINE BoxAxis best_face_axis(const BoxPair *pair, float tolerance, float *greatest) {
    const Box *a = &pair->a, *b = &pair->b;
    Quad of_a = quad_abs(b->centre) - a->half - bundle_apply(bundle_abs(pair->rotation), b->half);
    Quad of_b =
        quad_abs(bundle_apply(pair->inverse, b->centre)) - b->half - bundle_apply(bundle_abs(pair->inverse), a->half);
    int i = quad_greatest_axis(of_a), j = quad_greatest_axis(of_b);
    *greatest = float_max(of_a[i], of_b[j]);
    bool is_of_b = of_b[j] > of_a[i] + tolerance;
    return (BoxAxis){facing(*(is_of_b ? &b->axes[j] : &a->axes[i]), b->centre), is_of_b ? *greatest : of_a[i]};
}

// The separations across one axis of b and each of a's, times their own sizes: those are in the same order, and need
// no root. Edges that are parallel give no axis.
ALWAYS_INLINE Quad edge_separations(const BoxPair *pair, int j) {
    const Box *a = &pair->a, *b = &pair->b;
    int k = next_axis[j], l = next_axis[j + 1];
    Quad after = following(b->axes[j]), before = preceding(b->axes[j]);
    Quad gaps = quad_abs(preceding(b->centre) * after - following(b->centre) * before) -
                (following(a->half) * quad_abs(before) + preceding(a->half) * quad_abs(after)) -
                (b->half[k] * quad_abs(b->axes[l]) + b->half[l] * quad_abs(b->axes[k]));
    Quad sines_squared = after * after + before * before, least = quad_splat(1e-6f);
    return quad_select(sines_squared > least, gaps * quad_abs(gaps) / quad_max(sines_squared, least),
                       quad_splat(-FLT_MAX));
}

// Replaces the axis if one across an edge of each box has a separation of more than `least`.
ALWAYS_INLINE void try_edge_axes(const BoxPair *pair, float least, BoxAxis *axis) {
    Quad first = edge_separations(pair, 0), second = edge_separations(pair, 1), third = edge_separations(pair, 2);
    Quad best = quad_max(first, quad_max(second, third));
    if ((quad_bits(best > least * float_abs(least)) & 7) == 0)
        return;
    int i = quad_greatest_axis(best), j = quad_greatest_axis((Quad){first[i], second[i], third[i], 0});
    Quad across = quad_cross(pair->a.axes[i], pair->b.axes[j]);
    axis->normal = facing(across / quad_length(across), pair->b.centre);
    axis->separation = float_sqrt(float_abs(best[i])) * (best[i] < 0 ? -1.0f : 1.0f);
}

typedef struct BoxFace {
    Quad centre, normal, across, along;
    float half_across, half_along;
} BoxFace;

ALWAYS_INLINE BoxFace box_face(const Box *box, int axis, Quad direction) {
    int across = next_axis[axis], along = next_axis[axis + 1];
    Quad normal = facing(box->axes[axis], direction);
    return (BoxFace){box->centre + normal * box->half[axis],
                     normal,
                     box->axes[across],
                     box->axes[along],
                     box->half[across],
                     box->half[along]};
}

// Writes the corners of the part of `subject` that is over `window`, as seen along `up` and from the window's centre.
ALWAYS_INLINE uint32_t cut_face(const BoxFace *window, const BoxFace *subject, Quad up, Quad gradient, float slop,
                                Quad *corners) {
    Quad centre = subject->centre - window->centre;
    Quad across = subject->across * subject->half_across, along = subject->along * subject->half_along;
    corners[0] = centre + (across + along);
    corners[1] = centre - (across - along);
    corners[2] = centre - (across + along);
    corners[3] = centre + (across - along);
    Quad side = window->across - gradient * quad_dot(up, window->across);
    Quad end = window->along - gradient * quad_dot(up, window->along);
    Fence fence = {bundle_of(side, -side, end, -end),
                   {window->half_across, window->half_across, window->half_along, window->half_along},
                   quad_splat(fence_allowance(slop))};
    return outline_cut(corners, 4, &fence, corners);
}

// Returns the separation of the deepest point, or FLT_MAX if the faces do not meet. The window, which is the face that
// does the cutting, is the one that is squarer to the axis.
ALWAYS_INLINE float patch_between_faces(const BoxPair *pair, const Approach *approach, BoxAxis axis, float reach,
                                        Patch *patch) {
    Quad cosines_a = quad_abs(axis.normal), cosines_b = quad_abs(bundle_apply(pair->inverse, axis.normal));
    int axes[2] = {quad_greatest_axis(cosines_a), quad_greatest_axis(cosines_b)};
    float cosine_a = cosines_a[axes[0]], cosine_b = cosines_b[axes[1]];
    bool window_is_b = cosine_b > cosine_a;
    Quad up = axis.normal * (window_is_b ? -1.0f : 1.0f);
    BoxFace window = box_face(window_is_b ? &pair->b : &pair->a, axes[window_is_b], up);
    BoxFace subject = box_face(window_is_b ? &pair->a : &pair->b, axes[!window_is_b], -up);

    Quad gradient = window.normal / float_max(cosine_a, cosine_b), onto_b = axis.normal * (float)window_is_b;
    Quad points[OUTLINE_CORNERS];
    uint32_t corner_count = cut_face(&window, &subject, up, gradient, approach->slop, points), count = 0;
    float deepest = FLT_MAX;
    for (uint32_t i = 0; i < corner_count; ++i) {
        float height = quad_dot(points[i], gradient);
        points[count] = point_at(points[i] + onto_b * height + window.centre, float_max(height, axis.separation));
        count += height < reach;
        deepest = float_min(deepest, height);
    }
    patch_take_polygon(patch, points, count, approach->slop);
    return deepest;
}

float touch_boxes(const Approach *approach, TouchCache *cache, Patch *patch) {
    Bundle rotation = bundle_from_rotation(approach->pose.rotation);
    BoxPair pair = {{{0, 0, 0, 0}, quad_from(approach->a->half_extents), {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}},
                    {quad_from(approach->pose.position),
                     quad_from(approach->b->half_extents),
                     {rotation.x, rotation.y, rotation.z}},
                    rotation,
                    bundle_transpose(rotation)};
    float tolerance = axis_tolerance(approach->slop, quad_top(pair.a.half + pair.b.half)[0]), greatest;
    BoxAxis axis = best_face_axis(&pair, tolerance, &greatest);
    try_edge_axes(&pair, greatest + tolerance, &axis);
    patch->normal = quad_vec(axis.normal);
    patch->point_count = 0;
    float reach = touch_reach(approach, patch->normal);
    if (axis.separation >= reach)
        return axis.separation;
    if (patch_between_faces(&pair, approach, axis, reach, patch) < float_min(axis.separation + 2 * tolerance, reach))
        return axis.separation;

    // Boxes that are apart may be nearest corner to corner, corner to edge or along parallel edges, and none of the
    // fifteen axes lies that way.
    if (axis.separation < 0 || vec_dot(cache->axis, patch->normal) < 0.5f)
        *cache = (TouchCache){.axis = patch->normal};
    return touch_cores(approach, cache, patch);
}
