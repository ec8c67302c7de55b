// What a good scene file turns into.
#include "geometry/grid/brush.h"
#include "scene/files.h"
#include "world/joints/definition.h"
#include "world/systems/kind.h"

#include "geometry/shape_def.h"
#include "world/definitions.h"

#define TETRAHEDRON "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n"
#define FILE_HULL "{'type':'hull','file':'model.obj'}"

static void every_kind_of_field_is_read(void **state) {
    (void)state;
    CN(scene) *scene = load(SCENE("'world':{'substeps':7,'sleep':false,'gravity':" VECTOR(
        1, 2) "},"
              "'bodies':[{'id':'a','key':'0xFFFFFFFFFFFFFFF0','user_value':'18446744073709551615','locks':['y'],"
              "'position':" VECTOR(100000.001, 0) ",'mass':3,'sleep_speed':null,'centre':" VECTOR(
                  0.25, 0) ",'inertia':null," SOLID "},{'id':'b','kind':'kinematic','key':9007199254740991}]"));
    WorldDef world;
    assert_int_equal(CN(world_get)(CN(scene_world)(scene), &world), CN_OK);
    assert_true(world.substeps == 7 && !world.sleep && world.gravity.y == 2 && world.tick_rate == 60);
    BodyDef a = body_named(scene, "a"), b = body_named(scene, "b");
    assert_string_equal(a.name, "a");
    assert_true(a.key == UINT64_MAX - 15 && a.user_value == UINT64_MAX && a.locks == CN_LOCK_Y);
    assert_true(a.position.x == 100000.001 && a.mass == 3 && a.sleep_speed == CN_UNSET);
    assert_true(a.has_centre && a.centre.x == 0.25f && !a.has_inertia);
    assert_true(b.kind == CN_KINEMATIC && b.key == ((uint64_t)1 << 53) - 1);
    CN(scene_destroy)(scene);
}

#define LOW "{'id':'low'," SOLID "}"
#define HIGH "{'id':'high','position':" VECTOR(0.1, 0.9) "," SOLID "}"

static void the_order_of_named_bodies_changes_nothing(void **state) {
    (void)state;
    CN(scene) *first = load(SCENE("'bodies':[" LOW "," HIGH "]")), *second = load(SCENE("'bodies':[" HIGH "," LOW "]"));
    assert_true(body_named(first, "low").key >> 63 == 0);
    assert_int_equal(play(first, 20), play(second, 20));
    CN(scene_destroy)(first);
    CN(scene_destroy)(second);
}

static void bodies_are_listed_in_file_order(void **state) {
    (void)state;
    CN(scene) *scene = load(SCENE("'bodies':[" HIGH ",{" SOLID "}," LOW "],'joints':[],'actions':[]"));
    const char *const names[] = {"high", "", "low"};
    CN(body_id) id;
    for (uint32_t i = 0; i < COUNT_OF(names); ++i) {
        BodyDef def;
        assert_int_equal(CN(scene_get_body)(scene, i, &id), CN_OK);
        assert_int_equal(CN(body_get)(CN(scene_world)(scene), id, &def), CN_OK);
        assert_string_equal(def.name, names[i]);
    }
    assert_int_equal(CN(scene_get_body)(scene, 3, &id), CN_INVALID_ARGUMENT);
    assert_int_equal(CN(scene_find_body)(scene, "other", &id), CN_STALE_ID);
    CN(scene_destroy)(scene);
}

#define USES_FILE_THRICE                                                                                          \
    SCENE("'shapes':{'rock':" FILE_HULL "},'bodies':[{'id':'a','colliders':[{'shape':'rock'},{'shape':" FILE_HULL \
          "}]}],'actions':[{'tick':2,'spawn':{'id':'b','colliders':[{'shape':" FILE_HULL "}]}}]")

static void a_file_is_read_once(void **state) {
    (void)state;
    Files files = {.scene = USES_FILE_THRICE, .model = TETRAHEDRON};
    CN(scene_destroy)(load_files(&files));
    assert_int_equal(files.model_reads, 1);
}

