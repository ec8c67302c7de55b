// Makes the nodes that a revision changes, from its chunks up.
#include "geometry/grid/revise.h"

#include "base/hash.h"
#include "geometry/geometry.h"

typedef struct Workshop {
    uint16_t before[CHUNK_CELLS], after[CHUNK_CELLS];
    ChunkScratch scratch;
} Workshop;

typedef struct Revision {
    const Memory *memory;
    const Grid *grid;
    const Reviser *reviser;
    Workshop *workshop;
    Changes changes;
} Revision;

static const GridNode *node_retain(const GridNode *node) {
    if (node)
        asset_retain(&node->asset);
    return node;
}

static void node_release(const GridNode *node) {
    if (node)
        asset_release(&node->asset);
}

static void release_nodes(const GridNode *const nodes[BRANCH_CHILDREN]) {
    for (uint32_t i = 0; i < BRANCH_CHILDREN; ++i)
        node_release(nodes[i]);
}

static void release_children(Asset *asset) { release_nodes(((const GridBranch *)asset)->children); }

static void add_child(GridNode *node, const GridNode *child) {
    node->bounds = bounds_merge(node->bounds, child->bounds);
    node->thinnest = vec_min(node->thinnest, child->thinnest);
    node->moments.volume += child->moments.volume;
    for (int i = 0; i < DIMENSION; ++i) {
        node->moments.first[i] += child->moments.first[i];
        for (int k = 0; k < DIMENSION; ++k)
            node->moments.second[i][k] += child->moments.second[i][k];
    }
    node->filled_count += child->filled_count;
    node->solid_count += child->solid_count;
    node->box_count += child->box_count;
    node->chunk_count += child->chunk_count;
    node->memory_bytes += child->memory_bytes;
}

// NULL if there is no memory.
static const GridNode *make_branch(const Memory *memory, const GridNode *const children[BRANCH_CHILDREN]) {
    GridBranch *branch = (GridBranch *)asset_create(memory, sizeof *branch);
    if (!branch)
        return NULL;
    GridNode *node = &branch->node;
    node->asset.dispose = release_children;
    node->bounds = bounds_empty();
    node->thinnest = vec_splat(CN_CHUNK_SIDE);
    node->memory_bytes = sizeof *branch;
    tree_node_init(&branch->bounds, NONE, 0);
    uint64_t hash = 0;
    for (uint32_t i = 0; i < BRANCH_CHILDREN; ++i) {
        branch->children[i] = node_retain(children[i]);
        hash = hash_word(hash + i, children[i] ? children[i]->asset.hash : 0);
        if (children[i]) {
            add_child(node, children[i]);
            tree_set_entry_bounds(&branch->bounds, i, children[i]->bounds);
        }
    }
    node->asset.hash = hash_finish(hash);
    return node;
}

void changes_add(Changes *changes, Site site, const uint16_t before[CHUNK_CELLS], const uint16_t after[CHUNK_CELLS]) {
    Cells cells = site_cells(site);
    FOR_EACH_ROW(y, z, cells) {
        uint32_t start = chunk_index(0, y, z), bits = 0;
        if (memcmp(before + start, after + start, CN_CHUNK_SIDE * sizeof *after) == 0)
            continue;
        for (uint32_t x = 0; x < CN_CHUNK_SIDE; ++x) {
            bits |= (uint32_t)(before[start + x] != after[start + x]) << x;
            changes->count += bits >> x;
        }
        Cells row = cells_one(cells.low[0] + (uint32_t)__builtin_ctz(bits), y, z);
        row.high[0] = cells.low[0] + 32 - (uint32_t)__builtin_clz(bits);
        changes->cells = cells_merge(changes->cells, row);
    }
}

static bool revise_chunk(Revision *revision, Site site, Cells cells, const GridNode *old, const GridNode **node) {
    Workshop *workshop = revision->workshop;
    chunk_unpack((const Chunk *)old, workshop->before);
    memcpy(workshop->after, workshop->before, sizeof workshop->after);
    revision->reviser->write(revision->reviser->context, cells, workshop->after);
    uint32_t count = revision->changes.count;
    changes_add(&revision->changes, site, workshop->before, workshop->after);
    if (revision->changes.count > count)
        return chunk_build(revision->memory, revision->grid->types, site, workshop->after, &workshop->scratch, node);
    *node = node_retain(old);
    return true;
}

