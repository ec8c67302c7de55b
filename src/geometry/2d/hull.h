// A convex polygon, laid out for support searches and clipping.
#pragma once

#include "geometry/shape.h"

// Pointers only, so that a box or a segment can be given the same form on the stack.
typedef struct Polygon {
    const Vec *vertices; // Counter-clockwise.
    const Vec *normals;  // normals[i] is the outward unit normal of the edge from vertex i to vertex i + 1.
    uint32_t count;
} Polygon;

typedef struct Hull {
    Geometry geometry;
    Polygon polygon;
    Solid solid;
    float outer_radius; // Of the smallest ball about the solid's centre that holds every vertex.
} Hull;

static inline const Hull *shape_hull(const Shape *shape) { return (const Hull *)shape->geometry; }
static inline const Vec *hull_vertices(const Hull *hull) { return hull->polygon.vertices; }
static inline uint32_t hull_vertex_count(const Hull *hull) { return hull->polygon.count; }
