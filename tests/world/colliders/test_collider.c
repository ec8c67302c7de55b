// A body's pieces: their fields and order, filters, shared shapes, and very many of them.
#include "world/edits.h"
#include "world/specimens.h"

static void assert_describes(ColliderDef actual, ColliderDef expected) {
#define SAME(field) assert_memory_equal(&actual.field, &expected.field, sizeof actual.field)
    SAME(user_value);
    SAME(offset);
    SAME(rotation);
    SAME(density);
    SAME(friction);
    SAME(restitution);
    SAME(layer);
    SAME(mask);
    SAME(shape.type);
    SAME(shape.radius);
    SAME(shape.half_height);
    SAME(shape.half_extents);
    assert_ptr_equal(actual.shape.geometry, expected.shape.geometry);
}

static void each_field_and_shape_changes_live_and_reads_back(void **state) {
    (void)state;
    World *world = make_world(NULL);
    ColliderDef wanted = collider_of(cube(1));
    assert_true(wanted.density == DENSITY && wanted.friction == FRICTION && wanted.restitution == 0);
    assert_true(wanted.layer == 1 && wanted.mask == UINT32_MAX);
    BodyId body = add_compound(world, CN(body_defaults)(), &wanted, 1);
    ColliderId id = first_collider_of(world, body);
#define CHANGES(field, value, digested)                                  \
    do {                                                                 \
        uint64_t before = CN(world_digest)(world);                       \
        wanted.field = value;                                            \
        assert_ok(world, CN(collider_set)(world, id, &wanted, CN_WAKE)); \
        assert_describes(collider_def_of(world, id), wanted);            \
        assert_true((CN(world_digest)(world) != before) == (digested));  \
    } while (0)
    CHANGES(user_value, UINT64_MAX, false);
    CHANGES(offset, xy(1, 2), true);
    CHANGES(rotation, turned(1), true);
    CHANGES(density, 3, true);
    CHANGES(friction, 0, true);
    CHANGES(restitution, 1, true);
    CHANGES(layer, 1u << 31, true);
    CHANGES(mask, 0, true);
    for (Specimen specimen = BALL; specimen < SPECIMEN_COUNT; ++specimen)
        CHANGES(shape, make_specimen(specimen, 1), true);
    assert_describes(
        collider_def_of(world, first_collider_of(world, add_compound(world, CN(body_defaults)(), &wanted, 1))), wanted);
    CN(geometry_release)(wanted.shape.geometry);
    CN(world_destroy)(world);
}

static void assert_keys(const World *world, BodyId body, const uint64_t *keys, uint32_t expected_count) {
    ColliderId ids[8];
    uint32_t count;
    assert_ok(world, CN(body_get_colliders)(world, body, ids, 8, &count));
    assert_int_equal(count, expected_count);
    for (uint32_t i = 0; i < expected_count; ++i) {
        BodyId owner;
        assert_ok(world, CN(collider_get_body)(world, ids[i], &owner));
        assert_int_equal(owner.value, body.value);
        assert_int_equal(collider_def_of(world, ids[i]).key, keys[i]);
    }
}

static void pieces_are_listed_in_key_order_and_go_with_their_body(void **state) {
    (void)state;
    World *world = make_world(NULL);
    BodyId body = add_compound(world, body_at(CN_STATIC, at(0, 0)), NULL, 0);
    assert_keys(world, body, NULL, 0);
    static const uint64_t keys[] = {5, 9, 0, 7};
    ColliderId ids[4], few[3] = {{0}};
    for (int i = 0; i < 4; ++i) {
        ColliderDef piece = collider_of(ball(1));
        piece.key = keys[i];
        assert_ok(world, CN(collider_create)(world, body, &piece, CN_WAKE, &ids[i]));
    }
    assert_keys(world, body, (uint64_t[]){0, 5, 7, 9}, 4);
    uint32_t count;
    assert_ok(world, CN(body_get_colliders)(world, body, few, 2, &count));
    assert_true(count == 4 && few[1].value == ids[0].value && few[2].value == 0);
    assert_ok(world, CN(collider_remove)(world, ids[1], CN_WAKE));
    assert_ok(world, CN(collider_remove)(world, ids[2], CN_WAKE));
    assert_keys(world, body, (uint64_t[]){5, 7}, 2);
    assert_ok(world, CN(body_remove)(world, body, CN_WAKE));
    assert_false(CN(collider_exists)(world, ids[0]));
    assert_int_equal(info_of(world).collider_count, 0);
    CN(world_destroy)(world);
}

