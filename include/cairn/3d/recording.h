// Recording a 3D world, and replaying it.
#ifndef CAIRN_3D_RECORDING_H
#define CAIRN_3D_RECORDING_H

#include "../files.h"
#include "world.h"

/// From now on the world keeps in memory a save of itself, every successful edit and every step's digest.
///
/// What is undone is cut out again: an aborted transaction, and all after a checkpoint that is restored. A load, or a
/// restore to a time not in the recording, adds a save. So peers that rolled back differently still record the same,
/// if they start at a confirmed tick and before capturing any checkpoint that they will restore.
CN_API cn_status cn3_recording_start(cn3_world *world);

/// Gives the recording so far, which goes on. See cairn/files.h for how bytes are handed over.
CN_API cn_status cn3_recording_get(cn3_world *world, void *buffer, size_t capacity, size_t *size);
CN_API cn_status cn3_recording_stop(cn3_world *world);

typedef struct cn3_replay cn3_replay;

/// Loads the recording's start into the world. The bytes and the world must last until the replay is closed, and
/// errors are recorded in the world.
CN_API cn_status cn3_replay_open(cn3_world *world, const void *bytes, size_t size, cn3_replay **replay);
CN_API void cn3_replay_close(cn3_replay *replay);

/// Makes the recorded calls up to and including the next step, or those that are left. If one is refused, which
/// takes a damaged recording or a world short of room, the world stays as the calls before it left it.
CN_API cn_status cn3_replay_step(cn3_replay *replay);

/// Goes to just after the step that next reaches `tick`. For a tick that has passed, it replays from the start.
CN_API cn_status cn3_replay_seek(cn3_replay *replay, uint64_t tick);

CN_API cn_status cn3_replay_get_info_sized(const cn3_replay *replay, cn_replay_info *info, size_t size);
static inline cn_status cn3_replay_get_info(const cn3_replay *replay, cn_replay_info *info) {
    return cn3_replay_get_info_sized(replay, info, sizeof *info);
}

#endif
