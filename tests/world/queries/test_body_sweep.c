// Sweeps of a body's own shape, and move-and-collide.
#include "world/queries/asking.h"

static Hit move(World *world, BodyId body, Vec direction, float distance) {
    Query query = finding(CN_FIND_CLOSEST);
    Hit hit;
    assert_ok(world, CN(body_move_and_collide)(world, &query, body, direction, distance, CN_WAKE, &hit));
    return hit;
}

// Level at y = 0, from x = -6 to 10: flush boxes, a plane, or a surface whose bumps are scaled away.
static void add_level_ground(World *world, int style) {
    ShapeDef surface = make_surface(&(Random){1}, style == 3, MOST_SAMPLES, (cn_material_id){0});
    surface.scale.y = 1e-4f;
    for (int i = 0; i < 8 && style == 0; ++i)
        add_static(world, block(1, 5), at(2 * i - 5, -5));
    if (style == 1)
        add_static(world, CN(plane)(), at(0, 0));
    if (style > 1)
        add_static(world, surface, pos_add(at(0, 6), vec_splat(-6)));
    CN(geometry_release)(surface.geometry);
}

static void check_sliding(int style, Kind kind) {
    Random random = {(uint64_t)kind};
    World *world = make_world(NULL);
    add_level_ground(world, style);
    BodyId wall = add_static(world, block(5, 10), at(12, 0));
    ShapeDef shape = make_kind(&random, kind);
    shape.scale = vec_scale(shape.scale, kind >= KIND_MESH ? 0.4f : 1);
    // Each comes down on a seam, but for a blade with no thickness, which would slide in between two boxes.
    double x = DIMENSION == 2 && kind == KIND_SECOND_OWN ? -2.001 : -2;
    BodyId body = add_placed(world, shape, at(x, 5), style % 2 ? any_attitude(&random) : UPRIGHT);

    Hit hit = move(world, body, xy(0, -1), 10);
    assert_true(hit.body.value && !hit.starts_inside && hit.normal.y > 0.99f);
    assert_same_id(hit.own_collider, first_collider_of(world, body));
    assert_near(position_of(world, body).y, 5 - hit.distance, 1e-6);
    assert_near(hit.point.y, 0, 1e-4);
    assert_near(move(world, body, xy(1, -1), 1).distance, 0, 1e-4);

    // Sunk as a resting body is, it passes every seam, stops at the wall, slides up that, and can leave it.
    float sinking = kind >= KIND_FIRST_OWN ? 0 : SLOP;
    Pos sunk = pos_add(position_of(world, body), xy(0, -sinking));
    assert_ok(world, CN(body_teleport)(world, body, sunk, rotation_of(world, body), CN_WAKE));
    hit = move(world, body, xy(1, 0), 20);
    assert_same_id(hit.body, wall);
    assert_near(hit.point.x, 7, 1e-4);
    hit = move(world, body, xy(1, 0), 0.001f);
    assert_true(hit.body.value == wall.value && hit.distance < 1e-4f && hit.normal.x < -0.99f);
    assert_int_equal(move(world, body, xy(0, 1), 2).body.value, 0);
    assert_int_equal(move(world, body, xy(-1, 0), 2).body.value, 0);
    assert_near(position_of(world, body).y, sunk.y + 2, 1e-6);
    CN(world_destroy)(world);
}

static void every_shape_lands_slides_stops_and_leaves(void **state) {
    (void)state;
    for (int style = 0; style < 4; ++style)
        for (int kind = 0; kind < KIND_PLANE; ++kind)
            check_sliding(style, (Kind)kind);
}

static void a_body_deep_in_another_can_only_leave(void **state) {
    (void)state;
    World *world = make_world(NULL);
    add_floor(world);
    BodyId body = add_dynamic(world, cube(0.5f), at(0, 0.3));
    assert_true(move(world, body, xy(1, -0.01f), 1).starts_inside);
    assert_int_equal(move(world, body, xy(1, 0), 1).body.value, 0);
    assert_int_equal(move(world, body, xy(0, 1), 1).body.value, 0);
    assert_pos_near(position_of(world, body), at(1, 1.3), 1e-6);
    CN(world_destroy)(world);
}

static void a_speck_does_not_slide_into_a_seam(void **state) {
    (void)state;
    for (int style = 0; style < 4; ++style) {
        World *world = make_world(NULL);
        add_level_ground(world, style);
        assert_near(move(world, add_dynamic(world, ball(0.001f), at(0, 1)), xy(0, -1), 5).distance, 0.999, 1e-4);
        CN(world_destroy)(world);
    }
}

static void a_sweep_takes_every_piece_but_sensors(void **state) {
    (void)state;
    World *world = make_world(NULL);
    add_floor(world);
    ColliderDef pieces[3] = {collider_of(ball(0.5f)), collider_of(ball(0.5f)), collider_of(ball(0.5f))};
    pieces[1].offset = xy(-1, 0), pieces[2].offset = xy(-2, 0), pieces[2].sensor = true;
    BodyDef def = body_at(CN_KINEMATIC, at(0, 5));
    def.rotation = turned(HALF_TURN / 2);
    BodyId body = add_compound(world, def, pieces, 3);
    Hit hit = move(world, body, xy(0, -2), INFINITY);
    assert_near(hit.distance, 3.5, 1e-5);
    assert_vec_near(collider_def_of(world, hit.own_collider).offset, xy(-1, 0), 0);
    assert_int_equal(body_state_of(world, body).teleports, 1);
    CN(world_destroy)(world);
}

static void a_refused_move_undoes_its_transaction(void **state) {
    (void)state;
    World *world = make_world(NULL);
    BodyId body = add_dynamic(world, ball(1), at(0, 0));
    Query query = finding(CN_FIND_CLOSEST);
    assert_ok(world, CN(transaction_begin)(world));
    move(world, body, xy(1, 0), 1);
    assert_int_equal(CN(body_move_and_collide)(world, &query, body, xy(0, 0), 1, CN_WAKE, NULL), CN_INVALID_ARGUMENT);
    assert_int_not_equal(CN(transaction_commit)(world), CN_OK);
    assert_pos_near(position_of(world, body), at(0, 0), 0);
    CN(world_destroy)(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shape_lands_slides_stops_and_leaves),
        cmocka_unit_test(a_body_deep_in_another_can_only_leave),
        cmocka_unit_test(a_speck_does_not_slide_into_a_seam),
        cmocka_unit_test(a_sweep_takes_every_piece_but_sensors),
        cmocka_unit_test(a_refused_move_undoes_its_transaction),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
