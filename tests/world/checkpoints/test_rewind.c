// The rewind fuzzer. A world wanders over timelines that share their starts, and must always match their straight runs.
#include "support/files.h"
#include "support/invariants.h"
#include "support/observation.h"
#include "world/joints/joint.h"

enum { CALLS = 400, TIMELINES = 3, TURNS = 1200, MOST_HELD = 12, WANDERS = 6 };

// Timeline 0 is the trunk, and the others make its calls until they fork.
typedef struct Timeline {
    uint32_t fork;
    uint64_t seeds[CALLS];
    Moment moments[CALLS + 1]; // The first is before any call.
    Bytes saves[CALLS + 1];
} Timeline;

typedef struct Place {
    uint32_t timeline, calls_made;
} Place;

typedef struct Held {
    cn_checkpoint_id id;
    Place place;
} Held;

typedef struct Wanderer {
    uint64_t run;
    Random random;
    Timeline timelines[TIMELINES];
    World *world;
    Place place;
    Held held[MOST_HELD]; // Oldest first.
    uint32_t held_count;
    uint64_t recorded_edits; // A bit for each kind that a straight run has replayed.
} Wanderer;

static void check_invariants(const World *world, uint64_t run, uint32_t index, const char *call) {
    const char *broken = broken_invariant(world);
    if (broken)
        fail_msg("run %llu, call %u, %s: %s", (unsigned long long)run, index, call, broken);
}

static bool is_step(const Call *call) { return strncmp(call->name, "step", 4) == 0; }

// Returns the edits that the recording holds.
static uint64_t check_straight_replay(const Timeline *timeline, Bytes recording) {
    World *world = make_world(NULL);
    Replay *replay;
    assert_ok(world, CN(replay_open)(world, recording.data, recording.size, &replay));
    for (uint32_t i = 1; i <= CALLS; ++i) {
        if (!is_step(&timeline->moments[i].call) || timeline->moments[i].call.status != CN_OK)
            continue;
        assert_ok(world, CN(replay_step)(replay));
        assert_int_equal(CN(world_deep_digest)(world), timeline->moments[i].observation.deep_digest);
    }
    if (!replay_info_of(replay).finished)
        assert_ok(world, CN(replay_step)(replay));
    assert_true(replay_info_of(replay).finished && !replay_info_of(replay).diverged);
    assert_true(saves_as(world, timeline->saves[CALLS]));
    CN(replay_close)(replay);
    CN(world_destroy)(world);
    return edits_in(recording);
}

static uint64_t run_straight(Timeline *timeline, uint64_t run) {
    WorldDef def = pen_world_def();
    World *world = make_world(&def);
    timeline->moments[0] = (Moment){{.name = "none"}, observe(world)};
    timeline->saves[0] = save_of(world);
    assert_ok(world, CN(recording_start)(world));
    for (uint32_t i = 0; i < CALLS; ++i) {
        Moment *moment = &timeline->moments[i + 1];
        *moment = call_and_observe(world, timeline->seeds[i]);
        timeline->saves[i + 1] = save_of(world);
        if (moment->call.status != CN_OK)
            check_same_moment(moment, &(Moment){moment->call, moment[-1].observation}, run, i + 1);
    }
    Bytes recording = recording_of(world);
    CN(world_destroy)(world);
    uint64_t edits = check_straight_replay(timeline, recording);
    free(recording.data);
    return edits;
}

static void lay_out_timelines(Wanderer *wanderer) {
    for (uint32_t t = 0; t < TIMELINES; ++t) {
        Timeline *timeline = &wanderer->timelines[t];
        timeline->fork = t == 0 ? CALLS : random_below(&wanderer->random, CALLS);
        for (uint32_t i = 0; i < CALLS; ++i)
            timeline->seeds[i] = call_seed(wanderer->run, i < timeline->fork ? i : t * CALLS + i);
        wanderer->recorded_edits |= run_straight(timeline, wanderer->run);
    }
}

static const Moment *moment_at(const Wanderer *wanderer, Place place) {
    return &wanderer->timelines[place.timeline].moments[place.calls_made];
}

static Bytes save_at(const Wanderer *wanderer, Place place) {
    return wanderer->timelines[place.timeline].saves[place.calls_made];
}

static const Moment *expected_moment(const Wanderer *wanderer) { return moment_at(wanderer, wanderer->place); }

