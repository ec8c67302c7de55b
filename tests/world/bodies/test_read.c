// Reading bodies in bulk: all of them, a list, or those that moved.
#include "world/edits.h"

enum { ROOM = 8 };

typedef struct Readout {
    BodyId ids[ROOM];
    Pos positions[ROOM];
    Attitude rotations[ROOM];
    Vec linear_velocities[ROOM];
    Spin angular_velocities[ROOM];
    bool sleeping[ROOM];
    uint32_t teleports[ROOM];
} Readout;

static CN(body_arrays) arrays_of(Readout *out, uint32_t capacity) {
    memset(out, 0, sizeof *out);
    return (CN(body_arrays)){
        capacity,      out->ids,      out->positions, out->rotations, out->linear_velocities, out->angular_velocities,
        out->sleeping, out->teleports};
}

static void assert_row(const World *world, const Readout *out, uint32_t row, BodyId body) {
    BodyState expected = body_state_of(world, body);
    assert_int_equal(out->ids[row].value, body.value);
    assert_pos_near(out->positions[row], expected.position, 0);
    assert_true(attitude_equal(out->rotations[row], expected.rotation));
    assert_vec_near(out->linear_velocities[row], expected.linear_velocity, 0);
    assert_spin_near(out->angular_velocities[row], expected.angular_velocity, 0);
    assert_true(out->sleeping[row] == expected.sleeping && out->teleports[row] == expected.teleports);
}

enum { FALLER, FLOOR, SLEEPER, SPINNER, DISABLED, BODY_COUNT };

// Each body's key is its place in `ids`, which is not the order of creation.
static World *make_mixture(BodyId ids[BODY_COUNT]) {
    World *world = make_world(NULL);
    BodyDef defs[BODY_COUNT] = {body_at(CN_DYNAMIC, at(9, 500)), body_at(CN_STATIC, at(0, -0.5)),
                                body_at(CN_DYNAMIC, at(0, 0.5)), body_at(CN_KINEMATIC, at(5, 5)),
                                body_at(CN_DYNAMIC, at(-5, 5))};
    defs[SLEEPER].sleeping = true;
    defs[SPINNER].angular_velocity = about_z(2);
    defs[DISABLED].enabled = false;
    for (uint32_t i = 0; i < BODY_COUNT; ++i) {
        uint32_t key = (3 * i + 2) % BODY_COUNT;
        defs[key].key = key;
        ids[key] = add_body(world, defs[key], cube(0.5f));
    }
    return world;
}

static void all_bodies_come_in_key_order_as_far_as_the_arrays_go(void **state) {
    (void)state;
    BodyId ids[BODY_COUNT];
    World *world = make_mixture(ids);
    teleport(world, ids[FALLER], at(8, 400), CN_WAKE);
    run_steps(world, 5);
    for (uint32_t capacity = 0; capacity <= ROOM; ++capacity) {
        Readout out;
        CN(body_arrays) arrays = arrays_of(&out, capacity);
        uint32_t count;
        assert_ok(world, CN(world_read_bodies)(world, CN_ALL_BODIES, &arrays, &count));
        assert_int_equal(count, BODY_COUNT);
        for (uint32_t row = 0; row < ROOM; ++row) {
            if (row < capacity && row < count)
                assert_row(world, &out, row, ids[row]);
            else
                assert_true(out.ids[row].value == 0 && out.positions[row].y == 0);
        }
    }
    CN(world_destroy)(world);
}

static void a_list_is_read_in_its_own_order_or_not_at_all(void **state) {
    (void)state;
    BodyId ids[BODY_COUNT];
    World *world = make_mixture(ids);
    run_steps(world, 5);
    BodyId list[] = {ids[SPINNER], ids[FALLER], ids[SPINNER], ids[SLEEPER]};
    Readout out;
    CN(body_arrays) arrays = arrays_of(&out, 4);
    assert_ok(world, CN(world_read_listed_bodies)(world, list, 4, &arrays));
    for (uint32_t row = 0; row < 4; ++row)
        assert_row(world, &out, row, list[row]);
    assert_ok(world, CN(world_read_listed_bodies)(world, NULL, 0, &arrays));

    arrays = arrays_of(&out, 3);
    assert_refused(world, CN(world_read_listed_bodies)(world, list, 4, &arrays), CN_INVALID_ARGUMENT,
                   "arrays.capacity");
    assert_ok(world, CN(body_remove)(world, ids[FALLER], CN_WAKE));
    assert_refused(world, CN(world_read_listed_bodies)(world, list, 3, &arrays), CN_STALE_ID, "ids[1]");
    assert_int_equal(out.ids[0].value, 0);
    CN(world_destroy)(world);
}

