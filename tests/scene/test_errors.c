// What a bad scene file is told: the place, the cause and, for a misspelling, the nearest word.
#include "scene/files.h"

#define BODY(members) SCENE("'bodies':[{'id':'crate'," members "}]")
#define SHAPE(members) SCENE("'shapes':{'unused':{" members "}}")

static void syntax_errors_give_line_and_column(void **state) {
    (void)state;
    assert_refused("{\n  'bodies': [1 2]\n}", "line 2, column 16");
    assert_refused("{'bodies': [],\n}", "no trailing comma");
    assert_refused("{ // Level one\n}", "no comments");
    assert_refused("{'world': {'sleep': true, 'sleep': false}}", "duplicate object key");
    assert_refused("", "is empty");
    assert_refused("[]", "holds a list; a scene is an object");
}

static void the_head_is_checked(void **state) {
    (void)state;
    assert_refused("{'cairn':2}", "cairn is 2; this version reads format 1");
    assert_refused("{'dimension':4}", "dimension is 4; must be a whole number in [2, 3]");
    assert_refused(DIMENSION == 2 ? "{}" : "{'dimension':2}", "this call loads " QUOTE(DIMENSION) "D scenes");
    assert_refused(SCENE("'joints':[{}]"), "joints[0].type is missing");
    assert_refused(SCENE("'world':{'worker_count':2}"), "world.worker_count is an unknown key");
}

static void misspellings_get_a_suggestion(void **state) {
    (void)state;
    assert_refused(SCENE("'bodys':[]"), "bodys is an unknown key; did you mean \"bodies\"?");
    assert_refused(BODY("'postion':0"), "bodies[0] (\"crate\").postion is an unknown key; did you mean \"position\"?");
    assert_refused(BODY("'velocity':0"), "did you mean \"linear_velocity\"?");
    assert_refused(BODY("'colliders':[{'position':0}]"), "did you mean \"offset\"?");
    assert_refused(BODY("'name':'x'"), "did you mean \"id\"?");
    assert_refused(BODY("'kind':'Static'"), "kind is \"Static\", which is unknown; did you mean \"static\"?");
    assert_refused(BODY("'kind':'fixed'"), "the choices are static, kinematic, dynamic");
    assert_refused(BODY("'locks':['x','Y']"), "locks[1] is \"Y\", which is unknown; did you mean \"y\"?");
    assert_refused(SHAPE("'type':'bxo'"), "did you mean \"box\"?");
    assert_refused(
        SCENE("'shapes':{'ball':" BALL ",'orb':" BALL "},'bodies':[{'colliders':[{'shape':'bal'}]}]"),
        "bodies[0].colliders[0].shape is \"bal\", which is not a name in \"shapes\"; did you mean \"ball\"?");
}

static void values_are_checked(void **state) {
    (void)state;
    assert_refused(BODY("'colliders':[{'shape':" BALL ",'restitution':1.5}]"),
                   "bodies[0] (\"crate\").colliders[0].restitution is 1.5; must be in [0, 1]");
    assert_refused(BODY("'position':[1]"), "position has 1 item; must have " QUOTE(DIMENSION) " numbers");
    assert_refused(BODY("'position':" VECTOR(0, null)), "position[1] is null; must be a number");
    assert_refused(BODY("'ccd':1"), "ccd is a number; must be true or false");
    assert_refused(BODY("'mass':-1"), "mass is -1; must be in");
    assert_refused(BODY("'gravity_scale':1e300"), "gravity_scale is 1e+300, which is too large");
    assert_refused(BODY("'key':9007199254740993"), "put it in quotes");
    assert_refused(BODY("'key':'18446744073709551616'"), "must be a whole number");
    assert_refused(BODY("'key':'0x'"), "must be a whole number");
    assert_refused(SCENE("'world':{'substeps':2.5}"), "world.substeps is 2.5; must be a whole number");
}

static void assert_field(const char *text, const char *expected) {
    CN(scene) * scene;
    cn_scene_error error;
    assert_int_not_equal(try_load(&(Files){.scene = text}, NULL, &scene, &error), CN_OK);
    assert_string_equal(error.field, expected);
}

static void the_place_is_also_given_by_itself(void **state) {
    (void)state;
    assert_field(BODY("'colliders':[{'shape':" BALL ",'restitution':1.5}]"), "bodies[0].colliders[0].restitution");
    assert_field(BODY("'position':" VECTOR(0, null)), "bodies[0].position[1]");
    assert_field(BODY("'postion':1"), "bodies[0].postion");
    assert_field(SCENE("'shapes':{'rock':{'type':'hull','file':'absent.obj'}}"), "shapes.rock.file");
    assert_field("{", "");
}

static void bodies_are_checked(void **state) {
    (void)state;
    assert_refused(BODY("'colliders':[]"), "bodies[0] (\"crate\")");
    assert_refused(BODY("'colliders':[{}]"), "colliders[0].shape is missing");
    assert_refused(BODY(SOLID "},{'id':'crate'"), "bodies[1].id is \"crate\", as an earlier body's is");
    assert_refused(BODY("'key':1," SOLID "},{'key':1," SOLID), "bodies[1].key");
    assert_refused(SCENE("'bodies':[{'id':''}]"), "bodies[0].id is empty");
    assert_refused(SCENE("'bodies':[{'id':7}]"), "bodies[0].id is a number; must be a string");
}

static void unused_shapes_are_checked(void **state) {
    (void)state;
    assert_refused(DIMENSION == 2 ? SHAPE("'type':'cone'") : SHAPE("'type':'circle'"),
                   "which is not a " QUOTE(DIMENSION) "D shape; those are");
    assert_refused(SHAPE("'type':'capsule','radius':1"), "shapes.unused.half_height is missing");
    assert_refused(SHAPE("'type':'capsule','radius':-1,'half_height':1"), "shapes.unused.radius is -1");
    assert_refused(SHAPE("'type':'hull'"), "shapes.unused needs \"points\" or \"file\"");
    assert_refused(SHAPE("'type':'hull','points':[],'file':'x'"), "has both");
    assert_refused(
        SHAPE("'type':'hull','points':[" VECTOR(0, 0) "," VECTOR(1, 1) "," VECTOR(2, 2) "," VECTOR(3, 3) "]"),
        "shapes.unused.points are all");
}

static void paths_are_relative_to_the_scene(void **state) {
    (void)state;
    assert_refused(SHAPE("'type':'hull','file':'x.obj'"),
                   "shapes.unused.file: levels/x.obj: cannot be read: not in the test");
    assert_refused(SHAPE("'type':'hull','file':'art\\\\x.obj'"), ": levels/art/x.obj: ");
    assert_refused(SHAPE("'type':'hull','file':'/art/x.obj'"), ": /art/x.obj: ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(syntax_errors_give_line_and_column), cmocka_unit_test(the_head_is_checked),
        cmocka_unit_test(misspellings_get_a_suggestion),      cmocka_unit_test(values_are_checked),
        cmocka_unit_test(the_place_is_also_given_by_itself),  cmocka_unit_test(bodies_are_checked),
        cmocka_unit_test(unused_shapes_are_checked),          cmocka_unit_test(paths_are_relative_to_the_scene),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
