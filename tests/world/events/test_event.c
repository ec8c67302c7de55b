// Contact and sleep events, and a body's list of contacts.
#include "support/assemblies.h"
#include "support/events.h"
#include "support/random_calls.h"
#include "world/edits.h"
#include "world/specimens.h"

static uint32_t contacts_of(World *world, BodyId body, BodyContact *contacts, uint32_t capacity) {
    uint32_t count;
    assert_ok(world, CN(body_get_contacts)(world, body, contacts, capacity, &count));
    return count;
}

static void a_begin_has_the_place_speed_and_impulse_of_the_impact(void **state) {
    (void)state;
    for (int trial = 0; trial < 40; ++trial) {
        float speed = trial < 20 ? 2 : 300, bounce = trial % 2 ? 0.5f : 0;
        World *world = make_empty_space();
        BodyId floor = add_floor(world);
        BodyId body = add_dynamic(world, ball(0.2f), at(3, 0.3 + speed * TICK * (1 + 0.047 * (trial % 20))));
        EDIT_COLLIDER(world, body, restitution, 2 * bounce, CN_WAKE);
        EDIT_COLLIDER(world, body, user_value, 77, CN_WAKE);
        set_velocity(world, body, xy(0, -speed), STILL);
        Tally tally = {0};
        EDIT_COLLIDER(world, body, stay_events, true, CN_WAKE);
        float impulse = 0;
        for (int step = 0; step < 12; ++step) {
            run_tallying(world, 1, body, &tally);
            impulse += events_of(world)->count > 0 ? events_of(world)->rows->impulse : 0;
        }
        const WorldEvent *begin = &tally.last[CN_CONTACT_BEGIN];
        assert_true(tally.counts[CN_CONTACT_BEGIN] == 1 && tally.counts[CN_CONTACT_END] == (bounce > 0));
        assert_true(begin->a.body.value == floor.value && begin->b.collider_user_value == 77);
        assert_int_equal(begin->b.collider.value, first_collider_of(world, body).value);
        assert_pos_near(begin->point, at(3, 0), 2 * SLOP);
        assert_vec_near(begin->normal, xy(0, 1), 1e-5);
        assert_near(begin->closing_speed, speed, 1e-3 * speed);
        assert_near(impulse / mass_of(world, body).mass, (1 + bounce) * speed, 0.01 * speed);
        assert_near(begin->impulse, impulse, 0.01 * impulse);
        assert_true(begin->response == CN_RESPONDS && begin->friction == FRICTION && begin->restitution == bounce);
        CN(world_destroy)(world);
    }
}

static void a_bounce_within_a_tick_raises_a_begin_and_then_an_end(void **state) {
    (void)state;
    World *world = make_empty_space();
    EDIT_COLLIDER(world, add_floor(world), restitution, 1, CN_WAKE);
    BodyId body = add_dynamic(world, ball(0.1f), at(0, 0.4));
    EDIT_COLLIDER(world, body, restitution, 1, CN_WAKE);
    set_velocity(world, body, xy(0, -60), STILL);
    run_steps(world, 1);
    const Events *events = events_of(world);
    assert_true(events->count == 2 && events->rows[0].type == CN_CONTACT_BEGIN);
    assert_int_equal(events->rows[1].type, CN_CONTACT_END);
    BodyContact contact;
    assert_int_equal(contacts_of(world, body, &contact, 1), 1);
    assert_near(contact.normal_impulse / mass_of(world, body).mass, 120, 0.5);
    run_steps(world, 1);
    assert_true(events_of(world)->count == 0 && contacts_of(world, body, NULL, 0) == 0);
    CN(world_destroy)(world);
}

