// 3D hulls of awkward points are closed, convex and flat-faced, hold their points, and weigh what mechanics says.
#include "geometry/making.h"

#include "base/lanes.h"
#include "geometry/3d/hull.h"
#include "geometry/3d/precise.h"

static Vec points[4096];

typedef struct Counts {
    uint32_t vertices, faces;
} Counts;

static uint16_t face_corner(const Polytope *polytope, const HullFace *face, uint32_t i) {
    return polytope->corners[face->first + i % face->count];
}

static uint32_t face_left_of(const Polytope *polytope, uint32_t from, uint32_t to) {
    for (uint32_t i = polytope->first_spoke[from]; i < polytope->first_spoke[from + 1]; ++i)
        if (polytope->spokes[i].vertex == to)
            return polytope->spokes[i].face;
    fail_msg("no spoke from %u to %u", from, to);
    return NONE;
}

static void check_topology(const Polytope *polytope) {
    uint32_t corner_count = 0;
    for (uint32_t f = 0; f < polytope->face_count; ++f) {
        const HullFace *face = &polytope->faces[f];
        assert_true(face->count >= 3);
        for (uint32_t i = 0; i < face->count; ++i) {
            uint16_t from = face_corner(polytope, face, i), to = face_corner(polytope, face, i + 1);
            assert_int_equal(face_left_of(polytope, from, to), f);
            assert_int_not_equal(face_left_of(polytope, to, from), f);
        }
        corner_count += face->count;
    }
    assert_int_equal(polytope->first_spoke[polytope->vertex_count], corner_count);
    assert_int_equal(polytope->vertex_count + polytope->face_count, corner_count / 2 + 2); // Euler's formula.
    for (uint32_t v = 0; v < round_up(polytope->vertex_count, MAX_LANES); ++v) {
        uint32_t source = v < polytope->vertex_count ? v : 0;
        assert_true(polytope->first_spoke[source + 1] - polytope->first_spoke[source] >= 3);
        assert_true(vec_equal((Vec){polytope->x[v], polytope->y[v], polytope->z[v]}, polytope->vertices[source]));
    }
}

static void check_face(const Polytope *polytope, const HullFace *face, double tolerance) {
    assert_near(vec_length(face->normal), 1, 2e-7);
    double turned = 0;
    for (uint32_t i = 0; i < face->count; ++i) {
        Vec corner = polytope->vertices[face_corner(polytope, face, i + 1)];
        Precise in = precise_between(polytope->vertices[face_corner(polytope, face, i)], corner);
        Precise out = precise_between(corner, polytope->vertices[face_corner(polytope, face, i + 2)]);
        double sine = precise_dot(precise_cross(in, out), precise_from(face->normal));
        assert_true(sine > 0);
        turned += atan2(sine, precise_dot(in, out));
        assert_near(vec_dot(face->normal, corner), face->offset, tolerance);
    }
    assert_near(turned, TURN, 0.5);
    float highest = -FLT_MAX;
    for (uint32_t v = 0; v < polytope->vertex_count; ++v)
        highest = float_max(highest, vec_dot(face->normal, polytope->vertices[v]));
    assert_near(highest, face->offset, 0);
}

// Support in many directions also shows a lost tip, which is near the planes of all the faces that are left.
static void check_support(const Polytope *polytope, uint32_t count, double tolerance) {
    Random random = {count};
    for (uint32_t round = 0; round < 100; ++round) {
        Vec direction =
            round % 2 ? random_direction(&random) : polytope->faces[round / 2 % polytope->face_count].normal;
        float highest = -FLT_MAX;
        for (uint32_t i = 0; i < count; ++i)
            highest = float_max(highest, vec_dot(direction, points[i]));
        assert_near(polytope_height(polytope, direction), highest, tolerance);
    }
}

static void check_volume(const Hull *hull) {
    double volume = 0;
    assert_int_equal(hull->triangle_count, 2 * hull->polytope.vertex_count - 4);
    for (uint32_t t = 0; t < hull->triangle_count; ++t) {
        Precise p[3];
        for (uint32_t i = 0; i < 3; ++i)
            p[i] = precise_between(hull->solid.centre, hull->polytope.vertices[hull->triangles[3 * t + i]]);
        volume += precise_dot(p[0], precise_cross(p[1], p[2])) / 6;
    }
    assert_near(hull->solid.volume, volume, 2e-7 * volume);
    assert_true(hull->solid.inner_radius > 0);
}

static Counts check_hull(uint32_t count) {
    Geometry *geometry = must_make_hull(points, count);
    const Polytope *polytope = &((const Hull *)geometry)->polytope;
    double size = vec_length(vec_max(vec_abs(geometry->bounds.low), vec_abs(geometry->bounds.high)));
    double tolerance = fmin(2e-5, 1e-3 * size) + 4e-6 * size;
    check_topology(polytope);
    for (uint32_t f = 0; f < polytope->face_count; ++f)
        check_face(polytope, &polytope->faces[f], tolerance);
    check_support(polytope, count, tolerance);
    check_volume((const Hull *)geometry);
    Counts counts = {polytope->vertex_count, polytope->face_count};
    cn3_geometry_release(geometry);
    return counts;
}

static void expect_hull(uint32_t count, uint32_t vertex_count, uint32_t face_count) {
    Counts counts = check_hull(count);
    assert_int_equal(counts.vertices, vertex_count);
    assert_int_equal(counts.faces, face_count);
}

