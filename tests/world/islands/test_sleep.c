// Islands falling asleep and waking, and which edits wake them.
#include "world/edits.h"
#include "world/specimens.h"

enum { HEIGHT = 3 };

// Two stacks on pedestals of their own. Edits are made to the first, and must never wake the bystanders.
typedef struct Yard {
    World *world;
    BodyId pedestal, stack[HEIGHT], bystanders[HEIGHT];
} Yard;

typedef enum Start { SETTLED, CREATED_ASLEEP, CREATED_ASLEEP_AND_STEPPED, START_COUNT } Start;

static Yard make_yard(Start start, cn_body_kind pedestal_kind) {
    Yard yard = {.world = make_world(NULL)};
    for (int i = 0; i < HEIGHT; ++i) {
        BodyDef def = body_at(CN_DYNAMIC, at(0, 0.5 + i));
        def.sleeping = start != SETTLED;
        yard.stack[i] = add_body(yard.world, def, cube(0.5f));
        def.position.x = 20;
        yard.bystanders[i] = add_body(yard.world, def, cube(0.5f));
    }
    yard.pedestal = add_body(yard.world, body_at(pedestal_kind, at(0, -1)), block(2, 1));
    add_static(yard.world, block(2, 1), at(20, -1));
    if (start != CREATED_ASLEEP)
        run_until_asleep(yard.world);
    return yard;
}

static uint32_t count_awake(const World *world, const BodyId *bodies) {
    uint32_t count = 0;
    for (int i = 0; i < HEIGHT; ++i)
        count += !is_asleep(world, bodies[i]);
    return count;
}

static void a_sleeping_stack_is_still_and_one_created_asleep_stays_so(void **state) {
    (void)state;
    for (Start start = SETTLED; start < START_COUNT; ++start) {
        Yard yard = make_yard(start, CN_STATIC);
        Pos top = position_of(yard.world, yard.stack[2]);
        for (int i = 0; i < 30; ++i) {
            run_steps(yard.world, 1);
            assert_int_equal(info_of(yard.world).awake_body_count, 0);
        }
        assert_pos_near(position_of(yard.world, yard.stack[2]), top, 0);
        assert_vec_near(velocity_of(yard.world, yard.stack[2]), xy(0, 0), 0);
        CN(world_destroy)(yard.world);
    }
}

static void a_stack_wakes_as_one_when_hit_and_sleeps_as_one(void **state) {
    (void)state;
    for (Start start = SETTLED; start < START_COUNT; ++start) {
        Yard yard = make_yard(start, CN_STATIC);
        add_dynamic(yard.world, cube(0.25f), at(0, 4));
        uint32_t changes = 0, awake = 0;
        for (int i = 0; i < 180; ++i) {
            run_steps(yard.world, 1);
            changes += count_awake(yard.world, yard.stack) != awake;
            awake = count_awake(yard.world, yard.stack);
            assert_true(awake == 0 || awake == HEIGHT);
            assert_int_equal(count_awake(yard.world, yard.bystanders), 0);
        }
        assert_int_equal(changes, 2);
        assert_pos_near(position_of(yard.world, yard.stack[2]), at(0, 2.5), 0.02);
        CN(world_destroy)(yard.world);
    }
}

static void a_sleeper_takes_a_blow_as_an_awake_body_would(void **state) {
    (void)state;
    World *world = make_empty_space();
    EDIT_WORLD(world, sleep, true, CN_WAKE);
    BodyId struck = add_dynamic(world, ball(0.5f), at(10, 0));
    run_until_asleep(world);
    set_velocity(world, add_dynamic(world, ball(0.5f), at(0, 0)), xy(100, 0), STILL);
    run_steps(world, 10);
    assert_vec_near(velocity_of(world, struck), xy(50, 0), 0.5);
    CN(world_destroy)(world);
}

