// Turning bodies in 3D, with their angular momentum kept.
#pragma once

#include "world/kernels/rows.h"

typedef struct WPose {
    WFrame frame;
} WPose;

typedef struct WRotor {
    WRot frame;
    WVec inverse_moments, freedom;
} WRotor;

// Whether turning can change a body's spin, or depend on the order of the turns.
enum { TUMBLES = true };

ALWAYS_INLINE WInertia add_outer_product(WInertia sum, WVec a, WFloat weight) {
    WVec b = wvec_scale(a, weight);
    return (WInertia){sum.xx + a.x * b.x, sum.yy + a.y * b.y, sum.zz + a.z * b.z,
                      sum.xy + a.x * b.y, sum.xz + a.x * b.z, sum.yz + a.y * b.z};
}

ALWAYS_INLINE WMask is_locked(const WRotor *rotor) {
    return ~w_positive(rotor->freedom.x * rotor->freedom.y * rotor->freedom.z);
}

// A lock answers any impulse with the one that keeps its axis still, which leaves the Schur complement.
ALWAYS_INLINE WInertia lock_axis(WInertia inverse, WVec column, WFloat diagonal, WFloat freedom) {
    WVec ratios = wvec_scale(column, w_reciprocal(diagonal) * (freedom - 1.0f));
    return (WInertia){inverse.xx + ratios.x * column.x, inverse.yy + ratios.y * column.y,
                      inverse.zz + ratios.z * column.z, inverse.xy + ratios.x * column.y,
                      inverse.xz + ratios.x * column.z, inverse.yz + ratios.y * column.z};
}

// In world axes.
ALWAYS_INLINE WInertia inverse_inertia(const WRotor *rotor, WRot rotation) {
    WBasis axes = wrot_to_basis(wrot_mul(rotation, rotor->frame));
    WInertia w = {w_zero(), w_zero(), w_zero(), w_zero(), w_zero(), w_zero()};
    w = add_outer_product(w, axes.x, rotor->inverse_moments.x);
    w = add_outer_product(w, axes.y, rotor->inverse_moments.y);
    w = add_outer_product(w, axes.z, rotor->inverse_moments.z);
    if (!w_any(is_locked(rotor)))
        return w;
    WVec may = rotor->freedom;
    w = lock_axis(w, (WVec){w.xx, w.xy, w.xz}, w.xx, may.x);
    w = lock_axis(w, (WVec){w.xy, w.yy, w.yz}, w.yy, may.y);
    w = lock_axis(w, (WVec){w.xz, w.yz, w.zz}, w.zz, may.z);
    return (WInertia){w.xx * may.x,         w.yy * may.y,         w.zz * may.z,
                      w.xy * may.x * may.y, w.xz * may.x * may.z, w.yz * may.y * may.z};
}

// The series below are good to a float's precision up to this angle.
#define LONGEST_TURN 0.5f
enum { MOST_TURN_PARTS = 4096 };

// cos(a / 2) and sin(a / 2) / a, from a squared.
ALWAYS_INLINE WFloat half_cosine(WFloat s) { return 1.0f + s * (-1.f / 8 + s * (1.f / 384 + s * (-1.f / 46080))); }
ALWAYS_INLINE WFloat half_sine_ratio(WFloat s) { return 0.5f + s * (-1.f / 48 + s * (1.f / 3840)); }

// The turn so far and the angular momentum, both in the principal axes.
typedef struct Tumble {
    WRot turn;
    WVec momentum;
} Tumble;

