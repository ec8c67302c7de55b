// A cluster's contacts. A point bears or is clear, and a grip sticks or slips.
#include "world/solver/direct/cluster.h"

#include "world/kernels/contact_gaps.h"

// A slipping grip is solved again if its impulse is off by this part.
#define GRIP_TOLERANCE 0.01

enum { GRIP_SLIDING, GRIP_TWISTING, GRIP_ROLLING, GRIP_COUNT };

// Rows whose impulses are held to a ball together.
typedef struct Rows {
    uint32_t first, end;
} Rows;

static Rows rows_of_grip(const Footing *footing, uint32_t grip) {
    const uint32_t bounds[] = {0, DIMENSION - 1, FRICTION_ROWS,
                               FRICTION_ROWS + (footing->block.flags & CONTACT_ROLLS ? SPIN_AXES : 0)};
    return (Rows){footing->form.point_count + bounds[grip], footing->form.point_count + bounds[grip + 1]};
}

static float *impulse_of(Footing *footing, uint32_t row) {
    if (row < footing->form.point_count)
        return &footing->block.points[row].impulse;
    row -= footing->form.point_count;
    return row < FRICTION_ROWS ? friction_impulse(&footing->block.friction, row)
                               : (float *)&footing->annex.rolling.impulse + (row - FRICTION_ROWS);
}

static double impulse_before(const Tangle *tangle, Footing *footing, uint32_t row) {
    return tangle->pushing ? 0 : *impulse_of(footing, row);
}

static void add_row(Tie *tie, const Row *row, WVec direction, float drift) {
    if (tie->hubs[0])
        tie->rows[0][tie->row_count] = screw_of(wvec_scale(direction, -1), wspin_scale(row->arm_a, -1));
    tie->rows[1][tie->row_count] = screw_of(direction, row->arm_b);
    tie->carries[tie->row_count++] = tie->hubs[0] ? drift : drift - row->carry;
}

// They hold for the step.
static void lay_rows(const Footing *footing, Tie *tie) {
    const Block *block = &footing->block;
    tie->row_count = 0;
    for (uint32_t i = 0; i < block->point_count; ++i)
        add_row(tie, &block->points[i].row, block->normal, 0);
    for (uint32_t i = 0; i < FRICTION_ROWS; ++i) {
        WVec direction;
        Row row = friction_row(&block->friction, block->normal, i, footing->form.fixed, &direction);
        add_row(tie, &row, direction, block->flags & CONTACT_CONVEYS ? wvec_dot(direction, footing->annex.drift) : 0);
    }
    for (uint32_t i = 0; i < SPIN_AXES && (block->flags & CONTACT_ROLLS); ++i) {
        Row row = {.arm_b = wspin_all(0)};
        ((float *)&row.arm_b)[i] = 1;
        if (footing->form.fixed)
            row.carry = wspin_dot(row.arm_b, footing->annex.rolling.carry);
        else
            row.arm_a = row.arm_b;
        add_row(tie, &row, wvec_all(0), 0);
    }
}

static Pass footing_pass(const Tangle *tangle, uint32_t index) {
    Pass pass = pass_over(tangle, tangle->limb_count + index, &tangle->footings[index].block);
    pass.fixed = tangle->bonds[tangle->limb_count + index].members[0] == NONE;
    return pass;
}

static Tie *tie_of(const Tangle *tangle, uint32_t index) { return &tangle->system.ties[tangle->limb_count + index]; }

// Coulomb's, for those impulses at the points.
static double grip_limit(const Footing *footing, uint32_t grip, const double *impulses) {
    const Block *block = &footing->block;
    double limit = 0;
    for (uint32_t i = 0; i < block->point_count; ++i)
        if (impulses[i] > 0)
            limit += impulses[i] * (grip == GRIP_TWISTING ? friction_moment(&block->friction, i, 1) : 1);
    return limit * (grip == GRIP_ROLLING ? footing->annex.rolling.arm : block->coefficient);
}

