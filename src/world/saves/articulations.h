// Articulations as bytes, and their differences.
#pragma once

#include "base/bytes.h"
#include "world/saves/difference.h"

// A checked definition, with its joints if it is `listed`. One that is read has them in `joints`, and its name in the
// reader's bytes.
void write_articulation_def(Writer *writer, const ArticulationDef *def, bool listed)
    PER_DIMENSION(write_articulation_def);
cn_status read_articulation_def(World *world, Reader *reader, Buffer *joints, ArticulationDef *def)
    PER_DIMENSION(read_articulation_def);

// A save's articulations. They follow the joints.
void write_articulations(const World *world, Writer *writer) PER_DIMENSION(write_articulations);
cn_status read_articulations(World *world, Reader *records) PER_DIMENSION(read_articulations);

bool compare_articulations(const Comparison *comparison) PER_DIMENSION(compare_articulations);
