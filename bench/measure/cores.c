// What a step would take on more cores than the machine has. The world is told that it has that many, and is given a
// task system that runs each job on one thread and counts it as shared evenly by as many tasks as it asked for.
#include "measure.h"

typedef struct Ledger {
    double spent_ms, shared_ms;
} Ledger;

static void run_in_turn(void *context, cn_task *task, void *data, uint32_t count) {
    Ledger *ledger = context;
    double clock = clock_milliseconds();
    for (uint32_t index = 0; index < count; ++index)
        task(data, index);
    double milliseconds = lap(&clock);
    ledger->spent_ms += milliseconds;
    ledger->shared_ms += milliseconds / count;
}

void measure_cores(const Trial *trial) {
    Ledger ledger = {0};
    CN(world_def) def = CN(world_defaults)();
    def.worker_count = trial->count;
    def.task_system = (cn_task_system){run_in_turn, &ledger};
    CN(scene) *scene = load(trial, &def);
    double clock = clock_milliseconds();
    for (uint32_t tick = 0; tick < trial->steps; ++tick)
        insist(CN(scene_world)(scene), CN(world_step)(CN(scene_world)(scene)));
    double whole = lap(&clock), serial = whole - ledger.spent_ms;
    printf("{\"step_ms\": %g, \"serial_ms\": %g, \"ideal_ms\": %g}\n", whole / trial->steps, serial / trial->steps,
           (serial + ledger.shared_ms) / trial->steps);
    CN(scene_destroy)(scene);
}
