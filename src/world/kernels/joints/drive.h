// The driven rows of a joint: springs, motors and limits.
//
// A row has one impulse. Its spring and motor are solved together exactly, and its limits then clamp their sum, so a
// limit wins over any motor without a contest of impulses.
#pragma once

#include "world/kernels/joints/block.h"

// The speed from which half of a servo's cap would stop it at the target.
ALWAYS_INLINE WFloat stoppable_speed(const WLaw *law, WFloat response, WFloat error, const Solver *solver) {
    return w_sqrt(law->cap * solver->substep_rate * w_abs(response * error));
}

// A spring is explicit, and so loses no energy, until it is too stiff for the substep; it is then made implicit by as
// much as it takes to stay stable. A position motor is always implicit. Coupled rows are solved by a few rounds of
// iteration, which springs much stiffer than a lock would turn into a growing swing.
ALWAYS_INLINE void plan_efforts(Driver *driver, WFloat position, WFloat response, WMask coupled, const Solver *solver) {
    const WLaw *law = &driver->law;
    float h = solver->substep;
    WFloat lock = driver->mass * (solver->joint_omega * solver->joint_omega);
    WFloat stiffest = w_select(coupled, 4.0f * lock, w_splat(FLT_MAX));
    WFloat stiffness = w_min(law->stiffness + driver->mass * law->omega * law->omega, stiffest);
    WFloat damping = law->damping + 2.0f * driver->mass * law->omega * law->damping_ratio;
    WFloat implicit = w_min((2 * h * h) * stiffness * w_abs(response), w_splat(1));
    driver->spring = (Effort){h * stiffness * (law->rest - position), h * (damping + implicit * h * stiffness)};

    WFloat error = law->target - position, servo_mass = law->servo * driver->mass;
    stiffness = w_min(law->motor_stiffness, stiffest) + law->servo * lock;
    damping = law->motor_damping +
              servo_mass * (2 * solver->joint_omega * solver->world->state->settings.joint_damping_ratio);
    driver->motor = (Effort){h * stiffness * error, h * (damping + h * stiffness)};
    WFloat stoppable = stoppable_speed(law, response, error, solver);
    driver->leeway = w_select(w_positive(law->servo), w_min(law->leeway, stoppable), law->leeway);
}

// The impulse of the spring and the motor, given the speed that the row would have without any of its own. With the
// spring taken in, the motor sees another speed and a greater mass.
ALWAYS_INLINE WFloat power_impulse(const Driver *driver, WFloat speed, WFloat response) {
    WFloat give = 1.0f / (1.0f + driver->spring.gain * response);
    WFloat spring = (driver->spring.pull - driver->spring.gain * speed) * give;
    WFloat sprung = speed + response * spring, mass = driver->mass + driver->spring.gain;
    WFloat motor = (driver->motor.pull - driver->motor.gain * sprung) / (1.0f + driver->motor.gain * response * give);
    WFloat wanted = driver->law.velocity - sprung;
    motor = w_clamp(motor, (wanted - driver->leeway) * mass, (wanted + driver->leeway) * mass);
    return spring + w_clamp(motor, -driver->law.cap, driver->law.cap) * give;
}

// The speed that a soft constraint leaves a row with, given the speed without it and how far out of place it is.
// The limit on closing also bounds its force, which keeps joints that are at odds from tearing their bodies about.
ALWAYS_INLINE WFloat soft_speed(const Solver *solver, WFloat speed, WFloat error) {
    const Softness *soft = &solver->joint_softness;
    WFloat limit = w_splat(solver->world->state->settings.joint_closing_speed);
    return (1 - soft->scale) * speed - w_clamp(soft->rate * error, -limit, limit);
}

// The least speed that the lower limit allows. With every sign turned, it does for the upper one.
ALWAYS_INLINE WFloat least_speed(const Solver *solver, WFloat speed, WFloat room, bool pushing) {
    WFloat closing = -w_max(room, w_zero()) * solver->substep_rate;
    return pushing ? w_select(w_less(room, w_zero()), soft_speed(solver, speed, room), closing) : closing;
}

// The rows while their impulses are found.
typedef struct Visit {
    WFloat values[AXES];     // A locked row's impulse, negated; any other's speed.
    WFloat curves[AXES];     // In the push pass; see find_curves.
    WFloat impulses[AXES];   // Of the driven rows.
    WFloat powers[AXES];     // What springs and motors would give,
    WFloat allowances[AXES]; // and what the joint's caps let them.
} Visit;

// Gives each driven row in turn the impulse that it needs, in those lanes.
ALWAYS_INLINE void drive_rows(const JointBlock *block, const Solver *solver, Visit *visit, WMask lanes, bool pushing,
                              RowShape shape) {
    for (uint32_t rows = block->driven; rows; rows &= rows - 1) {
        uint32_t row = shape.count == 1 ? 0 : (uint32_t)__builtin_ctz(rows);
        const Driver *driver = &block->drivers[row];
        WFloat response = w_abs(ENTRY(block->matrix, row, row)), impulse = w_zero();
        WFloat speed = visit->values[row] - response * visit->impulses[row];
        if (block->powered >> row & 1) {
            visit->powers[row] = w_keep(w_positive(driver->mass), power_impulse(driver, speed, response));
            impulse = w_clamp(visit->powers[row], -visit->allowances[row], visit->allowances[row]);
        }
        if (pushing)
            speed += visit->curves[row];
        impulse = w_clamp(impulse, (least_speed(solver, speed, driver->below, pushing) - speed) * driver->mass,
                          (-least_speed(solver, -speed, driver->above, pushing) - speed) * driver->mass);
        impulse = w_select(lanes, w_keep(w_positive(driver->mass), impulse), visit->impulses[row]);
        WFloat change = impulse - visit->impulses[row];
        visit->impulses[row] = impulse;
        EACH_ROW(i, shape) { visit->values[i] += ENTRY(block->matrix, i, row) * change; }
    }
}

// Shares the caps on the whole force and torque between the rows, in proportion to what each would give.
ALWAYS_INLINE void share_caps(const JointBlock *block, Visit *visit, WMask lanes) {
    WFloat square = w_zero();
    WSpin torque = wspin_all(w_zero());
    for (uint32_t row = 0; row < AXES; ++row) {
        if (row < FIRST_TURN)
            square += visit->powers[row] * visit->powers[row];
        else
            torque = wspin_add_scaled(torque, block->linkage.rows[row].arm_b, visit->powers[row]);
    }
    const WFloat sizes[] = {w_sqrt(square), wspin_length(torque)},
                 caps[] = {block->roles.max_force, block->roles.max_torque};
    for (uint32_t row = 0; row < AXES; ++row) {
        WFloat size = sizes[row >= FIRST_TURN], cap = caps[row >= FIRST_TURN];
        WFloat share = w_select(w_less(cap, size), w_abs(visit->powers[row]) * (cap / size), cap);
        visit->allowances[row] = w_select(lanes, share, visit->allowances[row]);
    }
}

ALWAYS_INLINE void drive(const JointBlock *block, const Solver *solver, Visit *visit, bool pushing, RowShape shape) {
    EACH_ROW(i, shape) { visit->powers[i] = w_zero(), visit->allowances[i] = w_splat(BOUNDLESS); }
    WMask coupled = w_positive(block->roles.coupled), all = w_positive(w_splat(1));
    for (int round = shape.count == AXES && w_any(coupled) ? 0 : 2; round < 3; ++round) {
        drive_rows(block, solver, visit, round < 2 ? coupled : all, pushing, shape);
        if (round == 0 && block->powered)
            share_caps(block, visit, coupled);
    }
}
