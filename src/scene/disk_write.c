// Replaces a file all at once: the bytes go to a new file beside it, which then takes its name.
#define _XOPEN_SOURCE 700

#include "scene/report.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __wasi__
char *realpath(const char *path, char *resolved); // WASI lacks it, so the program supplies it.
#define getpid() 0
#endif

#ifdef _WIN32
#include <windows.h>

enum { OPEN_FLAGS = O_BINARY };
static char *follow_links(const char *path) { return _fullpath(NULL, path, 0); }
static bool is_separator(char c) { return c == '/' || c == '\\' || c == ':'; }
static int flush_to_disk(int descriptor) { return _commit(descriptor); }

static int replace_file(const char *from, const char *to) {
    errno = EACCES;
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) ? 0 : -1;
}
#else
enum { OPEN_FLAGS = O_CLOEXEC };
static char *follow_links(const char *path) { return realpath(path, NULL); }
static bool is_separator(char c) { return c == '/'; }
static int flush_to_disk(int descriptor) { return fsync(descriptor); }
static int replace_file(const char *from, const char *to) { return rename(from, to); }
#endif

enum { DRAFT_NAME_SIZE = 48, MAX_DRAFT_NAMES = 1000, LARGEST_WRITE = 1 << 30 };

// The functions that take one return NULL, or the reason why they failed.
typedef struct Draft {
    char *target, *path;
    size_t folder_length;
    int descriptor;
    bool exists;
} Draft;

// Taking the name of a link or a device would destroy it, so the first is followed and the second refused.
static const char *find_target(Draft *draft, const char *path, mode_t *mode) {
    struct stat old;
    bool replaces = stat(path, &old) == 0;
    if (!replaces && (errno != ENOENT || !path[0]))
        return strerror(errno);
    if (replaces && !S_ISREG(old.st_mode))
        return S_ISDIR(old.st_mode) ? "it is a folder" : "it is not a regular file";
    if (replaces && access(path, W_OK) != 0)
        return strerror(errno);
    *mode = replaces ? old.st_mode & 0777 : 0666;
    draft->target = replaces ? follow_links(path) : strdup(path);
    return draft->target ? NULL : strerror(errno);
}

static const char *open_draft(Draft *draft, mode_t mode) {
    size_t length = strlen(draft->target);
    while (length > 0 && !is_separator(draft->target[length - 1]))
        --length;
    draft->folder_length = length;
    draft->path = malloc(length + DRAFT_NAME_SIZE);
    if (!draft->path)
        return "out of memory";
    memcpy(draft->path, draft->target, length);
    for (int attempt = 0; attempt < MAX_DRAFT_NAMES; ++attempt) {
        (void)snprintf(draft->path + length, DRAFT_NAME_SIZE, ".cairn-%ld-%d.tmp", (long)getpid(), attempt);
        draft->descriptor = open(draft->path, O_WRONLY | O_CREAT | O_EXCL | OPEN_FLAGS, mode);
        draft->exists = draft->descriptor >= 0;
        if (draft->exists || errno != EEXIST)
            break;
    }
    return draft->exists ? NULL : strerror(errno);
}

static const char *fill_draft(Draft *draft, const char *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        size_t left = size - done;
        ssize_t written = write(draft->descriptor, bytes + done, left < LARGEST_WRITE ? left : LARGEST_WRITE);
        if (written < 0 && errno != EINTR)
            return strerror(errno);
        done += written > 0 ? (size_t)written : 0;
    }
    if (flush_to_disk(draft->descriptor) != 0)
        return strerror(errno);
    int closed = close(draft->descriptor);
    draft->descriptor = -1;
    return closed == 0 ? NULL : strerror(errno);
}

// Flushing the folder makes the new name outlast a loss of power. Not every system can, and either file is whole.
static const char *publish_draft(Draft *draft) {
    if (replace_file(draft->path, draft->target) != 0)
        return strerror(errno);
    draft->exists = false;
    memcpy(draft->path + draft->folder_length, ".", sizeof ".");
    draft->descriptor = open(draft->path, O_RDONLY | OPEN_FLAGS);
    if (draft->descriptor >= 0)
        (void)flush_to_disk(draft->descriptor);
    return NULL;
}

static void release_draft(Draft *draft) {
    if (draft->descriptor >= 0)
        (void)close(draft->descriptor);
    if (draft->exists)
        (void)remove(draft->path);
    free(draft->path);
    free(draft->target);
}

static cn_status write_file(const char *path, const void *bytes, size_t size, bool publish, cn_scene_error *error) {
    const Source *source = &(Source){.path = path ? path : "file", .error = error};
    if (!path || (!bytes && size > 0))
        return REFUSE(source, NULL, "%s is NULL", path ? "bytes" : "path");
    Draft draft = {.descriptor = -1};
    mode_t mode = 0;
    const char *reason = find_target(&draft, path, &mode);
    if (draft.target)
        reason = open_draft(&draft, mode);
    if (draft.exists && publish) {
        reason = fill_draft(&draft, bytes, size);
        reason = reason ? reason : publish_draft(&draft);
    }
    cn_status status = reason ? REFUSE(source, NULL, "cannot be written: %s", reason) : CN_OK;
    release_draft(&draft);
    return status;
}

cn_status cn_disk_write(const char *path, const void *bytes, size_t size, cn_scene_error *error) {
    return write_file(path, bytes, size, true, error);
}

cn_status cn_disk_check_writable(const char *path, cn_scene_error *error) {
    return write_file(path, NULL, 0, false, error);
}