static double size_of(const double *values, Rows rows) {
    double square = 0;
    for (uint32_t row = rows.first; row < rows.end; ++row)
        square += values[row] * values[row];
    return double_sqrt(square);
}

// The last step's impulses say which pieces to try first.
void load_footings(const Tangle *tangle, float mass) {
    for (uint32_t i = 0; i < tangle->footing_count; ++i) {
        Footing *footing = &tangle->footings[i];
        Pass pass = footing_pass(tangle, i);
        load_contacts(&pass, 0, 1, 0);
        footing->form = (Form){footing->block.point_count, pass.fixed, false};
        footing->mass = mass;
        footing->bearing = footing->sticking = 0;
        lay_rows(footing, tie_of(tangle, i));
        double impulses[MOST_ROWS] = {0};
        for (uint32_t row = 0; row < tie_of(tangle, i)->row_count; ++row) {
            impulses[row] = footing->grips[row] = *impulse_of(footing, row);
            footing->bearing |= (uint8_t)((row < footing->form.point_count && impulses[row] > 0) << row);
        }
        for (uint32_t grip = 0; grip < GRIP_COUNT; ++grip) {
            Rows rows = rows_of_grip(footing, grip);
            if (rows.first < rows.end &&
                size_of(impulses, rows) < (1 - GRIP_TOLERANCE) * grip_limit(footing, grip, impulses))
                footing->sticking |= (uint8_t)(1u << grip);
        }
    }
}

// Each point is the iterated contact's spring, with the whole cluster's mass on it.
static double holding_gain(const Tangle *tangle, const Footing *footing) {
    return (double)footing->mass * tangle->bench->solver->contact_firmness.gain;
}

static uint32_t set_point(const Tangle *tangle, Footing *footing, Tie *tie, uint32_t point) {
    double before = impulse_before(tangle, footing, point);
    Line line = holding(holding_gain(tangle, footing), footing->speeds[point], before);
    return set_line(tie, point, footing->bearing >> point & 1 ? line : (Line){0, 0}, before);
}

// A grip sticks about its last impulse, so that nothing creeps.
static uint32_t set_grip(const Tangle *tangle, Footing *footing, Tie *tie, uint32_t grip) {
    const Rows rows = rows_of_grip(footing, grip);
    uint32_t change = 0;
    for (uint32_t row = rows.first; row < rows.end; ++row) {
        Line line = footing->sticking >> grip & 1 ? holding(holding_gain(tangle, footing), 0, *impulse_of(footing, row))
                                                  : (Line){footing->grips[row], 0};
        change |= set_line(tie, row, line, impulse_before(tangle, footing, row));
    }
    return change;
}

uint32_t open_footings(const Tangle *tangle) {
    const Solver *solver = tangle->bench->solver;
    uint32_t change = 0;
    for (uint32_t i = 0; i < tangle->footing_count; ++i) {
        Footing *footing = &tangle->footings[i];
        WFloat separations[MAX_POINTS] = {0};
        if (tangle->pushing)
            find_gaps(tangle->pass, &footing->block, separations, footing->form);
        for (uint32_t point = 0; point < footing->form.point_count; ++point) {
            float push = float_clamp(-separations[point] * solver->contact_firmness.rate, 0,
                                     solver->world->state->settings.push_out_speed);
            footing->speeds[point] = push - footing->block.points[point].allowance;
            change |= set_point(tangle, footing, tie_of(tangle, i), point);
        }
        for (uint32_t grip = 0; grip < GRIP_COUNT; ++grip)
            change |= set_grip(tangle, footing, tie_of(tangle, i), grip);
    }
    return change;
}

