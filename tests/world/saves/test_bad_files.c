// Damaged and crafted files are refused with the cause, or else give a sound world. None harms the live one.
#include "support/file_trial.h"
#include "support/ground.h"
#include "support/invariants.h"
#include "support/random_calls.h"
#include "world/checkpoints/assets.h"
#include "world/saves/images.h"

#include "base/field_bytes.h"

typedef struct Scene {
    World *world;
    Bytes save;
} Scene;

static int open_scene(void **state) {
    Scene *scene = *state = malloc(sizeof *scene);
    scene->save = make_trial_base();
    scene->world = world_from(scene->save);
    return 0;
}

static int close_scene(void **state) {
    Scene *scene = *state;
    CN(world_destroy)(scene->world);
    free(scene->save.data);
    free(scene);
    return 0;
}

static Bytes with_byte(Bytes file, size_t at, uint8_t byte) {
    Bytes copy = copy_bytes(file.data, file.size);
    copy.data[at] = byte;
    return copy;
}

static Bytes sealed(Bytes file) {
    reseal(file);
    return file;
}

static void a_save_cut_at_any_length_is_refused_as_truncated(void **state) {
    const Scene *scene = *state;
    for (size_t size = 0; size < scene->save.size; ++size)
        check_bad_file(scene->world, copy_bytes(scene->save.data, size), size ? "truncated" : "empty");
}

static void a_save_with_any_byte_changed_is_refused_with_a_cause(void **state) {
    const Scene *scene = *state;
    for (size_t at = 0; at < scene->save.size; ++at) {
        bool in_numbers = (at >= VERSION_AT && at < VERSION_AT + 4) || (at >= FILE_SIZE_AT && at < FILE_SIZE_AT + 8);
        check_bad_file(scene->world, with_byte(scene->save, at, scene->save.data[at] ^ 1 << at % 8),
                       at < 6       ? "not one of Cairn's"
                       : in_numbers ? "the file is"
                                    : "corrupted");
    }
}

static void a_newer_file_or_one_of_another_dimension_or_kind_is_refused_as_such(void **state) {
    const Scene *scene = *state;
    check_bad_file(scene->world, sealed(with_byte(scene->save, VERSION_AT, FORMAT_VERSION + 1)), "newer");
    check_bad_file(scene->world, sealed(with_byte(scene->save, VERSION_AT + 4, 5 - DIMENSION)), "wrong dimension");
    check_bad_file(scene->world, delta_between(scene->save, scene->save), "is a delta");
    check_bad_file(scene->world, make_seed_file(scene->save, 1), "is a recording");
    Replay *replay;
    assert_int_equal(CN(replay_open)(scene->world, scene->save.data, scene->save.size, &replay), CN_BAD_FILE);
    assert_null(replay);
}

static void deltas_and_recordings_are_refused_when_cut_or_changed_anywhere(void **state) {
    const Scene *scene = *state;
    Bytes files[] = {make_seed_file(scene->save, 5), make_seed_file(scene->save, 1)}, save;
    for (size_t kind = 0; kind < COUNT_OF(files); ++kind) {
        for (size_t i = 0; i < 2 * files[kind].size; ++i) {
            Bytes file = i % 2 ? copy_bytes(files[kind].data, i / 2)
                               : with_byte(files[kind], i / 2, files[kind].data[i / 2] ^ 16);
            Replay *replay;
            assert_int_equal(kind ? CN(replay_open)(scene->world, file.data, file.size, &replay)
                                  : apply_delta(scene->save, file, &save, NULL),
                             CN_BAD_FILE);
            free(file.data);
        }
        free(files[kind].data);
    }
    assert_true(saves_as(scene->world, scene->save));
}

static void sealed_mutants_of_every_kind_of_file_pass_the_trial(void **state) {
    const Scene *scene = *state;
    Runs runs = chosen_runs(SEED_FILES);
    uint32_t accepted = 0, tried = 0;
    for (uint64_t run = runs.first; run < runs.end; ++run) {
        Random random = {run};
        Bytes file = make_seed_file(scene->save, run % SEED_FILES);
        assert_true(try_file(scene->save, file.data, file.size));
        for (int i = 0; i < 200; ++i, ++tried) {
            Bytes mutant = mutate_file(file, &random);
            bool passes = try_file(scene->save, mutant.data, mutant.size);
            accepted += passes;
            free((passes ? file : mutant).data);
            file = passes ? mutant : file;
        }
        free(file.data);
    }
    assert_in_range(accepted, tried / 10, tried - tried / 10);
}

