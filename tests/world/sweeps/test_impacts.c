// Fast bodies against moving ones, and what they do with the rest of the tick.
#include "support/assemblies.h"
#include "support/events.h"
#include "support/joints.h"
#include "world/edits.h"
#include "world/specimens.h"

#define SUBSTEP (TICK / 4)

static BodyId add_bullet(World *world, ShapeDef shape, Pos position, Vec velocity, float restitution) {
    BodyDef def = body_at(CN_DYNAMIC, position);
    def.linear_velocity = velocity;
    def.ccd = true;
    ColliderDef collider = collider_of(shape);
    collider.restitution = restitution;
    collider.restitution_combine = CN_COMBINE_MAXIMUM;
    collider.friction = 0;
    return add_compound(world, def, &collider, 1);
}

// A gun is a heavy ball that strikes the bullet within the step, so that no contact has looked ahead for that.
static void a_bullet_that_is_struck_within_the_step_meets_a_thin_plate(void **state) {
    (void)state;
    for (int trial = 0; trial < 24; ++trial) {
        World *world = make_empty_space();
        ShapeDef shape = make_specimen((Specimen)(trial % HULL), 0.05f);
        BodyId gun = add_bullet(world, ball(0.2f), at(-1 - 0.1 * trial, 0), xy(250, 0), 1);
        BodyId bullet = add_bullet(world, shape, at(0, 0), xy(0, 0), 0);
        BodyId plate = add_dynamic(world, box_of(vec_from_axes((float[]){0.01f, 2, 2})), at(1.5, 0));
        Vec before = momentum_of(world, gun);
        double energy = kinetic_energy_of(world, gun);
        for (int step = 0; step < 4; ++step) {
            run_steps(world, 1);
            assert_true(position_of(world, bullet).x < position_of(world, plate).x);
        }
        Vec after = vec_add(momentum_of(world, gun), vec_add(momentum_of(world, bullet), momentum_of(world, plate)));
        assert_vec_near(after, before, 1e-4 * before.x);
        assert_true(kinetic_energy_of(world, gun) + kinetic_energy_of(world, bullet) + kinetic_energy_of(world, plate) <
                    1.001 * energy);
        CN(world_destroy)(world);
    }
}

static void two_fast_balls_exchange_their_velocities_where_they_meet(void **state) {
    (void)state;
    for (int trial = 0; trial < 40; ++trial) {
        World *world = make_empty_space();
        double start = 3 + 0.13 * trial;
        BodyId left = add_bullet(world, ball(0.02f), at(-start, 0), xy(300, 0), 1);
        BodyId right = add_bullet(world, ball(0.02f), at(start, 0), xy(-200, 0), 1);
        run_steps(world, 3);
        assert_vec_near(velocity_of(world, left), xy(-200, 0), 0.1);
        assert_vec_near(velocity_of(world, right), xy(300, 0), 0.1);
        // Each goes on as the other would have, less a diameter. A bounce waits for the end of its substep.
        assert_near(position_of(world, left).x, start - 200 * 3 * TICK - 0.04, 250 * SUBSTEP);
        assert_near(position_of(world, right).x, -start + 300 * 3 * TICK + 0.04, 250 * SUBSTEP);
        CN(world_destroy)(world);
    }
}

typedef enum Exemption { NO_EXEMPTION, WITHOUT_CCD, BY_MASK, BY_JOINT, EXEMPTION_COUNT } Exemption;

