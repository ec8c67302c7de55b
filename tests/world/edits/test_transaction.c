// Transactions, failed steps, and the calls on files when memory runs out: each is all or nothing.
#include "support/files.h"
#include "support/invariants.h"
#include "support/observation.h"
#include "world/specimens.h"
#include "world/world.h"

typedef struct Yard {
    World *world;
    BodyId stack[3];
    Bytes before;
} Yard;

static Yard make_yard(const WorldDef *def) {
    Yard yard = {.world = make_world(def)};
    add_floor(yard.world);
    add_stack(yard.world, 0, 3, yard.stack);
    run_steps(yard.world, 3);
    yard.before = save_of(yard.world);
    return yard;
}

static void close_yard(Yard *yard) {
    assert_invariants(yard->world);
    CN(world_destroy)(yard->world);
    free(yard->before.data);
}

static BodyId rearrange(const Yard *yard) {
    ShapeDef hull = make_specimen(HULL, 1);
    BodyDef def = body_at(CN_DYNAMIC, at(5, 5));
    def.name = "rock";
    BodyId rock = add_body(yard->world, def, hull);
    CN(geometry_release)(hull.geometry);
    assert_ok(yard->world, CN(body_remove)(yard->world, yard->stack[1], CN_WAKE));
    assert_ok(yard->world, CN(body_add_force)(yard->world, yard->stack[2], xy(900, 0), CN_WAKE));
    return rock;
}

static void edits_can_be_read_at_once_and_a_commit_is_as_if_there_were_no_transaction(void **state) {
    (void)state;
    Yard yard = make_yard(NULL), plain = make_yard(NULL);
    assert_ok(yard.world, CN(transaction_begin)(yard.world));
    assert_pos_near(position_of(yard.world, rearrange(&yard)), at(5, 5), 0);
    assert_ok(yard.world, CN(transaction_commit)(yard.world));
    rearrange(&plain);
    assert_same_state(yard.world, plain.world);
    close_yard(&yard), close_yard(&plain);
}

static void an_abort_undoes_every_edit_even_growth_and_clearing(void **state) {
    (void)state;
    Yard yard = make_yard(NULL), plain = make_yard(NULL);
    assert_ok(yard.world, CN(transaction_begin)(yard.world));
    BodyId rock = rearrange(&yard);
    add_stack(yard.world, 9, 500, NULL);
    assert_ok(yard.world, CN(world_clear)(yard.world));
    add_stack(yard.world, 9, 5, NULL);
    assert_ok(yard.world, CN(transaction_abort)(yard.world));
    assert_true(saves_as(yard.world, yard.before) && !CN(body_exists)(yard.world, rock));
    assert_int_equal(info_of(yard.world).geometry_count, 0);
    run_steps(yard.world, 5), run_steps(plain.world, 5);
    assert_same_state(yard.world, plain.world);
    close_yard(&yard), close_yard(&plain);
}

static void a_failed_edit_undoes_the_rest_and_later_edits_and_the_commit_give_its_status(void **state) {
    (void)state;
    Yard yard = make_yard(NULL);
    World *world = yard.world;
    for (int commits = 0; commits < 2; ++commits) {
        assert_ok(world, CN(transaction_begin)(world));
        rearrange(&yard);
        assert_int_equal(CN(body_add_force)(world, yard.stack[0], xy(NAN, 0), CN_WAKE), CN_INVALID_ARGUMENT);
        assert_true(saves_as(world, yard.before));
        assert_int_equal(CN(body_get_state)(world, (BodyId){0}, &(BodyState){0}), CN_STALE_ID);
        assert_refused(world, CN(body_remove)(world, yard.stack[0], CN_WAKE), CN_INVALID_ARGUMENT, "force[0]");
        if (commits)
            assert_refused(world, CN(transaction_commit)(world), CN_INVALID_ARGUMENT, "force[0]");
        else
            assert_ok(world, CN(transaction_abort)(world));
    }
    run_steps(world, 1);
    close_yard(&yard);
}

