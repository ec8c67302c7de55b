// What the recorder and the probe share: the lines that they print, and the files that pass between them.
#pragma once

#include "base/dimension.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LAST_TICK = 600, SAVE_TICK = 120 };

typedef CN(world) World;

typedef struct Bytes {
    void *data;
    size_t size;
} Bytes;

static inline void require(bool condition, const char *subject, const char *complaint) {
    if (condition)
        return;
    (void)fprintf(stderr, "%s: %s\n", subject, complaint);
    exit(EXIT_FAILURE);
}

static inline void require_ok(cn_status status, const World *world, const char *scene) {
    require(status == CN_OK, scene, CN(world_error)(world));
}

static inline Bytes allocate_bytes(size_t size) {
    Bytes bytes = {malloc(size + 1), size};
    require(bytes.data, "malloc", "out of memory");
    return bytes;
}

static inline FILE *open_file(const char *folder, const char *scene, const char *extension, const char *mode) {
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/%s.%s", folder, scene, extension);
    FILE *file = fopen(path, mode);
    require(file, path, "cannot be opened");
    return file;
}

static inline Bytes read_file(const char *folder, const char *scene, const char *extension) {
    FILE *file = open_file(folder, scene, extension, "rb");
    long size = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    require(size >= 0 && fseek(file, 0, SEEK_SET) == 0, scene, "a file cannot be measured");
    Bytes bytes = allocate_bytes((size_t)size);
    require(fread(bytes.data, 1, bytes.size, file) == bytes.size && fclose(file) == 0, scene, "a read failed");
    return bytes;
}

static inline void write_file(const char *folder, const char *scene, const char *extension, Bytes bytes) {
    FILE *file = open_file(folder, scene, extension, "wb");
    require(fwrite(bytes.data, 1, bytes.size, file) == bytes.size && fclose(file) == 0, scene, "a write failed");
}

static inline void write_save(World *world, const char *folder, const char *scene) {
    size_t size;
    require_ok(CN(world_save)(world, NULL, NULL, 0, &size), world, scene);
    Bytes save = allocate_bytes(size);
    require_ok(CN(world_save)(world, NULL, save.data, save.size, &size), world, scene);
    write_file(folder, scene, "save", save);
    free(save.data);
}

static inline void print_digest(const World *world, const char *scene) {
    printf("%s %016llx\n", scene, (unsigned long long)CN(world_deep_digest)(world));
}

// The functions that games may use in their own simulation, as if they were a scene. The arguments are exact.
static inline void print_maths(void) {
    for (int tick = 0; tick <= LAST_TICK; ++tick) {
        float x = (float)(2 * tick - LAST_TICK) / 16;
        float results[] = {cn_sin(x), cn_cos(x), cn_atan2(x, 3 - x), cn_exp(x)};
        uint32_t bits[COUNT_OF(results)];
        memcpy(bits, results, sizeof bits);
        uint64_t hash = 0;
        for (size_t i = 0; i < COUNT_OF(bits); ++i)
            hash = (hash + bits[i]) * 0x9e3779b97f4a7c15u;
        printf("maths %016llx\n", (unsigned long long)hash);
    }
}
