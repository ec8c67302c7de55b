// Kinematic bodies, driven by velocity or by target.
#include "world/edits.h"
#include "world/specimens.h"

static BodyId add_kinematic(World *world, ShapeDef shape, Pos position) {
    return add_body(world, body_at(CN_KINEMATIC, position), shape);
}

static void aim(World *world, BodyId body, Pos position, Attitude rotation) {
    assert_ok(world, CN(body_set_target)(world, body, position, rotation));
}

static void a_kinematic_body_keeps_its_velocity_whatever_it_meets(void **state) {
    (void)state;
    World *world = make_world(NULL);
    add_static(world, cube(1), at(3, 0));
    add_kinematic(world, cube(1), at(6, 0));
    BodyDef def = body_at(CN_KINEMATIC, at(0, 0));
    def.linear_velocity = xy(5, 0);
    def.angular_velocity = about_z(1);
    def.linear_damping = def.angular_damping = 5;
    def.locks = CN_LOCK_X;
    BodyId body = add_body(world, def, cube(0.5f));
    EDIT_COLLIDER(world, add_dynamic(world, ball(0.5f), at(1.1, 0.3)), density, 1e6f, CN_WAKE);
    run_steps(world, 120);
    assert_pos_near(position_of(world, body), at(10, 0), 1e-4);
    assert_near(angle_between(rotation_of(world, body), turned(2)), 0, 1e-4);
    assert_vec_near(velocity_of(world, body), xy(5, 0), 0);
    CN(world_destroy)(world);
}

static void a_target_is_reached_exactly_in_a_step_of_any_length(void **state) {
    (void)state;
    Random random = {11};
    World *world = make_world(NULL);
    ColliderDef piece = collider_of(block(1, 0.2f));
    piece.offset = xy(0.5f, 1);
    BodyId body = add_compound(world, body_at(CN_KINEMATIC, at(1e5, 0)), &piece, 1);
    for (int i = 0; i < 100; ++i) {
        float seconds = i % 2 ? TICK : random_float(&random, 0.01f, 0.2f);
        Pos start = mass_of(world, body).centre, goal = pos_add(position_of(world, body), random_vec(&random, 1));
        Spin turn = random_spin(&random, 1);
        Attitude attitude = attitude_of(rot_mul(rot_from_turn(turn), rot_from_attitude(rotation_of(world, body))));
        aim(world, body, goal, attitude);
        assert_ok(world, i % 2 ? CN(world_step)(world) : CN(world_step_by)(world, seconds));
        BodyState reached = body_state_of(world, body);
        assert_pos_near(reached.position, goal, 0);
        assert_near(angle_between(reached.rotation, attitude), 0, 1e-6);
        assert_vec_near(reached.linear_velocity, vec_scale(pos_sub(mass_of(world, body).centre, start), 1 / seconds),
                        1e-3);
        assert_spin_near(reached.angular_velocity, spin_scale(turn, 1 / seconds), 1e-3);
        assert_int_equal(reached.teleports, 0);
    }
    CN(world_destroy)(world);
}

static void a_body_stops_at_its_last_target_and_sleeps(void **state) {
    (void)state;
    World *world = make_world(NULL);
    BodyId body = add_kinematic(world, cube(0.5f), at(0, 0));
    run_until_asleep(world);
    aim(world, body, at(9, 9), turned(2));
    aim(world, body, at(1, 0), turned(0.5f));
    run_steps(world, 2);
    assert_vec_near(velocity_of(world, body), xy(0, 0), 0);
    assert_spin_near(spin_of(world, body), STILL, 0);
    run_until_asleep(world);
    assert_pos_near(position_of(world, body), at(1, 0), 0);
    assert_true(attitude_equal(rotation_of(world, body), turned(0.5f)));
    CN(world_destroy)(world);
}

