// Cooked files: the geometry records of a save, each followed by whatever is derived from it at some cost.
#include "base/float_mode.h"
#include "base/map.h"
#include "cairn/cook/file.h"
#include "geometry/compound.h"
#include "world/saves/derived.h"

static Library library_without_world(Memory *memory, cn_error *error) {
    return (Library){.maker = {.memory = memory, .error = error},
                     .by_hash = {.row_size = sizeof(MapEntry), .salt = map_salt(memory)}};
}

// The caller releases the writer's buffer in any case.
static cn_status write_file(Writer *writer, const Geometry *geometry, cn_error *error) {
    Library library = library_without_world(writer->memory, error);
    cn_status status = library_add(&library, geometry->asset.hash, geometry);
    cn_file_info info = {.kind = CN_FILE_COOKED,
                         .dimension = DIMENSION,
                         .simulation_revision = SIMULATION_REVISION,
                         .digest = geometry->asset.hash};
    size_t start = container_begin(writer, &info);
    for (uint32_t i = 0; status == CN_OK && i < library.count; ++i) {
        write_geometry_record(writer, library_entry(&library, i)->geometry);
        write_derived(writer, library_entry(&library, i)->geometry);
    }
    container_end(writer, start);
    library_release(&library);
    return status == CN_OK && writer->failed ? FAIL_MEMORY(error) : status;
}

cn_status CN(cooked_write)(const Geometry *geometry, const cn_allocator *allocator, void *buffer, size_t capacity,
                           size_t *size, cn_error *error) {
    EXACT_FLOATS;
    if (!geometry)
        return FAIL(error, CN_INVALID_ARGUMENT, "geometry", "is NULL");
    Memory memory;
    TRY(memory_init(&memory, allocator, error));
    Writer writer = {.memory = &memory};
    cn_status status = write_file(&writer, geometry, error);
    if (status == CN_OK)
        status = hand_over(&writer, buffer, capacity, size, error);
    buffer_release(&memory, &writer.buffer);
    return status;
}

// Another simulation revision may derive other data from the same input, and give it another hash.
static bool is_current(const cn_file_info *info) { return info->simulation_revision == SIMULATION_REVISION; }

static cn_status read_entry(Reader *record, Reader *derived, bool checks_hash, Library *library) {
    cn_error *error = library->maker.error;
    uint64_t hash = read_fixed(record, 8);
    if (map_find(&library->by_hash, hash) != NONE)
        return FAIL_MALFORMED(error, "it holds the same geometry twice");
    Geometry *built = NULL;
    use_derived(&library->maker, derived);
    cn_status status = build_geometry(record, library, &built);
    use_derived(&library->maker, NULL);
    TRY(status);
    if (checks_hash && built->asset.hash != hash)
        status = FAIL_MALFORMED(error, "its geometry does not have the hash that it states");
    else if (derived && !reader_is_spent(derived))
        status = FAIL_MALFORMED(error, "it has more derived data than its geometry stores");
    else
        status = library_add(library, hash, built);
    CN(geometry_release)(built);
    return status;
}

static cn_status read_entries(Reader *records, const cn_file_info *info, bool takes_derived, Library *library) {
    for (Reader record, derived; read_record_if(records, RECORD_GEOMETRY, &record);) {
        bool has_derived = read_record_if(records, RECORD_DERIVED, &derived);
        TRY(read_entry(&record, has_derived && takes_derived ? &derived : NULL, is_current(info), library));
        if (takes_derived && !has_derived && as_compound(library_entry(library, library->count - 1)->geometry))
            return FAIL_MALFORMED(library->maker.error, "a compound has no tree");
    }
    if (!reader_is_spent(records))
        return FAIL_MALFORMED(library->maker.error, "it has a record that is unknown or out of place");
    if (library->count == 0 || library_entry(library, library->count - 1)->hash != info->digest)
        return FAIL_MALFORMED(library->maker.error, "it does not end with the geometry that its heading names");
    return CN_OK;
}

// What a maker refuses is here the file's fault, and not the caller's.
static cn_status blame_file(cn_status status, const cn_error *cause, cn_error *error) {
    if (status == CN_OK)
        return CN_OK;
    if (status != CN_BAD_FILE && status != CN_OUT_OF_MEMORY)
        return FAIL_MALFORMED(error, status == CN_MISSING_GEOMETRY ? "a compound holds geometry that is not in it"
                                                                   : cause->message);
    if (error)
        *error = *cause;
    return status;
}

static cn_status read_file(const void *bytes, size_t size, bool builds_afresh, Memory *memory, cn_file_info *info,
                           Geometry **geometry, cn_error *error) {
    Reader records;
    TRY(container_open(bytes, size, CN_FILE_COOKED, DIMENSION, info, &records, error));
    cn_error cause;
    Library library = library_without_world(memory, &cause);
    cn_status status = read_entries(&records, info, is_current(info) && !builds_afresh, &library);
    if (status == CN_OK) {
        *geometry = (Geometry *)library_entry(&library, library.count - 1)->geometry;
        CN(geometry_retain)(*geometry);
    }
    library_release(&library);
    return blame_file(status, &cause, error);
}

cn_status CN(cooked_load)(const void *bytes, size_t size, const cn_allocator *allocator, Geometry **geometry,
                          cn_error *error) {
    EXACT_FLOATS;
    if (!geometry)
        return FAIL(error, CN_INVALID_ARGUMENT, "geometry", "is NULL");
    *geometry = NULL;
    Memory memory;
    TRY(memory_init(&memory, allocator, error));
    return read_file(bytes, size, false, &memory, &(cn_file_info){0}, geometry, error);
}

// The headings are left out of the comparison, so that a later format version can verify a file of this one.
static cn_status compare_records(const uint8_t *bytes, size_t size, const Geometry *built, Memory *memory,
                                 cn_error *error) {
    Writer writer = {.memory = memory};
    cn_status status = write_file(&writer, built, error);
    if (status == CN_OK &&
        (writer.size != size || memcmp((const uint8_t *)writer.buffer.data + HEADING_BYTES, bytes + HEADING_BYTES,
                                       size - HEADING_BYTES - CHECKSUM_BYTES) != 0))
        status = FAIL_MALFORMED(error, "it is not what building its geometry gives");
    buffer_release(memory, &writer.buffer);
    return status;
}

cn_status CN(cooked_verify)(const void *bytes, size_t size, const cn_allocator *allocator, cn_error *error) {
    EXACT_FLOATS;
    Memory memory;
    cn_file_info info;
    Geometry *built = NULL;
    TRY(memory_init(&memory, allocator, error));
    TRY(read_file(bytes, size, true, &memory, &info, &built, error));
    cn_status status = is_current(&info) ? compare_records(bytes, size, built, &memory, error) : CN_OK;
    CN(geometry_release)(built);
    return status;
}
