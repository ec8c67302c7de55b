// Grids in scenes: each way to write their cells, the edits that actions make, and the errors.
#include "cairn/cook/file.h"
#include "scene/saves.h"

// In 3D the grids are one cell deep, and are laid out as the 2D ones are.
#if DIMENSION == 2
#define SIZE(x, y) "[" #x "," #y "]"
#define PICTURE(top, middle, bottom) "'rows':['" top "','" middle "','" bottom "']"
#define PICTURE_KEY "rows"
#define TOP_ROW "rows[0]"
#define MIDDLE_ROW "rows[1]"
#define PLACE(x, y) "[" #x "," #y "]"
#else
#define SIZE(x, y) "[" #x "," #y ",1]"
#define PICTURE(top, middle, bottom) "'layers':[['" bottom "'],['" middle "'],['" top "']]"
#define PICTURE_KEY "layers"
#define TOP_ROW "layers[2][0]"
#define MIDDLE_ROW "layers[1][0]"
#define PLACE(x, y) "[" #x "," #y ",0.5]"
#endif

// clang-format off
#define TYPES "'types':[{},{'material':'ice','low':" VECTOR(0, 8) "}]"
#define GRID(members) SCENE("'materials':{'ice':{}},'shapes':{'a':{'type':'grid'," members "}}")
#define GALLOWS "'legend':{'#':1,'-':2}," PICTURE("#---", "#.. ", "##.#")
#define LEVEL(actions) SCENE("'materials':{'ice':{}},"                                                                 \
    "'bodies':[{'id':'land','kind':'static','position':" VECTOR(10, 0) ","                                             \
               "'colliders':[{'shape':" BALL "},{'shape':{'type':'grid'," TYPES "," GALLOWS "}}]}],"                   \
    "'actions':[" actions "]")
#define EDIT(tick, members) "{'tick':" #tick ",'body':'land','collider':1,'edit_grid':{" members "}}"

static const char level[] = LEVEL(
    EDIT(2, "'brush':'ball','position':" PLACE(11.5, 2.5) ",'radius':0.4,'splits':true,'anchors':['low_y']") ","
    EDIT(4, "'action':'set','first':" VECTOR(1, 0) ",'count':" SIZE(2, 1) ",'cells':[0,2]"));
// clang-format on

#define assert_ok(call) assert_int_equal(call, CN_OK)

static const uint16_t gallows[] = {1, 1, 0, 1, 1, 0, 0, 0, 1, 2, 2, 2};

static void assert_cells(const CN(geometry) * grid, const uint16_t *expected, size_t size) {
    CN(grid_info) info;
    CN(cell_range) range = {0};
    uint16_t cells[32] = {0};
    size_t count = 1;
    assert_ok(CN(grid_get_info)(grid, &info, NULL));
    for (int axis = 0; axis < DIMENSION; ++axis)
        count *= range.count[axis] = info.count[axis];
    assert_int_equal(count * sizeof *cells, size);
    assert_ok(CN(grid_get_cells)(grid, range, cells, NULL));
    assert_memory_equal(cells, expected, size);
}

static const CN(geometry) * named_grid(const CN(scene) * scene) {
    CN(shape) shape;
    assert_ok(CN(scene_find_shape)(scene, "a", &shape));
    return shape.geometry;
}

static void assert_reads_as(const char *text, const uint16_t *expected, size_t size) {
    CN(scene) *scene = load(text);
    assert_cells(named_grid(scene), expected, size);
    CN(scene_destroy)(scene);
    assert_loading_leaks_nothing((Files){.scene = text});
}

static void cells_are_a_picture_or_a_list_or_edits(void **state) {
    (void)state;
    assert_reads_as(GRID(TYPES "," GALLOWS), gallows, sizeof gallows);
    assert_reads_as(GRID(TYPES ",'count':" SIZE(4, 3) ",'cells':[1,1,0,1,1,0,0,0,1,2,2,2]"), gallows, sizeof gallows);
    // clang-format off
    assert_reads_as(GRID(TYPES ",'count':" SIZE(4, 3) ",'edits':["
        "{'action':'fill','count':" SIZE(4, 3) "},"
        "{'brush':'capsule','position':" PLACE(1.5, 1.5) ",'end':" PLACE(9, 1.5) ",'radius':0.1},"
        "{'first':" VECTOR(2, 0) "},"
        "{'action':'paint','type':2,'brush':'box','position':" PLACE(3, 2) ",'half_extents':" PLACE(2, 1) "}]"),
        gallows, sizeof gallows);
    // clang-format on
    static const uint16_t roomy[] = {1, 1, 0, 0, 1, 0, 1, 0, 0, 0, 0, 0};
    assert_reads_as(GRID("'count':" SIZE(3, 4) "," PICTURE("#.", ".#", "##")), roomy, sizeof roomy);
#if DIMENSION == 3
    static const uint16_t steps[] = {1, 1, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1};
    assert_reads_as(GRID("'layers':[['##','.#','#.'],['#.','..','.#']]"), steps, sizeof steps);
#endif
}