static void running_out_of_memory_anywhere_leaks_nothing(void **state) {
    (void)state;
    assert_loading_leaks_nothing((Files){.scene = USES_FILE_THRICE, .model = TETRAHEDRON});
}

static void assert_row(const char *page, const char *name) {
    char quoted[80];
    (void)snprintf(quoted, sizeof quoted, "`%s`", name);
    if (!strstr(page, quoted))
        fail_msg("the text that begins \"%.*s\" does not name %s", (int)strcspn(page, "\n"), page, quoted);
}

static void assert_documented(const char *page, const FieldTable *table) {
    for (const Field *field = table->fields; field < table->fields + table->count; ++field) {
        if (field->flags & FIELD_HOST)
            continue;
        if (field->name[0])
            assert_row(page, field->name);
        for (const char *const *name = field->names; name && field->type != FIELD_ID && *name; ++name)
            assert_row(page, *name);
        if (field->group)
            assert_documented(page, field->group);
    }
}

static double stated_default(const Field *field, const char *cell) {
    if (field->type == FIELD_BOOL)
        return strncmp(cell, "true |", strlen("true |")) == 0;
    if (strncmp(cell, "null |", strlen("null |")) == 0)
        return field->flags & FIELD_UNBOUNDED ? INFINITY : CN_UNSET;
    return strtod(cell, NULL);
}

// Finds the first row after a heading that has this name in its first cell. NULL if there is none.
static const char *second_cell(const char *page, const char *heading, const char *name) {
    char quoted[80];
    (void)snprintf(quoted, sizeof quoted, "`%s`", name);
    for (const char *row = strstr(page, heading); row && (row = strstr(row + 1, "\n| "));) {
        const char *found = strstr(row, quoted), *cell = strstr(row + strlen("\n| "), "| ");
        if (found && cell && found < cell)
            return cell + strlen("| ");
    }
    return NULL;
}

// Checks the defaults that are one flag or number. "zero" reads as 0, and UINT32_MAX is put in other words.
static void assert_defaults(const char *page, const char *heading, const FieldTable *table) {
    for (const Field *field = table->fields; field < table->fields + table->count; ++field) {
        bool is_plain = field->type == FIELD_BOOL || field->type == FIELD_UINT32 || field->type == FIELD_FLOAT;
        if (!is_plain || field->count > 1 || field->switch_offset || (field->flags & FIELD_HOST) ||
            field->initial[0] == UINT32_MAX)
            continue;
        const char *cell = second_cell(page, heading, field->name);
        if (!cell || (float)stated_default(field, cell) != (float)field->initial[0])
            fail_msg("docs/scenes.md does not give %s its default, %g", field->name, field->initial[0]);
    }
}

// In 3D, where it has the most, a type's row must name just the fields that it has beyond the common ones.
static void assert_joint_type(const char *page, cn_joint_type type) {
    FieldSet common = joint_fields_of(CN_JOINT_GEAR) & joint_fields_of(CN_JOINT_FIXED);
    FieldSet own = joint_fields_of(type) & ~common;
    const char *cell = second_cell(page, "### Types", joint_type_names[type]);
    assert_non_null(cell);
    char row[512];
    (void)snprintf(row, sizeof row, "%.*s", (int)strcspn(cell, "\n"), cell);
    int unexplained = type == CN_JOINT_PATH ? -2 : 0; // Its `points` are not in the table.
    for (const char *c = row; *c; ++c)
        unexplained += *c == '`';
    for (uint32_t i = 0; i < joint_fields.count; ++i) {
        if (own & BIT(i)) {
            assert_row(row, joint_fields.fields[i].name);
            unexplained -= 2;
        }
    }
    assert_true(DIMENSION == 2 || unexplained == 0);
}

static void assert_joints_documented(const char *page) {
    const Field *fields = joint_fields.fields;
    assert_documented(strstr(page, "## Joints"), &joint_fields);
    assert_defaults(page, "## Joints", &joint_fields);
    assert_defaults(page, "### Motors", fields[JOINT_LINEAR_MOTOR].group);
    assert_defaults(page, "### Motors", fields[JOINT_TURNING_MOTOR].group);
    assert_defaults(page, "### Springs", fields[JOINT_SPRING].group);
    assert_defaults(page, "### Axes", fields[JOINT_AXES].group->fields[0].group);
    for (uint32_t type = 0; type < JOINT_TYPE_COUNT; ++type)
        assert_joint_type(page, type);
}

