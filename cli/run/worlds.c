// Sets up worlds as the flags ask.
#include "run/worlds.h"

// An empty world tells whether this machine can do what a flag asks, so that the file is not blamed for it.
static ExitStatus try_flag(const char *flag, const CN(world_def) * def) {
    CN(world) *world = NULL;
    cn_error error;
    if (CN(world_create)(def, &world, &error) != CN_OK)
        return complain(EXIT_BAD_INPUT, "%s: %s", flag, error.message);
    CN(world_destroy)(world);
    return EXIT_DONE;
}

ExitStatus define_world(const Options *options, CN(world_def) * def) {
    *def = CN(world_defaults)();
    def->simd = options->simd;
    if (def->simd != CN_SIMD_AUTO)
        OR_EXIT(try_flag("--simd", def));
    def->worker_count = (uint32_t)options->threads;
    if (def->worker_count > 1)
        OR_EXIT(try_flag("--threads", def));
    def->checkpoint_limit = (uint32_t)options->rollback + 1;
    return EXIT_DONE;
}

uint64_t current_tick(const CN(world) * world) {
    cn_world_info info = {0};
    (void)CN(world_get_info)(world, &info);
    return info.tick;
}

void mention_revision(const Input *input, const CN(world) * world) {
    cn_world_info info = {0};
    (void)CN(world_get_info)(world, &info);
    if (input->info.simulation_revision != info.simulation_revision)
        (void)complain(EXIT_DONE, "%s: is of simulation revision %u, and this build is of %u, so results may differ",
                       input->path, input->info.simulation_revision, info.simulation_revision);
}
