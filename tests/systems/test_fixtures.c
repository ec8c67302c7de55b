// What format version 1 holds of systems, which every later Cairn must open. CAIRN_WRITE_FIXTURES writes it anew.
#include "support/caller.h"
#include "support/fixtures.h"
#include "support/invariants.h"
#include "support/random_calls.h"
#include "world/systems/access.h"
#include "world/world.h"

#include <stdio.h>

// One line for each field of each kind, with all that a file's bytes depend on.
typedef struct Listing {
    char text[1 << 17];
    size_t size;
} Listing;

#define SAY(listing, ...) ((listing)->size += (size_t)snprintf((listing)->text + (listing)->size, 512, __VA_ARGS__))

static void list_fields(Listing *listing, const char *path, const FieldTable *table) {
    static const char *const types[] = {"flag",   "shorts", "whole",      "long",   "material", "float",
                                        "double", "angle",  "quaternion", "choice", "bits",     "text",
                                        "group",  "id",     "list",       "integer"};
    for (uint32_t i = 0; table && i < table->count; ++i) {
        const Field *field = &table->fields[i];
        char own[256];
        assert_true(listing->size < sizeof listing->text - 4096 && field->type < COUNT_OF(types));
        assert_true(snprintf(own, sizeof own, "%s.%s", path, field->name) < (int)sizeof own);
        SAY(listing, "%s: tag %d, %s", own, field->tag, types[field->type]);
        for (size_t k = 0; !field->group && k < field->count && k < COUNT_OF(field->initial); ++k)
            SAY(listing, " %.9g", field->initial[k]);
        SAY(listing, "\n");
        for (int k = 0; field->names && field->type != FIELD_ID && field->names[k]; ++k)
            SAY(listing, "%s: %d is %s\n", own, k, field->names[k]);
        list_fields(listing, own, field->group);
    }
}

static const Listing *list_kinds(void) {
    static Listing listing;
    listing.size = 0;
    SAY(&listing, "\n");
    for (uint32_t number = 0; number < KIND_COUNT; ++number) {
        const Kind *kind = every_kind[number];
        const char *const parts[] = {"definition", "report", "memory", "item_report", "item_memory"};
        const FieldTable *const tables[] = {kind->settings, kind->state.report, kind->state.memory, kind->item.report,
                                            kind->item.memory};
        SAY(&listing, "%s: number %u, %u items\n", kind->name, number, kind->item_count);
        for (uint32_t i = 0; i < COUNT_OF(parts) + kind->command_count; ++i) {
            const Command *command = i < COUNT_OF(parts) ? NULL : &kind->commands[i - COUNT_OF(parts)];
            char path[128];
            (void)snprintf(path, sizeof path, "%s.%s", kind->name, command ? command->name : parts[i]);
            if (command)
                SAY(&listing, "%s: command\n", path);
            list_fields(&listing, path, command ? command->arguments : tables[i]);
        }
    }
    return &listing;
}

// `worked` has a bit for each of a kind's commands.
static bool has_had_all(World *world, const Kind *kind, const uint32_t *worked) {
    uint32_t count;
    assert_ok(world, objects_list(world, kind, NULL, 0, &count));
    return count > 0 && worked[kind->number] + 1 == 1u << kind->command_count;
}

static bool has_had_everything(World *world, const uint32_t *worked) {
    for (uint32_t kind = 0; kind < KIND_COUNT; ++kind)
        if (!has_had_all(world, every_kind[kind], worked))
            return false;
    return true;
}

