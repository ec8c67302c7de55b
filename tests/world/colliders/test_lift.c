// Ground that rises under bodies, and bodies that grow on thin ground.
#include "support/events.h"
#include "world/edits.h"
#include "world/specimens.h"

#include WORLD_FILE(colliders, own_field.h)

// Level at `height` from x = 2 to 10, and at zero from 11 on. It has a hole from 8 to 9.
static ShapeDef plateau(float height) {
    float heights[SAMPLES] = {0};
    for (int i = 2; i <= 10; ++i)
        heights[i] = height;
    return field_of(heights, (const bool[SAMPLES - 1]){[8] = true});
}

static BodyId add_ground(World *world, BodyDef def) {
    ColliderDef collider = collider_of(plateau(0));
    collider.offset = FIELD_ORIGIN;
    return add_compound(world, def, &collider, 1);
}

static BodyId add_level_ground(World *world) { return add_ground(world, body_at(CN_STATIC, at(0, 0))); }

static void every_shape_is_lifted_along_the_fields_own_up_and_rests_there(void **state) {
    (void)state;
    for (int trial = 0; trial < 4 * (SPECIMEN_COUNT + 2); ++trial) {
        World *world = make_world(NULL);
        BodyDef def = body_at(trial % 4 == 1 ? CN_KINEMATIC : CN_STATIC, at(trial % 4 == 2 ? 1e5 : 0, 0));
        def.rotation = turned(trial % 2 ? 2 : 0);
        Rot rotation = rot_from_attitude(def.rotation);
        Vec up = rot_apply(rotation, xy(0, 1));
        EDIT_WORLD(world, gravity, vec_scale(up, -GRAVITY), CN_WAKE);
        BodyId ground = add_ground(world, def);
        int sort = trial / 4;
        ShapeDef shape = sort < SPECIMEN_COUNT ? make_specimen((Specimen)sort, 0.3f)
                         : sort == SPECIMEN_COUNT
                             ? hollow_box(vec_splat(0.25f), 2)
                             : compound_of((const ChildDef[]){child_at(cube(0.05f), xy(-0.2f, -0.2f)),
                                                              child_at(cube(0.05f), xy(0.2f, -0.2f)),
                                                              child_at(block(0.25f, 0.1f), xy(0, 0))},
                                           3);
        def.kind = CN_DYNAMIC;
        def.lock_rotation = true;
        def.position = pos_add(def.position, rot_apply(rotation, xy(5, 0.31f)));
        BodyId body = add_body(world, def, shape);
        if (sort == HULL)
            CN(geometry_release)(shape.geometry);
        run_until_asleep(world);
        Pos start = position_of(world, body);
        for (int times = 1; times <= 100; times *= 10) {
            float height = 0.4f * (float)times;
            EDIT_COLLIDER(world, ground, shape, plateau(height), CN_WAKE);
            assert_pos_near(position_of(world, body), pos_add(start, vec_scale(up, height)), SLOP);
            Tally tally = {0};
            run_tallying(world, 60, body, &tally);
            assert_pos_near(position_of(world, body), pos_add(start, vec_scale(up, height)), SLOP);
            assert_true(is_asleep(world, body) && tally.counts[CN_CONTACT_END] + tally.counts[CN_CONTACT_BEGIN] == 0);
        }
        CN(world_destroy)(world);
    }
}

static void only_what_would_be_buried_or_run_into_rises_and_no_more_than_it_must(void **state) {
    (void)state;
    static const struct {
        double x, y, rise;
    } balls[] = {
        {3, 0.25, 1},                           // On the ground.
        {3.499, 0.26, 0.99},                    // Against the last.
        {4.2, 0.75, 0.5},                       // In the air.
        {3, 1.05, 0.7},                         // Clear of the new ground, but not of the first.
        {3, 1.65, 0.6},                         // And over that.
        {3, 3, 0},                              // Out of reach.
        {5, 0.15, 1.1},                         // Sunk in.
        {6, -0.15, 0},                          // Mostly under.
        {7, -0.3, 0},                           // Under.
        {8.5, 0.1, 0},                          // In the hole.
        {10.5, 0.25, 0.25 + 0.25 * 1.41421356}, // Where the slope will be 45 degrees.
        {13, 0.25, 0},                          // Beyond the edit.
    };
    enum { COUNT = COUNT_OF(balls) };
    uint64_t digests[2];
    for (int order = 0; order < 2; ++order) {
        World *world = make_world(NULL);
        BodyId ground = add_level_ground(world), bodies[COUNT];
        for (int place = 0; place < COUNT; ++place) {
            int i = order ? COUNT - 1 - place : place;
            BodyDef def = body_at(CN_DYNAMIC, at(balls[i].x, balls[i].y));
            def.key = (uint64_t)i + 1;
            def.linear_velocity = xy(1, -2);
            def.angular_velocity = about_z(3);
            bodies[i] = add_body(world, def, ball(0.25f));
        }
        EDIT_COLLIDER(world, ground, shape, plateau(1), CN_WAKE);
        for (int i = 0; i < COUNT; ++i) {
            assert_pos_near(position_of(world, bodies[i]), at(balls[i].x, balls[i].y + balls[i].rise), 1e-4);
            assert_vec_near(velocity_of(world, bodies[i]), xy(1, -2), 0);
            assert_spin_near(spin_of(world, bodies[i]), about_z(3), 0);
        }
        run_steps(world, 30);
        digests[order] = CN(world_digest)(world);
        CN(world_destroy)(world);
    }
    assert_int_equal(digests[0], digests[1]);
}

