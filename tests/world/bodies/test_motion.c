// Forces, impulses, damping, gravity scale, locks and teleports.
#include "world/edits.h"
#include "world/specimens.h"

// Of a metre cube at the default density.
#define MASS 1000.0f
#define MOMENT (MASS / 6)

static void forces_add_up_and_act_for_the_next_successful_step_only(void **state) {
    (void)state;
    World *world = make_empty_space();
    BodyId body = add_dynamic(world, cube(0.5f), at(3, 4));
    assert_ok(world, CN(body_add_force)(world, body, xy(60 * MASS, 0), CN_WAKE));
    assert_ok(world, CN(body_add_force_at)(world, body, xy(0, 30 * MASS), at(4, 4), CN_WAKE));
    assert_ok(world, CN(body_add_torque)(world, body, about_z(-60 * MOMENT), CN_WAKE));
    assert_vec_near(velocity_of(world, body), xy(0, 0), 0);
    assert_refused(world, CN(world_step_by)(world, -1), CN_INVALID_ARGUMENT, "seconds");
    for (int i = 0; i < 3; ++i) {
        run_steps(world, 1);
        assert_vec_near(velocity_of(world, body), xy(1, 0.5f), 1e-5);
        assert_spin_near(spin_of(world, body), about_z(2), 1e-5);
    }
    assert_ok(world, CN(body_add_force)(world, body, xy(-10 * MASS, 0), CN_WAKE));
    assert_ok(world, CN(world_step_by)(world, 0.1f));
    assert_vec_near(velocity_of(world, body), xy(0, 0.5f), 1e-5);
    CN(world_destroy)(world);
}

static void a_force_outlasts_other_edits_before_its_step(void **state) {
    (void)state;
    World *world = make_empty_space();
    BodyId body = add_dynamic(world, cube(0.5f), at(0, 0));
    assert_ok(world, CN(body_add_force)(world, body, xy(60 * MASS, 0), CN_WAKE));
    EDIT_BODY(world, body, mass, 2 * MASS, CN_WAKE);
    EDIT_COLLIDER(world, body, friction, 0, CN_WAKE);
    teleport(world, body, at(5, 5), CN_WAKE);
    run_steps(world, 2);
    assert_vec_near(velocity_of(world, body), xy(0.5f, 0), 1e-5);
    CN(world_destroy)(world);
}

static void a_lasting_force_acts_in_every_step_until_it_is_changed(void **state) {
    (void)state;
    World *world = make_empty_space();
    BodyDef def = CN(body_defaults)();
    def.lasting_force = xy(2 * MASS, 0);
    def.lasting_torque = about_z(3 * MOMENT);
    BodyId body = add_body(world, def, cube(0.5f));
    assert_ok(world, CN(body_add_force)(world, body, xy(0, 60 * MASS), CN_WAKE));
    assert_vec_near(body_def_of(world, body).lasting_force, def.lasting_force, 0);
    run_steps(world, 60);
    assert_vec_near(velocity_of(world, body), xy(2, 1), 1e-4);
    assert_spin_near(spin_of(world, body), about_z(3), 1e-4);
    EDIT_BODY(world, body, lasting_force, xy(0, 0), CN_WAKE);
    run_steps(world, 60);
    assert_vec_near(velocity_of(world, body), xy(2, 1), 1e-4);
    assert_spin_near(spin_of(world, body), about_z(6), 2e-4);
    CN(world_destroy)(world);
}

static void a_new_body_takes_impulses_at_once(void **state) {
    (void)state;
    World *world = make_empty_space();
    BodyId body = add_dynamic(world, cube(0.5f), at(1e5, 4));
    assert_ok(world, CN(body_add_impulse)(world, body, xy(2 * MASS, 0), CN_WAKE));
    assert_vec_near(velocity_of(world, body), xy(2, 0), 1e-6);
    assert_spin_near(spin_of(world, body), STILL, 0);
    assert_ok(world, CN(body_add_angular_impulse)(world, body, about_z(MOMENT), CN_WAKE));
    assert_spin_near(spin_of(world, body), about_z(1), 1e-6);
    assert_ok(world, CN(body_add_impulse_at)(world, body, xy(0, MASS), at(1e5 - 0.001, 7), CN_WAKE));
    assert_vec_near(velocity_of(world, body), xy(2, 1), 1e-6);
    assert_spin_near(spin_of(world, body), about_z(0.994f), 1e-6);
    CN(world_destroy)(world);
}

