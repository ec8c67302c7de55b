// Reads the `sections` of streams, and supplies them. A section's revision is the number of the plot that it holds.
#include "base/float_mode.h"
#include "scene/loader/loader.h"
#include "systems/streams/fields.h"

typedef CN(section_def) SectionDef;

static const Field plot_rows[] = {
    {INDEX_FIELD(Plot, index, 1)},
    {FIELD(Plot, every, 2, FIELD_INT32, DIMENSION), .high = MOST_INDEX},
    {FIELD(Plot, tick, 3, FIELD_UINT64, 1)},
    {FIELD(Plot, stream, 4, FIELD_UINT64, 1)},
};
const FieldTable plot_fields = FIELD_TABLE("section", plot_rows, Plot);

cn_status read_plots(Loader *loader, const Place *place, const Value *object, uint64_t stream) {
    const Form form = {&plot_fields, BIT(plot_fields.count - 1),
                       .other_keys = (const char *const[]){"colliders", NULL}};
    const Place *list_place = AT_KEY(place, "sections");
    const Value *list = value_member(object, "sections");
    if (!list)
        return CN_OK;
    TRY(expect_items(loader->source, list_place, list));
    for (uint32_t i = 0; i < value_length(list); ++i) {
        Plot plot = {.stream = stream};
        TRY(read_form(loader->source, AT_INDEX(list_place, i), value_item(list, i), &form, &plot, NULL));
        TRY(read_kept_colliders(loader, AT_INDEX(list_place, i), value_item(list, i), &plot.first_collider,
                                &plot.collider_count));
        if (!list_add(loader->memory, &loader->scene->plots, &plot, sizeof plot))
            return REFUSE_MEMORY(loader->source);
    }
    return CN_OK;
}

static const ColliderDef *plot_colliders(const Scene *scene, const Plot *plot) {
    return plot->collider_count ? ITEMS(ColliderDef, scene->colliders) + plot->first_collider : NULL;
}

// The engine knows the plot as the only section of an update.
static cn_status try_plot(const Scene *scene, const Source *source, const Place *place, CN(stream_id) id,
                          const Plot *plot) {
    World *world = scene->world;
    SectionDef section = CN(section_defaults)();
    memcpy(section.index, plot->index, sizeof section.index);
    section.collider_count = plot->collider_count;
    TRY(relay(source, place, CN(transaction_begin)(world), CN(world_last_error)(world)));
    cn_status status = CN(stream_update)(world, id, &section, 1, plot_colliders(scene, plot), plot->collider_count);
    cn_error cause = *CN(world_last_error)(world);
    (void)CN(transaction_abort)(world);
    static const char own[] = "sections[0].";
    if (strncmp(cause.field, own, strlen(own)) == 0) {
        memmove(cause.field, cause.field + strlen(own), sizeof cause.field - strlen(own));
        memmove(cause.message, cause.message + strlen(own), sizeof cause.message - strlen(own));
    }
    if (status != CN_CAPACITY_EXCEEDED)
        return relay(source, place, status, &cause);
    report(source, status, place, "is refused: %s", cause.message);
    return status;
}

cn_status try_plots(const Scene *scene, const Source *source, const Place *place, uint64_t stream) {
    CN(stream_id) id;
    TRY(relay(source, place, CN(stream_find)(scene->world, stream, &id), CN(world_last_error)(scene->world)));
    for (uint32_t i = 0, number = 0; i < scene->plots.count; ++i) {
        const Plot *plot = &ITEMS(Plot, scene->plots)[i];
        if (plot->stream == stream)
            TRY(try_plot(scene, source, AT_INDEX(AT_KEY(place, "sections"), number++), id, plot));
    }
    return CN_OK;
}

// One stream's update, as it is put together.
typedef struct Delivery {
    const Scene *scene;
    Memory memory;
    CN(stream_id) id;
    const Plot *plots;
    uint32_t plot_count;
    uint64_t tick;
    Buffer states;
    List sections, colliders;
} Delivery;

static bool covers(const Plot *plot, const int32_t *index) {
    for (int axis = 0; axis < DIMENSION; ++axis) {
        int64_t apart = (int64_t)index[axis] - plot->index[axis];
        if ((plot->every[axis] ? apart % plot->every[axis] : apart) != 0)
            return false;
    }
    return true;
}

