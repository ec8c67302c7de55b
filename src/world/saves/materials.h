// Materials and rules in a save. They come before the colliders that name them.
#pragma once

#include "world/saves/difference.h"
#include "world/saves/save.h"

void write_materials(World *world, Writer *writer) PER_DIMENSION(write_materials);
cn_status read_materials(World *world, Reader *records) PER_DIMENSION(read_materials);

// Rules too.
bool compare_materials(const Comparison *comparison) PER_DIMENSION(compare_materials);
