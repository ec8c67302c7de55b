// What queries give in scenes whose answers are known, what they see, and what they refuse.
#include "world/queries/asking.h"

#include <stdio.h>

static void hits_are_right_near_the_origin_and_far_out(void **state) {
    (void)state;
    for (int far = 0; far < 2; ++far) {
        double x = far * 100000.123;
        World *world = make_world(NULL);
        BodyId ground = add_static(world, CN(plane)(), at(0, -2));
        BodyId diamond = add_placed(world, cube(1), at(x, 0), turned(HALF_TURN / 4));
        Hit hit = closest_on(world, (Ray){at(x + 0.5, 5), xy(0, -1e-30f), 10});
        assert_same_id(hit.body, diamond);
        assert_same_id(hit.collider, first_collider_of(world, diamond));
        assert_pos_near(hit.point, at(x + 0.5, sqrt(2) - 0.5), 1e-5);
        assert_vec_near(hit.normal, xy(sqrtf(0.5f), sqrtf(0.5f)), 1e-6);
        assert_near(hit.distance, 5.5 - sqrt(2), 1e-5);
        assert_true(!hit.starts_inside && hit.child == CN_NO_INDEX && hit.triangle == CN_NO_INDEX);
        assert_near(closest_on(world, (Ray){at(x + 3, 2), xy(3e37f, -4e37f), INFINITY}).distance, 5, 1e-6);

        Query query = finding(CN_FIND_CLOSEST);
        ShapeDef probe = cube(0.5f), round = ball(0.5f);
        uint32_t count;
        Ray down = {at(x + 4, 5), xy(0, -7), 10};
        assert_ok(world, CN(world_cast_shape)(world, &query, &probe, turned(HALF_TURN / 4), down, &hit, 1, &count));
        assert_same_id(hit.body, ground);
        assert_near(hit.distance, 7 - sqrt(0.5), 1e-5);
        assert_near(hit.point.x, x + 4, 1e-5);
        assert_ok(world, CN(world_near_shape)(world, &query, &round, UPRIGHT, at(x, 9), INFINITY, &hit, 1, &count));
        assert_near(hit.distance, 8.5 - sqrt(2), 1e-5);
        assert_pos_near(hit.point, at(x, sqrt(2)), 1e-5);
        assert_ok(world, CN(world_near_point)(world, &query, at(x, 9), 7, &hit, 1, &count));
        assert_int_equal(count, 0);

        // The corner of the diamond's bounds is not the diamond.
        Pos high = pos_add(at(x + 1, 1), vec_splat(1));
        assert_ok(world, CN(world_overlap_bounds)(world, &query, at(x + 0.8, 0.8), high, NULL, 0, &count));
        assert_int_equal(count, 0);
        assert_ok(world, CN(world_overlap_bounds)(world, &query, at(x + 0.6, 0.6), high, NULL, 0, &count));
        assert_int_equal(count, 1);
        CN(world_destroy)(world);
    }
}

static void the_far_end_counts_and_a_start_inside_is_flagged(void **state) {
    (void)state;
    ShapeDef shapes[] = {cube(1), ball(1), CN(capsule)(0.5f, 0.5f)};
    for (size_t i = 0; i < COUNT_OF(shapes); ++i) {
        World *world = make_world(NULL);
        add_static(world, shapes[i], at(0, 0));
        assert_true(closest_on(world, (Ray){at(0, 4), xy(0, -5), 3}).distance == 3);
        assert_int_equal(closest_on(world, (Ray){at(0, 4), xy(0, -5), 2.9999998f}).body.value, 0);
        for (int distance = 0; distance < 2; ++distance) {
            Hit hit = closest_on(world, (Ray){at(0, 0.75), xy(1, 0), (float)distance});
            assert_true(hit.starts_inside && hit.distance == 0);
            assert_pos_near(hit.point, at(0, 0.75), 1e-6);
            assert_vec_near(hit.normal, xy(0, 1), 1e-5);
        }
        CN(world_destroy)(world);
    }
}

