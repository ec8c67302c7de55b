// What happened in the last step of a 3D world.
#ifndef CAIRN_3D_EVENT_H
#define CAIRN_3D_EVENT_H

#include "collider.h"

#endif
