// What bodies do when they meet, and when they nearly do: momentum, friction, bounce and energy.
#include "world/edits.h"
#include "world/specimens.h"

static BodyId add_specimen(World *world, Specimen specimen, float size, BodyDef def) {
    ShapeDef shape = make_specimen(specimen, size);
    BodyId body = add_body(world, def, shape);
    CN(geometry_release)(shape.geometry);
    return body;
}

static ShapeDef shape_of(const World *world, BodyId body) {
    return collider_def_of(world, first_collider_of(world, body)).shape;
}

static void every_pair_of_shapes_collides_at_any_rotation_and_keeps_its_momentum(void **state) {
    (void)state;
    Random random = {1};
    for (uint32_t i = 0; i < 12 * SPECIMEN_COUNT * SPECIMEN_COUNT; ++i) {
        World *world = make_empty_space();
        Vec line = random_direction(&random);
        BodyId bodies[2];
        Vec momentum = xy(0, 0);
        Spin angular_momentum = STILL;
        double energy = 0;
        for (int side = 0; side < 2; ++side) {
            BodyDef def = body_at(CN_DYNAMIC, pos_add(at(0, 0), vec_scale(line, side ? 0.8f : -0.8f)));
            def.position = pos_add(def.position, random_vec(&random, 0.05f));
            def.rotation = random_attitude(&random);
            def.linear_velocity = vec_scale(line, side ? -2 : 3);
            def.angular_velocity = random_spin(&random, 2);
            def.mass = side ? 2 : 1;
            bodies[side] = add_specimen(world, (Specimen)((side ? i / SPECIMEN_COUNT : i) % SPECIMEN_COUNT), 0.5f, def);
            EDIT_COLLIDER(world, bodies[side], restitution, i / 16 % 2 ? 0.5f : 0, CN_WAKE);
            momentum = vec_add(momentum, momentum_of(world, bodies[side]));
            angular_momentum = spin_add(angular_momentum, angular_momentum_of(world, bodies[side]));
            energy += kinetic_energy_of(world, bodies[side]);
        }
        run_steps(world, 30);
        assert_true(vec_dot(velocity_of(world, bodies[0]), line) < 2.5f);
        assert_vec_near(vec_add(momentum_of(world, bodies[0]), momentum_of(world, bodies[1])), momentum, 1e-4);
        // The impulse is about 3 N s, and is allowed to act 3 cm out of place.
        assert_spin_near(spin_add(angular_momentum_of(world, bodies[0]), angular_momentum_of(world, bodies[1])),
                         angular_momentum, 0.1);
        assert_true(kinetic_energy_of(world, bodies[0]) + kinetic_energy_of(world, bodies[1]) < energy);
        CN(world_destroy)(world);
    }
}

static void assert_comes_to_rest(Specimen specimen) {
    Random random = {2};
    Vec corners[1 << DIMENSION];
    for (uint32_t i = 0; i < COUNT_OF(corners); ++i)
        corners[i] = vec_from_axes((float[]){i & 1 ? 30 : -30, i & 2 ? 0 : -1, i & 4 ? 30 : -30});
    Geometry *slab = make_hull(corners, COUNT_OF(corners));
    for (uint32_t i = 0; i < 20; ++i) {
        World *world = make_world(NULL);
        if (i % 2)
            add_floor(world);
        else
            add_static(world, CN(hull)(slab), at(0, 0));
        BodyDef def = body_at(CN_DYNAMIC, at(0, 2));
        def.rotation = random_attitude(&random);
        def.angular_damping = 2;
        BodyId body = add_specimen(world, specimen, 0.5f, def);
        run_until_asleep(world);
        assert_near(lowest_point(world, body, shape_of(world, body)), 0, SLOP);
        CN(world_destroy)(world);
    }
    CN(geometry_release)(slab);
}

static void balls_capsules_and_boxes_come_to_rest_on_a_box_and_on_a_hull(void **state) {
    (void)state;
    for (Specimen specimen = BALL; specimen < HULL; ++specimen)
        assert_comes_to_rest(specimen);
}

