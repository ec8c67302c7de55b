// Prints the field tables and the names of values as JSON, for js/tools/ to make types and marshalling from.
#include "geometry/compound.h"
#include "geometry/fracture/sites.h"
#include "geometry/grid/brush.h"
#include "geometry/shape_types.h"
#include "systems/characters/walker.h"
#include "systems/water/region.h"
#include "world/articulations/definition.h"
#include "world/drawing/pen.h"
#include "world/materials/definition.h"
#include "world/systems/kind.h"

#include <stdio.h>
#include <string.h>

static const char *const type_names[] = {
    [FIELD_BOOL] = "bool",         [FIELD_UINT16] = "uint16", [FIELD_UINT32] = "uint32", [FIELD_UINT64] = "uint64",
    [FIELD_MATERIAL] = "material", [FIELD_FLOAT] = "float",   [FIELD_DOUBLE] = "double", [FIELD_ANGLE] = "float",
    [FIELD_QUATERNION] = "float",  [FIELD_ENUM] = "enum",     [FIELD_FLAGS] = "flags",   [FIELD_TEXT] = "text",
    [FIELD_GROUP] = "group",       [FIELD_ID] = "id",         [FIELD_LIST] = "list",     [FIELD_INT32] = "int32"};

static void print_table(const FieldTable *table, FieldSet which);

static void print_flag(const Field *field, uint32_t flag, const char *name) {
    if (field->flags & flag)
        printf(", \"%s\": true", name);
}

static void print_blank_item(const Field *list) {
    Arguments item = {.room = {0}};
    item_set_defaults(list, &item);
    // An address in this program would mean nothing in the module.
    for (const Field *field = list->group->fields; field < list->group->fields + list->group->count; ++field) {
        if (field->type == FIELD_TEXT)
            memset((uint8_t *)&item + field->offset, 0, sizeof(const char *));
    }
    for (uint32_t i = 0; i < list->group->size; ++i)
        printf("%s%u", i ? ", " : ", \"blank\": [", ((const uint8_t *)&item)[i]);
    printf("]");
}

static void print_field(const Field *field) {
    printf("{\"name\": \"%s\", \"at\": %u, \"type\": \"%s\", \"count\": %u, \"initial\": [", field->name, field->offset,
           type_names[field->type], field->count);
    for (uint32_t i = 0; i < field->count; ++i)
        printf("%s\"%.9g\"", i ? ", " : "", i < COUNT_OF(field->initial) ? field->initial[i] : 0);
    printf("]");
    print_flag(field, FIELD_MAY_BE_UNSET, "unset");
    print_flag(field, FIELD_REQUIRED, "required");
    print_flag(field, FIELD_UNBOUNDED, "unbounded");
    print_flag(field, FIELD_INTERVAL, "interval");
    if (field->switch_offset)
        printf(", \"switchAt\": %u", field->switch_offset);
    for (uint32_t i = 0; field->names && field->names[i]; ++i)
        printf("%s\"%s\"%s", i ? ", " : ", \"names\": [", field->names[i], field->names[i + 1] ? "" : "]");
    if (field->type == FIELD_LIST)
        print_blank_item(field);
    if (field->group) {
        printf(", \"group\": ");
        print_table(field->group, ALL_FIELDS);
    }
    printf("}");
}

static void print_table(const FieldTable *table, FieldSet which) {
    printf("{\"name\": \"%s\", \"fields\": [", table->name);
    for (uint32_t i = 0, printed = 0; i < table->count; ++i) {
        if (which & BIT(i)) {
            printf("%s", printed++ ? ",\n" : "\n");
            print_field(&table->fields[i]);
        }
    }
    printf("]}");
}

static void print_member(const char *name, const FieldTable *table) {
    if (table && table->count > 0) {
        printf(",\n\"%s\": ", name);
        print_table(table, ALL_FIELDS);
    }
}

static void print_kind(const Kind *kind) {
    printf("{\"name\": \"%s\", \"plural\": \"%s\"", kind->name, kind->plural);
    if (kind->item_list)
        printf(", \"itemList\": \"%s\"", kind->item_list->name);
    print_member("settings", kind->settings);
    print_member("state", kind->state.report);
    print_member("item", kind->item.report);
    printf(",\n\"commands\": [");
    for (uint32_t i = 0; i < kind->command_count; ++i) {
        printf("%s{\"name\": \"%s\"", i ? ",\n" : "", kind->commands[i].name);
        print_member("arguments", kind->commands[i].arguments);
        printf("}");
    }
    printf("]}");
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define PRINT_NAMES(type, name_of, is_name)            \
    printf("\"" #type "\": [");                        \
    for (uint32_t i = 0; is_name; ++i)                 \
        printf("%s\"%s\"", i ? ", " : "", name_of(i)); \
    printf("]")
// NOLINTEND(bugprone-macro-parentheses)

int main(void) {
    const FieldTable *const tables[] = {&world_fields,    &body_fields,      &collider_fields,     &child_fields,
                                        &material_fields, &rule_fields,      &articulation_fields, &reach_fields,
                                        &draw_fields,     &floater_fields,   &walker_fields,       &ground_fields,
                                        &grid_fields,     &grid_edit_fields, &grid_ray_fields,     &fracture_fields};
    for (size_t i = 0; i < COUNT_OF(tables); ++i) {
        printf("%s", i ? ",\n" : "{\"tables\": [\n");
        print_table(tables[i], ALL_FIELDS);
    }
    for (uint32_t i = 0; i < shape_type_count; ++i) {
        printf("%s", i ? ",\n" : "],\n\"shapes\": [\n");
        print_table(&shape_tables[i], ALL_FIELDS);
    }
    for (uint32_t i = 0; i < JOINT_TYPE_COUNT; ++i) {
        FieldTable table = joint_fields;
        table.name = joint_type_names[i];
        printf("%s", i ? ",\n" : "],\n\"joints\": [\n");
        print_table(&table, joint_fields_of(i));
    }
    printf("],\n\"kinds\": [");
    for (uint32_t i = 0, printed = 0; i < KIND_COUNT; ++i) {
        if (every_kind[i]) {
            printf("%s", printed++ ? ",\n" : "\n");
            print_kind(every_kind[i]);
        }
    }
    printf("],\n\"names\": {");
    PRINT_NAMES(cn_status, cn_status_name, strcmp(cn_status_name(i), "unknown") != 0);
    printf(",\n");
    PRINT_NAMES(cn_simd, cn_simd_name, cn_simd_name(i));
    printf(",\n");
    PRINT_NAMES(cn_event_type, cn_event_name, cn_event_name(i));
    printf(",\n");
    PRINT_NAMES(cn_response, cn_response_name, cn_response_name(i));
    printf("}}\n");
    return 0;
}
