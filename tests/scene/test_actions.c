// Actions: what each does, when, and which are refused at load.
#include "scene/files.h"

// A ball of 2 kg, a kinematic body and a static one, far apart and without gravity.
#define ACTIONS(list)                                         \
    SCENE("'world':{'gravity':" VECTOR(                       \
        0, 0) "},'bodies':[{'id':'ball','mass':2," SOLID "}," \
              "{'id':'lift','kind':'kinematic'},{'id':'post','kind':'static'}],'actions':[" list "]")

static float last_axis(Spin spin) {
    float last;
    memcpy(&last, (const char *)&spin + sizeof spin - sizeof last, sizeof last);
    return last;
}

static void actions_come_just_before_their_step(void **state) {
    (void)state;
    CN(scene) *scene = load(ACTIONS("{'tick':4,'remove':'ball'},{'tick':3,'gravity':" VECTOR(
        0, 6) "},"
              "{'tick':1,'body':'ball','impulse':" VECTOR(2, 0) "},"
                                                                "{'tick':2,'body':'ball','force':" VECTOR(120, 0) "}"));
    assert_near(body_named(scene, "ball").linear_velocity.x, 0, 0);
    play(scene, 1);
    assert_near(body_named(scene, "ball").position.x, 1 / 60.0, 1e-6);
    play(scene, 1);
    assert_near(body_named(scene, "ball").linear_velocity.y, 0, 0);
    play(scene, 1);
    assert_near(body_named(scene, "ball").linear_velocity.x, 2, 1e-5);
    assert_near(body_named(scene, "ball").linear_velocity.y, 0.1, 1e-5);
    play(scene, 1);
    CN(body_id) id;
    assert_int_equal(CN(scene_find_body)(scene, "ball", &id), CN_STALE_ID);
    CN(scene_destroy)(scene);
}

static float spin_after(const char *text) {
    CN(scene) *scene = load(text);
    play(scene, 1);
    float spin = last_axis(body_named(scene, "ball").angular_velocity);
    CN(scene_destroy)(scene);
    return spin;
}

static void equal_pushes_give_equal_spin(void **state) {
    (void)state;
    float spin = spin_after(ACTIONS("{'tick':1,'body':'ball','angular_impulse':" SPIN(1) "}"));
    assert_true(spin > 1);
    assert_near(spin_after(ACTIONS("{'tick':1,'body':'ball','torque':" SPIN(60) "}")), spin, 1e-4);
    assert_near(spin_after(ACTIONS("{'tick':1,'body':'ball','impulse':" VECTOR(0, 1) ",'point':" VECTOR(1, 0) "}")),
                spin, 1e-4);
    assert_near(spin_after(ACTIONS("{'tick':1,'body':'ball','force':" VECTOR(0, 60) ",'point':" VECTOR(1, 0) "}")),
                spin, 1e-4);
}

static void set_and_target_change_only_what_they_name(void **state) {
    (void)state;
    CN(scene) *scene = load(ACTIONS("{'tick':1,'body':'ball','set':{'gravity_scale':3,'centre':" VECTOR(
        0, 0.25) "}},"
                 "{'tick':1,'body':'lift','target':{'position':" VECTOR(
                     0, 2) "}},"
                           "{'tick':2,'body':'ball','set':{'centre':null,'sleeping':true}}"));
    play(scene, 1);
    CN(body_def) ball = body_named(scene, "ball");
    assert_true(ball.gravity_scale == 3 && ball.mass == 2 && ball.has_centre);
    assert_near(body_named(scene, "lift").position.y, 2, 1e-5);
    play(scene, 1);
    ball = body_named(scene, "ball");
    assert_true(ball.gravity_scale == 3 && !ball.has_centre && ball.sleeping);
    CN(scene_destroy)(scene);
}

static void actions_replay_after_a_restore(void **state) {
    (void)state;
    CN(scene) *scene = load(ACTIONS("{'tick':3,'body':'new','impulse':" VECTOR(
        0, 500) "},{'tick':4,'remove':'ball'},"
                "{'tick':2,'spawn':{'id':'new','position':" VECTOR(0.9, 0) "," SOLID "}}"));
    cn_checkpoint_id start;
    assert_int_equal(CN(checkpoint_capture)(CN(scene_world)(scene), CN_REFUSE, &start), CN_OK);
    uint64_t digest = play(scene, 6);
    assert_true(body_named(scene, "new").linear_velocity.y > 0);
    assert_int_equal(CN(checkpoint_restore)(CN(scene_world)(scene), start), CN_OK);
    assert_int_equal(play(scene, 6), digest);
    CN(scene_destroy)(scene);
}

