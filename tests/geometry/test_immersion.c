// The part of a shape that is under water, against rays through the shape and against formulas.
#include "geometry/compound.h"
#include "geometry/immersion/immersion.h"
#include "geometry/shape_kinds.h"
#include "geometry/shape_oracle.h"

#include DIMENSION_FILE(geometry, floaters.h)

static HalfSpace level_at(float y) { return (HalfSpace){vec_unit(1), y}; }
static HalfSpace opposite(HalfSpace space) { return (HalfSpace){vec_negate(space.normal), -space.offset}; }
static Immersion below(const Shape *shape, Transform pose, HalfSpace space) {
    return shape_immersion(shape, pose, &space, 1);
}
static Vec moment_of(Immersion part) { return vec_scale(part.centre, part.volume); }

// Both the volume and the moment, as shares of `whole`.
static void assert_alike(Immersion found, Immersion expected, double whole, double tolerance) {
    assert_near(found.volume / whole, expected.volume / whole, tolerance);
    assert_near(vec_length(vec_sub(moment_of(found), moment_of(expected))) / whole, 0, tolerance);
}

static Immersion sum_of(Immersion a, Immersion b) {
    float volume = a.volume + b.volume;
    return (Immersion){volume, vec_scale(vec_add(moment_of(a), moment_of(b)), volume > 0 ? 1 / volume : 0)};
}

enum { FAT_BOX = KIND_COUNT, FAT_HULL, STRETCHED_HULL, FIRST_ROUNDED_OWN, SECOND_ROUNDED_OWN, VARIETY_COUNT };

// The caller releases its geometry.
static Shape make_variety(Random *random, int variety) {
    static const Kind kinds[] = {KIND_BOX, KIND_HULL, KIND_HULL, KIND_FIRST_OWN, KIND_SECOND_OWN};
    ShapeDef def = make_kind(random, variety < KIND_COUNT ? (Kind)variety : kinds[variety - KIND_COUNT]);
    if (variety == STRETCHED_HULL)
        def.scale = vec_within(random, 0.5f, 1.5f);
    else if (variety >= KIND_COUNT)
        def.rounding = random_float(random, 0.2f, 0.6f);
    return resolved(def);
}

static bool has_flat_faces(const Shape *shape) {
    return shape->radius == 0 && (shape->type == SHAPE_BOX || shape->type == SHAPE_HULL);
}

// A plane that cuts the shape, or nearly.
static HalfSpace plane_through(Random *random, const Shape *shape, Transform pose) {
    Vec normal = random_direction(random);
    float offset = vec_dot(normal, transform_apply(pose, shape_solid(shape).centre));
    return (HalfSpace){normal, offset + random_float(random, -0.5f, 0.5f)};
}

// ---- An independent measure: a convex shape as thin cones from its centre ----

enum { RAY_COUNT = DIMENSION == 2 ? 2000 : 40000 };

typedef struct Star {
    Vec centre, directions[RAY_COUNT];
    double lengths[RAY_COUNT];
} Star;

// The distance to a convex shape is convex along a ray, so secants from outside close in on the surface from outside.
static double length_of_ray(const Shape *shape, Vec from, Vec direction) {
    double far = 4, far_gap = oracle_distance(shape, vec_add_scaled(from, direction, (float)far));
    double near = far - far_gap;
    for (int step = 0; step < 30; ++step) {
        double gap = oracle_distance(shape, vec_add_scaled(from, direction, (float)near));
        if (gap < 2e-6 || gap >= far_gap)
            break;
        double next = near - gap * (far - near) / (far_gap - gap);
        far = near, far_gap = gap, near = next;
    }
    return near;
}

static void measure_star(Star *star, const Shape *shape) {
    star->centre = shape_solid(shape).centre;
    for (int i = 0; i < RAY_COUNT; ++i) {
        double height = DIMENSION == 2 ? 0 : 1 - (2 * i + 1.0) / RAY_COUNT, across = sqrt(1 - height * height);
        double angle = TURN * i * (DIMENSION == 2 ? 1.0 / RAY_COUNT : 0.6180339887498949);
        star->directions[i] = vec_of((float)(across * cos(angle)), (float)(across * sin(angle)), (float)height);
        star->lengths[i] = length_of_ray(shape, star->centre, star->directions[i]);
    }
}

