// How a joint keeps up with its bodies from substep to substep, whether it is iterated or solved directly.
#pragma once

#include "world/kernels/joints/pose.h"

// What each row's mean speed over the substep will have beyond its first, as anchors move in arcs and bodies tumble.
// Allowing for it keeps a whirling body on its pivot, and at its speed. A joint of one row turns with what it holds,
// and has no such need.
ALWAYS_INLINE void find_curves(const JointBlock *block, Family family, float substep, WFloat *curves, RowShape shape) {
    const Linkage *linkage = &block->linkage;
    WFloat trusts[] = {w_max(1.0f - block->unrest[0], w_zero()), w_max(1.0f - block->unrest[1], w_zero())};
    Movers extra = {{arc_of(block->spins[0], linkage->lever_a, trusts[0], substep), block->leads[0]},
                    {arc_of(block->spins[1], linkage->lever_b, trusts[1], substep), block->leads[1]}};
    EACH_ROW(i, shape) {
        if (i == FIRST_TURN && family == FAMILY_AXIAL) {
            extra.a.angular =
                wspin_add(extra.a.angular, shaft_arc(block->spins[0], linkage->shafts[0], trusts[0], substep));
            extra.b.angular =
                wspin_add(extra.b.angular, shaft_arc(block->spins[1], linkage->shafts[1], trusts[1], substep));
        }
        curves[i] = shape.count == 1 ? w_zero() : joint_row_speed(linkage, i, &extra, shape);
    }
}

// In a link that is only shaking, allowing for arcs would feed the shake. So they fade out for a spin that changes by a
// third in a substep, and come back over the next several.
ALWAYS_INLINE void note_spin(JointBlock *block, int side, WSpin spin) {
    WSpin change = wspin_sub(spin, block->spins[side]);
    WFloat unrest = 8.0f * wspin_dot(change, change) / w_max(wspin_dot(spin, spin), w_splat(1e-6f));
    block->unrest[side] = w_min(w_max(unrest, 0.75f * block->unrest[side]), w_splat(4));
    block->spins[side] = spin;
}

// What gives a turning row's part of a vector. An elliptical cone's normal is not square to the twist.
ALWAYS_INLINE WSpin dual_axis(const JointRow *turns, uint32_t i) {
    if (SPIN_AXES == 1 || i > 1)
        return turns[i].arm_b;
    WSpin other = turns[1 - i].arm_b;
    WFloat cosine = wspin_dot(turns[i].arm_b, other);
    return wspin_scale(wspin_sub_scaled(turns[i].arm_b, other, cosine),
                       1.0f / w_max(1.0f - cosine * cosine, w_splat(1e-3f)));
}

// A ball's rows swing round with its cone's normal, however little the bodies move. What was found on the old rows
// is carried over to the new.
static inline void carry_over_turns(JointBlock *block, const WSpin old[SPIN_AXES]) {
    WMask limited = w_positive(block->linkage.ball.aim.limited);
    bool powered = block->powered >> FIRST_TURN;
    WSpin impulse = wspin_all(w_zero()), pull = impulse;
    for (uint32_t i = 0, row = FIRST_TURN; i < SPIN_AXES; ++i, ++row) {
        impulse = wspin_add_scaled(impulse, old[i], block->impulses[row]);
        if (powered)
            pull = wspin_add_scaled(pull, old[i], block->drivers[row].spring.pull);
    }
    for (uint32_t row = FIRST_TURN; row < AXES; ++row) {
        WSpin axis = dual_axis(block->linkage.rows + FIRST_TURN, row - FIRST_TURN);
        WFloat *kept = &block->drivers[row].spring.pull;
        block->impulses[row] =
            w_select(limited, w_keep(w_positive(block->roles.of[row]), wspin_dot(axis, impulse)), block->impulses[row]);
        if (powered)
            *kept = w_select(limited, wspin_dot(axis, pull), *kept);
    }
}

// Moves the rows on to the bodies' new poses, and gives their speeds there.
ALWAYS_INLINE void follow_bodies_on(const Pass *pass, JointBlock *block, const Movers *movers, WFloat *speeds,
                                    RowShape shape) {
    WSpin old_turns[SPIN_AXES];
    bool swings =
        shape.count == AXES && pass->family == FAMILY_BALL && w_any(w_positive(block->linkage.ball.aim.limited));
    for (uint32_t i = 0; swings && i < SPIN_AXES; ++i)
        old_turns[i] = block->linkage.rows[FIRST_TURN + i].arm_b;
    pose_block(pass, block, movers, pass->bench->solver->substep, shape);
    EACH_ROW(i, shape) { speeds[i] = joint_row_speed(&block->linkage, i, movers, shape); }
    if (swings)
        carry_over_turns(block, old_turns);
}

// Adds the substep's impulses to the step's, and gives their response.
ALWAYS_INLINE Movers tally(JointBlock *block, RowShape shape) {
    Movers on = gather_impulses(&block->linkage, block->impulses, shape);
    EACH_ROW(i, shape) { block->sums[i] += block->impulses[i]; }
    if (!is_pin(shape))
        block->total = wvelocity_add(
            block->total,
            (WVelocity){on.b.linear, wspin_sub(on.b.angular, wvec_cross(block->linkage.lever_b, on.b.linear))});
    return note_applied(block, respond_to(block, on), shape);
}
