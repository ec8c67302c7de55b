// Paints the shadows that moving bodies cast straight down on the scenery, which show how high they are.
#pragma once

#include "run/picture/3d/depth.h"

// Returns false when out of memory.
bool paint_shadows(Picture *picture, const Depths *depths);
