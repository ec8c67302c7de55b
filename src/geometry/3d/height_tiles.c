// Builds the tiles and branches of a height field, sharing with the old tree all that a revision leaves alone.
#include "base/hash.h"
#include "geometry/3d/height_field.h"
#include "geometry/3d/palette.h"

typedef struct Builder {
    Memory *memory;
    const HeightField *field;
    const Revision *revision;
    Buffer ids; // For uniting the materials of a branch's children.
} Builder;

// The part of a run of samples or cells that is in a tile, as indices into the run.
typedef struct Overlap {
    int first, end;
    int offset; // Add this for the index in the tile.
} Overlap;

static Overlap overlap_of(uint32_t run_first, uint32_t run_count, int tile_first, int tile_count) {
    int offset = (int)run_first - tile_first, end = tile_count - offset;
    return (Overlap){offset < 0 ? -offset : 0, end < (int)run_count ? end : (int)run_count, offset};
}

// Adding zero leaves no negative zeros, so that fields with one hash have one set of bits.
static void revise_heights(HeightTile *tile, const Revision *revision, int first_x, int first_z) {
    Region region = revision->region;
    Overlap columns = overlap_of(region.first_x, region.count_x, first_x - 1, TILE_SIDE + 3);
    Overlap rows = overlap_of(region.first_z, region.count_z, first_z - 1, TILE_SIDE + 3);
    for (int z = rows.first; z < rows.end; ++z)
        for (int x = columns.first; x < columns.end; ++x)
            tile->heights[z + rows.offset][x + columns.offset] = revision->heights[z * (int)region.count_x + x] + 0.0f;
}

static void revise_holes(HeightTile *tile, const Revision *revision, int first_x, int first_z) {
    Region region = revision->region;
    Overlap columns = overlap_of(region.first_x, region.count_x - 1, first_x - 1, TILE_SIDE + 2);
    Overlap rows = overlap_of(region.first_z, region.count_z - 1, first_z - 1, TILE_SIDE + 2);
    for (int z = rows.first; z < rows.end; ++z) {
        for (int x = columns.first; x < columns.end; ++x) {
            uint32_t *row = &tile->present[z + rows.offset], bit = 1u << (x + columns.offset);
            bool is_hole = revision->holes && revision->holes[z * ((int)region.count_x - 1) + x];
            *row = is_hole ? *row & ~bit : *row | bit;
        }
    }
}

static void revise_materials(uint64_t *ids, const Revision *revision, int first_x, int first_z) {
    Region region = revision->region;
    Overlap columns = overlap_of(region.first_x, region.count_x - 1, first_x, TILE_SIDE);
    Overlap rows = overlap_of(region.first_z, region.count_z - 1, first_z, TILE_SIDE);
    for (int z = rows.first; z < rows.end; ++z)
        for (int x = columns.first; x < columns.end; ++x)
            ids[(z + rows.offset) * TILE_SIDE + x + columns.offset] =
                revision->materials[z * ((int)region.count_x - 1) + x].value;
}

static HeightNode *make_node(const Builder *builder, size_t size) {
    HeightNode *node = (HeightNode *)asset_create(builder->memory, size);
    if (!node)
        return NULL;
    node->memory_bytes = size;
    for (int i = 0; i < 16; ++i) {
        node->low[i / 4][i % 4] = __builtin_inff();
        node->high[i / 4][i % 4] = -__builtin_inff();
    }
    return node;
}

