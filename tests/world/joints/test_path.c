// Paths, open and closed. They are circles here, so that the answers are known.
#include "support/joints.h"

enum { RING_POINTS = 24 };
#define RADIUS 2.0f

// Anticlockwise from (RADIUS, 0). The points are good until the next call.
static JointDef arc(uint32_t count) {
    static Vec points[RING_POINTS];
    for (uint32_t i = 0; i < count; ++i)
        points[i] = rot_apply(rot_from_turn(about_z((float)(i * FULL_TURN / RING_POINTS))), xy(RADIUS, 0));
    JointDef def = CN(joint_defaults)(CN_JOINT_PATH);
    def.points = points;
    def.point_count = count;
    def.closed = count == RING_POINTS;
    return def;
}

static Pos on_ring(double travel) { return at(RADIUS * cos(travel / RADIUS), RADIUS * sin(travel / RADIUS)); }
static Mounted thread(World *world, JointDef def) { return mount(world, weight_at(on_ring(0), 2, 0.5f), def); }

static void a_bead_goes_round_a_loop_and_keeps_its_energy(void **state) {
    (void)state;
    for (int align = 0; align < 2; ++align) {
        JointDef def = arc(RING_POINTS);
        def.align = align;
        Mounted bead = thread(make_sleepless_world(), def);
        set_velocity(bead.world, bead.body, xy(0, 8), about_z(8 / RADIUS));
        double energy = energy_of(bead.world, bead.body);
        for (int tick = 0; tick < 600; ++tick) {
            double travel = state_after(bead, 1).travel;
            assert_pos_near(position_of(bead.world, bead.body), on_ring(travel), SLOP);
            assert_near(energy_of(bead.world, bead.body) / energy, 1, 0.02);
        }
        assert_true(state_after(bead, 0).travel > 4 * FULL_TURN * RADIUS);
        CN(world_destroy)(bead.world);
    }
}

// The path pushes inward with m v^2 / r.
static void a_motor_drives_laps_either_way_and_only_an_aligned_body_turns(void **state) {
    (void)state;
    for (int i = 0; i < 4; ++i) {
        float speed = i % 2 ? 3 : -3;
        JointDef def = arc(RING_POINTS);
        def.align = i >= 2;
        def.motor = cn_velocity_motor(speed, NO_CAP);
        Mounted car = thread(make_empty_space(), def);
        JointState end = state_after(car, 600);
        assert_near(end.travel, 10 * speed, 0.01);
        assert_near(end.speed, speed, 1e-3);
        assert_pos_near(end.anchor_a, on_ring(10 * speed), 0.01);
        assert_near(vec_length(end.force), 2 * 9 / RADIUS, 0.2);
        assert_near(angle_between(rotation_of(car.world, car.body), turned(def.align ? 10 * speed / RADIUS : 0)), 0,
                    0.01);
        CN(world_destroy)(car.world);
    }
}

static void the_ends_of_an_open_path_stop_a_motor(void **state) {
    (void)state;
    JointDef def = arc(RING_POINTS / 2 + 1);
    def.motor = cn_velocity_motor(10, NO_CAP);
    Mounted car = thread(make_sleepless_world(), def);
    assert_near(state_after(car, 60).travel, HALF_TURN * RADIUS, 2e-3);
    assert_pos_near(position_of(car.world, car.body), at(-RADIUS, 0), 1e-3);
    EDIT_JOINT(car.world, car.joint, motor.velocity, -10);
    assert_pos_near(state_after(car, 60).anchor_b, at(RADIUS, 0), 1e-3);
    CN(world_destroy)(car.world);
}

static void limits_and_targets_on_a_closed_path_count_laps(void **state) {
    (void)state;
    JointDef def = arc(RING_POINTS);
    def.limits = range(-3, 20);
    def.motor = cn_position_motor(15, 200);
    Mounted car = thread(make_sleepless_world(), def);
    assert_pos_near(state_after(car, 120).anchor_b, on_ring(15), SLOP);
    EDIT_JOINT(car.world, car.joint, motor, cn_velocity_motor(-15, NO_CAP));
    assert_pos_near(state_after(car, 120).anchor_b, on_ring(-3), SLOP);
    CN(world_destroy)(car.world);
}

