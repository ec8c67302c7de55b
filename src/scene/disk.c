// Reads whole files from disk, for games and as the reader that is used when the caller gives none.
#include "scene/text.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_FILE_SIZE ((size_t)1 << 30)

// Reads to the end without asking for the size, which a pipe cannot give. The caller frees `data` in any case.
static const char *read_stream(FILE *stream, char **data, size_t *size) {
    for (size_t capacity = (size_t)1 << 16; capacity <= MAX_FILE_SIZE; capacity *= 2) {
        char *grown = realloc(*data, capacity);
        if (!grown)
            return "out of memory";
        *data = grown;
        *size += fread(grown + *size, 1, capacity - *size, stream);
        if (*size < capacity)
            return ferror(stream) ? strerror(errno) : NULL;
    }
    return "it must be smaller than 1 GiB";
}

static const char *read_file(void *context, const char *path, const void **bytes, size_t *size) {
    (void)context;
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return strerror(errno);
    char *data = NULL;
    *size = 0;
    const char *reason = read_stream(stream, &data, size);
    (void)fclose(stream);
    if (reason)
        free(data);
    else
        *bytes = data;
    return reason;
}

static void release_file(void *context, const void *bytes) {
    (void)context;
    cn_disk_release(bytes);
}

const cn_file_reader disk_reader = {read_file, release_file, NULL};

cn_status cn_disk_read(const char *path, const void **bytes, size_t *size, cn_scene_error *error) {
    const Source *source = &(Source){.path = path ? path : "file", .error = error};
    if (!path || !bytes || !size)
        return REFUSE(source, NULL, "%s is NULL", !path ? "path" : !bytes ? "bytes" : "size");
    return read_through(source, &disk_reader, bytes, size);
}

void cn_disk_release(const void *bytes) { free((void *)bytes); }