static void transactions_do_not_nest_and_steps_checkpoints_and_loads_wait_without_spoiling_one(void **state) {
    (void)state;
    Yard yard = make_yard(NULL);
    World *world = yard.world;
    SaveDef def = CN(save_defaults)();
    assert_int_equal(CN(transaction_commit)(world), CN_WRONG_STATE);
    assert_int_equal(CN(transaction_abort)(world), CN_WRONG_STATE);
    assert_ok(world, CN(checkpoint_capture)(world, CN_REFUSE, &def.checkpoint));
    assert_ok(world, CN(transaction_begin)(world));
    BodyId rock = rearrange(&yard);
    assert_int_equal(CN(transaction_begin)(world), CN_WRONG_STATE);
    assert_int_equal(CN(world_step)(world), CN_WRONG_STATE);
    assert_int_equal(CN(world_step_by)(world, 0.5f), CN_WRONG_STATE);
    assert_int_equal(CN(checkpoint_capture)(world, CN_REFUSE, &(cn_checkpoint_id){0}), CN_WRONG_STATE);
    assert_int_equal(CN(checkpoint_restore)(world, def.checkpoint), CN_WRONG_STATE);
    assert_int_equal(CN(checkpoint_release)(world, def.checkpoint), CN_WRONG_STATE);
    assert_int_equal(CN(world_save)(world, &def, NULL, 0, &(size_t){0}), CN_WRONG_STATE);
    assert_int_equal(CN(recording_start)(world), CN_WRONG_STATE);
    assert_int_equal(load(world, yard.before), CN_WRONG_STATE);
    assert_ok(world, CN(transaction_commit)(world));
    assert_true(CN(body_exists)(world, rock));
    close_yard(&yard);
}

static void a_world_may_be_destroyed_in_the_middle_of_a_transaction(void **state) {
    (void)state;
    Allocations allocations = {0};
    WorldDef def = CN(world_defaults)();
    def.allocator = counting_allocator(&allocations);
    Yard yard = make_yard(&def);
    assert_ok(yard.world, CN(transaction_begin)(yard.world));
    rearrange(&yard);
    CN(world_destroy)(yard.world);
    free(yard.before.data);
    assert_nothing_held(&allocations);
}

static void a_transaction_in_a_large_world_that_has_just_stepped_copies_only_the_pages_it_writes(void **state) {
    (void)state;
    Yard yard = make_yard(NULL);
    for (int i = 0; i < 1500; ++i)
        add_stack(yard.world, 5 + 2 * i, 3, NULL);
    run_steps(yard.world, 1);
    assert_ok(yard.world, CN(transaction_begin)(yard.world));
    rearrange(&yard);
    uint32_t guarded = 0, preserved = 0;
    for (uint32_t t = 0; t < yard.world->store.table_count; ++t) {
        const Table *table = yard.world->store.tables[t];
        guarded += table->guarded_pages;
        for (uint32_t page = 0; page < table->guarded_pages; ++page)
            preserved += table->preserved[page / 64] >> page % 64 & 1;
    }
    assert_true(guarded > 4000);
    assert_in_range(preserved, 1, 80);
    CN(world_destroy)(yard.world);
    free(yard.before.data);
}

static void a_failed_step_of_any_length_leaves_state_outputs_and_forces_as_they_were(void **state) {
    (void)state;
    WorldDef def = CN(world_defaults)();
    def.pair_capacity = 3;
    Yard yard = make_yard(&def);
    World *world = yard.world;
    BodyDef fast = body_at(CN_DYNAMIC, at(9, 20));
    fast.linear_velocity = xy(0, -60);
    assert_ok(world, CN(body_add_force)(world, add_body(world, fast, ball(1)), xy(50, 0), CN_WAKE));
    BodyId lift = add_body(world, body_at(CN_KINEMATIC, at(-9, 5)), cube(1));
    assert_ok(world, CN(body_set_target)(world, lift, at(-9, 6), UPRIGHT));
    for (int is_long = 1; is_long >= 0; --is_long) {
        if (!is_long)
            add_dynamic(world, ball(1), at(30, 1));
        Bytes save = save_of(world);
        Observation before = observe(world);
        cn_step_profile profile = profile_of(world), profile_after;
        assert_refused(world, is_long ? CN(world_step_by)(world, 1) : CN(world_step)(world), CN_CAPACITY_EXCEEDED,
                       "pair_capacity");
        Observation after = observe(world);
        profile_after = profile_of(world);
        assert_null(observation_difference(&before, &after));
        assert_memory_equal(&profile, &profile_after, sizeof profile);
        assert_true(saves_as(world, save));
        free(save.data);
    }
    close_yard(&yard);
}

typedef struct Player {
    World *world, *other;
    Bytes save, recording;
    SaveDef past;
    Replay *replay;
    uint8_t buffer[1 << 18];
} Player;

enum { MOVES = 56 };

