// Finds where two versions of a grid differ, looking only at the nodes that they do not share.
#include "geometry/grid/revise.h"

typedef struct Comparison {
    Changes changes;
    CellRange *ranges; // One for each chunk that differs.
    uint32_t capacity, count;
} Comparison;

// Its arrays are kept out of the recursion's frames.
__attribute__((noinline)) static void compare_chunks(const GridNode *a, const GridNode *b, Site site,
                                                     Comparison *comparison) {
    uint16_t cells[2][CHUNK_CELLS];
    Changes own = NO_CHANGES;
    chunk_unpack((const Chunk *)a, cells[0]);
    chunk_unpack((const Chunk *)b, cells[1]);
    changes_add(&own, site, cells[0], cells[1]);
    changes_merge(&comparison->changes, own);
    if (comparison->count++ < comparison->capacity)
        comparison->ranges[comparison->count - 1] = cells_to_range(own.cells);
}

static void compare(const GridNode *a, const GridNode *b, Site site, Comparison *comparison) {
    if (nodes_are_alike(a, b))
        return;
    if (site_is_chunk(site))
        compare_chunks(a, b, site, comparison);
    for (uint32_t i = 0; i < BRANCH_CHILDREN && !site_is_chunk(site); ++i)
        compare(node_child(a, i), node_child(b, i), site_child(site, i), comparison);
}

Changes grids_compare(const Grid *a, const Grid *b) {
    Comparison comparison = {.changes = NO_CHANGES};
    compare(a->root, b->root, root_site(a), &comparison);
    return comparison.changes;
}

cn_status CN(grid_get_changes)(const Geometry *geometry, const Geometry *before, bool *is_new, CellRange *ranges,
                               uint32_t capacity, uint32_t *count, cn_error *error) {
    const Grid *grid, *other = NULL;
    TRY(grid_import(geometry, "grid", &grid, error));
    if (before)
        TRY(grid_import(before, "before", &other, error));
    if (!count || (capacity > 0 && !ranges))
        return FAIL(error, CN_INVALID_ARGUMENT, count ? "ranges" : "count", "is NULL");
    bool are_akin = other && grids_are_akin(grid, other);
    Comparison comparison = {NO_CHANGES, ranges, capacity, 0};
    compare(grid->root, are_akin ? other->root : NULL, root_site(grid), &comparison);
    if (is_new)
        *is_new = !are_akin;
    *count = comparison.count;
    return CN_OK;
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
