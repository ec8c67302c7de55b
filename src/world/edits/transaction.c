// A transaction is an undo of the store, with the assets and the recording brought into line when it ends.
#include "world/edits/transaction.h"

#include "world/checkpoints/assets.h"
#include "world/recordings/recorder.h"

cn_status transaction_open(World *world) {
    Transaction *transaction = &world->transaction;
    if (!undo_begin(&world->store, &transaction->undo))
        return FAIL_MEMORY(&world->error);
    table_write(&world->state_table, 0);
    transaction->stage = TRANSACTION_OPEN;
    transaction->recording_length = recorder_length(world);
    return CN_OK;
}

void transaction_close(World *world, bool keep_changes) {
    Transaction *transaction = &world->transaction;
    undo_end(&world->store, &transaction->undo, keep_changes);
    transaction->stage = TRANSACTION_NONE;
    assets_collect(world, 0);
    if (!keep_changes) {
        recorder_cut(world, transaction->recording_length);
        world->schedule_is_current = false;
    }
}

// In the game's own transaction, a failure undoes all of it anyway.
cn_status edit_atomically(World *world, const struct Call *call, cn_status (*edit)(World *, const struct Call *)) {
    if (world->transaction.stage == TRANSACTION_OPEN)
        return edit(world, call);
    TRY(transaction_open(world));
    cn_status status = edit(world, call);
    transaction_close(world, status == CN_OK);
    return status;
}

void transaction_fail(World *world) {
    if (world->transaction.stage != TRANSACTION_OPEN)
        return;
    transaction_close(world, false);
    world->transaction.stage = TRANSACTION_FAILED;
    world->transaction.failure = world->error;
}

cn_status transaction_check_closed(World *world, const char *action) {
    if (world->transaction.stage == TRANSACTION_NONE)
        return CN_OK;
    return FAIL(&world->error, CN_WRONG_STATE, "", "cannot %s during a transaction; commit or abort it first", action);
}

cn_status transaction_check_alive(World *world) {
    if (world->transaction.stage != TRANSACTION_FAILED)
        return CN_OK;
    world->error = world->transaction.failure;
    return world->error.status;
}

cn_status CN(transaction_begin)(World *world) {
    ENTER(world);
    TRY(transaction_check_closed(world, "begin another"));
    return transaction_open(world);
}

static cn_status end(World *world, bool commit) {
    ENTER(world);
    if (world->transaction.stage == TRANSACTION_NONE)
        return REFUSE(world, CN_WRONG_STATE, "", "no transaction has been begun");
    cn_status status = commit ? transaction_check_alive(world) : CN_OK;
    if (world->transaction.stage == TRANSACTION_OPEN)
        transaction_close(world, commit);
    world->transaction.stage = TRANSACTION_NONE;
    return status;
}

cn_status CN(transaction_commit)(World *world) { return end(world, true); }
cn_status CN(transaction_abort)(World *world) { return end(world, false); }
