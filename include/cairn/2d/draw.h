// Drawing a 2D world for debugging.
// Made from 3d/draw.h by tools/headers.sh; edit that file.
#ifndef CAIRN_2D_DRAW_H
#define CAIRN_2D_DRAW_H

#include "collider.h"

#endif
