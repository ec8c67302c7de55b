// Each coordinate's limits, motor and spring, wherever its type of joint keeps them.
#pragma once

#include "world/articulations/articulation.h"

// A member's own, in the order of its coordinates. A part that a joint lacks has the defaults.
void member_get_drives(const World *world, uint32_t joint, cn_joint_axis drives[AXES]) PER_DIMENSION(member_get_drives);

// Whether the target of a member's coordinate with that drive is its motor's, and not its spring's.
bool aims_by_motor(const World *world, uint32_t joint, uint32_t coordinate, const cn_joint_axis *drive)
    PER_DIMENSION(aims_by_motor);

// The first checks the targets, motors and springs among the values, and the second then writes them.
cn_status drives_check(World *world, uint32_t index, const CoordinateValues *values) PER_DIMENSION(drives_check);
void drives_write(World *world, uint32_t index, const CoordinateValues *values, cn_wake wake)
    PER_DIMENSION(drives_write);

// Checks one entry of an array of doubles, and takes the sign off a zero.
cn_status check_entry(const char *array, uint32_t index, double *value, cn_error *error) PER_DIMENSION(check_entry);
