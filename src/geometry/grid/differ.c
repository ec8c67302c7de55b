// Finds where two versions of a grid differ, looking only at the nodes that they do not share.
#include "geometry/grid/revise.h"

// Its arrays are kept out of the recursion's frames.
__attribute__((noinline)) static void compare_chunks(const GridNode *a, const GridNode *b, Site site,
                                                     Changes *changes) {
    uint16_t cells[2][CHUNK_CELLS];
    chunk_unpack((const Chunk *)a, cells[0]);
    chunk_unpack((const Chunk *)b, cells[1]);
    changes_add(changes, site, cells[0], cells[1]);
}

static void compare(const GridNode *a, const GridNode *b, Site site, Changes *changes) {
    if (nodes_are_alike(a, b))
        return;
    if (site_is_chunk(site))
        compare_chunks(a, b, site, changes);
    for (uint32_t i = 0; i < BRANCH_CHILDREN && !site_is_chunk(site); ++i)
        compare(node_child(a, i), node_child(b, i), site_child(site, i), changes);
}

Changes grids_compare(const Grid *a, const Grid *b) {
    Changes changes = NO_CHANGES;
    compare(a->root, b->root, root_site(a), &changes);
    return changes;
}

static bool differ_in(const GridNode *a, const GridNode *b, Site site, Cells cells) {
    cells = cells_shared(cells, site_cells(site));
    if (cells_are_none(cells) || nodes_are_alike(a, b))
        return false;
    if (!site_is_chunk(site)) {
        for (uint32_t i = 0; i < BRANCH_CHILDREN; ++i)
            if (differ_in(node_child(a, i), node_child(b, i), site_child(site, i), cells))
                return true;
        return false;
    }
    FOR_EACH_ROW(y, z, cells) {
        for (uint32_t i = chunk_index(cells.low[0], y, z); i <= chunk_index(cells.high[0] - 1, y, z); ++i)
            if (chunk_cell((const Chunk *)a, i) != chunk_cell((const Chunk *)b, i))
                return true;
    }
    return false;
}

bool grids_differ_in(const Grid *a, const Grid *b, Cells cells) {
    return differ_in(a->root, b->root, root_site(a), cells);
}

bool grids_differ_within(const Shape *a, const Shape *b, Bounds *bounds) {
    if (!grids_are_akin(shape_grid(a), shape_grid(b)))
        return false;
    Changes changes = grids_compare(shape_grid(a), shape_grid(b));
    *bounds = changes.count > 0 ? bounds_scaled(cells_bounds(changes.cells), shape_cell_size(a)) : bounds_empty();
    return true;
}
