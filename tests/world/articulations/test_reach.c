// Inverse kinematics, against closed forms and independent forward kinematics.
#include "world/articulations/oracle.h"

typedef struct Answer {
    double positions[MOST_COORDINATES];
    cn_reach_result result;
} Answer;

static Answer reach(const World *world, ArticulationId id, ReachDef goal) {
    Answer answer = {0};
    uint64_t digest = CN(world_deep_digest)(world);
    assert_ok(world, CN(articulation_reach)(world, id, &goal, answer.positions, coordinates_of(world, id).count,
                                            &answer.result));
    assert_int_equal(CN(world_deep_digest)(world), digest);
    return answer;
}

// For the far end of one of an arm's links.
static ReachDef goal_at(BodyId link, float length, Pos position) {
    ReachDef goal = CN(reach_defaults)();
    goal.link = link, goal.point = xy(length / 2, 0), goal.position = position;
    return goal;
}

// The elbow's angle follows from the law of cosines, and its limits choose the side.
static void two_links_meet_the_law_of_cosines_at_any_size(void **state) {
    (void)state;
    const float lengths[] = {0.004f, 1, 300};
    for (uint32_t trial = 0; trial < 2 * COUNT_OF(lengths); ++trial) {
        float length = lengths[trial / 2], side = trial % 2 ? 1 : -1;
        Arm arm = make_arm(make_empty_space(), 2, length);
        EDIT_JOINT(arm.world, arm.joints[1], limits, side > 0 ? range(0, 3) : range(-3, 0));
        ReachDef goal = goal_at(arm.bodies[1], length, at(0.9 * length, 1.2 * length));
        goal.position_tolerance = 1e-5f * length;
        Answer answer = reach(arm.world, arm.id, goal);
        double elbow = side * acos((1.5 * 1.5 - 2) / 2);
        assert_true(answer.result.reached && answer.result.rotation_error == 0);
        assert_near(answer.positions[0], atan2(1.2, 0.9) - elbow / 2, 1e-4);
        assert_near(answer.positions[1], elbow, 1e-4);
        CN(world_destroy)(arm.world);
    }
}

static void a_straight_arm_bends_for_a_goal_on_its_own_line(void **state) {
    (void)state;
    Arm arm = make_arm(make_empty_space(), 2, 1);
    Answer answer = reach(arm.world, arm.id, goal_at(arm.bodies[1], 1, at(1, 0)));
    assert_true(answer.result.reached);
    assert_near(fabs(answer.positions[1]), FULL_TURN / 3, 1e-3);
    CN(world_destroy)(arm.world);
}

// The wrist is a link's length back from the goal, which leaves two links to solve.
static void three_links_meet_a_rotation_too(void **state) {
    (void)state;
    Arm arm = make_arm(make_empty_space(), 3, 1);
    EDIT_JOINT(arm.world, arm.joints[1], limits, range(0, 3));
    ReachDef goal = goal_at(arm.bodies[2], 1, at(0.9 + cos(2), 1.2 + sin(2)));
    goal.has_rotation = true, goal.rotation = turned(2);
    Answer answer = reach(arm.world, arm.id, goal);
    double elbow = acos(0.125), shoulder = atan2(1.2, 0.9) - elbow / 2;
    assert_true(answer.result.reached);
    assert_near(answer.positions[0], shoulder, 2e-3);
    assert_near(answer.positions[1], elbow, 2e-3);
    assert_near(answer.positions[2], 2 - shoulder - elbow, 4e-3);
    CN(world_destroy)(arm.world);
}

