// Leaves in the joints what a step has found, and marks those that it has overloaded.
#include "world/kernels/joints/need.h"

typedef struct WReaction {
    WVec force;
    WSpin torque;
    WFloat impulses[AXES];
} WReaction;

typedef struct WStrength {
    WFloat force, torque, impulse;
} WStrength;

static void mark_overloads(const Solver *solver, void *const strains[LANES], const WReaction *reaction) {
    bool breakable = false;
    EACH_LANE(lane) { breakable |= ((const Strain *)strains[lane])->breakable; }
    if (!breakable)
        return;
    void *rigs[LANES];
    WStrength strength;
    find_rigs(solver->world, strains, rigs);
    W_GATHER(strength, rigs, offsetof(Rig, strength));
    WFloat force = wvec_length(reaction->force);
    uint32_t by_force = w_bits(w_less(strength.force, force));
    uint32_t by_torque = w_bits(w_less(strength.torque, wspin_length(reaction->torque)));
    uint32_t lanes = by_force | by_torque | w_bits(w_less(strength.impulse, force * solver->seconds));
    for (; lanes; lanes &= lanes - 1) {
        uint32_t lane = (uint32_t)__builtin_ctz(lanes);
        ((Strain *)strains[lane])->overload = 1 + (by_force >> lane & 1    ? CN_BROKE_BY_FORCE
                                                   : by_torque >> lane & 1 ? CN_BROKE_BY_TORQUE
                                                                           : CN_BROKE_BY_IMPULSE);
        atomic_store_explicit(&solver->step->joints_need_care, true, memory_order_relaxed);
    }
}

static void add_turns(void *const strains[LANES], uint32_t count, const WFloat turns[2], WMask sane) {
    for (int i = 0; i < 2; ++i) {
        float added[LANES];
        w_store(added, w_keep(sane & w_less(w_abs(turns[i]), w_splat(1e6f)), turns[i]));
        for (uint32_t lane = 0; lane < count; ++lane)
            ((Strain *)strains[lane])->turns[i] += added[lane];
    }
}

void store_joints(const Pass *pass, const JointBlock *block, uint32_t first) {
    const Solver *solver = pass->bench->solver;
    void *strains[LANES];
    find_strains(strains, pass, first);
    WFloat rate = w_splat(1 / solver->seconds);
    WVelocity total = pass->family == FAMILY_PIN
                          ? (WVelocity){gather_impulses(&block->linkage, block->sums, shape_of(FAMILY_PIN)).b.linear,
                                        wspin_all(w_zero())}
                          : block->total;
    WReaction reaction = {wvec_scale(total.linear, rate), wspin_scale(total.angular, rate), .impulses = {w_zero()}};
    WCarry carry, old;
    W_GATHER(old, strains, offsetof(Strain, carry));
    memset(&carry, 0, sizeof carry);
    for (uint32_t i = 0; i < shape_of(pass->family).count; ++i) {
        carry.forces[i] = block->impulses[i] * solver->substep_rate;
        reaction.impulses[i] = block->sums[i];
    }
    memcpy(carry.unrest, block->unrest, sizeof carry.unrest);
    for (size_t i = 0; solver->trust < 1 && i < AXES; ++i)
        carry.forces[i] = old.forces[i] + (carry.forces[i] - old.forces[i]) * solver->trust;
    if (counts_turns(pass->family))
        memcpy(carry.angles, block->linkage.angles, sizeof carry.angles);
    WMask sane = W_IS_SANE(carry) & W_IS_SANE(reaction);
    if (counts_turns(pass->family))
        add_turns(strains, uint_min(LANES, pass->count - first), block->linkage.turns, sane);
    W_KEEP(carry, sane);
    W_KEEP(reaction, sane);
    carry.need = pass->bench->gauging ? renew_joint_needs(pass, block, old.need, sane) : old.need;
    W_SETTLE_ZEROS(carry);
    W_SETTLE_ZEROS(reaction);
    W_SCATTER(carry, strains, offsetof(Strain, carry));
    W_SCATTER(reaction, strains, offsetof(Strain, reaction));
    mark_overloads(solver, strains, &reaction);
    if (pass->family == FAMILY_GEAR && w_any(w_positive(wvec_largest(block->linkage.coupling.first))))
        atomic_store_explicit(&solver->step->joints_need_care, true, memory_order_relaxed);
}
