// Positions, velocities and forces of the coordinates, against independent kinematics on random trees.
#include "support/invariants.h"
#include "world/articulations/oracle.h"
#include "world/bodies/notes.h"

enum { TREES = 300 };

// Two parts of a swing that are each within this stay well under half a turn.
#define WIDEST 1.6f

static Skeleton make_posed_skeleton(Random *random, double *positions) {
    Skeleton skeleton = make_skeleton(random, 2 + random_below(random, 8));
    random_numbers(random, positions, WIDEST);
    WRITE(skeleton.world, skeleton.id, skeleton.coordinate_count, .positions = positions);
    return skeleton;
}

static void assert_all_near(const double *actual, const double *expected, uint32_t count, double tolerance) {
    for (uint32_t i = 0; i < count; ++i)
        assert_near(actual[i], expected[i], tolerance);
}

static void a_planar_arm_goes_where_trigonometry_says(void **state) {
    (void)state;
    Arm arm = make_arm(make_empty_space(), 2, 2);
    WRITE(arm.world, arm.id, 2, .positions = NUMBERS_OF(0.5, -1.25), .velocities = NUMBERS_OF(2, 1));
    assert_pos_near(position_of(arm.world, arm.bodies[1]), at(2 * cos(0.5) + cos(-0.75), 2 * sin(0.5) + sin(-0.75)),
                    1e-6);
    assert_near(angle_between(rotation_of(arm.world, arm.bodies[1]), turned(-0.75f)), 0, 1e-6);
    assert_vec_near(velocity_of(arm.world, arm.bodies[1]),
                    xy(-4 * sinf(0.5f) - 3 * sinf(-0.75f), 4 * cosf(0.5f) + 3 * cosf(-0.75f)), 1e-5);
    assert_spin_near(spin_of(arm.world, arm.bodies[1]), about_z(3), 1e-6);
    assert_int_equal(body_state_of(arm.world, arm.bodies[1]).teleports, 1);
    CN(world_destroy)(arm.world);
}

static void links_are_listed_in_the_order_of_their_joints(void **state) {
    (void)state;
    Random random = {1};
    for (int tree = 0; tree < TREES; ++tree) {
        Skeleton skeleton = make_skeleton(&random, 2 + random_below(&random, MOST_LINKS - 1));
        Link links[MOST_LINKS];
        uint32_t count;
        assert_ok(skeleton.world, CN(articulation_get_links)(skeleton.world, skeleton.id, links, MOST_LINKS, &count));
        assert_int_equal(count, skeleton.link_count);
        for (uint32_t i = 0; i < count; ++i)
            assert_memory_equal(&links[i], &skeleton.links[i], offsetof(Link, reversed) + sizeof(bool));
        assert_int_equal(coordinates_of(skeleton.world, skeleton.id).count, skeleton.coordinate_count);
        assert_invariants(skeleton.world);
        CN(world_destroy)(skeleton.world);
    }
}

static void positions_place_the_links_and_read_back(void **state) {
    (void)state;
    Random random = {2};
    for (int tree = 0; tree < TREES; ++tree) {
        double positions[MOST_COORDINATES];
        Skeleton skeleton = make_posed_skeleton(&random, positions);
        World *world = skeleton.world;
        BodyId base_body = skeleton.links[0].body;
        assert_true(base_body.value == 0 || body_state_of(world, base_body).teleports == 0);
        Frame base = frame_of(world, base_body);
        for (uint32_t i = 1; i < skeleton.link_count; ++i) {
            Frame expected = link_frame(&skeleton, i, &base, positions),
                  actual = frame_of(world, skeleton.links[i].body);
            assert_near(apart(actual.origin, expected.origin), 0, 3e-5);
            assert_near(angle_apart(&actual, &expected), 0, 1e-5);
        }
        assert_all_near(coordinates_of(world, skeleton.id).positions, positions, skeleton.coordinate_count, 1e-5);
        assert_invariants(world);
        CN(world_destroy)(world);
    }
}

// What the solver holds is what was placed, so a step finds nothing to correct.
static void placed_links_stay_put(void **state) {
    (void)state;
    Random random = {3};
    for (int tree = 0; tree < TREES; ++tree) {
        double positions[MOST_COORDINATES];
        Skeleton skeleton = make_posed_skeleton(&random, positions);
        run_steps(skeleton.world, 3);
        assert_all_near(coordinates_of(skeleton.world, skeleton.id).positions, positions, skeleton.coordinate_count,
                        1e-4);
        CN(world_destroy)(skeleton.world);
    }
}

