// Angles in lanes.
#pragma once

#include "base/lanes.h"
#include "base/maths.h"

// Adding 1.5 * 2^23 leaves no bits for a fraction. Good below 2^22.
ALWAYS_INLINE WFloat w_round(WFloat a) { return (a + 0x1.8p23f) - 0x1.8p23f; }

// Within a few units in the last place. Symmetry, and then atan(t) = pi/4 + atan((t - 1) / (t + 1)), bring the
// argument of the Taylor series under 0.415.
ALWAYS_INLINE WFloat w_atan2(WFloat y, WFloat x) {
    WFloat across = w_abs(x), up = w_abs(y), low = w_min(across, up), high = w_max(w_max(across, up), w_splat(FLT_MIN));
    WMask far = w_less(0.41421356f * high, low);
    WFloat t = w_select(far, low - high, low) / w_select(far, low + high, high), s = t * t, f = s * s;
    WFloat series = (-1.f / 3 + s * (1.f / 5)) +
                    f * ((-1.f / 7 + s * (1.f / 9)) + f * ((-1.f / 11 + s * (1.f / 13)) + f * (-1.f / 15)));
    WFloat angle = w_keep(far, w_splat(PI / 4)) + (t + t * s * series);
    angle = w_select(w_less(across, up), PI / 2 - angle, angle);
    angle = w_select(w_less(x, w_zero()), PI - angle, angle);
    return w_select(w_less(y, w_zero()), -angle, angle);
}
