// The routine for each kind of convex pair. Each keeps touch_convex's contract.
#pragma once

#include "geometry/3d/touch/core.h"

float touch_spheres(const Approach *approach, Patch *patch) PER_DIMENSION(touch_spheres);
float touch_sphere_capsule(const Approach *approach, Patch *patch) PER_DIMENSION(touch_sphere_capsule);
float touch_capsule_sphere(const Approach *approach, Patch *patch) PER_DIMENSION(touch_capsule_sphere);
float touch_capsules(const Approach *approach, Patch *patch) PER_DIMENSION(touch_capsules);
float touch_box_sphere(const Approach *approach, Patch *patch) PER_DIMENSION(touch_box_sphere);
float touch_curved_sphere(const Approach *approach, Patch *patch) PER_DIMENSION(touch_curved_sphere);
float touch_boxes(const Approach *approach, TouchCache *cache, Patch *patch) PER_DIMENSION(touch_boxes);

// `a` is not a ball or a capsule, and `b` is anything convex.
float touch_cores(const Approach *approach, TouchCache *cache, Patch *patch) PER_DIMENSION(touch_cores);
float touch_core_pair(const CorePair *pair, TouchCache *cache, Patch *patch) PER_DIMENSION(touch_core_pair);

// One core or both are a taper or a drum.
float touch_curved(const CorePair *pair, TouchCache *cache, Patch *patch) PER_DIMENSION(touch_curved);

// Heights over a face mean little when it is nearly edge-on, or between rounded shapes when it is even oblique.
#define STEEP_COSINE 0.05f
#define OBLIQUE_COSINE 0.9f
static inline float least_cosine(float radii) { return radii > 0 ? OBLIQUE_COSINE : STEEP_COSINE; }

// Segments count as side by side within 11 degrees.
#define PARALLEL_COSINE 0.98f

typedef struct Rod {
    Quad start, end;
    float radius;
} Rod;

// The patch has the one point where two rods are nearest. If they lie side by side it gets the ends of that stretch,
// and keeps its own point only if that is deeper.
void patch_add_rod_ends(const Approach *approach, const Rod *a, const Rod *b, Patch *patch)
    PER_DIMENSION(patch_add_rod_ends);
