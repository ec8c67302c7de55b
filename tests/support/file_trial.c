// Seed files, mutations that keep a file's records whole, and the trial itself.
#include "support/file_trial.h"

#include "cairn/cook/file.h"
#include "support/cooked.h"
#include "support/crowds.h"
#include "support/invariants.h"
#include "support/random_calls.h"
#include "world/kernels/kernels.h"

#include <float.h>

enum {
    JOINTED_SEED_FILES = 2,
    COOKED_SEED_FILES = 2,
    TRIAL_STEPS = 3,
    MOST_REPLAYED_STEPS = 12,
    MEMORY_FOR_STEPS = 32 << 20
};

static void make_calls(World *world, uint64_t run, uint32_t first, uint32_t count) {
    for (uint32_t i = first; i < first + count; ++i)
        (void)random_call(world, call_seed(run, i));
}

static World *make_pen(uint64_t run, uint32_t call_count) {
    WorldDef def = pen_world_def();
    World *world = make_world(&def);
    make_calls(world, run, 0, call_count);
    return world;
}

Bytes make_trial_base(void) {
    World *world = make_pen(1, 8);
    for (uint32_t call = 8; info_of(world).body_count < 2 || info_of(world).collider_count < 2; ++call)
        make_calls(world, 1, call, 1);
    Bytes base = save_of(world);
    CN(world_destroy)(world);
    return base;
}

// Joints of every type, some of which have just broken.
static Bytes make_jointed_seed(uint32_t index) {
    World *world = make_world(NULL);
    Crowd crowd = crowd_make(index);
    crowd_add_net(&crowd, 0, 4, 1);
    crowd_create(&crowd, world, NULL);
    crowd_release(&crowd);
    run_steps(world, 1);
    assert_true(world->joint_breaks.count > 0);
    Bytes file = save_of(world);
    CN(world_destroy)(world);
    return file;
}

// In a file of another revision hashes are mere names, so changes to its geometry get past them.
static Bytes make_cooked_seed(bool is_current) {
    Geometry *compound = make_sample(SAMPLE_COMPOUND);
    Bytes file = cooked_from(compound);
    CN(geometry_release)(compound);
    file.data[REVISION_AT] += !is_current;
    reseal(file);
    return file;
}

Bytes make_seed_file(Bytes base, uint32_t index) {
    if (index >= SEED_FILES - COOKED_SEED_FILES)
        return make_cooked_seed(index % 2);
    if (index >= SEED_FILES - COOKED_SEED_FILES - JOINTED_SEED_FILES)
        return make_jointed_seed(index);
    World *world = index % 6 == 5 ? world_from(base) : make_pen(index + 2, index % 3 == 1 ? 6 : 14 + 9 * index);
    if (index % 3 == 1)
        assert_ok(world, CN(recording_start)(world));
    make_calls(world, index + 2, 1000, index % 3 == 1 ? 30 : 4);
    if (index == 4)
        assert_ok(world, load(world, base));
    Bytes file = index % 3 == 1 ? recording_of(world) : save_of(world);
    CN(world_destroy)(world);
    if (index % 6 != 5)
        return file;
    Bytes delta = delta_between(base, file);
    free(file.data);
    return delta;
}

static float extreme_float(Random *random) {
    static const float sizes[] = {0,    1e-42f, 1e-30f, 1e-12f, 1e-6f, 1e-4f, 0.5f,  1,     10,
                                  1e3f, 1e4f,   1e6f,   1e9f,   1e13f, 1e15f, 1e20f, 1e27f, FLT_MAX};
    return sizes[random_below(random, COUNT_OF(sizes))] * (random_below(random, 3) ? 1.0f : -1.0f);
}