// Turns the body about one of its axes, and so the momentum the other way. p and q are the next two axes.
ALWAYS_INLINE void turn_about(WFloat angle, WFloat *turn_axis, WFloat *turn_p, WFloat *turn_q, WFloat *turn_w,
                              WFloat *momentum_p, WFloat *momentum_q) {
    WFloat c = half_cosine(angle * angle), s = angle * half_sine_ratio(angle * angle);
    WFloat axis = *turn_axis, p = *turn_p, q = *turn_q, w = *turn_w;
    *turn_axis = c * axis + s * w;
    *turn_p = c * p + s * q;
    *turn_q = c * q - s * p;
    *turn_w = c * w - s * axis;
    WFloat cosine = 1.0f - 2.0f * s * s, sine = 2.0f * s * c;
    p = *momentum_p, q = *momentum_q;
    *momentum_p = cosine * p + sine * q;
    *momentum_q = cosine * q - sine * p;
}

// The kinetic energy is that of a ball plus a term for each axis, and each part alone gives a steady turn. Composing
// them symmetrically keeps the momentum exactly and the energy near (McLachlan's splitting of the free rigid body).
// The ball is the one with the middle moment, which makes it exact for a body with two moments equal. That moment
// is the unit here, and `excess` is how far each inverse moment is from one.
ALWAYS_INLINE void tumble(Tumble *t, WVec excess, WFloat part, bool uneven) {
    WRot *r = &t->turn;
    WVec *m = &t->momentum;
    WVec steady = wvec_scale(*m, part);
    WFloat square = wvec_dot(steady, steady), half = 0.5f * part;
    steady = wvec_scale(steady, half_sine_ratio(square));
    *r = wrot_mul(*r, (WRot){steady.x, steady.y, steady.z, half_cosine(square)});
    if (!uneven)
        return;
    turn_about(excess.x * m->x * half, &r->x, &r->y, &r->z, &r->w, &m->y, &m->z);
    turn_about(excess.y * m->y * half, &r->y, &r->z, &r->x, &r->w, &m->z, &m->x);
    turn_about(excess.z * m->z * part, &r->z, &r->x, &r->y, &r->w, &m->x, &m->y);
    turn_about(excess.y * m->y * half, &r->y, &r->z, &r->x, &r->w, &m->z, &m->x);
    turn_about(excess.x * m->x * half, &r->x, &r->y, &r->z, &r->w, &m->y, &m->z);
}

// The spin that keeps the angular momentum through a turn. After an impulse late in the step the turn was not about
// that momentum, and keeping it could wind a slender body up about its length. Where energy would grow, the spin is
// carried round with the body instead.
ALWAYS_INLINE WSpin spin_after(WSpin spin, WRot axes, WRot turn, WVec inverse_moments, WVec moments, WVec excess) {
    WVec local = wrot_unapply(axes, spin), before = wvec_mul(local, moments), after = wrot_unapply(turn, before);
    WVec change = wvec_sub(wrot_apply(turn, wvec_mul(excess, after)), wvec_mul(excess, before));
    WMask gains = w_less(1.02f * wvec_dot(before, local), wvec_dot(after, wvec_mul(after, inverse_moments))) &
                  w_positive(wvec_largest(excess));
    change = wvec_select(gains, wvec_sub(wrot_apply(turn, local), local), change);
    return wvec_add(spin, wrot_apply(axes, change));
}

// A spin about the axis of greatest moment wobbles at the root of this product times its own rate, given inverse
// moments whose middle one is 1. No real body has it over 1. A stated inertia may, and would outrun the series above.
ALWAYS_INLINE WMask is_unreal(WVec inverse) {
    WFloat least = w_min(inverse.x, w_min(inverse.y, inverse.z));
    return w_less(w_splat(4), (wvec_largest(inverse) - least) * (1.0f - least));
}

ALWAYS_INLINE WVec relative_inverse_moments(const WRotor *rotor) {
    WVec inverse = rotor->inverse_moments;
    WFloat middle = w_max(w_min(inverse.x, inverse.y), w_min(w_max(inverse.x, inverse.y), inverse.z));
    return (WVec){inverse.x / middle, inverse.y / middle, inverse.z / middle};
}

