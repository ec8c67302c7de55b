// A cluster's contacts. A point bears or is clear.
//
// A grip is a drag, weakened until it gives no more than Coulomb's limit at the last solution's speed: iteratively
// reweighted least squares. A grip that slipped at a fixed impulse would fling a light body from under a heavy one
// whenever the guess of the load was wrong, while a drag can only stop it.
#include "world/solver/direct/cluster.h"

#include "world/kernels/contact_visit.h"

// A grip is solved again if its impulse is off by this part of its limit.
#define GRIP_TOLERANCE 0.01

// In m/s at a pace of one. Less than this is left for a later pass.
#define SPEED_TOLERANCE 1e-3f

// A point is clearly apart if it may close at more than this, in m/s.
#define CLEAR_SPEED 0.05f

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

// Each point is the iterated contact's spring, with the whole cluster's mass on it.
static double holding_gain(const Tangle *tangle, const Footing *footing) {
    return (double)footing->mass * tangle->bench->solver->contact_firmness.gain;
}

// The part of a sticking grip's impulse, at the tie's speeds, that a limit allows.
static float hold_for(const Tangle *tangle, Footing *footing, const Tie *tie, uint32_t grip, double limit) {
    const Rows rows = rows_of_grip(footing, grip);
    double stuck[MOST_ROWS];
    for (uint32_t row = rows.first; row < rows.end; ++row)
        stuck[row] = *impulse_of(footing, row) - holding_gain(tangle, footing) * tie->speeds[row];
    const double size = size_of(stuck, rows);
    return !(limit > 0) ? 0 : size > limit ? (float)(limit / size) : 1;
}

// The last step's impulses, and the speeds that it left, say which pieces to try first.
static void guess_pieces(const Tangle *tangle, Footing *footing, Tie *tie) {
    double impulses[MOST_ROWS] = {0};
    footing->bearing = 0;
    for (uint32_t row = 0; row < tie->row_count; ++row) {
        impulses[row] = *impulse_of(footing, row);
        footing->bearing |= (uint8_t)((row < footing->form.point_count && impulses[row] > 0) << row);
        tie->speeds[row] = tie->carries[row];
        for (int side = !tie->hubs[0]; side < 2; ++side)
            tie->speeds[row] += screw_dot(&tie->rows[side][row], &tie->hubs[side]->start);
    }
    for (uint32_t grip = 0; grip < GRIP_COUNT; ++grip)
        footing->holds[grip] = hold_for(tangle, footing, tie, grip, grip_limit(footing, grip, impulses));
}

void load_footings(const Tangle *tangle, float mass) {
    for (uint32_t i = 0; i < tangle->footing_count; ++i) {
        Footing *footing = &tangle->footings[i];
        Pass pass = footing_pass(tangle, i);
        load_contacts(&pass, 0, 1, 0);
        footing->form = (Form){footing->block.point_count, pass.fixed, false};
        footing->mass = mass;
        lay_rows(footing, tie_of(tangle, i));
        guess_pieces(tangle, footing, tie_of(tangle, i));
    }
}

static uint32_t set_point(const Tangle *tangle, Footing *footing, Tie *tie, uint32_t point, double centre) {
    Line line = holding(holding_gain(tangle, footing), footing->speeds[point], centre);
    return set_line(tie, point, footing->bearing >> point & 1 ? line : (Line){0, 0},
                    impulse_before(tangle, footing, point));
}

// A grip sticks about its last impulse, so that nothing creeps.
static uint32_t set_grip(const Tangle *tangle, Footing *footing, Tie *tie, uint32_t grip) {
    const Rows rows = rows_of_grip(footing, grip);
    uint32_t change = 0;
    for (uint32_t row = rows.first; row < rows.end; ++row) {
        Line line = holding(holding_gain(tangle, footing), 0, *impulse_of(footing, row));
        line = (Line){line.pull * footing->holds[grip], line.gain * footing->holds[grip]};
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
        footing->springy = 0;
        if (tangle->pushing)
            find_gaps(tangle->pass, &footing->block, separations, footing->form);
        for (uint32_t point = 0; point < footing->form.point_count; ++point) {
            float push = float_clamp(-separations[point] * solver->contact_firmness.rate, 0,
                                     solver->world->state->settings.push_out_speed);
            footing->speeds[point] = push - footing->block.points[point].allowance;
            footing->springy |= (uint8_t)((tangle->pushing && separations[point] <= 0) << point);
            change |= set_point(tangle, footing, tie_of(tangle, i), point, impulse_before(tangle, footing, point));
        }
        for (uint32_t grip = 0; grip < GRIP_COUNT; ++grip)
            change |= set_grip(tangle, footing, tie_of(tangle, i), grip);
    }
    return change;
}

static bool is_bouncing(const Footing *footing) { return footing->block.bouncy && bouncing_lanes(&footing->block); }

// Pushing overlap out takes great impulses that are no load, so a push has no more friction than the last substep.
static double present_limit(const Tangle *tangle, const Footing *footing, uint32_t grip, const double *impulses) {
    double limit = grip_limit(footing, grip, impulses), last[MAX_POINTS] = {0};
    if (!tangle->pushing)
        return is_bouncing(footing) ? 0 : limit;
    for (uint32_t i = 0; i < footing->form.point_count; ++i)
        last[i] = footing->block.points[i].impulse;
    double most = grip_limit(footing, grip, last);
    return limit < most ? limit : most;
}