static void a_body_off_the_path_is_brought_to_its_nearest_point_and_to_a_given_frame(void **state) {
    (void)state;
    JointDef def = arc(RING_POINTS);
    def.align = def.has_frame_b = true;
    Mounted car = mount(make_empty_space(), weight_at(at(0, -3), 2, 0.5f), def);
    assert_pos_near(state_after(car, 60).anchor_b, at(0, -RADIUS), SLOP);
    EDIT_JOINT(car.world, car.joint, motor, cn_position_motor(HALF_TURN * RADIUS, 100));
    run_steps(car.world, 90);
    assert_near(angle_between(rotation_of(car.world, car.body), turned(-90 * DEGREE)), 0, 2e-3);
    CN(world_destroy)(car.world);
}

static void new_points_move_the_body_to_the_new_path(void **state) {
    (void)state;
    Mounted car = thread(make_empty_space(), arc(RING_POINTS));
    JointDef def = joint_def_of(car.world, car.joint);
    Vec line[] = {xy(0, 1), xy(0.1f, 1), xy(5, 1)};
    def.points = line;
    def.point_count = COUNT_OF(line);
    def.closed = false;
    set_joint(car.world, car.joint, def);
    memset(line, 0, sizeof line);
    assert_near(state_after(car, 60).travel, RADIUS, 1e-3);
    assert_pos_near(position_of(car.world, car.body), at(RADIUS, 1), 1e-3);
    assert_vec_near(joint_def_of(car.world, car.joint).points[2], xy(5, 1), 0);
    CN(world_destroy)(car.world);
}

// The ring has a radius of 5 m, and the bead starts 0.3 m short of its first point.
static void a_closed_path_counts_from_within_its_limits_and_keeps_its_laps(void **state) {
    (void)state;
    Vec ring[16];
    for (int i = 0; i < 16; ++i)
        ring[i] = xy(5 * cosf((float)i * HALF_TURN / 8), 5 * sinf((float)i * HALF_TURN / 8));
    JointDef def = CN(joint_defaults)(CN_JOINT_PATH);
    def.points = ring;
    def.point_count = COUNT_OF(ring);
    def.closed = true;
    def.limits = range(-2, 2);
    Mounted bead = mount(make_empty_space(), weight_at(at(5 * cos(0.06), -5 * sin(0.06)), 1, 1), def);
    assert_near(state_after(bead, 10).travel, -0.3, 0.01);

    EDIT_JOINT(bead.world, bead.joint, limits, range(-NO_CAP, NO_CAP));
    EDIT_JOINT(bead.world, bead.joint, motor, cn_position_motor(70, 20));
    assert_near(state_after(bead, 600).travel, 70, 0.01);
    EDIT_JOINT(bead.world, bead.joint, enabled, false);
    EDIT_JOINT(bead.world, bead.joint, enabled, true);
    assert_near(state_after(bead, 1).travel, 70, 0.01);
    CN(world_destroy)(bead.world);
}

static void a_path_that_doubles_back_is_refused(void **state) {
    (void)state;
    World *world = make_empty_space();
    JointDef def = joint_between(CN_JOINT_PATH, THE_WORLD, add_weight(world, at(0, 0), 1, 1));
    def.points = (const Vec[]){xy(0, 0), xy(5, 0), xy(1, 0)};
    def.point_count = 3;
    assert_refused(world, CN(joint_create)(world, &def, CN_WAKE, NULL), CN_INVALID_ARGUMENT, "points");
    def.points = (const Vec[]){xy(0, 0), xy(5, 0), xy(9, 0)};
    def.closed = true;
    assert_refused(world, CN(joint_create)(world, &def, CN_WAKE, NULL), CN_INVALID_ARGUMENT, "points");
    CN(world_destroy)(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bead_goes_round_a_loop_and_keeps_its_energy),
        cmocka_unit_test(a_motor_drives_laps_either_way_and_only_an_aligned_body_turns),
        cmocka_unit_test(the_ends_of_an_open_path_stop_a_motor),
        cmocka_unit_test(limits_and_targets_on_a_closed_path_count_laps),
        cmocka_unit_test(a_body_off_the_path_is_brought_to_its_nearest_point_and_to_a_given_frame),
        cmocka_unit_test(new_points_move_the_body_to_the_new_path),
        cmocka_unit_test(a_closed_path_counts_from_within_its_limits_and_keeps_its_laps),
        cmocka_unit_test(a_path_that_doubles_back_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
