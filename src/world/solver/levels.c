// The substeps and the stiffness of each level of effort.
#include "world/solver/workbench.h"

enum { MOST_SUBSTEPS = 512 };

// A spring may be stiffer than this allows, up to a quarter of the substep rate, but then it is slow to settle.
enum { SUBSTEPS_PER_CYCLE = 8 };

// Softness below these frequencies was asked for, and is no error.
#define ORDINARY_CONTACT_FREQUENCY 30.0f
#define ORDINARY_JOINT_FREQUENCY 60.0f

// In seconds.
#define FADING_TIME 0.4f
#define RISING_TIME 0.25f

// Held to what the world's own substeps can bear.
static float plain_frequency(const WorldDef *settings, float frequency) {
    return float_min(frequency, 0.25f * settings->tick_rate * (float)settings->substeps);
}

uint32_t level_substeps(const World *world, uint32_t level) {
    const WorldDef *settings = &world->state->settings;
    if (level == 0)
        return settings->substeps;
    float frequency = float_max(plain_frequency(settings, settings->contact_frequency),
                                0.5f * plain_frequency(settings, settings->joint_frequency));
    float wanted = frequency * (float)(SUBSTEPS_PER_CYCLE << level) / settings->tick_rate;
    return uint_max(settings->substeps, (uint32_t)float_min(wanted + 0.99f, MOST_SUBSTEPS));
}

static Softness soften(float frequency, float damping_ratio, const WorldDef *settings, float substep) {
    float omega = 2 * PI * frequency, damping = 2 * damping_ratio + substep * omega;
    float stiffness = substep * omega * damping, scale = stiffness / (1 + stiffness);
    return (Softness){scale * omega / damping, -scale * settings->push_out_speed, scale};
}

static float frequency_at(const Solver *solver, uint32_t level, float setting) {
    if (level > 0)
        setting = plain_frequency(&solver->world->state->settings, setting) * (float)(1u << level);
    return float_min(setting, 0.25f / solver->substep);
}

static Firmness firmness_of(const Solver *solver, float frequency, float damping_ratio) {
    float omega = 2 * PI * plain_frequency(&solver->world->state->settings, frequency);
    float damping = 2 * damping_ratio + solver->substep * omega;
    return (Firmness){solver->substep * omega * damping, omega / damping};
}

// A spring of angular frequency w gives a / w^2 under an acceleration a.
static float give_of(const Solver *solver, float setting, float ordinary) {
    float omega = 2 * PI * plain_frequency(&solver->world->state->settings, float_max(setting, ordinary));
    return solver->substep_rate * solver->trust / (omega * omega);
}

static Gauge gauge_of(const Solver *solver, uint32_t level) {
    const WorldDef *settings = &solver->world->state->settings;
    float contact_give = give_of(solver, settings->contact_frequency, ORDINARY_CONTACT_FREQUENCY);
    return (Gauge){{contact_give, 0.25f * contact_give},
                   give_of(solver, settings->joint_frequency, ORDINARY_JOINT_FREQUENCY),
                   (float)(1u << 2 * level),
                   VISIBLE_SLOPS * settings->slop,
                   FADING_TIME / (FADING_TIME + solver->seconds),
                   solver->seconds / (RISING_TIME + solver->seconds)};
}

void level_tune(Solver *solver, uint32_t level) {
    const WorldDef *settings = &solver->world->state->settings;
    solver->substeps = level_substeps(solver->world, level);
    float substep = solver->substep = solver->seconds / (float)solver->substeps;
    float frequency = frequency_at(solver, level, settings->contact_frequency);
    float joint_frequency = frequency_at(solver, level, settings->joint_frequency);
    solver->substep_rate = 1 / substep;
    solver->trust = float_min(8 * solver->seconds * settings->tick_rate, 1);
    solver->softness[0] = soften(frequency, settings->contact_damping_ratio, settings, substep);
    // With one end held, a contact can be stiffer and still settle.
    solver->softness[1] = soften(2 * frequency, settings->contact_damping_ratio, settings, substep);
    solver->joint_softness = soften(joint_frequency, settings->joint_damping_ratio, settings, substep);
    solver->joint_omega = 2 * PI * joint_frequency;
    solver->contact_firmness = firmness_of(solver, settings->contact_frequency, settings->contact_damping_ratio);
    solver->joint_firmness = firmness_of(solver, settings->joint_frequency, settings->joint_damping_ratio);
    solver->gauge = gauge_of(solver, level);
}
