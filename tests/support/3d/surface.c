// Segments against triangles, by the signs of triple products.
#include "support/3d/surface.h"

enum { GRID = 128, MOST_CORNERS = 1024 };

static Pos widen(Vec v) { return (Pos){v.x, v.y, v.z}; }
static Pos plus(Pos a, Pos b, double times) { return (Pos){a.x + b.x * times, a.y + b.y * times, a.z + b.z * times}; }
static Pos minus(Pos a, Pos b) { return plus(a, b, -1); }
static double dot(Pos a, Pos b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static Pos cross(Pos a, Pos b) { return (Pos){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }

typedef struct Box {
    Pos low, high;
} Box;

static Box box_round(const Pos *points, uint32_t count, double margin) {
    Box box = {points[0], points[0]};
    for (const Pos *p = points; p < points + count; ++p) {
        box.low = (Pos){fmin(box.low.x, p->x), fmin(box.low.y, p->y), fmin(box.low.z, p->z)};
        box.high = (Pos){fmax(box.high.x, p->x), fmax(box.high.y, p->y), fmax(box.high.z, p->z)};
    }
    return (Box){plus(box.low, (Pos){1, 1, 1}, -margin), plus(box.high, (Pos){1, 1, 1}, margin)};
}

static int cell_of(double value, double low, double high) {
    return (int)fmin(fmax((value - low) / (high - low) * GRID, 0), GRID - 1);
}

typedef void CellVisitor(const Surface *surface, int cell, void *context);

static void visit_cells(const Surface *surface, Box box, CellVisitor *visit, void *context) {
    Pos low = surface->low, high = surface->high;
    for (int x = cell_of(box.low.x, low.x, high.x); x <= cell_of(box.high.x, low.x, high.x); ++x)
        for (int z = cell_of(box.low.z, low.z, high.z); z <= cell_of(box.high.z, low.z, high.z); ++z)
            visit(surface, x * GRID + z, context);
}

static void get_corners(const Surface *surface, uint32_t triangle, Pos corners[3]) {
    for (uint32_t i = 0; i < 3; ++i)
        corners[i] = widen(surface->mesh.vertices[surface->mesh.triangles[3 * triangle + i]]);
}

static void count_in_cell(const Surface *surface, int cell, void *context) {
    (void)context;
    ++surface->cell_starts[cell];
}

static void list_in_cell(const Surface *surface, int cell, void *triangle) {
    surface->listed[--surface->cell_starts[cell]] = *(uint32_t *)triangle;
}

static void visit_cells_of_triangles(const Surface *surface, CellVisitor *visit) {
    for (uint32_t triangle = 0; triangle < surface->mesh.triangle_count; ++triangle) {
        Pos corners[3];
        get_corners(surface, triangle, corners);
        visit_cells(surface, box_round(corners, 3, 0), visit, &triangle);
    }
}

Surface surface_make(const Geometry *mesh) {
    Surface surface = {.cell_starts = calloc(GRID * GRID + 1, sizeof(uint32_t))};
    assert_int_equal(cn3_geometry_get_info(mesh, &surface.mesh), CN_OK);
    Box box = {widen(surface.mesh.vertices[0]), widen(surface.mesh.vertices[0])};
    for (uint32_t i = 0; i < surface.mesh.vertex_count; ++i)
        box = box_round((Pos[]){box.low, box.high, widen(surface.mesh.vertices[i])}, 3, 0);
    surface.low = box.low;
    surface.high = box.high;
    visit_cells_of_triangles(&surface, count_in_cell);
    for (int cell = 1; cell <= GRID * GRID; ++cell)
        surface.cell_starts[cell] += surface.cell_starts[cell - 1];
    surface.listed = calloc(surface.cell_starts[GRID * GRID] + 1, sizeof(uint32_t));
    visit_cells_of_triangles(&surface, list_in_cell);
    return surface;
}

void surface_release(Surface *surface) {
    free(surface->cell_starts);
    free(surface->listed);
}

// Edges count as inside, so that nothing slips between two triangles.
static bool line_pierces(const Pos corners[3], Pos from, Pos to) {
    bool left = false, right = false;
    for (int i = 0; i < 3; ++i) {
        double side = dot(minus(to, from), cross(minus(corners[i], from), minus(corners[(i + 1) % 3], from)));
        left |= side > 0;
        right |= side < 0;
    }
    return !(left && right);
}

// Segments from one place to several balls, each to the ball's point that is farthest behind the triangle.
typedef struct Fan {
    Pos from;
    const Pos *tips;
    uint32_t tip_count;
    double radius;
    Box box;
    double depth; // Negative until one crosses.
} Fan;

static void probe_cell(const Surface *surface, int cell, void *context) {
    Fan *fan = context;
    for (uint32_t i = surface->cell_starts[cell]; i < surface->cell_starts[cell + 1]; ++i) {
        Pos corners[3];
        get_corners(surface, surface->listed[i], corners);
        if (corners[0].y < fan->box.low.y && corners[1].y < fan->box.low.y && corners[2].y < fan->box.low.y)
            continue;
        Pos normal = cross(minus(corners[1], corners[0]), minus(corners[2], corners[0]));
        double away = dot(normal, minus(fan->from, corners[0])) > 0 ? -1 : 1;
        normal = plus((Pos){0}, normal, away / sqrt(dot(normal, normal)));
        double plane = dot(normal, corners[0]) - fan->radius;
        for (const Pos *tip = fan->tips; tip < fan->tips + fan->tip_count; ++tip) {
            double depth = dot(normal, *tip) - plane;
            if (depth >= 0 && depth > fan->depth && line_pierces(corners, fan->from, plus(*tip, normal, fan->radius)))
                fan->depth = depth;
        }
    }
}

static double probe(const Surface *surface, Pos from, const Pos *tips, uint32_t tip_count, double radius) {
    Box box = box_round(tips, tip_count, radius);
    Fan fan = {from, tips, tip_count, radius, box_round((Pos[]){box.low, box.high, from}, 3, 0), -1};
    visit_cells(surface, fan.box, probe_cell, &fan);
    return fan.depth;
}

bool surface_is_crossed(const Surface *surface, Pos from, Pos to) {
    return dot(minus(to, from), minus(to, from)) > 0 && probe(surface, from, &to, 1, 0) >= 0;
}

// A sphere is a capsule with no straight part.
static uint32_t list_corners(const ShapeDef *shape, Pos *corners) {
    if (shape->type == CN3_SHAPE_HULL) {
        cn3_geometry_info hull;
        assert_int_equal(cn3_geometry_get_info(shape->geometry, &hull), CN_OK);
        assert_true(hull.vertex_count <= MOST_CORNERS);
        for (uint32_t i = 0; i < hull.vertex_count; ++i)
            corners[i] = widen(hull.vertices[i]);
        return hull.vertex_count;
    }
    Pos half = shape->type == CN3_SHAPE_BOX ? widen(shape->half_extents) : (Pos){0, shape->half_height, 0};
    for (int i = 0; i < 8; ++i)
        corners[i] = (Pos){i & 2 ? half.x : -half.x, i & 1 ? half.y : -half.y, i & 4 ? half.z : -half.z};
    return shape->type == CN3_SHAPE_BOX ? 8 : 2;
}

double surface_depth(const Surface *surface, const World *world, BodyId body) {
    ShapeDef shape = collider_def_of(world, first_collider_of(world, body)).shape;
    BodyState state = body_state_of(world, body);
    Pos corners[MOST_CORNERS], axis = {state.rotation.x, state.rotation.y, state.rotation.z};
    uint32_t count = list_corners(&shape, corners);
    for (Pos *corner = corners; corner < corners + count; ++corner) {
        Pos swing = cross(axis, plus(cross(axis, *corner), *corner, state.rotation.w));
        *corner = plus(plus(state.position, *corner, 1), swing, 2);
    }
    return fmax(probe(surface, mass_of(world, body).centre, corners, count, shape.radius), 0);
}