static void hits_name_the_child_and_the_triangle(void **state) {
    (void)state;
    World *world = make_world(NULL);
    CN(child_def) children[2] = {CN(child_defaults)(), CN(child_defaults)()};
    children[0].shape = ball(1);
    children[0].offset = xy(-5, 0);
    children[1].shape = make_surface(&(Random){1}, true, 4, (cn_material_id){0});
    Geometry *compound;
    assert_ok(world, CN(compound_create)(children, 2, NULL, &compound, NULL));
    CN(geometry_release)(children[1].shape.geometry);
    add_placed(world, CN(compound)(compound), at(0, 0), UPRIGHT);
    Hit hit = closest_on(world, (Ray){at(-5, 3), xy(0, -1), 9});
    assert_true(hit.child == 0 && hit.triangle == CN_NO_INDEX && hit.part == 0);
    hit = closest_on(world, (Ray){pos_add(at(2, -3), vec_splat(0.1f)), xy(0, 1), 9});
    assert_true(hit.child == 1 && hit.triangle == 2 * (DIMENSION - 1) && hit.part == hit.triangle + 1);
    assert_true(hit.normal.y < -0.5f);
    CN(world_destroy)(world);
}

// The innermost wins: a triangle's, then a child's, then the collider's.
static void hits_name_the_material(void **state) {
    (void)state;
    World *world = make_world(NULL);
    cn_material_id materials[3];
    CN(material_def) def = CN(material_defaults)();
    for (int i = 0; i < 3; ++i) {
        def.name = (const char *[]){"steel", "rubber", "ice"}[i];
        materials[i] = cn_material_named(def.name);
        assert_ok(world, CN(material_set)(world, &def));
    }
    for (int is_field = 0; is_field < 2; ++is_field) {
        CN(child_def) children[3] = {CN(child_defaults)(), CN(child_defaults)(), CN(child_defaults)()};
        for (int i = 0; i < 3; ++i) {
            children[i].shape = i < 2 ? cube(1) : make_surface(&(Random){1}, is_field, 4, materials[2]);
            children[i].offset = xy(10 * (float)i, 0);
            children[i].material.value = i ? materials[1].value : 0;
        }
        Geometry *compound;
        assert_ok(world, CN(compound_create)(children, 3, NULL, &compound, NULL));
        ColliderDef pieces[3] = {collider_of(CN(compound)(compound)), collider_of(children[2].shape),
                                 collider_of(cube(1))};
        pieces[0].material = pieces[1].material = materials[0];
        pieces[1].offset = xy(30, 0), pieces[2].offset = xy(40, 0);
        BodyId body = add_compound(world, body_at(CN_STATIC, at(0, 0)), pieces, 3);
        const cn_material_id expected[] = {materials[0], materials[1], materials[2], materials[2], {0}};
        for (size_t i = 0; i < COUNT_OF(expected); ++i) {
            Ray down = {pos_add(at(10.0 * (double)i, 5), vec_splat(0.3f)), xy(0, -1), 9};
            Query query = finding(CN_FIND_CLOSEST);
            Hit hit = closest_on(world, down);
            assert_true(hit.body.value == body.value && hit.material.value == expected[i].value);
            assert_ok(world, CN(world_near_point)(world, &query, hit.point, 0.1f, &hit, 1, &(uint32_t){0}));
            assert_same_id(hit.material, expected[i]);
        }
        assert_ok(world, CN(body_remove)(world, body, CN_WAKE));
        CN(geometry_release)(children[2].shape.geometry);
        CN(geometry_release)(compound);
    }
    CN(world_destroy)(world);
}