static void an_island_is_woken_and_put_to_sleep_on_demand(void **state) {
    (void)state;
    Yard yard = make_yard(SETTLED, CN_STATIC);
    assert_ok(yard.world, CN(body_wake)(yard.world, yard.stack[2]));
    assert_int_equal(count_awake(yard.world, yard.stack), HEIGHT);
    set_velocity(yard.world, yard.stack[2], xy(1, 0), STILL);
    run_steps(yard.world, 1);
    assert_ok(yard.world, CN(body_sleep)(yard.world, yard.stack[0]));
    assert_vec_near(velocity_of(yard.world, yard.stack[2]), xy(0, 0), 0);
    run_steps(yard.world, 5);
    assert_int_equal(info_of(yard.world).awake_body_count, 0);
    EDIT_BODY(yard.world, yard.stack[1], sleeping, false, CN_LET_SLEEP);
    assert_int_equal(info_of(yard.world).awake_body_count, HEIGHT);
    EDIT_BODY(yard.world, yard.stack[1], sleeping, true, CN_WAKE);
    assert_int_equal(info_of(yard.world).awake_body_count, 0);
    CN(world_destroy)(yard.world);
}

static void one_body_that_cannot_sleep_keeps_its_island_awake(void **state) {
    (void)state;
    Yard yard = make_yard(SETTLED, CN_STATIC);
    EDIT_BODY(yard.world, yard.stack[2], can_sleep, false, CN_LET_SLEEP);
    run_steps(yard.world, 120);
    assert_int_equal(info_of(yard.world).awake_body_count, HEIGHT);
    EDIT_BODY(yard.world, yard.stack[2], can_sleep, true, CN_WAKE);
    run_until_asleep(yard.world);
    EDIT_WORLD(yard.world, sleep, false, CN_LET_SLEEP);
    run_steps(yard.world, 120);
    assert_int_equal(info_of(yard.world).awake_body_count, 2 * HEIGHT);
    CN(world_destroy)(yard.world);
}

static void a_shared_floor_or_platform_does_not_join_islands(void **state) {
    (void)state;
    for (cn_body_kind kind = CN_STATIC; kind <= CN_KINEMATIC; ++kind) {
        World *world = make_world(NULL);
        add_body(world, body_at(kind, at(0, -1)), block(10, 1));
        BodyId calm = add_dynamic(world, cube(0.5f), at(-3, 0.5)),
               restless = add_dynamic(world, cube(0.5f), at(3, 0.5));
        EDIT_BODY(world, restless, can_sleep, false, CN_WAKE);
        run_steps(world, 90);
        assert_true(is_asleep(world, calm) && !is_asleep(world, restless));
        CN(world_destroy)(world);
    }
}

static void a_bodys_own_threshold_replaces_the_worlds_and_counts_its_farthest_point(void **state) {
    (void)state;
    World *world = make_empty_space();
    EDIT_WORLD(world, sleep, true, CN_WAKE);
    BodyId drowsy = add_dynamic(world, ball(0.5f), at(0, 0)), alert = add_dynamic(world, ball(0.5f), at(0, 5));
    BodyId beam = add_dynamic(world, block(0.1f, 10), at(50, 0)), peg = add_dynamic(world, cube(0.1f), at(0, 10));
    EDIT_BODY(world, drowsy, sleep_speed, 1, CN_WAKE);
    EDIT_BODY(world, alert, sleep_speed, 0.001f, CN_WAKE);
    set_velocity(world, drowsy, xy(0.5f, 0), STILL);
    set_velocity(world, alert, xy(0.01f, 0), STILL);
    set_velocity(world, beam, xy(0, 0), about_z(0.01f));
    set_velocity(world, peg, xy(0, 0), about_z(0.1f));
    run_steps(world, 60);
    assert_true(is_asleep(world, drowsy) && is_asleep(world, peg));
    assert_false(is_asleep(world, alert) || is_asleep(world, beam));
    CN(world_destroy)(world);
}

static void new_gravity_wakes_the_bodies_that_feel_it(void **state) {
    (void)state;
    for (Start start = SETTLED; start < START_COUNT; ++start) {
        Yard yard = make_yard(start, CN_STATIC);
        BodyDef def = body_at(CN_DYNAMIC, at(-20, 0));
        def.gravity_scale = 0;
        def.sleeping = true;
        BodyId weightless = add_body(yard.world, def, ball(1));
        EDIT_WORLD(yard.world, gravity, xy(0, 1), CN_LET_SLEEP);
        assert_int_equal(info_of(yard.world).awake_body_count, 0);
        EDIT_WORLD(yard.world, gravity, xy(0, 2), CN_WAKE);
        run_steps(yard.world, 60);
        assert_near(velocity_of(yard.world, yard.stack[0]).y, 2, 0.1);
        assert_true(is_asleep(yard.world, weightless));
        CN(world_destroy)(yard.world);
    }
}

