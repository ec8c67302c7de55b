// Each maker asks for the size first, as a game would.
#include "support/files.h"

#include "world/edits/call.h"

static Bytes blank(size_t size) { return (Bytes){malloc(size ? size : 1), size}; }

Bytes copy_bytes(const void *data, size_t size) {
    Bytes copy = blank(size);
    if (size > 0)
        memcpy(copy.data, data, size);
    return copy;
}

Bytes save_with(World *world, const SaveDef *def) {
    size_t size = 0;
    assert_ok(world, CN(world_save)(world, def, NULL, 0, &size));
    Bytes save = blank(size);
    assert_ok(world, CN(world_save)(world, def, save.data, save.size, &size));
    assert_int_equal(size, save.size);
    return save;
}

Bytes recording_of(World *world) {
    size_t size = 0;
    assert_ok(world, CN(recording_get)(world, NULL, 0, &size));
    Bytes recording = blank(size);
    assert_ok(world, CN(recording_get)(world, recording.data, recording.size, &size));
    return recording;
}

Bytes delta_between(Bytes base, Bytes save) {
    size_t size = 0;
    assert_int_equal(cn_delta_make(base.data, base.size, save.data, save.size, NULL, NULL, 0, &size, NULL), CN_OK);
    Bytes delta = blank(size);
    assert_int_equal(cn_delta_make(base.data, base.size, save.data, save.size, NULL, delta.data, size, &size, NULL),
                     CN_OK);
    return delta;
}

cn_status apply_delta(Bytes base, Bytes delta, Bytes *save, cn_error *error) {
    size_t size = 0;
    *save = (Bytes){0};
    TRY(cn_delta_apply(base.data, base.size, delta.data, delta.size, NULL, 0, &size, error));
    *save = blank(size);
    return cn_delta_apply(base.data, base.size, delta.data, delta.size, save->data, size, &size, error);
}

World *world_from(Bytes save) {
    World *world = make_world(NULL);
    assert_ok(world, load(world, save));
    return world;
}

cn_replay_info replay_info_of(const Replay *replay) {
    cn_replay_info info;
    assert_int_equal(CN(replay_get_info)(replay, &info), CN_OK);
    return info;
}

bool saves_as(World *world, Bytes save) {
    Bytes actual = blank(save.size);
    bool same = CN(world_save)(world, NULL, actual.data, save.size, &actual.size) == CN_OK && same_bytes(actual, save);
    free(actual.data);
    return same;
}

void check_same_state(World *first, World *second, const char *file, int line) {
    if (CN(world_deep_digest)(first) == CN(world_deep_digest)(second))
        return;
    cn_difference difference;
    assert_ok(first, CN(world_compare)(first, second, &difference));
    print_error("at tick %llu, %s of %s is %s and %s\n", (unsigned long long)info_of(first).tick, difference.field,
                difference.object, difference.first, difference.second);
    _fail(file, line);
}

static void put_word(uint8_t *at, uint64_t word) {
    for (int i = 0; i < 8; ++i)
        at[i] = (uint8_t)(word >> 8 * i);
}

static Reader records_in(Bytes file) {
    return (Reader){file.data + HEADING_BYTES, file.size - HEADING_BYTES - CHECKSUM_BYTES, false};
}

void reseal(Bytes file) {
    if (file.size < HEADING_BYTES + CHECKSUM_BYTES)
        return;
    Reader records = records_in(file), content;
    for (uint64_t tag; (tag = read_record(&records, &content)) != 0;)
        if (tag == RECORD_SAVE)
            reseal((Bytes){(uint8_t *)content.at, content.left});
    put_word(file.data + FILE_SIZE_AT, file.size);
    put_word(file.data + file.size - CHECKSUM_BYTES, checksum(file.data, file.size - CHECKSUM_BYTES));
}

Bytes find_record(Bytes file, RecordTag tag, uint32_t nth) {
    Reader records = records_in(file), content;
    for (uint64_t found; (found = read_record(&records, &content)) != 0;)
        if (found == tag && nth-- == 0)
            return (Bytes){(uint8_t *)content.at, content.left};
    return (Bytes){0};
}

Bytes replace_record(Bytes file, Bytes record, Bytes content) {
    Memory memory;
    assert_int_equal(memory_init(&memory, NULL, NULL), CN_OK);
    Writer writer = {.memory = &memory};
    Reader records = records_in(file), old;
    write_bytes(&writer, file.data, HEADING_BYTES);
    for (uint64_t tag; (tag = read_record(&records, &old)) != 0;) {
        size_t start = record_begin(&writer, (uint32_t)tag);
        write_bytes(&writer, old.at == record.data ? content.data : old.at,
                    old.at == record.data ? content.size : old.left);
        record_end(&writer, start);
    }
    write_fixed(&writer, 0, CHECKSUM_BYTES);
    Bytes result = copy_bytes(writer.buffer.data, writer.size);
    buffer_release(&memory, &writer.buffer);
    reseal(result);
    return result;
}

uint64_t edits_in(Bytes recording) {
    uint64_t edits = 0;
    Reader records = records_in(recording), content;
    for (uint64_t tag; (tag = read_record(&records, &content)) != 0;)
        if (tag == RECORD_CALL && read_number(&content) == 1)
            edits |= (uint64_t)1 << read_number(&content);
    return edits;
}

const char *edit_missing_from(uint64_t edits) {
#define NAME_IF_MISSING(number, name, function) !(edits >> (number)&1) ? #name:
    return EACH_EDIT(NAME_IF_MISSING) NULL;
}

void check_continues(World *world, uint32_t steps) {
    Bytes save = save_of(world);
    World *loaded = world_from(save);
    assert_true(saves_as(loaded, save));
    for (uint32_t step = 0; step <= steps; ++step) {
        assert_same_state(world, loaded);
        run_steps(world, 1);
        run_steps(loaded, 1);
    }
    free(save.data);
    save = save_of(world);
    assert_ok(loaded, load(loaded, save));
    assert_same_state(world, loaded);
    free(save.data);
    CN(world_destroy)(loaded);
    CN(world_destroy)(world);
}

void check_difference(World *world, World *altered, const char *object, const char *field) {
    cn_difference found, reversed;
    assert_ok(world, CN(world_compare)(world, altered, &found));
    assert_ok(altered, CN(world_compare)(altered, world, &reversed));
    assert_true(found.found && CN(world_deep_digest)(world) != CN(world_deep_digest)(altered));
    assert_string_equal(found.object, object);
    assert_string_equal(found.field, field);
    assert_string_not_equal(found.first, found.second);
    assert_string_equal(found.first, reversed.second);
    Bytes save = save_of(world);
    assert_ok(altered, load(altered, save));
    free(save.data);
}

void check_bad_file(World *world, Bytes file, const char *cause) {
    Bytes before = save_of(world);
    assert_int_equal(load(world, file), CN_BAD_FILE);
    if (!strstr(CN(world_error)(world), cause))
        fail_msg("\"%s\" does not say \"%s\"", CN(world_error)(world), cause);
    assert_true(saves_as(world, before));
    free(before.data);
    free(file.data);
}