// Twice the size is twice as far from its origin, and 2^DIMENSION times the mass. A refusal changes nothing.
static void every_shape_is_scaled_live_or_says_why_not(void **state) {
    (void)state;
    for (int kind = 0; kind < KIND_PLANE; ++kind) {
        World *world = make_empty_space();
        ShapeDef shape = make_kind(&(Random){(uint64_t)kind}, (Kind)kind);
        ColliderDef pieces[2] = {collider_of(shape), collider_of(ball(0.01f))};
        BodyId body = add_compound(world, body_at(CN_DYNAMIC, at(0, 0)), pieces, 2);
        CN(geometry_release)(shape.geometry);
        ColliderId id = first_collider_of(world, body);
        Query query = finding(CN_FIND_CLOSEST);
        Hit hits[2];
        double masses[2];
        for (int twice = 0; twice < 2; ++twice) {
            ColliderDef def = collider_def_of(world, id);
            def.shape.scale = vec_scale(shape.scale, 1 + (float)twice);
            assert_ok(world, CN(collider_set)(world, id, &def, CN_WAKE));
            Pos away = at(3 << twice, 9 << twice);
            assert_ok(world, CN(world_near_point)(world, &query, away, INFINITY, &hits[twice], 1, &(uint32_t){0}));
            masses[twice] = mass_of(world, body).mass - (DIMENSION == 2 ? 0.1 : 0.004 / 3) * HALF_TURN;
        }
        assert_near(hits[1].distance, 2 * hits[0].distance, 1e-4);
        assert_near(masses[1], masses[0] * (1 << DIMENSION), 1e-4 * masses[1] + 1e-5);

        ColliderDef def = collider_def_of(world, id);
        def.shape.scale.x *= 2;
        bool is_round = kind <= KIND_TAPER || def.shape.rounding > 0 || kind == KIND_COMPOUND || kind == KIND_NESTED ||
                        (DIMENSION == 3 && (kind == KIND_FIRST_OWN || kind == KIND_SECOND_OWN));
        if (is_round)
            assert_refused(world, CN(collider_set)(world, id, &def, CN_WAKE), CN_INVALID_ARGUMENT, "shape.scale");
        else
            assert_ok(world, CN(collider_set)(world, id, &def, CN_WAKE));
        const float bad[] = {0, -1, NAN, INFINITY, 1e30f};
        for (size_t i = 0; i < COUNT_OF(bad); ++i) {
            def.shape.scale = vec_splat(bad[i]);
            assert_refused(world, CN(collider_set)(world, id, &def, CN_WAKE), CN_INVALID_ARGUMENT, "shape.scale[0]");
        }
        CN(world_destroy)(world);
    }
}

static void edits_and_restores_are_seen_at_once(void **state) {
    (void)state;
    World *world = make_world(NULL);
    Ray ray = {at(0, 10), xy(0, -1), 100};
    assert_int_equal(closest_on(world, ray).body.value, 0);
    BodyId body = add_dynamic(world, cube(1), at(0, 0));
    assert_true(closest_on(world, ray).distance == 9);
    cn_checkpoint_id checkpoint;
    assert_ok(world, CN(checkpoint_capture)(world, CN_REFUSE, &checkpoint));
    assert_ok(world, CN(body_teleport)(world, body, at(0, -50), UPRIGHT, CN_WAKE));
    assert_true(closest_on(world, ray).distance == 59);
    run_steps(world, 60);
    assert_near(closest_on(world, ray).distance, 9 - position_of(world, body).y, 1e-4);
    BodyDef def = body_def_of(world, body);
    def.enabled = false;
    assert_ok(world, CN(body_set)(world, body, &def, CN_WAKE));
    Query only = finding(CN_FIND_ANY);
    only.only_body = body;
    assert_int_equal(count_on(world, only, ray) + count_on(world, finding(CN_FIND_ANY), ray), 0);
    assert_ok(world, CN(body_remove)(world, body, CN_WAKE));
    assert_ok(world, CN(checkpoint_restore)(world, checkpoint));
    assert_true(closest_on(world, ray).distance == 9);
    CN(world_destroy)(world);
}

