// Builds a chunk: packs its cells, merges the solid ones greedily into boxes, and puts a tree over those.
#include "base/hash.h"
#include "geometry/grid/revise.h"

static const uint32_t strides[3] = {1, CN_CHUNK_SIDE, CN_CHUNK_SIDE *CN_CHUNK_SIDE};

void chunk_unpack(const Chunk *chunk, uint16_t cells[CHUNK_CELLS]) {
    if (!chunk) {
        memset(cells, 0, CHUNK_CELLS * sizeof *cells);
        return;
    }
    for (uint32_t i = 0; i < CHUNK_CELLS; ++i)
        cells[i] = chunk_cell(chunk, i);
}

static Cells box_cells(ChunkBox box) {
    Cells cells;
    for (int axis = 0; axis < 3; ++axis)
        cells.low[axis] = box.first[axis], cells.high[axis] = box.first[axis] + box.count[axis];
    return cells;
}

// Whether the layer of cells beyond a box is all of its type, and in no box yet.
static bool can_grow(const uint16_t *unmerged, ChunkBox box, int axis) {
    Cells layer = box_cells(box);
    if (layer.high[axis] == CN_CHUNK_SIDE)
        return false;
    layer.low[axis] = layer.high[axis]++;
    FOR_EACH_ROW(y, z, layer) {
        const uint16_t *row = unmerged + chunk_index(0, y, z);
        for (uint32_t x = layer.low[0]; x < layer.high[0]; ++x)
            if (row[x] != box.type)
                return false;
    }
    return true;
}

// Up comes last, so that floors, which are what bodies rest on, are as wide as they can be.
static ChunkBox claim_box(const CellTypes *types, uint16_t *unmerged, uint32_t index) {
    static const int order[] = {0, 2, 1};
    ChunkBox box = {.count = {1, 1, 1}, .type = unmerged[index]};
    for (int axis = 0; axis < 3; ++axis)
        box.first[axis] = (uint8_t)(index / strides[axis] % CN_CHUNK_SIDE);
    for (int i = 0; i < 3; ++i)
        while ((types->types[box.type].spans >> order[i] & 1) && can_grow(unmerged, box, order[i]))
            ++box.count[order[i]];
    Cells cells = box_cells(box);
    FOR_EACH_ROW(y, z, cells) {
        memset(unmerged + chunk_index(box.first[0], y, z), 0, box.count[0] * sizeof *unmerged);
    }
    return box;
}

// What one pass over the cells tells.
typedef struct Census {
    uint64_t hash;
    uint32_t filled_count;
    uint16_t any_bits, all_bits;
} Census;

static Census take_census(const CellTypes *types, const uint16_t *cells, uint16_t *unmerged) {
    Census census = {.all_bits = UINT16_MAX};
    for (uint32_t i = 0; i < CHUNK_CELLS; i += 4) {
        uint64_t word = 0;
        UNROLLED(4)
        for (uint32_t k = 0; k < 4; ++k) {
            uint16_t cell = cells[i + k];
            word |= (uint64_t)cell << 16 * k;
            census.filled_count += cell != 0;
            census.any_bits |= cell;
            census.all_bits &= cell;
            unmerged[i + k] = types->types[cell].merges_as;
        }
        census.hash = hash_word(census.hash + i, word);
    }
    return census;
}

typedef struct ChunkArrays {
    void *cells;
    ChunkBox *boxes;
    TreeNode *nodes;
} ChunkArrays;

static ChunkArrays lay_out_chunk(Carver *carver, size_t cell_bytes, uint32_t box_count) {
    carve(carver, 1, sizeof(Chunk));
    ChunkArrays arrays;
    arrays.nodes = carve(carver, box_count ? tree_node_count(box_count) : 0, sizeof(TreeNode));
    arrays.boxes = carve(carver, box_count, sizeof(ChunkBox));
    arrays.cells = carve(carver, CHUNK_CELLS, cell_bytes);
    return arrays;
}

static void measure_boxes(GridNode *node, const CellTypes *types, Site site, ChunkScratch *scratch) {
    node->bounds = bounds_empty();
    node->thinnest = vec_splat(CN_CHUNK_SIDE);
    for (uint32_t i = 0; i < node->box_count; ++i) {
        Block block = chunk_block(types, site, scratch->boxes[i]);
        const Extent *extent = &block.type->extent;
        Bounds bounds = block_bounds(&block);
        scratch->items[i] = (TreeItem){bounds, i};
        node->bounds = bounds_merge(node->bounds, bounds);
        node->thinnest =
            vec_min(node->thinnest, extent->polygon ? vec_splat(extent->thickness) : vec_sub(bounds.high, bounds.low));
        node->solid_count += (uint32_t)cells_count(block.cells);
        moments_add_block(&node->moments, &block);
    }
}

bool chunk_build(const Memory *memory, const CellTypes *types, Site site, const uint16_t cells[CHUNK_CELLS],
                 ChunkScratch *scratch, const GridNode **node) {
    *node = NULL;
    Census census = take_census(types, cells, scratch->unmerged);
    if (census.filled_count == 0)
        return true;
    uint32_t box_count = 0;
    for (uint32_t i = 0; i < CHUNK_CELLS; ++i)
        if (scratch->unmerged[i] != 0)
            scratch->boxes[box_count++] = claim_box(types, scratch->unmerged, i);

    size_t cell_bytes = census.any_bits == census.all_bits ? 0 : census.any_bits <= UINT8_MAX ? 1 : 2;
    Carver carver = {0};
    lay_out_chunk(&carver, cell_bytes, box_count);
    Chunk *chunk = (Chunk *)asset_create(memory, carver_size(&carver));
    if (!chunk)
        return false;
    ChunkArrays arrays = lay_out_chunk(&(Carver){(uint8_t *)chunk, 0}, cell_bytes, box_count);
    if (cell_bytes == 2)
        memcpy(arrays.cells, cells, CHUNK_CELLS * sizeof *cells);
    for (uint32_t i = 0; cell_bytes == 1 && i < CHUNK_CELLS; ++i)
        ((uint8_t *)arrays.cells)[i] = (uint8_t)cells[i];
    memcpy(arrays.boxes, scratch->boxes, box_count * sizeof(ChunkBox));
    chunk->cells = cell_bytes ? arrays.cells : NULL;
    chunk->only_type = cells[0];
    chunk->is_wide = cell_bytes == 2;
    chunk->boxes = arrays.boxes;
    chunk->nodes = arrays.nodes;

    chunk->node.asset.hash = hash_finish(census.hash);
    chunk->node.filled_count = census.filled_count;
    chunk->node.box_count = box_count;
    chunk->node.chunk_count = 1;
    chunk->node.memory_bytes = chunk->node.asset.size;
    measure_boxes(&chunk->node, types, site, scratch);
    chunk->root = box_count ? tree_build(scratch->items, box_count, arrays.nodes, NULL) : NONE;
    *node = &chunk->node;
    return true;
}