// A bit for the key of each.
static uint32_t moved_keys(World *world) {
    BodyId ids[ROOM];
    uint32_t count, keys = 0;
    assert_ok(world, CN(world_read_bodies)(world, CN_MOVED_BODIES, &(CN(body_arrays)){ROOM, .ids = ids}, &count));
    for (uint32_t i = 0; i < count; ++i) {
        uint32_t bit = 1u << body_def_of(world, ids[i]).key;
        assert_true(bit > keys);
        keys |= bit;
    }
    return keys;
}

enum { MOVERS = 1 << FALLER | 1 << SPINNER, EVERYONE = (1 << BODY_COUNT) - 1 };

static void new_and_teleported_bodies_count_as_moved_through_the_next_step(void **state) {
    (void)state;
    BodyId ids[BODY_COUNT];
    World *world = make_mixture(ids);
    assert_int_equal(moved_keys(world), EVERYONE);
    run_steps(world, 1);
    assert_int_equal(moved_keys(world), EVERYONE);
    run_steps(world, 1);
    assert_int_equal(moved_keys(world), MOVERS);
    teleport(world, ids[FLOOR], at(0.1, -0.5), CN_LET_SLEEP);
    teleport(world, ids[FALLER], at(9, 300), CN_WAKE);
    assert_int_equal(moved_keys(world), MOVERS | 1 << FLOOR);
    run_steps(world, 1);
    assert_int_equal(moved_keys(world), MOVERS | 1 << FLOOR);
    run_steps(world, 1);
    assert_ok(world, CN(body_remove)(world, ids[FALLER], CN_WAKE));
    assert_int_equal(moved_keys(world), 1 << SPINNER);
    CN(world_destroy)(world);
}

static void a_body_counts_as_moved_in_the_step_that_puts_it_to_sleep(void **state) {
    (void)state;
    BodyId ids[BODY_COUNT];
    World *world = make_mixture(ids);
    assert_ok(world, CN(body_wake)(world, ids[SLEEPER]));
    for (int i = 0; i < 100 && !is_asleep(world, ids[SLEEPER]); ++i)
        run_steps(world, 1);
    assert_int_equal(moved_keys(world), MOVERS | 1 << SLEEPER);
    run_steps(world, 1);
    assert_int_equal(moved_keys(world), MOVERS);
    CN(world_destroy)(world);
}

static void stopping_a_body_does_not_hide_its_last_move(void **state) {
    (void)state;
    BodyId ids[BODY_COUNT];
    World *world = make_mixture(ids);
    run_steps(world, 5);
    EDIT_BODY(world, ids[FALLER], kind, CN_STATIC, CN_WAKE);
    EDIT_BODY(world, ids[SPINNER], enabled, false, CN_WAKE);
    assert_int_equal(moved_keys(world), MOVERS);
    run_steps(world, 2);
    assert_int_equal(moved_keys(world), 0);
    EDIT_BODY(world, ids[FALLER], kind, CN_DYNAMIC, CN_WAKE);
    EDIT_BODY(world, ids[SPINNER], enabled, true, CN_WAKE);
    assert_int_equal(moved_keys(world), 0);
    CN(world_destroy)(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_bodies_come_in_key_order_as_far_as_the_arrays_go),
        cmocka_unit_test(a_list_is_read_in_its_own_order_or_not_at_all),
        cmocka_unit_test(new_and_teleported_bodies_count_as_moved_through_the_next_step),
        cmocka_unit_test(a_body_counts_as_moved_in_the_step_that_puts_it_to_sleep),
        cmocka_unit_test(stopping_a_body_does_not_hide_its_last_move),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