static void a_stack_and_what_is_jointed_to_it_rise_as_one(void **state) {
    (void)state;
    for (int trial = 0; trial < 2; ++trial) {
        World *world = make_world(NULL);
        BodyId ground = add_level_ground(world), bodies[6];
        add_stack(world, 5, 5, bodies);
        bodies[5] = add_dynamic(world, ball(0.05f), at(6, 4.5));
        CN(joint_def) joint = CN(joint_defaults)(CN_JOINT_FIXED);
        joint.body_a = bodies[4];
        joint.body_b = bodies[5];
        assert_ok(world, CN(joint_anchor_at)(world, &joint, at(6, 4.5)));
        assert_ok(world, CN(joint_create)(world, &joint, CN_WAKE, NULL));
        // It stands on a shelf, flush with the side of the stack.
        add_static(world, block(0.3f, 0.1f), at(4, 1.9));
        BodyId neighbour = add_dynamic(world, cube(0.5f), at(4, 2.5));
        run_until_asleep(world);
        Pos starts[6], aside = position_of(world, neighbour);
        for (int i = 0; i < 6; ++i)
            starts[i] = position_of(world, bodies[i]);
        EDIT_COLLIDER(world, ground, shape, plateau(0.8f), trial ? CN_WAKE : CN_LET_SLEEP);
        assert_int_equal(is_asleep(world, bodies[4]), !trial);
        assert_pos_near(position_of(world, neighbour), aside, 0);
        for (int round = 0; round < 2; ++round) {
            for (int i = 0; i < 6; ++i)
                assert_pos_near(position_of(world, bodies[i]), pos_add(starts[i], xy(0, 0.8f)), 2 * SLOP);
            assert_ok(world, CN(body_wake)(world, bodies[0]));
            run_until_asleep(world);
        }
        CN(world_destroy)(world);
    }
}

static void what_the_ground_could_not_push_stays(void **state) {
    (void)state;
    World *world = make_world(NULL);
    BodyId ground = add_level_ground(world), bodies[5];
    for (int i = 0; i < 5; ++i)
        bodies[i] = add_body(world, body_at(i ? CN_DYNAMIC : CN_KINEMATIC, at(3 + i, 0.25)), cube(0.25f));
    EDIT_COLLIDER(world, bodies[1], mask, 2, CN_WAKE);
    EDIT_COLLIDER(world, bodies[2], sensor, true, CN_WAKE);
    EDIT_BODY(world, bodies[3], locks, CN_LOCK_Y, CN_WAKE);
    EDIT_COLLIDER(world, ground, one_way, true, CN_WAKE);
    assert_ok(world, CN(body_drop_through)(world, bodies[4], 1));
    BodyId plain = add_dynamic(world, cube(0.25f), at(9.5, 0.25));
    EDIT_COLLIDER(world, ground, shape, plateau(1), CN_WAKE);
    for (int i = 0; i < 5; ++i)
        assert_pos_near(position_of(world, bodies[i]), at(3 + i, 0.25), 0);
    assert_pos_near(position_of(world, plain), at(9.5, 1.25), 1e-4);
    CN(world_destroy)(world);
}

static void a_heap_stays_over_ground_that_heaves(void **state) {
    (void)state;
    enum { COUNT = 24 };
    Random random = {3};
    World *world = make_world(NULL);
    BodyId ground = add_level_ground(world), bodies[COUNT];
    for (int i = 0; i < COUNT; ++i) {
        ShapeDef shape = make_specimen((Specimen)(i % SPECIMEN_COUNT), random_float(&random, 0.1f, 0.4f));
        BodyDef def = body_at(CN_DYNAMIC, at(6 + 0.9 * (i % 5), 0.5 + 0.18 * i));
        def.locks = DIMENSION > 2 ? CN_LOCK_Z : 0;
        bodies[i] = add_body(world, def, shape);
        CN(geometry_release)(shape.geometry);
    }
    float heights[SAMPLES] = {0};
    for (int round = 0; round < 40; ++round) {
        // A rough valley that climbs by fits and starts.
        for (int i = 0; i < SAMPLES; ++i)
            heights[i] = 0.3f * (float)round + 0.1f * (float)((i - 8) * (i - 8)) + random_float(&random, 0, 1);
        EDIT_COLLIDER(world, ground, shape, field_of(heights, (const bool[SAMPLES - 1]){0}), CN_WAKE);
        run_steps(world, round % 2 ? 1 : 30);
        for (int i = 0; i < COUNT; ++i) {
            Pos place = position_of(world, bodies[i]);
            assert_between(place.x, 0, SAMPLES - 2);
            int cell = (int)place.x;
            assert_true(place.y > heights[cell] + (place.x - cell) * (heights[cell + 1] - heights[cell]));
        }
    }
    CN(world_destroy)(world);
}

