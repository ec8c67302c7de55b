// Meshes: their input checks, what they keep, their trees, and the lean of their edges.
#include "geometry/making.h"

#include "geometry/3d/mesh.h"

enum { MAX_WINGS = 30000, SIDE = 12, FLOOR_TRIANGLES = 2 * SIDE * SIDE };

static Vec vertices[3 * MAX_WINGS];
static uint32_t triangles[3 * MAX_WINGS];

static const Mesh *make_mesh(uint32_t vertex_count, uint32_t triangle_count) {
    Geometry *mesh;
    cn_error error;
    if (cn3_mesh_create(vertices, vertex_count, triangles, triangle_count, NULL, &mesh, &error) != CN_OK)
        fail_msg("%s", error.message);
    return (const Mesh *)mesh;
}

// Gives a triangle vertices of its own. Its first edge, a to b, becomes edge `turn`; an odd `flip` reverses it.
static void set_triangle(uint32_t triangle, Vec a, Vec b, Vec c, uint32_t turn, uint32_t flip) {
    const Vec corners[] = {flip % 2 ? b : a, flip % 2 ? a : b, c};
    for (uint32_t i = 0; i < 3; ++i) {
        vertices[3 * triangle + i] = corners[i];
        triangles[3 * triangle + (i + turn) % 3] = 3 * triangle + i;
    }
}

// A square in the plane y = 0, with windings mixed and the two zeros too.
static void set_floor(void) {
    for (uint32_t t = 0; t < FLOOR_TRIANGLES; ++t) {
        uint32_t column = t / 2 % SIDE, row = t / 2 / SIDE;
        float x = (float)column, y = t % 2 ? 0.0f : -0.0f, z = (float)row;
        Vec tip = t % 2 ? (Vec){x + 1, y, z} : (Vec){x, y, z + 1};
        set_triangle(t, (Vec){x, y, z}, (Vec){x + 1, y, z + 1}, tip, t, t / 5);
    }
}

static void test_bad_input_is_named(void **state) {
    (void)state;
    Geometry *mesh;
    cn_error error;
    set_floor();
    assert_refusal(cn3_mesh_create(vertices, 9, triangles, 3, NULL, NULL, &error), error, "mesh is NULL");
    assert_refusal(cn3_mesh_create(NULL, 9, triangles, 3, NULL, &mesh, &error), error, "vertices is NULL");
    assert_refusal(cn3_mesh_create(vertices, 9, NULL, 3, NULL, &mesh, &error), error, "triangles is NULL");
    assert_refusal(cn3_mesh_create(vertices, 2, triangles, 3, NULL, &mesh, &error), error,
                   "vertex_count is 2; must be in [3, 50331648]");
    assert_refusal(cn3_mesh_create(vertices, 9, triangles, 20000000, NULL, &mesh, &error), error,
                   "triangle_count is 20000000; must be in [1, 16777216]");
    assert_refusal(cn3_mesh_create(vertices, 9, (uint32_t[]){0, 1, 1}, 1, NULL, &mesh, &error), error,
                   "triangles are all without area; at least one must have some");
    triangles[7] = 9;
    assert_refusal(cn3_mesh_create(vertices, 9, triangles, 3, NULL, &mesh, &error), error,
                   "triangles[2] uses vertex 9; there are 9");
    vertices[4].z = -INFINITY;
    assert_refusal(cn3_mesh_create(vertices, 9, triangles, 3, NULL, &mesh, &error), error, "vertices[4] is not finite");
    assert_null(mesh);
}

