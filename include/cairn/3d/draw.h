// Drawing a 3D world for debugging.
#ifndef CAIRN_3D_DRAW_H
#define CAIRN_3D_DRAW_H

#include "collider.h"

#endif
