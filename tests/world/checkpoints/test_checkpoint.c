// Capture, restore and release: their rules, what they cover and what they cost.
#include "support/crowds.h"
#include "support/invariants.h"

static cn_checkpoint_id capture(World *world) {
    cn_checkpoint_id id;
    assert_ok(world, CN(checkpoint_capture)(world, CN_REPLACE_OLDEST, &id));
    return id;
}

static void restore(World *world, cn_checkpoint_id id) { assert_ok(world, CN(checkpoint_restore)(world, id)); }
static void release(World *world, cn_checkpoint_id id) { assert_ok(world, CN(checkpoint_release)(world, id)); }

static void assert_stale(World *world, cn_checkpoint_id id) {
    assert_refused(world, CN(checkpoint_restore)(world, id), CN_STALE_ID, "id");
    assert_refused(world, CN(checkpoint_release)(world, id), CN_STALE_ID, "id");
}

// Destroys the world.
static void check_limit(World *world, uint32_t limit) {
    cn_checkpoint_id ids[4096], extra = {0};
    assert_int_equal(info_of(world).checkpoint_limit, limit);
    add_dynamic(world, ball(1), at(0, 0));
    for (uint32_t i = 0; i < limit; ++i) {
        assert_ok(world, CN(checkpoint_capture)(world, CN_REFUSE, &ids[i]));
        run_steps(world, 1);
    }
    assert_refused(world, CN(checkpoint_capture)(world, CN_REFUSE, &extra), CN_CAPACITY_EXCEEDED, "checkpoint_limit");
    assert_int_equal(extra.value, 0);
    for (uint32_t i = limit; i-- > 0;) {
        restore(world, ids[i]);
        assert_int_equal(info_of(world).tick, i);
    }
    // The oldest goes, even though it was the last to be restored.
    extra = capture(world);
    assert_int_equal(info_of(world).checkpoint_count, limit);
    assert_stale(world, ids[0]);
    release(world, limit > 1 ? ids[limit / 2] : extra);
    assert_ok(world, CN(checkpoint_capture)(world, CN_REFUSE, &extra));
    CN(world_destroy)(world);
}

static void the_limit_is_64_by_default(void **state) {
    (void)state;
    check_limit(make_world(NULL), 64);
}

static void the_limit_may_be_from_1_to_4096(void **state) {
    (void)state;
    WorldDef def = CN(world_defaults)();
    for (def.checkpoint_limit = 1; def.checkpoint_limit <= 4096; def.checkpoint_limit *= 4096)
        check_limit(make_world(&def), def.checkpoint_limit);
    for (def.checkpoint_limit = 0; def.checkpoint_limit <= 4097; def.checkpoint_limit += 4097) {
        World *world;
        cn_error error;
        assert_int_equal(CN(world_create)(&def, &world, &error), CN_INVALID_ARGUMENT);
        assert_string_equal(error.field, "checkpoint_limit");
    }
}

static void bad_arguments_and_stale_ids_are_refused(void **state) {
    (void)state;
    World *world = make_world(NULL);
    cn_checkpoint_id id;
    assert_stale(world, (cn_checkpoint_id){0});
    assert_refused(world, CN(checkpoint_capture)(world, CN_REFUSE, NULL), CN_INVALID_ARGUMENT, "id");
    assert_refused(world, CN(checkpoint_capture)(world, (cn_when_full)2, &id), CN_INVALID_ARGUMENT, "when_full");
    assert_int_equal(CN(checkpoint_capture)(NULL, CN_REFUSE, &id), CN_INVALID_ARGUMENT);
    assert_int_equal(info_of(world).checkpoint_count, 0);

    cn_checkpoint_id first = capture(world), second = capture(world);
    release(world, second);
    restore(world, first);
    assert_int_not_equal(capture(world).value, second.value);
    assert_stale(world, second);
    assert_stale(world, (cn_checkpoint_id){UINT64_MAX});
    CN(world_destroy)(world);
}

