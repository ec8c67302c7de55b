// Chooses the points whose Voronoi cells make a pattern.
#pragma once

#include "geometry/3d/precise.h"
#include "geometry/fracture/fragments.h"

typedef CN(fracture_def) FractureDef;

enum { MAX_SITES = 1024 };

extern const FieldTable fracture_fields PER_DIMENSION(fracture_fields);

static inline uint32_t sites_needed(const FractureDef *def) {
    return def->pattern == CN_FRACTURE_PLANE   ? 2
           : def->pattern == CN_FRACTURE_SITES ? def->site_count
                                               : def->cell_count;
}

// Takes one or more fragments that have facets.
void sites_choose(const Fragments *fragments, const FractureDef *def, Precise *sites) PER_DIMENSION(sites_choose);
