// Brings a block with rows of its own up to its bodies' poses, which happens once in each substep.
#include "world/kernels/joints/pose.h"

// A ball's limits are not on its rows' positions, and its drive is one vector for all three.
static void aim_ball(JointBlock *block, const WPlacement *a) {
    const Ball *ball = &block->linkage.ball;
    WMask limited = w_positive(ball->aim.limited);
    WAxes axes = axes_of(wrot_mul(a->rotation, block->linkage.frames.a));
    WSpin drive = axes_spin(&axes, ball->aim.drive);
    for (uint32_t i = 0; i < SPIN_AXES; ++i) {
        Driver *driver = &block->drivers[FIRST_TURN + i];
        driver->law.velocity = wspin_dot(block->linkage.rows[FIRST_TURN + i].arm_b, drive);
        if (i >= COUNT_OF(ball->readings) || !w_any(limited) || !(block->driven >> (FIRST_TURN + i) & 1))
            continue;
        driver->below = w_select(limited, (ball->readings[i] - driver->law.low) * ball->scales[i], driver->below);
        driver->above = w_select(limited, (driver->law.high - ball->readings[i]) * ball->scales[i], driver->above);
    }
}

void pose_rows(JointBlock *block, const WPlacement *a, const WPlacement *b, const Movers *movers, float seconds,
               Family family) {
    Linkage *linkage = &block->linkage;
    linkage_pose(linkage, a, b, movers, seconds, family);
    // A lock that was forced round goes back the short way.
    if (family == FAMILY_AXIAL)
        linkage->rows[FIRST_TURN].position =
            w_select(locked_lanes(block, FIRST_TURN), linkage->angles[0], linkage->rows[FIRST_TURN].position);
    if (family < FAMILY_PATH)
        factor(block, shape_of(FAMILY_AXIAL));
    else if (family == FAMILY_PATH)
        factor(block, shape_of(FAMILY_PATH));
    else
        factor(block, shape_of(FAMILY_LINE));
    if (family == FAMILY_BALL && block->driven >> FIRST_TURN)
        aim_ball(block, a);
}