static void a_crate_moves_only_when_the_force_beats_friction(void **state) {
    (void)state;
    for (int strong = 0; strong < 2; ++strong) {
        World *world = make_world(NULL);
        add_floor(world);
        BodyId body = add_dynamic(world, block(1, 0.25f), at(0, 0.25));
        run_until_asleep(world);
        float pull = FRICTION * GRAVITY * (strong ? 1.1f : 0.9f), mass = mass_of(world, body).mass;
        for (int i = 0; i < 60; ++i) {
            assert_ok(world, CN(body_add_force)(world, body, xy(pull * mass, 0), CN_WAKE));
            run_steps(world, 1);
        }
        assert_vec_near(velocity_of(world, body), xy(strong ? pull - FRICTION * GRAVITY : 0, 0), 0.02);
        CN(world_destroy)(world);
    }
}

static void damping_is_exponential_decay_at_any_tick_rate(void **state) {
    (void)state;
    static const float rates[] = {0.1f, 2, 12}, tick_rates[] = {10, 60, 240};
    for (size_t i = 0; i < COUNT_OF(rates) * COUNT_OF(tick_rates); ++i) {
        float rate = rates[i % 3], tick_rate = tick_rates[i / 3];
        World *world = make_empty_space();
        EDIT_WORLD(world, tick_rate, tick_rate, CN_WAKE);
        BodyDef def = CN(body_defaults)();
        def.linear_velocity = xy(10, 0);
        def.angular_velocity = about_z(8);
        def.linear_damping = rate;
        def.angular_damping = rate / 2;
        BodyId body = add_body(world, def, cube(0.5f));
        run_steps(world, (uint32_t)tick_rate / 2);
        assert_near(velocity_of(world, body).x / (10 * expf(-rate / 2)), 1, 1e-3);
        assert_near(z_of(spin_of(world, body)) / (8 * expf(-rate / 4)), 1, 1e-3);
        CN(world_destroy)(world);
    }
}

static void a_damped_fall_reaches_gravity_over_the_rate(void **state) {
    (void)state;
    static const float rates[] = {10, 1000, 1e6f};
    for (size_t i = 0; i < COUNT_OF(rates); ++i) {
        World *world = make_world(NULL);
        BodyDef def = CN(body_defaults)();
        def.linear_damping = rates[i];
        def.can_sleep = false;
        BodyId body = add_body(world, def, ball(0.5f));
        run_steps(world, 90);
        assert_near(velocity_of(world, body).y * rates[i], -GRAVITY, 1e-2);
        CN(world_destroy)(world);
    }
}

static void gravity_scale_multiplies_the_pull(void **state) {
    (void)state;
    static const float scales[] = {0, 0.5f, -2};
    for (size_t i = 0; i < COUNT_OF(scales); ++i) {
        World *world = make_world(NULL);
        BodyId body = add_dynamic(world, ball(0.5f), at(0, 0));
        EDIT_BODY(world, body, gravity_scale, scales[i], CN_WAKE);
        run_steps(world, 60);
        assert_vec_near(velocity_of(world, body), xy(0, -GRAVITY * scales[i]), 1e-3);
        CN(world_destroy)(world);
    }
}

static void a_wheel_turns_at_150_radians_a_second(void **state) {
    (void)state;
    World *world = make_world(NULL);
    add_static(world, block(500, 1), at(0, -1));
    BodyDef def = body_at(CN_DYNAMIC, at(0, 0.3));
    def.linear_velocity = xy(45, 0);
    def.angular_velocity = about_z(-150);
    BodyId wheel = add_body(world, def, ball(0.3f));
    def.gravity_scale = 0;
    def.position.y = 5;
    BodyId free_wheel = add_body(world, def, block(0.3f, 0.1f));
    run_steps(world, 120);
    assert_spin_near(spin_of(world, wheel), about_z(-150), 0.5);
    assert_pos_near(position_of(world, wheel), at(90, 0.3), 0.2);
    assert_near(position_of(world, wheel).y, 0.3, SLOP);
    assert_spin_near(spin_of(world, free_wheel), about_z(-150), 0.01);
    assert_near(angle_between(rotation_of(world, free_wheel), turned(-300)), 0, 0.01);
    CN(world_destroy)(world);
}

static Vec without_axes(Vec v, uint32_t locks) {
    float axes[DIMENSION];
    for (int axis = 0; axis < DIMENSION; ++axis)
        axes[axis] = locks >> axis & 1 ? 0 : vec_axis(v, axis);
    return vec_from_axes(axes);
}

