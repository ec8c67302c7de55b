// The faces of hulls and facets in 2D.
#pragma once

#include "geometry/3d/precise.h"
#include "geometry/convex.h"

static inline uint32_t hull_face_count(const Hull *hull) { return hull->polygon.count; }
static inline Vec hull_face_normal(const Hull *hull, uint32_t face) { return hull->polygon.normals[face]; }

static inline float hull_face_offset(const Hull *hull, uint32_t face) {
    return vec_dot(hull->polygon.normals[face], hull->polygon.vertices[face]);
}

static inline Precise facet_cross(const Vec *corners) {
    return precise_cross(precise_between(corners[0], corners[1]), (Precise){0, 0, 1});
}
