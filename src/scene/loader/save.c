// Saves a scene where it stands, and makes one from a save.
#include "base/container.h"
#include "base/float_mode.h"
#include "base/sort.h"
#include "scene/loader/attachment.h"
#include "scene/report.h"

cn_status CN(scene_save)(const Scene *scene, void *buffer, size_t capacity, size_t *size, cn_scene_error *error) {
    EXACT_FLOATS;
    const Source *source = &(Source){.path = scene ? scene->path.data : "scene", .error = error};
    if (!scene)
        return REFUSE(source, NULL, "scene is NULL");
    Memory memory = scene->memory;
    Writer writer = {.memory = &memory};
    cn_status status = write_attachment(scene, &writer);
    CN(save_def) def = CN(save_defaults)();
    def.attachment = writer.buffer.data;
    def.attachment_size = writer.size;
    if (status == CN_OK && !writer.failed)
        status = CN(world_save)(scene->world, &def, buffer, capacity, size);
    buffer_release(&memory, &writer.buffer);
    return writer.failed ? REFUSE_MEMORY(source) : relay(source, NULL, status, CN(world_last_error)(scene->world));
}

// An id's high bits count the objects that were made before it.
static bool made_before(const void *first, const void *second) {
    return ((const CN(body_id) *)first)->value < ((const CN(body_id) *)second)->value;
}

// A game's names need not be unique, so the oldest body of each name has it as its id.
static bool adopt_body(Scene *scene, CN(body_id) id) {
    BodyDef def = CN(body_defaults)();
    (void)CN(body_get)(scene->world, id, &def);
    bool has_id = def.name && def.name[0] && names_find(&scene->ids, def.name) == NONE;
    return list_add(&scene->memory, &scene->keys, &def.key, sizeof def.key) &&
           (!has_id || add_id(scene, def.name, def.key));
}

static cn_status adopt_bodies(Scene *scene, const Source *source) {
    cn_world_info info = {0};
    (void)CN(world_get_info)(scene->world, &info);
    Buffer buffer = {0};
    if (!buffer_reserve(&scene->memory, &buffer, 2 * (size_t)info.body_count + 1, sizeof(CN(body_id))))
        return REFUSE_MEMORY(source);
    CN(body_id) *ids = buffer.data;
    CN(body_arrays) arrays = {.capacity = info.body_count, .ids = ids};
    uint32_t count = 0;
    cn_status status = relay(source, NULL, CN(world_read_bodies)(scene->world, CN_ALL_BODIES, &arrays, &count),
                             CN(world_last_error)(scene->world));
    sort_items(ids, ids + count, count, sizeof *ids, made_before);
    for (uint32_t i = 0; status == CN_OK && i < count; ++i)
        status = adopt_body(scene, ids[i]) ? CN_OK : REFUSE_MEMORY(source);
    buffer_release(&scene->memory, &buffer);
    return status;
}

typedef struct Save {
    const void *bytes;
    size_t size;
} Save;

static cn_status fill_from_save(Scene *scene, const Source *source, const void *content, const WorldDef *base) {
    const Save *save = content;
    cn_file_info info;
    cn_error cause;
    TRY(relay(source, NULL, cn_file_inspect(save->bytes, save->size, &info, &cause), &cause));
    TRY(relay(source, AT_KEY(NULL, "base"), CN(world_create)(base, &scene->world, &cause), &cause));
    const cn_error *last = CN(world_last_error)(scene->world);
    TRY(relay(source, NULL, CN(world_load)(scene->world, save->bytes, save->size, NULL, 0), last));
    if (!is_scene_attachment(info.attachment, info.attachment_size))
        return adopt_bodies(scene, source);
    cn_status status = read_attachment(scene, info.attachment, info.attachment_size);
    if (status == CN_OK)
        return CN_OK;
    status = status == CN_OUT_OF_MEMORY ? status : CN_BAD_FILE;
    report(source, status, NULL, "its attached scene: %s", last->message);
    return status;
}

cn_status CN(scene_load)(const char *name, const void *bytes, size_t size, const WorldDef *base, Scene **scene,
                         cn_scene_error *error) {
    EXACT_FLOATS;
    const Source *source = &(Source){.path = name ? name : "save", .error = error};
    if (!scene)
        return REFUSE(source, NULL, "scene is NULL");
    *scene = NULL;
    return make_scene(source, base, fill_from_save, &(Save){bytes, size}, scene);
}