static void a_goal_out_of_reach_is_pointed_at_and_the_rest_is_reported(void **state) {
    (void)state;
    Arm arm = make_arm(make_empty_space(), 3, 1);
    const double distances[] = {3.01, 5, 1000};
    for (size_t i = 0; i < COUNT_OF(distances); ++i) {
        Answer answer =
            reach(arm.world, arm.id, goal_at(arm.bodies[2], 1, at(-0.6 * distances[i], 0.8 * distances[i])));
        assert_false(answer.result.reached);
        assert_near(answer.result.position_error, distances[i] - 3, 1e-3);
        assert_near(answer.positions[0], atan2(0.8, -0.6), 0.03);
        assert_near(fabs(answer.positions[1]) + fabs(answer.positions[2]), 0, 0.06);
    }

    // The nearest that a stop at one radian allows is a chord away.
    EDIT_JOINT(arm.world, arm.joints[0], limits, range(-0.5f, 1));
    ReachDef goal = goal_at(arm.bodies[0], 1, at(cos(2), sin(2)));
    goal.has_rotation = true, goal.rotation = turned(2);
    Answer answer = reach(arm.world, arm.id, goal);
    assert_true(!answer.result.reached && answer.positions[0] == 1);
    assert_near(answer.result.position_error, 2 * sin(0.5), 1e-6);
    assert_near(answer.result.rotation_error, 1, 1e-6);
    CN(world_destroy)(arm.world);
}

static void it_goes_from_its_start_and_leaves_what_is_held_or_beyond_the_link(void **state) {
    (void)state;
    Arm arm = make_arm(make_empty_space(), 4, 1);
    WRITE(arm.world, arm.id, 4, .positions = NUMBERS_OF(0.25, 0.5, 0.5, 0.75));
    ReachDef goal = goal_at(arm.bodies[2], 1, at(1, 2));
    assert_near(reach(arm.world, arm.id, goal).positions[3], 0.75, 1e-6);

    double positions[] = {FULL_TURN / 4, 3 * FULL_TURN - 1, 1, 9};
    goal.start = positions, goal.held = (bool[]){true, false, false, false};
    assert_ok(arm.world, CN(articulation_reach)(arm.world, arm.id, &goal, positions, 4, NULL));
    assert_true(positions[0] == FULL_TURN / 4 && positions[3] == 9);
    assert_near(positions[1], 3 * FULL_TURN - FULL_TURN / 4, 1e-3);
    assert_near(positions[2], FULL_TURN / 4, 1e-3);
    Answer again = reach(arm.world, arm.id, goal);
    assert_true(again.result.reached && again.result.iterations == 0);
    assert_memory_equal(again.positions, positions, sizeof positions);

    goal.held = (bool[]){true, true, true, false}, goal.position = at(0, 2);
    again = reach(arm.world, arm.id, goal);
    assert_true(!again.result.reached && again.positions[1] == positions[1]);
    assert_near(again.result.position_error, 1, 1e-3);
    CN(world_destroy)(arm.world);
}

// The goal moves 1 cm at a time round a circle, in a plane that tips out of XY in 3D. With joints to spare there are
// many answers, and a jump between them would be of the order of a radian.
static void a_goal_that_moves_a_little_is_followed_smoothly(void **state) {
    (void)state;
    Arm arm = make_loose_arm(make_empty_space(), 5, 1);
    arm.joints[0] = add_joint(arm.world, joint_at(arm.world, CN_JOINT_POINT, THE_WORLD, arm.bodies[0], at(0, 0)));
    arm.id = add_articulation(arm.world, articulation_of(arm.joints, 5));
    Answer last = {0};
    for (int i = 0; i < 1300; ++i) {
        float angle = (float)i / 100;
        Pos place = pos_add(at(2.5 + cosf(angle), 1), vec_scale(vec_unit(DIMENSION - 1), sinf(angle)));
        ReachDef goal = goal_at(arm.bodies[4], 1, place);
        goal.start = last.positions;
        Answer next = reach(arm.world, arm.id, goal);
        assert_true(next.result.reached && (i == 0 || next.result.iterations <= 3));
        for (int k = 0; k < MOST_COORDINATES && i > 0; ++k)
            assert_near(next.positions[k], last.positions[k], 0.02);
        last = next;
    }
    CN(world_destroy)(arm.world);
}

static cn_limits random_limits(Random *random) {
    float low = random_float(random, -1.5f, 0.3f);
    return range(low, low + random_float(random, 0.2f, 1.6f));
}

