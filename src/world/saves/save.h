// Writing and reading a whole world.
#pragma once

#include "world/saves/library.h"

typedef CN(save_def) SaveDef;

// Appends a save. With a `library`, all geometry is added to that and left out of the save. The writer may have failed.
cn_status save_write(World *world, const SaveDef *def, Library *library, Writer *writer) PER_DIMENSION(save_write);

// Replaces the world's state, or fails and leaves it. The save's own geometry is added to the library.
cn_status save_read(World *world, const void *bytes, size_t size, Library *library) PER_DIMENSION(save_read);

// The solver's caches, for a world whose bodies and colliders have been read. It reads to the end.
void write_caches(World *world, Writer *writer) PER_DIMENSION(write_caches);
cn_status read_caches(World *world, Reader *records) PER_DIMENSION(read_caches);

// Says that an error came from a file's content, and not from the caller's arguments.
cn_status blame_file(World *world, cn_status status) PER_DIMENSION(blame_file);

static inline cn_file_info file_heading(const World *world, cn_file_kind kind) {
    return (cn_file_info){.kind = kind,
                          .dimension = DIMENSION,
                          .simulation_revision = SIMULATION_REVISION,
                          .tick = world->state->tick,
                          .digest = CN(world_digest)(world)};
}
