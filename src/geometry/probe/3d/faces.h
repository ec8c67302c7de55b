// The faces of hulls and facets in 3D.
#pragma once

#include "geometry/3d/precise.h"
#include "geometry/convex.h"

static inline uint32_t hull_face_count(const Hull *hull) { return hull->polytope.face_count; }
static inline Vec hull_face_normal(const Hull *hull, uint32_t face) { return hull->polytope.faces[face].normal; }
static inline float hull_face_offset(const Hull *hull, uint32_t face) { return hull->polytope.faces[face].offset; }

static inline Precise facet_cross(const Vec *corners) {
    return precise_cross(precise_between(corners[0], corners[1]), precise_between(corners[0], corners[2]));
}
