// Random joints of every type, for bodies of some hundred kilograms that are a metre or two apart. A few are invalid.
#pragma once

#include "support/random_fields.h"
#include "world/joints/definition.h"

cn_motor draw_motor(Draw *draw);
cn_spring draw_spring(Draw *draw, bool has_target);

// Its ends are left to the caller, and its anchors are near their origins. A path's points are in the Draw.
JointDef draw_joint(Draw *draw, cn_joint_type type);

// Changes one field other than the ends, or a path's points.
void vary_joint(Draw *draw, JointDef *def);