static void a_near_miss_raises_nothing_and_deflects_nothing(void **state) {
    (void)state;
    Random random = {11};
    for (int trial = 0; trial < 480; ++trial) {
        World *world = make_empty_space();
        ShapeDef shape = make_specimen((Specimen)(trial % SPECIMEN_COUNT), 0.3f),
                 other = make_specimen((Specimen)(trial / SPECIMEN_COUNT % SPECIMEN_COUNT), 0.5f);
        BodyDef standing = body_at(trial % 3 ? CN_STATIC : CN_DYNAMIC, at(0, 0)), def = body_at(CN_DYNAMIC, at(0, 0));
        standing.rotation = random_attitude(&random), def.rotation = random_attitude(&random);
        def.position = at(-random_float(&random, 1, 2), reach_along(other, standing.rotation, xy(0, 1)) +
                                                            reach_along(shape, def.rotation, xy(0, -1)) + 1.2 * SLOP);
        def.linear_velocity = xy(random_float(&random, 3, trial % 5 ? 20 : 300), 0);
        def.ccd = trial % 2;
        add_body(world, standing, other);
        BodyId body = add_body(world, def, shape);
        Tally tally = {0};
        run_tallying(world, 60, body, &tally);
        assert_int_equal(tally.counts[CN_CONTACT_BEGIN], 0);
        assert_vec_near(velocity_of(world, body), def.linear_velocity, 0);
        CN(geometry_release)(shape.geometry), CN(geometry_release)(other.geometry);
        CN(world_destroy)(world);
    }
}

static void falling_asleep_is_not_leaving_and_stays_are_for_those_who_ask(void **state) {
    (void)state;
    World *world = make_world(NULL);
    add_static(world, flat_sheet(5, 10), at(0, 0));
    BodyId quiet = add_dynamic(world, cube(0.5f), at(-2, 0.5)), loud = add_dynamic(world, cube(0.5f), at(2, 0.5));
    EDIT_COLLIDER(world, loud, stay_events, true, CN_WAKE);
    cn_checkpoint_id start;
    assert_ok(world, CN(checkpoint_capture)(world, CN_REFUSE, &start));
    for (int asks = 0; asks < 2; ++asks) {
        BodyId body = asks ? loud : quiet;
        Tally tally = {0};
        assert_ok(world, CN(checkpoint_restore)(world, start));
        run_tallying(world, 100, body, &tally);
        assert_true(tally.counts[CN_BODY_SLEEP] == 1 && tally.counts[CN_BODY_WAKE] == 0);
        assert_ok(world, CN(body_wake)(world, body));
        run_tallying(world, 10, body, &tally);
        assert_true(tally.counts[CN_BODY_WAKE] == 1 && tally.ticks[CN_BODY_WAKE] == 101);
        assert_true(tally.counts[CN_CONTACT_BEGIN] == 1 && tally.counts[CN_CONTACT_END] == 0);
        assert_int_equal(tally.counts[CN_CONTACT_STAY], asks ? 109 : 0);
    }
    CN(world_destroy)(world);
}

enum { REMOVE, REMOVE_FLOOR, REMOVE_PIECE, DISABLE, TELEPORT, REFILTER, SHRINK, MAKE_STATIC, MAKE_SENSOR, WAY_COUNT };

static void part(World *world, int way, BodyId floor, BodyId body, cn_wake wake) {
    if (way == REMOVE || way == REMOVE_FLOOR)
        assert_ok(world, CN(body_remove)(world, way == REMOVE ? body : floor, wake));
    else if (way == REMOVE_PIECE)
        assert_ok(world, CN(collider_remove)(world, first_collider_of(world, floor), wake));
    else if (way == DISABLE)
        EDIT_BODY(world, body, enabled, false, wake);
    else if (way == TELEPORT)
        teleport(world, body, at(0, 30), wake);
    else if (way == REFILTER)
        EDIT_COLLIDER(world, floor, mask, 2, wake);
    else if (way == SHRINK)
        EDIT_COLLIDER(world, body, shape.scale, vec_splat(0.2f), wake);
    else if (way == MAKE_STATIC)
        EDIT_BODY(world, body, kind, CN_STATIC, wake);
    else
        EDIT_COLLIDER(world, floor, sensor, true, wake);
}

static void every_way_of_parting_gives_one_end_in_the_next_step(void **state) {
    (void)state;
    for (int trial = 0; trial < 4 * WAY_COUNT; ++trial) {
        World *world = make_world(NULL);
        BodyId floor = add_floor(world), body = add_dynamic(world, cube(0.5f), at(0, 0.5));
        ColliderId piece = first_collider_of(world, body);
        Tally tally = {0};
        run_tallying(world, trial % 2 ? 100 : 5, body, &tally);
        part(world, trial / 4, floor, body, trial % 4 < 2 ? CN_WAKE : CN_LET_SLEEP);
        run_tallying(world, 1, body, &tally);
        if (tally.counts[CN_CONTACT_END] != 1)
            fail_msg("trial %d has %u ends", trial, tally.counts[CN_CONTACT_END]);
        assert_int_equal(tally.last[CN_CONTACT_END].b.collider.value, piece.value);
        run_tallying(world, 5, body, &tally);
        assert_true(tally.counts[CN_CONTACT_BEGIN] == 1 && tally.counts[CN_CONTACT_END] == 1);
        CN(world_destroy)(world);
    }
}