static cn_status play(Player *player, uint32_t move) {
    World *world = player->world;
    cn_allocator allocator = world_def_of(world).allocator;
    size_t size;
    switch (move) {
    case 0:
    case 24:
        return load(world, player->save);
    case 1:
        return CN(checkpoint_capture)(world, CN_REFUSE, &player->past.checkpoint);
    case 3:
        return CN(recording_start)(world);
    case 4:
        return CN(transaction_begin)(world);
    case 5:
        return CN(transaction_commit)(world);
    case 10:
        return CN(world_step_by)(world, 0.2f);
    case 12:
        return CN(world_save)(world, &player->past, player->buffer, sizeof player->buffer, &size);
    case 14:
        return CN(checkpoint_read_bodies)(world, player->past.checkpoint, CN_ALL_BODIES, &(CN(body_arrays)){0},
                                          &(uint32_t){0});
    case 16:
        return CN(world_compare)(world, player->other, &(cn_difference){0});
    case 18:
        return CN(world_list_geometry)(world, NULL, 0, &(uint32_t){0});
    case 20:
        return CN(checkpoint_restore)(world, player->past.checkpoint);
    case 22:
        return cn_delta_make(player->save.data, player->save.size, player->save.data, player->save.size, &allocator,
                             NULL, 0, &size, NULL);
    case 40:
        return CN(recording_get)(world, player->buffer, sizeof player->buffer, &size);
    case 50:
        return CN(replay_open)(world, player->recording.data, player->recording.size, &player->replay);
    default:
        return move > 50 ? CN(replay_step)(player->replay) : random_call(world, call_seed(3, move)).status;
    }
}

// A call that fails is made again, so every run must end with the same recording.
static Bytes play_with(Player *player, Allocations *allocations, uint64_t nth) {
    WorldDef def = CN(world_defaults)();
    def.allocator = counting_allocator(allocations);
    World *world = player->world = make_world(&def);
    fail_nth_allocation(allocations, nth);
    for (uint32_t move = 0; move < MOVES; ++move) {
        uint64_t digest = allocations->failed ? 0 : CN(world_deep_digest)(world);
        if (play(player, move) != CN_OUT_OF_MEMORY)
            continue;
        assert_invariants(world);
        if (move <= 50) // A replay keeps the calls before the one that failed.
            assert_int_equal(CN(world_deep_digest)(world), digest);
        assert_int_not_equal(play(player, move), CN_OUT_OF_MEMORY);
    }
    allocations->fail_at = 0;
    assert_false(replay_info_of(player->replay).diverged);
    Bytes recording = recording_of(world);
    CN(replay_close)(player->replay);
    CN(world_destroy)(world);
    assert_nothing_held(allocations);
    return recording;
}

static void with_any_one_allocation_refused_calls_on_files_succeed_or_change_nothing(void **state) {
    (void)state;
    Player *player = calloc(1, sizeof *player);
    WorldDef def = pen_world_def();
    player->other = make_world(&def);
    player->past = CN(save_defaults)();
    for (uint32_t i = 0; i < 70; ++i) {
        if (i == 35) {
            player->save = save_of(player->other);
            assert_ok(player->other, CN(recording_start)(player->other));
        }
        (void)random_call(player->other, call_seed(2, i));
    }
    player->recording = recording_of(player->other);
    Allocations allocations = {0};
    Bytes expected = play_with(player, &allocations, UINT32_MAX);
    uint64_t nth = 0;
    do {
        allocations = (Allocations){0};
        Bytes recording = play_with(player, &allocations, ++nth);
        assert_true(same_bytes(recording, expected));
        free(recording.data);
    } while (allocations.failed);
    assert_true(nth > 50);
    CN(world_destroy)(player->other);
    free(expected.data), free(player->save.data), free(player->recording.data), free(player);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edits_can_be_read_at_once_and_a_commit_is_as_if_there_were_no_transaction),
        cmocka_unit_test(an_abort_undoes_every_edit_even_growth_and_clearing),
        cmocka_unit_test(a_failed_edit_undoes_the_rest_and_later_edits_and_the_commit_give_its_status),
        cmocka_unit_test(transactions_do_not_nest_and_steps_checkpoints_and_loads_wait_without_spoiling_one),
        cmocka_unit_test(a_world_may_be_destroyed_in_the_middle_of_a_transaction),
        cmocka_unit_test(a_transaction_in_a_large_world_that_has_just_stepped_copies_only_the_pages_it_writes),
        cmocka_unit_test(a_failed_step_of_any_length_leaves_state_outputs_and_forces_as_they_were),
        cmocka_unit_test(with_any_one_allocation_refused_calls_on_files_succeed_or_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
