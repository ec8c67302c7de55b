// Keeps a world's recording: a run of records that can be cut back, and beside it the geometry that they name.
#include "world/recordings/recorder.h"

#include "world/edits/transaction.h"
#include "world/recordings/call_bytes.h"
#include "world/saves/save.h"

enum { DIGEST_RECORD_BYTES = 32 };

typedef struct Recorder {
    Writer records;
    Library library; // Each entry is stamped with where the recording first names it.
} Recorder;

void recorder_destroy(World *world) {
    Recorder *recorder = world->recorder;
    if (!recorder)
        return;
    library_release(&recorder->library);
    buffer_release(&world->memory, &recorder->records.buffer);
    memory_release(&world->memory, recorder, sizeof *recorder);
    world->recorder = NULL;
    for (uint32_t i = 0; i < world->checkpoints.count; ++i)
        ((Checkpoint *)world->checkpoints.list.data)[i].recording_length = 0;
}

size_t recorder_length(const World *world) { return world->recorder ? world->recorder->records.size : 0; }

void recorder_cut(World *world, size_t length) {
    Recorder *recorder = world->recorder;
    if (!recorder)
        return;
    recorder->records.size = length;
    recorder->records.failed = false;
    library_forget_from(&recorder->library, length);
    Checkpoint *checkpoints = world->checkpoints.list.data;
    for (uint32_t i = 0; i < world->checkpoints.count; ++i)
        if (checkpoints[i].recording_length > length)
            checkpoints[i].recording_length = 0;
}

cn_status recorder_add_save(World *world, cn_checkpoint_id checkpoint) {
    Recorder *recorder = world->recorder;
    if (!recorder)
        return CN_OK;
    SaveDef def = CN(save_defaults)();
    def.checkpoint = checkpoint;
    size_t length = recorder->library.stamp = recorder->records.size,
           record = record_begin(&recorder->records, RECORD_SAVE);
    cn_status status = save_write(world, &def, &recorder->library, &recorder->records);
    record_end(&recorder->records, record);
    if (status == CN_OK && recorder->records.failed)
        status = FAIL_MEMORY(&world->error);
    if (status != CN_OK)
        recorder_cut(world, length);
    return status;
}

cn_status recorder_add_call(World *world, const Call *call) {
    Recorder *recorder = world->recorder;
    recorder->library.stamp = recorder->records.size;
    size_t record = record_begin(&recorder->records, RECORD_CALL);
    TRY(write_call(&recorder->records, call, &recorder->library));
    record_end(&recorder->records, record);
    return writer_reserve(&recorder->records, DIGEST_RECORD_BYTES) ? CN_OK : FAIL_MEMORY(&world->error);
}

void recorder_add_digest(World *world) {
    Writer *records = &world->recorder->records;
    size_t record = record_begin(records, RECORD_DIGEST);
    write_number(records, world->state->tick);
    write_fixed(records, CN(world_digest)(world), 8);
    record_end(records, record);
}

cn_status CN(recording_start)(World *world) {
    ENTER(world);
    TRY(transaction_check_closed(world, "start a recording"));
    if (world->recorder)
        return REFUSE(world, CN_WRONG_STATE, "", "the world is already recording");
    world->recorder = memory_allocate(&world->memory, sizeof(Recorder));
    if (!world->recorder)
        return FAIL_MEMORY(&world->error);
    *world->recorder = (Recorder){.records = {.memory = &world->memory}, .library = library_make(world)};
    cn_status status = recorder_add_save(world, (cn_checkpoint_id){0});
    if (status != CN_OK)
        recorder_destroy(world);
    return status;
}

static cn_status check_recording(World *world) {
    return world->recorder ? CN_OK : REFUSE(world, CN_WRONG_STATE, "", "the world is not recording");
}

cn_status CN(recording_get)(World *world, void *buffer, size_t capacity, size_t *size) {
    ENTER(world);
    TRY(check_recording(world));
    const Recorder *recorder = world->recorder;
    Writer writer = {.memory = &world->memory};
    cn_file_info heading = file_heading(world, CN_FILE_RECORDING);
    size_t file = container_begin(&writer, &heading);
    write_geometry_records(&writer, &recorder->library);
    write_bytes(&writer, recorder->records.buffer.data, recorder->records.size);
    container_end(&writer, file);
    cn_status status = hand_over(&writer, buffer, capacity, size, &world->error);
    buffer_release(&world->memory, &writer.buffer);
    return status;
}

cn_status CN(recording_stop)(World *world) {
    ENTER(world);
    TRY(check_recording(world));
    recorder_destroy(world);
    return CN_OK;
}
