// Limits, on every freedom that has them.
#include "support/joints.h"

static const Freedom *freedom;

static void limits_exert_nothing_until_they_are_reached_and_then_stop_the_body_dead(void **state) {
    (void)state;
    for (int way = -1; way <= 1; way += 2) {
        Track track = make_track(freedom);
        set_limits(track, -1.01f, 1.01f);
        set_speed(track, 2.0f * (float)way);
        Reading reading = read_after(track, 30);
        assert_near(reading.position, way, 1e-3);
        assert_near(reading.speed, 2 * way, 1e-5);
        assert_near(read_after(track, 1).effort * TICK, -2 * way * INERTIA, 0.01);
        reading = read_after(track, 30);
        assert_near(reading.position, 1.01 * way, 1e-3);
        assert_near(reading.speed, 0, 1e-3);
        destroy_track(track);
    }
}

static void a_fast_body_does_not_overshoot_a_limit(void **state) {
    (void)state;
    Track track = make_track(freedom);
    set_limits(track, -1, 2);
    set_speed(track, 100);
    assert_near(peak_within(track, 10), 2, 1e-3);
    destroy_track(track);
}

static void a_limit_holds_a_load_and_never_pulls(void **state) {
    (void)state;
    Track track = make_track(freedom);
    set_limits(track, -CN_INFINITY, 0.5f);
    set_load(track, 8);
    Reading held = read_after(track, 60);
    assert_near(held.position, 0.5, 1e-3);
    assert_near(held.effort, -8, 0.01);
    set_load(track, -8);
    assert_near(read_after(track, 120).speed, -8 / INERTIA * 2, 0.01);
    destroy_track(track);
}

static void equal_limits_lock(void **state) {
    (void)state;
    Track track = make_track(freedom);
    set_limits(track, 0.25f, 0.25f);
    for (int way = -1; way <= 1; way += 2) {
        set_load(track, 20.0f * (float)way);
        assert_near(read_after(track, 30).position, 0.25, 1e-3);
    }
    destroy_track(track);
}

static void limits_moved_past_a_body_fetch_it_without_throwing_it(void **state) {
    (void)state;
    Track track = make_track(freedom);
    set_limits(track, 2, 5);
    assert_between(read_after(track, 6).position, 0.1, world_def_of(track.mounted.world).joint_closing_speed * 0.101);
    assert_near(peak_within(track, 90), 2, 1e-3);
    destroy_track(track);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(limits_exert_nothing_until_they_are_reached_and_then_stop_the_body_dead),
        cmocka_unit_test(a_fast_body_does_not_overshoot_a_limit),
        cmocka_unit_test(a_limit_holds_a_load_and_never_pulls),
        cmocka_unit_test(equal_limits_lock),
        cmocka_unit_test(limits_moved_past_a_body_fetch_it_without_throwing_it),
    };
    int failures = 0;
    while (next_freedom(&freedom, offsetof(Freedom, limits)))
        failures += cmocka_run_group_tests(tests, NULL, NULL);
    return failures > 0;
}
