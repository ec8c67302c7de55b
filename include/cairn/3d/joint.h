// 3D joints: creating, reading, changing and removing them. docs/scenes.md says which fields each type has.
#ifndef CAIRN_3D_JOINT_H
#define CAIRN_3D_JOINT_H

#include "../joints.h"
#include "collider.h"

typedef struct cn3_joint_id {
    uint64_t value;
} cn3_joint_id;

/// Start from cn3_joint_defaults(), or from cn3_joint_get() to change a live joint. A field that the type does not have
/// must keep its default. Positions and speeds are those of B against A.
typedef struct cn3_joint_def {
    uint32_t size;
    cn_joint_type type;         ///< Fixed at creation.
    uint64_t key;               ///< Decides the order of solving. Unique among joints, and fixed at creation.
    uint64_t user_value;        ///< The game's own; not digested.
    const char *name;           ///< Copied. NULL and "" both mean none, which reads back as "".
    cn3_body_id body_a, body_b; ///< Zero, the default, is the world.
    bool enabled;               ///< A disabled joint exerts nothing, and lets its bodies collide.
    bool collide_connected;     ///< False. Two bodies collide only if all their enabled joints allow it.

    cn3_pos anchor_a, anchor_b; ///< From each body's origin, in its axes; or a place in the world.
    /// Each turns the joint's axes into that body's. Without `has_frame_b`, B's is captured so that the two agree, when
    /// the joint is made and when its bodies change.
    cn3_rotation frame_a, frame_b;
    bool has_frame_b;
    cn3_vec axis; ///< +X, in the joint's axes: of turning, of twist or of a slider's travel. Any length but zero.
    cn3_vec second_axis; ///< +Y, likewise: of a wheel's suspension, a rack's travel or the first swing limit.

    /// Over any of these in one tick, the joint disables itself. They are infinite by default.
    float break_force, break_torque, break_impulse;

    cn_limits limits; ///< On a hinge's angle, a rope's or spring's length, or a slider's, wheel's or path's travel.
    cn_motor motor;   ///< Of a hinge, slider, distance joint or path, or a wheel's spin.
    cn_spring spring; ///< Of a hinge, slider or spring, a wheel's suspension, or a point joint's turning.
    float length;     ///< Of a rod, a spring at rest or a pulley's rope. CN_UNSET captures it, as `frame_b` is.

    /// Caps on the sum of all the joint's motors and springs. They are infinite by default.
    float max_force, max_torque;
    cn3_rotation target_rotation; ///< Of B's frame in A's, for a fixed joint and for a point joint's spring.

    bool has_linear_spring, has_angular_spring; ///< Without them, that part of a fixed joint is rigid.
    cn_spring linear_spring, angular_spring;

    /// A point joint's limits in three dimensions. The cone's half-angles are about the second axis and the third.
    float swing_limits[2];
    cn_limits twist_limits;
    bool has_drive;
    cn3_spin drive; ///< The angular velocity that a point joint is driven at, in A's frame.

    cn3_vec linear_velocity; ///< A motor joint's, in A's frame.
    cn3_spin angular_velocity;

    cn_limits steering_limits; ///< A wheel that has neither of these does not steer.
    cn_motor steering;

    cn_joint_axis axes[CN_AXIS_COUNT]; ///< A six-axis joint's, in A's frame. Each is free by default.

    /// 1. A gear's A turns this many times for each turn of B, the other way. A rack moves this many metres for each
    /// radian of its pinion. A pulley's length is that of A's side plus this many times B's.
    float ratio;
    bool has_axis_b;
    cn3_vec axis_b;             ///< A gear's second shaft, in B's own axes, where it is not parallel to the first.
    cn3_pos pulley_a, pulley_b; ///< The places in the world that the rope runs over.

    const cn3_vec *points; ///< A path's 2 to 4,096 points, from A's anchor in A's frame. Copied.
    uint32_t point_count;
    bool closed; ///< Whether the path returns to its first point.
    bool align;  ///< Whether B turns with the path, which has its tangent for X.
} cn3_joint_def;

