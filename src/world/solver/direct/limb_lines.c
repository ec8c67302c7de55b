// The laws of a cluster's joints, as straight pieces of impulse against speed.
#include "world/solver/direct/cluster.h"

#include "world/kernels/joints/drive.h"
#include "world/kernels/joints/follow.h"

// A row that holds is the iterated joint's spring, with this many times the whole cluster's mass on it in place of its
// two bodies'. The factor is for leverage, which is great in a taut bridge.
#define HOLDING_FACTOR 32.0

// Of a row's own mass. Beyond this the rounding of its gain would be felt beside that mass.
#define GREATEST_HOLDING_RATIO 1e10

// The fastest that a row's spring closes it, in m/s or rad/s. That bears 140 times the cluster's weight. A greater
// error would store the energy to throw it, and is mended with no velocity left behind.
#define SPRINGING_SPEED 0.02f

// This part of the speed between its ends is added, since the spring is also what bends their course.
#define SPRINGING_PART 0.1f

// A cap above this is none.
#define GREATEST_CAP 1e12f

// After the first, each in turn bounds a driven row's impulse from below, or from above.
typedef enum Piece {
    PIECE_POWER, // Its spring and its motor.
    PIECE_SLOWEST,
    PIECE_FASTEST,
    PIECE_LOW_CAP,
    PIECE_HIGH_CAP,
    PIECE_LOW_SHARE, // Of the cap on the whole joint.
    PIECE_HIGH_SHARE,
    PIECE_LOW_LIMIT,
    PIECE_HIGH_LIMIT,
    PIECE_COUNT,
} Piece;

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is declared.
#define EACH_BIT(row, bits) \
    for (uint32_t rest = (bits), row; rest && (row = (uint32_t)__builtin_ctz(rest), 1); rest &= rest - 1)
// NOLINTEND(bugprone-macro-parentheses)

static double row_mass(const Limb *limb, uint32_t row) {
    const JointBlock *block = &limb->block;
    double own = any_drives(block, row, limb->shape) ? block->drivers[row].mass : w_abs(ENTRY(block->matrix, row, row));
    double whole = limb->masses[row >= FIRST_TURN || limb->family == FAMILY_GEAR];
    return whole < own ? own : whole < GREATEST_HOLDING_RATIO * own ? whole : GREATEST_HOLDING_RATIO * own;
}

static double holding_gain(const Limb *limb, uint32_t row, const Solver *solver) {
    return HOLDING_FACTOR * row_mass(limb, row) * solver->joint_firmness.gain;
}

static void plan_servo(Limb *limb, uint32_t row, const Solver *solver) {
    Driver *driver = &limb->block.drivers[row];
    const WLaw *law = &driver->law;
    float error = law->target - limb->block.linkage.rows[row].position, gain = (float)holding_gain(limb, row, solver);
    driver->motor = (Effort){gain * error * solver->joint_firmness.rate, gain + solver->substep * law->motor_damping};
    if (law->cap < GREATEST_CAP)
        driver->leeway = w_min(law->leeway, stoppable_speed(law, limb->responses[row], error, solver));
}

static void plan_limb(const Tangle *tangle, Limb *limb) {
    const Solver *solver = tangle->bench->solver;
    JointBlock *block = &limb->block;
    IN_SHAPE(limb->family, find_curves, block, limb->family, solver->substep, limb->curves);
    EACH_BIT(row, is_pin(limb->shape) ? 0 : block->powered) {
        plan_efforts(&block->drivers[row], block->linkage.rows[row].position, ENTRY(block->matrix, row, row), 0,
                     solver);
        if (block->drivers[row].law.servo > 0)
            plan_servo(limb, row, solver);
    }
}

// The least speed that the lower limit allows. With every sign turned, it does for the upper one.
static float speed_at_limit(const Tangle *tangle, const Limb *limb, float room) {
    return -room * (room >= 0 ? tangle->bench->solver->substep_rate : tangle->pushing ? limb->springing_rate : 0);
}

// A motor's speed is held about its last impulse, so that a brake does not creep.
static void find_pieces(const Tangle *tangle, const Limb *limb, uint32_t row, Line pieces[PIECE_COUNT]) {
    const Driver *driver = &limb->block.drivers[row];
    const double gain = holding_gain(limb, row, tangle->bench->solver), last = limb->block.impulses[row];
    const double before = limb_impulse_before(tangle, limb, row), curve = tangle->pushing ? limb->curves[row] : 0;
    pieces[PIECE_LOW_LIMIT] = holding(gain, speed_at_limit(tangle, limb, driver->below) - curve, before);
    pieces[PIECE_HIGH_LIMIT] = holding(gain, -speed_at_limit(tangle, limb, driver->above) - curve, before);
    if (!(limb->block.powered >> row & 1)) {
        memset(pieces, 0, PIECE_LOW_LIMIT * sizeof *pieces);
        return;
    }
    const Line spring = {driver->spring.pull, driver->spring.gain};
    const double cap = driver->law.cap;
    pieces[PIECE_POWER] = (Line){spring.pull + driver->motor.pull, spring.gain + driver->motor.gain};
    pieces[PIECE_SLOWEST] = holding(gain, driver->law.velocity - driver->leeway, last);
    pieces[PIECE_FASTEST] = holding(gain, driver->law.velocity + driver->leeway, last);
    pieces[PIECE_LOW_CAP] = (Line){spring.pull - cap, spring.gain};
    pieces[PIECE_HIGH_CAP] = (Line){spring.pull + cap, spring.gain};
    pieces[PIECE_LOW_SHARE] = (Line){-limb->allowances[row], 0};
    pieces[PIECE_HIGH_SHARE] = (Line){limb->allowances[row], 0};
}

