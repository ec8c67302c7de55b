// Friction in 3D: two rows at the centre of a contact's points, held to a circle, and one that resists twisting.
#pragma once

#include "world/kernels/jacobian.h"

typedef struct WGrip {
    WVec force;
    WFloat twist;
} WGrip;

typedef struct Friction {
    WVec tangents[2];
    WFloat impulses[2], twist_impulse;
    WFloat tolls[2];  // The impulses of the substeps so far.
    WFloat mass[3];   // The symmetric matrix that stops both rows at once: first, second, and between them.
    WFloat slip_mass; // One number for both, which keeps a sliding impulse opposite to the slip.
    WFloat twist_mass;
    WFloat spreads[MAX_POINTS]; // Each point's distance from the centre.
    Row rows[2];
    WSpin twist_turns[2]; // The twisting row's, b's and then a's. Its arms are the normal.
} Friction;

// Duff and others, "Building an Orthonormal Basis, Revisited".
ALWAYS_INLINE void find_tangents(WVec n, WVec tangents[2]) {
    WFloat sign = w_select(w_less(n.z, w_zero()), w_splat(-1), w_splat(1));
    WFloat a = -1.0f / (sign + n.z), b = n.x * n.y * a;
    tangents[0] = (WVec){1.0f + sign * n.x * n.x * a, sign * b, -sign * n.x};
    tangents[1] = (WVec){b, sign + n.y * n.y * a, -n.y};
}

// A fixed body's carry is kept in the place of its turn.
ALWAYS_INLINE Row twist_row(const Friction *friction, WVec normal, bool fixed) {
    Row row = {
        .arm_b = normal, .turn_b = friction->twist_turns[0], .arm_a = normal, .turn_a = friction->twist_turns[1]};
    if (fixed)
        row.carry = friction->twist_turns[1].x;
    return row;
}

ALWAYS_INLINE void friction_make(Friction *friction, const Ends *ends, WVec normal, WVec lever_a, WVec lever_b,
                                 WGrip grip, WFloat scale, bool fixed) {
    const WVec *t = friction->tangents;
    Row *rows = friction->rows;
    find_tangents(normal, friction->tangents);
    for (int i = 0; i < 2; ++i) {
        row_make_along(&rows[i], ends, t[i], lever_a, lever_b, fixed);
        friction->tolls[i] = w_zero();
        friction->impulses[i] = wvec_dot(grip.force, t[i]) * scale;
    }
    WFloat first = linear_response(ends, t[0], t[0], fixed) + row_response(&rows[0], &rows[0], fixed);
    WFloat second = linear_response(ends, t[1], t[1], fixed) + row_response(&rows[1], &rows[1], fixed);
    WFloat between = linear_response(ends, t[0], t[1], fixed) + row_response(&rows[0], &rows[1], fixed);

    // Scaled to order one before it is inverted. Locks can make it singular, and then the one number has to do.
    WFloat slip_mass = w_reciprocal(w_max(first, second));
    first *= slip_mass, second *= slip_mass, between *= slip_mass;
    WFloat determinant = first * second - between * between;
    WMask regular = w_less(w_splat(1e-4f), determinant);
    WFloat inverse = slip_mass / w_select(regular, determinant, w_splat(1));
    friction->mass[0] = w_select(regular, second * inverse, 0.5f * slip_mass);
    friction->mass[1] = w_select(regular, first * inverse, 0.5f * slip_mass);
    friction->mass[2] = w_keep(regular, -between * inverse);
    friction->slip_mass = slip_mass;

    Row twist;
    row_make(&twist, ends, normal, normal, w_zero(), fixed);
    friction->twist_turns[0] = twist.turn_b;
    friction->twist_turns[1] = fixed ? wspin_all(twist.carry) : twist.turn_a;
    friction->twist_mass = w_reciprocal(row_response(&twist, &twist, fixed));
    friction->twist_impulse = grip.twist * scale;
}

ALWAYS_INLINE void friction_place_point(Friction *friction, uint32_t point, WVec from_centre) {
    friction->spreads[point] = wvec_length(from_centre);
}

// What a point's normal impulse adds to the limit on twisting, for a coefficient of one.
ALWAYS_INLINE WFloat friction_moment(const Friction *friction, uint32_t point, WFloat impulse) {
    return impulse * friction->spreads[point];
}