// Returns the new size, which is at most 16 more.
static size_t mutate_content(uint8_t *content, size_t size, Random *random) {
    size_t at = random_below(random, (uint32_t)size), left = size - at;
    float single = extreme_float(random);
    double wide = single;
    uint32_t choice = random_below(random, 10);
    if (choice < 4 && left >= sizeof single) {
        memcpy(content + at, &single, sizeof single);
    } else if (choice == 4 && left >= sizeof wide) {
        memcpy(content + at, &wide, sizeof wide);
    } else if (choice < 8) {
        // A field that was left at its default, put before a zero that may end a list of them.
        const uint8_t *end = memchr(content + at, 0, left);
        size_t count = random_below(random, 4), added = count ? 1 + count * sizeof single : 2;
        at = end && choice != 7 ? (size_t)(end - content) : size - 1;
        memmove(content + at + added, content + at, size - at);
        content[at] = (uint8_t)(1 + random_below(random, random_below(random, 2) ? 23 : 46));
        content[at + 1] = (uint8_t)random_below(random, 4);
        for (size_t i = 0; i < count; ++i)
            memcpy(content + at + 1 + i * sizeof single, &single, sizeof single);
        return size + added;
    } else {
        content[at] = (uint8_t)(choice == 8 ? random_bits(random) : content[at] + random_below(random, 5) - 2);
    }
    return size;
}

static bool is_cooked(Bytes file) {
    cn_file_info info;
    return cn_file_inspect(file.data, file.size, &info, NULL) == CN_OK && info.kind == CN_FILE_COOKED;
}

Bytes mutate_file(Bytes file, Random *random) {
    static const RecordTag tags[] = {
        RECORD_GEOMETRY,    RECORD_WORLD,      RECORD_BODY,           RECORD_MOTION,      RECORD_COLLIDER,
        RECORD_FREE_BODIES, RECORD_COPY,       RECORD_LITERAL,        RECORD_SAVE,        RECORD_CALL,
        RECORD_DIGEST,      RECORD_BODY_CACHE, RECORD_PAIR,           RECORD_PAIR,        RECORD_COLLIDER_CACHE,
        RECORD_JOINT,       RECORD_JOINT,      RECORD_JOINT_PROGRESS, RECORD_FREE_JOINTS, RECORD_JOINT_BREAK,
        RECORD_JOINT_CACHE};
    static const RecordTag cooked_tags[] = {RECORD_GEOMETRY, RECORD_DERIVED};
    bool holds_shape = is_cooked(file);
    for (int attempt = 0; attempt < 40 && file.size >= HEADING_BYTES + CHECKSUM_BYTES; ++attempt) {
        RecordTag tag = holds_shape ? cooked_tags[random_below(random, 2)] : tags[random_below(random, COUNT_OF(tags))];
        Bytes record = find_record(file, tag, random_below(random, 1u << random_below(random, 7))), content;
        if (record.size == 0)
            continue;
        if (tag == RECORD_SAVE) {
            content = mutate_file(record, random);
        } else {
            content.data = memcpy(malloc(record.size + 16), record.data, record.size);
            content.size = mutate_content(content.data, record.size, random);
        }
        Bytes result = replace_record(file, record, content);
        free(content.data);
        return result;
    }
    return copy_bytes(file.data, file.size);
}

typedef struct Budget {
    Allocations allocations; // First, so that counted_release can take the same context.
    size_t limit;
} Budget;

static void *allocate_within(void *context, size_t size, size_t alignment) {
    Budget *budget = context;
    bool fits = size <= budget->limit && budget->allocations.held_bytes <= budget->limit - size;
    return fits ? counted_allocate(&budget->allocations, size, alignment) : NULL;
}

static void check_sound(const World *world) {
    const char *broken = broken_structure(world);
    if (broken)
        fail_msg("%s", broken);
}

// Returns a second world in the same state.
static World *check_saves_again(World *world, Bytes base) {
    check_sound(world);
    Bytes save = save_of(world), delta = delta_between(base, save), again;
    assert_int_equal(apply_delta(base, delta, &again, NULL), CN_OK);
    assert_true(same_bytes(again, save));
    World *twin = world_from(save);
    assert_same_state(world, twin);
    free(save.data);
    free(delta.data);
    free(again.data);
    return twin;
}