static void any_checkpoint_can_be_restored_many_times_in_any_order(void **state) {
    (void)state;
    enum { TICKS = 64 };
    cn_checkpoint_id ids[TICKS];
    uint64_t digests[TICKS];
    World *world = make_world(NULL);
    Crowd crowd = crowd_make(1);
    crowd_add_jumble(&crowd, 0, 30);
    crowd_create(&crowd, world, NULL);
    for (int tick = 0; tick < TICKS; ++tick) {
        ids[tick] = capture(world);
        digests[tick] = CN(world_digest)(world);
        run_steps(world, 1);
    }
    for (int round = 0; round < 200; ++round) {
        uint32_t tick = random_below(&crowd.random, TICKS - 3);
        restore(world, ids[tick]);
        assert_int_equal(CN(world_digest)(world), digests[tick]);
        run_steps(world, 3);
        assert_int_equal(CN(world_digest)(world), digests[tick + 3]);
    }
    crowd_release(&crowd);
    CN(world_destroy)(world);
}

static void a_restore_undoes_creation_removal_and_clearing(void **state) {
    (void)state;
    World *world = make_world(NULL);
    BodyDef def = body_at(CN_DYNAMIC, at(3, 0));
    def.name = "elder";
    def.user_value = 77;
    BodyId elder = add_body(world, def, cube(1));
    ColliderId piece = first_collider_of(world, elder);
    cn_checkpoint_id before = capture(world);
    assert_ok(world, CN(body_remove)(world, elder, CN_WAKE));
    BodyId younger = add_dynamic(world, ball(1), at(0, 0));
    cn_checkpoint_id after = capture(world);
    assert_ok(world, CN(world_clear)(world));

    restore(world, before);
    assert_true(CN(collider_exists)(world, piece) && !CN(body_exists)(world, younger));
    assert_string_equal(body_def_of(world, elder).name, "elder");
    assert_int_equal(body_def_of(world, elder).user_value, 77);
    restore(world, after);
    assert_true(CN(body_exists)(world, younger));
    assert_false(CN(body_exists)(world, elder) || CN(collider_exists)(world, piece));

    // The same calls give the same id again.
    restore(world, before);
    assert_ok(world, CN(body_remove)(world, elder, CN_WAKE));
    assert_int_equal(add_dynamic(world, ball(1), at(0, 0)).value, younger.value);
    CN(world_destroy)(world);
}

static void a_restore_brings_back_settings_forces_and_targets(void **state) {
    (void)state;
    World *world = make_empty_space();
    BodyId pushed = add_dynamic(world, ball(1), at(0, 0)),
           lift = add_body(world, body_at(CN_KINEMATIC, at(9, 0)), cube(1));
    assert_ok(world, CN(body_add_force)(world, pushed, xy(60 * mass_of(world, pushed).mass, 0), CN_WAKE));
    assert_ok(world, CN(body_set_target)(world, lift, at(9, 1), UPRIGHT));
    cn_checkpoint_id id = capture(world);
    WorldDef def = world_def_of(world);
    def.gravity = xy(0, -5);
    assert_ok(world, CN(world_set)(world, &def, CN_WAKE));
    run_steps(world, 3);
    restore(world, id);
    run_steps(world, 1);
    assert_vec_near(velocity_of(world, pushed), xy(1, 0), 1e-5);
    assert_pos_near(position_of(world, lift), at(9, 1), 0);
    CN(world_destroy)(world);
}

// The world has the only reference to the hull, which is the only block in `allocations`.
static BodyId add_only_user_of_hull(World *world, Allocations *allocations, uint64_t seed) {
    Random random = {seed};
    Vec points[8];
    for (size_t i = 0; i < COUNT_OF(points); ++i)
        points[i] = random_direction(&random);
    cn_allocator allocator = counting_allocator(allocations);
    Geometry *hull;
    assert_int_equal(CN(hull_create)(points, COUNT_OF(points), &allocator, &hull, NULL), CN_OK);
    BodyId body = add_static(world, CN(hull)(hull), at(0, 0));
    CN(geometry_release)(hull);
    return body;
}

static void assert_hulls_held(const World *world, const Allocations *allocations, uint32_t count) {
    assert_int_equal(allocations->held_blocks, count);
    assert_int_equal(info_of(world).geometry_count, count);
    assert_invariants(world);
}

