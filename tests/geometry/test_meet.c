// collide() and sweep() for planes and shapes with parts, against brute force over all their convex pieces.
#include "geometry/advance.h"
#include "geometry/compound.h"
#include "geometry/probe.h"
#include "scatter.h"
#include "support/assemblies.h"

#define SLOP 0.005f
#define MARGIN 0.02f

static const Shape plane = {.type = SHAPE_PLANE};

static ShapeDef any_convex(Random *random) {
    ShapeDef def;
    do {
        def = CN(blank_shape)((ShapeDefType)random_below(random, DIMENSION == 2 ? 9 : 10));
        def.radius = random_float(random, 0.1f, 0.3f);
        def.half_height = random_float(random, 0.15f, 0.3f);
        def.half_extents = scatter_vec(random, 0.1f, 0.3f);
        def.top_radius = random_below(random, 2) ? CN_UNSET : random_float(random, 0.1f, 0.3f);
        def.rounding = random_below(random, 3) ? 0 : 0.05f;
        if ((int)def.type == DEF_HULL)
            def.geometry = kept(scatter_hull(random, 12).geometry);
    } while ((int)def.type == DEF_PLANE || shape_check(&def, NULL) != CN_OK);
    return def;
}

static ShapeDef any_compound(Random *random, int depth) {
    ChildDef children[6];
    uint32_t count = 1 + random_below(random, COUNT_OF(children));
    for (uint32_t i = 0; i < count; ++i) {
        bool nests = depth > 1 && random_below(random, 3) == 0;
        ShapeDef shape = nests ? any_compound(random, depth - 1) : any_convex(random);
        children[i] = child_at(shape, scatter_vec(random, -0.8f, 0.8f));
        children[i].rotation = rot_to_attitude(scatter_rotation(random));
        children[i].material.value = random_below(random, 2);
    }
    ShapeDef compound = compound_of(children, count);
    compound.scale = vec_splat(random_float(random, 0.7f, 1.2f));
    return compound;
}

// By way of the public definitions, and with no tree.
typedef struct Pieces {
    Part items[256];
    uint32_t count;
} Pieces;

static void list_pieces(Pieces *pieces, ShapeDef def, Transform pose) {
    if ((int)def.type != DEF_COMPOUND) {
        pieces->items[pieces->count] = (Part){resolved(def), pose, pieces->count};
        ++pieces->count;
        return;
    }
    ChildDef children[6];
    uint32_t count;
    assert_int_equal(CN(compound_get_children)(def.geometry, 0, children, 6, &count), CN_OK);
    for (ChildDef *child = children; child < children + count; ++child) {
        child->shape.scale = vec_mul(child->shape.scale, def.scale);
        Transform own = {vec_mul(child->offset, def.scale), rot_from_attitude(child->rotation)};
        list_pieces(pieces, child->shape, transform_mul(pose, own));
    }
}

static float distance_between(const Shape *a, const Shape *b, Transform pose) {
    Proximity proximity;
    return shapes_are_within(a, b, pose, 100, &proximity) ? proximity.distance : 100;
}

static float distance_to(const Part *part, Vec point) {
    Shape dot = ball_of(0);
    return distance_between(&part->shape, &dot, pose_at(transform_unapply(part->pose, point)));
}

static float gap_between(const Part *a, const Part *b) {
    return distance_between(&a->shape, &b->shape, transform_between(a->pose, b->pose));
}

static float deepest_of(const Patch *patches, uint32_t count) {
    float deepest = FLT_MAX;
    for (const Patch *patch = patches; patch < patches + count; ++patch) {
        assert_in_range(patch->point_count, 1, MAX_POINTS);
        assert_near(vec_length(patch->normal), 1, 1e-5);
        for (uint32_t i = 0; i < patch->point_count; ++i)
            deepest = float_min(deepest, patch->points[i].separation);
    }
    return deepest;
}

