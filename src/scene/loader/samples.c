// Reads the samples of height fields from nested lists, and keeps them as bytes.
#include "scene/loader/samples.h"

#include "base/container.h"
#include "base/field_bytes.h"
#include "scene/read.h"

typedef enum Layer { LAYER_HEIGHTS, LAYER_HOLES, LAYER_MATERIALS, LAYER_COUNT } Layer;

static const char *const layer_keys[LAYER_COUNT] = {"heights", "holes", "materials"};

typedef union Item {
    float height;
    bool is_hole;
    cn_material_id material;
} Item;

static const size_t item_sizes[LAYER_COUNT] = {sizeof(float), sizeof(bool), sizeof(cn_material_id)};

static List *layer_of(Samples *samples, Layer layer) {
    return layer == LAYER_HEIGHTS ? &samples->heights : layer == LAYER_HOLES ? &samples->holes : &samples->materials;
}

// There is one cell fewer than there are samples.
static uint32_t shortfall(Layer layer) { return layer != LAYER_HEIGHTS; }

void samples_release(Memory *memory, Samples *samples) {
    for (Layer layer = 0; layer < LAYER_COUNT; ++layer)
        buffer_release(memory, &layer_of(samples, layer)->buffer);
}

// The reading of one layer.
typedef struct Reading {
    Scene *scene;
    const Source *source;
    Samples *samples;
    Layer layer;
    bool sets_counts; // It is the first layer that the object has.
} Reading;

static cn_status read_item(const Reading *reading, const Place *place, const Value *value, Item *item) {
    const Source *source = reading->source;
    if (reading->layer == LAYER_MATERIALS)
        return read_material(source, place, value, &reading->scene->materials.ids, &item->material);
    if (reading->layer == LAYER_HOLES) {
        TRY(expect_type(source, place, value, VALUE_BOOL));
        item->is_hole = value_bool(value);
        return CN_OK;
    }
    TRY(read_floats(source, place, value, 1, &item->height));
    if (float_abs(item->height) > (float)MAX_SHAPE_SIZE)
        return REFUSE(source, place, "is %.8g; must be in [%.8g, %.8g]", item->height, -MAX_SHAPE_SIZE, MAX_SHAPE_SIZE);
    return CN_OK;
}

// The outermost list runs along the last axis.
static cn_status read_lists(const Reading *reading, const Place *place, const Value *value, uint32_t axes) {
    const Source *source = reading->source;
    Layer layer = reading->layer;
    if (axes == 0) {
        Item item;
        TRY(read_item(reading, place, value, &item));
        bool added = list_add(&reading->scene->memory, layer_of(reading->samples, layer), &item, item_sizes[layer]);
        return added ? CN_OK : REFUSE_MEMORY(source);
    }
    TRY(expect_items(source, place, value));
    uint32_t *count = &reading->samples->counts[axes - 1], length = value_length(value);
    if (*count == 0)
        *count = length + shortfall(layer);
    if (length != *count - shortfall(layer))
        return REFUSE(source, place, "has a length of %u; must have %u, %s", length, *count - shortfall(layer),
                      reading->sets_counts ? "as the first row has" : "one for each cell between the samples");
    for (uint32_t i = 0; i < length; ++i)
        TRY(read_lists(reading, AT_INDEX(place, i), value_item(value, i), axes - 1));
    return CN_OK;
}

cn_status read_samples(Scene *scene, const Source *source, const Place *place, const Value *object, Samples *samples) {
    for (Layer layer = 0; layer < LAYER_COUNT; ++layer) {
        const Value *value = value_member(object, layer_keys[layer]);
        Reading reading = {scene, source, samples, layer, samples->counts[0] == 0};
        if (value)
            TRY(read_lists(&reading, AT_KEY(place, layer_keys[layer]), value, FIELD_AXES));
    }
    return CN_OK;
}

// The scene owns it from the start, and so releases one that is left half read. NULL when out of memory.
static Samples *add_field_edit(Scene *scene, Action *action) {
    action->field_edit = scene->field_edits.count;
    if (!list_add(&scene->memory, &scene->field_edits, &(Samples){0}, sizeof(Samples)))
        return NULL;
    return &ITEMS(Samples, scene->field_edits)[action->field_edit];
}

