// Saving a 3D world as portable bytes, and loading one. See cairn/files.h for how bytes are handed over.
#ifndef CAIRN_3D_SAVE_H
#define CAIRN_3D_SAVE_H

#include "../files.h"
#include "shape.h"
#include "world.h"

/// Start from cn3_save_defaults().
typedef struct cn3_save_def {
    uint32_t size;
    cn_checkpoint_id checkpoint;    ///< Zero for the live world.
    const uint64_t *known_geometry; ///< Hashes of geometry to leave out, because the receiver has it.
    uint32_t known_geometry_count;
    const void *attachment; ///< The game's own bytes, which cn_file_inspect() gives back.
    size_t attachment_size;
} cn3_save_def;

static inline cn3_save_def cn3_save_defaults(void) {
    cn3_save_def def = {sizeof def, {0}, NULL, 0, NULL, 0};
    return def;
}

/// Worlds that got the same calls give the same bytes, on every platform. A NULL `def` means the defaults.
CN_API cn_status cn3_world_save(cn3_world *world, const cn3_save_def *def, void *buffer, size_t capacity, size_t *size);

/// Replaces the whole state, ids included, or on any failure nothing. The world keeps its checkpoints and all that is
/// fixed at creation. Geometry that the save left out must be in the world already, or among `geometry`.
CN_API cn_status cn3_world_load(cn3_world *world, const void *bytes, size_t size, const cn3_geometry *const *geometry,
                                uint32_t geometry_count);

/// Copies up to `capacity` hashes of the geometry that the live world uses, in rising order, and sets the full count.
/// What its compounds hold is included.
CN_API cn_status cn3_world_list_geometry(cn3_world *world, uint64_t *hashes, uint32_t capacity, uint32_t *count);

/// Looks at all that the deep digest covers. Ids and user values are not compared. Errors are recorded in `first`.
CN_API cn_status cn3_world_compare(cn3_world *first, cn3_world *second, cn_difference *difference);

#endif
