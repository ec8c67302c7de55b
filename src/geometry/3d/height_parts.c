// A height field as a shape made of triangles: its mass, its edges, and where two fields differ.
#include "geometry/3d/height_walk.h"

// A field that is all holes has the mass of its grid, laid flat.
static Solid height_field_solid(const Shape *shape) {
    Moments area = shape_height_field(shape)->root->area;
    if (area.size == 0) {
        Precise far = precise_from(shape->geometry->bounds.high), along_x = {far.x, 0, 0}, along_z = {0, 0, far.z};
        moments_add_triangle(&area, (const Precise[]){{0, 0, 0}, along_x, along_z});
        moments_add_triangle(&area, (const Precise[]){far, along_x, along_z});
    }
    return moments_shell(&area, vec_splat(0), shape->scale);
}

static PartLabel height_field_label(const Shape *shape, uint32_t number) {
    return (PartLabel){NONE, number, cell_material(triangle_cell(shape_height_field(shape), number)), 0, false};
}

const Assembly height_field_assembly = {height_field_solid, height_field_visit, height_field_label};

// Works from the slopes of the triangle and its neighbours, taken away from its right angle so that both halves of a
// cell are alike. A slope (x, z) has the normal (-x, 1, -z).
TriangleEdges height_field_edges(const Shape *shape, uint32_t triangle) {
    const HeightField *field = shape_height_field(shape);
    Cell cell = triangle_cell(field, triangle);
    int near = (int)(triangle % 2), far = 1 - near, back = near - far;
    float corner = cell_height(cell, near, near), opposite = cell_height(cell, far, far);
    float along_x = cell_height(cell, far, near), along_z = cell_height(cell, near, far);
    float per_x = shape->scale.y / (field->cell_size_x * shape->scale.x);
    float per_z = shape->scale.y / (field->cell_size_z * shape->scale.z);
    float x = (along_x - corner) * per_x, z = (along_z - corner) * per_z;
    Quad xs = {along_z - cell_height(cell, near + back, far), opposite - along_z, along_x - corner, 0};
    Quad zs = {along_z - corner, opposite - along_x, along_x - cell_height(cell, far, near + back), 0};
    Quad bend_x = xs * per_x - x, bend_z = zs * per_z - z, twist = x * bend_z - z * bend_x;

    // The cross and the dot product of the normals, shortened so that no square overflows.
    Quad unit = 1 / (quad_abs(bend_x) + quad_abs(bend_z) + quad_abs(twist) + 1);
    Quad out = (1 + x * (xs * per_x) + z * (zs * per_z)) * unit, rise = (bend_x + bend_z) * (Quad){-1, 1, -1, 0};
    bend_x *= unit, bend_z *= unit, twist *= unit;
    Quad square = bend_x * bend_x + bend_z * bend_z + twist * twist;
    float rounding = FLT_EPSILON * float_abs(corner) * (per_x + per_z);
    QuadMask leans = leans_from(lane_roots(square / (square + out * out + FLT_MIN)), out, quad_splat(rounding));

    QuadMask is_open = (QuadMask){cell_is_present(cell, back, 0), 1, cell_is_present(cell, 0, back), 0} == 0;
    QuadMask above = (leans & (rise <= 0)) | is_open, below = (leans & (rise > 0)) | is_open;
    _Static_assert(LEAN_FREE == UINT8_MAX, "a mask stands for it");
    return (TriangleEdges){{{(uint8_t)above[0], (uint8_t)above[1], (uint8_t)above[2]},
                            {(uint8_t)below[0], (uint8_t)below[1], (uint8_t)below[2]}}};
}

typedef struct Comparison {
    const HeightField *field; // For the grid.
    Bounds bounds;
} Comparison;

static bool cells_differ(Cell a, Cell b) {
    bool is_present = cell_is_present(a, 0, 0);
    if (is_present != cell_is_present(b, 0, 0))
        return true;
    bool differ = cell_material(a) != cell_material(b);
    for (int corner = 0; corner < 4; ++corner)
        differ |= cell_height(a, corner % 2, corner / 2) != cell_height(b, corner % 2, corner / 2);
    return is_present && differ;
}

static void take_in_cell(Comparison *comparison, Cell cell) {
    for (uint32_t corner = 0; corner < 4 && cell_is_present(cell, 0, 0); ++corner) {
        Vec point = cell_corner(comparison->field, cell, corner % 2, corner / 2, vec_splat(1));
        comparison->bounds = bounds_merge(comparison->bounds, (Bounds){point, point});
    }
}

static void compare_tiles(Comparison *comparison, const HeightTile *a, const HeightTile *b, uint32_t first_x,
                          uint32_t first_z) {
    for (uint32_t i = 0; i < TILE_CELLS; ++i) {
        uint32_t x = first_x + i % TILE_SIDE, z = first_z + i / TILE_SIDE;
        if (cells_differ((Cell){a, x, z}, (Cell){b, x, z})) {
            take_in_cell(comparison, (Cell){a, x, z});
            take_in_cell(comparison, (Cell){b, x, z});
        }
    }
}

// NOLINTNEXTLINE(misc-no-recursion): the tree is at most six deep.
static void compare_nodes(Comparison *comparison, const HeightNode *a, const HeightNode *b, uint32_t shift,
                          uint32_t first_x, uint32_t first_z) {
    if (!a || a->asset.hash == b->asset.hash)
        return;
    if (shift == TILE_SHIFT) {
        compare_tiles(comparison, (const HeightTile *)a, (const HeightTile *)b, first_x, first_z);
        return;
    }
    shift -= 2;
    for (uint32_t z = 0; z < 4; ++z)
        for (uint32_t x = 0; x < 4; ++x)
            compare_nodes(comparison, ((const HeightBranch *)a)->children[z][x],
                          ((const HeightBranch *)b)->children[z][x], shift, first_x + (x << shift),
                          first_z + (z << shift));
}

bool height_fields_differ_within(const Shape *a, const Shape *b, Bounds *bounds) {
    const HeightField *first = shape_height_field(a), *second = shape_height_field(b);
    if (first->count_x != second->count_x || first->count_z != second->count_z ||
        first->cell_size_x != second->cell_size_x || first->cell_size_z != second->cell_size_z)
        return false;
    Comparison comparison = {first, bounds_empty()};
    compare_nodes(&comparison, first->root, second->root, first->shift, 0, 0);
    *bounds = (Bounds){vec_mul(comparison.bounds.low, a->scale), vec_mul(comparison.bounds.high, a->scale)};
    return true;
}
