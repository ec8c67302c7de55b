// What the parts of the world share about joints.
#pragma once

#include "world/checkpoints/assets.h"

typedef CN(joint_id) JointId;

static inline const Joint *joint_read(const World *world, uint32_t id) { return table_read(&world->joints, id); }
static inline Joint *joint_write(World *world, uint32_t id) { return table_write(&world->joints, id); }
static inline const Rig *rig_read(const World *world, uint32_t id) { return (const Rig *)world->rigs.rows + id; }
static inline const Strain *strain_read(const World *world, uint32_t id) { return shelf_read(&world->strains, id); }
static inline Strain *strain_write(World *world, uint32_t id) { return shelf_write(&world->strains, id); }
static inline bool joint_is_awake(const World *world, uint32_t id) { return shelf_slot(&world->strains, id) != NONE; }
static inline const JointLinks *joint_links(const World *world, uint32_t id) {
    return (const JointLinks *)world->joint_links.rows + id;
}

static inline JointId joint_id(const World *world, uint32_t index) {
    return (JointId){id_make(joint_read(world, index)->generation, index)};
}

// NULL if it has none.
static inline const Path *joint_path(const World *world, uint32_t id) {
    return (const Path *)asset_at(world, joint_read(world, id)->path);
}

// Of a joint's end, which is NONE for the world.
static inline const Motion *end_motion(const World *world, uint32_t body) {
    return body == NONE ? &world->ground : motion_read(world, body);
}

cn_status joint_resolve(const World *world, JointId id, uint32_t *index) PER_DIMENSION(joint_resolve);
JointDef joint_describe(const World *world, uint32_t id) PER_DIMENSION(joint_describe);

// Makes a joint from an imported definition, or fails with nothing changed.
cn_status joint_add(World *world, JointDef *def, cn_wake wake, uint32_t *result) PER_DIMENSION(joint_add);
void joints_remove_from_body(World *world, uint32_t body, cn_wake wake) PER_DIMENSION(joints_remove_from_body);

// Gives a joint checked settings that differ from its own only in their motors, springs and targets.
void joint_retune(World *world, uint32_t id, const JointDef *settings, cn_wake wake) PER_DIMENSION(joint_retune);

// Works out the rig from the settings and the datum.
void joint_rig(World *world, uint32_t id) PER_DIMENSION(joint_rig);

// The turn from a definition's frames to its rig's.
Rot rig_axes(const JointDef *def, uint32_t first_axis) PER_DIMENSION(rig_axes);

// The CN_AXIS_ index of a six-axis joint's row.
static inline uint32_t rig_axis_of_row(const Rig *rig, uint32_t row) {
    return row < FIRST_TURN ? (row + rig->first_axis) % DIMENSION
                            : CN_AXIS_COUNT - SPIN_AXES + (row - FIRST_TURN + rig->first_axis) % SPIN_AXES;
}

// Sorts the first `count` entries of SCRATCH_JOINTS by key, and returns them.
KeyedJoint *joints_sort(World *world, uint32_t count) PER_DIMENSION(joints_sort);

// Each lists joints in SCRATCH_JOINTS by key, and returns how many.
uint32_t joints_list_all(World *world) PER_DIMENSION(joints_list_all);
uint32_t joints_list_of_body(World *world, uint32_t body) PER_DIMENSION(joints_list_of_body);
