// Prints the end of a run for people.
#include "run/state.h"

#include <inttypes.h>

static const char *plural(uint64_t count) { return count == 1 ? "" : "s"; }

static void print_contents(const Run *run, const cn_world_info *info) {
    cn_scene_info scene = {0};
    (void)CN(scene_get_info)(run->scene, &scene);
    printf("  bodies     %u (%u awake), with %u collider%s and %u contact%s\n", info->body_count,
           info->awake_body_count, info->collider_count, plural(info->collider_count), info->contact_count,
           plural(info->contact_count));
    if (scene.triangle_count)
        printf("  triangles  %" PRIu64 ", and %" PRIu64 " degenerate skipped\n", scene.triangle_count,
               scene.skipped_triangle_count);
}

static void print_times(Run *run, const cn_world_info *info) {
    Samples *steps = &run->step_ms;
    printf("  step       %.3g ms mean, %.3g median, %.3g at the 99th percentile (%s, %u thread%s)\n",
           samples_mean(steps), samples_percentile(steps, 50), samples_percentile(steps, 99), cn_simd_name(info->simd),
           info->worker_count, plural(info->worker_count));
    uint64_t depth = run->options->rollback;
    if (depth)
        printf("  rollback   %" PRIu64 " tick%s, all digests equal; capture %.1f us, restore %.1f us, %.0f bytes\n",
               depth, plural(depth), samples_percentile(&run->capture_us, 50), samples_percentile(&run->restore_us, 50),
               samples_percentile(&run->capture_bytes, 50));
}

void print_summary(Run *run) {
    cn_world_info info = {0};
    CN(world_def) def = CN(world_defaults)();
    (void)CN(world_get_info)(run->world, &info);
    (void)CN(world_get)(run->world, &def);
    printf("%s: %dD, %" PRIu64 " step%s, %.6g s simulated\n", run->options->path, DIMENSION, info.tick,
           plural(info.tick), (double)info.tick / def.tick_rate);
    print_contents(run, &info);
    print_times(run, &info);
    printf("  digest     %016" PRIx64 "\n", CN(world_digest)(run->world));
}