typedef enum Loss {
    REMOVED,
    MOVED,
    LOWERED,
    SHRUNK,
    PIECE_MOVED,
    PIECE_REMOVED,
    NEW_LAYER,
    NEW_MASK,
    DISABLED,
    LOSS_COUNT
} Loss;

// Each leaves at least 25 cm of air under whatever stood on the support.
static void lose_support(World *world, BodyId support, Loss loss, cn_wake wake) {
    Pos position = position_of(world, support);
    if (loss == REMOVED) {
        assert_ok(world, CN(body_remove)(world, support, wake));
    } else if (loss == MOVED || loss == LOWERED) {
        teleport(world, support, pos_add(position, loss == MOVED ? xy(-50, 0) : xy(0, -5)), wake);
    } else if (loss == SHRUNK) {
        EDIT_COLLIDER(world, support, shape, cube(0.2f), wake);
    } else if (loss == PIECE_MOVED) {
        EDIT_COLLIDER(world, support, offset, xy(-50, 0), wake);
    } else if (loss == PIECE_REMOVED) {
        EDIT_BODY(world, support, mass, 1, CN_LET_SLEEP);
        assert_ok(world, CN(collider_remove)(world, first_collider_of(world, support), wake));
    } else if (loss == NEW_LAYER) {
        EDIT_COLLIDER(world, support, layer, 0, wake);
    } else if (loss == NEW_MASK) {
        EDIT_COLLIDER(world, support, mask, 2, wake);
    } else {
        EDIT_BODY(world, support, enabled, false, wake);
    }
}

static void assert_top_falls(const Yard *yard, bool falls) {
    run_steps(yard->world, 12);
    assert_near(velocity_of(yard->world, yard->stack[2]).y, falls ? -GRAVITY * 12 * TICK : 0, 0.1);
    assert_true(is_asleep(yard->world, yard->stack[2]) == !falls);
    assert_int_equal(count_awake(yard->world, yard->bystanders), 0);
}

static void a_stack_falls_when_its_support_goes_unless_told_to_sleep_on(void **state) {
    (void)state;
    for (Loss loss = REMOVED; loss < LOSS_COUNT; ++loss) {
        for (uint32_t i = 0; i < START_COUNT * 3 * 2; ++i) {
            cn_body_kind kind = (cn_body_kind)(i / 2 % 3);
            cn_wake wake = i % 2 ? CN_LET_SLEEP : CN_WAKE;
            Yard yard = make_yard((Start)(i / 6), kind == CN_DYNAMIC ? CN_STATIC : kind);
            lose_support(yard.world, kind == CN_DYNAMIC ? yard.stack[0] : yard.pedestal, loss, wake);
            assert_top_falls(&yard, wake == CN_WAKE);
            CN(world_destroy)(yard.world);
        }
    }
}

// These edits leave a body without contacts until the next step.
static void a_stack_falls_when_its_support_goes_just_after_a_quiet_edit(void **state) {
    (void)state;
    for (int edit = 0; edit < 6; ++edit) {
        Yard yard = make_yard(SETTLED, CN_STATIC);
        BodyId support = yard.pedestal;
        if (edit == 0) {
            EDIT_COLLIDER(yard.world, support, shape, block(3, 1), CN_LET_SLEEP);
        } else if (edit == 1) {
            EDIT_COLLIDER(yard.world, yard.stack[0], layer, 4, CN_LET_SLEEP);
        } else if (edit == 2) {
            EDIT_BODY(yard.world, support, kind, CN_KINEMATIC, CN_LET_SLEEP);
        } else if (edit == 3) {
            EDIT_COLLIDER(yard.world, yard.stack[1], shape, block(0.6f, 0.5f), CN_LET_SLEEP);
        } else {
            support = add_static(yard.world, block(2, 1), at(-20, -1));
            if (edit == 5)
                run_steps(yard.world, 1);
            for (int i = 0; i < HEIGHT; ++i)
                teleport(yard.world, yard.stack[i], at(-20, 0.5 + i), CN_LET_SLEEP);
        }
        lose_support(yard.world, support, REMOVED, CN_WAKE);
        assert_top_falls(&yard, true);
        CN(world_destroy)(yard.world);
    }
}

