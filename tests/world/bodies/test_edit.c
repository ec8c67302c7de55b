// Reading a body back and changing it live: fields, kinds, and edits that change nothing.
#include "world/edits.h"
#include "world/specimens.h"

static BodyDef unusual_body(void) {
    BodyDef def = body_at(CN_DYNAMIC, at(1e5 + 0.001, -2));
    def.user_value = 0xfedcba9876543210u;
    def.name = "crate";
    def.rotation = turned(0.5f);
    def.linear_velocity = xy(3, 0);
    def.angular_velocity = about_z(4);
    def.linear_damping = 0.25f;
    def.angular_damping = 0.5f;
    def.gravity_scale = 2;
    def.lasting_force = xy(5, 6);
    def.lasting_torque = about_z(7);
    def.locks = CN_LOCK_Y;
    def.enabled = def.can_sleep = false;
    def.ccd = def.has_centre = def.has_inertia = true;
    def.sleep_speed = 0.125f;
    def.mass = 8;
    def.centre = xy(0.25f, 0);
    def.inertia = inertia_of_ball(2);
    return def;
}

static void assert_describes(BodyDef actual, BodyDef expected) {
#define SAME(field) assert_memory_equal(&actual.field, &expected.field, sizeof actual.field)
    SAME(kind);
    SAME(user_value);
    SAME(position);
    SAME(rotation);
    SAME(linear_velocity);
    SAME(angular_velocity);
    SAME(linear_damping);
    SAME(angular_damping);
    SAME(gravity_scale);
    SAME(lasting_force);
    SAME(lasting_torque);
    SAME(locks);
    SAME(lock_rotation);
    SAME(enabled);
    SAME(ccd);
    SAME(can_sleep);
    SAME(sleeping);
    SAME(sleep_speed);
    SAME(mass);
    SAME(has_centre);
    SAME(has_inertia);
    SAME(centre);
    SAME(inertia);
    assert_string_equal(actual.name, expected.name);
}

static void every_field_reads_back_from_creation_and_from_an_edit(void **state) {
    (void)state;
    World *world = make_world(NULL);
    BodyDef unusual = unusual_body(), plain = CN(body_defaults)();
    BodyId first = add_body(world, unusual, cube(0.5f)), second = add_body(world, plain, cube(0.5f));
    assert_describes(body_def_of(world, first), unusual);
    assert_describes(body_def_of(world, second), plain);
    assert_ok(world, CN(body_set)(world, first, &plain, CN_WAKE));
    assert_ok(world, CN(body_set)(world, second, &unusual, CN_WAKE));
    assert_describes(body_def_of(world, first), plain);
    assert_describes(body_def_of(world, second), unusual);
    CN(world_destroy)(world);
}

static void each_field_changes_alone_and_all_but_the_user_value_are_digested(void **state) {
    (void)state;
    World *world = make_world(NULL);
    BodyId body = add_dynamic(world, cube(0.5f), at(0, 0));
#define CHANGES(field, value, digested)                                     \
    do {                                                                    \
        uint64_t before = CN(world_digest)(world);                          \
        BodyDef wanted = body_def_of(world, body);                          \
        wanted.field = value;                                               \
        assert_ok(world, CN(body_set)(world, body, &wanted, CN_LET_SLEEP)); \
        assert_describes(body_def_of(world, body), wanted);                 \
        assert_true((CN(world_digest)(world) != before) == (digested));     \
    } while (0)
    CHANGES(user_value, UINT64_MAX, false);
    CHANGES(name, "gate", true);
    CHANGES(position.y, 3, true);
    CHANGES(rotation, turned(-1), true);
    CHANGES(sleeping, true, true);
    CHANGES(linear_damping, 1, true);
    CHANGES(angular_damping, 2, true);
    CHANGES(gravity_scale, 0, true);
    CHANGES(lasting_force.x, 3, true);
    CHANGES(lasting_torque, about_z(4), true);
    CHANGES(sleeping, false, true);
    CHANGES(locks, CN_LOCK_X, true);
    CHANGES(lock_rotation, true, true);
    CHANGES(lock_rotation, false, true);
    CHANGES(ccd, true, true);
    CHANGES(can_sleep, false, true);
    CHANGES(sleep_speed, 0, true);
    CHANGES(mass, 5, true);
    CHANGES(has_centre, true, true);
    CHANGES(centre.y, 0.5f, true);
    CHANGES(linear_velocity.y, 6, true);
    CHANGES(angular_velocity, about_z(7), true);
    CHANGES(enabled, false, true);
    CN(world_destroy)(world);
}

