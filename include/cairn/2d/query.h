// Asking a 2D world what is where.
// Made from 3d/query.h by tools/headers.sh; edit that file.
#ifndef CAIRN_2D_QUERY_H
#define CAIRN_2D_QUERY_H

#include "collider.h"

#endif
