// Joints in a scene: their fields, their errors and the actions on them.
#include "scene/files.h"
#include "scene/selection.h"
#include "world/joints/definition.h"

#define WEIGHT(id, x, more) "{'id':'" id "','position':" VECTOR(x, 0) ",'mass':10," more SOLID "}"
#define BODIES "'bodies':[" WEIGHT("a", 0, "") "," WEIGHT("b", 2, "") "]"
#define JOINT(type, members) "{'id':'pin','type':'" type "','body_a':'a','body_b':'b'" members "}"
#define ONE(type, members) SCENE(BODIES ",'joints':[" JOINT(type, members) "]")
#define ACTING(type, members, actions) SCENE(BODIES ",'joints':[" JOINT(type, members) "],'actions':[" actions "]")
#define SET(tick, members) "{'tick':" #tick ",'joint':'pin','set':{" members "}}"
#define LINE(x) "'points':[" VECTOR(0, 0) "," VECTOR(x, 0) "]"

// The name and the points are gone with the scene.
static JointDef pin_after(const char *text, int steps) {
    CN(scene) *scene = load(text);
    play(scene, steps);
    JointDef def = joint_named(scene, "pin");
    CN(scene_destroy)(scene);
    return def;
}

static JointDef pin_of(const char *text) { return pin_after(text, 0); }

static void every_type_loads(void **state) {
    (void)state;
    for (uint32_t type = 0; type < JOINT_TYPE_COUNT; ++type) {
        char text[1024];
        (void)snprintf(text, sizeof text, ONE("%s", "%s"), joint_type_names[type],
                       type == CN_JOINT_PATH ? "," LINE(3) : "");
        assert_int_equal(pin_of(text).type, type);
    }
    FieldSet selection[4 * MAX_SELECTION];
    assert_in_range(select_all(&joint_fields, selection) - selection, 1, MAX_SELECTION);
}

static void null_is_unlimited(void **state) {
    (void)state;
    JointDef def = pin_of(ONE("slider", ",'limits':[0,null],'break_force':null,'break_torque':7"));
    assert_true(def.limits.low == 0 && def.limits.high == INFINITY);
    assert_true(def.break_force == INFINITY && def.break_torque == 7);
    def = pin_of(ONE("slider", ",'limits':[null,-1]"));
    assert_true(def.limits.low == -INFINITY && def.limits.high == -1);
    def = pin_after(ACTING("slider", ",'limits':[0,1]", SET(1, "'limits':null")), 1);
    assert_true(def.limits.low == -INFINITY && def.limits.high == INFINITY);
}

static void a_group_with_a_switch_is_on_when_present(void **state) {
    (void)state;
#define SOFT                                                                  \
    ACTING("fixed", ",'linear_spring':{'frequency':2},'angular_spring':null", \
           SET(1, "'linear_spring':null,'angular_spring':{}"))
    JointDef def = pin_of(SOFT);
    assert_true(def.has_linear_spring && def.linear_spring.frequency == 2 && !def.has_angular_spring);
    def = pin_after(SOFT, 1);
    assert_true(!def.has_linear_spring && def.has_angular_spring);
}

static void a_motor_takes_its_mode_from_its_members(void **state) {
    (void)state;
    assert_int_equal(pin_of(ONE("hinge", ",'motor':{'velocity':0}")).motor.mode, CN_MOTOR_VELOCITY);
    assert_int_equal(pin_of(ONE("hinge", ",'motor':{'velocity':1,'target':0}")).motor.mode, CN_MOTOR_POSITION);
    assert_int_equal(pin_of(ONE("hinge", ",'motor':{'mode':'off','target':1}")).motor.mode, CN_MOTOR_OFF);
    assert_int_equal(pin_of(ONE("hinge", ",'motor':null")).motor.mode, CN_MOTOR_OFF);
    JointDef def =
        pin_of(ONE("six_axis", ",'axes':{'y':{'motor':{'target':1}},'rotation_z':{'motor':{'velocity':1}}}"));
    assert_int_equal(def.axes[CN_AXIS_X].motor.mode, CN_MOTOR_OFF);
    assert_int_equal(def.axes[CN_AXIS_Y].motor.mode, CN_MOTOR_POSITION);
    assert_int_equal(def.axes[CN_AXIS_ROTATION_Z].motor.mode, CN_MOTOR_VELOCITY);
    if (DIMENSION == 3)
        assert_int_equal(pin_of(ONE("wheel", ",'steering':{'target':1}")).steering.mode, CN_MOTOR_POSITION);
    assert_refused(ONE("hinge", ",'motor':{'max_torque':5}"), "joints[0] (\"pin\").motor would be off; give it a");
    assert_refused(ONE("six_axis", ",'axes':{'x':{'motor':{}}}"), "(\"pin\").axes.x.motor would be off");
}

