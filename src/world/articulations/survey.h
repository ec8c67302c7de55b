// Works out the tree that a list of joints forms.
#pragma once

#include "world/world.h"

typedef struct Survey {
    const Membership *members; // One for each joint in the list. They are in SCRATCH_SORT.
    uint32_t base, innermost, coordinate_count;
    uint32_t joint_slots; // One more than the highest joint id.
} Survey;

// Changes nothing, and says which joint is at fault if they form none.
cn_status survey_joints(World *world, const ArticulationDef *def, Survey *survey) PER_DIMENSION(survey_joints);
