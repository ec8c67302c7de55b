// Articulations in a scene: their fields, their errors, the actions on them, and those in a save.
#include "scene/saves.h"

#if DIMENSION == 2
#define ABOUT_Z ""
#define QUARTER_TURN "1.5707963"
#else
#define ABOUT_Z ",'axis':[0,0,1]"
#define QUARTER_TURN "[0,0,0.70710678,0.70710678]"
#endif

// Two links of 1 m along X, each with its origin at its hinge, and a finger that slides on the second.
#define LINK(id, x) "{'id':'" id "','position':" VECTOR(x, 0) ",'mass':1}"
#define PARTS                                                                                                        \
    "'world':{'gravity':" VECTOR(0, 0) "},'bodies':[" LINK("upper", 0) "," LINK("lower", 1) "," LINK(                \
        "tip",                                                                                                       \
        1) "],"                                                                                                      \
           "'joints':[{'id':'shoulder','type':'hinge','body_b':'upper','motor':{'target':0,'max_torque':50}" ABOUT_Z \
           "},"                                                                                                      \
           "{'id':'elbow','type':'hinge','body_a':'upper','body_b':'lower','anchor_a':" VECTOR(                      \
               1, 0) ","                                                                                             \
                     "'limits':[0,3],'motor':{'target':0,'max_torque':20}" ABOUT_Z "},"                              \
                     "{'id':'finger','type':'slider','body_a':'lower','body_b':'tip','motor':{'target':0.25,'max_"   \
                     "force':20}},"                                                                                  \
                     "{'id':'cord','type':'filter','body_a':'upper','body_b':'tip'}]"
#define ARM(members) "{'id':'arm','joints':['shoulder','elbow','finger']" members "}"
#define LISTING(articulations) SCENE(PARTS ",'articulations':[" articulations "]")
#define ACTING(actions) SCENE(PARTS ",'articulations':[" ARM("") "],'actions':[" actions "]")
#define SET(tick, members) "{'tick':" #tick ",'articulation':'arm','set':{" members "}}"
#define REACH(tick, members) \
    "{'tick':" #tick ",'articulation':'arm','reach':{'link':'lower','point':" VECTOR(1, 0) "," members "}}"
#define CORNER "'position':" VECTOR(1, 1)

#define RIGHT_ANGLE 1.5707963

typedef struct Reading {
    double positions[3], velocities[3], targets[3];
    cn_motor motors[3];
    cn_spring springs[3];
    CN(articulation_def) def;
} Reading;

// As the arm stands after that many steps and the next tick's actions. Its name is gone with the scene.
static Reading arm_after(const char *text, int steps) {
    CN(scene) *scene = load(text);
    play(scene, steps);
    assert_int_equal(CN(scene_apply_actions)(scene, NULL), CN_OK);
    Reading arm;
    CN(articulation_id) id;
    cn_coordinate_arrays arrays = {3, arm.positions, arm.velocities, arm.targets, arm.motors, .springs = arm.springs};
    assert_int_equal(CN(scene_find_articulation)(scene, "arm", &id), CN_OK);
    assert_int_equal(CN(articulation_read)(CN(scene_world)(scene), id, &arrays, NULL), CN_OK);
    assert_int_equal(CN(articulation_get)(CN(scene_world)(scene), id, &arm.def), CN_OK);
    assert_string_equal(arm.def.name, "arm");
    CN(scene_destroy)(scene);
    return arm;
}

static void assert_three(const double *actual, double first, double second, double third, double tolerance) {
    assert_near(actual[0], first, tolerance);
    assert_near(actual[1], second, tolerance);
    assert_near(actual[2], third, tolerance);
}

#define ARRAYS                                                                                    \
    "'positions':[0.5,1,-0.25],'velocities':[1,2,3],'targets':[0.125,0.25,0.5],'forces':[0,0,9]," \
    "'motors':[{'target':7,'max_torque':8},null,{'velocity':1,'max_force':2}],'springs':[null,{'stiffness':4},{}]"

static void the_arrays_are_written_at_creation_or_by_an_action(void **state) {
    (void)state;
    const Reading arms[] = {
        arm_after(LISTING(ARM(",'user_value':3," ARRAYS)), 0), arm_after(ACTING(SET(2, "'user_value':3," ARRAYS)), 1),
        arm_after(SCENE(PARTS ",'actions':[{'tick':2,'spawn_articulation':" ARM(",'user_value':3," ARRAYS) "}]"), 1)};
    for (const Reading *arm = arms; arm < arms + 3; ++arm) {
        assert_three(arm->positions, 0.5, 1, -0.25, 1e-6);
        assert_three(arm->velocities, 1, 2, 3, 1e-5);
        assert_three(arm->targets, 0.125, 0.25, 0.5, 0);
        assert_true(arm->motors[0].mode == CN_MOTOR_POSITION && arm->motors[0].max_torque == 8);
        assert_true(arm->motors[1].mode == CN_MOTOR_OFF && arm->springs[1].stiffness == 4);
        assert_true(arm->motors[2].mode == CN_MOTOR_VELOCITY && arm->motors[2].max_force == 2);
        assert_true(arm->def.user_value == 3 && arm->def.key == arms->def.key);
    }
}

