// A flat mesh for 3D tests.
#pragma once

#include "support/worlds.h"

// A square of `cells` by `cells` in the plane y = 0, with its triangles facing both ways. Release its geometry.
static inline ShapeDef make_grid(float half_side, uint32_t cells) {
    uint32_t side = cells + 1, *triangles = malloc(sizeof(uint32_t) * 6 * cells * cells);
    Vec *vertices = malloc(sizeof(Vec) * side * side);
    assert_true(triangles && vertices);
    for (uint32_t row = 0; row < side; ++row) {
        for (uint32_t column = 0; column < side; ++column) {
            uint32_t corner = row * side + column;
            vertices[corner] = vec_scale((Vec){2.0f * column / cells - 1, 0, 2.0f * row / cells - 1}, half_side);
            uint32_t quad[] = {corner, corner + side, corner + 1, corner + 1, corner + side, corner + side + 1};
            if ((row + column) % 3 == 0)
                quad[3] = corner + side, quad[4] = corner + 1;
            if (row < cells && column < cells)
                memcpy(triangles + 6 * (row * cells + column), quad, sizeof quad);
        }
    }
    Geometry *mesh;
    assert_int_equal(cn3_mesh_create(vertices, side * side, triangles, 2 * cells * cells, NULL, &mesh, NULL), CN_OK);
    free(vertices);
    free(triangles);
    return cn3_mesh(mesh);
}