static bool is_not(void *context, BodyId body, ColliderId collider) {
    (void)body;
    return collider.value != ((const ColliderId *)context)->value;
}

static void every_filter_applies(void **state) {
    (void)state;
    World *world = make_world(NULL);
    BodyId bodies[4];
    for (uint32_t i = 0; i < 4; ++i) {
        ColliderDef collider = collider_of(cube(0.5f));
        collider.layer = 1u << i, collider.mask = 0;
        collider.sensor = i == 0;
        collider.one_way = i == 1;
        bodies[i] = add_compound(world, body_at(CN_STATIC, at(0, 2.0 * i)), &collider, 1);
    }
    Ray up = {at(0, -1), xy(0, 1), 100};
    ColliderId second = first_collider_of(world, bodies[1]);
    Query all = finding(CN_FIND_CLOSEST), queries[] = {all, all, all, all, all, all};
    queries[1].sensors = true;
    queries[2].mask = 9;
    queries[3].excluded_bodies = bodies, queries[3].excluded_body_count = 3;
    queries[4].only_body = bodies[2];
    queries[5].accept = is_not, queries[5].context = &second;
    const uint32_t firsts[] = {1, 0, 3, 3, 2, 2}, counts[] = {3, 4, 1, 1, 1, 2};
    for (size_t i = 0; i < COUNT_OF(queries); ++i) {
        Hit hit;
        uint32_t count;
        assert_ok(world, CN(world_cast_ray)(world, &queries[i], up, &hit, 1, &count));
        assert_same_id(hit.body, bodies[firsts[i]]);
        queries[i].find = CN_FIND_EACH_BODY;
        assert_int_equal(count_on(world, queries[i], up), counts[i]);
    }
    CN(world_destroy)(world);
}

static void a_body_of_many_colliders_counts_once_and_ties_go_by_key(void **state) {
    (void)state;
    World *world = make_world(NULL);
    ColliderDef row[40];
    for (uint32_t i = 0; i < 40; ++i) {
        row[i] = collider_of(cube(0.5f));
        row[i].key = 100 - i;
        row[i].offset = xy((float)(i - i % 2), 0);
    }
    BodyDef def = body_at(CN_STATIC, at(0, 0));
    BodyId bodies[3];
    for (uint32_t i = 0; i < 3; ++i)
        def.key = 3 - i, bodies[i] = add_compound(world, def, row, 40);
    Ray along = {at(-2, 0), xy(1, 0), 100};
    Query query = finding(CN_FIND_EACH_BODY);
    Hit hits[4];
    uint32_t count;
    assert_ok(world, CN(world_cast_ray)(world, &query, along, hits, 4, &count));
    assert_int_equal(count, 3);
    for (uint32_t i = 0; i < 3; ++i) {
        assert_same_id(hits[i].body, bodies[2 - i]);
        assert_int_equal(collider_def_of(world, hits[i].collider).key, 99);
    }
    assert_same_id(closest_on(world, along).collider, hits[0].collider);
    assert_int_equal(count_on(world, finding(CN_FIND_EACH_COLLIDER), along), 120);
    CN(world_destroy)(world);
}

static void far_off_bodies_add_no_cost(void **state) {
    (void)state;
    World *world = make_world(NULL);
    for (int i = 0; i < 20; ++i)
        add_static(world, cube(0.5f), at(2 * i, 0));
    cn_query_counts counts[2][2];
    for (int crowded = 0; crowded < 2; ++crowded) {
        for (int i = 0; i < crowded * 4000; ++i)
            add_static(world, cube(0.5f), at(500 + 2 * (i % 64), 2 * (i >> 6)));
        run_steps(world, 1);
        Query query = finding(CN_FIND_CLOSEST);
        query.counts = &counts[crowded][0];
        assert_int_equal(count_on(world, query, (Ray){at(-5, 0), xy(1, 0), INFINITY}), 1);
        uint32_t count;
        query.counts = &counts[crowded][1];
        assert_ok(world, CN(world_near_point)(world, &query, at(0, 0.7), INFINITY, NULL, 0, &count));
    }
    // Only the tree is deeper: 4,000 bodies take 571 nodes.
    for (int i = 0; i < 2; ++i) {
        assert_int_equal(counts[0][i].shapes, 1);
        assert_int_equal(counts[1][i].shapes, 1);
        assert_between(counts[1][i].nodes, 1, counts[0][i].nodes + 4);
    }
    CN(world_destroy)(world);
}

