// Checks and hashes a caller's shape, and works its taper, rounding and scale into a Shape.
#include "base/hash.h"
#include "geometry/geometry.h"
#include "geometry/parts.h"
#include "geometry/shape_types.h"

const Field ball_fields[] = {RADIUS_FIELD, SCALE_FIELD};
const Field capsule_fields[] = {RADIUS_FIELD, SIZE_FIELD(half_height, 2, 1, 0), TOP_RADIUS_FIELD(MIN_SHAPE_SIZE),
                                SCALE_FIELD};
const Field box_fields[] = {SIZE_FIELD(half_extents, 3, DIMENSION, MIN_SHAPE_SIZE), ROUNDING_FIELD, SCALE_FIELD};
const Field hull_fields[] = {ROUNDING_FIELD, SCALE_FIELD};
const Field scale_fields[] = {SCALE_FIELD};

const FieldTable *shape_fields(ShapeDefType type) {
    return (uint32_t)type < shape_type_count ? &shape_tables[type] : NULL;
}

static Shape capsule_of(const ShapeDef *def) {
    if (def->top_radius == CN_UNSET || def->top_radius == def->radius)
        return (Shape){.type = SHAPE_CAPSULE, .radius = def->radius, .half_height = def->half_height};
    float lesser = float_min(def->radius, def->top_radius);
    return (Shape){.type = SHAPE_TAPER,
                   .radius = lesser,
                   .half_height = def->half_height,
                   .end_radii = {def->radius - lesser, def->top_radius - lesser}};
}

static Shape unscaled(const ShapeDef *def) {
    static const ShapeType with_geometry[] = {[DEF_HULL] = SHAPE_HULL,
                                              [DEF_MESH] = SHAPE_MESH,
                                              [DEF_HEIGHT_FIELD] = SHAPE_HEIGHT_FIELD,
                                              [DEF_COMPOUND] = SHAPE_COMPOUND,
                                              [DEF_GRID] = SHAPE_GRID};
    if (shape_def_has_geometry(def->type))
        return (Shape){.type = with_geometry[def->type],
                       .radius = def->rounding,
                       .scale = vec_splat(1),
                       .geometry = def->geometry};
    switch ((int)def->type) {
    case DEF_BALL:
        return (Shape){.type = SHAPE_BALL, .radius = def->radius};
    case DEF_CAPSULE:
        return capsule_of(def);
    case DEF_BOX:
        return (Shape){.type = SHAPE_BOX, .radius = def->rounding, .half_extents = def->half_extents};
    case DEF_PLANE:
        return (Shape){.type = SHAPE_PLANE};
    default:
        return shape_of_own_type(def);
    }
}

Shape shape_scaled(Shape shape, Vec scale) {
    shape.radius *= scale.x;
    if (shape.type == SHAPE_FACET) {
        for (int i = 0; i < DIMENSION; ++i)
            shape.corners[i] = vec_mul(shape.corners[i], scale);
        return shape;
    }
    shape.half_height *= scale.y;
    shape.half_extents = vec_mul(shape.half_extents, scale);
    shape.scale = vec_mul(shape.scale, scale);
    shape.end_radii[0] *= scale.x;
    shape.end_radii[1] *= scale.x;
    return shape;
}

Shape shape_resolve(const ShapeDef *def) { return shape_scaled(unscaled(def), def->scale); }

// Scales that were multiplied together in another order differ in their last bits.
static bool are_alike(float a, float b) { return float_abs(a - b) <= 1e-5f * a; }

static cn_status check_roundness(const ShapeDef *def, const Shape *shape, Vec scale, cn_error *error) {
    const char *name = shape_type_names[def->type];
    bool keeps_discs = are_alike(scale.x, vec_axis(scale, DIMENSION - 1));
    if (shape->radius > 0 && !(keeps_discs && are_alike(scale.x, scale.y)))
        return FAIL(error, CN_INVALID_ARGUMENT, "scale", "would not leave a %s%s round; must be the same on every axis",
                    def->rounding > 0 ? "rounded " : "", name);
    if (shape->type == SHAPE_DRUM && !keeps_discs)
        return FAIL(error, CN_INVALID_ARGUMENT, "scale", "would not leave a %s round; must be the same on X and Z",
                    name);
    return CN_OK;
}

