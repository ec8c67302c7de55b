// The rows that make up a joint. The aligned structs are what kernels transpose.
//
// To the solver every joint is up to AXES rows, the linear ones first. A family says how the rows follow from the
// bodies' poses, and each row is free, locked, or driven by its law.
#pragma once

#include "base/algebra.h"
#include "world/joints/definition.h"

enum { AXES = DIMENSION + SPIN_AXES, FIRST_TURN = DIMENSION };

typedef enum Family {
    FAMILY_PIN,   // The gap between the anchors, in world axes, all locked.
    FAMILY_AXIAL, // The gap in a's frame; the twist, which counts turns; and the swing.
    FAMILY_BALL,  // The gap in a's frame, and the turn from a target, on axes that follow any cone and twist limits.
    FAMILY_PATH,  // The gap and the turn in a frame that moves along a path.
    FAMILY_LINE,  // The rest have one row. This is the length of the gap,
    FAMILY_PULLEY,
    FAMILY_GEAR,
    FAMILY_RACK,
    FAMILY_COUNT,
} Family;

enum { ROLE_FREE, ROLE_DRIVEN, ROLE_LOCKED };

#define WHOLE_TURN 6.283185307179586

// Stands for infinity in a rig, since its product with zero is still a number.
#define BOUNDLESS 1e18f

typedef struct Law {
    _Alignas(16) float low;
    float high;
    float stiffness, damping, omega, damping_ratio, rest; // The spring.
    // The motor pulls to its target, and keeps the speed within `leeway` of `velocity`, all under its cap.
    float motor_stiffness, motor_damping, target, velocity, leeway, cap;
    float servo; // 1 if the motor is as stiff as a lock, else 0.
} Law;

typedef struct Mount {
    _Alignas(16) Vec anchor_a; // From the origin. The world's is zero, and `place` stands for its origin.
    Vec anchor_b;
} Mount;

typedef struct Strength {
    _Alignas(16) float force;
    float torque, impulse;
} Strength;

typedef struct Frames {
    _Alignas(16) Rot a; // With the joint's axis for X.
    Rot b;
} Frames;

typedef struct Roles {
    _Alignas(16) float of[AXES];
    float max_force, max_torque;
    float coupled; // 1 if its driven rows must be solved together, else 0.
} Roles;

// For FAMILY_BALL.
typedef struct Aim {
    _Alignas(16) Rot target;
    Spin drive;
    float inverse_swing[2], twist_middle;
    float limited; // 1 if it has a cone or a twist range, else 0.
} Aim;

// What the solver needs of a definition, by id.
typedef struct Rig {
    Mount mount;
    Strength strength;
    Pos place;
    uint8_t family;
    uint8_t locked, driven, powered; // A bit for each row that is locked; is driven; has a spring or a motor.
    uint8_t first_axis;              // Of a six-axis joint: the one that is solved as X.
    Frames frames;
    Roles roles;
    Aim aim;
    Law laws[AXES];
} Rig;

// What was captured from the bodies' poses.
typedef struct Datum {
    Attitude frame_b; // This and the length are the definition's, where it gives them.
    float length;
    double phase; // What a gear's or a rack's coordinate was when it engaged.
    Vec bearing;  // The direction in the world that gears turn against; zero if it is the line between them.
} Datum;

// The rest of a joint, by id.
typedef struct Joint {
    uint32_t generation; // Zero while the id is free.
    uint32_t name, path; // Assets, or NONE.
    bool broken;
    uint64_t settings_hash;
    uint64_t digest; // Its share of State.digest.
    Datum datum;
    JointDef settings; // Its pointers are NULL.
} Joint;

// Each body lists its joints by their ends, in no set order. An end is twice a joint's id, plus one on the side of b.
typedef struct JointLinks {
    uint32_t bodies[2]; // NONE for the world.
    uint32_t next[2], previous[2];
    bool engaged; // It is solved while its dynamic ends are awake, and joins their islands.
    bool towed;   // It is engaged, and one end is kinematic.
    bool filters; // It keeps its bodies from colliding.
} JointLinks;

// No body has two joints of one colour. Those that find none free are solved one by one.
enum { NO_JOINT_COLOUR = 32, JOINT_COLOUR_COUNT };

// What a step passes on to the next.
typedef struct Carry {
    _Alignas(16) float forces[AXES];
    float unrest[2]; // How unsteady each end's spin has been; see note_spin.
    float angles[2]; // Of those that count turns, in [-pi, pi]. A path has its place here.
    float need;      // See effort.h.
} Carry;

typedef struct Reaction {
    _Alignas(16) Vec force; // On b, about its anchor.
    Spin torque;
    float impulses[AXES];
} Reaction;

// All that a step writes of a joint. It is awake when the joint is engaged and its dynamic ends are awake.
typedef struct Strain {
    uint32_t id;
    uint32_t bodies[2];
    bool fixed[2]; // Whether each end is anything but a dynamic body.
    uint8_t family, colour;
    uint64_t key;
    bool breakable;
    bool articulated; // It is in an articulation, so it is solved directly whatever its load.
    uint8_t overload; // Within a step: one more than the reason why it breaks, or zero.
    double turns[2];  // Whole ones, beside the angles; or a path's laps.
    Carry carry;
    Reaction reaction;
} Strain;

typedef CN(joint_break) JointBreak;

// An entry of SCRATCH_JOINTS, which always has room to sort every joint.
typedef struct KeyedJoint {
    uint64_t key;
    uint32_t id;
} KeyedJoint;
