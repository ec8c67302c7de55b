// Contacts and sweeps with height fields and scaled meshes, and the triangles and materials of patches.
#include "geometry/3d/brute_force.h"

#include "geometry/3d/terrain.h"
#include "geometry/parts.h"

typedef struct Contact {
    uint32_t count;
    float deepest;
    Patch patches[MAX_PATCHES];
} Contact;

static Terrain terrain;
static const Vec still = {0, 0, 0}, unscaled = {1, 1, 1};

static Contact meet(const Shape *surface, const Shape *shape, Transform pose, Vec motion) {
    Approach approach = {surface, shape, pose, motion, MARGIN, SLOP};
    Contact contact = {.deepest = MARGIN};
    contact.count = collide(&approach, &(TouchCache){0}, contact.patches, &(float){0});
    for (const Patch *patch = contact.patches; patch < contact.patches + contact.count; ++patch) {
        contact.deepest = fminf(contact.deepest, deepest_of(patch));
        assert_true(patch->parts[0] < shape_part_count(surface) && patch->parts[1] == 0);
        assert_false(terrain.holes[patch->parts[0] / 2]);
    }
    return contact;
}

static Passage passage_of(const Shape *shape, Transform pose, Vec motion) {
    return (Passage){shape, pose, pose.position, motion, still, 0.002f, SLOP};
}

// Each patch of the first that bears has one in the second of about its normal.
static bool is_matched_in(const Contact *first, const Contact *second) {
    bool all = true;
    for (const Patch *patch = first->patches; patch < first->patches + first->count; ++patch) {
        bool is_matched = deepest_of(patch) > 0;
        for (const Patch *other = second->patches; other < second->patches + second->count; ++other)
            is_matched |= vec_dot(patch->normal, other->normal) > 0.996f;
        all &= is_matched;
    }
    return all;
}

// Drops shapes from above and below, over the middle, the holes and the border. Returns how many met the surface.
static uint32_t compare_drops(Random *random, const Shape *surface, const Shape *rebuilt) {
    uint32_t touching = 0;
    Bounds bounds = bounds_widen(rebuilt->geometry->bounds, 0.3f);
    for (int round = 0; round < 120; ++round) {
        Shape shape = random_shape(random, (ShapeType)(round % 4));
        float x = random_float(random, bounds.low.x, bounds.high.x),
              z = random_float(random, bounds.low.z, bounds.high.z);
        float y = round % 3 ? bounds.high.y + 1 : bounds.low.y - 1;
        Transform pose = {{x, y, z}, awkward_rotation(random)};
        Passage passage = passage_of(&shape, pose, (Vec){0, 2 * (0.5f * (bounds.low.y + bounds.high.y) - y), 0});
        float fraction = sweep(rebuilt, &passage, 1);
        assert_near(sweep(surface, &passage, 1), fraction, SLOP / fabsf(passage.motion.y));
        pose.position = vec_add_scaled(pose.position, passage.motion, fraction);
        Vec motion = random_vec(random, round % 5 ? 0 : 0.05f);
        Contact actual = meet(surface, &shape, pose, motion), expected = meet(rebuilt, &shape, pose, motion);
        assert_near(actual.deepest, expected.deepest, 1e-4);
        assert_true(is_matched_in(&actual, &expected) && is_matched_in(&expected, &actual));
        touching += expected.count > 0;
        cn3_geometry_release(shape.geometry);
    }
    return touching;
}

static void fields_and_scaled_meshes_meet_shapes_as_the_rebuilt_mesh_does(void **state) {
    (void)state;
    static const float roughnesses[] = {0, 0.01f, 0.3f};
    Random random = {1};
    for (uint32_t round = 0; round < 24; ++round) {
        terrain_init(&terrain, 35, 20, 0.6f);
        terrain_raise(&terrain, &random, 1, roughnesses[round % 3]);
        terrain_spot(&terrain, &random, 15, 1);
        Vec scale = scale_for_round(&random, round, 3);
        Shape shapes[] = {MADE(mesh, terrain_mesh(&terrain, scale)),
                          resolved(stretched(cn3_height_field(terrain_field(&terrain)), scale)),
                          resolved(stretched(cn3_mesh(terrain_mesh(&terrain, unscaled)), scale))};
        assert_in_range(compare_drops(&random, &shapes[1], &shapes[0]), 80, 120);
        assert_in_range(compare_drops(&random, &shapes[2], &shapes[0]), 80, 120);
        for (size_t i = 0; i < COUNT_OF(shapes); ++i)
            cn3_geometry_release(shapes[i].geometry);
    }
}

