// What a stream has to serve: how far each body can get in a step, and the game's points of interest.
#pragma once

#include "systems/streams/lattice.h"

typedef struct Reach {
    uint32_t body; // NONE for a point of interest.
    Pos centre;
    double distance; // To the farthest section that may have something for it.
} Reach;

typedef struct Survey {
    const World *world;
    uint32_t stream;
    float seconds;
    bool skips_served_sleepers; // Those that are known to have all their sections.
    cn_status (*visit)(void *context, const Reach *reach);
    void *context;
} Survey;

// Visits them in an order that must not show, until a visit fails. A body may come more than once.
cn_status survey_reaches(const Survey *survey) PER_DIMENSION(survey_reaches);

static inline float stream_step_time(const World *world, const StreamDef *def) {
    return def->step_time == CN_UNSET ? world_tick_seconds(world) : def->step_time;
}
