// Reads a text file as UTF-8, however it was saved.
#pragma once

#include "base/memory.h"
#include "scene/report.h"

extern const cn_file_reader disk_reader INTERNAL(disk_reader);

cn_status read_through(const Source *source, const cn_file_reader *reader, const void **bytes, size_t *size)
    INTERNAL(read_through);

// Takes UTF-8 without a byte-order mark or a closing zero, which is good only during the call.
typedef cn_status TextParser(const Source *source, const char *text, size_t size, void *result);

cn_status parse_text_file(const Source *source, const cn_file_reader *reader, Memory *memory, TextParser *parse,
                          void *result) INTERNAL(parse_text_file);

// The path of the file that `owner` calls `name`. Returns false when out of memory.
bool resolve_path(Memory *memory, const char *owner, const char *name, Buffer *path) INTERNAL(resolve_path);
