// Velocity and position motors, on every freedom that has them.
#include "support/joints.h"

static const Freedom *freedom;

static Track make_driven_track(cn_motor motor, uint32_t substeps) {
    Track track = make_track(freedom);
    EDIT_WORLD(track.mounted.world, substeps, substeps, CN_WAKE);
    set_motor(track, motor);
    return track;
}

static void an_uncapped_motor_takes_up_each_new_speed_in_one_tick(void **state) {
    (void)state;
    Track track = make_driven_track(cn_velocity_motor(3, NO_CAP), 4);
    set_load(track, -500);
    assert_near(read_after(track, 1).speed, 3, 1e-3);
    assert_near(read_after(track, 59).position, 3, 1e-3);
    set_motor(track, cn_velocity_motor(-1, NO_CAP));
    assert_near(read_after(track, 1).speed, -1, 1e-3);
    destroy_track(track);
}

static void a_cap_holds_whatever_the_substep_count(void **state) {
    (void)state;
    const cn_motor motors[] = {cn_velocity_motor(100, 6), cn_position_motor(30, 6)};
    for (size_t i = 0; i < COUNT_OF(motors); ++i) {
        for (uint32_t substeps = 1; substeps <= 16; substeps *= 4) {
            Track track = make_driven_track(motors[i], substeps);
            Reading reading = read_after(track, 60);
            assert_near(reading.speed, 6 / INERTIA, 1e-3);
            assert_near(reading.effort, 6, 1e-3);
            destroy_track(track);
        }
    }
}

static void a_motor_that_is_off_or_capped_at_zero_exerts_nothing(void **state) {
    (void)state;
    cn_motor motors[] = {cn_velocity_motor(5, NO_CAP), cn_velocity_motor(5, 0), cn_position_motor(5, 0)};
    motors[0].mode = CN_MOTOR_OFF;
    for (size_t i = 0; i < COUNT_OF(motors); ++i) {
        Track track = make_driven_track(cn_velocity_motor(1, NO_CAP), 4);
        set_load(track, -2);
        read_after(track, 5);
        set_motor(track, motors[i]);
        Reading reading = read_after(track, 30);
        assert_near(reading.speed, 1 - 2 / INERTIA * 0.5, 1e-3);
        assert_near(reading.effort, 0, 1e-4);
        destroy_track(track);
    }
}

// It stops in v^2 / 2a, to within half a substep's travel.
static void a_motor_at_speed_zero_is_a_brake_that_slips_at_its_cap(void **state) {
    (void)state;
    Track track = make_driven_track(cn_velocity_motor(0, 6), 4);
    set_speed(track, 3);
    double stop = read_after(track, 70).position;
    assert_near(stop, 1.5, 3 * TICK / 8 + 1e-3);
    set_load(track, 5.9f);
    assert_near(read_after(track, 60).position, stop, 1e-4);
    set_load(track, 8);
    assert_near(read_after(track, 60).speed, (8 - 6) / INERTIA, 1e-3);
    destroy_track(track);
}

static void a_limit_wins_over_an_uncapped_motor(void **state) {
    (void)state;
    const cn_motor motors[] = {cn_velocity_motor(50, NO_CAP), cn_position_motor(20, NO_CAP)};
    for (size_t i = 0; i < COUNT_OF(motors) && freedom->limits; ++i) {
        for (uint32_t substeps = 1; substeps <= 16; substeps *= 4) {
            Track track = make_driven_track(motors[i], substeps);
            set_limits(track, -1, 1);
            assert_near(peak_within(track, 30), 1, 1e-3);
            assert_near(read_after(track, 0).speed, 0, 1e-3);
            set_motor(track, cn_velocity_motor(-1, NO_CAP));
            assert_near(read_after(track, 30).position, 0.5, 1e-3);
            destroy_track(track);
        }
    }
}

