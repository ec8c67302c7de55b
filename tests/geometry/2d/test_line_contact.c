// Contacts and sweeps against chains and height fields, against brute force over their segments.
#include "cairn/cairn2d.h"
#include "geometry/2d/brute_force.h"
#include "geometry/collide.h"
#include "geometry/parts.h"

#define MARGIN 0.02f
#define SLOP 0.005f

enum { POINTS = 41 };

// One line of hills as both kinds of shape.
typedef struct Ground {
    Vec points[POINTS];
    Shape chain, field;
} Ground;

static void scatter_ground(Random *random, Ground *ground) {
    const float roughness[] = {0, 0.01f, 0.1f, 1, 3};
    float heights[POINTS], cell = random_float(random, 0.1f, 1), rise = cell * roughness[random_below(random, 5)];
    Vec scale = scatter_vec(random, 0.7f, 1.5f);
    for (int i = 0; i < POINTS; ++i) {
        heights[i] = random_float(random, -rise, rise);
        ground->points[i] = (Vec){(float)i * cell, heights[i]};
    }
    Geometry *chain, *field;
    assert_int_equal(cn2_chain_create(ground->points, POINTS, false, NULL, &chain, NULL), CN_OK);
    cn2_height_field_def def = {sizeof def, POINTS, cell, heights, NULL, NULL};
    assert_int_equal(cn2_height_field_create(&def, NULL, &field, NULL), CN_OK);
    ground->chain = MADE(chain, chain), ground->field = MADE(height_field, field);
    ground->chain.scale = ground->field.scale = scale;
    for (int i = 0; i < POINTS; ++i)
        ground->points[i] = vec_mul(ground->points[i], scale);
}

static void release_all(const Ground *ground, const Shape *shape) {
    cn2_geometry_release(ground->chain.geometry);
    cn2_geometry_release(ground->field.geometry);
    cn2_geometry_release(shape->geometry);
}

// Anything over a metre counts as a metre.
static double distance_from(const Ground *ground, const Shape *shape, Transform pose) {
    static Outline segment, outline;
    trace_outline(&outline, shape, pose);
    Bounds near = bounds_widen(shape_bounds(shape, pose), 1);
    double least = 1;
    for (const Vec *p = ground->points; p + 1 < ground->points + POINTS; ++p) {
        if (!bounds_overlap(near, (Bounds){vec_min(p[0], p[1]), vec_max(p[0], p[1])}))
            continue;
        trace_outline(&segment, &(Shape){.type = SHAPE_FACET, .corners = {p[0], p[1]}}, pose_at(vec_splat(0)));
        least = fmin(least, signed_distance(&segment, &outline));
    }
    return least;
}

// Brings a shape in from above or below until it is about `gap` away.
static Transform bring_near(Random *random, const Ground *ground, const Shape *shape, float gap) {
    float side = random_below(random, 2) ? 1 : -1;
    Transform pose = {{random_float(random, 0, ground->points[POINTS - 1].x), 7 * side}, scatter_rotation(random)};
    for (int round = 0; round < 40; ++round) {
        float room = (float)distance_from(ground, shape, pose) - gap;
        if (room < 1e-4f)
            break;
        pose.position.y -= side * room;
    }
    return pose;
}

static float least_gap(const Patch *patches, uint32_t count, Vec motion) {
    float least = FLT_MAX;
    for (const Patch *patch = patches; patch < patches + count; ++patch)
        for (uint32_t i = 0; i < patch->point_count; ++i)
            least = float_min(least, patch->points[i].separation + vec_dot(motion, patch->normal));
    return least;
}

static void contacts_match_brute_force(void **state) {
    (void)state;
    Random random = {1};
    const Shape dot = {.type = SHAPE_BALL};
    for (int trial = 0; trial < 2500; ++trial) {
        Ground ground;
        scatter_ground(&random, &ground);
        Shape shape = scatter_flat(&random);
        Transform pose =
            bring_near(&random, &ground, &shape, random_float(&random, trial % 2 ? -0.4f * SLOP : 0, 0.015f));
        // Two shapes with no thickness rest half a slop apart.
        double skin = shape.type == SHAPE_FACET && shape.radius == 0 ? 0.5 * SLOP : 0;
        double truth = distance_from(&ground, &shape, pose) - skin;
        for (int kind = 0; kind < 2; ++kind) {
            Approach approach = {kind ? &ground.field : &ground.chain, &shape, pose, vec_splat(0), MARGIN, SLOP};
            Patch patches[MAX_PATCHES];
            float clearance;
            uint32_t count = collide(&approach, &(TouchCache){0}, patches, &clearance);
            if (count == 0)
                assert_true(truth > MARGIN - 1e-4 && clearance <= truth + 1e-5);
            else if (truth < MARGIN)
                assert_near(least_gap(patches, count, vec_splat(0)), truth, 0.2 * SLOP);
            for (const Patch *patch = patches; patch < patches + count; ++patch) {
                assert_near(vec_length(patch->normal), 1, 1e-5);
                for (const PatchPoint *point = patch->points; point < patch->points + patch->point_count; ++point) {
                    Vec foot = vec_add_scaled(point->position, patch->normal, -point->separation);
                    assert_between(distance_from(&ground, &dot, pose_at(foot)), 0, MARGIN + SLOP);
                    assert_between(point->separation, truth - MARGIN, MARGIN);
                }
            }
        }
        release_all(&ground, &shape);
    }
}