static void every_hull_comes_to_rest_on_a_box_and_on_a_hull(void **state) {
    (void)state;
    assert_comes_to_rest(HULL);
}

static void assert_head_on_impacts(ShapeDef shape) {
    static const float restitutions[][2] = {{0, 0}, {1, 0}, {0.6f, 1}, {1, 1}};
    for (uint32_t i = 0; i < 2 * COUNT_OF(restitutions); ++i) {
        World *world = make_empty_space();
        float speed = i % 2 ? 60 : 4, bounce = (restitutions[i / 2][0] + restitutions[i / 2][1]) / 2;
        BodyId light = add_dynamic(world, shape, at(0, 0)), heavy = add_dynamic(world, shape, at(2.3, 0));
        EDIT_COLLIDER(world, heavy, density, 3 * DENSITY, CN_WAKE);
        EDIT_COLLIDER(world, light, restitution, restitutions[i / 2][0], CN_WAKE);
        EDIT_COLLIDER(world, heavy, restitution, restitutions[i / 2][1], CN_WAKE);
        set_velocity(world, light, xy(speed, 0), STILL);
        run_steps(world, 40);
        assert_vec_near(velocity_of(world, light), xy(speed * (1 - 3 * bounce) / 4, 0), 0.02 * speed);
        assert_vec_near(velocity_of(world, heavy), xy(speed * (1 + bounce) / 4, 0), 0.02 * speed);
        assert_spin_near(spin_of(world, light), STILL, 0.03 * speed);
        CN(world_destroy)(world);
    }
}

static void balls_meeting_head_on_follow_newtons_law_with_the_mean_restitution(void **state) {
    (void)state;
    assert_head_on_impacts(ball(0.5f));
}

static void boxes_meeting_head_on_follow_newtons_law(void **state) {
    (void)state;
    assert_head_on_impacts(cube(0.5f));
}

// Rigid cubes stacked this nearly straight would stand for ever, so the top may sink but not lean.
static void slender_towers_stand_while_awake(void **state) {
    (void)state;
    static const struct {
        int count;
        float size;
    } towers[] = {{20, 1}, {12, 0.3f}, {8, 0.1f}};
    for (size_t t = 0; t < COUNT_OF(towers); ++t) {
        World *world = make_world(NULL);
        EDIT_WORLD(world, sleep, false, CN_WAKE);
        add_floor(world);
        BodyId top = {0};
        double size = towers[t].size, x = 0;
        for (int i = 0; i < towers[t].count; ++i) {
            x = size * 0.02 * (i % 3);
            top = add_dynamic(world, cube(0.5f * towers[t].size), at(x, size * (i + 0.5)));
        }
        run_steps(world, 1200);
        assert_near(position_of(world, top).x, x, 0.05 * size);
        CN(world_destroy)(world);
    }
}

// Three elastic impacts in turn send the striker back at its own speed. Solved together they may lose a little.
static void a_blow_on_a_ball_against_a_wall_comes_back(void **state) {
    (void)state;
    World *world = make_empty_space();
    ColliderDef wall = collider_of(cube(2)), piece = collider_of(ball(0.5f));
    wall.restitution = piece.restitution = 1;
    add_compound(world, body_at(CN_STATIC, at(2.5, 0)), &wall, 1);
    BodyId struck = add_compound(world, body_at(CN_DYNAMIC, at(0, 0)), &piece, 1);
    BodyId striker = add_compound(world, body_at(CN_DYNAMIC, at(-3, 0)), &piece, 1);
    set_velocity(world, striker, xy(8, 0), STILL);
    run_steps(world, 60);
    float first = velocity_of(world, striker).x, second = velocity_of(world, struck).x;
    assert_between(first, -8.001, -0.8 * 8);
    assert_between(first * first + second * second, 0.64 * 8 * 8, 1.001 * 8 * 8);
    CN(world_destroy)(world);
}