static void types_and_cell_sizes_are_read(void **state) {
    (void)state;
    CN(scene) *scene = load(GRID(TYPES ",'cell_size':" SIZE(2, 3) ",'scale':" SIZE(1, 2) "," GALLOWS));
    CN(grid_info) info;
    CN(cell_type) type;
    assert_ok(CN(grid_get_info)(named_grid(scene), &info, NULL));
    assert_float_equal(info.volume, (5 + 3 * 0.5) * 2 * 3, 1e-4);
    assert_ok(CN(grid_get_type)(named_grid(scene), 2, &type, NULL));
    assert_int_equal(type.material.value, cn_material_named("ice").value);
    CN(scene_destroy)(scene);
#if DIMENSION == 2
    scene = load(GRID("'types':[{'slope':[4,12]},{'points':[[0,0],[8,0],[0,8]]}],'count':[2,1],'cells':[1,2]"));
    assert_ok(CN(grid_get_info)(named_grid(scene), &info, NULL));
    assert_float_equal(info.volume, 0.5 + 0.125, 1e-6);
    CN(scene_destroy)(scene);
#endif
}

static const CN(geometry) * grid_of_land(const CN(scene) * scene) {
    CN(body_id) land;
    CN(collider_id) ids[2];
    CN(collider_def) def;
    assert_ok(CN(scene_find_body)(scene, "land", &land));
    assert_ok(CN(body_get_colliders)(CN(scene_world)(scene), land, ids, 2, &(uint32_t){0}));
    assert_ok(CN(collider_get)(CN(scene_world)(scene), ids[1], &def));
    return def.shape.geometry;
}

static void actions_carve_and_set_and_outlast_a_save(void **state) {
    (void)state;
    static const uint16_t left[] = {1, 0, 2, 1, 1, 0, 0, 0, 1, 0, 0, 0};
    CN(scene) *scene = load(level), *resumed;
    play(scene, 1);
    assert_cells(grid_of_land(scene), gallows, sizeof gallows);
    Save save = save_of(scene);
    assert_reloading_leaks_nothing(save);
    assert_no_attachment_does_harm(scene, 3);
    assert_ok(CN(scene_load)("a", save.bytes, save.size, NULL, &resumed, NULL));
    assert_int_equal(play(resumed, 8), play(scene, 8));
    assert_cells(grid_of_land(resumed), left, sizeof left);
    cn_world_info info;
    assert_ok(CN(world_get_info)(CN(scene_world)(resumed), &info));
    assert_int_equal(info.body_count, 2);
    CN(scene_destroy)(scene);
    CN(scene_destroy)(resumed);
    assert_loading_leaks_nothing((Files){.scene = level});
}

static const char *read_scene_or_cooked(void *cooked, const char *path, const void **bytes, size_t *size) {
    static const char text[] =
        "{\"dimension\":" QUOTE(DIMENSION) ",\"materials\":{\"ice\":{}},"
                                           "\"shapes\":{\"a\":{\"type\":\"cooked\",\"file\":\"a.cooked\"}}}";
    bool is_scene = strcmp(path, "a.json") == 0;
    *bytes = is_scene ? (const void *)text : ((const Save *)cooked)->bytes;
    *size = is_scene ? strlen(text) : ((const Save *)cooked)->size;
    return NULL;
}