CN_API void cn3_joint_defaults_sized(cn_joint_type type, cn3_joint_def *def, size_t size);
static inline cn3_joint_def cn3_joint_defaults(cn_joint_type type) {
    cn3_joint_def def;
    cn3_joint_defaults_sized(type, &def, sizeof def);
    return def;
}

/// Sets both of a definition's anchors to one place in the world, by where its bodies are now.
CN_API cn_status cn3_joint_anchor_at(const cn3_world *world, cn3_joint_def *def, cn3_pos place);

/// With CN_LET_SLEEP, here and below, a sleeping body still wakes if it is joined to one that is awake. `id` may be
/// NULL.
CN_API cn_status cn3_joint_create(cn3_world *world, const cn3_joint_def *def, cn_wake wake, cn3_joint_id *id);
CN_API cn_status cn3_joint_remove(cn3_world *world, cn3_joint_id id, cn_wake wake);
CN_API bool cn3_joint_exists(const cn3_world *world, cn3_joint_id id);

/// Gives CN_STALE_ID when no joint has the key.
CN_API cn_status cn3_joint_find(const cn3_world *world, uint64_t key, cn3_joint_id *id);

/// The name and the points are borrowed until the next change to the world.
CN_API cn_status cn3_joint_get_sized(const cn3_world *world, cn3_joint_id id, cn3_joint_def *def, size_t size);
static inline cn_status cn3_joint_get(const cn3_world *world, cn3_joint_id id, cn3_joint_def *def) {
    return cn3_joint_get_sized(world, id, def, sizeof *def);
}

/// Applies the fields that differ from the joint's, all or none. The bodies keep their poses and velocities.
CN_API cn_status cn3_joint_set(cn3_world *world, cn3_joint_id id, const cn3_joint_def *def, cn_wake wake);

/// Each copies up to `capacity` ids in key order, and sets `count` to the number that there are.
CN_API cn_status cn3_world_get_joints(cn3_world *world, cn3_joint_id *ids, uint32_t capacity, uint32_t *count);
CN_API cn_status cn3_body_get_joints(cn3_world *world, cn3_body_id body, cn3_joint_id *ids, uint32_t capacity,
                                     uint32_t *count);

typedef struct cn3_joint_state {
    cn3_pos anchor_a, anchor_b; ///< In the world. A path's first is its point nearest to the second.
    /// B's turn about the axis. A hinge, a wheel and a six-axis joint count whole turns; in others it is the twist.
    double angle;
    float angular_speed;
    /// Along a slider's axis, a wheel's suspension or a path; the length of a rod, rope, spring or pulley; or how far a
    /// gear or rack has slipped.
    double travel;
    float speed;
    float swing, twist; ///< The angle between the two ends' axes, and B's turn about its own, in [-pi, pi].
    float steering;     ///< A wheel's turn about the second axis.
    /// The mean of what the joint did to B in the last tick that it was awake, in world axes and about B's anchor.
    cn3_vec force;
    cn3_spin torque;
    cn_axis_state axes[CN_AXIS_COUNT]; ///< A six-axis joint's.
    cn3_rotation frame_b;              ///< As given or as captured, and so is `length`.
    float length;
    bool broken; ///< Until it is enabled again.
} cn3_joint_state;

CN_API cn_status cn3_joint_get_state_sized(const cn3_world *world, cn3_joint_id id, cn3_joint_state *state,
                                           size_t size);
static inline cn_status cn3_joint_get_state(const cn3_world *world, cn3_joint_id id, cn3_joint_state *state) {
    return cn3_joint_get_state_sized(world, id, state, sizeof *state);
}

typedef struct cn3_joint_break {
    cn3_joint_id joint;
    uint64_t key, user_value;
    cn_break_reason reason;
    cn3_vec force; ///< Of the tick that broke it, as in cn3_joint_state.
    cn3_spin torque;
} cn3_joint_break;

/// Copies up to `capacity` of the last step's breaks in key order, and sets `count` to the number that there were. They
/// can be read any number of times, and rewind with the world.
CN_API cn_status cn3_world_get_joint_breaks(const cn3_world *world, cn3_joint_break *breaks, uint32_t capacity,
                                            uint32_t *count);

#endif
