// Chains take the general search.
#pragma once

#include "geometry/probe/ball.h"
#include "world/queries/inquiry.h"

// NOLINTNEXTLINE(readability-non-const-parameter): it has the form of the 3D function.
static inline Verdict ball_cast_mesh(const Ball *ball, const Shape *shape, Inquiry *inquiry, Impact *impact,
                                     uint32_t *part) {
    (void)ball, (void)shape, (void)inquiry, (void)impact, (void)part;
    return BALL_UNDECIDED;
}
