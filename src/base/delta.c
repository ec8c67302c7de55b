// Deltas between saves. Each thing that can change has a record of its own, so a delta copies the records that are the
// same from the base and spells out the others. It needs to know nothing of what they mean.
#include "base/container.h"
#include "base/map.h"

typedef struct Span {
    const uint8_t *at;
    size_t size;
} Span;

static bool next_record(Reader *reader, Span *span) {
    Reader content;
    span->at = reader->at;
    if (read_record(reader, &content) == 0)
        return false;
    span->size = (size_t)(reader->at - span->at);
    return true;
}

static Reader records_of(Span file) {
    return (Reader){file.at + HEADING_BYTES, file.size - HEADING_BYTES - CHECKSUM_BYTES, false};
}
static uint64_t stored_checksum(Span file) {
    return read_fixed(&(Reader){file.at + file.size - CHECKSUM_BYTES, CHECKSUM_BYTES, false}, CHECKSUM_BYTES);
}

// From each record's hash to where it starts.
static bool index_records(Memory *memory, Span base, Table *index) {
    uint32_t count = 0;
    Reader reader = records_of(base);
    for (Span record; next_record(&reader, &record) && (size_t)(record.at - base.at) < NONE;) {
        uint64_t hash = checksum(record.at, record.size);
        if (!map_reserve(memory, index, ++count))
            return false;
        if (map_find(index, hash) == NONE)
            map_insert(index, hash, (uint32_t)(record.at - base.at));
    }
    return true;
}

// The bytes that are waiting to be written, as one copy or one literal.
typedef struct Run {
    Span span;
    bool copies;
} Run;

static void flush(Writer *writer, Span base, Run run) {
    size_t start = record_begin(writer, run.copies ? RECORD_COPY : RECORD_LITERAL);
    if (run.copies) {
        write_number(writer, (uint64_t)(run.span.at - base.at));
        write_number(writer, run.span.size);
    } else {
        write_bytes(writer, run.span.at, run.span.size);
    }
    record_end(writer, start);
}

static void extend(Writer *writer, Span base, Run *run, Run next) {
    if (run->copies == next.copies && run->span.at + run->span.size == next.span.at) {
        run->span.size += next.span.size;
        return;
    }
    flush(writer, base, *run);
    *run = next;
}

static void write_delta(Writer *writer, Span base, Span save, const Table *index, cn_file_info info) {
    info.kind = CN_FILE_DELTA;
    size_t file = container_begin(writer, &info), record = record_begin(writer, RECORD_BASE);
    write_fixed(writer, stored_checksum(base), CHECKSUM_BYTES);
    record_end(writer, record);

    // Copies may add up to the base at most, so that a delta cannot stand for far more than was received.
    size_t copied = 0;
    Run run = {{save.at, HEADING_BYTES}, false};
    const uint8_t *done = save.at + HEADING_BYTES;
    Reader reader = records_of(save);
    for (Span next; next_record(&reader, &next); done += next.size) {
        uint32_t offset = map_find(index, checksum(next.at, next.size));
        bool shared = offset != NONE && next.size <= base.size - offset && next.size <= base.size - copied &&
                      memcmp(base.at + offset, next.at, next.size) == 0;
        copied += shared ? next.size : 0;
        extend(writer, base, &run, (Run){{shared ? base.at + offset : next.at, next.size}, shared});
    }
    extend(writer, base, &run, (Run){{done, (size_t)(save.at + save.size - done)}, false});
    flush(writer, base, run);
    container_end(writer, file);
}

cn_status cn_delta_make(const void *base_bytes, size_t base_size, const void *save_bytes, size_t save_size,
                        const cn_allocator *allocator, void *buffer, size_t capacity, size_t *size, cn_error *error) {
    Memory memory;
    cn_file_info info;
    Reader records;
    TRY(memory_init(&memory, allocator, error));
    TRY(container_open(base_bytes, base_size, CN_FILE_SAVE, 0, &info, &records, error));
    TRY(container_open(save_bytes, save_size, CN_FILE_SAVE, 0, &info, &records, error));
    Span base = {base_bytes, base_size}, save = {save_bytes, save_size};
    Table index = {.row_size = sizeof(MapEntry), .salt = map_salt(base_bytes)};
    Writer writer = {.memory = &memory};
    writer.failed = !index_records(&memory, base, &index);
    write_delta(&writer, base, save, &index, info);
    cn_status status = hand_over(&writer, buffer, capacity, size, error);
    table_release(&memory, &index);
    buffer_release(&memory, &writer.buffer);
    return status;
}

// With `target` NULL it only checks the delta and adds up the size.
static bool expand(Span base, Reader records, uint8_t *target, size_t *size) {
    size_t copied = 0;
    *size = 0;
    Reader content;
    for (uint64_t tag; (tag = read_record(&records, &content)) != 0;) {
        Span piece = {content.at, content.left};
        if (tag == RECORD_COPY) {
            uint64_t offset = read_number(&content), length = read_number(&content);
            if (!reader_is_spent(&content) || offset > base.size || length > base.size - offset ||
                length > base.size - copied)
                return false;
            piece = (Span){base.at + offset, (size_t)length};
            copied += piece.size;
        } else if (tag != RECORD_LITERAL) {
            return false;
        }
        if (target)
            memcpy(target + *size, piece.at, piece.size);
        *size += piece.size;
    }
    return reader_is_spent(&records);
}

cn_status cn_delta_apply(const void *base_bytes, size_t base_size, const void *delta, size_t delta_size, void *buffer,
                         size_t capacity, size_t *size, cn_error *error) {
    cn_file_info info;
    Reader records, content;
    TRY(container_open(base_bytes, base_size, CN_FILE_SAVE, 0, &info, &records, error));
    TRY(container_open(delta, delta_size, CN_FILE_DELTA, 0, &info, &records, error));
    Span base = {base_bytes, base_size};
    if (!read_record_if(&records, RECORD_BASE, &content))
        return FAIL_MALFORMED(error, "it names no base");
    if (read_fixed(&content, CHECKSUM_BYTES) != stored_checksum(base))
        return FAIL(error, CN_BAD_FILE, "base", "is not the save that the delta was made against");
    size_t needed;
    bool fill;
    if (!expand(base, records, NULL, &needed))
        return FAIL_MALFORMED(error, "it copies what its base does not have");
    TRY(offer_bytes(needed, buffer, capacity, size, &fill, error));
    if (fill)
        expand(base, records, buffer, &needed);
    return CN_OK;
}