static void closest_points_of_colliders_and_bodies(void **state) {
    (void)state;
    World *world = make_world(NULL);
    ColliderDef pieces[3] = {collider_of(ball(1)), collider_of(ball(1)), collider_of(ball(1))};
    pieces[1].offset = xy(3, 0), pieces[2].offset = xy(6, 0), pieces[2].sensor = true;
    BodyId left = add_compound(world, body_at(CN_DYNAMIC, at(0, 0)), pieces, 3);
    BodyId right = add_static(world, cube(1), at(5000, 0));
    Hit hit;
    assert_ok(world, CN(body_closest)(world, left, right, &hit));
    assert_near(hit.distance, 4995, 1e-3);
    assert_pos_near(hit.point, at(4999, 0), 1e-3);
    assert_vec_near(hit.normal, xy(-1, 0), 1e-6);
    assert_vec_near(collider_def_of(world, hit.own_collider).offset, xy(3, 0), 0);
    assert_ok(world, CN(collider_closest)(world, hit.collider, first_collider_of(world, left), &hit));
    assert_near(hit.distance, 4998, 1e-3);
    assert_pos_near(hit.point, at(1, 0), 1e-3);
    assert_ok(world,
              CN(body_closest)(world, right, add_compound(world, body_at(CN_STATIC, at(0, 0)), &pieces[2], 1), &hit));
    assert_int_equal(hit.body.value, 0);
    CN(world_destroy)(world);
}

#define assert_bad(call, field) assert_refused(world, call, CN_INVALID_ARGUMENT, field)

static void bad_rays_are_refused_by_name(void **state) {
    (void)state;
    World *world = make_world(NULL);
    Query query = finding(CN_FIND_CLOSEST);
    Pos here = at(0, 0);
    const Ray bad[] = {{here, xy(0, 0), 1},      {here, xy(NAN, 1), 1}, {here, xy(INFINITY, 1), 1},
                       {here, xy(1, 0), -1},     {here, xy(1, 0), NAN}, {at(NAN, 0), xy(1, 0), 1},
                       {at(2e9, 0), xy(1, 0), 1}};
    const char *fields[] = {"direction", "direction[0]", "direction[0]", "distance",
                            "distance",  "origin[0]",    "origin[0]"};
    for (size_t i = 0; i < COUNT_OF(bad); ++i) {
        char field[64];
        Hit hits[2] = {{.part = 7}};
        uint32_t count = 7;
        (void)snprintf(field, sizeof field, "ray.%s", fields[i]);
        assert_bad(CN(world_cast_ray)(world, &query, bad[i], hits, 1, &count), field);
        (void)snprintf(field, sizeof field, "rays[1].%s", fields[i]);
        assert_bad(CN(world_cast_rays)(world, &query, (const Ray[]){{here, xy(1, 0), 1}, bad[i]}, 2, hits), field);
        assert_true(count == 7 && hits[0].part == 7);
    }
    CN(world_destroy)(world);
}