static void a_reach_sets_the_targets_or_the_positions_of_its_own_limb(void **state) {
    (void)state;
    Reading arm = arm_after(ACTING(REACH(1, CORNER)), 0);
    assert_three(arm.targets, 0, RIGHT_ANGLE, 0.25, 1e-3);
    assert_three(arm.positions, 0, 0, 0, 0);
    assert_three(arm_after(ACTING(REACH(1, CORNER)), 120).positions, 0, RIGHT_ANGLE, 0.25, 2e-3);
    arm = arm_after(ACTING(REACH(1, CORNER ",'sets':'positions','rotation':" QUARTER_TURN)), 0);
    assert_three(arm.positions, 0, RIGHT_ANGLE, 0, 1e-3);
    assert_three(arm.targets, 0, 0, 0.25, 0);
    arm = arm_after(ACTING(REACH(1, "'position':" VECTOR(0, 1) ",'held':['shoulder']")), 0);
    assert_three(arm.targets, 0, 1.5 * RIGHT_ANGLE, 0.25, 0.02);
}

static void they_are_listed_in_file_order_and_go_with_their_joints(void **state) {
    (void)state;
    CN(scene) *scene =
        load(SCENE(PARTS ",'articulations':[{'joints':['finger'],'base':'tip'},{'id':'arm','joints':['elbow']}],"
                         "'actions':[{'tick':3,'remove':'tip'},{'tick':2,'remove_articulation':'arm'},"
                         "{'tick':2,'spawn_articulation':{'id':'new','joints':['elbow','pin']}},"
                         "{'tick':1,'spawn_joint':{'id':'pin','type':'point','body_b':'upper'}}]"));
    cn_scene_info info;
    CN(articulation_id) id, named;
    CN(articulation_def) def;
    CN(body_id) tip;
    assert_int_equal(CN(scene_get_info)(scene, &info), CN_OK);
    assert_int_equal(info.articulation_count, 3);
    assert_int_equal(CN(scene_get_articulation)(scene, 0, &id), CN_OK);
    assert_int_equal(CN(articulation_get)(CN(scene_world)(scene), id, &def), CN_OK);
    assert_true(CN(scene_find_body)(scene, "tip", &tip) == CN_OK && def.base.value == tip.value);
    assert_int_equal(CN(scene_get_articulation)(scene, 2, &id), CN_STALE_ID);
    play(scene, 3);
    assert_int_equal(CN(scene_get_articulation)(scene, 0, &id), CN_STALE_ID);
    assert_int_equal(CN(scene_find_articulation)(scene, "arm", &id), CN_STALE_ID);
    assert_true(CN(scene_get_articulation)(scene, 2, &id) == CN_OK &&
                CN(scene_find_articulation)(scene, "new", &named) == CN_OK && named.value == id.value);
    assert_int_equal(CN(scene_get_articulation)(scene, 3, &id), CN_INVALID_ARGUMENT);

    // A game's own save has only the names to go by.
    Save save = save_with(scene, NULL, 0);
    CN(scene_destroy)(scene);
    assert_int_equal(CN(scene_load)("a", save.bytes, save.size, NULL, &scene, NULL), CN_OK);
    assert_true(CN(scene_find_articulation)(scene, "new", &named) == CN_OK && named.value == id.value);
    CN(scene_destroy)(scene);
}

