// Grids as 2D height fields.
#include "geometry/2d/line.h"
#include "scene/loader/grid.h"

const uint32_t most_grid_samples = MAX_CELLS + 1;

uint32_t count_field_samples(const Geometry *field, uint32_t axis) {
    (void)axis;
    return field->part_count + 1;
}

cn_status grid_make_field(const Grid *grid, const float *cell_size, const cn_allocator *allocator, Geometry **field,
                          cn_error *error) {
    cn2_height_field_def def = {sizeof def,
                                grid->counts[0],
                                cell_size[0],
                                grid->heights.buffer.data,
                                grid->holes.buffer.data,
                                grid->materials.buffer.data};
    return cn2_height_field_create(&def, allocator, field, error);
}

cn_status grid_edit_field(const Grid *grid, const Geometry *field, const cn_allocator *allocator, Geometry **edited,
                          cn_error *error) {
    cn2_height_field_region region = {grid->first[0], grid->counts[0]};
    return cn2_height_field_edit(field, region, grid->heights.buffer.data, grid->holes.buffer.data,
                                 grid->materials.buffer.data, allocator, edited, error);
}
