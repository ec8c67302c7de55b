// Saves of scenes, and trials of loading them.
#pragma once

#include "scene/files.h"

typedef struct Save {
    uint8_t bytes[8192];
    size_t size;
} Save;

static inline Save save_of(const CN(scene) * scene) {
    Save save;
    assert_int_equal(CN(scene_save)(scene, save.bytes, sizeof save.bytes, &save.size, NULL), CN_OK);
    return save;
}

static inline Save save_with(const CN(scene) * scene, const void *attachment, size_t size) {
    Save save;
    CN(save_def) def = CN(save_defaults)();
    def.attachment = attachment;
    def.attachment_size = size;
    assert_int_equal(CN(world_save)(CN(scene_world)(scene), &def, save.bytes, sizeof save.bytes, &save.size), CN_OK);
    return save;
}

// Fails each allocation in turn.
static inline void assert_reloading_leaks_nothing(Save save) {
    cn_status status = CN_OUT_OF_MEMORY;
    for (uint64_t nth = 1; status != CN_OK; ++nth) {
        Allocations allocations = {.fail_at = nth};
        CN(world_def) base = CN(world_defaults)();
        base.allocator = counting_allocator(&allocations);
        CN(scene) * scene;
        status = CN(scene_load)("a", save.bytes, save.size, &base, &scene, NULL);
        if (status == CN_OK)
            status = CN(scene_save)(scene, NULL, 0, &(size_t){0}, NULL);
        assert_true(status == CN_OK || (status == CN_OUT_OF_MEMORY && allocations.failed));
        CN(scene_destroy)(scene);
        assert_nothing_held(&allocations);
    }
}

// What loads must also play and save again without harm, though its actions may be refused.
static inline void load_or_refuse(const CN(scene) * original, const uint8_t *attachment, size_t size, int steps) {
    Save save = save_with(original, attachment, size);
    CN(scene) * scene;
    cn_status status = CN(scene_load)("a", save.bytes, save.size, NULL, &scene, NULL);
    assert_int_equal(status, scene ? CN_OK : CN_BAD_FILE);
    if (scene)
        (void)save_of(scene);
    for (int step = 0; scene && step < steps; ++step) {
        (void)CN(scene_apply_actions)(scene, NULL);
        assert_int_equal(CN(world_step)(CN(scene_world)(scene)), CN_OK);
    }
    CN(scene_destroy)(scene);
}

static inline void assert_no_attachment_does_harm(const CN(scene) * scene, int steps) {
    Save save = save_of(scene);
    cn_file_info info;
    assert_int_equal(cn_file_inspect(save.bytes, save.size, &info, NULL), CN_OK);
    uint8_t *attachment = (uint8_t *)info.attachment;
    for (size_t at = 0; at < info.attachment_size; ++at) {
        load_or_refuse(scene, attachment, at, steps);
        for (int bit = 0; bit < 8; ++bit) {
            attachment[at] ^= 1 << bit;
            load_or_refuse(scene, attachment, info.attachment_size, steps);
            attachment[at] ^= 1 << bit;
        }
    }
}
