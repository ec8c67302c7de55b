// The public calls that split shapes and find bonds, and their checks.
#include "base/float_mode.h"
#include "geometry/fracture/bonds.h"
#include "geometry/fracture/split.h"
#include "geometry/geometry.h"

typedef struct Site {
    Vec point;
} Site;

static const char *const pattern_names[] = {"even", "point", "sites", "plane", NULL};

static const Field site_rows[] = {{NUMBERS(Site, point, 1, DIMENSION, MAX_SHAPE_SIZE)}};
static const FieldTable site_fields = FIELD_TABLE("site", site_rows, Site);

static const Field fracture_rows[] = {
    {FIELD(FractureDef, pattern, 1, FIELD_ENUM, 1), .names = pattern_names},
    {WHOLE(FractureDef, cell_count, 2, 16, 1, MAX_SITES)},
    {WHOLE(FractureDef, seed, 3, 0, 0, UINT32_MAX)},
    {NUMBERS(FractureDef, point, 4, DIMENSION, MAX_SHAPE_SIZE)},
    {NUMBER(FractureDef, radius, 5, 0.25, MIN_SHAPE_SIZE, MAX_SHAPE_SIZE)},
    {NUMBERS(FractureDef, normal, 6, DIMENSION, 1e6), .flags = FIELD_DIRECTION, .initial = {0, 1}},
    {NUMBER(FractureDef, least_size, 7, 0.02, 0, MAX_SHAPE_SIZE)},
    {LIST(FractureDef, sites, 8, site_fields, 0, MAX_SITES)},
};
const FieldTable fracture_fields = FIELD_TABLE("fracture", fracture_rows, FractureDef);

// All but the sites, which a table would check by changing them where they lie.
#define PLAIN_FIELDS (((FieldSet)1 << (COUNT_OF(fracture_rows) - 1)) - 1)

void CN(fracture_defaults_sized)(FractureDef *def, size_t size) {
    EXACT_FLOATS;
    FractureDef whole;
    fields_set_defaults(&fracture_fields, &whole);
    definition_export(&fracture_fields, &whole, def, size);
}

static cn_status import_def(const FractureDef *given, FractureDef *def, cn_error *error) {
    TRY(definition_widen(&fracture_fields, given, def, error));
    TRY(fields_check_some(&fracture_fields, PLAIN_FIELDS, def, error));
    if (def->pattern != CN_FRACTURE_SITES)
        return CN_OK;
    TRY(check_count("site_count", def->site_count, 1, MAX_SITES, error));
    return check_points("sites", def->sites, def->site_count, error);
}

static cn_status import_shape(const ShapeDef *given, ShapeDef *shape, cn_error *error) {
    if (!given)
        return FAIL(error, CN_INVALID_ARGUMENT, "shape", "is NULL");
    *shape = *given;
    cn_status status = shape_check(shape, error);
    if (status != CN_OK)
        error_nest(error, "shape");
    else if (!shape_can_split(shape))
        return FAIL(error, CN_WRONG_KIND, "shape", "is a %s; must be a convex solid, or a compound of nothing else",
                    shape_type_names[shape->type]);
    return status;
}

static cn_status make_compound(const Fragments *pieces, Geometry **compound, cn_error *error) {
    size_t size = pieces->count * sizeof(ChildDef);
    ChildDef *children = memory_allocate(pieces->memory, size);
    if (!children)
        return FAIL_MEMORY(error);
    for (uint32_t i = 0; i < pieces->count; ++i) {
        const Fragment *piece = fragment_at(pieces, i);
        children[i] = (ChildDef){sizeof(ChildDef), piece->pose.position, rot_to_attitude(piece->pose.rotation),
                                 piece->material, piece->shape};
    }
    cn_status status = CN(compound_create)(children, pieces->count, &pieces->memory->allocator, compound, error);
    memory_release(pieces->memory, children, size);
    return status;
}

cn_status CN(fracture)(const ShapeDef *shape, const FractureDef *def, const cn_allocator *allocator, Geometry **pieces,
                       cn_error *error) {
    EXACT_FLOATS;
    if (!pieces)
        return FAIL(error, CN_INVALID_ARGUMENT, "pieces", "is NULL");
    *pieces = NULL;
    Memory memory;
    FractureDef checked;
    Fragment whole = {.pose.rotation = ROT_IDENTITY};
    TRY(memory_init(&memory, allocator, error));
    TRY(import_shape(shape, &whole.shape, error));
    TRY(import_def(def, &checked, error));
    Fragments before = {.memory = &memory}, after = before;
    cn_status status = fragments_add(&before, whole, error);
    if (status == CN_OK)
        status = fragments_split(&before, &checked, &after, error);
    if (status == CN_OK)
        status = make_compound(&after, pieces, error);
    fragments_release(&before);
    fragments_release(&after);
    return status;
}

static cn_status check_children(const Geometry *geometry, cn_error *error) {
    const Compound *compound = as_compound(geometry);
    if (!compound)
        return FAIL(error, geometry ? CN_WRONG_KIND : CN_INVALID_ARGUMENT, "compound", "is %s",
                    geometry ? "another kind of geometry" : "NULL");
    for (uint32_t i = 0; i < compound->child_count; ++i)
        if (as_compound(compound->defs[i].shape.geometry) || !shape_can_split(&compound->defs[i].shape))
            return FAIL(error, CN_WRONG_KIND, "compound", "has a %s as child %u; each must be a convex solid",
                        shape_type_names[compound->defs[i].shape.type], i);
    return CN_OK;
}

cn_status CN(compound_find_bonds)(const Geometry *compound, float gap, const cn_allocator *allocator, Bond *bonds,
                                  uint32_t capacity, uint32_t *count, cn_error *error) {
    EXACT_FLOATS;
    static const Field gap_field = {.name = "gap", .type = FIELD_FLOAT, .count = 1, .high = MAX_SHAPE_SIZE};
    if (!count || (capacity > 0 && !bonds))
        return FAIL(error, CN_INVALID_ARGUMENT, count ? "bonds" : "count", "is NULL");
    Memory memory;
    TRY(memory_init(&memory, allocator, error));
    TRY(check_children(compound, error));
    TRY(field_check(&gap_field, &gap, error));
    Fragments fragments = {.memory = &memory};
    Bonds found = {0};
    cn_status status =
        fragments_add(&fragments, (Fragment){CN(compound)(compound), .pose.rotation = ROT_IDENTITY}, error);
    if (status == CN_OK)
        status = bonds_find(&fragments, 0, gap, &found, error);
    for (uint32_t i = 0; status == CN_OK && i < uint_min(found.count, capacity); ++i)
        bonds[i] = *bond_at(&found, i);
    *count = status == CN_OK ? found.count : 0;
    buffer_release(&memory, &found.buffer);
    fragments_release(&fragments);
    return status;
}
