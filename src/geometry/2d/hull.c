// Makes a convex polygon from points. See geometry/hull_build.h for the method.
#include "geometry/hull_build.h"

#include <string.h>

// Doubles hold the difference of two floats, and nearly all of the product of two such differences.
typedef struct Precise {
    double x, y;
} Precise;

static Precise precise_between(Vec from, Vec to) { return (Precise){(double)to.x - from.x, (double)to.y - from.y}; }
static double precise_dot(Precise a, Precise b) { return a.x * b.x + a.y * b.y; }
static double precise_cross(Precise a, Precise b) { return a.x * b.y - a.y * b.x; }
static double precise_length(Precise a) { return double_sqrt(precise_dot(a, a)); }

typedef struct Outline {
    Vec *points;
    uint16_t *corners; // Counter-clockwise from the first point.
    bool *kept;        // For each point.
    uint32_t point_count, corner_count;
} Outline;

static void lay_out_outline(Outline *outline, Carver *carver) {
    outline->corners = carve(carver, 2 * (uint64_t)outline->point_count, sizeof(uint16_t));
    outline->kept = carve(carver, outline->point_count, sizeof(bool));
}

static Vec outline_corner(const Outline *outline, uint32_t i) {
    return outline->points[outline->corners[i % outline->corner_count]];
}

static Vec farthest_point(const Outline *outline, Vec from) {
    Vec farthest = from;
    double best = 0;
    for (uint32_t i = 0; i < outline->point_count; ++i) {
        Precise arm = precise_between(from, outline->points[i]);
        if (precise_dot(arm, arm) > best) {
            best = precise_dot(arm, arm);
            farthest = outline->points[i];
        }
    }
    return farthest;
}

// Measures across a chord that is at least half the longest, which is near enough the thinnest direction.
static cn_status measure_thickness(const Outline *outline, Bounds bounds, double *thickness, cn_error *error) {
    Vec start = farthest_point(outline, outline->points[0]);
    Precise chord = precise_between(start, farthest_point(outline, start));
    double length = precise_length(chord), low = 0, high = 0;
    if (length < MIN_SHAPE_SIZE)
        return hull_refuse_thin("at one place", MIN_SHAPE_SIZE, error);
    for (uint32_t i = 0; i < outline->point_count; ++i) {
        double height = precise_cross(chord, precise_between(start, outline->points[i]));
        low = height < low ? height : low;
        high = height > high ? height : high;
    }
    *thickness = (high - low) / length;
    double least = hull_least_thickness(bounds, (Vec){(float)(chord.y / length), (float)(-chord.x / length)});
    return *thickness < least ? hull_refuse_thin("on one line", least, error) : CN_OK;
}

// Adds a corner, after removing those beyond the first `fixed` at which the outline would not turn left.
static void extend_chain(Outline *outline, uint32_t fixed, uint32_t point) {
    for (; outline->corner_count > fixed; --outline->corner_count) {
        Vec before = outline->points[outline->corners[outline->corner_count - 2]];
        Vec last = outline->points[outline->corners[outline->corner_count - 1]];
        if (precise_cross(precise_between(before, last), precise_between(last, outline->points[point])) > 0)
            break;
    }
    outline->corners[outline->corner_count++] = (uint16_t)point;
}

// Andrew's monotone chain: the lower side from left to right, and the upper side back to the first point.
static void wrap_points(Outline *outline) {
    outline->corner_count = 0;
    for (uint32_t i = 0; i < outline->point_count; ++i)
        extend_chain(outline, 1, i);
    uint32_t lower_count = outline->corner_count;
    for (uint32_t i = outline->point_count - 1; i-- > 0;)
        extend_chain(outline, lower_count, i);
    --outline->corner_count;
}

static double distance_to_segment(Vec point, Vec start, Vec end) {
    Precise arm = precise_between(start, point), edge = precise_between(start, end);
    double along = precise_dot(arm, edge);
    if (along <= 0)
        return precise_length(arm);
    if (along >= precise_dot(edge, edge))
        return precise_length(precise_between(end, point));
    return double_abs(precise_cross(edge, arm)) / precise_length(edge);
}

