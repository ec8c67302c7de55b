// Trees of joints with limits and capped motors, whose pieces the direct solver has to search for all at once.
#include "world/solver/trials.h"

enum { MOST_BONES = 16 };

typedef struct Figure {
    BodyId bones[MOST_BONES];
    JointId joints[MOST_BONES];
    uint32_t bone_count, joint_count;
} Figure;

static BodyId add_bone(Trial *trial, Figure *figure, ShapeDef shape, Vec place, float mass) {
    BodyDef def = body_in(trial, CN_DYNAMIC, place);
    def.mass = mass;
    return figure->bones[figure->bone_count++] = add_body(trial->world, def, shape);
}

static void articulate(Trial *trial, const Figure *figure) {
    CN(articulation_def) def = CN(articulation_defaults)();
    def.joints = figure->joints;
    def.joint_count = figure->joint_count;
    assert_ok(trial->world, CN(articulation_create)(trial->world, &def, NULL));
}

// A ball and socket where there are such things. Friction is a torque.
static JointDef socket_in(const Trial *trial, BodyId a, BodyId b, Vec place, float friction) {
    JointDef def = joint_in(trial, CN_JOINT_SIX_AXIS, a, b, place);
    for (int axis = 0; axis < DIMENSION; ++axis)
        def.axes[axis].locked = true;
    for (int axis = CN_AXIS_COUNT - SPIN_AXES; axis < CN_AXIS_COUNT; ++axis) {
        def.axes[axis].limits = range(-0.6f, 0.6f);
        def.axes[axis].motor.mode = friction > 0 ? CN_MOTOR_VELOCITY : CN_MOTOR_OFF;
    }
    def.max_torque = friction > 0 ? friction : NO_CAP;
    return def;
}

static Figure add_doll(Trial *trial, float height, float friction) {
    Figure doll = {0};
    BodyId trunk = add_bone(trial, &doll, block(0.18f, 0.3f), xy(0, height), 30);
    for (int limb = 0; limb < 4; ++limb) {
        Vec end = xy((limb % 2 ? 1.0f : -1.0f) * (limb < 2 ? 0.26f : 0.1f), height + (limb < 2 ? 0.3f : -0.3f));
        BodyId parent = trunk;
        for (int part = 0; part < 3; ++part) {
            float half = part < 2 ? 0.18f : 0.06f, mass = (limb < 2 ? 2.0f : 8.0f) / (float)(1 + part * part);
            BodyId bone = add_bone(trial, &doll, CN(capsule)(0.05f, half - 0.05f), vec_sub(end, xy(0, half)), mass);
            JointDef def = socket_in(trial, parent, bone, end, friction);
            if (part == 1) {
                def = joint_in(trial, CN_JOINT_HINGE, parent, bone, end);
                def.limits = range(0, 2.2f);
                def.motor.mode = CN_MOTOR_VELOCITY;
                def.motor.max_torque = friction;
            }
            doll.joints[doll.joint_count++] = add_joint(trial->world, def);
            end = vec_sub(end, xy(0, 2 * half));
            parent = bone;
        }
    }
    return doll;
}

static double figure_energy(const Trial *trial, const Figure *figure) {
    double energy = 0;
    for (const BodyId *bone = figure->bones; bone < figure->bones + figure->bone_count; ++bone)
        energy += kinetic_energy_of(trial->world, *bone) +
                  mass_of(trial->world, *bone).mass * GRAVITY * whereabouts(trial, *bone).y;
    return energy;
}

// Nothing in it can add energy, and its landing takes nearly all its speed away.
static void a_ragdoll_falls_down_stairs_and_gains_no_energy(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 24; ++seed) {
        Trial trial = begin_trial(seed, true);
        add_ground(&trial);
        for (int stair = 0; stair < 5; ++stair) {
            float half = 0.1f * (float)(5 - stair);
            add_body(trial.world, body_in(&trial, CN_STATIC, xy(0.3f * (float)stair, half)), block(0.15f, half));
        }
        Figure doll = add_doll(&trial, draw_between(&trial, 2.4f, 4), seed / 6 % 2 ? draw_between(&trial, 0.5f, 5) : 0);
        if (seed >= 12)
            articulate(&trial, &doll);
        EDIT_BODY(trial.world, doll.bones[0], linear_velocity, random_vec(&trial.random, 2), CN_WAKE);
        double start = figure_energy(&trial, &doll), least = start;
        for (uint32_t step = 0; step < steps_in(&trial, 3); ++step) {
            run_steps(trial.world, 1);
            assert_between(figure_energy(&trial, &doll), 0, least + 0.05 * start);
            least = fmin(least, figure_energy(&trial, &doll));
        }
        assert_between(kinetic_energy_of(trial.world, doll.bones[0]), 0, 0.02 * start);
        end_trial(&trial);
    }
}

static cn_motor draw_motor(Trial *trial, cn_motor motor, uint32_t kind, float range_end, float cap) {
    motor.mode = kind == 0 ? CN_MOTOR_POSITION : CN_MOTOR_VELOCITY;
    motor.max_torque = kind == 2 ? cap / 20 : cap;
    if (kind == 0)
        motor.target = random_float(&trial->random, -range_end, range_end), motor.max_speed = 2;
    if (kind == 1)
        motor.velocity = random_float(&trial->random, -2, 2);
    return motor;
}

// The motors turn at 2 rad/s at the most, so the load has that on each lever, and what a fall can add.
static void an_arm_of_capped_motors_keeps_to_its_limits_and_its_speed(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 54; ++seed) {
        Trial trial = begin_trial(seed, false);
        Figure arm = {0};
        uint32_t count = 2 + random_below(&trial.random, 4);
        float reach = 0.6f * (float)count, load = draw_between(&trial, 5, 100), end = draw_between(&trial, 0.3f, 1.5f);
        float cap = load * GRAVITY * reach * draw_between(&trial, 0.5f, 5);
        BodyId tip = THE_WORLD;
        for (uint32_t i = 0; i < count; ++i) {
            BodyId link = add_bone(&trial, &arm, ball(0.1f), xy(0.6f * (float)i + 0.3f, 0), i + 1 < count ? 3 : load);
            JointDef def = joint_in(&trial, CN_JOINT_HINGE, tip, link, xy(0.6f * (float)i, 0));
            def.limits = range(-end, end);
            def.motor = draw_motor(&trial, def.motor, seed / 6 % 3, end, cap);
            arm.joints[arm.joint_count++] = add_joint(trial.world, def);
            tip = link;
        }
        articulate(&trial, &arm);
        for (uint32_t step = 0; step < steps_in(&trial, 3); ++step) {
            run_steps(trial.world, 1);
            assert_between(vec_length(velocity_of(trial.world, tip)), 0,
                           reach * (float)(count + 1) + sqrtf(4 * GRAVITY * reach));
            for (uint32_t i = 0; i < count; ++i)
                assert_between(joint_state_of(trial.world, arm.joints[i]).angle, -end - 0.01, end + 0.01);
        }
        end_trial(&trial);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ragdoll_falls_down_stairs_and_gains_no_energy),
        cmocka_unit_test(an_arm_of_capped_motors_keeps_to_its_limits_and_its_speed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
