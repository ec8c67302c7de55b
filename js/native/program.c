// What the `cairn` program needs and WASI lacks: a current folder, and the real path of a file.
#define _XOPEN_SOURCE 700

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

// Returns a block from malloc, or NULL.
__attribute__((import_module("cairn"), import_name("real_path"))) char *host_real_path(const char *path);

char *realpath(const char *path, char *resolved);
char *realpath(const char *path, char *resolved) {
    (void)resolved;
    errno = ENOENT;
    return host_real_path(path);
}

__attribute__((constructor)) static void enter_folder(void) {
    const char *folder = getenv("PWD"); // NOLINT(concurrency-mt-unsafe): there is one thread.
    if (folder)
        (void)chdir(folder);
}
