// Numbers and records as bytes.
#include "base/bytes.h"

#include <string.h>

enum { LONGEST_NUMBER = 10 };

bool writer_reserve(Writer *writer, size_t size) {
    if (!writer->failed && (!writer->buffer.data || size > writer->buffer.size - writer->size))
        writer->failed = size > SIZE_MAX / 2 || !buffer_grow(writer->memory, &writer->buffer, writer->size + size, 1);
    return !writer->failed;
}

void write_bytes(Writer *writer, const void *bytes, size_t size) {
    if (size == 0 || !writer_reserve(writer, size))
        return;
    memcpy((uint8_t *)writer->buffer.data + writer->size, bytes, size);
    writer->size += size;
}

void write_fixed(Writer *writer, uint64_t value, size_t width) {
    if (!writer_reserve(writer, width))
        return;
    for (size_t i = 0; i < width; ++i)
        ((uint8_t *)writer->buffer.data)[writer->size++] = (uint8_t)(value >> 8 * i);
}

static size_t spell_number(uint64_t value, uint8_t bytes[LONGEST_NUMBER]) {
    size_t size = 0;
    for (; value >= 0x80; value >>= 7)
        bytes[size++] = (uint8_t)(value | 0x80);
    bytes[size] = (uint8_t)value;
    return size + 1;
}

void write_number(Writer *writer, uint64_t value) {
    uint8_t bytes[LONGEST_NUMBER];
    write_bytes(writer, bytes, spell_number(value, bytes));
}

// One byte is left for the length, and the content moves up if that proves too few.
size_t record_begin(Writer *writer, uint32_t tag) {
    write_number(writer, tag);
    write_fixed(writer, 0, 1);
    return writer->size;
}

void record_end(Writer *writer, size_t start) {
    uint8_t length[LONGEST_NUMBER];
    size_t size = writer->size - start, extra = spell_number(size, length) - 1;
    if (!writer_reserve(writer, extra))
        return;
    uint8_t *content = (uint8_t *)writer->buffer.data + start;
    if (extra > 0)
        memmove(content + extra, content, size);
    memcpy(content - 1, length, extra + 1);
    writer->size += extra;
}

const uint8_t *read_bytes(Reader *reader, uint64_t size) {
    if (reader->failed || size > reader->left) {
        *reader = (Reader){.failed = true};
        return NULL;
    }
    const uint8_t *bytes = reader->at;
    if (size > 0)
        reader->at += size;
    reader->left -= (size_t)size;
    return bytes;
}

uint64_t read_fixed(Reader *reader, size_t width) {
    const uint8_t *bytes = read_bytes(reader, width);
    uint64_t value = 0;
    for (size_t i = 0; bytes && i < width; ++i)
        value |= (uint64_t)bytes[i] << 8 * i;
    return value;
}

uint64_t read_number(Reader *reader) {
    uint64_t value = 0;
    for (int shift = 0; shift < 7 * LONGEST_NUMBER; shift += 7) {
        uint64_t byte = read_fixed(reader, 1);
        value |= (byte & 0x7f) << shift;
        if (byte < 0x80)
            return reader->failed ? 0 : value;
    }
    *reader = (Reader){.failed = true};
    return 0;
}

uint64_t read_record(Reader *reader, Reader *content) {
    *content = (Reader){0};
    if (reader->left == 0)
        return 0;
    uint64_t tag = read_number(reader), size = read_number(reader);
    const uint8_t *bytes = read_bytes(reader, tag != 0 ? size : UINT64_MAX);
    if (reader->failed)
        return 0;
    *content = (Reader){bytes, (size_t)size, false};
    return tag;
}

bool read_record_if(Reader *reader, uint32_t tag, Reader *content) {
    Reader ahead = *reader;
    if (read_record(&ahead, content) != tag)
        return false;
    *reader = ahead;
    return true;
}