static float locked_error(const Limb *limb, uint32_t row) {
    const JointBlock *block = &limb->block;
    return any_drives(block, row, limb->shape) ? block->drivers[row].below
                                               : joint_row_position(&block->linkage, row, limb->shape);
}

static Line locked_line(const Tangle *tangle, const Limb *limb, uint32_t row) {
    const Solver *solver = tangle->bench->solver;
    float speed = tangle->pushing ? -limb->springing_rate * locked_error(limb, row) - limb->curves[row] : 0;
    return holding(holding_gain(limb, row, solver), speed, limb_impulse_before(tangle, limb, row));
}

// How far a row is from where it is being held, if it is.
static float held_error(const Limb *limb, uint32_t row) {
    const Driver *driver = &limb->block.drivers[row];
    return limb->locked >> row & 1 ? locked_error(limb, row)
                                   : float_min(driver->below, 0) - float_min(driver->above, 0);
}

static float rate_within(float rate, float error, float speed) { return rate * error > speed ? speed / error : rate; }

// All of a cluster's errors close at one rate. Then some motion does close them all, and the joints of a loop do not
// fight each other.
static void choose_rates(const Tangle *tangle) {
    const Solver *solver = tangle->bench->solver;
    float closing = solver->joint_firmness.rate, springing = closing;
    for (const Limb *limb = tangle->limbs; limb < tangle->limbs + tangle->limb_count; ++limb) {
        const JointBlock *block = &limb->block;
        const Movers free = read_both(block->bodies_a, block->bodies_b, tangle->bench->free_velocities, false);
        const float speeds[2] = {wvec_length(wvec_sub(anchor_velocity(free.b, block->linkage.lever_b),
                                                      anchor_velocity(free.a, block->linkage.lever_a))),
                                 wspin_length(wspin_sub(free.b.angular, free.a.angular))};
        EACH_BIT(row, limb->locked | limb->driven) {
            float error = float_abs(held_error(limb, row));
            closing = rate_within(closing, error, solver->world->state->settings.joint_closing_speed);
            springing = rate_within(springing, error, SPRINGING_SPEED + SPRINGING_PART * speeds[row >= FIRST_TURN]);
        }
    }
    for (Limb *limb = tangle->limbs; limb < tangle->limbs + tangle->limb_count; ++limb) {
        limb->springing_rate = float_min(springing, closing);
        limb->mending_rate = closing - limb->springing_rate;
    }
}

void pull_limbs_together(const Tangle *tangle) {
    for (uint32_t i = 0; i < tangle->limb_count; ++i) {
        const Limb *limb = &tangle->limbs[i];
        Line *lines = tangle->system.ties[i].lines;
        EACH_BIT(row, limb->locked | limb->driven) {
            if (limb->locked >> row & 1 || limb->pieces[row] >= PIECE_LOW_LIMIT)
                lines[row].pull -= lines[row].gain * limb->mending_rate * held_error(limb, row);
        }
    }
}

uint32_t open_limbs(const Tangle *tangle) {
    uint32_t change = 0;
    if (tangle->pushing)
        choose_rates(tangle);
    for (uint32_t i = 0; i < tangle->limb_count; ++i) {
        Limb *limb = &tangle->limbs[i];
        if (tangle->pushing)
            plan_limb(tangle, limb);
        for (uint32_t row = 0; row < limb->shape.count; ++row) {
            Line pieces[PIECE_COUNT], line = {0, 0};
            if (limb->locked >> row & 1) {
                line = locked_line(tangle, limb, row);
            } else if (limb->driven >> row & 1) {
                find_pieces(tangle, limb, row, pieces);
                line = pieces[limb->pieces[row]];
            }
            change |= set_line(&tangle->system.ties[i], row, line, limb_impulse_before(tangle, limb, row));
        }
    }
    return change;
}

// A row is judged by its own two bodies' mass, which is the least that it can have, so it never leaps from one cap to
// the other.
static Piece choose_piece(const Tangle *tangle, uint32_t index, uint32_t row, const Line *pieces, Piece end,
                          double *impulse) {
    const Limb *limb = &tangle->limbs[index];
    const Tie *tie = &tangle->system.ties[index];
    double response = w_abs(ENTRY(limb->block.matrix, row, row));
    double speed = tie->speeds[row] - response * (limb_impulse_before(tangle, limb, row) + tie->impulses[row]);
    Piece chosen = PIECE_POWER;
    for (Piece piece = PIECE_POWER; piece < end; ++piece) {
        double bound = (pieces[piece].pull - pieces[piece].gain * speed) / (1 + pieces[piece].gain * response);
        if (piece == PIECE_POWER || (piece % 2 ? *impulse < bound : *impulse > bound))
            chosen = piece, *impulse = bound;
    }
    return chosen;
}

