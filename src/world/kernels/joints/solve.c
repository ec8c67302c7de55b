// The two passes over joints in each substep. The push pass solves at the poses that the substep starts from, and the
// relax pass at those that it ends with. That is the RATTLE integrator (Andersen), and it keeps a swinging body's
// energy.
#include "world/kernels/joints/drive.h"
#include "world/kernels/joints/pose.h"

// Fills in the values from each row's speed, where the locked rows must lose `excess` of theirs.
ALWAYS_INLINE void begin_visit(const JointBlock *block, Visit *visit, const WFloat *speeds, const WFloat *excess,
                               bool pushing, RowShape shape) {
    WFloat causes[AXES];
    EACH_ROW(i, shape) {
        visit->impulses[i] = if_locked(block, i, shape, w_zero(), block->impulses[i]);
        causes[i] = if_locked(block, i, shape, -excess[i], pushing ? block->impulses[i] : w_zero());
    }
    EACH_ROW(i, shape) {
        WFloat value = if_locked(block, i, shape, w_zero(), speeds[i]);
        EACH_ROW(k, shape) { value += ENTRY(block->matrix, i, k) * causes[k]; }
        visit->values[i] = value;
    }
}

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

// The warm start is taken back, and the whole impulse is found afresh.
ALWAYS_INLINE void push_block(const Pass *pass, JointBlock *block, uint32_t first, RowShape shape) {
    (void)first;
    const Solver *solver = pass->bench->solver;
    Movers movers = read_both(block->bodies_a, block->bodies_b, pass->bench->velocities, false);
    Visit visit;
    WFloat speeds[AXES], excess[AXES];
    find_curves(block, pass->family, solver->substep, visit.curves, shape);
    movers = take_back(movers, applied(block, shape));
    EACH_ROW(i, shape) {
        WFloat position = joint_row_position(&block->linkage, i, shape);
        speeds[i] = joint_row_speed(&block->linkage, i, &movers, shape);
        excess[i] = (speeds[i] + visit.curves[i]) - soft_speed(solver, speeds[i], position);
    }
    for (uint32_t rows = is_pin(shape) ? 0 : block->powered; rows; rows &= rows - 1) {
        uint32_t row = shape.count == 1 ? 0 : (uint32_t)__builtin_ctz(rows);
        plan_efforts(&block->drivers[row], block->linkage.rows[row].position, ENTRY(block->matrix, row, row),
                     w_positive(block->roles.coupled), solver);
    }
    begin_visit(block, &visit, speeds, excess, true, shape);
    if (!is_pin(shape) && block->driven)
        drive(block, solver, &visit, true, shape);
    EACH_ROW(i, shape) { block->impulses[i] = if_locked(block, i, shape, -visit.values[i], visit.impulses[i]); }
    movers = kick(movers, note_applied(block, respond(block, block->impulses, shape), shape));
    write_both(block->bodies_a, block->bodies_b, pass->bench->velocities, &movers, false);
}

JOINT_TASK(push_joints, push_block)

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
static void carry_over_turns(JointBlock *block, const WSpin old[SPIN_AXES]) {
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

// A body's warm start is all that it gained over its free velocity, but the push came along the old rows. The
// difference goes into the free velocity, so that the next substep starts with the same impulses along the new ones.
ALWAYS_INLINE void relax_block(const Pass *pass, JointBlock *block, uint32_t first, RowShape shape) {
    Movers movers = read_both(block->bodies_a, block->bodies_b, pass->bench->velocities, false);
    Movers pushed = applied(block, shape);
    WFloat speeds[AXES], changes[AXES];
    follow_bodies_on(pass, block, &movers, speeds, shape);
    Visit visit;
    begin_visit(block, &visit, speeds, speeds, false, shape);
    if (!is_pin(shape) && block->driven)
        drive(block, pass->bench->solver, &visit, false, shape);
    EACH_ROW(i, shape) {
        changes[i] = if_locked(block, i, shape, -visit.values[i], visit.impulses[i] - block->impulses[i]);
        block->impulses[i] += changes[i];
    }
    Movers change = respond(block, changes, shape);
    movers = kick(movers, change);
    write_both(block->bodies_a, block->bodies_b, pass->bench->velocities, &movers, false);
    note_spin(block, 0, movers.a.angular);
    note_spin(block, 1, movers.b.angular);
    Movers warm_start = tally(block, shape);
    if (pass->last) {
        store_joints(pass, block, first);
        return;
    }
    movers = read_both(block->bodies_a, block->bodies_b, pass->bench->free_velocities, false);
    movers = take_back(kick(kick(movers, pushed), change), warm_start);
    write_both(block->bodies_a, block->bodies_b, pass->bench->free_velocities, &movers, false);
}

JOINT_TASK(relax_joints, relax_block)
