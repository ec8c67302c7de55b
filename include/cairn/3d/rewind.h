// Checkpoints, transactions and digests of a 3D world.
#ifndef CAIRN_3D_REWIND_H
#define CAIRN_3D_REWIND_H

#include "motion.h"

/// Records the whole state, at a cost that follows what changed since the last capture or restore.
CN_API cn_status cn3_checkpoint_capture(cn3_world *world, cn_when_full when_full, cn_checkpoint_id *id);

/// Puts the world back. Every checkpoint stays usable, in any order. It allocates only while recording.
CN_API cn_status cn3_checkpoint_restore(cn3_world *world, cn_checkpoint_id id);
CN_API cn_status cn3_checkpoint_release(cn3_world *world, cn_checkpoint_id id);

/// These read a checkpoint as their namesakes in motion.h read the live world, without restoring it.
CN_API cn_status cn3_checkpoint_get_body_state(const cn3_world *world, cn_checkpoint_id checkpoint, cn3_body_id id,
                                               cn3_body_state *state);
CN_API cn_status cn3_checkpoint_read_bodies(cn3_world *world, cn_checkpoint_id checkpoint, cn_selection selection,
                                            const cn3_body_arrays *arrays, uint32_t *count);
CN_API cn_status cn3_checkpoint_read_listed_bodies(const cn3_world *world, cn_checkpoint_id checkpoint,
                                                   const cn3_body_id *ids, uint32_t count,
                                                   const cn3_body_arrays *arrays);
CN_API cn_status cn3_checkpoint_get_tick(const cn3_world *world, cn_checkpoint_id checkpoint, uint64_t *tick);
CN_API cn_status cn3_checkpoint_get_digest(const cn3_world *world, cn_checkpoint_id checkpoint, uint64_t *digest);

/// Makes the edits that follow all or nothing, at a cost that follows what they write. They take effect, and can be
/// read, as they are made. One that fails undoes them all; later ones then give its status, and so does the commit.
/// Transactions do not nest, and steps, checkpoints and loads have to wait until the end.
CN_API cn_status cn3_transaction_begin(cn3_world *world);
CN_API cn_status cn3_transaction_commit(cn3_world *world);
CN_API cn_status cn3_transaction_abort(cn3_world *world);

/// A hash of all that a game can observe, user values aside. Its cost follows the number of awake bodies.
CN_API uint64_t cn3_world_digest(const cn3_world *world);

/// The digest with the solver's state added, so that it shows a divergence before it can be seen. It visits everything.
CN_API uint64_t cn3_world_deep_digest(const cn3_world *world);

#endif
