// A convex polytope, laid out for support searches, climbing and clipping.
#pragma once

#include "geometry/shape.h"

// A face is flat and convex. Its corners are corners[first] onwards, counter-clockwise from outside.
typedef struct HullFace {
    Vec normal;
    float offset; // normal . p for p on the face. No vertex is farther out.
    uint32_t first, count;
} HullFace;

// One edge that leaves a vertex, and the face on its left as seen from outside. A created hull lists a vertex's
// spokes counter-clockwise.
typedef struct HullSpoke {
    uint16_t vertex, face;
} HullSpoke;

// Pointers only, so that a box or a triangle can be given the same form on the stack.
typedef struct Polytope {
    const Vec *vertices;
    const float *x, *y, *z; // The vertices again, padded to a multiple of MAX_LANES with copies of the first.
    const HullFace *faces;
    const uint16_t *corners;
    const uint32_t *first_spoke; // Vertex v has spokes[first_spoke[v]] up to spokes[first_spoke[v + 1]].
    const HullSpoke *spokes;
    uint32_t vertex_count, face_count;
} Polytope;

typedef struct Hull {
    Geometry geometry;
    Polytope polytope;
    Solid solid;
    float outer_radius; // Of the smallest ball about the solid's centre that holds every vertex.
    float size;         // The largest coordinate, whatever its sign.
    const uint32_t *triangles;
    uint32_t triangle_count;
} Hull;

static inline const Hull *shape_hull(const Shape *shape) { return (const Hull *)shape->geometry; }
static inline const Vec *hull_vertices(const Hull *hull) { return hull->polytope.vertices; }
static inline uint32_t hull_vertex_count(const Hull *hull) { return hull->polytope.vertex_count; }

// The greatest direction . vertex.
float polytope_height(const Polytope *polytope, Vec direction) PER_DIMENSION(polytope_height);
