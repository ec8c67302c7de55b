// Asks for a size and then for the bytes, and writes them atomically.
#include "output.h"

#include "cairn/scene_file.h"

#include <stdlib.h>

const char *collect_bytes(ByteMaker *make, void *subject, void **bytes, size_t *size) {
    *bytes = NULL;
    const char *reason = make(subject, NULL, 0, size);
    if (reason)
        return reason;
    *bytes = malloc(*size);
    return *bytes ? make(subject, *bytes, *size, size) : "out of memory";
}

ExitStatus write_bytes(const char *path, const void *bytes, size_t size) {
    cn_scene_error error;
    return cn_disk_write(path, bytes, size, &error) == CN_OK ? EXIT_DONE
                                                             : complain(EXIT_RUN_FAILED, "%s", error.message);
}

ExitStatus write_output(const char *path, ByteMaker *make, void *subject) {
    if (!path)
        return EXIT_DONE;
    void *bytes;
    size_t size;
    const char *reason = collect_bytes(make, subject, &bytes, &size);
    ExitStatus status =
        reason ? complain(EXIT_RUN_FAILED, "%s: cannot be made: %s", path, reason) : write_bytes(path, bytes, size);
    free(bytes);
    return status;
}
