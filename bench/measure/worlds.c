// Many copies of a scene, stepped in turn on one thread as a game server would, beside one that has the cache to
// itself.
#include "measure.h"

enum { MOST_WORLDS = 10000 };

// The mean for one step of one world.
static double step_ms_among(const Trial *trial, uint32_t count) {
    static CN(scene) * scenes[MOST_WORLDS];
    for (uint32_t i = 0; i < count; ++i)
        scenes[i] = load(trial, NULL);
    double clock = clock_milliseconds();
    for (uint32_t tick = 0; tick < trial->steps; ++tick)
        for (uint32_t i = 0; i < count; ++i)
            insist(CN(scene_world)(scenes[i]), CN(world_step)(CN(scene_world)(scenes[i])));
    double milliseconds = lap(&clock);
    for (uint32_t i = 0; i < count; ++i)
        CN(scene_destroy)(scenes[i]);
    return milliseconds / trial->steps / count;
}

void measure_worlds(const Trial *trial) {
    uint32_t count = trial->count < MOST_WORLDS ? trial->count : MOST_WORLDS;
    double among = step_ms_among(trial, count), alone = step_ms_among(trial, 1);
    printf("{\"worlds\": %u, \"among_ms\": %g, \"alone_ms\": %g}\n", count, among, alone);
}
