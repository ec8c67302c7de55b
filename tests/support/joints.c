// The helpers of joints.h.
#include "support/joints.h"

World *make_sleepless_world(void) {
    WorldDef def = CN(world_defaults)();
    def.sleep = false;
    return make_world(&def);
}

BodyDef weight_at(Pos position, float mass, float moment) {
    BodyDef def = body_at(CN_DYNAMIC, position);
    def.mass = mass;
    def.has_inertia = true;
    def.inertia = inertia_scale(inertia_of_ball(1), moment / moment_about_z(inertia_of_ball(1)));
    return def;
}

BodyId add_bare(World *world, BodyDef def) { return add_compound(world, def, NULL, 0); }

BodyId add_weight(World *world, Pos position, float mass, float moment) {
    return add_bare(world, weight_at(position, mass, moment));
}

JointDef joint_between(cn_joint_type type, BodyId a, BodyId b) {
    JointDef def = CN(joint_defaults)(type);
    def.body_a = a;
    def.body_b = b;
    if (DIMENSION == 3 &&
        (type == CN_JOINT_HINGE || type == CN_JOINT_WHEEL || type == CN_JOINT_GEAR || type == CN_JOINT_RACK))
        def.axis = vec_unit(CN_AXIS_Z);
    return def;
}

JointDef joint_at(const World *world, cn_joint_type type, BodyId a, BodyId b, Pos place) {
    JointDef def = joint_between(type, a, b);
    assert_ok(world, CN(joint_anchor_at)(world, &def, place));
    return def;
}

JointId add_joint(World *world, JointDef def) {
    JointId joint;
    assert_ok(world, CN(joint_create)(world, &def, CN_WAKE, &joint));
    return joint;
}

JointId add_axle(World *world, BodyId base, BodyId body) {
    return add_joint(world, joint_at(world, CN_JOINT_HINGE, base, body, position_of(world, body)));
}

void set_joint(World *world, JointId joint, JointDef def) {
    assert_ok(world, CN(joint_set)(world, joint, &def, CN_WAKE));
}

JointDef joint_def_of(const World *world, JointId joint) {
    JointDef def;
    assert_ok(world, CN(joint_get)(world, joint, &def));
    return def;
}

JointState joint_state_of(const World *world, JointId joint) {
    JointState state;
    assert_ok(world, CN(joint_get_state)(world, joint, &state));
    return state;
}

float gap_of(const World *world, JointId joint) {
    JointState state = joint_state_of(world, joint);
    return vec_length(pos_sub(state.anchor_b, state.anchor_a));
}

Mounted mount(World *world, BodyDef body, JointDef joint) {
    joint.body_b = add_bare(world, body);
    return (Mounted){world, joint.body_b, add_joint(world, joint)};
}

JointState state_after(Mounted mounted, uint32_t steps) {
    run_steps(mounted.world, steps);
    return joint_state_of(mounted.world, mounted.joint);
}

void watch(Stopwatch *stopwatch, double value) {
    if (stopwatch->value < 0 && value >= 0) {
        stopwatch->last = stopwatch->ticks - value / (value - stopwatch->value);
        if (stopwatch->crossings++ == 0)
            stopwatch->first = stopwatch->last;
    }
    stopwatch->value = value;
    ++stopwatch->ticks;
}

double period_of(const Stopwatch *stopwatch) {
    assert_true(stopwatch->crossings >= 2);
    return (stopwatch->last - stopwatch->first) * TICK / (stopwatch->crossings - 1);
}

JointDef locked_six_axis(BodyId a, BodyId b) {
    JointDef def = joint_between(CN_JOINT_SIX_AXIS, a, b);
    for (int axis = 0; axis < CN_AXIS_COUNT; ++axis)
        def.axes[axis].locked = axis < DIMENSION || axis >= CN_AXIS_COUNT - SPIN_AXES;
    return def;
}

// What a joint turns about by default.
enum { TURN = CN_AXIS_COUNT - SPIN_AXES, FAR_START = 32 };

#define PART(member) offsetof(JointDef, member)
#define SIX_AXIS(axis)                                                                               \
    {                                                                                                \
        "six-axis " #axis, CN_JOINT_SIX_AXIS, axis, PART(axes[axis].limits), PART(axes[axis].motor), \
            PART(axes[axis].spring), 0                                                               \
    }

static const Freedom freedoms[] = {
    {"hinge", CN_JOINT_HINGE, TURN, PART(limits), PART(motor), PART(spring), 0},
    {"slider", CN_JOINT_SLIDER, CN_AXIS_X, PART(limits), PART(motor), PART(spring), 0},
    {"wheel's spin", CN_JOINT_WHEEL, TURN, .motor = PART(motor)},
    {"wheel's suspension", CN_JOINT_WHEEL, CN_AXIS_Y, PART(limits), .spring = PART(spring)},
    {"rope", CN_JOINT_DISTANCE, CN_AXIS_X, PART(limits), .start = FAR_START},
    {"spring", CN_JOINT_SPRING, CN_AXIS_X, PART(limits), .spring = PART(spring), .start = FAR_START},
    {"path", CN_JOINT_PATH, CN_AXIS_X, PART(limits), PART(motor), .start = FAR_START},
    {"point", CN_JOINT_POINT, TURN, .spring = PART(spring)},
    {"fixed, moving", CN_JOINT_FIXED, CN_AXIS_X, .spring = PART(linear_spring)},
    {"fixed, turning", CN_JOINT_FIXED, TURN, .spring = PART(angular_spring)},
    SIX_AXIS(CN_AXIS_X),
    SIX_AXIS(CN_AXIS_Y),
    SIX_AXIS(CN_AXIS_ROTATION_Z),
#if DIMENSION == 3
    SIX_AXIS(CN_AXIS_Z),
    SIX_AXIS(CN_AXIS_ROTATION_X),
    SIX_AXIS(CN_AXIS_ROTATION_Y),
#endif
};

