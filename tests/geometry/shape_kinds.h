// A seeded shape of each kind that a caller can make.
#pragma once

#include "base/dimension.h"

#include DIMENSION_FILE(geometry, surface_kinds.h)

typedef enum Kind {
    KIND_BALL,
    KIND_CAPSULE,
    KIND_TAPER,
    KIND_BOX,
    KIND_ROUNDED_BOX,
    KIND_HULL,
    KIND_ROUNDED_HULL,
    KIND_FIRST_OWN,
    KIND_SECOND_OWN,
    KIND_MESH,
    KIND_SCALED_MESH,
    KIND_HEIGHT_FIELD,
    KIND_COMPOUND,
    KIND_NESTED,
    KIND_GRID,
    KIND_PLANE,
    KIND_COUNT,
} Kind;

static inline Vec vec_within(Random *random, float low, float high) {
    float axes[DIMENSION];
    for (int axis = 0; axis < DIMENSION; ++axis)
        axes[axis] = random_float(random, low, high);
    return vec_from_axes(axes);
}

static inline Attitude any_attitude(Random *random) {
    Vec first = vec_within(random, -2, 2);
    return rot_to_attitude(rot_from_turn(vec_cross(first, vec_within(random, -2, 2))));
}

static inline ShapeDef make_kind(Random *random, Kind kind);

static inline ShapeDef make_compound_of(Random *random, const Kind kinds[3]) {
    CN(child_def) children[3];
    for (int i = 0; i < 3; ++i) {
        children[i] = CN(child_defaults)();
        children[i].offset = vec_within(random, -0.8f, 0.8f);
        children[i].rotation = any_attitude(random);
        children[i].shape = make_kind(random, kinds[i]);
    }
    Geometry *geometry;
    assert_int_equal(CN(compound_create)(children, 3, NULL, &geometry, NULL), CN_OK);
    for (int i = 0; i < 3; ++i)
        CN(geometry_release)(children[i].shape.geometry);
    return CN(compound)(geometry);
}

static inline ShapeDef make_any_hull(Random *random) {
    Vec points[9];
    for (int i = 0; i < 9; ++i)
        points[i] = vec_within(random, -0.7f, 0.7f);
    Geometry *geometry;
    assert_int_equal(CN(hull_create)(points, 9, NULL, &geometry, NULL), CN_OK);
    return CN(hull)(geometry);
}

// Of full cells, slabs and gaps.
static inline ShapeDef make_any_grid(Random *random) {
    CN(cell_type) types[2] = {CN(cell_type_defaults)(), CN(cell_type_defaults)()};
    types[1].high[1] = 8;
    uint16_t cells[27] = {1};
    for (size_t i = 1; i < COUNT_OF(cells); ++i)
        cells[i] = (uint16_t)random_below(random, 3);
    CN(grid_def) def = CN(grid_defaults)();
    memcpy(def.count, (const uint32_t[]){3, 3, 3}, sizeof def.count);
    def.cell_size = vec_within(random, 0.25f, 0.4f);
    def.types = types, def.type_count = COUNT_OF(types), def.cells = cells;
    Geometry *geometry;
    assert_int_equal(CN(grid_create)(&def, NULL, &geometry, NULL), CN_OK);
    return CN(grid)(geometry);
}

// A metre or two across. The caller releases its geometry.
static inline ShapeDef make_kind(Random *random, Kind kind) {
    float size = random_float(random, 0.3f, 0.7f);
    ShapeDef shape = CN(capsule)(0.5f * size, size);
    switch (kind) {
    case KIND_BALL:
        shape.type = (ShapeDefType)DEF_BALL;
        return shape;
    case KIND_CAPSULE:
    case KIND_TAPER:
        shape.top_radius = kind == KIND_TAPER ? size : CN_UNSET;
        return shape;
    case KIND_BOX:
    case KIND_ROUNDED_BOX:
        shape.type = (ShapeDefType)DEF_BOX;
        shape.half_extents = vec_within(random, 0.1f, 0.7f);
        shape.rounding = kind == KIND_BOX ? 0 : 0.1f;
        return shape;
    case KIND_HULL:
    case KIND_ROUNDED_HULL:
        shape = make_any_hull(random);
        shape.rounding = kind == KIND_HULL ? 0 : 0.1f;
        return shape;
    case KIND_FIRST_OWN:
        return first_own_kind(size);
    case KIND_SECOND_OWN:
        return second_own_kind(size);
    case KIND_COMPOUND:
        return make_compound_of(random, (const Kind[]){KIND_BOX, KIND_BALL, KIND_FIRST_OWN});
    case KIND_NESTED:
        shape = make_compound_of(random, (const Kind[]){KIND_COMPOUND, KIND_HEIGHT_FIELD, KIND_HULL});
        shape.scale = vec_splat(0.5f + size);
        return shape;
    case KIND_GRID:
        return make_any_grid(random);
    case KIND_PLANE:
        return CN(plane)();
    default:
        shape = make_surface(random, kind == KIND_HEIGHT_FIELD, 4, (cn_material_id){0});
        shape.scale = kind == KIND_MESH ? vec_splat(1) : vec_within(random, 0.4f, 0.9f);
        return shape;
    }
}
