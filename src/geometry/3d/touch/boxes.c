// Contact between two boxes: the fifteen separating axes of Gottschalk, Lin and Manocha, then one face cut by another.
#include "geometry/3d/touch/outline.h"
#include "geometry/3d/touch/pairs.h"
#include "geometry/3d/touch/points.h"

typedef struct Box {
    Vec centre;
    Vec axes[3];
    float half[3];
} Box;

// The two boxes, and each as the other sees it.
typedef struct BoxPair {
    Box a, b;
    float offset[3];      // b's centre along a's axes.
    float cosines[3][3];  // a's axis i on b's axis j.
    float overlaps[3][3]; // Their absolute values.
} BoxPair;

typedef struct BoxAxis {
    Vec normal;
    float separation;
} BoxAxis;

static const int next_axis[4] = {1, 2, 0, 1};

ALWAYS_INLINE void box_pair_init(BoxPair *pair, const Approach *approach) {
    Vec half_a = approach->a->half_extents, half_b = approach->b->half_extents;
    Basis basis = rot_to_basis(approach->pose.rotation);
    pair->a = (Box){{0, 0, 0}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {half_a.x, half_a.y, half_a.z}};
    pair->b = (Box){approach->pose.position, {basis.x, basis.y, basis.z}, {half_b.x, half_b.y, half_b.z}};
#pragma GCC unroll 3
    for (int i = 0; i < 3; ++i) {
        pair->offset[i] = vec_axis(pair->b.centre, i);
#pragma GCC unroll 3
        for (int j = 0; j < 3; ++j) {
            pair->cosines[i][j] = vec_axis(pair->b.axes[j], i);
            pair->overlaps[i][j] = float_abs(pair->cosines[i][j]);
        }
    }
}

ALWAYS_INLINE int greatest_of_three(const float values[3]) {
    int best = values[1] > values[0];
    return values[2] > float_max(values[0], values[1]) ? 2 : best;
}

ALWAYS_INLINE Vec towards_b(const BoxPair *pair, Vec axis) {
    return vec_scale(axis, vec_dot(axis, pair->b.centre) < 0 ? -1.0f : 1.0f);
}

// The faces of `a` win ties, so that a floor gives its exact normal.
ALWAYS_INLINE BoxAxis best_face_axis(const BoxPair *pair, float tolerance, float *greatest) {
    const float *half_a = pair->a.half, *half_b = pair->b.half;
    const float(*overlaps)[3] = pair->overlaps;
    float of_a[3], of_b[3];
#pragma GCC unroll 3
    for (int i = 0; i < 3; ++i) {
        of_a[i] = float_abs(pair->offset[i]) - half_a[i] -
                  (overlaps[i][0] * half_b[0] + overlaps[i][1] * half_b[1] + overlaps[i][2] * half_b[2]);
        of_b[i] = float_abs(vec_dot(pair->b.centre, pair->b.axes[i])) - half_b[i] -
                  (overlaps[0][i] * half_a[0] + overlaps[1][i] * half_a[1] + overlaps[2][i] * half_a[2]);
    }
    int i = greatest_of_three(of_a), j = greatest_of_three(of_b);
    *greatest = float_max(of_a[i], of_b[j]);
    if (of_b[j] > of_a[i] + tolerance)
        return (BoxAxis){towards_b(pair, pair->b.axes[j]), of_b[j]};
    return (BoxAxis){towards_b(pair, pair->a.axes[i]), of_a[i]};
}

// Replaces the axis if one across an edge of each box has a separation of more than `least`.
ALWAYS_INLINE void try_edge_axes(const BoxPair *pair, float least, BoxAxis *axis) {
    const float *half_a = pair->a.half, *half_b = pair->b.half;
    const float(*cosines)[3] = pair->cosines, (*overlaps)[3] = pair->overlaps;
    // Squares that keep their sign are in the same order, and need no root.
    float best = least * float_abs(least);
    int best_pair = -1;
#pragma GCC unroll 9
    for (int edges = 0; edges < 9; ++edges) {
        int i = edges / 3, i1 = next_axis[i], i2 = next_axis[i1];
        int j = edges % 3, j1 = next_axis[j], j2 = next_axis[j1];
        float gap = float_abs(pair->offset[i2] * cosines[i1][j] - pair->offset[i1] * cosines[i2][j]) -
                    (half_a[i1] * overlaps[i2][j] + half_a[i2] * overlaps[i1][j]) -
                    (half_b[j1] * overlaps[i][j2] + half_b[j2] * overlaps[i][j1]);
        float sine_squared = cosines[i1][j] * cosines[i1][j] + cosines[i2][j] * cosines[i2][j];
        if (sine_squared > 1e-6f && gap * float_abs(gap) > best * sine_squared) {
            best = gap * float_abs(gap) / sine_squared;
            best_pair = edges;
        }
    }
    if (best_pair < 0)
        return;
    Vec across = vec_cross(pair->a.axes[best_pair / 3], pair->b.axes[best_pair % 3]);
    axis->normal = towards_b(pair, vec_scale(across, 1 / vec_length(across)));
    axis->separation = best < 0 ? -float_sqrt(-best) : float_sqrt(best);
}

// The side of a box that looks most nearly in a direction.
typedef struct BoxFace {
    Vec centre, normal, across, along;
    float half_across, half_along;
    float cosine; // Of the normal with the direction.
} BoxFace;

