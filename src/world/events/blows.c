// Merges, mirrors and sorts a step's blows.
#include "world/events/blows.h"

#include "base/sort.h"

static bool blow_before(const void *a, const void *b) { return event_compare(a, b) < 0; }

// Two impacts have the normal and the impulse of their sum. Passes are noted last, and add nothing.
static void merge(Event *sum, const Event *blow) {
    CN(event) *told = &sum->told;
    if (blow->told.response != CN_RESPONDS)
        return;
    Vec push = vec_add_scaled(vec_scale(told->normal, told->impulse), blow->told.normal, blow->told.impulse);
    told->impulse = vec_length(push);
    if (told->impulse > 0)
        told->normal = vec_add(vec_direction(push), vec_splat(0));
    told->friction_impulse = vec_add(told->friction_impulse, blow->told.friction_impulse);
    sum->is_late = blow->is_late;
}

static Event mirrored(Event blow) {
    CN(event_side) a = blow.told.a;
    blow.told.a = blow.told.b, blow.told.b = a;
    blow.told.normal = vec_sub(vec_splat(0), blow.told.normal);
    blow.told.friction_impulse = vec_sub(vec_splat(0), blow.told.friction_impulse);
    return blow;
}

// The sort is stable, so a pair's impacts stay in the order of their times.
void blows_settle(World *world) {
    Table *table = &world->blows;
    uint32_t count = 2 * table->count, kept = 0;
    if (count == 0)
        return;
    table->count *= ROWS_FOR_A_BLOW;
    table_write_all(table);
    Event *rows = (Event *)table->rows;
    for (uint32_t row = 0; row < count / 2; ++row)
        rows[count / 2 + row] = mirrored(rows[row]);
    sort_items(rows, rows + count, count, sizeof *rows, blow_before);
    for (uint32_t row = 0; row < count; ++row) {
        if (kept > 0 && !blow_before(&rows[kept - 1], &rows[row]))
            merge(&rows[kept - 1], &rows[row]);
        else
            rows[kept++] = rows[row];
    }
    table->count = kept;
}

uint32_t blows_from(const World *world, const CN(event_side) * a, const CN(event_side) * b) {
    const Event sought = {.told = {.type = CN_CONTACT_BEGIN, .a = *a, .b = *b}};
    uint32_t low = 0;
    for (uint32_t high = world->blows.count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (blow_before(blow_read(world, middle), &sought))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
