// Builds hulls and meshes from a scene's lists and from OBJ files.
#include "scene/loader/geometry.h"

#include "scene/obj.h"
#include "scene/text.h"

// Packs the vertices in place, which in 2D drops their third coordinate.
static cn_status build_hull(Loader *loader, Model *model, Geometry **hull, cn_error *error) {
    Vec *points = model->vertices.buffer.data;
    for (uint32_t i = 0; i < model->vertices.count; ++i)
        points[i] = vec_from_axes(ITEMS(ModelVertex, model->vertices)[i].axes);
    return CN(hull_create)(points, model->vertices.count, &loader->memory->allocator, hull, error);
}

const GeometryFormat hull_format = {"points", NULL, build_hull};

static cn_status read_vertices(Loader *loader, const Place *place, const Value *list, Model *model) {
    TRY(expect_type(loader->source, place, list, VALUE_LIST));
    for (uint32_t i = 0; i < value_length(list); ++i) {
        ModelVertex vertex = {0};
        TRY(read_floats(loader->source, AT_INDEX(place, i), value_item(list, i), DIMENSION, vertex.axes));
        if (!list_add(loader->memory, &model->vertices, &vertex, sizeof vertex))
            return REFUSE_MEMORY(loader->source);
    }
    return model->vertices.count ? CN_OK : REFUSE(loader->source, place, "is empty");
}

static cn_status read_triangles(Loader *loader, const Place *place, const Value *list, Model *model) {
    TRY(expect_type(loader->source, place, list, VALUE_LIST));
    for (uint32_t i = 0; i < value_length(list); ++i) {
        const Place *item_place = AT_INDEX(place, i);
        const Value *item = value_item(list, i);
        TRY(expect_numbers(loader->source, item_place, item, 3));
        ModelTriangle triangle;
        for (uint32_t corner = 0; corner < 3; ++corner) {
            uint64_t vertex;
            TRY(read_whole(loader->source, AT_INDEX(item_place, corner), value_item(item, corner), 0,
                           model->vertices.count - 1, &vertex));
            triangle.corners[corner] = (uint32_t)vertex;
        }
        if (!list_add(loader->memory, &model->triangles, &triangle, sizeof triangle))
            return REFUSE_MEMORY(loader->source);
    }
    return model->triangles.count ? CN_OK : REFUSE(loader->source, place, "is empty");
}

// The engine's errors are reported at `place` in `source`.
static cn_status build(Loader *loader, const Source *source, const Place *place, const GeometryFormat *format,
                       Model *model, ShapeDef *shape) {
    Geometry *geometry = NULL;
    cn_error cause;
    TRY(relay(source, place, format->build(loader, model, &geometry, &cause), &cause));
    if (!list_add(loader->memory, &loader->geometries, &geometry, sizeof(Geometry *))) {
        CN(geometry_release)(geometry);
        return REFUSE_MEMORY(source);
    }
    shape->geometry = geometry;
    return CN_OK;
}

static cn_status build_from_lists(Loader *loader, const Place *place, const Value *object, const GeometryFormat *format,
                                  Model *model, ShapeDef *shape) {
    const Value *list = value_member(object, format->vertices_key);
    if (!list)
        return REFUSE(loader->source, place, "needs \"%s\" or \"file\"", format->vertices_key);
    TRY(read_vertices(loader, AT_KEY(place, format->vertices_key), list, model));
    if (format->triangles_key) {
        TRY(require_member(loader->source, place, object, format->triangles_key, &list));
        TRY(read_triangles(loader, AT_KEY(place, format->triangles_key), list, model));
    }
    return build(loader, loader->source, place, format, model, shape);
}

static cn_status build_from_file(Loader *loader, const Place *place, const Value *name, const GeometryFormat *format,
                                 Model *model, ShapeDef *shape) {
    TRY(expect_type(loader->source, place, name, VALUE_TEXT));
    if (!value_text(name)[0])
        return REFUSE(loader->source, place, "is empty");
    Catalogue *catalogue = format->triangles_key ? &loader->mesh_files : &loader->hull_files;
    uint32_t index = names_find(&catalogue->names, value_text(name));
    if (index != NONE) {
        *shape = ITEMS(ShapeDef, catalogue->shapes)[index];
        return CN_OK;
    }

    Buffer path = {0};
    if (!resolve_path(loader->memory, loader->source->path, value_text(name), &path))
        return REFUSE_MEMORY(loader->source);
    Source source = {.path = path.data, .error = loader->source->error, .parent = loader->source, .named_at = place};
    cn_status status = read_obj(&source, &loader->file->reader, loader->memory, format->triangles_key != NULL, model);
    if (status == CN_OK)
        status = build(loader, &source, NULL, format, model, shape);
    buffer_release(loader->memory, &path);
    return status == CN_OK ? add_to_catalogue(loader, catalogue, value_text(name), shape) : status;
}

cn_status read_geometry(Loader *loader, const Place *place, const Value *object, const GeometryFormat *format,
                        ShapeDef *shape) {
    const Value *file = value_member(object, "file");
    const char *const list_keys[] = {format->vertices_key, format->triangles_key, NULL};
    for (const char *const *key = list_keys; file && *key; ++key)
        if (value_member(object, *key))
            return REFUSE(loader->source, place, "has both \"%s\" and \"file\"; give one", *key);

    Model model = {0};
    cn_status status = file ? build_from_file(loader, AT_KEY(place, "file"), file, format, &model, shape)
                            : build_from_lists(loader, place, object, format, &model, shape);
    model_release(loader->memory, &model);
    return status;
}