static void test_mesh_as_a_shape(void **state) {
    (void)state;
    set_floor();
    Shape shape = MADE(mesh, &make_mesh(3 * FLOOR_TRIANGLES, FLOOR_TRIANGLES)->geometry);
    ShapeDef mistaken = cn3_hull(shape.geometry);
    cn_error error;
    assert_refusal(shape_check(&mistaken, &error), error, "geometry is a mesh; must be a hull");
    assert_false(shape_is_convex(&shape));
    assert_near(shape_solid(&shape).volume, 0, 0);
    assert_near(shape_reach(&shape, (Vec){0, 1, 0}), sqrt(2 * SIDE * SIDE + 1), 1e-5);
    Bounds bounds = shape_bounds(&shape, (Transform){{1, 2, 3}, ROT_IDENTITY});
    assert_true(vec_equal(bounds.low, (Vec){1, 2, 3}) && vec_equal(bounds.high, (Vec){1 + SIDE, 2, 3 + SIDE}));
    cn3_geometry_release(shape.geometry);
}

static void count_visit(void *visits, uint32_t triangle) { ++((uint32_t *)visits)[triangle]; }

static void test_degenerate_triangles_are_skipped(void **state) {
    (void)state;
    const Vec origin = {0, 0, 0};
    set_triangle(0, origin, origin, (Vec){0, 0, -50}, 0, 0);
    set_triangle(1, origin, (Vec){100, 0, 0}, (Vec){0, 0.001f, 0}, 0, 0);
    set_triangle(2, origin, (Vec){0.1f, 0.2f, 0.3f}, (Vec){0.3f, 0.6f, 0.9f}, 0, 0);
    set_triangle(3, origin, (Vec){1e-12f, 0, 0}, (Vec){0, 1e-12f, 0}, 0, 0);
    set_triangle(4, origin, (Vec){1e-5f, 0, 0}, (Vec){0, 1e-5f, 0}, 0, 0);
    const Mesh *mesh = make_mesh(15, 5);
    cn3_geometry_info info = info_of(&mesh->geometry);
    assert_int_equal(info.triangle_count, 5);
    assert_int_equal(info.skipped_triangle_count, 3);
    assert_memory_equal(info.triangles, triangles, 15 * sizeof *triangles);
    assert_near(mesh->geometry.bounds.low.z, 0, 0);

    uint32_t visits[5] = {0};
    tree_query(mesh->nodes, mesh->root, bounds_widen((Bounds){origin, origin}, 1), count_visit, visits);
    for (uint32_t number = 0; number < 5; ++number) {
        cn3_triangle triangle;
        assert_int_equal(cn3_geometry_get_triangle(&mesh->geometry, number, &triangle, NULL), CN_OK);
        assert_int_equal(visits[number], number == 1 || number == 4);
        assert_int_equal(triangle.is_absent, !visits[number]);
        assert_memory_equal(triangle.corners, &vertices[(size_t)3 * number], sizeof triangle.corners);
    }
    cn3_geometry_release(&mesh->geometry);
}

static void test_turned_floor_is_flat(void **state) {
    (void)state;
    Random random = {1};
    for (uint32_t round = 0; round < 40; ++round) {
        set_floor();
        if (round > 0)
            move_points(random_pose(&random, pow(10, round % 4)), vertices, 3 * FLOOR_TRIANGLES);
        const Mesh *mesh = make_mesh(3 * FLOOR_TRIANGLES, FLOOR_TRIANGLES);
        uint32_t counts[LEAN_FREE + 1] = {0};
        for (uint32_t i = 0; i < 6 * FLOOR_TRIANGLES; ++i)
            ++counts[mesh->edges[i / 6].lean[i % 2][i % 3]];
        assert_int_equal(counts[LEAN_FREE], 2 * 4 * SIDE);
        assert_int_equal(counts[0], 6 * FLOOR_TRIANGLES - 2 * 4 * SIDE);
        cn3_geometry_release(&mesh->geometry);
    }
}

