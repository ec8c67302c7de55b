// The shapes of shape_kinds.h that differ between dimensions.
#pragma once

#include "geometry/shape_def.h"
#include "support/test.h"

static inline ShapeDef first_own_kind(float size) { return cn2_segment((Vec){-size, 0}, (Vec){size, 0.2f * size}); }
static inline ShapeDef second_own_kind(float size) { return cn2_segment((Vec){0, -size}, (Vec){0, size}); }

enum { MOST_SAMPLES = 17 };

// Bumps on a row of `side` samples, a unit apart. `material` is for all of it.
static inline ShapeDef make_surface(Random *random, bool is_field, uint32_t side, cn_material_id material) {
    float heights[MOST_SAMPLES];
    Vec vertices[MOST_SAMPLES];
    cn_material_id materials[MOST_SAMPLES];
    for (uint32_t i = 0; i < side; ++i) {
        heights[i] = random_float(random, -0.3f, 0.3f);
        vertices[i] = (Vec){(float)i, heights[i]};
        materials[i] = material;
    }
    cn2_height_field_def field = cn2_height_field_defaults();
    field.count = side, field.heights = heights, field.materials = materials;
    cn2_chain_def chain = {sizeof chain, side, false, vertices, materials};
    Geometry *geometry;
    assert_int_equal(is_field ? cn2_height_field_create(&field, NULL, &geometry, NULL)
                              : cn2_chain_create_from(&chain, NULL, &geometry, NULL),
                     CN_OK);
    return is_field ? cn2_height_field(geometry) : cn2_chain(geometry);
}
