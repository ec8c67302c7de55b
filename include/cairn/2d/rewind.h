// Checkpoints, transactions and digests of a 2D world.
// Made from 3d/rewind.h by tools/headers.sh; edit that file.
#ifndef CAIRN_2D_REWIND_H
#define CAIRN_2D_REWIND_H

#include "motion.h"

/// Records the whole state, at a cost that follows what changed since the last capture or restore.
CN_API cn_status cn2_checkpoint_capture(cn2_world *world, cn_when_full when_full, cn_checkpoint_id *id);

/// Puts the world back. Every checkpoint stays usable, in any order. It allocates only while recording.
CN_API cn_status cn2_checkpoint_restore(cn2_world *world, cn_checkpoint_id id);
CN_API cn_status cn2_checkpoint_release(cn2_world *world, cn_checkpoint_id id);

/// These read a checkpoint as their namesakes in motion.h read the live world, without restoring it.
CN_API cn_status cn2_checkpoint_get_body_state(const cn2_world *world, cn_checkpoint_id checkpoint, cn2_body_id id,
                                               cn2_body_state *state);
CN_API cn_status cn2_checkpoint_read_bodies(cn2_world *world, cn_checkpoint_id checkpoint, cn_selection selection,
                                            const cn2_body_arrays *arrays, uint32_t *count);
CN_API cn_status cn2_checkpoint_read_listed_bodies(const cn2_world *world, cn_checkpoint_id checkpoint,
                                                   const cn2_body_id *ids, uint32_t count,
                                                   const cn2_body_arrays *arrays);
CN_API cn_status cn2_checkpoint_get_tick(const cn2_world *world, cn_checkpoint_id checkpoint, uint64_t *tick);
CN_API cn_status cn2_checkpoint_get_digest(const cn2_world *world, cn_checkpoint_id checkpoint, uint64_t *digest);

/// Makes the edits that follow all or nothing, at a cost that follows what they write. They take effect, and can be
/// read, as they are made. One that fails undoes them all; later ones then give its status, and so does the commit.
/// Transactions do not nest, and steps, checkpoints and loads have to wait until the end.
CN_API cn_status cn2_transaction_begin(cn2_world *world);
CN_API cn_status cn2_transaction_commit(cn2_world *world);
CN_API cn_status cn2_transaction_abort(cn2_world *world);

/// A hash of all that a game can observe, user values aside. Its cost follows the number of awake bodies.
CN_API uint64_t cn2_world_digest(const cn2_world *world);

/// The digest with the solver's state added, so that it shows a divergence before it can be seen. It visits everything.
CN_API uint64_t cn2_world_deep_digest(const cn2_world *world);

#endif
