// Geometry is stored as its makers' input and built again on loading, so a save never holds a structure to be trusted.
#include "world/saves/library.h"

#include "geometry/compound.h"
#include "world/checkpoints/assets.h"
#include "world/saves/grids.h"

// Each dimension numbers its other kinds below these.
enum { STORED_COMPOUND = 16, STORED_GRID = 17 };

Library library_make(World *world) {
    return (Library){
        .world = world, .maker = maker_of(world), .by_hash = {.row_size = sizeof(MapEntry), .salt = world->store.salt}};
}

void library_forget_from(Library *library, size_t stamp) {
    while (library->count > 0 && library_entry(library, library->count - 1)->stamp >= stamp) {
        const LibraryEntry *entry = library_entry(library, --library->count);
        map_remove(&library->by_hash, entry->hash);
        CN(geometry_release)(entry->geometry);
    }
}

void library_release(Library *library) {
    library_forget_from(library, 0);
    table_release(library->maker.memory, &library->by_hash);
    buffer_release(library->maker.memory, &library->entries);
}

static cn_status add_held(Library *library, const Compound *compound) {
    for (uint32_t i = 0; i < compound->child_count; ++i) {
        const Geometry *held = compound->defs[i].shape.geometry;
        if (held)
            TRY(library_add(library, held->asset.hash, held));
    }
    return CN_OK;
}

cn_status library_add(Library *library, uint64_t hash, const Geometry *geometry) {
    Memory *memory = library->maker.memory;
    if (as_compound(geometry) && map_find(&library->by_hash, hash) == NONE)
        TRY(add_held(library, as_compound(geometry)));
    if (map_find(&library->by_hash, hash) != NONE)
        return CN_OK;
    if (!map_reserve(memory, &library->by_hash, library->count + 1) ||
        !buffer_grow(memory, &library->entries, library->count + 1, sizeof(LibraryEntry)))
        return FAIL_MEMORY(library->maker.error);
    map_insert(&library->by_hash, hash, library->count);
    ((LibraryEntry *)library->entries.data)[library->count++] = (LibraryEntry){geometry, hash, library->stamp};
    CN(geometry_retain)(geometry);
    return CN_OK;
}

cn_status library_add_from_compounds(Library *library) {
    const Assets *assets = &library->world->assets;
    for (uint32_t slot = 0; slot < assets->slots.count; ++slot) {
        const AssetSlot *entry = table_read(&assets->slots, slot);
        if (entry->kind == ASSET_GEOMETRY && as_compound((const Geometry *)entry->asset))
            TRY(add_held(library, (const Compound *)entry->asset));
    }
    return CN_OK;
}

static const Geometry *library_find(const Library *library, uint64_t hash) {
    uint32_t index = map_find(&library->by_hash, hash);
    if (index != NONE)
        return library_entry(library, index)->geometry;
    return library->world ? assets_find_geometry(library->world, hash) : NULL;
}

void write_points(Writer *writer, const Vec *points, uint32_t count) {
    write_number(writer, count);
    write_float_bits(writer, points, (size_t)count * DIMENSION);
}

cn_status read_points(const Maker *maker, Reader *reader, Buffer *points, uint32_t *count) {
    uint64_t claimed = read_number(reader);
    if (claimed > reader->left / sizeof(Vec) || claimed > UINT32_MAX)
        return FAIL_MALFORMED(maker->error, "a list of points is cut short");
    *count = (uint32_t)claimed;
    if (!buffer_reserve(maker->memory, points, *count, sizeof(Vec)))
        return FAIL_MEMORY(maker->error);
    read_float_bits(reader, points->data, (size_t)*count * DIMENSION);
    return CN_OK;
}

// A type is written by its name, which later types cannot renumber.
typedef struct ShapeHeading {
    const char *type;
    bool has_geometry;
    uint64_t geometry;
} ShapeHeading;

static const Field heading_rows[] = {
    {FIELD(ShapeHeading, type, 1, FIELD_TEXT, 1), .high = 64},
    {FIELD(ShapeHeading, geometry, 2, FIELD_UINT64, 1), .switch_offset = offsetof(ShapeHeading, has_geometry)},
};
static const FieldTable heading_fields = FIELD_TABLE("shape", heading_rows, ShapeHeading);

static void write_shape(Writer *writer, const ShapeDef *shape) {
    ShapeHeading heading = {shape_type_names[shape->type], shape->geometry != NULL,
                            shape->geometry ? shape->geometry->asset.hash : 0};
    write_fields(writer, &heading_fields, &heading, ALL_FIELDS, WRITE_DEFAULTS);
    write_fields(writer, shape_fields(shape->type), shape, ALL_FIELDS, WRITE_DEFAULTS);
}

