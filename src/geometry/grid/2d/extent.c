// The slopes and polygons that a 2D cell may have in place of a box.
#include "geometry/2d/hull.h"
#include "geometry/grid/types.h"
#include "geometry/tree.h"

enum { MAX_CELL_POINTS = 32 };

static const Field point_row = {.name = "point", .tag = 1, .type = FIELD_FLOAT, .count = 2, .high = CN_CELL_STEPS};
static const FieldTable point_fields = {"point", &point_row, 1, sizeof(Vec)};

static const Field type_rows[] = {
    CELL_TYPE_FIELDS,
    {WHOLES(CellTypeDef, slope, 6, 0, 0, CN_CELL_STEPS), .switch_offset = offsetof(CellTypeDef, has_slope)},
    {LIST(CellTypeDef, points, 7, point_fields, 0, MAX_CELL_POINTS)},
};
const FieldTable cell_type_fields = FIELD_TABLE("cell_type", type_rows, CellTypeDef);

// Sums a fan from the origin. Over the triangle (0, a, b) the mean of x^2 is (a.x^2 + a.x b.x + b.x^2) / 6.
static void measure(Extent *extent, const Hull *hull) {
    const Polygon *polygon = &hull->polygon;
    for (int face = 0; face < CELL_FACES; ++face)
        extent->faces[face] = bounds_empty();
    for (uint32_t i = 0; i < polygon->count; ++i) {
        Vec from = polygon->vertices[i], to = polygon->vertices[(i + 1) % polygon->count];
        double area = ((double)from.x * to.y - (double)from.y * to.x) / 2;
        extent->volume += area;
        for (int axis = 0; axis < DIMENSION; ++axis) {
            double a = vec_axis(from, axis), b = vec_axis(to, axis);
            extent->centre[axis] += area * (a + b) / 3;
            extent->spread[axis] += area * (a * a + a * b + b * b) / 6;
            if (a == b && (a == 0 || a == 1))
                extent->faces[2 * axis + (a == 1)] = (Bounds){vec_min(from, to), vec_max(from, to)};
        }
    }
    for (int axis = 0; axis < DIMENSION; ++axis) {
        extent->centre[axis] /= extent->volume;
        extent->spread[axis] = extent->spread[axis] / extent->volume - extent->centre[axis] * extent->centre[axis];
    }
    extent->bounds = hull->geometry.bounds;
    extent->thickness = 2 * hull->solid.inner_radius;
}

cn_status extent_take_polygon(Extent *extent, const CellTypeDef *def, const Memory *memory, cn_error *error) {
    if (!def->has_slope && def->point_count == 0)
        return CN_OK;
    const char *field = def->has_slope ? "slope" : "points";
    bool is_full = vec_equal(extent->bounds.low, vec_splat(0)) && vec_equal(extent->bounds.high, vec_splat(1));
    if (!is_full || (def->has_slope && def->point_count > 0))
        return FAIL(error, CN_INVALID_ARGUMENT, field, "cannot go with %s; a type has one extent",
                    is_full ? "points" : "low or high");
    if (def->has_slope && def->slope[0] + def->slope[1] == 0)
        return FAIL(error, CN_INVALID_ARGUMENT, field, "is 0 on both sides; must have some height");

    const Vec ground[] = {{0, 0}, {CN_CELL_STEPS, 0}, {0, (float)def->slope[0]}, {CN_CELL_STEPS, (float)def->slope[1]}};
    uint32_t count = def->has_slope ? COUNT_OF(ground) : def->point_count;
    Vec points[MAX_CELL_POINTS];
    for (uint32_t i = 0; i < count; ++i)
        points[i] = vec_scale(def->has_slope ? ground[i] : def->points[i], 1.0f / CN_CELL_STEPS);
    Geometry *hull;
    TRY(cn2_hull_create(points, count, &memory->allocator, &hull, error));
    extent->polygon = hull;
    measure(extent, (const Hull *)hull);
    return CN_OK;
}

Inertia inertia_from_covariance(const Covariance *covariance) {
    return (float)(covariance->of[0][0] + covariance->of[1][1]);
}
