// The part of assemblies.h that is the same in both dimensions.
#include "support/assemblies.h"

static const Geometry *all_kept[4096];
static uint32_t kept_count;

const Geometry *kept(const Geometry *geometry) {
    assert_true(geometry && kept_count < COUNT_OF(all_kept));
    return all_kept[kept_count++] = geometry;
}

int release_assemblies(void **state) {
    (void)state;
    while (kept_count > 0)
        CN(geometry_release)(all_kept[--kept_count]);
    return 0;
}

ChildDef child_at(ShapeDef shape, Vec offset) {
    ChildDef child = CN(child_defaults)();
    child.shape = shape;
    child.offset = offset;
    return child;
}

ShapeDef compound_of(const ChildDef *children, uint32_t count) {
    Geometry *compound;
    cn_error error;
    if (CN(compound_create)(children, count, NULL, &compound, &error) != CN_OK)
        fail_msg("%s", error.message);
    return CN(compound)(kept(compound));
}

ShapeDef hull_box(Vec half_extents) {
    Vec corners[1 << DIMENSION];
    for (uint32_t i = 0; i < COUNT_OF(corners); ++i)
        corners[i] =
            vec_mul(half_extents, vec_from_axes((const float[]){i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1}));
    Geometry *hull;
    assert_int_equal(CN(hull_create)(corners, COUNT_OF(corners), NULL, &hull, NULL), CN_OK);
    return CN(hull)(kept(hull));
}

Vec field_corner(float half_width) { return vec_from_axes((const float[]){-half_width, 0, -half_width}); }