static void other_bad_input_is_refused_by_name(void **state) {
    (void)state;
    World *world = make_world(NULL);
    BodyId body = add_static(world, cube(1), at(0, 0)), stale = {12345};
    Query good = finding(CN_FIND_EACH_BODY), bad[] = {good, good, good, good};
    bad[0].size = 0, bad[1].find = (cn_find)9, bad[2].excluded_body_count = 1, bad[3].only_body = stale;
    ShapeDef fine = cube(1), flat = ball(-1), vast = cube(1);
    vast.scale = vec_splat(1e30f);
    Pos here = at(0, 0);
    Hit hit;
    uint32_t count;
    assert_int_equal(CN(world_overlap_point)(NULL, &good, here, &hit, 1, &count), CN_INVALID_ARGUMENT);
    assert_bad(CN(world_overlap_point)(world, NULL, here, &hit, 1, &count), "query");
    assert_bad(CN(world_overlap_point)(world, &bad[0], here, &hit, 1, &count), "query.size");
    assert_bad(CN(world_overlap_point)(world, &bad[1], here, &hit, 1, &count), "query.find");
    assert_bad(CN(world_overlap_point)(world, &bad[2], here, &hit, 1, &count), "query.excluded_bodies");
    assert_refused(world, CN(world_overlap_point)(world, &bad[3], here, &hit, 1, &count), CN_STALE_ID,
                   "query.only_body");
    assert_bad(CN(world_overlap_point)(world, &good, here, NULL, 1, &count), "hits");
    assert_bad(CN(world_overlap_point)(world, &good, here, &hit, 1, NULL), "count");
    assert_bad(CN(world_near_point)(world, &good, here, -INFINITY, &hit, 1, &count), "distance");
    assert_bad(CN(world_overlap_bounds)(world, &good, here, at(1, -1), &hit, 1, &count), "high");
    assert_bad(CN(world_overlap_shape)(world, &good, NULL, UPRIGHT, here, &hit, 1, &count), "shape");
    assert_bad(CN(world_overlap_shape)(world, &good, &flat, UPRIGHT, here, &hit, 1, &count), "shape.radius");
    assert_int_equal(CN(world_overlap_shape)(world, &good, &vast, UPRIGHT, here, &hit, 1, &count), CN_INVALID_ARGUMENT);
    assert_non_null(strstr(CN(world_last_error)(world)->field, "shape.scale"));
    assert_int_equal(CN(world_overlap_shape)(world, &good, &fine, turned(NAN), here, &hit, 1, &count),
                     CN_INVALID_ARGUMENT);
    assert_non_null(strstr(CN(world_last_error)(world)->field, "rotation"));
    assert_bad(CN(world_cast_rays)(world, &good, NULL, 0, NULL), "query.find");
    assert_bad(CN(body_move_and_collide)(world, &good, body, xy(1, 0), 1, CN_WAKE, &hit), "query.find");
    assert_bad(CN(body_sweep)(world, &good, body, xy(0, 0), 1, &hit, 1, &count), "direction");
    assert_refused(world, CN(body_sweep)(world, &good, stale, xy(1, 0), 1, &hit, 1, &count), CN_STALE_ID, "id");
    assert_refused(world, CN(body_closest)(world, body, stale, &hit), CN_STALE_ID, "other");
    assert_refused(world, CN(collider_closest)(world, (ColliderId){0}, (ColliderId){0}, &hit), CN_STALE_ID, "id");
    CN(world_destroy)(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hits_are_right_near_the_origin_and_far_out),
        cmocka_unit_test(the_far_end_counts_and_a_start_inside_is_flagged),
        cmocka_unit_test(hits_name_the_child_and_the_triangle),
        cmocka_unit_test(hits_name_the_material),
        cmocka_unit_test(every_shape_is_scaled_live_or_says_why_not),
        cmocka_unit_test(edits_and_restores_are_seen_at_once),
        cmocka_unit_test(every_filter_applies),
        cmocka_unit_test(a_body_of_many_colliders_counts_once_and_ties_go_by_key),
        cmocka_unit_test(far_off_bodies_add_no_cost),
        cmocka_unit_test(closest_points_of_colliders_and_bodies),
        cmocka_unit_test(bad_rays_are_refused_by_name),
        cmocka_unit_test(other_bad_input_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
