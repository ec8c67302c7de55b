// Cairn's 2D engine: include this one header.
// Made from cairn3d.h by tools/headers.sh; edit that file.
#ifndef CAIRN_2D_H
#define CAIRN_2D_H

#include "2d/articulation.h"
#include "2d/body.h"
#include "2d/character.h"
#include "2d/collider.h"
#include "2d/compound.h"
#include "2d/destructible.h"
#include "2d/draw.h"
#include "2d/event.h"
#include "2d/fracture.h"
#include "2d/grid.h"
#include "2d/grid_tools.h"
#include "2d/group.h"
#include "2d/joint.h"
#include "2d/material.h"
#include "2d/motion.h"
#include "2d/query.h"
#include "2d/ragdoll.h"
#include "2d/recording.h"
#include "2d/rewind.h"
#include "2d/save.h"
#include "2d/servo.h"
#include "2d/shape.h"
#include "2d/stream.h"
#include "2d/surface.h"
#include "2d/vehicle.h"
#include "2d/walker.h"
#include "2d/water.h"
#include "2d/world.h"

#endif
