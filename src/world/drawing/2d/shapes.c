// Outlines and fills 2D shapes.
#include "world/drawing/shapes.h"

#include "geometry/2d/ring.h"

// A convex outline as it is traced, counter-clockwise.
typedef struct Trace {
    Pen *pen;
    Vec first, last;
} Trace;

static void trace_to(Trace *trace, Vec point) {
    pen_line(trace->pen, trace->last, point);
    pen_triangle(trace->pen, trace->first, trace->last, point);
    trace->last = point;
}

// A spoke shows how it has turned.
static void draw_disc(Pen *pen, Vec centre, float radius) {
    Vec start = vec_add(centre, (Vec){radius, 0});
    Trace trace = {pen, start, start};
    for (uint32_t i = 1; i <= pen->def.circle_sides; ++i)
        trace_to(&trace, vec_add_scaled(centre, (Vec){pen->cosines[i], pen->sines[i]}, radius));
    pen_line(pen, centre, start);
}

static Vec grown_corner(const Ring *ring, uint32_t corner, float radius, Vec normal) {
    return vec_add_scaled(ring_corner(ring, corner), normal, radius + ring_bulge(ring, corner));
}

void draw_solid(Pen *pen, const Shape *shape) {
    Ring ring;
    ring_init(&ring, shape);
    uint32_t count = ring.polygon.count;
    if (count == 1) {
        draw_disc(pen, ring_corner(&ring, 0), shape->radius);
        return;
    }
    Vec before = ring_normal(&ring, count - 1), start = grown_corner(&ring, count - 1, shape->radius, before);
    Trace trace = {pen, start, start};
    for (uint32_t corner = 0; corner < count; ++corner) {
        Vec after = ring_normal(&ring, corner);
        trace_to(&trace, grown_corner(&ring, corner, shape->radius, before));
        if (shape->radius > 0) {
            // Only the larger of two discs turns by more than half.
            float turn = cn_atan2(vec_cross(before, after), vec_dot(before, after));
            turn = turn < 0 && count == 2 ? turn + 2 * PI : float_abs(turn);
            for (uint32_t i = 1, steps = pen_arc_steps(pen, turn); i < steps; ++i) {
                Vec normal = radius_at(before, left_of(before), turn * (float)i / (float)steps);
                trace_to(&trace, grown_corner(&ring, corner, shape->radius, normal));
            }
            trace_to(&trace, grown_corner(&ring, corner, shape->radius, after));
        }
        before = after;
    }
}

void draw_facet(Pen *pen, const Shape *whole, const Part *facet) {
    (void)whole;
    pen_line(pen, facet->shape.corners[0], facet->shape.corners[1]);
}

void draw_plane(Pen *pen, const PlaneView *view) {
    Vec low = view->window.low, high = view->window.high, normal = rot_apply(view->rotation, vec_unit(1));
    Vec corners[MOST_CUT_CORNERS] = {low, {high.x, low.y}, high, {low.x, high.y}};
    draw_fan(pen, corners, cut_polygon(corners, 4, normal, vec_dot(normal, view->point)));
    draw_endless_line(pen, view->window, view->point, left_of(normal));
}
