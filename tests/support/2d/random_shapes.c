// Random segments, chains and height fields.
#include "support/random_fields.h"

static ShapeDef draw_height_field(Draw *draw, const float heights[3]) {
    cn2_height_field_def def = cn2_height_field_defaults();
    def.count = 3;
    def.cell_size = 0.5f;
    def.heights = heights;
    def.holes = (const bool[]){one_in(draw, 6), false};
    Geometry *field = NULL;
    cn_status status = cn2_height_field_create(&def, &draw->allocator, &field, NULL);
    return hold(draw, status, cn2_height_field(field));
}

static ShapeDef draw_chain(Draw *draw, const float sizes[3]) {
    cn2_chain_def def = cn2_chain_defaults();
    def.vertices = (const Vec[]){{-sizes[0], -0.25f}, {sizes[1], -0.25f}, {0.25f, sizes[2]}, {-0.25f, 0.125f}};
    def.vertex_count = 4;
    def.is_loop = !one_in(draw, 3);
    def.materials = (const cn_material_id[4]){cn_material_named(one_in(draw, 3) ? draw_material_name(draw) : "")};
    Geometry *chain = NULL;
    cn_status status = cn2_chain_create_from(&def, &draw->allocator, &chain, NULL);
    return hold(draw, status, cn2_chain(chain));
}

ShapeDef draw_own_shape(Draw *draw, const float sizes[3]) {
    if (one_in(draw, 6))
        return draw_height_field(draw, sizes);
    return one_in(draw, 3) ? cn2_segment((Vec){-sizes[0], 0}, (Vec){sizes[1], sizes[2]}) : draw_chain(draw, sizes);
}
