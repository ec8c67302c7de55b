// The force and torque that joints report, and breaking under them.
#include "support/joints.h"

// Ten kilograms, a metre from the anchor in that direction.
static Mounted hang(JointDef def, Vec direction) {
    def.anchor_b = pos_add(at(0, 0), vec_negate(direction));
    return mount(make_world(NULL), weight_at(pos_add(at(0, 0), direction), 10, 1), def);
}

static uint32_t count_breaks(const World *world) {
    uint32_t count;
    assert_ok(world, CN(world_get_joint_breaks)(world, NULL, 0, &count));
    return count;
}

static JointBreak only_break(const World *world) {
    JointBreak event;
    uint32_t count;
    assert_ok(world, CN(world_get_joint_breaks)(world, &event, 1, &count));
    assert_int_equal(count, 1);
    return event;
}

static void ten_hanging_kilograms_report_their_weight_from_the_first_tick_and_in_sleep(void **state) {
    (void)state;
    for (cn_joint_type type = CN_JOINT_FIXED; type <= CN_JOINT_SLIDER; ++type) {
        for (uint32_t substeps = 1; substeps <= 16; substeps *= 4) {
            Mounted weight = hang(joint_between(type, THE_WORLD, THE_WORLD), xy(0, -1));
            EDIT_WORLD(weight.world, substeps, substeps, CN_WAKE);
            assert_vec_near(state_after(weight, 1).force, xy(0, 98.1f), 0.981);
            run_until_asleep(weight.world);
            assert_vec_near(state_after(weight, 5).force, xy(0, 98.1f), 0.1);
            CN(world_destroy)(weight.world);
        }
    }
}

static void ten_kilograms_break_a_joint_of_90_newtons_and_not_one_of_110(void **state) {
    (void)state;
    for (int strength = 90; strength <= 110; strength += 20) {
        JointDef def = CN(joint_defaults)(CN_JOINT_POINT);
        def.break_force = (float)strength;
        Mounted weight = hang(def, xy(0, -1));
        uint32_t breaks = 0;
        for (int tick = 0; tick < 61; ++tick) {
            run_steps(weight.world, 1);
            breaks += count_breaks(weight.world);
        }
        assert_int_equal(breaks, strength == 90);
        assert_int_equal(state_after(weight, 0).broken, breaks);
        assert_int_equal(joint_def_of(weight.world, weight.joint).enabled, !breaks);
        assert_vec_near(velocity_of(weight.world, weight.body), xy(0, breaks ? -GRAVITY : 0), 1e-3);
        CN(world_destroy)(weight.world);
    }
}

// Held level, the weight takes 98.1 N and 98.1 N m.
static void the_event_gives_the_reason_and_the_reaction_of_that_tick(void **state) {
    (void)state;
    for (cn_break_reason reason = CN_BROKE_BY_FORCE; reason <= CN_BROKE_BY_IMPULSE; ++reason) {
        JointDef def = CN(joint_defaults)(CN_JOINT_FIXED);
        def.key = 12;
        def.user_value = 34;
        def.break_force = reason == CN_BROKE_BY_FORCE ? 97 : 99;
        def.break_torque = reason == CN_BROKE_BY_TORQUE ? 97 : 99;
        def.break_impulse = (reason == CN_BROKE_BY_IMPULSE ? 97 : 99) * TICK;
        Mounted weight = hang(def, xy(1, 0));
        run_steps(weight.world, 1);
        JointBreak event = only_break(weight.world);
        assert_int_equal(event.reason, reason);
        assert_true(event.joint.value == weight.joint.value && event.key == 12 && event.user_value == 34);
        assert_vec_near(event.force, xy(0, 98.1f), 0.1);
        assert_spin_near(event.torque, about_z(98.1f), 0.1);
        CN(world_destroy)(weight.world);
    }
}

