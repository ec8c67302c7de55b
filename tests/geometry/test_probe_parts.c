// Probes of shapes that have parts, against trying every pair of parts.
#include "geometry/grid/grid.h"
#include "geometry/parts.h"
#include "geometry/probe.h"
#include "geometry/scatter.h"
#include "geometry/shape_kinds.h"

typedef struct Leaves {
    Part parts[600];
    uint32_t count;
    Part whole;
} Leaves;

static void gather(void *context, const Part *part) {
    Leaves *leaves = context;
    Part whole = leaves->whole;
    Part placed = {part->shape, transform_mul(whole.pose, part->pose), whole.number + part->number};
    if (!shape_has_parts(&part->shape)) {
        leaves->parts[leaves->count++] = placed;
        return;
    }
    Beam everywhere = beam_at((Bounds){vec_splat(-1e6f), vec_splat(1e6f)});
    leaves->whole = placed;
    shape_assembly(&part->shape)->visit(&part->shape, &everywhere, gather, leaves);
    leaves->whole = whole;
}

static void list_leaves(const Shape *shape, Transform pose, Leaves *leaves) {
    leaves->count = 0;
    leaves->whole = (Part){.pose = pose};
    gather(leaves, &(Part){*shape, {.rotation = ROT_IDENTITY}, 0});
    assert_int_equal(leaves->count,
                     shape->type == SHAPE_GRID ? shape_grid(shape)->root->box_count : shape_part_count(shape));
}

// The least distance and fraction, of all pairs and of those that the probes name.
static bool check_pair(const Shape *a, const Shape *b, Transform pose, Vec motion) {
    static Leaves of_a, of_b;
    list_leaves(a, pose_at(vec_splat(0)), &of_a);
    list_leaves(b, pose, &of_b);
    Proximity near, part_near;
    Strike strike = {.fraction = 2}, part_strike;
    assert_true(shapes_are_within(a, b, pose, 100, &near));
    bool strikes = shapes_strike(a, b, pose, motion, &strike);
    float least = 100, first = 2;
    for (uint32_t i = 0; i < of_a.count * of_b.count; ++i) {
        const Part *one = &of_a.parts[i / of_b.count], *other = &of_b.parts[i % of_b.count];
        Transform between = transform_between(one->pose, other->pose);
        assert_true(shapes_are_within(&one->shape, &other->shape, between, 100, &part_near));
        least = fminf(least, part_near.distance);
        if (one->number == near.parts[0] && other->number == near.parts[1])
            assert_near(part_near.distance, near.distance, 1e-5);
        if (!shapes_strike(&one->shape, &other->shape, between, rot_unapply(one->pose.rotation, motion), &part_strike))
            continue;
        first = fminf(first, part_strike.fraction);
        if (strikes && !strike.starts_inside && one->number == strike.parts[0] && other->number == strike.parts[1]) {
            assert_near(vec_length(vec_sub(transform_apply(one->pose, part_strike.point), strike.point)), 0, 3e-3);
            assert_near(vec_dot(rot_apply(one->pose.rotation, part_strike.normal), strike.normal), 1, 1e-4);
        }
    }
    assert_near(near.distance, least, 1e-5);
    assert_near(vec_length(vec_sub(vec_add_scaled(near.point_a, near.normal, near.distance), near.point_b)), 0, 1e-5);
    assert_near(strike.fraction, first, 1e-4);
    return strikes;
}

static void parts_give_what_trying_them_all_does(void **state) {
    (void)state;
    Random random = {1};
    uint32_t hits = 0, casts = 0;
    for (uint32_t round = 0; round < 6 * KIND_COUNT * KIND_COUNT; ++round) {
        Shape a = resolved(make_kind(&random, (Kind)(round % KIND_COUNT)));
        Shape b = resolved(make_kind(&random, (Kind)(round / KIND_COUNT % KIND_COUNT)));
        if (shape_has_parts(&a) || shape_has_parts(&b)) {
            Transform pose = random_pose(&random, 4);
            hits += check_pair(&a, &b, pose, vec_add_scaled(random_vec(&random, 1), pose.position, -1.2f));
            ++casts;
        }
        CN(geometry_release)(a.geometry);
        CN(geometry_release)(b.geometry);
    }
    assert_between(hits, casts * 0.5, casts * 0.95);
}

static void assert_stops_rays(Random *random, const Shape *surface, Vec target) {
    Shape point = {.type = SHAPE_BALL};
    Vec steep = vec_add(random_vec(random, 0.3), vec_unit(1));
    Vec aways[] = {vec_unit(1), vec_scale(vec_unit(1), -64), steep, vec_scale(steep, 3000), vec_of(0.25f, 1, 0.25f)};
    for (size_t i = 0; i < COUNT_OF(aways); ++i) {
        Vec from = vec_add(target, aways[i]);
        Strike strike;
        assert_true(shapes_strike(surface, &point, pose_at(from), vec_scale(vec_sub(target, from), 2), &strike));
        assert_near(strike.fraction, 0.5, 2e-3);
    }
}

static void no_ray_slips_through_an_edge_or_a_corner(void **state) {
    (void)state;
    Random random = {2};
    static Leaves leaves;
    for (int round = 0; round < 6; ++round) {
        ShapeDef def = make_surface(&random, round % 2, MOST_SAMPLES, (cn_material_id){0});
        float stretch = (const float[]){1, 0.7f, 777.7f}[round / 2];
        def.scale = vec_of(stretch, 0.5f, stretch);
        Shape surface = resolved(def);
        list_leaves(&surface, pose_at(vec_splat(0)), &leaves);
        for (uint32_t i = 0; i < leaves.count * DIMENSION; ++i) {
            const Vec *corners = leaves.parts[i / DIMENSION].shape.corners;
            Vec corner = corners[i % DIMENSION], edge = vec_sub(corners[(i + 1) % DIMENSION], corner);
            Vec from_middle = vec_abs(vec_sub(corner, vec_of(8 * stretch, 0, 8 * stretch)));
            if (vec_least(vec_negate(from_middle)) > -7.5f * stretch) {
                assert_stops_rays(&random, &surface, corner);
                assert_stops_rays(&random, &surface, vec_add_scaled(corner, edge, 0.5f));
            }
        }
        CN(geometry_release)(surface.geometry);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parts_give_what_trying_them_all_does),
        cmocka_unit_test(no_ray_slips_through_an_edge_or_a_corner),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