static void a_piece_collides_where_its_offset_and_rotation_put_it(void **state) {
    (void)state;
    World *world = make_world(NULL);
    ColliderDef shelf = collider_of(block(0.5f, 4)), foot = collider_of(block(0.25f, 1));
    shelf.offset = xy(2, 0);
    BodyDef def = body_at(CN_STATIC, at(0, 0));
    def.rotation = foot.rotation = turned(HALF_TURN / 2);
    add_compound(world, def, &shelf, 1);
    foot.offset = xy(1, -3);
    BodyId body = add_compound(world, body_at(CN_DYNAMIC, at(1, 6)), &foot, 1);
    run_until_asleep(world);
    assert_pos_near(position_of(world, body), at(1, 5.75), 0.02);
    CN(world_destroy)(world);
}

static void a_resting_body_settles_on_its_pieces_as_they_are_edited(void **state) {
    (void)state;
    World *world = make_world(NULL);
    add_floor(world);
    BodyId body = add_dynamic(world, block(1, 0.5f), at(0, 0.5));
    run_until_asleep(world);
    ColliderDef piece = collider_of(block(1, 0.25f));
    piece.offset = xy(0, -0.45f);
    ColliderId id;
    assert_ok(world, CN(collider_create)(world, body, &piece, CN_WAKE, &id));
    run_until_asleep(world);
    assert_near(position_of(world, body).y, 0.7, SLOP);
    piece.offset.y = -0.44f;
    assert_ok(world, CN(collider_set)(world, id, &piece, CN_WAKE));
    run_until_asleep(world);
    assert_near(position_of(world, body).y, 0.69, SLOP / 2);
    assert_ok(world, CN(collider_remove)(world, id, CN_WAKE));
    run_until_asleep(world);
    assert_near(position_of(world, body).y, 0.5, SLOP);
    EDIT_COLLIDER(world, body, shape, block(1, 0.2f), CN_WAKE);
    run_until_asleep(world);
    assert_near(position_of(world, body).y, 0.2, SLOP);
    CN(world_destroy)(world);
}

static void moving_the_mass_centre_does_not_jolt_a_resting_body(void **state) {
    (void)state;
    World *world = make_world(NULL);
    add_floor(world);
    BodyId body = add_dynamic(world, block(1, 0.5f), at(0, 0.5)), rider = add_dynamic(world, cube(0.25f), at(0, 1.25));
    run_steps(world, 20);
    ColliderDef ballast = collider_of(cube(0.1f));
    ballast.offset = xy(0.5f, 0.3f);
    ballast.density = 1e5f;
    assert_ok(world, CN(collider_create)(world, body, &ballast, CN_WAKE, NULL));
    for (int i = 0; i < 30; ++i) {
        run_steps(world, 1);
        assert_pos_near(position_of(world, body), at(0, 0.5), SLOP);
        assert_pos_near(position_of(world, rider), at(0, 1.25), SLOP);
    }
    CN(world_destroy)(world);
}

static void two_pieces_meet_only_when_each_mask_has_the_others_layer(void **state) {
    (void)state;
    static const struct {
        uint32_t layers[2], masks[2];
        bool meet;
    } cases[] = {
        {{1, 2}, {2, 1}, true},
        {{1, 2}, {2, 2}, false},
        {{1, 2}, {1, 1}, false},
        {{6, 12}, {8, 2}, true},
        {{0, 1}, {UINT32_MAX, UINT32_MAX}, false},
        {{1u << 31, 1u << 30}, {1u << 30, 1u << 31}, true},
    };
    for (uint32_t i = 0; i < 6 * COUNT_OF(cases); ++i) {
        World *world = make_empty_space();
        BodyId bodies[2] = {add_dynamic(world, ball(0.5f), at(0, 0)),
                            add_body(world, body_at((cn_body_kind)(i % 3), at(3, 0)), cube(0.5f))};
        for (int side = 0; side < 2; ++side) {
            EDIT_COLLIDER(world, bodies[side], layer, cases[i / 6].layers[side], CN_WAKE);
            EDIT_COLLIDER(world, bodies[side], mask, cases[i / 6].masks[side], CN_WAKE);
        }
        float speed = i % 2 ? 10 : 400;
        set_velocity(world, bodies[0], xy(speed, 0), STILL);
        run_steps(world, 30);
        assert_true((velocity_of(world, bodies[0]).x < speed / 2) == cases[i / 6].meet);
        assert_true((position_of(world, bodies[0]).x < position_of(world, bodies[1]).x) == cases[i / 6].meet);
        CN(world_destroy)(world);
    }
}

static void filters_and_surfaces_belong_to_single_pieces(void **state) {
    (void)state;
    World *world = make_world(NULL);
    EDIT_WORLD(world, gravity, xy(1, -9), CN_WAKE);
    ColliderDef tiles[3];
    BodyId crates[3];
    for (int i = 0; i < 3; ++i) {
        tiles[i] = collider_of(block(4, 0.5f));
        tiles[i].offset = xy(10 * (float)i, -0.5f);
        crates[i] = add_dynamic(world, cube(0.5f), at(10 * i, 0.5));
    }
    tiles[1].friction = 0;
    tiles[2].mask = 0;
    add_compound(world, body_at(CN_STATIC, at(0, 0)), tiles, 3);
    run_steps(world, 60);
    assert_vec_near(velocity_of(world, crates[0]), xy(0, 0), 0.01);
    assert_vec_near(velocity_of(world, crates[1]), xy(1, 0), 0.01);
    assert_vec_near(velocity_of(world, crates[2]), xy(1, -9), 0.01);
    CN(world_destroy)(world);
}

