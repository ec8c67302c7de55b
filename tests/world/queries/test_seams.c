// Casts meet flush colliders as one surface.
#include "world/pavings.h"
#include "world/queries/asking.h"

static Hits hits;

static void cast(const World *world, Query query, const Paving *paving, const Rider *rider, Vec start, Vec direction,
                 float distance) {
    Ray ray = {paving_place(paving, start), rot_apply(paving->rotation, direction), distance};
    assert_ok(world, CN(world_cast_shape)(world, &query, &rider->shape,
                                          attitude_of(rot_mul(paving->rotation, rider->rotation)), ray, hits.at,
                                          MOST_HITS, &hits.count));
}

static void finish(World *world) {
    CN(world_destroy)(world);
    release_assemblies(NULL);
}

// It starts sunk as a resting body is, and so inside the tiles that it stands on.
static void a_shape_that_slides_meets_no_seam(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 200; ++seed) {
        Random random = {seed};
        float size = random_float(&random, 0.65f, 1.5f), sunk = random_float(&random, 0.1f, 1.5f) * SLOP;
        Paving paving = random_paving(&random, size, 16 * size, 4 * size);
        Rider rider = rider_of((RiderKind)(seed % RIDER_KINDS), size, &random);
        World *world = make_world(NULL);
        add_paving(world, &paving);
        cast(world, finding(seed % 5 ? CN_FIND_EACH_PART : CN_FIND_EACH_COLLIDER), &paving, &rider,
             xyz(2 * size, rider.height - sunk, random_float(&random, -1, 1) * size),
             xyz(1, 0, random_float(&random, -0.1f, 0.1f)), 10 * size);
        assert_true(hits.count > 0);
        for (uint32_t i = 0; i < hits.count; ++i)
            assert_true(hits.at[i].starts_inside);
        finish(world);
    }
}

// Two tiles that meet at x = 0. Returns the one beyond, which is higher by `step`.
static BodyId add_two_tiles(World *world, const Paving *paving, float step, BodyId *near) {
    ChildDef tile = tile_of(paving->kind, 2, 0.5f);
    BodyId bodies[2];
    for (int side = 0; side < 2; ++side) {
        ColliderDef collider = paving_collider(paving, tile.shape, tile.offset);
        bodies[side] =
            add_compound(world, paving_body(paving, CN_STATIC, side ? xy(2, step) : xy(-2, 0)), &collider, 1);
    }
    *near = bodies[0];
    return bodies[1];
}

static Paving two_tiles(uint64_t seed, Random *random) {
    return (Paving){.kind = (TileKind)(seed % TILE_MIXED), .rotation = rot_from_attitude(random_attitude(random))};
}

// It skims the first tile by 0.2 mm.
static void a_lip_is_passed_and_a_step_is_met(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 72; ++seed) {
        Random random = {seed};
        bool is_step = seed / TILE_MIXED % 2, is_ball = seed / TILE_MIXED / 2 % 2;
        float size = random_float(&random, 0.25f, 0.5f), step = is_step ? 0.01f : 7e-4f, under = size + 2e-4f - step;
        Paving paving = two_tiles(seed, &random);
        Rider rider = {is_ball ? ball(size) : cube(size), size, ROT_IDENTITY};
        World *world = make_world(NULL);
        BodyId near, far = add_two_tiles(world, &paving, step, &near);
        Vec start = xyz(-1.5f, size + 2e-4f, 0.3f);
        cast(world, finding(CN_FIND_ANY), &paving, &rider, start, xy(1, 0), 3);
        assert_int_equal(hits.count, is_step);
        Query query = finding(CN_FIND_CLOSEST);
        cast(world, query, &paving, &rider, start, xy(1, 0), 3);
        assert_int_equal(hits.count, is_step);

        // A tile that the query does not see covers nothing.
        query.excluded_bodies = &near;
        query.excluded_body_count = !is_step;
        cast(world, query, &paving, &rider, start, xy(1, 0), 3);
        assert_int_equal(hits.count, 1);
        assert_same_id(hits.at[0].body, far);
        float reach = is_ball ? sqrtf(size * size - under * under) : size;
        assert_near(hits.at[0].distance, 1.5f - reach, 1e-3);
        assert_vec_near(rot_unapply(paving.rotation, hits.at[0].normal),
                        is_ball ? xy(-reach / size, under / size) : xy(-1, 0), 2e-3);
        finish(world);
    }
}

