// Short ways to make, change and read joints through the public API, alike in both dimensions.
#pragma once

#include "world/edits.h"
#include "world/specimens.h"

typedef CN(joint_def) JointDef;
typedef CN(joint_id) JointId;
typedef CN(joint_state) JointState;
typedef CN(joint_break) JointBreak;

#define THE_WORLD ((BodyId){0})
#define FULL_TURN 6.283185307179586
#define DEGREE (HALF_TURN / 180)
#define NO_CAP CN_INFINITY

// The default gravity, and no sleep.
World *make_sleepless_world(void);

// A dynamic body without colliders, with the same moment about every axis.
BodyDef weight_at(Pos position, float mass, float moment);
BodyId add_bare(World *world, BodyDef def);
BodyId add_weight(World *world, Pos position, float mass, float moment);

// The defaults, except that what turns about an axis does so about Z.
JointDef joint_between(cn_joint_type type, BodyId a, BodyId b);

// The same, with both anchors at that place in the world.
JointDef joint_at(const World *world, cn_joint_type type, BodyId a, BodyId b, Pos place);

JointId add_joint(World *world, JointDef def);

// Hinges a body at its origin.
JointId add_axle(World *world, BodyId base, BodyId body);

void set_joint(World *world, JointId joint, JointDef def);
JointDef joint_def_of(const World *world, JointId joint);
JointState joint_state_of(const World *world, JointId joint);
float gap_of(const World *world, JointId joint);

// NOLINTBEGIN(bugprone-macro-parentheses): `field` is a member's name.
#define EDIT_JOINT(world, joint, field, value)        \
    do {                                              \
        JointDef edited = joint_def_of(world, joint); \
        edited.field = value;                         \
        set_joint(world, joint, edited);              \
    } while (0)
// NOLINTEND(bugprone-macro-parentheses)

static inline cn_limits range(float low, float high) { return (cn_limits){low, high}; }

// One body that is joined to the world.
typedef struct Mounted {
    World *world;
    BodyId body;
    JointId joint;
} Mounted;

// The body becomes the joint's B.
Mounted mount(World *world, BodyDef body, JointDef joint);

// Steps, and gives the joint's state then.
JointState state_after(Mounted mounted, uint32_t steps);

// Times an oscillation about zero by its upward crossings. Start from zero, and give it a value in every tick.
typedef struct Stopwatch {
    uint32_t ticks, crossings;
    double value, first, last;
} Stopwatch;

void watch(Stopwatch *stopwatch, double value);
double period_of(const Stopwatch *stopwatch);

// A line or a turn that some joint leaves free. Limits, motors and springs are tested on all that have them.
typedef struct Freedom {
    const char *name;
    cn_joint_type type;
    int axis;                     // A CN_AXIS_ index.
    size_t limits, motor, spring; // Their offsets in a definition, or zero.
    float start;                  // The joint's travel when the body is at the origin.
} Freedom;

// Moves on to the next freedom that has the part at that offset in a Freedom, and prints its name. Start from NULL.
bool next_freedom(const Freedom **freedom, size_t part);

// Both the mass and the moment of a body on a track, so that the same numbers hold for lines and for turns.
#define INERTIA 2.0f

// A body at the origin of empty space, with one freedom. Positions count from there.
typedef struct Track {
    Mounted mounted;
    const Freedom *freedom;
} Track;

Track make_track(const Freedom *freedom);
void destroy_track(Track track);
void set_limits(Track track, float low, float high);
void set_motor(Track track, cn_motor motor);
void set_spring(Track track, cn_spring spring);
void set_speed(Track track, float speed);

// A lasting force or torque.
void set_load(Track track, float load);

typedef struct Reading {
    double position;
    float speed, effort;
} Reading;

// Steps, and gives what the joint reports. Fails unless the body's own pose and velocity agree.
Reading read_after(Track track, uint32_t steps);

// The farthest that the body gets in the positive direction, in that many steps.
double peak_within(Track track, uint32_t steps);

// A six-axis joint with every axis locked.
JointDef locked_six_axis(BodyId a, BodyId b);
