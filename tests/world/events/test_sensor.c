// What sensors see, and that they do nothing else.
#include "geometry/probe.h"
#include "geometry/shape_def.h"
#include "support/assemblies.h"
#include "support/events.h"
#include "world/edits.h"
#include "world/specimens.h"

static BodyId add_sensor(World *world, cn_body_kind kind, ShapeDef shape, Pos position) {
    ColliderDef collider = collider_of(shape);
    collider.sensor = true;
    return add_compound(world, body_at(kind, position), &collider, 1);
}

#define assert_visits(tally, begins, ends) \
    (assert_int_equal((tally).counts[CN_SENSOR_BEGIN], begins), assert_int_equal((tally).counts[CN_SENSOR_END], ends))

static void a_ball_of_2_cm_at_300_m_s_through_10_cm_gives_one_begin_and_one_end(void **state) {
    (void)state;
    // The starts are 5 cm apart over a whole tick's travel, so some ticks end inside.
    for (int trial = 0; trial < 100; ++trial) {
        World *world = make_empty_space();
        BodyId sensor = add_sensor(world, trial % 2 ? CN_STATIC : CN_KINEMATIC, cube(0.05f), at(0, 0));
        BodyId body = add_dynamic(world, ball(0.02f), at(-7 - 0.05 * trial, 0.01));
        set_velocity(world, body, xy(300, 0), STILL);
        Tally tally = {0};
        run_tallying(world, 6, body, &tally);
        assert_visits(tally, 1, 1);
        const WorldEvent *begin = &tally.last[CN_SENSOR_BEGIN];
        assert_true(begin->a.body.value == sensor.value && begin->response == CN_OFF_SENSOR && begin->impulse == 0);
        assert_pos_near(begin->point, at(-0.05, 0.01), SLOP);
        assert_vec_near(begin->normal, xy(-1, 0), 1e-3);
        assert_near(begin->closing_speed, 300, 0.1);
        assert_vec_near(velocity_of(world, body), xy(300, 0), 0);
        assert_int_equal(tally.counts[CN_CONTACT_BEGIN], 0);
        CN(world_destroy)(world);
    }
}

static void a_fast_body_is_seen_where_it_went_and_not_behind_a_wall(void **state) {
    (void)state;
    for (int trial = 0; trial < 80; ++trial) {
        World *world = make_empty_space();
        BodyId before = add_sensor(world, CN_STATIC, cube(0.05f), at(-0.5, 0));
        BodyId behind = add_sensor(world, CN_STATIC, cube(0.05f), at(0.2, 0));
        BodyId beside = add_sensor(world, CN_STATIC, cube(0.05f), at(-0.5, 0.08));
        EDIT_COLLIDER(world, add_static(world, block(0.02f, 3), at(0, 0)), restitution, (float)(trial % 2), CN_WAKE);
        BodyId body = add_dynamic(world, ball(0.02f), at(-1 - 0.0625 * trial, 0));
        EDIT_COLLIDER(world, body, restitution, (float)(trial % 2), CN_WAKE);
        set_velocity(world, body, xy(300, 0), STILL);
        static Ledger ledger;
        ledger.count = 0;
        uint32_t seen = 0;
        for (int step = 0; step < 4; ++step) {
            run_steps(world, 1);
            ledger_enter(&ledger, world);
            const Events *events = events_of(world);
            for (const WorldEvent *event = events->rows; event < events->rows + events->count; ++event) {
                assert_true(event->a.body.value != behind.value && event->a.body.value != beside.value);
                seen += event->a.body.value == before.value && event->type == CN_SENSOR_BEGIN;
            }
        }
        assert_between(seen, 1, 1 + trial % 2);
        assert_true(position_of(world, body).x < 0);
        CN(world_destroy)(world);
    }
}

static void a_fast_sensor_sees_what_it_passes_or_swings_through(void **state) {
    (void)state;
    for (int trial = 0; trial < 6; ++trial) {
        World *world = make_empty_space();
        bool swings = trial % 2;
        BodyId post = add_body(world, body_at((cn_body_kind)(trial / 2), at(0, 1.5)), ball(0.05f));
        ColliderDef blade = collider_of(CN(capsule)(0.02f, swings ? 2 : 0.1f));
        blade.sensor = true;
        BodyDef def = body_at(CN_KINEMATIC, swings ? at(0, 0) : at(-2, 1.5));
        def.rotation = turned(0.7f);
        def.linear_velocity = xy(swings ? 0 : 300, 0);
        def.angular_velocity = about_z(swings ? -80 : 0);
        add_compound(world, def, &blade, 1);
        Tally tally = {0};
        run_tallying(world, 2, post, &tally);
        assert_visits(tally, 1, 1);
        CN(world_destroy)(world);
    }
}