// Triangles on the z axis, each at an angle about it and with a shape of its own. Side 0 of an even one faces the
// greater angles.
static const Mesh *make_wings(Random *random, const double *degrees, uint32_t count, Transform pose) {
    for (uint32_t i = 0; i < count; ++i) {
        double length = random_float(random, 0.5, 2), angle = degrees[i] * TURN / 360;
        Vec tip = {(float)(length * cos(angle)), (float)(length * sin(angle)), random_float(random, -1, 2)};
        set_triangle(i, (Vec){0, 0, 0}, (Vec){0, 0, 1}, tip, i, i);
    }
    move_points(pose, vertices, 3 * count);
    return make_mesh(3 * count, count);
}

// Compares with every other wing, turning the way that `sign` says.
static void check_wing(const double *degrees, uint32_t count, uint32_t wing, int sign, uint8_t lean) {
    double gap = 360;
    for (uint32_t i = 0; i < count; ++i)
        if (degrees[i] != degrees[wing])
            gap = fmin(gap, fmod(sign * (degrees[i] - degrees[wing]) + 360, 360));
    if (gap <= 180 || gap >= 270)
        assert_int_equal(lean, gap <= 180 ? 0 : LEAN_FREE);
    else
        assert_near(lean, 255 * sin((gap - 180) * TURN / 360) + 0.5, 0.51);
}

// Coarse angles give many wings that are repeated, back to back, flat or square.
static void test_lean_against_angles(void **state) {
    (void)state;
    Random random = {2};
    for (uint32_t round = 0; round < 3000; ++round) {
        double degrees[6], step = round % 7 < 3 ? 45 : 1;
        uint32_t count = 1 + round % 6;
        for (uint32_t i = 0; i < count; ++i)
            degrees[i] = i > 0 && random_below(&random, 3) == 0 ? degrees[i - 1]
                                                                : step * random_below(&random, (uint32_t)(360 / step));
        Transform pose = round % 5 ? random_pose(&random, 10) : (Transform){.rotation = ROT_IDENTITY};
        const Mesh *mesh = make_wings(&random, degrees, count, pose);
        for (uint32_t i = 0; i < count; ++i) {
            check_wing(degrees, count, i, 1, mesh->edges[i].lean[i % 2][i % 3]);
            check_wing(degrees, count, i, -1, mesh->edges[i].lean[1 - i % 2][i % 3]);
            assert_int_equal(mesh->edges[i].lean[0][(i + 1) % 3], LEAN_FREE);
        }
        cn3_geometry_release(&mesh->geometry);
    }
}

static void test_many_triangles_on_one_edge(void **state) {
    (void)state;
    static double degrees[MAX_WINGS];
    for (uint32_t i = 0; i < MAX_WINGS; ++i)
        degrees[i] = i % 2 ? 0 : (i / 2 % 1501) / 10.0;
    const Mesh *mesh = make_wings(&(Random){3}, degrees, MAX_WINGS, (Transform){.rotation = ROT_IDENTITY});
    for (uint32_t i = 0; i < MAX_WINGS; ++i) {
        assert_int_equal(mesh->edges[i].lean[i % 2][i % 3], degrees[i] == 150 ? 128 : 0);
        assert_int_equal(mesh->edges[i].lean[1 - i % 2][i % 3], degrees[i] == 0 ? 128 : 0);
    }
    cn3_geometry_release(&mesh->geometry);
}

static void test_tree_finds_triangles(void **state) {
    (void)state;
    Random random = {4};
    set_floor();
    move_points(random_pose(&random, 0), vertices, 3 * FLOOR_TRIANGLES);
    const Mesh *mesh = make_mesh(3 * FLOOR_TRIANGLES, FLOOR_TRIANGLES);
    for (uint32_t round = 0; round < 50; ++round) {
        Vec centre = vec_add(vertices[(size_t)17 * round], random_vec(&random, 1));
        Bounds probe = bounds_widen((Bounds){centre, centre}, 1);
        uint32_t visits[FLOOR_TRIANGLES] = {0};
        tree_query(mesh->nodes, mesh->root, probe, count_visit, visits);
        for (size_t t = 0; t < FLOOR_TRIANGLES; ++t) {
            const Vec *v = &vertices[3 * t];
            Bounds bounds = {vec_min(vec_min(v[0], v[1]), v[2]), vec_max(vec_max(v[0], v[1]), v[2])};
            assert_int_equal(visits[t], bounds_overlap(bounds, probe));
        }
    }
    cn3_geometry_release(&mesh->geometry);
}

