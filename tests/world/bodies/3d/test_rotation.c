// What only 3D rotation has: quaternions, full tensors, tumbling, precession and locks on single axes.
#include "world/edits.h"
#include "world/specimens.h"

static void assert_tensor(Inertia actual, Inertia expected) {
    float tolerance = 1e-5f * (expected.xx + expected.yy + expected.zz);
    assert_vec_near(((Vec){actual.xx, actual.yy, actual.zz}), ((Vec){expected.xx, expected.yy, expected.zz}),
                    tolerance);
    assert_vec_near(((Vec){actual.xy, actual.xz, actual.yz}), ((Vec){expected.xy, expected.xz, expected.yz}),
                    tolerance);
}

static void typed_quaternions_are_normalised_and_zero_is_refused(void **state) {
    (void)state;
    World *world = make_empty_space();
    BodyDef def = CN(body_defaults)();
    ColliderDef piece = collider_of(cube(1));
    def.rotation = piece.rotation = (Attitude){0, 0, 0.707f, 0.707f};
    BodyId body = add_compound(world, def, &piece, 1), lift = add_body(world, body_at(CN_KINEMATIC, at(9, 9)), cube(1));
    ColliderId collider = first_collider_of(world, body);
    assert_near(rotation_of(world, body).w, sqrt(0.5), 1e-7);
    assert_near(collider_def_of(world, collider).rotation.z, sqrt(0.5), 1e-7);
    uint64_t digest = CN(world_digest)(world);
    assert_ok(world, CN(body_teleport)(world, body, at(0, 0), def.rotation, CN_WAKE));
    assert_int_equal(CN(world_digest)(world), digest);

    def.rotation = piece.rotation = (Attitude){0};
    assert_refused(world, CN(body_set)(world, body, &def, CN_WAKE), CN_INVALID_ARGUMENT, "rotation");
    assert_refused(world, CN(body_create)(world, &def, NULL), CN_INVALID_ARGUMENT, "rotation");
    assert_refused(world, CN(body_teleport)(world, body, at(0, 0), def.rotation, CN_WAKE), CN_INVALID_ARGUMENT,
                   "rotation");
    assert_refused(world, CN(body_set_target)(world, lift, at(0, 0), def.rotation), CN_INVALID_ARGUMENT, "rotation");
    assert_refused(world, CN(collider_set)(world, collider, &piece, CN_WAKE), CN_INVALID_ARGUMENT, "rotation");
    CN(world_destroy)(world);
}

// Each piece is 48 kg, with moments 208, 160 and 80. The turn of 45 degrees about Z mixes the first two into 184 and a
// product of 24. The offsets of +-(1, 2, 3) add 96 (13, 10, 5) and products of -96 (2, 3, 6).
static void turned_and_offset_boxes_and_hulls_give_the_full_tensor(void **state) {
    (void)state;
    Vec corners[8];
    for (int i = 0; i < 8; ++i)
        corners[i] = (Vec){i & 1 ? 1 : -1, i & 2 ? 2 : -2, i & 4 ? 3 : -3};
    Geometry *hull = make_hull(corners, 8);
    ColliderDef pieces[] = {collider_of(cn3_box(1, 2, 3)), collider_of(cn3_hull(hull))};
    pieces[0].density = pieces[1].density = 1;
    pieces[0].rotation = turned(HALF_TURN / 4);
    pieces[0].offset = (Vec){6, 2, 3};
    pieces[1].offset = (Vec){4, -2, -3};
    BodyDef def = CN(body_defaults)();
    def.rotation = (Attitude){0.5f, 0.5f, 0.5f, 0.5f}; // X to Y, Y to Z and Z to X.
    World *world = make_empty_space();
    BodyId body = add_compound(world, def, pieces, 2);
    BodyMass mass = mass_of(world, body);
    assert_pos_near(mass.centre, at(0, 5), 1e-5);
    assert_tensor(mass.local_inertia, (Inertia){1640, 1304, 640, -168, -288, -576});
    Inertia in_world = {640, 1640, 1304, -288, -576, -168};
    assert_tensor(mass.inertia, in_world);

    Spin wanted = {1, -2, 3};
    assert_ok(world, cn3_body_add_angular_impulse(world, body, inertia_apply(in_world, wanted), CN_WAKE));
    assert_spin_near(spin_of(world, body), wanted, 1e-4);
    set_velocity(world, body, xy(0, 0), STILL);
    assert_ok(world, cn3_body_add_torque(world, body, inertia_apply(in_world, wanted), CN_WAKE));
    run_steps(world, 1);
    assert_spin_near(spin_of(world, body), spin_scale(wanted, TICK), 1e-4);
    cn3_geometry_release(hull);
    CN(world_destroy)(world);
}

