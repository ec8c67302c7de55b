// Writes the narrow phase's outcomes into the world.
#include "base/sort.h"
#include "world/bodies/body.h"
#include "world/bodies/notes.h"
#include "world/contacts/contact.h"
#include "world/contacts/gate.h"
#include "world/events/touch.h"
#include "world/islands/sleep.h"
#include "world/pairs/pair.h"
#include "world/step.h"

enum { OUTCOME_CHUNK = 256, OUTCOMES_PER_WORKER = 1024, OUTCOMES_AHEAD = 4 };

// An outcome that gains contacts. Colours are first come, first served, so these are taken in key order.
typedef struct Gain {
    PairKey key;
    Outcome *outcome;
} Gain;

static bool gain_before(const void *a, const void *b) {
    return pair_key_compare(&((const Gain *)a)->key, &((const Gain *)b)->key) < 0;
}

cn_status reserve_commit(Step *step) {
    World *world = step->world;
    step->pair_total = shelf_size(&world->pairs);
    step->contact_total = shelf_size(&world->contacts);
    for (uint32_t i = 0; i < step->upheaval_count; ++i) {
        const Outcome *outcome = upheaval(world, i);
        step->pair_total += (uint32_t)(outcome->pair.id == NONE) - outcome->parted;
        step->contact_total += (uint32_t)outcome->contact_count - outcome->old_contact_count;
    }
    TRY(world_reserve_pairs(world, step->pair_total));
    TRY(world_reserve_contacts(world, step->contact_total));
    return world_reserve_scratch(world, SCRATCH_SORT, 2 * (size_t)step->pair_total, sizeof(Gain));
}

// In pieces, since compilers copy the whole with a string instruction, which is slow to start.
static void copy_contact(Contact *to, const Contact *from) {
    UNROLLED(32)
    for (size_t at = 0; at < sizeof *to; at += _Alignof(Contact))
        memcpy((char *)to + at, (const char *)from + at, _Alignof(Contact));
}

// Writes a pair's contacts over those that they replace, in their new order. All have ids by now. The pair is awake,
// and it and the awake contacts count as written.
ALWAYS_INLINE void write_outcome(const Step *step, const Outcome *outcome) {
    World *world = step->world;
    Contact *contacts = contacts_of(step, outcome);
    uint32_t next = NONE;
    for (uint32_t i = outcome->contact_count; i-- > 0;) {
        uint32_t slot = shelf_slot(&world->contacts, contacts[i].id);
        Contact *row =
            slot != NONE ? (Contact *)world->contacts.awake.rows + slot : contact_write(world, contacts[i].id);
        copy_contact(row, &contacts[i]);
        row->pair = outcome->pair.id;
        row->next = next;
        next = row->id;
    }
    Pair *pair = (Pair *)world->pairs.awake.rows + shelf_slot(&world->pairs, outcome->pair.id);
    *pair = outcome->pair;
    pair->first_contact = next;
}

ALWAYS_INLINE void prefetch_rows(const World *world, const Pair *pair) {
    prefetch(pair_read(world, pair->id), sizeof(Pair));
    if (pair->first_contact != NONE)
        prefetch(contact_read(world, pair->first_contact), sizeof(Contact));
}

static void write_routine(const void *context, uint32_t first, uint32_t end, uint32_t worker) {
    (void)worker;
    const Step *step = context;
    World *world = step->world;
    const Outcome *outcomes = outcomes_in(world);
    for (uint32_t i = first; i < end; ++i) {
        if (step->prefetches && i + OUTCOMES_AHEAD < end && outcomes[i + OUTCOMES_AHEAD].routine)
            prefetch_rows(world, &outcomes[i + OUTCOMES_AHEAD].pair);
        if (outcomes[i].routine)
            write_outcome(step, &outcomes[i]);
    }
}

static void remove_losses(const Step *step, const Outcome *outcome) {
    World *world = step->world;
    if (outcome->parted) {
        pair_destroy(world, outcome->pair.id);
        return;
    }
    const Contact *contacts = contacts_of(step, outcome);
    for (uint32_t id = outcome->pair.first_contact; id != NONE;) {
        bool replaced = false;
        for (uint32_t i = 0; i < outcome->contact_count; ++i)
            replaced |= contacts[i].id == id;
        id = replaced ? contact_read(world, id)->next : contact_destroy(world, id);
    }
}