static void faults_give_their_place_and_cause(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {LISTING("{}"), "articulations[0].joints is missing"},
        {LISTING("{'joints':[]}"), "articulations[0].joints is empty"},
        {LISTING("{'joints':['elbo']}"),
         "joints[0] is \"elbo\", which is not the id of any joint; did you mean \"elbow\"?"},
        {LISTING("{'joints':['elbow','elbow']}"), "articulations[0].joints[1] is in the list twice"},
        {LISTING("{'joints':['elbow','cord']}"), "articulations[0].joints[1] is a filter joint"},
        {LISTING(ARM("") ",{'joints':['elbow']}"), "articulations[1].joints[0] is in another articulation"},
        {LISTING(ARM("") "," ARM("")), "articulations[1].id is \"arm\", as an earlier articulation's is"},
        {LISTING(ARM(",'base':'upper'")), "articulations[0] (\"arm\").base must be the world"},
        {LISTING(ARM(",'postions':[]")), "postions is an unknown key; did you mean \"positions\"?"},
        {LISTING(ARM(",'targets':[1]")), "(\"arm\").targets has 1 item; must have 3, one for each coordinate"},
        {LISTING(ARM(",'positions':[0,0,0],'forces':[1]")), "forces is not as long as \"positions\""},
        {LISTING(ARM(",'positions':[0,null,0]")), "positions[1] is null; must be a number"},
        {LISTING(ARM(",'positions':[0,1e10,0]")), "positions[1] is 1"},
        {LISTING(ARM(",'motors':[null,{'max_torque':1},null]")), "motors[1] would be off"},
        {LISTING(ARM(",'springs':[null,{'damping':-1},null]")), "springs[1].damping is -1"},
        {ACTING(SET(1, "'key':1")), "actions[0].set (\"arm\").key cannot change"},
        {ACTING(SET(1, "'joints':[]")), "joints is an unknown key"},
        {ACTING(SET(9, "'targets':[]")), "actions[0].set (\"arm\").targets has 0 items; must have 3"},
        {ACTING(SET(2, "") ",{'tick':1,'remove_joint':'elbow'}"), "when that articulation is removed"},
        {ACTING(REACH(1, "'sets':'targets'")), "actions[0].reach (\"arm\").position is missing"},
        {ACTING(REACH(1, CORNER ",'sets':'target'")), "did you mean \"targets\"?"},
        {ACTING(REACH(1, CORNER ",'held':['cord']")), "held[0] is not one of that articulation's joints"},
        {ACTING("{'tick':1,'reach':{}}"), "actions[0].articulation is missing"},
        {ACTING("{'tick':1,'articulation':'arm','remove':'tip'}"), "has no use without \"reach\" or \"set\""},
        {SCENE(PARTS ",'articulations':[{'id':'arm','joints':['shoulder']}],'actions':[" REACH(1, CORNER) "]"),
         "reach (\"arm\").link must be a link of the articulation"},
        {SCENE(PARTS ",'actions':[{'tick':1,'remove':'tip'},{'tick':2,'spawn_articulation':" ARM("") "}]"),
         "joints[2] is \"finger\", which by then is removed"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; ++i)
        assert_refused(cases[i][0], cases[i][1]);
}

#define EVERY_VERB                                                                                                     \
    ACTING(SET(2, "'user_value':3," ARRAYS) "," REACH(3, CORNER ",'held':['shoulder'],'max_iterations':9") "," REACH(  \
        3,                                                                                                             \
        CORNER ",'sets':'positions','rotation':" QUARTER_TURN) ",{'tick':4,'remove_articulation':'arm'},"              \
                                                               "{'tick':4,'spawn_articulation':{'id':'hand','joints':" \
                                                               "['finger'],'base':'tip','key':4,'targets':[1]}}")

static void a_save_carries_on_with_the_actions_to_come(void **state) {
    (void)state;
    CN(scene) *scene = load(EVERY_VERB), *loaded;
    play(scene, 1);
    Save save = save_of(scene);
    assert_int_equal(CN(scene_load)("a", save.bytes, save.size, NULL, &loaded, NULL), CN_OK);
    for (int tick = 0; tick < 5; ++tick) {
        Save again = save_of(loaded), expected = save_of(scene);
        assert_int_equal(again.size, expected.size);
        assert_memory_equal(again.bytes, expected.bytes, expected.size);
        assert_int_equal(play(loaded, 1), play(scene, 1));
    }
    CN(scene_destroy)(scene), CN(scene_destroy)(loaded);
    assert_reloading_leaks_nothing(save);
}

static void no_attachment_does_harm(void **state) {
    (void)state;
    CN(scene) *scene = load(EVERY_VERB);
    assert_no_attachment_does_harm(scene, 4);
    CN(scene_destroy)(scene);
}

static void running_out_of_memory_anywhere_leaks_nothing(void **state) {
    (void)state;
    assert_loading_leaks_nothing((Files){.scene = EVERY_VERB});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_arrays_are_written_at_creation_or_by_an_action),
        cmocka_unit_test(a_reach_sets_the_targets_or_the_positions_of_its_own_limb),
        cmocka_unit_test(they_are_listed_in_file_order_and_go_with_their_joints),
        cmocka_unit_test(faults_give_their_place_and_cause),
        cmocka_unit_test(a_save_carries_on_with_the_actions_to_come),
        cmocka_unit_test(no_attachment_does_harm),
        cmocka_unit_test(running_out_of_memory_anywhere_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
