// Reads shapes and compounds of them, and keeps those that are shared.
#include "geometry/compound.h"
#include "geometry/shape_types.h"
#include "scene/loader/geometry.h"

// It is built when first needed, since a compound may name one that comes later.
typedef struct NamedShape {
    const Value *object;
    bool is_built;
    ShapeDef shape;
} NamedShape;

const char *const held_shape_keys[] = {"shape", "scale", NULL};

cn_status add_to_catalogue(Loader *loader, Catalogue *catalogue, const char *name, const void *item, size_t size) {
    if (!list_add(loader->memory, &catalogue->items, item, size) || !names_add(loader->memory, &catalogue->names, name))
        return REFUSE_MEMORY(loader->source);
    return CN_OK;
}

static void release_catalogue(Memory *memory, Catalogue *catalogue) {
    names_release(memory, &catalogue->names);
    buffer_release(memory, &catalogue->items.buffer);
}

void release_shapes(Loader *loader) {
    release_catalogue(loader->memory, &loader->named_shapes);
    for (FileUse use = 0; use < FILE_USE_COUNT; ++use)
        release_catalogue(loader->memory, &loader->files[use]);
    for (uint32_t i = 0; i < loader->geometries.count; ++i)
        CN(geometry_release)(ITEMS(const Geometry *, loader->geometries)[i]);
    buffer_release(loader->memory, &loader->geometries.buffer);
}

// A type of the other dimension is no misspelling, and gets an error of its own.
static cn_status read_type(const Source *source, const Place *place, const Value *value, uint32_t *type) {
    static const char *const unshared_types[] = {"circle", "chain",    "segment", "sphere",
                                                 "mesh",   "cylinder", "cone",    NULL};
    TRY(expect_type(source, place, value, VALUE_TEXT));
    const char *name = value_text(value);
    if (find_word(shape_type_names, name) != NONE || find_word(unshared_types, name) == NONE)
        return read_choice(source, place, value, shape_type_names, type);
    cn_status status = REFUSE(source, place, "is \"%s\", which is not a %dD shape", name, DIMENSION);
    for (uint32_t i = 0; shape_type_names[i]; ++i)
        report_more(source, "%s%s", i == 0 ? "; those are " : ", ", shape_type_names[i]);
    return status;
}

static cn_status read_compound(Loader *loader, const Place *place, const Value *object, Draft *draft,
                               Geometry **compound) {
    const Source *source = loader->source;
    const Form form = {.table = &child_fields, .other_keys = held_shape_keys, .materials = material_names(loader)};
    const Place *list_place = AT_KEY(place, "children");
    const Value *list;
    // The engine would refuse it too, but only after a recursion as deep as the file cares to make it.
    if (loader->open_shape->depth == MAX_COMPOUND_DEPTH)
        return REFUSE(source, place, "is a compound inside %d others, which is deeper than they nest",
                      MAX_COMPOUND_DEPTH);
    TRY(require_member(source, place, object, "children", &list));
    TRY(expect_items(source, list_place, list));
    for (uint32_t i = 0; i < value_length(list); ++i) {
        ChildDef child = CN(child_defaults)();
        TRY(read_form(source, AT_INDEX(list_place, i), value_item(list, i), &form, &child, NULL));
        TRY(read_held_shape(loader, AT_INDEX(list_place, i), value_item(list, i), &child.shape));
        if (!list_add(loader->memory, &draft->children, &child, sizeof child))
            return REFUSE_MEMORY(source);
    }
    cn_error cause;
    return relay(source, place,
                 CN(compound_create)(draft->children.buffer.data, draft->children.count, &loader->memory->allocator,
                                     compound, &cause),
                 &cause);
}

static const GeometryFormat *format_of(ShapeDefType type) {
    static const GeometryFormat compound_format = {{"type", "children"}, read_compound},
                                plain_format = {{"type"}, NULL};
    static const GeometryFormat *const formats[] = {[DEF_HULL] = &hull_format,
                                                    [DEF_MESH] = &surface_format,
                                                    [DEF_HEIGHT_FIELD] = &height_field_format,
                                                    [DEF_COMPOUND] = &compound_format,
                                                    [DEF_GRID] = &grid_format};
    return shape_def_has_geometry(type) ? formats[type] : &plain_format;
}

static cn_status read_geometry(Loader *loader, const Place *place, const Value *object, const GeometryFormat *format,
                               ShapeDef *shape) {
    Memory *memory = loader->memory;
    Draft draft = {.lists.memory = memory};
    Geometry *geometry = NULL;
    cn_status status = format->read(loader, place, object, &draft, &geometry);
    model_release(memory, &draft.model);
    samples_release(memory, &draft.samples);
    buffer_release(memory, &draft.materials.buffer);
    buffer_release(memory, &draft.children.buffer);
    arena_release(&draft.lists);
    buffer_release(memory, &draft.path);
    if (status == CN_OK && !list_add(memory, &loader->geometries, &geometry, sizeof(Geometry *)))
        status = REFUSE_MEMORY(loader->source);
    if (status != CN_OK)
        CN(geometry_release)(geometry);
    shape->geometry = geometry;
    return status;
}