static void a_change_keeps_what_it_leaves_out(void **state) {
    (void)state;
#define MOTOR(members) "'axes':{'y':{'motor':" members "}}"
#define CHANGES SET(1, MOTOR("{'max_force':9}")) "," SET(2, MOTOR("{'target':0}")) "," SET(3, MOTOR("null"))
    const char *text =
        ACTING("six_axis", ",'axes':{'x':{'locked':true},'y':{'limits':[-1,1],'motor':{'velocity':2}}}", CHANGES);
    const cn_motor expected[] = {{CN_MOTOR_VELOCITY, 2, .max_force = INFINITY},
                                 {CN_MOTOR_VELOCITY, 2, .max_force = 9},
                                 {CN_MOTOR_POSITION, 2, .max_force = 9},
                                 {CN_MOTOR_OFF, 0, .max_force = INFINITY}};
    for (int steps = 0; steps < (int)COUNT_OF(expected); ++steps) {
        JointDef def = pin_after(text, steps);
        const cn_motor *motor = &def.axes[CN_AXIS_Y].motor;
        assert_int_equal(motor->mode, expected[steps].mode);
        assert_true(motor->velocity == expected[steps].velocity && motor->max_force == expected[steps].max_force);
        assert_true(def.axes[CN_AXIS_X].locked && def.axes[CN_AXIS_Y].limits.high == 1);
        assert_true(def.body_a.value != 0 && def.body_b.value != 0);
    }
}

static void ends_and_points_change(void **state) {
    (void)state;
    CN(scene) *scene = load(ACTING("path", "," LINE(3), SET(1, "'body_a':null,'body_b':'a'") "," SET(2, LINE(5))));
    CN(body_id) a;
    assert_int_equal(CN(scene_find_body)(scene, "a", &a), CN_OK);
    play(scene, 1);
    JointDef def = joint_named(scene, "pin");
    assert_true(def.body_a.value == 0 && def.body_b.value == a.value && def.points[1].x == 3);
    play(scene, 1);
    def = joint_named(scene, "pin");
    assert_true(def.body_b.value == a.value && def.point_count == 2 && def.points[1].x == 5);
    CN(scene_destroy)(scene);
}

static void faults_give_their_place_and_cause(void **state) {
    (void)state;
    assert_refused(ONE("hnige", ""),
                   "joints[0] (\"pin\").type is \"hnige\", which is unknown; did you mean \"hinge\"?");
    assert_refused(ONE("hinge", ",'limts':0"), "(\"pin\").limts is an unknown key; did you mean \"limits\"?");
    assert_refused(ONE("hinge", ",'motor':{'max_force':1}"),
                   "motor.max_force is an unknown key; did you mean \"max_torque\"?");
    assert_refused(
        ONE("point", ",'motor':{}"),
        "motor has no use in a " QUOTE(DIMENSION) "D point joint; it belongs to hinge, slider, distance, wheel, path");
    assert_refused(ONE("hinge", "," LINE(1)), "hinge joint; it belongs to path");
    assert_refused(ONE("hinge", ",'limits':[1,0]"), "(\"pin\").limits is [1, 0]; the low end must come first");
    assert_refused(ONE("hinge", ",'limits':[0,'inf']"),
                   "limits[1] is a string; must be a number, or null for unlimited");
    assert_refused(ONE("hinge", ",'limits':[0]"), "limits has 1 item; must have 2 numbers");
    assert_refused(ONE("hinge", ",'motor':{'velocity':1,'max_torque':-1}"), "motor.max_torque is -1; must be in");
    assert_refused(ONE("gear", ",'ratio':0"), "(\"pin\").ratio is 0; must be other than zero");
    assert_refused(ONE("path", ""), "points is missing");
    assert_refused(ONE("path", ",'points':[]"), "points must hold 2 to 4096 points, not 0");
    assert_refused(ONE("path", "," LINE(0)), "points 0 and 1 coincide");
    assert_refused(SCENE(BODIES ",'joints':[{'type':'point'}]"), "joints[0].body_b is the world, as body_a is");
    assert_refused(SCENE(BODIES ",'joints':[{'type':'point','body_b':'A'}]"),
                   "body_b is \"A\", which is not the id of any body; did you mean \"a\"?");
    assert_refused(SCENE(BODIES ",'joints':[" JOINT("point", "") "," JOINT("fixed", "") "]"),
                   "joints[1].id is \"pin\", as an earlier joint's is");
}

static void actions_are_tried_out_at_load(void **state) {
    (void)state;
#define REFUSED(actions, message) assert_refused(ACTING("hinge", "", actions), message)
    REFUSED(SET(1, "'type':'fixed'"), "actions[0].set (\"pin\").type cannot change after creation");
    REFUSED(SET(1, "'ratio':2"), "set (\"pin\").ratio has no use in a");
    REFUSED(SET(1, "'body_a':'b'"), "set (\"pin\").body_b is the same body");
    REFUSED(SET(2, "") ",{'tick':1,'remove':'a'}", "is at tick 2, when that joint is removed or not yet spawned");
    REFUSED("{'tick':1,'remove_joint':'pin'},{'tick':2,'remove_joint':'pin'}",
            "actions[1].remove_joint (\"pin\") is at tick 2");
    REFUSED("{'tick':1,'remove_joint':'pni'}", "not the id of any joint; did you mean \"pin\"?");
    REFUSED("{'tick':1,'joint':'pin','remove':'a'}", "joint has no use without \"set\"");
    REFUSED("{'tick':1,'joint':'pin','body':'a','set':{}}", "has both \"body\" and \"joint\"");
    REFUSED("{'tick':1,'spawn_joint':{'type':'point','body_b':'a'}}", "spawn_joint needs an \"id\"");
    REFUSED("{'tick':1,'spawn_joint':{'id':'x','type':'point','body_b':'c'}},{'tick':2,'spawn':" WEIGHT("c", 4, "") "}",
            "spawn_joint (\"x\").body_b is \"c\", which by then is removed or not yet spawned");
}

