// Prints a tick as one line of JSON.
#include "number.h"
#include "run/state.h"
#include "run/strays.h"
#include "words.h"

#include <inttypes.h>
#include <stdlib.h>

static void print_body(const CN(body_def) * body) {
    putchar('{');
    if (body->name[0]) {
        print_json_text("\"id\":", body->name);
        putchar(',');
    }
    enum { MOST_NUMBERS = 13, ROOM_FOR_KEYS = 160 };
    char text[MOST_NUMBERS * (NUMBER_SIZE + 1) + ROOM_FOR_KEYS];
    char *out = write_numbers(text, "\"position\":", &body->position, sizeof(Pos), sizeof(double));
    out = write_numbers(out, ",\"rotation\":", &body->rotation, sizeof(Attitude), sizeof(float));
    out = write_numbers(out, ",\"linear_velocity\":", &body->linear_velocity, sizeof(Vec), sizeof(float));
    out = write_numbers(out, ",\"angular_velocity\":", &body->angular_velocity, sizeof(Spin), sizeof(float));
    out = write_text(out, body->sleeping ? ",\"sleeping\":true}" : ",\"sleeping\":false}");
    (void)fwrite(text, 1, (size_t)(out - text), stdout);
}

static void print_unless_static(const CN(world) * world, CN(body_id) id, bool *is_first) {
    CN(body_def) body;
    if (CN(body_get)(world, id, &body) != CN_OK || body.kind == CN_STATIC)
        return;
    if (!*is_first)
        putchar(',');
    *is_first = false;
    print_body(&body);
}

// Each stray comes before the first of the scene's own that is younger.
static void print_bodies(const CN(scene) * scene, const Strays *strays) {
    const CN(world) *world = CN(scene_world)(scene);
    cn_scene_info info = {0};
    (void)CN(scene_get_info)(scene, &info);
    bool is_first = true;
    uint32_t next = 0;
    for (uint32_t i = 0; i < info.body_count; ++i) {
        CN(body_id) id;
        if (CN(scene_get_body)(scene, i, &id) != CN_OK)
            continue;
        while (next < strays->count && strays->ids[next].value < id.value)
            print_unless_static(world, strays->ids[next++], &is_first);
        print_unless_static(world, id, &is_first);
    }
    while (next < strays->count)
        print_unless_static(world, strays->ids[next++], &is_first);
}

static void print_measurements(Run *run) {
    Samples *steps = &run->step_ms;
    printf(",\"step_ms\":{\"mean\":%.6g,\"p50\":%.6g,\"p95\":%.6g,\"p99\":%.6g}", samples_mean(steps),
           samples_percentile(steps, 50), samples_percentile(steps, 95), samples_percentile(steps, 99));
    if (run->options->rollback)
        printf(",\"rollback\":{\"capture_us\":%.6g,\"restore_us\":%.6g,\"bytes\":%.0f}",
               samples_percentile(&run->capture_us, 50), samples_percentile(&run->restore_us, 50),
               samples_percentile(&run->capture_bytes, 50));
}

ExitStatus print_json(const CN(scene) * scene, Events *events, Run *measured) {
    const CN(world) *world = CN(scene_world)(scene);
    Strays strays;
    if (!find_strays(scene, &strays))
        return complain(EXIT_RUN_FAILED, "out of memory");
    printf("{\"tick\":%" PRIu64 ",\"digest\":\"%016" PRIx64 "\",\"bodies\":[", current_tick(world),
           CN(world_digest)(world));
    print_bodies(scene, &strays);
    free(strays.ids);
    putchar(']');
    if (!print_json_joints(scene))
        return complain(EXIT_RUN_FAILED, "out of memory");
    print_json_articulations(scene);
    print_json_objects(scene);
    print_json_immersions(world);
    if (events)
        print_json_events(events);
    if (measured)
        print_measurements(measured);
    (void)puts("}");
    (void)fflush(stdout);
    return EXIT_DONE;
}
