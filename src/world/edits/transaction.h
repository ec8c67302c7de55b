// Transactions, for the game and for the engine's own calls that cannot reserve all they need beforehand.
#pragma once

#include "world/world.h"

cn_status transaction_open(World *world) PER_DIMENSION(transaction_open);
void transaction_close(World *world, bool keep_changes) PER_DIMENSION(transaction_close);

// After an edit has failed: if a transaction is open, undoes it and keeps the world's error as the reason.
void transaction_fail(World *world) PER_DIMENSION(transaction_fail);

// The first refuses an action while the game has a transaction, and the second any edit in one that has failed.
cn_status transaction_check_closed(World *world, const char *action) PER_DIMENSION(transaction_check_closed);
cn_status transaction_check_alive(World *world) PER_DIMENSION(transaction_check_alive);

// Makes an edit that may fail part way, and undoes it if it does.
struct Call;
cn_status edit_atomically(World *world, const struct Call *call, cn_status (*edit)(World *, const struct Call *))
    PER_DIMENSION(edit_atomically);