static cn_status read_first_sample(const Source *source, const Place *place, const Value *value, Samples *samples) {
    bool is_list = FIELD_AXES > 1;
    if (is_list)
        TRY(expect_numbers(source, place, value, FIELD_AXES));
    for (uint32_t axis = 0; axis < FIELD_AXES; ++axis) {
        uint64_t first;
        TRY(read_whole(source, is_list ? AT_INDEX(place, axis) : place, is_list ? value_item(value, axis) : value, 0,
                       most_field_samples - 1, &first));
        samples->first[axis] = (uint32_t)first;
    }
    return CN_OK;
}

cn_status read_field_edit(Scene *scene, const Source *source, const Place *place, const Value *object, Action *action) {
    static const char *const keys[] = {"first", "heights", "holes", "materials", NULL};
    TRY(expect_keys(source, place, object, keys));
    Samples *samples = add_field_edit(scene, action);
    if (!samples)
        return REFUSE_MEMORY(source);
    const Value *first = value_member(object, "first");
    if (first)
        TRY(read_first_sample(source, AT_KEY(place, "first"), first, samples));
    TRY(read_samples(scene, source, place, object, samples));
    return samples->counts[0] ? CN_OK : REFUSE(source, place, "needs \"heights\", \"holes\" or \"materials\"");
}

void write_field_edit_bytes(const Samples *samples, Writer *writer) {
    for (uint32_t axis = 0; axis < FIELD_AXES; ++axis) {
        write_number(writer, samples->first[axis]);
        write_number(writer, samples->counts[axis]);
    }
    write_number(writer, samples->heights.count);
    write_float_bits(writer, samples->heights.buffer.data, samples->heights.count);
    write_number(writer, samples->holes.count);
    for (uint32_t i = 0; i < samples->holes.count; ++i)
        write_number(writer, ITEMS(bool, samples->holes)[i]);
    write_number(writer, samples->materials.count);
    for (uint32_t i = 0; i < samples->materials.count; ++i)
        write_number(writer, ITEMS(cn_material_id, samples->materials)[i].value);
}

static Item read_item_bytes(Reader *reader, Layer layer) {
    Item item;
    if (layer == LAYER_HEIGHTS)
        read_float_bits(reader, &item.height, 1);
    else if (layer == LAYER_HOLES)
        item.is_hole = read_number(reader) != 0;
    else
        item.material.value = read_number(reader);
    return item;
}

static cn_status read_layer_bytes(Memory *memory, Reader *reader, Samples *samples, Layer layer, cn_error *error) {
    uint64_t count = read_number(reader), expected = 1;
    for (uint32_t axis = 0; axis < FIELD_AXES; ++axis)
        expected *= samples->counts[axis] - shortfall(layer);
    if ((count != 0 && count != expected) || count > reader->left)
        return FAIL_MALFORMED(error, "an edit of a height field does not fill its region");
    for (uint64_t i = 0; i < count; ++i) {
        Item item = read_item_bytes(reader, layer);
        if (!list_add(memory, layer_of(samples, layer), &item, item_sizes[layer]))
            return FAIL_MEMORY(error);
    }
    return CN_OK;
}

cn_status read_field_edit_bytes(Scene *scene, Reader *reader, Action *action, cn_error *error) {
    Samples *samples = add_field_edit(scene, action);
    if (!samples)
        return FAIL_MEMORY(error);
    for (uint32_t axis = 0; axis < FIELD_AXES; ++axis) {
        uint64_t first = read_number(reader), count = read_number(reader);
        if (first >= most_field_samples || count == 0 || count > most_field_samples)
            return FAIL_MALFORMED(error, "an edit has a region that no height field has");
        samples->first[axis] = (uint32_t)first;
        samples->counts[axis] = (uint32_t)count;
    }
    for (Layer layer = 0; layer < LAYER_COUNT; ++layer)
        TRY(read_layer_bytes(&scene->memory, reader, samples, layer, error));
    return CN_OK;
}
