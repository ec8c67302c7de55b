// Makes a scene from a file, section by section, and answers questions about it.
#include "base/float_mode.h"
#include "scene/loader/loader.h"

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

static cn_status expect_sections(const Loader *loader) {
    enum { OWN_KEYS = 11 };
    const char *keys[OWN_KEYS + KIND_COUNT + 1] = {"cairn",  "dimension", "world",  "materials",     "rules",  "shapes",
                                                   "bodies", "groups",    "joints", "articulations", "actions"};
    uint32_t count = OWN_KEYS;
    FOR_EACH_KIND(kind) { keys[count++] = (*kind)->plural; }
    return expect_keys(loader->source, NULL, loader->file->root, keys);
}

static cn_status load_sections(Loader *loader, const WorldDef *base) {
    TRY(expect_sections(loader));
    TRY(load_world(loader, *base));
    TRY(load_section(loader, "materials", load_materials));
    TRY(load_section(loader, "rules", load_rules));
    TRY(load_section(loader, "shapes", load_shapes));
    TRY(load_section(loader, "bodies", load_bodies));
    TRY(load_section(loader, "groups", load_groups));
    FOR_EACH_KIND(kind) { TRY(load_objects(loader, *kind)); }
    TRY(load_section(loader, "joints", load_joints));
    TRY(load_section(loader, "articulations", load_articulations));
    TRY(load_section(loader, "actions", load_actions));
    return supply_streams(loader->scene, loader->source, 0);
}

static cn_status fill_from_file(Scene *scene, const Source *source, const void *file, const WorldDef *base) {
    Loader loader = {
        .scene = scene, .memory = &scene->memory, .source = source, .file = file, .arena.memory = &scene->memory};
    cn_status status = load_sections(&loader, base);
    release_shapes(&loader);
    arena_release(&loader.arena);
    buffer_release(loader.memory, &loader.colliders.buffer);
    buffer_release(loader.memory, &loader.joint_types.buffer);
    return status;
}

bool keep_collider_in(Scene *scene, const ColliderDef *def, uint32_t *first, uint32_t *count) {
    if (!list_add(&scene->memory, &scene->colliders, def, sizeof *def))
        return false;
    CN(geometry_retain)(def->shape.geometry);
    *first = scene->colliders.count - ++*count;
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
    *made = (Scene){.memory = memory, .commands.memory = &made->memory, .lists.memory = &made->memory};

    cn_status status = keep_path(made, source);
    if (status == CN_OK)
        status = fill(made, source, content, &def);
    made->info.body_count = made->bodies.keys.count;
    made->info.joint_count = made->joints.keys.count;
    made->info.articulation_count = made->articulations.keys.count;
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
    for (uint32_t i = 0; i < scene->shapes.count; ++i)
        CN(geometry_release)(ITEMS(ShapeDef, scene->shapes)[i].geometry);
    Memory memory = scene->memory;
    names_release(&memory, &scene->shape_names);
    buffer_release(&memory, &scene->shapes.buffer);
    buffer_release(&memory, &scene->path);
    for (Noun noun = 0; noun < NOUN_COUNT; ++noun)
        roster_release(&memory, &scene->rosters[noun]);
    for (int kind = 0; kind < KIND_COUNT; ++kind)
        roster_release(&memory, &scene->objects[kind]);
    buffer_release(&memory, &scene->commands.buffer);
    for (uint32_t i = 0; i < scene->field_edits.count; ++i)
        samples_release(&memory, &ITEMS(Samples, scene->field_edits)[i]);
    buffer_release(&memory, &scene->field_edits.buffer);
    for (uint32_t i = 0; i < scene->articulation_edits.count; ++i)
        articulation_edit_release(&memory, &ITEMS(ArticulationEdit, scene->articulation_edits)[i]);
    buffer_release(&memory, &scene->articulation_edits.buffer);
    arena_release(&scene->lists);
    buffer_release(&memory, &scene->actions.buffer);
    buffer_release(&memory, &scene->colliders.buffer);
    buffer_release(&memory, &scene->joint_edits.buffer);
    buffer_release(&memory, &scene->points.buffer);
    buffer_release(&memory, &scene->plots.buffer);
    memory_release(&memory, scene, sizeof *scene);
}

