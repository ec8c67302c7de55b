// Articulations in saves, recordings, digests and comparisons, and crafted ones that must be refused.
#include "support/articulations.h"
#include "support/file_trial.h"
#include "support/invariants.h"
#include "world/articulations/articulation.h"

// A moving arm whose articulation lists its joints from the tip, and leaves out the one to the world.
static Arm make_named_arm(void) {
    Arm arm = make_loose_arm(make_world(NULL), 4, 1);
    const JointId joints[] = {arm.joints[3], arm.joints[2], arm.joints[1]};
    ArticulationDef def = articulation_of(joints, 3);
    def.key = 5, def.name = "arm", def.user_value = 77, def.base = arm.bodies[1];
    arm.id = add_articulation(arm.world, def);
    WRITE(arm.world, arm.id, 3, .positions = NUMBERS_OF(7, -0.5, 0.25));
    run_steps(arm.world, 5);
    WRITE(arm.world, arm.id, 3, .forces = NUMBERS_OF(1, 2, 3));
    return arm;
}

static void a_loaded_one_has_its_id_and_its_coordinates_and_goes_on(void **state) {
    (void)state;
    Arm arm = make_named_arm();
    Bytes save = save_of(arm.world);
    World *loaded = world_from(save);
    ArticulationDef def;
    assert_ok(loaded, CN(articulation_get)(loaded, arm.id, &def));
    assert_true(def.key == 5 && def.user_value == 77 && def.base.value == arm.bodies[1].value && def.joint_count == 3);
    assert_string_equal(def.name, "arm");
    Coordinates before = coordinates_of(arm.world, arm.id), after = coordinates_of(loaded, arm.id);
    assert_memory_equal(before.positions, after.positions, sizeof before - offsetof(Coordinates, positions));
    assert_true(saves_as(loaded, save));
    assert_invariants(loaded);
    check_continues(arm.world, 30);
    CN(world_destroy)(loaded);
    free(save.data);
}

// A write that is refused must be refused alike while it is being recorded, and leave no trace.
static void a_recording_holds_every_array(void **state) {
    (void)state;
    Arm arm = make_named_arm();
    World *world = arm.world, *player = make_world(NULL);
    assert_ok(world, CN(recording_start)(world));
    const cn_motor motors[] = {cn_position_motor(1, 30), cn_velocity_motor(2, NO_CAP), cn_position_motor(0, 0)};
    const cn_spring springs[] = {{.stiffness = 5}, {.frequency = 2, .target = 1}, {.damping = 3}};
    WRITE(world, arm.id, 3, NUMBERS_OF(0.1, 0.2, 0.3), NUMBERS_OF(1, 0, -1), NUMBERS_OF(0.5, 0.6, 0.7), motors, springs,
          NUMBERS_OF(4, 5, 6));
    assert_refused(world, TRY_WRITE(world, arm.id, UINT32_MAX, .motors = motors), CN_INVALID_ARGUMENT, "count");
    assert_refused(world, TRY_WRITE(world, arm.id, 3, .targets = NUMBERS_OF(0, NAN, 0)), CN_INVALID_ARGUMENT,
                   "targets[1]");
    ArticulationDef def = articulation_of(NULL, 2);
    assert_refused(world, CN(articulation_create)(world, &def, NULL), CN_INVALID_ARGUMENT, "joints");
    add_articulation(world, articulation_of(arm.joints, 1));
    run_steps(world, 10);

    Bytes recording = recording_of(world);
    Replay *replay;
    assert_ok(player, CN(replay_open)(player, recording.data, recording.size, &replay));
    while (!replay_info_of(replay).finished)
        assert_ok(player, CN(replay_step)(replay));
    assert_false(replay_info_of(replay).diverged);
    assert_same_state(world, player);
    CN(replay_close)(replay);
    CN(world_destroy)(world), CN(world_destroy)(player);
    free(recording.data);
}

static void remake(World *world, ArticulationId id, ArticulationDef def, BodyId base, const char *name) {
    def.key = 5, def.base = base, def.name = name;
    assert_ok(world, CN(articulation_remove)(world, id));
    add_articulation(world, def);
}

