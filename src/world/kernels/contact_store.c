// Leaves in the contacts what a step has found.
#include "world/events/notice.h"
#include "world/kernels/contact_need.h"
#include "world/kernels/contact_visit.h"

ALWAYS_INLINE void store_load(const Pass *pass, const Block *block, void *const contacts[LANES]) {
    float rate = pass->bench->solver->substep_rate;
    WLoad load;
    for (uint32_t i = 0; i < MAX_POINTS; ++i)
        load.normal[i] = i < block->point_count ? block->points[i].impulse * rate : w_zero();
    load.grip = friction_grip(&block->friction, w_splat(rate));
    if (pass->bench->solver->trust < 1) {
        WLoad old;
        W_GATHER(old, contacts, offsetof(Contact, load));
        for (size_t i = 0; i < W_COUNT(load); ++i)
            ((WFloat *)&load)[i] =
                ((WFloat *)&old)[i] + (((WFloat *)&load)[i] - ((WFloat *)&old)[i]) * pass->bench->solver->trust;
    }
    W_KEEP(load, W_IS_SANE(load));
    W_SETTLE_ZEROS(load);
    W_SCATTER(load, contacts, offsetof(Contact, load));
    if (block->flags & CONTACT_ROLLS) {
        const Rolling *rolling = &annex_of(pass, block)->rolling;
        WRoll roll = {wspin_scale(rolling->impulse, w_splat(rate * pass->bench->solver->trust)), rolling->arm};
        roll.torque = wspin_keep(W_IS_SANE(roll), roll.torque);
        W_SETTLE_ZEROS(roll);
        W_SCATTER(roll, contacts, offsetof(Contact, roll));
    }
}

typedef struct WBorne {
    WVec normal;
    WFloat impulse;
    WSpin shear;
} WBorne;

// A contact touches while it bears load or overlaps, and one that has touched goes on until it is the slop away or
// bounces. Few change in a step, and only those are looked at one by one.
ALWAYS_INLINE void store_toll(const Pass *pass, const Block *block, void *const contacts[LANES], uint32_t first,
                              uint32_t loaded) {
    const Solver *solver = pass->bench->solver;
    WBorne borne = {block->normal, block->toll, friction_shear(&block->friction)};
    W_KEEP(borne, W_IS_SANE(borne));
    W_SETTLE_ZEROS(borne);
    W_SCATTER(borne, contacts, offsetof(Contact, borne));

    WFloat nearest = least_allowance(block);
    uint32_t met = block->touching | w_bits(w_positive(borne.impulse));
    uint32_t near = w_bits(w_less(nearest, slop_speed(solver, block)));
    uint32_t touching = w_bits(w_less_equal(nearest, w_zero())) | (met & near);
    if (block->bouncy)
        touching &= ~w_bits(annex_of(pass, block)->bounced);
    touching |= loaded;
    uint32_t news = (touching ^ block->touching) | (met & ~touching) | (touching & block->staying);
    for (news &= (1u << uint_min(pass->count - first, LANES)) - 1; news; news &= news - 1)
        contact_notice(solver->step, contacts[__builtin_ctz(news)], touching & news & -news);
}

void store_contacts(const Pass *pass, const Block *block, uint32_t first, uint32_t loaded) {
    void *contacts[LANES];
    find_contacts(contacts, pass, first);
    prefetch_contacts(pass, first + LANES, offsetof(Contact, load), sizeof(Load) + sizeof(Borne));
    if (pass->bench->gauging)
        note_needs(pass, block);
    store_load(pass, block, contacts);
    store_toll(pass, block, contacts, first, loaded);
}
