// A cluster's joints from substep to substep: their rows, and what they keep of a solution.
#include "world/solver/direct/cluster.h"

#include "world/kernels/joints/follow.h"

static JointRow row_of(const Limb *limb, uint32_t index) {
    const Linkage *linkage = &limb->block.linkage;
    if (is_pin(limb->shape))
        return row_along(wvec_splat(vec_unit(index)), linkage->lever_a, linkage->lever_b, 0);
    JointRow row = linkage->rows[index];
    return index < limb->shape.full ? row : (JointRow){.arm_b = row.arm_b, .arm_a = row.arm_b};
}

static void add_row(Tie *tie, const JointRow *row, WVec direction_a) {
    tie->rows[0][tie->row_count] = screw_of(wvec_scale(direction_a, -1), wspin_scale(row->arm_a, -1));
    tie->rows[1][tie->row_count] = screw_of(row->direction, row->arm_b);
    tie->carries[tie->row_count] = tie->impulses[tie->row_count] = 0;
    ++tie->row_count;
}

// A rod is two limits that meet.
static bool is_locked(const Limb *limb, uint32_t row) {
    const JointBlock *block = &limb->block;
    if (is_pin(limb->shape) || block->locked >> row & 1)
        return true;
    return limb->family == FAMILY_LINE && block->driven && block->drivers[row].law.low == block->drivers[row].law.high;
}

static void lay_rows(const Tangle *tangle, uint32_t index) {
    Limb *limb = &tangle->limbs[index];
    Tie *tie = &tangle->system.ties[index];
    const JointBlock *block = &limb->block;
    const Linkage *linkage = &block->linkage;
    limb->locked = limb->driven = 0;
    tie->row_count = 0;
    for (uint32_t i = 0; i < limb->shape.count; ++i) {
        JointRow row = row_of(limb, i);
        add_row(tie, &row, limb->shape.count == 1 ? linkage->direction_a : row.direction);
        if (is_locked(limb, i))
            limb->locked |= (uint8_t)((w_abs(ENTRY(block->matrix, i, i)) > 0) << i);
        else if (block->driven >> i & 1)
            limb->driven |= (uint8_t)((block->drivers[i].mass > 0) << i);
    }
    // For its brace: each of the world's axes, less its part along the line.
    for (uint32_t i = 0; i < DIMENSION && limb->family == FAMILY_LINE; ++i) {
        WVec across =
            wvec_sub_scaled(wvec_splat(vec_unit(i)), linkage->direction_a, wvec_axis(linkage->direction_a, i));
        JointRow row = row_along(across, linkage->lever_a, linkage->lever_b, 0);
        add_row(tie, &row, across);
    }
    if (tie->coupling)
        return;
    const uint32_t fixed = tie->hubs[0] != NULL;
    const Entry *entry = &tangle->bonds[index].entry;
    const Screw velocity = screw_of_velocity(tangle->bench->velocities + (fixed ? entry->b : entry->a));
    for (uint32_t row = 0; row < tie->row_count; ++row)
        tie->carries[row] = screw_dot(&tie->rows[fixed][row], &velocity);
}

static Pass limb_pass(const Tangle *tangle, uint32_t index) {
    Pass pass = pass_over(tangle, index, &tangle->limbs[index].block);
    pass.family = tangle->limbs[index].family;
    return pass;
}

void load_limbs(const Tangle *tangle, const float masses[2]) {
    const Strain *strains = (const Strain *)tangle->bench->solver->world->strains.awake.rows;
    for (uint32_t i = 0; i < tangle->limb_count; ++i) {
        Limb *limb = &tangle->limbs[i];
        memset(&limb->family, 0, sizeof *limb - offsetof(Limb, family));
        limb->family = strains[tangle->bonds[i].entry.slot].family;
        limb->shape = shape_of(limb->family);
        memcpy(limb->masses, masses, sizeof limb->masses);
        Pass pass = limb_pass(tangle, i);
        load_joints(&pass, 0, 1, 0);
        lay_rows(tangle, i);
    }
}

static Movers ends_of(const Tangle *tangle, const JointBlock *block) {
    return read_both(block->bodies_a, block->bodies_b, tangle->bench->velocities, false);
}

void pose_limbs(const Tangle *tangle) {
    for (uint32_t i = 0; i < tangle->limb_count; ++i) {
        JointBlock *block = &tangle->limbs[i].block;
        Pass pass = limb_pass(tangle, i);
        Movers movers = ends_of(tangle, block);
        WFloat speeds[AXES];
        IN_SHAPE(pass.family, follow_bodies_on, &pass, block, &movers, speeds);
        lay_rows(tangle, i);
    }
}

void close_limbs(const Tangle *tangle) {
    for (uint32_t i = 0; i < tangle->limb_count; ++i) {
        Limb *limb = &tangle->limbs[i];
        JointBlock *block = &limb->block;
        for (uint32_t row = 0; row < limb->shape.count; ++row)
            block->impulses[row] =
                (float)(limb_impulse_before(tangle, limb, row) + tangle->system.ties[i].impulses[row]);
        if (tangle->pushing)
            continue;
        Movers movers = ends_of(tangle, block);
        note_spin(block, 0, movers.a.angular);
        note_spin(block, 1, movers.b.angular);
        IN_SHAPE(limb->family, tally, block);
        Pass pass = limb_pass(tangle, i);
        if (pass.last)
            store_joints(&pass, block, 0);
    }
}
