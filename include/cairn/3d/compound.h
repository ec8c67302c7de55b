// 3D compounds: many shapes as one, which any number of colliders and other compounds can share.
#ifndef CAIRN_3D_COMPOUND_H
#define CAIRN_3D_COMPOUND_H

#include "shape.h"

static inline cn3_shape cn3_compound(const cn3_geometry *compound) {
    cn3_shape shape = cn3_blank_shape(CN3_SHAPE_COMPOUND);
    shape.geometry = compound;
    return shape;
}

/// Start from cn3_child_defaults().
typedef struct cn3_child_def {
    uint32_t size;
    cn3_vec offset; ///< From the compound's origin, in its axes.
    cn3_rotation rotation;
    cn_material_id material; ///< Zero leaves it to whatever holds the compound. One that the shape names replaces it.
    cn3_shape shape;         ///< Any but a plane. Has no default.
} cn3_child_def;

CN_API void cn3_child_defaults_sized(cn3_child_def *def, size_t size);
static inline cn3_child_def cn3_child_defaults(void) {
    cn3_child_def def;
    cn3_child_defaults_sized(&def, sizeof def);
    return def;
}

/// Builds a compound of 1 to 1,048,576 children, which keep their indices. It takes a reference to their geometry and
/// copies none. Compounds nest 8 deep, to a total of 4,194,304 shapes and 2^31 convex parts and facets. Where children
/// overlap, each adds its mass. `allocator` and `error` may be NULL.
///
/// A scale must leave every child of its kind, and so an uneven one has to lie along the axes of each.
CN_API cn_status cn3_compound_create(const cn3_child_def *children, uint32_t child_count, const cn_allocator *allocator,
                                     cn3_geometry **compound, cn_error *error);

/// Copies up to `capacity` children, from index `first` on, and sets the compound's full count, unless `count` is NULL.
/// Their geometry lasts as long as the compound. Other geometry gives CN_WRONG_KIND.
CN_API cn_status cn3_compound_get_children_sized(const cn3_geometry *compound, uint32_t first, cn3_child_def *children,
                                                 uint32_t capacity, uint32_t *count, size_t size);
static inline cn_status cn3_compound_get_children(const cn3_geometry *compound, uint32_t first, cn3_child_def *children,
                                                  uint32_t capacity, uint32_t *count) {
    return cn3_compound_get_children_sized(compound, first, children, capacity, count, sizeof *children);
}

#endif
