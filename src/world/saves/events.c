// Writes the open touches by their colliders' ids, and events in the order that a game reads them in.
#include "world/saves/events.h"

#include "base/event_names.h"
#include "base/sort.h"
#include "world/contacts/gate.h"
#include "world/events/event.h"
#include "world/events/touch.h"
#include "world/pairs/pair.h"
#include "world/pairs/proxy.h"

#define WORD(member, tag) FIELD(CN(event_side), member, tag, FIELD_UINT64, 1)

static const Field side_rows[] = {
    {WORD(body, 1), .flags = FIELD_UNDIGESTED},
    {WORD(collider, 2), .flags = FIELD_UNDIGESTED},
    {WORD(body_key, 3)},
    {WORD(collider_key, 4)},
    {WORD(body_user_value, 5), .flags = FIELD_UNDIGESTED},
    {WORD(collider_user_value, 6), .flags = FIELD_UNDIGESTED},
    {MATERIAL_FIELD(CN(event_side), material, 7)},
};
static const FieldTable side_fields = FIELD_TABLE("side", side_rows, CN(event_side));

// The public struct is the start of the row.
typedef CN(event) Told;

static const Field event_rows[] = {
    {FIELD(Told, type, 1, FIELD_ENUM, 1), .names = event_type_names},
    {FIELD(Told, response, 2, FIELD_ENUM, 1), .names = response_names},
    {GROUP(Told, a, 3, side_fields)},
    {GROUP(Told, b, 4, side_fields)},
    {FIELD(Told, point, 5, FIELD_DOUBLE, DIMENSION), .low = -DBL_MAX, .high = DBL_MAX},
    {FLOATS(Told, normal, 6)},
    {FLOATS(Told, closing_speed, 7)},
    {FLOATS(Told, impulse, 8)},
    {FLOATS(Told, friction_impulse, 9)},
    {FLOATS(Told, friction, 10)},
    {FLOATS(Told, restitution, 11)},
    {FLOATS(Told, rolling_resistance, 12)},
    {FLAG(Event, is_late, 13, false)},
};
const FieldTable event_fields = FIELD_TABLE("event", event_rows, Event);

// Two colliders and a response in one word, which sorts by the colliders. Only a sensor's has an order of its own.
enum { RESPONSE_BITS = 2 };

static uint64_t touch_word(uint32_t first, uint32_t second, cn_response response) {
    bool swap = response != CN_OFF_SENSOR && first > second;
    return ((uint64_t)(swap ? second : first) << INDEX_BITS | (swap ? first : second)) << RESPONSE_BITS | response;
}

static void write_touches(World *world, Writer *writer) {
    uint32_t count = 0;
    writer->failed |= world_reserve_scratch(world, SCRATCH_SORT, 2 * (size_t)world->state->open_touch_count,
                                            sizeof(uint64_t)) != CN_OK;
    if (writer->failed || world->state->open_touch_count == 0)
        return;
    uint64_t *words = world->scratch[SCRATCH_SORT].data;
    for (uint32_t collider = 0; collider < world->colliders.count; ++collider) {
        if (collider_read(world, collider)->generation == 0)
            continue;
        FOR_EACH_END(end, world, collider) {
            const Pair *pair = pair_read(world, end / 2);
            if (end % 2 && pair->touching)
                words[count++] =
                    touch_word(pair->collider_a, collider, pair_response(pair, pair->first_contact != NONE));
        }
        FOR_EACH_TOUCH_END(end, world, collider) {
            if (end % 2)
                words[count++] = touch_word(touch_read(world, end / 2)->colliders[0], collider,
                                            touch_read(world, end / 2)->response);
        }
    }
    sort_words(words, count);
    for (uint32_t i = 0; i < count; ++i) {
        size_t record = record_begin(writer, RECORD_TOUCH);
        write_number(writer, words[i] >> (INDEX_BITS + RESPONSE_BITS));
        write_number(writer, id_index(words[i] >> RESPONSE_BITS));
        write_number(writer, words[i] % (1 << RESPONSE_BITS));
        record_end(writer, record);
    }
}

