// Saving a scene and loading it, with little memory and with an attachment that has been tampered with.
#include "scene/saves.h"

#define HULL "'colliders':[{'shape':{'type':'hull','file':'model.obj'}}]"
#define SPAWN "{'tick':3,'spawn':{'id':'rock'," HULL "}}"
#define PUSH "{'tick':4,'body':'rock','impulse':" VECTOR(9, 0) ",'point':" VECTOR(0, 1) ",'torque':" SPIN(1) "}"
#define SET "{'tick':5,'body':'rock','set':{'mass':3,'centre':null},'remove':'ball'}"
#define PIN \
    "'joints':[{'id':'pin','type':'six_axis','body_b':'ball','axes':{'x':{'motor':{'velocity':1,'max_force':9}}}}]"
#define LAY                                                                                                            \
    "{'tick':3,'spawn_joint':{'id':'rail','type':'path','body_b':'rock','points':[" VECTOR(0, 0) "," VECTOR(5, 0) "]}" \
                                                                                                                  "}"
#define TUNE                                                                                                          \
    "{'tick':4,'joint':'pin','set':{'body_b':'rock','axes':{'x':{'motor':{'velocity':0}},'y':null}},'remove_joint':'" \
    "rail'}"
#define BUSY SCENE("'bodies':[{'id':'ball'," SOLID "}]," PIN ",'actions':[" SPAWN "," LAY "," PUSH "," TUNE "," SET "]")

enum { STEPS = 6 };

static CN(scene) * load_busy(void) {
    return load_files(&(Files){.scene = BUSY, .model = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n"});
}

static void a_loaded_scene_has_its_ids_and_actions(void **state) {
    (void)state;
    CN(scene) *scene = load_busy(), *loaded;
    Save save = save_of(scene);
    assert_int_equal(CN(scene_load)(NULL, save.bytes, save.size, NULL, &loaded, NULL), CN_OK);
    for (int step = 0; step < STEPS; ++step)
        assert_int_equal(play(loaded, 1), play(scene, 1));
    assert_true(body_named(loaded, "rock").mass == 3);
    cn_motor motor = joint_named(loaded, "pin").axes[CN_AXIS_X].motor;
    assert_true(motor.mode == CN_MOTOR_VELOCITY && motor.velocity == 0 && motor.max_force == 9);
    cn_scene_info info;
    assert_int_equal(CN(scene_get_info)(loaded, &info), CN_OK);
    assert_true(info.body_count == 2 && info.joint_count == 2 && info.action_count == 5);
    CN(scene_destroy)(loaded);

    save = save_with(scene, NULL, 0);
    assert_int_equal(CN(scene_load)(NULL, save.bytes, save.size, NULL, &loaded, NULL), CN_OK);
    assert_true(body_named(loaded, "rock").mass == 3);
    assert_int_equal(joint_named(loaded, "pin").type, CN_JOINT_SIX_AXIS);
    CN(scene_destroy)(loaded);
    CN(scene_destroy)(scene);
}

static void running_out_of_memory_anywhere_leaks_nothing(void **state) {
    (void)state;
    CN(scene) *original = load_busy();
    assert_reloading_leaks_nothing(save_of(original));
    assert_reloading_leaks_nothing(save_with(original, NULL, 0));
    CN(scene_destroy)(original);
}

static void no_change_to_an_attachment_does_harm(void **state) {
    (void)state;
    CN(scene) *scene = load_busy();
    assert_no_attachment_does_harm(scene, STEPS);
    CN(scene_destroy)(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loaded_scene_has_its_ids_and_actions),
        cmocka_unit_test(running_out_of_memory_anywhere_leaks_nothing),
        cmocka_unit_test(no_change_to_an_attachment_does_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
