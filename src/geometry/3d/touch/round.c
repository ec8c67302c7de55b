// Contact in closed form for spheres and capsules, and for a sphere on a box, a taper or a drum.
#include "geometry/3d/touch/pairs.h"
#include "geometry/3d/touch/points.h"

static Vec capsule_axis(Rot rotation) { return rot_to_basis(rotation).y; }

static Vec any_perpendicular(Vec unit) {
    Vec side = float_abs(unit.x) < 0.5f ? (Vec){0, unit.z, -unit.y} : (Vec){-unit.z, 0, unit.x};
    return vec_scale(side, 1 / vec_length(side));
}

ALWAYS_INLINE float touch_at(const Approach *approach, Vec normal, float separation, Vec centre_b, Patch *patch) {
    patch->normal = normal;
    patch->point_count = separation < touch_reach(approach, normal);
    patch->points[0] = (PatchPoint){vec_add_scaled(centre_b, normal, -approach->b->radius), separation};
    return separation;
}

// For cores that meet, whose nearest points give no direction: one across both capsules' axes.
static float touch_meeting_cores(const Approach *approach, Vec centre_b, Patch *patch) {
    Vec axis = approach->b->type == SHAPE_CAPSULE ? capsule_axis(approach->pose.rotation) : (Vec){0, 1, 0};
    Vec across = {axis.z, 0, -axis.x};
    float length = vec_length(across);
    Vec normal = length > 1e-6f ? vec_scale(across, 1 / length) : any_perpendicular(axis);
    float offset = vec_dot(approach->pose.position, normal);
    normal = offset < 0 ? vec_negate(normal) : normal;
    return touch_at(approach, normal, float_abs(offset) - (approach->a->radius + approach->b->radius), centre_b, patch);
}

ALWAYS_INLINE float touch_nearest(const Approach *approach, Vec centre_a, Vec centre_b, Patch *patch) {
    const Shape *a = approach->a, *b = approach->b;
    Vec offset = vec_sub(centre_b, centre_a);
    float distance = vec_length(offset), radii = a->radius + b->radius;
    if (distance <= 1e-5f * float_min(radii + a->half_height + b->half_height, 1e4f * radii))
        return touch_meeting_cores(approach, centre_b, patch);
    return touch_at(approach, vec_scale(offset, 1 / distance), distance - radii, centre_b, patch);
}

static Vec nearest_on_a(const Approach *approach, Vec point) {
    return (Vec){0, float_clamp(point.y, -approach->a->half_height, approach->a->half_height), 0};
}

static Vec nearest_on_b(const Approach *approach, Vec axis, Vec point) {
    float half = approach->b->half_height, along = vec_dot(vec_sub(point, approach->pose.position), axis);
    return vec_add_scaled(approach->pose.position, axis, float_clamp(along, -half, half));
}

float touch_spheres(const Approach *approach, Patch *patch) {
    return touch_nearest(approach, (Vec){0, 0, 0}, approach->pose.position, patch);
}

float touch_sphere_capsule(const Approach *approach, Patch *patch) {
    Vec centre = {0, 0, 0};
    return touch_nearest(approach, centre, nearest_on_b(approach, capsule_axis(approach->pose.rotation), centre),
                         patch);
}

float touch_capsule_sphere(const Approach *approach, Patch *patch) {
    return touch_nearest(approach, nearest_on_a(approach, approach->pose.position), approach->pose.position, patch);
}

// The nearest points of two segments, as in Ericson's Real-Time Collision Detection, 5.1.9.
float touch_capsules(const Approach *approach, Patch *patch) {
    const Shape *a = approach->a, *b = approach->b;
    Vec centre = approach->pose.position, axis = capsule_axis(approach->pose.rotation);
    float sine_squared = axis.x * axis.x + axis.z * axis.z;
    float along = sine_squared > 1e-20f ? -(centre.x * axis.x + centre.z * axis.z) / sine_squared : 0;
    Vec on_a =
        nearest_on_a(approach, vec_add_scaled(centre, axis, float_clamp(along, -b->half_height, b->half_height)));
    float separation = touch_nearest(approach, on_a, nearest_on_b(approach, axis, on_a), patch);
    if (patch->point_count > 0 && float_abs(axis.y) > PARALLEL_COSINE) {
        Quad tip_a = {0, a->half_height, 0, 0}, tip_b = quad_from(axis) * b->half_height;
        Rod rod_a = {-tip_a, tip_a, a->radius},
            rod_b = {quad_from(centre) - tip_b, quad_from(centre) + tip_b, b->radius};
        patch_add_rod_ends(approach, &rod_a, &rod_b, patch);
    }
    return separation;
}

