// Random values for every field of every definition, suited to a pen a few metres wide. A few are invalid.
//
// They are made without rounding, so they are the same in every floating-point mode.
#pragma once

#include "support/worlds.h"

enum { MOST_HELD_SHAPES = 64, MOST_DRAWN_POINTS = 6 };

// The source of one call's values, and the geometry that was made for it.
typedef struct Draw {
    Random random;
    cn_allocator allocator;
    const Geometry *held[MOST_HELD_SHAPES];
    uint32_t held_count;
    cn_status status;              // Of making that geometry.
    Vec points[MOST_DRAWN_POINTS]; // Of a path.
} Draw;

void draw_release(Draw *draw);

static inline bool one_in(Draw *draw, uint32_t count) { return random_below(&draw->random, count) == 0; }

#define PICK(draw, values) (values)[random_below(&(draw)->random, COUNT_OF(values))]

float draw_float(Draw *draw, float low, float high);
Vec draw_vec(Draw *draw, float limit);
Spin draw_spin(Draw *draw, float limit);
Attitude draw_attitude(Draw *draw);
Pos draw_place(Draw *draw);
Pos draw_place_near(Draw *draw, Pos centre, float limit);
cn_combine draw_combine(Draw *draw);
const char *draw_material_name(Draw *draw); // One of a few, or "".
cn_wake draw_wake(Draw *draw);

// There are few distinct hulls and meshes, so that they are shared, dropped and met again.
ShapeDef draw_shape(Draw *draw);
ShapeDef draw_ground(Draw *draw, int cells);

// Each dimension has this one, for its surfaces and the shapes that the other lacks. Their materials may not exist.
ShapeDef draw_own_shape(Draw *draw, const float sizes[3]);

// Takes the reference to a shape's geometry, which was made with that status.
ShapeDef hold(Draw *draw, cn_status status, ShapeDef shape);

// Each changes one field.
void vary_world(Draw *draw, WorldDef *def);
void vary_body(Draw *draw, BodyDef *def);
void vary_collider(Draw *draw, ColliderDef *def);
