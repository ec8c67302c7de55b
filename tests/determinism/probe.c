// Replays recordings on any target, printing every tick's deep digest. On the way it writes its own save, and goes on
// from the recorder's.
// Usage: probe_3d SIMD WORKERS pool|tasks steady|changing INPUT_FOLDER OUTPUT_FOLDER SCENE...
#include "determinism/trace.h"

typedef struct Options {
    CN(world_def) def;
    bool changes_modes;
    const char *input, *output;
} Options;

#if defined(__wasm__)
static void change_host_mode(const Options *options) {
    require(!options->changes_modes, "changing", "WebAssembly has one mode");
}
#else
#include "support/host_modes.h"

// Moves to the next of the unusual modes, having checked that the engine put the last one back.
static void change_host_mode(const Options *options) {
    static int mode;
    static FloatMode expected;
    if (!options->changes_modes)
        return;
    require(mode == 0 || host_mode_now() == expected, "changing", "the host's mode was not put back");
    mode = mode % (HOST_MODE_COUNT - 1) + 1;
    expected = set_host_mode(mode);
}
#endif

// The least that a game's task system may do: one thread, in an awkward order.
static void run_backwards(void *context, cn_task *task, void *data, uint32_t count) {
    (void)context;
    while (count > 0)
        task(data, --count);
}

static cn_simd find_simd(const char *name) {
    cn_simd simd = CN_SIMD_AUTO;
    while (cn_simd_name(simd) && strcmp(cn_simd_name(simd), name) != 0)
        ++simd;
    require(cn_simd_name(simd), name, "is not a vector path");
    return simd;
}

// The world is emptied between the two, so that all that follows comes from the other target's bytes.
static void exchange_saves(World *world, const char *scene, const Options *options) {
    write_save(world, options->output, scene);
    require_ok(CN(world_clear)(world), world, scene);
    Bytes save = read_file(options->input, scene, "save");
    require_ok(CN(world_load)(world, save.data, save.size, NULL, 0), world, scene);
    free(save.data);
}

static void replay_scene(const char *scene, const Options *options) {
    World *world;
    CN(replay) * replay;
    cn_error error;
    change_host_mode(options);
    require(CN(world_create)(&options->def, &world, &error) == CN_OK, scene, error.message);
    Bytes recording = read_file(options->input, scene, "recording");
    require_ok(CN(replay_open)(world, recording.data, recording.size, &replay), world, scene);
    print_digest(world, scene);
    for (int tick = 1; tick <= LAST_TICK; ++tick) {
        change_host_mode(options);
        require_ok(CN(replay_step)(replay), world, scene);
        print_digest(world, scene);
        if (tick == SAVE_TICK)
            exchange_saves(world, scene, options);
    }
    CN(replay_close)(replay);
    CN(world_destroy)(world);
    free(recording.data);
}

// Flattening asks link-time optimisation to pull in all of the engine that it may.
__attribute__((flatten)) int main(int count, char **arguments) {
    require(count >= 7, "usage", "probe SIMD WORKERS pool|tasks steady|changing INPUT_FOLDER OUTPUT_FOLDER SCENE...");
    Options options = {CN(world_defaults)(), strcmp(arguments[4], "changing") == 0, arguments[5], arguments[6]};
    options.def.simd = find_simd(arguments[1]);
    options.def.worker_count = (uint32_t)strtoul(arguments[2], NULL, 10);
    if (strcmp(arguments[3], "tasks") == 0)
        options.def.task_system = (cn_task_system){run_backwards, NULL};
    for (int i = 7; i < count; ++i)
        replay_scene(arguments[i], &options);
    print_maths();
    return EXIT_SUCCESS;
}
