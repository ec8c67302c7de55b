// Grids as 3D height fields.
#include "geometry/3d/height_field.h"

#include "scene/loader/grid.h"

const uint32_t most_grid_samples = MAX_FIELD_SAMPLES;

uint32_t count_field_samples(const Geometry *field, uint32_t axis) {
    return axis == 0 ? ((const HeightField *)field)->count_x : ((const HeightField *)field)->count_z;
}

cn_status grid_make_field(const Grid *grid, const float *cell_size, const cn_allocator *allocator, Geometry **field,
                          cn_error *error) {
    cn3_height_field_def def = {.size = sizeof def,
                                .count_x = grid->counts[0],
                                .count_z = grid->counts[1],
                                .cell_size_x = cell_size[0],
                                .cell_size_z = cell_size[1],
                                .heights = grid->heights.buffer.data,
                                .holes = grid->holes.buffer.data,
                                .materials = grid->materials.buffer.data};
    return cn3_height_field_create(&def, allocator, field, error);
}

cn_status grid_edit_field(const Grid *grid, const Geometry *field, const cn_allocator *allocator, Geometry **edited,
                          cn_error *error) {
    cn3_height_field_region region = {grid->first[0], grid->first[1], grid->counts[0], grid->counts[1]};
    return cn3_height_field_edit(field, region, grid->heights.buffer.data, grid->holes.buffer.data,
                                 grid->materials.buffer.data, allocator, edited, error);
}
