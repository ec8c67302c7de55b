// Contact and sweeps between meshes and convex shapes.
#include "geometry/3d/brute_force.h"

typedef struct Contact {
    uint32_t count;
    float clearance;
    Patch patches[MAX_PATCHES];
} Contact;

static const Vec still = {0, 0, 0};

static Contact meet(Shape mesh, Shape shape, Transform pose, Vec motion) {
    Approach approach = {&mesh, &shape, pose, motion, MARGIN, SLOP};
    Contact contact;
    contact.count = collide(&approach, &(TouchCache){0}, contact.patches, &contact.clearance);
    assert_in_range(contact.count, 0, MAX_PATCHES);
    for (const Patch *patch = contact.patches; patch < contact.patches + contact.count; ++patch) {
        assert_in_range(patch->point_count, 1, MAX_POINTS);
        assert_near(vec_length(patch->normal), 1, 1e-5);
    }
    return contact;
}

static Shape mesh_of(const Vec *vertices, uint32_t vertex_count, const uint32_t *corners, uint32_t corner_count) {
    Geometry *mesh = NULL;
    assert_int_equal(cn3_mesh_create(vertices, vertex_count, corners, corner_count / 3, NULL, &mesh, NULL), CN_OK);
    return MADE(mesh, mesh);
}

enum { CELLS = 40 };

// A square of CELLS by CELLS about the origin, with mixed windings and diagonals.
static Shape grid_of(float cell, float (*height)(float x, float z)) {
    static Vec vertices[(CELLS + 1) * (CELLS + 1)];
    static uint32_t corners[6 * CELLS * CELLS];
    for (uint32_t i = 0; i < COUNT_OF(vertices); ++i) {
        int column = (int)i % (CELLS + 1) - CELLS / 2, row = (int)i / (CELLS + 1) - CELLS / 2;
        float x = cell * (float)column, z = cell * (float)row;
        vertices[i] = (Vec){x, height(x, z), z};
    }
    for (uint32_t i = 0; i < CELLS * CELLS; ++i) {
        uint32_t a = i + i / CELLS, b = a + 1, c = a + CELLS + 1, d = c + 1;
        memcpy(&corners[6 * i], i % 3 ? (uint32_t[]){a, c, b, b, c, d} : (uint32_t[]){a, b, d, a, c, d}, 6 * sizeof a);
    }
    return mesh_of(vertices, COUNT_OF(vertices), corners, COUNT_OF(corners));
}

static float flat(float x, float z) { return 0 * x * z; }
static float hills(float x, float z) { return 0.8f * sinf(0.35f * x) * cosf(0.27f * z); }
static float crags(float x, float z) { return 0.3f * sinf(37 * x + 11 * z * z); }
static float ridge(float x, float z) { return -0.5f * fabsf(x) + 0 * z; }
static float valley(float x, float z) { return -ridge(x, z); }
static float peak(float x, float z) { return -0.5f * (fabsf(x) + fabsf(z)); }

// The pose at which the shape's lowest point is at that height.
static Transform lowered(const Shape *shape, Rot rotation, Vec place) {
    static Body body;
    body_init(&body, shape, (Transform){still, rotation});
    return (Transform){{place.x, place.y + (float)body_height(&body, (Precise){0, -1, 0}), place.z}, rotation};
}

static void nothing_catches_on_a_flat_grid_from_either_side(void **state) {
    (void)state;
    Random random = {1};
    Shape grids[] = {grid_of(0.5f, flat), grid_of(0.1f, flat)};
    for (int round = 0; round < 6000; ++round) {
        Shape shape = random_shape(&random, (ShapeType)(round % 4));
        Vec place = round % 7 ? random_vec(&random, 0.5f) : still, motion = random_vec(&random, 0.17f);
        place.y = round % 5 ? random_float(&random, -0.005f, 0.015f) : -0.5f * shape_solid(&shape).inner_radius;
        motion.y = round % 3 ? -0.003f : -0.1f;
        Transform pose = lowered(&shape, awkward_rotation(&random), place);
        float up = round % 11 ? 1 : -1;
        if (up < 0) {
            pose = transform_mul((Transform){still, {1, 0, 0, 0}}, pose);
            motion.y = -motion.y;
        }
        Contact contact = meet(grids[round / 4 % 2], shape, pose, motion);
        assert_int_equal(contact.count, 1);
        assert_vec_near(contact.patches[0].normal, 0, up, 0, 0);
        // A deep corner may be under a triangle that the shape does not cross.
        assert_near(deepest_of(&contact.patches[0]), place.y, 0.02 * SLOP + (place.y < -SLOP ? -0.9 * place.y : 0));
        cn3_geometry_release(shape.geometry);
    }
    cn3_geometry_release(grids[0].geometry);
    cn3_geometry_release(grids[1].geometry);
}

