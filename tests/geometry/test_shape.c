// Shapes: their checks and hashes, and their bounds, reach and mass against brute force.
#include "geometry/making.h"

static const Vec UP = {.y = 1};

static ShapeDef ball(float radius) {
    ShapeDef def = CN(blank_shape)((ShapeDefType)DEF_BALL);
    def.radius = radius;
    return def;
}

static ShapeDef box(Vec half_extents) {
    ShapeDef def = CN(blank_shape)((ShapeDefType)DEF_BOX);
    def.half_extents = half_extents;
    return def;
}

static ShapeDef round_hull(Random *random, uint32_t count) {
    Vec points[256], centre = random_vec(random, 2);
    for (uint32_t i = 0; i < count; ++i)
        points[i] = vec_add(centre, random_direction(random));
    return CN(hull)(must_make_hull(points, count));
}

static void test_tables_match_names(void **state) {
    (void)state;
    CN(shape_type) type = 0;
    for (; shape_type_names[type]; ++type) {
        const FieldTable *table = shape_fields(type);
        assert_string_equal(table->name, shape_type_names[type]);
        // What a file may leave out is what the C functions give.
        ShapeDef blank = CN(blank_shape)(type), defaults;
        fields_set_defaults(table, &defaults);
        assert_int_equal(fields_compare(table, &blank, &defaults), 0);
    }
    assert_null(shape_fields(type));
}

static void test_check_names_the_member(void **state) {
    (void)state;
    const struct {
        ShapeDef shape;
        const char *message;
    } cases[] = {
        {ball(0), "radius is 0; must be in [0.0001, 1000000]"},
        {ball(NAN), "radius is NaN; must be finite"},
        {CN(capsule)(1, -1), "half_height is -1; must be in [0, 1000000]"},
        {box((Vec){.x = 1, .y = INFINITY}), "half_extents[1] is infinite; must be finite"},
        {CN(hull)(NULL), "geometry is NULL; must be a hull"},
        {{.type = 77}, "type is 77, which is not a shape type"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); ++i) {
        ShapeDef shape = cases[i].shape;
        cn_error error;
        assert_refusal(shape_check(&shape, &error), error, cases[i].message);
    }
}

static void test_unused_members_are_ignored(void **state) {
    (void)state;
    ShapeDef clean = CN(capsule)(1, 0), untidy = CN(capsule)(1, -0.0f), same_ball = ball(1), longer = CN(capsule)(1, 2);
    untidy.half_extents = vec_splat(NAN);
    untidy.geometry = (const Geometry *)&clean;
    assert_int_equal(shape_check(&clean, NULL), CN_OK);
    assert_int_equal(shape_check(&untidy, NULL), CN_OK);
    assert_memory_equal(&clean, &untidy, sizeof clean);
    assert_int_not_equal(shape_hash(&clean, 0), shape_hash(&same_ball, 0));
    assert_int_not_equal(shape_hash(&clean, 0), shape_hash(&longer, 0));
}

static void test_hash_follows_content(void **state) {
    (void)state;
    ShapeDef hulls[] = {round_hull(&(Random){1}, 9), round_hull(&(Random){1}, 9), round_hull(&(Random){2}, 9)};
    assert_int_equal(shape_hash(&hulls[0], 5), shape_hash(&hulls[1], 5));
    assert_int_not_equal(shape_hash(&hulls[0], 5), shape_hash(&hulls[2], 5));
    for (size_t i = 0; i < COUNT_OF(hulls); ++i)
        CN(geometry_release)(hulls[i].geometry);
}

// `core` holds the corners of the shape's core. Bounds and reach may be over the truth by `slack`.
static void check_extent(Random *random, ShapeDef def, const Vec *core, uint32_t count, double slack) {
    Shape shape = resolved(def);
    assert_true(shape_is_convex(&shape));
    Transform pose = random_pose(random, 3);
    Vec pivot = random_vec(random, 2);
    Bounds truth = {vec_splat(FLT_MAX), vec_splat(-FLT_MAX)}, bounds = shape_bounds(&shape, pose);
    float reach = 0;
    for (uint32_t i = 0; i < count; ++i) {
        Vec corner = transform_apply(pose, core[i]);
        truth = bounds_merge(truth, bounds_widen((Bounds){corner, corner}, shape.radius));
        reach = fmaxf(reach, vec_length(vec_sub(core[i], pivot)));
    }
    for (int axis = 0; axis < DIMENSION; ++axis) {
        assert_near(vec_axis(truth.low, axis) - vec_axis(bounds.low, axis), slack / 2, slack / 2 + 1e-5);
        assert_near(vec_axis(bounds.high, axis) - vec_axis(truth.high, axis), slack / 2, slack / 2 + 1e-5);
    }
    assert_near(shape_reach(&shape, pivot) - reach, slack / 2, slack / 2 + 1e-5);
}

