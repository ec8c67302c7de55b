// Recording a 2D world, and replaying it.
// Made from 3d/recording.h by tools/headers.sh; edit that file.
#ifndef CAIRN_2D_RECORDING_H
#define CAIRN_2D_RECORDING_H

#include "../files.h"
#include "world.h"

/// From now on the world keeps in memory a save of itself, every successful edit and every step's digest.
///
/// What is undone is cut out again: an aborted transaction, and all after a checkpoint that is restored. A load, or a
/// restore to a time not in the recording, adds a save. So peers that rolled back differently still record the same,
/// if they start at a confirmed tick and before capturing any checkpoint that they will restore.
CN_API cn_status cn2_recording_start(cn2_world *world);

/// Gives the recording so far, which goes on. See cairn/files.h for how bytes are handed over.
CN_API cn_status cn2_recording_get(cn2_world *world, void *buffer, size_t capacity, size_t *size);
CN_API cn_status cn2_recording_stop(cn2_world *world);

typedef struct cn2_replay cn2_replay;

/// Loads the recording's start into the world. The bytes and the world must last until the replay is closed, and
/// errors are recorded in the world.
CN_API cn_status cn2_replay_open(cn2_world *world, const void *bytes, size_t size, cn2_replay **replay);
CN_API void cn2_replay_close(cn2_replay *replay);

/// Makes the recorded calls up to and including the next step, or those that are left. If one is refused, which
/// takes a damaged recording or a world short of room, the world stays as the calls before it left it.
CN_API cn_status cn2_replay_step(cn2_replay *replay);

/// Goes to just after the step that next reaches `tick`. For a tick that has passed, it replays from the start.
CN_API cn_status cn2_replay_seek(cn2_replay *replay, uint64_t tick);

CN_API cn_status cn2_replay_get_info_sized(const cn2_replay *replay, cn_replay_info *info, size_t size);
static inline cn_status cn2_replay_get_info(const cn2_replay *replay, cn_replay_info *info) {
    return cn2_replay_get_info_sized(replay, info, sizeof *info);
}

#endif
