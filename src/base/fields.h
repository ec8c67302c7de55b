// Field tables: each definition's fields declared once, for defaults, validation, comparison, hashing and files.
#pragma once

#include "base/error.h"

typedef enum FieldType {
    FIELD_BOOL,
    FIELD_UINT16,     // `count` of them, of any value.
    FIELD_UINT32,     // `count` of them.
    FIELD_UINT64,     // Any value. A negative default stands for UINT64_MAX.
    FIELD_MATERIAL,   // A cn_material_id. Scenes spell it as a name.
    FIELD_FLOAT,      // `count` of them.
    FIELD_DOUBLE,     // `count` of them.
    FIELD_ANGLE,      // One float, wrapped into [-pi, pi].
    FIELD_QUATERNION, // Four floats, normalised.
    FIELD_ENUM,       // 32 bits that index `names`.
    FIELD_FLAGS,      // 32 bits, of which bit i is names[i].
    FIELD_TEXT,       // A pointer to at most `high` bytes and a zero. NULL is "".
    FIELD_GROUP,      // A struct whose own fields are in `group`.
    FIELD_ID,    // The id of a thing of the kind that `names[0]` says. Scenes spell it as a name; no digest has it.
    FIELD_LIST,  // A FieldList of from `low` to `high` structs, whose fields are in `group`.
    FIELD_INT32, // `count` of them.
} FieldType;

enum {
    FIELD_MAY_BE_UNSET = 1, // CN_UNSET is allowed beside the range.
    FIELD_REQUIRED = 2,     // Has no sane default, so a file must give it.
    FIELD_FIXED = 4,        // Cannot change after creation.
    FIELD_UNDIGESTED = 8,   // Never changes a result, and is left out of the digest.
    FIELD_HOST = 16,        // Belongs to the machine and not to the world, so files do not hold it.
    FIELD_UNBOUNDED = 32,   // Positive infinity is allowed beside the range.
    FIELD_INTERVAL = 64,    // Two floats in order, of which the first may be negative infinity.
    FIELD_DIRECTION = 128,  // A vector that is not zero.
    FIELD_SIZED = 256,      // A list whose items begin with their size, as definitions do, and so can grow.
};

typedef struct Field {
    const char *name;
    uint16_t tag; // Names the field in saves. Never reused.
    uint16_t offset;
    uint16_t switch_offset; // Of a bool that says whether the field is given; zero when it has none.
    uint8_t type, count;
    uint16_t flags;
    double low, high;         // The range of each number, ends included.
    double initial[4];        // The default; further numbers are zero.
    const char *const *names; // Ends with NULL.
    const struct FieldTable *group;
} Field;

// The start of a Field's initialiser: {FIELD(cn3_body_def, gravity_scale, 7, FIELD_FLOAT, 1), .low = ...}
#define FIELD(owner, member, save_tag, field_type, number_count) \
    .name = #member, .offset = offsetof(owner, member), .tag = (save_tag), .type = (field_type), .count = (number_count)

#define FLAG(owner, member, tag, value) FIELD(owner, member, tag, FIELD_BOOL, 1), .initial = {value}
#define WHOLE(owner, member, tag, value, least, most) \
    FIELD(owner, member, tag, FIELD_UINT32, 1), .initial = {value}, .low = (least), .high = (most)
#define WHOLES(owner, member, tag, value, least, most)                                                         \
    FIELD(owner, member, tag, FIELD_UINT32, COUNT_OF(((owner *)0)->member)), .initial = {value, value, value}, \
                                                                             .low = (least), .high = (most)
#define NUMBER(owner, member, tag, value, least, most) \
    FIELD(owner, member, tag, FIELD_FLOAT, 1), .initial = {value}, .low = (least), .high = (most)
#define NUMBERS(owner, member, tag, count, most) \
    FIELD(owner, member, tag, FIELD_FLOAT, count), .low = -(most), .high = (most)

#define GROUP(owner, member, tag, table) FIELD(owner, member, tag, FIELD_GROUP, 1), .group = &(table)

