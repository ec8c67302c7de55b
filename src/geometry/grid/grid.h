// A grid: a tree of immutable nodes, each over two cubes a side, whose leaves are chunks of cells.
//
// Every node follows from the cells under it and from nothing else, so a grid is the same however it was arrived at. An
// edit makes new nodes from the chunks that it changes up to the root, and shares the rest. What is empty has no node.
// Within a grid, places are measured in cells from its origin, which floats hold exactly down to sixteenths.
#pragma once

#include "geometry/grid/cells.h"
#include "geometry/grid/types.h"
#include "geometry/parts.h"
#include "geometry/shape_def.h"

enum {
    MAX_GRID_SIDE = 1 << 15,
    CHUNK_SHIFT = 4,
    CHUNK_CELLS = 1 << (CHUNK_SHIFT * DIMENSION),
    BRANCH_CHILDREN = 1 << DIMENSION,
};
#define MAX_GRID_CELLS 0x80000000u

// The integrals of 1, p and p p^T over some solid cells.
typedef struct CellMoments {
    double volume, first[DIMENSION], second[DIMENSION][DIMENSION];
} CellMoments;

// Its hash is that of its cells.
typedef struct GridNode {
    Asset asset;
    Bounds bounds; // Of what is solid.
    Vec thinnest;  // The least that any of its boxes measures on each axis.
    CellMoments moments;
    uint32_t filled_count, solid_count, box_count, chunk_count;
    uint64_t memory_bytes; // With all that is below it.
} GridNode;

// Bit i of a child's index says that it is the higher on axis i.
typedef struct GridBranch {
    GridNode node;
    const GridNode *children[BRANCH_CHILDREN];
    TreeNode bounds; // Entry i is child i's.
} GridBranch;

// Merged cells, from their chunk's first.
typedef struct ChunkBox {
    uint8_t first[3], count[3];
    uint16_t type; // That they merge as.
} ChunkBox;

typedef struct Chunk {
    GridNode node;
    const void *cells;     // Those beyond the grid are zero. NULL if all are of one type.
    uint16_t only_type;    // That one.
    bool is_wide;          // Whether a cell takes two bytes.
    const ChunkBox *boxes; // In the order of their first cells.
    const TreeNode *nodes; // Over the boxes.
    uint32_t root;
} Chunk;

typedef struct Grid {
    Geometry geometry;
    Cells cells; // All of them.
    Vec cell_size;
    const CellTypes *types;
    uint32_t shift; // The root's side is 1 << shift cells. It is a chunk if that is CHUNK_SHIFT.
    const GridNode *root;
} Grid;

static inline const Grid *shape_grid(const Shape *shape) { return (const Grid *)shape->geometry; }

// NULL for other geometry, or for none.
static inline const Grid *as_grid(const Geometry *geometry) {
    return geometry && geometry->type == (CN(shape_type))DEF_GRID ? (const Grid *)geometry : NULL;
}

static inline Vec shape_cell_size(const Shape *shape) { return vec_mul(shape_grid(shape)->cell_size, shape->scale); }

static inline uint64_t grid_memory_bytes(const Grid *grid) {
    return grid->geometry.asset.size + grid->types->asset.size + (grid->root ? grid->root->memory_bytes : 0);
}

// Where a node is, or would be.
typedef struct Site {
    uint32_t origin[3];
    uint32_t shift;
} Site;

static inline Site root_site(const Grid *grid) { return (Site){{0, 0, 0}, grid->shift}; }
static inline bool site_is_chunk(Site site) { return site.shift == CHUNK_SHIFT; }

static inline Site site_child(Site site, uint32_t index) {
    --site.shift;
    for (int axis = 0; axis < DIMENSION; ++axis)
        site.origin[axis] += (index >> axis & 1) << site.shift;
    return site;
}

// With those that are beyond the grid.
static inline Cells site_cells(Site site) {
    Cells cells = cells_one(site.origin[0], site.origin[1], site.origin[2]);
    for (int axis = 0; axis < DIMENSION; ++axis)
        cells.high[axis] = site.origin[axis] + (1u << site.shift);
    return cells;
}

// Takes a branch, or NULL.
static inline const GridNode *node_child(const GridNode *node, uint32_t index) {
    return node ? ((const GridBranch *)node)->children[index] : NULL;
}

// Either may be NULL.
static inline bool nodes_are_alike(const GridNode *a, const GridNode *b) {
    return a == b || (a && b && a->asset.hash == b->asset.hash);
}