static void a_target_beyond_the_speed_limit_is_reached_and_reported(void **state) {
    (void)state;
    World *world = make_world(NULL);
    BodyId body = add_kinematic(world, cube(0.5f), at(0, 0));
    aim(world, body, at(1000, 0), UPRIGHT);
    run_steps(world, 1);
    assert_pos_near(position_of(world, body), at(1000, 0), 0);
    assert_int_equal(profile_of(world).clamped_bodies, 1);
    BodyId rider = add_dynamic(world, cube(0.5f), at(1000, 1));
    run_until_asleep(world);
    assert_pos_near(position_of(world, rider), at(1000, 1), SLOP);
    CN(world_destroy)(world);
}

static void the_later_of_a_velocity_and_a_target_wins(void **state) {
    (void)state;
    World *world = make_world(NULL);
    BodyId body = add_kinematic(world, cube(0.5f), at(0, 0));
    aim(world, body, at(0, 5), UPRIGHT);
    set_velocity(world, body, xy(6, 0), STILL);
    run_steps(world, 10);
    assert_pos_near(position_of(world, body), at(1, 0), 1e-5);
    aim(world, body, at(1, 0.1), UPRIGHT);
    run_steps(world, 1);
    set_velocity(world, body, velocity_of(world, body), STILL);
    run_steps(world, 9);
    assert_pos_near(position_of(world, body), at(1, 1), 1e-4);
    Pos here = position_of(world, body);
    aim(world, body, here, UPRIGHT);
    run_steps(world, 5);
    assert_pos_near(position_of(world, body), here, 0);
    CN(world_destroy)(world);
}

static void a_paddle_driven_by_targets_pushes_a_sleeping_crate(void **state) {
    (void)state;
    World *world = make_world(NULL);
    add_floor(world);
    BodyId crate = add_dynamic(world, cube(0.5f), at(2, 0.5)), paddle = add_kinematic(world, cube(0.5f), at(0, 0.5));
    run_until_asleep(world);
    for (int i = 1; i <= 120; ++i) {
        aim(world, paddle, at(2.0 * i / 60, 0.5), UPRIGHT);
        run_steps(world, 1);
        assert_true(position_of(world, crate).x - position_of(world, paddle).x > 1 - 2 * SLOP);
    }
    assert_pos_near(position_of(world, crate), at(5, 0.5), 0.02);
    assert_vec_near(velocity_of(world, crate), xy(2, 0), 0.02);
    CN(world_destroy)(world);
}

static void a_far_target_strikes_what_is_in_the_way_whatever_edits_follow_it(void **state) {
    (void)state;
    for (int edit = 0; edit < 5; ++edit) {
        World *world = make_empty_space();
        BodyId struck = add_dynamic(world, ball(0.25f), at(2, 0)), paddle = add_kinematic(world, cube(0.25f), at(0, 0));
        run_steps(world, 1);
        aim(world, paddle, at(4, 0), UPRIGHT);
        ColliderDef piece = collider_of(ball(0.1f));
        if (edit == 1)
            EDIT_COLLIDER(world, paddle, friction, 0, CN_WAKE);
        else if (edit == 2)
            teleport(world, paddle, at(0.1, 0), CN_WAKE);
        else if (edit == 3)
            assert_ok(world, CN(collider_create)(world, paddle, &piece, CN_WAKE, NULL));
        else if (edit == 4)
            EDIT_BODY(world, paddle, mass, 3, CN_WAKE);
        run_steps(world, 1);
        assert_pos_near(position_of(world, paddle), at(4, 0), 0);
        assert_true(position_of(world, struck).x > 4);
        CN(world_destroy)(world);
    }
}

static void a_platform_driven_by_targets_carries_a_stack_out_and_back(void **state) {
    (void)state;
    for (int timed = 0; timed < 2; ++timed) {
        World *world = make_world(NULL);
        BodyId platform = add_kinematic(world, block(2, 0.5f), at(0, -0.5)), riders[2];
        add_stack(world, 0, 2, riders);
        run_until_asleep(world);
        Random random = {2};
        for (double time = 0; time < 2 * HALF_TURN;) {
            float seconds = timed ? random_float(&random, 0.008f, 0.03f) : TICK;
            time += seconds;
            double travel = 1 - cos(time);
            aim(world, platform, at(travel, travel - 0.5), UPRIGHT);
            assert_ok(world, CN(world_step_by)(world, seconds));
            assert_pos_near(position_of(world, riders[1]), at(travel, travel + 1.5), 0.03);
        }
        run_until_asleep(world);
        CN(world_destroy)(world);
    }
}

