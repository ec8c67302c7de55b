// The recording that a world is making. All but the two that need one do nothing when it has none.
#pragma once

#include "world/edits/call.h"

void recorder_destroy(World *world) PER_DIMENSION(recorder_destroy);

// A place in the recording, which is never zero, and going back to one. Without a recording the place is zero.
size_t recorder_length(const World *world) PER_DIMENSION(recorder_length);
void recorder_cut(World *world, size_t length) PER_DIMENSION(recorder_cut);

// Adds a save of a checkpoint, or with zero of the live world. On failure the recording is as it was.
cn_status recorder_add_save(World *world, cn_checkpoint_id checkpoint) PER_DIMENSION(recorder_add_save);

// These need a recording. The first leaves room for the second, and after a failure the caller cuts it back.
cn_status recorder_add_call(World *world, const Call *call) PER_DIMENSION(recorder_add_call);
void recorder_add_digest(World *world) PER_DIMENSION(recorder_add_digest);
