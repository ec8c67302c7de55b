// Reads the lists and the OBJ files that geometry comes from, and builds hulls and height fields.
#include "scene/loader/geometry.h"

#include "scene/obj.h"
#include "scene/text.h"

cn_status read_vertices(Loader *loader, const Place *place, const Value *object, const char *key, Draft *draft) {
    const Place *list_place = AT_KEY(place, key);
    const Value *list;
    TRY(require_member(loader->source, place, object, key, &list));
    TRY(expect_items(loader->source, list_place, list));
    for (uint32_t i = 0; i < value_length(list); ++i) {
        ModelVertex vertex = {0};
        TRY(read_floats(loader->source, AT_INDEX(list_place, i), value_item(list, i), DIMENSION, vertex.axes));
        if (!list_add(loader->memory, &draft->model.vertices, &vertex, sizeof vertex))
            return REFUSE_MEMORY(loader->source);
    }
    return CN_OK;
}

const Vec *pack_vertices(Draft *draft) {
    const List *vertices = &draft->model.vertices;
    Vec *points = vertices->buffer.data;
    for (uint32_t i = 0; i < vertices->count; ++i)
        points[i] = vec_from_axes(ITEMS(ModelVertex, *vertices)[i].axes);
    return points;
}

cn_status read_part_materials(Loader *loader, const Place *place, const Value *object, uint32_t count, const char *part,
                              Draft *draft) {
    const Place *list_place = AT_KEY(place, "materials");
    const Value *list = value_member(object, "materials");
    if (!list)
        return CN_OK;
    TRY(expect_type(loader->source, list_place, list, VALUE_LIST));
    if (value_length(list) != count)
        return REFUSE(loader->source, list_place, "has a length of %u; must have %u, one for each %s",
                      value_length(list), count, part);
    for (uint32_t i = 0; i < count; ++i) {
        cn_material_id id;
        TRY(read_material(loader->source, AT_INDEX(list_place, i), value_item(list, i), material_names(loader), &id));
        if (!list_add(loader->memory, &draft->materials, &id, sizeof id))
            return REFUSE_MEMORY(loader->source);
    }
    return CN_OK;
}

cn_status read_file_name(const Loader *loader, const Place *place, const Value *object, const char *const *list_keys,
                         const char **name) {
    const Value *file = value_member(object, "file");
    *name = NULL;
    if (!file)
        return value_member(object, list_keys[0])
                   ? CN_OK
                   : REFUSE(loader->source, place, "needs \"%s\" or \"file\"", list_keys[0]);
    for (const char *const *key = list_keys; *key; ++key)
        if (value_member(object, *key))
            return REFUSE(loader->source, place, "has both \"%s\" and \"file\"; give one", *key);
    TRY(expect_type(loader->source, AT_KEY(place, "file"), file, VALUE_TEXT));
    *name = value_text(file);
    return **name ? CN_OK : REFUSE(loader->source, AT_KEY(place, "file"), "is empty");
}

Geometry *find_built_file(const Loader *loader, FileUse use, const char *name) {
    uint32_t index = names_find(&loader->files[use].names, name);
    Geometry *geometry = index == NONE ? NULL : ITEMS(Geometry *, loader->files[use].items)[index];
    CN(geometry_retain)(geometry);
    return geometry;
}

cn_status locate_file(Loader *loader, const Place *file_place, const char *name, Draft *draft) {
    const Source *scene = loader->source;
    if (!resolve_path(loader->memory, scene->path, name, &draft->path))
        return REFUSE_MEMORY(scene);
    draft->source = (Source){.path = draft->path.data, .error = scene->error, .parent = scene, .named_at = file_place};
    return CN_OK;
}

cn_status read_model(Loader *loader, const Place *file_place, const char *name, FileUse use, Draft *draft) {
    TRY(locate_file(loader, file_place, name, draft));
    return read_obj(&draft->source, &loader->file->reader, loader->memory, use != FILE_AS_HULL, &draft->model);
}

// The engine's errors are reported at `place` in `source`.
static cn_status build_hull(Loader *loader, const Source *source, const Place *place, Draft *draft, Geometry **hull) {
    cn_error cause;
    uint32_t count = draft->model.vertices.count;
    return relay(source, place, CN(hull_create)(pack_vertices(draft), count, &loader->memory->allocator, hull, &cause),
                 &cause);
}

static cn_status read_hull(Loader *loader, const Place *place, const Value *object, Draft *draft, Geometry **hull) {
    static const char *const list_keys[] = {"points", NULL};
    const char *name;
    TRY(read_file_name(loader, place, object, list_keys, &name));
    if (!name) {
        TRY(read_vertices(loader, place, object, "points", draft));
        return build_hull(loader, loader->source, place, draft, hull);
    }
    *hull = find_built_file(loader, FILE_AS_HULL, name);
    if (*hull)
        return CN_OK;
    const Place *file_place = AT_KEY(place, "file");
    TRY(read_model(loader, file_place, name, FILE_AS_HULL, draft));
    TRY(build_hull(loader, &draft->source, NULL, draft, hull));
    return add_to_catalogue(loader, &loader->files[FILE_AS_HULL], name, hull, sizeof(Geometry *));
}

const GeometryFormat hull_format = {{"type", "points", "file"}, read_hull};

static cn_status read_height_field(Loader *loader, const Place *place, const Value *object, Draft *draft,
                                   Geometry **field) {
    static const Field size_field = {
        .type = FIELD_FLOAT, .count = FIELD_AXES, .low = MIN_SHAPE_SIZE, .high = MAX_SHAPE_SIZE};
    const Source *source = loader->source;
    float cell_size[] = {1, 1};
    const Value *heights;
    TRY(read_member_as(source, place, object, "cell_size", &size_field, cell_size));
    TRY(require_member(source, place, object, "heights", &heights));
    TRY(read_samples(loader->scene, source, place, object, &draft->samples));
    for (uint32_t axis = 0; axis < FIELD_AXES; ++axis)
        if (draft->samples.counts[axis] < 2 || draft->samples.counts[axis] > most_field_samples)
            return REFUSE(source, AT_KEY(place, "heights"), "must have 2 to %u samples along %c, not %u",
                          most_field_samples, field_axis_name(axis), draft->samples.counts[axis]);
    cn_error cause;
    return relay(source, place,
                 samples_make_field(&draft->samples, cell_size, &loader->memory->allocator, field, &cause), &cause);
}

const GeometryFormat height_field_format = {{"type", "heights", "cell_size", "holes", "materials"}, read_height_field};
