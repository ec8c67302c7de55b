// Writes SVG, in pixels from the top left. Runs of figures in one style share a path, so no seams show between them.
#pragma once

#include "cairn/drawing.h"

#include <stdio.h>

// A point of a picture. The greater its `z`, the nearer it is.
typedef struct Dot {
    double x, y, z;
} Dot;

// The sides of an outline that has been cut a few times.
enum { MOST_OUTLINE_DOTS = 16 };

// A convex polygon.
typedef struct Outline {
    Dot dots[MOST_OUTLINE_DOTS];
    int count;
} Outline;

// The value a x + b y + c at each point of the picture.
typedef struct Slope {
    double a, b, c;
} Slope;

static inline double slope_at(Slope slope, double x, double y) { return slope.a * x + slope.b * y + slope.c; }

// The part where a slope is not negative.
Outline outline_cut(const Outline *outline, Slope slope);

typedef struct Style {
    cn_colour fill, stroke; // Zero for none.
    float width;
} Style;

typedef struct Svg {
    FILE *stream;
    double width, height;
    Style style;
    uint32_t figure_count; // In the open path.
} Svg;

Svg svg_begin(FILE *stream, uint32_t width, uint32_t height);
void svg_end(Svg *svg);

// Trims a line to the picture, and returns whether any is left.
bool svg_trim_line(const Svg *svg, Dot *start, Dot *end);

// These leave out what is beyond the picture's edges.
void svg_line(Svg *svg, Dot start, Dot end, cn_colour colour, float width);
void svg_outline(Svg *svg, const Outline *outline, Style style);
void svg_rectangle(Svg *svg, double x, double y, double width, double height, cn_colour colour);

// The text is the program's own, and is not escaped. Returns about how wide it is.
double svg_text(Svg *svg, double x, double y, const char *text);

static inline Dot dot_between(Dot a, Dot b, double share) {
    return (Dot){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share, a.z + (b.z - a.z) * share};
}
