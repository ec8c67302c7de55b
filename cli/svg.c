// Cuts figures to the picture, and spells them as paths.
#include "svg.h"

#include <string.h>

// Readers limit the length of an attribute.
enum { MOST_FIGURES = 4096 };

// Figures are cut this far outside the picture, where no stroke along the cut can show.
enum { BLEED = 2, EDGE_COUNT = 4 };

Outline outline_cut(const Outline *outline, Slope slope) {
    Outline kept = {.count = 0};
    for (int i = 0; i < outline->count; ++i) {
        Dot from = outline->dots[i], to = outline->dots[(i + 1) % outline->count];
        double before = slope_at(slope, from.x, from.y), after = slope_at(slope, to.x, to.y);
        if (before >= 0 && kept.count < MOST_OUTLINE_DOTS)
            kept.dots[kept.count++] = from;
        if (before * after < 0 && kept.count < MOST_OUTLINE_DOTS)
            kept.dots[kept.count++] = dot_between(from, to, before / (before - after));
    }
    return kept;
}

static Slope edge_of(const Svg *svg, int edge) {
    const Slope edges[EDGE_COUNT] = {
        {1, 0, BLEED}, {0, 1, BLEED}, {-1, 0, svg->width + BLEED}, {0, -1, svg->height + BLEED}};
    return edges[edge];
}

Svg svg_begin(FILE *stream, uint32_t width, uint32_t height) {
    (void)fprintf(stream,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%u\" height=\"%u\" viewBox=\"0 0 %u %u\" "
                  "stroke-linecap=\"round\" stroke-linejoin=\"round\" font-family=\"sans-serif\" font-size=\"13\">\n"
                  "<rect width=\"100%%\" height=\"100%%\" fill=\"#fbfaf7\"/>\n",
                  width, height, width, height);
    return (Svg){.stream = stream, .width = width, .height = height};
}

static void close_path(Svg *svg) {
    if (svg->figure_count > 0)
        (void)fputs("\"/>\n", svg->stream);
    svg->figure_count = 0;
}

void svg_end(Svg *svg) {
    close_path(svg);
    (void)fputs("</svg>\n", svg->stream);
}

static void write_paint(FILE *stream, const char *name, cn_colour colour) {
    if (colour.alpha == 0)
        (void)fprintf(stream, " %s=\"none\"", name);
    else
        (void)fprintf(stream, " %s=\"#%02x%02x%02x\"", name, colour.red, colour.green, colour.blue);
    if (colour.alpha > 0 && colour.alpha < UINT8_MAX)
        (void)fprintf(stream, " %s-opacity=\"%.2f\"", name, (double)colour.alpha / UINT8_MAX);
}

static void write_figure(Svg *svg, const Dot *dots, int count, Style style) {
    if (svg->figure_count == MOST_FIGURES || memcmp(&style, &svg->style, sizeof style) != 0)
        close_path(svg);
    if (svg->figure_count++ == 0) {
        svg->style = style;
        (void)fputs("<path", svg->stream);
        write_paint(svg->stream, "fill", style.fill);
        write_paint(svg->stream, "stroke", style.stroke);
        (void)fprintf(svg->stream, " stroke-width=\"%g\" d=\"", style.width);
    }
    for (int i = 0; i < count; ++i)
        (void)fprintf(svg->stream, "%c%.1f %.1f", i ? ' ' : 'M', dots[i].x, dots[i].y);
    if (count > 2)
        (void)fputc('Z', svg->stream);
}

bool svg_trim_line(const Svg *svg, Dot *start, Dot *end) {
    for (int edge = 0; edge < EDGE_COUNT; ++edge) {
        double before = slope_at(edge_of(svg, edge), start->x, start->y);
        double after = slope_at(edge_of(svg, edge), end->x, end->y);
        if (before < 0 && after < 0)
            return false;
        if (before < 0 || after < 0)
            *(before < 0 ? start : end) = dot_between(*start, *end, before / (before - after));
    }
    return true;
}

void svg_line(Svg *svg, Dot start, Dot end, cn_colour colour, float width) {
    if (svg_trim_line(svg, &start, &end))
        write_figure(svg, (const Dot[]){start, end}, 2, (Style){.stroke = colour, .width = width});
}

void svg_outline(Svg *svg, const Outline *outline, Style style) {
    Outline kept = *outline;
    for (int edge = 0; edge < EDGE_COUNT; ++edge)
        kept = outline_cut(&kept, edge_of(svg, edge));
    if (kept.count > 2)
        write_figure(svg, kept.dots, kept.count, style);
}

void svg_rectangle(Svg *svg, double x, double y, double width, double height, cn_colour colour) {
    Outline outline = {{{x, y, 0}, {x + width, y, 0}, {x + width, y + height, 0}, {x, y + height, 0}}, 4};
    svg_outline(svg, &outline, (Style){.fill = colour});
}

double svg_text(Svg *svg, double x, double y, const char *text) {
    close_path(svg);
    (void)fprintf(svg->stream, "<text x=\"%.0f\" y=\"%.0f\" fill=\"#444\">%s</text>\n", x, y, text);
    return 7.5 * (double)strlen(text);
}
