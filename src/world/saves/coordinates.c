// Their count, and then a record for each array that is given.
#include "world/saves/coordinates.h"

#include "base/container.h"
#include "base/field_bytes.h"

static const Field entry_row = {
    .name = "value", .tag = 1, .type = FIELD_DOUBLE, .count = 1, .low = -DBL_MAX, .high = DBL_MAX};
static const FieldTable entry_fields = {"entry", &entry_row, 1, sizeof(double)};

static const FieldTable *fields_of_array(uint32_t array) {
    return array == ARRAY_MOTORS    ? joint_fields.fields[JOINT_LINEAR_MOTOR].group
           : array == ARRAY_SPRINGS ? joint_fields.fields[JOINT_SPRING].group
                                    : &entry_fields;
}

void write_coordinate_values(Writer *writer, const CoordinateValues *values) {
    write_number(writer, values->count);
    for (uint32_t array = 0; array < ARRAY_COUNT; ++array) {
        const char *entries = coordinates_pick(values, array);
        if (!entries)
            continue;
        const FieldTable *table = fields_of_array(array);
        size_t record = record_begin(writer, array + 1);
        for (size_t i = 0; i < values->count; ++i)
            write_fields(writer, table, entries + i * table->size, ALL_FIELDS, OMIT_DEFAULTS);
        record_end(writer, record);
    }
}

cn_status read_coordinate_values(Reader *reader, Memory *memory, Buffer *room, CoordinateValues *values,
                                 cn_error *error) {
    uint64_t count = read_number(reader);
    if (count > MAX_COORDINATES || (reader->left > 0 && count > reader->left))
        return FAIL_MALFORMED(error, "it counts more coordinates than it holds");
    void *arrays[ARRAY_COUNT] = {0};
    if (reader->left > 0 && !coordinates_reserve(memory, room, (uint32_t)count))
        return FAIL_MEMORY(error);
    for (uint32_t array = 0; array < ARRAY_COUNT; ++array) {
        const FieldTable *table = fields_of_array(array);
        Reader content;
        if (!read_record_if(reader, array + 1, &content))
            continue;
        arrays[array] = coordinates_array(room, (uint32_t)count, array);
        for (size_t i = 0; i < count; ++i) {
            void *entry = (char *)arrays[array] + i * table->size;
            fields_set_defaults(table, entry);
            TRY(read_fields(&content, table, entry, ALL_FIELDS, error));
        }
        if (!reader_is_spent(&content))
            return FAIL_MALFORMED(error, "an array has the wrong length");
    }
    *values = coordinates_gather((uint32_t)count, arrays);
    return reader_is_spent(reader) ? CN_OK : FAIL_MALFORMED(error, "an array is unknown or out of place");
}
