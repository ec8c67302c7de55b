// Crafted joints in a save are refused with the cause. Each file is the save of a world whose rows were tampered with.
#include "support/file_trial.h"
#include "support/invariants.h"
#include "world/saves/works.h"

#include <float.h>

typedef struct Forge {
    Works works; // Its world is the one to tamper with.
    Bytes honest;
    World *victim;
} Forge;

static int open_forge(void **state) {
    Forge *forge = *state = malloc(sizeof *forge);
    forge->works = make_works();
    forge->honest = save_of(forge->works.world);
    forge->victim = world_from(forge->honest);
    return 0;
}

static int close_forge(void **state) {
    Forge *forge = *state;
    CN(world_destroy)(forge->works.world), CN(world_destroy)(forge->victim);
    free(forge->honest.data), free(forge);
    return 0;
}

// Undoes the tampering too.
static Bytes take_forgery(const Forge *forge) {
    Bytes file = save_of(forge->works.world);
    assert_ok(forge->works.world, load(forge->works.world, forge->honest));
    return file;
}

static void check_forgery(const Forge *forge, const char *cause) {
    check_bad_file(forge->victim, take_forgery(forge), cause);
}

#define JOINT(forge, name) joint_write((forge)->works.world, slot_of((forge)->works.name))
#define STRAIN(forge, name) strain_write((forge)->works.world, slot_of((forge)->works.name))

static void a_definition_is_checked_as_a_callers_would_be(void **state) {
    const Forge *forge = *state;
    JOINT(forge, axle)->settings.motor.velocity = NAN;
    check_forgery(forge, "motor.velocity");
    JOINT(forge, axle)->settings.limits = (cn_limits){1, 0};
    check_forgery(forge, "limits");
    JOINT(forge, rod)->settings.body_a = forge->works.weight;
    check_forgery(forge, "two ends");
    JOINT(forge, rod)->settings.body_a.value += id_make(1, 0);
    check_forgery(forge, "names no body");
    JOINT(forge, rod)->settings.body_b.value = id_make(1, MAX_OBJECTS - 1);
    check_forgery(forge, "names no body");
    JOINT(forge, rod)->settings.key = 5;
    check_forgery(forge, "another joint has");
    JOINT(forge, rod)->settings.key = CN_AUTOMATIC_KEY;
    check_forgery(forge, "key is missing");
    JOINT(forge, rod)->generation = MAX_GENERATION + 1;
    check_forgery(forge, "out of range");
    JOINT(forge, rod)->settings.type = CN_JOINT_PATH;
    check_forgery(forge, "point_count");
}

static void what_was_captured_or_counted_must_be_finite_and_in_range(void **state) {
    const Forge *forge = *state;
    const float extremes[] = {NAN, INFINITY, FLT_MAX, -FLT_MAX};
    for (size_t i = 0; i < COUNT_OF(extremes); ++i) {
        STRAIN(forge, axle)->turns[1] = extremes[i];
        check_forgery(forge, "turns[1]");
        STRAIN(forge, track)->carry.angles[0] = extremes[i];
        check_forgery(forge, "angles[0]");
        JOINT(forge, axle)->datum.phase = extremes[i];
        check_forgery(forge, "phase");
        JOINT(forge, rod)->datum.length = extremes[i];
        check_forgery(forge, "length");
        JOINT(forge, axle)->datum.bearing.x = extremes[i];
        check_forgery(forge, "bearing[0]");
        *(float *)&JOINT(forge, axle)->datum.frame_b = extremes[i];
        check_forgery(forge, "frame_b");
    }
    STRAIN(forge, axle)->reaction.force.x = NAN;
    check_forgery(forge, "force[0]");
    STRAIN(forge, axle)->carry.forces[0] = INFINITY;
    check_forgery(forge, "forces[0]");
}

static void the_greatest_values_that_load_go_on_to_states_that_load(void **state) {
    const Forge *forge = *state;
    for (uint32_t slot = 0; slot < forge->works.world->strains.awake.count; ++slot) {
        Strain *strain = table_write(&forge->works.world->strains.awake, slot);
        strain->turns[0] = 0x1p74, strain->turns[1] = -0x1p74;
        strain->carry.angles[0] = MAX_PATH_POINTS;
        strain->carry.forces[0] = strain->carry.forces[1] = FLT_MAX;
    }
    Bytes file = take_forgery(forge);
    assert_true(try_file(forge->honest, file.data, file.size));
    free(file.data);
}

static void a_state_that_no_calls_could_lead_to_is_refused(void **state) {
    const Forge *forge = *state;
    JOINT(forge, axle)->broken = true;
    check_forgery(forge, "a broken joint is enabled");
    JOINT(forge, rod)->settings.length = 1;
    check_forgery(forge, "not the one that it was given");
    JOINT(forge, rod)->settings.has_frame_b = true, JOINT(forge, rod)->settings.frame_b = turned(1);
    check_forgery(forge, "not the one that it was given");
    STRAIN(forge, thread)->reaction.impulses[1] = 1;
    check_forgery(forge, "has a reaction");
    JOINT(forge, hook)->settings.body_a = forge->works.wheel;
    check_forgery(forge, "a sleeping body is joined to one that is awake");
    JOINT(forge, glue)->settings.collide_connected = false;
    check_forgery(forge, "a joint keeps apart");
}

