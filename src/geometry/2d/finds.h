// Collects what a shape finds on any number of segments, and boils it down to a few patches.
#pragma once

#include "geometry/2d/edge.h"
#include "geometry/collide.h"

enum { MAX_FINDS = 32 };

// From the most to the least trusted.
typedef enum FindKind {
    FIND_FACE,   // The shape's lowest point is over the segment.
    FIND_CORNER, // The shape is nearest to a real corner or end.
    FIND_PART,   // Only a part of the shape, and not its lowest, is over the segment.
} FindKind;

typedef struct Find {
    Patch
        patch; // Its points are on the shape's core, which does not move when normals are merged. The deepest is first.
    Edge edge; // The segment, unless finds have been merged.
    uint64_t material;
    float weight; // Of its normal in a merged one.
    FindKind kind;
    bool is_merged;
    bool is_shield; // The whole shape is in front of its plane, or nearly.
} Find;

typedef struct Finds {
    const Approach *approach; // In the frame of the finds.
    Vec origin;               // Of that frame, in the line's.
    Vec centre;               // The shape's.
    uint32_t count;
    Find items[MAX_FINDS];
} Finds;

// If there is no room it first merges, and if need be drops the shallowest.
void finds_add(Finds *finds, const Find *find) PER_DIMENSION(finds_add);

// Writes at most MAX_PATCHES, deepest first and in the line's frame, and returns how many.
uint32_t finds_finish(Finds *finds, Patch *patches) PER_DIMENSION(finds_finish);
