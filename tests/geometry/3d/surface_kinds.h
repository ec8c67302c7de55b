// The shapes of shape_kinds.h that differ between dimensions.
#pragma once

#include "geometry/shape_def.h"
#include "support/test.h"

static inline ShapeDef first_own_kind(float size) { return cn3_cylinder(0.6f * size, size); }
static inline ShapeDef second_own_kind(float size) { return cn3_cone(0.7f * size, size); }

enum { MOST_SAMPLES = 17 };

// Bumps on a square of `side` samples, a unit apart. `material` is for all of it.
static inline ShapeDef make_surface(Random *random, bool is_field, uint32_t side, cn_material_id material) {
    float heights[MOST_SAMPLES * MOST_SAMPLES];
    Vec vertices[COUNT_OF(heights)];
    cn_material_id materials[2 * COUNT_OF(heights)];
    uint32_t triangles[6 * COUNT_OF(heights)], count = 0;
    for (uint32_t i = 0; i < side * side; ++i) {
        uint32_t x = i % side, z = i / side, corners[6] = {i, i + side, i + 1, i + 1, i + side, i + side + 1};
        heights[i] = random_float(random, -0.3f, 0.3f);
        vertices[i] = (Vec){(float)x, heights[i], (float)z};
        materials[i] = materials[i + side * side] = material;
        for (int k = 0; k < 6 && x + 1 < side && z + 1 < side; ++k)
            triangles[count++] = corners[k];
    }
    cn3_height_field_def field = cn3_height_field_defaults();
    field.count_x = field.count_z = side, field.heights = heights, field.materials = materials;
    cn3_mesh_def mesh = {sizeof mesh, side * side, count / 3, vertices, triangles, materials};
    Geometry *geometry;
    assert_int_equal(is_field ? cn3_height_field_create(&field, NULL, &geometry, NULL)
                              : cn3_mesh_create_from(&mesh, NULL, &geometry, NULL),
                     CN_OK);
    return is_field ? cn3_height_field(geometry) : cn3_mesh(geometry);
}