static void geometry_lasts_until_the_last_checkpoint_that_needs_it_has_gone(void **state) {
    (void)state;
    for (int first_to_go = 0; first_to_go < 2; ++first_to_go) {
        Allocations allocations = {0};
        World *world = make_world(NULL);
        capture(world);
        BodyId body = add_only_user_of_hull(world, &allocations, 1);
        const cn_checkpoint_id users[] = {capture(world), capture(world)};
        assert_ok(world, CN(body_remove)(world, body, CN_WAKE));
        capture(world);
        release(world, users[first_to_go]);
        assert_hulls_held(world, &allocations, 1);
        release(world, users[!first_to_go]);
        assert_hulls_held(world, &allocations, 0);
        CN(world_destroy)(world);
    }
}

static void geometry_goes_with_a_restore_or_a_replacement_that_leaves_it_unused(void **state) {
    (void)state;
    Allocations allocations = {0};
    WorldDef def = CN(world_defaults)();
    def.checkpoint_limit = 1;
    World *world = make_world(&def);
    cn_checkpoint_id empty = capture(world);
    add_only_user_of_hull(world, &allocations, 1);
    restore(world, empty);
    assert_hulls_held(world, &allocations, 0);

    add_only_user_of_hull(world, &allocations, 1);
    capture(world);
    assert_ok(world, CN(world_clear)(world));
    assert_hulls_held(world, &allocations, 1);
    capture(world);
    assert_hulls_held(world, &allocations, 0);
    CN(world_destroy)(world);
}

static void hundreds_of_hulls_come_and_go_with_their_checkpoints(void **state) {
    (void)state;
    enum { BATCH = 150, BATCHES = 4 };
    Allocations allocations = {0};
    World *world = make_world(NULL);
    cn_checkpoint_id ids[BATCHES];
    for (uint32_t batch = 0; batch < BATCHES; ++batch) {
        ids[batch] = capture(world);
        for (uint32_t i = 0; i < BATCH; ++i)
            add_only_user_of_hull(world, &allocations, batch * BATCH + i);
    }
    restore(world, ids[0]);
    for (uint32_t batch = BATCHES; batch-- > 0;) {
        assert_hulls_held(world, &allocations, batch * BATCH);
        release(world, ids[batch]);
    }
    CN(world_destroy)(world);
}

// The same hundred restless bodies, with that many sleepers created before and after them.
static uint64_t bytes_per_capture(uint32_t sleeper_count) {
    World *world = make_world(NULL);
    add_static(world, block(5000, 1), at(0, -51));
    Crowd crowd = crowd_make(1);
    crowd_add_jumble(&crowd, 0, 100);
    for (uint32_t i = 0; i < crowd.count; ++i)
        crowd.figures[i].def.can_sleep = crowd.figures[i].def.sleeping = false;
    for (uint32_t i = 0; i <= sleeper_count; ++i) {
        if (i == sleeper_count / 2)
            crowd_create(&crowd, world, NULL);
        BodyDef def = body_at(CN_DYNAMIC, at(i, -49.75));
        def.sleeping = true;
        add_body(world, def, cube(0.25f));
    }
    uint64_t bytes = 0;
    for (int tick = -10; tick < 40; ++tick) {
        run_steps(world, 1);
        capture(world);
        bytes += tick >= 0 ? info_of(world).last_capture_bytes : 0;
    }
    assert_true(info_of(world).awake_body_count <= 100 && info_of(world).contact_count > sleeper_count);
    crowd_release(&crowd);
    CN(world_destroy)(world);
    return bytes / 40;
}

static void thousands_of_sleepers_add_little_to_a_capture(void **state) {
    (void)state;
    assert_between((double)bytes_per_capture(4000) / (double)bytes_per_capture(0), 0.8, 1.3);
}

static void a_capture_of_a_sleeping_world_copies_next_to_nothing(void **state) {
    (void)state;
    World *world = make_world(NULL);
    add_floor(world);
    for (int x = -90; x < 90; x += 2)
        add_stack(world, x, 3, NULL);
    run_until_asleep(world);
    run_steps(world, 2);
    capture(world);
    run_steps(world, 1);
    capture(world);
    assert_in_range(info_of(world).last_capture_bytes, 1, 2048);
    CN(world_destroy)(world);
}

