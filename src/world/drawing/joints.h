// Draws joints.
#pragma once

#include "world/drawing/pen.h"

void draw_joint(Pen *pen, const CN(world) * world, uint32_t id) PER_DIMENSION(draw_joint);
