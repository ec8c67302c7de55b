// What every command does with a world.
#pragma once

#include "base/dimension.h"
#include "cairn/scene.h"
#include "input.h"

// The settings that the flags ask for, if this machine can meet them.
ExitStatus define_world(const Options *options, CN(world_def) * def) PER_DIMENSION(define_world);

uint64_t current_tick(const CN(world) * world) PER_DIMENSION(current_tick);

// Says on standard error if a save or a recording is of another simulation revision than this build.
void mention_revision(const Input *input, const CN(world) * world) PER_DIMENSION(mention_revision);