static Immersion star_immersion(const Star *star, Transform pose, const HalfSpace *spaces, uint32_t count) {
    double volume = 0, spread = TURN * (DIMENSION - 1) / RAY_COUNT;
    Precise moment = {0};
    Vec centre = transform_apply(pose, star->centre);
    for (int i = 0; i < RAY_COUNT; ++i) {
        Vec direction = rot_apply(pose.rotation, star->directions[i]);
        double from = 0, to = star->lengths[i];
        for (uint32_t k = 0; k < count; ++k) {
            double rate = vec_dot(spaces[k].normal, direction);
            double at = (spaces[k].offset - vec_dot(spaces[k].normal, centre)) / rate;
            *(rate > 0 ? &to : &from) = rate > 0 ? fmin(to, at) : fmax(from, at);
        }
        if (from >= to)
            continue;
        volume += spread * (pow(to, DIMENSION) - pow(from, DIMENSION)) / DIMENSION;
        double lever = spread * (pow(to, DIMENSION + 1) - pow(from, DIMENSION + 1)) / (DIMENSION + 1);
        moment = precise_add(moment, precise_scale(precise_from(direction), lever));
    }
    return (Immersion){(float)volume, vec_add(centre, precise_round(precise_scale(moment, 1 / (volume + 1e-30))))};
}

static void convex_shapes_agree_with_rays(void **state) {
    (void)state;
    static Star star;
    Random random = {1};
    for (int variety = 0; variety < VARIETY_COUNT; ++variety) {
        Shape shape = make_variety(&random, variety);
        float whole = shape_solid(&shape).volume;
        if (shape_is_convex(&shape) && whole > 0) {
            measure_star(&star, &shape);
            for (uint32_t trial = 0; trial < 40; ++trial) {
                Transform pose = random_pose(&random, 0.2);
                HalfSpace spaces[MAX_HALF_SPACES];
                uint32_t count = trial % 2 ? 1 : 2 + trial / 2 % (MAX_HALF_SPACES - 1);
                for (uint32_t i = 0; i < count; ++i) {
                    spaces[i] = plane_through(&random, &shape, pose);
                    spaces[i].offset += 0.05f * (float)(count - 1);
                }
                assert_alike(shape_immersion(&shape, pose, spaces, count), star_immersion(&star, pose, spaces, count),
                             whole, count == 1 || has_flat_faces(&shape) ? 1e-3 : 1e-2);
            }
        }
        CN(geometry_release)(shape.geometry);
    }
}

static void a_shape_that_is_wholly_in_or_out_is_its_solid_or_nothing(void **state) {
    (void)state;
    Random random = {2};
    for (int trial = 0; trial < 10 * VARIETY_COUNT; ++trial) {
        Shape shape = make_variety(&random, trial % VARIETY_COUNT);
        Solid solid = shape_solid(&shape);
        Transform pose = random_pose(&random, 1);
        Bounds bounds = bounds_widen(shape_bounds(&shape, pose), 1e-5f);
        HalfSpace spaces[] = {level_at(bounds.high.y), {vec_unit(0), bounds.high.x}, opposite(level_at(bounds.low.y))};
        Immersion all = shape_immersion(&shape, pose, spaces, 3);
        assert_true(all.volume == solid.volume);
        assert_true(vec_equal(all.centre, solid.volume > 0 ? transform_apply(pose, solid.centre) : vec_splat(0)));
        assert_true(below(&shape, pose, level_at(bounds.low.y)).volume == 0);
        if (solid.volume == 0)
            assert_true(below(&shape, pose, level_at(0.5f * (bounds.low.y + bounds.high.y))).volume == 0);
        CN(geometry_release)(shape.geometry);
    }
}

