// The mass of meshes, closed and open, against closed forms.
#include "geometry/making.h"

#include "geometry/3d/terrain.h"

enum { MAX_TRIANGLES = 20000 };

// Every triangle has vertices of its own.
static Vec vertices[MAX_TRIANGLES][3];
static uint32_t triangle_count;

typedef enum Winding { OUTWARD, INWARD, MIXED } Winding;

static void add_triangle(Vec a, Vec b, Vec c, Winding winding) {
    bool is_turned = winding == MIXED ? triangle_count * 7 % 5 < 2 : winding == INWARD;
    memcpy(vertices[triangle_count++], (Vec[]){a, is_turned ? c : b, is_turned ? b : c}, sizeof vertices[0]);
}

static void add_quad(Vec a, Vec b, Vec c, Vec d, Winding winding) {
    add_triangle(a, b, c, winding);
    add_triangle(a, c, d, winding);
}

// Its top comes last.
static void add_box(Vec centre, Vec half, Winding winding) {
    static const int faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 6, 7, 3}};
    Vec at[8];
    lattice_points(at, 2);
    for (int i = 0; i < 8; ++i)
        at[i] = vec_add(centre, vec_mul(at[i], half));
    for (int i = 0; i < 6; ++i)
        add_quad(at[faces[i][0]], at[faces[i][1]], at[faces[i][2]], at[faces[i][3]], winding);
}

static cn_status make_mesh(const cn_allocator *allocator, Geometry **mesh, cn_error *error) {
    static uint32_t indices[3 * MAX_TRIANGLES];
    for (uint32_t i = 0; i < 3 * triangle_count; ++i)
        indices[i] = i;
    return cn3_mesh_create((const Vec *)vertices, 3 * triangle_count, indices, triangle_count, allocator, mesh, error);
}

// Of the triangles so far, which it then forgets.
static Solid weigh(Vec scale) {
    Geometry *mesh;
    assert_int_equal(make_mesh(NULL, &mesh, NULL), CN_OK);
    Shape shape = resolved(stretched(cn3_mesh(mesh), scale));
    Solid solid = shape_solid(&shape);
    cn3_geometry_release(mesh);
    triangle_count = 0;
    return solid;
}

static void assert_solid(Solid solid, double volume, Vec centre, Inertia inertia, double tolerance) {
    double size = inertia.xx + inertia.yy + inertia.zz;
    assert_near(solid.volume, volume, tolerance * volume);
    assert_near(vec_length(vec_sub(solid.centre, centre)), 0, tolerance * sqrt(size));
    Inertia error = inertia_add(solid.inertia, inertia_scale(inertia, -1));
    for (uint32_t axis = 0; axis < 3; ++axis)
        assert_near(vec_length(inertia_apply(error, vec_unit(axis))), 0, tolerance * size);
    assert_true(solid.inner_radius > 0);
}

static Inertia box_inertia(Vec half) {
    Vec square = vec_scale(vec_mul(half, half), 1.0f / 3);
    return (Inertia){square.y + square.z, square.x + square.z, square.x + square.y, 0, 0, 0};
}

static void a_box_of_any_winding_pose_and_scale(void **state) {
    (void)state;
    Random random = {1};
    for (uint32_t round = 0; round < 120; ++round) {
        Vec half = vec_add(vec_splat(1.1f), random_vec(&random, 1)), scale = scale_for_round(&random, round, 20);
        Transform pose = random_pose(&random, 10);
        pose.rotation = round % 4 < 2 ? pose.rotation : ROT_IDENTITY;
        add_box(vec_splat(0), half, (Winding)(round % 3));
        move_points(pose, (Vec *)vertices, 3 * triangle_count);
        half = vec_mul(half, scale);
        Solid solid = weigh(scale);
        assert_solid(solid, 8.0 * half.x * half.y * half.z, vec_mul(pose.position, scale),
                     inertia_rotate(box_inertia(half), pose.rotation), 3e-5);
        assert_true(solid.inner_radius <= 1.5f * vec_least(half));
        assert_true(round % 4 > 1 || solid.inner_radius >= 0.49f * vec_least(half));
    }
}

// Its corners are the origin and a point on each axis, so that no product of inertia is zero.
static void a_stretched_tetrahedron(void **state) {
    (void)state;
    const Vec o = {0, 0, 0}, x = {1, 0, 0}, y = {0, 1, 0}, z = {0, 0, 1};
    add_triangle(o, y, x, MIXED), add_triangle(o, z, y, MIXED), add_triangle(o, x, z, MIXED);
    add_triangle(x, y, z, MIXED);
    const float a = 2, b = 3, c = 5;
    Inertia inertia = {3 * (b * b + c * c), 3 * (a * a + c * c), 3 * (a * a + b * b), a * b, a * c, b * c};
    assert_solid(weigh((Vec){a, b, c}), a * b * c / 6, (Vec){a / 4, b / 4, c / 4}, inertia_scale(inertia, 1.0f / 80),
                 1e-6);
}

enum { STEPS = 96 };

static Vec on_torus(uint32_t i, uint32_t j) {
    double around = TURN * (i % STEPS) / STEPS, through = TURN * (j % STEPS) / STEPS, arm = 2 + 0.5 * cos(through);
    return (Vec){(float)(arm * cos(around)), (float)(0.5 * sin(through)), (float)(arm * sin(around))};
}

