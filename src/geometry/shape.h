// What every shape can say of itself. A convex shape is a core (a point, a segment or a polytope) plus `radius`.
#pragma once

#include "base/algebra.h"
#include "base/asset.h"
#include "base/fields.h"

typedef CN(shape) Shape;
typedef CN(geometry) Geometry;

// The range of a shape's sizes, and the limit on its coordinates, in metres.
#define MIN_SHAPE_SIZE 1e-4
#define MAX_SHAPE_SIZE 1e6

// The head of every hull and mesh. The arrays that follow are in the same block.
struct CN(geometry) {
    Asset asset;
    CN(shape_type) type;
    Bounds bounds;
};

// Indexed by shape type, with NULL after the last name. A table's name is the type's in a scene, and it lists the
// members of Shape that the type uses, geometry aside.
extern const char *const shape_type_names[] PER_DIMENSION(shape_type_names);
const FieldTable *shape_fields(CN(shape_type) type) PER_DIMENSION(shape_fields);

// Checks a caller's shape, and zeroes the members that its type does not use. All below take checked shapes.
cn_status shape_check(Shape *shape, cn_error *error) PER_DIMENSION(shape_check);

// Equal for shapes of equal content.
uint64_t shape_hash(const Shape *shape, uint64_t hash) PER_DIMENSION(shape_hash);

bool shape_is_convex(const Shape *shape) PER_DIMENSION(shape_is_convex);

// Tight for convex shapes, but for hulls of many vertices, which give their turned local bounds as meshes do.
Bounds shape_bounds(const Shape *shape, Transform pose) PER_DIMENSION(shape_bounds);

// The distance from `point` to the farthest point of the core, or more. A turn about `point` by a small angle changes
// the surface by at most this times the angle; for a ball about its centre that is zero.
float shape_reach(const Shape *shape, Vec point) PER_DIMENSION(shape_reach);

typedef struct Solid {
    float volume; // Area in 2D.
    Vec centre;
    Inertia inertia;    // About the centre, for unit mass.
    float inner_radius; // Of the largest ball about the centre that is inside.
} Solid;

// All zero for a mesh.
Solid shape_solid(const Shape *shape) PER_DIMENSION(shape_solid);