// Brings b in from afar until it is about `gap` from a.
static Transform pose_near(Random *random, const Shape *a, const Shape *b, float gap) {
    Vec away = random_direction(random);
    away.y = float_abs(away.y) + 0.3f;
    away = vec_direction(away);
    Transform pose = {vec_scale(away, 20), scatter_rotation(random)};
    Strike strike;
    if (shapes_strike(a, b, pose, vec_scale(away, -25), &strike))
        pose.position = vec_add_scaled(vec_scale(away, 20 - 25 * strike.fraction), strike.normal, gap);
    return pose;
}

static void a_plane_finds_the_lowest_points_at_any_depth(void **state) {
    Random random = {1};
    for (int trial = 0; trial < 2000; ++trial) {
        Part b = {resolved(any_convex(&random)), {vec_of(0, random_float(&random, -1, 0.6f), 0), ROT_IDENTITY}, 0};
        b.pose.position.y *= trial % 10 ? 1 : 100;
        b.pose.rotation = trial % 4 ? scatter_rotation(&random) : rot_from_turn(turn_about_z(PI / 8 * (float)trial));
        Patch patch;
        float clearance, bottom = shape_bounds(&b.shape, b.pose).low.y;
        uint32_t count = collide(&(Approach){&plane, &b.shape, b.pose, vec_splat(0), MARGIN, SLOP}, &(TouchCache){0},
                                 &patch, &clearance);
        assert_int_equal(count, bottom < MARGIN);
        assert_near(count ? deepest_of(&patch, 1) : clearance, bottom, 0.1f * SLOP);
        for (uint32_t i = 0; count && i < patch.point_count; ++i) {
            assert_near(patch.points[i].position.y, patch.points[i].separation, 0);
            assert_near(distance_to(&b, patch.points[i].position), 0, 1e-3);
        }
    }
    release_assemblies(state);
}

static void check_patch(const Patch *patch, const Pieces *of_a, const Pieces *of_b) {
    assert_true(patch->parts[0] < of_a->count && patch->parts[1] < of_b->count);
    float deepest = deepest_of(patch, 1);
    assert_near(gap_between(&of_a->items[patch->parts[0]], &of_b->items[patch->parts[1]]), float_max(deepest, 0), SLOP);
    for (const PatchPoint *point = patch->points; point < patch->points + patch->point_count; ++point) {
        float to_a = FLT_MAX, to_b = FLT_MAX;
        for (uint32_t i = 0; i < of_a->count; ++i)
            to_a = float_min(
                to_a, distance_to(&of_a->items[i], vec_add_scaled(point->position, patch->normal, -point->separation)));
        for (uint32_t i = 0; i < of_b->count; ++i)
            to_b = float_min(to_b, distance_to(&of_b->items[i], point->position));
        assert_between(to_a, 0, MARGIN);
        assert_between(to_b, 0, SLOP);
    }
}

static void compounds_touch_where_their_nearest_pieces_do(void **state) {
    Random random = {2};
    uint32_t touching = 0;
    for (int trial = 0; trial < 600; ++trial) {
        ShapeDef def_a = trial % 4 == 0 ? any_convex(&random) : trial % 8 == 1 ? CN(plane)() : any_compound(&random, 3);
        ShapeDef def_b = trial % 8 == 2 ? any_convex(&random) : trial % 8 == 6 ? CN(plane)() : any_compound(&random, 2);
        Shape a = resolved(def_a), b = resolved(def_b);
        float gap = random_float(&random, 0.001f, 0.03f), distance = FLT_MAX, clearance;
        Transform pose =
            b.type == SHAPE_PLANE ? transform_invert(pose_near(&random, &b, &a, gap)) : pose_near(&random, &a, &b, gap);
        static Pieces of_a, of_b;
        of_a.count = of_b.count = 0;
        list_pieces(&of_a, def_a, pose_at(vec_splat(0)));
        list_pieces(&of_b, def_b, pose);
        for (uint32_t i = 0; i < of_a.count * of_b.count; ++i)
            distance = float_min(distance, gap_between(&of_a.items[i % of_a.count], &of_b.items[i / of_a.count]));

        Patch patches[MAX_PATCHES];
        uint32_t count =
            collide(&(Approach){&a, &b, pose, vec_splat(0), MARGIN, SLOP}, &(TouchCache){0}, patches, &clearance);
        touching += count > 0;
        if (count == 0)
            assert_between(clearance, 0.9f * MARGIN, distance + 1e-4f);
        else
            assert_near(deepest_of(patches, count), distance, SLOP);
        for (uint32_t i = 0; i < count; ++i)
            check_patch(&patches[i], &of_a, &of_b);
        release_assemblies(state);
    }
    assert_in_range(touching, 200, 500);
}

