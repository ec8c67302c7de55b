// A shape as a caller defines it: its fields, its checks, and the Shape that it comes to.
#pragma once

#include "geometry/shape.h"

typedef CN(shape) ShapeDef;
typedef CN(shape_type) ShapeDefType;

// Both dimensions number these types alike. A cylinder and a cone follow, or in 2D a segment, and then a grid.
enum { DEF_BALL, DEF_CAPSULE, DEF_BOX, DEF_HULL, DEF_MESH, DEF_HEIGHT_FIELD, DEF_COMPOUND, DEF_PLANE };
enum { DEF_GRID = DEF_PLANE + DIMENSION };

static inline bool shape_def_has_geometry(ShapeDefType type) {
    return ((int)type >= DEF_HULL && (int)type < DEF_PLANE) || (int)type == DEF_GRID;
}

// Indexed by type, with NULL after the last name. A table's name is the type's in a scene, and it lists the members of
// ShapeDef that the type uses, geometry aside.
extern const char *const shape_type_names[] PER_DIMENSION(shape_type_names);
const FieldTable *shape_fields(ShapeDefType type) PER_DIMENSION(shape_fields);

// Checks a caller's shape, and zeroes the members that its type does not use. The rest take checked shapes.
cn_status shape_check(ShapeDef *def, cn_error *error) PER_DIMENSION(shape_check);

// Whether the shape is still of its kind, and of a size in range, with this scale in place of its own.
cn_status shape_check_scale(const ShapeDef *def, Vec scale, cn_error *error) PER_DIMENSION(shape_check_scale);

// Equal for shapes of equal content.
uint64_t shape_hash(const ShapeDef *def, uint64_t hash) PER_DIMENSION(shape_hash);

Shape shape_resolve(const ShapeDef *def) PER_DIMENSION(shape_resolve);

// The shape stretched by a scale that leaves it of its kind.
Shape shape_scaled(Shape shape, Vec scale) PER_DIMENSION(shape_scaled);
