// Walks a height field along a beam.
#pragma once

#include "geometry/3d/height_field.h"
#include "geometry/parts.h"

// An Assembly's `visit`. A ray meets the cells in order; wider bounds meet them nearly so.
void height_field_visit(const Shape *shape, Beam *beam, PartVisit *visit, void *context)
    PER_DIMENSION(height_field_visit);