// A grip that would need too much slips along its impulse, and from then on against its speed. One that would turn its
// speed round sticks. In the end a grip may stick with too much, since that can only take energy away.
static uint32_t revise_grip(const Tangle *tangle, uint32_t index, uint32_t grip, const double *impulses, bool ending) {
    Footing *footing = &tangle->footings[index];
    Tie *tie = tie_of(tangle, index);
    const Rows rows = rows_of_grip(footing, grip);
    const double limit = grip_limit(footing, grip, impulses), size = size_of(impulses, rows);
    const bool stuck = footing->sticking >> grip & 1;
    if (stuck && limit > 0 && (size <= limit || ending))
        return 0;
    double power = 0, speed = size_of(tie->speeds, rows), error = 0;
    for (uint32_t row = rows.first; row < rows.end; ++row)
        power += impulses[row] * tie->speeds[row];
    const bool sticks = !stuck && limit > 0 && power >= 0, keeps_way = stuck || ending;
    for (uint32_t row = rows.first; row < rows.end && !sticks; ++row) {
        double way = !(limit > 0) ? 0 : keeps_way ? impulses[row] / size : -tie->speeds[row] / speed;
        footing->grips[row] = (float)(way * (ending && size < limit ? size : limit));
        error += double_abs(footing->grips[row] - impulses[row]);
    }
    if (!stuck && !sticks && error <= GRIP_TOLERANCE * limit)
        return 0;
    footing->sticking = (uint8_t)((footing->sticking & ~(1u << grip)) | (uint32_t)sticks << grip);
    return PULLS_CHANGED | set_grip(tangle, footing, tie, grip);
}

static uint32_t revise_footing(const Tangle *tangle, uint32_t index, bool ending) {
    Footing *footing = &tangle->footings[index];
    Tie *tie = tie_of(tangle, index);
    double impulses[MOST_ROWS] = {0};
    uint32_t change = 0;
    for (uint32_t row = 0; row < tie->row_count; ++row)
        impulses[row] = impulse_before(tangle, footing, row) + tie->impulses[row];
    for (uint32_t point = 0; point < footing->form.point_count; ++point) {
        double wanted = impulse_before(tangle, footing, point) +
                        holding_gain(tangle, footing) * (footing->speeds[point] - tie->speeds[point]);
        if (footing->bearing >> point & 1 ? wanted < 0 : wanted > 0 && !ending) {
            footing->bearing ^= (uint8_t)(1u << point);
            change |= PULLS_CHANGED | set_point(tangle, footing, tie, point);
        }
    }
    for (uint32_t grip = 0; grip < GRIP_COUNT; ++grip)
        if (rows_of_grip(footing, grip).first < rows_of_grip(footing, grip).end)
            change |= revise_grip(tangle, index, grip, impulses, ending);
    return change;
}

uint32_t revise_footings(const Tangle *tangle, bool ending) {
    uint32_t change = 0;
    for (uint32_t i = 0; i < tangle->footing_count; ++i)
        change |= revise_footing(tangle, i, ending);
    return change;
}

// A bounce is over in its substep, and is no load.
static void tally_footing(const Pass *pass, Footing *footing, uint32_t row_count) {
    Block *block = &footing->block;
    block->toll += normal_impulse(block, footing->form);
    friction_tally(&block->friction);
    if (block->bouncy && bouncing_lanes(block)) {
        footing->annex.bounced = bouncing_lanes(block);
        footing->bearing = footing->sticking = 0;
        for (uint32_t row = 0; row < row_count; ++row)
            *impulse_of(footing, row) = footing->grips[row] = 0;
    }
    if (pass->last)
        store_contacts(pass, block, 0, normal_impulse(block, footing->form) > 0);
}

void close_footings(const Tangle *tangle) {
    for (uint32_t i = 0; i < tangle->footing_count; ++i) {
        Footing *footing = &tangle->footings[i];
        const Tie *tie = tie_of(tangle, i);
        for (uint32_t row = 0; row < tie->row_count; ++row) {
            float impulse = (float)(impulse_before(tangle, footing, row) + tie->impulses[row]);
            *impulse_of(footing, row) = row < footing->form.point_count ? float_max(impulse, 0) : impulse;
        }
        Pass pass = footing_pass(tangle, i);
        if (tangle->pushing)
            close_gaps(&pass, &footing->block, footing->form);
        else
            tally_footing(&pass, footing, tie->row_count);
    }
}