// Four tiles meet at the sample (16, 16).
static void nothing_catches_where_tiles_meet(void **state) {
    (void)state;
    Random random = {2};
    terrain_init(&terrain, 33, 33, 0.25f);
    Shape field = resolved(stretched(cn3_height_field(terrain_field(&terrain)), (Vec){1, 7, 2}));
    for (int round = 0; round < 2000; ++round) {
        Shape shape = random_shape(&random, (ShapeType)(round % 4));
        Transform pose = {vec_add((Vec){4, 0, 8}, random_vec(&random, round % 7 ? 0.5f : 0)),
                          awkward_rotation(&random)};
        Vec lowest = rot_apply(pose.rotation, shape_support(&shape, rot_unapply(pose.rotation, (Vec){0, -1, 0})));
        float gap = random_float(&random, -0.005f, 0.01f);
        pose.position.y = gap + shape.radius - lowest.y;
        Vec motion = random_vec(&random, 0.17f);
        motion.y = -0.003f;
        Contact contact = meet(&field, &shape, pose, motion);
        assert_int_equal(contact.count, 1);
        assert_vec_near(contact.patches[0].normal, 0, 1, 0, 1e-6);
        assert_near(contact.deepest, gap, 0.02 * SLOP);
        cn3_geometry_release(shape.geometry);
    }
    cn3_geometry_release(field.geometry);
}

static void a_hole_and_the_border_have_real_edges(void **state) {
    (void)state;
    terrain_init(&terrain, 33, 3, 2);
    terrain.holes[16] = true;
    Shape field = MADE(height_field, terrain_field(&terrain)), ball = MADE(sphere, 0.5f);
    const struct {
        Vec rim, normal;
        uint32_t triangle;
    } cases[] = {{{32, 0, 1}, {0.6f, 0.8f, 0}, 31},
                 {{34, 0, 1}, {-0.6f, -0.8f, 0}, 34},
                 {{33, 0, 2}, {0, 0.6f, -0.8f}, 96},
                 {{64, 0, 3}, {1, 0, 0}, 127},
                 {{0, 0, 0}, {-0.6f, 0.64f, -0.48f}, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); ++i) {
        Vec normal = cases[i].normal;
        Contact contact =
            meet(&field, &ball, (Transform){vec_add_scaled(cases[i].rim, normal, 0.5f), ROT_IDENTITY}, still);
        assert_int_equal(contact.count, 1);
        assert_vec_near(contact.patches[0].normal, normal.x, normal.y, normal.z, 1e-4);
        assert_int_equal(contact.patches[0].parts[0], cases[i].triangle);
    }
    assert_int_equal(meet(&field, &ball, (Transform){{33, 0, 1}, ROT_IDENTITY}, (Vec){0, -1, 0}).count, 0);
    cn3_geometry_release(field.geometry);
}

static void a_patch_names_the_triangle_under_its_deepest_point(void **state) {
    (void)state;
    Random random = {3};
    terrain_init(&terrain, 20, 20, 0.5f);
    Shape surfaces[] = {MADE(height_field, terrain_field(&terrain)), MADE(mesh, terrain_mesh(&terrain, unscaled))};
    Shape box = MADE(box, 0.8f, 0.2f, 0.6f);
    for (int round = 0; round < 400; ++round) {
        float heading = random_float(&random, 0, 6);
        Rot tilt = rot_from_turn((Vec){0.004f, 0, 0.003f});
        Transform pose = {vec_add(vec_splat(5), random_vec(&random, 3)),
                          rot_mul(rot_from_turn((Vec){0, heading, 0}), tilt)};
        pose.position.y = 0.2f;
        Vec corner = transform_apply(pose, (Vec){-0.8f, -0.2f, 0.6f});
        float x = 2 * corner.x - floorf(2 * corner.x), z = 2 * corner.z - floorf(2 * corner.z);
        if (fminf(fminf(fminf(x, 1 - x), fminf(z, 1 - z)), fabsf(x + z - 1)) < 0.01f)
            continue;
        Contact contact = meet(&surfaces[round % 2], &box, pose, still);
        assert_int_equal(contact.count, 1);
        assert_int_equal(contact.patches[0].parts[0],
                         2 * (19 * (uint32_t)(2 * corner.z) + (uint32_t)(2 * corner.x)) + (x + z > 1));
    }
    cn3_geometry_release(surfaces[0].geometry);
    cn3_geometry_release(surfaces[1].geometry);
}

