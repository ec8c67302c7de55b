// Reads shapes, and keeps those that are shared.
#include "scene/loader/geometry.h"

cn_status add_to_catalogue(Loader *loader, Catalogue *catalogue, const char *name, const ShapeDef *shape) {
    if (!list_add(loader->memory, &catalogue->shapes, shape, sizeof *shape) ||
        !names_add(loader->memory, &catalogue->names, name))
        return REFUSE_MEMORY(loader->source);
    return CN_OK;
}

static void release_catalogue(Memory *memory, Catalogue *catalogue) {
    names_release(memory, &catalogue->names);
    buffer_release(memory, &catalogue->shapes.buffer);
}

void release_shapes(Loader *loader) {
    release_catalogue(loader->memory, &loader->named_shapes);
    release_catalogue(loader->memory, &loader->hull_files);
    release_catalogue(loader->memory, &loader->mesh_files);
    for (uint32_t i = 0; i < loader->geometries.count; ++i)
        CN(geometry_release)(ITEMS(const Geometry *, loader->geometries)[i]);
    buffer_release(loader->memory, &loader->geometries.buffer);
}

// A type of the format that the engine lacks is no misspelling, and gets an error of its own.
static cn_status read_type(const Source *source, const Place *place, const Value *value, uint32_t *type) {
    static const char *const format_types[] = {"circle", "sphere", "mesh", "cylinder", "cone", NULL};
    TRY(expect_type(source, place, value, VALUE_TEXT));
    const char *name = value_text(value);
    if (find_word(shape_type_names, name) != NONE || find_word(format_types, name) == NONE)
        return read_choice(source, place, value, shape_type_names, type);
    report(source, CN_UNSUPPORTED, place, "is \"%s\", which this version does not have in %dD", name, DIMENSION);
    for (uint32_t i = 0; shape_type_names[i]; ++i)
        report_more(source, "%s%s", i == 0 ? "; it has " : ", ", shape_type_names[i]);
    return CN_UNSUPPORTED;
}

static cn_status read_inline_shape(Loader *loader, const Place *place, const Value *object, ShapeDef *shape) {
    const Source *source = loader->source;
    const Value *name;
    uint32_t type;
    TRY(expect_type(source, place, object, VALUE_OBJECT));
    TRY(require_member(source, place, object, "type", &name));
    TRY(read_type(source, AT_KEY(place, "type"), name, &type));
    *shape = CN(blank_shape)((ShapeDefType)type);

    const GeometryFormat *format = geometry_format(shape->type);
    if (!format) {
        static const char *const keys[] = {"type", NULL};
        return read_form(source, place, object, &(Form){.table = shape_fields(shape->type), .other_keys = keys}, shape,
                         NULL);
    }
    const char *const keys[] = {"type", "file", format->vertices_key, format->triangles_key, NULL};
    TRY(read_form(source, place, object, &(Form){.table = shape_fields(shape->type), .other_keys = keys}, shape, NULL));
    return read_geometry(loader, place, object, format, shape);
}

cn_status read_shape(Loader *loader, const Place *place, const Value *value, ShapeDef *shape) {
    if (value_type(value) == VALUE_OBJECT)
        return read_inline_shape(loader, place, value, shape);
    if (value_type(value) != VALUE_TEXT)
        return REFUSE(loader->source, place, "is %s; must be an object, or a name from \"shapes\"",
                      describe_type(value_type(value)));
    uint32_t index;
    TRY(read_reference(loader, place, value, &loader->named_shapes.names, "a name in \"shapes\"", &index));
    *shape = ITEMS(ShapeDef, loader->named_shapes.shapes)[index];
    return CN_OK;
}

cn_status load_shapes(Loader *loader, const Place *place, const Value *section) {
    TRY(expect_type(loader->source, place, section, VALUE_OBJECT));
    for (Member member = {0}; value_next_member(section, &member);) {
        ShapeDef shape;
        TRY(read_inline_shape(loader, AT_KEY(place, member.key), member.value, &shape));
        TRY(add_to_catalogue(loader, &loader->named_shapes, member.key, &shape));
    }
    return CN_OK;
}
