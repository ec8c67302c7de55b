// Meshes in scenes, and the OBJ files that they come from.
#include "scene/files.h"

#include "scene/decimal.h"
#include "scene/obj.h"
#include "scene/polygon.h"

#define FROM_FILE "{'shapes':{'level':{'type':'mesh','file':'model.obj'}}}"
#define CORNERS "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n"

static Memory default_memory(void) {
    Memory memory;
    assert_int_equal(memory_init(&memory, NULL, NULL), CN_OK);
    return memory;
}

static void assert_is_the_square(const char *text) {
    static const ModelVertex vertices[] = {{{0, 0, 0}}, {{1, 0, 0}}, {{1, 1, 0}}, {{0, 1, 0}}};
    static const ModelTriangle triangles[] = {{{0, 1, 2}}, {{0, 2, 3}}};
    cn_scene_error error;
    cn_file_reader reader = {read_from_memory, release_to_memory, &(Files){.model = text}};
    Memory memory = default_memory();
    Model model = {0};
    if (read_obj(&(Source){.path = "levels/model.obj", .error = &error}, &reader, &memory, true, &model) != CN_OK)
        fail_msg("%s", error.message);
    assert_true(model.vertices.count == 4 && model.triangles.count == 2);
    assert_memory_equal(model.vertices.buffer.data, vertices, sizeof vertices);
    assert_memory_equal(model.triangles.buffer.data, triangles, sizeof triangles);
    model_release(&memory, &model);
    assert_int_equal(memory.bytes, 0);
}

static void every_spelling_gives_the_same_model(void **state) {
    (void)state;
    assert_is_the_square(CORNERS "f 1 2 3 4");
    assert_is_the_square("f 1 2 3 4\n" CORNERS);
    assert_is_the_square("v 0 0 0\nv 1 0 0\nv 1 1 0\nf -3 -2 -1\nv 0 1 0\nf -4 -2 -1\n");
    assert_is_the_square(CORNERS "vt 0 0\nvn 0 0 1\nf 1/1 2/1/1 3//1 4\n");
    assert_is_the_square("# From C:\\art\\\n" CORNERS
                         "mtllib a b.mtl\no x\ng\ns off\nusemtl y\nl 1 2\nf 1 2 3 4# End\n");
    assert_is_the_square("\xef\xbb\xbfv 0 0 0\r\n\r\n\tv\t1 0 0 \rv 1 \\\r\n1 0\nv 0 1 0\nf 1 2\\ \n 3 4\n\x1a");
    assert_is_the_square(
        "v 0. .0 0e9\nv +1 0 0 1\nv 10E-1 0.1e+1 0 .5 .5 .5\nv 0 1.00000000000000000000001 0\nf 1 2 3 4");
}

static void assert_model_refused(const char *text, const char *expected) {
    assert_files_refused((Files){.scene = FROM_FILE, .model = text}, expected);
}

static void bad_models_are_told_their_line(void **state) {
    (void)state;
    assert_model_refused(CORNERS "f 1 2 5",
                         "shapes.level.file: levels/model.obj: line 5, column 7: \"5\" names no vertex");
    assert_model_refused(CORNERS "f 1 \\\n0 3", "line 6, column 1: \"0\" names no vertex");
    assert_model_refused(CORNERS "f 1 2 -5", "there are 4 before it");
    assert_model_refused(CORNERS "f 1 2 18446744073709551617", "names no vertex");
    assert_model_refused(CORNERS "f 1 2 3x", "is not a vertex number");
    assert_model_refused(CORNERS "f 1 2", "this one has 2");
    assert_model_refused("v 1 2\n", "line 1, column 6: a vertex needs 3 coordinates");
    assert_model_refused("v 1,5 2 3", "decimal points");
    assert_model_refused("v nan 0 0", "is not a finite number");
    assert_model_refused("v 1e999 0 0", "is not a finite number");
    assert_model_refused("solid cube\n", "\"solid\" is not an OBJ statement");
    assert_model_refused("# Nothing", "has no vertices");
    assert_model_refused(CORNERS, "has no faces");
    assert_refused("{'shapes':{'m':{'type':'mesh','vertices':[[0,0,0],[1,0,0],[0,1,0]],'triangles':[[0,1,3]]}}}",
                   "shapes.m.triangles[0][2] is 3; must be a whole number in [0, 2]");
}

static void degenerate_triangles_are_counted(void **state) {
    (void)state;
    cn3_scene *scene = load_files(&(Files){.scene = FROM_FILE, .model = CORNERS "f 1 2 3 4\nf 1 1 2\n"});
    cn_scene_info info;
    assert_int_equal(cn3_scene_get_info(scene, &info), CN_OK);
    assert_true(info.triangle_count == 2 && info.skipped_triangle_count == 1);
    cn3_scene_destroy(scene);
}

#define PAINTED(members)                                                                               \
    "{'materials':{'ice':{},'Material #25':{}},'shapes':{'plain':{'type':'mesh','file':'model.obj'}}," \
    "'bodies':[{'id':'a','kind':'static','colliders':[{'shape':{'type':'mesh','file':'model.obj'," members "}}]}]}"

static const char painted_model[] = CORNERS "f 1 2 3\nusemtl unused\nusemtl ice # Slippery\nf 1 2 3 4\r\n"
                                            "usemtl  Material #25 \r\nf 1 2 4\nusemtl\nf 2 3 4\nusemtl unused";