static void check_place(Wanderer *wanderer, const char *call) {
    const Moment *expected = expected_moment(wanderer);
    Moment actual = {{call, expected->call.status, expected->call.result}, observe(wanderer->world)};
    check_same_moment(&actual, expected, wanderer->run, wanderer->place.calls_made);
    check_invariants(wanderer->world, wanderer->run, wanderer->place.calls_made, call);
    assert_int_equal(info_of(wanderer->world).checkpoint_count, wanderer->held_count);
    assert_true(saves_as(wanderer->world, save_at(wanderer, wanderer->place)));
}

static const char *make_next_call(const Wanderer *wanderer, World *world, Place *place) {
    Moment moment = call_and_observe(world, wanderer->timelines[place->timeline].seeds[place->calls_made++]);
    check_same_moment(&moment, moment_at(wanderer, *place), wanderer->run, place->calls_made);
    return moment.call.name;
}

static void advance(Wanderer *wanderer) {
    const char *call = make_next_call(wanderer, wanderer->world, &wanderer->place);
    check_invariants(wanderer->world, wanderer->run, wanderer->place.calls_made, call);
}

static void forget(Wanderer *wanderer, uint32_t index) {
    assert_int_equal(CN(checkpoint_restore)(wanderer->world, wanderer->held[index].id), CN_STALE_ID);
    memmove(&wanderer->held[index], &wanderer->held[index + 1], (--wanderer->held_count - index) * sizeof(Held));
}

static void capture(Wanderer *wanderer) {
    Held held = {.place = wanderer->place};
    cn_when_full when_full = random_below(&wanderer->random, 4) ? CN_REPLACE_OLDEST : CN_REFUSE;
    bool full = wanderer->held_count == info_of(wanderer->world).checkpoint_limit;
    cn_status status = CN(checkpoint_capture)(wanderer->world, when_full, &held.id);
    assert_int_equal(status, full && when_full == CN_REFUSE ? CN_CAPACITY_EXCEEDED : CN_OK);
    if (status == CN_OK && full)
        forget(wanderer, 0);
    if (status == CN_OK)
        wanderer->held[wanderer->held_count++] = held;
    check_place(wanderer, "capture");
}

static void release(Wanderer *wanderer, uint32_t index) {
    assert_ok(wanderer->world, CN(checkpoint_release)(wanderer->world, wanderer->held[index].id));
    forget(wanderer, index);
    check_place(wanderer, "release");
}

// It goes on along any timeline that passes through the checkpoint.
static void restore(Wanderer *wanderer, uint32_t index) {
    assert_ok(wanderer->world, CN(checkpoint_restore)(wanderer->world, wanderer->held[index].id));
    Place *place = &wanderer->place;
    *place = wanderer->held[index].place;
    uint32_t other = random_below(&wanderer->random, TIMELINES);
    if (place->calls_made <= uint_min(wanderer->timelines[place->timeline].fork, wanderer->timelines[other].fork))
        place->timeline = other;
    check_place(wanderer, "restore");
}

// From the live world or a checkpoint, with some geometry left out, into a new world that goes on for a while.
static void save_and_branch(Wanderer *wanderer, const Held *held) {
    Place place = held ? held->place : wanderer->place;
    SaveDef def = CN(save_defaults)();
    def.checkpoint = held ? held->id : def.checkpoint;
    Bytes whole = save_with(wanderer->world, &def);
    assert_true(same_bytes(whole, save_at(wanderer, place)));

    World *world = world_from(save_at(wanderer, (Place){place.timeline, place.calls_made / 2}));
    uint64_t known[64];
    assert_ok(world, CN(world_list_geometry)(world, known, COUNT_OF(known), &def.known_geometry_count));
    def.known_geometry_count = uint_min(def.known_geometry_count, COUNT_OF(known));
    def.known_geometry = known;
    Bytes lean = save_with(wanderer->world, &def);
    if (random_below(&wanderer->random, 2)) {
        assert_ok(world, load(world, lean));
    } else {
        CN(world_destroy)(world);
        world = world_from(whole);
    }
    for (int i = 0; i < 12 && place.calls_made < CALLS; ++i)
        make_next_call(wanderer, world, &place);
    assert_true(saves_as(world, save_at(wanderer, place)));
    CN(world_destroy)(world);
    free(whole.data);
    free(lean.data);
    check_place(wanderer, "save");
}

