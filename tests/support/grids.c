// Makes plans, and grids and edits from them.
#include "support/grids.h"

Plan plan_make(uint32_t count_x, uint32_t count_y, uint32_t count_z, float cell_size) {
    Plan plan = {.count = {count_x, count_y, DIMENSION == 3 ? count_z : 1}, .cell_size = vec_splat(cell_size)};
    plan.cells = calloc(plan_size(&plan), sizeof *plan.cells);
    assert_non_null(plan.cells);
    for (int i = 0; i < PLAN_TYPES; ++i)
        plan.types[i] = CN(cell_type_defaults)();
    plan.types[SLAB - 1].high[1] = 8;
    plan.types[SHELF - 1].low[1] = 8;
    for (int axis = 0; axis < DIMENSION; axis += 2)
        plan.types[POST - 1].low[axis] = 5, plan.types[POST - 1].high[axis] = 11;
    plan.types[SMOKE - 1].solid = false;
    plan.types[PLANK - 1].one_way = true;
    plan.types[PLANK - 1].low[1] = 12;
    shape_plan_types(plan.types);
    return plan;
}

Plan random_plan(Random *random, uint32_t most) {
    uint32_t count[3];
    for (int axis = 0; axis < 3; ++axis)
        count[axis] = 1 + random_below(random, most);
    Plan plan = plan_make(count[0], count[1], count[2], 1);
    for (int axis = 0; axis < DIMENSION; ++axis)
        ((float *)&plan.cell_size)[axis] = (float)(1 + random_below(random, 6)) / 8;
    for (int lump = 0; lump < 14; ++lump) {
        uint32_t low[3], size[3];
        for (int axis = 0; axis < 3; ++axis) {
            low[axis] = random_below(random, plan.count[axis]) * (lump > 0);
            size[axis] = 1 + random_below(random, plan.count[axis] - low[axis]);
        }
        uint16_t type = (uint16_t)(lump == 0                 ? ROCK
                                   : random_below(random, 4) ? random_below(random, PLAN_TYPES + 1)
                                                             : 0);
        FOR_EACH_CELL(cell, size) {
            *plan_cell(&plan, (const uint32_t[]){low[0] + cell[0], low[1] + cell[1], low[2] + cell[2]}) = type;
        }
    }
    for (uint32_t left = plan_size(&plan) / (4 + random_below(random, 60)); left > 0; --left) {
        uint32_t index = random_below(random, plan_size(&plan));
        plan.cells[index] = (uint16_t)random_below(random, PLAN_TYPES + 1);
    }
    plan.cells[random_below(random, plan_size(&plan))] = ROCK;
    return plan;
}

const CellTypeDef *plan_solid(const Plan *plan, const uint32_t cell[3]) {
    uint16_t type = *plan_cell(plan, cell);
    return type != 0 && plan->types[type - 1].solid ? &plan->types[type - 1] : NULL;
}

void plan_fill(Plan *plan, uint32_t x, uint32_t y, uint32_t count_x, uint32_t count_y, uint16_t type) {
    const uint32_t count[3] = {count_x, count_y, plan->count[2]};
    FOR_EACH_CELL(cell, count) { *plan_cell(plan, (const uint32_t[]){x + cell[0], y + cell[1], cell[2]}) = type; }
}

GridDef plan_def(const Plan *plan) {
    GridDef def = CN(grid_defaults)();
    memcpy(def.count, plan->count, sizeof def.count);
    def.cell_size = plan->cell_size;
    def.types = plan->types;
    def.type_count = PLAN_TYPES;
    def.cells = plan->cells;
    return def;
}

Geometry *grid_from(const Plan *plan) {
    GridDef def = plan_def(plan);
    Geometry *grid;
    cn_error error;
    if (CN(grid_create)(&def, NULL, &grid, &error) != CN_OK)
        fail_msg("%s", error.message);
    return grid;
}

GridInfo grid_info_of(const Geometry *grid) {
    GridInfo info;
    assert_int_equal(CN(grid_get_info)(grid, &info, NULL), CN_OK);
    return info;
}

BodyId add_grid(World *world, BodyDef def, const Plan *plan) {
    Geometry *grid = grid_from(plan);
    BodyId body = add_body(world, def, CN(grid)(grid));
    CN(geometry_release)(grid);
    return body;
}

GridEdit edit_of_cells(uint32_t x, uint32_t y, uint32_t count_x, uint32_t count_y, uint32_t depth, uint16_t type) {
    GridEdit edit = CN(grid_edit_defaults)();
    edit.action = type ? CN_GRID_FILL : CN_GRID_CARVE;
    edit.type = type ? type : 1;
    memcpy(edit.first, (const uint32_t[]){x, y, 0}, sizeof edit.first);
    memcpy(edit.count, (const uint32_t[]){count_x, count_y, depth}, sizeof edit.count);
    return edit;
}

// A multiple of 1/64, up to about that much.
static float sixty_fourths(Random *random, float most) {
    return (float)(1 + random_below(random, (uint32_t)(64 * most) + 1)) / 64;
}

GridEdit random_edit(Random *random, const uint32_t *count, Vec cell_size) {
    GridEdit edit = CN(grid_edit_defaults)();
    edit.action = (cn_grid_action)random_below(random, CN_GRID_SET);
    edit.brush = (cn_brush)random_below(random, CN_BRUSH_CAPSULE + 1);
    edit.type = 1 + random_below(random, PLAN_TYPES);
    for (int axis = 0; axis < DIMENSION; ++axis) {
        float length = (float)count[axis] * vec_axis(cell_size, axis);
        edit.first[axis] = random_below(random, count[axis]);
        edit.count[axis] = 1 + random_below(random, count[axis] - edit.first[axis]);
        ((double *)&edit.position)[axis] = sixty_fourths(random, length + 0.25f) - 0.125f;
        ((double *)&edit.end)[axis] = sixty_fourths(random, length + 0.25f) - 0.125f;
        ((float *)&edit.half_extents)[axis] = sixty_fourths(random, length / 2);
    }
    edit.radius = sixty_fourths(random, (float)count[0] * cell_size.x / 4);
    return edit;
}