static void checking_actions_leaves_no_trace(void **state) {
    (void)state;
    CN(scene) *plain = load(ACTIONS(""));
    CN(scene) *checked = load(ACTIONS("{'tick':9,'gravity':" VECTOR(1, 1) ",'body':'ball','force':" VECTOR(
        9, 9) "},"
              "{'tick':9,'remove':'lift','spawn':{'id':'new'," SOLID "}}"));
    assert_int_equal(play(plain, 8), play(checked, 8));
    CN(scene_destroy)(plain);
    CN(scene_destroy)(checked);
}

static void bad_actions_are_refused_at_load(void **state) {
    (void)state;
    assert_refused(ACTIONS("{'remove':'ball'}"), "actions[0].tick is missing");
    assert_refused(ACTIONS("{'tick':0,'remove':'ball'}"), "actions[0].tick is 0");
    assert_refused(ACTIONS("{'tick':1}"), "actions[0] does nothing");
    assert_refused(ACTIONS("{'tick':1,'remove':'bell'}"), "not the id of any body; did you mean \"ball\"?");
    assert_refused(ACTIONS("{'tick':1,'force':" VECTOR(1, 0) "}"), "actions[0].body is missing");
    assert_refused(ACTIONS("{'tick':1,'remove':'ball','point':0}"), "actions[0].point has no use");
    assert_refused(ACTIONS("{'tick':1,'body':'ball','set':{'key':1}}"), "actions[0].set.key cannot change");
    assert_refused(ACTIONS("{'tick':1,'body':'lift','target':{'mass':1}}"), "actions[0].target.mass is an unknown key");
    assert_refused(ACTIONS("{'tick':1,'spawn':{" SOLID "}}"), "actions[0].spawn needs an \"id\"");
    assert_refused(ACTIONS("{'tick':1,'spawn':{'id':'light'}}"), "actions[0].spawn (\"light\")");
    assert_refused(ACTIONS("{'tick':1,'body':'post','force':" VECTOR(1, 0) "}"),
                   "actions[0].force (\"post\") is refused");
    assert_refused(ACTIONS("{'tick':1,'body':'ball','target':{}}"), "kinematic");
    assert_refused(ACTIONS("{'tick':9,'remove':'ball'},{'tick':5,'remove':'ball'}"),
                   "actions[0].remove (\"ball\") is at tick 9, when that body is removed");
}

static void an_action_that_the_game_has_made_impossible_is_left_out(void **state) {
    (void)state;
    CN(scene) *scene =
        load(SCENE("'bodies':[{'id':'a','mass':1},{'id':'b','mass':1}],'actions':["
                   "{'tick':1,'body':'a','impulse':" VECTOR(1, 0) "},{'tick':1,'remove':'a'},"
                                                                  "{'tick':1,'body':'b','impulse':" VECTOR(3, 0) "}]"));
    CN(body_id) a, b;
    CN(body_state) after;
    cn_scene_error error;
    assert_int_equal(CN(scene_find_body)(scene, "a", &a) | CN(scene_find_body)(scene, "b", &b), CN_OK);
    assert_int_equal(CN(body_remove)(CN(scene_world)(scene), a, CN_WAKE), CN_OK);
    assert_int_equal(CN(scene_apply_actions)(scene, &error), CN_STALE_ID);
    assert_string_equal(error.field, "actions[0].impulse");
    assert_int_equal(CN(body_get_state)(CN(scene_world)(scene), b, &after), CN_OK);
    assert_near(after.linear_velocity.x, 3, 0);
    CN(scene_destroy)(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(actions_come_just_before_their_step),
        cmocka_unit_test(equal_pushes_give_equal_spin),
        cmocka_unit_test(set_and_target_change_only_what_they_name),
        cmocka_unit_test(actions_replay_after_a_restore),
        cmocka_unit_test(checking_actions_leaves_no_trace),
        cmocka_unit_test(bad_actions_are_refused_at_load),
        cmocka_unit_test(an_action_that_the_game_has_made_impossible_is_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