// Stopping 10 kg from 2 m/s takes 20 N s, however long the tick is.
static void a_blow_breaks_by_its_impulse_at_any_tick_rate(void **state) {
    (void)state;
    for (int i = 0; i < 4; ++i) {
        JointDef def = CN(joint_defaults)(CN_JOINT_POINT);
        def.break_impulse = i % 2 ? 19.5f : 20.5f;
        Mounted weight = mount(make_empty_space(), weight_at(at(0, 0), 10, 1), def);
        EDIT_WORLD(weight.world, tick_rate, i < 2 ? 30 : 240, CN_WAKE);
        set_velocity(weight.world, weight.body, xy(2, 0), STILL);
        assert_int_equal(state_after(weight, 5).broken, i % 2);
        CN(world_destroy)(weight.world);
    }
}

static void a_break_and_its_event_rewind_and_happen_again(void **state) {
    (void)state;
    JointDef def = CN(joint_defaults)(CN_JOINT_POINT);
    def.break_force = 200;
    Mounted weight = hang(def, xy(1, 0));
    World *world = weight.world;
    cn_checkpoint_id whole, broken;
    assert_ok(world, CN(checkpoint_capture)(world, CN_REFUSE, &whole));
    uint32_t ticks = 1;
    for (; !state_after(weight, 1).broken; ++ticks)
        assert_true(ticks < 60);
    Vec force = only_break(world).force;
    uint64_t digest = CN(world_digest)(world);
    assert_ok(world, CN(checkpoint_capture)(world, CN_REFUSE, &broken));
    run_steps(world, 1);
    assert_int_equal(count_breaks(world), 0);

    assert_ok(world, CN(checkpoint_restore)(world, broken));
    assert_vec_near(only_break(world).force, force, 0);
    assert_ok(world, CN(checkpoint_restore)(world, whole));
    assert_int_equal(count_breaks(world), 0);
    assert_false(state_after(weight, ticks - 1).broken);
    assert_true(state_after(weight, 1).broken);
    assert_vec_near(only_break(world).force, force, 0);
    assert_int_equal(CN(world_digest)(world), digest);
    CN(world_destroy)(world);
}

static void a_sleeping_joint_breaks_when_it_is_weakened_and_holds_when_it_is_mended(void **state) {
    (void)state;
    Mounted weight = hang(CN(joint_defaults)(CN_JOINT_POINT), xy(0, -1));
    run_until_asleep(weight.world);
    EDIT_JOINT(weight.world, weight.joint, break_force, 50);
    assert_true(state_after(weight, 10).broken);
    EDIT_JOINT(weight.world, weight.joint, break_force, NO_CAP);
    assert_true(state_after(weight, 1).broken);
    EDIT_JOINT(weight.world, weight.joint, enabled, true);
    assert_false(state_after(weight, 30).broken);
    assert_near(gap_of(weight.world, weight.joint), 0, 1e-3);
    CN(world_destroy)(weight.world);
}

static void breaks_in_one_tick_come_in_key_order(void **state) {
    (void)state;
    enum { COUNT = 19 };
    World *world = make_world(NULL);
    for (uint32_t i = 0; i < COUNT; ++i) {
        JointDef def = CN(joint_defaults)(i % 2 ? CN_JOINT_POINT : CN_JOINT_FIXED);
        def.key = i * 7 % COUNT;
        def.break_force = 0;
        mount(world, weight_at(at(0, 0), 1, 1), def);
    }
    run_steps(world, 1);
    JointBreak events[COUNT];
    uint32_t count;
    assert_ok(world, CN(world_get_joint_breaks)(world, events, COUNT, &count));
    assert_int_equal(count, COUNT);
    for (uint32_t i = 0; i < COUNT; ++i)
        assert_int_equal(events[i].key, i);
    CN(world_destroy)(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ten_hanging_kilograms_report_their_weight_from_the_first_tick_and_in_sleep),
        cmocka_unit_test(ten_kilograms_break_a_joint_of_90_newtons_and_not_one_of_110),
        cmocka_unit_test(the_event_gives_the_reason_and_the_reaction_of_that_tick),
        cmocka_unit_test(a_blow_breaks_by_its_impulse_at_any_tick_rate),
        cmocka_unit_test(a_break_and_its_event_rewind_and_happen_again),
        cmocka_unit_test(a_sleeping_joint_breaks_when_it_is_weakened_and_holds_when_it_is_mended),
        cmocka_unit_test(breaks_in_one_tick_come_in_key_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
