// Cooked files give back the geometry that was written, and no change to one gives geometry that is unsafe to use.
#include "cairn/cook/file.h"
#include "geometry/geometry.h"
#include "support/cooked.h"

static void each_kind_comes_back_with_its_hash_and_writes_the_same_bytes(void **state) {
    (void)state;
    for (Sample kind = 0; kind < SAMPLE_COUNT; ++kind) {
        Geometry *built = make_sample(kind), *loaded;
        Bytes file = cooked_from(built);
        cn_file_info info;
        assert_int_equal(cn_file_inspect(file.data, file.size, &info, NULL), CN_OK);
        assert_true(info.kind == CN_FILE_COOKED && info.dimension == DIMENSION && info.digest == built->asset.hash);
        assert_int_equal(CN(cooked_verify)(file.data, file.size, NULL, NULL), CN_OK);
        assert_int_equal(CN(cooked_load)(file.data, file.size, NULL, &loaded, NULL), CN_OK);
        assert_true(loaded->type == built->type && loaded->asset.hash == built->asset.hash);
        Bytes again = cooked_from(loaded);
        assert_true(same_bytes(file, again));
        assert_int_equal(play_with(loaded, 60), play_with(built, 60));
        free(file.data);
        free(again.data);
        CN(geometry_release)(built);
        CN(geometry_release)(loaded);
    }
}

// The compound holds one of each other kind. A change here is a change of format, or of simulation revision.
static void the_bytes_are_the_same_everywhere(void **state) {
    (void)state;
    static const uint64_t golden[] = {[2] = 0x37ff55188591f4c7u, [3] = 0xeb68e695df725123u};
    Geometry *built = make_sample(SAMPLE_COMPOUND);
    Bytes file = cooked_from(built);
    assert_int_equal(checksum(file.data + HEADING_BYTES, file.size - HEADING_BYTES - CHECKSUM_BYTES),
                     golden[DIMENSION]);
    free(file.data);
    CN(geometry_release)(built);
}

// Frees the file, and returns whether it was accepted. What verifies must behave as the original does.
static bool try_cooked(Bytes file, uint64_t true_result) {
    Allocations allocations = {0};
    cn_allocator allocator = counting_allocator(&allocations);
    Geometry *loaded;
    cn_status status = CN(cooked_load)(file.data, file.size, &allocator, &loaded, NULL);
    assert_int_equal(status, loaded ? CN_OK : CN_BAD_FILE);
    if (loaded && play_with(loaded, 3) != true_result)
        assert_int_equal(CN(cooked_verify)(file.data, file.size, &allocator, NULL), CN_BAD_FILE);
    CN(geometry_release)(loaded);
    assert_nothing_held(&allocations);
    free(file.data);
    return status == CN_OK;
}

static void cut_and_altered_files_are_refused_or_safe(void **state) {
    (void)state;
    Geometry *built = make_sample(SAMPLE_COMPOUND);
    Bytes file = cooked_from(built);
    uint64_t result = play_with(built, 3);
    for (size_t at = 0; at < file.size; ++at) {
        Bytes cut = copy_bytes(file.data, at), flipped = copy_bytes(file.data, file.size);
        assert_false(try_cooked(copy_bytes(file.data, at), result));
        reseal(cut);
        assert_false(try_cooked(cut, result));
        flipped.data[at] ^= 1 << at % 8;
        assert_false(try_cooked(flipped, result));
        for (size_t bit = at % 3; bit < 8; bit += 3) {
            flipped = copy_bytes(file.data, file.size);
            flipped.data[at] ^= 1 << bit;
            reseal(flipped);
            try_cooked(flipped, result);
        }
    }
    free(file.data);
    CN(geometry_release)(built);
}

static void any_allocation_can_fail(void **state) {
    (void)state;
    Geometry *built = make_sample(SAMPLE_COMPOUND);
    Bytes file = cooked_from(built);
    for (int call = 0; call < 3; ++call) {
        Allocations allocations = {.failed = true};
        cn_allocator allocator = counting_allocator(&allocations);
        for (uint64_t nth = 1; allocations.failed; ++nth) {
            Geometry *loaded = NULL;
            size_t size;
            fail_nth_allocation(&allocations, nth);
            cn_status status = call == 0   ? CN(cooked_write)(built, &allocator, NULL, 0, &size, NULL)
                               : call == 1 ? CN(cooked_load)(file.data, file.size, &allocator, &loaded, NULL)
                                           : CN(cooked_verify)(file.data, file.size, &allocator, NULL);
            assert_int_equal(status, allocations.failed ? CN_OUT_OF_MEMORY : CN_OK);
            assert_true(!loaded || status == CN_OK);
            CN(geometry_release)(loaded);
            assert_nothing_held(&allocations);
        }
    }
    free(file.data);
    CN(geometry_release)(built);
}

static void misuse_is_named(void **state) {
    (void)state;
    Geometry *built = make_sample(SAMPLE_HULL), *loaded;
    Bytes file = cooked_from(built);
    cn_error error;
    size_t size;
    assert_int_equal(CN(cooked_write)(NULL, NULL, NULL, 0, &size, &error), CN_INVALID_ARGUMENT);
    assert_int_equal(CN(cooked_write)(built, NULL, file.data, file.size - 1, &size, &error), CN_CAPACITY_EXCEEDED);
    assert_int_equal(size, file.size);
    assert_int_equal(CN(cooked_load)(file.data, file.size, NULL, NULL, &error), CN_INVALID_ARGUMENT);

    World *world = make_world(NULL);
    Bytes save = save_of(world);
    assert_int_equal(CN(cooked_load)(save.data, save.size, NULL, &loaded, &error), CN_BAD_FILE);
    assert_string_equal(error.message, "the file is a save, and a cooked shape is needed");
    check_bad_file(world, copy_bytes(file.data, file.size), "the file is a cooked shape, and a save is needed");

    file.data[VERSION_AT + 4] = 5 - DIMENSION;
    reseal(file);
    assert_int_equal(CN(cooked_load)(file.data, file.size, NULL, &loaded, &error), CN_BAD_FILE);
    assert_non_null(strstr(error.message, "wrong dimension"));
    free(file.data);
    free(save.data);
    CN(world_destroy)(world);
    CN(geometry_release)(built);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_comes_back_with_its_hash_and_writes_the_same_bytes),
        cmocka_unit_test(the_bytes_are_the_same_everywhere),
        cmocka_unit_test(cut_and_altered_files_are_refused_or_safe),
        cmocka_unit_test(any_allocation_can_fail),
        cmocka_unit_test(misuse_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