static void a_lift_without_memory_changes_nothing(void **state) {
    (void)state;
    Allocations allocations = {0};
    WorldDef settings = CN(world_defaults)();
    settings.allocator = counting_allocator(&allocations);
    World *world = make_world(&settings);
    ColliderId id = first_collider_of(world, add_level_ground(world));
    BodyId bodies[20];
    add_stack(world, 5, 20, bodies);
    ColliderDef def = collider_def_of(world, id);
    def.shape = plateau(2);
    uint64_t digest = CN(world_digest)(world);
    uint32_t refusals = 0;
    // What a failed call did get stays reserved, so each try goes further.
    for (;; ++refusals) {
        fail_nth_allocation(&allocations, refusals ? 2 : 1);
        cn_status status = CN(collider_set)(world, id, &def, CN_WAKE);
        if (status == CN_OK)
            break;
        assert_true(status == CN_OUT_OF_MEMORY && CN(world_digest)(world) == digest && refusals < 20);
    }
    assert_true(refusals > 2);
    assert_pos_near(position_of(world, bodies[19]), at(5, 21.5), 1e-4);
    CN(world_destroy)(world);
}

static void a_lift_out_of_the_world_is_refused_whole(void **state) {
    (void)state;
    World *world = make_world(NULL);
    BodyId ground = add_ground(world, body_at(CN_STATIC, at(0, 1e9 - 2)));
    add_dynamic(world, cube(0.25f), at(3, 1e9 - 1.75));
    add_dynamic(world, cube(0.25f), at(3, 1e9 - 1.25));
    ColliderId id = first_collider_of(world, ground);
    ColliderDef def = collider_def_of(world, id);
    def.shape = plateau(1.5f);
    assert_refused(world, CN(collider_set)(world, id, &def, CN_WAKE), CN_INVALID_ARGUMENT, "lifted position[1]");
    CN(world_destroy)(world);
}

// The two ways that the manual gives: a little in each tick, or all at once with a teleport.
static void a_table_grows_on_a_thin_floor_and_keeps_its_feet_over_it(void **state) {
    (void)state;
    for (int steps = 1; steps <= 60; steps += 59) {
        World *world = make_world(NULL);
        add_static(world, flat_sheet(5, 2), at(0, 0));
        const ChildDef parts[] = {child_at(ball(0.1f), xy(-0.3f, -0.4f)), child_at(ball(0.1f), xy(0.3f, -0.4f)),
                                  child_at(block(0.4f, 0.2f), xy(0, 0))};
        BodyDef def = body_at(CN_DYNAMIC, at(0, 0.5));
        def.lock_rotation = true;
        BodyId table = add_body(world, def, compound_of(parts, 3));
        run_until_asleep(world);
        for (int step = 1; step <= steps; ++step) {
            EDIT_COLLIDER(world, table, shape.scale, vec_splat(1 + 0.5f * (float)step / (float)steps), CN_WAKE);
            if (steps == 1)
                teleport(world, table, pos_add(position_of(world, table), xy(0, 0.25f)), CN_WAKE);
            run_steps(world, 1);
        }
        run_until_asleep(world);
        assert_near(position_of(world, table).y, 0.75, SLOP);
        CN(world_destroy)(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shape_is_lifted_along_the_fields_own_up_and_rests_there),
        cmocka_unit_test(only_what_would_be_buried_or_run_into_rises_and_no_more_than_it_must),
        cmocka_unit_test(a_stack_and_what_is_jointed_to_it_rise_as_one),
        cmocka_unit_test(what_the_ground_could_not_push_stays),
        cmocka_unit_test(a_heap_stays_over_ground_that_heaves),
        cmocka_unit_test(a_lift_without_memory_changes_nothing),
        cmocka_unit_test(a_lift_out_of_the_world_is_refused_whole),
        cmocka_unit_test(a_table_grows_on_a_thin_floor_and_keeps_its_feet_over_it),
    };
    return cmocka_run_group_tests(tests, NULL, release_assemblies);
}
