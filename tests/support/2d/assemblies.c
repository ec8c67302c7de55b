// The chains and the height field of assemblies.h.
#include "support/assemblies.h"

#define WHOLE_TURN 6.283185307179586

static Vec points[1024];
static uint32_t point_count;

// Leaves out its end, which is the next one's start.
static void add_run(Vec from, Vec to, uint32_t cuts) {
    assert_true(point_count + cuts < COUNT_OF(points));
    for (uint32_t i = 0; i < cuts; ++i)
        points[point_count++] = vec_add_scaled(from, vec_sub(to, from), (float)i / (float)cuts);
}

static ShapeDef take_chain(bool is_loop) {
    Geometry *chain;
    assert_int_equal(cn2_chain_create(points, point_count, is_loop, NULL, &chain, NULL), CN_OK);
    point_count = 0;
    return cn2_chain(kept(chain));
}

ShapeDef hollow_box(Vec half_extents, uint32_t cuts) {
    float x = cuts % 2 ? half_extents.x : -half_extents.x, y = half_extents.y;
    const Vec corners[] = {{-x, -y}, {x, -y}, {x, y}, {-x, y}};
    for (int side = 0; side < 4; ++side)
        add_run(corners[side], corners[(side + 1) % 4], cuts);
    return take_chain(true);
}

ShapeDef hollow_ring(float radius, float tube, uint32_t sides) {
    for (uint32_t i = 0; i <= sides + 1; ++i) {
        bool is_left = i > sides / 2;
        double angle = WHOLE_TURN * (i - is_left) / sides;
        points[point_count++] =
            (Vec){(float)(tube * sin(angle)) + (is_left ? -radius : radius), (float)(-tube * cos(angle))};
    }
    return take_chain(true);
}

ShapeDef open_bowl(float bottom, float rim, float height, uint32_t sides) {
    add_run((Vec){-rim, height}, (Vec){-bottom, 0}, 1);
    add_run((Vec){-bottom, 0}, (Vec){bottom, 0}, sides / 4);
    add_run((Vec){bottom, 0}, (Vec){rim, height}, 1);
    points[point_count++] = (Vec){rim, height};
    return take_chain(false);
}

ShapeDef flat_sheet(float half_width, uint32_t cuts) {
    add_run((Vec){-half_width, 0}, (Vec){half_width, 0}, cuts);
    points[point_count++] = (Vec){half_width, 0};
    return take_chain(false);
}

ShapeDef halved_sheet(float half_width, cn_material_id left, cn_material_id right) {
    cn2_chain_def def = cn2_chain_defaults();
    def.vertices = (const Vec[]){{-half_width, 0}, {0, 0}, {half_width, 0}};
    def.vertex_count = 3;
    def.materials = (const cn_material_id[]){left, right};
    Geometry *chain;
    assert_int_equal(cn2_chain_create_from(&def, NULL, &chain, NULL), CN_OK);
    return cn2_chain(kept(chain));
}

ShapeDef flat_field(float half_width, uint32_t cuts) {
    static const float heights[65];
    assert_true(cuts <= 64);
    cn2_height_field_def def = cn2_height_field_defaults();
    def.count = cuts + 1;
    def.cell_size = 2 * half_width / (float)cuts;
    def.heights = heights;
    Geometry *field;
    assert_int_equal(cn2_height_field_create(&def, NULL, &field, NULL), CN_OK);
    return cn2_height_field(kept(field));
}

ShapeDef own_shape(bool is_rounded) {
    ShapeDef shape = cn2_segment((Vec){-0.5f, 0}, (Vec){0.5f, 0.25f});
    shape.rounding = is_rounded ? 0.125f : 0;
    return shape;
}
