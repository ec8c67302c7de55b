// Assembles a cluster's matrix, factors it as L D L^T, and solves with that.
#include "world/solver/direct/system.h"

// The part of a diagonal entry that is left to a pivot, should rounding take it all.
#define LEAST_PIVOT 1e-15

static void assemble(const Tie *tie) {
    const uint32_t earlier = tie->coupling && tie->hubs[1] < tie->hubs[0];
    for (uint32_t row = 0; row < tie->row_count; ++row) {
        const double gain = tie->lines[row].gain;
        if (!(gain > 0))
            continue;
        const Screw ends[] = {tie->rows[earlier][row], tie->rows[!earlier][row]};
        if (tie->hubs[earlier])
            screws_add_product(tie->hubs[earlier]->factor.rows, &ends[0], &ends[0], gain);
        if (tie->hubs[!earlier])
            screws_add_product(tie->hubs[!earlier]->factor.rows, &ends[1], &ends[1], gain);
        if (tie->coupling)
            screws_add_product(tie->coupling->rows, &ends[0], &ends[1], gain);
    }
}

// Takes each of a body's axes out of its later ones.
static void reduce(Hub *hub, Square *couplings, uint32_t count) {
    Screw *rows = hub->factor.rows;
    double ratios[AXES][AXES];
    EACH_AXIS(pivot) {
        double least = hub->inverse_pivots.of[pivot], entry = rows[pivot].of[pivot];
        double inverse = hub->inverse_pivots.of[pivot] = 1 / (entry > least ? entry : least);
        EACH_AXIS(i) {
            if (i > pivot)
                screw_add_scaled(&rows[i], &rows[pivot], ratios[pivot][i] = -inverse * rows[pivot].of[i]);
        }
    }
    for (Square *coupling = couplings; coupling < couplings + count; ++coupling) {
        EACH_AXIS(i) {
            Screw row = coupling->rows[i];
            EACH_AXIS(pivot) {
                if (pivot < i)
                    screw_add_scaled(&row, &coupling->rows[pivot], ratios[pivot][i]);
            }
            coupling->rows[i] = row;
        }
    }
}

static void subtract_product(Square *target, const Square *a, const Square *b, const Screw *inverse_pivots) {
    EACH_AXIS(i) {
        Screw row = target->rows[i];
        EACH_AXIS(k) { screw_add_scaled(&row, &b->rows[k], -a->rows[k].of[i] * inverse_pivots->of[k]); }
        target->rows[i] = row;
    }
}

static void eliminate(const System *system, uint32_t index) {
    const Fellow *member = &system->members[index];
    const uint32_t *edges = system->edges + member->first_edge;
    Square *couplings = system->couplings + member->first_edge;
    reduce(&system->hubs[index], couplings, member->edge_count);
    for (uint32_t i = 0; i < member->edge_count; ++i)
        for (uint32_t k = 0; k < member->edge_count; ++k)
            if (edges[i] <= edges[k])
                subtract_product(i == k ? &system->hubs[edges[i]].factor : coupling_between(system, edges[i], edges[k]),
                                 &couplings[i], &couplings[k], &system->hubs[index].inverse_pivots);
}

void system_factor(const System *system) {
    Hub *end = system->hubs + system->hub_count;
    for (Hub *hub = system->hubs; hub < end; ++hub)
        EACH_AXIS(i) { hub->factor.rows[i] = hub->mass.rows[i]; }
    memset(system->couplings, 0, system->edge_count * sizeof(Square));
    for (uint32_t i = 0; i < system->tie_count; ++i)
        assemble(&system->ties[i]);
    for (Hub *hub = system->hubs; hub < end; ++hub)
        EACH_AXIS(i) { hub->inverse_pivots.of[i] = LEAST_PIVOT * hub->factor.rows[i].of[i]; }
    for (uint32_t i = 0; i < system->hub_count; ++i)
        eliminate(system, i);
}

// Gives the hubs what the rows would, at the speeds that they start with.
static void gather(Tie *tie) {
    for (uint32_t row = 0; row < tie->row_count; ++row)
        tie->speeds[row] = tie->carries[row];
    for (int side = 0; side < 2; ++side)
        for (uint32_t row = 0; tie->hubs[side] && row < tie->row_count; ++row)
            tie->speeds[row] += screw_dot(&tie->rows[side][row], &tie->hubs[side]->start);
    for (int side = 0; side < 2; ++side) {
        if (!tie->hubs[side])
            continue;
        Screw sum = tie->hubs[side]->change;
        for (uint32_t row = 0; row < tie->row_count; ++row)
            screw_add_scaled(&sum, &tie->rows[side][row],
                             tie->lines[row].pull - tie->lines[row].gain * tie->speeds[row]);
        tie->hubs[side]->change = sum;
    }
}

static void sweep_forward(const System *system, uint32_t index) {
    const Fellow *member = &system->members[index];
    Hub *hub = &system->hubs[index];
    Screw scaled = screw_zero();
    EACH_AXIS(i) {
        double value = hub->change.of[i];
        EACH_AXIS(k) {
            if (k < i)
                value -= hub->factor.rows[k].of[i] * scaled.of[k];
        }
        hub->change.of[i] = value;
        scaled.of[i] = value * hub->inverse_pivots.of[i];
    }
    for (uint32_t edge = member->first_edge; edge < member->first_edge + member->edge_count; ++edge) {
        Screw passed = screw_transform(system->couplings[edge].rows, &scaled);
        screw_add_scaled(&system->hubs[system->edges[edge]].change, &passed, -1);
    }
}

static void sweep_back(const System *system, uint32_t index) {
    const Fellow *member = &system->members[index];
    Hub *hub = &system->hubs[index];
    Screw change = hub->change;
    for (uint32_t edge = member->first_edge; edge < member->first_edge + member->edge_count; ++edge)
        EACH_AXIS(i) {
            change.of[i] -= screw_dot(&system->couplings[edge].rows[i], &system->hubs[system->edges[edge]].change);
        }
    EACH_AXIS(from_last) {
        const uint32_t i = AXES - 1 - from_last;
        EACH_AXIS(k) {
            if (k > i)
                change.of[i] -= hub->factor.rows[i].of[k] * change.of[k];
        }
        change.of[i] *= hub->inverse_pivots.of[i];
    }
    hub->change = change;
}

static void read_solution(Tie *tie) {
    for (int side = 0; side < 2; ++side)
        for (uint32_t row = 0; tie->hubs[side] && row < tie->row_count; ++row)
            tie->speeds[row] += screw_dot(&tie->rows[side][row], &tie->hubs[side]->change);
    for (uint32_t row = 0; row < tie->row_count; ++row)
        tie->impulses[row] = tie->lines[row].pull - tie->lines[row].gain * tie->speeds[row];
}

void system_solve(const System *system) {
    for (uint32_t i = 0; i < system->hub_count; ++i)
        system->hubs[i].change = system->hubs[i].shove;
    for (uint32_t i = 0; i < system->tie_count; ++i)
        gather(&system->ties[i]);
    for (uint32_t i = 0; i < system->hub_count; ++i)
        sweep_forward(system, i);
    for (uint32_t i = system->hub_count; i-- > 0;)
        sweep_back(system, i);
    for (uint32_t i = 0; i < system->tie_count; ++i)
        read_solution(&system->ties[i]);
}
