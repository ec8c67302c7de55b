// The pen that all drawing goes through. It places, filters, labels, stores and counts, so its users only say where.
#pragma once

#include "base/fields.h"
#include "geometry/shape.h"

typedef CN(draw_def) DrawDef;
typedef CN(draw_arrays) DrawArrays;

enum { MOST_CIRCLE_SIDES = 128 };

extern const FieldTable draw_fields PER_DIMENSION(draw_fields);

// Lines or triangles.
typedef struct Sheet {
    DrawArrays arrays;
    bool is_wanted;
    cn_colour colour;
    uint64_t count;
} Sheet;

typedef struct Pen {
    DrawDef def;
    Bounds region; // From the definition's origin.
    Sheet lines, triangles;

    // The frame that points are given in.
    Pos position;
    Rot rotation;

    cn_drawn_kind kind;
    cn_drawn_state state;
    CN(body_id) body;

    float cosines[MOST_CIRCLE_SIDES + 1], sines[MOST_CIRCLE_SIDES + 1]; // Round a circle, and back to its start.
} Pen;

// Checks what a caller gives to a call that draws.
cn_status pen_begin(Pen *pen, const DrawDef *given, const DrawArrays *lines, const DrawArrays *triangles,
                    cn_error *error) PER_DIMENSION(pen_begin);

static inline void pen_move(Pen *pen, Pos position, Rot rotation) {
    pen->position = position;
    pen->rotation = rotation;
}

// Say whose the next strokes are, and then what they are. The body is NONE for no one's.
void pen_set_body(Pen *pen, const CN(world) * world, uint32_t body) PER_DIMENSION(pen_set_body);
void pen_set_kind(Pen *pen, cn_drawn_kind kind) PER_DIMENSION(pen_set_kind);

// These drop what has two corners at one place, or is outside the region.
void pen_line(Pen *pen, Vec start, Vec end) PER_DIMENSION(pen_line);
void pen_triangle(Pen *pen, Vec a, Vec b, Vec c) PER_DIMENSION(pen_triangle);

// Whether anything within these bounds, which are in world axes from the pen's position, could be drawn.
bool pen_sees(const Pen *pen, Bounds bounds) PER_DIMENSION(pen_sees);

// The part of some bounds in the pen's frame that may be in the region. It is inside out if there is none.
Bounds pen_narrow(const Pen *pen, Bounds bounds) PER_DIMENSION(pen_narrow);

// Marks. An arc goes from `first` towards `second`, which are its radii at zero and at a quarter turn.
void pen_cross(Pen *pen, Vec centre, float width) PER_DIMENSION(pen_cross);
void pen_box(Pen *pen, Bounds bounds) PER_DIMENSION(pen_box);
void pen_arc(Pen *pen, Vec centre, Vec first, Vec second, float from, float to) PER_DIMENSION(pen_arc);

// Any shape, in the pen's frame. It sets the kind itself.
void pen_shape(Pen *pen, const Shape *shape, bool is_sensor) PER_DIMENSION(pen_shape);

// The number of straight pieces that an arc takes.
static inline uint32_t pen_arc_steps(const Pen *pen, float angle) {
    return 1 + (uint32_t)(float_abs(angle) * (0.999f / (2 * PI)) * (float)pen->def.circle_sides);
}

static inline Vec radius_at(Vec first, Vec second, float angle) {
    return vec_add_scaled(vec_scale(first, cn_cos(angle)), second, cn_sin(angle));
}
