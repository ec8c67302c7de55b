// Finds the contact points between two features, by laying one over the other as seen along the normal.
#pragma once

#include "geometry/3d/touch/feature.h"

enum { OVERLAY_POINTS = 64 };

// The caller sets the members down to `is_on_face`.
typedef struct Overlay {
    const CorePair *pair;
    Quad normal;
    float separation, reach; // No point is given less than the first, or kept unless it is under the second.
    bool is_on_face;         // The normal is one feature's own.

    float deepest; // Of all the points met, kept or not; or FLT_MAX.
    uint32_t count;
    Quad points[OVERLAY_POINTS + 1]; // On b's surface, as in points.h. There is always room for one more.
} Overlay;

void overlay_features(Overlay *overlay, const Feature *of_a, const Feature *of_b) PER_DIMENSION(overlay_features);
