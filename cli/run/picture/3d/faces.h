// Paints the triangles of a 3D picture.
#pragma once

#include "run/picture/3d/depth.h"

// Fills the depth buffer too. Returns false when out of memory.
bool paint_faces(Picture *picture, const Depths *depths);
