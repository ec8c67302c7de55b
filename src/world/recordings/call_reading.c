// Reads what call_bytes.c writes. It is apart because it links every system.
#include "geometry/grid/brush.h"
#include "world/recordings/call_bytes.h"
#include "world/saves/articulations.h"
#include "world/saves/coordinates.h"
#include "world/saves/images.h"
#include "world/saves/joints.h"
#include "world/saves/objects.h"

static cn_status read_pieces(Reader *reader, RecordTag tag, const Library *library, Buffer *pieces, uint32_t *count) {
    World *world = library->world;
    for (Reader content; read_record_if(reader, tag, &content);) {
        if (!buffer_grow(&world->memory, pieces, *count + 1, sizeof(ColliderDef)))
            return FAIL_MEMORY(&world->error);
        TRY(read_collider_def(&content, library, (ColliderDef *)pieces->data + (*count)++));
    }
    return CN_OK;
}

static cn_status read_body(Reader *reader, Reader *content, const Library *library, HeldCall *held) {
    World *world = library->world;
    BodyDef *def = &held->body;
    *def = CN(body_defaults)();
    TRY(read_fields(content, &body_fields, def, ALL_FIELDS, &world->error));
    TRY(read_pieces(reader, RECORD_COLLIDER, library, &held->pieces, &def->collider_count));
    def->colliders = held->pieces.data;
    held->call.body = def;
    return CN_OK;
}

cn_status read_call(Reader *reader, const Library *library, HeldCall *held) {
    World *world = library->world;
    Reader content;
    held->call = (Call){0};
    TRY(read_fields(reader, &call_fields, &held->call, ALL_FIELDS, &world->error));
    if (read_record_if(reader, RECORD_WORLD, &content)) {
        TRY(CN(world_get)(world, &held->world));
        TRY(read_fields(&content, &world_fields, &held->world, saved_world_fields(), &world->error));
        held->call.world = &held->world;
    }
    if (read_record_if(reader, RECORD_BODY, &content))
        TRY(read_body(reader, &content, library, held));
    if (read_record_if(reader, RECORD_COLLIDER, &content)) {
        TRY(read_collider_def(&content, library, &held->collider));
        held->call.collider = &held->collider;
    }
    if (!held->call.body) { // Which has the buffer.
        TRY(read_pieces(reader, RECORD_LISTED_COLLIDER, library, &held->pieces, &held->call.collider_count));
        held->call.colliders = held->pieces.data;
    }
    if (read_record_if(reader, RECORD_JOINT, &content)) {
        TRY(read_joint_def(world, &content, &held->points, &held->joint));
        held->call.joint = &held->joint;
    }
    if (read_record_if(reader, RECORD_ARTICULATION, &content)) {
        TRY(read_articulation_def(world, &content, &held->joints, &held->articulation));
        held->call.articulation = &held->articulation;
    }
    if (read_record_if(reader, RECORD_COORDINATES, &content)) {
        TRY(read_coordinate_values(&content, &world->memory, &held->arrays, &held->values, &world->error));
        held->call.values = &held->values;
    }
    if (read_record_if(reader, RECORD_MATERIAL, &content)) {
        held->material = CN(material_defaults)();
        TRY(read_fields(&content, &material_fields, &held->material, ALL_FIELDS, &world->error));
        held->call.material = &held->material;
    }
    arena_release(&held->arena);
    if (read_record_if(reader, RECORD_GRID_EDIT, &content)) {
        held->grid_edit = CN(grid_edit_defaults)();
        TRY(read_listed_fields(&content, &grid_edit_fields, &held->grid_edit, ALL_FIELDS, &held->arena, &world->error));
        held->call.grid_edit = &held->grid_edit;
    }
    if (read_record_if(reader, RECORD_RULE, &content)) {
        held->rule = CN(rule_defaults)();
        TRY(read_fields(&content, &rule_fields, &held->rule, ALL_FIELDS, &world->error));
        held->call.rule = &held->rule;
    }
    if (read_record_if(reader, RECORD_COMMAND, &content))
        TRY(read_command(world, &content, &held->arena, &held->arguments, &held->call));
    return reader_is_spent(reader) ? CN_OK : FAIL_MALFORMED(&world->error, "a call has the wrong length");
}
