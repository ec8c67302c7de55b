// Chains.
#include "geometry/parts.h"
#include "geometry/surface.h"

const Assembly mesh_assembly = {0};

uint32_t collide_surface(const Approach *approach, Patch *patches, float *clearance) {
    (void)approach, (void)patches;
    *clearance = 0;
    return 0;
}

float sweep_surface(const Shape *surface, const Passage *passage, float limit) {
    (void)surface, (void)passage;
    return limit;
}
