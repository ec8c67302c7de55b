// A joint's need: how far its load would open it if it were iterated at level zero. That follows from the impulses and
// the two bodies alone, so it reads the same however the joint is being solved.
#pragma once

#include "world/bodies/scale.h"
#include "world/kernels/joints/block.h"
#include "world/kernels/need.h"

// The angles that show, in radians. Joints that allow no turning make beams and arms, in which small angles add up.
#define VISIBLE_BEND 0.001f
#define VISIBLE_GIVE 0.05f

// A body that joins one this much heavier to something else gets help before any load has shown.
#define TELLING_MASS_RATIO 50.0f

ALWAYS_INLINE WMask servo_lanes(const Driver *driver) {
    return w_positive(driver->mass) & w_positive(driver->law.servo);
}

// The lanes in which a row is not meant to give.
ALWAYS_INLINE WMask holding_lanes(const JointBlock *block, uint32_t row, RowShape shape) {
    if (is_pin(shape))
        return w_positive(w_splat(1));
    WMask lanes = locked_lanes(block, row);
    if (!any_drives(block, row, shape))
        return lanes;
    const Driver *driver = &block->drivers[row];
    WMask stopped = w_less_equal(w_min(driver->below, driver->above), w_zero());
    return lanes | (w_positive(driver->mass) & stopped) | servo_lanes(driver);
}

ALWAYS_INLINE WMask unbending_lanes(const JointBlock *block) {
    WMask lanes = w_positive(w_splat(1));
    for (uint32_t row = FIRST_TURN; row < AXES; ++row) {
        WMask locked = locked_lanes(block, row);
        lanes &= block->driven >> row & 1 ? locked | servo_lanes(&block->drivers[row]) : locked;
    }
    return lanes;
}

// The lesser of the dynamic ends', unless it holds them further apart than their size.
ALWAYS_INLINE WFloat scale_of_joint(const Workbench *bench, const JointBlock *block) {
    float paces[LANES];
    EACH_LANE(lane) {
        uint32_t a = block->bodies_a[lane] / sizeof(Velocity), b = block->bodies_b[lane] / sizeof(Velocity);
        paces[lane] = float_min(bench->responses[a < bench->body_count ? a : b].pace,
                                bench->responses[b < bench->body_count ? b : a].pace);
    }
    WFloat span = wvec_length(wvec_sub(block->linkage.lever_a, block->linkage.lever_b));
    return w_max(w_load(paces) * w_load(paces), w_min(span * (1 / LEAST_ORDINARY_EXTENT), w_splat(1)));
}

ALWAYS_INLINE WFloat need_by_load(const Pass *pass, const JointBlock *block, RowShape shape) {
    const Gauge *gauge = &pass->bench->solver->gauge;
    Movers response = applied(block, shape);
    response.a = (WVelocity){wvec_scale(response.a.linear, w_splat(-1)), wspin_scale(response.a.angular, w_splat(-1))};
    WFloat speeds[2] = {w_zero(), w_zero()};
    EACH_ROW(i, shape) {
        WFloat speed =
            w_keep(holding_lanes(block, i, shape), w_abs(joint_row_speed(&block->linkage, i, &response, shape)));
        speeds[i >= FIRST_TURN] = w_max(speed, speeds[i >= FIRST_TURN]);
    }
    WFloat visible =
        pass->family == FAMILY_GEAR ? w_splat(VISIBLE_GIVE) : gauge->visible * scale_of_joint(pass->bench, block);
    WFloat need = speeds[0] / visible;
    if (shape.count == AXES)
        need = w_max(speeds[1] * w_select(unbending_lanes(block), w_splat(1 / VISIBLE_BEND), w_splat(1 / VISIBLE_GIVE)),
                     need);
    return w_min(need * gauge->joint_give, w_splat(GREATEST_NEED));
}

ALWAYS_INLINE WFloat need_by_masses(const Workbench *bench, const JointBlock *block) {
    WFloat a = wvec_largest(block->a.inverse_mass), b = wvec_largest(block->b.inverse_mass), least = w_min(a, b);
    uint32_t lanes = w_bits(w_positive(least) & w_less(TELLING_MASS_RATIO * least, w_max(a, b)));
    if (__builtin_expect(!lanes, 1))
        return w_zero();
    const Motion *awake = (const Motion *)bench->solver->world->motions.awake.rows;
    float needs[LANES] = {0};
    for (uint32_t b_is_lighter = w_bits(w_less(a, b)); lanes; lanes &= lanes - 1) {
        uint32_t lane = (uint32_t)__builtin_ctz(lanes);
        uint32_t row = (b_is_lighter >> lane & 1 ? block->bodies_b : block->bodies_a)[lane] / sizeof(Velocity);
        uint32_t colours = awake[bench->slots[row]].joint_colours;
        needs[lane] = colours & (colours - 1) ? 2 : 0;
    }
    return w_load(needs);
}

ALWAYS_INLINE WFloat renew_joint_needs(const Pass *pass, const JointBlock *block, WFloat old, WMask sane) {
    WFloat measured = w_keep(sane, IN_SHAPE(pass->family, need_by_load, pass, block));
    WFloat need = need_followed(&pass->bench->solver->gauge, old, measured);
    return need_reported(pass->bench, old, w_max(need, need_by_masses(pass->bench, block)));
}