static cn_material_id materials[UINT16_MAX + 1];

static cn_status make_floor(const cn_allocator *allocator, Geometry **made, cn_error *error) {
    set_floor();
    cn3_mesh_def def = cn3_mesh_defaults();
    def.vertices = vertices;
    def.vertex_count = 3 * FLOOR_TRIANGLES;
    def.triangles = triangles;
    def.triangle_count = FLOOR_TRIANGLES;
    def.materials = materials;
    return cn3_mesh_create_from(&def, allocator, made, error);
}

static void test_materials_are_listed_and_hashed(void **state) {
    (void)state;
    Geometry *meshes[3];
    assert_int_equal(make_floor(NULL, &meshes[0], NULL), CN_OK);
    for (uint32_t round = 1; round < 3; ++round) {
        for (uint32_t t = 0; t < FLOOR_TRIANGLES; ++t)
            materials[t].value = (uint64_t)((t + round) % 4) << 62;
        assert_int_equal(make_floor(NULL, &meshes[round], NULL), CN_OK);
        cn3_geometry_info info = info_of(meshes[round]);
        assert_int_equal(info.material_count, 3);
        assert_memory_equal(info.materials, ((uint64_t[]){1ull << 62, 2ull << 62, 3ull << 62}), 3 * sizeof(uint64_t));
        assert_int_not_equal(info.hash, info_of(meshes[round - 1]).hash);
    }
    const Mesh *bare = make_mesh(3 * FLOOR_TRIANGLES, FLOOR_TRIANGLES);
    assert_int_equal(info_of(meshes[0]).hash, info_of(&bare->geometry).hash);
    assert_int_equal(info_of(meshes[0]).material_count, 0);
    cn3_geometry_release(&bare->geometry);
    for (size_t i = 0; i < COUNT_OF(meshes); ++i)
        cn3_geometry_release(meshes[i]);
}

static void test_materials_have_a_limit(void **state) {
    (void)state;
    static uint32_t repeats[3 * COUNT_OF(materials)] = {0, 1, 2};
    for (uint32_t t = 0; t < COUNT_OF(materials); ++t)
        materials[t].value = t + 1;
    set_floor();
    cn3_mesh_def def = {sizeof def, 3, COUNT_OF(materials), vertices, repeats, materials};
    Geometry *mesh;
    cn_error error;
    assert_refusal(cn3_mesh_create_from(&def, NULL, &mesh, &error), error,
                   "materials are of 65536 kinds; must be of at most 65535");
    materials[0].value = 0;
    assert_int_equal(cn3_mesh_create_from(&def, NULL, &mesh, &error), CN_OK);
    assert_int_equal(mesh_material((const Mesh *)mesh, UINT16_MAX), UINT16_MAX + 1);
    cn3_geometry_release(mesh);
}

static void test_any_allocation_may_fail(void **state) {
    (void)state;
    materials[1].value = 7;
    starve(make_floor);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_bad_input_is_named),
        cmocka_unit_test(test_mesh_as_a_shape),
        cmocka_unit_test(test_degenerate_triangles_are_skipped),
        cmocka_unit_test(test_turned_floor_is_flat),
        cmocka_unit_test(test_lean_against_angles),
        cmocka_unit_test(test_many_triangles_on_one_edge),
        cmocka_unit_test(test_tree_finds_triangles),
        cmocka_unit_test(test_materials_are_listed_and_hashed),
        cmocka_unit_test(test_materials_have_a_limit),
        cmocka_unit_test(test_any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
