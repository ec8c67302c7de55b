// Keeps the awake pairs and contacts roughly in the order of their bodies. A pass over either then meets each body's
// rows while they are in the cache, and threads that share the pass keep to bodies of their own. Slots change no
// result.
#include "world/step.h"

// A table is put in order when one row in this many has come or gone since it last was.
enum { PAIRS_PER_STRAY = 6, CONTACTS_PER_STRAY = 2 };

_Static_assert(offsetof(Pair, body_a) == offsetof(Contact, body_a) &&
                   offsetof(Pair, body_b) == offsetof(Contact, body_b),
               "Pairs and contacts are sorted by the same code");

// Of body b, or else of a.
static uint32_t owner_of(const World *world, const Shelf *shelf, uint32_t slot) {
    const Pair *row = table_read(&shelf->awake, slot);
    uint32_t owner = shelf_slot(&world->motions, row->body_b);
    owner = owner != NONE ? owner : shelf_slot(&world->motions, row->body_a);
    return owner != NONE ? owner : 0;
}

// A counting sort. Without memory for it, the rows stay as they are.
static void tidy(World *world, Shelf *shelf, uint32_t *strays, uint32_t rows_per_stray) {
    const uint32_t count = shelf->awake.count, body_count = world->motions.awake.count;
    Buffer *scratch = &world->scratch[SCRATCH_SORT];
    if (count < CACHED_ROWS || *strays < count / rows_per_stray || body_count == 0 ||
        !buffer_reserve(&world->memory, scratch, count, sizeof(uint32_t)))
        return;
    uint32_t *targets = scratch->data, *starts = world->scratch[SCRATCH_QUEUE].data;
    memset(starts, 0, body_count * sizeof *starts);
    for (uint32_t slot = 0; slot < count; ++slot)
        ++starts[targets[slot] = owner_of(world, shelf, slot)];
    for (uint32_t body = 0, start = 0; body < body_count; ++body) {
        start += starts[body];
        starts[body] = start - starts[body];
    }
    for (uint32_t slot = 0; slot < count; ++slot)
        targets[slot] = starts[targets[slot]]++;
    shelf_rearrange(shelf, targets);
    *strays = 0;
    world->schedule_is_current &= shelf != &world->contacts;
}

void tidy_pairs(Step *step) {
    World *world = step->world;
    tidy(world, &world->pairs, &world->state->stray_pair_count, PAIRS_PER_STRAY);
    tidy(world, &world->contacts, &world->state->stray_contact_count, CONTACTS_PER_STRAY);
}
