// What an engine's module needs of its host in place of a system, and the little that it exports beside the public API.
#include "exports.h"

#include "base/dimension.h"
#include "scene/roster.h"
#include "scene/text.h"

IMPORT(accept) bool host_accept(void *context, double body, double collider);
IMPORT(read_file) const char *host_read_file(void *context, const char *path, const void **bytes, size_t *size);

// It replaces what the scene library has.
const cn_file_reader disk_reader = {host_read_file, NULL, NULL};

static bool accept(void *context, CN(body_id) body, CN(collider_id) collider) {
    return host_accept(context, (double)body.value, (double)collider.value);
}

// NOLINTBEGIN(bugprone-macro-parentheses)
EXPORT(accept_function, uintptr_t, void) { return (uintptr_t)accept; }
EXPORT(key_of_id, uint64_t, const char *id) { return key_of_id(id); }
// NOLINTEND(bugprone-macro-parentheses)
