// A digest's time beside a step's, and the memory in a full set of checkpoints.
#include "measure.h"

enum { SETTLING_TICKS = 300 };

static void play(const Trial *trial, bool captures) {
    static Samples step_ms, digest_ms;
    CN(scene) *scene = load(trial, NULL);
    CN(world) *world = CN(scene_world)(scene);
    for (int tick = 0; captures && tick < SETTLING_TICKS; ++tick)
        insist(world, CN(world_step)(world));

    cn_world_info first = {0}, last = {0}; // A first checkpoint shares nothing, so it is one copy of the world.
    for (uint32_t tick = 0; tick < trial->steps; ++tick) {
        double clock = clock_milliseconds();
        insist(world, CN(world_step)(world));
        samples_add(&step_ms, lap(&clock));
        CN(world_digest)(world);
        samples_add(&digest_ms, lap(&clock));
        cn_checkpoint_id checkpoint;
        if (captures)
            insist(world, CN(checkpoint_capture)(world, CN_REPLACE_OLDEST, &checkpoint));
        insist(world, CN(world_get_info)(world, tick == 0 ? &first : &last));
    }
    printf("{\"step_ms\": %g, \"digest_ms\": %g, \"copy_bytes\": %.0f, \"checkpoints\": %u, \"bytes\": %.0f}\n",
           samples_mean(&step_ms), samples_mean(&digest_ms), (double)first.checkpoint_bytes, last.checkpoint_count,
           (double)last.checkpoint_bytes);
    CN(scene_destroy)(scene);
}

void measure_digest(const Trial *trial) { play(trial, false); }
void measure_rewind(const Trial *trial) { play(trial, true); }
