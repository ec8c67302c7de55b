// A progress function that checks what it is told, upsets the rounding mode, and cancels at a chosen call.
#pragma once

#include "support/worlds.h"

#include <fenv.h>

typedef struct Watcher {
    uint32_t calls, stop_at;
    float done;
} Watcher;

static inline bool watch(void *context, float done) {
    Watcher *watcher = context;
    assert_between(done, watcher->done, 1);
    watcher->done = done;
    (void)fesetround(FE_UPWARD);
    return ++watcher->calls != watcher->stop_at;
}