static Shape any_surface(Random *random) {
    switch (random_below(random, 4)) {
    case 0:
        return resolved(hollow_box(scatter_vec(random, 0.2f, 1), 1 + random_below(random, 2)));
    case 1:
        return resolved(hollow_ring(0.5f, 0.2f, 6));
    case 2:
        return resolved(open_bowl(0.3f, 0.7f, 0.5f, 6));
    default:
        return resolved(flat_field(1, 3));
    }
}

static Shape any_for_a_surface(Random *random, int trial) {
    return trial % 4 == 0 ? resolved(any_convex(random)) : trial % 8 == 1 ? box_of(vec_splat(2)) : any_surface(random);
}

static void surfaces_that_touch_have_a_patch_and_others_a_true_clearance(void **state) {
    Random random = {3};
    for (int trial = 0; trial < 1000; ++trial) {
        Shape a = any_for_a_surface(&random, trial), b = any_surface(&random);
        Transform pose = pose_near(&random, &a, &b, trial % 3 ? 0.001f : random_float(&random, 0, 0.05f));
        float distance = distance_between(&a, &b, pose), clearance;
        Patch patches[MAX_PATCHES];
        uint32_t count =
            collide(&(Approach){&a, &b, pose, vec_splat(0), MARGIN, SLOP}, &(TouchCache){0}, patches, &clearance);
        if (count == 0) {
            assert_between(distance, 0.002f, 100);
            assert_between(clearance, 0, distance + 1e-4f);
        } else if (distance > 0) {
            assert_between(deepest_of(patches, count), -0.5f * SLOP, distance + SLOP);
        }
        release_assemblies(state);
    }
}

// One patch must stop b at the strike. Another may hold it back sooner only where it passes within a hair.
static void check_impact(const Approach *approach, const Patch *patches, uint32_t count, float fraction) {
    float nearest = FLT_MAX;
    for (const Patch *patch = patches; patch < patches + count; ++patch) {
        float left = deepest_of(patch, 1) + fraction * vec_dot(approach->motion, patch->normal);
        nearest = float_min(nearest, left);
        if (left < -4 * SLOP) {
            Transform led = {vec_add(approach->pose.position, patch->lead), approach->pose.rotation};
            assert_between(vec_length(patch->lead), 0, fraction * vec_length(approach->motion));
            assert_between(distance_between(approach->a, approach->b, led), 0, 4 * SLOP);
        }
    }
    assert_between(nearest, -FLT_MAX, 2 * SLOP);
}

static void looking_ahead_finds_impacts_and_lets_misses_pass(void **state) {
    Random random = {4};
    uint32_t hits = 0, misses = 0;
    for (int trial = 0; trial < 1000; ++trial) {
        Shape a = trial % 5 ? any_for_a_surface(&random, trial) : resolved(any_compound(&random, 2));
        Shape b = trial % 3 ? any_surface(&random) : resolved(any_compound(&random, 2));
        Transform pose = pose_near(&random, &a, &b, 0.2f);
        Vec motion = vec_scale(random_direction(&random), 1.5f);
        float apart = distance_between(&a, &b, pose), clearance;
        Patch patches[MAX_PATCHES];
        Strike strike;
        Approach approach = {&a, &b, pose, motion, MARGIN, SLOP};
        uint32_t count = collide(&approach, &(TouchCache){0}, patches, &clearance);
        if (apart < 2 * MARGIN) {
        } else if (shapes_strike(&a, &b, pose, motion, &strike)) {
            check_impact(&approach, patches, count, strike.fraction);
            ++hits;
        } else if (count > 0) {
            pose.position = vec_add(pose.position, patches[0].lead);
            assert_between(distance_between(&a, &b, pose), 0, 4 * SLOP);
        } else {
            ++misses;
        }
        release_assemblies(state);
    }
    assert_true(hits > 100 && misses > 100);
}