static Bytes with_progress(const Scene *scene, WorldProgress progress) {
    Writer writer = {.memory = &scene->world->memory};
    write_fields(&writer, &world_fields, &scene->world->state->settings, saved_world_fields(), WRITE_DEFAULTS);
    write_fields(&writer, &world_progress_fields, &progress, ALL_FIELDS, WRITE_DEFAULTS);
    Bytes file = replace_record(scene->save, find_record(scene->save, RECORD_WORLD, 0),
                                (Bytes){writer.buffer.data, writer.size});
    buffer_release(writer.memory, &writer.buffer);
    return file;
}

static void counts_beyond_what_the_file_holds_are_refused_before_any_allocation(void **state) {
    const Scene *scene = *state;
    WorldProgress progress = world_progress(scene->world);
    progress.body_slots = MAX_OBJECTS;
    check_bad_file(scene->world, with_progress(scene, progress), "more objects than it holds");
    progress = world_progress(scene->world);
    progress.joint_slots = MAX_OBJECTS;
    check_bad_file(scene->world, with_progress(scene, progress), "more objects than it holds");
    assert_true(info_of(scene->world).memory_bytes < 1 << 20);
    progress = world_progress(scene->world);
    ++progress.collider_slots;
    check_bad_file(scene->world, with_progress(scene, progress), "free ids");
    progress.collider_slots -= 2;
    check_bad_file(scene->world, with_progress(scene, progress), "out of range");
}

// A free slot is the cheapest thing in a file for the memory that it takes.
static void a_file_of_free_slots_stays_within_the_bound_on_memory(void **state) {
    const Scene *scene = *state;
    enum { COUNT = 16385 };
    World *world = make_world(NULL);
    BodyId *ids = calloc(COUNT, sizeof *ids);
    for (uint32_t i = 0; i < 2 * COUNT; ++i) {
        if (i < COUNT)
            ids[i] = add_compound(world, body_at(CN_STATIC, at(0, 0)), NULL, 0);
        else
            assert_ok(world, CN(body_remove)(world, ids[i - COUNT], CN_WAKE));
    }
    Bytes save = save_of(world);
    assert_true(try_file(scene->save, save.data, save.size));
    free(save.data);
    free(ids);
    CN(world_destroy)(world);
}

static void counters_at_their_ends_go_on_to_states_that_save_and_load(void **state) {
    const Scene *scene = *state;
    WorldProgress progress = world_progress(scene->world);
    progress.tick = LAST_TICK + 1;
    check_bad_file(scene->world, with_progress(scene, progress), "counter");
    progress.tick = LAST_TICK - 1;
    progress.next_key = CN_AUTOMATIC_KEY - 1;
    progress.generation = MAX_GENERATION;
    Bytes file = with_progress(scene, progress);
    World *world = world_from(file);
    for (int i = 0; i < 3; ++i)
        assert_int_not_equal(body_def_of(world, add_dynamic(world, ball(1), at(0, 9))).key, CN_AUTOMATIC_KEY);
    run_steps(world, 1);
    assert_refused(world, CN(world_step)(world), CN_CAPACITY_EXCEEDED, "tick");
    Bytes save = save_of(world);
    assert_ok(world, load(world, save));
    assert_invariants(world);
    CN(world_destroy)(world);
    free(save.data);
    free(file.data);
}

static void an_id_that_is_given_twice_is_refused(void **state) {
    const Scene *scene = *state;
    const RecordTag tags[] = {RECORD_BODY, RECORD_COLLIDER};
    for (size_t i = 0; i < COUNT_OF(tags); ++i)
        check_bad_file(
            scene->world,
            replace_record(scene->save, find_record(scene->save, tags[i], 1), find_record(scene->save, tags[i], 0)),
            "malformed");
}

