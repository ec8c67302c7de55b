// What 3D surfaces are made of, and rules for pairs of materials.
#ifndef CAIRN_3D_MATERIAL_H
#define CAIRN_3D_MATERIAL_H

#include "collider.h"

#endif
