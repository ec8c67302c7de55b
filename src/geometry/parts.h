// Shapes that are made of parts: meshes, height fields, compounds and grids.
//
// Each convex part, at any depth, has a number in the whole. A mesh's or a height field's are its facets' indices, and
// a compound's children take runs of numbers in turn. A grid's box goes by its first cell's, and answers to that of
// any of its cells. A shape without parts has the one number zero.
#pragma once

#include "geometry/beam.h"
#include "geometry/shape.h"

// A facet, a grid's box, or a compound's child, which may have parts of its own. The whole's scale is in it.
typedef struct Part {
    Shape shape;
    Transform pose;  // In the whole's frame. A facet's is the identity.
    uint32_t number; // In the whole. Add the number within the part, if it has parts.
} Part;

typedef void PartVisit(void *context, const Part *part);

// What a number stands for.
typedef struct PartLabel {
    uint32_t child;    // Of the outermost compound, or NONE.
    uint32_t facet;    // Of the innermost mesh or height field, or a grid's cell, or NONE.
    uint64_t material; // The innermost that is named, or zero.
    float roundness;   // See shape_roundness.
    bool one_way;      // It is a cell of a one-way type.
} PartLabel;

// What each type that has parts supplies.
typedef struct Assembly {
    Solid (*solid)(const Shape *shape);
    // Visits the parts that the beam meets, each once, and perhaps others near it. It heeds the beam's limit as it
    // goes.
    void (*visit)(const Shape *shape, Beam *beam, PartVisit *visit, void *context);
    // The number is below the geometry's part_count.
    PartLabel (*label)(const Shape *shape, uint32_t number);
} Assembly;

extern const Assembly mesh_assembly PER_DIMENSION(mesh_assembly);
extern const Assembly height_field_assembly PER_DIMENSION(height_field_assembly);
extern const Assembly compound_assembly PER_DIMENSION(compound_assembly);
extern const Assembly grid_assembly PER_DIMENSION(grid_assembly);

static inline const Assembly *shape_assembly(const Shape *shape) {
    return shape->type == SHAPE_MESH       ? &mesh_assembly
           : shape->type == SHAPE_COMPOUND ? &compound_assembly
           : shape->type == SHAPE_GRID     ? &grid_assembly
                                           : &height_field_assembly;
}

static inline uint32_t shape_part_count(const Shape *shape) {
    return shape_has_parts(shape) ? shape->geometry->part_count : 1;
}

// Takes any shape and any number, since a contact may outlive a change of shape.
static inline PartLabel shape_label(const Shape *shape, uint32_t number) {
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a shape with parts has geometry.
    if (shape_has_parts(shape) && number < shape->geometry->part_count)
        return shape_assembly(shape)->label(shape, number);
    return (PartLabel){NONE, NONE, 0, shape_roundness(shape), false};
}

// The same number, unless it is a grid's box's: then that of the box's cell that is nearest to a point in the shape's
// frame. A cell's label lasts until the cell is edited, however its chunk is merged again.
uint32_t shape_pinpoint(const Shape *shape, uint32_t number, Vec point) PER_DIMENSION(shape_pinpoint);

// These take a grid. A number that no box has gives the whole of its cell.
Part grid_part(const Shape *shape, uint32_t number) PER_DIMENSION(grid_part);
uint32_t grid_pinpoint(const Shape *shape, uint32_t number, Vec point) PER_DIMENSION(grid_pinpoint);
float grid_finest_step(const Shape *shape) PER_DIMENSION(grid_finest_step); // A sixteenth of a cell's least side.

// Whether every child is still of its kind under this scale.
cn_status compound_check_scale(const Geometry *geometry, Vec scale, cn_error *error)
    PER_DIMENSION(compound_check_scale);

// Each takes two of its kind and of one scale. If they have the same grid, gives bounds round all that differs between
// them, which overlap nothing when nothing does, and returns true.
bool height_fields_differ_within(const Shape *a, const Shape *b, Bounds *bounds)
    PER_DIMENSION(height_fields_differ_within);
bool grids_differ_within(const Shape *a, const Shape *b, Bounds *bounds) PER_DIMENSION(grids_differ_within);
