// The rewind fuzzer. A world wanders over timelines that share their starts, and must always match their straight runs.
#include "support/invariants.h"
#include "support/observation.h"
#include "world/world.h"

enum { CALLS = 400, TIMELINES = 3, TURNS = 1200, MOST_HELD = 12 };

// Timeline 0 is the trunk, and the others make its calls until they fork.
typedef struct Timeline {
    uint32_t fork;
    uint64_t seeds[CALLS];
    Moment moments[CALLS + 1]; // The first is before any call.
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
} Wanderer;

static void check_invariants(const World *world, uint64_t run, uint32_t index, const char *call) {
    const char *broken = broken_invariant(world);
    if (broken)
        fail_msg("run %llu, call %u, %s: %s", (unsigned long long)run, index, call, broken);
}

static void run_straight(Timeline *timeline, uint64_t run) {
    WorldDef def = pen_world_def();
    World *world = make_world(&def);
    timeline->moments[0] = (Moment){{.name = "none"}, observe(world)};
    for (uint32_t i = 0; i < CALLS; ++i) {
        Moment *moment = &timeline->moments[i + 1];
        *moment = call_and_observe(world, timeline->seeds[i]);
        if (moment->call.status != CN_OK)
            check_same_moment(moment, &(Moment){moment->call, moment[-1].observation}, run, i + 1);
    }
    CN(world_destroy)(world);
}

static void lay_out_timelines(Wanderer *wanderer) {
    for (uint32_t t = 0; t < TIMELINES; ++t) {
        Timeline *timeline = &wanderer->timelines[t];
        timeline->fork = t == 0 ? CALLS : random_below(&wanderer->random, CALLS);
        for (uint32_t i = 0; i < CALLS; ++i)
            timeline->seeds[i] = call_seed(wanderer->run, i < timeline->fork ? i : t * CALLS + i);
        run_straight(timeline, wanderer->run);
    }
}

static const Moment *expected_moment(const Wanderer *wanderer) {
    return &wanderer->timelines[wanderer->place.timeline].moments[wanderer->place.calls_made];
}

static void check_place(Wanderer *wanderer, const char *call) {
    const Moment *expected = expected_moment(wanderer);
    Moment actual = {{call, expected->call.status, expected->call.result}, observe(wanderer->world)};
    check_same_moment(&actual, expected, wanderer->run, wanderer->place.calls_made);
    check_invariants(wanderer->world, wanderer->run, wanderer->place.calls_made, call);
    assert_int_equal(info_of(wanderer->world).checkpoint_count, wanderer->held_count);
}

static void advance(Wanderer *wanderer) {
    Place *place = &wanderer->place;
    Moment moment = call_and_observe(wanderer->world, wanderer->timelines[place->timeline].seeds[place->calls_made++]);
    check_same_moment(&moment, expected_moment(wanderer), wanderer->run, place->calls_made);
    check_invariants(wanderer->world, wanderer->run, place->calls_made, moment.call.name);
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

static void wander(Wanderer *wanderer) {
    for (int turn = 0; turn < TURNS; ++turn) {
        uint32_t choice = random_below(&wanderer->random, 100);
        uint32_t index = random_below(&wanderer->random, wanderer->held_count);
        bool at_end = wanderer->place.calls_made == CALLS, holds_any = wanderer->held_count > 0;
        if (choice < 10 && !at_end)
            capture(wanderer);
        else if (choice >= 10 && choice < 14 && holds_any)
            release(wanderer, index);
        else if ((choice >= 97 || at_end) && holds_any)
            restore(wanderer, index);
        else if (!at_end)
            advance(wanderer);
    }
}

static void any_path_through_checkpoints_matches_a_straight_run(void **state) {
    (void)state;
    Runs runs = chosen_runs(12);
    Wanderer *wanderer = malloc(sizeof *wanderer);
    for (uint64_t run = runs.first; run < runs.end; ++run) {
        *wanderer = (Wanderer){.run = run, .random = {run}};
        lay_out_timelines(wanderer);
        Allocations allocations = {0};
        WorldDef def = pen_world_def();
        def.allocator = counting_allocator(&allocations);
        def.checkpoint_limit = 1 + run % MOST_HELD;
        wanderer->world = make_world(&def);
        wander(wanderer);
        CN(world_destroy)(wanderer->world);
        assert_nothing_held(&allocations);
    }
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_path_through_checkpoints_matches_a_straight_run),
        cmocka_unit_test(every_call_marks_the_pages_that_it_changes_and_keeps_the_invariants),
        cmocka_unit_test(the_random_calls_make_bodies_collide_sleep_and_wake),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