#define REFERENCE(owner, member, tag, noun) \
    FIELD(owner, member, tag, FIELD_ID, 1), .names = (const char *const[]) { noun, NULL }

// The count must be the very next member. If an item has only one field, scenes spell it as that field's value.
#define LIST(owner, member, tag, table, least, most) \
    FIELD(owner, member, tag, FIELD_LIST, 1), .group = &(table), .low = (least), .high = (most)

typedef struct __attribute__((packed, aligned(4))) FieldList {
    const void *items;
    uint32_t count;
} FieldList;

// A member of any type that is made of floats.
#define FLOATS(owner, member, tag) NUMBERS(owner, member, tag, FLOAT_COUNT(((owner *)0)->member), FLT_MAX)

enum { MAX_FIELD_NUMBERS = 6 };

// A set of a table's fields, of which bit i is fields[i].
typedef uint64_t FieldSet;

typedef struct FieldTable {
    const char *name;
    const Field *fields;
    uint32_t count;
    uint32_t size; // Of the struct. Members that are not in the table default to zero.
} FieldTable;

#define FIELD_TABLE(name, rows, owner) \
    { name, rows, COUNT_OF(rows), sizeof(owner) }

// The bytes that a value takes in its struct.
size_t field_size(const Field *field) INTERNAL(field_size);

static inline void *list_item(const Field *field, const FieldList *list, uint32_t index) {
    return (char *)list->items + (size_t)index * field->group->size;
}

static inline bool field_is_switched_off(const Field *field, const void *object) {
    return field->switch_offset && !*(const bool *)((const char *)object + field->switch_offset);
}

void field_set_default(const Field *field, void *value) INTERNAL(field_set_default);
void fields_set_defaults(const FieldTable *table, void *object) INTERNAL(fields_set_defaults);

// For an item of a list: the defaults, and its size if it begins with that.
void item_set_defaults(const Field *list, void *item) INTERNAL(item_set_defaults);

// Checks values and puts them in their one stored form: unit quaternions, wrapped angles, no negative zero, and the
// default in a field that is switched off. A stored form passes through unchanged. Lists are changed where they lie, so
// a caller's must first be copied: see field_copies.h.
cn_status field_check(const Field *field, void *value, cn_error *error) INTERNAL(field_check);
cn_status fields_check(const FieldTable *table, void *object, cn_error *error) INTERNAL(fields_check);
cn_status fields_check_some(const FieldTable *table, FieldSet which, void *object, cn_error *error)
    INTERNAL(fields_check_some);

// Copies some fields, with their switches, from one object to another.
void fields_copy(const FieldTable *table, FieldSet which, const void *from, void *to) INTERNAL(fields_copy);

// These two take checked objects.
FieldSet fields_compare(const FieldTable *table, const void *a, const void *b) INTERNAL(fields_compare);
uint64_t fields_hash(const FieldTable *table, const void *object, FieldSet which, uint64_t hash) INTERNAL(fields_hash);

// One of the numbers of an object's field as text, with all its digits. A group has only "set" or "unset", and a
// list its length.
void field_describe(const Field *field, const void *object, uint32_t number, char *text, size_t size)
    INTERNAL(field_describe);

// The fields that have any of these flags.
FieldSet fields_flagged(const FieldTable *table, uint32_t flags) INTERNAL(fields_flagged);

// Fails if a FIELD_FIXED field is among those changed.
cn_status fields_check_fixed(const FieldTable *table, FieldSet changed, cn_error *error) INTERNAL(fields_check_fixed);

// A definition begins with the size that its caller was compiled with. Importing copies one over the defaults and
// checks it, of which widening is the first half; exporting copies one out and records the caller's size.
cn_status definition_widen(const FieldTable *table, const void *given, void *whole, cn_error *error)
    INTERNAL(definition_widen);
cn_status definition_import(const FieldTable *table, const void *given, void *whole, cn_error *error)
    INTERNAL(definition_import);
void definition_export(const FieldTable *table, const void *whole, void *target, size_t size)
    INTERNAL(definition_export);
