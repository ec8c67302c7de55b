// A straight line between two points.
#pragma once

#include "base/algebra.h"

// One of a core runs counter-clockwise round it.
typedef struct Edge {
    Vec start, end;
} Edge;

static inline Vec left_of(Vec v) { return (Vec){-v.y, v.x}; }

ALWAYS_INLINE Edge edge_transform(Transform pose, Edge edge) {
    return (Edge){transform_apply(pose, edge.start), transform_apply(pose, edge.end)};
}

// Measured from the nearer end, which is then exact.
static inline Vec nearest_on_edge(Edge edge, Vec point) {
    Vec run = vec_sub(edge.end, edge.start);
    float after_start = vec_dot(vec_sub(point, edge.start), run), before_end = vec_dot(vec_sub(edge.end, point), run);
    if (after_start <= 0)
        return edge.start;
    if (before_end <= 0)
        return edge.end;
    float square = after_start + before_end;
    return after_start < before_end ? vec_add_scaled(edge.start, run, after_start / square)
                                    : vec_add_scaled(edge.end, run, -before_end / square);
}