static void locks_stop_their_axes_and_leave_the_others_free(void **state) {
    (void)state;
    for (uint32_t all = 0; all < 2u << DIMENSION; ++all) {
        World *world = make_empty_space();
        EDIT_WORLD(world, gravity, vec_splat(1), CN_WAKE);
        BodyDef def = CN(body_defaults)();
        def.locks = all >> 1;
        def.lock_rotation = all & 1;
        def.linear_velocity = vec_splat(2);
        def.angular_velocity = about_z(1);
        def.lasting_force = vec_splat(4 * MASS);
        def.lasting_torque = about_z(2 * MOMENT);
        BodyId body = add_body(world, def, cube(0.5f));
        assert_ok(world, CN(body_add_impulse)(world, body, vec_splat(8 * MASS), CN_WAKE));
        assert_ok(world, CN(body_add_angular_impulse)(world, body, about_z(4 * MOMENT), CN_WAKE));
        run_steps(world, 60);
        assert_vec_near(velocity_of(world, body), without_axes(vec_splat(15), def.locks), 1e-3);
        assert_spin_near(spin_of(world, body), about_z(def.lock_rotation ? 0 : 7), 1e-3);
        Vec travel = pos_sub(position_of(world, body), at(0, 0));
        assert_vec_near(travel, without_axes(travel, def.locks), 0);
        set_velocity(world, body, vec_splat(3), about_z(3));
        assert_vec_near(velocity_of(world, body), without_axes(vec_splat(3), def.locks), 0);
        CN(world_destroy)(world);
    }
}

static void locks_hold_under_blows_and_against_the_floor(void **state) {
    (void)state;
    Random random = {5};
    for (uint32_t trial = 2; trial < 4u << DIMENSION; ++trial) {
        uint32_t all = trial / 2;
        bool sunk = trial % 2;
        World *world = make_world(NULL);
        add_floor(world);
        BodyDef def = body_at(CN_DYNAMIC, at(0, sunk ? 0.49 : 0.5));
        def.locks = all >> 1;
        def.lock_rotation = all & 1;
        BodyId body = add_body(world, def, cube(0.5f));
        BodyId striker = add_dynamic(world, ball(0.3f), pos_add(at(-2, 0.9), random_vec(&random, 0.1f)));
        set_velocity(world, striker, xy(15, 0), STILL);
        float farthest = 0;
        for (int i = 0; i < 60; ++i) {
            run_steps(world, 1);
            Vec travel = pos_sub(position_of(world, body), def.position);
            assert_vec_near(travel, without_axes(travel, def.locks), 0);
            farthest = fmaxf(farthest, travel.x);
            assert_between(travel.y, -0.01, 0.5);
            assert_between(vec_length(velocity_of(world, body)), 0, 15);
        }
        assert_true(!def.lock_rotation || attitude_equal(rotation_of(world, body), UPRIGHT));
        // One that cannot rise is wedged by friction if it is sunk in the floor, or if the blow can tip it.
        bool jammed = (def.locks & CN_LOCK_Y) && (sunk || !def.lock_rotation);
        assert_true(jammed || (def.locks & CN_LOCK_X) || farthest > 0.05f);
        CN(world_destroy)(world);
    }
}

static void a_locked_box_slides_as_far_as_friction_allows_and_rests(void **state) {
    (void)state;
    for (int i = 0; i < 2; ++i) {
        World *world = make_world(NULL);
        add_floor(world);
        BodyDef def = body_at(CN_DYNAMIC, at(0, 1));
        def.lock_rotation = true;
        def.locks = i && DIMENSION == 3 ? CN_LOCK_Z : 0;
        def.linear_velocity = xy(6, 0);
        BodyId body = add_body(world, def, block(0.2f, 1));
        run_until_asleep(world);
        assert_near(position_of(world, body).x, 36 / (2 * FRICTION * GRAVITY), 0.05);
        assert_near(position_of(world, body).y, 1, SLOP);
        CN(world_destroy)(world);
    }
}

static void a_body_on_a_rail_is_lifted_by_a_wedge_and_held_by_it(void **state) {
    (void)state;
    World *world = make_world(NULL);
    BodyDef def = body_at(CN_KINEMATIC, at(0, 0));
    def.rotation = turned(0.3f);
    BodyId wedge = add_body(world, def, block(10, 0.5f));
    def = body_at(CN_DYNAMIC, at(0, 1 / cos(0.3)));
    def.locks = CN_LOCK_X;
    BodyId follower = add_body(world, def, ball(0.5f));
    run_until_asleep(world);
    assert_pos_near(position_of(world, follower), def.position, SLOP);
    set_velocity(world, wedge, xy(-1, 0), STILL);
    run_steps(world, 120);
    assert_pos_near(position_of(world, follower), at(0, def.position.y + 2 * tan(0.3)), 2 * SLOP);
    CN(world_destroy)(world);
}

