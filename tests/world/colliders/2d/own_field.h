// A height field with a given profile.
#pragma once

#include "support/assemblies.h"

enum { SAMPLES = 17 };

// Where to put it.
#define FIELD_ORIGIN ((Vec){0, 0})

static inline ShapeDef field_of(const float heights[SAMPLES], const bool holes[SAMPLES - 1]) {
    cn2_height_field_def def = cn2_height_field_defaults();
    def.count = SAMPLES;
    def.heights = heights;
    def.holes = holes;
    Geometry *field;
    assert_int_equal(cn2_height_field_create(&def, NULL, &field, NULL), CN_OK);
    return cn2_height_field(kept(field));
}