static void ring_points(Vec *ring, uint32_t count, double radius, float y) {
    for (uint32_t i = 0; i < count; ++i)
        ring[i] = (Vec){(float)(radius * cos(TURN * i / count)), y, (float)(radius * sin(TURN * i / count))};
}

static float round_to(float x, double steps) { return (float)(round(x * steps) / steps); }

static void round_points(uint32_t count, double steps) {
    for (Vec *point = points; point < points + count; ++point)
        *point = (Vec){round_to(point->x, steps), round_to(point->y, steps), round_to(point->z, steps)};
}

static void test_noisy_cubes_have_six_faces(void **state) {
    (void)state;
    Random random = {1};
    expect_hull(lattice_points(points, 16), 8, 6);
    for (uint32_t round = 0; round < 300; ++round) {
        uint32_t count = lattice_points(points, round < 5 ? 16 : 2 + round % 5);
        move_points(random_pose(&random, round % 3 ? 0 : pow(10, random_float(&random, 0, 4))), points, count);
        if (round % 2)
            round_points(count, 1e6);
        expect_hull(count, 8, 6);
    }
}

static void test_cylinders_and_cones_have_whole_caps(void **state) {
    (void)state;
    Random random = {2};
    static const uint32_t side_counts[] = {3, 5, 16, 100, 1000};
    for (uint32_t round = 0; round < 3 * COUNT_OF(side_counts); ++round) {
        uint32_t sides = side_counts[round / 3];
        Transform pose = round % 3 ? random_pose(&random, 1) : (Transform){.rotation = ROT_IDENTITY};
        ring_points(points, sides, 1, -1);
        ring_points(points + sides, sides, 1, 1);
        move_points(pose, points, 2 * sides);
        expect_hull(2 * sides, 2 * sides, sides + 2);
        points[sides] = transform_apply(pose, (Vec){0, 1, 0});
        expect_hull(sides + 1, sides + 1, sides + 1);
    }
}

static void test_most_points(void **state) {
    (void)state;
    Random random = {3};
    for (uint32_t i = 0; i < 4096; ++i)
        points[i] = random_direction(&random);
    assert_true(check_hull(4096).vertices > 4080);
    ring_points(points, 4095, 1, 0);
    move_points(random_pose(&random, 1), points, 4095);
    points[4095] = (Vec){3, 4, 5};
    check_hull(4096);
}

// Clouds, shells, lattices, cylinders and boxes with clusters for corners.
static Vec awkward_point(Random *random, uint32_t kind) {
    Vec point = random_vec(random, 1), rounded = {roundf(2 * point.x), roundf(2 * point.y), roundf(2 * point.z)};
    Vec corner = {copysignf(1, point.x), copysignf(1, point.y), copysignf(1, point.z)};
    switch (kind % 5) {
    case 0:
        return point;
    case 1:
        return random_direction(random);
    case 2:
        return rounded;
    case 3:
        return (Vec){cosf(4 * point.x), corner.y, sinf(4 * point.x)};
    default:
        return vec_add(corner, random_vec(random, pow(10, random_float(random, -8, -3))));
    }
}

static void test_awkward_points(void **state) {
    (void)state;
    Random random = {4};
    for (uint32_t round = 0; round < 600; ++round) {
        uint32_t count = 30 + random_below(&random, 270);
        float size = powf(10, random_float(&random, -3, 4)), thinnest = fmaxf(-3, log10f(1e-3f / size));
        Vec scale = vec_splat(size);
        scale.y *= round % 2 ? 1 : powf(10, random_float(&random, thinnest, 0));
        scale.z *= round % 3 ? 1 : powf(10, random_float(&random, thinnest, 0));
        for (uint32_t i = 0; i < count; ++i)
            points[i] = vec_mul(awkward_point(&random, round), scale);
        if (round % 7)
            move_points(random_pose(&random, size * pow(10, random_float(&random, -2, 1.9f))), points, count);
        if (round % 11 < 4)
            round_points(count, pow(10, 4 + round % 11));
        check_hull(count);
    }
}

// For the corner of the unit cube, x^2 has the mean 1/10 and x y has the mean 1/20.
static void test_tetrahedron_mass(void **state) {
    (void)state;
    Shape hull = MADE(hull, must_make_hull((Vec[]){{500, 0, 0}, {501, 0, 0}, {500, 2, 0}, {500, 0, 3}}, 4));
    Solid solid = shape_solid(&hull);
    const double square = 1 / 10.0 - 1 / 16.0, product = 1 / 20.0 - 1 / 16.0;
    const double inertia[] = {13 * square, 10 * square, 5 * square, -2 * product, -3 * product, -6 * product};
    assert_near(solid.volume, 1, 0);
    assert_true(vec_equal(solid.centre, (Vec){500.25f, 0.5f, 0.75f}));
    for (int i = 0; i < INERTIA_NUMBERS; ++i)
        assert_near(((const float *)&solid.inertia)[i], inertia[i], 3e-8);
    assert_near(solid.inner_radius, 6.0 / 7 / 4, 3e-8);
    cn3_geometry_release(hull.geometry);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_noisy_cubes_have_six_faces),
        cmocka_unit_test(test_cylinders_and_cones_have_whole_caps),
        cmocka_unit_test(test_most_points),
        cmocka_unit_test(test_awkward_points),
        cmocka_unit_test(test_tetrahedron_mass),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
