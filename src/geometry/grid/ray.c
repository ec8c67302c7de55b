// Follows a ray from cell to cell (Amanatides and Woo, 1987), and across all of a node where that is empty.
#include "base/float_mode.h"
#include "geometry/grid/grid.h"
#include "geometry/probe/faces.h"

typedef CN(grid_ray_def) RayDef;
typedef CN(cell_hit) CellHit;

static const Field ray_rows[] = {
    {NUMBERS(RayDef, origin, 1, DIMENSION, 1e9)},
    {NUMBERS(RayDef, direction, 2, DIMENSION, 1e18), .flags = FIELD_DIRECTION | FIELD_REQUIRED},
    {NUMBER(RayDef, distance, 3, __builtin_inf(), 0, FLT_MAX), .flags = FIELD_UNBOUNDED},
    {FLAG(RayDef, sees_all, 4, false)},
    {FLAG(RayDef, passes, 5, false)},
};
const FieldTable grid_ray_fields = FIELD_TABLE("grid_ray", ray_rows, RayDef);

void CN(grid_ray_defaults_sized)(RayDef *def, size_t size) {
    EXACT_FLOATS;
    RayDef whole;
    fields_set_defaults(&grid_ray_fields, &whole);
    definition_export(&grid_ray_fields, &whole, def, size);
}

// It is at `start` plus `pace` cells for each metre.
typedef struct Ray {
    double start[DIMENSION], pace[DIMENSION];
} Ray;

// The distances between which a ray is inside some planes, and the normal of the one that it enters by.
typedef struct Stretch {
    double enter, leave;
    Vec normal;
} Stretch;

#define ALL_THE_WAY ((Stretch){.enter = -DBL_MAX, .leave = DBL_MAX})

// The ray starts `height` outside the plane, and gains `rise` a metre.
static void cut_stretch(Stretch *stretch, double height, double rise, Vec normal) {
    if (rise < 0 && -height / rise > stretch->enter)
        stretch->enter = -height / rise, stretch->normal = normal;
    else if (rise > 0 && -height / rise < stretch->leave)
        stretch->leave = -height / rise;
    else if (rise == 0 && height > 0)
        stretch->leave = -DBL_MAX;
}

static Stretch through_box(const Ray *ray, Bounds box) {
    Stretch stretch = ALL_THE_WAY;
    for (int axis = 0; axis < DIMENSION; ++axis) {
        Vec normal = vec_unit((uint32_t)axis);
        cut_stretch(&stretch, ray->start[axis] - vec_axis(box.high, axis), ray->pace[axis], normal);
        cut_stretch(&stretch, vec_axis(box.low, axis) - ray->start[axis], -ray->pace[axis],
                    vec_sub(vec_splat(0), normal));
        if (ray->pace[axis] == 0 && ray->start[axis] == vec_axis(box.high, axis))
            stretch.leave = -DBL_MAX;
    }
    return stretch;
}

static Stretch through_cell(const Ray *ray, const Grid *grid, const Block *cell) {
    Stretch stretch = through_box(ray, block_bounds(cell));
    const Hull *polygon = (const Hull *)cell->type->extent.polygon;
    for (uint32_t face = 0; polygon && face < hull_face_count(polygon); ++face) {
        Vec normal = hull_face_normal(polygon, face);
        double height = -hull_face_offset(polygon, face), rise = 0;
        float stretched[DIMENSION];
        for (int axis = 0; axis < DIMENSION; ++axis) {
            height += vec_axis(normal, axis) * (ray->start[axis] - cell->cells.low[axis]);
            rise += vec_axis(normal, axis) * ray->pace[axis];
            stretched[axis] = vec_axis(normal, axis) / vec_axis(grid->cell_size, axis);
        }
        cut_stretch(&stretch, height, rise, vec_direction(vec_from_axes(stretched)));
    }
    return stretch;
}

static uint32_t cell_within(double place, uint32_t low, uint32_t high) {
    return place < low ? low : place < high ? (uint32_t)place : high - 1;
}

