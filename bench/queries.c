// Times closest-hit casts, one call each, for queries.py. It has the `cast` command of peers/runner.hpp.
#include "base/platform.h"
#include "cairn/scene.h"
#include "geometry/shape_def.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SETTLING_TICKS = 40, PASSES = 9, RUN = 256, MAX_CASTS = 1 << 18 };

typedef struct Cast {
    float origin[3], direction[3];
    float distance, radius; // A ray has no radius.
} Cast;

static Cast casts[MAX_CASTS];
static float distances[MAX_CASTS];
static Attitude upright;

// Gives -1 for a miss.
static float distance_of(const CN(world) * world, const CN(query) * query, const Cast *cast) {
    CN(ray) ray = {pos_add((Pos){0}, vec_from_axes(cast->origin)), vec_from_axes(cast->direction), cast->distance};
    CN(hit) hit;
    uint32_t count = 0;
    if (cast->radius > 0) {
        CN(shape) ball = CN(blank_shape)((CN(shape_type))DEF_BALL);
        ball.radius = cast->radius;
        CN(world_cast_shape)(world, query, &ball, upright, ray, &hit, 1, &count);
    } else {
        CN(world_cast_ray)(world, query, ray, &hit, 1, &count);
    }
    return count ? hit.distance : -1;
}

// Each run of casts counts at its best, so that an interruption spoils only that run of one pass.
static double time_passes(const CN(world) * world, size_t count) {
    CN(query) query = CN(query_defaults)(CN_FIND_CLOSEST);
    static double best[MAX_CASTS / RUN];
    double total = 0;
    for (int pass = 0; pass < PASSES; ++pass) {
        total = 0;
        for (size_t run = 0; run * RUN < count; ++run) {
            double start = clock_milliseconds();
            for (size_t i = run * RUN; i < count && i < (run + 1) * RUN; ++i)
                distances[i] = distance_of(world, &query, &casts[i]);
            double taken = clock_milliseconds() - start;
            best[run] = pass == 0 || taken < best[run] ? taken : best[run];
            total += best[run];
        }
    }
    return total;
}

static void time_casts(const CN(world) * world, size_t count) {
    printf("{\"ns\": %.1f, \"distances\": [", 1e6 * time_passes(world, count) / (double)count);
    for (size_t i = 0; i < count; ++i)
        printf("%s%.9g", i ? "," : "", distances[i]);
    printf("]}\n");
}

static bool time_file(const CN(world) * world, const char *path) {
    FILE *file = fopen(path, "rb");
    size_t count = file ? fread(casts, sizeof(Cast), MAX_CASTS, file) : 0;
    if (file)
        (void)fclose(file);
    if (count > 0)
        time_casts(world, count);
    else
        (void)fprintf(stderr, "%s has no casts\n", path);
    return count > 0;
}

int main(int count, char **arguments) {
    cn_scene_file *file = NULL;
    CN(scene) *scene = NULL;
    cn_scene_error error = {.message = "give: cast SCENE CASTS..."};
    if (count < 4 || strcmp(arguments[1], "cast") != 0 ||
        cn_scene_file_open(arguments[2], NULL, &file, &error) != CN_OK ||
        CN(scene_create)(file, NULL, &scene, &error) != CN_OK) {
        (void)fprintf(stderr, "%s\n", error.message);
        cn_scene_file_close(file);
        return 2;
    }
    cn_scene_file_close(file);
    upright = CN(body_defaults)().rotation;
    bool is_sound = true;
    for (int tick = 0; tick < SETTLING_TICKS && is_sound; ++tick)
        is_sound = CN(world_step)(CN(scene_world)(scene)) == CN_OK;
    for (int i = 3; i < count && is_sound; ++i)
        is_sound = time_file(CN(scene_world)(scene), arguments[i]);
    CN(scene_destroy)(scene);
    return is_sound ? 0 : 1;
}