static void a_cache_must_be_for_a_joint_at_work_and_give_it_one_free_colour(void **state) {
    const Forge *forge = *state;
    STRAIN(forge, rod)->colour = STRAIN(forge, axle)->colour;
    check_forgery(forge, "not free");
    STRAIN(forge, rod)->colour = JOINT_COLOUR_COUNT;
    check_forgery(forge, "colour");
    Bytes file = forge->honest, first = find_record(file, RECORD_JOINT_CACHE, 0);
    check_bad_file(forge->victim, replace_record(file, find_record(file, RECORD_JOINT_CACHE, 1), first), "two colours");
    const uint32_t slots[] = {slot_of(forge->works.thread), slot_of(forge->works.gone), 100};
    for (size_t i = 0; i < COUNT_OF(slots); ++i)
        check_bad_file(forge->victim, replace_record(file, first, (Bytes){(uint8_t[]){(uint8_t)slots[i], 0}, 2}),
                       "for no joint");
}

static void breaks_must_be_in_order_and_no_more_than_the_slots(void **state) {
    const Forge *forge = *state;
    World *world = forge->works.world;
    Table *breaks = &world->joint_breaks;
    const JointBreak real = *(const JointBreak *)table_read(breaks, 0);
    *(JointBreak *)table_push(breaks) = real;
    check_forgery(forge, "order of their keys");
    ((JointBreak *)table_write(breaks, 0))->joint.value = id_make(1, world->joints.count);
    check_forgery(forge, "never was");
    ((JointBreak *)table_write(breaks, 0))->force.x = INFINITY;
    check_forgery(forge, "force[0]");
    assert_true(table_reserve(&world->memory, breaks, world->joints.count + 1));
    while (breaks->count <= world->joints.count) {
        JointBreak *event = table_push(breaks);
        *event = real;
        event->key += breaks->count;
    }
    check_forgery(forge, "never was");
}

static void each_slot_must_be_used_or_free_once(void **state) {
    const Forge *forge = *state;
    Bytes file = forge->honest, list = find_record(file, RECORD_FREE_JOINTS, 0);
    uint8_t used[8] = {0}, beyond[8] = {(uint8_t)slot_of(forge->works.gone), 0, 0, 0, 1};
    check_bad_file(forge->victim, replace_record(file, list, (Bytes){used, sizeof used}), "a free id is in use");
    check_bad_file(forge->victim, replace_record(file, list, (Bytes){beyond, sizeof beyond}), "out of range");
    check_bad_file(forge->victim, replace_record(file, list, (Bytes){used, 0}), "wrong length");
    check_bad_file(forge->victim,
                   replace_record(file, find_record(file, RECORD_JOINT, 1), find_record(file, RECORD_JOINT, 0)),
                   "an id is repeated");
    check_bad_file(
        forge->victim,
        replace_record(file, find_record(file, RECORD_JOINT_PROGRESS, 1), find_record(file, RECORD_JOINT_PROGRESS, 0)),
        "no progress");
}

// The count is just past a power of two, where the maps have most to spare.
static void the_cheapest_joints_and_their_free_slots_stay_within_the_bound_on_memory(void **state) {
    const Forge *forge = *state;
    enum { COUNT = 4097 };
    World *world = make_world(NULL);
    BodyId body = add_compound(world, body_at(CN_STATIC, at(0, 0)), NULL, 0);
    JointDef def = CN(joint_defaults)(CN_JOINT_FILTER);
    for (def.key = 0; def.key < COUNT; ++def.key)
        tie(world, def, "", body, (BodyId){0});
    for (int trial = 0; trial < 2; ++trial) {
        Bytes save = save_of(world);
        assert_true(try_file(forge->honest, save.data, save.size));
        free(save.data);
        assert_int_equal(CN(body_remove)(world, body, CN_WAKE), trial == 0 ? CN_OK : CN_STALE_ID);
    }
    CN(world_destroy)(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_definition_is_checked_as_a_callers_would_be),
        cmocka_unit_test(what_was_captured_or_counted_must_be_finite_and_in_range),
        cmocka_unit_test(the_greatest_values_that_load_go_on_to_states_that_load),
        cmocka_unit_test(a_state_that_no_calls_could_lead_to_is_refused),
        cmocka_unit_test(a_cache_must_be_for_a_joint_at_work_and_give_it_one_free_colour),
        cmocka_unit_test(breaks_must_be_in_order_and_no_more_than_the_slots),
        cmocka_unit_test(each_slot_must_be_used_or_free_once),
        cmocka_unit_test(the_cheapest_joints_and_their_free_slots_stay_within_the_bound_on_memory),
    };
    return cmocka_run_group_tests(tests, open_forge, close_forge);
}
