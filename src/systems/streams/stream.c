// The stream as a kind of object: its fields, its life and its public functions.
#include "systems/streams/lattice.h"
#include "world/colliders/collider.h"
#include "world/drawing/pen.h"
#include "world/systems/command.h"

#define LEAST_SECTION_SIZE 0.01f

static const Field interest_rows[] = {
    {POSITION_FIELD(CN(interest), position, 1), .flags = FIELD_REQUIRED},
    {NUMBER(CN(interest), distance, 2, 0, 0, MAX_SHAPE_SIZE)},
};
static const FieldTable interest_fields = FIELD_TABLE("interest", interest_rows, CN(interest));

static const Field def_rows[] = {
    OBJECT_FIELDS(StreamDef),
    {POSITION_FIELD(StreamDef, origin, 4), .flags = FIELD_FIXED},
    {FIELD(StreamDef, section_size, 5, FIELD_FLOAT, DIMENSION), .high = MAX_SHAPE_SIZE,
     .flags = FIELD_FIXED | FIELD_REQUIRED},
    {NUMBER(StreamDef, overhang, 6, 1, 0, MAX_SHAPE_SIZE), .flags = FIELD_FIXED},
    {WHOLE(StreamDef, mask, 7, UINT32_MAX, 0, UINT32_MAX)},
    {NUMBER(StreamDef, margin, 8, 2, 0, MAX_SHAPE_SIZE)},
    {NUMBER(StreamDef, keep_distance, 9, 4, 0, MAX_SHAPE_SIZE)},
    {NUMBER(StreamDef, step_time, 10, CN_UNSET, 1e-6, 1), .flags = FIELD_MAY_BE_UNSET},
    {WHOLE(StreamDef, max_sections, 11, 1024, 1, MOST_SECTIONS)},
    {WHOLE(StreamDef, max_rebuilds, 12, 1024, 1, MOST_SECTIONS)},
    {WHOLE(StreamDef, max_colliders, 13, 65536, 0, MAX_OBJECTS)},
    {LIST(StreamDef, interests, 14, interest_fields, 0, 4096)},
};

static const Field report_rows[] = {
    {WHOLE(CN(stream_state), section_count, 1, 0, 0, UINT32_MAX)},
    {WHOLE(CN(stream_state), collider_count, 2, 0, 0, UINT32_MAX)},
    {WHOLE(CN(stream_state), built_count, 3, 0, 0, UINT32_MAX)},
    {WHOLE(CN(stream_state), dropped_count, 4, 0, 0, UINT32_MAX)},
};
static const Field memory_rows[] = {{FLAG(Stream, has_served_sleepers, 1, false)}};
static const Field item_rows[] = {{INDEX_FIELD(Section, index, 1)}, {FIELD(Section, revision, 2, FIELD_UINT64, 1)}};

static const Field section_rows[] = {
    {INDEX_FIELD(SectionDef, index, 1)},
    {FIELD(SectionDef, revision, 2, FIELD_UINT64, 1)},
    {WHOLE(SectionDef, first_collider, 3, 0, 0, UINT32_MAX)},
    {WHOLE(SectionDef, collider_count, 4, 0, 0, UINT32_MAX)},
};
static const FieldTable section_fields = FIELD_TABLE("section", section_rows, SectionDef);
static const Field update_rows[] = {
    {LIST(Update, sections, 1, section_fields, 0, MOST_SECTIONS), .flags = FIELD_SIZED}};

static const FieldTable def_fields = FIELD_TABLE("stream", def_rows, StreamDef);
static const FieldTable report_fields = FIELD_TABLE("stream_state", report_rows, CN(stream_state));
static const FieldTable memory_fields = FIELD_TABLE("stream", memory_rows, Stream);
static const FieldTable item_fields = FIELD_TABLE("section", item_rows, Section);
static const FieldTable update_fields = FIELD_TABLE("stream_update", update_rows, Update);

