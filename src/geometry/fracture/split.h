// Splits fragments along the walls of Voronoi cells.
#pragma once

#include "geometry/fracture/sites.h"

// Adds the pieces of one or more fragments to another list, each fragment's in turn. The definition has been checked. A
// fragment that cannot be split, being too small or too intricate, is passed on whole.
cn_status fragments_split(Fragments *fragments, const FractureDef *def, Fragments *pieces, cn_error *error)
    PER_DIMENSION(fragments_split);
