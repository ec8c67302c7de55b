// Edits a collider's grid, and turns the parts that come loose into bodies.
#include "geometry/grid/brush.h"
#include "geometry/grid/survey.h"
#include "geometry/probe.h"
#include "world/bodies/offshoot.h"
#include "world/colliders/collider.h"
#include "world/edits/call.h"
#include "world/edits/transaction.h"
#include "world/events/event.h"
#include "world/joints/handover.h"

typedef CN(grid_piece) GridPiece;

typedef struct GridReport {
    GridChange *change;
    GridPiece *pieces;
    uint32_t capacity;
} GridReport;

// It owns the survey, the geometry and the buffer.
typedef struct Carving {
    World *world;
    const Call *call;
    uint32_t collider;
    ColliderDef settings;
    Transform pose; // Of the collider, in its body.
    Vec cell_size;
    uint32_t least_cells;
    Parent parent;

    Geometry *edited, *rest; // The second is without its loose parts, or NULL.
    Changes changes;
    Survey survey;
    Buffer pieces;
    GridChange change;
} Carving;

static void take_brush_to_collider(const Carving *carving, GridEditDef *def) {
    const Parent *parent = &carving->parent;
    Transform frame = transform_mul((Transform){vec_splat(0), parent->rotation}, carving->pose);
    def->position = pos_add((Pos){0}, transform_unapply(frame, pos_sub(def->position, parent->def.position)));
    def->end = pos_add((Pos){0}, transform_unapply(frame, pos_sub(def->end, parent->def.position)));
    def->rotation = rot_to_attitude(rot_mul(rot_invert(frame.rotation), rot_from_attitude(def->rotation)));
}

static cn_status make_piece(Carving *carving, const GridPart *part) {
    World *world = carving->world;
    uint32_t index = carving->change.piece_count, body;
    if (!buffer_grow(&world->memory, &carving->pieces, index + 1, sizeof(GridPiece)))
        return FAIL_MEMORY(&world->error);
    Geometry *grid;
    TRY(survey_cut_part(&carving->survey, part, &grid, &world->error));
    ColliderDef def = carving->settings;
    def.offset = vec_splat(0);
    def.shape.geometry = grid;
    Vec origin = transform_apply(carving->pose, vec_mul(corner_of_cell(part->cells.low), carving->cell_size));
    cn_status status = offshoot_create(world, &carving->parent, part->first_cell, origin, &def, 1, &body);
    CN(geometry_release)(grid);
    TRY(status);
    uint32_t collider = body_read(world, body)->first_collider;
    TRY(event_raise_fracture(world, carving->collider, collider));
    ((GridPiece *)carving->pieces.data)[carving->change.piece_count++] =
        (GridPiece){body_id(world, body), collider_id(world, collider), cells_to_range(part->cells)};
    return CN_OK;
}

// A joint was fixed to the nearest cell that is left, if that is within a cell's diagonal of its anchor.
static uint32_t find_heir(const void *context, Vec anchor) {
    const Carving *carving = context;
    const Survey *survey = &carving->survey;
    ShapeDef def = carving->settings.shape;
    def.geometry = carving->edited;
    Shape grid = shape_resolve(&def);
    Transform pose = {transform_unapply(carving->pose, anchor), ROT_IDENTITY};
    Proximity nearest;
    if (!shapes_are_within(&grid, &(Shape){.type = SHAPE_BALL}, pose, vec_length(carving->cell_size), &nearest))
        return NONE;
    uint32_t mark = map_find(&survey->marks, nearest.parts[0]), piece = 0;
    for (uint32_t i = 0; i < survey->taken_count; ++i) {
        bool is_body = survey_part(survey, i)->cell_count >= carving->least_cells;
        if (is_body && survey_part(survey, i)->mark == mark)
            return id_index(((const GridPiece *)carving->pieces.data)[piece].body.value);
        piece += is_body;
    }
    return NONE;
}

static bool has_other_matter(const Carving *carving) {
    const World *world = carving->world;
    FOR_EACH_COLLIDER(collider, world, carving->parent.body) {
        ColliderDef other = collider_describe(world, collider);
        MassSum sum = {0};
        mass_add(&sum, &other);
        bool counts = carving->parent.def.mass == CN_UNSET ? sum.real.mass > 0 : !other.sensor && sum.uniform.mass > 0;
        if (collider != carving->collider && counts)
            return true;
    }
    return false;
}

// A lone dynamic body has nothing to be anchored to, and its parts would be held together through the air.
static bool is_adrift(const Carving *carving) {
    return carving->parent.def.kind == CN_DYNAMIC && !has_other_matter(carving) &&
           body_read(carving->world, carving->parent.body)->first_joint_end == NONE;
}