// All that holds it up was bearing the old weight, and none of that may throw it.
static void a_stack_made_lighter_stays_down(void **state) {
    (void)state;
    World *world = make_world(NULL);
    BodyId stack[5];
    add_floor(world);
    add_stack(world, 0, COUNT_OF(stack), stack);
    run_until_asleep(world);
    for (size_t i = 0; i < COUNT_OF(stack); ++i)
        EDIT_COLLIDER(world, stack[i], density, DENSITY / 100, CN_WAKE);
    for (int tick = 0; tick < 60; ++tick) {
        run_steps(world, 1);
        assert_between(position_of(world, stack[4]).y, 4.4, 4.5 + SLOP);
    }
    CN(world_destroy)(world);
}

static World *make_bouncy_floor(float restitution, BodyDef def, ShapeDef shape, BodyId *body) {
    World *world = make_world(NULL);
    EDIT_COLLIDER(world, add_floor(world), restitution, restitution, CN_WAKE);
    ColliderDef piece = collider_of(shape);
    piece.restitution = restitution;
    *body = add_compound(world, def, &piece, 1);
    return world;
}

static void run_until_rising(World *world, BodyId body, bool rising) {
    for (int i = 0; (velocity_of(world, body).y > 0) != rising; ++i) {
        assert_true(i < 300);
        run_steps(world, 1);
    }
}

static void assert_rebounds(ShapeDef shape) {
    static const float restitutions[] = {0.5f, 0.8f, 1};
    for (uint32_t i = 0; i < 24; ++i) {
        float restitution = restitutions[i % 3];
        double height = 2 + 0.13 * i;
        BodyId body;
        World *world = make_bouncy_floor(restitution, body_at(CN_DYNAMIC, at(0, 0.5 + height)), shape, &body);
        for (int bounce = 0; bounce < 2; ++bounce) {
            run_until_rising(world, body, true);
            run_until_rising(world, body, false);
            height *= restitution * restitution;
            assert_pos_near(position_of(world, body), at(0, 0.5 + height), 0.01 + 0.03 * height);
            assert_near(angle_between(rotation_of(world, body), UPRIGHT), 0, 0.05);
        }
        CN(world_destroy)(world);
    }
}

static void a_ball_rebounds_to_the_square_of_the_restitution(void **state) {
    (void)state;
    assert_rebounds(ball(0.5f));
}

static void a_flat_box_rebounds_to_the_square_of_the_restitution(void **state) {
    (void)state;
    assert_rebounds(cube(0.5f));
}

// Friction keeps the angular momentum about the point of contact, and leaves the ball rolling if it is strong enough.
static void a_spinning_ball_bounces_as_high_and_kicks_sideways(void **state) {
    (void)state;
    static const float spins[] = {10, 150};
    for (size_t i = 0; i < COUNT_OF(spins); ++i) {
        BodyDef def = body_at(CN_DYNAMIC, at(0, 2.5));
        def.angular_velocity = about_z(-spins[i]);
        BodyId body;
        World *world = make_bouncy_floor(0.8f, def, ball(0.5f), &body);
        run_until_rising(world, body, true);
        run_until_rising(world, body, false);
        double ratio = DIMENSION == 3 ? 0.4 : 0.5, rolling = 0.5 * spins[i] * ratio / (1 + ratio);
        double kick = fmin(rolling, FRICTION * 1.8 * sqrtf(2 * GRAVITY * 2));
        assert_near(position_of(world, body).y - 0.5, 0.64 * 2, 0.04);
        assert_near(velocity_of(world, body).x, kick, 0.04 * kick);
        assert_near(z_of(spin_of(world, body)), kick / (0.5 * ratio) - spins[i], 0.02 * spins[i]);
        CN(world_destroy)(world);
    }
}

// Energy that is lost as a body sinks into the floor comes back as it is lifted out, so the start is the yardstick.
static void assert_energy_never_grows(ShapeDef shape, float restitution, float spin, Random *random) {
    BodyDef def = body_at(CN_DYNAMIC, at(0, 2));
    def.rotation = random_attitude(random);
    def.angular_velocity = random_spin(random, spin);
    BodyId body;
    World *world = make_bouncy_floor(restitution, def, shape, &body);
    double start = energy_of(world, body);
    for (int tick = 0; tick < 180; ++tick) {
        run_steps(world, 1);
        assert_between(energy_of(world, body) / start, 0, 1.05);
    }
    CN(world_destroy)(world);
}

