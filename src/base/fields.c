// Defaults, validation, comparison and hashing, driven by field tables.
#include "base/fields.h"

#include "base/hash.h"
#include "base/maths.h"
#include "base/memory.h"

#include <stdio.h>

size_t field_size(const Field *field) {
    switch (field->type) {
    case FIELD_BOOL:
        return sizeof(bool);
    case FIELD_UINT16:
        return sizeof(uint16_t) * field->count;
    case FIELD_TEXT:
        return sizeof(const char *);
    case FIELD_GROUP:
        return field->group->size;
    case FIELD_LIST:
        return sizeof(FieldList);
    case FIELD_UINT64:
    case FIELD_MATERIAL:
    case FIELD_ID:
    case FIELD_DOUBLE:
        return sizeof(uint64_t) * field->count;
    default:
        return sizeof(uint32_t) * field->count;
    }
}

void field_set_default(const Field *field, void *value) {
    for (uint32_t i = 0; i < field->count; ++i) {
        double initial = i < COUNT_OF(field->initial) ? field->initial[i] : 0;
        switch ((FieldType)field->type) {
        case FIELD_BOOL:
            *(bool *)value = initial != 0;
            break;
        case FIELD_UINT16:
            ((uint16_t *)value)[i] = (uint16_t)initial;
            break;
        case FIELD_UINT32:
        case FIELD_ENUM:
        case FIELD_FLAGS:
            ((uint32_t *)value)[i] = (uint32_t)initial;
            break;
        case FIELD_UINT64:
        case FIELD_MATERIAL:
        case FIELD_ID:
            *(uint64_t *)value = initial < 0 ? UINT64_MAX : (uint64_t)initial;
            break;
        case FIELD_INT32:
            ((int32_t *)value)[i] = (int32_t)initial;
            break;
        case FIELD_DOUBLE:
            ((double *)value)[i] = initial;
            break;
        case FIELD_FLOAT:
        case FIELD_ANGLE:
        case FIELD_QUATERNION:
            ((float *)value)[i] = (float)initial;
            break;
        case FIELD_TEXT:
            *(const char **)value = "";
            break;
        case FIELD_GROUP:
            fields_set_defaults(field->group, value);
            break;
        case FIELD_LIST:
            *(FieldList *)value = (FieldList){0};
            break;
        }
    }
}

void fields_set_defaults(const FieldTable *table, void *object) {
    memset(object, 0, table->size);
    for (uint32_t i = 0; i < table->count; ++i)
        field_set_default(&table->fields[i], (char *)object + table->fields[i].offset);
}

void item_set_defaults(const Field *list, void *item) {
    fields_set_defaults(list->group, item);
    if (list->flags & FIELD_SIZED)
        *(uint32_t *)item = list->group->size;
}

static cn_status out_of_range(const Field *field, uint32_t index, double value, cn_error *error) {
    char name[64];
    if (field->count > 1)
        (void)snprintf(name, sizeof name, "%s[%u]", field->name, index);
    else
        (void)snprintf(name, sizeof name, "%s", field->name);
    if (!(double_abs(value) <= DBL_MAX) && !(field->flags & FIELD_UNBOUNDED))
        return FAIL(error, CN_INVALID_ARGUMENT, name, "is %s; must be finite",
                    __builtin_isnan(value) ? "NaN" : "infinite");
    if (__builtin_isnan(value))
        return FAIL(error, CN_INVALID_ARGUMENT, name, "is NaN; must be a number");
    int digits = field->type == FIELD_UINT32 || field->type == FIELD_INT32 ? 10 : 7;
    return FAIL(error, CN_INVALID_ARGUMENT, name, "is %.*g; must be in [%.*g, %.*g]%s", digits, value, digits,
                field->low, digits, field->high, field->flags & FIELD_UNBOUNDED ? ", or unlimited" : "");
}

static cn_status check_wholes(const Field *field, const uint32_t *values, cn_error *error) {
    for (uint32_t i = 0; i < field->count; ++i)
        if (values[i] < field->low || values[i] > field->high)
            return out_of_range(field, i, values[i], error);
    return CN_OK;
}

