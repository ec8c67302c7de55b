// The most resident memory that a world adds to a process which has already parsed its scene. It needs Linux.
#include "measure.h"

#include <stdlib.h>
#include <string.h>

// A line of /proc/self/status, or zero.
static double status_bytes(const char *name) {
    FILE *file = fopen("/proc/self/status", "r");
    double kibibytes = 0;
    for (char line[256]; file && fgets(line, sizeof line, file);)
        if (strncmp(line, name, strlen(name)) == 0)
            kibibytes = strtod(line + strlen(name), NULL);
    if (file)
        (void)fclose(file);
    return 1024 * kibibytes;
}

void measure_memory(const Trial *trial) {
    double before = status_bytes("VmRSS:");
    CN(scene) *scene = load(trial, NULL);
    CN(world) *world = CN(scene_world)(scene);
    for (uint32_t tick = 0; tick < trial->steps; ++tick)
        insist(world, CN(world_step)(world));
    cn_world_info info = {0};
    insist(world, CN(world_get_info)(world, &info));
    printf("{\"resident_bytes\": %.0f, \"allocated_bytes\": %.0f}\n", status_bytes("VmHWM:") - before,
           (double)info.memory_bytes);
    CN(scene_destroy)(scene);
}
