// The laws of a cluster's joints, as straight pieces of impulse against speed.
//
// A motor at its cap is a drag towards its speed, weakened until it gives just the cap, as a contact's friction is. A
// fixed impulse would fling a light link from limit to limit whenever a neighbour's piece was guessed wrong.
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

// A row is solved again if its impulse is off its law by this part. Drags settle slowly, and go on doing so in the next
// pass, so each round allows a row that keeps its piece so many times more, up to the whole.
#define LAW_TOLERANCE 0.002
enum { TOLERANCE_DOUBLINGS = 2 };

// A motor gives its cap as a fixed impulse, and not as a drag, while that could make up no more than this part of its
// shortfall in speed.
#define GREATEST_SLIP 0.5

// From this round on limits may only let go, so that the search does not end with one pulling.
enum { LAST_LIMIT_ROUND = MOST_ROUNDS - 4 };

// After the first, each in turn bounds a driven row's impulse from below, or from above.
typedef enum Piece {
    PIECE_POWER, // Its spring and its motor.
    PIECE_SLOWEST,
    PIECE_FASTEST,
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

static double impulse_at(Line line, double speed) { return line.pull - line.gain * speed; }

// The motor alone, as if it had no cap. Its speed is held about its last impulse, so that a brake does not creep.
static void find_motor_pieces(const Tangle *tangle, const Limb *limb, uint32_t row, Line pieces[PIECE_COUNT]) {
    const Driver *driver = &limb->block.drivers[row];
    const double gain = holding_gain(limb, row, tangle->bench->solver), last = limb->block.impulses[row];
    pieces[PIECE_POWER] = (Line){driver->motor.pull, driver->motor.gain};
    pieces[PIECE_SLOWEST] = holding(gain, driver->law.velocity - driver->leeway, last);
    pieces[PIECE_FASTEST] = holding(gain, driver->law.velocity + driver->leeway, last);
}

static void find_pieces(const Tangle *tangle, const Limb *limb, uint32_t row, Line pieces[PIECE_COUNT]) {
    const Driver *driver = &limb->block.drivers[row];
    const double gain = holding_gain(limb, row, tangle->bench->solver);
    const double before = limb_impulse_before(tangle, limb, row), curve = tangle->pushing ? limb->curves[row] : 0;
    pieces[PIECE_LOW_LIMIT] = holding(gain, speed_at_limit(tangle, limb, driver->below) - curve, before);
    pieces[PIECE_HIGH_LIMIT] = holding(gain, -speed_at_limit(tangle, limb, driver->above) - curve, before);
    if (!(limb->block.powered >> row & 1)) {
        memset(pieces, 0, PIECE_LOW_LIMIT * sizeof *pieces);
        return;
    }
    const double hold = limb->holds[row], share = limb->shares[row >= FIRST_TURN];
    find_motor_pieces(tangle, limb, row, pieces);
    for (Line *piece = pieces; piece < pieces + PIECE_LOW_LIMIT; ++piece)
        *piece = (Line){share * (driver->spring.pull + limb->slips[row] + hold * piece->pull),
                        share * (driver->spring.gain + hold * piece->gain)};
}

// The piece, of those before `end`, that holds at a speed. A unit of its impulse adds `response` to that speed.
static Piece choose_piece(const Line *pieces, Piece end, double speed, double response) {
    Piece chosen = PIECE_POWER;
    double impulse = 0;
    for (Piece piece = PIECE_POWER; piece < end; ++piece) {
        double bound = impulse_at(pieces[piece], speed) / (1 + pieces[piece].gain * response);
        if (piece == PIECE_POWER || (piece % 2 ? impulse < bound : impulse > bound))
            chosen = piece, impulse = bound;
    }
    return chosen;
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
                // A servo's bounds on speed can move far from one substep to the next.
                if (tangle->pushing && limb->pieces[row] < PIECE_LOW_LIMIT)
                    limb->pieces[row] =
                        (uint8_t)choose_piece(pieces, PIECE_LOW_LIMIT, tangle->system.ties[i].speeds[row], 0);
                line = pieces[limb->pieces[row]];
            }
            change |= set_line(&tangle->system.ties[i], row, line, limb_impulse_before(tangle, limb, row));
        }
    }
    return change;
}

static void share_limb_caps(Limb *limb, Visit *visit) {
    share_caps(&limb->block, visit, w_positive(1));
    for (uint32_t row = 0; row < AXES; ++row) {
        float *share = &limb->shares[row >= FIRST_TURN], power = float_abs(visit->powers[row]);
        *share = power * *share > visit->allowances[row] ? visit->allowances[row] / power : *share;
    }
}

static double motor_impulse(const Line *pieces, double speed, double response) {
    const Line line = pieces[choose_piece(pieces, PIECE_LOW_LIMIT, speed, response)];
    return impulse_at(line, speed) / (1 + line.gain * response);
}

