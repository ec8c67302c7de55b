// Checkpoints and digests of a 2D world.
// Made from 3d/rewind.h by tools/headers.sh; edit that file.
#ifndef CAIRN_2D_REWIND_H
#define CAIRN_2D_REWIND_H

#include "world.h"

/// Records the whole state, at a cost that follows what changed since the last capture or restore.
CN_API cn_status cn2_checkpoint_capture(cn2_world *world, cn_when_full when_full, cn_checkpoint_id *id);

/// Puts the world back. Every checkpoint stays usable, in any order. It never allocates.
CN_API cn_status cn2_checkpoint_restore(cn2_world *world, cn_checkpoint_id id);
CN_API cn_status cn2_checkpoint_release(cn2_world *world, cn_checkpoint_id id);

/// A hash of all that a game can observe, user values aside. Its cost follows the number of awake bodies.
CN_API uint64_t cn2_world_digest(const cn2_world *world);

#endif
