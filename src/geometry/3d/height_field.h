// A height field: a tree of immutable nodes, each over four by four squares, whose leaves are tiles of samples.
//
// The tree's shape follows from the grid alone. An edit makes new nodes from the tiles that it touches up to the root,
// and shares the rest.
#pragma once

#include "geometry/3d/facet.h"
#include "geometry/3d/moments.h"

enum {
    MAX_FIELD_SAMPLES = 16385, // On each axis.
    TILE_SHIFT = 4,
    TILE_SIDE = 1 << TILE_SHIFT, // In cells.
    TILE_CELLS = TILE_SIDE * TILE_SIDE,
};

typedef cn3_height_field_region Region;

// Arrays here are by z and then x. A node's hash is that of its content.
typedef struct HeightNode {
    Asset asset;
    float low[4][4], high[4][4]; // Of the triangles in each square. Without any they are infinite, and out of order.
    Moments area;                // From the field's origin.
    uint64_t memory_bytes;       // With all that is below it.
    const uint64_t *materials;   // As a geometry's.
    uint32_t material_count;
} HeightNode;

typedef struct HeightBranch {
    HeightNode node;
    const HeightNode *children[4][4]; // NULL beyond the grid.
} HeightBranch;

// A tile repeats a border of one cell from the tiles round it, so that it knows the neighbours of all its triangles.
// Index 1 is its own first sample or cell.
typedef struct HeightTile {
    HeightNode node;
    float heights[TILE_SIDE + 3][TILE_SIDE + 3]; // Zero beyond the grid.
    uint32_t present[TILE_SIDE + 2];             // A bit for each cell that is in the grid and is no hole.
    const uint64_t *palette;                     // Of its own cells, and so it may begin with zero.
    const uint8_t *choices;                      // From the palette, for each of those. NULL if it has one entry.
} HeightTile;

typedef struct HeightField {
    Geometry geometry;
    uint32_t count_x, count_z; // Of samples.
    float cell_size_x, cell_size_z;
    uint32_t shift; // The root's side is 1 << shift cells. It is a tile if that is TILE_SHIFT.
    const HeightNode *root;
} HeightField;

static inline const HeightField *shape_height_field(const Shape *shape) { return (const HeightField *)shape->geometry; }

// A cell, with the tile that has it.
typedef struct Cell {
    const HeightTile *tile;
    uint32_t x, z;
} Cell;

static inline Cell field_cell(const HeightField *field, uint32_t x, uint32_t z) {
    const HeightNode *node = field->root;
    for (uint32_t shift = field->shift; shift > TILE_SHIFT;) {
        shift -= 2;
        node = ((const HeightBranch *)node)->children[z >> shift & 3][x >> shift & 3];
    }
    return (Cell){(const HeightTile *)node, x, z};
}

static inline Cell triangle_cell(const HeightField *field, uint32_t triangle) {
    return field_cell(field, triangle / 2 % (field->count_x - 1), triangle / 2 / (field->count_x - 1));
}

// Of the sample that is some steps from the cell's first: from -1 to 2.
static inline float cell_height(Cell cell, int step_x, int step_z) {
    return cell.tile->heights[(int)(cell.z % TILE_SIDE) + 1 + step_z][(int)(cell.x % TILE_SIDE) + 1 + step_x];
}

// Of the cell that is some steps away: from -1 to 1.
static inline bool cell_is_present(Cell cell, int step_x, int step_z) {
    return cell.tile->present[(int)(cell.z % TILE_SIDE) + 1 + step_z] >> ((int)(cell.x % TILE_SIDE) + 1 + step_x) & 1;
}

static inline uint64_t cell_material(Cell cell) {
    const HeightTile *tile = cell.tile;
    return tile->palette[tile->choices ? tile->choices[cell.z % TILE_SIDE * TILE_SIDE + cell.x % TILE_SIDE] : 0];
}

ALWAYS_INLINE Vec cell_corner(const HeightField *field, Cell cell, uint32_t step_x, uint32_t step_z, Vec scale) {
    return vec_mul((Vec){(float)(cell.x + step_x) * field->cell_size_x, cell_height(cell, (int)step_x, (int)step_z),
                         (float)(cell.z + step_z) * field->cell_size_z},
                   scale);
}

// `half` is 0 or 1. The corner at the right angle is the first, so edge 1 is the diagonal.
ALWAYS_INLINE void cell_triangle(const HeightField *field, Cell cell, uint32_t half, Vec scale, Vec corners[3]) {
    corners[0] = cell_corner(field, cell, half, half, scale);
    corners[1] = cell_corner(field, cell, half, 1 - half, scale);
    corners[2] = cell_corner(field, cell, 1 - half, half, scale);
}

static inline float field_height(const HeightField *field, uint32_t x, uint32_t z) {
    Cell cell = field_cell(field, uint_min(x, field->count_x - 2), uint_min(z, field->count_z - 2));
    return cell_height(cell, x > cell.x, z > cell.z);
}

// The leans that a triangle has under the shape's scale.
TriangleEdges height_field_edges(const Shape *shape, uint32_t triangle) PER_DIMENSION(height_field_edges);

// New values for a region, which have been checked. An array that is NULL changes nothing, but that a new field has
// no holes.
typedef struct Revision {
    Region region;
    const float *heights;
    const bool *holes;
    const cn_material_id *materials;
} Revision;

// Gives a reference to the root of the revised tree, or NULL if there is no memory. A field that has no root yet must
// be revised whole.
const HeightNode *height_field_revise(Memory *memory, const HeightField *field, const Revision *revision)
    PER_DIMENSION(height_field_revise);

// The least and the greatest height of a node's triangles.
static inline void node_range(const HeightNode *node, float *low, float *high) {
    *low = node->low[0][0];
    *high = node->high[0][0];
    for (int i = 1; i < 16; ++i) {
        *low = float_min(*low, node->low[i / 4][i % 4]);
        *high = float_max(*high, node->high[i / 4][i % 4]);
    }
}