static void a_stated_tensor_keeps_its_products_and_must_be_positive(void **state) {
    (void)state;
    World *world = make_empty_space();
    BodyDef def = CN(body_defaults)();
    def.has_inertia = true;
    def.inertia = (Inertia){4, 5, 6, 1, -0.5f, 0.25f};
    BodyId body = add_body(world, def, ball(1));
    assert_tensor(mass_of(world, body).inertia, def.inertia);
    assert_ok(world, cn3_body_add_angular_impulse(world, body, (Spin){4, 1, -0.5f}, CN_WAKE));
    assert_spin_near(spin_of(world, body), ((Spin){1, 0, 0}), 1e-5);
    def.inertia.xy = 5;
    assert_refused(world, cn3_body_set(world, body, &def, CN_WAKE), CN_INVALID_ARGUMENT, "inertia");
    CN(world_destroy)(world);
}

static void free_tumbling_keeps_angular_momentum_and_energy(void **state) {
    (void)state;
    const ShapeDef shapes[] = {cn3_box(0.1f, 0.5f, 1), cn3_box(0.02f, 2, 0.03f), cn3_box(1, 0.01f, 0.7f),
                               cn3_capsule(0.02f, 1.5f), make_specimen(HULL, 1)};
    static const float speeds[] = {1, 20, 100};
    Random random = {4};
    for (uint32_t i = 0; i < 4 * COUNT_OF(shapes) * COUNT_OF(speeds); ++i) {
        World *world = make_empty_space();
        BodyDef def = CN(body_defaults)();
        def.rotation = random_attitude(&random);
        def.angular_velocity = vec_scale(random_direction(&random), speeds[i % COUNT_OF(speeds)]);
        BodyId body = add_body(world, def, shapes[i % COUNT_OF(shapes)]);
        Spin momentum = angular_momentum_of(world, body);
        double energy = kinetic_energy_of(world, body);
        for (int second = 0; second < 10; ++second) {
            run_steps(world, 60);
            assert_spin_near(angular_momentum_of(world, body), momentum, 0.01 * spin_length(momentum));
            assert_between(kinetic_energy_of(world, body) / energy, 0.97, 1.03);
        }
        CN(world_destroy)(world);
    }
    cn3_geometry_release(shapes[4].geometry);
}

static void spin_about_the_middle_axis_flips_and_about_the_others_holds(void **state) {
    (void)state;
    for (int axis = 0; axis < 3; ++axis) {
        World *world = make_empty_space();
        Vec along = {axis == 0, axis == 1, axis == 2};
        BodyDef def = CN(body_defaults)();
        def.angular_velocity = vec_add_scaled(vec_splat(0.05f), along, 10);
        BodyId body = add_body(world, def, cn3_box(0.1f, 0.5f, 1));
        float least = 1;
        for (int i = 0; i < 180; ++i) {
            run_steps(world, 1);
            least = fminf(least, vec_dot(rot_apply(rotation_of(world, body), along), along));
        }
        assert_near(least, axis == 1 ? -1 : 1, 0.02);
        CN(world_destroy)(world);
    }
}

// The axis of a free symmetric body circles its angular momentum L at |L| / I, where I is the moment across it.
static void a_free_disc_wobbles_at_the_rate_that_euler_gives(void **state) {
    (void)state;
    World *world = make_empty_space();
    BodyDef def = CN(body_defaults)();
    def.has_inertia = true;
    def.inertia = (Inertia){1, 1, 2, 0, 0, 0};
    def.angular_velocity = (Spin){3, 0, 2};
    BodyId body = add_body(world, def, ball(1));
    run_steps(world, 60);
    assert_vec_near(rot_apply(rotation_of(world, body), about_z(1)),
                    rot_apply(rot_from_turn((Spin){3, 0, 4}), about_z(1)), 1e-3);
    CN(world_destroy)(world);
}

// A fast top whose tip is d below its centre precesses at m g d / (I w), whatever its tilt.
static void a_leaning_top_precesses_and_does_not_fall(void **state) {
    (void)state;
    World *world = make_world(NULL);
    add_floor(world);
    ColliderDef tip = collider_of(ball(0.05f));
    tip.offset = xy(0, -0.3f);
    tip.friction = 0;
    BodyDef def = body_at(CN_DYNAMIC, at(0, 0.05 + 0.3 * cos(0.4)));
    def.rotation = turned(0.4f);
    def.mass = 1;
    def.has_centre = def.has_inertia = true;
    def.inertia = (Inertia){0.06f, 0.1f, 0.06f, 0, 0, 0};
    Vec start = rot_apply(def.rotation, xy(0, 1));
    def.angular_velocity = vec_scale(start, 50);
    BodyId top = add_compound(world, def, &tip, 1);
    run_steps(world, 120);
    Rot precession = rot_from_turn(xy(0, 2 * GRAVITY * 0.3f / (0.1f * 50)));
    assert_vec_near(rot_apply(rotation_of(world, top), xy(0, 1)), rot_apply(precession, start), 0.04);
    assert_near(spin_length(spin_of(world, top)), 50, 0.5);
    CN(world_destroy)(world);
}

