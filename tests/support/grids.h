// Grids as plain arrays, which are the yardstick for the engine's, and short ways to edit those.
#pragma once

#include "support/worlds.h"

typedef CN(cell_range) CellRange;
typedef CN(cell_type) CellTypeDef;
typedef CN(grid_def) GridDef;
typedef CN(grid_edit_def) GridEdit;
typedef CN(grid_change) GridChange;
typedef CN(grid_info) GridInfo;
typedef CN(grid_piece) GridPiece;

// The types that every plan has. Brick collides just as rock does. A ramp rises to the right, and in 3D is a step.
enum { ROCK = 1, BRICK, SLAB, SHELF, POST, RAMP, GEM, SMOKE, PLANK, ICE, PLAN_TYPES = ICE };

// A 2D plan is one layer deep.
typedef struct Plan {
    uint32_t count[3];
    Vec cell_size;
    CellTypeDef types[PLAN_TYPES];
    uint16_t *cells;
} Plan;

#define FOR_EACH_CELL(cell, count)                                     \
    for (uint32_t(cell)[3] = {0}; (cell)[2] < (count)[2]; ++(cell)[2]) \
        for ((cell)[1] = 0; (cell)[1] < (count)[1]; ++(cell)[1])       \
            for ((cell)[0] = 0; (cell)[0] < (count)[0]; ++(cell)[0])

// It is empty. Its ice has no material until the caller gives it one.
Plan plan_make(uint32_t count_x, uint32_t count_y, uint32_t count_z, float cell_size);
static inline void plan_release(Plan *plan) { free(plan->cells); }

// Of any size up to that on each axis, with uneven cells, and with lumps and specks of every type.
Plan random_plan(Random *random, uint32_t most);

static inline uint32_t plan_size(const Plan *plan) { return plan->count[0] * plan->count[1] * plan->count[2]; }

static inline uint16_t *plan_cell(const Plan *plan, const uint32_t cell[3]) {
    return &plan->cells[(cell[2] * plan->count[1] + cell[1]) * plan->count[0] + cell[0]];
}

// NULL unless the cell is solid.
const CellTypeDef *plan_solid(const Plan *plan, const uint32_t cell[3]);

// Fills a rectangle of X and Y, right through Z.
void plan_fill(Plan *plan, uint32_t x, uint32_t y, uint32_t count_x, uint32_t count_y, uint16_t type);

GridDef plan_def(const Plan *plan);

// The caller releases it.
Geometry *grid_from(const Plan *plan);
GridInfo grid_info_of(const Geometry *grid);

// A body with one collider.
BodyId add_grid(World *world, BodyDef def, const Plan *plan);

// Of the same rectangle as plan_fill takes, in a grid that is that deep. A type of zero carves.
GridEdit edit_of_cells(uint32_t x, uint32_t y, uint32_t count_x, uint32_t count_y, uint32_t depth, uint16_t type);

// Of any action but setting, and about a grid of that many cells of that size. Its numbers are exact.
GridEdit random_edit(Random *random, const uint32_t *count, Vec cell_size);

// Each dimension has these. The first gives a ramp and a gem their extents.
void shape_plan_types(CellTypeDef types[PLAN_TYPES]);

// The corners of what a type fills, in sixteenths. Returns how many: at most 8.
uint32_t type_corners(const CellTypeDef *type, Vec *corners);
