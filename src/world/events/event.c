// The table of events. Rows are sorted only when they are read, so a game that reads none pays for none of that.
#include "world/events/event.h"

#include "base/sort.h"
#include "world/bodies/notes.h"
#include "world/colliders/collider.h"
#include "world/events/blows.h"
#include "world/events/notice.h"
#include "world/materials/blend.h"

typedef CN(event_side) EventSide;

static EventSide side_of_body(const World *world, uint32_t body) {
    const BodyDef *settings = &body_read(world, body)->settings;
    return (EventSide){
        .body = body_id(world, body), .body_key = settings->key, .body_user_value = settings->user_value};
}

static void describe_collider(const World *world, uint32_t collider, cn_material_id material, EventSide *side) {
    *side = side_of_body(world, proxy_read(world, collider)->body);
    side->collider = collider_id(world, collider);
    side->collider_key = collider_read(world, collider)->settings.key;
    side->collider_user_value = collider_read(world, collider)->settings.user_value;
    side->material = material;
}

// Adding zero leaves no negative zero, which a save would not keep.
static Vec signed_by(Vec v, float sign) { return vec_add(vec_scale(v, sign), vec_splat(0)); }

Event event_between(const World *world, cn_event_type type, cn_response response, const uint32_t colliders[2],
                    const Sight *sight, const Toll *toll) {
    Blend blend =
        sight ? blend_parts(world, collider_read(world, colliders[0]), collider_read(world, colliders[1]), sight->parts)
              : (Blend){0};
    bool swap = response != CN_OFF_SENSOR && body_key(world, proxy_read(world, colliders[0])->body) >
                                                 body_key(world, proxy_read(world, colliders[1])->body);
    Event event = {.told = {.type = type, .response = response}};
    describe_collider(world, colliders[swap], blend.materials[swap], &event.told.a);
    describe_collider(world, colliders[!swap], blend.materials[!swap], &event.told.b);
    CN(event) *told = &event.told;
    if (sight) {
        told->point = pos_add(sight->point, vec_splat(0));
        told->normal = signed_by(sight->normal, swap ? -1 : 1);
        told->closing_speed = sight->closing_speed + 0.0f;
    }
    if (toll) {
        told->impulse = toll->normal + 0.0f;
        told->friction_impulse = signed_by(toll->friction, swap ? -1 : 1);
    }
    if (response == CN_RESPONDS) {
        told->friction = blend.friction;
        told->restitution = blend.restitution;
        told->rolling_resistance = blend.rolling_resistance;
    }
    return event;
}

void event_raise(World *world, const Event *event) {
    cn_event_type type = event->told.type;
    world->state->open_touch_count += (uint32_t)(type == CN_CONTACT_BEGIN || type == CN_SENSOR_BEGIN) -
                                      (type == CN_CONTACT_END || type == CN_SENSOR_END);
    *(Event *)table_push(&world->events) = *event;
}

cn_status event_raise_fracture(World *world, uint32_t before, uint32_t after) {
    if (!table_reserve(&world->memory, &world->events, world->events.count + 1ull + world->state->open_touch_count))
        return FAIL_MEMORY(&world->error);
    Event event = {.told.type = CN_FRACTURE};
    describe_collider(world, before, (cn_material_id){0}, &event.told.a);
    describe_collider(world, after, collider_read(world, after)->settings.material, &event.told.b);
    event_raise(world, &event);
    return CN_OK;
}

static bool reserve_rows(World *world, uint64_t events, uint32_t touches, uint32_t blows) {
    Memory *memory = &world->memory;
    return table_reserve(memory, &world->events, events) && table_reserve(memory, &world->touches, touches) &&
           table_reserve(memory, &world->blows, ROWS_FOR_A_BLOW * (uint64_t)blows);
}

