// Brings together joints that are far apart, by a motion that lasts for the substep and leaves no velocity behind.
#include "world/solver/direct/cluster.h"

enum { MOST_BRACINGS = 4 };

// With the bodies at rest, and no pull but towards closing.
static void pose_question(const Tangle *tangle) {
    const System *system = &tangle->system;
    start_braced(tangle);
    for (Hub *hub = system->hubs; hub < system->hubs + system->hub_count; ++hub)
        hub->start = hub->shove = screw_zero();
    for (Tie *tie = system->ties; tie < system->ties + system->tie_count; ++tie)
        for (uint32_t row = 0; row < tie->row_count; ++row)
            tie->lines[row].pull = tie->lines[row].gain * tie->carries[row];
    pull_limbs_together(tangle);
}

// Leverage can make a slow closing a fast motion, so the root of the mean square of the speeds is held to the limit
// too.
static void keep_answer(const Tangle *tangle) {
    const System *system = &tangle->system;
    double square = 0, limit = tangle->bench->solver->world->state->settings.joint_closing_speed;
    for (const Hub *hub = system->hubs; hub < system->hubs + system->hub_count; ++hub)
        for (uint32_t axis = 0; axis < DIMENSION; ++axis)
            square += hub->change.of[axis] * hub->change.of[axis];
    double speed = double_sqrt(square / system->hub_count), scale = speed > limit ? limit / speed : 1;
    for (uint32_t i = 0; i < system->hub_count; ++i)
        EACH_AXIS(axis) { ((float *)&tangle->bobs[i].mend)[axis] = (float)(scale * system->hubs[i].change.of[axis]); }
    for (Tie *tie = system->ties; tie < system->ties + tangle->limb_count; ++tie)
        for (uint32_t row = 0; row < tie->row_count; ++row)
            tie->impulses[row] *= scale;
}

// Its impulses add to the push's, as a relax pass's do, and are often far greater. So they need braces of their own.
void plan_mending(const Tangle *pushed) {
    Tangle tangle = *pushed;
    tangle.pushing = false;
    for (uint32_t round = 0; round < MOST_BRACINGS; ++round) {
        if (round > 0)
            set_braces(&tangle);
        pose_question(&tangle);
        if (round > 0)
            system_factor(&tangle.system);
        system_solve(&tangle.system);
        keep_answer(&tangle);
        if (!braces_fall_short(&tangle))
            return;
    }
}