// A tile that has only its cells' materials, of which it takes the hash.
static HeightTile *make_painted_tile(const Builder *builder, const uint64_t *ids) {
    uint64_t distinct[TILE_CELLS], spare[TILE_CELLS];
    memcpy(distinct, ids, sizeof distinct);
    uint32_t count = palette_make(distinct, spare, TILE_CELLS), choice_count = count > 1 ? TILE_CELLS : 0;
    HeightTile *tile = (HeightTile *)make_node(builder, sizeof *tile + count * sizeof *ids + choice_count);
    if (!tile)
        return NULL;
    uint64_t *palette = memcpy(tile + 1, distinct, count * sizeof *ids), hash = hash_word(count, palette[0]);
    uint8_t *choices = (uint8_t *)(palette + count);
    for (uint32_t i = 0; i < choice_count; ++i) {
        choices[i] = (uint8_t)(palette_rank(palette, count, ids[i]) - 1);
        hash = hash_word(hash, ids[i]);
    }
    tile->palette = palette;
    tile->choices = count > 1 ? choices : NULL;
    tile->node.materials = palette + (palette[0] == 0);
    tile->node.material_count = count - (palette[0] == 0);
    tile->node.asset.hash = hash;
    return tile;
}

static void measure_cell(const HeightField *field, HeightNode *node, Cell cell) {
    float *low = &node->low[cell.z / 4 % 4][cell.x / 4 % 4], *high = &node->high[cell.z / 4 % 4][cell.x / 4 % 4];
    for (uint32_t half = 0; half < 2; ++half) {
        Vec corners[3];
        cell_triangle(field, cell, half, vec_splat(1), corners);
        *low = float_min(float_min(*low, corners[0].y), float_min(corners[1].y, corners[2].y));
        *high = float_max(float_max(*high, corners[0].y), float_max(corners[1].y, corners[2].y));
        moments_add_triangle(&node->area, (const Precise[]){precise_from(corners[0]), precise_from(corners[1]),
                                                            precise_from(corners[2])});
    }
}

static HeightNode *build_tile(const Builder *builder, const HeightTile *old, uint32_t first_x, uint32_t first_z) {
    const Revision *revision = builder->revision;
    uint64_t ids[TILE_CELLS];
    for (uint32_t i = 0; i < TILE_CELLS; ++i)
        ids[i] = old ? cell_material((Cell){old, i % TILE_SIDE, i / TILE_SIDE}) : 0;
    if (revision->materials)
        revise_materials(ids, revision, (int)first_x, (int)first_z);
    HeightTile *tile = make_painted_tile(builder, ids);
    if (!tile)
        return NULL;
    if (old) {
        memcpy(tile->heights, old->heights, sizeof tile->heights);
        memcpy(tile->present, old->present, sizeof tile->present);
    }
    if (revision->heights)
        revise_heights(tile, revision, (int)first_x, (int)first_z);
    if (revision->holes || !old)
        revise_holes(tile, revision, (int)first_x, (int)first_z);

    uint64_t hash = hash_floats(tile->node.asset.hash, tile->heights, sizeof tile->heights / sizeof(float));
    for (uint32_t z = 0; z < COUNT_OF(tile->present); ++z)
        hash = hash_word(hash, tile->present[z]);
    tile->node.asset.hash = hash_finish(hash);
    for (uint32_t i = 0; i < TILE_CELLS; ++i) {
        Cell cell = {tile, first_x + i % TILE_SIDE, first_z + i / TILE_SIDE};
        if (cell_is_present(cell, 0, 0))
            measure_cell(builder->field, &tile->node, cell);
    }
    return &tile->node;
}

static void release_children(const HeightNode *children[4][4]) {
    for (int i = 0; i < 16; ++i)
        if (children[i / 4][i % 4])
            asset_release(&children[i / 4][i % 4]->asset);
}

static void dispose_branch(Asset *asset) { release_children(((HeightBranch *)asset)->children); }

// Leaves the palette in the builder and returns its length, or NONE if there is no memory.
static uint32_t unite_materials(Builder *builder, const HeightNode *children[4][4]) {
    uint32_t count = 0;
    for (int i = 0; i < 16; ++i) {
        const HeightNode *child = children[i / 4][i % 4];
        if (!child || child->material_count == 0)
            continue;
        if (!buffer_grow(builder->memory, &builder->ids, count + child->material_count, 2 * sizeof(uint64_t)))
            return NONE;
        memcpy((uint64_t *)builder->ids.data + count, child->materials, child->material_count * sizeof(uint64_t));
        count += child->material_count;
    }
    return count > 0 ? palette_make(builder->ids.data, (uint64_t *)builder->ids.data + count, count) : 0;
}

