// What shape_def.c and each dimension's shape_types.c supply to one another.
#pragma once

#include "geometry/shape_def.h"

#define MIN_SCALE 1e-6
#define MAX_SCALE 1e6

#define SIZE_FIELD(member, save_tag, number_count, least)                                                      \
    {                                                                                                          \
        FIELD(ShapeDef, member, save_tag, FIELD_FLOAT, number_count), .flags = FIELD_REQUIRED, .low = (least), \
                                                                      .high = MAX_SHAPE_SIZE                   \
    }
#define RADIUS_FIELD SIZE_FIELD(radius, 1, 1, MIN_SHAPE_SIZE)
#define TOP_RADIUS_FIELD(least) \
    { NUMBER(ShapeDef, top_radius, 4, CN_UNSET, least, MAX_SHAPE_SIZE), .flags = FIELD_MAY_BE_UNSET }
#define ROUNDING_FIELD \
    { NUMBER(ShapeDef, rounding, 5, 0, 0, MAX_SHAPE_SIZE) }
#define SCALE_FIELD                                                                                                    \
    {                                                                                                                  \
        FIELD(ShapeDef, scale, 6, FIELD_FLOAT, DIMENSION), .low = MIN_SCALE, .high = MAX_SCALE, .initial = { 1, 1, 1 } \
    }

extern const Field ball_fields[2] PER_DIMENSION(ball_fields);
extern const Field capsule_fields[4] PER_DIMENSION(capsule_fields);
extern const Field box_fields[3] PER_DIMENSION(box_fields);
extern const Field hull_fields[2] PER_DIMENSION(hull_fields);
extern const Field scale_fields[1] PER_DIMENSION(scale_fields);

// For each type, in order; shape_fields looks them up.
extern const FieldTable shape_tables[] PER_DIMENSION(shape_tables);
extern const uint32_t shape_type_count PER_DIMENSION(shape_type_count);

// The Shape, before scaling, of a type that only this dimension has.
Shape shape_of_own_type(const ShapeDef *def) PER_DIMENSION(shape_of_own_type);