static void share_limb_caps(const Tangle *tangle, uint32_t index) {
    Limb *limb = &tangle->limbs[index];
    Visit visit = {0};
    EACH_BIT(row, limb->driven & limb->block.powered) {
        Line pieces[PIECE_COUNT];
        double impulse;
        find_pieces(tangle, limb, row, pieces);
        choose_piece(tangle, index, row, pieces, PIECE_LOW_SHARE, &impulse);
        visit.powers[row] = (float)impulse;
    }
    share_caps(&limb->block, &visit, w_positive(1));
    memcpy(limb->allowances, visit.allowances, sizeof limb->allowances);
}

static uint32_t revise_limb(const Tangle *tangle, uint32_t index, bool ending) {
    Limb *limb = &tangle->limbs[index];
    Tie *tie = &tangle->system.ties[index];
    uint32_t change = 0;
    if (limb->shape.count == AXES &&
        float_min(limb->block.roles.max_force, limb->block.roles.max_torque) < GREATEST_CAP)
        share_limb_caps(tangle, index);
    EACH_BIT(row, limb->driven) {
        Line pieces[PIECE_COUNT];
        const Line old = tie->lines[row];
        double impulse, before = limb_impulse_before(tangle, limb, row);
        find_pieces(tangle, limb, row, pieces);
        Piece piece = choose_piece(tangle, index, row, pieces, PIECE_COUNT, &impulse);
        Line line = pieces[piece];
        double slack = line.gain > 0 && piece != limb->pieces[row] ? 0 : 1e-3 * double_abs(line.pull);
        if (line.gain == old.gain ? double_abs(line.pull - before - old.pull) <= slack : ending && line.gain > old.gain)
            continue;
        limb->pieces[row] = (uint8_t)piece;
        change |= PULLS_CHANGED | set_line(tie, row, line, before);
    }
    return change;
}

uint32_t revise_limbs(const Tangle *tangle, uint32_t round) {
    uint32_t change = 0;
    for (uint32_t i = 0; i < tangle->limb_count; ++i)
        change |= tangle->limbs[i].driven ? revise_limb(tangle, i, round >= FREE_ROUNDS) : 0;
    return change;
}

static uint32_t servo_rows(const Limb *limb, float below_cap) {
    uint32_t rows = 0;
    EACH_BIT(row, limb->driven) {
        const WLaw *law = &limb->block.drivers[row].law;
        rows |= (uint32_t)(law->servo > 0 && law->cap < below_cap) << row;
    }
    return rows;
}

// A servo with a cap must start braking in time, so it has to know all that it moves while the others hold. Servos
// that hold each other's rows would seem to move an endless mass, so the cluster's is the most.
static void weigh_servos(const Tangle *tangle) {
    Tie *ties = tangle->system.ties;
    for (uint32_t i = 0; i < tangle->limb_count; ++i) {
        const Limb *limb = &tangle->limbs[i];
        EACH_BIT(row, limb->locked | servo_rows(limb, FLT_MAX)) {
            ties[i].lines[row].gain = HOLDING_FACTOR * row_mass(limb, row);
        }
    }
    system_factor(&tangle->system);
    system_invert(&tangle->system);
    for (uint32_t i = 0; i < tangle->limb_count; ++i) {
        Limb *limb = &tangle->limbs[i];
        EACH_BIT(row, servo_rows(limb, GREATEST_CAP)) {
            float mass = (float)(1 / tie_response(&ties[i], row) - ties[i].lines[row].gain);
            limb->responses[row] = 1 / float_clamp(mass, limb->block.drivers[row].mass, (float)row_mass(limb, row));
        }
    }
}

void prime_limbs(const Tangle *tangle) {
    uint32_t capped = 0;
    for (uint32_t i = 0; i < tangle->limb_count; ++i)
        capped |= servo_rows(&tangle->limbs[i], GREATEST_CAP);
    if (capped)
        weigh_servos(tangle);
    choose_rates(tangle);
    for (uint32_t i = 0; i < tangle->limb_count; ++i) {
        Limb *limb = &tangle->limbs[i];
        Tie *tie = &tangle->system.ties[i];
        if (!limb->driven)
            continue;
        Movers movers = read_both(limb->block.bodies_a, limb->block.bodies_b, tangle->bench->velocities, false);
        EACH_BIT(row, limb->driven) {
            tie->lines[row] = (Line){0, 0};
            tie->impulses[row] = limb->block.impulses[row];
            tie->speeds[row] = joint_row_speed(&limb->block.linkage, row, &movers, limb->shape);
        }
        plan_limb(tangle, limb);
        revise_limb(tangle, i, false);
    }
}
