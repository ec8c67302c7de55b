// Little-endian bytes, written to a growing buffer and read from an untrusted one.
//
// Neither stops at a fault. Each notes it and goes on harmlessly, so a caller checks once after a run of calls.
#pragma once

#include "base/memory.h"

typedef struct Writer {
    Memory *memory;
    Buffer buffer;
    size_t size;
    bool failed; // For want of memory.
} Writer;

// Makes sure that this many more bytes can be written.
bool writer_reserve(Writer *writer, size_t size) INTERNAL(writer_reserve);

void write_bytes(Writer *writer, const void *bytes, size_t size) INTERNAL(write_bytes);
// The low `width` bytes of the value.
void write_fixed(Writer *writer, uint64_t value, size_t width) INTERNAL(write_fixed);
// Seven bits a byte, lowest first, with the top bit set in all but the last.
void write_number(Writer *writer, uint64_t value) INTERNAL(write_number);

// A record is a numbered tag, a numbered length and that many bytes. The first returns what the second needs.
size_t record_begin(Writer *writer, uint32_t tag) INTERNAL(record_begin);
void record_end(Writer *writer, size_t start) INTERNAL(record_end);

typedef struct Reader {
    const uint8_t *at;
    size_t left;
    bool failed; // It ran past the end, or met a malformed number. From then on it reads zeros.
} Reader;

// NULL if there are not that many.
const uint8_t *read_bytes(Reader *reader, uint64_t size) INTERNAL(read_bytes);
uint64_t read_fixed(Reader *reader, size_t width) INTERNAL(read_fixed);
uint64_t read_number(Reader *reader) INTERNAL(read_number);

// Returns the tag, which is zero at the end or at a fault.
uint64_t read_record(Reader *reader, Reader *content) INTERNAL(read_record);

// Reads the next record only if it has this tag.
bool read_record_if(Reader *reader, uint32_t tag, Reader *content) INTERNAL(read_record_if);

static inline bool reader_is_spent(const Reader *reader) { return reader->left == 0 && !reader->failed; }