static cn_status apply(Carving *carving, const Geometry *left) {
    World *world = carving->world;
    for (uint32_t i = 0; i < carving->survey.taken_count; ++i)
        if (survey_part(&carving->survey, i)->cell_count >= carving->least_cells)
            TRY(make_piece(carving, survey_part(&carving->survey, i)));

    const Parent *parent = &carving->parent;
    if (carving->change.piece_count > 0)
        TRY(joints_hand_over(world, parent->body, find_heir, carving));
    carving->change.removed_body =
        carving->change.is_empty && parent->def.kind == CN_DYNAMIC && !has_other_matter(carving);
    if (carving->change.removed_body)
        return edit_body_remove(world, &(Call){.id = body_id(world, parent->body).value, .wake = carving->call->wake});
    ColliderDef settings = carving->settings;
    settings.shape.geometry = left;
    TRY(edit_collider_set(world, &(Call){.id = carving->call->id, .wake = carving->call->wake, .collider = &settings}));
    return parent_settle(world, parent);
}

static cn_status carve_collider(Carving *carving, const Grid *grid, GridEditDef *def) {
    World *world = carving->world;
    if (!def->is_local)
        take_brush_to_collider(carving, def);
    TRY(grid_apply_edit(&world->memory, grid, def, carving->cell_size, &carving->edited, &carving->changes,
                        &world->error));
    carving->survey = survey_make(&world->memory, as_grid(carving->edited));
    if (def->splits && carving->changes.count > 0)
        TRY(survey_take_loose(&carving->survey, grid, carving->changes.cells, is_adrift(carving) ? 0 : def->anchors,
                              &world->error));
    if (carving->survey.taken_count > 0)
        TRY(survey_cut_rest(&carving->survey, &carving->rest, &carving->changes, &world->error));
    const Geometry *left = carving->rest ? carving->rest : carving->edited;
    // A cell that was filled and then came loose has changed twice, or not at all.
    carving->change =
        grid_change_of(as_grid(left), carving->rest ? grids_compare(grid, as_grid(left)) : carving->changes);
    return carving->changes.count > 0 ? apply(carving, left) : CN_OK;
}

static void report_to(const GridReport *report, const Carving *carving) {
    if (report->change)
        *report->change = carving->change;
    for (uint32_t i = 0; i < uint_min(report->capacity, carving->change.piece_count); ++i)
        report->pieces[i] = ((const GridPiece *)carving->pieces.data)[i];
}

static cn_status edit_cells(World *world, const Call *call) {
    Carving carving = {.world = world, .call = call, .changes = NO_CHANGES, .survey.memory = &world->memory};
    GridEditDef def;
    TRY(collider_resolve(world, (ColliderId){call->id}, &carving.collider));
    TRY(grid_edit_import(call->grid_edit, &def, &world->error));
    if (call->grid_report && call->grid_report->capacity > 0 && !call->grid_report->pieces)
        return REFUSE(world, CN_INVALID_ARGUMENT, "pieces", "is NULL");
    carving.settings = collider_describe(world, carving.collider);
    const Grid *grid = as_grid(carving.settings.shape.geometry);
    if (!grid)
        return FAIL(&world->error, CN_WRONG_KIND, "id", "names a collider that is a %s; must be a grid",
                    shape_type_names[carving.settings.shape.type]);
    carving.pose = collider_pose(collider_read(world, carving.collider), vec_splat(0));
    carving.cell_size = vec_mul(grid->cell_size, carving.settings.shape.scale);
    carving.least_cells = def.least_cells;
    carving.parent = parent_of(world, proxy_read(world, carving.collider)->body);

    cn_status status = carve_collider(&carving, grid, &def);
    if (status == CN_OK && call->grid_report)
        report_to(call->grid_report, &carving);
    survey_release(&carving.survey);
    buffer_release(&world->memory, &carving.pieces);
    CN(geometry_release)(carving.edited);
    CN(geometry_release)(carving.rest);
    return status;
}

cn_status edit_grid(World *world, const Call *call) { return edit_atomically(world, call, edit_cells); }

cn_status CN(collider_edit_grid)(World *world, ColliderId id, const GridEditDef *def, cn_wake wake, GridChange *change,
                                 GridPiece *pieces, uint32_t capacity) {
    return world_call(world, &(Call){EDIT_GRID, id.value, wake, .grid_edit = def,
                                     .grid_report = &(GridReport){change, pieces, capacity}});
}
