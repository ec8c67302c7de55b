// The field tables of an articulation's definition and of a goal, and which joints have coordinates.
#pragma once

#include "world/joints/definition.h"

typedef CN(articulation_def) ArticulationDef;
typedef CN(reach_def) ReachDef;
typedef cn_coordinate_values CoordinateValues;

enum { MAX_MEMBERS = 65536 };

// Indices into the tables below.
enum { ARTICULATION_KEY, ARTICULATION_USER_VALUE, ARTICULATION_NAME, ARTICULATION_BASE };
enum { REACH_LINK };

// The arrays that they point to are not in the tables.
extern const FieldTable articulation_fields PER_DIMENSION(articulation_fields);
extern const FieldTable reach_fields PER_DIMENSION(reach_fields);

// Checks that an imported definition has a list of joints to make an articulation from.
cn_status articulation_check_list(const ArticulationDef *def, cn_error *error) PER_DIMENSION(articulation_check_list);

// False for a type that has no coordinates. Otherwise `axes` gets a bit for each CN_AXIS_ that the joint leaves free.
bool joint_free_axes(const JointDef *def, uint32_t *axes) PER_DIMENSION(joint_free_axes);
