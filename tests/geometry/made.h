// Shapes as geometry takes them, from the public functions that define them.
#pragma once

#include "geometry/shape_def.h"
#include "support/test.h"

static inline Shape resolved(ShapeDef def) {
    cn_error error;
    if (shape_check(&def, &error) != CN_OK)
        fail_msg("%s", error.message);
    return shape_resolve(&def);
}

// MADE(box, 1, 2, 3) is the Shape that the public function of that name comes to.
#define MADE(name, ...) resolved(CN(name)(__VA_ARGS__))
