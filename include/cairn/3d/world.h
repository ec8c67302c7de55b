// 3D worlds: making, setting up and stepping one.
#ifndef CAIRN_3D_WORLD_H
#define CAIRN_3D_WORLD_H

#include "types.h"

/// Calls that take a const world may run at the same time as each other; any other call needs the world to itself.
typedef struct cn3_world cn3_world;

/// Start from cn3_world_defaults(), or from cn3_world_get() to change a live world.
typedef struct cn3_world_def {
    uint32_t size;
    cn3_vec gravity; ///< 9.81 m/s^2 along -Y.
    float tick_rate; ///< 60 steps a second.
    uint32_t substeps;
    bool sleep;
    /// This, `slop` and `bounce_speed` are for bodies of ordinary size, and follow the size of those smaller or larger.
    /// An island sleeps when no point of it has been faster than this for `sleep_time` seconds.
    float sleep_speed;
    float sleep_time;
    float contact_frequency; ///< Contact stiffness in hertz. It is held to a quarter of the substep rate.
    float contact_damping_ratio;
    float slop;           ///< The distance within which surfaces count as touching.
    float push_out_speed; ///< The fastest that overlapping bodies are moved apart.
    float bounce_speed;   ///< Slower impacts do not bounce.
    float max_linear_speed, max_angular_speed;
    float joint_frequency; ///< The stiffness of joints' locks and limits, held as the contacts' is.
    float joint_damping_ratio;
    float joint_closing_speed; ///< The fastest that a joint at rest is pulled into place, in m/s and rad/s.
    /// What CN_COMBINE_UNSET stands for: minimum, average and maximum. Here it stands for the average.
    cn_combine friction_combine, restitution_combine, rolling_resistance_combine;
    uint32_t impact_budget; ///< 8. After that many swept impacts in one step, a body stops short.
    /// 16,384. The most extra work that an island with a heavy load, a long chain or tiny parts gets in a step. The
    /// unit is one body, contact or joint for one substep.
    uint32_t effort_cap;

    // The rest is fixed at creation, and never changes a result.
    uint32_t worker_count; ///< Threads that share a step, the caller's included.
    cn_simd simd;
    uint32_t checkpoint_limit;
    /// Unlimited (UINT32_MAX) by default. Declared ones are allocated at creation, and passing one is an error.
    uint32_t body_capacity, collider_capacity, pair_capacity, contact_capacity, joint_capacity;
    cn_allocator allocator;
    cn_task_system task_system;
} cn3_world_def;

CN_API void cn3_world_defaults_sized(cn3_world_def *def, size_t size);
static inline cn3_world_def cn3_world_defaults(void) {
    cn3_world_def def;
    cn3_world_defaults_sized(&def, sizeof def);
    return def;
}

/// A NULL `def` means the defaults. `error` may be NULL.
CN_API cn_status cn3_world_create(const cn3_world_def *def, cn3_world **world, cn_error *error);
CN_API void cn3_world_destroy(cn3_world *world);

/// Removes every body, joint, material, rule and event, and sets the tick to zero. Settings and checkpoints stay, and
/// the ids go stale.
CN_API cn_status cn3_world_clear(cn3_world *world);

CN_API cn_status cn3_world_get_sized(const cn3_world *world, cn3_world_def *def, size_t size);
static inline cn_status cn3_world_get(const cn3_world *world, cn3_world_def *def) {
    return cn3_world_get_sized(world, def, sizeof *def);
}

/// Changes settings. With CN_WAKE, new gravity wakes the bodies that feel it. Turning sleep off always wakes them all.
CN_API cn_status cn3_world_set(cn3_world *world, const cn3_world_def *def, cn_wake wake);

/// Advances by one tick: 1 / tick_rate seconds, or the given time, from a microsecond to one second.
CN_API cn_status cn3_world_step(cn3_world *world);
CN_API cn_status cn3_world_step_by(cn3_world *world, float seconds);

/// The message of the last call that failed, and the same with its status and field.
CN_API const char *cn3_world_error(const cn3_world *world);
CN_API const cn_error *cn3_world_last_error(const cn3_world *world);

CN_API cn_status cn3_world_get_info_sized(const cn3_world *world, cn_world_info *info, size_t size);
static inline cn_status cn3_world_get_info(const cn3_world *world, cn_world_info *info) {
    return cn3_world_get_info_sized(world, info, sizeof *info);
}

CN_API cn_status cn3_world_get_profile_sized(const cn3_world *world, cn_step_profile *profile, size_t size);
static inline cn_status cn3_world_get_profile(const cn3_world *world, cn_step_profile *profile) {
    return cn3_world_get_profile_sized(world, profile, sizeof *profile);
}

#endif