// Two regions side by side, and a third beneath them both.
static void touching_regions_share_a_shape_out(void **state) {
    (void)state;
    Random random = {3};
    for (int trial = 0; trial < 20 * VARIETY_COUNT; ++trial) {
        Shape shape = make_variety(&random, trial % VARIETY_COUNT);
        Transform pose = random_pose(&random, 0.3);
        HalfSpace top = level_at(random_float(&random, -0.4f, 1.5f)), wall = {vec_unit(0), 0};
        HalfSpace floor = level_at(top.offset - random_float(&random, 0.1f, 2));
        Immersion left = shape_immersion(&shape, pose, (HalfSpace[]){top, opposite(floor), wall}, 3);
        Immersion right = shape_immersion(&shape, pose, (HalfSpace[]){top, opposite(floor), opposite(wall)}, 3);
        assert_alike(sum_of(sum_of(left, right), below(&shape, pose, floor)), below(&shape, pose, top),
                     shape_solid(&shape).volume + 1e-9, 2e-5);
        CN(geometry_release)(shape.geometry);
    }
}

// No step of a slow turn and descent changes the volume by much more than the steps beside it do.
static void it_is_continuous_in_the_pose(void **state) {
    (void)state;
    Random random = {4};
    for (int variety = 0; variety < VARIETY_COUNT; ++variety) {
        Shape shape = make_variety(&random, variety);
        float whole = shape_solid(&shape).volume, volumes[3] = {0};
        Spin turn = scatter_turn(&random, 3);
        for (int step = -1000; whole > 0 && step <= 1000; ++step) {
            float time = (float)step / 1000;
            // A grid's base is at its origin, and a face that sinks while it is level makes a true kink.
            float height = shape.type == SHAPE_GRID ? -0.1f : 0;
            Transform pose = {vec_of(0, height - 1.5f * time, 0), rot_from_turn(spin_scale(turn, time))};
            volumes[0] = volumes[1], volumes[1] = volumes[2], volumes[2] = below(&shape, pose, level_at(0)).volume;
            if (step > -999)
                assert_near((volumes[0] - 2 * volumes[1] + volumes[2]) / whole, 0, 5e-4);
        }
        CN(geometry_release)(shape.geometry);
    }
}

static void an_upright_shape_is_lifted_along_its_axis(void **state) {
    (void)state;
    Random random = {5};
    const int varieties[] = {KIND_BALL, KIND_CAPSULE, KIND_TAPER, KIND_BOX, KIND_ROUNDED_BOX, SECOND_ROUNDED_OWN};
    for (uint32_t trial = 0; trial < 20 * COUNT_OF(varieties); ++trial) {
        Shape shape = make_variety(&random, varieties[trial % COUNT_OF(varieties)]);
        Bounds bounds = shape_bounds(&shape, pose_at(vec_splat(0)));
        Immersion part =
            below(&shape, pose_at(vec_splat(0)), level_at(random_float(&random, bounds.low.y + 0.01f, bounds.high.y)));
        assert_true(part.volume > 0);
        assert_near(vec_length(vec_mul(part.centre, vec_of(1, 0, 1))), 0, 2e-6);
    }
}

