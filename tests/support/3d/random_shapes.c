// Random cylinders, cones and height fields.
#include "support/random_fields.h"

static ShapeDef draw_height_field(Draw *draw) {
    float heights[9];
    bool holes[4];
    cn_material_id materials[4] = {cn_material_named(one_in(draw, 3) ? draw_material_name(draw) : "")};
    for (size_t i = 0; i < COUNT_OF(heights); ++i)
        heights[i] = (float)random_below(&draw->random, 3) / 8;
    for (size_t i = 0; i < COUNT_OF(holes); ++i)
        holes[i] = one_in(draw, 6);
    cn3_height_field_def def = cn3_height_field_defaults();
    def.count_x = def.count_z = 3;
    def.cell_size_x = def.cell_size_z = 0.5f;
    def.heights = heights, def.holes = holes, def.materials = materials;
    Geometry *field = NULL;
    cn_status status = cn3_height_field_create(&def, &draw->allocator, &field, NULL);
    return hold(draw, status, cn3_height_field(field));
}

ShapeDef draw_own_shape(Draw *draw, const float sizes[3]) {
    if (one_in(draw, 8))
        return draw_height_field(draw);
    return one_in(draw, 3) ? cn3_cone(sizes[0], sizes[1]) : cn3_cylinder(sizes[0], sizes[1]);
}
