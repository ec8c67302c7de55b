// What fracture has in common in 2D and 3D.
#ifndef CAIRN_FRACTURES_H
#define CAIRN_FRACTURES_H

#include "common.h"

/// The most pieces that one split gives, or that one destructible holds.
#define CN_MAX_PIECES 4096

typedef enum cn_fracture_pattern {
    CN_FRACTURE_EVEN,  ///< Voronoi cells of about one size.
    CN_FRACTURE_POINT, ///< Voronoi cells that are smallest round a point.
    CN_FRACTURE_SITES, ///< The Voronoi cells of the caller's sites.
    CN_FRACTURE_PLANE, ///< The two sides of a plane.
} cn_fracture_pattern;

#endif