ALWAYS_INLINE BoxFace box_face(const Box *box, const float cosines[3]) {
    float sizes[3] = {float_abs(cosines[0]), float_abs(cosines[1]), float_abs(cosines[2])};
    int axis = greatest_of_three(sizes), across = next_axis[axis], along = next_axis[axis + 1];
    Vec normal = vec_scale(box->axes[axis], cosines[axis] < 0 ? -1.0f : 1.0f);
    return (BoxFace){vec_add_scaled(box->centre, normal, box->half[axis]),
                     normal,
                     box->axes[across],
                     box->axes[along],
                     box->half[across],
                     box->half[along],
                     sizes[axis]};
}

static float excess_x(Vec corner, Vec side, float limit) { return corner.x * side.x - limit; }
static float excess_y(Vec corner, Vec side, float limit) { return corner.y * side.y - limit; }

// The part of `subject` that is over `window`, looking along a direction out of it. Each corner is its place on the
// window as x and y, and its height in that direction as z.
ALWAYS_INLINE void cut_face(const BoxFace *window, const BoxFace *subject, Vec direction, float allowance,
                            Outline *outline) {
    Vec up = vec_scale(window->normal, 1 / window->cosine);
    Basis view = {vec_add_scaled(window->across, up, -vec_dot(direction, window->across)),
                  vec_add_scaled(window->along, up, -vec_dot(direction, window->along)), up};
    Vec centre = basis_unapply(&view, vec_sub(subject->centre, window->centre));
    Vec across = vec_scale(basis_unapply(&view, subject->across), subject->half_across);
    Vec along = vec_scale(basis_unapply(&view, subject->along), subject->half_along);

    Vec *corners = outline->pages[outline->page = 0];
    outline->count = 4;
    corners[0] = vec_add(centre, vec_add(across, along));
    corners[1] = vec_sub(centre, vec_sub(across, along));
    corners[2] = vec_sub(centre, vec_add(across, along));
    corners[3] = vec_add(centre, vec_sub(across, along));

    Vec extent = vec_add(vec_abs(across), vec_abs(along));
    if (extent.x + centre.x > window->half_across + allowance)
        outline_cut_by(outline, excess_x, (Vec){1, 0, 0}, window->half_across, allowance);
    if (extent.x - centre.x > window->half_across + allowance)
        outline_cut_by(outline, excess_x, (Vec){-1, 0, 0}, window->half_across, allowance);
    if (extent.y + centre.y > window->half_along + allowance)
        outline_cut_by(outline, excess_y, (Vec){0, 1, 0}, window->half_along, allowance);
    if (extent.y - centre.y > window->half_along + allowance)
        outline_cut_by(outline, excess_y, (Vec){0, -1, 0}, window->half_along, allowance);
}

// Returns the separation of the deepest point, or FLT_MAX if the faces do not meet within reach.
ALWAYS_INLINE float patch_between_faces(const BoxPair *pair, const Approach *approach, BoxAxis axis, Patch *patch) {
    Vec normal = axis.normal, down = vec_negate(normal);
    const Vec *axes = pair->b.axes;
    BoxFace faces[2] = {
        box_face(&pair->a, (float[]){normal.x, normal.y, normal.z}),
        box_face(&pair->b, (float[]){vec_dot(axes[0], down), vec_dot(axes[1], down), vec_dot(axes[2], down)})};
    bool window_is_b = faces[1].cosine > faces[0].cosine;
    const BoxFace *window = &faces[window_is_b];
    Outline outline;
    cut_face(window, &faces[!window_is_b], window_is_b ? down : normal, outline_allowance(approach->slop), &outline);

    Basis to_b = {window->across, window->along, window_is_b ? (Vec){0, 0, 0} : normal};
    float reach = touch_reach(approach, normal), deepest = FLT_MAX;
    PatchPoint points[OUTLINE_CORNERS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < outline.count; ++i) {
        Vec corner = outline_corners(&outline)[i];
        if (corner.z < reach) {
            points[count++] =
                (PatchPoint){vec_add(window->centre, basis_apply(&to_b, corner)), float_max(corner.z, axis.separation)};
            deepest = float_min(deepest, corner.z);
        }
    }
    patch_take_polygon(patch, points, count, approach->slop);
    return deepest;
}

float touch_boxes(const Approach *approach, TouchCache *cache, Patch *patch) {
    BoxPair pair;
    box_pair_init(&pair, approach);
    float size = vec_greatest(vec_add(approach->a->half_extents, approach->b->half_extents));
    float tolerance = axis_tolerance(approach->slop, size), greatest;
    BoxAxis axis = best_face_axis(&pair, tolerance, &greatest);
    if (axis.separation < touch_reach(approach, axis.normal))
        try_edge_axes(&pair, greatest + tolerance, &axis);
    patch->normal = axis.normal;
    patch->point_count = 0;
    if (axis.separation >= touch_reach(approach, axis.normal))
        return axis.separation;
    if (patch_between_faces(&pair, approach, axis, patch) <= axis.separation + 2 * tolerance)
        return axis.separation;

    // Boxes that are apart may be nearest corner to corner, corner to edge or along parallel edges, and none of the
    // fifteen axes lies that way.
    if (axis.separation < 0 || vec_dot(cache->axis, axis.normal) < 0.5f)
        *cache = (TouchCache){.axis = axis.normal};
    return touch_cores(approach, cache, patch);
}