// The last that applies, counting from one; or zero, for an empty section.
static uint32_t choose_plot(const Delivery *delivery, const int32_t *index) {
    uint32_t number = delivery->plot_count;
    while (number > 0 &&
           !(delivery->plots[number - 1].tick <= delivery->tick && covers(&delivery->plots[number - 1], index)))
        --number;
    return number;
}

static bool add_section(Delivery *delivery, const CN(section_state) * state) {
    uint32_t number = choose_plot(delivery, state->index);
    if (state->body.value != 0 && state->revision == number)
        return true;
    const Plot *plot = number > 0 ? &delivery->plots[number - 1] : &(Plot){0};
    SectionDef section = CN(section_defaults)();
    memcpy(section.index, state->index, sizeof section.index);
    section.revision = number;
    section.first_collider = delivery->colliders.count;
    section.collider_count = plot->collider_count;
    for (uint32_t i = 0; i < plot->collider_count; ++i)
        if (!list_add(&delivery->memory, &delivery->colliders, plot_colliders(delivery->scene, plot) + i,
                      sizeof(ColliderDef)))
            return false;
    return list_add(&delivery->memory, &delivery->sections, &section, sizeof section);
}

static cn_status add_sections(Delivery *delivery, cn_sections which) {
    World *world = delivery->scene->world;
    uint32_t count;
    TRY(CN(stream_get_sections)(world, delivery->id, which, NULL, 0, &count));
    if (count == 0)
        return CN_OK;
    if (!buffer_reserve(&delivery->memory, &delivery->states, count, sizeof(CN(section_state))))
        return CN_OUT_OF_MEMORY;
    TRY(CN(stream_get_sections)(world, delivery->id, which, delivery->states.data, count, &count));
    for (uint32_t i = 0; i < count; ++i)
        if (!add_section(delivery, (const CN(section_state) *)delivery->states.data + i))
            return CN_OUT_OF_MEMORY;
    return CN_OK;
}

static cn_status deliver(Delivery *delivery) {
    bool has_news = false;
    for (uint32_t i = 0; i < delivery->plot_count; ++i)
        has_news |= delivery->plots[i].tick == delivery->tick;
    TRY(add_sections(delivery, CN_MISSING_SECTIONS));
    if (has_news)
        TRY(add_sections(delivery, CN_RESIDENT_SECTIONS));
    if (delivery->sections.count == 0)
        return CN_OK;
    return CN(stream_update)(delivery->scene->world, delivery->id, delivery->sections.buffer.data,
                             delivery->sections.count, delivery->colliders.buffer.data, delivery->colliders.count);
}

static cn_status supply_stream(const Source *source, Delivery *delivery) {
    World *world = delivery->scene->world;
    CN(stream_def) def;
    if (CN(stream_find)(world, delivery->plots->stream, &delivery->id) != CN_OK ||
        CN(stream_get)(world, delivery->id, &def) != CN_OK)
        return CN_OK;
    cn_status status = deliver(delivery);
    buffer_release(&delivery->memory, &delivery->states);
    buffer_release(&delivery->memory, &delivery->sections.buffer);
    buffer_release(&delivery->memory, &delivery->colliders.buffer);
    if (status == CN_OUT_OF_MEMORY)
        return REFUSE_MEMORY(source);
    if (status != CN_OK)
        report(source, status, &(Place){.key = "streams", .label = def.name[0] ? def.name : NULL},
               "cannot be supplied: %s", CN(world_error)(world));
    return status;
}

cn_status supply_streams(const Scene *scene, const Source *source, uint64_t tick) {
    const Plot *plots = scene->plots.buffer.data;
    for (uint32_t first = 0, end = 0; first < scene->plots.count; first = end) {
        while (end < scene->plots.count && plots[end].stream == plots[first].stream)
            ++end;
        TRY(supply_stream(source, &(Delivery){scene, scene->memory, .plots = plots + first, end - first, tick}));
    }
    return CN_OK;
}

cn_status CN(scene_supply_streams)(const Scene *scene, cn_scene_error *error) {
    EXACT_FLOATS;
    const Source *source = &(Source){.path = scene ? scene->path.data : "scene", .error = error};
    if (!scene)
        return REFUSE(source, NULL, "scene is NULL");
    cn_world_info info;
    TRY(relay(source, NULL, CN(world_get_info)(scene->world, &info), CN(world_last_error)(scene->world)));
    return supply_streams(scene, source, info.tick + 1);
}