// To anywhere on any timeline, by a delta from where it is.
static void load_over(Wanderer *wanderer) {
    Place place = {random_below(&wanderer->random, TIMELINES), random_below(&wanderer->random, CALLS)};
    Bytes base = save_at(wanderer, wanderer->place), delta = delta_between(base, save_at(wanderer, place)), save;
    assert_int_equal(apply_delta(base, delta, &save, NULL), CN_OK);
    assert_ok(wanderer->world, load(wanderer->world, save));
    wanderer->place = place;
    check_place(wanderer, "load");
    free(delta.data);
    free(save.data);
}

// It takes in the coming calls, up to one that steps or fails.
static void commit_some(Wanderer *wanderer) {
    assert_ok(wanderer->world, CN(transaction_begin)(wanderer->world));
    while (wanderer->place.calls_made < CALLS && !is_step(&expected_moment(wanderer)[1].call) &&
           expected_moment(wanderer)[1].call.status == CN_OK)
        make_next_call(wanderer, wanderer->world, &wanderer->place);
    assert_ok(wanderer->world, CN(transaction_commit)(wanderer->world));
    check_place(wanderer, "commit");
}

static void undo_some(Wanderer *wanderer) {
    World *world = wanderer->world;
    assert_ok(world, CN(transaction_begin)(world));
    for (uint32_t count = random_below(&wanderer->random, 16); count > 0; --count)
        (void)random_call(world, random_bits(&wanderer->random));
    if (random_below(&wanderer->random, 2)) {
        assert_ok(world, CN(transaction_abort)(world));
    } else {
        cn_status status = CN(body_wake)(world, (BodyId){0});
        assert_int_not_equal(status, CN_OK);
        assert_int_equal(CN(transaction_commit)(world), status);
    }
    check_place(wanderer, "abort");
}

typedef struct Reading {
    uint32_t count, teleports[256];
    BodyId ids[256];
    Pos positions[256];
    Attitude rotations[256];
    Vec velocities[256];
    Spin spins[256];
    bool sleeping[256];
} Reading;

static CN(body_arrays) arrays_in(Reading *reading) {
    memset(reading, 0, sizeof *reading);
    return (CN(body_arrays)){COUNT_OF(reading->ids), reading->ids,   reading->positions, reading->rotations,
                             reading->velocities,    reading->spins, reading->sleeping,  reading->teleports};
}

static void read_past(Wanderer *wanderer, const Held *held) {
    World *world = wanderer->world, *then = world_from(save_at(wanderer, held->place));
    Reading past, expected;
    for (cn_selection selection = CN_ALL_BODIES; selection <= CN_MOVED_BODIES; ++selection) {
        CN(body_arrays) arrays = arrays_in(&expected);
        assert_ok(then, CN(world_read_bodies)(then, selection, &arrays, &expected.count));
        arrays = arrays_in(&past);
        assert_ok(world, CN(checkpoint_read_bodies)(world, held->id, selection, &arrays, &past.count));
        assert_memory_equal(&past, &expected, sizeof past);
        arrays = arrays_in(&past);
        past.count = expected.count;
        assert_ok(world, CN(checkpoint_read_listed_bodies)(world, held->id, expected.ids, expected.count, &arrays));
        assert_memory_equal(&past, &expected, sizeof past);
    }
    uint64_t tick, digest;
    assert_ok(world, CN(checkpoint_get_tick)(world, held->id, &tick));
    assert_ok(world, CN(checkpoint_get_digest)(world, held->id, &digest));
    assert_true(tick == info_of(then).tick && digest == moment_at(wanderer, held->place)->observation.digest);
    CN(world_destroy)(then);
}

static bool was_reached(const Wanderer *wanderer, uint64_t deep_digest) {
    for (Place place = {0}; place.timeline < TIMELINES; ++place.timeline)
        for (place.calls_made = 0; place.calls_made <= CALLS; ++place.calls_made)
            if (moment_at(wanderer, place)->observation.deep_digest == deep_digest)
                return true;
    return false;
}