// If it succeeds, it takes over the references to the children.
static HeightNode *make_branch(Builder *builder, const HeightNode *children[4][4]) {
    uint32_t count = unite_materials(builder, children);
    HeightNode *node = count != NONE ? make_node(builder, sizeof(HeightBranch) + count * sizeof(uint64_t)) : NULL;
    if (!node)
        return NULL;
    HeightBranch *branch = (HeightBranch *)node;
    node->asset.dispose = dispose_branch;
    node->material_count = count;
    node->materials = count > 0 ? memcpy(branch + 1, builder->ids.data, count * sizeof(uint64_t)) : NULL;
    for (int i = 0; i < 16; ++i) {
        const HeightNode *child = branch->children[i / 4][i % 4] = children[i / 4][i % 4];
        if (!child)
            continue;
        node_range(child, &node->low[i / 4][i % 4], &node->high[i / 4][i % 4]);
        moments_add(&node->area, &child->area, 1);
        node->memory_bytes += child->memory_bytes;
        node->asset.hash = hash_finish(hash_word(node->asset.hash, child->asset.hash));
    }
    return node;
}

static const HeightNode *build_node(Builder *builder, const HeightNode *old, uint32_t shift, uint32_t first_x,
                                    uint32_t first_z);

// NOLINTNEXTLINE(misc-no-recursion): the tree is at most six deep.
static HeightNode *build_branch(Builder *builder, const HeightBranch *old, uint32_t shift, uint32_t first_x,
                                uint32_t first_z) {
    const HeightNode *children[4][4] = {{NULL}};
    bool is_whole = true;
    for (uint32_t i = 0; is_whole && i < 16; ++i) {
        uint32_t x = first_x + (i % 4 << (shift - 2)), z = first_z + (i / 4 << (shift - 2));
        if (x >= builder->field->count_x - 1 || z >= builder->field->count_z - 1)
            continue;
        children[i / 4][i % 4] = build_node(builder, old ? old->children[i / 4][i % 4] : NULL, shift - 2, x, z);
        is_whole = children[i / 4][i % 4] != NULL;
    }
    HeightNode *node = is_whole ? make_branch(builder, children) : NULL;
    if (!node)
        release_children(children);
    return node;
}

// A node has the samples from one before its first to one after its last.
static bool reaches(uint32_t run_first, uint32_t run_count, uint32_t first, uint32_t shift) {
    return run_first + run_count >= first && run_first <= first + (1u << shift) + 1;
}

// NOLINTNEXTLINE(misc-no-recursion)
static const HeightNode *build_node(Builder *builder, const HeightNode *old, uint32_t shift, uint32_t first_x,
                                    uint32_t first_z) {
    Region region = builder->revision->region;
    if (!old || (reaches(region.first_x, region.count_x, first_x, shift) &&
                 reaches(region.first_z, region.count_z, first_z, shift))) {
        HeightNode *node = shift == TILE_SHIFT
                               ? build_tile(builder, (const HeightTile *)old, first_x, first_z)
                               : build_branch(builder, (const HeightBranch *)old, shift, first_x, first_z);
        if (!node || !old || node->asset.hash != old->asset.hash)
            return node;
        asset_release(&node->asset);
    }
    asset_retain(&old->asset);
    return old;
}

const HeightNode *height_field_revise(Memory *memory, const HeightField *field, const Revision *revision) {
    Builder builder = {.memory = memory, .field = field, .revision = revision};
    const HeightNode *root = build_node(&builder, field->root, field->shift, 0, 0);
    buffer_release(memory, &builder.ids);
    return root;
}
