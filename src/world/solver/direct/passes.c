// The passes over clusters. They are those of the iterative solver, with each cluster solved whole. A relax pass and
// the next push are at the same poses, so they share their factors.
#include "world/solver/direct/cluster.h"

#include "world/solver/direct/direct.h"

const size_t bond_bytes = sizeof(Tie) + MEMBERS_PER_BOND * (sizeof(Hub) + sizeof(Bob)) +
                          EDGES_PER_BOND * sizeof(Square) +
                          (sizeof(Limb) > sizeof(Footing) ? sizeof(Limb) : sizeof(Footing));

static Tangle tangle_of(const Pass *pass, uint32_t index, bool pushing) {
    const Schedule *schedule = pass->bench->solver->schedule;
    const Cluster *cluster = &pass->bench->clusters[index];
    Tie *ties = (Tie *)(pass->bench->cluster_space + cluster->place * bond_bytes);
    Hub *hubs = (Hub *)(ties + cluster->bond_count);
    Square *couplings = (Square *)(hubs + cluster->member_count);
    Bob *bobs = (Bob *)(couplings + cluster->edge_count);
    Limb *limbs = (Limb *)(bobs + cluster->member_count);
    return (Tangle){{hubs, ties, couplings, schedule->members + MEMBERS_PER_BOND * (size_t)cluster->first_bond,
                     schedule->edges + EDGES_PER_BOND * (size_t)cluster->first_bond, cluster->member_count,
                     cluster->bond_count, cluster->edge_count},
                    limbs,
                    (Footing *)(limbs + cluster->joint_count),
                    bobs,
                    schedule->bonds + cluster->first_bond,
                    cluster->joint_count,
                    cluster->bond_count - cluster->joint_count,
                    pass,
                    pass->bench,
                    pushing,
                    cluster->struck};
}

// Gives the cluster's mass, and a bound on its moment about any of its bodies.
static void load_bobs(const Tangle *tangle, float masses[2]) {
    const Workbench *bench = tangle->bench;
    const Motion *awake = (const Motion *)bench->solver->world->motions.awake.rows;
    const Pos first = awake[bench->slots[tangle->system.members->row]].position;
    float mass = 0, reach = 0;
    for (uint32_t i = 0; i < tangle->system.hub_count; ++i) {
        const Motion *motion = &awake[bench->slots[tangle->system.members[i].row]];
        tangle->system.hubs[i].start = screw_of_velocity(bench->velocities + tangle->system.members[i].row);
        tangle->bobs[i] = (Bob){.jointed = motion->jointed && bench->has_joints};
        mass += w_reciprocal(heft_give(&motion->heft));
        reach = float_max(reach, vec_length(pos_sub(motion->position, first)) + motion->size.extent);
    }
    masses[0] = mass;
    masses[1] = float_min(mass * reach * reach, BOUNDLESS);
}

static void link_ties(const System *system, const Bond *bonds) {
    for (uint32_t i = 0; i < system->tie_count; ++i) {
        const uint32_t *ends = bonds[i].members, later = uint_max(ends[0], ends[1]);
        Tie *tie = &system->ties[i];
        for (int side = 0; side < 2; ++side)
            tie->hubs[side] = ends[side] == NONE ? NULL : &system->hubs[ends[side]];
        tie->coupling = later == NONE ? NULL : coupling_between(system, uint_min(ends[0], ends[1]), later);
        memset(tie->lines, 0, sizeof tie->lines);
    }
}

// The first braces are for the last step's impulses, which count as a relax pass's do.
static void load_cluster(Tangle *tangle) {
    float masses[2];
    load_bobs(tangle, masses);
    link_ties(&tangle->system, tangle->bonds);
    load_limbs(tangle, masses);
    load_footings(tangle, masses[0]);
    braces_fall_short(tangle);
    set_braces(tangle);
    tangle->pushing = true;
    prime_limbs(tangle);
}

