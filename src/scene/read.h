// Turns values into C types, and refuses those of the wrong form. `place` is always the value's own.
#pragma once

#include "scene/names.h"
#include "scene/value.h"

// Such as "a list".
const char *describe_type(ValueType type) INTERNAL(describe_type);

cn_status expect_type(const Source *source, const Place *place, const Value *value, ValueType type)
    INTERNAL(expect_type);

// A list that is not empty.
cn_status expect_items(const Source *source, const Place *place, const Value *value) INTERNAL(expect_items);

// A list of exactly `count` numbers.
cn_status expect_numbers(const Source *source, const Place *place, const Value *value, uint32_t count)
    INTERNAL(expect_numbers);

// An object with no other keys. Here and below, a list of words ends with NULL.
cn_status expect_keys(const Source *source, const Place *place, const Value *value, const char *const *keys)
    INTERNAL(expect_keys);

// The member `key` of the object at `place`, which must be there.
cn_status require_member(const Source *source, const Place *place, const Value *object, const char *key,
                         const Value **member) INTERNAL(require_member);

// A number without a fraction, or a string of decimal digits or of hexadecimal ones after "0x".
cn_status read_whole(const Source *source, const Place *place, const Value *value, uint64_t low, uint64_t high,
                     uint64_t *whole) INTERNAL(read_whole);

// One is a bare number, and more are a list.
cn_status read_doubles(const Source *source, const Place *place, const Value *value, uint32_t count, double *numbers)
    INTERNAL(read_doubles);
cn_status read_floats(const Source *source, const Place *place, const Value *value, uint32_t count, float *numbers)
    INTERNAL(read_floats);

// As read_floats, but null is infinity, for one number or for all. An interval's first is negative infinity.
cn_status read_unbounded(const Source *source, const Place *place, const Value *value, uint32_t count, bool is_interval,
                         float *numbers) INTERNAL(read_unbounded);

cn_status read_choice(const Source *source, const Place *place, const Value *value, const char *const *choices,
                      uint32_t *index) INTERNAL(read_choice);

// Finds a string among names, or says that it is not `what` ("the id of any body") and suggests the nearest.
cn_status read_reference(const Source *source, const Place *place, const Value *value, const Names *names,
                         const char *what, uint32_t *index) INTERNAL(read_reference);

// One of the names, or null for no material.
cn_status read_material(const Source *source, const Place *place, const Value *value, const Names *names,
                        cn_material_id *id) INTERNAL(read_material);
