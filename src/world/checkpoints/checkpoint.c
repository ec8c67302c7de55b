// Capture, restore and release. A checkpoint is a snapshot of the store, and its id is a serial number.
#include "world/checkpoints/checkpoint.h"

#include "world/checkpoints/assets.h"

void checkpoints_destroy(World *world) {
    Checkpoint *list = world->checkpoints.list.data;
    for (uint32_t i = 0; i < world->checkpoints.made; ++i)
        buffer_release(&world->memory, &list[i].snapshot.words);
    buffer_release(&world->memory, &world->checkpoints.list);
}

static cn_status find(World *world, cn_checkpoint_id id, uint32_t *index) {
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
    store_capture(&world->store, &checkpoint->snapshot);
    return CN_OK;
}

cn_status CN(checkpoint_restore)(World *world, cn_checkpoint_id id) {
    ENTER(world);
    uint32_t index;
    TRY(find(world, id, &index));
    const Snapshot *snapshot = &((const Checkpoint *)world->checkpoints.list.data)[index].snapshot;
    assets_expect_restore(world, snapshot);
    table_write(&world->state_table, 0);
    store_restore(&world->store, snapshot);
    assets_collect(world, 0);
    world->schedule_is_current = false;
    return CN_OK;
}

cn_status CN(checkpoint_release)(World *world, cn_checkpoint_id id) {
    ENTER(world);
    uint32_t index;
    TRY(find(world, id, &index));
    release(world, index);
    return CN_OK;
}
