// A body's mass, centre and inertia: summed over its pieces, overridden, and changed live.
#include "world/edits.h"
#include "world/specimens.h"

#define assert_close(actual, expected) assert_near(actual, expected, 1e-5 * fabs((double)(expected)))

// Of block(half_width, half_height), and its moment about Z for each kilogram.
static double block_volume(double half_width, double half_height) {
    return pow(2 * half_width, DIMENSION - 1) * 2 * half_height;
}
static double block_moment(double half_width, double half_height) {
    return (half_width * half_width + half_height * half_height) / 3;
}

static double ball_volume(double radius) { return HALF_TURN * pow(radius, DIMENSION) * (DIMENSION == 3 ? 4.0 / 3 : 1); }
static double ball_moment(double radius) { return radius * radius * (DIMENSION == 3 ? 0.4 : 0.5); }

static void each_plain_shape_weighs_its_volume(void **state) {
    (void)state;
    World *world = make_empty_space();
    BodyMass round = mass_of(world, add_dynamic(world, ball(0.3f), at(0, 0)));
    assert_close(round.mass, DENSITY * ball_volume(0.3));
    assert_close(moment_about_z(round.inertia), round.mass * ball_moment(0.3));
    BodyMass square = mass_of(world, add_dynamic(world, block(0.5f, 2), at(0, 0)));
    assert_close(square.mass, DENSITY * block_volume(0.5, 2));
    assert_close(moment_about_z(square.inertia), square.mass * block_moment(0.5, 2));
    BodyMass capsule = mass_of(world, add_dynamic(world, CN(capsule)(0.5f, 1), at(0, 0)));
    assert_close(capsule.mass, DENSITY * (ball_volume(0.5) + 2 * (DIMENSION == 3 ? HALF_TURN / 4 : 1)));
    CN(world_destroy)(world);
}

// The simplex on the unit axes has volume 1 / n!, and its centre is 1 / (n + 1) along each.
static void a_hull_weighs_its_true_volume(void **state) {
    (void)state;
    Vec points[DIMENSION + 3] = {vec_splat(0), vec_splat(0.1f), vec_splat(0)};
    for (int axis = 0; axis < DIMENSION; ++axis) {
        float axes[DIMENSION] = {0};
        axes[axis] = 1;
        points[3 + axis] = vec_from_axes(axes);
    }
    Geometry *hull = make_hull(points, COUNT_OF(points));
    World *world = make_empty_space();
    BodyMass mass = mass_of(world, add_dynamic(world, CN(hull)(hull), at(0, 0)));
    assert_close(mass.mass, DENSITY / (DIMENSION == 3 ? 6 : 2));
    assert_vec_near(mass.local_centre, vec_splat(1.0f / (DIMENSION + 1)), 1e-6);
    assert_close(moment_about_z(mass.inertia), mass.mass * (DIMENSION == 3 ? 3.0 / 40 : 1.0 / 9));
    CN(geometry_release)(hull);
    CN(world_destroy)(world);
}

static void pieces_sum_by_the_parallel_axis_theorem_and_density_zero_adds_nothing(void **state) {
    (void)state;
    ColliderDef pieces[] = {collider_of(block(0.5f, 1)), collider_of(ball(0.5f)), collider_of(cube(3))};
    pieces[0].offset = xy(-1, 2);
    pieces[0].rotation = turned(0.7f);
    pieces[1].offset = xy(3, 2);
    pieces[1].density = 3000;
    pieces[2].offset = xy(9, 9);
    pieces[2].density = 0;
    double a = DENSITY * block_volume(0.5, 1), b = 3000 * ball_volume(0.5), x = (3 * b - a) / (a + b);
    for (cn_body_kind kind = CN_STATIC; kind <= CN_DYNAMIC; ++kind) {
        World *world = make_empty_space();
        BodyDef def = body_at(kind, at(10, 20));
        def.rotation = turned(HALF_TURN / 2);
        BodyId body = add_compound(world, def, pieces, 3);
        BodyMass mass = mass_of(world, body);
        assert_close(mass.mass, a + b);
        assert_vec_near(mass.local_centre, xy((float)x, 2), 1e-5);
        assert_pos_near(mass.centre, at(8, 20 + x), 1e-5);
        assert_close(moment_about_z(mass.inertia),
                     a * block_moment(0.5, 1) + b * ball_moment(0.5) + 16 * a * b / (a + b));
        assert_pos_near(position_of(world, body), at(10, 20), 0);
        CN(world_destroy)(world);
    }
}

