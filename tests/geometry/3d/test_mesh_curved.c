// Drums, tapers, facets, and rounded and scaled shapes on meshes.
#include "geometry/3d/figures.h"
#include "geometry/3d/terrain.h"
#include "geometry/touch.h"

enum { SAMPLES = 41, NEW_KINDS = KIND_COUNT - KIND_ROUNDED_BOX };

static const Vec still = {0, 0, 0};

typedef struct Contact {
    uint32_t count;
    float deepest;
    Patch patches[MAX_PATCHES];
} Contact;

static Contact meet(Shape mesh, Shape shape, Transform pose, Vec motion) {
    Contact contact = {.deepest = FLT_MAX};
    float clearance;
    contact.count =
        collide(&(Approach){&mesh, &shape, pose, motion, MARGIN, SLOP}, &(TouchCache){0}, contact.patches, &clearance);
    for (uint32_t i = 0; i < contact.count; ++i)
        contact.deepest = fminf(contact.deepest, deepest_of(&contact.patches[i]));
    return contact;
}

static Shape ground_of(float cell, float hills, float roughness) {
    static Terrain terrain;
    terrain_init(&terrain, SAMPLES, SAMPLES, cell);
    terrain_raise(&terrain, &(Random){1}, hills, roughness);
    return MADE(mesh, terrain_mesh(&terrain, vec_splat(1)));
}

static Shape new_shape(Random *random, int round) {
    return random_of_kind(random, (Kind)(KIND_ROUNDED_BOX + round % NEW_KINDS));
}

static float depth_under_origin(const Shape *shape, Rot rotation) {
    static Figure figure;
    figure_init(&figure, shape, (Transform){still, rotation});
    return (float)figure_height(&figure, (Precise){0, -1, 0});
}

// Two shapes with no thickness rest this far apart.
static float skin_of(const Shape *shape) { return shape->type == SHAPE_FACET ? 0.5f * SLOP : 0; }

static void nothing_catches_on_a_flat_grid(void **state) {
    (void)state;
    Random random = {1};
    Shape grids[] = {ground_of(0.5f, 0, 0), ground_of(0.1f, 0, 0)};
    for (int round = 0; round < 6000; ++round) {
        Shape shape = new_shape(&random, round);
        Transform pose = {vec_add((Vec){2, 0, 2}, random_vec(&random, round % 7 ? 0.5f : 0)),
                          awkward_rotation(&random)};
        // A facet that lies flat and has sunk is on the other side.
        float height = random_float(&random, shape.type == SHAPE_FACET ? 1e-4f : -SLOP, 0.015f);
        pose.position.y = height + depth_under_origin(&shape, pose.rotation);
        Vec motion = random_vec(&random, 0.17f);
        motion.y = round % 5 ? -0.003f : -0.1f;
        Contact contact = meet(grids[round % 2], shape, pose, motion);
        assert_int_equal(contact.count, 1);
        assert_vec_near(contact.patches[0].normal, 0, 1, 0, 0);
        assert_near(contact.deepest, height - skin_of(&shape), 0.05 * SLOP);
        cn3_geometry_release(shape.geometry);
    }
    cn3_geometry_release(grids[0].geometry);
    cn3_geometry_release(grids[1].geometry);
}

static void a_cylinder_over_hundreds_of_triangles_rests_on_its_rims(void **state) {
    (void)state;
    Shape grid = ground_of(0.05f, 0, 0), drum = MADE(cylinder, 0.5f, 0.5f);
    for (uint32_t lying = 0; lying < 2; ++lying) {
        Rot rotation = rot_mul(rot_from_turn((Spin){0, 0.3f, 0}), rot_from_turn((Spin){(float)lying * PI / 2, 0, 0}));
        Contact contact = meet(grid, drum, (Transform){{1.01f, 0.499f, 1}, rotation}, still);
        assert_int_equal(contact.count, 1);
        assert_int_equal(contact.patches[0].point_count, lying ? 2 : 4);
        for (uint32_t i = 0; i < contact.patches[0].point_count; ++i)
            assert_near(vec_length(vec_sub(contact.patches[0].points[i].position, (Vec){1.01f, 0, 1})), 0.5, 0.03);
    }
    cn3_geometry_release(grid.geometry);
}

