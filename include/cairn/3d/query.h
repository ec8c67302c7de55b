// Asking a 3D world what is where.
#ifndef CAIRN_3D_QUERY_H
#define CAIRN_3D_QUERY_H

#include "collider.h"

#endif