static void check_wandering_replay(const Wanderer *wanderer) {
    Bytes recording = recording_of(wanderer->world);
    World *world = make_world(NULL);
    Replay *replay;
    assert_ok(world, CN(replay_open)(world, recording.data, recording.size, &replay));
    while (!replay_info_of(replay).finished) {
        assert_ok(world, CN(replay_step)(replay));
        assert_true(was_reached(wanderer, CN(world_deep_digest)(world)));
    }
    assert_false(replay_info_of(replay).diverged);
    assert_true(saves_as(world, save_at(wanderer, wanderer->place)));
    CN(replay_close)(replay);
    CN(world_destroy)(world);
    free(recording.data);
}

static void wander(Wanderer *wanderer) {
    for (int turn = 0; turn < TURNS; ++turn) {
        uint32_t choice = random_below(&wanderer->random, 100);
        uint32_t index = random_below(&wanderer->random, wanderer->held_count);
        bool at_end = wanderer->place.calls_made == CALLS, holds_any = wanderer->held_count > 0;
        if (choice < 10 && !at_end)
            capture(wanderer);
        else if (choice >= 10 && choice < 14 && holds_any)
            release(wanderer, index);
        else if (choice == 14 || choice == 15)
            save_and_branch(wanderer, choice == 14 && holds_any ? &wanderer->held[index] : NULL);
        else if (choice == 16)
            load_over(wanderer);
        else if (choice >= 17 && choice < 23)
            (choice < 20 ? commit_some : undo_some)(wanderer);
        else if (choice == 23 && holds_any)
            read_past(wanderer, &wanderer->held[index]);
        else if ((choice >= 97 || at_end) && holds_any)
            restore(wanderer, index);
        else if (!at_end)
            advance(wanderer);
    }
}

static void any_path_through_checkpoints_saves_and_transactions_matches_a_straight_run(void **state) {
    (void)state;
    Runs runs = chosen_runs(WANDERS);
    Wanderer *wanderer = calloc(1, sizeof *wanderer);
    for (uint64_t run = runs.first; run < runs.end; ++run) {
        *wanderer = (Wanderer){.run = run, .random = {run}, .recorded_edits = wanderer->recorded_edits};
        lay_out_timelines(wanderer);
        Allocations allocations = {0};
        WorldDef def = pen_world_def();
        def.allocator = counting_allocator(&allocations);
        def.checkpoint_limit = 1 + 5 * run % MOST_HELD;
        wanderer->world = make_world(&def);
        assert_ok(wanderer->world, CN(recording_start)(wanderer->world));
        wander(wanderer);
        check_wandering_replay(wanderer);
        CN(world_destroy)(wanderer->world);
        assert_nothing_held(&allocations);
        for (uint32_t i = 0; i < TIMELINES * (CALLS + 1); ++i)
            free(wanderer->timelines[i % TIMELINES].saves[i / TIMELINES].data);
    }
    if (runs.end - runs.first >= WANDERS && edit_missing_from(wanderer->recorded_edits))
        fail_msg("no random call makes the edit %s", edit_missing_from(wanderer->recorded_edits));
    free(wanderer);
}

// In a small world a neighbour's write usually dirties the page, which would hide a fault from the test above.
static void check_clean_pages(const Table *table, const uint8_t *before, size_t size_before) {
    size_t size = (size_t)table->count * table->row_size;
    size = size < size_before ? size : size_before;
    for (size_t page = 0; page * PAGE_BYTES < size; ++page) {
        size_t start = page * PAGE_BYTES, length = size - start < PAGE_BYTES ? size - start : PAGE_BYTES;
        bool ever_written = table->branches[page / BRANCH_PAGES] != 0;
        if (ever_written && !(table->dirty[page / BRANCH_PAGES] >> page % BRANCH_PAGES & 1))
            assert_true(memcmp(table->rows + start, before + start, length) == 0);
    }
}

static Call call_watching_pages(World *world, uint64_t seed) {
    const Store *store = &world->store;
    const uint32_t table_count = store->table_count;
    uint8_t *copies[MAX_TABLES] = {NULL};
    size_t sizes[MAX_TABLES] = {0};
    for (uint32_t t = 0; t < table_count; ++t) {
        sizes[t] = (size_t)store->tables[t]->count * store->tables[t]->row_size;
        if (sizes[t] > 0)
            copies[t] = memcpy(malloc(sizes[t]), store->tables[t]->rows, sizes[t]);
    }
    Call call = random_call(world, seed);
    for (uint32_t t = 0; t < table_count; ++t) {
        if (store->tables[t] != &world->state_table)
            check_clean_pages(store->tables[t], copies[t], sizes[t]);
        free(copies[t]);
    }
    return call;
}