// It comes down at a slant, so that it reaches the lip just before it would have landed.
static void a_landing_at_a_seam_has_the_normal_of_the_ground(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 72; ++seed) {
        Random random = {seed};
        bool is_ball = seed / TILE_MIXED % 2;
        float size = random_float(&random, 0.25f, 0.5f), lip = 7e-4f;
        Paving paving = two_tiles(seed, &random);
        Rider rider = {is_ball ? ball(size) : cube(size), size, ROT_IDENTITY};
        World *world = make_world(NULL);
        BodyId near;
        add_two_tiles(world, &paving, lip, &near);
        Vec direction = vec_direction(xy(1, -random_float(&random, 0.1f, 2)));
        Vec end = xyz(is_ball ? -sqrtf(size * lip) : -size, size + 0.5f * lip, 0.3f);
        cast(world, finding(CN_FIND_CLOSEST), &paving, &rider, vec_sub(end, direction), direction, 2);
        assert_int_equal(hits.count, 1);
        assert_near(hits.at[0].distance, 1, 1e-3);
        assert_vec_near(hits.at[0].normal, rot_apply(paving.rotation, xy(0, 1)), 1e-4);
        finish(world);
    }
}

static void a_shape_that_goes_through_a_row_meets_each_tile(void **state) {
    (void)state;
    Paving paving = {TILE_BOX, .half = 0.5f, .half_thickness = 0.5f, .length = 8, .rows = 1, .rotation = ROT_IDENTITY};
    World *world = make_world(NULL);
    add_paving(world, &paving);
    for (int is_ball = 0; is_ball < 2; ++is_ball) {
        for (int power = 0; power < 5; ++power) {
            float size = 0.002f * powf(3, (float)power);
            Rider rider = {is_ball ? ball(size) : cube(size), size, ROT_IDENTITY};
            cast(world, finding(CN_FIND_EACH_BODY), &paving, &rider, xy(-2, -0.5f), xy(1, 0), 20);
            assert_int_equal(hits.count, paving.length);
            for (uint32_t i = 0; i < hits.count; ++i)
                assert_vec_near(hits.at[i].normal, xy(-1, 0), 1e-5);
        }
    }
    finish(world);
}

// The body is sunk by a millimetre, so the end of the ramp is in its way.
static void a_swept_body_meets_the_slope_of_a_ramp(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 36; ++seed) {
        Random random = {seed};
        float slope = random_float(&random, 0.1f, 0.7f);
        Paving paving = {.kind = (TileKind)(seed % TILE_MIXED), .rotation = ROT_IDENTITY};
        World *world = make_world(NULL);
        ChildDef tile = tile_of(paving.kind, 2, 0.5f);
        for (int side = 0; side < 2; ++side) {
            ColliderDef collider = paving_collider(&paving, tile.shape, vec_add(tile.offset, xy(side ? 2 : -2, 0)));
            BodyDef def = body_at(CN_STATIC, at(0, 0));
            def.rotation = turned(side ? slope : 0);
            add_compound(world, def, &collider, 1);
        }
        BodyId body = add_dynamic(world, cube(0.5f), at(-2, 0.499));
        Query query = finding(CN_FIND_CLOSEST);
        assert_ok(world, CN(body_sweep)(world, &query, body, xy(1, 0), 3, hits.at, 1, &hits.count));
        assert_int_equal(hits.count, 1);
        assert_near(hits.at[0].distance, 1.5, 2e-3);
        assert_vec_near(hits.at[0].normal, xy(-sinf(slope), cosf(slope)), 1e-4);
        finish(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shape_that_slides_meets_no_seam),
        cmocka_unit_test(a_lip_is_passed_and_a_step_is_met),
        cmocka_unit_test(a_landing_at_a_seam_has_the_normal_of_the_ground),
        cmocka_unit_test(a_shape_that_goes_through_a_row_meets_each_tile),
        cmocka_unit_test(a_swept_body_meets_the_slope_of_a_ramp),
    };
    return cmocka_run_group_tests(tests, NULL, release_assemblies);
}
