// Loads a scene and steps it.
#include "run.h"

#include "run/state.h"

#include <inttypes.h>
#include <stdlib.h>

ExitStatus fail_at(Run *run, uint64_t tick, const char *what, const char *cause) {
    progress_clear(&run->progress);
    return complain(EXIT_RUN_FAILED, "%s: tick %" PRIu64 ": %s: %s", run->options->path, tick, what, cause);
}

ExitStatus take_step(Run *run, uint64_t tick, double *seconds) {
    cn_scene_error error;
    if (CN(scene_apply_actions)(run->scene, &error) != CN_OK)
        return fail_at(run, tick, "an action failed", error.message);
    double start = seconds_now();
    cn_status status = CN(world_step)(run->world);
    *seconds = seconds_now() - start;
    return status == CN_OK ? EXIT_DONE : fail_at(run, tick, "the step failed", CN(world_error)(run->world));
}

static ExitStatus take_new_step(Run *run, uint64_t tick) {
    double seconds = 0;
    if (take_step(run, tick, &seconds) != EXIT_DONE)
        return EXIT_RUN_FAILED;
    samples_add(&run->step_ms, 1e3 * seconds);
    cn_step_profile profile;
    if (run->options->profile && CN(world_get_profile)(run->world, &profile) == CN_OK)
        profile_add(&run->profile, &profile);
    return EXIT_DONE;
}

static ExitStatus play(Run *run) {
    const Options *options = run->options;
    run->progress = progress_start(options->steps);
    for (uint64_t tick = 0; tick <= options->steps && !ferror(stdout); ++tick) {
        if (tick > 0 && take_new_step(run, tick) != EXIT_DONE)
            return EXIT_RUN_FAILED;
        if (options->rollback && check_rollback(run, tick) != EXIT_DONE)
            return EXIT_RUN_FAILED;
        if (options->every && tick > 0 && tick < options->steps && tick % options->every == 0) {
            progress_clear(&run->progress);
            print_json(run, tick, false);
        }
        progress_report(&run->progress, tick);
    }
    progress_clear(&run->progress);
    if (options->json)
        print_json(run, options->steps, true);
    else
        print_summary(run);
    if (options->profile)
        profile_print(&run->profile, options->json ? stderr : stdout);
    return EXIT_DONE;
}

// An empty world tells whether this machine can do what a flag asks, so that the scene is not blamed for it.
static ExitStatus try_flag(const char *flag, const CN(world_def) * def) {
    CN(world) *world = NULL;
    cn_error error;
    if (CN(world_create)(def, &world, &error) != CN_OK)
        return complain(EXIT_BAD_INPUT, "%s: %s", flag, error.message);
    CN(world_destroy)(world);
    return EXIT_DONE;
}

static ExitStatus load(Run *run, const cn_scene_file *file) {
    const Options *options = run->options;
    CN(world_def) def = CN(world_defaults)();
    def.simd = options->simd;
    if (def.simd != CN_SIMD_AUTO && try_flag("--simd", &def) != EXIT_DONE)
        return EXIT_BAD_INPUT;
    def.worker_count = (uint32_t)options->threads;
    if (def.worker_count > 1 && try_flag("--threads", &def) != EXIT_DONE)
        return EXIT_BAD_INPUT;
    def.checkpoint_limit = (uint32_t)options->rollback + 1;

    cn_scene_error error;
    if (CN(scene_create)(file, &def, &run->scene, &error) != CN_OK)
        return complain(error.status == CN_OUT_OF_MEMORY ? EXIT_RUN_FAILED : EXIT_BAD_INPUT, "%s", error.message);
    run->world = CN(scene_world)(run->scene);
    return EXIT_DONE;
}

ExitStatus CN(run)(cn_scene_file *file, const Options *options) {
    Run *run = calloc(1, sizeof *run + ((size_t)options->rollback + 1) * sizeof(Moment));
    if (!run) {
        cn_scene_file_close(file);
        return complain(EXIT_RUN_FAILED, "out of memory");
    }
    run->options = options;
    ExitStatus status = load(run, file);
    cn_scene_file_close(file);
    if (status == EXIT_DONE)
        status = play(run);
    CN(scene_destroy)(run->scene);
    free(run);
    return status;
}
