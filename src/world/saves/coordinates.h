// The arrays of a write to an articulation, as bytes.
#pragma once

#include "base/bytes.h"
#include "world/articulations/values.h"

// The arrays must have `count` entries, and are otherwise left for the edit to check.
void write_coordinate_values(Writer *writer, const CoordinateValues *values) PER_DIMENSION(write_coordinate_values);

// Takes all that is left in the reader, and puts the arrays in `room`.
cn_status read_coordinate_values(Reader *reader, Memory *memory, Buffer *room, CoordinateValues *values,
                                 cn_error *error) PER_DIMENSION(read_coordinate_values);
