// Tells a renderer which chunks of a grid to make again, looking only at the nodes that two versions do not share.
#include "exports.h"

#include "geometry/grid/revise.h"

typedef struct Listing {
    CellRange *ranges;
    uint32_t capacity, count;
} Listing;

// Its arrays are kept out of the recursion's frames.
__attribute__((noinline)) static void list_chunk(Listing *listing, const GridNode *a, const GridNode *b, Site site) {
    if (listing->count++ >= listing->capacity)
        return;
    uint16_t cells[2][CHUNK_CELLS];
    Changes changes = NO_CHANGES;
    chunk_unpack((const Chunk *)a, cells[0]);
    chunk_unpack((const Chunk *)b, cells[1]);
    changes_add(&changes, site, cells[0], cells[1]);
    listing->ranges[listing->count - 1] = cells_to_range(changes.cells);
}

static void list_node(Listing *listing, const GridNode *a, const GridNode *b, Site site) {
    if (nodes_are_alike(a, b))
        return;
    if (site_is_chunk(site))
        list_chunk(listing, a, b, site);
    for (uint32_t i = 0; i < BRANCH_CHILDREN && !site_is_chunk(site); ++i)
        list_node(listing, node_child(a, i), node_child(b, i), site_child(site, i));
}

// For each chunk that differs, the least range that holds the difference. It returns whether the grids are akin, and
// otherwise takes `before`, which may be NULL, as empty.
EXPORT(grid_list_changes, bool, const Grid *grid, const Grid *before, CellRange *ranges, uint32_t capacity,
       uint32_t *count) {
    bool are_akin = before && grids_are_akin(grid, before);
    Listing listing = {ranges, capacity, 0};
    list_node(&listing, grid->root, are_akin ? before->root : NULL, root_site(grid));
    *count = listing.count;
    return are_akin;
}
