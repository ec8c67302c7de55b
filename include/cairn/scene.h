// Cairn's scene library, cairn_scene, for both dimensions: include this one header. docs/scenes.md has the format.
#ifndef CAIRN_SCENE_H
#define CAIRN_SCENE_H

#include "2d/scene.h"
#include "3d/scene.h"
#include "cairn2d.h"
#include "cairn3d.h"

#endif
