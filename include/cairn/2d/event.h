// What happened in the last step of a 2D world.
// Made from 3d/event.h by tools/headers.sh; edit that file.
#ifndef CAIRN_2D_EVENT_H
#define CAIRN_2D_EVENT_H

#include "collider.h"

#endif
