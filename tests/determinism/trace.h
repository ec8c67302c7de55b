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

// A recording holds what was written and not what was asked, so each target also reads every articulation and has its
// last link reach for its first. This is a hash of the answers, and zero where there are none.
static inline uint64_t ask_articulations(World *world, const char *scene) {
    enum { MOST = 32 };
    CN(articulation_id) ids[MOST];
    CN(link) links[MOST];
    uint32_t count, link_count, coordinates;
    uint64_t hash = 0;
    require_ok(CN(world_get_articulations)(world, ids, MOST, &count), world, scene);
    for (uint32_t i = 0; i < count && i < MOST; ++i) {
        double answers[5][MOST] = {{0}};
        cn_coordinate_arrays arrays = {MOST, answers[0], answers[1], answers[2], .forces = answers[3]};
        require_ok(CN(articulation_read)(world, ids[i], &arrays, &coordinates), world, scene);
        require_ok(CN(articulation_get_links)(world, ids[i], links, MOST, &link_count), world, scene);
        require(coordinates <= MOST && link_count <= MOST, scene, "an articulation is too large");
        CN(body_state) first;
        CN(reach_def) goal = CN(reach_defaults)();
        require_ok(CN(body_get_state)(world, links[1].body, &first), world, scene);
        goal.link = links[link_count - 1].body, goal.position = first.position, goal.max_iterations = 24;
        goal.has_rotation = i == 0, goal.rotation = first.rotation;
        require_ok(CN(articulation_reach)(world, ids[i], &goal, answers[4], coordinates, NULL), world, scene);
        uint64_t bits[5 * MOST];
        memcpy(bits, answers, sizeof bits);
        for (size_t k = 0; k < COUNT_OF(bits); ++k)
            hash = (hash + (bits[k] ^ bits[k] >> 32)) * 0x9e3779b97f4a7c15u;
    }
    return hash;
}

static inline void print_digest(World *world, const char *scene) {
    printf("%s %016llx\n", scene, (unsigned long long)(CN(world_deep_digest)(world) + ask_articulations(world, scene)));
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