// The least, up to 5 cm, over the triangles one by one.
static float mesh_separation(Shape mesh, const Shape *shape, Transform pose) {
    Bounds bounds = bounds_widen(shape_bounds(shape, pose), 0.05f);
    cn3_geometry_info info;
    cn3_geometry_get_info(mesh.geometry, &info);
    float least = 0.05f;
    for (const uint32_t *corners = info.triangles; corners < info.triangles + 3 * info.triangle_count; corners += 3) {
        Vec a = info.vertices[corners[0]], b = info.vertices[corners[1]], c = info.vertices[corners[2]];
        if (!bounds_overlap(bounds, (Bounds){vec_min(a, vec_min(b, c)), vec_max(a, vec_max(b, c))}))
            continue;
        Shape facet = {.type = SHAPE_FACET, .corners = {a, b, c}};
        Patch patch;
        least =
            fminf(least, touch_convex(&(Approach){&facet, shape, pose, still, 0.05f, SLOP}, &(TouchCache){0}, &patch));
    }
    return least;
}

static void the_deepest_point_on_rough_ground_is_that_of_the_nearest_triangle(void **state) {
    (void)state;
    Random random = {2};
    Shape grounds[] = {ground_of(0.5f, 0.5f, 0), ground_of(0.3f, 0.2f, 0.01f), ground_of(0.5f, 0, 0.3f)};
    for (int round = 0; round < 60 * NEW_KINDS; ++round) {
        Shape ground = grounds[round / NEW_KINDS % 3], shape = new_shape(&random, round);
        Transform pose = {vec_add(vec_splat(6), random_vec(&random, 4)), awkward_rotation(&random)};
        float separation = random_float(&random, shape.type == SHAPE_FACET ? 0 : -0.002f, 0.01f);
        pose.position.y = 0.6f + depth_under_origin(&shape, pose.rotation);
        for (float gap; (gap = mesh_separation(ground, &shape, pose) - separation) > 1e-4f;)
            pose.position.y -= gap;
        assert_near(meet(ground, shape, pose, still).deepest, separation - skin_of(&shape), 0.2 * SLOP);

        pose.position.y += 0.2f;
        Contact contact = meet(ground, shape, pose, (Vec){0, -0.3f, 0});
        bool is_stopped = false;
        for (const Patch *patch = contact.patches; patch < contact.patches + contact.count; ++patch)
            is_stopped |= deepest_of(patch) < 0.2f * patch->normal.y + separation + 2 * SLOP;
        assert_true(is_stopped || separation > 0);
        cn3_geometry_release(shape.geometry);
    }
    for (size_t i = 0; i < COUNT_OF(grounds); ++i)
        cn3_geometry_release(grounds[i].geometry);
}

static void a_sweep_stops_at_the_depth_and_lets_a_roll_go(void **state) {
    (void)state;
    Random random = {3};
    Shape grid = ground_of(0.5f, 0, 0), wheel = MADE(cylinder, 0.3f, 0.1f);
    for (int round = 0; round < 300; ++round) {
        Shape shape = new_shape(&random, round);
        Transform start = {{10.1f, 4, 10}, random_rotation(&random)};
        Passage passage = {&shape, start, start.position, {0, -8, 0}, still, 0.001f, SLOP};
        assert_near(8 * sweep(&grid, &passage, 1), 4.001 - depth_under_origin(&shape, start.rotation), 5e-4);
        cn3_geometry_release(shape.geometry);
    }
    Transform start = {{5, 0.299f, 10}, rot_from_turn((Spin){PI / 2, 0, 0})};
    assert_near(sweep(&grid, &(Passage){&wheel, start, start.position, {1, 0, 0}, {0, 0, -3.3f}, 0.05f, SLOP}, 1), 1,
                0);
    cn3_geometry_release(grid.geometry);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_catches_on_a_flat_grid),
        cmocka_unit_test(a_cylinder_over_hundreds_of_triangles_rests_on_its_rims),
        cmocka_unit_test(the_deepest_point_on_rough_ground_is_that_of_the_nearest_triangle),
        cmocka_unit_test(a_sweep_stops_at_the_depth_and_lets_a_roll_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