typedef struct Twist {
    Triple linear, angular;
} Twist;

// Of a link's mass centre, by central differences, while the base is still.
static Twist link_twist(const Skeleton *skeleton, uint32_t link, const double *positions, const double *rates) {
    const double step = 1e-4;
    Frame base = frame_of(skeleton->world, skeleton->links[0].body), frames[2];
    Triple centre = of_vec(body_def_of(skeleton->world, skeleton->links[link].body).centre);
    for (int side = 0; side < 2; ++side) {
        double moved[MOST_COORDINATES] = {0};
        for (uint32_t i = 0; i < skeleton->coordinate_count; ++i)
            moved[i] = positions[i] + (side ? 0.5 : -0.5) * step * rates[i];
        frames[side] = link_frame(skeleton, link, &base, moved);
    }
    return (Twist){scaled(plus(point_in(&frames[1], centre), point_in(&frames[0], centre), -1), 1 / step),
                   scaled(turn_between(&frames[0], &frames[1]), 1 / step)};
}

static Triple centre_of(const World *world, BodyId body) {
    Frame frame = frame_of(world, body);
    return point_in(&frame, of_vec(body_def_of(world, body).centre));
}

static void check_velocities(const Skeleton *skeleton, const double *positions, const double *rates) {
    const World *world = skeleton->world;
    BodyId base = skeleton->links[0].body;
    for (uint32_t i = 1; i < skeleton->link_count; ++i) {
        BodyId body = skeleton->links[i].body;
        Twist twist = link_twist(skeleton, i, positions, rates);
        if (base.value) {
            Triple spin = of_spin(spin_of(world, base)), arm = plus(centre_of(world, body), centre_of(world, base), -1);
            twist.linear = plus(plus(twist.linear, of_vec(velocity_of(world, base)), 1), cross(spin, arm), 1);
            twist.angular = plus(twist.angular, spin, 1);
        }
        assert_near(apart(of_vec(velocity_of(world, body)), twist.linear), 0, 3e-4);
        assert_near(apart(of_spin(spin_of(world, body)), twist.angular), 0, 1e-4);
    }
    assert_all_near(coordinates_of(world, skeleton->id).velocities, rates, skeleton->coordinate_count, 1e-4);
}

static void velocities_are_the_rates_of_the_positions_and_outlast_new_ones(void **state) {
    (void)state;
    Random random = {4};
    for (int tree = 0; tree < TREES; ++tree) {
        double positions[MOST_COORDINATES], rates[MOST_COORDINATES];
        Skeleton skeleton = make_posed_skeleton(&random, positions);
        World *world = skeleton.world;
        BodyId base = skeleton.links[0].body, last = skeleton.links[skeleton.link_count - 1].body;
        if (base.value && body_def_of(world, base).kind != CN_STATIC) {
            Vec linear = random_vec(&random, 2);
            set_velocity(world, base, linear, random_spin(&random, 2));
        }
        random_numbers(&random, rates, 2);
        uint32_t teleports = body_state_of(world, last).teleports;
        WRITE(world, skeleton.id, skeleton.coordinate_count, .velocities = rates);
        assert_int_equal(body_state_of(world, last).teleports, teleports);
        check_velocities(&skeleton, positions, rates);

        random_numbers(&random, positions, WIDEST);
        WRITE(world, skeleton.id, skeleton.coordinate_count, .positions = positions);
        check_velocities(&skeleton, positions, rates);
        CN(world_destroy)(world);
    }
}

static Twist push_on(const World *world, BodyId body) {
    const Note *note = body.value ? note_find(world, id_index(body.value)) : NULL;
    return note ? (Twist){of_vec(note->force), of_spin(note->torque)} : (Twist){0};
}

static void check_balance(const Skeleton *skeleton) {
    const World *world = skeleton->world;
    Twist sum = {0};
    for (uint32_t i = 0; i < skeleton->link_count; ++i) {
        Twist push = push_on(world, skeleton->links[i].body);
        Triple arm = plus(centre_of(world, skeleton->links[i].body), centre_of(world, skeleton->links[0].body), -1);
        sum.linear = plus(sum.linear, push.linear, 1);
        sum.angular = plus(plus(sum.angular, push.angular, 1), cross(arm, push.linear), 1);
    }
    assert_near(apart(sum.linear, (Triple){0}) + apart(sum.angular, (Triple){0}), 0, 1e-4);
}

