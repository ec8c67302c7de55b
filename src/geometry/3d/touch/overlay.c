// Lays lines, discs and polygons over each other. Discs are cut as the circles that they are.
#include "geometry/3d/touch/overlay.h"

#include "geometry/3d/touch/outline.h"
#include "geometry/3d/touch/pairs.h"
#include "geometry/3d/touch/points.h"

// Two rims are crossed as circles in one plane up to this tilt. Beyond it they meet at one point anyway.
#define LEVEL_COSINE 0.995f

// A flat feature, as the plane that the other's points are measured from.
typedef struct Window {
    const Feature *feature;
    Quad up; // The normal, away from the window's own core.
    Quad origin, gradient;
} Window;

ALWAYS_INLINE float radii_of(const Overlay *overlay) { return overlay->pair->a.radius + overlay->pair->b.radius; }
ALWAYS_INLINE float allowance_of(const Overlay *overlay) { return fence_allowance(overlay->pair->approach->slop); }

// Takes a point of b's core, and the gap between the cores there.
ALWAYS_INLINE void add_point(Overlay *overlay, Quad on_b, float gap) {
    float separation = gap - radii_of(overlay);
    Quad position = on_b - overlay->normal * overlay->pair->b.radius;
    overlay->points[overlay->count] = point_at(position, float_max(separation, overlay->separation));
    if (overlay->count < OVERLAY_POINTS) {
        overlay->count += separation < overlay->reach;
        overlay->deepest = float_min(overlay->deepest, separation);
    }
}

// Returns whether the feature is square enough to the normal to be one.
ALWAYS_INLINE bool open_window(const Overlay *overlay, const Feature *feature, Window *window) {
    Quad up = feature->is_of_b ? -overlay->normal : overlay->normal;
    float cosine = quad_dot(feature->normal, up);
    if (cosine <= least_cosine(radii_of(overlay)))
        return false;
    *window =
        (Window){feature, up, feature->kind == FEATURE_DISC ? feature->centre : feature->top, feature->normal / cosine};
    return true;
}

ALWAYS_INLINE float height_over(const Window *window, Quad point) {
    return quad_dot(point - window->origin, window->gradient);
}

// Where a point falls in the window's plane, from its origin.
ALWAYS_INLINE Quad shadow_in(const Window *window, Quad point) {
    return point - window->origin - window->up * height_over(window, point);
}

ALWAYS_INLINE void add_over(Overlay *overlay, const Window *window, Quad point) {
    float height = height_over(window, point);
    add_point(overlay, window->feature->is_of_b ? point - window->up * height : point, height);
}

// A bit for each of four points that is over the window.
static uint32_t window_holds(const Overlay *overlay, const Window *window, const Quad points[4]) {
    const Feature *feature = window->feature;
    if (feature->kind == FEATURE_DISC) {
        Bundle shadows = bundle_of(shadow_in(window, points[0]), shadow_in(window, points[1]),
                                   shadow_in(window, points[2]), shadow_in(window, points[3]));
        float limit = feature->radius + allowance_of(overlay);
        return quad_bits(bundle_dot(shadows, shadows) <= limit * limit);
    }
    uint32_t held = 15;
    for (uint32_t first = 0; first < feature->face.count && held; first += 4) {
        Fence fence = fence_of_face(overlay->pair, &feature->face, first, window->up);
        for (uint32_t i = 0; i < 4; ++i)
            held &= fence_bars(&fence, points[i]) ? ~(1u << i) : ~0u;
    }
    return held;
}