static void sensors_of_every_kind_see_static_kinematic_and_sleeping_bodies(void **state) {
    (void)state;
    for (int trial = 0; trial < 9; ++trial) {
        World *world = make_world(NULL);
        EDIT_WORLD(world, gravity, xy(0, 0), CN_WAKE);
        BodyId body = add_body(world, body_at((cn_body_kind)(trial % 3), at(0, 0)), cube(0.5f));
        add_sensor(world, CN_STATIC, ball(0.1f), at(1, 0));
        run_until_asleep(world);
        BodyId sensor = add_sensor(world, (cn_body_kind)(trial / 3), ball(1), at(1.4, 0));
        Tally tally = {0};
        run_tallying(world, 100, sensor, &tally);
        assert_visits(tally, 1, 0);
        assert_int_equal(tally.last[CN_SENSOR_BEGIN].b.body.value, body.value);
        assert_true(info_of(world).awake_body_count == 0 && tally.counts[CN_SENSOR_STAY] == 0);

        EDIT_COLLIDER(world, sensor, stay_events, true, CN_LET_SLEEP);
        run_tallying(world, 3, sensor, &tally);
        assert_int_equal(tally.counts[CN_SENSOR_STAY], 3);
        for (uint32_t round = 1; round <= 4; ++round) {
            for (int is_back = 0; is_back < 2; ++is_back) {
                if (round == 1)
                    teleport(world, body, at(is_back ? 0 : -0.2, 0), CN_LET_SLEEP);
                else if (round == 2)
                    EDIT_BODY(world, body, enabled, is_back, CN_LET_SLEEP);
                else if (round == 3)
                    EDIT_COLLIDER(world, sensor, mask, is_back ? 1 : 2, CN_LET_SLEEP);
                else
                    EDIT_COLLIDER(world, sensor, shape.radius, is_back ? 1 : 0.8f, CN_LET_SLEEP);
                run_tallying(world, 1, sensor, &tally);
                assert_visits(tally, round + (uint32_t)is_back, round);
            }
        }
        assert_ok(world, CN(body_remove)(world, trial % 2 ? body : sensor, CN_WAKE));
        run_tallying(world, 2, sensor, &tally);
        assert_visits(tally, 5, 5);
        CN(world_destroy)(world);
    }
}

static void a_teleport_across_a_sensor_is_no_crossing(void **state) {
    (void)state;
    World *world = make_empty_space();
    add_sensor(world, CN_STATIC, cube(1), at(0, 0));
    BodyId body = add_dynamic(world, ball(0.1f), at(-5, 0));
    set_velocity(world, body, xy(60, 0), STILL);
    Tally tally = {0};
    run_tallying(world, 1, body, &tally);
    teleport(world, body, at(5, 0), CN_WAKE);
    run_tallying(world, 2, body, &tally);
    assert_visits(tally, 0, 0);
    CN(world_destroy)(world);
}

static void a_sensor_has_mass_but_bears_nothing_and_blocks_nothing(void **state) {
    (void)state;
    World *world = make_world(NULL);
    add_floor(world);
    add_sensor(world, CN_STATIC, flat_sheet(3, 2), at(0, 2));
    ColliderDef pieces[] = {collider_of(cube(0.25f)), collider_of(cube(0.5f))};
    pieces[1].sensor = true;
    BodyDef def = body_at(CN_DYNAMIC, at(0, 4));
    def.linear_velocity = xy(0, -200);
    def.ccd = true;
    BodyId body = add_compound(world, def, pieces, 2);
    assert_near(mass_of(world, body).mass, DENSITY * (1 + pow(0.5, DIMENSION)), 0.01);
    Tally tally = {0};
    run_tallying(world, 90, body, &tally);
    assert_near(position_of(world, body).y, 0.25, SLOP);
    assert_visits(tally, 2, 1);
    BodyContact contacts[2];
    uint32_t count;
    assert_ok(world, CN(body_get_contacts)(world, body, contacts, 2, &count));
    assert_true(count == 1 && contacts->collider.value == first_collider_of(world, body).value);
    CN(world_destroy)(world);
}

// Balls in a ball overlap by a formula, whatever the trees and the order of events.
static void open_visits_are_just_the_overlaps_in_a_swarm(void **state) {
    (void)state;
    enum { SENSORS = 10, COUNT = 50 };
    Random random = {9};
    World *world = make_empty_space();
    BodyId bodies[COUNT];
    for (int i = 0; i < COUNT; ++i) {
        Pos place = pos_add(at(0, 0), random_vec(&random, 3));
        bodies[i] = i < SENSORS ? add_sensor(world, (cn_body_kind)(i % 3), ball(1), place)
                                : add_body(world, body_at((cn_body_kind)(i % 3), place), ball(0.2f));
    }
    static Ledger ledger;
    for (int step = 0; step < 200; ++step) {
        for (int i = 0; i < COUNT; ++i) {
            Vec home = pos_sub(at(0, 0), position_of(world, bodies[i]));
            if (body_def_of(world, bodies[i]).kind != CN_STATIC && random_below(&random, 8) == 0)
                set_velocity(world, bodies[i], vec_scale(vec_add(home, random_vec(&random, 3)), i % 4 ? 1 : 8), STILL);
        }
        run_steps(world, 1);
        ledger_enter(&ledger, world);
        for (int i = 0; i < SENSORS; ++i) {
            for (int k = SENSORS; k < COUNT; ++k) {
                bool is_open = false;
                for (uint32_t row = 0; row < ledger.count; ++row)
                    is_open |= ledger.open[row].colliders[0] == first_collider_of(world, bodies[i]).value &&
                               ledger.open[row].colliders[1] == first_collider_of(world, bodies[k]).value;
                float gap = vec_length(pos_sub(position_of(world, bodies[i]), position_of(world, bodies[k]))) - 1.2f;
                assert_true(is_open ? gap < SLOP : gap > -1e-5f);
            }
        }
    }
    assert_true(ledger.begun > 100);
    CN(world_destroy)(world);
}

