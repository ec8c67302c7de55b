// Creates boxes over a scene in every tick, and removes as many that have fallen for a while.
#include "base/algebra.h"
#include "base/hash.h"
#include "geometry/shape_def.h"
#include "measure.h"

enum { LIFE_TICKS = 10, MOST_A_TICK = 10000, ACROSS = 100 };

// Each life has a place of its own, on a grid of LIFE_TICKS layers, and the places are used in a scattered order.
static Pos place_of(uint32_t life, uint32_t index, uint32_t count) {
    uint32_t cell = (uint32_t)((index * UINT64_C(7919)) % count), column = cell % ACROSS, row = cell / ACROSS;
    float jitter = (float)(hash_finish(hash_word(life, index)) % 100) * 0.002f;
    float along = 1.5f * (float)row, height = 0.55f + 1.5f * (float)life;
    float axes[3] = {1.5f * (float)column - 75 + jitter, DIMENSION == 2 ? height + along * LIFE_TICKS : height, along};
    return pos_add((Pos){0}, vec_from_axes(axes));
}

void measure_churn(const Trial *trial) {
    static CN(body_id) bodies[LIFE_TICKS][MOST_A_TICK];
    static Samples remove_ms, create_ms, step_ms;
    CN(scene) *scene = load(trial, NULL);
    CN(world) *world = CN(scene_world)(scene);
    CN(collider_def) box = CN(collider_defaults)();
    box.shape = CN(blank_shape)((CN(shape_type))DEF_BOX);
    box.shape.half_extents = vec_splat(0.5f);
    CN(body_def) def = CN(body_defaults)();
    def.colliders = &box;
    def.collider_count = 1;

    uint32_t count = uint_min(trial->count, MOST_A_TICK);
    for (uint32_t tick = 0; tick < LIFE_TICKS + trial->steps; ++tick) {
        CN(body_id) *ids = bodies[tick % LIFE_TICKS];
        double clock = clock_milliseconds();
        for (uint32_t i = 0; tick >= LIFE_TICKS && i < count; ++i)
            insist(world, CN(body_remove)(world, ids[i], CN_WAKE));
        double removing = lap(&clock);
        for (uint32_t i = 0; i < count; ++i) {
            def.position = place_of(tick % LIFE_TICKS, i, count);
            insist(world, CN(body_create)(world, &def, &ids[i]));
        }
        double creating = lap(&clock);
        insist(world, CN(world_step)(world));
        if (tick < LIFE_TICKS)
            continue;
        samples_add(&step_ms, lap(&clock));
        samples_add(&remove_ms, removing);
        samples_add(&create_ms, creating);
    }
    printf("{\"remove_ms\": %g, \"create_ms\": %g, \"step_ms\": %g}\n", samples_mean(&remove_ms),
           samples_mean(&create_ms), samples_mean(&step_ms));
    CN(scene_destroy)(scene);
}