float touch_box_sphere(const Approach *approach, Patch *patch) {
    Vec centre = approach->pose.position, half = approach->a->half_extents;
    Vec offset = vec_sub(centre, vec_min(vec_max(centre, vec_negate(half)), half));
    float distance = vec_length(offset), radii = approach->a->radius + approach->b->radius;
    if (distance > 1e-12f) {
        // Dividing, and not scaling by a reciprocal, leaves a face's normal exact.
        Vec normal = {offset.x / distance, offset.y / distance, offset.z / distance};
        return touch_at(approach, normal, distance - radii, centre, patch);
    }
    Vec heights = vec_sub(vec_abs(centre), half);
    float height = vec_greatest(heights);
    Vec normal = heights.y == height ? (Vec){0, 1, 0} : heights.x == height ? (Vec){1, 0, 0} : (Vec){0, 0, 1};
    normal = vec_dot(normal, centre) < 0 ? vec_negate(normal) : normal;
    return touch_at(approach, normal, height - radii, centre, patch);
}

// The way out from a core of revolution to a point, in the half plane through both.
typedef struct Meridian {
    float out, up; // A unit normal.
    float height;
} Meridian;

static Meridian meridian_along(float out, float up) {
    float length = float_sqrt(out * out + up * up);
    return length > 1e-18f ? (Meridian){out / length, up / length, length} : (Meridian){1, 0, 0};
}

// The side is tangent to both balls. Beyond its ends they are what is nearest.
static Meridian meridian_of_taper(const Shape *taper, float out, float up) {
    float half = taper->half_height, sine = (taper->end_radii[0] - taper->end_radii[1]) / (2 * half);
    float cosine = float_sqrt(float_max(1 - sine * sine, 0)), along = (up + half) * cosine - out * sine;
    if (along >= 0 && along <= 2 * half * cosine)
        return (Meridian){cosine, sine, out * cosine + (up + half) * sine - taper->end_radii[0]};
    Meridian meridian = meridian_along(out, along > 0 ? up - half : up + half);
    meridian.height -= taper->end_radii[along > 0];
    return meridian;
}

static Meridian meridian_of_drum(const Shape *drum, float out, float up) {
    const float *radii = drum->end_radii;
    float half = drum->half_height, over_cap = float_abs(up) - half;
    Meridian side = meridian_along(2 * half, radii[0] - radii[1]), cap = {0, up > 0 ? 1.0f : -1.0f, over_cap};
    float along = (up + half) * side.out - (out - radii[0]) * side.up, length = side.height;
    side.height = (out - radii[0]) * side.out + (up + half) * side.up;
    if (side.height <= 0 && over_cap <= 0)
        return over_cap > side.height ? cap : side;
    if (over_cap > 0 && out <= radii[up > 0])
        return cap;
    if (side.height > 0 && along >= 0 && along <= length)
        return side;
    int end = 2 * along > length;
    return meridian_along(out - radii[end], end ? up - half : up + half);
}

float touch_curved_sphere(const Approach *approach, Patch *patch) {
    const Shape *a = approach->a;
    Vec centre = approach->pose.position;
    Meridian level = meridian_along(centre.x, centre.z);
    Meridian way = a->type == SHAPE_DRUM ? meridian_of_drum(a, level.height, centre.y)
                                         : meridian_of_taper(a, level.height, centre.y);
    Vec normal = {way.out * level.out, way.up, way.out * level.up};
    return touch_at(approach, normal, way.height - (a->radius + approach->b->radius), centre, patch);
}

void patch_add_rod_ends(const Approach *approach, const Rod *a, const Rod *b, Patch *patch) {
    Quad line_a = a->end - a->start, line_b = b->end - b->start;
    float length_squared = quad_dot(line_a, line_a), span = quad_dot(line_a, line_b);
    if (span * span <= PARALLEL_COSINE * PARALLEL_COSINE * length_squared * quad_dot(line_b, line_b) + FLT_MIN)
        return;
    // Places along a, times its length.
    float start = quad_dot(b->start - a->start, line_a);
    float ends[2] = {float_max(float_min(start, start + span), 0),
                     float_min(float_max(start, start + span), length_squared)};

    Quad normal = quad_from(patch->normal), nearest = patch_point(patch, 0), points[3];
    float radii = a->radius + b->radius, reach = touch_reach(approach, patch->normal), deepest = FLT_MAX;
    uint32_t count = 0;
    for (int i = 0; i < 2 && ends[0] < ends[1]; ++i) {
        Quad on_b = b->start + line_b * ((ends[i] - start) / span);
        Quad offset = on_b - (a->start + line_a * (ends[i] / length_squared));
        // Where round rods splay the gap opens as a parabola, and soon the normal no longer suits.
        float height = quad_dot(offset, normal), splay = quad_dot(offset, offset) - height * height;
        float separation = float_max(height - radii + 0.5f * splay / radii, nearest[3]);
        if (separation < reach && splay < 0.2f * radii * approach->slop) {
            points[count++] = point_at(on_b - normal * b->radius, separation);
            deepest = float_min(deepest, separation);
        }
    }
    if (deepest > nearest[3] + axis_tolerance(approach->slop, 0))
        points[count++] = nearest;
    patch_take_polygon(patch, points, count, approach->slop);
}