// Gives a reference, or NULL for what is empty. Returns false, and gives NULL, if there is no memory.
static bool revise(Revision *revision, Site site, const GridNode *old, const GridNode **node) {
    const Reviser *reviser = revision->reviser;
    Cells cells = cells_shared(cells_shared(site_cells(site), revision->grid->cells), reviser->cells);
    if (cells_are_none(cells) || (!old && reviser->spares_empty) ||
        (reviser->enters && !reviser->enters(reviser->context, cells))) {
        *node = node_retain(old);
        return true;
    }
    if (site_is_chunk(site))
        return revise_chunk(revision, site, cells, old, node);

    const GridNode *children[BRANCH_CHILDREN] = {NULL};
    bool has_memory = true, differs = false, has_any = false;
    for (uint32_t i = 0; i < BRANCH_CHILDREN && has_memory; ++i) {
        has_memory = revise(revision, site_child(site, i), node_child(old, i), &children[i]);
        differs |= children[i] != node_child(old, i);
        has_any |= children[i] != NULL;
    }
    *node = !has_memory || !has_any ? NULL : differs ? make_branch(revision->memory, children) : node_retain(old);
    release_nodes(children);
    return has_memory && (*node || !has_any);
}

Grid grid_blank(Cells cells, Vec cell_size, const CellTypes *types) {
    Grid grid = {.cells = cells, .cell_size = cell_size, .types = types, .shift = CHUNK_SHIFT};
    while (1u << grid.shift < uint_max(cells.high[0], uint_max(cells.high[1], cells.high[2])))
        ++grid.shift;
    return grid;
}

static void release_grid(Asset *asset) {
    const Grid *grid = (const Grid *)asset;
    node_release(grid->root);
    asset_release(&grid->types->asset);
}

// With nothing solid it has the bounds of its first cell.
static void finish_grid(Grid *grid, const Grid *model, const GridNode *root) {
    grid->cells = model->cells;
    grid->cell_size = model->cell_size;
    grid->types = model->types;
    grid->shift = model->shift;
    grid->root = root;
    asset_retain(&grid->types->asset);

    Geometry *head = &grid->geometry;
    Bounds bounds = root && root->solid_count > 0 ? root->bounds : cells_bounds(cells_one(0, 0, 0));
    head->bounds = bounds_scaled(bounds, grid->cell_size);
    head->part_count = (uint32_t)cells_count(grid->cells);
    head->materials = grid->types->materials;
    head->material_count = grid->types->material_count;
    head->has_one_way = grid->types->has_one_way;
    uint64_t hash = hash_floats(hash_word(hash_text(0, "grid"), grid->types->asset.hash), &grid->cell_size, DIMENSION);
    for (int axis = 0; axis < DIMENSION; ++axis)
        hash = hash_word(hash, grid->cells.high[axis]);
    head->asset.hash = hash_finish(hash_word(hash, root ? root->asset.hash : 0));
    head->asset.dispose = release_grid;
}

cn_status grid_revise(Memory *memory, const Grid *grid, const Reviser *reviser, Geometry **revised, Changes *changes,
                      cn_error *error) {
    Revision revision = {memory, grid, reviser, memory_allocate(memory, sizeof(Workshop)), NO_CHANGES};
    const GridNode *root = NULL;
    bool has_memory = revision.workshop && revise(&revision, root_site(grid), grid->root, &root);
    if (revision.workshop)
        memory_release(memory, revision.workshop, sizeof(Workshop));
    *revised = has_memory ? geometry_create(memory, (ShapeDefType)DEF_GRID, sizeof(Grid)) : NULL;
    if (!*revised) {
        node_release(root);
        return FAIL_MEMORY(error);
    }
    finish_grid((Grid *)*revised, grid, root);
    if (changes)
        changes_merge(changes, revision.changes);
    return CN_OK;
}

void write_cell_array(void *context, Cells cells, uint16_t chunk[CHUNK_CELLS]) {
    const CellArray *array = context;
    FOR_EACH_ROW(y, z, cells) {
        memcpy(chunk + chunk_index(cells.low[0], y, z), array->types + cells_index(array->cells, cells.low[0], y, z),
               cells_side(cells, 0) * sizeof *chunk);
    }
}
