// Sets up joint blocks, and warm starts the first substep.
#include "world/kernels/joints/block.h"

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

// This much is the same for every shape.
static void set_up(const Pass *pass, JointBlock *block, uint32_t first, void *const strains[LANES]) {
    const Workbench *bench = pass->bench;
    void *responses_a[LANES], *responses_b[LANES];
    EACH_LANE(lane) {
        Entry entry = pass->entries[row_in_lane(first, lane, pass->count)];
        block->bodies_a[lane] = entry.a * sizeof(Velocity);
        block->bodies_b[lane] = entry.b * sizeof(Velocity);
        responses_a[lane] = bench->responses + entry.a;
        responses_b[lane] = bench->responses + entry.b;
    }
    W_GATHER(block->a.inverse_mass, responses_a, 0);
    W_GATHER(block->b.inverse_mass, responses_b, 0);
    if (pass->family != FAMILY_PIN)
        load_roles(block, bench->solver, strains);
    linkage_load(&block->linkage, bench->solver->world, strains, pass->family);
    WPlacement a = read_placements(bench, block->bodies_a), b = read_placements(bench, block->bodies_b);
    static const Movers still;
    pose_block(block, &a, &b, &still, 0, pass->family);
    block->total = still.b;
    Movers free = read_both(block->bodies_a, block->bodies_b, bench->free_velocities, false);
    block->first_spins[0] = free.a.angular;
    block->first_spins[1] = free.b.angular;
}

ALWAYS_INLINE void load_block(const Pass *pass, JointBlock *block, uint32_t first, RowShape shape) {
    void *strains[LANES];
    WFloat forces[AXES];
    find_strains(strains, pass, first);
    set_up(pass, block, first, strains);
    W_GATHER(forces, strains, offsetof(Strain, carry));
    EACH_ROW(i, shape) {
        WFloat impulse = forces[i] * pass->bench->solver->substep;
        block->impulses[i] = is_pin(shape) ? impulse : w_keep(w_positive(block->roles.of[i]), impulse);
        block->sums[i] = w_zero();
    }
    block->applied = respond(block, block->impulses, false, shape);
    Movers movers = read_both(block->bodies_a, block->bodies_b, pass->bench->velocities, false);
    movers = movers_add(movers, block->applied);
    write_both(block->bodies_a, block->bodies_b, pass->bench->velocities, &movers, false);
}

JOINT_TASK(load_joints, load_block)