static void a_box_over_hundreds_of_triangles_stands_on_its_corners(void **state) {
    (void)state;
    Shape grid = grid_of(0.05f, flat);
    Contact contact = meet(grid, MADE(box, 0.6f, 0.5f, 0.4f),
                           (Transform){{0.01f, 0.499f, 0}, rot_from_turn((Spin){0, 0.3f, 0})}, still);
    assert_int_equal(contact.count, 1);
    assert_int_equal(contact.patches[0].point_count, 4);
    for (int i = 0; i < 4; ++i)
        assert_near(vec_length(vec_sub(contact.patches[0].points[i].position, (Vec){0.01f, 0, 0})), sqrt(0.52), 0.02);
    cn3_geometry_release(grid.geometry);
}

// Cubes side by side with their tops at zero, and all their inner walls left in.
static Shape row_of_cubes(void) {
    static const uint32_t cube[] = {1, 3, 7, 1, 7, 5, 0, 4, 6, 0, 6, 2, 2, 6, 7, 2, 7, 3,
                                    0, 1, 5, 0, 5, 4, 4, 5, 7, 4, 7, 6, 0, 2, 3, 0, 3, 1};
    Vec vertices[4 * 8];
    uint32_t corners[4 * COUNT_OF(cube)];
    for (uint32_t i = 0; i < COUNT_OF(vertices); ++i) {
        uint32_t x = i / 8 + (i & 1);
        vertices[i] = (Vec){(float)x, i & 2 ? 0 : -1, i & 4 ? 1 : -1};
    }
    for (uint32_t i = 0; i < COUNT_OF(corners); ++i)
        corners[i] = i / 36 * 8 + cube[i % 36];
    return mesh_of(vertices, COUNT_OF(vertices), corners, COUNT_OF(corners));
}

static void walls_under_a_floor_do_not_stop_what_slides_on_it(void **state) {
    (void)state;
    Shape cubes = row_of_cubes();
    Shape shapes[] = {MADE(box, 0.3f, 0.3f, 0.3f), MADE(sphere, 0.3f), MADE(capsule, 0.1f, 0.2f),
                      prism_of(7, 0.3f, 0.3f)};
    for (int step = 0; step < 4 * 1990; ++step) {
        int along = step / 4;
        Transform pose = pose_at(0.01f + 0.002f * (float)along, 0.298f, step % 3 ? 0.1f : 0.9f);
        Contact contact = meet(cubes, shapes[step % 4], pose, (Vec){0.17f, -0.003f, 0});
        assert_int_equal(contact.count, 1);
        assert_vec_near(contact.patches[0].normal, 0, 1, 0, 1e-6);
    }
    assert_vec_near(meet(cubes, shapes[0], pose_at(-0.31f, 0.28f, 0), (Vec){0.1f, 0, 0}).patches[0].normal, -1, 0, 0,
                    1e-6);
    cn3_geometry_release(cubes.geometry);
    cn3_geometry_release(shapes[3].geometry);
}

static uint32_t count_touching(const Patch *patch) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < patch->point_count; ++i)
        count += patch->points[i].separation < -0.0009f;
    return count;
}

static void ridges_peaks_and_rims_give_their_own_normals(void **state) {
    (void)state;
    Shape roof = grid_of(0.5f, ridge), pyramid = grid_of(0.5f, peak), sheet = grid_of(0.5f, flat);
    Shape shapes[] = {MADE(sphere, 0.3f), MADE(box, 0.4f, 0.3f, 0.7f), MADE(capsule, 0.1f, 0.2f),
                      prism_of(6, 0.5f, 0.3f)};
    Random random = {2};
    for (int round = 0; round < 400; ++round) {
        Rot tilt = rot_from_turn((Spin){0, 0, random_float(&random, -0.3f, 0.3f)});
        Vec up = rot_apply(tilt, (Vec){0, 1, 0});
        bool is_on_peak = round / 4 % 2;
        Vec place = {0, 0, is_on_peak ? 0 : random_float(&random, -1, 1)};
        Transform pose = {vec_add_scaled(place, up, 0.299f), tilt};
        Contact contact = meet(is_on_peak ? pyramid : roof, shapes[round % 4], pose, still);
        assert_int_equal(contact.count, 1);
        assert_vec_near(contact.patches[0].normal, up.x, up.y, up.z, 1e-3);
        assert_near(deepest_of(&contact.patches[0]), -0.001, 1e-5);
        assert_int_equal(count_touching(&contact.patches[0]), is_on_peak || round % 2 == 0 ? 1 : 2);
    }
    Contact contact = meet(sheet, shapes[0], pose_at(10.18f, -0.24f, 0.51f), still);
    assert_int_equal(contact.count, 1);
    assert_vec_near(contact.patches[0].normal, 0.6f, -0.8f, 0, 1e-5);
    const Shape *made[] = {&roof, &pyramid, &sheet, &shapes[3]};
    for (size_t i = 0; i < COUNT_OF(made); ++i)
        cn3_geometry_release(made[i]->geometry);
}

