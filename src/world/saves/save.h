// Writing and reading a whole world.
#pragma once

#include "world/saves/library.h"

typedef CN(save_def) SaveDef;

// Appends a save. With a `library`, all geometry is added to that and left out of the save. The writer may have failed.
cn_status save_write(World *world, const SaveDef *def, Library *library, Writer *writer) PER_DIMENSION(save_write);

// Replaces the world's state, or fails and leaves it. The save's own geometry is added to the library.
cn_status save_read(World *world, const void *bytes, size_t size, Library *library) PER_DIMENSION(save_read);

// The solver's caches, for a world whose bodies, colliders and joints have been read. It reads to the end.
void write_caches(World *world, Writer *writer) PER_DIMENSION(write_caches);
cn_status read_caches(World *world, Reader *records) PER_DIMENSION(read_caches);

// Reads the index of a collider that is in a tree.
cn_status read_placed_collider(World *world, Reader *reader, uint32_t *collider) PER_DIMENSION(read_placed_collider);

// Says that an error came from a file's content, and not from the caller's arguments.
cn_status blame_file(World *world, cn_status status) PER_DIMENSION(blame_file);

static inline void write_image_record(Writer *writer, RecordTag tag, uint32_t slot, const FieldTable *table,
                                      const void *image) {
    size_t record = record_begin(writer, tag);
    write_number(writer, slot);
    write_fields(writer, table, image, ALL_FIELDS, OMIT_DEFAULTS);
    record_end(writer, record);
}

static inline void write_fields_record(Writer *writer, RecordTag tag, const FieldTable *table, const void *object) {
    size_t record = record_begin(writer, tag);
    write_fields(writer, table, object, ALL_FIELDS, OMIT_DEFAULTS);
    record_end(writer, record);
}

static inline cn_status read_image(World *world, Reader *reader, const FieldTable *table, void *image) {
    fields_set_defaults(table, image);
    return read_fields(reader, table, image, ALL_FIELDS, &world->error);
}

static inline cn_status check_spent(World *world, const Reader *reader) {
    return reader_is_spent(reader) ? CN_OK : FAIL_MALFORMED(&world->error, "a record has the wrong length");
}

static inline cn_file_info file_heading(const World *world, cn_file_kind kind) {
    return (cn_file_info){.kind = kind,
                          .dimension = DIMENSION,
                          .simulation_revision = SIMULATION_REVISION,
                          .tick = world->state->tick,
                          .digest = CN(world_digest)(world)};
}
