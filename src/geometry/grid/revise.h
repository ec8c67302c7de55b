// The one way that grids are made: by revising another, which may be blank.
#pragma once

#include "geometry/grid/grid.h"

// Nodes are offered depth first, by their children's indices, and only with their cells that are in `cells`.
typedef struct Reviser {
    Cells cells;
    bool (*enters)(void *context, Cells cells); // Whether any of them may change. NULL for always.
    void (*write)(void *context, Cells cells, uint16_t chunk[CHUNK_CELLS]); // By chunk_index.
    void *context;
    bool spares_empty; // It changes no empty cell, and so is offered no empty node.
} Reviser;

typedef struct Changes {
    Cells cells;
    uint32_t count;
} Changes;

#define NO_CHANGES ((Changes){NO_CELLS, 0})

static inline void changes_merge(Changes *changes, Changes more) {
    *changes = (Changes){cells_merge(changes->cells, more.cells), changes->count + more.count};
}

// An empty grid that borrows its types, and is good only for revising.
Grid grid_blank(Cells cells, Vec cell_size, const CellTypes *types) PER_DIMENSION(grid_blank);

// Gives a reference to new geometry, and adds to the changes unless they are NULL. It fails only for want of memory.
cn_status grid_revise(Memory *memory, const Grid *grid, const Reviser *reviser, Geometry **revised, Changes *changes,
                      cn_error *error) PER_DIMENSION(grid_revise);

// Checks a definition whose `cells` are ignored, and has `fill` revise a blank grid of it.
typedef cn_status GridFiller(void *context, Memory *memory, const Grid *blank, Geometry **grid, cn_error *error);
cn_status grid_make(Memory *memory, const GridDef *given, GridFiller *fill, void *context, Geometry **grid,
                    cn_error *error) PER_DIMENSION(grid_make);

// A reviser's `write` that copies from an array of these cells.
typedef struct CellArray {
    Cells cells;
    const uint16_t *types;
} CellArray;
void write_cell_array(void *context, Cells cells, uint16_t chunk[CHUNK_CELLS]) PER_DIMENSION(write_cell_array);

// Adds the cells that differ between two versions of a chunk.
void changes_add(Changes *changes, Site site, const uint16_t before[CHUNK_CELLS], const uint16_t after[CHUNK_CELLS])
    PER_DIMENSION(changes_add);

// These take two that are akin.
Changes grids_compare(const Grid *a, const Grid *b) PER_DIMENSION(grids_compare);
bool grids_differ_in(const Grid *a, const Grid *b, Cells cells) PER_DIMENSION(grids_differ_in);

// Room to build a chunk in.
typedef struct ChunkScratch {
    uint16_t unmerged[CHUNK_CELLS];
    ChunkBox boxes[CHUNK_CELLS];
    TreeItem items[CHUNK_CELLS];
} ChunkScratch;

// Gives a reference, or NULL if the cells are all empty. Returns false if there is no memory.
bool chunk_build(const Memory *memory, const CellTypes *types, Site site, const uint16_t cells[CHUNK_CELLS],
                 ChunkScratch *scratch, const GridNode **node) PER_DIMENSION(chunk_build);
