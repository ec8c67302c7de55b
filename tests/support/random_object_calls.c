// The random calls that make, change, command and remove the objects of systems.
//
// Values are drawn from the field tables, so a new field or command is covered at once. A new kind needs only a
// definition to start from, if its defaults are not one.
#include "support/caller.h"
#include "world/definitions.h"
#include "world/systems/access.h"
#include "world/systems/object.h"

enum { MOST_OBJECTS = 3, MOST_ITEMS = 4 }; // Of a kind, and in a list.

static const char *const names[] = {NULL, "", "hip", "knee", "ankle"};

// A definition or a command's arguments, with room for its lists.
typedef struct Draft {
    Caller *caller;
    Arguments arguments;
    double room[1024];
    size_t used;
} Draft;

static const Kind *draw_kind(Draw *draw) { return every_kind[random_below(&draw->random, KIND_COUNT)]; }

static uint32_t population_of(const World *world, const Kind *kind) {
    return pool_size(&world->populations[kind->number].states);
}

// The choice goes by key, and allocates nothing.
static uint64_t pick_object(Caller *caller, const Kind *kind) {
    uint64_t salt = random_bits(&caller->draw->random), best = 0, chosen = 0;
    for (uint32_t index = 0; index < caller->world->objects.count; ++index) {
        const Object *object = object_read(caller->world, index);
        if (object->generation != 0 && object->kind == kind->number && hash_finish(object->key ^ salt) >= best)
            best = hash_finish(object->key ^ salt), chosen = object_id(caller->world, index);
    }
    return chosen + (one_in(caller->draw, 50) ? id_make(1, 0) : 0);
}

// Nearly always a kind that the world has some of.
static const Kind *pick_kind(Caller *caller) {
    const Kind *kind = draw_kind(caller->draw);
    for (int attempt = 0; attempt < 8 && population_of(caller->world, kind) == 0; ++attempt)
        kind = draw_kind(caller->draw);
    return kind;
}

// Halving and doubling round nothing.
static float vary_number(Draw *draw, const Field *field, float number) {
    static const float scales[] = {0, 0.25f, 0.5f, 0.5f, 2, 2, 4}, sizes[] = {0, 0.5f, 4, 64, 2048};
    if (one_in(draw, 20) && (field->flags & (FIELD_UNBOUNDED | FIELD_MAY_BE_UNSET)))
        return field->flags & FIELD_UNBOUNDED ? CN_INFINITY : CN_UNSET;
    if (isinf(number) || number == CN_UNSET)
        return PICK(draw, sizes);
    if (fabsf(number) > 1e-3f && field->count == 1 && field->high > 1)
        return number * PICK(draw, scales);
    return draw_float(draw, field->low < 0 ? -1 : 0, 1);
}

static void vary_some(Draft *draft, const FieldTable *table, void *object, uint32_t odds);

// The items that it had are kept, as far as there are still as many.
static void *lay_list(Draft *draft, const Field *field, FieldList *list, uint32_t count) {
    EXACT_FLOATS;
    const FieldList old = *list;
    size_t size = field->group->size;
    *list = (FieldList){draft->room + draft->used, count};
    draft->used += count * size / sizeof(double) + 1;
    assert_true(draft->used <= COUNT_OF(draft->room));
    for (uint32_t i = 0; i < count; ++i) {
        if (i < old.count)
            memcpy(list_item(field, list, i), list_item(field, &old, i), size);
        else
            item_set_defaults(field, list_item(field, list, i));
    }
    return list_item(field, list, 0);
}

static void vary_list(Draft *draft, const Field *field, FieldList *list) {
    Draw *draw = draft->caller->draw;
    bool keeps_length = list->count > 0 && list->count <= MOST_ITEMS && !one_in(draw, 4);
    lay_list(draft, field, list, keeps_length ? list->count : random_below(&draw->random, 3));
    for (uint32_t i = 0; i < list->count; ++i)
        vary_some(draft, field->group, list_item(field, list, i), field->group->count);
}

