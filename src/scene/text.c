// Byte-order marks, UTF-16 and relative paths.
#include "scene/text.h"

#include <string.h>

typedef struct Bytes {
    const uint8_t *data;
    size_t size;
} Bytes;

static bool skip_mark(Bytes *bytes, const char *mark, size_t size) {
    if (bytes->size < size || memcmp(bytes->data, mark, size) != 0)
        return false;
    *bytes = (Bytes){bytes->data + size, bytes->size - size};
    return true;
}

static size_t encode_utf8(uint32_t code, uint8_t *out) {
    static const uint8_t leads[] = {0, 0xc0, 0xe0, 0xf0};
    uint32_t more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    out[0] = (uint8_t)(leads[more] | code >> 6 * more);
    for (uint32_t i = 1; i <= more; ++i)
        out[i] = (uint8_t)(0x80 | (code >> 6 * (more - i) & 0x3f));
    return more + 1;
}

static uint32_t utf16_unit(const uint8_t *pair, bool big_endian) {
    return (uint32_t)pair[!big_endian] << 8 | pair[big_endian];
}

// `out` has three bytes for every two. A lone surrogate becomes invalid UTF-8, for the parser to report in its place.
static size_t utf16_to_utf8(Bytes bytes, bool big_endian, uint8_t *out) {
    size_t size = 0;
    for (size_t i = 0; i + 2 <= bytes.size; i += 2) {
        uint32_t code = utf16_unit(bytes.data + i, big_endian);
        uint32_t next = i + 4 <= bytes.size ? utf16_unit(bytes.data + i + 2, big_endian) : 0;
        if (code >> 10 == 0xd800 >> 10 && next >> 10 == 0xdc00 >> 10) {
            code = 0x10000 + ((code & 0x3ff) << 10 | (next & 0x3ff));
            i += 2;
        }
        size += encode_utf8(code, out + size);
    }
    return size;
}

static cn_status parse_utf16(const Source *source, Memory *memory, Bytes bytes, bool big_endian, TextParser *parse,
                             void *result) {
    if (bytes.size % 2 != 0)
        return REFUSE(source, NULL, "starts as UTF-16 but ends in half a character; save it as UTF-8");
    Buffer text = {0};
    if (!buffer_reserve(memory, &text, bytes.size / 2, 3))
        return REFUSE_MEMORY(source);
    cn_status status = parse(source, text.data, utf16_to_utf8(bytes, big_endian, text.data), result);
    buffer_release(memory, &text);
    return status;
}

// Without a mark, the zeros round the first character, which is ASCII in all our formats, give the encoding away.
static cn_status parse_bytes(const Source *source, Memory *memory, Bytes bytes, TextParser *parse, void *result) {
    if (skip_mark(&bytes, "\xff\xfe\0\0", 4) || skip_mark(&bytes, "\0\0\xfe\xff", 4))
        return REFUSE(source, NULL, "is UTF-32; save it as UTF-8");
    bool has_pair = bytes.size >= 2;
    if (skip_mark(&bytes, "\xff\xfe", 2) || (has_pair && bytes.data[0] && !bytes.data[1]))
        return parse_utf16(source, memory, bytes, false, parse, result);
    if (skip_mark(&bytes, "\xfe\xff", 2) || (has_pair && !bytes.data[0] && bytes.data[1]))
        return parse_utf16(source, memory, bytes, true, parse, result);
    while (skip_mark(&bytes, "\xef\xbb\xbf", 3))
        continue;
    if (bytes.size == 0)
        return REFUSE(source, NULL, "is empty");
    return parse(source, (const char *)bytes.data, bytes.size, result);
}

cn_status read_through(const Source *source, const cn_file_reader *reader, const void **bytes, size_t *size) {
    *bytes = NULL;
    *size = 0;
    const char *reason = reader->read(reader->context, source->path, bytes, size);
    return reason ? REFUSE(source, NULL, "cannot be read: %s", reason) : CN_OK;
}

cn_status parse_text_file(const Source *source, const cn_file_reader *reader, Memory *memory, TextParser *parse,
                          void *result) {
    const void *data;
    size_t size;
    TRY(read_through(source, reader, &data, &size));
    cn_status status = parse_bytes(source, memory, (Bytes){data, size}, parse, result);
    if (reader->release)
        reader->release(reader->context, data);
    return status;
}

static bool is_separator(char c) { return c == '/' || c == '\\'; }

static bool is_absolute(const char *path) {
    return is_separator(path[0]) || (path[0] && path[1] == ':' && is_separator(path[2]));
}

bool resolve_path(Memory *memory, const char *owner, const char *name, Buffer *path) {
    size_t folder_length = is_absolute(name) ? 0 : strlen(owner), name_size = strlen(name) + 1;
    while (folder_length > 0 && !is_separator(owner[folder_length - 1]))
        --folder_length;
    if (!buffer_reserve(memory, path, folder_length + name_size, 1))
        return false;
    char *text = path->data;
    memcpy(text, owner, folder_length); // NOLINT(bugprone-not-null-terminated-result): the name brings the zero.
    // Every system takes a slash, so a scene written on Windows loads anywhere.
    for (size_t i = 0; i < name_size; ++i)
        text[folder_length + i] = (char)(is_separator(name[i]) ? '/' : name[i]);
    return true;
}