// It lasts until the next call.
static const char *read_page(const char *name) {
    static char page[1 << 16];
    (void)snprintf(page, sizeof page, "%s/docs/%s.md", SOURCE_FOLDER, name);
    FILE *file = fopen(page, "rb");
    assert_non_null(file);
    memset(page, 0, sizeof page);
    assert_in_range(fread(page, 1, sizeof page - 1, file), 1, sizeof page - 2);
    assert_int_equal(fclose(file), 0);
    return page;
}

static void every_field_of_a_system_is_documented(void **state) {
    (void)state;
    for (uint32_t number = 0; number < KIND_COUNT; ++number) {
        const Kind *kind = every_kind[number];
        const char *page = read_page(number == KIND_WATER ? kind->name : kind->plural);
        FieldTable own = *kind->settings;
        own.fields += OBJECT_FIELD_COUNT, own.count -= OBJECT_FIELD_COUNT;
        assert_documented(page, &own);
        for (const Command *command = kind->commands; command < kind->commands + kind->command_count; ++command) {
            assert_row(page, command->name);
            if (command->arguments)
                assert_documented(page, command->arguments);
        }
    }
}

static void every_field_is_documented(void **state) {
    (void)state;
    const char *page = read_page("scenes");
    assert_documented(page, &world_fields);
    assert_documented(page, &body_fields);
    assert_documented(page, &collider_fields);
    assert_defaults(page, "## World", &world_fields);
    assert_defaults(page, "## Bodies", &body_fields);
    assert_defaults(page, "## Colliders", &collider_fields);
    assert_documented(strstr(page, "### Grids"), &grid_fields);
    assert_documented(strstr(page, "### Grids"), &cell_type_fields);
    assert_documented(strstr(page, "### Grids"), &grid_edit_fields);
    assert_joints_documented(page);
    for (uint32_t type = 0; shape_type_names[type]; ++type) {
        assert_row(page, shape_type_names[type]);
        assert_documented(page, shape_fields((CN(shape_type))type));
    }
}

static void named_shapes_are_the_games_to_use(void **state) {
    (void)state;
    CN(scene) *scene =
        load(SCENE("'shapes':{'pair':{'type':'compound','children':[{'shape':'ball'}]},'ball':" BALL "}"));
    CN(collider_def) collider = CN(collider_defaults)();
    CN(body_def) body = CN(body_defaults)();
    CN(shape) shape;
    const char *name;
    assert_int_equal(CN(scene_get_shape)(scene, 1, &name, &shape), CN_OK);
    assert_string_equal(name, "ball");
    assert_int_equal(CN(scene_get_shape)(scene, 2, &name, &shape), CN_STALE_ID);
    assert_int_equal(CN(scene_find_shape)(scene, "rock", &shape), CN_STALE_ID);
    assert_int_equal(CN(scene_find_shape)(scene, NULL, &shape), CN_INVALID_ARGUMENT);
    assert_int_equal(CN(scene_find_shape)(scene, "pair", &collider.shape), CN_OK);
    assert_non_null(collider.shape.geometry);
    body.colliders = &collider, body.collider_count = 1;
    assert_int_equal(CN(body_create)(CN(scene_world)(scene), &body, NULL), CN_OK);
    CN(scene_destroy)(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_field_is_read),
        cmocka_unit_test(the_order_of_named_bodies_changes_nothing),
        cmocka_unit_test(bodies_are_listed_in_file_order),
        cmocka_unit_test(a_file_is_read_once),
        cmocka_unit_test(running_out_of_memory_anywhere_leaks_nothing),
        cmocka_unit_test(every_field_of_a_system_is_documented),
        cmocka_unit_test(every_field_is_documented),
        cmocka_unit_test(named_shapes_are_the_games_to_use),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
