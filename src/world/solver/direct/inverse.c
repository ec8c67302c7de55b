// The blocks of a cluster's inverse that lie where its factors do, by Takahashi's recurrence. They take their place.
#include "world/solver/direct/system.h"

// The change of one body's velocity for an impulse on another, which is the same or coupled to it.
static Screw respond(const System *system, uint32_t to, uint32_t from, const Screw *impulse) {
    if (from <= to)
        return screw_transform((from == to ? &system->hubs[to].factor : coupling_between(system, from, to))->rows,
                               impulse);
    const Square *block = coupling_between(system, to, from);
    Screw change = screw_zero();
    EACH_AXIS(i) { change.of[i] = screw_dot(&block->rows[i], impulse); }
    return change;
}

// All later axes, of this body and of the others, are done.
static void invert_axis(const System *system, uint32_t index, uint32_t axis) {
    const uint32_t count = system->members[index].edge_count,
                   *edges = system->edges + system->members[index].first_edge;
    Square *couplings = system->couplings + system->members[index].first_edge;
    Screw *own = system->hubs[index].factor.rows, outer[GREATEST_DEGREE];
    const Screw inner = own[axis];
    const double scale = -system->hubs[index].inverse_pivots.of[axis];
    for (uint32_t i = 0; i < count; ++i)
        outer[i] = couplings[i].rows[axis];
    for (uint32_t i = 0; i < count; ++i) {
        Screw *row = &couplings[i].rows[axis];
        *row = screw_zero();
        for (uint32_t k = 0; k < count; ++k) {
            Screw part = respond(system, edges[i], edges[k], &outer[k]);
            screw_add_scaled(row, &part, scale);
        }
        for (uint32_t later = axis + 1; later < AXES; ++later)
            screw_add_scaled(row, &couplings[i].rows[later], scale * inner.of[later]);
    }
    for (uint32_t column = AXES; column-- > axis;) {
        double sum = column == axis ? -1 : 0;
        for (uint32_t i = 0; i < count; ++i)
            sum += screw_dot(&outer[i], &couplings[i].rows[column]);
        for (uint32_t later = axis + 1; later < AXES; ++later)
            sum += inner.of[later] * own[later].of[column];
        own[axis].of[column] = own[column].of[axis] = scale * sum;
    }
}

void system_invert(const System *system) {
    for (uint32_t index = system->hub_count; index-- > 0;)
        for (uint32_t axis = AXES; axis-- > 0;)
            invert_axis(system, index, axis);
}

static double product_of(const Screw *left, const Square *square, const Screw *right) {
    Screw product = screw_transform(square->rows, left);
    return screw_dot(&product, right);
}

double tie_response(const Tie *tie, uint32_t row) {
    double response = 0;
    for (int side = 0; side < 2; ++side)
        if (tie->hubs[side])
            response += product_of(&tie->rows[side][row], &tie->hubs[side]->factor, &tie->rows[side][row]);
    if (!tie->coupling)
        return response;
    const uint32_t earlier = tie->hubs[1] < tie->hubs[0];
    return response + 2 * product_of(&tie->rows[earlier][row], tie->coupling, &tie->rows[!earlier][row]);
}
