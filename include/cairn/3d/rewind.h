// Checkpoints and digests of a 3D world.
#ifndef CAIRN_3D_REWIND_H
#define CAIRN_3D_REWIND_H

#include "world.h"

/// Records the whole state, at a cost that follows what changed since the last capture or restore.
CN_API cn_status cn3_checkpoint_capture(cn3_world *world, cn_when_full when_full, cn_checkpoint_id *id);

/// Puts the world back. Every checkpoint stays usable, in any order. It never allocates.
CN_API cn_status cn3_checkpoint_restore(cn3_world *world, cn_checkpoint_id id);
CN_API cn_status cn3_checkpoint_release(cn3_world *world, cn_checkpoint_id id);

/// A hash of all that a game can observe, user values aside. Its cost follows the number of awake bodies.
CN_API uint64_t cn3_world_digest(const cn3_world *world);

#endif