static void slender_and_fast_spinning_bodies_gain_no_energy_from_the_floor(void **state) {
    (void)state;
    const ShapeDef shapes[] = {block(0.02f, 1), CN(capsule)(0.03f, 1), block(0.7f, 0.02f), cube(0.3f)};
    static const float spins[] = {2, 20, 100};
    Random random = {3};
    for (uint32_t i = 0; i < 60; ++i)
        assert_energy_never_grows(shapes[i % COUNT_OF(shapes)], 0, spins[i % COUNT_OF(spins)], &random);
}

static void tumbling_boxes_gain_no_energy_from_their_bounces(void **state) {
    (void)state;
    const ShapeDef shapes[] = {cube(0.5f), block(0.2f, 0.7f), CN(capsule)(0.2f, 0.5f)};
    Random random = {4};
    for (uint32_t i = 0; i < 60; ++i)
        assert_energy_never_grows(shapes[i % COUNT_OF(shapes)], i % 2 ? 0.9f : 0.5f, 5, &random);
}

static void a_crate_slides_by_the_lesser_friction_in_any_direction(void **state) {
    (void)state;
    Random random = {5};
    for (int i = 0; i < 8; ++i) {
        World *world = make_world(NULL);
        BodyId floor = add_floor(world), crate = add_dynamic(world, block(0.5f, 0.25f), at(0, 0.25));
        EDIT_COLLIDER(world, i % 2 ? floor : crate, friction, 0.25f, CN_WAKE);
        Vec heading = random_direction(&random);
        heading.y = 0;
        heading = vec_scale(heading, 1 / vec_length(heading));
        set_velocity(world, crate, vec_scale(heading, 5), STILL);
        run_until_asleep(world);
        assert_pos_near(position_of(world, crate), pos_add(at(0, 0.25), vec_scale(heading, 25 / (2 * 0.25f * GRAVITY))),
                        0.05);
        CN(world_destroy)(world);
    }
}

// A tray on a slippery floor, with more riders than there are colours. Friction brings them all to one speed.
static void a_body_with_hundreds_of_contacts_bears_them_all(void **state) {
    (void)state;
    enum { RIDERS = 300 };
    World *world = make_world(NULL);
    EDIT_COLLIDER(world, add_floor(world), friction, 0, CN_WAKE);
    BodyDef def = body_at(CN_DYNAMIC, at(0, 0.5));
    def.mass = RIDERS;
    BodyId tray = add_body(world, def, block(DIMENSION == 3 ? 6 : 80, 0.5f)), riders[RIDERS];
    for (int i = 0; i < RIDERS; ++i) {
        int across = DIMENSION == 3 ? 20 : RIDERS, row = i / across;
        def.position = pos_add(
            at(0.25, 1.1),
            vec_from_axes((float[]){0.5f * (float)(i % across) - 0.25f * (float)across, 0, 0.5f * (float)row - 3.5f}));
        def.mass = 1;
        riders[i] = add_body(world, def, block(0.15f, 0.1f));
    }
    run_until_asleep(world);
    assert_int_equal(info_of(world).contact_count, RIDERS + 1);
    set_velocity(world, tray, xy(1, 0), STILL);
    run_steps(world, 40);
    for (int i = 0; i < RIDERS; ++i) {
        assert_vec_near(velocity_of(world, riders[i]), xy(0.5f, 0), 0.02);
        assert_near(position_of(world, riders[i]).y, 1.1, 2 * SLOP);
    }
    CN(world_destroy)(world);
}

