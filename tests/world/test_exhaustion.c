// Running out of a declared capacity, or of memory, is an error that changes nothing.
#include "support/invariants.h"
#include "support/observation.h"

static void assert_alike(World *world, World *twin) {
    Observation a = observe(world), b = observe(twin);
    const char *difference = observation_difference(&a, &b);
    if (difference)
        fail_msg("the twins differ in their %s", difference);
}

static void a_body_or_collider_beyond_its_capacity_is_refused_until_there_is_room(void **state) {
    (void)state;
    WorldDef def = CN(world_defaults)();
    def.body_capacity = 2;
    def.collider_capacity = 3;
    World *world = make_world(&def);
    assert_true(info_of(world).body_capacity == 2 && info_of(world).collider_capacity == 3);
    const ColliderDef pieces[] = {collider_of(ball(1)), collider_of(cube(1)), collider_of(ball(2))};
    BodyDef body = body_at(CN_DYNAMIC, at(0, 0));
    BodyId first = add_compound(world, body, pieces, 1);
    body.colliders = pieces;
    body.collider_count = 3;
    assert_refused(world, CN(body_create)(world, &body, NULL), CN_CAPACITY_EXCEEDED, "collider_capacity");
    BodyId second = add_compound(world, body, pieces, 1);
    body.collider_count = 1;
    assert_refused(world, CN(body_create)(world, &body, NULL), CN_CAPACITY_EXCEEDED, "body_capacity");
    assert_ok(world, CN(collider_create)(world, first, pieces, CN_WAKE, NULL));
    assert_refused(world, CN(collider_create)(world, first, pieces, CN_WAKE, NULL), CN_CAPACITY_EXCEEDED,
                   "collider_capacity");
    assert_ok(world, CN(body_remove)(world, second, CN_WAKE));
    assert_ok(world, CN(body_create)(world, &body, NULL));
    assert_invariants(world);
    CN(world_destroy)(world);
}

typedef struct Stage {
    World *world;
    BodyId pushed, lift, spare;
} Stage;

// The next step needs three pairs and three contacts, and has a force and a target to act on.
static Stage set_stage(const WorldDef *def) {
    Stage stage = {.world = make_world(def)};
    World *world = stage.world;
    add_floor(world);
    add_stack(world, 0, 2, NULL);
    stage.pushed = add_dynamic(world, ball(0.5f), at(10, 10));
    BodyDef lift = body_at(CN_KINEMATIC, at(20, 10));
    lift.linear_velocity = xy(1, 0);
    stage.lift = add_body(world, lift, cube(0.5f));
    run_steps(world, 2);
    stage.spare = add_dynamic(world, cube(0.5f), at(-10, 0.5));
    assert_ok(world, CN(body_add_force)(world, stage.pushed, xy(60 * mass_of(world, stage.pushed).mass, 0), CN_WAKE));
    assert_ok(world, CN(body_set_target)(world, stage.lift, at(20, 11), UPRIGHT));
    return stage;
}

static void check_overflow_in_a_step(const WorldDef *def, const char *field) {
    Stage tight = set_stage(def), roomy = set_stage(NULL);
    for (int attempt = 0; attempt < 2; ++attempt)
        assert_refused(tight.world, CN(world_step)(tight.world), CN_CAPACITY_EXCEEDED, field);
    assert_invariants(tight.world);
    assert_alike(tight.world, roomy.world);

    assert_ok(tight.world, CN(body_remove)(tight.world, tight.spare, CN_WAKE));
    assert_ok(roomy.world, CN(body_remove)(roomy.world, roomy.spare, CN_WAKE));
    for (int tick = 0; tick < 40; ++tick) {
        run_steps(tight.world, 1);
        run_steps(roomy.world, 1);
        assert_alike(tight.world, roomy.world);
    }
    assert_near(velocity_of(tight.world, tight.pushed).x, 1, 1e-5);
    assert_pos_near(position_of(tight.world, tight.lift), at(20, 11), 0);
    CN(world_destroy)(tight.world);
    CN(world_destroy)(roomy.world);
}

static void a_step_with_too_many_pairs_fails_and_keeps_its_forces_and_targets(void **state) {
    (void)state;
    WorldDef def = CN(world_defaults)();
    def.pair_capacity = 2;
    check_overflow_in_a_step(&def, "pair_capacity");
}

static void a_step_with_too_many_contacts_fails_and_keeps_its_forces_and_targets(void **state) {
    (void)state;
    WorldDef def = CN(world_defaults)();
    def.contact_capacity = 2;
    check_overflow_in_a_step(&def, "contact_capacity");
}