// The bat turns by a radian in a tick, and starts half of one from the ball. That leaves at 90 m/s, and by the end of
// the tick could be flung to 110 m/s along a bat with no friction.
static void a_swinging_bat_strikes_a_ball_unless_a_filter_or_the_switch_forbids_it(void **state) {
    (void)state;
    for (int trial = 0; trial < 8 * EXEMPTION_COUNT; ++trial) {
        Exemption exemption = (Exemption)(trial / 8);
        World *world = make_world(NULL);
        EDIT_WORLD(world, gravity, xy(0, 0), CN_WAKE);
        BodyId target = add_dynamic(world, ball(0.05f), at(0, 1.5));
        run_until_asleep(world);
        ChildDef children[] = {child_at(CN(capsule)(0.02f, 1), xy(0, 1)), child_at(CN(capsule)(0.02f, 1), xy(0, -1))};
        BodyDef def = body_at(trial % 2 ? CN_KINEMATIC : CN_DYNAMIC, at(0, 0));
        def.rotation = turned(0.5f);
        def.angular_velocity = about_z(-60);
        BodyId bat = add_body(world, def, trial & 2 ? compound_of(children, 2) : CN(capsule)(0.02f, 2));
        EDIT_COLLIDER(world, bat, density, 1e6f, CN_WAKE);
        EDIT_BODY(world, trial & 4 ? bat : target, ccd, true, CN_LET_SLEEP);
        if (exemption == WITHOUT_CCD)
            EDIT_BODY(world, trial & 4 ? bat : target, ccd, false, CN_LET_SLEEP);
        if (exemption == BY_MASK)
            EDIT_COLLIDER(world, target, mask, 2, CN_LET_SLEEP);
        if (exemption == BY_JOINT)
            add_joint(world, joint_between(CN_JOINT_FILTER, bat, target));
        Tally tally = {0};
        run_tallying(world, 1, target, &tally);
        assert_int_equal(tally.counts[CN_CONTACT_BEGIN], exemption == NO_EXEMPTION);
        assert_near(velocity_of(world, target).x, exemption == NO_EXEMPTION ? 99 : 0,
                    exemption == NO_EXEMPTION ? 11 : 0);
        CN(world_destroy)(world);
    }
}

static void the_rest_of_the_tick_is_spent_sliding_or_rebounding(void **state) {
    (void)state;
    for (int trial = 0; trial < 60; ++trial) {
        World *world = make_empty_space();
        float bounce = (float)(trial % 3) / 2, height = 0.513f + 0.05f * (float)trial;
        add_static(world, trial % 2 ? flat_sheet(50, 4) : CN(plane)(), at(0, 0));
        BodyId body = add_bullet(world, ball(0.05f), at(0, height + 0.05), xy(100, -120), bounce);
        EDIT_BODY(world, body, ccd, trial % 4 < 2, CN_WAKE);
        for (int step = 1; step <= 3; ++step) {
            run_steps(world, 1);
            float fall = 120 * TICK * (float)step - height;
            assert_near(position_of(world, body).x, 100 * TICK * (float)step, 1e-4);
            float ideal = 0.05f + (fall < 0 ? -fall : bounce * fall);
            assert_between(position_of(world, body).y, ideal - bounce * 120 * SUBSTEP - SLOP, ideal + SLOP);
        }
        CN(world_destroy)(world);
    }
}

// A ball rattles between two walls, which its centre is free to move 0.5 m between.
static void a_body_rebounds_many_times_in_a_tick_until_its_budget_runs_out(void **state) {
    (void)state;
    for (uint32_t budget = 2; budget <= 32; budget *= 16) {
        World *world = make_empty_space();
        EDIT_WORLD(world, impact_budget, budget, CN_WAKE);
        for (int side = -1; side < 2; side += 2)
            add_static(world, box_of(vec_from_axes((float[]){0.01f, 50, 50})), at(0.31 * side, 0));
        BodyId body = add_bullet(world, ball(0.05f), at(0, 0), xy(306, 60), 1);
        run_steps(world, 1);
        assert_near(fabsf(velocity_of(world, body).x), 306, 0.1);
        assert_int_equal(profile_of(world).stopped_bodies, budget == 2);
        if (budget == 2) {
            assert_true(profile_of(world).swept_impacts == 2 && position_of(world, body).y < 0.9);
            assert_between(position_of(world, body).x, -0.25 - SLOP, 0.25 + SLOP);
        } else {
            // Each of the ten impacts may be a slop deep.
            assert_near(position_of(world, body).x, 0.1, 20 * SLOP);
            assert_near(position_of(world, body).y, 1, 1e-4);
        }
        CN(world_destroy)(world);
    }
}

