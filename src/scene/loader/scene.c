// Makes a scene from a file, section by section, and answers questions about it.
#include "base/float_mode.h"
#include "scene/loader/loader.h"
#include "scene/suggest.h"

cn_status read_reference(const Loader *loader, const Place *place, const Value *value, const Names *names,
                         const char *what, uint32_t *index) {
    TRY(expect_type(loader->source, place, value, VALUE_TEXT));
    *index = names_find(names, value_text(value));
    if (*index != NONE)
        return CN_OK;
    cn_status status = REFUSE(loader->source, place, "is \"%.80s\", which is not %s", value_text(value), what);
    Nearest nearest = {.word = value_text(value)};
    for (uint32_t i = 0; i < names->count; ++i)
        nearest_offer(&nearest, names_get(names, i));
    suggest_nearest(loader->source, &nearest);
    return status;
}

static cn_status load_world(Loader *loader, WorldDef def) {
    const Place *place = AT_KEY(NULL, "world");
    const Value *section = value_member(loader->file->root, "world");
    if (section)
        TRY(read_form(loader->source, place, section, &(Form){.table = &world_fields}, &def, NULL));
    cn_error cause;
    return relay(loader->source, place, CN(world_create)(&def, &loader->scene->world, &cause), &cause);
}

static cn_status load_section(Loader *loader, const char *key, SectionLoader *load) {
    const Value *section = value_member(loader->file->root, key);
    return section ? load(loader, AT_KEY(NULL, key), section) : CN_OK;
}

static cn_status load_sections(Loader *loader, const WorldDef *base) {
    static const char *const keys[] = {"cairn", "dimension", "world", "shapes", "bodies", "joints", "actions", NULL};
    TRY(expect_keys(loader->source, NULL, loader->file->root, keys));
    TRY(load_world(loader, *base));
    TRY(load_section(loader, "shapes", load_shapes));
    TRY(load_section(loader, "bodies", load_bodies));
    TRY(load_section(loader, "joints", load_joints));
    return load_section(loader, "actions", load_actions);
}

static cn_status fill_from_file(Scene *scene, const Source *source, const void *file, const WorldDef *base) {
    Loader loader = {.scene = scene, .memory = &scene->memory, .source = source, .file = file};
    cn_status status = load_sections(&loader, base);
    release_shapes(&loader);
    buffer_release(loader.memory, &loader.colliders.buffer);
    return status;
}

bool add_id(Scene *scene, const char *id, uint64_t key) {
    return list_add(&scene->memory, &scene->id_keys, &key, sizeof key) && names_add(&scene->memory, &scene->ids, id);
}

bool keep_collider(Scene *scene, const ColliderDef *def) {
    if (!list_add(&scene->memory, &scene->colliders, def, sizeof *def))
        return false;
    CN(geometry_retain)(def->shape.geometry);
    return true;
}

static cn_status keep_path(Scene *scene, const Source *source) {
    size_t size = strlen(source->path) + 1;
    if (!buffer_reserve(&scene->memory, &scene->path, size, 1))
        return REFUSE_MEMORY(source);
    memcpy(scene->path.data, source->path, size);
    return CN_OK;
}

cn_status make_scene(const Source *source, const WorldDef *base, SceneFiller *fill, const void *content,
                     Scene **scene) {
    WorldDef def = CN(world_defaults)();
    Memory memory;
    cn_error cause;
    if (base)
        TRY(relay(source, AT_KEY(NULL, "base"), definition_import(&world_fields, base, &def, &cause), &cause));
    TRY(relay(source, AT_KEY(NULL, "base"), memory_init(&memory, &def.allocator, &cause), &cause));
    Scene *made = memory_allocate(&memory, sizeof *made);
    if (!made)
        return REFUSE_MEMORY(source);
    *made = (Scene){.memory = memory};

    cn_status status = keep_path(made, source);
    if (status == CN_OK)
        status = fill(made, source, content, &def);
    made->info.body_count = made->keys.count;
    if (status == CN_OK)
        *scene = made;
    else
        CN(scene_destroy)(made);
    return status;
}

cn_status CN(scene_create)(const cn_scene_file *file, const WorldDef *base, Scene **scene, cn_scene_error *error) {
    EXACT_FLOATS;
    const Source *source = &(Source){.path = file ? file->path : "scene", .error = error};
    if (scene)
        *scene = NULL;
    if (!file || !scene)
        return REFUSE(source, NULL, "%s is NULL", file ? "scene" : "file");
    if (file->dimension != DIMENSION)
        return REFUSE(source, AT_KEY(NULL, "dimension"), "is %u; this call loads %dD scenes", file->dimension,
                      DIMENSION);
    return make_scene(source, base, fill_from_file, file, scene);
}

void CN(scene_destroy)(Scene *scene) {
    if (!scene)
        return;
    CN(world_destroy)(scene->world);
    for (uint32_t i = 0; i < scene->colliders.count; ++i)
        CN(geometry_release)(ITEMS(ColliderDef, scene->colliders)[i].shape.geometry);
    Memory memory = scene->memory;
    buffer_release(&memory, &scene->path);
    buffer_release(&memory, &scene->keys.buffer);
    names_release(&memory, &scene->ids);
    buffer_release(&memory, &scene->id_keys.buffer);
    buffer_release(&memory, &scene->actions.buffer);
    buffer_release(&memory, &scene->colliders.buffer);
    memory_release(&memory, scene, sizeof *scene);
}

CN(world) * CN(scene_world)(const Scene *scene) { return scene ? scene->world : NULL; }

cn_status CN(scene_find_body)(const Scene *scene, const char *name, CN(body_id) * id) {
    if (!scene || !name)
        return CN_INVALID_ARGUMENT;
    uint32_t index = names_find(&scene->ids, name);
    return index == NONE ? CN_STALE_ID : CN(body_find)(scene->world, ITEMS(uint64_t, scene->id_keys)[index], id);
}

cn_status CN(scene_get_body)(const Scene *scene, uint32_t index, CN(body_id) * id) {
    if (!scene || index >= scene->keys.count)
        return CN_INVALID_ARGUMENT;
    return CN(body_find)(scene->world, ITEMS(uint64_t, scene->keys)[index], id);
}

cn_status CN(scene_get_info_sized)(const Scene *scene, cn_scene_info *info, size_t size) {
    if (!scene || !info)
        return CN_INVALID_ARGUMENT;
    copy_sized(info, size, &scene->info, sizeof scene->info);
    return CN_OK;
}