static Spin on_axes(Spin spin, uint32_t bits) {
    return (Spin){bits & 1 ? spin.x : 0, bits & 2 ? spin.y : 0, bits & 4 ? spin.z : 0};
}

// The locks answer about their own axes only, so about the free ones the momentum is the impulse.
static void rotation_locks_take_up_their_part_of_an_impulse(void **state) {
    (void)state;
    Random random = {6};
    for (uint32_t locked = 1; locked < 8; ++locked) {
        World *world = make_empty_space();
        BodyDef def = CN(body_defaults)();
        def.rotation = random_attitude(&random);
        def.locks = locked * CN_LOCK_ROTATION_X;
        BodyId body = add_body(world, def, cn3_box(0.2f, 0.5f, 1));
        Spin impulse = {100, -200, 300};
        assert_ok(world, cn3_body_add_angular_impulse(world, body, impulse, CN_WAKE));
        assert_spin_near(on_axes(angular_momentum_of(world, body), ~locked), on_axes(impulse, ~locked), 0.01);
        run_steps(world, 30);
        assert_spin_near(on_axes(spin_of(world, body), locked), STILL, 0);
        CN(world_destroy)(world);
    }
}

// A lock does no work.
static void a_free_body_with_rotation_locks_keeps_its_energy(void **state) {
    (void)state;
    Random random = {8};
    for (uint32_t i = 0; i < 18; ++i) {
        World *world = make_empty_space();
        BodyDef def = CN(body_defaults)();
        def.rotation = random_attitude(&random);
        def.angular_velocity = random_spin(&random, 5);
        def.locks = (1 + i % 6) * CN_LOCK_ROTATION_X;
        BodyId body = add_body(world, def, cn3_box(0.1f, 0.3f, 1));
        double energy = kinetic_energy_of(world, body);
        for (int tick = 0; tick < 120; ++tick) {
            run_steps(world, 1);
            assert_between(kinetic_energy_of(world, body) / energy, 0.9, 1.1);
        }
        CN(world_destroy)(world);
    }
}

static void boxes_with_any_rotation_locks_land_and_come_to_rest(void **state) {
    (void)state;
    Random random = {10};
    for (uint32_t locked = 1; locked < 8; ++locked) {
        World *world = make_world(NULL);
        add_floor(world);
        BodyDef def = body_at(CN_DYNAMIC, at(0, 2));
        def.rotation = random_attitude(&random);
        def.linear_velocity = random_vec(&random, 2);
        def.angular_damping = 1; // Nothing else stops a box that spins on one corner.
        def.locks = locked * CN_LOCK_ROTATION_X;
        ShapeDef shape = cn3_box(0.3f, 0.5f, 0.7f);
        BodyId body = add_body(world, def, shape);
        for (int i = 0; i < 90; ++i) {
            run_steps(world, 1);
            assert_spin_near(on_axes(spin_of(world, body), locked), STILL, 0);
        }
        run_until_asleep(world);
        assert_near(lowest_point(world, body, shape), 0, SLOP);
        CN(world_destroy)(world);
    }
}

static void a_body_locked_to_a_plane_stays_in_it(void **state) {
    (void)state;
    World *world = make_world(NULL);
    BodyDef def = body_at(CN_STATIC, at(0, -1));
    def.rotation = rot_from_turn((Spin){0.2f, 0, -0.2f});
    add_body(world, def, block(100, 1));
    def = body_at(CN_DYNAMIC, at(0, 2));
    def.locks = CN_LOCK_Z | CN_LOCK_ROTATION_X | CN_LOCK_ROTATION_Y;
    def.angular_velocity = about_z(-20);
    BodyId body = add_body(world, def, cube(0.5f));
    run_steps(world, 180);
    assert_true(position_of(world, body).x > 1 && position_of(world, body).z == 0);
    assert_vec_near(rot_apply(rotation_of(world, body), about_z(1)), about_z(1), 1e-5);
    CN(world_destroy)(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(typed_quaternions_are_normalised_and_zero_is_refused),
        cmocka_unit_test(turned_and_offset_boxes_and_hulls_give_the_full_tensor),
        cmocka_unit_test(a_stated_tensor_keeps_its_products_and_must_be_positive),
        cmocka_unit_test(free_tumbling_keeps_angular_momentum_and_energy),
        cmocka_unit_test(spin_about_the_middle_axis_flips_and_about_the_others_holds),
        cmocka_unit_test(a_free_disc_wobbles_at_the_rate_that_euler_gives),
        cmocka_unit_test(a_leaning_top_precesses_and_does_not_fall),
        cmocka_unit_test(rotation_locks_take_up_their_part_of_an_impulse),
        cmocka_unit_test(a_free_body_with_rotation_locks_keeps_its_energy),
        cmocka_unit_test(boxes_with_any_rotation_locks_land_and_come_to_rest),
        cmocka_unit_test(a_body_locked_to_a_plane_stays_in_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
