// Recording a world, and replaying, seeking in and verifying the recording.
#include "support/files.h"
#include "support/random_calls.h"
#include "world/specimens.h"

enum { FIRST_TICK = 2, LAST = 22 };

typedef struct Show {
    Bytes recording;
    uint64_t digests[LAST + 1], deep_digests[LAST + 1];
    World *stage;
} Show;

static int record_show(void **state) {
    Show *show = *state = calloc(1, sizeof *show);
    World *world = make_world(NULL);
    BodyId stack[3];
    add_floor(world);
    add_stack(world, 0, 3, stack);
    for (uint64_t tick = 1; tick <= LAST; ++tick) {
        assert_ok(world, CN(body_add_impulse)(world, stack[2], xy(64, 0), CN_WAKE));
        run_steps(world, 1);
        show->digests[tick] = CN(world_digest)(world);
        show->deep_digests[tick] = CN(world_deep_digest)(world);
        if (tick == FIRST_TICK)
            assert_ok(world, CN(recording_start)(world));
    }
    show->recording = recording_of(world);
    show->stage = make_world(NULL);
    CN(world_destroy)(world);
    return 0;
}

static int close_show(void **state) {
    Show *show = *state;
    CN(world_destroy)(show->stage);
    free(show->recording.data);
    free(show);
    return 0;
}

static Replay *open_replay(World *world, Bytes recording) {
    Replay *replay;
    assert_ok(world, CN(replay_open)(world, recording.data, recording.size, &replay));
    return replay;
}

static void a_replay_passes_through_every_recorded_state_and_then_is_finished(void **state) {
    const Show *show = *state;
    Replay *replay = open_replay(show->stage, show->recording);
    for (uint64_t tick = FIRST_TICK; tick <= LAST; ++tick) {
        cn_replay_info info = replay_info_of(replay);
        assert_true(info.first_tick == FIRST_TICK && info.last_tick == LAST && info.step_count == LAST - FIRST_TICK);
        assert_true(info.steps_done == tick - FIRST_TICK && info.recorded_digest == show->digests[tick]);
        assert_true(info.finished == (tick == LAST) && !info.diverged);
        assert_int_equal(info.simulation_revision, info_of(show->stage).simulation_revision);
        assert_int_equal(CN(world_deep_digest)(show->stage), show->deep_digests[tick]);
        assert_int_equal(CN(replay_step)(replay), tick == LAST ? CN_WRONG_STATE : CN_OK);
    }
    CN(replay_close)(replay);
    cn_file_info file;
    assert_int_equal(cn_file_inspect(show->recording.data, show->recording.size, &file, NULL), CN_OK);
    assert_true(file.kind == CN_FILE_RECORDING && file.tick == LAST && file.digest == show->digests[LAST]);
}

static void seeking_goes_forwards_and_back_and_refuses_a_tick_that_was_not_recorded(void **state) {
    const Show *show = *state;
    Replay *replay = open_replay(show->stage, show->recording);
    const uint64_t ticks[] = {FIRST_TICK, 9, 9, 15, 4, LAST, FIRST_TICK, 10};
    for (size_t i = 0; i < COUNT_OF(ticks); ++i) {
        assert_ok(show->stage, CN(replay_seek)(replay, ticks[i]));
        assert_int_equal(CN(world_deep_digest)(show->stage), show->deep_digests[ticks[i]]);
        assert_int_equal(replay_info_of(replay).steps_done, ticks[i] - FIRST_TICK);
    }
    assert_refused(show->stage, CN(replay_seek)(replay, FIRST_TICK - 1), CN_INVALID_ARGUMENT, "tick");
    assert_refused(show->stage, CN(replay_seek)(replay, LAST + 1), CN_INVALID_ARGUMENT, "tick");
    CN(replay_close)(replay);
}

static void a_planted_divergence_is_reported_at_its_tick(void **state) {
    const Show *show = *state;
    Bytes altered = copy_bytes(show->recording.data, show->recording.size);
    Bytes call = find_record(altered, RECORD_CALL, 2 * (11 - FIRST_TICK - 1));
    // The impulse's first number is followed by the others and a zero. This is its sign.
    call.data[call.size - 1 - sizeof(Vec) + 3] ^= 0x80;
    reseal(altered);
    Replay *replay = open_replay(show->stage, altered);
    assert_ok(show->stage, CN(replay_seek)(replay, LAST));
    assert_true(replay_info_of(replay).diverged && replay_info_of(replay).diverged_tick == 11);
    assert_ok(show->stage, CN(replay_seek)(replay, 10));
    assert_false(replay_info_of(replay).diverged);
    CN(replay_close)(replay);
    free(altered.data);
}

static void a_refused_call_stops_the_replay_where_the_calls_before_it_left_it(void **state) {
    const Show *show = *state;
    Bytes unknown_edit = {(uint8_t[]){1, 99, 0}, 3};
    Bytes altered = replace_record(show->recording, find_record(show->recording, RECORD_CALL, 6), unknown_edit);
    Replay *replay = open_replay(show->stage, altered);
    assert_int_equal(CN(replay_seek)(replay, LAST), CN_BAD_FILE);
    assert_int_equal(CN(replay_step)(replay), CN_BAD_FILE);
    assert_int_equal(CN(world_deep_digest)(show->stage), show->deep_digests[FIRST_TICK + 3]);
    CN(replay_close)(replay);
    free(altered.data);
}

