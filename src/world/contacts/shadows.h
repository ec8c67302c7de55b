// Contacts that look ahead to an impact which an earlier one will prevent.
#pragma once

#include "world/step.h"

// A body goes on through the place of one that has under this many times its mass, so that one casts no shadow.
#define BLOCKING_MASS 4.0f

// What a body with `ccd` loses this way, its sweep finds again.
static inline bool is_blocked_by(const Motion *motion, const Motion *other) {
    return motion->kind == CN_DYNAMIC && (other->kind != CN_DYNAMIC || motion->size.ccd > 0 ||
                                          heft_give(&motion->heft) >= BLOCKING_MASS * heft_give(&other->heft));
}

// Sets `hidden` in the outcomes that have such contacts, and says whether there are any.
cn_status find_shadows(Step *step, bool *found) PER_DIMENSION(find_shadows);
