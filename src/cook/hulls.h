// The hulls that a decomposition ends with, in either dimension, and the compound of them.
#pragma once

#include "cook/settings.h"
#include "cook/workshop.h"
#include "geometry/hull_build.h"

// How many pieces are cut, before they are merged.
static inline uint32_t pieces_for(uint32_t max_hulls) { return max_hulls == 1 ? 1 : 2 * max_hulls + 8; }

typedef struct Hulls {
    Geometry *each[MOST_HULLS];
    uint32_t count, vertex_count;
    double volume;
    double excess, shortfall; // The greatest.
} Hulls;

// Takes over the reference.
static inline void hulls_add(Hulls *hulls, Geometry *hull, double excess, double shortfall) {
    hulls->each[hulls->count++] = hull;
    hulls->vertex_count += hull_vertex_count((const Hull *)hull);
    hulls->volume += ((const Hull *)hull)->solid.volume;
    hulls->excess = greater(hulls->excess, excess);
    hulls->shortfall = greater(hulls->shortfall, shortfall);
}

// Makes the compound if all has gone well so far, and lets go of the hulls in any case.
static inline cn_status hulls_finish(Workshop *shop, const Hulls *hulls, cn_status status, Geometry **compound,
                                     cn_error *error) {
    Buffer buffer = {0};
    CN(child_def) *children = status == CN_OK ? workshop_grow(shop, &buffer, hulls->count + 1, sizeof *children) : NULL;
    for (uint32_t i = 0; children && i < hulls->count; ++i) {
        children[i] = CN(child_defaults)();
        children[i].shape = CN(hull)(hulls->each[i]);
    }
    if (status == CN_OK)
        status = children ? CN(compound_create)(children, hulls->count, &shop->memory.allocator, compound, error)
                          : FAIL_MEMORY(error);
    for (uint32_t i = 0; i < hulls->count; ++i)
        CN(geometry_release)(hulls->each[i]);
    buffer_release(&shop->memory, &buffer);
    return status;
}