static void starting_twice_and_getting_or_stopping_without_a_start_are_refused(void **state) {
    World *world = ((const Show *)*state)->stage;
    assert_int_equal(CN(recording_get)(world, NULL, 0, &(size_t){0}), CN_WRONG_STATE);
    assert_int_equal(CN(recording_stop)(world), CN_WRONG_STATE);
    assert_ok(world, CN(recording_start)(world));
    assert_int_equal(CN(recording_start)(world), CN_WRONG_STATE);
    assert_ok(world, CN(recording_stop)(world));
    assert_int_equal(CN(recording_stop)(world), CN_WRONG_STATE);
}

static void a_call_with_two_faults_is_refused_for_the_same_one_while_recording(void **state) {
    (void)state;
    World *world = make_world(NULL);
    BodyDef def = body_at(CN_DYNAMIC, at(NAN, 0));
    assert_refused(world, CN(body_set)(world, (BodyId){0}, &def, CN_WAKE), CN_STALE_ID, "id");
    assert_ok(world, CN(recording_start)(world));
    assert_refused(world, CN(body_set)(world, (BodyId){0}, &def, CN_WAKE), CN_STALE_ID, "id");
    assert_refused(world, CN(body_create)(world, &def, NULL), CN_INVALID_ARGUMENT, "position[0]");
    CN(world_destroy)(world);
}

// The peer guesses wrongly at the coming calls, and undoes them by a restore or an abort.
static Bytes record_peer(uint64_t seed) {
    WorldDef def = pen_world_def();
    World *world = make_world(&def);
    Random random = {seed};
    assert_ok(world, CN(recording_start)(world));
    for (uint32_t i = 0; i < 200; ++i) {
        uint32_t choice = seed ? random_below(&random, 12) : 2;
        cn_checkpoint_id id;
        if (choice < 2) {
            assert_ok(world,
                      choice ? CN(transaction_begin)(world) : CN(checkpoint_capture)(world, CN_REPLACE_OLDEST, &id));
            for (int guess = 0; guess < 8; ++guess)
                (void)random_call(world, random_bits(&random));
            assert_ok(world, choice ? CN(transaction_abort)(world) : CN(checkpoint_restore)(world, id));
        }
        if (choice == 3)
            assert_int_equal(CN(body_wake)(world, (BodyId){0}), CN_STALE_ID);
        (void)random_call(world, call_seed(1, i));
    }
    Bytes recording = recording_of(world);
    CN(world_destroy)(world);
    return recording;
}

static void peers_that_rolled_back_differently_record_the_same_bytes(void **state) {
    (void)state;
    Bytes straight = record_peer(0);
    for (uint64_t seed = 1; seed < 4; ++seed) {
        Bytes peer = record_peer(seed);
        assert_true(same_bytes(peer, straight));
        free(peer.data);
    }
    free(straight.data);
}

static void a_load_or_a_restore_to_before_the_start_adds_a_save_and_geometry_is_kept_once(void **state) {
    World *world = make_world(NULL), *stage = ((const Show *)*state)->stage;
    ShapeDef hull = make_specimen(HULL, 1);
    cn_checkpoint_id early;
    BodyId rock = add_dynamic(world, hull, at(0, 0));
    assert_ok(world, CN(checkpoint_capture)(world, CN_REFUSE, &early));
    run_steps(world, 3);
    Bytes save = save_of(world);
    assert_ok(world, CN(body_remove)(world, rock, CN_WAKE));
    assert_ok(world, CN(recording_start)(world));
    for (int i = 0; i < 2; ++i) {
        assert_ok(world, CN(checkpoint_restore)(world, early));
        run_steps(world, 2);
    }
    assert_ok(world, load(world, save));
    add_dynamic(world, hull, at(5, 0));
    Bytes recording = recording_of(world);
    assert_true(find_record(recording, RECORD_SAVE, 2).data && !find_record(recording, RECORD_SAVE, 3).data);
    assert_true(find_record(recording, RECORD_GEOMETRY, 0).data && !find_record(recording, RECORD_GEOMETRY, 1).data);
    Replay *replay = open_replay(stage, recording);
    for (int i = 0; i < 3; ++i)
        assert_ok(stage, CN(replay_step)(replay));
    assert_true(replay_info_of(replay).finished && !replay_info_of(replay).diverged);
    assert_same_state(stage, world);
    CN(replay_close)(replay);
    CN(geometry_release)(hull.geometry);
    CN(world_destroy)(world);
    free(save.data), free(recording.data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_replay_passes_through_every_recorded_state_and_then_is_finished),
        cmocka_unit_test(seeking_goes_forwards_and_back_and_refuses_a_tick_that_was_not_recorded),
        cmocka_unit_test(a_planted_divergence_is_reported_at_its_tick),
        cmocka_unit_test(a_refused_call_stops_the_replay_where_the_calls_before_it_left_it),
        cmocka_unit_test(starting_twice_and_getting_or_stopping_without_a_start_are_refused),
        cmocka_unit_test(a_call_with_two_faults_is_refused_for_the_same_one_while_recording),
        cmocka_unit_test(peers_that_rolled_back_differently_record_the_same_bytes),
        cmocka_unit_test(a_load_or_a_restore_to_before_the_start_adds_a_save_and_geometry_is_kept_once),
    };
    return cmocka_run_group_tests(tests, record_show, close_show);
}
