// Every change to a world is a Call, and goes through world_call. That one door is where transactions see failures and
// where recordings are taken; a replay sends the same Calls through it again.
#pragma once

#include "world/world.h"

// Each edit's number in recordings, which is never reused, and the function that checks and makes it.
#define EACH_EDIT(EDIT)                                     \
    EDIT(1, STEP, edit_step)                                \
    EDIT(2, STEP_BY, edit_step_by)                          \
    EDIT(3, WORLD_CLEAR, edit_world_clear)                  \
    EDIT(4, WORLD_SET, edit_world_set)                      \
    EDIT(5, BODY_CREATE, edit_body_create)                  \
    EDIT(6, BODY_SET, edit_body_set)                        \
    EDIT(7, BODY_REMOVE, edit_body_remove)                  \
    EDIT(8, BODY_WAKE, edit_body_wake)                      \
    EDIT(9, BODY_SLEEP, edit_body_sleep)                    \
    EDIT(10, TELEPORT, edit_teleport)                       \
    EDIT(11, SET_VELOCITY, edit_set_velocity)               \
    EDIT(12, SET_TARGET, edit_set_target)                   \
    EDIT(13, ADD_FORCE, edit_add_force)                     \
    EDIT(14, ADD_IMPULSE, edit_add_impulse)                 \
    EDIT(15, COLLIDER_CREATE, edit_collider_create)         \
    EDIT(16, COLLIDER_SET, edit_collider_set)               \
    EDIT(17, COLLIDER_REMOVE, edit_collider_remove)         \
    EDIT(18, JOINT_CREATE, edit_joint_create)               \
    EDIT(19, JOINT_SET, edit_joint_set)                     \
    EDIT(20, JOINT_REMOVE, edit_joint_remove)               \
    EDIT(21, MATERIAL_SET, edit_material_set)               \
    EDIT(22, MATERIAL_REMOVE, edit_material_remove)         \
    EDIT(23, RULE_SET, edit_rule_set)                       \
    EDIT(24, RULE_REMOVE, edit_rule_remove)                 \
    EDIT(25, DROP_THROUGH, edit_drop_through)               \
    EDIT(26, ARTICULATION_CREATE, edit_articulation_create) \
    EDIT(27, ARTICULATION_SET, edit_articulation_set)       \
    EDIT(28, ARTICULATION_REMOVE, edit_articulation_remove) \
    EDIT(29, ARTICULATION_WRITE, edit_articulation_write)   \
    EDIT(30, COMMAND, edit_command)                         \
    EDIT(31, GROUP_SET, edit_group_set)                     \
    EDIT(35, GRID, edit_grid)

#define EDIT_NUMBER(number, name, function) EDIT_##name = (number),
typedef enum Edit { EACH_EDIT(EDIT_NUMBER) } Edit;
#undef EDIT_NUMBER

// The arguments as the caller gave them. Those that an edit does not take are zero.
typedef struct Call {
    uint32_t edit;
    uint64_t id;
    cn_wake wake;
    bool has_position;
    Pos position;
    Attitude rotation;
    Vec linear;
    Spin angular;
    float seconds;
    const WorldDef *world;
    const BodyDef *body;
    const ColliderDef *collider;
    const ColliderDef *colliders; // A list of them, for a group or for a command.
    uint32_t collider_count;
    uint64_t group;
    const JointDef *joint;
    const ArticulationDef *articulation;
    const CoordinateValues *values;
    const MaterialDef *material;
    const RuleDef *rule;
    const CN(grid_edit_def) * grid_edit;
    struct GridReport *grid_report; // Where to say what came of that, or NULL.
    const struct Kind *kind;        // With the next two, for a system's command.
    uint32_t command;
    const void *arguments;
    uint64_t *created; // Where to put a new object's id, or NULL.
} Call;

cn_status world_call(World *world, const Call *call) PER_DIMENSION(world_call);

// Each gets a call whose `wake` has been checked, and checks the rest before it changes anything.
#define DECLARE_EDIT(number, name, function) cn_status function(World *world, const Call *call) PER_DIMENSION(function);
EACH_EDIT(DECLARE_EDIT)
#undef DECLARE_EDIT

static inline bool call_is_step(const Call *call) { return call->edit == EDIT_STEP || call->edit == EDIT_STEP_BY; }