static void write_run(World *world, Writer *writer, RecordTag tag, const Table *table, uint32_t first, uint32_t end) {
    writer->failed |= events_sort(world, table, first, end) != CN_OK;
    for (uint32_t i = 0; !writer->failed && i < end - first; ++i)
        write_fields_record(writer, tag, &event_fields, sorted_event(world, i));
}

void write_events(World *world, Writer *writer) {
    write_touches(world, writer);
    write_run(world, writer, RECORD_EVENT, &world->events, 0, world->state->told_event_count);
    write_run(world, writer, RECORD_WAITING_EVENT, &world->events, world->state->told_event_count, world->events.count);
    write_run(world, writer, RECORD_BLOW, &world->blows, 0, world->blows.count);
}

static cn_status read_touch(World *world, Reader *reader, uint64_t *last) {
    uint32_t colliders[2];
    TRY(read_placed_collider(world, reader, &colliders[0]));
    TRY(read_placed_collider(world, reader, &colliders[1]));
    uint64_t response = read_number(reader);
    TRY(check_spent(world, reader));
    const Proxy *a = proxy_read(world, colliders[0]), *b = proxy_read(world, colliders[1]);
    if (response == CN_OFF_SENSOR ? !a->sensor || b->sensor || !proxies_see_each_other(a, b)
                                  : response > CN_OFF_SENSOR || !proxies_may_meet(a, b))
        return FAIL_MALFORMED(&world->error, "a touch is between colliders that cannot have it");
    uint64_t word = touch_word(colliders[0], colliders[1], (cn_response)response) >> RESPONSE_BITS;
    if (word <= *last)
        return FAIL_MALFORMED(&world->error, "touches are repeated or out of order");
    if (!table_reserve(&world->memory, &world->touches, world->touches.count + 1))
        return FAIL_MEMORY(&world->error);
    *last = word;
    touch_add(world, colliders, (cn_response)response);
    ++world->state->open_touch_count;
    return CN_OK;
}

static cn_status read_run(World *world, Reader *records, RecordTag tag, Table *table) {
    uint32_t first = table->count;
    for (Reader reader; read_record_if(records, tag, &reader);) {
        Event event;
        TRY(read_image(world, &reader, &event_fields, &event));
        TRY(check_spent(world, &reader));
        bool is_end = (event.told.type == CN_CONTACT_END || event.told.type == CN_SENSOR_END) && !event.is_late;
        // Only fractures can repeat, where the game has made the same body again.
        bool is_fracture = event.told.type == CN_FRACTURE && tag != RECORD_BLOW;
        if ((tag == RECORD_WAITING_EVENT && !is_end && !is_fracture) ||
            (table->count > first && event_compare(table_read(table, table->count - 1), &event) >= (int)is_fracture))
            return FAIL_MALFORMED(&world->error, "an event is out of place");
        if (!table_reserve(&world->memory, table, table->count + 1))
            return FAIL_MEMORY(&world->error);
        *(Event *)table_push(table) = event;
    }
    return CN_OK;
}

cn_status read_events(World *world, Reader *records) {
    uint64_t last = 0;
    for (Reader reader; read_record_if(records, RECORD_TOUCH, &reader);)
        TRY(read_touch(world, &reader, &last));
    TRY(read_run(world, records, RECORD_EVENT, &world->events));
    world->state->told_event_count = world->events.count;
    TRY(read_run(world, records, RECORD_WAITING_EVENT, &world->events));
    TRY(read_run(world, records, RECORD_BLOW, &world->blows));
    bool reserved =
        table_reserve(&world->memory, &world->events, (uint64_t)world->events.count + world->state->open_touch_count);
    return reserved ? CN_OK : FAIL_MEMORY(&world->error);
}
