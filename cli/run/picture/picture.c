// Draws a scene's world, and writes it as SVG with a legend.
#include "run/picture/picture.h"

#include "output.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

// Of lines, and of triangles. Circles get fewer sides before anything is left out.
enum { MOST_STROKES = 1 << 23, EASY_STROKES = 1 << 19, FINE_CIRCLE = 48, COARSE_CIRCLE = 12 };

// In pixels.
#define MARK_WIDTH 1.6f
#define LONGEST_BAR 100

ExitStatus check_picture_flags(const Options *options) {
    const PictureOptions *picture = &options->picture;
    if (picture->has_view && DIMENSION == 2)
        return complain(EXIT_BAD_INPUT, "--view is for 3D, and %s is 2D", options->paths[0]);
    if (picture->region_count && picture->region_count != 2 * DIMENSION)
        return complain(EXIT_BAD_INPUT, "--region has %d numbers; a %dD scene takes %d", picture->region_count,
                        DIMENSION, 2 * DIMENSION);
    for (int axis = 0; axis < picture->region_count / 2; ++axis)
        if (!(picture->region[axis] < picture->region[DIMENSION + axis]))
            return complain(EXIT_BAD_INPUT, "--region must have its low corner first, and some size on every axis");
    return EXIT_DONE;
}

bool strokes_allocate(Strokes *strokes, uint32_t count, size_t corners) {
    size_t room = (size_t)count + 1;
    *strokes = CN(draw_arrays_defaults)();
    strokes->capacity = count;
    strokes->points = calloc(room, corners * sizeof *strokes->points);
    strokes->colours = calloc(room, corners * sizeof *strokes->colours);
    strokes->kinds = calloc(room, sizeof *strokes->kinds);
    strokes->states = calloc(room, sizeof *strokes->states);
    strokes->bodies = calloc(room, sizeof *strokes->bodies);
    return strokes->points && strokes->colours && strokes->kinds && strokes->states && strokes->bodies;
}

void strokes_release(Strokes *strokes) {
    free(strokes->points);
    free(strokes->colours);
    free(strokes->kinds);
    free(strokes->states);
    free(strokes->bodies);
}

static uint32_t capped(uint64_t count) { return count < MOST_STROKES ? (uint32_t)count : MOST_STROKES; }

static bool draw(Picture *picture, const CN(world) * world, CN(draw_def) def, const char *path) {
    Strokes none = CN(draw_arrays_defaults)();
    cn_draw_counts counts;
    for (def.circle_sides = picture->camera.weight < 1 ? FINE_CIRCLE / 2 : FINE_CIRCLE;; def.circle_sides /= 2) {
        if (CN(world_draw)(world, &def, &none, &none, &counts) != CN_OK)
            return false;
        if (counts.triangles <= EASY_STROKES || def.circle_sides <= COARSE_CIRCLE)
            break;
    }
    if (counts.lines > MOST_STROKES || counts.triangles > MOST_STROKES)
        (void)complain(EXIT_DONE,
                       "%s has only the first %d of %" PRIu64 " lines and of %" PRIu64 " triangles; try --region", path,
                       MOST_STROKES, counts.lines, counts.triangles);
    return strokes_allocate(&picture->lines, capped(counts.lines), 2) &&
           strokes_allocate(&picture->triangles, capped(counts.triangles), 3) &&
           CN(world_draw)(world, &def, &picture->lines, &picture->triangles, &counts) == CN_OK;
}

static void paint_marks(Picture *picture) {
    const Strokes *lines = &picture->lines;
    for (size_t i = 0; i < lines->capacity; ++i)
        if (is_mark(lines->kinds[i]))
            svg_line(&picture->svg, camera_project(&picture->camera, lines->points[2 * i]),
                     camera_project(&picture->camera, lines->points[2 * i + 1]), lines->colours[2 * i],
                     MARK_WIDTH * picture->camera.weight);
}

static double paint_key(Svg *svg, double x, const char *name, cn_colour colour) {
    svg_rectangle(svg, x, svg->height - 21, 12, 12, colour);
    return x + 36 + svg_text(svg, x + 17, svg->height - 10, name);
}