static void a_stack_that_slept_through_its_loss_falls_when_woken(void **state) {
    (void)state;
    for (Loss loss = REMOVED; loss < LOSS_COUNT; ++loss) {
        for (uint32_t wait = 0; wait < 2; ++wait) {
            Yard yard = make_yard(SETTLED, CN_STATIC);
            lose_support(yard.world, yard.pedestal, loss, CN_LET_SLEEP);
            run_steps(yard.world, wait);
            assert_ok(yard.world, CN(body_wake)(yard.world, yard.stack[0]));
            assert_top_falls(&yard, true);
            CN(world_destroy)(yard.world);
        }
    }
}

enum { BODY_EDIT_COUNT = 20 };

static void edit_body(World *world, BodyId body, int edit, cn_wake wake) {
    ColliderDef piece = collider_of(ball(0.1f));
    Pos position = position_of(world, body);
    switch (edit) {
    case 0:
        teleport(world, body, pos_add(position, xy(0.1f, 0)), wake);
        break;
    case 1:
        assert_ok(world, CN(body_set_velocity)(world, body, xy(1, 0), STILL, wake));
        break;
    case 2:
        assert_ok(world, CN(body_add_force)(world, body, xy(1, 0), wake));
        break;
    case 3:
        assert_ok(world, CN(body_add_force_at)(world, body, xy(1, 0), at(0, 0), wake));
        break;
    case 4:
        assert_ok(world, CN(body_add_torque)(world, body, about_z(1), wake));
        break;
    case 5:
        assert_ok(world, CN(body_add_impulse)(world, body, xy(1, 0), wake));
        break;
    case 6:
        assert_ok(world, CN(body_add_impulse_at)(world, body, xy(1, 0), at(0, 0), wake));
        break;
    case 7:
        assert_ok(world, CN(body_add_angular_impulse)(world, body, about_z(1), wake));
        break;
    case 8:
        assert_ok(world, CN(collider_create)(world, body, &piece, wake, NULL));
        break;
    case 9:
        EDIT_BODY(world, body, gravity_scale, -1, wake);
        break;
    case 10:
        EDIT_BODY(world, body, lasting_force, xy(1, 0), wake);
        break;
    case 11:
        EDIT_BODY(world, body, mass, 1, wake);
        break;
    case 12:
        EDIT_BODY(world, body, locks, CN_LOCK_X, wake);
        break;
    case 13:
        EDIT_BODY(world, body, kind, CN_KINEMATIC, wake);
        break;
    case 14:
        EDIT_BODY(world, body, linear_velocity, xy(1, 0), wake);
        break;
    case 15:
        EDIT_BODY(world, body, position.x, 0.1, wake);
        break;
    case 16:
        EDIT_COLLIDER(world, body, friction, 0, wake);
        break;
    case 17:
        EDIT_COLLIDER(world, body, density, 5, wake);
        break;
    case 18:
        EDIT_COLLIDER(world, body, offset, xy(0.1f, 0), wake);
        break;
    default:
        EDIT_COLLIDER(world, body, shape, ball(0.5f), wake);
        break;
    }
}

static void each_edit_of_a_sleeper_wakes_its_island_or_declines_to(void **state) {
    (void)state;
    for (int edit = 0; edit < BODY_EDIT_COUNT; ++edit) {
        for (uint32_t i = 0; i < 2 * START_COUNT; ++i) {
            cn_wake wake = i % 2 ? CN_LET_SLEEP : CN_WAKE;
            Yard yard = make_yard((Start)(i / 2), CN_STATIC);
            edit_body(yard.world, yard.stack[1], edit, wake);
            run_steps(yard.world, 3);
            assert_int_equal(info_of(yard.world).awake_body_count, wake == CN_WAKE ? HEIGHT : 0);
            CN(world_destroy)(yard.world);
        }
    }
}

static void a_quiet_impulse_waits_for_the_body_to_wake_and_a_quiet_force_is_lost(void **state) {
    (void)state;
    World *world = make_empty_space();
    BodyDef def = CN(body_defaults)();
    def.sleeping = true;
    def.linear_velocity = xy(1, 0);
    BodyId body = add_body(world, def, cube(0.5f));
    assert_ok(world, CN(body_add_impulse)(world, body, xy(2000, 0), CN_LET_SLEEP));
    assert_ok(world, CN(body_add_force)(world, body, xy(0, 1e5f), CN_LET_SLEEP));
    run_steps(world, 5);
    assert_pos_near(position_of(world, body), at(0, 0), 0);
    assert_ok(world, CN(body_wake)(world, body));
    run_steps(world, 60);
    assert_pos_near(position_of(world, body), at(3, 0), 1e-4);
    CN(world_destroy)(world);
}

