// Nodes come in the order that a revision asks for them, each as a byte that says whether it has any cells.
#include "world/saves/grids.h"

#include "geometry/grid/revise.h"

// Cells that do not merge every way make many boxes. Short runs of them keep a grid's memory in step with its bytes.
static uint32_t longest_run(const CellTypes *types, uint64_t number) {
    const CellType *type = &types->types[number];
    return type->merges_as == 0 || type->spans == BRANCH_CHILDREN - 1 ? CHUNK_CELLS : CN_CHUNK_SIDE;
}

static void write_runs(Writer *writer, const CellTypes *types, const Chunk *chunk, Cells cells) {
    uint32_t type = 0, length = 0;
    FOR_EACH_ROW(y, z, cells) {
        for (uint32_t x = cells.low[0]; x < cells.high[0]; ++x, ++length) {
            uint16_t next = chunk_cell(chunk, chunk_index(x, y, z));
            if (length > 0 && (next != type || length == longest_run(types, type))) {
                write_number(writer, length);
                write_number(writer, type);
                length = 0;
            }
            type = next;
        }
    }
    write_number(writer, length);
    write_number(writer, type);
}

static void write_node(Writer *writer, const Grid *grid, const GridNode *node, Site site) {
    Cells cells = cells_shared(site_cells(site), grid->cells);
    if (cells_are_none(cells))
        return;
    write_number(writer, node != NULL);
    if (node && site_is_chunk(site))
        write_runs(writer, grid->types, (const Chunk *)node, cells);
    for (uint32_t i = 0; i < BRANCH_CHILDREN && node && !site_is_chunk(site); ++i)
        write_node(writer, grid, node_child(node, i), site_child(site, i));
}

void write_saved_grid(Writer *writer, const Geometry *geometry) {
    const Grid *grid = as_grid(geometry);
    GridDef def = {.cell_size = grid->cell_size, .types = grid->types->defs, .type_count = grid->types->count};
    memcpy(def.count, grid->cells.high, sizeof def.count);
    write_fields(writer, &grid_fields, &def, ALL_FIELDS, OMIT_DEFAULTS);
    write_node(writer, grid, grid->root, root_site(grid));
}

typedef struct Reading {
    Reader *reader; // Once it has failed, every node is empty.
    const CellTypes *types;
} Reading;

static bool read_presence(void *context, Cells cells) {
    (void)cells;
    Reader *reader = ((Reading *)context)->reader;
    uint64_t presence = read_number(reader);
    reader->failed |= presence > 1;
    return presence == 1 && !reader->failed;
}

static void read_runs(void *context, Cells cells, uint16_t chunk[CHUNK_CELLS]) {
    const Reading *reading = context;
    Reader *reader = reading->reader;
    uint64_t type = 0, length = 0;
    FOR_EACH_ROW(y, z, cells) {
        for (uint32_t x = cells.low[0]; x < cells.high[0]; ++x, --length) {
            if (length == 0) {
                length = read_number(reader);
                type = read_number(reader);
                reader->failed |=
                    length == 0 || type > reading->types->count || length > longest_run(reading->types, type);
                if (reader->failed)
                    return;
            }
            chunk[chunk_index(x, y, z)] = (uint16_t)type;
        }
    }
    reader->failed |= length > 0;
}

static cn_status fill_from_bytes(void *reader, Memory *memory, const Grid *blank, Geometry **grid, cn_error *error) {
    Reviser reviser = {blank->cells, read_presence, read_runs, &(Reading){reader, blank->types}, false};
    TRY(grid_revise(memory, blank, &reviser, grid, NULL, error));
    if (reader_is_spent(reader))
        return CN_OK;
    CN(geometry_release)(*grid);
    *grid = NULL;
    return FAIL_MALFORMED(error, "a grid's cells do not fill it, are in too long a run, or are of no type that it has");
}

cn_status read_saved_grid(Reader *reader, const Maker *maker, Geometry **grid) {
    Arena arena = {.memory = maker->memory};
    GridDef def = CN(grid_defaults)();
    cn_status status = read_listed_fields(reader, &grid_fields, &def, ALL_FIELDS, &arena, maker->error);
    if (status == CN_OK)
        status = grid_make(maker->memory, &def, fill_from_bytes, reader, grid, maker->error);
    arena_release(&arena);
    return status == CN_CAPACITY_EXCEEDED ? FAIL_MALFORMED(maker->error, "a grid is too large") : status;
}