static cn_status check_shape(const Source *source, const Place *place, ShapeDef *shape) {
    cn_error cause;
    return relay(source, place, shape_check(shape, &cause), &cause);
}

// The file decides the type, and so which other fields the shape may have.
static cn_status build_cooked_shape(Loader *loader, const Place *place, const Value *object, ShapeDef *shape) {
    static const GeometryFormat format = {{"type", "file"}, read_cooked};
    TRY(read_geometry(loader, place, object, &format, shape));
    const Geometry *geometry = shape->geometry;
    *shape = CN(blank_shape)(geometry->type);
    Form form = {.table = shape_fields(shape->type), .other_keys = format.keys};
    TRY(read_form(loader->source, place, object, &form, shape, NULL));
    shape->geometry = geometry;
    return check_shape(loader->source, place, shape);
}

// `name` is NULL for an inline shape.
static cn_status build_shape(Loader *loader, const Place *place, const Value *object, const char *name,
                             ShapeDef *shape) {
    const Source *source = loader->source;
    const Value *type_name;
    uint32_t type;
    TRY(expect_type(source, place, object, VALUE_OBJECT));
    TRY(require_member(source, place, object, "type", &type_name));
    if (value_type(type_name) == VALUE_TEXT && strcmp(value_text(type_name), "cooked") == 0)
        return build_cooked_shape(loader, place, object, shape);
    TRY(read_type(source, AT_KEY(place, "type"), type_name, &type));
    *shape = CN(blank_shape)((ShapeDefType)type);
    const GeometryFormat *format = format_of(shape->type);
    Form form = {.table = shape_fields(shape->type), .other_keys = format->keys};
    TRY(read_form(source, place, object, &form, shape, NULL));

    const OpenShape *holder = loader->open_shape;
    loader->open_shape = &(OpenShape){holder, name, holder ? holder->depth + 1 : 0};
    cn_status status = format->read ? read_geometry(loader, place, object, format, shape) : CN_OK;
    loader->open_shape = holder;
    return status == CN_OK ? check_shape(source, place, shape) : status;
}

static cn_status find_named_shape(Loader *loader, uint32_t index, ShapeDef *shape) {
    NamedShape *named = &ITEMS(NamedShape, loader->named_shapes.items)[index];
    const char *name = names_get(&loader->named_shapes.names, index);
    if (!named->is_built)
        TRY(build_shape(loader, AT_KEY(AT_KEY(NULL, "shapes"), name), named->object, name, &named->shape));
    named->is_built = true;
    *shape = named->shape;
    return CN_OK;
}

// Adds the names from `first` in to `open`.
static void report_holders(const Source *source, const OpenShape *open, const OpenShape *first) {
    if (open != first)
        report_holders(source, open->holder, first);
    if (open->name)
        report_more(source, "\"%.40s\" holds ", open->name);
}

static cn_status refuse_cycle(const Loader *loader, const Place *place, const char *name) {
    const OpenShape *open = loader->open_shape;
    while (open && !(open->name && strcmp(open->name, name) == 0))
        open = open->holder;
    if (!open)
        return CN_OK;
    cn_status status = REFUSE(loader->source, place, "makes a compound hold itself: ");
    report_holders(loader->source, loader->open_shape, open);
    report_more(loader->source, "\"%.40s\"", name);
    return status;
}

static cn_status read_shape(Loader *loader, const Place *place, const Value *value, ShapeDef *shape) {
    if (value_type(value) == VALUE_OBJECT)
        return build_shape(loader, place, value, NULL, shape);
    if (value_type(value) != VALUE_TEXT)
        return REFUSE(loader->source, place, "is %s; must be an object, or a name from \"shapes\"",
                      describe_type(value_type(value)));
    uint32_t index;
    TRY(read_reference(loader->source, place, value, &loader->named_shapes.names, "a name in \"shapes\"", &index));
    TRY(refuse_cycle(loader, place, value_text(value)));
    return find_named_shape(loader, index, shape);
}

cn_status read_held_shape(Loader *loader, const Place *place, const Value *holder, ShapeDef *shape) {
    const Value *value;
    TRY(require_member(loader->source, place, holder, "shape", &value));
    TRY(read_shape(loader, AT_KEY(place, "shape"), value, shape));
    if (!value_member(holder, "scale"))
        return CN_OK;
    TRY(read_member_as(loader->source, place, holder, "scale", scale_fields, &shape->scale));
    return check_shape(loader->source, place, shape);
}

cn_status load_shapes(Loader *loader, const Place *place, const Value *section) {
    Catalogue *named = &loader->named_shapes;
    TRY(expect_type(loader->source, place, section, VALUE_OBJECT));
    for (Member member = {0}; value_next_member(section, &member);)
        TRY(add_to_catalogue(loader, named, member.key, &(NamedShape){.object = member.value}, sizeof(NamedShape)));
    for (uint32_t i = 0; i < named->items.count; ++i) {
        ShapeDef shape;
        TRY(find_named_shape(loader, i, &shape));
        if (!names_add(loader->memory, &loader->scene->shape_names, names_get(&named->names, i)) ||
            !list_add(loader->memory, &loader->scene->shapes, &shape, sizeof shape))
            return REFUSE_MEMORY(loader->source);
        CN(geometry_retain)(shape.geometry);
    }
    return CN_OK;
}