static void names_are_copied(void **state) {
    (void)state;
    World *world = make_world(NULL);
    char name[] = "first";
    BodyDef def = CN(body_defaults)();
    def.name = name;
    BodyId body = add_body(world, def, ball(1)), namesake = add_body(world, def, ball(1));
    name[0] = 'w';
    EDIT_BODY(world, body, name, body_def_of(world, body).name + 1, CN_WAKE);
    assert_string_equal(body_def_of(world, body).name, "irst");
    assert_string_equal(body_def_of(world, namesake).name, "first");
    EDIT_BODY(world, namesake, name, NULL, CN_WAKE);
    assert_string_equal(body_def_of(world, namesake).name, "");
    CN(world_destroy)(world);
}

static void a_key_finds_its_body_and_is_free_again_after_removal(void **state) {
    (void)state;
    World *world = make_world(NULL);
    BodyDef def = body_at(CN_STATIC, at(0, 0));
    BodyId automatic = add_body(world, def, ball(1)), found;
    def.key = 0;
    BodyId keyed = add_body(world, def, ball(1));
    assert_ok(world, CN(body_find)(world, 0, &found));
    assert_int_equal(found.value, keyed.value);
    assert_ok(world, CN(body_find)(world, body_def_of(world, automatic).key, &found));
    assert_int_equal(found.value, automatic.value);

    assert_ok(world, CN(body_remove)(world, keyed, CN_WAKE));
    assert_refused(world, CN(body_find)(world, 0, &found), CN_STALE_ID, "key");
    BodyId again = add_body(world, def, ball(1));
    assert_int_not_equal(again.value, keyed.value);
    assert_in_range(again.value, 1, ((uint64_t)1 << 53) - 1);
    CN(world_destroy)(world);
}

// A slab that touches a floor below and carries a crate, changed from each kind to each other, awake and asleep.
static void a_body_changes_kind_in_place_while_it_touches_others(void **state) {
    (void)state;
    for (uint32_t i = 0; i < 18; ++i) {
        cn_body_kind from = (cn_body_kind)(i % 3), to = (cn_body_kind)(i / 3 % 3);
        World *world = make_world(NULL);
        BodyId floor = add_floor(world), slab = add_body(world, body_at(from, at(0, 0.5)), block(2, 0.5f));
        BodyId crate = add_dynamic(world, cube(0.5f), at(0, 1.5));
        ColliderId piece = first_collider_of(world, slab);
        run_steps(world, i < 9 ? 10 : 90);
        EDIT_BODY(world, slab, kind, to, CN_WAKE);
        assert_int_equal(body_def_of(world, slab).kind, to);
        assert_int_equal(first_collider_of(world, slab).value, piece.value);
        if (to == CN_KINEMATIC)
            set_velocity(world, slab, xy(0, 0), STILL);
        run_until_asleep(world);
        assert_pos_near(position_of(world, crate), at(0, 1.5), SLOP);
        assert_int_equal(info_of(world).contact_count, to == CN_DYNAMIC ? 2 : 1);

        assert_ok(world, CN(body_remove)(world, floor, CN_WAKE));
        if (to == CN_KINEMATIC)
            set_velocity(world, slab, xy(0, -1), STILL);
        run_steps(world, 60);
        assert_near(velocity_of(world, crate).y, to == CN_DYNAMIC ? -GRAVITY : to == CN_KINEMATIC ? -1 : 0, 0.02);
        assert_near(position_of(world, crate).y - position_of(world, slab).y, 1, SLOP);
        assert_int_equal(body_state_of(world, slab).teleports, 0);
        CN(world_destroy)(world);
    }
}