static void a_thousand_pieces_on_a_floor_give_one_patch_for_each_material(void **state) {
    static ChildDef children[1024];
    for (uint32_t materials = 1; materials <= 3; ++materials) {
        for (uint32_t i = 0; i < COUNT_OF(children); ++i) {
            uint32_t row = i / 32;
            children[i] = child_at(hull_box(vec_splat(0.1f)), vec_of((float)(i % 32), 0.1f, (float)row));
            children[i].material.value = i % materials;
        }
        Shape b = resolved(compound_of(children, COUNT_OF(children)));
        Patch patches[MAX_PATCHES];
        float clearance, low = FLT_MAX, high = -FLT_MAX;
        Approach approach = {&plane, &b, pose_at(vec_splat(0)), vec_splat(0), MARGIN, SLOP};
        assert_int_equal(collide(&approach, &(TouchCache){0}, patches, &clearance), materials);
        uint32_t seen = 0;
        for (const Patch *patch = patches; patch < patches + materials; ++patch) {
            assert_int_equal(patch->point_count, MAX_POINTS);
            seen |= 1u << shape_label(&b, patch->parts[1]).material;
            for (uint32_t i = 0; i < MAX_POINTS; ++i)
                low = float_min(low, patch->points[i].position.x), high = float_max(high, patch->points[i].position.x);
        }
        assert_int_equal(seen, (1u << materials) - 1);
        assert_true(low < 1.5f && high > 29.5f);
        release_assemblies(state);
    }
}

// It may go on past the first touch by about the depth, and must not be stopped short of it or get through.
static void a_sweep_stops_soon_after_the_first_touch(void **state) {
    Random random = {5};
    const Shape walls[] = {plane, box_of(vec_of(20, 0.002f, 20))};
    for (int trial = 0; trial < 600; ++trial) {
        ChildDef slab = child_at(flat_sheet(20, 3), vec_splat(0));
        Shape wall = trial % 4 < 2 ? walls[trial % 4] : resolved(trial % 4 == 2 ? slab.shape : compound_of(&slab, 1));
        Shape shape = trial % 3 ? any_surface(&random) : resolved(any_compound(&random, 2));
        Solid solid = shape_solid(&shape);
        Transform start = {vec_of(0, 5, 0), scatter_rotation(&random)};
        Vec centre = transform_apply(start, solid.centre);
        Passage passage = {&shape,
                           start,
                           centre,
                           vec_of(1, -12, 2),
                           turn_about_z(0),
                           solid.inner_radius > 0 ? 0.5f * solid.inner_radius : SLOP,
                           SLOP};
        Strike strike;
        assert_true(shapes_strike(&wall, &shape, start, passage.motion, &strike));
        float fraction = sweep(&wall, &passage, 1);
        assert_between(fraction, strike.fraction - SLOP, 1);
        assert_between(centre.y - 12 * fraction, 0, 5);
        passage.start.position = vec_add_scaled(start.position, passage.motion, strike.fraction);
        passage.motion = vec_of(3, 4, 0);
        assert_near(sweep(&wall, &passage, 1), 1, 0);
        release_assemblies(state);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plane_finds_the_lowest_points_at_any_depth),
        cmocka_unit_test(compounds_touch_where_their_nearest_pieces_do),
        cmocka_unit_test(surfaces_that_touch_have_a_patch_and_others_a_true_clearance),
        cmocka_unit_test(looking_ahead_finds_impacts_and_lets_misses_pass),
        cmocka_unit_test(a_thousand_pieces_on_a_floor_give_one_patch_for_each_material),
        cmocka_unit_test(a_sweep_stops_soon_after_the_first_touch),
    };
    return cmocka_run_group_tests(tests, NULL, release_assemblies);
}
