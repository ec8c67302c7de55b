// Rewinds and replays after every step, as a networked game does when an input arrives late.
#include "run/state.h"

#include <inttypes.h>

static Moment *moment_at(Run *run, uint64_t tick) { return &run->history[tick % (run->options->rollback + 1)]; }

// Replaces the checkpoint in the tick's place, which is either of this tick or too old to go back to.
static ExitStatus capture(Run *run, uint64_t tick, bool replace) {
    cn_checkpoint_id *checkpoint = &moment_at(run, tick)->checkpoint;
    if (replace && CN(checkpoint_release)(run->world, *checkpoint) != CN_OK)
        return fail_at(run, tick, "a release failed", CN(world_error)(run->world));
    double start = seconds_now();
    cn_status status = CN(checkpoint_capture)(run->world, CN_REFUSE, checkpoint);
    samples_add(&run->capture_us, 1e6 * (seconds_now() - start));
    cn_world_info info;
    if (status != CN_OK || CN(world_get_info)(run->world, &info) != CN_OK)
        return fail_at(run, tick, "a capture failed", CN(world_error)(run->world));
    samples_add(&run->capture_bytes, (double)info.last_capture_bytes);
    return EXIT_DONE;
}

static ExitStatus compare_digest(Run *run, uint64_t tick, const char *when) {
    uint64_t digest = CN(world_digest)(run->world), first = moment_at(run, tick)->digest;
    if (digest == first)
        return EXIT_DONE;
    char cause[128];
    (void)snprintf(cause, sizeof cause, "%016" PRIx64 " at first, and %016" PRIx64 " %s", first, digest, when);
    return fail_at(run, tick, "digests differ", cause);
}

static ExitStatus restore(Run *run, uint64_t tick) {
    double start = seconds_now();
    cn_status status = CN(checkpoint_restore)(run->world, moment_at(run, tick)->checkpoint);
    samples_add(&run->restore_us, 1e6 * (seconds_now() - start));
    if (status != CN_OK)
        return fail_at(run, tick, "a restore failed", CN(world_error)(run->world));
    return compare_digest(run, tick, "after a restore");
}

ExitStatus check_rollback(Run *run, uint64_t tick) {
    uint64_t depth = run->options->rollback, steps = tick - run->first_tick;
    uint64_t from = steps > depth ? tick - depth : run->first_tick;
    ExitStatus status = capture(run, tick, steps > depth);
    moment_at(run, tick)->digest = CN(world_digest)(run->world);
    if (status == EXIT_DONE && steps > 0)
        status = restore(run, from);
    for (uint64_t again = from + 1; status == EXIT_DONE && again <= tick; ++again) {
        double seconds;
        status = take_step(run, again, &seconds);
        if (status == EXIT_DONE)
            status = capture(run, again, true);
        if (status == EXIT_DONE)
            status = compare_digest(run, again, "when stepped again");
    }
    return status;
}