static void a_lock_set_live_stops_its_axis_and_lifting_it_frees_it(void **state) {
    (void)state;
    World *world = make_world(NULL);
    BodyId body = add_dynamic(world, cube(0.5f), at(0, 0));
    set_velocity(world, body, xy(1, 2), about_z(3));
    EDIT_BODY(world, body, locks, CN_LOCK_Y, CN_WAKE);
    EDIT_BODY(world, body, lock_rotation, true, CN_WAKE);
    run_steps(world, 60);
    assert_pos_near(position_of(world, body), at(1, 0), 1e-5);
    assert_spin_near(spin_of(world, body), STILL, 0);
    EDIT_BODY(world, body, locks, 0, CN_WAKE);
    run_steps(world, 60);
    assert_vec_near(velocity_of(world, body), xy(1, -GRAVITY), 1e-3);
    CN(world_destroy)(world);
}

static void a_teleport_keeps_velocity_and_raises_the_counter(void **state) {
    (void)state;
    World *world = make_empty_space();
    add_static(world, block(0.1f, 5), at(5, 0));
    BodyId body = add_dynamic(world, cube(0.5f), at(0, 0));
    set_velocity(world, body, xy(3, 0), about_z(1));
    run_steps(world, 5);
    assert_int_equal(body_state_of(world, body).teleports, 0);
    assert_ok(world, CN(body_teleport)(world, body, at(10, 1), turned(1), CN_WAKE));
    assert_pos_near(position_of(world, body), at(10, 1), 0);
    assert_int_equal(body_state_of(world, body).teleports, 1);
    run_steps(world, 60);
    assert_pos_near(position_of(world, body), at(13, 1), 1e-4);
    assert_near(angle_between(rotation_of(world, body), turned(2)), 0, 1e-4);
    EDIT_BODY(world, body, rotation, UPRIGHT, CN_WAKE);
    assert_int_equal(body_state_of(world, body).teleports, 2);
    CN(world_destroy)(world);
}

static void a_teleported_body_leaves_its_old_contacts_and_finds_new_ones(void **state) {
    (void)state;
    World *world = make_world(NULL);
    add_floor(world);
    add_static(world, block(1, 0.5f), at(20, 4.5));
    BodyId stack[3];
    add_stack(world, 0, 3, stack);
    run_steps(world, 20);
    teleport(world, stack[0], at(20, 5.5), CN_WAKE);
    run_steps(world, 1);
    assert_vec_near(velocity_of(world, stack[0]), xy(0, 0), 0.05);
    assert_near(velocity_of(world, stack[1]).y, -GRAVITY * TICK, 0.02);
    run_until_asleep(world);
    assert_pos_near(position_of(world, stack[0]), at(20, 5.5), SLOP);
    CN(world_destroy)(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(forces_add_up_and_act_for_the_next_successful_step_only),
        cmocka_unit_test(a_force_outlasts_other_edits_before_its_step),
        cmocka_unit_test(a_lasting_force_acts_in_every_step_until_it_is_changed),
        cmocka_unit_test(a_new_body_takes_impulses_at_once),
        cmocka_unit_test(a_crate_moves_only_when_the_force_beats_friction),
        cmocka_unit_test(damping_is_exponential_decay_at_any_tick_rate),
        cmocka_unit_test(a_damped_fall_reaches_gravity_over_the_rate),
        cmocka_unit_test(gravity_scale_multiplies_the_pull),
        cmocka_unit_test(a_wheel_turns_at_150_radians_a_second),
        cmocka_unit_test(locks_stop_their_axes_and_leave_the_others_free),
        cmocka_unit_test(locks_hold_under_blows_and_against_the_floor),
        cmocka_unit_test(a_locked_box_slides_as_far_as_friction_allows_and_rests),
        cmocka_unit_test(a_body_on_a_rail_is_lifted_by_a_wedge_and_held_by_it),
        cmocka_unit_test(a_lock_set_live_stops_its_axis_and_lifting_it_frees_it),
        cmocka_unit_test(a_teleport_keeps_velocity_and_raises_the_counter),
        cmocka_unit_test(a_teleported_body_leaves_its_old_contacts_and_finds_new_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