static cn_status read_shape(Reader *reader, const Library *library, ShapeDef *shape) {
    cn_error *error = library->maker.error;
    ShapeHeading heading = {.type = ""};
    TRY(read_fields(reader, &heading_fields, &heading, ALL_FIELDS, error));
    uint32_t type = 0;
    while (shape_type_names[type] && strcmp(shape_type_names[type], heading.type) != 0)
        ++type;
    if (!shape_type_names[type])
        return FAIL_MALFORMED(error, "a shape is of an unknown type");
    *shape = CN(blank_shape)((ShapeDefType)type);
    TRY(read_fields(reader, shape_fields(shape->type), shape, ALL_FIELDS, error));
    shape->geometry = heading.has_geometry ? library_find(library, heading.geometry) : NULL;
    if (heading.has_geometry && !shape->geometry)
        return FAIL(error, CN_MISSING_GEOMETRY, "geometry",
                    "%016llx was left out of the file, and has not been supplied",
                    (unsigned long long)heading.geometry);
    return shape_check(shape, error);
}

void write_collider_def(Writer *writer, const ColliderDef *def) {
    write_fields(writer, &collider_fields, def, ALL_FIELDS, OMIT_DEFAULTS);
    write_shape(writer, &def->shape);
}

cn_status read_collider_def(Reader *reader, const Library *library, ColliderDef *def) {
    *def = CN(collider_defaults)();
    TRY(read_fields(reader, &collider_fields, def, ALL_FIELDS, library->maker.error));
    return read_shape(reader, library, &def->shape);
}

static void write_compound(Writer *writer, const Compound *compound) {
    write_points(writer, NULL, 0);
    write_number(writer, STORED_COMPOUND);
    write_number(writer, compound->child_count);
    for (const ChildDef *child = compound->defs; child < compound->defs + compound->child_count; ++child) {
        write_fields(writer, &child_fields, child, ALL_FIELDS, OMIT_DEFAULTS);
        write_shape(writer, &child->shape);
    }
}

// The list grows only as children are read, whatever the count claims. A child can name only geometry that is already
// built, so there can be no cycle.
static cn_status read_compound(Reader *reader, const Library *library, Buffer *children, Geometry **geometry) {
    const Maker *maker = &library->maker;
    uint64_t count = read_number(reader);
    if (count > reader->left || count > MAX_CHILDREN)
        return FAIL_MALFORMED(maker->error, "a compound is cut short, or has too many children");
    for (size_t i = 0; i < count; ++i) {
        if (!buffer_grow(maker->memory, children, i + 1, sizeof(ChildDef)))
            return FAIL_MEMORY(maker->error);
        ChildDef *child = (ChildDef *)children->data + i;
        *child = CN(child_defaults)();
        TRY(read_fields(reader, &child_fields, child, ALL_FIELDS, maker->error));
        TRY(read_shape(reader, library, &child->shape));
    }
    if (!reader_is_spent(reader))
        return FAIL_MALFORMED(maker->error, "a compound has the wrong length");
    cn_status status =
        maker->derived
            ? maker->make_from_derived(maker, (ShapeDefType)DEF_COMPOUND, children->data, (uint32_t)count, geometry)
            : CN(compound_create)(children->data, (uint32_t)count, &maker->memory->allocator, geometry, maker->error);
    return status == CN_CAPACITY_EXCEEDED ? FAIL_MALFORMED(maker->error, "a compound is too deep or too large")
                                          : status;
}

void write_geometry_record(Writer *writer, const Geometry *geometry) {
    size_t record = record_begin(writer, RECORD_GEOMETRY);
    write_fixed(writer, geometry->asset.hash, 8);
    if (as_compound(geometry)) {
        write_compound(writer, as_compound(geometry));
    } else if ((int)geometry->type == DEF_GRID) {
        write_points(writer, NULL, 0);
        write_number(writer, STORED_GRID);
        write_saved_grid(writer, geometry);
    } else {
        CN(geometry_info) info;
        CN(geometry_get_info)(geometry, &info);
        write_points(writer, info.vertices, info.vertex_count);
        write_geometry_rest(writer, geometry);
    }
    record_end(writer, record);
}

void write_geometry_records(Writer *writer, const Library *library) {
    for (uint32_t i = 0; i < library->count; ++i)
        if (library_entry(library, i)->geometry)
            write_geometry_record(writer, library_entry(library, i)->geometry);
}

cn_status build_geometry(Reader *reader, const Library *library, Geometry **geometry) {
    const Maker *maker = &library->maker;
    Buffer items = {0};
    uint32_t point_count;
    TRY(read_points(maker, reader, &items, &point_count));
    Reader after_kind = *reader;
    uint64_t kind = point_count == 0 ? read_number(&after_kind) : 0;
    cn_status status = kind == STORED_COMPOUND ? read_compound(&after_kind, library, &items, geometry)
                       : kind == STORED_GRID   ? read_saved_grid(&after_kind, maker, geometry)
                                               : read_geometry_rest(reader, maker, items.data, point_count, geometry);
    buffer_release(maker->memory, &items);
    return status;
}

// The hash is only a name within the file: a later version may build the same points into other bits.
cn_status read_geometry_records(Reader *records, Library *library) {
    for (Reader reader; read_record_if(records, RECORD_GEOMETRY, &reader);) {
        uint64_t hash = read_fixed(&reader, 8);
        const Geometry *known = library_find(library, hash);
        Geometry *built = NULL;
        if (!known)
            TRY(build_geometry(&reader, library, &built));
        cn_status status = library_add(library, hash, known ? known : built);
        CN(geometry_release)(built);
        TRY(status);
    }
    return CN_OK;
}
