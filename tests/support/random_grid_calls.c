// Random edits of the grids that a world has.
#include "support/caller.h"
#include "support/grids.h"
#include "world/bodies/body.h"
#include "world/colliders/collider.h"

// Nearly always a grid, if there is one. The choice goes by keys.
static ColliderId pick_grid(Caller *caller) {
    const World *world = caller->world;
    uint64_t salt = random_bits(&caller->draw->random), best = 0;
    bool any = one_in(caller->draw, 20);
    ColliderId chosen = {0};
    for (uint32_t collider = 0; collider < world->colliders.count; ++collider) {
        const Collider *row = collider_read(world, collider);
        if (row->generation == 0 || !(any || row->shape.type == SHAPE_GRID))
            continue;
        uint64_t score =
            hash_finish(hash_word(body_key(world, proxy_read(world, collider)->body) ^ salt, row->settings.key));
        if (score >= best)
            best = score, chosen = collider_id(world, collider);
    }
    return chosen;
}

cn_status call_edit_grid(Caller *caller) {
    Draw *draw = caller->draw;
    ColliderId id = pick_grid(caller);
    ColliderDef def = collider_of(ball(1));
    GridInfo info = {.count = {2, 2}};
    (void)CN(collider_get)(caller->world, id, &def);
    (void)CN(grid_get_info)(def.shape.geometry, &info, NULL);
    for (int axis = 0; axis < DIMENSION; ++axis)
        info.count[axis] = uint_max(info.count[axis], 1) + one_in(draw, 30);

    GridEdit edit = random_edit(&draw->random, info.count, vec_splat(0.125f));
    edit.action = one_in(draw, 2) ? CN_GRID_CARVE : edit.action;
    edit.splits = !one_in(draw, 3);
    edit.anchors = one_in(draw, 2) ? CN_FACE_LOW_Y : 0;
    edit.least_cells = random_below(&draw->random, 4);
    edit.rotation = draw_attitude(draw);
    edit.is_local = !one_in(draw, 4);
    if (!edit.is_local)
        edit.position = draw_place(draw), edit.radius = 1;
    const uint16_t cells[2] = {(uint16_t)random_below(&draw->random, PLAN_TYPES + 2), SLAB};
    if (one_in(draw, 8)) {
        edit = edit_of_cells(0, 0, 2, 1, 1, 0);
        edit.action = CN_GRID_SET;
        edit.cells = cells;
        edit.cell_count = COUNT_OF(cells);
    }
    GridChange change;
    TRY(CN(collider_edit_grid)(caller->world, id, &edit, draw_wake(draw), &change, NULL, 0));
    caller->result = (uint64_t)change.piece_count << 32 | change.cell_count;
    return CN_OK;
}
