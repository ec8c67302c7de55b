// Prints the end of a run for people.
#include "run/state.h"
#include "words.h"

#include <inttypes.h>

void print_counts(const CN(world) * world) {
    cn_world_info info = {0};
    (void)CN(world_get_info)(world, &info);
    printf("  bodies     %u (%u awake), with %u collider%s and %u contact%s\n", info.body_count, info.awake_body_count,
           info.collider_count, plural(info.collider_count), info.contact_count, plural(info.contact_count));
    if (info.joint_count == 0)
        return;
    printf("  joints     %u (%u awake)", info.joint_count, info.awake_joint_count);
    if (info.articulation_count)
        printf(", with %u articulation%s", info.articulation_count, plural(info.articulation_count));
    putchar('\n');
}

void print_digest(const CN(world) * world) { printf("  digest     %016" PRIx64 "\n", CN(world_digest)(world)); }

static void print_triangles(const Run *run) {
    cn_scene_info scene = {0};
    (void)CN(scene_get_info)(run->scene, &scene);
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
    uint64_t steps = run->options->steps;
    printf("%s: %dD, %" PRIu64 " step%s, %.6g s simulated", run->options->paths[0], DIMENSION, steps, plural(steps),
           (double)steps / def.tick_rate);
    if (run->first_tick > 0)
        printf(", from tick %" PRIu64 " to %" PRIu64, run->first_tick, info.tick);
    putchar('\n');
    print_counts(run->world);
    print_breaks(&run->breaks);
    if (run->options->events)
        print_events(&run->events);
    print_triangles(run);
    print_times(run, &info);
    print_digest(run->world);
}