// Where a cell of the grid is among its chunk's.
static inline uint32_t chunk_index(uint32_t x, uint32_t y, uint32_t z) {
    return (z % CN_CHUNK_SIDE * CN_CHUNK_SIDE + y % CN_CHUNK_SIDE) * CN_CHUNK_SIDE + x % CN_CHUNK_SIDE;
}

// The chunk may be NULL.
static inline uint16_t chunk_cell(const Chunk *chunk, uint32_t index) {
    return !chunk           ? 0
           : !chunk->cells  ? chunk->only_type
           : chunk->is_wide ? ((const uint16_t *)chunk->cells)[index]
                            : ((const uint8_t *)chunk->cells)[index];
}

// The chunk that has a cell, or NULL. `site` gets that of the chunk, or else of the most that is empty round the cell.
static inline const Chunk *grid_chunk_at(const Grid *grid, const uint32_t cell[3], Site *site) {
    const GridNode *node = grid->root;
    *site = root_site(grid);
    while (node && !site_is_chunk(*site)) {
        uint32_t index = 0;
        for (int axis = 0; axis < DIMENSION; ++axis)
            index |= (cell[axis] >> (site->shift - 1) & 1) << axis;
        node = node_child(node, index);
        *site = site_child(*site, index);
    }
    return (const Chunk *)node;
}

static inline uint16_t grid_cell(const Grid *grid, const uint32_t cell[3]) {
    return chunk_cell(grid_chunk_at(grid, cell, &(Site){0}), chunk_index(cell[0], cell[1], cell[2]));
}

// The one cell that has a number.
static inline Cells numbered_cell(const Grid *grid, uint32_t number) {
    const uint32_t *count = grid->cells.high;
    return cells_one(number % count[0], number / count[0] % count[1], number / count[0] / count[1]);
}

// A chunk's box, in the grid's terms.
typedef struct Block {
    Cells cells;
    uint32_t type_number;
    const CellType *type;
} Block;

static inline Block chunk_block(const CellTypes *types, Site site, ChunkBox box) {
    Block block = {.type_number = box.type, .type = &types->types[box.type]};
    for (int axis = 0; axis < 3; ++axis) {
        block.cells.low[axis] = site.origin[axis] + box.first[axis];
        block.cells.high[axis] = block.cells.low[axis] + box.count[axis];
    }
    return block;
}

static inline uint32_t block_number(const Grid *grid, const Block *block) {
    return cells_index(grid->cells, block->cells.low[0], block->cells.low[1], block->cells.low[2]);
}

// Stretches what is in one cell over all of a block's.
static inline Bounds block_stretch(const Block *block, Bounds in_cell) {
    Bounds whole = cells_bounds(block->cells);
    return (Bounds){vec_add(whole.low, in_cell.low), vec_add(whole.high, vec_sub(in_cell.high, vec_splat(1)))};
}

static inline Bounds block_bounds(const Block *block) { return block_stretch(block, block->type->extent.bounds); }

// The block that has a cell. Returns false if the cell is not solid.
bool grid_find_block(const Grid *grid, Cells cell, Block *block) PER_DIMENSION(grid_find_block);

// As an Assembly's visit, for a beam in whose terms a cell has that size.
typedef void BlockVisit(void *context, const Block *block);
void grid_visit_blocks(const Grid *grid, Vec cell_size, Beam *beam, BlockVisit *visit, void *context)
    PER_DIMENSION(grid_visit_blocks);

Part block_part(const Grid *grid, const Block *block, Vec cell_size) PER_DIMENSION(block_part);

void moments_add_block(CellMoments *moments, const Block *block) PER_DIMENSION(moments_add_block);

// For cells of that size. The moments have some volume.
Solid solid_of_cells(const CellMoments *moments, Vec cell_size) PER_DIMENSION(solid_of_cells);

// The chunk may be NULL.
void chunk_unpack(const Chunk *chunk, uint16_t cells[CHUNK_CELLS]) PER_DIMENSION(chunk_unpack);

// Checks on what a caller gives.
cn_status grid_import(const Geometry *geometry, const char *field, const Grid **grid, cn_error *error)
    PER_DIMENSION(grid_import);
cn_status grid_check_range(const Grid *grid, CellRange range, cn_error *error) PER_DIMENSION(grid_check_range);
cn_status grid_check_cells(const Grid *grid, const uint16_t *cells, size_t count, cn_error *error)
    PER_DIMENSION(grid_check_cells);

// Whether two grids have the same counts, cell size and types.
bool grids_are_akin(const Grid *a, const Grid *b) PER_DIMENSION(grids_are_akin);

extern const FieldTable grid_ray_fields PER_DIMENSION(grid_ray_fields);
