// How much of a shape is under a surface, and within the sides of what holds the water.
#pragma once

#include "geometry/shape.h"

// All p with normal . p <= offset. The normal has unit length.
typedef struct HalfSpace {
    Vec normal;
    float offset;
} HalfSpace;

// A surface, and the sides of a box.
enum { MAX_HALF_SPACES = 1 + 2 * DIMENSION };

typedef struct Immersion {
    float volume; // Area in 2D.
    Vec centre;   // Zero if the volume is.
} Immersion;

// The part of a shape that is in all the half spaces, of which the first is the surface. They, the pose and the result
// are in one frame, whose origin should be near the shape. A compound's children count in full where they overlap, as
// they do in shape_solid, which is just what a shape that is wholly inside gives.
//
// What has flat faces is exact. What is round is within about 0.1% of its whole volume under the surface, and the other
// planes share that out to within 1%, in parts that add up.
Immersion shape_immersion(const Shape *shape, Transform pose, const HalfSpace *spaces, uint32_t count)
    PER_DIMENSION(shape_immersion);

// The same for a grid, in its own frame.
Immersion grid_immersion(const Shape *shape, const HalfSpace *spaces, uint32_t count) PER_DIMENSION(grid_immersion);