static void add_limits(Skeleton *skeleton, Random *random) {
    for (uint32_t i = 1; i < skeleton->link_count; ++i) {
        JointDef *def = &skeleton->joints[i];
        if (def->type == CN_JOINT_HINGE || def->type == CN_JOINT_SLIDER || def->type == CN_JOINT_WHEEL)
            def->limits = random_limits(random);
        for (int axis = 0; axis < CN_AXIS_COUNT && def->type == CN_JOINT_SIX_AXIS; ++axis)
            if (skeleton->links[i].axes >> axis & 1)
                def->axes[axis].limits = random_limits(random);
        if (def->type == CN_JOINT_POINT && DIMENSION == 3) {
            def->twist_limits = random_limits(random);
            def->swing_limits[0] = random_float(random, 0.2f, 1.5f),
            def->swing_limits[1] = random_float(random, 0.2f, 1.5f);
        }
        set_joint(skeleton->world, skeleton->links[i].joint, *def);
    }
}

// A cone is an ellipse, whose half-axes are the two limits.
static bool is_within_limits(const Skeleton *skeleton, const cn_limits *limits, const double *positions) {
    for (uint32_t i = 0; i < skeleton->coordinate_count; ++i)
        if (positions[i] < limits[i].low - 1e-6 || positions[i] > limits[i].high + 1e-6)
            return false;
    for (uint32_t i = 1; i < skeleton->link_count && DIMENSION == 3; ++i) {
        uint32_t swing = skeleton->links[i].first_coordinate + 1;
        if (skeleton->joints[i].type == CN_JOINT_POINT &&
            hypot(positions[swing] / limits[swing].high, positions[swing + 1] / limits[swing + 1].high) > 1 + 1e-6)
            return false;
    }
    return true;
}

static void random_posture(const Skeleton *skeleton, Random *random, const cn_limits *limits, double *positions) {
    do
        for (uint32_t i = 0; i < skeleton->coordinate_count; ++i)
            positions[i] = random_float(random, fmaxf(limits[i].low, -2), fminf(limits[i].high, 2));
    while (!is_within_limits(skeleton, limits, positions));
}

// Each goal is where some posture within the limits puts the link, so all can be reached.
static void random_trees_reach_what_can_be_reached_and_tell_the_truth(void **state) {
    (void)state;
    enum { TREES = 2000 };
    Random random = {1};
    uint32_t reached = 0, iterations = 0;
    for (int tree = 0; tree < TREES; ++tree) {
        Skeleton skeleton = make_skeleton(&random, 2 + random_below(&random, 8));
        World *world = skeleton.world;
        if (tree % 2)
            add_limits(&skeleton, &random);
        Coordinates all = coordinates_of(world, skeleton.id);
        uint32_t number = 1 + random_below(&random, skeleton.link_count - 1);
        ReachDef goal = CN(reach_defaults)();
        goal.link = skeleton.links[number].body, goal.point = random_vec(&random, 0.5f),
        goal.has_rotation = tree % 4 < 2;
        random_posture(&skeleton, &random, all.limits, all.positions);
        WRITE(world, skeleton.id, all.count, .positions = all.positions);
        goal.rotation = rotation_of(world, goal.link);
        goal.position = pos_add(position_of(world, goal.link), rot_apply(rot_from_attitude(goal.rotation), goal.point));
        random_posture(&skeleton, &random, all.limits, all.positions);
        WRITE(world, skeleton.id, all.count, .positions = all.positions);

        Answer answer = reach(world, skeleton.id, goal);
        Frame base = frame_of(world, skeleton.links[0].body), wanted = frame_at(goal.position, goal.rotation);
        Frame found = link_frame(&skeleton, number, &base, answer.positions);
        assert_true(is_within_limits(&skeleton, all.limits, answer.positions));
        assert_near(answer.result.position_error, apart(point_in(&found, of_vec(goal.point)), wanted.origin), 2e-5);
        assert_near(answer.result.rotation_error, goal.has_rotation ? angle_apart(&found, &wanted) : 0, 1e-5);
        assert_int_equal(answer.result.reached,
                         answer.result.position_error <= 1e-4f && answer.result.rotation_error <= 1e-3f);
        reached += answer.result.reached, iterations += answer.result.iterations;
        CN(world_destroy)(world);
    }
    print_message("%u of %d reached, in a mean of %.1f iterations\n", reached, TREES, (double)iterations / TREES);
    assert_true(reached >= 0.995 * TREES);
}