static void a_miss_is_not_deflected_and_a_hit_is_met(void **state) {
    (void)state;
    Random random = {2};
    int misses = 0, hits = 0;
    for (int trial = 0; trial < 2500; ++trial) {
        Ground ground;
        scatter_ground(&random, &ground);
        Shape shape = scatter_flat(&random);
        Transform pose = bring_near(&random, &ground, &shape, random_float(&random, 0.03f, 0.3f));
        Approach approach = {
            trial % 2 ? &ground.field : &ground.chain, &shape, pose, scatter_vec(&random, -1, 1), MARGIN, SLOP};
        Patch patches[MAX_PATCHES];
        float clearance, travelled = 0;
        uint32_t count = collide(&approach, &(TouchCache){0}, patches, &clearance);
        double nearest = 1;
        while (travelled < 1 && nearest > -SLOP) {
            double distance = distance_from(&ground, &shape, pose);
            nearest = fmin(nearest, distance);
            travelled += float_max((float)distance - MARGIN, 0.001f) / vec_length(approach.motion);
            pose.position = vec_add_scaled(approach.pose.position, approach.motion, travelled);
        }
        if (nearest > SLOP)
            assert_true(++misses && least_gap(patches, count, approach.motion) >= 0);
        else if (nearest <= -SLOP)
            assert_true(++hits && least_gap(patches, count, approach.motion) < 0);
        release_all(&ground, &shape);
    }
    assert_true(misses > 500 && hits > 500);
}

static void sweeps_stop_at_their_depth(void **state) {
    (void)state;
    Random random = {3};
    for (int trial = 0; trial < 1000; ++trial) {
        Ground ground;
        scatter_ground(&random, &ground);
        Shape shape = scatter_flat(&random);
        Solid solid = shape_solid(&shape);
        Transform pose = bring_near(&random, &ground, &shape, 0.2f);
        Passage passage = {&shape,
                           pose,
                           transform_apply(pose, solid.centre),
                           scatter_vec(&random, -3, 3),
                           scatter_turn(&random, 3),
                           0.5f * solid.inner_radius,
                           SLOP};
        float fraction = passage.depth > 0 ? sweep(trial % 2 ? &ground.field : &ground.chain, &passage, 1) : 0;
        double distance = 0;
        for (int step = 1; step <= 20; ++step) {
            float now = fraction * (float)step / 20;
            Rot turn = rot_from_turn(passage.turn * now);
            Vec position = vec_add(vec_add_scaled(passage.pivot, passage.motion, now),
                                   rot_apply(turn, vec_sub(pose.position, passage.pivot)));
            distance = distance_from(&ground, &shape, (Transform){position, rot_mul(turn, pose.rotation)});
            assert_between(distance, -passage.depth - 0.2 * SLOP, 1);
        }
        assert_true(fraction == 1 || passage.depth == 0 || distance < SLOP);
        release_all(&ground, &shape);
    }
}

static void materials_share_no_patch(void **state) {
    (void)state;
    const Vec points[] = {{-2, 0}, {-0.5f, 0}, {-0.5f, 0}, {0.25f, 0}, {2, 0}};
    for (uint64_t last = 1; last <= 2; ++last) {
        const cn_material_id materials[] = {{1}, {7}, {1}, {last}};
        Geometry *chain;
        assert_int_equal(cn2_chain_create_from(&(cn2_chain_def){sizeof(cn2_chain_def), 5, false, points, materials},
                                               NULL, &chain, NULL),
                         CN_OK);
        Shape floor = MADE(chain, chain), box = MADE(box, 1, 0.5f);
        Approach approach = {&floor, &box, pose_at((Vec){0, 0.499f}), {0.1f, 0}, MARGIN, SLOP};
        Patch patches[MAX_PATCHES];
        assert_int_equal(collide(&approach, &(TouchCache){0}, patches, &(float){0}), last);
        for (const Patch *patch = patches; patch < patches + last; ++patch) {
            bool is_second = shape_label(&floor, patch->parts[0]).material == 2;
            float first = patch->points[0].position.x, second = patch->points[1].position.x;
            assert_true(patch->point_count == 2 && vec_equal(patch->normal, (Vec){0, 1}));
            assert_near(float_min(first, second), is_second ? 0.25 : -1, 1e-6);
            assert_near(float_max(first, second), is_second || last == 1 ? 1 : 0.25, 1e-6);
        }
        cn2_geometry_release(chain);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(contacts_match_brute_force),
        cmocka_unit_test(a_miss_is_not_deflected_and_a_hit_is_met),
        cmocka_unit_test(sweeps_stop_at_their_depth),
        cmocka_unit_test(materials_share_no_patch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