static void find_solution(const Tangle *tangle, uint32_t change) {
    change |= open_limbs(tangle);
    change |= open_footings(tangle);
    for (uint32_t round = 1;; ++round) {
        if (change & GAINS_CHANGED)
            system_factor(&tangle->system);
        system_solve(&tangle->system);
        if (round == MOST_ROUNDS)
            return;
        change = revise_limbs(tangle, round);
        change |= revise_footings(tangle, round);
        if (tangle->limb_count > 0 && round < FREE_ROUNDS && braces_fall_short(tangle)) {
            set_braces(tangle);
            start_braced(tangle);
            change |= GAINS_CHANGED;
        }
        if (!change)
            return;
    }
}

static float *velocity_of(const Tangle *tangle, uint32_t member) {
    return (float *)(tangle->bench->velocities + tangle->system.members[member].row);
}

static void settle(const Tangle *tangle, uint32_t change) {
    start_braced(tangle);
    find_solution(tangle, change);
    for (uint32_t i = 0; i < tangle->system.hub_count; ++i) {
        float *velocity = velocity_of(tangle, i), *applied = (float *)&tangle->bobs[i].applied;
        EACH_AXIS(axis) {
            float solved = (float)(velocity[axis] + tangle->system.hubs[i].change.of[axis]);
            applied[axis] += solved - velocity[axis];
            velocity[axis] = solved;
        }
    }
    close_limbs(tangle);
    close_footings(tangle);
}

static void take_back_from(const Tangle *tangle, uint32_t member, Velocity *part) {
    EACH_AXIS(axis) { velocity_of(tangle, member)[axis] -= ((const float *)part)[axis]; }
    *part = (Velocity){0};
}

// Each substep repeats all that the last one did to a body, as a warm start. The cluster's part is taken back.
static void push_cluster(const Tangle *tangle) {
    for (uint32_t i = 0; i < tangle->system.hub_count; ++i) {
        take_back_from(tangle, i, &tangle->bobs[i].applied);
        take_back_from(tangle, i, &tangle->bobs[i].mend);
    }
    settle(tangle, tangle->pass->elapsed > 0 ? 0 : GAINS_CHANGED);
    if (tangle->limb_count == 0 || !(tangle->limbs->mending_rate > 0))
        return;
    plan_mending(tangle);
    for (uint32_t i = 0; i < tangle->system.hub_count; ++i)
        EACH_AXIS(axis) { velocity_of(tangle, i)[axis] += ((const float *)&tangle->bobs[i].mend)[axis]; }
}

// The last substep may have held the blow, which must not warm start the iterated step that follows. So the contacts
// are left with the loads that one more substep would find.
static void foresee_loads(const Tangle *tangle) {
    start_braced(tangle);
    for (uint32_t i = 0; i < tangle->system.hub_count; ++i) {
        const Screw kick = screw_of_velocity(tangle->bench->kicks + tangle->system.members[i].row);
        EACH_AXIS(axis) { tangle->system.hubs[i].start.of[axis] += kick.of[axis]; }
    }
    unload_footings(tangle);
    find_solution(tangle, 0);
    reload_footings(tangle);
}

// Contacts keep their rows for the step, so without joints the factors may last through it.
static void relax_cluster(const Tangle *tangle) {
    if (tangle->limb_count > 0) {
        pose_limbs(tangle);
        for (uint32_t i = 0; i < tangle->system.hub_count; ++i)
            take_back_from(tangle, i, &tangle->bobs[i].mend);
        braces_fall_short(tangle);
        set_braces(tangle);
    }
    settle(tangle, tangle->limb_count > 0 ? GAINS_CHANGED : 0);
    if (tangle->struck && tangle->pass->last)
        foresee_loads(tangle);
}

#define CLUSTER_TASK(name, work, pushing)                                                  \
    static void name(const void *context, uint32_t first, uint32_t end, uint32_t worker) { \
        (void)worker;                                                                      \
        for (; first < end; ++first) {                                                     \
            Tangle tangle = tangle_of(context, first, pushing);                            \
            work(&tangle);                                                                 \
        }                                                                                  \
    }

CLUSTER_TASK(load_clusters, load_cluster, false)
CLUSTER_TASK(push_clusters, push_cluster, true)
CLUSTER_TASK(relax_clusters, relax_cluster, false)

RangeTask *const cluster_passes[PASS_KINDS] = {load_clusters, push_clusters, relax_clusters};