// Takes a cell to the first beyond some cells that it is among, and returns the distance to that. Returns DBL_MAX on
// leaving the grid. No axis ever goes back, so the walk ends.
static double step_beyond(const Ray *ray, const Grid *grid, Cells cells, uint32_t cell[3]) {
    double distance = DBL_MAX;
    int crossed = 0;
    for (int axis = 0; axis < DIMENSION; ++axis) {
        double border = ray->pace[axis] > 0 ? cells.high[axis] : cells.low[axis];
        double away = ray->pace[axis] == 0 ? DBL_MAX : (border - ray->start[axis]) / ray->pace[axis];
        if (away < distance)
            distance = away, crossed = axis;
    }
    for (int axis = 0; axis < DIMENSION; ++axis) {
        bool rises = ray->pace[axis] > 0;
        cell[axis] = axis == crossed
                         ? (rises ? cells.high[axis] : cells.low[axis] - 1)
                         : cell_within(ray->start[axis] + distance * ray->pace[axis],
                                       rises ? cell[axis] : cells.low[axis], rises ? cells.high[axis] : cell[axis] + 1);
    }
    return cell[crossed] < grid->cells.high[crossed] ? distance : DBL_MAX;
}

static CellHit hit_of(const Ray *ray, const Grid *grid, const Block *cell, Stretch stretch) {
    double distance = stretch.enter > 0 ? stretch.enter : 0;
    float point[DIMENSION];
    CellHit hit = {.type = cell->type_number, .distance = (float)distance, .exit_distance = (float)stretch.leave};
    for (int axis = 0; axis < DIMENSION; ++axis) {
        hit.cell[axis] = cell->cells.low[axis];
        point[axis] = (float)((ray->start[axis] + distance * ray->pace[axis]) * vec_axis(grid->cell_size, axis));
    }
    hit.point = vec_from_axes(point);
    hit.normal = stretch.enter < 0 ? vec_splat(0) : stretch.normal;
    return hit;
}

static uint32_t follow(const Ray *ray, const Grid *grid, const RayDef *def, CellHit *hits, uint32_t capacity) {
    Stretch whole = through_box(ray, cells_bounds(grid->cells));
    double distance = whole.enter > 0 ? whole.enter : 0;
    if (!(distance < whole.leave))
        return 0;
    uint32_t cell[3] = {0}, count = 0;
    for (int axis = 0; axis < DIMENSION; ++axis)
        cell[axis] = cell_within(ray->start[axis] + distance * ray->pace[axis], 0, grid->cells.high[axis]);
    while (distance < DBL_MAX && distance <= def->distance && (def->passes || count == 0)) {
        Site site;
        const Chunk *chunk = grid_chunk_at(grid, cell, &site);
        uint16_t type = chunk_cell(chunk, chunk_index(cell[0], cell[1], cell[2]));
        Block block = {cells_one(cell[0], cell[1], cell[2]), type, &grid->types->types[type]};
        if (def->sees_all ? type != 0 : block.type->merges_as != 0) {
            Stretch stretch = through_cell(ray, grid, &block);
            if (stretch.enter < stretch.leave && stretch.leave > 0 && stretch.enter <= def->distance &&
                count++ < capacity)
                hits[count - 1] = hit_of(ray, grid, &block, stretch);
        }
        distance = step_beyond(ray, grid, chunk ? block.cells : cells_shared(site_cells(site), grid->cells), cell);
    }
    return count;
}

cn_status CN(grid_cast_ray)(const Geometry *geometry, const RayDef *given, CellHit *hits, uint32_t capacity,
                            uint32_t *count, cn_error *error) {
    EXACT_FLOATS;
    const Grid *grid;
    RayDef def;
    TRY(grid_import(geometry, "grid", &grid, error));
    TRY(definition_import(&grid_ray_fields, given, &def, error));
    if (!count || (capacity > 0 && !hits))
        return FAIL(error, CN_INVALID_ARGUMENT, count ? "hits" : "count", "is NULL");
    double square = 0;
    for (int axis = 0; axis < DIMENSION; ++axis)
        square += (double)vec_axis(def.direction, axis) * vec_axis(def.direction, axis);
    Ray ray;
    for (int axis = 0; axis < DIMENSION; ++axis) {
        double size = vec_axis(grid->cell_size, axis);
        ray.start[axis] = vec_axis(def.origin, axis) / size;
        ray.pace[axis] = vec_axis(def.direction, axis) / (double_sqrt(square) * size);
    }
    *count = follow(&ray, grid, &def, hits, capacity);
    return CN_OK;
}
