// Scene files held in memory, and ways to load them that serve both dimensions.
#pragma once

#include "base/dimension.h"
#include "cairn/scene.h"
#include "support/test.h"

#include <stdio.h>

// Scenes in tests are written with single quotes, and with these for what depends on the dimension.
#if DIMENSION == 2
#define VECTOR(x, y) "[" #x "," #y "]"
#define SPIN(z) #z
#define BALL "{'type':'circle','radius':0.5}"
#else
#define VECTOR(x, y) "[" #x "," #y ",0]"
#define SPIN(z) "[0,0," #z "]"
#define BALL "{'type':'sphere','radius':0.5}"
#endif
#define SOLID "'colliders':[{'shape':" BALL "}]"
#define SCENE(members) "{'dimension':" QUOTE(DIMENSION) "," members "}"

typedef struct Files {
    const char *scene; // Is "levels/a.json".
    const char *model; // Is "levels/model.obj".
    int model_reads, lent;
} Files;

static inline const char *read_from_memory(void *context, const char *path, const void **bytes, size_t *size) {
    Files *files = context;
    bool is_model = strcmp(path, "levels/model.obj") == 0;
    const char *text = is_model ? files->model : strcmp(path, "levels/a.json") == 0 ? files->scene : NULL;
    if (!text)
        return "not in the test";
    *size = strlen(text);
    char *copy = malloc(*size ? *size : 1); // Without a closing zero, so that a sanitizer sees any read past the end.
    if (!copy)
        return "out of memory";
    for (size_t i = 0; i < *size; ++i)
        copy[i] = (char)(text[i] == '\'' ? '"' : text[i]);
    *bytes = copy;
    files->model_reads += is_model;
    ++files->lent;
    return NULL;
}

static inline void release_to_memory(void *context, const void *bytes) {
    --((Files *)context)->lent;
    free((void *)bytes);
}

static inline cn_status try_load(Files *files, const CN(world_def) * base, CN(scene) * *scene, cn_scene_error *error) {
    cn_scene_file *file;
    *scene = NULL;
    cn_status status = cn_scene_file_open("levels/a.json",
                                          &(cn_file_reader){read_from_memory, release_to_memory, files}, &file, error);
    if (status == CN_OK)
        status = CN(scene_create)(file, base, scene, error);
    cn_scene_file_close(file);
    assert_int_equal(files->lent, 0);
    return status;
}

static inline CN(scene) * load_files(Files *files) {
    CN(scene) * scene;
    cn_scene_error error;
    if (try_load(files, NULL, &scene, &error) != CN_OK)
        fail_msg("%s", error.message);
    return scene;
}

static inline CN(scene) * load(const char *text) { return load_files(&(Files){.scene = text}); }

static inline void assert_files_refused(Files files, const char *expected) {
    CN(scene) * scene;
    cn_scene_error error;
    if (try_load(&files, NULL, &scene, &error) == CN_OK)
        fail_msg("loaded; expected: %s", expected);
    if (strncmp(error.message, "levels/a.json: ", strlen("levels/a.json: ")) != 0 || !strstr(error.message, expected))
        fail_msg("said: %s\nexpected: %s", error.message, expected);
    assert_null(scene);
}

static inline void assert_refused(const char *text, const char *expected) {
    assert_files_refused((Files){.scene = text}, expected);
}

// Fails each allocation in turn.
static inline void assert_loading_leaks_nothing(Files files) {
    cn_status status = CN_OUT_OF_MEMORY;
    for (uint64_t nth = 1; status != CN_OK; ++nth) {
        Allocations allocations = {.fail_at = nth};
        CN(world_def) base = CN(world_defaults)();
        base.allocator = counting_allocator(&allocations);
        CN(scene) * scene;
        cn_scene_error error;
        status = try_load(&files, &base, &scene, &error);
        assert_true(status == CN_OK || (status == CN_OUT_OF_MEMORY && allocations.failed));
        CN(scene_destroy)(scene);
        assert_nothing_held(&allocations);
    }
}

static inline CN(body_def) body_named(const CN(scene) * scene, const char *name) {
    CN(body_id) id;
    CN(body_def) def;
    assert_int_equal(CN(scene_find_body)(scene, name, &id), CN_OK);
    assert_int_equal(CN(body_get)(CN(scene_world)(scene), id, &def), CN_OK);
    return def;
}

static inline CN(joint_def) joint_named(const CN(scene) * scene, const char *name) {
    CN(joint_id) id;
    CN(joint_def) def;
    assert_int_equal(CN(scene_find_joint)(scene, name, &id), CN_OK);
    assert_int_equal(CN(joint_get)(CN(scene_world)(scene), id, &def), CN_OK);
    return def;
}

// Returns the digest at the end.
static inline uint64_t play(const CN(scene) * scene, int steps) {
    for (int i = 0; i < steps; ++i) {
        assert_int_equal(CN(scene_apply_actions)(scene, NULL), CN_OK);
        assert_int_equal(CN(world_step)(CN(scene_world)(scene)), CN_OK);
    }
    return CN(world_digest)(CN(scene_world)(scene));
}