static void a_very_slow_platform_keeps_its_riders_awake(void **state) {
    (void)state;
    for (int by_target = 0; by_target < 2; ++by_target) {
        World *world = make_world(NULL);
        BodyId platform = add_kinematic(world, block(2, 0.5f), at(0, -0.5)), riders[2];
        add_stack(world, 0, 2, riders);
        run_until_asleep(world);
        Pos start = position_of(world, riders[1]);
        if (!by_target)
            set_velocity(world, platform, xy(0.004f, -0.002f), STILL);
        for (int i = 1; i <= 300; ++i) {
            if (by_target)
                aim(world, platform, at(0.004 * i / 60, -0.5 - 0.002 * i / 60), UPRIGHT);
            run_steps(world, 1);
            assert_int_equal(info_of(world).awake_body_count, 3);
        }
        assert_pos_near(position_of(world, riders[1]), pos_add(start, xy(0.02f, -0.01f)), 1e-3);
        set_velocity(world, platform, xy(0, 0), STILL);
        run_until_asleep(world);
        CN(world_destroy)(world);
    }
}

static void riders_sleep_on_a_platform_that_is_aimed_where_it_is(void **state) {
    (void)state;
    World *world = make_world(NULL);
    BodyId platform = add_kinematic(world, block(2, 0.5f), at(0, -0.6));
    add_stack(world, 0, 2, NULL);
    for (int i = 0; i < 240; ++i) {
        aim(world, platform, at(0, -0.59), turned(0.01f));
        run_steps(world, 1);
    }
    assert_int_equal(info_of(world).awake_body_count, 0);
    CN(world_destroy)(world);
}

static void a_turning_drum_drags_what_touches_it(void **state) {
    (void)state;
    World *world = make_world(NULL);
    BodyId drum = add_kinematic(world, ball(2), at(0, -2));
    BodyDef def = body_at(CN_DYNAMIC, at(0, 0.5));
    def.locks = CN_LOCK_X;
    BodyId roller = add_body(world, def, ball(0.5f));
    set_velocity(world, drum, xy(0, 0), about_z(1));
    run_steps(world, 120);
    assert_spin_near(spin_of(world, roller), about_z(-4), 0.05);
    assert_pos_near(position_of(world, roller), at(0, 0.5), SLOP);
    CN(world_destroy)(world);
}

// The ball is 2,000 km out, where the plane rises by 200 km in a second. After 88 steps it is two ticks away.
static void a_tilting_plane_meets_what_is_far_along_it(void **state) {
    (void)state;
    World *world = make_empty_space();
    set_velocity(world, add_kinematic(world, CN(plane)(), at(0, 0)), xy(0, 0), about_z(0.1f));
    add_dynamic(world, ball(1), at(2e6, 3e5));
    run_steps(world, 88);
    assert_int_equal(info_of(world).pair_count, 1);
    CN(world_destroy)(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_kinematic_body_keeps_its_velocity_whatever_it_meets),
        cmocka_unit_test(a_target_is_reached_exactly_in_a_step_of_any_length),
        cmocka_unit_test(a_body_stops_at_its_last_target_and_sleeps),
        cmocka_unit_test(a_target_beyond_the_speed_limit_is_reached_and_reported),
        cmocka_unit_test(the_later_of_a_velocity_and_a_target_wins),
        cmocka_unit_test(a_paddle_driven_by_targets_pushes_a_sleeping_crate),
        cmocka_unit_test(a_far_target_strikes_what_is_in_the_way_whatever_edits_follow_it),
        cmocka_unit_test(a_platform_driven_by_targets_carries_a_stack_out_and_back),
        cmocka_unit_test(a_very_slow_platform_keeps_its_riders_awake),
        cmocka_unit_test(riders_sleep_on_a_platform_that_is_aimed_where_it_is),
        cmocka_unit_test(a_turning_drum_drags_what_touches_it),
        cmocka_unit_test(a_tilting_plane_meets_what_is_far_along_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