static cn_status check_floats(const Field *field, float *values, cn_error *error) {
    if ((field->flags & FIELD_MAY_BE_UNSET) && values[0] == CN_UNSET)
        return CN_OK;
    float largest = 0;
    for (uint32_t i = 0; i < field->count; ++i) {
        float outward = (field->flags & FIELD_INTERVAL) && i == 0 ? -values[i] : values[i];
        bool is_unlimited = (field->flags & FIELD_UNBOUNDED) && outward > FLT_MAX;
        if (!(values[i] >= (float)field->low && values[i] <= (float)field->high) && !is_unlimited)
            return out_of_range(field, i, values[i], error);
        values[i] += 0.0f;
        largest = float_max(largest, float_abs(values[i]));
    }
    if ((field->flags & FIELD_INTERVAL) && values[0] > values[1])
        return FAIL(error, CN_INVALID_ARGUMENT, field->name, "is [%.7g, %.7g]; the low end must come first", values[0],
                    values[1]);
    if ((field->flags & FIELD_DIRECTION) && largest < 1e-12f)
        return FAIL(error, CN_INVALID_ARGUMENT, field->name, "is zero; must be a direction");
    return CN_OK;
}

static cn_status check_doubles(const Field *field, double *values, cn_error *error) {
    for (uint32_t i = 0; i < field->count; ++i) {
        if (!(values[i] >= field->low && values[i] <= field->high))
            return out_of_range(field, i, values[i], error);
        values[i] += 0.0;
    }
    return CN_OK;
}

static cn_status check_integers(const Field *field, const int32_t *values, cn_error *error) {
    for (uint32_t i = 0; i < field->count; ++i)
        if (values[i] < field->low || values[i] > field->high)
            return out_of_range(field, i, values[i], error);
    return CN_OK;
}

// A length far from one is more likely Euler angles or an axis and angle than a rotation, so it is refused.
static cn_status check_quaternion(const Field *field, float *q, cn_error *error) {
    double square = 0;
    for (uint32_t i = 0; i < 4; ++i) {
        if (!float_is_finite(q[i]))
            return out_of_range(field, i, q[i], error);
        square += (double)q[i] * q[i];
    }
    double length = double_sqrt(square);
    if (double_abs(length - 1) > 0.05)
        return FAIL(error, CN_INVALID_ARGUMENT, field->name, "has length %.4g; must be a unit quaternion [x, y, z, w]",
                    length);
    double divisor = double_abs(length - 1) > 1e-6 ? length : 1;
    for (uint32_t i = 0; i < 4; ++i)
        q[i] = (float)(q[i] / divisor) + 0.0f;
    return CN_OK;
}

static cn_status check_named(const Field *field, uint32_t value, cn_error *error) {
    uint32_t count = 0;
    while (field->names[count])
        ++count;
    if (field->type == FIELD_ENUM ? value >= count : (uint64_t)value >> count != 0)
        return FAIL(error, CN_INVALID_ARGUMENT, field->name, "is %u, which is not one of its named values", value);
    return CN_OK;
}

static cn_status check_text(const Field *field, const char **text, cn_error *error) {
    if (!*text)
        *text = "";
    size_t length = strlen(*text);
    if ((double)length > field->high)
        return FAIL(error, CN_INVALID_ARGUMENT, field->name, "has %zu bytes; must have at most %g", length,
                    field->high);
    return CN_OK;
}

static cn_status check_group(const Field *field, void *value, cn_error *error) {
    cn_status status = fields_check(field->group, value, error);
    if (status != CN_OK)
        error_nest(error, "%s", field->name);
    return status;
}

static cn_status check_list(const Field *field, const FieldList *list, cn_error *error) {
    if (list->count < field->low || list->count > field->high)
        return FAIL(error, CN_INVALID_ARGUMENT, field->name, "has %u items; must have from %g to %g", list->count,
                    field->low, field->high);
    for (uint32_t i = 0; i < list->count; ++i) {
        cn_status status = fields_check(field->group, list_item(field, list, i), error);
        if (status != CN_OK) {
            error_nest(error, "%s[%u]", field->name, i);
            return status;
        }
    }
    return CN_OK;
}

