// Measures what `cairn run` does not: a digest's time beside a step's, and the memory in a full set of checkpoints.
#include "base/dimension.h"
#include "base/platform.h"
#include "cairn/scene.h"
#include "samples.h"

#include <stdio.h>
#include <stdlib.h>

enum { SETTLING_TICKS = 300, MEASURED_TICKS = 600 };

typedef struct Figures {
    Samples step_us, digest_us;
    uint64_t copy_bytes; // A first checkpoint shares nothing, so it is one copy of the world.
} Figures;

static cn_status measure_tick(CN(world) * world, Figures *figures) {
    double start = clock_milliseconds();
    cn_status status = CN(world_step)(world);
    double stepped = clock_milliseconds();
    CN(world_digest)(world);
    samples_add(&figures->digest_us, 1e3 * (clock_milliseconds() - stepped));
    samples_add(&figures->step_us, 1e3 * (stepped - start));
    cn_checkpoint_id checkpoint;
    return status == CN_OK ? CN(checkpoint_capture)(world, CN_REPLACE_OLDEST, &checkpoint) : status;
}

static cn_status measure(CN(world) * world, Figures *figures) {
    cn_status status = CN_OK;
    cn_world_info info = {0};
    for (int tick = 0; tick < SETTLING_TICKS + MEASURED_TICKS && status == CN_OK; ++tick) {
        status = tick < SETTLING_TICKS ? CN(world_step)(world) : measure_tick(world, figures);
        CN(world_get_info)(world, &info);
        if (tick == SETTLING_TICKS)
            figures->copy_bytes = info.checkpoint_bytes;
    }
    if (status == CN_OK)
        printf("step %.1f us, digest %.2f us; one copy %.2f MB, %u checkpoints %.2f MB\n",
               samples_percentile(&figures->step_us, 50), samples_percentile(&figures->digest_us, 50),
               (double)figures->copy_bytes / 1e6, info.checkpoint_count, (double)info.checkpoint_bytes / 1e6);
    return status;
}

int main(int count, char **arguments) {
    cn_scene_file *file = NULL;
    CN(scene) *scene = NULL;
    cn_scene_error error = {.message = "give one scene"};
    if (count != 2 || cn_scene_file_open(arguments[1], NULL, &file, &error) != CN_OK ||
        CN(scene_create)(file, NULL, &scene, &error) != CN_OK) {
        (void)fprintf(stderr, "%s\n", error.message);
        cn_scene_file_close(file);
        return 2;
    }
    cn_scene_file_close(file);
    static Figures figures;
    bool measured = measure(CN(scene_world)(scene), &figures) == CN_OK;
    if (!measured)
        (void)fprintf(stderr, "%s\n", CN(world_error)(CN(scene_world)(scene)));
    CN(scene_destroy)(scene);
    return measured ? 0 : 1;
}
