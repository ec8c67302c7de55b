// The contact between a plane and a convex shape.
#pragma once

#include "geometry/touch.h"

// A Toucher for an `a` that is a plane. It needs no context.
float touch_plane(const void *context, const Approach *approach, TouchCache *cache, Patch *patch)
    PER_DIMENSION(touch_plane);