// A touch that is open may stay and then end, and one that begins must have room to end.
cn_status reserve_events(Step *step) {
    World *world = step->world;
    const State *state = world->state;
    uint32_t begins = uint_min(step->pair_total, step->contact_total + step->upheaval_count);
    bool has_jolts = pool_size(&world->populations[KIND_DESTRUCTIBLE].states) > 0;
    uint32_t spare =
        SPARE_TOUCHES + (world_has_sensors(world) ? world->motions.awake.count + world->searches.count : 0);
    step->event_room = (uint64_t)(world->events.count - state->told_event_count) +
                       (world->stayers.count > 0 || has_jolts ? 2 : 1) * (uint64_t)state->open_touch_count +
                       2 * (uint64_t)begins + shelf_size(&world->motions);
    TRY(world_reserve_scratch(world, SCRATCH_NOTICES, (has_jolts ? 2 : 1) * (size_t)step->contact_total,
                              sizeof(Notice)));
    bool reserved =
        reserve_rows(world, step->event_room + 2 * (uint64_t)spare, pool_size(&world->touches) + spare, SPARE_TOUCHES);
    return reserved ? CN_OK : FAIL_MEMORY(&world->error);
}

bool events_allow_touch(Step *step) {
    World *world = step->world;
    if (!reserve_rows(world, step->event_room + 2, pool_size(&world->touches) + world->blows.count + 1,
                      world->blows.count + 1))
        return false;
    step->event_room += 2;
    return true;
}

void open_events(Step *step) {
    World *world = step->world;
    uint32_t told = world->state->told_event_count;
    for (uint32_t row = told; told > 0 && row < world->events.count; ++row)
        *(Event *)table_write(&world->events, row - told) = *(const Event *)table_read(&world->events, row);
    world->events.count -= told;
    table_clear(&world->blows);
}

// A body that woke and fell asleep again since the last step has nothing to tell.
void close_events(Step *step) {
    World *world = step->world;
    for (uint32_t row = 0; row < world->notes.count; ++row) {
        const Note *note = table_read(&world->notes, row);
        if (!(note->flags & NOTE_TURNED))
            continue;
        note_turned(world, note->body);
        cn_event_type type = body_is_sleeping(world, note->body) ? CN_BODY_SLEEP : CN_BODY_WAKE;
        event_raise(world, &(Event){.told = {.type = type, .a = side_of_body(world, note->body)}});
    }
    world->state->told_event_count = world->events.count;
}

static uint64_t moment_of(const Event *event) {
    bool ends = event->told.type == CN_CONTACT_END || event->told.type == CN_SENSOR_END;
    return (ends ? 2 * (uint64_t)event->is_late : 1) << 8 | event->told.type;
}

int event_compare(const Event *a, const Event *b) {
    const CN(event) *first = &a->told, *second = &b->told;
    const uint64_t words[][2] = {{first->type >= CN_BODY_SLEEP, second->type >= CN_BODY_SLEEP},
                                 {first->a.body_key, second->a.body_key},
                                 {first->b.body_key, second->b.body_key},
                                 {first->a.collider_key, second->a.collider_key},
                                 {first->b.collider_key, second->b.collider_key},
                                 {moment_of(a), moment_of(b)}};
    for (size_t i = 0; i < COUNT_OF(words); ++i)
        if (words[i][0] != words[i][1])
            return words[i][0] < words[i][1] ? -1 : 1;
    return 0;
}

static bool event_before(const void *a, const void *b) {
    return event_compare(*(const Event *const *)a, *(const Event *const *)b) < 0;
}

cn_status events_sort(World *world, const Table *table, uint32_t first, uint32_t end) {
    uint32_t count = end - first;
    TRY(world_reserve_scratch(world, SCRATCH_SORT, 2 * (size_t)count, sizeof(const Event *)));
    const Event **events = world->scratch[SCRATCH_SORT].data;
    for (uint32_t i = 0; i < count; ++i)
        events[i] = table_read(table, first + i);
    if (count > 0)
        sort_items(events, events + count, count, sizeof(const Event *), event_before);
    return CN_OK;
}

cn_status CN(world_get_events_sized)(World *world, CN(event) * events, uint32_t capacity, uint32_t *count,
                                     size_t size) {
    ENTER(world);
    REQUIRE(world, count);
    if (capacity > 0) {
        REQUIRE(world, events);
        TRY(events_sort(world, &world->events, 0, world->state->told_event_count));
    }
    *count = world->state->told_event_count;
    for (uint32_t i = 0; i < uint_min(*count, capacity); ++i)
        copy_sized((char *)events + i * size, size, &sorted_event(world, i)->told, sizeof *events);
    return CN_OK;
}
