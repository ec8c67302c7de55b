// The kernels of the path being compiled.
#pragma once

#include "world/kernels/kernels.h"

// As PER_DIMENSION, with a prefix for each path too.
#define PER_PATH(name) LINKED_AS("cni" QUOTE(DIMENSION) "_" QUOTE(KERNEL_PATH) "_", name)

uint32_t find_stale_pairs(const Step *step, uint32_t first, uint32_t end, uint32_t *stale) PER_PATH(find_stale_pairs);

RangeTask load_bodies PER_PATH(load_bodies);
RangeTask accelerate PER_PATH(accelerate);
RangeTask drift PER_PATH(drift);
RangeTask store_bodies PER_PATH(store_bodies);
RangeTask load_turners PER_PATH(load_turners);
RangeTask turn_bodies PER_PATH(turn_bodies);

RangeTask load_contacts PER_PATH(load_contacts);
RangeTask push PER_PATH(push);
RangeTask relax PER_PATH(relax);

RangeTask load_joints PER_PATH(load_joints);
RangeTask push_joints PER_PATH(push_joints);
RangeTask relax_joints PER_PATH(relax_joints);

void cast_ball(struct Inquiry *inquiry) PER_PATH(cast_ball);
