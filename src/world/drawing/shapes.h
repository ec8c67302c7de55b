// What each dimension supplies to pen_shape. All draw in the pen's frame, and in its kind.
#pragma once

#include "geometry/parts.h"
#include "world/drawing/pen.h"

// Any convex shape but a bare facet.
void draw_solid(Pen *pen, const Shape *shape) PER_DIMENSION(draw_solid);

// One facet of `whole`, which is a mesh, a height field or the facet itself.
void draw_facet(Pen *pen, const Shape *whole, const Part *facet) PER_DIMENSION(draw_facet);

// The part of a plane that is within a window. Here the pen has the world's axes.
typedef struct PlaneView {
    Bounds window;
    Vec point;                // Of the plane, nearest to the window's middle.
    Rot rotation;             // The plane's.
    double within[DIMENSION]; // That point in the plane's own frame.
} PlaneView;

void draw_plane(Pen *pen, const PlaneView *view) PER_DIMENSION(draw_plane);

// Cuts from a convex polygon all that is beyond `normal . p = offset`, and returns its new count: at most one more.
enum { MOST_CUT_CORNERS = 4 + 2 * DIMENSION };
uint32_t cut_polygon(Vec corners[MOST_CUT_CORNERS], uint32_t count, Vec normal, float offset)
    PER_DIMENSION(cut_polygon);

// The part within a window of the line through a point.
void draw_endless_line(Pen *pen, Bounds window, Vec point, Vec direction) PER_DIMENSION(draw_endless_line);

static inline void draw_fan(Pen *pen, const Vec *corners, uint32_t count) {
    for (uint32_t i = 2; i < count; ++i)
        pen_triangle(pen, corners[0], corners[i - 1], corners[i]);
}