// The cells are small enough that the finds have to be merged more than once.
static void each_material_under_a_box_has_a_patch_of_its_own(void **state) {
    (void)state;
    terrain_init(&terrain, 31, 31, 0.1f);
    for (uint32_t cell = 0; cell < 900; ++cell)
        terrain.materials[cell].value = cell % 30 / 10;
    Shape surfaces[] = {MADE(height_field, terrain_field(&terrain)), MADE(mesh, terrain_mesh(&terrain, unscaled))};
    Shape box = MADE(box, 1, 0.2f, 0.5f);
    for (size_t i = 0; i < COUNT_OF(surfaces); ++i) {
        Contact contact = meet(&surfaces[i], &box, (Transform){{1.5f, 0.2f, 1.5f}, ROT_IDENTITY}, still);
        uint32_t seen = 0;
        for (const Patch *patch = contact.patches; patch < contact.patches + contact.count; ++patch) {
            uint64_t material = shape_label(&surfaces[i], patch->parts[0]).material;
            seen |= 1u << material;
            assert_int_equal(patch->point_count, 4);
            for (uint32_t point = 0; point < 4; ++point)
                assert_near(patch->points[point].position.x, 0.5 + (double)material, 0.501);
        }
        assert_true(contact.count == 3 && seen == 7);
        cn3_geometry_release(surfaces[i].geometry);
    }
}

static void assert_finite_near(Random *random, const Shape *surface) {
    Solid solid = shape_solid(surface);
    assert_true(isfinite(vec_length(solid.centre) + solid.inertia.xx + solid.inertia.yy) && solid.inner_radius > 0);
    for (int round = 0; round < 8; ++round) {
        cn3_triangle triangle;
        uint32_t number = random_below(random, shape_part_count(surface));
        assert_int_equal(cn3_geometry_get_triangle(surface->geometry, number, &triangle, NULL), CN_OK);
        Shape shape = random_shape(random, (ShapeType)(round % 4));
        Transform pose = {vec_add(vec_mul(triangle.corners[0], surface->scale), random_vec(random, 0.3f)),
                          awkward_rotation(random)};
        Passage passage = passage_of(&shape, pose, random_vec(random, 1));
        Contact contact = meet(surface, &shape, pose, passage.motion);
        for (const Patch *patch = contact.patches; patch < contact.patches + contact.count; ++patch) {
            assert_near(vec_length(patch->normal), 1, 1e-4);
            assert_true(isfinite(deepest_of(patch) + vec_length(patch->points[0].position)));
        }
        assert_near(sweep(surface, &passage, 1), 0.5, 0.5);
        cn3_geometry_release(shape.geometry);
    }
}

static void the_wildest_heights_and_scales_give_finite_contacts(void **state) {
    (void)state;
    Random random = {4};
    uint32_t tried = 0;
    for (uint32_t round = 0; round < 400; ++round) {
        terrain_init(&terrain, 6, 5, powf(10, random_float(&random, -3.9f, 3)));
        terrain_raise(&terrain, &random, 0, powf(10, random_float(&random, -6, 5.9f)));
        terrain.heights[0] = terrain.heights[1] = terrain.heights[6] = 0;
        ShapeDef def =
            round / 4 % 2 ? cn3_height_field(terrain_field(&terrain)) : cn3_mesh(terrain_mesh(&terrain, unscaled));
        def.scale = scale_for_round(&random, round, 9e5f);
        if (shape_check(&def, NULL) == CN_OK) {
            Shape surface = shape_resolve(&def);
            assert_finite_near(&random, &surface);
            ++tried;
        }
        cn3_geometry_release(def.geometry);
    }
    assert_in_range(tried, 200, 400);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fields_and_scaled_meshes_meet_shapes_as_the_rebuilt_mesh_does),
        cmocka_unit_test(nothing_catches_where_tiles_meet),
        cmocka_unit_test(a_hole_and_the_border_have_real_edges),
        cmocka_unit_test(a_patch_names_the_triangle_under_its_deepest_point),
        cmocka_unit_test(each_material_under_a_box_has_a_patch_of_its_own),
        cmocka_unit_test(the_wildest_heights_and_scales_give_finite_contacts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