// Gives random commands in the pen until every one has worked. Those that add nothing are taken back, which keeps the
// recording short.
static bool exercise(World *world, uint64_t run) {
    uint32_t worked[KIND_COUNT] = {0};
    for (uint32_t i = 0; i < 100; ++i)
        (void)random_call(world, call_seed(run, i));
    for (uint32_t i = 0; i < 3000 && !has_had_everything(world, worked); ++i) {
        Caller caller = {world, &(Draw){.random = {call_seed(run, i)}}, 0};
        cn_checkpoint_id before;
        assert_ok(world, CN(checkpoint_capture)(world, CN_REPLACE_OLDEST, &before));
        if (i % 100 == 0) {
            run_steps(world, 1);
        } else if (i % 15 == 0) {
            (void)call_object_create(&caller);
        } else if (call_object_command(&caller) == CN_OK) {
            const uint32_t kind = (uint32_t)((caller.result - 1) / COMMAND_CREATE);
            if (caller.result == 0 || has_had_all(world, every_kind[kind], worked))
                assert_ok(world, CN(checkpoint_restore)(world, before));
            else
                worked[kind] |= 1u << (caller.result - 1) % COMMAND_CREATE;
        }
    }
    return has_had_everything(world, worked);
}

// It is recording, and the caller destroys it.
static World *make_exercised_world(void) {
    for (uint64_t run = 0; run < 40; ++run) {
        WorldDef def = pen_world_def();
        World *world = make_world(&def);
        assert_ok(world, CN(recording_start)(world));
        if (exercise(world, run))
            return world;
        CN(world_destroy)(world);
    }
    fail_msg("the random calls never get some command to work");
    return NULL;
}

static int write_fixtures(void **state) {
    (void)state;
    if (!getenv("CAIRN_WRITE_FIXTURES"))
        return 0;
    const Listing *listing = list_kinds();
    write_fixture("systems.txt", copy_bytes(listing->text + 1, listing->size - 1));
    World *world = make_exercised_world();
    write_fixture("systems.recording", recording_of(world));
    write_fixture("systems.save", save_of(world));
    CN(world_destroy)(world);
    return 0;
}

// A field may be added. None may go, nor change its name, tag, type or default.
static void every_field_is_as_it_was(void **state) {
    (void)state;
    Bytes old = read_fixture("systems.txt");
    const Listing *listing = list_kinds();
    assert_true(old.size > 0 && old.data[old.size - 1] == '\n');
    for (const char *line = (const char *)old.data, *end; line < (const char *)old.data + old.size; line = end + 1) {
        char wanted[512];
        end = memchr(line, '\n', (size_t)((const char *)old.data + old.size - line));
        (void)snprintf(wanted, sizeof wanted, "\n%.*s\n", (int)(end - line), line);
        if (!strstr(listing->text, wanted))
            fail_msg("files of version 1 rely on this, which no longer holds:%s", wanted);
    }
    free(old.data);
}

static void the_save_opens_and_the_recording_leads_to_it(void **state) {
    (void)state;
    Bytes save = read_fixture("systems.save"), recording = read_fixture("systems.recording");
    cn_file_info info;
    assert_int_equal(cn_file_inspect(save.data, save.size, &info, NULL), CN_OK);
    World *loaded = world_from(save), *played = make_world(NULL);
    assert_invariants(loaded);
    for (uint32_t kind = 0, count; kind <= KIND_CHARACTER; ++kind) {
        assert_ok(loaded, objects_list(loaded, every_kind[kind], NULL, 0, &count));
        assert_true(count > 0);
    }
    cn_replay_info end = play_through(played, recording);
    if (info.simulation_revision == SIMULATION_REVISION) {
        assert_false(end.diverged);
        assert_same_state(loaded, played);
    }
    CN(world_destroy)(played);
    check_continues(loaded, 5);
    free(save.data), free(recording.data);
}

// The tests that are built on the random calls would pass on commands that were all refused.
static void the_random_calls_get_every_command_to_work(void **state) {
    (void)state;
    check_continues(make_exercised_world(), 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_field_is_as_it_was),
        cmocka_unit_test(the_save_opens_and_the_recording_leads_to_it),
        cmocka_unit_test(the_random_calls_get_every_command_to_work),
    };
    return cmocka_run_group_tests(tests, write_fixtures, NULL);
}
