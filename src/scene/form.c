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

static cn_status convert(const Source *source, const Place *place, const Value *value, const Field *field,
                         void *target) {
    switch ((FieldType)field->type) {
    case FIELD_BOOL:
        TRY(expect_type(source, place, value, VALUE_BOOL));
        *(bool *)target = value_bool(value);
        return CN_OK;
    case FIELD_UINT32: {
        uint64_t whole;
        TRY(read_whole(source, place, value, (uint64_t)field->low, (uint64_t)field->high, &whole));
        *(uint32_t *)target = (uint32_t)whole;
        return CN_OK;
    }
    case FIELD_UINT64:
        return read_whole(source, place, value, 0, UINT64_MAX, target);
    case FIELD_FLOAT:
    case FIELD_ANGLE:
    case FIELD_QUATERNION:
        return read_floats(source, place, value, field->count, target);
    case FIELD_DOUBLE:
        return read_doubles(source, place, value, field->count, target);
    case FIELD_GROUP:
        return read_form(source, place, value, &(Form){.table = field->group}, target, NULL);
    case FIELD_UINT16:
        break; // No definition has one.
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

cn_status read_form(const Source *source, const Place *place, const Value *object, const Form *form, void *definition,
                    FieldSet *given) {
    TRY(expect_form_keys(source, place, object, form));
    for (uint32_t i = 0; i < form->table->count; ++i) {
        const Field *field = &form->table->fields[i];
        const Value *value = form_has(form, i) ? value_member(object, field->name) : NULL;
        if (field->flags & FIELD_REQUIRED)
            TRY(require_member(source, place, object, field->name, &value));
        if (!value)
            continue;
        if (given)
            *given |= (FieldSet)1 << i;
        bool switched_off = field->switch_offset && value_type(value) == VALUE_NULL;
        if (field->switch_offset)
            *(bool *)((char *)definition + field->switch_offset) = !switched_off;
        if (!switched_off)
            TRY(read_member_as(source, place, object, field->name, field, (char *)definition + field->offset));
    }
    return CN_OK;
}
