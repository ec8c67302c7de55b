// `cairn cook --text`: hulls as JSON, with the digits that make the very same geometry again.
#include "cook/cook.h"

#include "number.h"

#include <stdlib.h>

enum { MOST_POINTS = 256, HULL_TEXT_SIZE = 64 + MOST_POINTS * (3 * NUMBER_SIZE + 8) };

static char *write_hull(char *out, const void *points, uint32_t count, size_t point_size) {
    out = write_text(out, "{ \"type\": \"hull\", \"points\": [");
    for (uint32_t i = 0; i < count; ++i)
        out = write_numbers(out, i ? ", " : "", (const char *)points + i * point_size, point_size, sizeof(float));
    return write_text(out, "] }");
}

// Geometry that is not a compound is its own one hull.
static char *write_nth_hull(char *out, const Cooked *cooked, uint32_t index) {
    if (cooked->flat) {
        cn2_child_def child = {.shape.geometry = cooked->flat};
        cn2_geometry_info info = {0};
        (void)cn2_compound_get_children(cooked->flat, index, &child, 1, NULL);
        (void)cn2_geometry_get_info(child.shape.geometry, &info);
        return write_hull(out, info.vertices, info.vertex_count, sizeof *info.vertices);
    }
    cn3_child_def child = {.shape.geometry = cooked->geometry};
    cn3_geometry_info info = {0};
    (void)cn3_compound_get_children(cooked->geometry, index, &child, 1, NULL);
    (void)cn3_geometry_get_info(child.shape.geometry, &info);
    return write_hull(out, info.vertices, info.vertex_count, sizeof *info.vertices);
}

char *spell_cooked(const Cooked *cooked, size_t *size) {
    uint32_t count = cooked->decomposed.hull_count;
    char *text = malloc(((size_t)count + 1) * HULL_TEXT_SIZE);
    if (!text)
        return NULL;
    char *out =
        count ? write_text(text, "{ \"type\": \"compound\", \"children\": [\n") : write_nth_hull(text, cooked, 0);
    for (uint32_t i = 0; i < count; ++i) {
        out = write_nth_hull(write_text(out, "  { \"shape\": "), cooked, i);
        out = write_text(out, i + 1 < count ? " },\n" : " }\n] }");
    }
    *size = (size_t)(write_text(out, "\n") - text);
    return text;
}
