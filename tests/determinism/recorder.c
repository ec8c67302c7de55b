// Runs a scene straight through, printing every tick's deep digest, and writes its recording and a save on the way.
// Usage: recorder_3d FILE SCENE OUTPUT_FOLDER
#include "cairn/scene.h"
#include "determinism/trace.h"

static void write_recording(World *world, const char *folder, const char *name) {
    size_t size;
    require_ok(CN(recording_get)(world, NULL, 0, &size), world, name);
    Bytes recording = allocate_bytes(size);
    require_ok(CN(recording_get)(world, recording.data, recording.size, &size), world, name);
    write_file(folder, name, "recording", recording);
    free(recording.data);
}

static void record(const CN(scene) * scene, const char *name, const char *folder) {
    World *world = CN(scene_world)(scene);
    require_ok(CN(recording_start)(world), world, name);
    print_digest(world, name);
    for (int tick = 1; tick <= LAST_TICK; ++tick) {
        cn_scene_error error;
        require(CN(scene_apply_actions)(scene, &error) == CN_OK, name, error.message);
        require_ok(CN(world_step)(world), world, name);
        if (tick == SAVE_TICK)
            write_save(world, folder, name);
        print_digest(world, name);
    }
    write_recording(world, folder, name);
}

int main(int count, char **arguments) {
    require(count == 4, "usage", "recorder FILE SCENE OUTPUT_FOLDER");
    const char *name = arguments[2];
    cn_scene_file *file;
    cn_scene_error error;
    CN(scene) * scene;
    require(cn_scene_file_open(arguments[1], NULL, &file, &error) == CN_OK, name, error.message);
    require(CN(scene_create)(file, NULL, &scene, &error) == CN_OK, name, error.message);
    cn_scene_file_close(file);
    record(scene, name, arguments[3]);
    CN(scene_destroy)(scene);
    print_maths();
    return EXIT_SUCCESS;
}