static void a_new_kind_keeps_what_it_can_of_the_old_motion(void **state) {
    (void)state;
    World *world = make_empty_space();
    BodyDef def = CN(body_defaults)();
    def.linear_velocity = xy(1, 0);
    def.angular_velocity = about_z(2);
    def.lasting_force = xy(0, 1000);
    ColliderDef piece = collider_of(cube(0.5f));
    piece.offset = xy(1, 0);
    BodyId body = add_compound(world, def, &piece, 1);
    assert_ok(world, CN(body_add_force)(world, body, xy(0, 1e5f), CN_WAKE));
    for (int i = 0; i < 2; ++i) {
        EDIT_BODY(world, body, kind, i ? CN_DYNAMIC : CN_KINEMATIC, CN_WAKE);
        run_steps(world, 10);
        assert_vec_near(velocity_of(world, body), xy(1, 0), 1e-6);
        assert_spin_near(spin_of(world, body), about_z(2), 1e-5);
    }
    for (int i = 0; i < 2; ++i) {
        EDIT_BODY(world, body, kind, i ? CN_DYNAMIC : CN_STATIC, CN_WAKE);
        run_steps(world, 10);
        assert_vec_near(velocity_of(world, body), xy(0, 0), 0);
        assert_spin_near(spin_of(world, body), STILL, 0);
    }
    CN(world_destroy)(world);
}

static void a_disabled_body_neither_moves_nor_collides_until_it_is_enabled(void **state) {
    (void)state;
    World *world = make_world(NULL);
    add_floor(world);
    BodyId stack[2];
    add_stack(world, 0, 2, stack);
    run_until_asleep(world);
    EDIT_BODY(world, stack[0], enabled, false, CN_WAKE);
    set_velocity(world, stack[0], xy(3, 0), STILL);
    BodyState frozen = body_state_of(world, stack[0]);
    run_until_asleep(world);
    assert_near(position_of(world, stack[1]).y, 0.5, SLOP);
    assert_pos_near(position_of(world, stack[0]), frozen.position, 0);
    assert_false(is_asleep(world, stack[0]));

    teleport(world, stack[0], at(-5, 3), CN_WAKE);
    EDIT_COLLIDER(world, stack[0], shape, block(0.5f, 0.25f), CN_WAKE);
    EDIT_BODY(world, stack[0], enabled, true, CN_WAKE);
    run_steps(world, 6);
    assert_vec_near(velocity_of(world, stack[0]), xy(3, -GRAVITY / 10), 1e-4);
    run_until_asleep(world);
    assert_near(position_of(world, stack[0]).y, 0.25, SLOP);
    CN(world_destroy)(world);
}

static void a_static_body_stops_things_only_while_it_is_enabled(void **state) {
    (void)state;
    for (int enabled = 0; enabled < 2; ++enabled) {
        World *world = make_empty_space();
        BodyDef def = body_at(CN_STATIC, at(10, 0));
        def.enabled = !enabled;
        BodyId wall = add_body(world, def, block(0.1f, 5)), bullet = add_dynamic(world, ball(0.1f), at(0, 0));
        set_velocity(world, bullet, xy(300, 0), STILL);
        run_steps(world, 1);
        EDIT_BODY(world, wall, enabled, enabled, CN_WAKE);
        run_steps(world, 5);
        assert_near(position_of(world, bullet).x, enabled ? 9.8 : 30, 0.02);
        CN(world_destroy)(world);
    }
}

enum { YARD_BODIES = 12 };

// Bodies that sleep, tumble, travel, stand still and are switched off.
static World *make_yard(BodyId ids[YARD_BODIES]) {
    World *world = make_world(NULL);
    Random random = {9};
    ids[0] = add_floor(world);
    add_stack(world, -10, 3, ids + 1);
    ids[4] = add_body(world, body_at(CN_KINEMATIC, at(20, 5)), cube(1));
    set_velocity(world, ids[4], xy(1, 0), about_z(7));
    ids[5] = add_body(world, unusual_body(), cube(1));
    ids[6] = add_body(world, body_at(CN_KINEMATIC, at(-20, 5)), cube(1));
    for (int i = 7; i < YARD_BODIES; ++i) {
        BodyDef def = body_at(CN_DYNAMIC, at(0.1 * i, 2 * i - 10));
        def.name = "rock";
        def.rotation = random_attitude(&random);
        def.angular_velocity = random_spin(&random, 9);
        ColliderDef piece = collider_of(make_specimen((Specimen)(i % SPECIMEN_COUNT), 0.7f));
        piece.offset = random_vec(&random, 0.2f);
        piece.rotation = random_attitude(&random);
        ids[i] = add_compound(world, def, &piece, 1);
        CN(geometry_release)(piece.shape.geometry);
    }
    return world;
}