static void a_torus(void **state) {
    (void)state;
    for (uint32_t i = 0; i < STEPS; ++i)
        for (uint32_t j = 0; j < STEPS; ++j)
            add_quad(on_torus(i, j), on_torus(i + 1, j), on_torus(i + 1, j + 1), on_torus(i, j + 1), MIXED);
    Solid solid = weigh(vec_splat(1));
    float across = 4.0f / 2 + 5 * 0.25f / 8, along = 4 + 3 * 0.25f / 4;
    assert_solid(solid, TURN * TURN / 2 * 2 * 0.25, vec_splat(0), (Inertia){across, along, across, 0, 0, 0}, 2e-3);
    assert_true(solid.inner_radius > 0.25f && solid.inner_radius <= 0.5f);
}

static void a_skin_wound_against_the_one_round_it_is_a_cavity(void **state) {
    (void)state;
    for (Winding outer = OUTWARD; outer <= INWARD; ++outer) {
        add_box(vec_splat(0), vec_splat(1), outer == OUTWARD ? INWARD : OUTWARD);
        add_box(vec_splat(0), vec_splat(2), outer);
        Inertia inertia =
            inertia_add(inertia_scale(box_inertia(vec_splat(2)), 64), inertia_scale(box_inertia(vec_splat(1)), -8));
        assert_solid(weigh(vec_splat(1)), 56, vec_splat(0), inertia_scale(inertia, 1.0f / 56), 1e-6);

        add_box(vec_splat(0), vec_splat(1), outer == OUTWARD ? INWARD : OUTWARD);
        add_box(vec_splat(0), vec_splat(2), outer);
        add_box((Vec){0.25f, 0, 0}, vec_splat(0.5f), outer);
        assert_near(weigh(vec_splat(1)).volume, 57, 1e-4);
    }
}

static void skins_that_are_apart_or_touch_add_up_however_each_is_wound(void **state) {
    (void)state;
    const Vec offsets[] = {{0, 5, 0}, {2, 2, 2}, {2, 2, 0}, {0, 2, 0}};
    for (uint32_t round = 0; round < 11; ++round) {
        Vec offset = offsets[round / 3];
        add_box(vec_splat(0), vec_splat(1), round < 9 ? OUTWARD : (Winding)(round % 3));
        add_box(offset, vec_splat(1), (Winding)(round % 3));
        Vec middle = vec_scale(offset, 0.5f);
        assert_solid(weigh(vec_splat(1)), 16, middle, inertia_add(box_inertia(vec_splat(1)), inertia_of_point(middle)),
                     1e-6);
    }
    add_box(vec_splat(0), vec_splat(1), INWARD);
    add_box((Vec){0, 5, 0}, vec_splat(2), OUTWARD);
    assert_near(weigh(vec_splat(1)).volume, 72, 1e-4);
}

static void a_tall_pile_of_skins_adds_up(void **state) {
    (void)state;
    for (uint32_t i = 0; i < 1600; ++i)
        add_box((Vec){0, 3 * (float)i, 0}, vec_splat(1), (Winding)(i % 3));
    assert_near(weigh(vec_splat(1)).volume, 8 * 1600, 1e-3);
}

static void triangles_without_area_may_close_a_crack(void **state) {
    (void)state;
    add_box(vec_splat(0), vec_splat(1), OUTWARD);
    --triangle_count;
    Vec a = vertices[triangle_count][0], b = vertices[triangle_count][1], c = vertices[triangle_count][2];
    Vec middle = vec_scale(vec_add(a, b), 0.5f);
    add_triangle(a, middle, c, OUTWARD), add_triangle(middle, b, c, OUTWARD), add_triangle(a, b, middle, OUTWARD);
    add_triangle(a, a, b, OUTWARD), add_triangle(c, c, c, OUTWARD);
    starve(make_mesh);
    assert_solid(weigh(vec_splat(1)), 8, vec_splat(0), box_inertia(vec_splat(1)), 1e-6);
}

// Five squares of side 2. Each has a mean square of 1/3 along its own two axes, and of 1 along the third.
static void a_box_with_no_top_is_a_shell(void **state) {
    (void)state;
    add_box(vec_splat(0), vec_splat(1), OUTWARD);
    triangle_count -= 2;
    float level = 3.0f / 5, upright = 7.0f / 15 - 0.2f * 0.2f;
    Inertia inertia = {level + upright, 2 * level, level + upright, 0, 0, 0};
    assert_solid(weigh(vec_splat(3)), 0, (Vec){0, -0.6f, 0}, inertia_scale(inertia, 9), 1e-6);
}

static void a_sheet_with_two_faces_is_a_shell(void **state) {
    (void)state;
    Transform pose = random_pose(&(Random){2}, 3);
    for (Winding winding = OUTWARD; winding <= INWARD; ++winding)
        add_quad((Vec){-1, 0, -2}, (Vec){-1, 0, 2}, (Vec){1, 0, 2}, (Vec){1, 0, -2}, winding);
    move_points(pose, (Vec *)vertices, 3 * triangle_count);
    assert_solid(weigh(vec_splat(1)), 0, pose.position, inertia_rotate(box_inertia((Vec){1, 0, 2}), pose.rotation),
                 1e-5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_of_any_winding_pose_and_scale),
        cmocka_unit_test(a_stretched_tetrahedron),
        cmocka_unit_test(a_torus),
        cmocka_unit_test(a_skin_wound_against_the_one_round_it_is_a_cavity),
        cmocka_unit_test(skins_that_are_apart_or_touch_add_up_however_each_is_wound),
        cmocka_unit_test(a_tall_pile_of_skins_adds_up),
        cmocka_unit_test(triangles_without_area_may_close_a_crack),
        cmocka_unit_test(a_box_with_no_top_is_a_shell),
        cmocka_unit_test(a_sheet_with_two_faces_is_a_shell),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
