// Capture, restore and release. A checkpoint is a snapshot of the store, and its id is a serial number.
#include "world/checkpoints/checkpoint.h"

#include "world/checkpoints/assets.h"
#include "world/checkpoints/view.h"
#include "world/edits/transaction.h"
#include "world/recordings/recorder.h"

void checkpoints_destroy(World *world) {
    Checkpoint *list = world->checkpoints.list.data;
    for (uint32_t i = 0; i < world->checkpoints.made; ++i)
        buffer_release(&world->memory, &list[i].snapshot.words);
    buffer_release(&world->memory, &world->checkpoints.list);
    buffer_release(&world->memory, &world->checkpoints.present.words);
}

static cn_status find(const World *world, cn_checkpoint_id id, uint32_t *index) {
    const Checkpoint *list = world->checkpoints.list.data;
    for (uint32_t low = 0, high = world->checkpoints.count; low < high;) {
        *index = (low + high) / 2;
        if (list[*index].serial == id.value)
            return CN_OK;
        if (list[*index].serial < id.value)
            low = *index + 1;
        else
            high = *index;
    }
    return REFUSE(world, CN_STALE_ID, "id", "names no checkpoint; it may have been released or replaced");
}

// The emptied one goes behind all the others, so that the first spare stays first.
static void release(World *world, uint32_t index) {
    Checkpoints *checkpoints = &world->checkpoints;
    Checkpoint *list = checkpoints->list.data, gone = list[index];
    store_forget(&world->store, &gone.snapshot);
    memmove(&list[index], &list[index + 1], (checkpoints->made - index - 1) * sizeof *list);
    list[checkpoints->made - 1] = gone;
    --checkpoints->count;
    assets_collect(world, gone.serial);
}

static bool reserve_spare(World *world) {
    Checkpoints *checkpoints = &world->checkpoints;
    if (checkpoints->made == checkpoints->count) {
        if (!buffer_grow(&world->memory, &checkpoints->list, checkpoints->made + 1, sizeof(Checkpoint)))
            return false;
        ((Checkpoint *)checkpoints->list.data)[checkpoints->made++] = (Checkpoint){0};
    }
    table_write(&world->state_table, 0);
    return store_reserve_capture(&world->store, &((Checkpoint *)checkpoints->list.data)[checkpoints->count].snapshot);
}

cn_status CN(checkpoint_capture)(World *world, cn_when_full when_full, cn_checkpoint_id *id) {
    ENTER(world);
    REQUIRE(world, id);
    TRY(transaction_check_closed(world, "capture"));
    if (when_full != CN_REFUSE && when_full != CN_REPLACE_OLDEST)
        return REFUSE(world, CN_INVALID_ARGUMENT, "when_full", "must be CN_REFUSE or CN_REPLACE_OLDEST");
    Checkpoints *checkpoints = &world->checkpoints;
    bool full = checkpoints->count == world->state->settings.checkpoint_limit;
    if (full && when_full == CN_REFUSE)
        return FAIL(&world->error, CN_CAPACITY_EXCEEDED, "checkpoint_limit", "is %u, and that many are held",
                    checkpoints->count);
    if (!reserve_spare(world))
        return FAIL_MEMORY(&world->error);

    if (full)
        release(world, 0);
    Checkpoint *checkpoint = (Checkpoint *)checkpoints->list.data + checkpoints->count++;
    id->value = checkpoint->serial = ++checkpoints->last_serial;
    checkpoint->recording_length = recorder_length(world);
    store_capture(&world->store, &checkpoint->snapshot);
    return CN_OK;
}

static void restore_store(World *world, const Snapshot *snapshot) {
    table_write(&world->state_table, 0);
    store_restore(&world->store, snapshot);
    world->schedule_is_current = false;
}

cn_status CN(checkpoint_restore)(World *world, cn_checkpoint_id id) {
    ENTER(world);
    uint32_t index;
    TRY(transaction_check_closed(world, "restore"));
    TRY(find(world, id, &index));
    Checkpoint *checkpoint = (Checkpoint *)world->checkpoints.list.data + index;
    if (checkpoint->recording_length == 0) {
        TRY(recorder_add_save(world, id));
        checkpoint->recording_length = recorder_length(world);
    }
    recorder_cut(world, checkpoint->recording_length);
    assets_expect_restore(world, &checkpoint->snapshot);
    restore_store(world, &checkpoint->snapshot);
    assets_collect(world, 0);
    return CN_OK;
}

cn_status checkpoint_view(const World *world, cn_checkpoint_id id, View *view) {
    uint32_t index;
    TRY(find(world, id, &index));
    *view = (View){world, &((const Checkpoint *)world->checkpoints.list.data)[index].snapshot};
    return CN_OK;
}

cn_status checkpoint_visit(World *world, cn_checkpoint_id id) {
    View view;
    TRY(transaction_check_closed(world, "save a checkpoint"));
    TRY(checkpoint_view(world, id, &view));
    size_t last_capture_bytes = world->store.last_capture_bytes;
    table_write(&world->state_table, 0);
    if (!store_reserve_capture(&world->store, &world->checkpoints.present))
        return FAIL_MEMORY(&world->error);
    store_capture(&world->store, &world->checkpoints.present);
    world->store.last_capture_bytes = last_capture_bytes;
    restore_store(world, view.snapshot);
    return CN_OK;
}

void checkpoint_come_back(World *world) {
    restore_store(world, &world->checkpoints.present);
    store_forget(&world->store, &world->checkpoints.present);
}

cn_status CN(checkpoint_get_tick)(const World *world, cn_checkpoint_id checkpoint, uint64_t *tick) {
    ENTER(world);
    REQUIRE(world, tick);
    View view;
    TRY(checkpoint_view(world, checkpoint, &view));
    *tick = VIEW_ROW(view, State, state_table, 0)->tick;
    return CN_OK;
}

cn_status CN(checkpoint_release)(World *world, cn_checkpoint_id id) {
    ENTER(world);
    uint32_t index;
    TRY(transaction_check_closed(world, "release a checkpoint"));
    TRY(find(world, id, &index));
    release(world, index);
    return CN_OK;
}
