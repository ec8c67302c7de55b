// Moving and pushing 3D bodies, and reading their motion singly or in bulk.
#ifndef CAIRN_3D_MOTION_H
#define CAIRN_3D_MOTION_H

#include "collider.h"

/// Moves the origin at once, keeping the velocity, and raises the body's teleport counter.
CN_API cn_status cn3_body_teleport(cn3_world *world, cn3_body_id id, cn3_pos position, cn3_rotation rotation,
                                   cn_wake wake);

/// With CN_LET_SLEEP a sleeping dynamic body stays still, and starts with this velocity when it wakes. A kinematic body
/// always wakes; it drops its target, and keeps this velocity even if it is the one that its last target gave it.
CN_API cn_status cn3_body_set_velocity(cn3_world *world, cn3_body_id id, cn3_vec linear, cn3_spin angular,
                                       cn_wake wake);

/// The next step takes a kinematic body to this pose, at the velocity that needs. Without another target it then stops.
/// It arrives even if that takes more than a speed limit, but then pushes others no faster than the limit.
CN_API cn_status cn3_body_set_target(cn3_world *world, cn3_body_id id, cn3_pos position, cn3_rotation rotation);

/// Pushes are for enabled dynamic bodies, in world axes. Forces add up and act in the next successful step only, even
/// if the body sleeps through it. Impulses change the velocity at once.
CN_API cn_status cn3_body_add_force(cn3_world *world, cn3_body_id id, cn3_vec force, cn_wake wake);
CN_API cn_status cn3_body_add_force_at(cn3_world *world, cn3_body_id id, cn3_vec force, cn3_pos point, cn_wake wake);
CN_API cn_status cn3_body_add_torque(cn3_world *world, cn3_body_id id, cn3_spin torque, cn_wake wake);
CN_API cn_status cn3_body_add_impulse(cn3_world *world, cn3_body_id id, cn3_vec impulse, cn_wake wake);
CN_API cn_status cn3_body_add_impulse_at(cn3_world *world, cn3_body_id id, cn3_vec impulse, cn3_pos point,
                                         cn_wake wake);
CN_API cn_status cn3_body_add_angular_impulse(cn3_world *world, cn3_body_id id, cn3_spin impulse, cn_wake wake);

/// Wakes a body and lets it pass through one-way colliders for that long, in place of any time that it had left. Zero
/// ends that, and it must then get clear of one before it can land on it.
CN_API cn_status cn3_body_drop_through(cn3_world *world, cn3_body_id id, float seconds);
CN_API cn_status cn3_body_get_drop_time(const cn3_world *world, cn3_body_id id, float *seconds);

typedef struct cn3_body_state {
    cn3_pos position;
    cn3_rotation rotation;
    cn3_vec linear_velocity;
    cn3_spin angular_velocity;
    uint32_t teleports; ///< When this changes, a renderer should not blend from the last pose.
    bool sleeping;
} cn3_body_state;

CN_API cn_status cn3_body_get_state(const cn3_world *world, cn3_body_id id, cn3_body_state *state);
CN_API cn_status cn3_body_get_velocity_at(const cn3_world *world, cn3_body_id id, cn3_pos point, cn3_vec *velocity);

/// The caller's arrays, each of `capacity` entries. Those left NULL are not filled.
typedef struct cn3_body_arrays {
    uint32_t capacity;
    cn3_body_id *ids;
    cn3_pos *positions;
    cn3_rotation *rotations;
    cn3_vec *linear_velocities;
    cn3_spin *angular_velocities;
    bool *sleeping;
    uint32_t *teleports;
} cn3_body_arrays;

/// Fills the arrays in key order, as far as they go, and sets `count` to the number of bodies selected.
CN_API cn_status cn3_world_read_bodies(cn3_world *world, cn_selection selection, const cn3_body_arrays *arrays,
                                       uint32_t *count);

/// Fills the arrays in the list's order. If an id is stale or the arrays are too short, it writes nothing.
CN_API cn_status cn3_world_read_listed_bodies(const cn3_world *world, const cn3_body_id *ids, uint32_t count,
                                              const cn3_body_arrays *arrays);

#endif