ALWAYS_INLINE WMask turns_as_ball(const WRotor *rotor) {
    return is_locked(rotor) | is_unreal(relative_inverse_moments(rotor));
}

// Turns a pose as a free body would in the step whose mean spin gives `turn`. The solver holds the inertia still, so
// this is where a spin that is not about a principal axis changes. A body with a lock or an unreal inertia turns as
// a ball does.
ALWAYS_INLINE void turn_body(WPose *pose, const WRotor *rotor, WSpin turn, WSpin *spin) {
    WVec inverse = wvec_select(turns_as_ball(rotor), wvec_all(w_splat(1)), relative_inverse_moments(rotor));
    WVec moments = {1.0f / inverse.x, 1.0f / inverse.y, 1.0f / inverse.z},
         excess = wvec_sub(inverse, wvec_all(w_splat(1)));
    bool uneven = w_any(w_positive(wvec_largest(excess)));

    WRot axes = wrot_mul(pose->frame.rotation, rotor->frame);
    Tumble state = {{w_zero(), w_zero(), w_zero(), w_splat(1)}, wvec_mul(wrot_unapply(axes, turn), moments)};
    WFloat left = w_splat(1);
    for (int i = 0; i < MOST_TURN_PARTS && w_any(w_positive(left)); ++i) {
        WFloat angle = w_max(wvec_length(state.momentum), wvec_largest(wvec_mul(excess, state.momentum)));
        WFloat part = w_min(left, LONGEST_TURN / w_max(angle, w_splat(LONGEST_TURN)));
        tumble(&state, excess, part, uneven);
        left -= part;
    }
    if (uneven)
        *spin = spin_after(*spin, axes, state.turn, inverse, moments, excess);

    WVec axis = wrot_apply(rotor->frame, (WVec){state.turn.x, state.turn.y, state.turn.z});
    WRot q = wrot_mul(pose->frame.rotation, (WRot){axis.x, axis.y, axis.z, state.turn.w});
    WFloat scale = 1.0f / w_sqrt((q.x * q.x + q.y * q.y) + (q.z * q.z + q.w * q.w));
    pose->frame.rotation =
        wrot_select(w_positive(wvec_largest(turn)), (WRot){q.x * scale, q.y * scale, q.z * scale, q.w * scale},
                    pose->frame.rotation);
}

// A tumbling body does not turn at the spin that it starts with. This is what it must start short by to turn at `spin`
// for that long: Euler's equations to third order in the time, with the Magnus term. The divisor keeps it bounded, and
// errs on the side that loses energy.
ALWAYS_INLINE WSpin spin_lead(const WRotor *rotor, WRot rotation, WSpin spin, float seconds) {
    WVec inverse = rotor->inverse_moments;
    WMask uneven = w_positive(wvec_largest(wvec_sub(inverse, wvec_all(inverse.x))));
    if (!w_any(uneven))
        return wspin_all(w_zero());
    WRot axes = wrot_mul(rotation, rotor->frame);
    WVec w = wrot_unapply(axes, spin), moments = {1.0f / inverse.x, 1.0f / inverse.y, 1.0f / inverse.z};
    WVec euler = wvec_mul(inverse, (WVec){moments.y - moments.z, moments.z - moments.x, moments.x - moments.y});
    WVec first = wvec_mul(euler, (WVec){w.y * w.z, w.z * w.x, w.x * w.y});
    WVec change = wvec_mul(
        euler, (WVec){w.y * first.z + w.z * first.y, w.z * first.x + w.x * first.z, w.x * first.y + w.y * first.x});
    WVec lead = wvec_add_scaled(first, wvec_sub(wvec_cross(w, first), change), w_splat(seconds / 6));
    WFloat scale = seconds / (2.0f + (0.75f * seconds * seconds) * wvec_dot(w, w));
    return wspin_keep(uneven & ~turns_as_ball(rotor), wrot_apply(axes, wvec_scale(lead, scale)));
}
