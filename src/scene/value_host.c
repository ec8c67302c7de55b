// The value interface over JSON that a JavaScript host has parsed. js/src/common/value-tree.ts writes the nodes.
#include "scene/value.h"

#include <stdlib.h>
#include <string.h>

// The root is the first of one block. A list's items lie side by side, as do an object's members.
struct Value {
    union {
        double number; // A bool's too.
        const char *text;
        const Value *items;
    };
    uint32_t type, length;
    const char *key; // In a member.
};

// Returns a block from malloc, or else NULL and a reason, which is empty for a lack of memory.
__attribute__((import_module("cairn"), import_name("parse_json"))) Value *
host_parse_json(const char *text, size_t size, char *reason, size_t reason_size);

cn_status value_parse(const Source *source, const char *text, size_t size, Value **root) {
    char reason[256] = "";
    *root = host_parse_json(text, size, reason, sizeof reason);
    if (*root)
        return CN_OK;
    return reason[0] ? REFUSE(source, NULL, "%s", reason) : REFUSE_MEMORY(source);
}

void value_release(Value *root) { free(root); }

ValueType value_type(const Value *value) { return value->type; }
bool value_bool(const Value *value) { return value->number != 0; }
double value_number(const Value *value) { return value->number; }
const char *value_text(const Value *value) { return value->text; }
uint32_t value_length(const Value *list) { return list->length; }
const Value *value_item(const Value *list, uint32_t index) { return index < list->length ? &list->items[index] : NULL; }

const Value *value_member(const Value *object, const char *key) {
    for (uint32_t i = 0; object->type == VALUE_OBJECT && i < object->length; ++i)
        if (strcmp(object->items[i].key, key) == 0)
            return &object->items[i];
    return NULL;
}

bool value_next_member(const Value *object, Member *member) {
    const Value *next = member->value ? member->value + 1 : object->items;
    if (object->type != VALUE_OBJECT || next == object->items + object->length)
        return false;
    *member = (Member){next->key, next, NULL};
    return true;
}
