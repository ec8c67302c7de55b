// Reads events through the public API alone.
#include "support/events.h"

const Events *events_of(World *world) {
    static Events events;
    assert_ok(world, CN(world_get_events)(world, events.rows, MOST_EVENTS, &events.count));
    assert_true(events.count <= MOST_EVENTS);
    return &events;
}

void run_tallying(World *world, uint32_t steps, BodyId body, Tally *tally) {
    for (uint32_t step = 0; step < steps; ++step) {
        run_steps(world, 1);
        const Events *events = events_of(world);
        for (const WorldEvent *event = events->rows; event < events->rows + events->count; ++event) {
            if (event->a.body.value != body.value && event->b.body.value != body.value)
                continue;
            ++tally->counts[event->type];
            tally->last[event->type] = *event;
            tally->ticks[event->type] = info_of(world).tick;
        }
    }
}

static void enter(Ledger *ledger, const WorldEvent *event) {
    const uint64_t colliders[2] = {event->a.collider.value, event->b.collider.value};
    bool is_sensor = event->type >= CN_SENSOR_BEGIN;
    uint32_t row = 0;
    while (row < ledger->count && (memcmp(ledger->open[row].colliders, colliders, sizeof colliders) != 0 ||
                                   ledger->open[row].is_sensor != is_sensor))
        ++row;
    bool begins = event->type == CN_CONTACT_BEGIN || event->type == CN_SENSOR_BEGIN;
    if (begins != (row == ledger->count))
        fail_msg("%s between bodies %llu and %llu is out of turn", cn_event_name(event->type),
                 (unsigned long long)event->a.body_key, (unsigned long long)event->b.body_key);
    assert_int_equal(is_sensor, event->response == CN_OFF_SENSOR);
    if (begins) {
        assert_true(ledger->count < MOST_EVENTS);
        memcpy(ledger->open[row].colliders, colliders, sizeof colliders);
        ledger->open[ledger->count++].is_sensor = is_sensor;
        ++ledger->begun;
    } else if (event->type == CN_CONTACT_END || event->type == CN_SENSOR_END) {
        ledger->open[row] = ledger->open[--ledger->count];
    }
}

void ledger_enter(Ledger *ledger, World *world) {
    const Events *events = events_of(world);
    for (const WorldEvent *event = events->rows; event < events->rows + events->count; ++event)
        if (event->type < CN_BODY_SLEEP)
            enter(ledger, event);
}