cn_status field_check(const Field *field, void *value, cn_error *error) {
    switch ((FieldType)field->type) {
    case FIELD_BOOL:
    case FIELD_UINT16:
    case FIELD_UINT64:
    case FIELD_MATERIAL:
    case FIELD_ID:
        return CN_OK;
    case FIELD_UINT32:
        return check_wholes(field, value, error);
    case FIELD_INT32:
        return check_integers(field, value, error);
    case FIELD_FLOAT:
        return check_floats(field, value, error);
    case FIELD_DOUBLE:
        return check_doubles(field, value, error);
    case FIELD_ANGLE:
        TRY(check_floats(field, value, error));
        *(float *)value = wrap_angle(*(float *)value);
        return CN_OK;
    case FIELD_QUATERNION:
        return check_quaternion(field, value, error);
    case FIELD_ENUM:
    case FIELD_FLAGS:
        return check_named(field, *(uint32_t *)value, error);
    case FIELD_TEXT:
        return check_text(field, value, error);
    case FIELD_GROUP:
        return check_group(field, value, error);
    case FIELD_LIST:
        return check_list(field, value, error);
    }
    return CN_OK;
}

cn_status fields_check(const FieldTable *table, void *object, cn_error *error) {
    return fields_check_some(table, ~(FieldSet)0, object, error);
}

cn_status fields_check_some(const FieldTable *table, FieldSet which, void *object, cn_error *error) {
    for (uint32_t i = 0; i < table->count; ++i) {
        if (!(which >> i & 1))
            continue;
        const Field *field = &table->fields[i];
        void *value = (char *)object + field->offset;
        TRY(field_check(field, value, error));
        if (field_is_switched_off(field, object))
            field_set_default(field, value);
    }
    return CN_OK;
}

void fields_copy(const FieldTable *table, FieldSet which, const void *from, void *to) {
    for (const Field *field = table->fields; field < table->fields + table->count; ++field, which >>= 1) {
        if (!(which & 1))
            continue;
        if (field->type == FIELD_GROUP)
            fields_copy(field->group, ~(FieldSet)0, (const char *)from + field->offset, (char *)to + field->offset);
        else
            memcpy((char *)to + field->offset, (const char *)from + field->offset, field_size(field));
        if (field->switch_offset)
            memcpy((char *)to + field->switch_offset, (const char *)from + field->switch_offset, sizeof(bool));
    }
}

static bool lists_differ(const Field *field, const FieldList *first, const FieldList *second) {
    bool differ = first->count != second->count;
    for (uint32_t i = 0; i < first->count && !differ; ++i)
        differ = fields_compare(field->group, list_item(field, first, i), list_item(field, second, i)) != 0;
    return differ;
}

static bool values_differ(const Field *field, const void *first, const void *second) {
    if (field->type == FIELD_LIST)
        return lists_differ(field, first, second);
    if (field->type == FIELD_TEXT)
        return strcmp(*(const char *const *)first, *(const char *const *)second) != 0;
    return memcmp(first, second, field_size(field)) != 0 &&
           (field->type != FIELD_GROUP || fields_compare(field->group, first, second) != 0);
}

FieldSet fields_compare(const FieldTable *table, const void *a, const void *b) {
    FieldSet changed = 0;
    for (uint32_t i = 0; i < table->count; ++i) {
        const Field *field = &table->fields[i];
        if (values_differ(field, (const char *)a + field->offset, (const char *)b + field->offset) ||
            field_is_switched_off(field, a) != field_is_switched_off(field, b))
            changed |= (FieldSet)1 << i;
    }
    return changed;
}

static uint64_t hash_value(const Field *field, const void *value, uint64_t hash) {
    switch (field->type) {
    case FIELD_BOOL:
        return hash_word(hash, *(const bool *)value);
    case FIELD_UINT32:
    case FIELD_ENUM:
    case FIELD_FLAGS:
        for (uint32_t i = 0; i < field->count; ++i)
            hash = hash_word(hash, ((const uint32_t *)value)[i]);
        return hash;
    case FIELD_UINT64:
    case FIELD_MATERIAL:
        return hash_word(hash, *(const uint64_t *)value);
    case FIELD_UINT16:
        for (uint32_t i = 0; i < field->count; ++i)
            hash = hash_word(hash, ((const uint16_t *)value)[i]);
        return hash;
    case FIELD_INT32:
        for (uint32_t i = 0; i < field->count; ++i)
            hash = hash_word(hash, ((const uint32_t *)value)[i]);
        return hash;
    case FIELD_DOUBLE:
        return hash_doubles(hash, value, field->count);
    case FIELD_TEXT:
        return hash_text(hash, *(const char *const *)value);
    case FIELD_GROUP:
        return fields_hash(field->group, value, ~(FieldSet)0, hash);
    case FIELD_ID:
        return hash;
    case FIELD_LIST:
        for (uint32_t i = 0; i < ((const FieldList *)value)->count; ++i)
            hash = fields_hash(field->group, list_item(field, value, i), ~(FieldSet)0, hash_word(hash, i));
        return hash;
    default:
        return hash_floats(hash, value, field->count);
    }
}