// A corner goes only if both its neighbours stay, so that a gentle curve is thinned and not cut off.
static void choose_corners(Outline *outline, double tolerance) {
    uint32_t count = outline->corner_count;
    memset(outline->kept, 0, outline->point_count * sizeof(bool));
    for (uint32_t i = 0; i < count; ++i)
        outline->kept[outline->corners[i]] = true;
    for (uint32_t i = 0; i < count; ++i) {
        uint16_t before = outline->corners[(i + count - 1) % count], after = outline->corners[(i + 1) % count];
        if (outline->kept[before] && outline->kept[after] &&
            distance_to_segment(outline_corner(outline, i), outline->points[before], outline->points[after]) <=
                tolerance)
            outline->kept[outline->corners[i]] = false;
    }
}

static cn_status settle_outline(Outline *outline, cn_error *error) {
    uint32_t count_before;
    do {
        count_before = outline->point_count;
        Bounds bounds = points_bounds(outline->points, outline->point_count);
        double thickness = 0;
        TRY(measure_thickness(outline, bounds, &thickness, error));
        wrap_points(outline);
        choose_corners(outline, hull_tolerance(bounds, thickness));
        outline->point_count = hull_keep_points(outline->points, outline->kept, outline->point_count);
    } while (outline->point_count < count_before);
    return CN_OK;
}

// Sums a fan from the first vertex. The triangle (0, a, b) of area A has its centre at (a + b) / 3, and a moment about
// the origin of A (a.a + a.b + b.b) / 6.
static Solid measure_solid(const Polygon *polygon) {
    Vec origin = polygon->vertices[0];
    double area = 0, moment = 0;
    Precise centre = {0, 0};
    for (uint32_t i = 1; i + 1 < polygon->count; ++i) {
        Precise a = precise_between(origin, polygon->vertices[i]),
                b = precise_between(origin, polygon->vertices[i + 1]);
        double part = precise_cross(a, b) / 2;
        area += part;
        centre = (Precise){centre.x + part * (a.x + b.x), centre.y + part * (a.y + b.y)};
        moment += part * (precise_dot(a, a) + precise_dot(a, b) + precise_dot(b, b));
    }
    centre = (Precise){centre.x / (3 * area), centre.y / (3 * area)};

    float inner_radius = FLT_MAX;
    for (uint32_t i = 0; i < polygon->count; ++i) {
        Precise start = precise_between(origin, polygon->vertices[i]);
        Precise edge = precise_between(polygon->vertices[i], polygon->vertices[(i + 1) % polygon->count]);
        double depth = precise_cross(edge, (Precise){centre.x - start.x, centre.y - start.y}) / precise_length(edge);
        inner_radius = float_min(inner_radius, (float)depth);
    }
    return (Solid){.volume = (float)area,
                   .centre = {(float)(origin.x + centre.x), (float)(origin.y + centre.y)},
                   .inertia = (float)(moment / (6 * area) - precise_dot(centre, centre)),
                   .inner_radius = inner_radius};
}

static Hull *make_hull(const Memory *memory, const Outline *outline) {
    uint32_t count = outline->corner_count;
    Hull *hull = (Hull *)geometry_create(memory, CN2_SHAPE_HULL, sizeof(Hull) + 2 * sizeof(Vec) * count);
    if (!hull)
        return NULL;
    Vec *vertices = (Vec *)(hull + 1), *normals = vertices + count;
    for (uint32_t i = 0; i < count; ++i) {
        vertices[i] = outline_corner(outline, i);
        Precise edge = precise_between(vertices[i], outline_corner(outline, i + 1));
        double length = precise_length(edge);
        normals[i] = (Vec){(float)(edge.y / length), (float)(-edge.x / length)};
    }
    hull->polygon = (Polygon){vertices, normals, count};
    hull->solid = measure_solid(&hull->polygon);
    return hull;
}

cn_status hull_build(Memory *memory, Vec *points, uint32_t count, Hull **hull, cn_error *error) {
    Outline outline = {.points = points, .point_count = count};
    Carver scratch = {0};
    lay_out_outline(&outline, &scratch);
    scratch = (Carver){memory_allocate(memory, carver_size(&scratch)), 0};
    if (!scratch.block)
        return FAIL_MEMORY(error);
    lay_out_outline(&outline, &scratch);

    cn_status status = settle_outline(&outline, error);
    *hull = status == CN_OK ? make_hull(memory, &outline) : NULL;
    memory_release(memory, scratch.block, carver_size(&scratch));
    return status == CN_OK && !*hull ? FAIL_MEMORY(error) : status;
}