static void vary_field(Draft *draft, const Field *field, void *object) {
    Draw *draw = draft->caller->draw;
    void *value = (char *)object + field->offset;
    if (field->switch_offset)
        *((bool *)object + field->switch_offset) = !one_in(draw, 4);
    switch (field->type) {
    case FIELD_BOOL:
        *(bool *)value = !*(bool *)value;
        break;
    case FIELD_UINT32:
    case FIELD_ENUM:
    case FIELD_FLAGS:
        *(uint32_t *)value = one_in(draw, 8) ? ~random_below(&draw->random, 2) : random_below(&draw->random, 4);
        break;
    case FIELD_INT32:
        for (int32_t *number = value; number < (int32_t *)value + field->count; ++number)
            *number = (int32_t)random_below(&draw->random, 3) - 1;
        break;
    case FIELD_UINT64:
        *(uint64_t *)value = random_below(&draw->random, 20);
        break;
    case FIELD_MATERIAL:
        *(cn_material_id *)value = cn_material_named(draw_material_name(draw));
        break;
    case FIELD_FLOAT:
        for (float *number = value; number < (float *)value + field->count; ++number)
            *number = vary_number(draw, field, *number);
        break;
    case FIELD_DOUBLE:
        assert_int_equal(field->count, DIMENSION);
        *(Pos *)value = draw_place(draw);
        break;
    case FIELD_ANGLE:
    case FIELD_QUATERNION:
        *(Attitude *)value = draw_attitude(draw);
        break;
    case FIELD_TEXT:
        *(const char **)value = PICK(draw, names);
        break;
    case FIELD_GROUP:
        vary_some(draft, field->group, value, 2);
        break;
    case FIELD_ID:
        *(uint64_t *)value = kind_named(field->names[0]) ? pick_object(draft->caller, kind_named(field->names[0]))
                                                         : pick_body(draft->caller).value;
        break;
    case FIELD_LIST:
        vary_list(draft, field, value);
        break;
    default:
        fail_msg("the type of the field %s has no case here", field->name);
    }
}

static void vary_some(Draft *draft, const FieldTable *table, void *object, uint32_t odds) {
    for (const Field *field = table->fields; field < table->fields + table->count; ++field)
        if (one_in(draft->caller->draw, odds))
            vary_field(draft, field, object);
}

static void *lay_named_list(Draft *draft, const Kind *kind, const char *name, uint32_t count) {
    const Field *field = kind->settings->fields;
    while (strcmp(field->name, name) != 0)
        ++field;
    return lay_list(draft, field, (FieldList *)((char *)&draft->arguments + field->offset), count);
}

static void start_servo(Draft *draft, const Kind *kind, CN(servo_def) * def) {
    Draw *draw = draft->caller->draw;
    def->body = pick_body(draft->caller);
    def->type = (cn_servo_type)random_below(&draw->random, 3);
    if (def->type != CN_SERVO_PATH)
        return;
    CN(timed_pose) *poses = lay_named_list(draft, kind, "poses", 2);
    for (int i = 0; i < 2; ++i)
        poses[i] = (CN(timed_pose)){(float)(i + 1) / 4, draw_place(draw), draw_attitude(draw)};
}

// Each takes one of a row of places, so that they touch.
static void start_water(Draw *draw, CN(water_def) * def) {
    def->low = pos_add((Pos){0}, vec_splat(-2)), def->high = pos_add((Pos){0}, vec_splat(2));
    def->low.x = 2.0 * random_below(&draw->random, 4) - 4;
    def->high.x = def->low.x + 2;
    def->high.y = draw_float(draw, 0.5f, 2);
}

static void start_vehicle(Draft *draft, const Kind *kind, CN(vehicle_def) * def) {
    Draw *draw = draft->caller->draw;
    def->chassis = pick_body(draft->caller);
    CN(wheel_def) *wheels = lay_named_list(draft, kind, "wheels", MOST_ITEMS);
    for (int i = 0; i < MOST_ITEMS; ++i) {
        wheels[i].position = vec_from_axes((float[]){i / 2 ? -0.5f : 0.5f, -0.25f, i % 2 ? -0.375f : 0.375f});
        wheels[i].drive = (float)one_in(draw, 2);
        wheels[i].cast = (cn_wheel_cast)one_in(draw, 2);
    }
    CN(thruster_def) *thruster = lay_named_list(draft, kind, "thrusters", 1);
    thruster->force = draw_vec(draw, 500);
    CN(seat_def) *seat = lay_named_list(draft, kind, "seats", 1);
    seat->position = xy(0, 0.5f);
    seat->drives = !one_in(draw, 4);
}

static void start_ragdoll(Draft *draft, const Kind *kind, CN(ragdoll_def) * def) {
    Draw *draw = draft->caller->draw;
    def->position = draw_place(draw);
    def->mode = (cn_ragdoll_mode)random_below(&draw->random, 4);
    CN(bone_def) *bones = lay_named_list(draft, kind, "bones", 3);
    for (int i = 0; i < 3; ++i) {
        bones[i].name = names[2 + i];
        bones[i].parent = names[1 + i];
        bones[i].start = xy(0, 0.25f * (float)i), bones[i].end = xy(0, 0.25f * (float)(i + 1));
        bones[i].mass = 20;
    }
}

