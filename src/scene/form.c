// The JSON spelling of each type of field.
#include "scene/form.h"

#include "scene/read.h"

#include <string.h>

// A FieldSet has room for 64 fields.
enum { MAX_OTHER_KEYS = 15, MAX_KEYS = 64 + MAX_OTHER_KEYS };

static cn_status read_flags(const Source *source, const Place *place, const Value *list, const Field *field,
                            uint32_t *flags) {
    TRY(expect_type(source, place, list, VALUE_LIST));
    *flags = 0;
    for (uint32_t i = 0; i < value_length(list); ++i) {
        uint32_t bit;
        TRY(read_choice(source, AT_INDEX(place, i), value_item(list, i), field->names, &bit));
        *flags |= 1u << bit;
    }
    return CN_OK;
}

static cn_status read_wholes(const Source *source, const Place *place, const Value *value, const Field *field,
                             void *target) {
    bool is_list = field->count > 1, is_short = field->type == FIELD_UINT16;
    if (is_list)
        TRY(expect_numbers(source, place, value, field->count));
    for (uint32_t i = 0; i < field->count; ++i) {
        uint64_t whole;
        TRY(read_whole(source, is_list ? AT_INDEX(place, i) : place, is_list ? value_item(value, i) : value,
                       (uint64_t)field->low, is_short ? UINT16_MAX : (uint64_t)field->high, &whole));
        if (is_short)
            ((uint16_t *)target)[i] = (uint16_t)whole;
        else
            ((uint32_t *)target)[i] = (uint32_t)whole;
    }
    return CN_OK;
}

static cn_status read_integers(const Source *source, const Place *place, const Value *value, uint32_t count,
                               int32_t *integers) {
    double numbers[MAX_FIELD_NUMBERS];
    TRY(read_doubles(source, place, value, count, numbers));
    for (uint32_t i = 0; i < count; ++i) {
        if (!(numbers[i] >= INT32_MIN && numbers[i] <= INT32_MAX) || numbers[i] != (int32_t)numbers[i])
            return REFUSE(source, count == 1 ? place : AT_INDEX(place, i),
                          "is %.16g; must be a whole number of 32 bits", numbers[i]);
        integers[i] = (int32_t)numbers[i];
    }
    return CN_OK;
}

static cn_status convert(const Source *source, const Place *place, const Value *value, const Field *field,
                         void *target) {
    switch ((FieldType)field->type) {
    case FIELD_BOOL:
        TRY(expect_type(source, place, value, VALUE_BOOL));
        *(bool *)target = value_bool(value);
        return CN_OK;
    case FIELD_UINT16:
    case FIELD_UINT32:
        return read_wholes(source, place, value, field, target);
    case FIELD_INT32:
        return read_integers(source, place, value, field->count, target);
    case FIELD_UINT64:
        return read_whole(source, place, value, 0, UINT64_MAX, target);
    case FIELD_FLOAT:
    case FIELD_ANGLE:
    case FIELD_QUATERNION:
        if (field->flags & FIELD_UNBOUNDED)
            return read_unbounded(source, place, value, field->count, field->flags & FIELD_INTERVAL, target);
        return read_floats(source, place, value, field->count, target);
    case FIELD_DOUBLE:
        return read_doubles(source, place, value, field->count, target);
    case FIELD_GROUP:
    case FIELD_MATERIAL:
    case FIELD_ID:
    case FIELD_LIST:
        break; // These need their form.
    case FIELD_ENUM:
        return read_choice(source, place, value, field->names, target);
    case FIELD_FLAGS:
        return read_flags(source, place, value, field, target);
    case FIELD_TEXT:
        TRY(expect_type(source, place, value, VALUE_TEXT));
        *(const char **)target = value_text(value);
        return CN_OK;
    }
    return CN_OK;
}

cn_status read_member_as(const Source *source, const Place *place, const Value *object, const char *key,
                         const Field *field, void *target) {
    const Value *value = value_member(object, key);
    if (!value)
        return CN_OK;
    if ((field->flags & FIELD_MAY_BE_UNSET) && value_type(value) == VALUE_NULL) {
        *(float *)target = CN_UNSET;
        return CN_OK;
    }
    TRY(convert(source, AT_KEY(place, key), value, field, target));

    // A file says null, so a number that happens to equal CN_UNSET is a mistake like any other out of range.
    Field rules = *field;
    rules.name = key;
    rules.flags &= ~FIELD_MAY_BE_UNSET;
    cn_error cause;
    return relay(source, place, field_check(&rules, target, &cause), &cause);
}

static bool form_has(const Form *form, uint32_t index) {
    return !(form->left_out >> index & 1) && !(form->table->fields[index].flags & FIELD_HOST);
}