static void a_ball_in_a_valley_is_held_by_both_sides(void **state) {
    (void)state;
    Shape mesh = grid_of(0.5f, valley);
    Contact contact = meet(mesh, MADE(sphere, 0.4f), pose_at(0, 0.4f * sqrtf(1.25f), 0.5f), still);
    assert_int_equal(contact.count, 2);
    assert_vec_near(vec_add(contact.patches[0].normal, contact.patches[1].normal), 0, 2 / sqrtf(1.25f), 0, 1e-6);
    cn3_geometry_release(mesh.geometry);
}

static void a_plank_that_reaches_under_a_triangle_does_not_touch_it(void **state) {
    (void)state;
    Shape mesh = mesh_of((Vec[]){{0, 0, -3}, {0, 0, 3}, {-5, 0, 0}}, 3, (uint32_t[]){0, 1, 2}, 3);
    Transform pose = {{0.5f, 0.2f, 0}, rot_from_turn((Spin){0, 0, PI / 4})};
    assert_int_equal(meet(mesh, MADE(box, 2, 0.05f, 0.2f), pose, still).count, 0);
    cn3_geometry_release(mesh.geometry);
}

static double mesh_separation(Shape mesh, const Shape *shape, Transform pose) {
    static Body body, triangle;
    body_init(&body, shape, pose);
    Bounds bounds = bounds_widen(shape_bounds(shape, pose), 0.05f);
    cn3_geometry_info info;
    cn3_geometry_get_info(mesh.geometry, &info);
    double least = 0.05;
    for (const uint32_t *corners = info.triangles; corners < info.triangles + 3 * info.triangle_count; corners += 3) {
        Vec a = info.vertices[corners[0]], b = info.vertices[corners[1]], c = info.vertices[corners[2]];
        if (!bounds_overlap(bounds, (Bounds){vec_min(a, vec_min(b, c)), vec_max(a, vec_max(b, c))}))
            continue;
        body_init_triangle(&triangle, a, b, c);
        if (face_separation(&triangle, &body) < least)
            least = fmin(least, true_separation(&triangle, &body));
    }
    return least;
}

static float contact_depth(const Contact *contact) {
    float deepest = FLT_MAX;
    for (uint32_t i = 0; i < contact->count; ++i)
        deepest = fminf(deepest, deepest_of(&contact->patches[i]));
    return deepest;
}

// Lowers the shape from above until it is that far from the mesh, if that is under 5 cm.
static Transform settled(Shape mesh, const Shape *shape, Transform pose, double separation) {
    pose.position.y = 2;
    for (double gap; (gap = mesh_separation(mesh, shape, pose) - separation) > 1e-4;)
        pose.position.y -= (float)gap;
    return pose;
}

static void the_deepest_point_on_rough_ground_agrees_with_brute_force(void **state) {
    (void)state;
    Random random = {3};
    Shape grounds[] = {grid_of(0.7f, hills), grid_of(0.5f, crags)};
    for (int round = 0; round < 600; ++round) {
        Shape ground = grounds[round / 4 % 2], shape = random_shape(&random, (ShapeType)(round % 4));
        Transform pose = {random_vec(&random, 8), awkward_rotation(&random)};
        double separation = random_float(&random, -0.002f, 0.01f);
        pose = settled(ground, &shape, pose, separation);
        Contact contact = meet(ground, shape, pose, still);
        assert_near(contact_depth(&contact), separation, 0.2 * SLOP);

        pose.position.y += 0.2f;
        contact = meet(ground, shape, pose, still);
        assert_true(contact.count > 0 || contact.clearance <= mesh_separation(ground, &shape, pose) + 1e-5);
        contact = meet(ground, shape, pose, (Vec){0, -0.3f, 0});
        bool is_stopped = false;
        for (const Patch *patch = contact.patches; patch < contact.patches + contact.count; ++patch)
            is_stopped |= deepest_of(patch) < 0.2f * patch->normal.y + separation + 2 * SLOP;
        assert_true(is_stopped || separation > 0);
        cn3_geometry_release(shape.geometry);
    }
    cn3_geometry_release(grounds[0].geometry);
    cn3_geometry_release(grounds[1].geometry);
}