bool next_freedom(const Freedom **freedom, size_t part) {
    for (size_t i = *freedom ? (size_t)(*freedom - freedoms) + 1 : 0; i < COUNT_OF(freedoms); ++i) {
        size_t offset;
        memcpy(&offset, (const char *)&freedoms[i] + part, sizeof offset);
        if (offset > 0) {
            *freedom = &freedoms[i];
            print_message("Freedom: %s\n", freedoms[i].name);
            return true;
        }
    }
    return false;
}

static bool is_turn(const Freedom *freedom) { return freedom->axis >= CN_AXIS_ROTATION_X; }

// Each is zero for a freedom of the other sort.
static Vec along(const Freedom *freedom, float amount) { return vec_scale(vec_unit((uint32_t)freedom->axis), amount); }

static Spin about(const Freedom *freedom, float amount) {
    float axes[CN_AXIS_COUNT] = {0};
    Spin spin;
    axes[freedom->axis] = amount;
    memcpy(&spin, axes + TURN, sizeof spin);
    return spin;
}

Track make_track(const Freedom *freedom) {
    const Vec line[] = {xy(0, 0), xy(2 * FAR_START, 0)};
    JointDef def = CN(joint_defaults)(freedom->type);
    if (freedom->type == CN_JOINT_SIX_AXIS) {
        def = locked_six_axis(THE_WORLD, THE_WORLD);
        def.axes[freedom->axis].locked = false;
    } else if (freedom->type == CN_JOINT_PATH) {
        def.points = line;
        def.point_count = COUNT_OF(line);
    }
    def.anchor_a = at(-freedom->start, 0);
    def.has_linear_spring = freedom->spring == PART(linear_spring);
    def.has_angular_spring = freedom->spring == PART(angular_spring);
    return (Track){mount(make_empty_space(), weight_at(at(0, 0), INERTIA, INERTIA), def), freedom};
}

void destroy_track(Track track) { CN(world_destroy)(track.mounted.world); }

static JointDef def_of(Track track) { return joint_def_of(track.mounted.world, track.mounted.joint); }

static void set_part(Track track, JointDef def, size_t offset, const void *part, size_t size) {
    assert_true(offset > 0);
    memcpy((char *)&def + offset, part, size);
    set_joint(track.mounted.world, track.mounted.joint, def);
}

void set_limits(Track track, float low, float high) {
    cn_limits limits = {track.freedom->start + low, track.freedom->start + high};
    set_part(track, def_of(track), track.freedom->limits, &limits, sizeof limits);
}

void set_motor(Track track, cn_motor motor) {
    motor.target += track.freedom->start;
    set_part(track, def_of(track), track.freedom->motor, &motor, sizeof motor);
}

// Springs that are not those of single axes have their targets elsewhere.
void set_spring(Track track, cn_spring spring) {
    JointDef def = def_of(track);
    bool is_whole = def.type == CN_JOINT_FIXED || def.type == CN_JOINT_POINT;
    if (is_whole) {
        def.target_rotation = attitude_of(rot_from_turn(about(track.freedom, spring.target)));
        def.anchor_a = pos_add(at(0, 0), along(track.freedom, spring.target));
    } else if (def.type == CN_JOINT_SPRING) {
        def.length = track.freedom->start + spring.target;
    }
    if (is_whole || def.type == CN_JOINT_SPRING)
        spring.target = 0;
    set_part(track, def, track.freedom->spring, &spring, sizeof spring);
}

void set_speed(Track track, float speed) {
    set_velocity(track.mounted.world, track.mounted.body, along(track.freedom, speed), about(track.freedom, speed));
}

void set_load(Track track, float load) {
    EDIT_BODY(track.mounted.world, track.mounted.body, lasting_force, along(track.freedom, load), CN_WAKE);
    EDIT_BODY(track.mounted.world, track.mounted.body, lasting_torque, about(track.freedom, load), CN_WAKE);
}

Reading read_after(Track track, uint32_t steps) {
    const Freedom *freedom = track.freedom;
    JointState state = state_after(track.mounted, steps);
    float effort = vec_dot(state.force, along(freedom, 1)) + spin_dot(state.torque, about(freedom, 1));
    Reading reading = {state.travel + def_of(track).anchor_a.x, state.speed, effort};
    if (freedom->type == CN_JOINT_SIX_AXIS) {
        cn_axis_state axis = state.axes[freedom->axis];
        reading = (Reading){axis.position, axis.velocity, axis.impulse / TICK};
        assert_near(reading.effort, effort, 1e-3 * (1 + fabsf(effort)));
    } else if (is_turn(freedom)) {
        reading = (Reading){state.angle, state.angular_speed, effort};
    }
    BodyState body = body_state_of(track.mounted.world, track.mounted.body);
    float position = (float)reading.position;
    assert_pos_near(body.position, pos_add(at(0, 0), along(freedom, position)), 1e-4);
    assert_near(angle_between(body.rotation, attitude_of(rot_from_turn(about(freedom, position)))), 0, 1e-4);
    assert_vec_near(body.linear_velocity, along(freedom, reading.speed), 1e-4);
    assert_spin_near(body.angular_velocity, about(freedom, reading.speed), 1e-4);
    return reading;
}

double peak_within(Track track, uint32_t steps) {
    double peak = -INFINITY;
    for (uint32_t i = 0; i < steps; ++i)
        peak = fmax(peak, read_after(track, 1).position);
    return peak;
}