// A file may describe a world that is costly to step, such as many bodies in one place, so steps may run out of room.
static void check_goes_on(World *world, Replay *replay, Budget *budget, Bytes base) {
    budget->limit = MEMORY_FOR_STEPS;
    for (int step = 0; replay && step < MOST_REPLAYED_STEPS && CN(replay_step)(replay) == CN_OK;)
        ++step;
    budget->limit = SIZE_MAX;
    World *twin = check_saves_again(world, base);
    budget->limit = MEMORY_FOR_STEPS;
    for (int step = 0; step < TRIAL_STEPS && CN(world_step)(world) == CN_OK; ++step)
        assert_ok(twin, CN(world_step)(twin));
    budget->limit = SIZE_MAX;
    assert_same_state(world, twin);
    CN(world_destroy)(twin);
    CN(world_destroy)(check_saves_again(world, base));
}

static cn_status open_file(World *world, Bytes base, Bytes file, Replay **replay) {
    cn_file_info info = {.kind = CN_FILE_SAVE};
    (void)cn_file_inspect(file.data, file.size, &info, NULL);
    if (info.kind == CN_FILE_SAVE)
        return load(world, file);
    if (info.kind == CN_FILE_RECORDING)
        return CN(replay_open)(world, file.data, file.size, replay);
    Bytes save;
    TRY(apply_delta(base, file, &save, NULL));
    assert_true(save.size <= base.size + file.size);
    reseal(save);
    cn_status status = load(world, save);
    free(save.data);
    return status;
}

// What loads can be stepped and written again, and what is refused does not verify.
static bool try_cooked(Bytes file) {
    Budget budget = {.limit = FIXED_MEMORY + MEMORY_PER_FILE_BYTE * file.size};
    cn_allocator allocator = {allocate_within, counted_release, &budget};
    Geometry *loaded, *again;
    cn_status status = CN(cooked_load)(file.data, file.size, &allocator, &loaded, NULL);
    assert_int_equal(status, loaded ? CN_OK : CN_BAD_FILE);
    budget.limit = SIZE_MAX;
    cn_status verdict = CN(cooked_verify)(file.data, file.size, &allocator, NULL);
    assert_true(verdict == CN_BAD_FILE || (verdict == CN_OK && loaded));
    if (loaded) {
        Bytes copy = cooked_from(loaded);
        assert_int_equal(CN(cooked_load)(copy.data, copy.size, &allocator, &again, NULL), CN_OK);
        assert_int_equal(play_with(again, TRIAL_STEPS), play_with(loaded, TRIAL_STEPS));
        CN(geometry_release)(again);
        free(copy.data);
    }
    CN(geometry_release)(loaded);
    assert_nothing_held(&budget.allocations);
    free(file.data);
    return status == CN_OK;
}

bool try_file(Bytes base, const uint8_t *data, size_t size) {
    Bytes file = copy_bytes(data, size);
    reseal(file);
    if (is_cooked(file))
        return try_cooked(file);
    Budget budget = {.limit = SIZE_MAX};
    WorldDef def = CN(world_defaults)();
    def.simd = native_kernels.simd; // The path that the fuzzer builds with sanitizers.
    def.allocator = (cn_allocator){allocate_within, counted_release, &budget};
    World *world = make_world(&def);
    assert_ok(world, load(world, base));
    uint64_t digest = CN(world_deep_digest)(world);

    Replay *replay = NULL;
    budget.limit = 2 * budget.allocations.held_bytes + FIXED_MEMORY + MEMORY_PER_FILE_BYTE * size;
    cn_status status = open_file(world, base, file, &replay);
    budget.limit = SIZE_MAX;
    if (status == CN_OK) {
        check_goes_on(world, replay, &budget, base);
    } else {
        if (status != CN_BAD_FILE && status != CN_MISSING_GEOMETRY && status != CN_CAPACITY_EXCEEDED)
            fail_msg("%s: %s", cn_status_name(status), CN(world_error)(world));
        assert_int_equal(CN(world_deep_digest)(world), digest);
        assert_true(saves_as(world, base));
        assert_invariants(world);
    }
    CN(replay_close)(replay);
    CN(world_destroy)(world);
    assert_nothing_held(&budget.allocations);
    free(file.data);
    return status == CN_OK;
}
