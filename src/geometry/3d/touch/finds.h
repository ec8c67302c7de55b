// Collects what a shape finds on any number of triangles, and boils it down to a few patches.
#pragma once

#include "geometry/3d/touch/triangle.h"

enum { MAX_FINDS = 32 };

// From the most to the least trusted.
typedef enum FindKind {
    FIND_FACE, // The shape's lowest point is over the triangle.
    FIND_RIM,  // The shape is nearest to a real edge or corner.
    FIND_PART, // Only a part of the shape, and not its lowest, is over the triangle.
} FindKind;

typedef struct Find {
    Patch patch; // Its points are on the shape's core, which does not move when normals are merged.
    FindKind kind;
    uint32_t triangle; // NONE once finds have been merged. The patch keeps the number of the deepest.
    uint64_t material;
    float deepest;
    float weight;   // Of its normal in a merged one.
    bool is_shield; // The whole shape is in front of its plane, or nearly.
} Find;

typedef struct Finds {
    const Approach *approach; // In the frame of the finds.
    Surface surface;
    Quad origin; // Of the finds' frame, in the surface's.
    Quad centre; // The shape's.
    uint32_t count;
    Find items[MAX_FINDS];
} Finds;

// Makes room, by merging and if need be by dropping the shallowest.
void finds_compact(Finds *finds) PER_DIMENSION(finds_compact);

// Writes at most MAX_PATCHES, deepest first and in the surface's frame, and returns how many.
uint32_t finds_finish(Finds *finds, Patch *patches) PER_DIMENSION(finds_finish);

// The place for the next find, which counts once `count` is raised.
static inline Find *finds_next(Finds *finds) {
    if (finds->count == MAX_FINDS)
        finds_compact(finds);
    return &finds->items[finds->count];
}