static void a_difference_shows_in_the_digest_and_is_named(void **state) {
    (void)state;
    Arm arm = make_named_arm();
    Bytes save = save_of(arm.world);
    World *other = world_from(save);
    const JointId same[] = {arm.joints[3], arm.joints[2], arm.joints[1]};
    const JointId swapped[] = {arm.joints[3], arm.joints[1], arm.joints[2]};
    remake(other, arm.id, articulation_of(same, 3), arm.bodies[1], "arm");
    assert_int_equal(CN(world_digest)(other), CN(world_digest)(arm.world));
    assert_ok(other, load(other, save));
    const char *const fields[] = {"joints[1]", "joints[2]", "base"};
    for (int trial = 0; trial < 3; ++trial) {
        remake(other, arm.id, articulation_of(trial == 0 ? swapped : same, trial == 1 ? 2 : 3),
               arm.bodies[trial == 2 ? 2 : 1], "arm");
        assert_int_not_equal(CN(world_digest)(other), CN(world_digest)(arm.world));
        check_difference(arm.world, other, "articulation \"arm\"", fields[trial]);
    }
    remake(other, arm.id, articulation_of(same, 3), arm.bodies[1], "leg");
    check_difference(arm.world, other, "articulation \"arm\"", "name");
    assert_ok(other, CN(articulation_remove)(other, arm.id));
    check_difference(arm.world, other, "articulation \"arm\"", "exists");
    CN(world_destroy)(arm.world), CN(world_destroy)(other);
    free(save.data);
}

static Articulation *row_of(Arm arm) { return table_write(&arm.world->articulations, id_index(arm.id.value)); }

// Undoes the tampering too.
static void check_forgery(Arm arm, World *victim, Bytes honest, const char *cause) {
    Bytes file = save_of(arm.world);
    assert_ok(arm.world, load(arm.world, honest));
    check_bad_file(victim, file, cause);
}

static void a_crafted_one_is_checked_as_a_callers_would_be(void **state) {
    (void)state;
    Arm arm = make_named_arm();
    ArticulationDef def = articulation_of(arm.joints, 1);
    add_articulation(arm.world, def);
    Bytes honest = save_of(arm.world);
    World *victim = world_from(honest);
    row_of(arm)->settings.key = CN_AUTOMATIC_KEY;
    check_forgery(arm, victim, honest, "key is missing");
    row_of(arm)->settings.base = THE_WORLD;
    check_forgery(arm, victim, honest, "base is missing");
    row_of(arm)->settings.base.value += id_make(1, 0);
    check_forgery(arm, victim, honest, "names no body");
    row_of(arm)->generation = MAX_GENERATION + 1;
    check_forgery(arm, victim, honest, "out of range");
    joint_write(arm.world, id_index(arm.joints[3].value))->settings.body_b = arm.bodies[0];
    check_forgery(arm, victim, honest, "closes a loop");
    Bytes first = find_record(honest, RECORD_ARTICULATION, 0), second = find_record(honest, RECORD_ARTICULATION, 1);
    check_bad_file(victim, replace_record(honest, second, first), "another articulation");
    check_bad_file(victim, replace_record(honest, second, (Bytes){second.data, second.size - 1}), "wrong length");
    CN(world_destroy)(arm.world), CN(world_destroy)(victim);
    free(honest.data);
}

// Its tables reach to its joint's slot, which here follows thousands that are free.
static void one_in_the_last_slot_stays_within_the_bound_on_memory(void **state) {
    (void)state;
    World *world = make_world(NULL);
    BodyId doomed = add_weight(world, at(0, 0), 1, 1);
    for (int i = 0; i < 4096; ++i)
        add_joint(world, joint_between(CN_JOINT_FILTER, THE_WORLD, doomed));
    make_arm(world, 1, 1);
    assert_ok(world, CN(body_remove)(world, doomed, CN_WAKE));
    Bytes base = make_trial_base(), save = save_of(world);
    assert_true(try_file(base, save.data, save.size));
    free(base.data), free(save.data);
    CN(world_destroy)(world);
}

static void altered_recordings_are_refused_or_do_no_harm(void **state) {
    (void)state;
    Arm arm = make_named_arm();
    assert_ok(arm.world, CN(recording_start)(arm.world));
    Coordinates all = coordinates_of(arm.world, arm.id);
    for (int i = 0; i < 8; ++i)
        WRITE(arm.world, arm.id, 3, all.positions, all.velocities, all.targets, all.motors, all.springs,
              all.velocities);
    add_articulation(arm.world, articulation_of(arm.joints, 1));
    run_steps(arm.world, 1);
    Bytes base = make_trial_base(), recording = recording_of(arm.world);
    Random random = {1};
    uint32_t accepted = 0;
    for (int trial = 0; trial < 600; ++trial) {
        Bytes file = mutate_file(recording, &random);
        accepted += try_file(base, file.data, file.size);
        free(file.data);
    }
    assert_in_range(accepted, 1, 599);
    free(base.data), free(recording.data);
    CN(world_destroy)(arm.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loaded_one_has_its_id_and_its_coordinates_and_goes_on),
        cmocka_unit_test(a_recording_holds_every_array),
        cmocka_unit_test(a_difference_shows_in_the_digest_and_is_named),
        cmocka_unit_test(a_crafted_one_is_checked_as_a_callers_would_be),
        cmocka_unit_test(one_in_the_last_slot_stays_within_the_bound_on_memory),
        cmocka_unit_test(altered_recordings_are_refused_or_do_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