static Geometry *make_wedge(float height) {
    const float corners[4][3] = {{0, 0, 0}, {1, 0, 0}, {0, height, 0}, {0, 0, 1}};
    Vec points[DIMENSION + 1];
    for (int i = 0; i <= DIMENSION; ++i)
        points[i] = vec_from_axes(corners[i]);
    return make_hull(points, COUNT_OF(points));
}

static void geometry_that_lies_about_its_hash_cannot_stand_in_for_the_real_thing_later(void **state) {
    (void)state;
    Geometry *real = make_wedge(1), *liar = make_wedge(2);
    World *honest = make_world(NULL), *other = make_world(NULL);
    BodyId body = add_dynamic(honest, CN(hull)(real), at(0, 0));
    add_dynamic(other, CN(hull)(liar), at(0, 0));
    Bytes truth = save_of(honest), lie = save_of(other);
    Bytes content = copy_bytes(find_record(lie, RECORD_GEOMETRY, 0).data, find_record(lie, RECORD_GEOMETRY, 0).size);
    memcpy(content.data, find_record(truth, RECORD_GEOMETRY, 0).data, 8);
    Bytes forged = replace_record(truth, find_record(truth, RECORD_GEOMETRY, 0), content);
    World *world = world_from(forged);
    assert_int_equal(collider_def_of(world, first_collider_of(world, body)).shape.geometry->asset.hash,
                     liar->asset.hash);
    assert_ok(world, load(world, truth));
    assert_same_state(world, honest);
    free(truth.data), free(lie.data), free(content.data), free(forged.data);
    CN(geometry_release)(real), CN(geometry_release)(liar);
    CN(world_destroy)(world), CN(world_destroy)(honest), CN(world_destroy)(other);
}

// The hash is not cryptographic, so a file's author can arrange this.
static void a_name_a_hull_and_a_mesh_of_one_hash_are_never_taken_for_each_other(void **state) {
    (void)state;
    World *world = make_world(NULL);
    BodyDef def = body_at(CN_STATIC, at(0, 0));
    def.name = "twin";
    BodyId named = add_compound(world, def, NULL, 0);
    ShapeDef shapes[2] = {CN(hull)(make_wedge(1))};
    assert_int_equal(make_ground(2, NULL, &shapes[1]), CN_OK);
    for (size_t i = 0; i < COUNT_OF(shapes); ++i) {
        ((Geometry *)shapes[i].geometry)->asset.hash = asset_at(world, 0)->hash;
        BodyId body = add_static(world, shapes[i], at(0, 0));
        const Geometry *held = collider_def_of(world, first_collider_of(world, body)).shape.geometry;
        assert_true(held == shapes[i].geometry || (held == shapes[0].geometry && shapes[i].type == shapes[0].type));
    }
    assert_string_equal(body_def_of(world, named).name, "twin");
    CN(world_destroy)(world);
    CN(geometry_release)(shapes[0].geometry), CN(geometry_release)(shapes[1].geometry);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_save_cut_at_any_length_is_refused_as_truncated),
        cmocka_unit_test(a_save_with_any_byte_changed_is_refused_with_a_cause),
        cmocka_unit_test(a_newer_file_or_one_of_another_dimension_or_kind_is_refused_as_such),
        cmocka_unit_test(deltas_and_recordings_are_refused_when_cut_or_changed_anywhere),
        cmocka_unit_test(sealed_mutants_of_every_kind_of_file_pass_the_trial),
        cmocka_unit_test(counts_beyond_what_the_file_holds_are_refused_before_any_allocation),
        cmocka_unit_test(a_file_of_free_slots_stays_within_the_bound_on_memory),
        cmocka_unit_test(counters_at_their_ends_go_on_to_states_that_save_and_load),
        cmocka_unit_test(an_id_that_is_given_twice_is_refused),
        cmocka_unit_test(geometry_that_lies_about_its_hash_cannot_stand_in_for_the_real_thing_later),
        cmocka_unit_test(a_name_a_hull_and_a_mesh_of_one_hash_are_never_taken_for_each_other),
    };
    return cmocka_run_group_tests(tests, open_scene, close_scene);
}
