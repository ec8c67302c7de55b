// The value interface over Jansson.
#include "scene/value.h"

#include <jansson.h>

static json_t *unwrap(const Value *value) { return (json_t *)value; }

static bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; }

// Names the habits of other languages that Jansson reports only as a bad token, which ends just before `position`.
static const char *explain(const char *text, size_t position) {
    if (position == 0)
        return "";
    char last = text[--position];
    if (last == '/' || last == '#')
        return "; JSON has no comments";
    if (last == '\'')
        return "; JSON's strings take double quotes";
    while (position > 0 && is_blank(text[position - 1]))
        --position;
    if ((last == ']' || last == '}') && position > 0 && text[position - 1] == ',')
        return "; JSON allows no trailing comma";
    return "";
}

cn_status value_parse(const Source *source, const char *text, size_t size, Value **root) {
    json_error_t fault;
    *root = (Value *)json_loadb(text, size, JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL | JSON_DECODE_ANY, &fault);
    if (*root)
        return CN_OK;
    enum json_error_code code = fault.text[0] ? json_error_code(&fault) : json_error_out_of_memory;
    if (code == json_error_out_of_memory)
        return REFUSE_MEMORY(source);
    size_t position = fault.position > 0 && (size_t)fault.position <= size ? (size_t)fault.position : 0;
    const char *advice = code == json_error_invalid_utf8 ? "; save the file as UTF-8" : explain(text, position);
    return REFUSE(source, NULL, "line %d, column %d: %s%s", fault.line, fault.column, fault.text, advice);
}

void value_release(Value *root) { json_decref(unwrap(root)); }

ValueType value_type(const Value *value) {
    static const ValueType types[] = {
        [JSON_OBJECT] = VALUE_OBJECT, [JSON_ARRAY] = VALUE_LIST,     [JSON_STRING] = VALUE_TEXT,
        [JSON_REAL] = VALUE_NUMBER,   [JSON_INTEGER] = VALUE_NUMBER, [JSON_TRUE] = VALUE_BOOL,
        [JSON_FALSE] = VALUE_BOOL,    [JSON_NULL] = VALUE_NULL};
    return types[json_typeof(unwrap(value))];
}

bool value_bool(const Value *value) { return json_typeof(unwrap(value)) == JSON_TRUE; }
double value_number(const Value *value) { return json_number_value(unwrap(value)); }
const char *value_text(const Value *value) { return json_string_value(unwrap(value)); }
uint32_t value_length(const Value *list) { return (uint32_t)json_array_size(unwrap(list)); }
const Value *value_item(const Value *list, uint32_t index) { return (Value *)json_array_get(unwrap(list), index); }

const Value *value_member(const Value *object, const char *key) {
    return (Value *)json_object_get(unwrap(object), key);
}

bool value_next_member(const Value *object, Member *member) {
    void *cursor =
        member->cursor ? json_object_iter_next(unwrap(object), member->cursor) : json_object_iter(unwrap(object));
    if (!cursor)
        return false;
    *member = (Member){json_object_iter_key(cursor), (Value *)json_object_iter_value(cursor), cursor};
    return true;
}
