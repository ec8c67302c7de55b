// Looks down on what moves through a second depth buffer, and darkens the runs of pixels that are under it.
#include "run/picture/3d/shadows.h"

#include <math.h>
#include <stdlib.h>

enum { SHADOW_ALPHA = 38 };

// It covers all that is about the middle of the view, to half as far again as the picture's edges.
static Picture view_from_above(const Picture *picture) {
    Picture above = *picture;
    above.svg.width = above.svg.height = floor(0.75 * fmax(picture->svg.width, picture->svg.height));
    double middle = 0.5 * above.svg.width;
    above.camera =
        (Camera){{1, 0, 0}, {0, 0, -1}, {0, 1, 0}, .scale = 0.5 * picture->camera.scale, .x = middle, .y = middle};
    return above;
}

static Vec point_seen_at(const Camera *camera, Dot dot) {
    Vec point = vec_scale(camera->right, (float)((dot.x - camera->x) / camera->scale));
    point = vec_add_scaled(point, camera->up, (float)((camera->y - dot.y) / camera->scale));
    return vec_add_scaled(point, camera->back, (float)(dot.z / camera->scale));
}

typedef struct Lighting {
    const Picture *picture, *above;
    const Depths *depths, *heights;
} Lighting;

static bool is_in_shadow(const Lighting *lighting, int x, int y) {
    const Picture *picture = lighting->picture;
    const Sample *sample = sample_at(lighting->depths, x * SAMPLES, y * SAMPLES);
    if (sample->triangle == NONE || !is_scenery(picture, sample->triangle))
        return false;
    Vec point = point_seen_at(&picture->camera, (Dot){x + 0.5 / SAMPLES, y + 0.5 / SAMPLES, sample->depth});
    Dot dot = camera_project(&lighting->above->camera, point);
    if (!(dot.x >= 0 && dot.y >= 0 && dot.x < lighting->above->svg.width && dot.y < lighting->above->svg.height) ||
        !(sample_at(lighting->heights, (int)(dot.x * SAMPLES), (int)(dot.y * SAMPLES))->depth > dot.z))
        return false;
    // A wall takes no shadow from above.
    Face face;
    if (!face_of(picture, sample->triangle, &face))
        return false;
    Vec normal = face_normal(&face);
    return vec_dot(normal, (Vec){picture->camera.right.y, picture->camera.up.y, picture->camera.back.y}) > 0.2f;
}

bool paint_shadows(Picture *picture, const Depths *depths) {
    Picture above = view_from_above(picture);
    Depths heights;
    if (!depths_init(&heights, &above.svg))
        return false;
    record_depths(&above, &heights, false);
    Lighting lighting = {picture, &above, depths, &heights};
    int width = depths->width / SAMPLES;
    for (int y = 0; y < depths->height / SAMPLES; ++y) {
        for (int x = 0, first = 0; x <= width; ++x) {
            if (x < width && is_in_shadow(&lighting, x, y))
                continue;
            if (x > first)
                svg_rectangle(&picture->svg, first, y, x - first, 1, (cn_colour){10, 15, 35, SHADOW_ALPHA});
            first = x + 1;
        }
    }
    free(heights.samples);
    return true;
}
