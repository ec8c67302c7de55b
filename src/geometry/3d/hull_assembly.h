// Making a hull whose triangles are known already.
#pragma once

#include "geometry/hull_build.h"

// As hull_build, which searches for the triangles if they are NULL. Otherwise there are 2 count - 4, whose indices are
// in range. They are checked: see quickhull_adopt.
cn_status hull_assemble(Memory *memory, Vec *points, uint32_t count, const uint16_t *triangles, Hull **hull,
                        cn_error *error) PER_DIMENSION(hull_assemble);