static void a_sleeper_is_not_woken_by_its_labels_or_by_what_passes_clear(void **state) {
    (void)state;
    Yard yard = make_yard(SETTLED, CN_STATIC);
    EDIT_BODY(yard.world, yard.stack[0], name, "base", CN_WAKE);
    EDIT_BODY(yard.world, yard.stack[0], user_value, 1, CN_WAKE);
    EDIT_COLLIDER(yard.world, yard.pedestal, user_value, 1, CN_WAKE);
    BodyId neighbour = add_static(yard.world, cube(0.5f), at(1.1, 0.5));
    BodyId passer = add_dynamic(yard.world, ball(0.25f), at(-3, 3.35));
    EDIT_BODY(yard.world, passer, gravity_scale, 0, CN_WAKE);
    set_velocity(yard.world, passer, xy(10, 0), STILL);
    for (int i = 0; i < 40; ++i) {
        if (i == 20)
            assert_ok(yard.world, CN(body_remove)(yard.world, neighbour, CN_WAKE));
        run_steps(yard.world, 1);
        assert_int_equal(count_awake(yard.world, yard.stack), 0);
    }
    CN(world_destroy)(yard.world);
}

static void a_static_body_that_arrives_in_a_sleeper_wakes_it(void **state) {
    (void)state;
    for (int way = 0; way < 5; ++way) {
        Yard yard = make_yard(SETTLED, CN_STATIC);
        Pos inside = at(0.9, 2.5);
        BodyDef def = body_at(CN_STATIC, way == 1 ? at(9, 9) : inside);
        def.enabled = way != 2;
        ColliderDef piece = collider_of(cube(way == 3 ? 0.1f : 0.5f));
        piece.mask = way == 4 ? 0 : 1;
        BodyId intruder = add_compound(yard.world, def, &piece, 1);
        if (way > 0) {
            run_steps(yard.world, 2);
            assert_int_equal(count_awake(yard.world, yard.stack), 0);
        }
        teleport(yard.world, intruder, inside, CN_WAKE);
        EDIT_BODY(yard.world, intruder, enabled, true, CN_WAKE);
        EDIT_COLLIDER(yard.world, intruder, shape, cube(0.5f), CN_WAKE);
        EDIT_COLLIDER(yard.world, intruder, mask, 1, CN_WAKE);
        run_steps(yard.world, 30);
        assert_between(position_of(yard.world, yard.stack[2]).x, -0.2, -0.1 + SLOP);
        CN(world_destroy)(yard.world);
    }
}

static void a_sleeper_slides_off_a_slope_that_loses_its_friction(void **state) {
    (void)state;
    World *world = make_world(NULL);
    EDIT_WORLD(world, gravity, xy(2, -9), CN_WAKE);
    BodyId floor = add_floor(world), crate = add_dynamic(world, cube(0.5f), at(0, 0.5));
    run_until_asleep(world);
    EDIT_COLLIDER(world, floor, friction, 0, CN_WAKE);
    run_steps(world, 60);
    assert_vec_near(velocity_of(world, crate), xy(2, 0), 0.01);
    CN(world_destroy)(world);
}

static void a_deep_overlap_is_mended_before_sleep(void **state) {
    (void)state;
    World *world = make_world(NULL);
    EDIT_WORLD(world, push_out_speed, 0.2f, CN_WAKE);
    add_floor(world);
    BodyId crate = add_dynamic(world, cube(0.5f), at(0, 0.1));
    run_until_asleep(world);
    assert_near(position_of(world, crate).y, 0.5, SLOP);
    CN(world_destroy)(world);
}

static void edit_at_random(World *world, BodyId *body, Random *random) {
    BodyDef def = body_def_of(world, *body);
    Pos somewhere = at(random_float(random, -1.5f, 1.5f), random_float(random, 0.5f, 5));
    ShapeDef shape = block(random_float(random, 0.3f, 0.9f), random_float(random, 0.2f, 0.5f));
    switch (random_below(random, 7)) {
    case 0:
        assert_ok(world, CN(body_remove)(world, *body, CN_WAKE));
        def.position = somewhere;
        def.sleeping = false;
        *body = add_body(world, def, shape);
        break;
    case 1:
        teleport(world, *body, somewhere, CN_WAKE);
        break;
    case 2:
        EDIT_COLLIDER(world, *body, shape, shape, CN_WAKE);
        break;
    case 3:
        EDIT_COLLIDER(world, *body, offset, random_vec(random, 0.2f), CN_WAKE);
        break;
    case 4:
        EDIT_COLLIDER(world, *body, layer, 1 + random_below(random, 3), CN_WAKE);
        break;
    case 5:
        EDIT_BODY(world, *body, enabled, !def.enabled, CN_WAKE);
        break;
    default:
        EDIT_BODY(world, *body, kind, random_below(random, 2) ? CN_DYNAMIC : (cn_body_kind)random_below(random, 2),
                  CN_WAKE);
        set_velocity(world, *body, xy(0, 0), STILL);
    }
}

