// The routine for each kind of convex pair. Each keeps touch_convex's contract.
#pragma once

#include "geometry/3d/touch/core.h"

float touch_spheres(const Approach *approach, Patch *patch) PER_DIMENSION(touch_spheres);
float touch_sphere_capsule(const Approach *approach, Patch *patch) PER_DIMENSION(touch_sphere_capsule);
float touch_capsule_sphere(const Approach *approach, Patch *patch) PER_DIMENSION(touch_capsule_sphere);
float touch_capsules(const Approach *approach, Patch *patch) PER_DIMENSION(touch_capsules);
float touch_box_sphere(const Approach *approach, Patch *patch) PER_DIMENSION(touch_box_sphere);
float touch_boxes(const Approach *approach, TouchCache *cache, Patch *patch) PER_DIMENSION(touch_boxes);

// `a` is a box or a hull, and `b` is anything convex.
float touch_cores(const Approach *approach, TouchCache *cache, Patch *patch) PER_DIMENSION(touch_cores);
float touch_core_pair(const CorePair *pair, TouchCache *cache, Patch *patch) PER_DIMENSION(touch_core_pair);

typedef struct Rod {
    Vec start, end;
    float radius;
} Rod;

// Gives the patch, which has its normal, the ends of the stretch where two rods lie side by side, and the point where
// they are nearest if that is deeper. Rods that are far from parallel get only that one.
void patch_between_rods(const Approach *approach, const Rod *a, const Rod *b, PatchPoint nearest, Patch *patch)
    PER_DIMENSION(patch_between_rods);