// Adds the points of a disc's rim that are over the window. Returns whether it is borne on all sides.
//
// Four will often do. A level disc stands on a square. One that leans has its load near its lowest point, and would tip
// over a square's side where the rim would have held it, so there three are close together.
static bool rim_over(Overlay *overlay, const Feature *disc, const Window *window) {
    Quad rim[8];
    float slop = overlay->pair->approach->slop;
    feature_rim(disc, -window->feature->normal, slop, COUNT_OF(rim), rim);
    bool leans = quad_dot(rim[4] - rim[0], window->feature->normal) > 0.2f * slop;
    Quad first[4] = {rim[0], rim[leans ? 1 : 2], rim[4], rim[leans ? 7 : 6]};
    uint32_t held = window_holds(overlay, window, first), before = overlay->count;
    for (uint32_t bits = held; bits; bits &= bits - 1)
        add_over(overlay, window, first[__builtin_ctz(bits)]);
    if (overlay->count == before + 4)
        return true;
    Quad others[4] = {rim[leans ? 2 : 1], rim[3], rim[5], rim[leans ? 6 : 7]};
    uint32_t also_held = window_holds(overlay, window, others);
    for (uint32_t bits = also_held; bits; bits &= bits - 1)
        add_over(overlay, window, others[__builtin_ctz(bits)]);
    return (held & also_held) == 15;
}

// Adds the ends of the part of a segment that is over a disc. Its own far end is left out unless `is_closed`.
static void segment_over_disc(Overlay *overlay, Quad start, Quad end, bool is_closed, const Window *disc) {
    Quad from = shadow_in(disc, start), line = shadow_in(disc, end) - from;
    float square = quad_dot(line, line) + 1e-30f, middle = -quad_dot(from, line) / square;
    Quad nearest = from + line * middle;
    float radius = disc->feature->radius, limit = radius + allowance_of(overlay);
    if (quad_dot(nearest, nearest) > limit * limit)
        return;
    float half = float_sqrt(float_max(radius * radius - quad_dot(nearest, nearest), 0) / square);
    float enter = float_max(middle - half, 0), leave = float_min(middle + half, 1);
    if (enter > leave)
        return;
    add_over(overlay, disc, start + (end - start) * enter);
    if (leave < 1 || is_closed)
        add_over(overlay, disc, start + (end - start) * leave);
}

static void line_over(Overlay *overlay, const Line *line, const Feature *flat) {
    Window window;
    if (!open_window(overlay, flat, &window))
        return;
    if (flat->kind == FEATURE_DISC) {
        segment_over_disc(overlay, line->ends[0], line->ends[1], true, &window);
        return;
    }
    Quad ends[OUTLINE_CORNERS] = {line->ends[0], line->ends[1]};
    uint32_t count = 2;
    for (uint32_t first = 0; first < flat->face.count && count > 0; first += 4) {
        Fence fence = fence_of_face(overlay->pair, &flat->face, first, window.up);
        count = outline_cut(ends, count, &fence, ends);
    }
    for (uint32_t i = 0; i < count; ++i)
        add_over(overlay, &window, ends[i]);
}

// Adds the ends of the stretch along which two lines lie side by side.
static void line_beside_line(Overlay *overlay, const Line *a, const Line *b) {
    Quad line_a = a->ends[1] - a->ends[0], line_b = b->ends[1] - b->ends[0];
    Quad along = line_a - overlay->normal * quad_dot(line_a, overlay->normal);
    float square = quad_dot(along, along), span = quad_dot(along, line_b);
    if (span * span <= PARALLEL_COSINE * PARALLEL_COSINE * square * quad_dot(line_b, line_b) + FLT_MIN)
        return;
    // Places along a as seen down the normal, times its length.
    float start = quad_dot(b->ends[0] - a->ends[0], along), slop = overlay->pair->approach->slop;
    float ends[2] = {float_max(float_min(start, start + span), 0), float_min(float_max(start, start + span), square)};
    for (int i = 0; i < 2 && ends[0] < ends[1]; ++i) {
        float part_a = ends[i] / square, part_b = (ends[i] - start) / span;
        Quad on_b = b->ends[0] + line_b * part_b, offset = on_b - (a->ends[0] + line_a * part_a);
        float bend_b = overlay->pair->b.radius + (b->bends[0] + (b->bends[1] - b->bends[0]) * part_b);
        float bend_a = overlay->pair->a.radius + (a->bends[0] + (a->bends[1] - a->bends[0]) * part_a);
        // Where the lines splay the gap opens as a parabola, and soon the normal no longer suits. The surfaces are
        // nearest by the line of the sharper one.
        float height = quad_dot(offset, overlay->normal), bend = bend_a + bend_b + 0.01f * slop;
        Quad splay = offset - overlay->normal * height;
        if (quad_dot(splay, splay) < 0.2f * bend * slop)
            add_point(overlay, on_b - splay * (bend_b / bend), height + 0.5f * quad_dot(splay, splay) / bend);
    }
}