static cn_status check_size(const Shape *shape, const char *field, cn_error *error) {
    Bounds bounds = shape_bounds(shape, (Transform){.rotation = ROT_IDENTITY});
    float farthest = -vec_least(vec_negate(bounds_reach(bounds, vec_splat(0))));
    if (!(farthest <= 2 * (float)MAX_SHAPE_SIZE))
        return FAIL(error, CN_INVALID_ARGUMENT, field, "takes the shape %g m from its origin; must keep it within %g",
                    farthest, 2 * MAX_SHAPE_SIZE);
    bool is_solid = shape_is_convex(shape) && shape->type != SHAPE_FACET;
    float size = is_solid ? vec_least(vec_sub(bounds.high, bounds.low)) : bounds_longest_side(bounds);
    if (shape->type == SHAPE_GRID && grid_finest_step(shape) < 0.99f * (float)MIN_SHAPE_SIZE)
        return FAIL(error, CN_INVALID_ARGUMENT, field, "leaves the cells %g m across; must leave at least %g",
                    CN_CELL_STEPS * grid_finest_step(shape), CN_CELL_STEPS * MIN_SHAPE_SIZE);
    if (size < 0.99f * (float)MIN_SHAPE_SIZE)
        return FAIL(error, CN_INVALID_ARGUMENT, field, "leaves the shape %g m across; must leave at least %g", size,
                    MIN_SHAPE_SIZE);
    return CN_OK;
}

cn_status shape_check_scale(const ShapeDef *def, Vec scale, cn_error *error) {
    Shape shape = unscaled(def);
    if (shape.type == SHAPE_PLANE || vec_equal(scale, vec_splat(1)))
        return CN_OK;
    TRY(check_roundness(def, &shape, scale, error));
    if (shape.type == SHAPE_COMPOUND)
        TRY(compound_check_scale(shape.geometry, scale, error));
    shape = shape_scaled(shape, scale);
    return check_size(&shape, "scale", error);
}

// What the ranges of single fields cannot say.
static cn_status check_proportions(const ShapeDef *def, cn_error *error) {
    Shape shape = unscaled(def);
    if (shape.type == SHAPE_TAPER && shape.end_radii[0] + shape.end_radii[1] >= 2 * shape.half_height)
        return FAIL(error, CN_INVALID_ARGUMENT, "top_radius",
                    "is %g, which puts one end inside the other; must be within twice half_height of radius",
                    def->top_radius);
    if (shape.type == SHAPE_FACET && vec_length(vec_sub(shape.corners[1], shape.corners[0])) < (float)MIN_SHAPE_SIZE)
        return FAIL(error, CN_INVALID_ARGUMENT, "end", "must be at least %g from start", MIN_SHAPE_SIZE);
    return shape_check_scale(def, def->scale, error);
}

static cn_status check_geometry(const ShapeDef *def, cn_error *error) {
    const char *wanted = shape_type_names[def->type];
    if (!def->geometry)
        return FAIL(error, CN_INVALID_ARGUMENT, "geometry", "is NULL; must be a %s", wanted);
    if (def->geometry->type != def->type)
        return FAIL(error, CN_INVALID_ARGUMENT, "geometry", "is a %s; must be a %s",
                    shape_type_names[def->geometry->type], wanted);
    return CN_OK;
}

cn_status shape_check(ShapeDef *def, cn_error *error) {
    const FieldTable *table = shape_fields(def->type);
    if (!table)
        return FAIL(error, CN_INVALID_ARGUMENT, "type", "is %d, which is not a shape type", (int)def->type);

    // Copied as bytes, so that the padding of a checked shape is zero too.
    ShapeDef checked;
    memset(&checked, 0, sizeof checked);
    checked.type = def->type;
    fields_copy(table, ~(FieldSet)0, def, &checked);
    TRY(fields_check(table, &checked, error));
    if (shape_def_has_geometry(def->type)) {
        TRY(check_geometry(def, error));
        checked.geometry = def->geometry;
    }
    TRY(check_proportions(&checked, error));
    memcpy(def, &checked, sizeof checked);
    return CN_OK;
}

uint64_t shape_hash(const ShapeDef *def, uint64_t hash) {
    hash = fields_hash(&shape_tables[def->type], def, ~(FieldSet)0, hash_word(hash, def->type));
    return def->geometry ? hash_word(hash, def->geometry->asset.hash) : hash;
}