// The principle of virtual work: a coordinate's force is the power of all the pushes while it alone moves at unit rate.
static void each_force_does_work_on_its_own_coordinate_alone(void **state) {
    (void)state;
    Random random = {5};
    for (int tree = 0; tree < TREES; ++tree) {
        double positions[MOST_COORDINATES], forces[MOST_COORDINATES];
        Skeleton skeleton = make_posed_skeleton(&random, positions);
        World *world = skeleton.world;
        random_numbers(&random, forces, 1);
        if (tree % 2)
            random_numbers(&random, positions, WIDEST);
        WRITE(world, skeleton.id, skeleton.coordinate_count, .positions = tree % 2 ? positions : NULL,
              .forces = forces);
        for (uint32_t k = 0; k < skeleton.coordinate_count; ++k) {
            double rates[MOST_COORDINATES] = {0}, power = 0;
            rates[k] = 1;
            for (uint32_t i = 1; i < skeleton.link_count; ++i) {
                Twist twist = link_twist(&skeleton, i, positions, rates), push = push_on(world, skeleton.links[i].body);
                power += dot(twist.linear, push.linear) + dot(twist.angular, push.angular);
            }
            assert_near(power, forces[k], 1e-4);
        }
        if (skeleton.links[0].body.value && body_def_of(world, skeleton.links[0].body).kind == CN_DYNAMIC)
            check_balance(&skeleton);
        assert_invariants(world);
        CN(world_destroy)(world);
    }
}

static void a_hinge_takes_whole_turns_and_goes_on_counting(void **state) {
    (void)state;
    Arm arm = make_arm(make_empty_space(), 1, 1);
    const double angles[] = {7, -20, FULL_TURN / 2, -FULL_TURN / 2, 1e6 + 0.25, 0};
    for (size_t i = 0; i < COUNT_OF(angles); ++i) {
        WRITE(arm.world, arm.id, 1, .positions = &angles[i], .velocities = NUMBERS_OF(1));
        assert_near(coordinates_of(arm.world, arm.id).positions[0], angles[i], 1e-6);
        assert_near(joint_state_of(arm.world, arm.joints[0]).angle, angles[i], 1e-6);
        assert_pos_near(position_of(arm.world, arm.bodies[0]), at(0.5 * cos(angles[i]), 0.5 * sin(angles[i])), 1e-6);
        run_steps(arm.world, 30);
        assert_near(coordinates_of(arm.world, arm.id).positions[0], angles[i] + 0.5, 1e-3);
    }
    CN(world_destroy)(arm.world);
}

static void a_short_array_gets_the_first_entries_and_the_whole_count(void **state) {
    (void)state;
    Random random = {6};
    for (int tree = 0; tree < 20; ++tree) {
        double positions[MOST_COORDINATES];
        Skeleton skeleton = make_posed_skeleton(&random, positions);
        const Coordinates all = coordinates_of(skeleton.world, skeleton.id);
        for (uint32_t capacity = 0, count; capacity <= all.count; ++capacity) {
            Coordinates some = {0};
            cn_coordinate_arrays arrays = {capacity, .positions = some.positions, .limits = some.limits};
            assert_ok(skeleton.world, CN(articulation_read)(skeleton.world, skeleton.id, &arrays, &count));
            assert_int_equal(count, all.count);
            for (uint32_t i = 0; i < all.count; ++i)
                assert_true(some.positions[i] == (i < capacity ? all.positions[i] : 0) &&
                            some.limits[i].high == (i < capacity ? all.limits[i].high : 0));
        }
        Link links[2] = {[1].parent = 99};
        uint32_t count;
        assert_ok(skeleton.world, CN(articulation_get_links)(skeleton.world, skeleton.id, links, 1, &count));
        assert_true(count == skeleton.link_count && links[0].parent == CN_NO_INDEX && links[1].parent == 99);
        CN(world_destroy)(skeleton.world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_planar_arm_goes_where_trigonometry_says),
        cmocka_unit_test(links_are_listed_in_the_order_of_their_joints),
        cmocka_unit_test(positions_place_the_links_and_read_back),
        cmocka_unit_test(placed_links_stay_put),
        cmocka_unit_test(velocities_are_the_rates_of_the_positions_and_outlast_new_ones),
        cmocka_unit_test(each_force_does_work_on_its_own_coordinate_alone),
        cmocka_unit_test(a_hinge_takes_whole_turns_and_goes_on_counting),
        cmocka_unit_test(a_short_array_gets_the_first_entries_and_the_whole_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