// The tick, a bar of a round length, and the colours that are in use.
static void paint_legend(Picture *picture, uint64_t tick) {
    static const char *const state_names[] = {"static", "kinematic", "awake", "sleeping", "disabled"};
    static const char *const kind_names[] = {
        [CN_DRAWN_SENSOR] = "sensor",           [CN_DRAWN_BOUNDS] = "bounds",   [CN_DRAWN_CONTACT_POINT] = "contact",
        [CN_DRAWN_JOINT_ANCHOR] = "joint",      [CN_DRAWN_JOINT_AXIS] = "axis", [CN_DRAWN_JOINT_LIMIT] = "limit",
        [CN_DRAWN_MASS_CENTRE] = "mass centre", [CN_DRAWN_WATER] = "water",     [CN_DRAWN_WHEEL] = "wheel",
        [CN_DRAWN_SECTION] = "section"};
    Svg *svg = &picture->svg;
    uint32_t states = 0, kinds = 0;
    for (int sheet = 0; sheet < 2; ++sheet) {
        const Strokes *strokes = sheet ? &picture->triangles : &picture->lines;
        for (size_t i = 0; i < strokes->capacity; ++i) {
            kinds |= 1u << strokes->kinds[i];
            states |= (uint32_t)(strokes->kinds[i] < CN_DRAWN_SENSOR) << strokes->states[i];
        }
    }
    svg_rectangle(svg, 0, svg->height - LEGEND_HEIGHT, svg->width, LEGEND_HEIGHT, (cn_colour){255, 255, 255, 255});
    char text[32];
    (void)snprintf(text, sizeof text, "tick %" PRIu64, tick);
    double x = 30 + svg_text(svg, 10, svg->height - 10, text);
    double most = LONGEST_BAR / picture->camera.scale, metres = pow(10, floor(log10(most)));
    metres *= 5 * metres <= most ? 5 : 2 * metres <= most ? 2 : 1;
    double bar = metres * picture->camera.scale;
    svg_rectangle(svg, x, svg->height - 16, bar, 3, (cn_colour){68, 68, 68, 255});
    (void)snprintf(text, sizeof text, "%g m", metres);
    x += bar + 30 + svg_text(svg, x + bar + 6, svg->height - 10, text);
    for (uint32_t state = 0; state < COUNT_OF(state_names); ++state)
        if (states >> state & 1)
            x = paint_key(svg, x, state_names[state], cn_drawn_colour(CN_DRAWN_SOLID, state));
    for (uint32_t kind = 0; kind < COUNT_OF(kind_names); ++kind)
        if (kinds >> kind & 1 && kind_names[kind])
            x = paint_key(svg, x, kind_names[kind], cn_drawn_colour(kind, CN_DRAWN_AWAKE));
}

static bool paint(const CN(world) * world, CN(draw_def) def, const PictureOptions *options, FILE *stream) {
    Picture picture = {.camera = camera_towards(options),
                       .svg = svg_begin(stream, (uint32_t)options->size[0], (uint32_t)options->size[1])};
    bool is_done = frame_picture(world, options, &def, &picture.camera) && draw(&picture, world, def, options->path) &&
                   paint_shapes(&picture);
    if (is_done) {
        paint_marks(&picture);
        paint_legend(&picture, current_tick(world));
        svg_end(&picture.svg);
    }
    strokes_release(&picture.lines);
    strokes_release(&picture.triangles);
    return is_done && !ferror(stream);
}

ExitStatus write_picture(const CN(scene) * scene, const Options *options) {
    const PictureOptions *picture = &options->picture;
    if (!picture->path)
        return EXIT_DONE;
    CN(draw_def) def = CN(draw_defaults)();
    def.show = picture->show ? picture->show : def.show;
    if (picture->body && CN(scene_find_body)(scene, picture->body, &def.only_body) != CN_OK)
        return complain(EXIT_BAD_INPUT, "--body is \"%s\", which is not a body at the last tick", picture->body);
    char *bytes = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&bytes, &size);
    bool is_made = stream && paint(CN(scene_world)(scene), def, picture, stream);
    is_made &= stream && fclose(stream) == 0;
    ExitStatus status = is_made ? write_bytes(picture->path, bytes, size)
                                : complain(EXIT_RUN_FAILED, "%s: cannot be made: out of memory", picture->path);
    free(bytes);
    return status;
}
