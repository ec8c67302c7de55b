// Notes which joints break, when and why, and prints them.
#include "run/breaks.h"

#include "words.h"

#include <inttypes.h>
#include <stdio.h>

static Break describe_break(const CN(scene) * scene, const CN(joint_break) * event, uint64_t tick) {
    Break noted = {.tick = tick, .reason = event->reason};
    CN(joint_def) def;
    if (CN(joint_get)(CN(scene_world)(scene), event->joint, &def) == CN_OK)
        (void)snprintf(noted.id, sizeof noted.id, "%s", def.name);
    CN(joint_id) id = {0};
    while (CN(scene_get_joint)(scene, noted.place, &id) != CN_INVALID_ARGUMENT && id.value != event->joint.value)
        ++noted.place;
    return noted;
}

void note_breaks(Breaks *breaks, const CN(scene) * scene, uint64_t tick) {
    CN(joint_break) events[LISTED_BREAKS];
    uint32_t count = 0;
    (void)CN(world_get_joint_breaks)(CN(scene_world)(scene), events, LISTED_BREAKS, &count);
    for (uint32_t i = 0; i < count && breaks->count + i < LISTED_BREAKS; ++i)
        breaks->first[breaks->count + i] = describe_break(scene, &events[i], tick);
    breaks->count += count;
}

void print_breaks(const Breaks *breaks) {
    static const char *const reasons[] = {
        [CN_BROKE_BY_FORCE] = "force", [CN_BROKE_BY_TORQUE] = "torque", [CN_BROKE_BY_IMPULSE] = "impulse"};
    for (uint32_t i = 0; i < breaks->count && i < LISTED_BREAKS; ++i) {
        const Break *noted = &breaks->first[i];
        (void)fputs("  broke      ", stdout);
        if (noted->id[0])
            print_json_text("", noted->id);
        else
            printf("joints[%u]", noted->place);
        printf(" at tick %" PRIu64 ", by %s\n", noted->tick, reasons[noted->reason]);
    }
    if (breaks->count > LISTED_BREAKS)
        printf("  broke      %" PRIu64 " more\n", breaks->count - LISTED_BREAKS);
}