static void start_character(Draft *draft, CN(character_def) * def) {
    def->position = draw_place(draft->caller->draw);
    def->radius = 0.25f, def->height = 1;
    if (one_in(draft->caller->draw, 4))
        def->body = pick_body(draft->caller);
}

// A stream here serves no body, or most steps would be refused. Its own tests have those that do.
static void tame(const Kind *kind, void *def) {
    if (kind->number == KIND_STREAM)
        ((CN(stream_def) *)def)->mask = 0;
}

static void start_destructible(Draft *draft, CN(destructible_def) * def) {
    Draw *draw = draft->caller->draw;
    def->body = pick_body(draft->caller);
    def->cell_count = random_below(&draw->random, 4);
    def->shard_count = random_below(&draw->random, 4);
    def->strength = 100, def->least_speed = 1, def->max_pieces = 6;
}

cn_status call_object_create(Caller *caller) {
    const Kind *kind = draw_kind(caller->draw);
    if (population_of(caller->world, kind) >= MOST_OBJECTS)
        return object_command(caller->world, kind, pick_object(caller, kind), COMMAND_REMOVE, NULL);
    Draft draft = {.caller = caller};
    void *def = &draft.arguments;
    export_defaults_of(kind->settings, def, kind->settings->size);
    if (kind->number == KIND_SERVO)
        start_servo(&draft, kind, def);
    else if (kind->number == KIND_WATER)
        start_water(caller->draw, def);
    else if (kind->number == KIND_VEHICLE)
        start_vehicle(&draft, kind, def);
    else if (kind->number == KIND_RAGDOLL)
        start_ragdoll(&draft, kind, def);
    else if (kind->number == KIND_CHARACTER)
        start_character(&draft, def);
    else if (kind->number == KIND_STREAM)
        ((CN(stream_def) *)def)->section_size = vec_splat(2);
    else if (kind->number == KIND_DESTRUCTIBLE)
        start_destructible(&draft, def);
    vary_some(&draft, kind->settings, def, kind->settings->count);
    tame(kind, def);
    uint64_t id;
    TRY(object_create(caller->world, kind, def, &id));
    caller->result = id;
    return CN_OK;
}

cn_status call_object_set(Caller *caller) {
    const Kind *kind = pick_kind(caller);
    uint64_t id = pick_object(caller, kind);
    Draft draft = {.caller = caller};
    TRY(object_get(caller->world, kind, id, &draft.arguments, kind->settings->size));
    vary_some(&draft, kind->settings, &draft.arguments, kind->settings->count / 2);
    tame(kind, &draft.arguments);
    return object_command(caller->world, kind, id, COMMAND_SET, &draft.arguments);
}

cn_status call_object_command(Caller *caller) {
    const Kind *kind = pick_kind(caller);
    if (kind->command_count == 0)
        return call_object_set(caller);
    uint32_t command = random_below(&caller->draw->random, kind->command_count);
    const FieldTable *table = command_arguments(kind, command);
    Draft draft = {.caller = caller};
    caller->result = 1 + kind->number * COMMAND_CREATE + command;
    if (table)
        export_defaults_of(table, &draft.arguments, table->size);
    for (const Field *field = table ? table->fields : NULL; table && field < table->fields + table->count; ++field)
        if (field->type == FIELD_ID || one_in(caller->draw, 2))
            vary_field(&draft, field, &draft.arguments);
    return object_command(caller->world, kind, pick_object(caller, kind), command, table ? &draft.arguments : NULL);
}

cn_status call_stream_update(Caller *caller, const ColliderDef *colliders, uint32_t count) {
    CN(section_def) section = CN(section_defaults)();
    section.index[0] = (int32_t)random_below(&caller->draw->random, 3) - 1;
    section.revision = random_below(&caller->draw->random, 3);
    section.collider_count = count;
    return CN(stream_update)(caller->world, (CN(stream_id)){pick_object(caller, every_kind[KIND_STREAM])}, &section, 1,
                             colliders, count);
}

cn_status call_object_remove(Caller *caller) {
    const Kind *kind = pick_kind(caller);
    return object_command(caller->world, kind, pick_object(caller, kind), COMMAND_REMOVE, NULL);
}
