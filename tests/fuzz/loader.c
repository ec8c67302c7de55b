// libFuzzer's way into the trial of files. With CAIRN_SEED_FOLDER set, it first writes the seed files there.
#define _POSIX_C_SOURCE 200809L

#include "support/file_trial.h"

#include <stdio.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);
int LLVMFuzzerInitialize(int *argument_count, char ***arguments);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static Bytes base;

static void write_seed(const char *folder, uint32_t index) {
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/seed_%u", folder, index);
    Bytes seed = make_seed_file(base, index);
    FILE *file = fopen(path, "wb");
    assert_true(file && fwrite(seed.data, 1, seed.size, file) == seed.size && fclose(file) == 0);
    free(seed.data);
}

int LLVMFuzzerInitialize(int *argument_count, char ***arguments) {
    (void)argument_count, (void)arguments;
    setenv("CMOCKA_TEST_ABORT", "1", 1);
    base = make_trial_base();
    const char *folder = getenv("CAIRN_SEED_FOLDER");
    for (uint32_t index = 0; folder && index < SEED_FILES; ++index)
        write_seed(folder, index);
    return 0;
}

// Mutations that know nothing of records seldom get past their lengths.
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
    Random random = {seed};
    if (random_below(&random, 3) == 0)
        return LLVMFuzzerMutate(data, size, capacity);
    Bytes mutant = mutate_file((Bytes){data, size}, &random);
    if (mutant.size <= capacity)
        memcpy(data, mutant.data, size = mutant.size);
    free(mutant.data);
    return size;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    (void)try_file(base, data, size);
    return 0;
}
