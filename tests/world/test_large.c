// Worlds so large that their rows are put in order and their pages are given back. Neither may change a result.
#include "support/worlds.h"

enum { COLUMNS = 4500, SETTLING_STEPS = 60 };

// Low stacks, created in a scattered order, that land at once and then all fall asleep.
static World *make_field(const WorldDef *def) {
    World *world = make_world(def);
    add_body(world, body_at(CN_STATIC, at(0, -1)), box_of(vec_add(vec_splat(1), xy(COLUMNS, 0))));
    for (uint32_t i = 0; i < 2 * COLUMNS; ++i) {
        uint32_t place = i * 7919 % (2 * COLUMNS), column = place / 2;
        add_dynamic(world, cube(0.5f), at(1.5 * column - 0.75 * COLUMNS, 0.5 + place % 2));
    }
    return world;
}

static void step_both(World *const worlds[2], uint32_t count) {
    for (uint32_t tick = 0; tick < count; ++tick) {
        run_steps(worlds[0], 1);
        run_steps(worlds[1], 1);
        assert_int_equal(CN(world_digest)(worlds[0]), CN(world_digest)(worlds[1]));
    }
}

// A caller's allocator is never given pages back, so that world is the yardstick.
static void a_world_that_gives_pages_back_equals_one_that_does_not(void **state) {
    (void)state;
    Allocations allocations = {0};
    WorldDef def = CN(world_defaults)();
    def.allocator = counting_allocator(&allocations);
    World *const worlds[] = {make_field(NULL), make_field(&def)};
    cn_checkpoint_id busy;
    step_both(worlds, 2);
    assert_int_equal(info_of(worlds[0]).awake_body_count, 2 * COLUMNS);
    assert_ok(worlds[0], CN(checkpoint_capture)(worlds[0], CN_REFUSE, &busy));
    step_both(worlds, SETTLING_STEPS);
    assert_int_equal(info_of(worlds[0]).awake_body_count, 0);

    assert_ok(worlds[0], CN(checkpoint_restore)(worlds[0], busy));
    run_steps(worlds[0], SETTLING_STEPS);
    for (int i = 0; i < 2; ++i)
        for (uint32_t column = 0; column < COLUMNS; column += 3)
            add_dynamic(worlds[i], ball(0.4f), at(1.5 * column - 0.75 * COLUMNS + 0.1, 2.45));
    step_both(worlds, 12);
    assert_true(info_of(worlds[0]).awake_body_count >= COLUMNS);
    assert_int_equal(CN(world_deep_digest)(worlds[0]), CN(world_deep_digest)(worlds[1]));
    CN(world_destroy)(worlds[0]);
    CN(world_destroy)(worlds[1]);
    assert_nothing_held(&allocations);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_world_that_gives_pages_back_equals_one_that_does_not)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