static CN(joint_id) add_rope(World *world, const BodyId stack[3], float length, float break_force) {
    CN(joint_def) def = CN(joint_defaults)(CN_JOINT_DISTANCE);
    CN(joint_id) rope;
    def.body_a = stack[1], def.body_b = stack[2], def.collide_connected = true;
    def.limits.high = length, def.break_force = break_force;
    assert_ok(world, CN(joint_create)(world, &def, CN_WAKE, &rope));
    return rope;
}

static void mend(World *world, CN(joint_id) joint) {
    CN(joint_def) def;
    assert_ok(world, CN(joint_get)(world, joint, &def));
    assert_false(def.enabled);
    def.enabled = true;
    assert_ok(world, CN(joint_set)(world, joint, &def, CN_LET_SLEEP));
}

enum { WINDOW = 8 };

// Returns how many allocations the play took, and leaves the world empty.
static uint64_t play_hopping_stacks(World *world, const Allocations *allocations) {
    add_floor(world);
    BodyId stacks[10][3];
    for (size_t i = 0; i < COUNT_OF(stacks); ++i) {
        add_stack(world, 3.0 * (double)i, 3, stacks[i]);
        add_rope(world, stacks[i], 1.15f, CN_INFINITY);
    }
    CN(joint_id) thread = add_rope(world, stacks[0], 1.05f, 1);

    // Stacks keep hopping, landing and falling asleep, and the first keeps snapping its thread. Every tick is captured,
    // and some are played again.
    cn_checkpoint_id ids[WINDOW];
    uint64_t before = allocations->count;
    for (uint32_t frame = 0; frame < 480; ++frame) {
        uint32_t tick = frame;
        if (frame % 5 == 4)
            restore(world, ids[(tick -= 3) % WINDOW]);
        for (; tick <= frame; ++tick) {
            if (tick % 10 == 0)
                assert_ok(world, CN(body_set_velocity)(world, stacks[tick / 10 % 10][2], xy(0, 2), STILL, CN_WAKE));
            if (tick % 100 == 90)
                mend(world, thread);
            run_steps(world, 1);
            ids[(tick + 1) % WINDOW] = capture(world);
        }
    }
    uint64_t taken = allocations->count - before;
    assert_ok(world, CN(world_clear)(world));
    for (size_t i = 0; i < WINDOW; ++i)
        ids[i] = capture(world);
    for (size_t i = 0; i < WINDOW; ++i)
        assert_ok(world, CN(checkpoint_release)(world, ids[i]));
    return taken;
}

static void after_warm_up_steps_captures_and_restores_allocate_nothing(void **state) {
    (void)state;
    Allocations allocations = {0};
    WorldDef def = CN(world_defaults)();
    def.allocator = counting_allocator(&allocations);
    def.checkpoint_limit = WINDOW;
    World *world = make_world(&def);
    assert_true(play_hopping_stacks(world, &allocations) > 0);
    assert_int_equal(play_hopping_stacks(world, &allocations), 0);
    assert_int_equal(info_of(world).memory_bytes, allocations.held_bytes);
    CN(world_destroy)(world);
    assert_nothing_held(&allocations);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_limit_is_64_by_default),
        cmocka_unit_test(the_limit_may_be_from_1_to_4096),
        cmocka_unit_test(bad_arguments_and_stale_ids_are_refused),
        cmocka_unit_test(any_checkpoint_can_be_restored_many_times_in_any_order),
        cmocka_unit_test(a_restore_undoes_creation_removal_and_clearing),
        cmocka_unit_test(a_restore_brings_back_settings_forces_and_targets),
        cmocka_unit_test(geometry_lasts_until_the_last_checkpoint_that_needs_it_has_gone),
        cmocka_unit_test(geometry_goes_with_a_restore_or_a_replacement_that_leaves_it_unused),
        cmocka_unit_test(hundreds_of_hulls_come_and_go_with_their_checkpoints),
        cmocka_unit_test(thousands_of_sleepers_add_little_to_a_capture),
        cmocka_unit_test(a_capture_of_a_sleeping_world_copies_next_to_nothing),
        cmocka_unit_test(after_warm_up_steps_captures_and_restores_allocate_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
