// What a core turns towards the other in a pair that has a taper or a drum: a line, a disc or a polygon.
#pragma once

#include "geometry/3d/touch/core.h"

typedef enum FeatureKind { FEATURE_LINE, FEATURE_DISC, FEATURE_POLYGON } FeatureKind;

// A straight line in a core's surface.
typedef struct Line {
    Quad ends[2];
    float bends[2]; // The radius of the core's curve across the line, at each end.
} Line;

// In the pair's frame. Only the members of its kind are set.
typedef struct Feature {
    FeatureKind kind;
    bool is_of_b;
    Quad top;    // The core's farthest point.
    Quad normal; // Of a disc or a polygon.

    Line line;

    Quad centre; // Of a disc.
    Quad spoke;  // A unit vector in it that turns with the drum.
    float radius;

    Face face;
    uint32_t vertex; // A polygon's `top`. It is also read, as where to start looking.
} Feature;

// What a turns up a unit normal, and what b turns down it.
void feature_of_a(const CorePair *pair, Quad normal, Feature *feature) PER_DIMENSION(feature_of_a);
void feature_of_b(const CorePair *pair, Quad normal, Feature *feature) PER_DIMENSION(feature_of_b);

// The edge at a polygon's top that is the most nearly square to the normal.
Line feature_edge(const CorePair *pair, const Feature *polygon, Quad normal) PER_DIMENSION(feature_edge);

enum { RIM_POINTS = 16 };

// Writes `count` points evenly round a disc's rim: 8 or RIM_POINTS. The first is the farthest in a unit direction,
// where the load is. If the disc is all but square to that they keep their places on the drum, and so stay steady.
void feature_rim(const Feature *disc, Quad direction, float slop, uint32_t count, Quad *points)
    PER_DIMENSION(feature_rim);

// For a curved b: its lowest point along a direction of any length, and the corners of what it turns down a unit
// normal, of which there are 2 or RIM_POINTS.
Quad curved_lowest_b(const CorePair *pair, Quad direction) PER_DIMENSION(curved_lowest_b);
uint32_t curved_outline_b(const CorePair *pair, Quad normal, float slop, Quad *corners) PER_DIMENSION(curved_outline_b);

// The lowest point of any b's core along a direction. `vertex` is where to start, and gets a polytope's vertex there.
ALWAYS_INLINE Quad pair_lowest_point_b(const CorePair *pair, Quad direction, uint32_t *vertex) {
    if (__builtin_expect(core_is_curved(&pair->b), 0))
        return curved_lowest_b(pair, direction);
    *vertex = pair_lowest_b(pair, direction, *vertex);
    return pair_vertex_b(pair, *vertex);
}