CN(world) * CN(scene_world)(const Scene *scene) { return scene ? scene->world : NULL; }

cn_status CN(scene_find_body)(const Scene *scene, const char *name, CN(body_id) * id) {
    uint64_t key;
    TRY(roster_find(scene ? &scene->bodies : NULL, name, &key));
    return CN(body_find)(scene->world, key, id);
}

cn_status CN(scene_get_body)(const Scene *scene, uint32_t index, CN(body_id) * id) {
    uint64_t key;
    TRY(roster_get(scene ? &scene->bodies : NULL, index, &key));
    return CN(body_find)(scene->world, key, id);
}

cn_status CN(scene_find_joint)(const Scene *scene, const char *name, CN(joint_id) * id) {
    uint64_t key;
    TRY(roster_find(scene ? &scene->joints : NULL, name, &key));
    return CN(joint_find)(scene->world, key, id);
}

cn_status CN(scene_get_joint)(const Scene *scene, uint32_t index, CN(joint_id) * id) {
    uint64_t key;
    TRY(roster_get(scene ? &scene->joints : NULL, index, &key));
    return CN(joint_find)(scene->world, key, id);
}

cn_status CN(scene_find_articulation)(const Scene *scene, const char *name, CN(articulation_id) * id) {
    uint64_t key;
    TRY(roster_find(scene ? &scene->articulations : NULL, name, &key));
    return CN(articulation_find)(scene->world, key, id);
}

cn_status CN(scene_get_articulation)(const Scene *scene, uint32_t index, CN(articulation_id) * id) {
    uint64_t key;
    TRY(roster_get(scene ? &scene->articulations : NULL, index, &key));
    return CN(articulation_find)(scene->world, key, id);
}

static cn_status find_object(const Scene *scene, const char *noun, const char *name, uint64_t *id) {
    const Kind *kind = kind_named(noun);
    uint64_t key;
    TRY(roster_find(scene ? &scene->objects[kind->number] : NULL, name, &key));
    return object_find(scene->world, kind, key, id);
}

#define FIND_OBJECT(noun)                                                                       \
    cn_status CN(scene_find_##noun)(const Scene *scene, const char *name, CN(noun##_id) * id) { \
        return find_object(scene, #noun, name, id ? &id->value : NULL);                         \
    }

FIND_OBJECT(character)
FIND_OBJECT(vehicle)
FIND_OBJECT(ragdoll)
FIND_OBJECT(water)
FIND_OBJECT(servo)
FIND_OBJECT(stream)
FIND_OBJECT(destructible)

cn_status CN(scene_find_shape)(const Scene *scene, const char *name, ShapeDef *shape) {
    if (!scene || !name)
        return CN_INVALID_ARGUMENT;
    return CN(scene_get_shape)(scene, names_find(&scene->shape_names, name), &name, shape);
}

cn_status CN(scene_get_shape)(const Scene *scene, uint32_t index, const char **name, ShapeDef *shape) {
    if (!scene || !name || !shape)
        return CN_INVALID_ARGUMENT;
    if (index >= scene->shapes.count)
        return CN_STALE_ID;
    *name = names_get(&scene->shape_names, index);
    *shape = ITEMS(ShapeDef, scene->shapes)[index];
    return CN_OK;
}

cn_status CN(scene_get_info_sized)(const Scene *scene, cn_scene_info *info, size_t size) {
    if (!scene || !info)
        return CN_INVALID_ARGUMENT;
    copy_sized(info, size, &scene->info, sizeof scene->info);
    return CN_OK;
}
