// Cairn's 3D engine: include this one header.
#ifndef CAIRN_3D_H
#define CAIRN_3D_H

#include "3d/articulation.h"
#include "3d/body.h"
#include "3d/character.h"
#include "3d/collider.h"
#include "3d/compound.h"
#include "3d/destructible.h"
#include "3d/draw.h"
#include "3d/event.h"
#include "3d/fracture.h"
#include "3d/grid.h"
#include "3d/grid_tools.h"
#include "3d/group.h"
#include "3d/joint.h"
#include "3d/material.h"
#include "3d/motion.h"
#include "3d/query.h"
#include "3d/ragdoll.h"
#include "3d/recording.h"
#include "3d/rewind.h"
#include "3d/save.h"
#include "3d/servo.h"
#include "3d/shape.h"
#include "3d/stream.h"
#include "3d/surface.h"
#include "3d/vehicle.h"
#include "3d/walker.h"
#include "3d/water.h"
#include "3d/world.h"

#endif
