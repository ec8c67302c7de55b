// Every field of an articulation and of a goal, and the coordinates of each type of joint.
#include "world/articulations/definition.h"

#include "base/algebra.h"
#include "base/float_mode.h"
#include "geometry/shape_def.h"

#include DIMENSION_FILE(world, field_kinds.h)

static const Field articulation_rows[] = {
    [ARTICULATION_KEY] = {KEY_FIELD(ArticulationDef, 1)},
    [ARTICULATION_USER_VALUE] = {USER_VALUE_FIELD(ArticulationDef, 2)},
    [ARTICULATION_NAME] = {NAME_FIELD(ArticulationDef, 3)},
    [ARTICULATION_BASE] = {FIELD(ArticulationDef, base, 4, FIELD_UINT64, 1), .flags = FIELD_FIXED | FIELD_UNDIGESTED},
};

static const Field reach_rows[] = {
    [REACH_LINK] = {FIELD(ReachDef, link, 1, FIELD_UINT64, 1)},
    {NUMBERS(ReachDef, point, 2, DIMENSION, MAX_SHAPE_SIZE)},
    {POSITION_FIELD(ReachDef, position, 3), .flags = FIELD_REQUIRED},
    {ROTATION_FIELD(ReachDef, rotation, 4), .switch_offset = offsetof(ReachDef, has_rotation)},
    {NUMBER(ReachDef, position_tolerance, 5, 1e-4, 0, MAX_POSITION)},
    {NUMBER(ReachDef, rotation_tolerance, 6, 1e-3, 0, PI)},
    {WHOLE(ReachDef, max_iterations, 7, 500, 0, 10000)},
};

const FieldTable articulation_fields = FIELD_TABLE("articulation", articulation_rows, ArticulationDef);
const FieldTable reach_fields = FIELD_TABLE("reach", reach_rows, ReachDef);

void CN(articulation_defaults_sized)(ArticulationDef *def, size_t size) {
    ArticulationDef whole;
    fields_set_defaults(&articulation_fields, &whole);
    definition_export(&articulation_fields, &whole, def, size);
}

void CN(reach_defaults_sized)(ReachDef *def, size_t size) {
    EXACT_FLOATS;
    ReachDef whole;
    fields_set_defaults(&reach_fields, &whole);
    definition_export(&reach_fields, &whole, def, size);
}

cn_status articulation_check_list(const ArticulationDef *def, cn_error *error) {
    if (def->joint_count == 0 || def->joint_count > MAX_MEMBERS)
        return FAIL(error, CN_INVALID_ARGUMENT, "joint_count", "is %u; must be in [1, %d]", def->joint_count,
                    MAX_MEMBERS);
    return def->joints ? CN_OK : FAIL(error, CN_INVALID_ARGUMENT, "joints", "is NULL");
}

bool joint_free_axes(const JointDef *def, uint32_t *axes) {
    const uint32_t twist = 1u << (CN_AXIS_COUNT - SPIN_AXES), turns = (1u << CN_AXIS_COUNT) - twist;
    *axes = 0;
    switch (def->type) {
    case CN_JOINT_FIXED:
        return true;
    case CN_JOINT_POINT:
        *axes = turns;
        return true;
    case CN_JOINT_HINGE:
        *axes = twist;
        return true;
    case CN_JOINT_SLIDER:
        *axes = 1u << CN_AXIS_X;
        return true;
    case CN_JOINT_WHEEL:
        *axes = 1u << CN_AXIS_Y | twist | (uint32_t)wheel_steers(def) << CN_AXIS_ROTATION_Y;
        return true;
    case CN_JOINT_SIX_AXIS:
        for (uint32_t axis = 0; axis < CN_AXIS_COUNT; ++axis)
            *axes |= (uint32_t)!def->axes[axis].locked << axis;
        *axes &= ((1u << DIMENSION) - 1) | turns;
        return true;
    default:
        return false;
    }
}