static void a_piece_far_from_the_origin_keeps_its_small_inertia(void **state) {
    (void)state;
    World *world = make_empty_space();
    ColliderDef piece = collider_of(cube(0.05f));
    piece.offset = xy(1000, 0);
    BodyMass mass = mass_of(world, add_compound(world, CN(body_defaults)(), &piece, 1));
    assert_close(moment_about_z(mass.inertia), mass.mass * block_moment(0.05, 0.05));
    CN(world_destroy)(world);
}

// What the body reports must also be what it moves with.
static void assert_moves_with(World *world, BodyId body, double mass, Vec centre, double moment) {
    BodyMass reported = mass_of(world, body);
    assert_close(reported.mass, mass);
    assert_vec_near(reported.local_centre, centre, 1e-6);
    assert_close(moment_about_z(reported.local_inertia), moment);
    set_velocity(world, body, xy(0, 0), STILL);
    assert_ok(world, CN(body_add_impulse_at)(world, body, xy(0, 1), pos_add(reported.centre, xy(2, 0)), CN_WAKE));
    assert_close(velocity_of(world, body).y, 1 / mass);
    assert_close(z_of(spin_of(world, body)), 2 / moment);
}

static void mass_centre_and_inertia_are_overridden_and_restored_one_by_one(void **state) {
    (void)state;
    World *world = make_empty_space();
    BodyId body = add_dynamic(world, cube(0.5f), at(0, 0));
    assert_moves_with(world, body, 1000, xy(0, 0), 1000.0 / 6);
    EDIT_BODY(world, body, mass, 12, CN_WAKE);
    assert_moves_with(world, body, 12, xy(0, 0), 2);
    BodyDef def = body_def_of(world, body);
    def.has_centre = true;
    def.centre = xy(0.25f, -0.5f);
    assert_ok(world, CN(body_set)(world, body, &def, CN_WAKE));
    assert_moves_with(world, body, 12, def.centre, 2);
    def.has_inertia = true;
    def.inertia = inertia_scale(inertia_of_ball(1), 7 / (float)ball_moment(1));
    assert_ok(world, CN(body_set)(world, body, &def, CN_WAKE));
    assert_moves_with(world, body, 12, def.centre, 7);
    assert_moves_with(world, add_body(world, body_at(CN_DYNAMIC, at(5, 0)), cube(0.5f)), 1000, xy(0, 0), 1000.0 / 6);

    EDIT_COLLIDER(world, body, density, 500, CN_WAKE);
    assert_moves_with(world, body, 12, def.centre, 7);
    EDIT_BODY(world, body, mass, CN_UNSET, CN_WAKE);
    assert_moves_with(world, body, 500, def.centre, 7);
    EDIT_BODY(world, body, has_centre, false, CN_WAKE);
    assert_moves_with(world, body, 500, xy(0, 0), 7);
    EDIT_BODY(world, body, has_inertia, false, CN_WAKE);
    assert_moves_with(world, body, 500, xy(0, 0), 500.0 / 6);
    CN(world_destroy)(world);
}

static void a_stated_mass_takes_the_shape_of_weightless_pieces(void **state) {
    (void)state;
    World *world = make_empty_space();
    ColliderDef piece = collider_of(cube(0.5f));
    piece.density = 0;
    piece.offset = xy(0, 1);
    BodyDef def = CN(body_defaults)();
    def.mass = 6;
    assert_moves_with(world, add_compound(world, def, &piece, 1), 6, xy(0, 1), 1);
    CN(world_destroy)(world);
}

static void a_body_without_colliders_moves_and_meets_nothing(void **state) {
    (void)state;
    World *world = make_world(NULL);
    add_floor(world);
    BodyDef def = body_at(CN_DYNAMIC, at(0, 1));
    def.mass = 2;
    BodyId body = add_compound(world, def, NULL, 0);
    assert_moves_with(world, body, 2, xy(0, 0), 2 * ball_moment(0.5));
    run_steps(world, 60);
    assert_near(velocity_of(world, body).y, 0.5 - GRAVITY, 1e-3);
    CN(world_destroy)(world);
}