static void a_cooked_grid_is_a_shape(void **state) {
    (void)state;
    CN(scene) *scene = load(GRID(TYPES "," GALLOWS));
    Save cooked;
    assert_ok(CN(cooked_write)(named_grid(scene), NULL, cooked.bytes, sizeof cooked.bytes, &cooked.size, NULL));
    CN(scene_destroy)(scene);
    cn_scene_file *file;
    assert_ok(cn_scene_file_open("a.json", &(cn_file_reader){read_scene_or_cooked, NULL, &cooked}, &file, NULL));
    assert_ok(CN(scene_create)(file, NULL, &scene, NULL));
    assert_cells(named_grid(scene), gallows, sizeof gallows);
    cn_scene_file_close(file);
    CN(scene_destroy)(scene);
}

static void faults_in_a_shape_have_their_places(void **state) {
    (void)state;
    assert_refused(GRID(TYPES), "shapes.a needs \"count\" or \"" PICTURE_KEY "\"");
    assert_refused(GRID("'count':" SIZE(4, 0)), "a.count[1] is 0; must be a whole number in [1, 32768]");
    assert_refused(GRID("'count':4"), "a.count is a number; must be a list");
    assert_refused(GRID("'count':" SIZE(2, 1) ",'cells':[1]"), "a.cells has a length of 1; must have 2");
    assert_refused(GRID("'count':" SIZE(2, 1) ",'cells':[1,2]"), "a.cells[1] is 2; must be a whole number in [0, 1]");
    assert_refused(GRID("'count':" SIZE(2, 1) ",'legend':{}"), "a.legend has no use without");
    assert_refused(GRID(TYPES "," GALLOWS ",'cells':[]"), "has both \"cells\" and");
    assert_refused(GRID(TYPES "," GALLOWS ",'count':" SIZE(4, 2)), "has 3 cells along Y; the grid has room for 2");
    assert_refused(GRID(GALLOWS), "is 2; must be a whole number in [0, 1]");
    assert_refused(GRID(PICTURE("#x", "##", "##")), TOP_ROW " has \"x\" in column 2, which is not in \"legend\"");
    assert_refused(GRID(PICTURE("#\xc3\xa9", "##", "##")), TOP_ROW " has a character in column 2 that is not");
    assert_refused(GRID(PICTURE("##", "#", "##")), MIDDLE_ROW " has a length of 1; must have 2, as the first row has");
    assert_refused(GRID(PICTURE("", "#", "#")), TOP_ROW " is empty");
    assert_refused(GRID("'legend':{'##':1}," PICTURE("#", "#", "#")), "a.legend has the key \"##\"");
    assert_refused(GRID("'types':[{'material':'ise'}]"), "a.types[0].material is \"ise\"");
    assert_refused(GRID("'count':" SIZE(1, 1) ",'types':[{'low':" VECTOR(8, 0) ",'high':" SIZE(8, 16) "}]"),
                   "a.types[0].high is 8 along X; must be more than low");
    assert_refused(GRID("'count':" SIZE(1, 1) ",'edits':[{},{'first':" VECTOR(1, 0) "}]"), "a.edits[1].first[0] is 1");
    assert_refused(GRID("'count':" SIZE(1, 1) ",'edits':[{'splits':true}]"), "a.edits[0].splits is set, but only");
}

static void faults_in_an_action_have_their_places(void **state) {
    (void)state;
    assert_refused(LEVEL("{'tick':1,'body':'land','edit_grid':{}}"), "is for collider 0, which is a");
    assert_refused(LEVEL(EDIT(1, "'radius':2")), "edit_grid.radius has no use unless \"brush\" is \"ball\" or");
    assert_refused(LEVEL(EDIT(1, "'type':2")), "edit_grid.type has no use unless \"action\" is \"fill\" or");
    assert_refused(LEVEL(EDIT(1, "'anchors':['low_y']")), "edit_grid.anchors has no use unless \"splits\" is true");
    assert_refused(LEVEL(EDIT(1, "'action':'fill','type':3")), ".type is 3; the grid's types are from 1 to 2");
    assert_refused(LEVEL(EDIT(1, "'action':'set','cells':[65536]")), "edit_grid.cells[0] is 65536");
    assert_refused(LEVEL(EDIT(1, "'brush':'ball'")), ".radius is 0; a ball must have one");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cells_are_a_picture_or_a_list_or_edits),
        cmocka_unit_test(types_and_cell_sizes_are_read),
        cmocka_unit_test(actions_carve_and_set_and_outlast_a_save),
        cmocka_unit_test(a_cooked_grid_is_a_shape),
        cmocka_unit_test(faults_in_a_shape_have_their_places),
        cmocka_unit_test(faults_in_an_action_have_their_places),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