static void events_are_in_key_order_and_can_be_read_again_and_rewound(void **state) {
    (void)state;
    World *world = make_world(NULL);
    const uint64_t keys[] = {50, 20, 90, 10, 70};
    for (size_t i = 0; i < COUNT_OF(keys); ++i) {
        BodyDef def = body_at(i ? CN_DYNAMIC : CN_STATIC, at(2 * (double)i, i ? 0.5 : -20));
        def.key = keys[i];
        add_body(world, def, cube(i ? 0.5f : 20));
    }
    run_steps(world, 1);
    static Events first;
    first = *events_of(world);
    const uint64_t order[][2] = {{10, 50}, {20, 50}, {50, 70}, {50, 90}};
    assert_int_equal(first.count, 4);
    for (int i = 0; i < 4; ++i) {
        assert_true(first.rows[i].a.body_key == order[i][0] && first.rows[i].b.body_key == order[i][1]);
        assert_vec_near(first.rows[i].normal, xy(0, i < 2 ? -1 : 1), 1e-5);
    }
    cn_checkpoint_id checkpoint;
    assert_ok(world, CN(checkpoint_capture)(world, CN_REFUSE, &checkpoint));
    run_steps(world, 1);
    assert_int_equal(events_of(world)->count, 0);
    assert_ok(world, CN(checkpoint_restore)(world, checkpoint));
    WorldEvent few[3] = {[2].impulse = -1};
    uint32_t count;
    assert_ok(world, CN(world_get_events)(world, few, 2, &count));
    assert_true(count == 4 && few[1].a.body_key == 20 && few[2].impulse == -1);
    for (int i = 0; i < 4; ++i)
        assert_true(events_of(world)->rows[i].b.body_key == order[i][1] &&
                    events_of(world)->rows[i].impulse == first.rows[i].impulse);
    CN(world_destroy)(world);
}

static void a_resting_crate_of_100_kg_reports_981_newtons_and_none_asleep(void **state) {
    (void)state;
    World *world = make_world(NULL);
    BodyId floor = add_floor(world), crate = add_dynamic(world, cube(0.5f), at(2, 0.5));
    EDIT_BODY(world, crate, mass, 100, CN_WAKE);
    EDIT_BODY(world, crate, can_sleep, false, CN_WAKE);
    run_steps(world, 60);
    BodyContact contact;
    assert_int_equal(contacts_of(world, crate, &contact, 1), 1);
    assert_vec_near(contact.force, xy(0, 981), 0.5);
    assert_near(contact.normal_impulse, 981 * TICK, 0.01);
    assert_vec_near(contact.normal, xy(0, -1), 1e-4);
    assert_pos_near(contact.point, at(2, 0), SLOP);
    assert_int_equal(contact.other_body.value, floor.value);

    // Friction holds a push, and the floor feels the opposite of it all.
    EDIT_BODY(world, crate, lasting_force, xy(200, 0), CN_WAKE);
    run_steps(world, 60);
    assert_int_equal(contacts_of(world, floor, &contact, 1), 1);
    assert_vec_near(contact.force, xy(200, -981), 1);
    assert_vec_near(contact.friction_impulse, xy(200 * TICK, 0), 0.02);

    EDIT_BODY(world, crate, can_sleep, true, CN_WAKE);
    run_until_asleep(world);
    run_steps(world, 1);
    assert_int_equal(contacts_of(world, crate, &contact, 1), 1);
    assert_true(contact.normal_impulse == 0 && vec_length(contact.force) == 0 && contact.normal.y < -0.99f);
    assert_ok(world, CN(body_remove)(world, crate, CN_WAKE));
    assert_refused(world, CN(body_get_contacts)(world, crate, &contact, 1, &(uint32_t){0}), CN_STALE_ID, "body");
    CN(world_destroy)(world);
}