static void a_swarm_of_fast_bodies_keeps_its_momentum_and_stays_in_its_moving_box(void **state) {
    (void)state;
    enum { COUNT = 12 };
    Random random = {21};
    World *world = make_empty_space();
    ChildDef walls[2 * DIMENSION];
    for (int i = 0; i < 2 * DIMENSION; ++i)
        walls[i] = child_at(box_of(vec_add_scaled(vec_splat(2.1f), vec_unit(i / 2), -2.08f)),
                            vec_scale(vec_unit(i / 2), i % 2 ? 2 : -2));
    BodyId bodies[COUNT] = {add_dynamic(world, compound_of(walls, 2 * DIMENSION), at(0, 0))};
    EDIT_BODY(world, bodies[0], mass, 1e4f, CN_WAKE);
    Vec momentum = vec_splat(0);
    double energy = 0, scale = 0;
    for (int i = 1; i < COUNT; ++i) {
        ShapeDef shape = make_specimen((Specimen)(i % SPECIMEN_COUNT), 0.12f);
        bodies[i] =
            add_bullet(world, shape, at(0.3 * i - 1.8, random_float(&random, -1, 1)), random_vec(&random, 150), 0.9f);
        CN(geometry_release)(shape.geometry);
        momentum = vec_add(momentum, momentum_of(world, bodies[i]));
        scale += vec_length(momentum_of(world, bodies[i]));
        energy += kinetic_energy_of(world, bodies[i]);
    }
    static Ledger ledger;
    for (int step = 0; step < 120; ++step) {
        run_steps(world, 1);
        ledger_enter(&ledger, world);
        Vec sum = vec_splat(0);
        double left = 0;
        for (int i = 0; i < COUNT; ++i) {
            Vec place = rot_unapply(rot_from_attitude(rotation_of(world, bodies[0])),
                                    pos_sub(position_of(world, bodies[i]), position_of(world, bodies[0])));
            assert_true(vec_least(vec_sub(vec_splat(2), vec_abs(place))) > 0);
            sum = vec_add(sum, momentum_of(world, bodies[i]));
            left += kinetic_energy_of(world, bodies[i]);
        }
        assert_vec_near(sum, momentum, 1e-4 * scale);
        assert_true(left < 1.001 * energy);
    }
    CN(world_destroy)(world);
}

// The walls are a sheet, a static block and a heavy free one, and are made before or after what they hide.
static void what_is_behind_a_wall_feels_nothing_of_a_body_that_the_wall_stops(void **state) {
    (void)state;
    for (int trial = 0; trial < 240; ++trial) {
        World *world = make_empty_space();
        int kind = trial % 3;
        bool is_slanted = trial / 3 % 2;
        BodyId hidden = {0};
        for (int turn = 0; turn < 2; ++turn) {
            BodyDef def = body_at(is_slanted ? CN_STATIC : CN_DYNAMIC, at(0, -0.5));
            def.rotation = turned(is_slanted ? 0.7f : 0);
            if (turn == trial / 6 % 2)
                hidden = add_body(world, def, cube(0.2f));
            else
                add_body(world, body_at(kind == 2 ? CN_DYNAMIC : CN_STATIC, at(0, kind ? -0.05 : 0)),
                         kind ? block(40, 0.05f) : flat_sheet(2, 1));
        }
        int round = trial / 12;
        BodyId bullet = add_bullet(world, ball(0.05f), at(0.03, 1 + 0.11 * round), xy(0, -40 - 13 * (float)round), 0);
        EDIT_BODY(world, bullet, ccd, round % 2, CN_WAKE);
        Tally tally = {0};
        run_tallying(world, 5, hidden, &tally);
        assert_int_equal(tally.counts[CN_CONTACT_BEGIN], 0);
        assert_vec_near(velocity_of(world, hidden), xy(0, 0), 0);
        assert_near(velocity_of(world, bullet).x, 0, 1e-3);
        CN(world_destroy)(world);
    }
}

static cn_material_id define_leaves(World *world) {
    CN(material_def) leaves = CN(material_defaults)();
    leaves.name = "leaves";
    CN(rule_def) rule = CN(rule_defaults)();
    rule.material_a = cn_material_named(leaves.name);
    rule.responds = false;
    assert_ok(world, CN(material_set)(world, &leaves));
    assert_ok(world, CN(rule_set)(world, &rule, NULL));
    return rule.material_a;
}

