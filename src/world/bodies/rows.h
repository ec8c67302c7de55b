// The rows that make up a body. The aligned structs are what kernels transpose; see kernels/rows.h.
#pragma once

#include "world/definitions.h"

#include WORLD_FILE(bodies, rotor.h)

// Of the mass centre.
typedef struct Velocity {
    _Alignas(16) Vec linear;
    Spin angular;
} Velocity;

// Zero in a body that is not dynamic, as Heft is.
typedef struct Drive {
    _Alignas(16) Vec force; // The lasting force plus the next step's.
    Spin torque;
    float linear_damping, angular_damping;
} Drive;

typedef struct Heft {
    _Alignas(16) Vec inverse_mass; // Zero on a locked axis.
    float gravity_scale;
} Heft;

// The inverse mass along any axis that is not locked.
static inline float heft_give(const Heft *heft) { return -vec_least(vec_negate(heft->inverse_mass)); }

#define NEVER_SLEEPS (-2.0f)

typedef struct Size {
    _Alignas(16) Vec centre; // The mass centre in the body's frame; zero in a static body.
    float reach;             // The greatest of its colliders'.
    float extent;            // The distance from the centre to its farthest surface.
    float inner_radius;      // The least of its colliders'.
    float sleep_speed;       // Or CN_UNSET, or NEVER_SLEEPS.
    float ccd;               // 1 or 0.
} Size;

typedef struct Watch {
    _Alignas(16) float still_time;
    float slack;   // How far any point can move before a collider might leave its fat bounds.
    float stopped; // 1 if a sweep cut its last step short, else 0.
    float need;    // See effort.h.
} Watch;

// All that the step needs of a body. It is awake when the body is enabled, not static and not sleeping.
typedef struct Motion {
    uint32_t id;
    uint8_t kind;
    bool enabled;
    bool moved;   // By the last step.
    bool jointed; // Whether any of its joints is engaged.
    Pos position; // Of the origin.
    Pose pose;
    Velocity velocity;
    Drive drive;
    Heft heft;
    Rotor rotor;
    Size size;
    Watch watch;
    uint32_t teleports;
    uint32_t joint_colours;
    uint64_t colours; // A bit for each colour that one of its contacts has; and above, of its joints.
} Motion;

// The rest of a body, by id.
typedef struct Body {
    uint32_t generation; // Zero while the id is free.
    uint32_t first_collider, last_collider, collider_count;
    uint32_t root_collider; // See colliders/order.h.
    uint32_t first_joint_end, engaged_joint_count;
    uint32_t first_object, first_prop_end; // See systems/rows.h.
    uint32_t name;                         // An asset, or NONE.
    uint32_t note;                         // Its row in `notes`, or NONE.
    uint64_t settings_hash;
    uint64_t digest;  // Its share of State.digest.
    BodyDef settings; // Its pointers are NULL, and the fields that Motion holds are not kept up.
} Body;

enum {
    NOTE_PUSHED = 1,
    NOTE_TARGET = 2,
    NOTE_ARRIVED = 4, // It reached a target in the last step, and stops in the next.
    NOTE_NEW = 8,     // No step has seen it, so it has no contacts yet.
    NOTE_UNSEEN = 16, // No step has seen it since an edit that woke nothing, so it may lack contacts.
    NOTE_TURNED = 32, // It has fallen asleep or woken, and no event has said so.
    NOTE_DROPS = 64,  // It is dropping through one-way colliders.
};

// What the next step must know of a body that was edited. Few bodies have one.
typedef struct Note {
    uint32_t body;
    uint32_t flags;
    uint64_t listed_until; // It counts as moved before this tick.
    float drop_time;
    Vec force;
    Spin torque;
    Attitude target_rotation;
    Pos target_position;
    Velocity spare_velocity; // Its own, while a step lends it another.
} Note;