static void balls_and_boxes_follow_their_formulas(void **state) {
    (void)state;
    Shape ball = ball_of(2), box = box_of(vec_of(2, 0.5f, 1));
    for (int power = 0; power <= 20; ++power) {
        double depth = 0.001 * pow(1.5, power);
        double volume = DIMENSION == 2 ? 4 * acos(1 - depth / 2) - (2 - depth) * sqrt(depth * (4 - depth))
                                       : TURN / 6 * depth * depth * (6 - depth);
        double drop =
            DIMENSION == 2 ? 2 * pow(depth * (4 - depth), 1.5) / (3 * volume) : 0.75 * pow(4 - depth, 2) / (6 - depth);
        Immersion cap = below(&ball, pose_at(vec_splat(0)), level_at((float)(depth - 2)));
        assert_near(cap.volume / volume, 1, 1e-5 + 4e-7 / depth);
        assert_near(cap.centre.y, -drop, 1e-5);
    }
    // A wall-sided hull of beam b and draught d, heeled: its centre of buoyancy moves b^2 / 12 d times the tangent.
    Immersion heeled = below(&box, pose_at(vec_splat(0)), (HalfSpace){vec_direction(vec_of(-0.1f, 1, 0)), 0});
    assert_near(heeled.volume, 2 * (DIMENSION - 1), 1e-6);
    assert_near(heeled.centre.x, 16 / 6.0 * 0.1, 1e-6);
    assert_near(heeled.centre.y, -0.25 + 16 / 6.0 * 0.01 / 2, 1e-6);
    // A corner is a simplex.
    Vec normal = vec_direction(vec_splat(1)), corner = vec_negate(box.half_extents);
    Immersion tip = below(&box, pose_at(vec_splat(0)), (HalfSpace){normal, vec_dot(normal, corner) + 0.01f * normal.x});
    assert_near(tip.volume / (DIMENSION == 2 ? 1e-4 / 2 : 1e-6 / 6), 1, 2e-4);
    assert_near(vec_length(vec_sub(tip.centre, vec_add(corner, vec_splat(0.01f / (DIMENSION + 1))))), 0, 1e-6);
}

// An L, as a closed mesh wound either way and as a stretched compound in a compound, is the sum of two boxes.
static void meshes_and_compounds_are_the_sum_of_their_boxes(void **state) {
    (void)state;
    Random random = {6};
    const Vec halves[] = {vec_of(1, 0.5f, 0.5f), vec_splat(0.5f)};
    const Vec middles[] = {vec_of(1, 0.5f, 0), vec_of(0.5f, 1.5f, 0)};
    ChildDef children[2] = {CN(child_defaults)(), CN(child_defaults)()}, outer = CN(child_defaults)();
    for (int i = 0; i < 2; ++i) {
        children[i].shape = make_kind(&random, KIND_BOX);
        children[i].shape.half_extents = halves[i], children[i].offset = middles[i];
    }
    Geometry *inner, *nested;
    assert_int_equal(CN(compound_create)(children, 2, NULL, &inner, NULL), CN_OK);
    outer.shape = CN(compound)(inner);
    assert_int_equal(CN(compound_create)(&outer, 1, NULL, &nested, NULL), CN_OK);
    ShapeDef defs[] = {closed_ell(false), closed_ell(true), CN(compound)(nested)};
    for (uint32_t trial = 0; trial < 300; ++trial) {
        ShapeDef def = defs[trial % 3];
        def.scale = vec_within(&random, 0.5f, 1.5f);
        Shape shape = resolved(def);
        Transform pose = random_pose(&random, 0.3);
        HalfSpace spaces[3];
        uint32_t count = 1 + random_below(&random, 3);
        for (uint32_t i = 0; i < count; ++i)
            spaces[i] = plane_through(&random, &shape, pose);
        Immersion sum = {0};
        for (int i = 0; i < 2; ++i) {
            Shape box = box_of(vec_mul(halves[i], def.scale));
            sum = sum_of(sum, shape_immersion(&box, transform_mul(pose, pose_at(vec_mul(middles[i], def.scale))),
                                              spaces, count));
        }
        assert_alike(shape_immersion(&shape, pose, spaces, count), sum, shape_solid(&shape).volume, 2e-5);
    }
    CN(geometry_release)(inner);
    for (int i = 0; i < 3; ++i)
        CN(geometry_release)(defs[i].geometry);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(convex_shapes_agree_with_rays),
        cmocka_unit_test(a_shape_that_is_wholly_in_or_out_is_its_solid_or_nothing),
        cmocka_unit_test(touching_regions_share_a_shape_out),
        cmocka_unit_test(it_is_continuous_in_the_pose),
        cmocka_unit_test(an_upright_shape_is_lifted_along_its_axis),
        cmocka_unit_test(balls_and_boxes_follow_their_formulas),
        cmocka_unit_test(meshes_and_compounds_are_the_sum_of_their_boxes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