// Whatever sleeps must be held up, and so cannot fall freely when it is woken.
static void no_run_of_waking_edits_leaves_a_sleeper_in_the_air(void **state) {
    (void)state;
    enum { COUNT = 8 };
    Random random = {1};
    World *world = make_world(NULL), *empty = make_world(NULL);
    BodyId floor = add_floor(world), bodies[COUNT];
    add_stack(world, 0, COUNT, bodies);
    for (int i = 0; i < COUNT; ++i) {
        EDIT_BODY(world, bodies[i], lock_rotation, true, CN_WAKE);
        EDIT_COLLIDER(world, bodies[i], mask, 1, CN_WAKE);
    }
    for (int round = 0; round < 300; ++round) {
        for (uint32_t edits = 1 + random_below(&random, 3); edits > 0; --edits)
            edit_at_random(world, &bodies[random_below(&random, COUNT)], &random);
        run_steps(world, 100);
        bool slept[COUNT];
        for (int i = 0; i < COUNT; ++i)
            slept[i] = is_asleep(world, bodies[i]);
        EDIT_WORLD(world, sleep, false, CN_WAKE);
        run_steps(world, 6);
        for (int i = 0; i < COUNT; ++i)
            assert_true(!slept[i] || velocity_of(world, bodies[i]).y > -0.5f * GRAVITY * 6 * TICK);
        EDIT_WORLD(world, sleep, true, CN_WAKE);
        run_steps(world, 35);
    }

    // Nothing of all that is left in the digest.
    assert_ok(world, CN(body_remove)(world, floor, CN_WAKE));
    for (int i = 0; i < COUNT; ++i)
        assert_ok(world, CN(body_remove)(world, bodies[i], CN_WAKE));
    run_steps(empty, (uint32_t)info_of(world).tick);
    assert_int_equal(CN(world_digest)(world), CN(world_digest)(empty));
    CN(world_destroy)(world);
    CN(world_destroy)(empty);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sleeping_stack_is_still_and_one_created_asleep_stays_so),
        cmocka_unit_test(a_stack_wakes_as_one_when_hit_and_sleeps_as_one),
        cmocka_unit_test(a_sleeper_takes_a_blow_as_an_awake_body_would),
        cmocka_unit_test(an_island_is_woken_and_put_to_sleep_on_demand),
        cmocka_unit_test(one_body_that_cannot_sleep_keeps_its_island_awake),
        cmocka_unit_test(a_shared_floor_or_platform_does_not_join_islands),
        cmocka_unit_test(a_bodys_own_threshold_replaces_the_worlds_and_counts_its_farthest_point),
        cmocka_unit_test(new_gravity_wakes_the_bodies_that_feel_it),
        cmocka_unit_test(a_stack_falls_when_its_support_goes_unless_told_to_sleep_on),
        cmocka_unit_test(a_stack_falls_when_its_support_goes_just_after_a_quiet_edit),
        cmocka_unit_test(a_stack_that_slept_through_its_loss_falls_when_woken),
        cmocka_unit_test(each_edit_of_a_sleeper_wakes_its_island_or_declines_to),
        cmocka_unit_test(a_quiet_impulse_waits_for_the_body_to_wake_and_a_quiet_force_is_lost),
        cmocka_unit_test(a_sleeper_is_not_woken_by_its_labels_or_by_what_passes_clear),
        cmocka_unit_test(a_static_body_that_arrives_in_a_sleeper_wakes_it),
        cmocka_unit_test(a_sleeper_slides_off_a_slope_that_loses_its_friction),
        cmocka_unit_test(a_deep_overlap_is_mended_before_sleep),
        cmocka_unit_test(no_run_of_waking_edits_leaves_a_sleeper_in_the_air),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
