// A grid as an assembly of parts: its solid, the walk over its boxes, and what its numbers stand for.
#include "geometry/grid/grid.h"

static Solid grid_solid(const Shape *shape) {
    const GridNode *root = shape_grid(shape)->root;
    Vec size = shape_cell_size(shape);
    if (!root || root->solid_count == 0)
        return (Solid){0, vec_scale(size, 0.5f), inertia_of_ball(0.5f * vec_least(size)), 0.5f * vec_least(size)};
    Solid solid = solid_of_cells(&root->moments, size);
    solid.inner_radius = 0.5f * vec_least(vec_mul(root->thinnest, size));
    return solid;
}

typedef struct BlockWalk {
    const CellTypes *types;
    Vec cell_size;
    Beam *beam;
    Slabs slabs;
    BlockVisit *visit;
    void *context;
    const Chunk *chunk;
    Site site;
} BlockWalk;

static void visit_box(void *context, uint32_t index) {
    const BlockWalk *walk = context;
    Block block = chunk_block(walk->types, walk->site, walk->chunk->boxes[index]);
    walk->visit(walk->context, &block);
}

// Its stack is kept out of the recursion's frames.
__attribute__((noinline)) static void walk_chunk(BlockWalk *walk, const Chunk *chunk, Site site) {
    walk->chunk = chunk;
    walk->site = site;
    tree_beam(chunk->nodes, chunk->root, walk->cell_size, walk->beam, visit_box, walk);
}

// Nearest first.
static void walk_node(BlockWalk *walk, const GridNode *node, Site site) {
    if (site_is_chunk(site)) {
        walk_chunk(walk, (const Chunk *)node, site);
        return;
    }
    const GridBranch *branch = (const GridBranch *)node;
    float fractions[TREE_WIDTH];
    uint32_t hits =
        slabs_meet(&walk->slabs, &branch->bounds, walk->beam->limit, fractions) & ((1u << BRANCH_CHILDREN) - 1);
    ++walk->beam->node_count;
    while (hits) {
        uint32_t nearest = (uint32_t)__builtin_ctz(hits);
        for (uint32_t rest = hits & (hits - 1); rest; rest &= rest - 1)
            nearest = fractions[__builtin_ctz(rest)] < fractions[nearest] ? (uint32_t)__builtin_ctz(rest) : nearest;
        if (fractions[nearest] > walk->beam->limit)
            return;
        hits &= ~(1u << nearest);
        if (branch->children[nearest])
            walk_node(walk, branch->children[nearest], site_child(site, nearest));
    }
}

void grid_visit_blocks(const Grid *grid, Vec cell_size, Beam *beam, BlockVisit *visit, void *context) {
    if (!grid->root)
        return;
    BlockWalk walk = {.types = grid->types, .cell_size = cell_size, .beam = beam, .visit = visit, .context = context};
    slabs_of(beam, cell_size, &walk.slabs);
    walk_node(&walk, grid->root, root_site(grid));
}

Part block_part(const Grid *grid, const Block *block, Vec cell_size) {
    Part part = {.pose.rotation = ROT_IDENTITY, .number = block_number(grid, block)};
    if (block->type->extent.polygon) {
        part.shape = (Shape){.type = SHAPE_HULL, .scale = cell_size, .geometry = block->type->extent.polygon};
        part.pose.position = vec_mul(corner_of_cell(block->cells.low), cell_size);
        return part;
    }
    Bounds bounds = block_bounds(block);
    Vec half = vec_scale(cell_size, 0.5f);
    part.shape = (Shape){.type = SHAPE_BOX, .half_extents = vec_mul(vec_sub(bounds.high, bounds.low), half)};
    part.pose.position = vec_mul(vec_add(bounds.high, bounds.low), half);
    return part;
}

typedef struct PartWalk {
    const Grid *grid;
    Vec cell_size;
    PartVisit *visit;
    void *context;
} PartWalk;

static void visit_block(void *context, const Block *block) {
    const PartWalk *walk = context;
    Part part = block_part(walk->grid, block, walk->cell_size);
    walk->visit(walk->context, &part);
}

static void grid_visit(const Shape *shape, Beam *beam, PartVisit *visit, void *context) {
    PartWalk walk = {shape_grid(shape), shape_cell_size(shape), visit, context};
    grid_visit_blocks(walk.grid, walk.cell_size, beam, visit_block, &walk);
}

bool grid_find_block(const Grid *grid, Cells cell, Block *block) {
    Site site;
    const Chunk *chunk = grid_chunk_at(grid, cell.low, &site);
    uint32_t index = chunk_index(cell.low[0], cell.low[1], cell.low[2]), low = 0,
             high = chunk ? chunk->node.box_count : 0;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        const uint8_t *first = chunk->boxes[middle].first;
        if (chunk_index(first[0], first[1], first[2]) <= index)
            low = middle + 1;
        else
            high = middle;
    }
    // A box's own number finds it at once.
    while (low-- > 0) {
        *block = chunk_block(grid->types, site, chunk->boxes[low]);
        if (!cells_are_none(cells_shared(block->cells, cell)))
            return true;
    }
    return false;
}

Part grid_part(const Shape *shape, uint32_t number) {
    const Grid *grid = shape_grid(shape);
    const CellType whole = {.extent.bounds = {vec_splat(0), vec_splat(1)}};
    Cells cell = numbered_cell(grid, number % grid->geometry.part_count);
    Block block;
    if (!grid_find_block(grid, cell, &block))
        block = (Block){cell, 0, &whole};
    return block_part(grid, &block, shape_cell_size(shape));
}

uint32_t grid_pinpoint(const Shape *shape, uint32_t number, Vec point) {
    const Grid *grid = shape_grid(shape);
    Block block;
    if (number >= grid->geometry.part_count || !grid_find_block(grid, numbered_cell(grid, number), &block))
        return number;
    Vec size = shape_cell_size(shape);
    uint32_t *cell = block.cells.low;
    for (int axis = 0; axis < DIMENSION; ++axis) {
        float along = vec_axis(point, axis) / vec_axis(size, axis);
        if (along > (float)cell[axis])
            cell[axis] = (uint32_t)float_min(along, (float)(block.cells.high[axis] - 1));
    }
    return block_number(grid, &block);
}

float grid_finest_step(const Shape *shape) { return vec_least(shape_cell_size(shape)) / CN_CELL_STEPS; }

static PartLabel grid_label(const Shape *shape, uint32_t number) {
    const Grid *grid = shape_grid(shape);
    const CellType *types = grid->types->types;
    const CellType *type = &types[types[grid_cell(grid, numbered_cell(grid, number).low)].merges_as];
    return (PartLabel){NONE, number, type->material, 0, type->one_way};
}

const Assembly grid_assembly = {grid_solid, grid_visit, grid_label};
