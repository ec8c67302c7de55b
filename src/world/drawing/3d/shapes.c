// Draws the 3D shapes that are flat, and chooses how to draw a solid.
#include "geometry/3d/surface_triangles.h"
#include "world/drawing/3d/solids.h"

// An edge is a crease where the surface bends by more than 30 degrees, or ends.
enum { CREASE_LEAN = LEAN_FREE / 2 + 1 };

// From a plane's nearest point to its farthest corner there are at most this many lines of its grid.
enum { GRID_LINES = 128 };

void draw_solid(Pen *pen, const Shape *shape) {
    if (shape->type == SHAPE_BOX || shape->type == SHAPE_HULL)
        draw_polytope(pen, shape);
    else
        draw_revolved(pen, shape);
}

void draw_facet(Pen *pen, const Shape *whole, const Part *facet) {
    const Vec *corners = facet->shape.corners;
    const int8_t *outwardness = whole->type == SHAPE_MESH ? shape_mesh(whole)->outwardness : NULL;
    bool is_reversed = outwardness && outwardness[facet->number] < 0;
    pen_triangle(pen, corners[0], corners[1 + is_reversed], corners[2 - is_reversed]);
    if (!pen->lines.is_wanted)
        return;
    TriangleEdges edges = surface_edges(surface_of(whole), facet->number);
    cn_drawn_kind kind = pen->kind;
    for (int edge = 0; edge < 3; ++edge) {
        if (uint_max(edges.lean[0][edge], edges.lean[1][edge]) > CREASE_LEAN) {
            pen_line(pen, corners[edge], corners[(edge + 1) % 3]);
        } else if (pen->def.show & CN_SHOW_GRIDS) {
            pen_set_kind(pen, CN_DRAWN_GRID);
            pen_line(pen, corners[edge], corners[(edge + 1) % 3]);
            pen_set_kind(pen, kind);
        }
    }
}

// The grid is fixed to the plane, and its spacing is a power of two metres.
static void draw_grid(Pen *pen, const PlaneView *view, float reach) {
    double spacing = 0x1p-14;
    while (spacing * GRID_LINES < reach)
        spacing *= 2;
    pen_set_kind(pen, CN_DRAWN_GRID);
    for (uint32_t axis = 0; axis < 3; axis += 2) {
        Vec across = rot_apply(view->rotation, vec_unit(axis)), along = rot_apply(view->rotation, vec_unit(2 - axis));
        double nearest = nearest_whole(view->within[axis] / spacing) * spacing - view->within[axis];
        for (int line = -GRID_LINES; line <= GRID_LINES; ++line)
            draw_endless_line(pen, view->window, vec_add_scaled(view->point, across, (float)(nearest + line * spacing)),
                              along);
    }
}

void draw_plane(Pen *pen, const PlaneView *view) {
    float reach = vec_length(view->window.high);
    Vec corners[MOST_CUT_CORNERS] = {{-1, 0, -1}, {-1, 0, 1}, {1, 0, 1}, {1, 0, -1}};
    uint32_t count = 4;
    for (uint32_t i = 0; i < count; ++i)
        corners[i] = vec_add_scaled(view->point, rot_apply(view->rotation, corners[i]), reach);
    for (uint32_t axis = 0; axis < 3; ++axis) {
        count = cut_polygon(corners, count, vec_unit(axis), vec_axis(view->window.high, (int)axis));
        count = cut_polygon(corners, count, vec_negate(vec_unit(axis)), -vec_axis(view->window.low, (int)axis));
    }
    draw_fan(pen, corners, count);
    for (uint32_t i = 0; i < count; ++i)
        pen_line(pen, corners[i], corners[(i + 1) % count]);
    if (pen->def.show & CN_SHOW_GRIDS)
        draw_grid(pen, view, reach);
}
