// The meshes and the height field of assemblies.h.
#include "support/assemblies.h"

#define WHOLE_TURN 6.283185307179586

// Each triangle has corners of its own, which a mesh joins by their places.
static Vec soup[3 * 8192];
static uint32_t corner_count;

static void add_triangle(Vec a, Vec b, Vec c) {
    assert_true(corner_count + 3 <= COUNT_OF(soup));
    soup[corner_count++] = a;
    soup[corner_count++] = b;
    soup[corner_count++] = c;
}

static void add_quad(Vec a, Vec b, Vec c, Vec d) {
    add_triangle(a, b, c);
    add_triangle(a, c, d);
}

static ShapeDef take_mesh(void) {
    static uint32_t indices[COUNT_OF(soup)];
    for (uint32_t i = 0; i < corner_count; ++i)
        indices[i] = i;
    Geometry *mesh;
    assert_int_equal(cn3_mesh_create(soup, corner_count, indices, corner_count / 3, NULL, &mesh, NULL), CN_OK);
    corner_count = 0;
    return cn3_mesh(kept(mesh));
}

static Vec on_side(Vec half_extents, int axis, float sign, uint32_t u, uint32_t v, uint32_t cuts) {
    float axes[3];
    axes[axis] = sign;
    axes[(axis + 1) % 3] = 2 * (float)u / (float)cuts - 1;
    axes[(axis + 2) % 3] = 2 * (float)v / (float)cuts - 1;
    return vec_mul(half_extents, vec_from_axes(axes));
}

static void add_side(Vec half, int axis, float sign, uint32_t cuts) {
    for (uint32_t u = 0; u < cuts; ++u)
        for (uint32_t v = 0; v < cuts; ++v)
            add_quad(on_side(half, axis, sign, u, v, cuts), on_side(half, axis, sign, u + 1, v, cuts),
                     on_side(half, axis, sign, u + 1, v + 1, cuts), on_side(half, axis, sign, u, v + 1, cuts));
}

ShapeDef hollow_box(Vec half_extents, uint32_t cuts) {
    for (int side = 0; side < 6; ++side)
        add_side(half_extents, side / 2, side % 2 ? 1 : -1, cuts);
    return take_mesh();
}

static Vec around(uint32_t step, uint32_t sides, double radius, double height) {
    double angle = WHOLE_TURN * (step % sides) / sides;
    return (Vec){(float)(radius * cos(angle)), (float)height, (float)(radius * sin(angle))};
}

static Vec on_torus(float radius, float tube, uint32_t u, uint32_t v, uint32_t sides) {
    Vec section = around(v, 8, tube, 0);
    return around(u, sides, radius + section.x, section.z);
}

ShapeDef hollow_ring(float radius, float tube, uint32_t sides) {
    for (uint32_t u = 0; u < sides; ++u)
        for (uint32_t v = 0; v < 8; ++v)
            add_quad(on_torus(radius, tube, u, v, sides), on_torus(radius, tube, u + 1, v, sides),
                     on_torus(radius, tube, u + 1, v + 1, sides), on_torus(radius, tube, u, v + 1, sides));
    return take_mesh();
}

ShapeDef open_bowl(float bottom, float rim, float height, uint32_t sides) {
    for (uint32_t i = 0; i < sides; ++i) {
        Vec a = around(i, sides, bottom, 0), b = around(i + 1, sides, bottom, 0);
        add_triangle(vec_splat(0), a, b);
        add_quad(a, around(i, sides, rim, height), around(i + 1, sides, rim, height), b);
    }
    return take_mesh();
}

ShapeDef flat_sheet(float half_width, uint32_t cuts) {
    add_side(vec_splat(half_width), 1, 0, cuts);
    return take_mesh();
}

ShapeDef halved_sheet(float half_width, cn_material_id left, cn_material_id right) {
    float w = half_width;
    cn3_mesh_def def = cn3_mesh_defaults();
    def.vertices = (const Vec[]){{-w, 0, -w}, {-w, 0, w}, {0, 0, -w}, {0, 0, w}, {w, 0, -w}, {w, 0, w}};
    def.vertex_count = 6;
    def.triangles = (const uint32_t[]){0, 1, 2, 2, 1, 3, 2, 3, 4, 4, 3, 5};
    def.triangle_count = 4;
    def.materials = (const cn_material_id[]){left, left, right, right};
    Geometry *mesh;
    assert_int_equal(cn3_mesh_create_from(&def, NULL, &mesh, NULL), CN_OK);
    return cn3_mesh(kept(mesh));
}

ShapeDef flat_field(float half_width, uint32_t cuts) {
    static const float heights[65 * 65];
    assert_true(cuts <= 64);
    cn3_height_field_def def = cn3_height_field_defaults();
    def.count_x = def.count_z = cuts + 1;
    def.cell_size_x = def.cell_size_z = 2 * half_width / (float)cuts;
    def.heights = heights;
    Geometry *field;
    assert_int_equal(cn3_height_field_create(&def, NULL, &field, NULL), CN_OK);
    return cn3_height_field(kept(field));
}

ShapeDef own_shape(bool is_rounded) {
    ShapeDef shape = is_rounded ? cn3_cone(0.5f, 0.25f) : cn3_cylinder(0.5f, 0.25f);
    shape.top_radius = is_rounded ? CN_UNSET : 0.25f;
    shape.rounding = is_rounded ? 0.125f : 0;
    return shape;
}