uint64_t fields_hash(const FieldTable *table, const void *object, FieldSet which, uint64_t hash) {
    for (uint32_t i = 0; i < table->count; ++i) {
        const Field *field = &table->fields[i];
        if ((which >> i & 1) && !(field->flags & FIELD_UNDIGESTED) && !field_is_switched_off(field, object))
            hash = hash_value(field, (const char *)object + field->offset, hash_word(hash, field->tag));
    }
    return hash;
}

void field_describe(const Field *field, const void *object, uint32_t number, char *text, size_t size) {
    const void *value = (const char *)object + field->offset;
    if (field_is_switched_off(field, object))
        (void)snprintf(text, size, "unset");
    else if (field->type == FIELD_GROUP)
        (void)snprintf(text, size, "set");
    else if (field->type == FIELD_LIST)
        (void)snprintf(text, size, "%u items", ((const FieldList *)value)->count);
    else if (field->type == FIELD_BOOL)
        (void)snprintf(text, size, "%s", *(const bool *)value ? "true" : "false");
    else if (field->type == FIELD_ENUM)
        (void)snprintf(text, size, "%s", field->names[*(const uint32_t *)value]);
    else if (field->type == FIELD_TEXT)
        (void)snprintf(text, size, "\"%s\"", *(const char *const *)value);
    else if (field->type == FIELD_UINT16)
        (void)snprintf(text, size, "%u", ((const uint16_t *)value)[number]);
    else if (field->type == FIELD_INT32)
        (void)snprintf(text, size, "%d", ((const int32_t *)value)[number]);
    else if (field->type == FIELD_UINT32 || field->type == FIELD_FLAGS)
        (void)snprintf(text, size, "%u", ((const uint32_t *)value)[number]);
    else if (field->type == FIELD_UINT64 || field->type == FIELD_MATERIAL || field->type == FIELD_ID)
        (void)snprintf(text, size, "%llu", (unsigned long long)*(const uint64_t *)value);
    else if (field->type == FIELD_DOUBLE)
        (void)snprintf(text, size, "%.17g", ((const double *)value)[number] + 0.0);
    else
        (void)snprintf(text, size, "%.9g", ((const float *)value)[number] + 0.0);
}

FieldSet fields_flagged(const FieldTable *table, uint32_t flags) {
    FieldSet flagged = 0;
    for (uint32_t i = 0; i < table->count; ++i)
        flagged |= (FieldSet)((table->fields[i].flags & flags) != 0) << i;
    return flagged;
}

cn_status fields_check_fixed(const FieldTable *table, FieldSet changed, cn_error *error) {
    for (uint32_t i = 0; i < table->count; ++i)
        if ((changed >> i & 1) && (table->fields[i].flags & FIELD_FIXED))
            return FAIL(error, CN_INVALID_ARGUMENT, table->fields[i].name, "cannot change after creation");
    return CN_OK;
}

cn_status definition_widen(const FieldTable *table, const void *given, void *whole, cn_error *error) {
    if (!given)
        return FAIL(error, CN_INVALID_ARGUMENT, "def", "is NULL");
    uint32_t size = *(const uint32_t *)given;
    if (size <= sizeof size || size > table->size || size % sizeof size != 0)
        return FAIL(error, CN_INVALID_ARGUMENT, "size",
                    "is %u; start a %s definition from its defaults function, with headers no newer than the library",
                    size, table->name);
    if (size < table->size)
        fields_set_defaults(table, whole);
    memcpy(whole, given, size);
    *(uint32_t *)whole = table->size;
    return CN_OK;
}

cn_status definition_import(const FieldTable *table, const void *given, void *whole, cn_error *error) {
    TRY(definition_widen(table, given, whole, error));
    return fields_check(table, whole, error);
}

void definition_export(const FieldTable *table, const void *whole, void *target, size_t size) {
    if (!target || size < sizeof(uint32_t))
        return;
    copy_sized(target, size, whole, table->size);
    *(uint32_t *)target = (uint32_t)size;
}
