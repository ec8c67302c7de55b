// Splitting 3D shapes into convex pieces, and finding where pieces touch. Neither needs a world.
#ifndef CAIRN_3D_FRACTURE_H
#define CAIRN_3D_FRACTURE_H

#include "../fractures.h"
#include "compound.h"

/// Start from cn3_fracture_defaults(). Places are in the shape's own frame. A pattern ignores what it does not use.
typedef struct cn3_fracture_def {
    uint32_t size;
    cn_fracture_pattern pattern; ///< CN_FRACTURE_EVEN.
    uint32_t cell_count;         ///< 16, and at most 1,024. For the first two patterns, as the seed is.
    uint32_t seed;
    cn3_vec point;        ///< The middle of the cluster, or a point of the plane.
    float radius;         ///< 0.25. About half of the cells are within this of the point.
    cn3_vec normal;       ///< +Y. Of the plane, and of any length but zero.
    const cn3_vec *sites; ///< 1 to 1,024.
    uint32_t site_count;
    float least_size; ///< 0.02. A cell that would be shorter, or a sliver, is shared out among its neighbours.
} cn3_fracture_def;

CN_API void cn3_fracture_defaults_sized(cn3_fracture_def *def, size_t size);
static inline cn3_fracture_def cn3_fracture_defaults(void) {
    cn3_fracture_def def;
    cn3_fracture_defaults_sized(&def, sizeof def);
    return def;
}

/// Splits a convex shape, or a compound of them, into a compound of convex pieces with the same volume and materials.
/// Each is a hull whose origin is its centre, but for a child that no cut passes through, which stays as it was. The
/// result is the same on every platform. `allocator` and `error` may be NULL.
CN_API cn_status cn3_fracture(const cn3_shape *shape, const cn3_fracture_def *def, const cn_allocator *allocator,
                              cn3_geometry **pieces, cn_error *error);

/// Where two pieces are joined.
typedef struct cn3_bond {
    uint64_t a, b;  ///< The indices of two children; or in a destructible, the keys of two colliders.
    float area;     ///< Of the face that they share. In two dimensions it is a length.
    cn3_vec centre; ///< Of that, in the frame of the compound or the body.
    cn3_vec normal; ///< From a towards b.
} cn3_bond;

/// Takes a compound of convex children, and finds those that overlap, or that face each other across no more than
/// `gap`. It copies up to `capacity` bonds, in the order of a and then b, and sets `count` to the number that there
/// are. `allocator` and `error` may be NULL.
CN_API cn_status cn3_compound_find_bonds(const cn3_geometry *compound, float gap, const cn_allocator *allocator,
                                         cn3_bond *bonds, uint32_t capacity, uint32_t *count, cn_error *error);

#endif
