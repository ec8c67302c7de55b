// A call is its plain arguments, and then a record for each definition that it points to.
#include "world/recordings/call_bytes.h"

#include "geometry/grid/brush.h"
#include "world/articulations/articulation.h"
#include "world/bodies/body.h"
#include "world/colliders/collider.h"
#include "world/colliders/group.h"
#include "world/materials/material.h"
#include "world/saves/articulations.h"
#include "world/saves/coordinates.h"
#include "world/saves/images.h"
#include "world/saves/joints.h"
#include "world/saves/objects.h"
#include "world/saves/save.h"

// These are the caller's raw values. The edit checks them when it is made, as it did the first time.
static const Field call_rows[] = {
    {WHOLE(Call, edit, 1, 0, 0, UINT32_MAX)},
    {FIELD(Call, id, 2, FIELD_UINT64, 1)},
    {WHOLE(Call, wake, 3, 0, 0, UINT32_MAX)},
    {POSITION_FIELD(Call, position, 4), .switch_offset = offsetof(Call, has_position)},
    {FLOATS(Call, rotation, 5)},
    {FLOATS(Call, linear, 6)},
    {FLOATS(Call, angular, 7)},
    {FLOATS(Call, seconds, 8)},
    {FIELD(Call, group, 16, FIELD_UINT64, 1)},
};
const FieldTable call_fields = FIELD_TABLE("call", call_rows, Call);

static cn_status write_piece(Writer *writer, RecordTag tag, const ColliderDef *def, Library *library) {
    size_t record = record_begin(writer, tag);
    write_collider_def(writer, def);
    record_end(writer, record);
    return def->shape.geometry ? library_add(library, def->shape.geometry->asset.hash, def->shape.geometry) : CN_OK;
}

static cn_status write_body(Writer *writer, const Call *call, Library *library) {
    BodyDef def;
    ColliderDef piece;
    TRY(definition_import(&body_fields, call->body, &def, &library->world->error));
    write_fields_record(writer, RECORD_BODY, &body_fields, &def);
    for (uint32_t i = 0; call->edit == EDIT_BODY_CREATE && def.colliders && i < def.collider_count; ++i) {
        TRY(body_import_collider(&def, i, &piece, &library->world->error));
        TRY(write_piece(writer, RECORD_COLLIDER, &piece, library));
    }
    return CN_OK;
}

static cn_status write_articulation(Writer *writer, const Call *call, cn_error *error) {
    ArticulationDef def;
    bool creates = call->edit == EDIT_ARTICULATION_CREATE;
    TRY(definition_import(&articulation_fields, call->articulation, &def, error));
    if (creates)
        TRY(articulation_check_list(&def, error));
    size_t record = record_begin(writer, RECORD_ARTICULATION);
    write_articulation_def(writer, &def, creates);
    record_end(writer, record);
    return CN_OK;
}

static cn_status write_values(Writer *writer, const Call *call, const World *world) {
    uint32_t index;
    TRY(articulation_resolve_counted(world, (ArticulationId){call->id}, call->values->count, &index));
    size_t record = record_begin(writer, RECORD_COORDINATES);
    write_coordinate_values(writer, call->values);
    record_end(writer, record);
    return CN_OK;
}

cn_status write_call(Writer *writer, const Call *call, Library *library) {
    cn_error *error = &library->world->error;
    write_fields(writer, &call_fields, call, ALL_FIELDS, OMIT_DEFAULTS);
    if (call->world) {
        WorldDef def;
        TRY(definition_import(&world_fields, call->world, &def, error));
        size_t record = record_begin(writer, RECORD_WORLD);
        write_fields(writer, &world_fields, &def, saved_world_fields(), WRITE_DEFAULTS);
        record_end(writer, record);
    }
    if (call->body)
        TRY(write_body(writer, call, library));
    if (call->collider) {
        ColliderDef def;
        TRY(collider_import(call->collider, &def, error));
        TRY(write_piece(writer, RECORD_COLLIDER, &def, library));
    }
    for (uint32_t i = 0; i < call->collider_count; ++i) {
        ColliderDef def;
        TRY(piece_import(call->colliders, i, &def, error));
        TRY(write_piece(writer, RECORD_LISTED_COLLIDER, &def, library));
    }
    if (call->joint) {
        JointDef def;
        TRY(joint_import(call->joint, &def, error));
        size_t record = record_begin(writer, RECORD_JOINT);
        write_joint_def(writer, &def);
        record_end(writer, record);
    }
    if (call->articulation)
        TRY(write_articulation(writer, call, error));
    if (call->values)
        TRY(write_values(writer, call, library->world));
    if (call->material) {
        MaterialDef def;
        TRY(definition_import(&material_fields, call->material, &def, error));
        write_fields_record(writer, RECORD_MATERIAL, &material_fields, &def);
    }
    if (call->grid_edit) {
        GridEditDef def;
        TRY(grid_edit_import(call->grid_edit, &def, error));
        write_fields_record(writer, RECORD_GRID_EDIT, &grid_edit_fields, &def);
    }
    if (call->rule) {
        RuleDef def;
        TRY(definition_import(&rule_fields, call->rule, &def, error));
        write_fields_record(writer, RECORD_RULE, &rule_fields, &def);
    }
    return call->kind ? write_command(library->world, writer, call) : CN_OK;
}
