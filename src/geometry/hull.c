// The part of making a hull that is the same in both dimensions: input, tolerances and identity.
#include "base/float_mode.h"
#include "base/hash.h"
#include "base/sort.h"
#include "geometry/hull_build.h"

// Three kinds of noise add up: coordinates stored as floats, turned in floats, and written to six decimals as model
// files are. The limits keep the shape of what is tiny or thin.
double hull_tolerance(Bounds bounds, double thickness) {
    float size = bounds_longest_side(bounds), distance = vec_length(bounds_reach(bounds, vec_splat(0)));
    double noise = FLT_EPSILON * (2 * distance + 4 * size) + float_min(5e-6f, 1e-4f * size);
    return noise < thickness / 32 ? noise : thickness / 32;
}

double hull_least_thickness(Bounds bounds, Vec normal) {
    float distance = vec_dot(vec_abs(normal), bounds_reach(bounds, vec_splat(0)));
    return float_max((float)MIN_SHAPE_SIZE, FLT_EPSILON * (4 * distance + 2 * bounds_longest_side(bounds)));
}

cn_status hull_refuse_thin(const char *where, double least_thickness, cn_error *error) {
    return FAIL(error, CN_INVALID_ARGUMENT, "points", "are all %s; this hull must be at least %.2g thick", where,
                least_thickness);
}

uint32_t hull_keep_points(Vec *points, const bool *kept, uint32_t count) {
    uint32_t kept_count = 0;
    for (uint32_t i = 0; i < count; ++i)
        if (kept[i])
            points[kept_count++] = points[i];
    return kept_count;
}

static bool point_before(const void *first, const void *second) {
    Vec a = *(const Vec *)first, b = *(const Vec *)second;
    for (int axis = 0; axis < DIMENSION; ++axis)
        if (vec_axis(a, axis) != vec_axis(b, axis))
            return vec_axis(a, axis) < vec_axis(b, axis);
    return false;
}

// All else in a hull follows from its vertices, so they alone are hashed.
void hull_finish(Hull *hull) {
    const Vec *vertices = hull_vertices(hull);
    uint32_t count = hull_vertex_count(hull);
    hull->outer_radius = points_reach(vertices, count, hull->solid.centre);
    hull->geometry.bounds = points_bounds(vertices, count);
    hull->geometry.asset.hash = hash_finish(points_hash(vertices, count, hash_text(0, "hull")));
}

cn_status CN(hull_create)(const Vec *points, uint32_t point_count, const cn_allocator *allocator, Geometry **hull,
                          cn_error *error) {
    EXACT_FLOATS;
    if (!hull)
        return FAIL(error, CN_INVALID_ARGUMENT, "hull", "is NULL");
    *hull = NULL;
    Memory memory;
    TRY(memory_init(&memory, allocator, error));
    TRY(check_count("point_count", point_count, DIMENSION + 1, MAX_HULL_POINTS, error));
    TRY(check_points("points", points, point_count, error));

    size_t size = 2 * sizeof(Vec) * point_count;
    Vec *sorted = memory_allocate(&memory, size);
    if (!sorted)
        return FAIL_MEMORY(error);
    points_copy(sorted, points, point_count);
    sort_items(sorted, sorted + point_count, point_count, sizeof(Vec), point_before);
    Hull *built = NULL;
    cn_status status = hull_build(&memory, sorted, point_count, &built, error);
    memory_release(&memory, sorted, size);
    TRY(status);
    hull_finish(built);
    *hull = &built->geometry;
    return CN_OK;
}