static void a_broken_joint_can_be_changed_and_mended(void **state) {
    (void)state;
    // The rod holds 98.1 N.
    const char *text = SCENE(BODIES ",'joints':[{'id':'pin','type':'distance','body_b':'a','anchor_a':" VECTOR(
        0, 1) ",'break_force':90}],"
              "'actions':[" SET(30, "'break_force':null") "," SET(31, "'enabled':true") "]");
    JointDef def = pin_after(text, 30);
    assert_true(!def.enabled && def.break_force == INFINITY);
    assert_true(pin_after(text, 40).enabled);
}

static void joints_are_listed_in_file_order_and_rewind(void **state) {
    (void)state;
    CN(scene) *scene = load(
        SCENE(BODIES ",'joints':[" JOINT("hinge", "") ",{'type':'filter','body_a':'a','body_b':'b'}],'actions':["
                                                      "{'tick':3,'remove_joint':'pin'},"
                                                      "{'tick':2,'spawn_joint':{'id':'a','type':'spring','body_a':'a','"
                                                      "body_b':'c','stiffness':50},'spawn':" WEIGHT("c", 4, "") "}]"));
    CN(world) *world = CN(scene_world)(scene);
    cn_scene_info info;
    assert_int_equal(CN(scene_get_info)(scene, &info), CN_OK);
    assert_int_equal(info.joint_count, 3);
    cn_checkpoint_id start;
    assert_int_equal(CN(checkpoint_capture)(world, CN_REFUSE, &start), CN_OK);
    uint64_t digests[2];
    for (int round = 0; round < 2; ++round) {
        CN(joint_id) id, named;
        assert_int_equal(CN(scene_get_joint)(scene, 0, &id), CN_OK);
        assert_int_equal(CN(scene_get_joint)(scene, 2, &id), CN_STALE_ID);
        digests[round] = play(scene, 5);
        assert_int_equal(CN(scene_find_joint)(scene, "pin", &id), CN_STALE_ID);
        assert_int_equal(CN(scene_get_joint)(scene, 1, &id), CN_OK);
        assert_int_equal(CN(scene_get_joint)(scene, 2, &id), CN_OK);
        assert_int_equal(CN(scene_find_joint)(scene, "a", &named), CN_OK);
        assert_int_equal(named.value, id.value);
        assert_int_equal(CN(scene_get_joint)(scene, 3, &id), CN_INVALID_ARGUMENT);
        assert_int_equal(CN(checkpoint_restore)(world, start), CN_OK);
    }
    assert_int_equal(digests[0], digests[1]);
    CN(scene_destroy)(scene);
}

static void sleeping_bodies_stay_asleep(void **state) {
    (void)state;
    CN(scene) *scene = load(SCENE("'bodies':[" WEIGHT("a", 0, "'sleeping':true,") "," WEIGHT(
        "b", 2,
        "'sleeping':true,") "],"
                            "'joints':[" JOINT("distance", "") ",{'type':'point','body_b':'a'}],'actions':[" SET(
                                3, "'length':1") "]"));
    play(scene, 2);
    assert_true(body_named(scene, "a").sleeping && body_named(scene, "b").sleeping);
    play(scene, 1);
    assert_false(body_named(scene, "b").sleeping);
    CN(scene_destroy)(scene);
}

static void running_out_of_memory_anywhere_leaks_nothing(void **state) {
    (void)state;
    assert_loading_leaks_nothing(
        (Files){.scene = ACTING("path", "," LINE(3),
                                SET(1, LINE(5)) ",{'tick':2,'spawn_joint':{'id':'x','type':'point','body_b':'a'}}")});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_type_loads),
        cmocka_unit_test(null_is_unlimited),
        cmocka_unit_test(a_group_with_a_switch_is_on_when_present),
        cmocka_unit_test(a_motor_takes_its_mode_from_its_members),
        cmocka_unit_test(a_change_keeps_what_it_leaves_out),
        cmocka_unit_test(ends_and_points_change),
        cmocka_unit_test(faults_give_their_place_and_cause),
        cmocka_unit_test(actions_are_tried_out_at_load),
        cmocka_unit_test(a_broken_joint_can_be_changed_and_mended),
        cmocka_unit_test(joints_are_listed_in_file_order_and_rewind),
        cmocka_unit_test(sleeping_bodies_stay_asleep),
        cmocka_unit_test(running_out_of_memory_anywhere_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