static cn_status check(World *world, uint32_t stream, const void *given) {
    (void)stream;
    Vec sizes = ((const StreamDef *)given)->section_size;
    if (vec_equal(sizes, vec_splat(0)))
        return REFUSE(world, CN_INVALID_ARGUMENT, "section_size", "is zero; must divide at least one axis");
    for (int axis = 0; axis < DIMENSION; ++axis)
        if (vec_axis(sizes, axis) > 0 && vec_axis(sizes, axis) < LEAST_SECTION_SIZE)
            return FAIL(&world->error, CN_INVALID_ARGUMENT, "section_size", "has %g; each must be zero or at least %g",
                        vec_axis(sizes, axis), LEAST_SECTION_SIZE);
    return CN_OK;
}

static cn_status change(World *world, uint32_t stream, const void *before, FieldSet changed) {
    (void)changed;
    const StreamDef *old = before, *def = object_def(world, stream);
    if (def->mask != old->mask || def->margin > old->margin || def->step_time != old->step_time)
        ((Stream *)object_write(world, stream))->has_served_sleepers = false;
    return CN_OK;
}

static void remove_stream(World *world, uint32_t stream, bool with_body) {
    (void)with_body;
    FOR_EACH_ITEM(number, row, world, stream) {
        section_remove(world, object_def(world, stream), ((const Section *)item_read(world, stream, row))->index,
                       CN_WAKE);
    }
}

// From its corner. Along an axis that is not divided, it takes in the corner and the section's colliders.
static Bounds outline_of(const World *world, const StreamDef *def, uint32_t body) {
    Bounds content = {vec_splat(0), vec_splat(0)};
    FOR_EACH_COLLIDER(id, world, body) {
        Shape shape = collider_shape(world, collider_read(world, id));
        content = bounds_merge(content, shape_bounds(&shape, collider_pose(collider_read(world, id), vec_splat(0))));
    }
    float low[DIMENSION], high[DIMENSION];
    for (int axis = 0; axis < DIMENSION; ++axis) {
        float size = vec_axis(def->section_size, axis);
        low[axis] = size > 0 ? 0 : vec_axis(content.low, axis);
        high[axis] = size > 0 ? size : vec_axis(content.high, axis);
    }
    return (Bounds){vec_from_axes(low), vec_from_axes(high)};
}

static void draw(const World *world, uint32_t stream, Pen *pen) {
    const StreamDef *def = object_def(world, stream);
    pen_set_kind(pen, CN_DRAWN_SECTION);
    FOR_EACH_ITEM(number, row, world, stream) {
        const Section *section = item_read(world, stream, row);
        uint32_t body = section_body(world, def, section->index);
        pen_move(pen, section_corner(def, section->index), ROT_IDENTITY);
        if (body != NONE)
            pen_box(pen, outline_of(world, def, body));
    }
}

static const Command commands[] = {{"update", &update_fields, NULL, true}};

const Kind stream_kind = {
    .number = KIND_STREAM,
    .name = "stream",
    .plural = "streams",
    .settings = &def_fields,
    .state = {sizeof(Stream), &report_fields, &memory_fields},
    .item = {sizeof(Section), NULL, &item_fields},
    .items_vary = true,
    .commands = commands,
    .command_count = COUNT_OF(commands),
    .supply = stream_supply,
    .check = check,
    .change = change,
    .remove = remove_stream,
    .vet = streams_vet,
    .draw = draw,
};

OBJECT_FUNCTIONS(stream, streams, stream_kind)

void CN(section_defaults_sized)(SectionDef *def, size_t size) { export_defaults_of(&section_fields, def, size); }

cn_status CN(stream_update)(World *world, CN(stream_id) id, const SectionDef *sections, uint32_t section_count,
                            const ColliderDef *colliders, uint32_t collider_count) {
    return world_call(world,
                      &(Call){EDIT_COMMAND, id.value, .colliders = colliders, .collider_count = collider_count,
                              .kind = &stream_kind, .arguments = &(Update){sizeof(Update), sections, section_count}});
}

cn_status CN(stream_get_state_sized)(const World *world, CN(stream_id) id, CN(stream_state) * state, size_t size) {
    return object_get_state(world, &stream_kind, id.value, state, size);
}