static void the_origin_circles_the_mass_centre(void **state) {
    (void)state;
    World *world = make_empty_space();
    ColliderDef piece = collider_of(ball(0.5f));
    piece.offset = xy(2, 0);
    BodyDef def = CN(body_defaults)();
    def.linear_velocity = xy(0, 1);
    def.angular_velocity = about_z(HALF_TURN / 2);
    BodyId body = add_compound(world, def, &piece, 1);
    run_steps(world, 60);
    assert_pos_near(mass_of(world, body).centre, at(2, 1), 1e-4);
    assert_pos_near(position_of(world, body), at(2, -1), 1e-4);
    assert_vec_near(velocity_of(world, body), xy(0, 1), 1e-6);
    Vec velocity;
    assert_ok(world, CN(body_get_velocity_at)(world, body, at(2, -1), &velocity));
    assert_vec_near(velocity, xy(HALF_TURN, 1), 1e-3);
    CN(world_destroy)(world);
}

static void a_box_with_its_centre_beyond_its_base_topples(void **state) {
    (void)state;
    for (int beyond = 0; beyond < 2; ++beyond) {
        World *world = make_world(NULL);
        add_floor(world);
        BodyDef def = body_at(CN_DYNAMIC, at(0, 0.5));
        def.has_centre = true;
        def.centre = xy(beyond ? 0.55f : 0.45f, 0);
        BodyId body = add_body(world, def, cube(0.5f));
        run_until_asleep(world);
        assert_near(angle_between(rotation_of(world, body), turned(beyond ? -HALF_TURN / 2 : 0)), 0, 0.01);
        CN(world_destroy)(world);
    }
}

static void assert_origin_kept(const World *world, BodyId body, BodyState before, Vec origin_velocity) {
    BodyState after = body_state_of(world, body);
    Vec velocity;
    assert_ok(world, CN(body_get_velocity_at)(world, body, after.position, &velocity));
    assert_vec_near(velocity, origin_velocity, 1e-5);
    assert_pos_near(after.position, before.position, 0);
    assert_true(attitude_equal(after.rotation, before.rotation) && after.teleports == before.teleports);
    assert_spin_near(after.angular_velocity, before.angular_velocity, 0);
}

static void editing_pieces_keeps_the_origin_and_its_velocity(void **state) {
    (void)state;
    for (cn_body_kind kind = CN_KINEMATIC; kind <= CN_DYNAMIC; ++kind) {
        Random random = {3};
        World *world = make_empty_space();
        BodyDef def = body_at(kind, at(4, 5));
        def.rotation = random_attitude(&random);
        def.linear_velocity = random_vec(&random, 2);
        def.angular_velocity = random_spin(&random, 2);
        BodyId body = add_body(world, def, cube(0.5f));
        BodyState before = body_state_of(world, body);

        ColliderDef piece = collider_of(cube(0.5f));
        piece.offset = xy(2, 0);
        assert_ok(world, CN(collider_create)(world, body, &piece, CN_WAKE, NULL));
        assert_vec_near(mass_of(world, body).local_centre, xy(1, 0), 1e-6);
        assert_origin_kept(world, body, before, def.linear_velocity);
        EDIT_COLLIDER(world, body, offset, xy(0, 4), CN_WAKE);
        assert_vec_near(mass_of(world, body).local_centre, xy(1, 2), 1e-6);
        assert_origin_kept(world, body, before, def.linear_velocity);
        EDIT_COLLIDER(world, body, shape, block(0.5f, 1.5f), CN_WAKE);
        assert_vec_near(mass_of(world, body).local_centre, xy(0.5f, 3), 1e-6);
        assert_origin_kept(world, body, before, def.linear_velocity);
        assert_ok(world, CN(collider_remove)(world, first_collider_of(world, body), CN_WAKE));
        assert_close(mass_of(world, body).mass, 1000);
        assert_origin_kept(world, body, before, def.linear_velocity);
        EDIT_BODY(world, body, has_centre, true, CN_WAKE);
        assert_origin_kept(world, body, before, def.linear_velocity);
        CN(world_destroy)(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_plain_shape_weighs_its_volume),
        cmocka_unit_test(a_hull_weighs_its_true_volume),
        cmocka_unit_test(pieces_sum_by_the_parallel_axis_theorem_and_density_zero_adds_nothing),
        cmocka_unit_test(a_piece_far_from_the_origin_keeps_its_small_inertia),
        cmocka_unit_test(mass_centre_and_inertia_are_overridden_and_restored_one_by_one),
        cmocka_unit_test(a_stated_mass_takes_the_shape_of_weightless_pieces),
        cmocka_unit_test(a_body_without_colliders_moves_and_meets_nothing),
        cmocka_unit_test(the_origin_circles_the_mass_centre),
        cmocka_unit_test(a_box_with_its_centre_beyond_its_base_topples),
        cmocka_unit_test(editing_pieces_keeps_the_origin_and_its_velocity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