static void what_would_clear_a_ridge_is_not_deflected(void **state) {
    (void)state;
    Random random = {4};
    Shape roof = grid_of(0.5f, ridge);
    for (int round = 0; round < 2000; ++round) {
        Shape shape = random_shape(&random, (ShapeType)(round % 4));
        bool clears = round / 4 % 2;
        Vec place = {random_float(&random, -3, -2), clears ? 0.01f : -0.01f, random_float(&random, -1, 1)};
        Contact contact = meet(roof, shape, lowered(&shape, awkward_rotation(&random), place), (Vec){6, 0, 0.5f});
        assert_int_equal(contact.count == 0, clears);
        cn3_geometry_release(shape.geometry);
    }
    cn3_geometry_release(roof.geometry);
}

static float swept(Shape mesh, const Shape *shape, Transform start, Vec motion, Spin turn) {
    Solid solid = shape_solid(shape);
    Passage passage = {shape, start, transform_apply(start, solid.centre), motion, turn, 0.5f * solid.inner_radius,
                       SLOP};
    return sweep(&mesh, &passage, 1);
}

static void a_sweep_stops_at_the_depth_and_lets_a_slide_go(void **state) {
    (void)state;
    Shape grid = grid_of(0.5f, flat), box = MADE(box, 0.2f, 0.2f, 0.2f);
    assert_near(swept(grid, &box, pose_at(0.1f, 4.1f, 0), (Vec){0, -8, 0}, still), 0.5, 0.001);
    assert_near(swept(grid, &box, pose_at(-4, 0.195f, 0), (Vec){8, 0, 1}, (Spin){0, 2, 0}), 1, 0);
    assert_near(swept(grid, &box, pose_at(0, 0.05f, 0), (Vec){3, 0.1f, 0}, still), 1, 0);
    assert_near(swept(grid, &box, pose_at(10.21f, 4, 0), (Vec){0, -8, 0}, still), 1, 0);
    cn3_geometry_release(grid.geometry);
}

static void no_centre_gets_through_an_edge_or_a_vertex(void **state) {
    (void)state;
    Random random = {5};
    Shape grid = grid_of(0.5f, flat);
    for (int round = 0; round < 3000; ++round) {
        Shape shape = random_shape(&random, (ShapeType)(round % 4));
        Vec target = {0.25f * (float)random_below(&random, 5), 0, 0.25f * (float)random_below(&random, 5)};
        Vec down = round % 3 ? random_direction(&random) : (Vec){0, -1, 0};
        down.y = -fabsf(down.y) - 0.01f;
        Vec centre = vec_add_scaled(target, down, -powf(10, random_float(&random, -3, 0.8f)));
        Rot rotation = awkward_rotation(&random);
        Transform start = {vec_sub(centre, rot_apply(rotation, shape_solid(&shape).centre)), rotation};
        float fraction = swept(grid, &shape, start, vec_scale(down, 8), random_vec(&random, round % 5 ? 0 : 1));
        assert_true(fraction >= 0 && centre.y + 8 * fraction * down.y > 0);
        cn3_geometry_release(shape.geometry);
    }
    cn3_geometry_release(grid.geometry);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_catches_on_a_flat_grid_from_either_side),
        cmocka_unit_test(a_box_over_hundreds_of_triangles_stands_on_its_corners),
        cmocka_unit_test(walls_under_a_floor_do_not_stop_what_slides_on_it),
        cmocka_unit_test(ridges_peaks_and_rims_give_their_own_normals),
        cmocka_unit_test(a_ball_in_a_valley_is_held_by_both_sides),
        cmocka_unit_test(a_plank_that_reaches_under_a_triangle_does_not_touch_it),
        cmocka_unit_test(the_deepest_point_on_rough_ground_agrees_with_brute_force),
        cmocka_unit_test(what_would_clear_a_ridge_is_not_deflected),
        cmocka_unit_test(a_sweep_stops_at_the_depth_and_lets_a_slide_go),
        cmocka_unit_test(no_centre_gets_through_an_edge_or_a_vertex),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