static void every_call_marks_the_pages_that_it_changes_and_keeps_the_invariants(void **state) {
    (void)state;
    Runs runs = chosen_runs(12);
    for (uint64_t run = runs.first; run < runs.end; ++run) {
        Allocations allocations = {0};
        WorldDef def = pen_world_def();
        def.allocator = counting_allocator(&allocations);
        def.checkpoint_limit = 1;
        World *world = make_world(&def);
        for (uint32_t i = 0; i < 3 * CALLS; ++i) {
            cn_checkpoint_id id;
            assert_ok(world, CN(checkpoint_capture)(world, CN_REPLACE_OLDEST, &id));
            check_invariants(world, run, i + 1, call_watching_pages(world, call_seed(run, i)).name);
        }
        CN(world_destroy)(world);
    }
}

// The other tests would pass on calls that were all refused, or on bodies that never met.
static void the_random_calls_make_bodies_collide_sleep_and_wake(void **state) {
    (void)state;
    uint32_t refused = 0, steps = 0, contacts = 0, slept = 0, woken = 0, stopped = 0;
    const uint32_t run_count = 8;
    for (uint64_t run = 0; run < run_count; ++run) {
        WorldDef def = pen_world_def();
        World *world = make_world(&def);
        for (uint32_t i = 0; i < CALLS; ++i) {
            uint64_t tick = info_of(world).tick;
            refused += random_call(world, call_seed(run, i)).status != CN_OK;
            if (info_of(world).tick <= tick)
                continue;
            cn_step_profile profile = profile_of(world);
            ++steps;
            contacts += profile.solved_contacts;
            slept += profile.slept_bodies;
            woken += profile.woken_bodies;
            stopped += profile.stopped_bodies;
        }
        CN(world_destroy)(world);
    }
    assert_in_range(refused, run_count * CALLS / 50, run_count * CALLS / 5);
    assert_true(steps > run_count * CALLS / 4 && contacts > 5 * steps);
    assert_true(slept > 5 * run_count && woken > 2 * run_count && stopped > 0);
}

// What the joints of some runs went through. The sets have a bit for each type.
typedef struct Tally {
    uint32_t solved_types, sleeping_types, break_reasons, towed, slack;
} Tally;

static void tally_joints(const World *world, Tally *tally) {
    for (uint32_t id = 0; id < world->joints.count; ++id) {
        const Joint *joint = joint_read(world, id);
        if (joint->generation == 0)
            continue;
        const JointLinks *links = joint_links(world, id);
        *(joint_is_awake(world, id) ? &tally->solved_types : &tally->sleeping_types) |= (uint32_t)links->engaged
                                                                                        << joint->settings.type;
        tally->towed += links->towed;
        tally->slack += joint->settings.enabled && !links->engaged && joint->settings.type != CN_JOINT_FILTER;
    }
    for (uint32_t row = 0; row < world->joint_breaks.count; ++row)
        tally->break_reasons |= 1u << ((const JointBreak *)table_read(&world->joint_breaks, row))->reason;
}

static void the_random_calls_make_joints_of_every_type_work_sleep_and_break(void **state) {
    (void)state;
    Tally tally = {0};
    for (uint64_t run = 1; run <= 48; ++run) {
        WorldDef def = pen_world_def();
        World *world = make_world(&def);
        for (uint32_t i = 0; i < CALLS; ++i) {
            Call call = random_call(world, call_seed(run, i));
            if (is_step(&call))
                tally_joints(world, &tally);
        }
        CN(world_destroy)(world);
    }
    const uint32_t types = (1u << JOINT_TYPE_COUNT) - 1 - (1u << CN_JOINT_FILTER);
    assert_int_equal(tally.solved_types, types);
    assert_int_equal(tally.sleeping_types, types);
    assert_int_equal(tally.break_reasons, 7);
    assert_true(tally.towed > 100 && tally.slack > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_path_through_checkpoints_saves_and_transactions_matches_a_straight_run),
        cmocka_unit_test(every_call_marks_the_pages_that_it_changes_and_keeps_the_invariants),
        cmocka_unit_test(the_random_calls_make_bodies_collide_sleep_and_wake),
        cmocka_unit_test(the_random_calls_make_joints_of_every_type_work_sleep_and_break),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