// Over a step, a body's change of momentum is its weight and its contacts' impulses.
static void the_contacts_of_a_tumbling_heap_account_for_its_momentum_and_every_begin_ends(void **state) {
    (void)state;
    enum { COUNT = 24 };
    Random random = {5};
    World *world = make_world(NULL);
    EDIT_WORLD(world, sleep, false, CN_WAKE);
    add_static(world, open_bowl(1, 3, 3, 8), at(0, 0));
    BodyId bodies[COUNT];
    for (int i = 0; i < COUNT; ++i) {
        ShapeDef shape = make_specimen((Specimen)(i % SPECIMEN_COUNT), 0.3f);
        BodyDef def = body_at(CN_DYNAMIC, at(random_float(&random, -1, 1), 1 + 0.7 * i));
        def.angular_velocity = random_spin(&random, 5);
        def.linear_velocity = xy(0, i % 5 ? 0 : -60);
        def.ccd = i % 2;
        bodies[i] = add_body(world, def, shape);
        EDIT_COLLIDER(world, bodies[i], restitution, i % 3 ? 0 : 0.8f, CN_WAKE);
        EDIT_COLLIDER(world, bodies[i], stay_events, i % 4 == 0, CN_WAKE);
        CN(geometry_release)(shape.geometry);
    }
    static Ledger ledger;
    for (int step = 0; step < 240; ++step) {
        Vec expected[COUNT];
        for (int i = 0; i < COUNT; ++i)
            expected[i] = vec_add(velocity_of(world, bodies[i]), xy(0, -GRAVITY * TICK));
        run_steps(world, 1);
        ledger_enter(&ledger, world);
        for (int i = 0; i < COUNT; ++i) {
            BodyContact contacts[32];
            for (uint32_t k = contacts_of(world, bodies[i], contacts, 32); k-- > 0;)
                expected[i] = vec_add_scaled(expected[i], contacts[k].force, TICK / mass_of(world, bodies[i]).mass);
            assert_vec_near(velocity_of(world, bodies[i]), expected[i], 2e-3);
        }
    }
    assert_true(ledger.count >= COUNT / 2 && ledger.begun > 4 * COUNT);
    for (int i = 0; i < COUNT; ++i)
        assert_ok(world, CN(body_remove)(world, bodies[i], CN_WAKE));
    run_steps(world, 1);
    ledger_enter(&ledger, world);
    assert_int_equal(ledger.count, 0);
    CN(world_destroy)(world);
}

static void among_random_edits_each_begin_has_one_end(void **state) {
    (void)state;
    static Ledger ledger;
    Runs runs = chosen_runs(20);
    for (uint64_t run = runs.first; run < runs.end; ++run) {
        WorldDef def = pen_world_def();
        World *world = make_world(&def);
        ledger.count = 0;
        for (uint32_t i = 0; i < 600; ++i) {
            uint64_t tick = info_of(world).tick;
            Call call = random_call(world, call_seed(run, i));
            if (call.status == CN_OK && strcmp(call.name, "clear") == 0)
                ledger.count = 0;
            else if (info_of(world).tick != tick)
                ledger_enter(&ledger, world);
        }
        BodyId bodies[256];
        uint32_t count;
        assert_ok(world, CN(world_read_bodies)(world, CN_ALL_BODIES, &(CN(body_arrays)){.capacity = 256, .ids = bodies},
                                               &count));
        while (count > 0)
            assert_ok(world, CN(body_remove)(world, bodies[--count], CN_WAKE));
        run_steps(world, 1);
        ledger_enter(&ledger, world);
        assert_int_equal(ledger.count, 0);
        CN(world_destroy)(world);
    }
    assert_true(ledger.begun > 20 * (runs.end - runs.first));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_begin_has_the_place_speed_and_impulse_of_the_impact),
        cmocka_unit_test(a_bounce_within_a_tick_raises_a_begin_and_then_an_end),
        cmocka_unit_test(a_near_miss_raises_nothing_and_deflects_nothing),
        cmocka_unit_test(falling_asleep_is_not_leaving_and_stays_are_for_those_who_ask),
        cmocka_unit_test(every_way_of_parting_gives_one_end_in_the_next_step),
        cmocka_unit_test(events_are_in_key_order_and_can_be_read_again_and_rewound),
        cmocka_unit_test(a_resting_crate_of_100_kg_reports_981_newtons_and_none_asleep),
        cmocka_unit_test(the_contacts_of_a_tumbling_heap_account_for_its_momentum_and_every_begin_ends),
        cmocka_unit_test(among_random_edits_each_begin_has_one_end),
    };
    return cmocka_run_group_tests(tests, NULL, release_assemblies);
}
