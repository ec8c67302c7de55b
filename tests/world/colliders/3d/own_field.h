// A height field with a given profile along X, the same at every Z.
#pragma once

#include "support/assemblies.h"

enum { SAMPLES = 17, ROWS = 5 };

// Where to put it.
#define FIELD_ORIGIN ((Vec){0, 0, -2})

static inline ShapeDef field_of(const float heights[SAMPLES], const bool holes[SAMPLES - 1]) {
    float all_heights[ROWS][SAMPLES];
    bool all_holes[ROWS][SAMPLES - 1];
    for (int row = 0; row < ROWS; ++row) {
        memcpy(all_heights[row], heights, sizeof all_heights[row]);
        memcpy(all_holes[row], holes, sizeof all_holes[row]);
    }
    cn3_height_field_def def = cn3_height_field_defaults();
    def.count_x = SAMPLES;
    def.count_z = ROWS;
    def.heights = (const float *)all_heights;
    def.holes = (const bool *)all_holes;
    Geometry *field;
    assert_int_equal(cn3_height_field_create(&def, NULL, &field, NULL), CN_OK);
    return cn3_height_field(kept(field));
}
