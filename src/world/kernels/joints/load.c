// Sets up joint blocks, and warm starts the first substep.
#include "world/kernels/joints/pose.h"

// No motor asks for more than the world's speed limit.
static void load_laws(JointBlock *block, void *const rigs[LANES], const Solver *solver) {
    const WorldDef *settings = &solver->world->state->settings;
    for (uint32_t row = 0; row < AXES; ++row) {
        if (!(block->driven >> row & 1))
            continue;
        WLaw *law = &block->drivers[row].law;
        WFloat limit = w_splat(row < FIRST_TURN ? settings->max_linear_speed : settings->max_angular_speed);
        W_GATHER(*law, rigs, offsetof(Rig, laws) + row * sizeof(Law));
        law->velocity = w_clamp(law->velocity, -limit, limit);
        law->leeway = w_min(law->leeway, limit);
        law->cap *= solver->substep;
    }
}

ALWAYS_INLINE void limit_drive(WAim *aim, float limit) {
    aim->drive = wspin_scale(aim->drive, limit / w_max(wspin_length(aim->drive), w_splat(limit)));
}

static void load_roles(JointBlock *block, const Solver *solver, void *const strains[LANES]) {
    void *rigs[LANES];
    find_rigs(solver->world, strains, rigs);
    block->locked = block->driven = block->powered = 0;
    for (uint32_t lane = 0; lane < LANES; ++lane) {
        const Rig *rig = rigs[lane];
        block->locked |= rig->locked;
        block->driven |= rig->driven;
        block->powered |= rig->powered;
    }
    W_GATHER(block->roles, rigs, offsetof(Rig, roles));
    block->roles.max_force *= solver->substep;
    block->roles.max_torque *= solver->substep;
    load_laws(block, rigs, solver);
}

// The rows that a later block will read are far apart, and would each be a wait.
ALWAYS_INLINE void prefetch_ahead(const Pass *pass, uint32_t first) {
    const World *world = pass->bench->solver->world;
    const Strain *strains = (const Strain *)world->strains.awake.rows;
    for (uint32_t i = first + MAX_LANES; i < first + MAX_LANES + LANES && i + MAX_LANES < pass->count; ++i) {
        const Strain *later = &strains[pass->entries[i + MAX_LANES].slot];
        __builtin_prefetch(later);
        __builtin_prefetch(&later->reaction);
        __builtin_prefetch(rig_read(world, strains[pass->entries[i].slot].id));
    }
}

// Out of line, since it has every family in it.
static void load_linkage(Linkage *linkage, const World *world, void *const strains[LANES], void *seats[2][LANES],
                         Family family) {
    linkage_load(linkage, world, strains, seats[0], seats[1], family);
}

ALWAYS_INLINE void set_up(const Pass *pass, JointBlock *block, uint32_t first, void *const strains[LANES],
                          RowShape shape) {
    const Workbench *bench = pass->bench;
    void *responses[2][LANES], *seats[2][LANES];
    EACH_LANE(lane) {
        Entry entry = pass->entries[row_in_lane(first, lane, pass->count)];
        block->bodies_a[lane] = entry.a * sizeof(Velocity);
        block->bodies_b[lane] = entry.b * sizeof(Velocity);
        responses[0][lane] = bench->responses + entry.a, seats[0][lane] = bench->seats + entry.a;
        responses[1][lane] = bench->responses + entry.b, seats[1][lane] = bench->seats + entry.b;
    }
    W_GATHER(block->a.inverse_mass, responses[0], 0);
    W_GATHER(block->b.inverse_mass, responses[1], 0);
    if (!is_pin(shape)) {
        load_roles(block, bench->solver, strains);
        block->total = (WVelocity){wvec_all(w_zero()), wspin_all(w_zero())};
    }
    load_linkage(&block->linkage, bench->solver->world, strains, seats, pass->family);
    if (shape.count == AXES && pass->family == FAMILY_BALL)
        limit_drive(&block->linkage.ball.aim, bench->solver->world->state->settings.max_angular_speed);
    Movers free = read_both(block->bodies_a, block->bodies_b, bench->free_velocities, false);
    block->spins[0] = free.a.angular;
    block->spins[1] = free.b.angular;
    pose_block(pass, block, &free, 0, shape);
}

ALWAYS_INLINE void load_block(const Pass *pass, JointBlock *block, uint32_t first, RowShape shape) {
    void *strains[LANES];
    WCarry carry;
    find_strains(strains, pass, first);
    prefetch_ahead(pass, first);
    set_up(pass, block, first, strains, shape);
    W_GATHER(carry, strains, offsetof(Strain, carry));
    memcpy(block->unrest, carry.unrest, sizeof block->unrest);
    EACH_ROW(i, shape) {
        WFloat impulse = carry.forces[i] * pass->bench->solver->substep;
        block->impulses[i] = is_pin(shape) ? impulse : w_keep(w_positive(block->roles.of[i]), impulse);
        block->sums[i] = w_zero();
    }
    if (LANES == 1 && pass->direct)
        return;
    Movers movers = read_both(block->bodies_a, block->bodies_b, pass->bench->velocities, false);
    movers = kick(movers, note_applied(block, respond(block, block->impulses, shape), shape));
    write_both(block->bodies_a, block->bodies_b, pass->bench->velocities, &movers, false);
}

JOINT_TASK(load_joints, load_block)
