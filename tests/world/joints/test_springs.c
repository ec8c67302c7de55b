// Springs, on every freedom that has them.
#include "support/joints.h"

static const Freedom *freedom;

// The stiffness that gives the body a frequency of 1 Hz, and the damping that is then critical.
#define STIFFNESS ((float)(INERTIA * FULL_TURN * FULL_TURN))
#define CRITICAL ((float)(2 * INERTIA * FULL_TURN))

static Track launch(cn_spring spring, float speed) {
    Track track = make_track(freedom);
    set_spring(track, spring);
    set_speed(track, speed);
    return track;
}

static void an_undamped_spring_has_its_period_and_keeps_its_amplitude(void **state) {
    (void)state;
    const cn_spring springs[] = {
        {.stiffness = STIFFNESS}, {.frequency = 1}, {.stiffness = 0.64f * STIFFNESS, .frequency = 0.6f}};
    for (size_t i = 0; i < COUNT_OF(springs); ++i) {
        Track track = launch(springs[i], 3);
        Stopwatch stopwatch = {0};
        for (int tick = 0; tick < 180; ++tick)
            watch(&stopwatch, read_after(track, 1).position);
        assert_near(period_of(&stopwatch), 1, 1e-3);
        assert_near(peak_within(track, 60), 3 / FULL_TURN, 2e-3);
        destroy_track(track);
    }
}

// Each swing is less than the last by the factor exp(-2 pi z / sqrt(1 - z^2)).
static void a_damped_spring_decays_by_its_ratio(void **state) {
    (void)state;
    const cn_spring springs[] = {{STIFFNESS, .damping = 0.1f * CRITICAL}, {.frequency = 1, .damping_ratio = 0.1f}};
    for (size_t i = 0; i < COUNT_OF(springs); ++i) {
        Track track = launch(springs[i], 3);
        double first = peak_within(track, 60);
        assert_near(peak_within(track, 60) / first, exp(-FULL_TURN * 0.1 / sqrt(0.99)), 5e-3);
        destroy_track(track);
    }
}

// The speed falls as exp(-c t / m), so the body goes m v / c in all.
static void without_stiffness_it_is_a_damper(void **state) {
    (void)state;
    Track track = launch((cn_spring){.damping = 3 * INERTIA}, 3);
    assert_near(read_after(track, 20).speed, 3 * exp(-1), 0.01);
    assert_near(read_after(track, 160).position, 1, 0.015);
    destroy_track(track);
}

static void without_stiffness_or_damping_it_exerts_nothing(void **state) {
    (void)state;
    Track track = launch((cn_spring){.damping_ratio = 1, .target = -1}, 2);
    assert_near(read_after(track, 60).position, 2, 1e-3);
    destroy_track(track);
}

static void a_critically_damped_spring_does_not_pass_its_target_and_yields_to_a_load(void **state) {
    (void)state;
    Track track = launch((cn_spring){.frequency = 1, .damping_ratio = 1, .target = 1.5f}, 0);
    assert_near(peak_within(track, 120), 1.5, 1e-3);
    set_load(track, -20);
    Reading reading = read_after(track, 120);
    assert_near(reading.position, 1.5 - 20 / STIFFNESS, 1e-3);
    assert_near(reading.effort, 20, 0.01);
    destroy_track(track);
}

static void a_spring_too_stiff_for_the_substep_gains_no_energy(void **state) {
    (void)state;
    for (int hertz = 10; hertz <= 10000; hertz *= 3) {
        Track track = launch((cn_spring){.frequency = (float)hertz}, 3);
        assert_between(peak_within(track, 30), -1e-4, 1.02 * 3 / (FULL_TURN * hertz) + 1e-4);
        destroy_track(track);
    }
}

static void a_limit_wins_over_a_stiff_spring(void **state) {
    (void)state;
    if (!freedom->limits)
        return;
    Track track = launch((cn_spring){.stiffness = 1e8f, .target = 2}, 0);
    set_limits(track, -1, 1);
    assert_near(peak_within(track, 30), 1, 1e-3);
    assert_near(read_after(track, 0).position, 1, 1e-3);
    destroy_track(track);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_undamped_spring_has_its_period_and_keeps_its_amplitude),
        cmocka_unit_test(a_damped_spring_decays_by_its_ratio),
        cmocka_unit_test(without_stiffness_it_is_a_damper),
        cmocka_unit_test(without_stiffness_or_damping_it_exerts_nothing),
        cmocka_unit_test(a_critically_damped_spring_does_not_pass_its_target_and_yields_to_a_load),
        cmocka_unit_test(a_spring_too_stiff_for_the_substep_gains_no_energy),
        cmocka_unit_test(a_limit_wins_over_a_stiff_spring),
    };
    int failures = 0;
    while (next_freedom(&freedom, offsetof(Freedom, spring)))
        failures += cmocka_run_group_tests(tests, NULL, NULL);
    return failures > 0;
}
