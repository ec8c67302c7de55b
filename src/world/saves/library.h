// Geometry and shapes as bytes. A shape names its geometry by hash, and a library says what a file's hashes stand for.
#pragma once

#include "base/container.h"
#include "base/field_bytes.h"
#include "world/world.h"

typedef struct LibraryEntry {
    const Geometry *geometry;
    uint64_t hash;
    size_t stamp;
} LibraryEntry;

// What making geometry from its bytes takes.
typedef struct Maker {
    Memory *memory;
    cn_error *error;

    // Only for a cooked file: see derived.h.
    Reader *derived;
    cn_status (*make_from_derived)(const struct Maker *maker, ShapeDefType type, const void *input, uint32_t count,
                                   Geometry **geometry);
} Maker;

static inline Maker maker_of(World *world) { return (Maker){.memory = &world->memory, .error = &world->error}; }

// It holds a reference to each entry.
typedef struct Library {
    World *world; // Its own geometry counts as in the library. A cooked file has none.
    Maker maker;
    Table by_hash;
    Buffer entries; // In the order added.
    uint32_t count;
    size_t stamp; // Given to new entries. It must not fall below that of any entry.
} Library;

Library library_make(World *world) PER_DIMENSION(library_make);
void library_release(Library *library) PER_DIMENSION(library_release);

// Adds what a compound holds and then the geometry itself, unless the library has an entry under that hash. An entry
// of NULL stands for geometry that is not to be written.
cn_status library_add(Library *library, uint64_t hash, const Geometry *geometry) PER_DIMENSION(library_add);

// Adds what the world has only as the children of its compounds.
cn_status library_add_from_compounds(Library *library) PER_DIMENSION(library_add_from_compounds);

// Drops the entries whose stamps are this or more.
void library_forget_from(Library *library, size_t stamp) PER_DIMENSION(library_forget_from);

static inline const LibraryEntry *library_entry(const Library *library, uint32_t index) {
    return (const LibraryEntry *)library->entries.data + index;
}

// A count and that many points. What is read has yet to be checked.
void write_points(Writer *writer, const Vec *points, uint32_t count) PER_DIMENSION(write_points);
cn_status read_points(const Maker *maker, Reader *reader, Buffer *points, uint32_t *count) PER_DIMENSION(read_points);

// A record for each entry, in order, which puts what a compound holds before it.
void write_geometry_records(Writer *writer, const Library *library) PER_DIMENSION(write_geometry_records);

// One record, and the making of geometry from what follows a record's hash.
void write_geometry_record(Writer *writer, const Geometry *geometry) PER_DIMENSION(write_geometry_record);
cn_status build_geometry(Reader *reader, const Library *library, Geometry **geometry) PER_DIMENSION(build_geometry);

// Adds all the geometry records that come next.
cn_status read_geometry_records(Reader *records, Library *library) PER_DIMENSION(read_geometry_records);

// A collider's checked definition, shape and all.
void write_collider_def(Writer *writer, const ColliderDef *def) PER_DIMENSION(write_collider_def);
cn_status read_collider_def(Reader *reader, const Library *library, ColliderDef *def) PER_DIMENSION(read_collider_def);

// Each dimension has these for all but compounds and grids: what follows a geometry's points, and making the geometry
// from both.
void write_geometry_rest(Writer *writer, const Geometry *geometry) PER_DIMENSION(write_geometry_rest);
cn_status read_geometry_rest(Reader *reader, const Maker *maker, const Vec *points, uint32_t point_count,
                             Geometry **geometry) PER_DIMENSION(read_geometry_rest);