static void assert_painted(const char *text, const char *const names[5], float scale) {
    cn3_scene *scene = load_files(&(Files){.scene = text, .model = painted_model});
    cn3_body_id body;
    cn3_collider_id id;
    cn3_collider_def def;
    assert_int_equal(cn3_scene_find_body(scene, "a", &body), CN_OK);
    assert_int_equal(cn3_body_get_colliders(cn3_scene_world(scene), body, &id, 1, &(uint32_t){0}), CN_OK);
    assert_int_equal(cn3_collider_get(cn3_scene_world(scene), id, &def), CN_OK);
    assert_true(def.shape.scale.x == scale);
    for (uint32_t i = 0; i < 5; ++i) {
        cn3_triangle triangle;
        assert_int_equal(cn3_geometry_get_triangle(def.shape.geometry, i, &triangle, NULL), CN_OK);
        assert_int_equal(triangle.material.value, cn_material_named(names[i]).value);
    }
    cn3_scene_destroy(scene);
}

static void usemtl_gives_triangles_their_materials(void **state) {
    (void)state;
    assert_painted(PAINTED("'usemtl':false,'scale':[2,1,1]"), (const char *[5]){0}, 2);
    assert_painted(PAINTED("'usemtl':true"), (const char *[5]){NULL, "ice", "ice", "Material #25"}, 1);
    assert_painted(PAINTED("'usemtl':{'Material #25':'ice'}"), (const char *[5]){[3] = "ice"}, 1);
    assert_loading_leaks_nothing((Files){.scene = PAINTED("'usemtl':true"), .model = painted_model});

    assert_files_refused((Files){.scene = PAINTED("'usemtl':true"), .model = CORNERS "usemtl Ice\nf 1 2 3"},
                         "levels/model.obj: line 5: \"Ice\" is not a name in \"materials\"; did you mean \"ice\"?");
    const char *const faults[][2] = {
        {PAINTED("'usemtl':{'ise':'ice'}"), "usemtl.ise is in no usemtl statement of the file; did you mean \"ice\"?"},
        {PAINTED("'usemtl':{'ice':'snow'}"), "usemtl.ice is \"snow\", which is not a name in \"materials\""},
        {PAINTED("'usemtl':'yes'"), "usemtl is a string; must be true, false, or an object"},
        {PAINTED("'materials':[]"), "materials has no use with \"file\"; did you mean \"usemtl\"?"}};
    for (size_t i = 0; i < COUNT_OF(faults); ++i)
        assert_files_refused((Files){.scene = faults[i][0], .model = painted_model}, faults[i][1]);
}

// Twice the signed area that the edge sweeps about the origin, seen along an axis.
static double swept(const Model *model, int up, uint32_t from, uint32_t to) {
    const float *a = ITEMS(ModelVertex, model->vertices)[from].axes, *b = ITEMS(ModelVertex, model->vertices)[to].axes;
    return (double)a[(up + 1) % 3] * b[(up + 2) % 3] - (double)a[(up + 2) % 3] * b[(up + 1) % 3];
}

// The triangles' signed areas always sum to the face's, so they cover it exactly when none is turned over.
static void assert_covered(const float (*points)[2], uint32_t count, int up, float winding) {
    Memory memory = default_memory();
    Model model = {0};
    Buffer scratch = {0};
    uint32_t face[64];
    for (uint32_t i = 0; i < count; ++i) {
        ModelVertex vertex = {0};
        vertex.axes[(up + 1) % 3] = winding * points[i][0];
        vertex.axes[(up + 2) % 3] = points[i][1];
        assert_true(list_add(&memory, &model.vertices, &vertex, sizeof vertex));
        face[i] = i;
    }
    assert_true(add_face(&memory, &scratch, &model, face, count));
    assert_int_equal(model.triangles.count, count - 2);
    for (uint32_t i = 0; i < model.triangles.count; ++i) {
        const uint32_t *t = ITEMS(ModelTriangle, model.triangles)[i].corners;
        double area = swept(&model, up, t[0], t[1]) + swept(&model, up, t[1], t[2]) + swept(&model, up, t[2], t[0]);
        assert_true(winding * area > 0);
    }
    buffer_release(&memory, &scratch);
    model_release(&memory, &model);
}

static void concave_faces_are_covered_exactly(void **state) {
    (void)state;
    const float straight[][2] = {{0, 0}, {1, 0}, {2, 0}, {2, 1}, {2, 2}, {1, 2}, {0, 2}, {0, 1}};
    const float holed[][2] = {{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}};
    assert_covered(straight, COUNT_OF(straight), 1, 1);
    assert_covered(holed, COUNT_OF(holed), 1, -1);
    Random random = {1};
    for (int trial = 0; trial < 600; ++trial) {
        float star[64][2];
        uint32_t count = 4 + random_below(&random, 60);
        for (uint32_t i = 0; i < count; ++i) {
            float radius = random_float(&random, 0.1f, 1), angle = 6.2831853f * (float)i / (float)count;
            star[i][0] = radius * cn_cos(angle);
            star[i][1] = radius * cn_sin(angle);
        }
        assert_covered((const float(*)[2])star, count, trial % 3, trial % 2 ? 1 : -1);
    }
}

static void printed_floats_read_back(void **state) {
    (void)state;
    Random random = {2};
    for (int trial = 0; trial < 20000; ++trial) {
        float number = ldexpf(random_float(&random, -1, 1), (int)random_below(&random, 200) - 100);
        char text[64];
        int length = snprintf(text, sizeof text, trial % 2 ? "%.9g" : "%.24e", number);
        double read = 0;
        assert_true(parse_decimal(text, text + length, &read) && (float)read == number);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spelling_gives_the_same_model), cmocka_unit_test(bad_models_are_told_their_line),
        cmocka_unit_test(degenerate_triangles_are_counted),    cmocka_unit_test(usemtl_gives_triangles_their_materials),
        cmocka_unit_test(concave_faces_are_covered_exactly),   cmocka_unit_test(printed_floats_read_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
