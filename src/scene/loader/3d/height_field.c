// Samples as 3D height fields.
#include "geometry/3d/height_field.h"

#include "scene/loader/samples.h"

const uint32_t most_field_samples = MAX_FIELD_SAMPLES;

uint32_t count_field_samples(const Geometry *field, uint32_t axis) {
    return axis == 0 ? ((const HeightField *)field)->count_x : ((const HeightField *)field)->count_z;
}

cn_status samples_make_field(const Samples *samples, const float *cell_size, const cn_allocator *allocator,
                             Geometry **field, cn_error *error) {
    cn3_height_field_def def = {.size = sizeof def,
                                .count_x = samples->counts[0],
                                .count_z = samples->counts[1],
                                .cell_size_x = cell_size[0],
                                .cell_size_z = cell_size[1],
                                .heights = samples->heights.buffer.data,
                                .holes = samples->holes.buffer.data,
                                .materials = samples->materials.buffer.data};
    return cn3_height_field_create(&def, allocator, field, error);
}

cn_status samples_edit_field(const Samples *samples, const Geometry *field, const cn_allocator *allocator,
                             Geometry **edited, cn_error *error) {
    cn3_height_field_region region = {samples->first[0], samples->first[1], samples->counts[0], samples->counts[1]};
    return cn3_height_field_edit(field, region, samples->heights.buffer.data, samples->holes.buffer.data,
                                 samples->materials.buffer.data, allocator, edited, error);
}