// The two are apart along one direction by twice the slop, and the passer moves at right angles to it.
static void assert_misses(bool aligned) {
    static const float speeds[] = {1, 6, 40, 450};
    Random random = {6};
    for (uint32_t i = 0; i < 16 * COUNT_OF(speeds) * 3 * 3; ++i) {
        World *world = make_empty_space();
        BodyDef def = body_at((cn_body_kind)(i / 64 % 3), at(0, 0));
        def.rotation = aligned ? UPRIGHT : random_attitude(&random);
        BodyId obstacle = add_specimen(world, (Specimen)(i % 4), 1, def);
        float speed = speeds[i / 16 % 4], height = reach_along(shape_of(world, obstacle), def.rotation, xy(0, 1));
        ShapeDef shape = make_specimen((Specimen)(i / 4 % 4), 0.4f);
        def = body_at(CN_DYNAMIC, at(-1.5 - speed * TICK * random_float(&random, 0, 2), 0));
        def.rotation = aligned ? UPRIGHT : random_attitude(&random);
        def.position.y = height + reach_along(shape, def.rotation, xy(0, -1)) + 2 * SLOP;
        def.linear_velocity = xy(speed, 0);
        BodyId passer = add_body(world, def, shape);
        uint32_t steps = 3 + (uint32_t)(180 / speed);
        run_steps(world, steps);
        assert_vec_near(velocity_of(world, passer), def.linear_velocity, 1e-4 * speed);
        assert_pos_near(position_of(world, passer), pos_add(def.position, xy(speed * TICK * (float)steps, 0)), 1e-3);
        assert_vec_near(velocity_of(world, obstacle), xy(0, 0), 1e-4);
        CN(geometry_release)(shape.geometry);
        CN(world_destroy)(world);
    }
}

static void a_body_that_would_miss_is_not_deflected(void **state) {
    (void)state;
    assert_misses(false);
}

static void an_aligned_box_that_would_miss_is_not_deflected(void **state) {
    (void)state;
    assert_misses(true);
}

static void a_spinning_bar_that_clears_the_floor_keeps_its_spin(void **state) {
    (void)state;
    static const float spins[] = {1, 5, 20, 60, 150};
    for (size_t i = 0; i < 2 * COUNT_OF(spins); ++i) {
        World *world = make_empty_space();
        add_floor(world);
        ShapeDef shape = i % 2 ? CN(capsule)(0.1f, 0.9f) : block(0.28f, 0.96f);
        BodyId bar = add_dynamic(world, shape, at(0, 1 + 2 * SLOP));
        set_velocity(world, bar, xy(0, 0), about_z(spins[i / 2]));
        run_steps(world, 240);
        assert_spin_near(spin_of(world, bar), about_z(spins[i / 2]), 1e-3 * spins[i / 2]);
        assert_vec_near(velocity_of(world, bar), xy(0, 0), 1e-3);
        CN(world_destroy)(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pair_of_shapes_collides_at_any_rotation_and_keeps_its_momentum),
        cmocka_unit_test(balls_capsules_and_boxes_come_to_rest_on_a_box_and_on_a_hull),
        cmocka_unit_test(every_hull_comes_to_rest_on_a_box_and_on_a_hull),
        cmocka_unit_test(balls_meeting_head_on_follow_newtons_law_with_the_mean_restitution),
        cmocka_unit_test(boxes_meeting_head_on_follow_newtons_law),
        cmocka_unit_test(a_blow_on_a_ball_against_a_wall_comes_back),
        cmocka_unit_test(a_stack_made_lighter_stays_down),
        cmocka_unit_test(slender_towers_stand_while_awake),
        cmocka_unit_test(a_ball_rebounds_to_the_square_of_the_restitution),
        cmocka_unit_test(a_flat_box_rebounds_to_the_square_of_the_restitution),
        cmocka_unit_test(a_spinning_ball_bounces_as_high_and_kicks_sideways),
        cmocka_unit_test(slender_and_fast_spinning_bodies_gain_no_energy_from_the_floor),
        cmocka_unit_test(tumbling_boxes_gain_no_energy_from_their_bounces),
        cmocka_unit_test(a_crate_slides_by_the_lesser_friction_in_any_direction),
        cmocka_unit_test(a_body_with_hundreds_of_contacts_bears_them_all),
        cmocka_unit_test(a_body_that_would_miss_is_not_deflected),
        cmocka_unit_test(an_aligned_box_that_would_miss_is_not_deflected),
        cmocka_unit_test(a_spinning_bar_that_clears_the_floor_keeps_its_spin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
