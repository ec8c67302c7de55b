// The two passes over joints in each substep. The push pass solves at the poses that the substep starts from, and the
// relax pass at those that it ends with. That is the RATTLE integrator (Andersen), and it keeps a swinging body's
// energy.
#include "world/kernels/joints/drive.h"
#include "world/kernels/joints/follow.h"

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
