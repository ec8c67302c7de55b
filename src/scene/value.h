// Parsed JSON, as little of it as the loader needs, so that any parser can stand behind it.
#pragma once

#include "scene/report.h"

typedef struct Value Value;

typedef enum ValueType { VALUE_NULL, VALUE_BOOL, VALUE_NUMBER, VALUE_TEXT, VALUE_LIST, VALUE_OBJECT } ValueType;

// `text` is UTF-8. Repeated keys are refused. All that the functions below return lasts until the root is released.
cn_status value_parse(const Source *source, const char *text, size_t size, Value **root) INTERNAL(value_parse);
void value_release(Value *root) INTERNAL(value_release);

ValueType value_type(const Value *value) INTERNAL(value_type);

// Each of the rest takes a value of its own type. Every number is a double, as it is in a browser.
bool value_bool(const Value *value) INTERNAL(value_bool);
double value_number(const Value *value) INTERNAL(value_number);
const char *value_text(const Value *value) INTERNAL(value_text);

uint32_t value_length(const Value *list) INTERNAL(value_length);
const Value *value_item(const Value *list, uint32_t index) INTERNAL(value_item);

// NULL when the key is absent.
const Value *value_member(const Value *object, const char *key) INTERNAL(value_member);

typedef struct Member {
    const char *key;
    const Value *value;
    void *cursor;
} Member;

// for (Member member = {0}; value_next_member(object, &member);)
bool value_next_member(const Value *object, Member *member) INTERNAL(value_next_member);