static void a_hull_is_shared_between_bodies_and_worlds_and_freed_with_the_last(void **state) {
    (void)state;
    Allocations allocations = {0};
    cn_allocator allocator = counting_allocator(&allocations);
    Random random = {1};
    static Vec points[4096];
    for (size_t i = 0; i < COUNT_OF(points); ++i)
        points[i] =
            i % 3 == 2 ? points[i - 1] : vec_mul(random_vec(&random, 0.5f), vec_add(vec_splat(1), xy(0, -0.5f)));
    Geometry *hull, *twin = make_hull(points, COUNT_OF(points));
    assert_int_equal(CN(hull_create)(points, COUNT_OF(points), &allocator, &hull, NULL), CN_OK);
    World *worlds[2] = {make_world(NULL), make_world(NULL)};
    BodyId bodies[10];
    for (int i = 0; i < 10; ++i)
        bodies[i] = add_dynamic(worlds[i % 2], CN(hull)(i == 9 ? twin : hull), at(i, 0.3));
    CN(geometry_release)(hull);
    CN(geometry_release)(twin);
    assert_int_equal(info_of(worlds[1]).geometry_count, 1);
    CN(world_destroy)(worlds[0]);

    add_floor(worlds[1]);
    run_until_asleep(worlds[1]);
    for (int i = 1; i < 10; i += 2) {
        assert_near(position_of(worlds[1], bodies[i]).y, 0.25, 0.01);
        assert_true(allocations.held_blocks > 0);
        if (i == 1)
            EDIT_COLLIDER(worlds[1], bodies[i], shape, ball(1), CN_WAKE);
        else
            assert_ok(worlds[1], CN(body_remove)(worlds[1], bodies[i], CN_WAKE));
    }
    assert_nothing_held(&allocations);
    CN(world_destroy)(worlds[1]);
}

enum { PIECE_COUNT = 1024, COLUMNS = 256 };

// A raft of small cubes, four deep, with 256 of them on the floor: far more contacts than there are colours.
static void a_body_of_1024_pieces_weighs_their_sum_rests_and_slides(void **state) {
    (void)state;
    static ColliderDef pieces[PIECE_COUNT];
    for (int i = 0; i < PIECE_COUNT; ++i) {
        int column = i % COLUMNS, level = i / COLUMNS, across = DIMENSION == 3 ? 16 : COLUMNS, row = column / across;
        pieces[i] = collider_of(cube(0.1f));
        pieces[i].offset =
            vec_from_axes((float[]){0.2f * (float)(column % across), 0.2f * (float)level, 0.2f * (float)row});
    }
    World *world = make_world(NULL);
    add_floor(world);
    BodyId raft = add_compound(world, body_at(CN_DYNAMIC, at(0, 0.15)), pieces, PIECE_COUNT);
    assert_near(mass_of(world, raft).mass / (PIECE_COUNT * DENSITY * pow(0.2, DIMENSION)), 1, 1e-4);
    run_until_asleep(world);
    assert_int_equal(info_of(world).contact_count, COLUMNS);
    assert_pos_near(position_of(world, raft), at(0, 0.1), 2 * SLOP);
    double start = position_of(world, raft).x;
    set_velocity(world, raft, xy(3, 0), STILL);
    run_until_asleep(world);
    assert_near(position_of(world, raft).x - start, 9 / (2 * FRICTION * GRAVITY), 0.03);
    assert_ok(world, CN(body_remove)(world, raft, CN_WAKE));
    assert_int_equal(info_of(world).pair_count, 0);
    CN(world_destroy)(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_field_and_shape_changes_live_and_reads_back),
        cmocka_unit_test(pieces_are_listed_in_key_order_and_go_with_their_body),
        cmocka_unit_test(a_piece_collides_where_its_offset_and_rotation_put_it),
        cmocka_unit_test(a_resting_body_settles_on_its_pieces_as_they_are_edited),
        cmocka_unit_test(moving_the_mass_centre_does_not_jolt_a_resting_body),
        cmocka_unit_test(two_pieces_meet_only_when_each_mask_has_the_others_layer),
        cmocka_unit_test(filters_and_surfaces_belong_to_single_pieces),
        cmocka_unit_test(a_hull_is_shared_between_bodies_and_worlds_and_freed_with_the_last),
        cmocka_unit_test(a_body_of_1024_pieces_weighs_their_sum_rests_and_slides),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
