// Walks a selection beside its field table.
#include "scene/selection.h"

#include <string.h>

FieldSet *select_all(const FieldTable *table, FieldSet *selection) {
    FieldSet *own = selection++;
    *own = 0;
    for (uint32_t i = 0; i < table->count; ++i) {
        *own |= (FieldSet)1 << i;
        if (table->fields[i].type == FIELD_GROUP)
            selection = select_all(table->fields[i].group, selection);
    }
    return selection;
}

const FieldSet *copy_selected(const FieldTable *table, const FieldSet *selection, const void *from, void *to) {
    FieldSet own = *selection++;
    for (uint32_t i = 0; i < table->count; ++i) {
        const Field *field = &table->fields[i];
        if (!(own >> i & 1))
            continue;
        if (field->type != FIELD_GROUP) {
            fields_copy(table, (FieldSet)1 << i, from, to);
            continue;
        }
        selection =
            copy_selected(field->group, selection, (const char *)from + field->offset, (char *)to + field->offset);
        if (field->switch_offset)
            memcpy((char *)to + field->switch_offset, (const char *)from + field->switch_offset, sizeof(bool));
    }
    return selection;
}

const FieldSet *write_selection(Writer *writer, const FieldTable *table, const FieldSet *selection) {
    FieldSet own = *selection++;
    for (uint32_t i = 0; i < table->count; ++i) {
        if (!(own >> i & 1))
            continue;
        write_number(writer, table->fields[i].tag);
        if (table->fields[i].type == FIELD_GROUP)
            selection = write_selection(writer, table->fields[i].group, selection);
    }
    write_number(writer, 0);
    return selection;
}

FieldSet *read_selection(Reader *reader, const FieldTable *table, FieldSet allowed, FieldSet *selection) {
    FieldSet *own = selection++;
    *own = 0;
    uint32_t i = 0;
    for (uint64_t tag; selection && (tag = read_number(reader)) != 0; ++i) {
        while (i < table->count && table->fields[i].tag != tag)
            ++i;
        if (i == table->count || !(allowed >> i & 1))
            return NULL;
        *own |= (FieldSet)1 << i;
        if (table->fields[i].type == FIELD_GROUP)
            selection = read_selection(reader, table->fields[i].group, ~(FieldSet)0, selection);
    }
    return selection;
}