// Reweighting alone is slow to start or stop a slip. So a motor that is near its cap is weakened for the speed that its
// row would come to under the cap, with all the mass that it may have to move. Returns the motor's impulse.
static double weaken_motor(const Tangle *tangle, Limb *limb, uint32_t row, double speed) {
    Line pieces[PIECE_COUNT];
    find_motor_pieces(tangle, limb, row, pieces);
    const double cap = limb->block.drivers[row].law.cap;
    const double given = limb->slips[row] + limb->holds[row] * motor_impulse(pieces, speed, 0);
    if (double_abs(given) > 0.5 * cap && double_abs(given) < 2 * cap && limb->pieces[row] < PIECE_LOW_LIMIT &&
        limb->shares[row >= FIRST_TURN] == 1) {
        const double response = limb->responses[row] > 0 ? limb->responses[row] : 1 / row_mass(limb, row);
        speed -= response * given;
        const double wanted = motor_impulse(pieces, speed, response);
        speed += response * (wanted < -cap ? -cap : wanted > cap ? cap : wanted);
    }
    const Line line = pieces[choose_piece(pieces, PIECE_LOW_LIMIT, speed, 0)];
    const double motor = impulse_at(line, speed), hold = double_abs(motor) > cap ? cap / double_abs(motor) : cap > 0;
    const bool slips = hold < 1 && hold * line.gain * w_abs(ENTRY(limb->block.matrix, row, row)) < GREATEST_SLIP;
    limb->slips[row] = slips ? (float)(hold * motor) : 0;
    limb->holds[row] = slips ? 0 : (float)hold;
    return hold * motor;
}

// Weakens each motor to its own cap, and then all of a joint's power to the caps on the whole, at the tie's speeds.
static void weaken_drags(const Tangle *tangle, uint32_t index) {
    Limb *limb = &tangle->limbs[index];
    Visit visit = {0};
    EACH_BIT(row, limb->driven & limb->block.powered) {
        const Effort *spring = &limb->block.drivers[row].spring;
        const double speed = tangle->system.ties[index].speeds[row];
        visit.powers[row] = (float)(spring->pull - spring->gain * speed + weaken_motor(tangle, limb, row, speed));
    }
    limb->shares[0] = limb->shares[1] = 1;
    if (limb->shape.count == AXES &&
        float_min(limb->block.roles.max_force, limb->block.roles.max_torque) < GREATEST_CAP)
        share_limb_caps(limb, &visit);
}

static uint32_t revise_limb(const Tangle *tangle, uint32_t index, uint32_t round) {
    Limb *limb = &tangle->limbs[index];
    Tie *tie = &tangle->system.ties[index];
    uint32_t change = 0;
    if (round < FREE_ROUNDS)
        weaken_drags(tangle, index);
    EACH_BIT(row, limb->driven) {
        Line pieces[PIECE_COUNT];
        find_pieces(tangle, limb, row, pieces);
        const double speed = tie->speeds[row], before = limb_impulse_before(tangle, limb, row);
        Piece piece = choose_piece(pieces, PIECE_COUNT, speed, 0);
        if (round >= LAST_LIMIT_ROUND && piece >= PIECE_LOW_LIMIT && piece != limb->pieces[row])
            piece = choose_piece(pieces, PIECE_LOW_LIMIT, speed, 0);
        const double wanted = impulse_at(pieces[piece], speed), given = before + impulse_at(tie->lines[row], speed);
        const bool stays = piece == limb->pieces[row] || uint_max(piece, limb->pieces[row]) < PIECE_LOW_LIMIT;
        const double tolerance = LAW_TOLERANCE * (stays ? 1u << uint_min(TOLERANCE_DOUBLINGS * (round - 1), 9) : 1);
        if (double_abs(wanted - given) <= tolerance * double_abs(wanted) + FLT_EPSILON * double_abs(before))
            continue;
        limb->pieces[row] = (uint8_t)piece;
        change |= PULLS_CHANGED | set_line(tie, row, pieces[piece], before);
    }
    return change;
}

uint32_t revise_limbs(const Tangle *tangle, uint32_t round) {
    uint32_t change = 0;
    for (uint32_t i = 0; i < tangle->limb_count; ++i)
        change |= tangle->limbs[i].driven ? revise_limb(tangle, i, round) : 0;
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

// The last step's impulses, and the speeds that it left, say which pieces to try first.
static void guess_pieces(const Tangle *tangle, uint32_t index) {
    Limb *limb = &tangle->limbs[index];
    const JointBlock *block = &limb->block;
    double *speeds = tangle->system.ties[index].speeds;
    Movers movers = read_both(block->bodies_a, block->bodies_b, tangle->bench->velocities, false);
    EACH_BIT(row, limb->driven) { speeds[row] = joint_row_speed(&block->linkage, row, &movers, limb->shape); }
    plan_limb(tangle, limb);
    weaken_drags(tangle, index);
    EACH_BIT(row, limb->driven) {
        Line pieces[PIECE_COUNT];
        const double response = w_abs(ENTRY(block->matrix, row, row));
        find_pieces(tangle, limb, row, pieces);
        limb->pieces[row] =
            (uint8_t)choose_piece(pieces, PIECE_COUNT, speeds[row] - response * block->impulses[row], response);
    }
}

void prime_limbs(const Tangle *tangle) {
    uint32_t capped = 0;
    for (uint32_t i = 0; i < tangle->limb_count; ++i)
        capped |= servo_rows(&tangle->limbs[i], GREATEST_CAP);
    if (capped)
        weigh_servos(tangle);
    choose_rates(tangle);
    for (uint32_t i = 0; i < tangle->limb_count; ++i)
        if (tangle->limbs[i].driven)
            guess_pieces(tangle, i);
}