// The twin has no limits, and skips the calls that met one.
static void random_calls_that_meet_a_capacity_might_as_well_not_have_been_made(void **state) {
    (void)state;
    Runs runs = chosen_runs(10);
    uint32_t refusals[5] = {0};
    for (uint64_t run = runs.first; run < runs.end; ++run) {
        WorldDef def = pen_world_def();
        World *twin = make_world(&def);
        uint32_t *capacities[] = {&def.body_capacity, &def.collider_capacity, &def.pair_capacity, &def.contact_capacity,
                                  &def.joint_capacity};
        const uint32_t limits[] = {12, 20, 24, 10, 4};
        *capacities[run % 5] = limits[run % 5];
        World *world = make_world(&def);
        for (uint32_t i = 0; i < 600; ++i) {
            Moment moment = call_and_observe(world, call_seed(run, i));
            bool refused = moment.call.status == CN_CAPACITY_EXCEEDED;
            Moment expected =
                refused ? (Moment){moment.call, observe(twin)} : call_and_observe(twin, call_seed(run, i));
            check_same_moment(&moment, &expected, run, i + 1);
            assert_invariants(world);
            cn_world_info info = info_of(world);
            const uint32_t counts[] = {info.body_count, info.collider_count, info.pair_count, info.contact_count,
                                       info.joint_count};
            assert_true(counts[run % 5] <= limits[run % 5]);
            refusals[run % 5] += refused;
        }
        CN(world_destroy)(world);
        CN(world_destroy)(twin);
    }
    for (size_t i = 0; i < COUNT_OF(refusals); ++i)
        assert_true(refusals[i] > 0 || runs.end - runs.first < 10);
}

static void creating_a_world_without_enough_memory_fails_cleanly(void **state) {
    (void)state;
    WorldDef def = CN(world_defaults)();
    def.worker_count = 2;
    def.body_capacity = def.collider_capacity = def.pair_capacity = def.contact_capacity = def.joint_capacity = 100;
    for (Allocations allocations = {.failed = true}; allocations.failed;) {
        allocations = (Allocations){.fail_at = allocations.fail_at + 1};
        def.allocator = counting_allocator(&allocations);
        World *world;
        cn_error error = {0};
        cn_status status = CN(world_create)(&def, &world, &error);
        assert_int_equal(status, allocations.failed ? CN_OUT_OF_MEMORY : CN_OK);
        assert_true(allocations.failed ? !world && error.status == CN_OUT_OF_MEMORY : world != NULL);
        CN(world_destroy)(world);
        assert_nothing_held(&allocations);
    }
}

enum { SCRIPT_LENGTH = 120, HELD = 3 };

typedef struct Player {
    World *world;
    cn_checkpoint_id newest;
} Player;

// Random calls, among captures that soon replace each other, and restores.
static cn_status play(Player *player, uint64_t run, uint32_t index) {
    if (index % 8 == 3)
        return CN(checkpoint_capture)(player->world, CN_REPLACE_OLDEST, &player->newest);
    if (index % 32 == 22)
        return CN(checkpoint_restore)(player->world, player->newest);
    return random_call(player->world, call_seed(run, index)).status;
}

// Returns false if the script needs fewer allocations than that. The twin skips the call that failed.
static bool play_failing_at(uint64_t run, uint64_t nth) {
    Allocations allocations = {0};
    WorldDef def = pen_world_def();
    def.checkpoint_limit = HELD;
    Player twin = {.world = make_world(&def)};
    def.allocator = counting_allocator(&allocations);
    Player player = {.world = make_world(&def)};
    fail_nth_allocation(&allocations, nth);
    for (uint32_t i = 0, end = SCRIPT_LENGTH; i < end; ++i) {
        bool had_failed = allocations.failed;
        cn_status status = play(&player, run, i);
        bool fails_now = allocations.failed && !had_failed;
        if (!fails_now || status != CN_OUT_OF_MEMORY)
            assert_int_equal(status, play(&twin, run, i));
        if (fails_now) {
            assert_invariants(player.world);
            end = i + 40;
        }
        if (CN(world_deep_digest)(player.world) != CN(world_deep_digest)(twin.world))
            fail_msg("run %llu differs after call %u, without allocation %llu", (unsigned long long)run, i + 1,
                     (unsigned long long)nth);
        assert_int_equal(info_of(player.world).checkpoint_count, info_of(twin.world).checkpoint_count);
    }
    allocations.fail_at = 0;
    assert_alike(player.world, twin.world);
    CN(world_destroy)(player.world);
    CN(world_destroy)(twin.world);
    assert_nothing_held(&allocations);
    return allocations.failed;
}

static void with_any_one_allocation_refused_each_call_succeeds_or_changes_nothing(void **state) {
    (void)state;
    Runs runs = chosen_runs(1);
    for (uint64_t run = runs.first; run < runs.end; ++run) {
        uint64_t nth = 1;
        while (play_failing_at(run, nth))
            ++nth;
        assert_true(nth > 50);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_or_collider_beyond_its_capacity_is_refused_until_there_is_room),
        cmocka_unit_test(a_step_with_too_many_pairs_fails_and_keeps_its_forces_and_targets),
        cmocka_unit_test(a_step_with_too_many_contacts_fails_and_keeps_its_forces_and_targets),
        cmocka_unit_test(random_calls_that_meet_a_capacity_might_as_well_not_have_been_made),
        cmocka_unit_test(creating_a_world_without_enough_memory_fails_cleanly),
        cmocka_unit_test(with_any_one_allocation_refused_each_call_succeeds_or_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
