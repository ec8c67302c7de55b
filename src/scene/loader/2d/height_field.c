// Samples as 2D height fields.
#include "geometry/2d/line.h"
#include "scene/loader/samples.h"

const uint32_t most_field_samples = MAX_CELLS + 1;

uint32_t count_field_samples(const Geometry *field, uint32_t axis) {
    (void)axis;
    return field->part_count + 1;
}

cn_status samples_make_field(const Samples *samples, const float *cell_size, const cn_allocator *allocator,
                             Geometry **field, cn_error *error) {
    cn2_height_field_def def = {sizeof def,
                                samples->counts[0],
                                cell_size[0],
                                samples->heights.buffer.data,
                                samples->holes.buffer.data,
                                samples->materials.buffer.data};
    return cn2_height_field_create(&def, allocator, field, error);
}

cn_status samples_edit_field(const Samples *samples, const Geometry *field, const cn_allocator *allocator,
                             Geometry **edited, cn_error *error) {
    cn2_height_field_region region = {samples->first[0], samples->counts[0]};
    return cn2_height_field_edit(field, region, samples->heights.buffer.data, samples->holes.buffer.data,
                                 samples->materials.buffer.data, allocator, edited, error);
}