static void rewrite(World *world, BodyId body) {
    BodyDef def = body_def_of(world, body);
    assert_ok(world, CN(body_set)(world, body, &def, CN_WAKE));
    assert_ok(world, CN(body_teleport)(world, body, def.position, def.rotation, CN_WAKE));
    set_velocity(world, body, def.linear_velocity, def.angular_velocity);
    ColliderDef piece = collider_def_of(world, first_collider_of(world, body));
    assert_ok(world, CN(collider_set)(world, first_collider_of(world, body), &piece, CN_WAKE));
    if (def.kind == CN_DYNAMIC && def.enabled) {
        assert_ok(world, CN(body_add_force)(world, body, xy(0, 0), CN_WAKE));
        assert_ok(world, CN(body_add_impulse_at)(world, body, xy(0, 0), at(1, 1), CN_WAKE));
    }
    if (def.kind == CN_KINEMATIC && vec_equal(def.linear_velocity, xy(0, 0)))
        assert_ok(world, CN(body_set_target)(world, body, def.position, def.rotation));
    if (def.sleeping)
        assert_ok(world, CN(body_sleep)(world, body));
}

static void writing_the_values_already_there_does_nothing_at_all(void **state) {
    (void)state;
    BodyId ids[YARD_BODIES];
    World *untouched = make_yard(ids), *rewritten = make_yard(ids);
    for (int tick = 0; tick < 240; ++tick) {
        WorldDef settings = world_def_of(rewritten);
        assert_ok(rewritten, CN(world_set)(rewritten, &settings, CN_WAKE));
        for (int i = 0; i < YARD_BODIES; ++i)
            rewrite(rewritten, ids[i]);
        assert_int_equal(CN(world_digest)(rewritten), CN(world_digest)(untouched));
        run_steps(untouched, 1);
        run_steps(rewritten, 1);
    }
    assert_true(is_asleep(rewritten, ids[1]));
    for (int i = 0; i < YARD_BODIES; ++i)
        assert_int_equal(body_state_of(rewritten, ids[i]).teleports, 0);
    CN(world_destroy)(untouched);
    CN(world_destroy)(rewritten);
}

// They are not digested, so peers that differ in them must stay in step.
static void user_values_never_change_the_simulation(void **state) {
    (void)state;
    BodyId ids[YARD_BODIES];
    World *untouched = make_yard(ids), *tagged = make_yard(ids);
    for (uint64_t tick = 0; tick < 240; ++tick) {
        for (int i = 0; i < YARD_BODIES; ++i) {
            EDIT_BODY(tagged, ids[i], user_value, tick, CN_WAKE);
            EDIT_COLLIDER(tagged, ids[i], user_value, tick, CN_WAKE);
        }
        run_steps(untouched, 1);
        run_steps(tagged, 1);
    }
    assert_int_equal(CN(world_digest)(tagged), CN(world_digest)(untouched));
    CN(world_destroy)(untouched);
    CN(world_destroy)(tagged);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_field_reads_back_from_creation_and_from_an_edit),
        cmocka_unit_test(each_field_changes_alone_and_all_but_the_user_value_are_digested),
        cmocka_unit_test(names_are_copied),
        cmocka_unit_test(a_key_finds_its_body_and_is_free_again_after_removal),
        cmocka_unit_test(a_body_changes_kind_in_place_while_it_touches_others),
        cmocka_unit_test(a_new_kind_keeps_what_it_can_of_the_old_motion),
        cmocka_unit_test(a_disabled_body_neither_moves_nor_collides_until_it_is_enabled),
        cmocka_unit_test(a_static_body_stops_things_only_while_it_is_enabled),
        cmocka_unit_test(writing_the_values_already_there_does_nothing_at_all),
        cmocka_unit_test(user_values_never_change_the_simulation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
