// Passes a cooking module's progress on to its host.
#include "exports.h"

IMPORT(progress) bool host_progress(float done);

static bool report(void *context, float done) {
    (void)context;
    return host_progress(done);
}

EXPORT(progress_function, uintptr_t, void) { return (uintptr_t)report; }