enum { SORTS = 12 };

// Each goes about a metre out, but for the last.
static ShapeDef shape_of_sort(uint32_t sort) {
    ShapeDef shape = make_specimen(sort < 8 ? (Specimen)(sort % SPECIMEN_COUNT) : BALL, 1);
    if (shape.geometry)
        kept(shape.geometry);
    if (sort == 4)
        return own_shape(false);
    if (sort == 5)
        shape.top_radius = 0.1f;
    if (sort == 6 || sort == 3)
        shape.rounding = 0.1f;
    if (sort == 7)
        shape.scale.y = 0.3f;
    if (sort == 8)
        return own_shape(true);
    if (sort == 9)
        return compound_of((const ChildDef[]){child_at(ball(0.2f), xy(-0.8f, 0)), child_at(cube(0.2f), xy(0.8f, 0))},
                           2);
    if (sort == 10)
        return hollow_ring(0.7f, 0.3f, 6);
    return sort == 11 ? CN(plane)() : shape;
}

// The step settles most of these by bounds and supports, and the general search must agree with it.
static void every_sort_of_sensor_agrees_with_the_distance_between_the_shapes(void **state) {
    (void)state;
    Random random = {4};
    uint32_t open_count = 0, shut_count = 0;
    for (uint32_t trial = 0; trial < 2 * SORTS * SORTS; ++trial) {
        World *world = make_empty_space();
        ColliderDef pieces[] = {collider_of(shape_of_sort(trial / 2 % SORTS)),
                                collider_of(shape_of_sort(trial / 2 / SORTS))};
        pieces[0].sensor = true;
        pieces[trial % 2].shape.scale = vec_scale(pieces[trial % 2].shape.scale, random_float(&random, 0.1f, 0.6f));
        BodyId bodies[2];
        Shape shapes[2];
        for (int side = 0; side < 2; ++side) {
            pieces[side].offset = random_vec(&random, 0.3f);
            pieces[side].rotation = random_attitude(&random);
            BodyDef def = body_at((cn_body_kind)random_below(&random, 3), at(0, 0));
            if (def.kind == CN_DYNAMIC)
                def.mass = 1;
            if ((int)pieces[side].shape.type == DEF_PLANE)
                def = body_at(CN_STATIC, at(0, 0));
            bodies[side] = add_compound(world, def, &pieces[side], 1);
            pieces[side] = collider_def_of(world, first_collider_of(world, bodies[side]));
            shapes[side] = shape_resolve(&pieces[side].shape);
        }
        Tally tally = {0};
        for (int round = 0; round < 60; ++round) {
            Transform poses[2];
            for (int side = 0; side < 2; ++side) {
                Vec place = random_vec(&random, 0.5f);
                Attitude rotation = random_attitude(&random);
                assert_ok(world, CN(body_teleport)(world, bodies[side], pos_add(at(1e5, 0), place), rotation, CN_WAKE));
                poses[side] = transform_mul((Transform){place, rot_from_attitude(rotation)},
                                            (Transform){pieces[side].offset, rot_from_attitude(pieces[side].rotation)});
            }
            run_tallying(world, 1, bodies[0], &tally);
            Proximity near;
            assert_true(shapes_are_within(&shapes[0], &shapes[1], transform_between(poses[0], poses[1]), 100, &near));
            bool is_open = tally.counts[CN_SENSOR_BEGIN] > tally.counts[CN_SENSOR_END];
            assert_true(is_open ? near.distance < SLOP / 4 : near.distance > 0);
            ++*(is_open ? &open_count : &shut_count);
        }
        CN(world_destroy)(world);
    }
    assert_true(open_count > 3000 && shut_count > 3000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ball_of_2_cm_at_300_m_s_through_10_cm_gives_one_begin_and_one_end),
        cmocka_unit_test(a_fast_body_is_seen_where_it_went_and_not_behind_a_wall),
        cmocka_unit_test(a_fast_sensor_sees_what_it_passes_or_swings_through),
        cmocka_unit_test(sensors_of_every_kind_see_static_kinematic_and_sleeping_bodies),
        cmocka_unit_test(a_teleport_across_a_sensor_is_no_crossing),
        cmocka_unit_test(a_sensor_has_mass_but_bears_nothing_and_blocks_nothing),
        cmocka_unit_test(open_visits_are_just_the_overlaps_in_a_swarm),
        cmocka_unit_test(every_sort_of_sensor_agrees_with_the_distance_between_the_shapes),
    };
    return cmocka_run_group_tests(tests, NULL, release_assemblies);
}