static void add_gains(const Step *step, Outcome *outcome) {
    World *world = step->world;
    Contact *contacts = contacts_of(step, outcome);
    for (uint32_t i = 0; i < outcome->contact_count; ++i) {
        if (contacts[i].id == NONE) {
            uint64_t open = contact_open_colours(world, &contacts[i]);
            contacts[i].colour = open ? (uint8_t)__builtin_ctzll(open) : NO_COLOUR;
            contacts[i].id = contact_add(world, &contacts[i]);
        }
    }
}

// Whether a collider that touches a sleeping body, or has just left it, wakes it.
static bool rouses(const World *world, uint32_t collider, uint32_t sleeper) {
    const Proxy *proxy = proxy_read(world, collider);
    const Motion *motion = motion_read(world, proxy->body);
    bool active = body_is_awake(world, proxy->body) && (proxy->dynamic || !velocity_is_zero(motion->velocity));
    return active || (proxy->disturbs && !note_has(world, sleeper, NOTE_NEW));
}

// The body that an outcome wakes, or NONE. If it could wake either, they are one island and either will do.
static uint32_t body_to_wake(const World *world, const Outcome *outcome) {
    const Pair *pair = &outcome->pair;
    if (outcome->contact_count == 0 && outcome->old_contact_count == 0)
        return NONE;
    if (!body_is_awake(world, pair->body_b) && rouses(world, pair->collider_a, pair->body_b))
        return pair->body_b;
    bool a_sleeps = proxy_read(world, pair->collider_a)->dynamic && !body_is_awake(world, pair->body_a);
    return a_sleeps && rouses(world, pair->collider_b, pair->body_a) ? pair->body_a : NONE;
}

static bool touch_goes_on(const World *world, const Outcome *outcome) {
    const Pair *pair = &outcome->pair;
    if (outcome->parted || (outcome->contact_count == 0 && !pair->passing && !pair->ruled_out))
        return false;
    return pair_response(pair, outcome->contact_count > 0) ==
           pair_response(pair_read(world, pair->id), outcome->old_contact_count > 0);
}

void commit_outcomes(Step *step) {
    World *world = step->world;
    // Most pairs keep what they had, so only those that collided are noted as written. The solver writes every contact.
    const Outcome *outcomes = outcomes_in(world);
    if (step->outcome_count > world->pairs.awake.count / 4)
        table_write_all(&world->pairs.awake);
    else
        for (uint32_t i = 0; i < step->outcome_count; ++i)
            if (outcomes[i].pair.id != NONE)
                pair_write(world, outcomes[i].pair.id);
    table_write_all(&world->contacts.awake);
    workers_for(&world->workers, step->outcome_count / OUTCOMES_PER_WORKER, step->outcome_count, OUTCOME_CHUNK,
                write_routine, step);

    // Losses come first, since they free colours and rows.
    for (uint32_t i = 0; i < step->upheaval_count; ++i) {
        Outcome *outcome = upheaval(world, i);
        outcome->wakes = body_to_wake(world, outcome);
        if (outcome->pair.touching && !touch_goes_on(world, outcome)) {
            pair_end_touch(world, outcome->pair.id, false);
            outcome->pair.touching = false;
        }
        if (outcome->parted || outcome->contact_count < outcome->old_contact_count)
            remove_losses(step, outcome);
    }
    Gain *gains = world->scratch[SCRATCH_SORT].data;
    uint32_t gain_count = 0;
    for (uint32_t i = 0; i < step->upheaval_count; ++i) {
        Outcome *outcome = upheaval(world, i);
        if (outcome->pair.id == NONE)
            outcome->pair.id = pair_create(world, &outcome->pair);
        if (outcome->contact_count > outcome->old_contact_count)
            gains[gain_count++] = (Gain){pair_key(world, &outcome->pair), outcome};
        else if (!outcome->parted)
            write_outcome(step, outcome);
    }
    sort_items(gains, gains + gain_count, gain_count, sizeof *gains, gain_before);
    for (uint32_t i = 0; i < gain_count; ++i) {
        add_gains(step, gains[i].outcome);
        write_outcome(step, gains[i].outcome);
    }
    if (gain_count > uint_max(CACHED_ROWS, world->contacts.awake.count / 2)) // Such a flood is seldom repeated.
        world_discard_scratch(world, SCRATCH_SORT);

    uint32_t awake_before = world->motions.awake.count;
    for (uint32_t i = 0; i < step->upheaval_count; ++i)
        if (upheaval(world, i)->wakes != NONE)
            wake_body(world, upheaval(world, i)->wakes);
    step->profile.woken_bodies = world->motions.awake.count - awake_before;
}