static cn_status expect_form_keys(const Source *source, const Place *place, const Value *object, const Form *form) {
    const char *keys[MAX_KEYS + 1];
    uint32_t count = 0;
    for (; form->other_keys && form->other_keys[count] && count < MAX_OTHER_KEYS; ++count)
        keys[count] = form->other_keys[count];
    for (uint32_t i = 0; i < form->table->count; ++i)
        if (form_has(form, i))
            keys[count++] = form->table->fields[i].name;
    keys[count] = NULL;
    return expect_keys(source, place, object, keys);
}

// One call of read_form, through all its groups.
typedef struct Reading {
    const Source *source;
    const Form *form;
    FieldSet *next; // The end of the selection so far.
} Reading;

static cn_status read_members(Reading *reading, const Place *place, const Value *object, const Form *form,
                              void *definition);

// Null puts every member back to its default.
static cn_status read_group(Reading *reading, const Place *place, const Value *value, const FieldTable *table,
                            void *members) {
    FieldSet *given = reading->next;
    if (value_type(value) == VALUE_NULL) {
        fields_set_defaults(table, members);
        reading->next = select_all(table, given);
        return CN_OK;
    }
    TRY(read_members(reading, place, value, &(Form){.table = table}, members));
    Group group = {reading->source, place, value, table, members, given};
    return reading->form->finish_group ? reading->form->finish_group(&group) : CN_OK;
}

static cn_status read_item(const Reading *reading, const Place *place, const Value *value, const FieldTable *table,
                           void *item) {
    FieldSet unwanted[MAX_SELECTION];
    if (table->count > 1)
        return read_members(&(Reading){reading->source, reading->form, unwanted}, place, value, &(Form){.table = table},
                            item);
    cn_error cause;
    Field bare = table->fields[0];
    bare.name = "";
    TRY(convert(reading->source, place, value, &bare, (char *)item + bare.offset));
    return relay(reading->source, place, field_check(&bare, (char *)item + bare.offset, &cause), &cause);
}

static cn_status read_list(const Reading *reading, const Place *place, const Value *value, const Field *field,
                           FieldList *list) {
    TRY(expect_type(reading->source, place, value, VALUE_LIST));
    uint32_t count = value_length(value);
    if (count < field->low || count > field->high)
        return REFUSE(reading->source, place, "has %u items; must have from %g to %g", count, field->low, field->high);
    *list = (FieldList){arena_take(reading->form->arena, count, field->group->size), count};
    if (!list->items)
        return REFUSE_MEMORY(reading->source);
    for (uint32_t i = 0; i < count; ++i) {
        item_set_defaults(field, list_item(field, list, i));
        TRY(read_item(reading, AT_INDEX(place, i), value_item(value, i), field->group, list_item(field, list, i)));
    }
    return CN_OK;
}

static cn_status read_id(const Form *form, const Place *place, const Value *value, const Field *field, uint64_t *id) {
    uint32_t index = NONE;
    if (value_type(value) != VALUE_NULL)
        TRY(form->read_id(form->context, place, value, field->names[0], &index));
    *id = index == NONE ? 0 : index + 1;
    return CN_OK;
}

static cn_status read_members(Reading *reading, const Place *place, const Value *object, const Form *form,
                              void *definition) {
    const Source *source = reading->source;
    FieldSet *given = reading->next++;
    *given = 0;
    TRY(expect_form_keys(source, place, object, form));
    for (uint32_t i = 0; i < form->table->count; ++i) {
        const Field *field = &form->table->fields[i];
        const Value *value = form_has(form, i) ? value_member(object, field->name) : NULL;
        if ((field->flags & FIELD_REQUIRED) && !form->is_change)
            TRY(require_member(source, place, object, field->name, &value));
        if (!value)
            continue;
        *given |= (FieldSet)1 << i;
        void *target = (char *)definition + field->offset;
        bool switched_off = field->switch_offset && value_type(value) == VALUE_NULL;
        if (field->switch_offset)
            *(bool *)((char *)definition + field->switch_offset) = !switched_off;
        if (field->type == FIELD_GROUP)
            TRY(read_group(reading, AT_KEY(place, field->name), value, field->group, target));
        else if (field->type == FIELD_MATERIAL)
            TRY(read_material(source, AT_KEY(place, field->name), value, reading->form->materials, target));
        else if (field->type == FIELD_LIST)
            TRY(read_list(reading, AT_KEY(place, field->name), value, field, target));
        else if (field->type == FIELD_ID)
            TRY(read_id(reading->form, AT_KEY(place, field->name), value, field, target));
        else if (!switched_off)
            TRY(read_member_as(source, place, object, field->name, field, target));
    }
    return CN_OK;
}

cn_status read_form(const Source *source, const Place *place, const Value *object, const Form *form, void *definition,
                    FieldSet *given) {
    FieldSet unwanted[MAX_SELECTION];
    return read_members(&(Reading){source, form, given ? given : unwanted}, place, object, form, definition);
}
