// What 2D surfaces are made of, and rules for pairs of materials.
// Made from 3d/material.h by tools/headers.sh; edit that file.
#ifndef CAIRN_2D_MATERIAL_H
#define CAIRN_2D_MATERIAL_H

#include "collider.h"

#endif