static void test_bounds_and_reach(void **state) {
    (void)state;
    Random random = {3};
    for (uint32_t round = 0; round < 120; ++round) {
        Vec half = vec_add(random_vec(&random, 1), vec_splat(1.1f)), corners[8];
        uint32_t count = lattice_points(corners, 2);
        for (uint32_t i = 0; i < count; ++i)
            corners[i] = vec_mul(corners[i], half);
        check_extent(&random, box(half), corners, count, 0);
        check_extent(&random, ball(half.x), &(Vec){0}, 1, 0);
        check_extent(&random, CN(capsule)(half.x, half.y), (Vec[]){{.y = half.y}, {.y = -half.y}}, 2, 0);

        ShapeDef hull = round_hull(&random, 5 + round);
        CN(geometry_info) info = info_of(hull.geometry);
        check_extent(&random, hull, info.vertices, info.vertex_count, info.vertex_count <= 64 ? 0 : 1);
        CN(geometry_release)(hull.geometry);
    }
}

static bool is_inside(const Shape *shape, Vec point) {
    Vec core = vec_add_scaled(shape->half_extents, UP, shape->half_height);
    return vec_length(vec_max(vec_sub(vec_abs(point), core), vec_splat(0))) <= shape->radius;
}

// Sums the cells of a fine lattice.
static void check_solid(ShapeDef def, float inner_radius) {
    Shape shape = resolved(def);
    const uint32_t side = DIMENSION == 2 ? 600 : 80, count = (uint32_t)pow(side, DIMENSION);
    Vec half = shape_bounds(&shape, (Transform){.rotation = ROT_IDENTITY}).high;
    double inside = 0, sums[INERTIA_NUMBERS] = {0}, volume = 1;
    for (uint32_t cell = 0; cell < count; ++cell) {
        float axes[DIMENSION];
        for (uint32_t axis = 0, rest = cell; axis < DIMENSION; ++axis, rest /= side)
            axes[axis] = (float)(2 * (rest % side) + 1) / (float)side - 1;
        Vec point = vec_mul(vec_from_axes(axes), half);
        if (!is_inside(&shape, point))
            continue;
        Inertia part = inertia_of_point(point);
        for (int i = 0; i < INERTIA_NUMBERS; ++i)
            sums[i] += ((const float *)&part)[i];
        ++inside;
    }
    for (int axis = 0; axis < DIMENSION; ++axis)
        volume *= 2 * vec_axis(half, axis);
    Solid solid = shape_solid(&shape);
    assert_near(solid.volume, volume * inside / count, 0.004 * solid.volume);
    for (int i = 0; i < INERTIA_NUMBERS; ++i)
        assert_near(((const float *)&solid.inertia)[i], sums[i] / inside, 0.004 * fabs(sums[i] / inside) + 1e-6);
    assert_true(vec_equal(solid.centre, vec_splat(0)));
    assert_near(solid.inner_radius, inner_radius, 0);
}

static void test_solids(void **state) {
    (void)state;
    check_solid(ball(0.7f), 0.7f);
    check_solid(CN(capsule)(0.7f, 0), 0.7f);
    check_solid(CN(capsule)(0.5f, 0.8f), 0.5f);
    check_solid(box(vec_from_axes((float[]){0.5f, 0.25f, 2})), 0.25f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_tables_match_names),         cmocka_unit_test(test_check_names_the_member),
        cmocka_unit_test(test_unused_members_are_ignored), cmocka_unit_test(test_hash_follows_content),
        cmocka_unit_test(test_bounds_and_reach),           cmocka_unit_test(test_solids),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
