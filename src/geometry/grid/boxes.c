// Lists a grid's boxes for a caller: all of them, or those that another version lacks.
#include "base/float_mode.h"
#include "geometry/grid/grid.h"

typedef CN(grid_box) GridBox;

typedef struct Listing {
    const Grid *grid;
    GridBox *boxes;
    uint32_t capacity, count;
} Listing;

static void list_box(Listing *listing, Site site, ChunkBox box) {
    if (listing->count++ >= listing->capacity)
        return;
    const Grid *grid = listing->grid;
    Block block = chunk_block(grid->types, site, box);
    Bounds bounds = bounds_scaled(block_bounds(&block), grid->cell_size);
    uint64_t id = (uint64_t)block_number(grid, &block) * CHUNK_CELLS + 1 +
                  chunk_index(box.count[0] - 1u, box.count[1] - 1u, box.count[2] - 1u);
    listing->boxes[listing->count - 1] = (GridBox){
        id, cells_to_range(block.cells), box.type, block.type->extent.polygon != NULL, bounds.low, bounds.high};
}

static uint32_t first_index(ChunkBox box) { return chunk_index(box.first[0], box.first[1], box.first[2]); }

static void list_chunk(Listing *listing, const Chunk *chunk, const Chunk *except, Site site) {
    uint32_t other = 0, other_count = except ? except->node.box_count : 0;
    for (const ChunkBox *box = chunk->boxes; box < chunk->boxes + chunk->node.box_count; ++box) {
        while (other < other_count && first_index(except->boxes[other]) < first_index(*box))
            ++other;
        if (other == other_count || memcmp(&except->boxes[other], box, sizeof *box) != 0)
            list_box(listing, site, *box);
    }
}

static void list_node(Listing *listing, const GridNode *node, const GridNode *except, Site site) {
    if (!node || nodes_are_alike(node, except))
        return;
    if (!except && listing->count >= listing->capacity)
        listing->count += node->box_count;
    else if (site_is_chunk(site))
        list_chunk(listing, (const Chunk *)node, (const Chunk *)except, site);
    else
        for (uint32_t i = 0; i < BRANCH_CHILDREN; ++i)
            list_node(listing, node_child(node, i), node_child(except, i), site_child(site, i));
}

cn_status CN(grid_get_boxes)(const Geometry *geometry, const Geometry *except, GridBox *boxes, uint32_t capacity,
                             uint32_t *count, cn_error *error) {
    EXACT_FLOATS;
    const Grid *grid, *other = NULL;
    TRY(grid_import(geometry, "grid", &grid, error));
    if (except)
        TRY(grid_import(except, "except", &other, error));
    if (other && !grids_are_akin(grid, other))
        return FAIL(error, CN_INVALID_ARGUMENT, "except", "must have the grid's counts, cell size and types");
    if (!count || (capacity > 0 && !boxes))
        return FAIL(error, CN_INVALID_ARGUMENT, count ? "boxes" : "count", "is NULL");
    Listing listing = {grid, boxes, capacity, 0};
    list_node(&listing, grid->root, other ? other->root : NULL, root_site(grid));
    *count = listing.count;
    return CN_OK;
}
