// The turning rows of a joint in 3D. A relative rotation is a twist about X, and then a swing that tips X over.
#pragma once

#include "base/lanes_angles.h"
#include "world/kernels/joints/linkage.h"

// A frame's axes in the world.
typedef struct WAxes {
    union {
        WVec lines[3];
        WSpin turns[3];
    };
} WAxes;

ALWAYS_INLINE WAxes axes_of(WRot frame) {
    WBasis basis = wrot_to_basis(frame);
    return (WAxes){.lines = {basis.x, basis.y, basis.z}};
}

ALWAYS_INLINE WSpin axes_spin(const WAxes *axes, WSpin local) {
    return wvec_add_scaled(wvec_add_scaled(wvec_scale(axes->turns[0], local.x), axes->turns[1], local.y),
                           axes->turns[2], local.z);
}

ALWAYS_INLINE WFloat sign_of(WFloat a) { return w_select(w_less(a, w_zero()), w_splat(-1), w_splat(1)); }

// The shortest turn that gives a rotation.
ALWAYS_INLINE WSpin wrot_to_turn(WRot q) {
    WVec axis = {q.x, q.y, q.z};
    WFloat sine = w_max(wvec_length(axis), w_splat(1e-12f));
    return wvec_scale(axis, sign_of(q.w) * 2.0f * w_atan2(sine, w_abs(q.w)) / sine);
}

// The twist and the two parts of the swing's rotation vector. With n the swing's axis, f its angle and m = X x n, the
// swing grows along n at w . n and across it at w . (f X + f cot(f) m), and the twist at w . (X - tan(f / 2) m).
// Near a swing of half a turn these have no bound, and are cut off.
ALWAYS_INLINE void swing_twist_rows(JointRow *rows, const WAxes *axes, WRot q) {
    WFloat cosine = w_sqrt(q.w * q.w + q.x * q.x), sine = w_sqrt(q.y * q.y + q.z * q.z);
    WFloat n_y = q.w * q.y - q.x * q.z, n_z = q.w * q.z + q.x * q.y, both = sine * cosine;
    WMask swings = w_less(w_splat(1e-12f), both);
    n_y = w_select(swings, n_y / both, w_splat(1));
    n_z = w_keep(swings, n_z / both);
    WFloat angle = 2.0f * w_atan2(sine, cosine), tangent = sine / w_max(cosine, w_splat(0.05f));
    WFloat ratio = w_select(swings, 0.5f * angle * (1.0f - tangent * tangent) / tangent, w_splat(1));

    WVec x = axes->turns[0], n = wvec_add_scaled(wvec_scale(axes->turns[1], n_y), axes->turns[2], n_z);
    WVec m = wvec_sub_scaled(wvec_scale(axes->turns[2], n_y), axes->turns[1], n_z);
    WVec across = wvec_add_scaled(wvec_scale(x, angle), m, ratio);
    rows[0].arm_b = wvec_sub_scaled(x, m, tangent);
    rows[1].arm_b = wvec_sub_scaled(wvec_scale(n, n_y), across, n_z);
    rows[2].arm_b = wvec_add_scaled(wvec_scale(n, n_z), across, n_y);
    rows[0].position = 2.0f * w_atan2(sign_of(q.w) * q.x, w_abs(q.w));
    rows[1].position = angle * n_y;
    rows[2].position = angle * n_z;
}

// As arc_of for a shaft's tip, and as a spin. Here the spin is the mean that is wanted and not the one to start with,
// which changes the last term.
ALWAYS_INLINE WSpin shaft_arc(WSpin spin, WSpin shaft, WFloat scale, float substep) {
    WVec velocity = wvec_cross(spin, shaft);
    WFloat square = wvec_dot(spin, spin) * substep;
    WVec arc = wvec_add_scaled(wvec_cross(spin, velocity), velocity, square * (1.f / 6));
    return wvec_scale(wvec_cross(shaft, arc), scale * substep / (2.0f + (0.25f * substep) * square));
}

ALWAYS_INLINE WVec to_unit(WVec a, WFloat *scale) {
    *scale = 1.0f / w_max(wvec_length(a), w_splat(1e-6f));
    return wvec_scale(a, *scale);
}

// In lanes that have limits, the rows become the twist, the cone's normal and what is left. A limit then shares its row
// with the springs and motors that press on it, which is what lets it always win.
//
// The cone is an ellipse round the swing's rotation vector, and the row measures to its tangent in that direction.
ALWAYS_INLINE void follow_limits(JointRow *rows, Ball *ball, const WAxes *axes, WRot relative) {
    WMask limited = w_positive(ball->aim.limited);
    if (!w_any(limited))
        return;
    JointRow parts[3];
    swing_twist_rows(parts, axes, relative);
    const WFloat *inverse = ball->aim.inverse_swing;
    WFloat y = parts[1].position * inverse[0], z = parts[2].position * inverse[1], size = w_sqrt(y * y + z * z);
    WMask has_side = w_less(w_splat(1e-6f), size), y_is_tighter = w_less_equal(inverse[1], inverse[0]);
    WFloat least = w_splat(1e-6f);
    WFloat slope_y = w_select(has_side, y / size * inverse[0], w_keep(y_is_tighter, w_max(inverse[0], least)));
    WFloat slope_z = w_select(has_side, z / size * inverse[1], w_keep(~y_is_tighter, inverse[1]));
    WFloat run = 1.0f / w_sqrt(slope_y * slope_y + slope_z * slope_z), unused;

    WVec twist = to_unit(parts[0].arm_b, &ball->scales[0]);
    WVec cone = to_unit(wvec_add_scaled(wvec_scale(parts[1].arm_b, slope_y * run), parts[2].arm_b, slope_z * run),
                        &ball->scales[1]);
    WFloat turned = parts[0].position - ball->aim.twist_middle;
    ball->readings[0] = turned - w_round(turned * (0.5f / PI)) * (2 * PI);
    ball->readings[1] = (size - 1.0f) * run;
    rows[0].arm_b = wvec_select(limited, twist, rows[0].arm_b);
    rows[1].arm_b = wvec_select(limited, cone, rows[1].arm_b);
    rows[2].arm_b = wvec_select(limited, to_unit(wvec_cross(twist, cone), &unused), rows[2].arm_b);
}

// The angle of a line about a frame's X, and its gradient by the line.
ALWAYS_INLINE WFloat azimuth(WRot frame, WVec line, WVec *slope) {
    WAxes axes = axes_of(frame);
    WFloat y = wvec_dot(axes.lines[1], line), z = wvec_dot(axes.lines[2], line);
    *slope = wvec_scale(wvec_cross(axes.lines[0], line), 1.0f / w_max(y * y + z * z, w_splat(1e-8f)));
    return w_atan2(z, y);
}