// A ball rebounds from a roof, and in the same tick crosses leaves and reaches a floor, under which are more leaves.
static void after_a_ricochet_a_body_passes_what_lets_it_by_and_stops_at_what_does_not(void **state) {
    (void)state;
    for (int trial = 0; trial < 60; ++trial) {
        World *world = make_empty_space();
        EDIT_COLLIDER(world, add_static(world, block(2, 0.02f), at(0, 1)), restitution, 1, CN_WAKE);
        ChildDef layers[] = {child_at(block(2, 0.02f), xy(0, 0)), child_at(flat_sheet(2, 1), xy(0, -0.3f))};
        layers[0].material = define_leaves(world);
        bool are_one = trial % 2;
        BodyId leaves = add_static(world, compound_of(layers, are_one ? 2 : 1), at(0, 0));
        if (!are_one)
            add_static(world, flat_sheet(2, 1), at(0, -0.3));
        BodyId beyond = add_static(world, compound_of(layers, 1), at(0, -0.6));
        BodyId body = add_bullet(world, ball(0.05f), at(0.1, 0.5), xy(0, 200 + 4 * (float)trial), 0);
        EDIT_COLLIDER(world, body, restitution_combine, CN_COMBINE_AVERAGE, CN_WAKE);
        uint32_t passes = 0;
        static Ledger ledger;
        ledger.count = 0;
        for (int step = 0; step < 6; ++step) {
            run_steps(world, 1);
            ledger_enter(&ledger, world);
            const Events *events = events_of(world);
            for (const WorldEvent *event = events->rows; event < events->rows + events->count; ++event) {
                assert_true(event->a.body.value != beyond.value);
                passes += event->a.body.value == leaves.value && event->type == CN_CONTACT_BEGIN &&
                          event->response == CN_OFF_BY_RULE;
            }
        }
        assert_near(position_of(world, body).y, -0.25, SLOP);
        assert_true(are_one || passes == 1);
        CN(world_destroy)(world);
    }
}

static void bodies_that_stop_each_other_short_keep_their_momentum(void **state) {
    (void)state;
    enum { CRATES = 25, COUNT = 55 };
    Random random = {2};
    uint32_t stops = 0;
    for (int trial = 0; trial < 4; ++trial) {
        World *world = make_empty_space();
        EDIT_WORLD(world, impact_budget, 1, CN_WAKE);
        BodyId bodies[COUNT];
        float momentum = 0;
        for (int i = 0, row = 0; i < COUNT; row = ++i / 5) {
            bodies[i] = i < CRATES ? add_dynamic(world, cube(0.25f), at(0.5 * (i % 5), 0.5 * row))
                                   : add_bullet(world, CN(capsule)(0.012f, 0.08f),
                                                at(14 - 0.7 * i, random_float(&random, 0, 2)), xy(200, 0), 0.5f);
            momentum += momentum_of(world, bodies[i]).x;
        }
        for (int step = 0; step < 12; ++step) {
            run_steps(world, 1);
            stops += profile_of(world).stopped_bodies;
        }
        float left = 0;
        for (int i = 0; i < COUNT; ++i)
            left += momentum_of(world, bodies[i]).x;
        assert_near(left, momentum, 1e-4 * momentum);
        CN(world_destroy)(world);
    }
    assert_true(stops > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bullet_that_is_struck_within_the_step_meets_a_thin_plate),
        cmocka_unit_test(two_fast_balls_exchange_their_velocities_where_they_meet),
        cmocka_unit_test(a_swinging_bat_strikes_a_ball_unless_a_filter_or_the_switch_forbids_it),
        cmocka_unit_test(the_rest_of_the_tick_is_spent_sliding_or_rebounding),
        cmocka_unit_test(a_body_rebounds_many_times_in_a_tick_until_its_budget_runs_out),
        cmocka_unit_test(a_swarm_of_fast_bodies_keeps_its_momentum_and_stays_in_its_moving_box),
        cmocka_unit_test(what_is_behind_a_wall_feels_nothing_of_a_body_that_the_wall_stops),
        cmocka_unit_test(after_a_ricochet_a_body_passes_what_lets_it_by_and_stops_at_what_does_not),
        cmocka_unit_test(bodies_that_stop_each_other_short_keep_their_momentum),
    };
    return cmocka_run_group_tests(tests, NULL, release_assemblies);
}