// No motor is faster than one that accelerates for half of the way and brakes for the rest: 2 sqrt(d / a) = 2 s.
static void a_capped_position_motor_brakes_in_time(void **state) {
    (void)state;
    Track track = make_driven_track(cn_position_motor(3, 6), 4);
    assert_true(peak_within(track, 110) < 3);
    assert_near(peak_within(track, 70), 3, 5e-3);
    assert_near(read_after(track, 0).position, 3, 1e-3);
    destroy_track(track);
}

static void a_position_motor_keeps_to_its_top_speed(void **state) {
    (void)state;
    cn_motor motor = cn_position_motor(-2, NO_CAP);
    motor.max_speed = 1.5f;
    Track track = make_driven_track(motor, 4);
    assert_near(read_after(track, 60).position, -1.5, 1e-3);
    assert_near(read_after(track, 40).position, -2, 1e-3);
    destroy_track(track);
}

// Critically damped at omega = 4, it is at 1 - (1 + omega t) e^(-omega t). A load F then moves it by F / k.
static void a_position_motor_has_the_stiffness_and_damping_that_it_is_given(void **state) {
    (void)state;
    cn_motor motor = cn_position_motor(1, NO_CAP);
    motor.stiffness = INERTIA * 4 * 4;
    motor.damping = 2 * INERTIA * 4;
    Track track = make_driven_track(motor, 4);
    assert_near(read_after(track, 30).position, 1 - 3 * exp(-2), 5e-3);
    set_load(track, 8);
    assert_near(read_after(track, 180).position, 1 + 8 / motor.stiffness, 1e-3);
    destroy_track(track);
}

static void a_working_motor_keeps_its_body_awake_however_slow_it_is(void **state) {
    (void)state;
    cn_motor motors[] = {cn_velocity_motor(5e-4f, 10), cn_position_motor(1, 10)};
    motors[1].max_speed = 5e-4f;
    for (size_t i = 0; i < COUNT_OF(motors); ++i) {
        Track track = make_driven_track(motors[i], 4);
        EDIT_WORLD(track.mounted.world, sleep, true, CN_WAKE);
        assert_near(read_after(track, 120).position, 1e-3, 2e-5);
        assert_false(is_asleep(track.mounted.world, track.mounted.body));
        destroy_track(track);
    }
}

static void a_motor_that_has_braked_or_arrived_or_met_a_limit_lets_its_body_sleep(void **state) {
    (void)state;
    Track track = make_driven_track(cn_velocity_motor(0, 10), 4);
    EDIT_WORLD(track.mounted.world, sleep, true, CN_WAKE);
    set_load(track, 3);
    run_until_asleep(track.mounted.world);
    set_motor(track, cn_position_motor(1, 10));
    run_until_asleep(track.mounted.world);
    assert_near(read_after(track, 0).position, 1, 1e-3);
    if (freedom->limits) {
        set_limits(track, 0, 2);
        set_motor(track, cn_velocity_motor(2, 10));
        run_until_asleep(track.mounted.world);
        assert_near(read_after(track, 0).position, 2, 1e-3);
    }
    destroy_track(track);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_uncapped_motor_takes_up_each_new_speed_in_one_tick),
        cmocka_unit_test(a_cap_holds_whatever_the_substep_count),
        cmocka_unit_test(a_motor_that_is_off_or_capped_at_zero_exerts_nothing),
        cmocka_unit_test(a_motor_at_speed_zero_is_a_brake_that_slips_at_its_cap),
        cmocka_unit_test(a_limit_wins_over_an_uncapped_motor),
        cmocka_unit_test(a_capped_position_motor_brakes_in_time),
        cmocka_unit_test(a_position_motor_keeps_to_its_top_speed),
        cmocka_unit_test(a_position_motor_has_the_stiffness_and_damping_that_it_is_given),
        cmocka_unit_test(a_working_motor_keeps_its_body_awake_however_slow_it_is),
        cmocka_unit_test(a_motor_that_has_braked_or_arrived_or_met_a_limit_lets_its_body_sleep),
    };
    int failures = 0;
    while (next_freedom(&freedom, offsetof(Freedom, motor)))
        failures += cmocka_run_group_tests(tests, NULL, NULL);
    return failures > 0;
}
