// 2D articulations: trees of joints that are read, driven, placed and aimed as one. See docs/articulations.md.
// Made from 3d/articulation.h by tools/headers.sh; edit that file.
#ifndef CAIRN_2D_ARTICULATION_H
#define CAIRN_2D_ARTICULATION_H

#include "../articulations.h"
#include "joint.h"

typedef struct cn2_articulation_id {
    uint64_t value;
} cn2_articulation_id;

/// Start from cn2_articulation_defaults(), or from cn2_articulation_get() to change a live one's name or user value.
typedef struct cn2_articulation_def {
    uint32_t size;
    uint64_t key;        ///< Unique among articulations, and fixed at creation.
    uint64_t user_value; ///< The game's own; not digested.
    const char *name;    ///< Copied. NULL and "" both mean none, which reads back as "".
    /// The link that the rest hang from. Zero, the default, is the world if a joint ends there, and otherwise stands
    /// for the first static body of the joints, the first kinematic one or the first of all. Fixed at creation.
    cn2_body_id base;
    /// 1 to 65,536 fixed, point, hinge, slider, wheel or six-axis joints that form one tree, in any order and either
    /// way round. Their order is that of the links and the coordinates. Only creation reads these two, and `joints`
    /// reads back as NULL.
    const cn2_joint_id *joints;
    uint32_t joint_count;
} cn2_articulation_def;

CN_API void cn2_articulation_defaults_sized(cn2_articulation_def *def, size_t size);
static inline cn2_articulation_def cn2_articulation_defaults(void) {
    cn2_articulation_def def;
    cn2_articulation_defaults_sized(&def, sizeof def);
    return def;
}

/// The bodies and joints stay usable by their own calls, except that a member joint keeps its bodies and the axes that
/// it leaves free. Removing one of them removes the articulation. `id` may be NULL.
CN_API cn_status cn2_articulation_create(cn2_world *world, const cn2_articulation_def *def, cn2_articulation_id *id);

/// Leaves the bodies and the joints as they are.
CN_API cn_status cn2_articulation_remove(cn2_world *world, cn2_articulation_id id);
CN_API bool cn2_articulation_exists(const cn2_world *world, cn2_articulation_id id);

/// Gives CN_STALE_ID when no articulation has the key.
CN_API cn_status cn2_articulation_find(const cn2_world *world, uint64_t key, cn2_articulation_id *id);

/// Gives zero for a joint that is in none.
CN_API cn_status cn2_joint_get_articulation(const cn2_world *world, cn2_joint_id joint, cn2_articulation_id *id);

/// Copies up to `capacity` ids in key order, and sets `count` to the number that there are.
CN_API cn_status cn2_world_get_articulations(cn2_world *world, cn2_articulation_id *ids, uint32_t capacity,
                                             uint32_t *count);

/// The name is borrowed until the next change to the world.
CN_API cn_status cn2_articulation_get_sized(const cn2_world *world, cn2_articulation_id id, cn2_articulation_def *def,
                                            size_t size);
static inline cn_status cn2_articulation_get(const cn2_world *world, cn2_articulation_id id,
                                             cn2_articulation_def *def) {
    return cn2_articulation_get_sized(world, id, def, sizeof *def);
}

CN_API cn_status cn2_articulation_set(cn2_world *world, cn2_articulation_id id, const cn2_articulation_def *def);

/// Link 0 is the base, and link i + 1 is the body that the definition's joint i carries.
typedef struct cn2_link {
    cn2_body_id body;   ///< Zero for the world.
    cn2_joint_id joint; ///< To its parent. The base has zero,
    uint32_t parent;    ///< and CN_NO_INDEX for the index of that link.
    uint32_t first_coordinate, coordinate_count;
    /// Bit CN_AXIS_X and so on for each of those coordinates, which come in that order. X is the joint's `axis`, and Y
    /// its `second_axis`.
    uint32_t axes;
    bool reversed; ///< Whether the link is its joint's A, and so moves against the coordinates.
} cn2_link;

/// Copies up to `capacity` links, and sets `count` to the number that there are. They never change.
CN_API cn_status cn2_articulation_get_links(const cn2_world *world, cn2_articulation_id id, cn2_link *links,
                                            uint32_t capacity, uint32_t *count);

/// Fills the arrays as far as they go, and sets `count` to the number of coordinates. Either may be NULL.
CN_API cn_status cn2_articulation_read_sized(const cn2_world *world, cn2_articulation_id id,
                                             const cn_coordinate_arrays *arrays, size_t size, uint32_t *count);
static inline cn_status cn2_articulation_read(const cn2_world *world, cn2_articulation_id id,
                                              const cn_coordinate_arrays *arrays, uint32_t *count) {
    return cn2_articulation_read_sized(world, id, arrays, sizeof *arrays, count);
}

/// Writes all of the arrays or none. The base keeps its pose and velocity, and new positions keep the coordinates'
/// velocities. Drives and targets that do not change wake nothing.
CN_API cn_status cn2_articulation_write_sized(cn2_world *world, cn2_articulation_id id,
                                              const cn_coordinate_values *values, size_t size, cn_wake wake);
static inline cn_status cn2_articulation_write(cn2_world *world, cn2_articulation_id id,
                                               const cn_coordinate_values *values, cn_wake wake) {
    return cn2_articulation_write_sized(world, id, values, sizeof *values, wake);
}

/// A goal for inverse kinematics. Start from cn2_reach_defaults().
typedef struct cn2_reach_def {
    uint32_t size;
    cn2_body_id link; ///< Any but the base, and at most 256 coordinates from it.
    cn2_vec point;    ///< From that body's origin, in its axes.
    cn2_pos position; ///< Where the point is to be, in the world.
    bool has_rotation;
    cn2_rotation rotation;    ///< That the body is to have.
    float position_tolerance; ///< 0.0001 m.
    float rotation_tolerance; ///< 0.001 rad.
    uint32_t max_iterations;  ///< 500. A goal that is out of reach takes nearly all.
    const double *start; ///< The positions to search from; NULL for the present ones. It may be the result's array.
    const bool *held;    ///< For each coordinate, whether it must stay at its start; NULL for none.
} cn2_reach_def;

CN_API void cn2_reach_defaults_sized(cn2_reach_def *def, size_t size);
static inline cn2_reach_def cn2_reach_defaults(void) {
    cn2_reach_def def;
    cn2_reach_defaults_sized(&def, sizeof def);
    return def;
}

/// Finds positions within the limits that meet the goal, or else come nearest to it, with the base where it is now. It
/// changes nothing and ignores contacts. Coordinates that are not between the base and the link keep their start.
/// `count` must be the number of coordinates, and `result` may be NULL.
CN_API cn_status cn2_articulation_reach_sized(const cn2_world *world, cn2_articulation_id id, const cn2_reach_def *goal,
                                              double *positions, uint32_t count, cn_reach_result *result, size_t size);
static inline cn_status cn2_articulation_reach(const cn2_world *world, cn2_articulation_id id,
                                               const cn2_reach_def *goal, double *positions, uint32_t count,
                                               cn_reach_result *result) {
    return cn2_articulation_reach_sized(world, id, goal, positions, count, result, sizeof *result);
}

#endif