static uint32_t revise_grip(const Tangle *tangle, uint32_t index, uint32_t grip, const double *impulses, double least) {
    Footing *footing = &tangle->footings[index];
    Tie *tie = tie_of(tangle, index);
    const Rows rows = rows_of_grip(footing, grip);
    const double limit = present_limit(tangle, footing, grip, impulses), size = size_of(impulses, rows);
    const float hold = hold_for(tangle, footing, tie, grip, limit), old = footing->holds[grip];
    const double wanted = old > 0 ? size * hold / old : limit;
    if (hold == old || double_abs(wanted - size) <= GRIP_TOLERANCE * limit + least)
        return 0;
    footing->holds[grip] = hold;
    return set_grip(tangle, footing, tie, grip);
}

// A bearing point is solved again about its new impulse until it is rigid. In the end, points may start to bear, but
// only those that are clearly apart may stop: a contact that pulls for one pass does less harm than one that gives way.
static uint32_t revise_point(const Tangle *tangle, uint32_t index, uint32_t point, double impulse, double least,
                             bool ending) {
    Footing *footing = &tangle->footings[index];
    Tie *tie = tie_of(tangle, index);
    const bool bears = footing->bearing >> point & 1;
    const double shortfall = footing->speeds[point] - tie->speeds[point],
                 tolerance = SPEED_TOLERANCE * footing->block.pace;
    if (bears ? impulse < -least && (!ending || footing->speeds[point] < -CLEAR_SPEED) : shortfall > tolerance) {
        footing->bearing ^= (uint8_t)(1u << point);
        return PULLS_CHANGED | set_point(tangle, footing, tie, point, 0);
    }
    if (bears && !(footing->springy >> point & 1) && !ending && double_abs(shortfall) > tolerance)
        return PULLS_CHANGED | set_point(tangle, footing, tie, point, impulse);
    return 0;
}

static uint32_t revise_footing(const Tangle *tangle, uint32_t index, bool ending) {
    Footing *footing = &tangle->footings[index];
    const Tie *tie = tie_of(tangle, index);
    const double least = SPEED_TOLERANCE * footing->block.pace * footing->block.points->mass;
    double impulses[MOST_ROWS] = {0};
    uint32_t change = 0;
    for (uint32_t row = 0; row < tie->row_count; ++row)
        impulses[row] = impulse_before(tangle, footing, row) + tie->impulses[row];
    for (uint32_t point = 0; point < footing->form.point_count; ++point)
        change |= revise_point(tangle, index, point, impulses[point], least, ending);
    for (uint32_t grip = 0; grip < GRIP_COUNT && !ending; ++grip)
        if (rows_of_grip(footing, grip).first < rows_of_grip(footing, grip).end)
            change |= revise_grip(tangle, index, grip, impulses, least);
    return change;
}

uint32_t revise_footings(const Tangle *tangle, uint32_t round) {
    uint32_t change = 0;
    for (uint32_t i = 0; i < tangle->footing_count; ++i)
        change |= revise_footing(tangle, i, round >= FREE_ROUNDS);
    return change;
}

// Friction comes after a bounce, since the two together can add energy. Neither is a load, and neither warm starts.
static void end_bounce(const Pass *pass, Footing *footing) {
    Block *block = &footing->block;
    Movers movers = read_movers(block, pass->bench->velocities, footing->form.fixed);
    resist_sliding(pass, block, normal_impulse(block, footing->form), &movers, footing->form);
    write_movers(block, pass->bench->velocities, &movers, footing->form.fixed);
    for (uint32_t i = 0; i < block->point_count; ++i)
        block->points[i].impulse = 0;
    footing->annex.bounced = bouncing_lanes(block);
    forget_blow(pass, block, footing->annex.bounced, footing->form);
    footing->bearing = 0;
}

static void tally_footing(const Pass *pass, Footing *footing) {
    Block *block = &footing->block;
    block->toll += normal_impulse(block, footing->form);
    if (is_bouncing(footing))
        end_bounce(pass, footing);
    else
        friction_tally(&block->friction);
}

static void store_footing(const Pass *pass, const Footing *footing) {
    store_contacts(pass, &footing->block, 0, normal_impulse(&footing->block, footing->form) > 0);
}

static void keep_impulses(const Tangle *tangle, Footing *footing, const Tie *tie) {
    for (uint32_t row = 0; row < tie->row_count; ++row) {
        float impulse = (float)(impulse_before(tangle, footing, row) + tie->impulses[row]);
        *impulse_of(footing, row) = row < footing->form.point_count ? float_max(impulse, 0) : impulse;
    }
}

void close_footings(const Tangle *tangle) {
    for (uint32_t i = 0; i < tangle->footing_count; ++i) {
        Footing *footing = &tangle->footings[i];
        keep_impulses(tangle, footing, tie_of(tangle, i));
        Pass pass = footing_pass(tangle, i);
        if (tangle->pushing) {
            close_gaps(&pass, &footing->block, footing->form);
            continue;
        }
        tally_footing(&pass, footing);
        if (pass.last && !tangle->struck)
            store_footing(&pass, footing);
    }
}

void unload_footings(const Tangle *tangle) {
    for (uint32_t i = 0; i < tangle->footing_count; ++i)
        for (uint32_t row = 0; row < tie_of(tangle, i)->row_count; ++row)
            *impulse_of(&tangle->footings[i], row) = 0;
}

// A contact that has just bounced is parting, and has none.
void reload_footings(const Tangle *tangle) {
    for (uint32_t i = 0; i < tangle->footing_count; ++i) {
        Footing *footing = &tangle->footings[i];
        if (!is_bouncing(footing))
            keep_impulses(tangle, footing, tie_of(tangle, i));
        Pass pass = footing_pass(tangle, i);
        store_footing(&pass, footing);
    }
}