ALWAYS_INLINE WVec in_plane(const Friction *friction, WFloat first, WFloat second) {
    return wvec_add_scaled(wvec_scale(friction->tangents[0], first), friction->tangents[1], second);
}

ALWAYS_INLINE WGrip friction_grip(const Friction *friction, WFloat scale) {
    return (WGrip){in_plane(friction, friction->impulses[0] * scale, friction->impulses[1] * scale),
                   friction->twist_impulse * scale};
}

// See Borne. The tangents and the normal are right-handed.
ALWAYS_INLINE WSpin friction_shear(const Friction *friction) {
    return in_plane(friction, -friction->tolls[1], friction->tolls[0]);
}

ALWAYS_INLINE void friction_scale(Friction *friction, WFloat scale) {
    friction->impulses[0] *= scale;
    friction->impulses[1] *= scale;
    friction->twist_impulse *= scale;
}

ALWAYS_INLINE void apply_tangents(const Friction *friction, const InverseMasses *masses, WFloat first, WFloat second,
                                  Movers *movers, bool fixed) {
    row_apply(&friction->rows[0], movers, first, fixed);
    row_apply(&friction->rows[1], movers, second, fixed);
    linear_apply(masses, movers, in_plane(friction, first, second), fixed);
}

// Applies a part of the accumulated impulses.
ALWAYS_INLINE void friction_apply(const Friction *friction, const InverseMasses *masses, WVec normal, WFloat part,
                                  Movers *movers, bool fixed) {
    const Row row = twist_row(friction, normal, fixed);
    apply_tangents(friction, masses, friction->impulses[0] * part, friction->impulses[1] * part, movers, fixed);
    row_apply(&row, movers, friction->twist_impulse * part, fixed);
}

ALWAYS_INLINE void friction_tally(Friction *friction) {
    friction->tolls[0] += friction->impulses[0];
    friction->tolls[1] += friction->impulses[1];
}

ALWAYS_INLINE void friction_solve(Friction *friction, const InverseMasses *masses, WVec normal, WFloat limit,
                                  WFloat twist_limit, Movers *movers, bool fixed) {
    const Row row = twist_row(friction, normal, fixed);
    WFloat twist = friction->twist_impulse - friction->twist_mass * row_speed(&row, movers, fixed);
    twist = w_clamp(twist, -twist_limit, twist_limit);
    row_apply(&row, movers, twist - friction->twist_impulse, fixed);
    friction->twist_impulse = twist;

    WVec linear = relative_linear(movers, fixed);
    WFloat u = wvec_dot(friction->tangents[0], linear) + row_speed(&friction->rows[0], movers, fixed);
    WFloat v = wvec_dot(friction->tangents[1], linear) + row_speed(&friction->rows[1], movers, fixed);
    WFloat old_first = friction->impulses[0], old_second = friction->impulses[1];
    WFloat stick_first = old_first - (friction->mass[0] * u + friction->mass[2] * v);
    WFloat stick_second = old_second - (friction->mass[2] * u + friction->mass[1] * v);
    WMask sticks = w_less(stick_first * stick_first + stick_second * stick_second, limit * limit);

    WFloat first = old_first - friction->slip_mass * u, second = old_second - friction->slip_mass * v;
    WFloat scale = w_min(limit / w_max(w_sqrt(first * first + second * second), w_splat(FLT_MIN)), w_splat(1));
    friction->impulses[0] = w_select(sticks, stick_first, first * scale);
    friction->impulses[1] = w_select(sticks, stick_second, second * scale);
    friction_tally(friction);
    apply_tangents(friction, masses, friction->impulses[0] - old_first, friction->impulses[1] - old_second, movers,
                   fixed);
}

// The rows one by one, for a direct solve: the tangents, and then the twist.
enum { FRICTION_ROWS = 3 };

ALWAYS_INLINE Row friction_row(const Friction *friction, WVec normal, uint32_t index, bool fixed, WVec *direction) {
    *direction = index < 2 ? friction->tangents[index] : wvec_all(w_zero());
    return index < 2 ? friction->rows[index] : twist_row(friction, normal, fixed);
}

ALWAYS_INLINE WFloat *friction_impulse(Friction *friction, uint32_t index) {
    return index < 2 ? &friction->impulses[index] : &friction->twist_impulse;
}
