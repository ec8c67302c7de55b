// Uneven ground in 3D.
#include "support/ground.h"

cn_status make_ground(int cells, const cn_allocator *allocator, ShapeDef *shape) {
    uint32_t side = 2 * (uint32_t)cells + 1, index_count = 0;
    Vec *vertices = calloc((size_t)side * side, sizeof *vertices);
    uint32_t *indices = calloc((size_t)side * side, 6 * sizeof *indices);
    Random random = {side};
    for (uint32_t i = 0; i < side * side; ++i) {
        int row = (int)(i / side), column = (int)(i % side);
        vertices[i] = (Vec){(float)(column - cells), (float)random_below(&random, 5) / 16, (float)(row - cells)};
        if (row == 0 || column == 0)
            continue;
        const uint32_t corners[] = {i, i - side, i - 1, i - 1, i - side, i - side - 1};
        memcpy(indices + index_count, corners, sizeof corners);
        index_count += COUNT_OF(corners);
    }
    Geometry *mesh = NULL;
    cn_status status = cn3_mesh_create(vertices, side * side, indices, index_count / 3, allocator, &mesh, NULL);
    *shape = cn3_mesh(mesh);
    free(vertices);
    free(indices);
    return status;
}