static void a_bad_goal_is_named_and_leaves_the_positions_alone(void **state) {
    (void)state;
    Arm arm = make_loose_arm(make_empty_space(), 4, 1);
    World *world = arm.world;
    ArticulationId id = add_articulation(world, articulation_of(arm.joints + 1, 2));
    const ReachDef good = goal_at(arm.bodies[2], 1, at(1, 1));
    double positions[2] = {7, 7};
#define REFUSED(member, value, status, field)                                                               \
    do {                                                                                                    \
        ReachDef goal = good;                                                                               \
        goal.member = value;                                                                                \
        assert_refused(world, CN(articulation_reach)(world, id, &goal, positions, 2, NULL), status, field); \
    } while (0)
    REFUSED(link, arm.bodies[0], CN_INVALID_ARGUMENT, "link");
    REFUSED(link, arm.bodies[3], CN_INVALID_ARGUMENT, "link");
    REFUSED(link, THE_WORLD, CN_STALE_ID, "link");
    REFUSED(position, at(0, NAN), CN_INVALID_ARGUMENT, "position[1]");
    REFUSED(point, xy(INFINITY, 0), CN_INVALID_ARGUMENT, "point[0]");
    REFUSED(position_tolerance, -1, CN_INVALID_ARGUMENT, "position_tolerance");
    REFUSED(max_iterations, 10001, CN_INVALID_ARGUMENT, "max_iterations");
    REFUSED(start, NUMBERS_OF(0, NAN), CN_INVALID_ARGUMENT, "start[1]");
    assert_refused(world, CN(articulation_reach)(world, id, &good, positions, 1, NULL), CN_INVALID_ARGUMENT, "count");
    assert_refused(world, CN(articulation_reach)(world, id, &good, NULL, 2, NULL), CN_INVALID_ARGUMENT, "positions");
    assert_refused(world, CN(articulation_reach)(world, id, NULL, positions, 2, NULL), CN_INVALID_ARGUMENT, "goal");
    assert_true(positions[0] == 7 && positions[1] == 7);
    CN(world_destroy)(world);
}

static void the_most_extreme_goals_give_positions_that_can_be_written(void **state) {
    (void)state;
    Random random = {2};
    for (int tree = 0; tree < 200; ++tree) {
        Skeleton skeleton = make_skeleton(&random, 2 + random_below(&random, 5));
        double start[MOST_COORDINATES];
        random_numbers(&random, start, tree % 3 ? 1 : 1e9f);
        ReachDef goal = CN(reach_defaults)();
        goal.link = skeleton.links[1].body, goal.start = start, goal.max_iterations = 60, goal.position_tolerance = 0;
        goal.point = random_vec(&random, tree % 5 ? 0 : 1e6f), goal.position = at(tree % 2 ? 1e9 : 0, 0);
        Answer answer = reach(skeleton.world, skeleton.id, goal);
        assert_true(isfinite(answer.result.position_error) && answer.result.iterations <= 60);
        WRITE(skeleton.world, skeleton.id, skeleton.coordinate_count, .targets = answer.positions);
        CN(world_destroy)(skeleton.world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_links_meet_the_law_of_cosines_at_any_size),
        cmocka_unit_test(a_straight_arm_bends_for_a_goal_on_its_own_line),
        cmocka_unit_test(three_links_meet_a_rotation_too),
        cmocka_unit_test(a_goal_out_of_reach_is_pointed_at_and_the_rest_is_reported),
        cmocka_unit_test(it_goes_from_its_start_and_leaves_what_is_held_or_beyond_the_link),
        cmocka_unit_test(a_goal_that_moves_a_little_is_followed_smoothly),
        cmocka_unit_test(random_trees_reach_what_can_be_reached_and_tell_the_truth),
        cmocka_unit_test(a_bad_goal_is_named_and_leaves_the_positions_alone),
        cmocka_unit_test(the_most_extreme_goals_give_positions_that_can_be_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
