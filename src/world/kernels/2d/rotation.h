// Turning bodies in 2D.
#pragma once

#include "base/lanes_angles.h"
#include "world/kernels/rows.h"

typedef struct WPose {
    WFrame frame;
    WFloat angle;
} WPose;

typedef struct WRotor {
    WFloat inverse_moment;
} WRotor;

// Whether turning can change a body's spin, or depend on the order of the turns.
enum { TUMBLES = false };

ALWAYS_INLINE WInertia inverse_inertia(const WRotor *rotor, WRot rotation) {
    (void)rotation;
    return rotor->inverse_moment;
}

// For an angle in [-pi, pi]: Taylor series for half of it, and then the double-angle formulas.
ALWAYS_INLINE WRot rotation_by(WFloat angle) {
    WFloat x = 0.5f * angle, s = x * x;
    WFloat sine =
        x + x * s *
                (-1.f / 6 + s * (1.f / 120 + s * (-1.f / 5040 + s * (1.f / 362880 + s * (-1.f / 39916800 +
                                                                                         s * (1.f / 6227020800.f))))));
    WFloat cosine =
        1.0f + s * (-1.f / 2 + s * (1.f / 24 + s * (-1.f / 720 +
                                                    s * (1.f / 40320 + s * (-1.f / 3628800 + s * (1.f / 479001600))))));
    return (WRot){(cosine - sine) * (cosine + sine), 2.0f * sine * cosine};
}

// Turns a pose by the sum of its substeps' turns. Nothing in 2D changes the spin as it does so.
ALWAYS_INLINE void turn_body(WPose *pose, const WRotor *rotor, WSpin turn, const WSpin *spin) {
    (void)rotor, (void)spin;
    WFloat angle = pose->angle + turn;
    // A whole turn is in two parts, of which the first is short.
    WFloat turns = w_keep(w_less(w_splat(PI), w_abs(angle)), w_round(angle * (0.5f / PI)));
    pose->angle = w_clamp((angle - turns * 6.28125f) - turns * 1.9353071795864769e-3f, w_splat(-PI), w_splat(PI));
    pose->frame.rotation = rotation_by(pose->angle);
}

ALWAYS_INLINE WSpin spin_lead(const WRotor *rotor, WRot rotation, WSpin spin, float seconds) {
    (void)rotor, (void)rotation, (void)spin, (void)seconds;
    return w_zero();
}