static void line_and_polygon(Overlay *overlay, const Feature *line, const Feature *polygon) {
    if (!overlay->is_on_face) {
        Line edge = feature_edge(overlay->pair, polygon, overlay->normal);
        line_beside_line(overlay, line->is_of_b ? &edge : &line->line, line->is_of_b ? &line->line : &edge);
        if (overlay->count == 2)
            return;
    }
    line_over(overlay, &line->line, polygon);
}

static void disc_and_polygon(Overlay *overlay, const Feature *disc, const Feature *polygon) {
    Window window;
    if (open_window(overlay, polygon, &window) && rim_over(overlay, disc, &window))
        return;
    if (!open_window(overlay, disc, &window))
        return;
    Quad corners[OUTLINE_CORNERS];
    uint32_t count = outline_of_face(overlay->pair, &polygon->face, polygon->vertex, corners);
    for (uint32_t i = 0; i < count; ++i)
        segment_over_disc(overlay, corners[i], corners[i + 1 < count ? i + 1 : 0], false, &window);
}

// Adds the corners of the lens in which two discs overlap, and the middles of its sides. Discs that are nearly
// concentric are left to their rims' own points, which do not wander.
static void cross_rims(Overlay *overlay, const Window *a, const Window *b) {
    Quad apart = shadow_in(a, b->origin);
    float distance = quad_length(apart), radius_a = a->feature->radius, radius_b = b->feature->radius;
    if (distance <= float_abs(radius_a - radius_b) + 0.05f * float_min(radius_a, radius_b) ||
        distance >= radius_a + radius_b)
        return;
    Quad along = apart / distance, across = quad_cross(a->feature->normal, along);
    float foot = 0.5f * (distance + (radius_a - radius_b) * (radius_a + radius_b) / distance);
    float half = float_sqrt(float_max((radius_a - foot) * (radius_a + foot), 0));
    add_over(overlay, b, a->origin + along * foot + across * half);
    add_over(overlay, b, a->origin + along * foot - across * half);
    add_over(overlay, b, a->origin + along * radius_a);
    add_over(overlay, b, a->origin + along * (distance - radius_b));
}

static void disc_and_disc(Overlay *overlay, const Feature *of_a, const Feature *of_b) {
    Window a, b;
    bool has_a = open_window(overlay, of_a, &a), has_b = open_window(overlay, of_b, &b);
    if ((has_a && rim_over(overlay, of_b, &a)) || (has_b && rim_over(overlay, of_a, &b)))
        return;
    if (has_a && has_b && -quad_dot(of_a->normal, of_b->normal) > LEVEL_COSINE)
        cross_rims(overlay, &a, &b);
}

void overlay_features(Overlay *overlay, const Feature *of_a, const Feature *of_b) {
    overlay->count = 0;
    overlay->deepest = FLT_MAX;
    const Feature *simpler = of_a->kind < of_b->kind ? of_a : of_b, *other = simpler == of_a ? of_b : of_a;
    if (other->kind == FEATURE_LINE)
        line_beside_line(overlay, &of_a->line, &of_b->line);
    else if (simpler->kind == FEATURE_LINE && other->kind == FEATURE_DISC)
        line_over(overlay, &simpler->line, other);
    else if (simpler->kind == FEATURE_LINE)
        line_and_polygon(overlay, simpler, other);
    else if (other->kind == FEATURE_POLYGON)
        disc_and_polygon(overlay, simpler, other);
    else
        disc_and_disc(overlay, of_a, of_b);
}
