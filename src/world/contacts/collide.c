// The narrow phase: finds the pairs that have moved too far to keep their contacts, and refreshes them into scratch.
#include "world/contacts/refresh.h"
#include "world/contacts/shadows.h"
#include "world/kernels/kernels.h"
#include "world/pairs/proxy.h"
#include "world/solver/foresight.h"

enum { PAIR_CHUNK = 128, PAIRS_PER_WORKER = 1024, STOCK_ROWS = 8 * MAX_PATCHES };

// Threads take rows as they come, so the order of outcomes varies. Nothing that follows depends on it.
typedef struct Tally {
    _Atomic uint32_t outcomes, contacts, upheavals, omens;
} Tally;

// The rows for contacts that a worker has taken and not yet filled. Most outcomes need none.
typedef struct Stock {
    _Alignas(CACHE_LINE) uint32_t next;
    uint32_t end;
} Stock;

typedef struct Narrow {
    const Step *step;
    Tally *tally;
    Stock *stocks;
} Narrow;

static uint32_t take(_Atomic uint32_t *counter, uint32_t count) {
    return count ? atomic_fetch_add_explicit(counter, count, memory_order_relaxed) : 0;
}

static bool is_routine(const World *world, const Outcome *outcome) {
    const Pair *pair = &outcome->pair;
    if (pair->id == NONE || outcome->parted || outcome->contact_count != outcome->old_contact_count ||
        outcome->response_changed)
        return false;
    return outcome->contact_count == 0 || body_is_awake(world, pair->body_b);
}

// What has to look at these goes on one thread, so they are picked out here.
static bool is_omen(const World *world, const Outcome *outcome) {
    if (outcome->strikes)
        return true;
    if (outcome->contact_count == 0 || !(outcome->looks_ahead | outcome->closes | (outcome->old_contact_count == 0)))
        return false;
    const Motion *a = motion_read(world, outcome->pair.body_a), *b = motion_read(world, outcome->pair.body_b);
    return outcome->looks_ahead || (outcome->closes && (is_blocked_by(a, b) || is_blocked_by(b, a))) || may_crush(a, b);
}

static void append(const World *world, Scratch list, _Atomic uint32_t *length, const uint32_t *items, uint32_t count) {
    memcpy((uint32_t *)world->scratch[list].data + take(length, count), items, count * sizeof *items);
}

ALWAYS_INLINE void prefetch_pair(const World *world, const Pair *pair) {
    collider_prefetch(world, pair->collider_a);
    collider_prefetch(world, pair->collider_b);
    prefetch(&motion_read(world, pair->body_a)->size, sizeof(Size));
    prefetch(&motion_read(world, pair->body_b)->size, sizeof(Size));
    if (pair->first_contact != NONE)
        prefetch(contact_read(world, pair->first_contact), offsetof(Contact, borne));
}

// The outcomes' pairs are filled in.
static void refresh_outcomes(const Narrow *narrow, uint32_t first, uint32_t count, Stock *stock) {
    const World *world = narrow->step->world;
    Outcome *outcomes = outcomes_in(world) + first;
    uint32_t upheavals[PAIR_CHUNK], upheaval_count = 0, omens[PAIR_CHUNK], omen_count = 0;
    for (uint32_t i = 0; i < count; ++i) {
        Outcome *outcome = &outcomes[i];
        if (narrow->step->prefetches && i + 2 < count)
            prefetch_pair(world, &outcome[2].pair);
        if (stock->end - stock->next < (outcome->pair.concave ? MAX_PATCHES : 1))
            stock->end = (stock->next = take(&narrow->tally->contacts, STOCK_ROWS)) + STOCK_ROWS;
        outcome->first_contact = stock->next;
        outcome->hidden = 0;
        pair_refresh(world, narrow->step->seconds, outcome, contacts_of(narrow->step, outcome));
        stock->next += outcome->contact_count;
        outcome->routine = is_routine(world, outcome);
        upheavals[upheaval_count] = omens[omen_count] = first + i;
        upheaval_count += !outcome->routine;
        omen_count += is_omen(world, outcome);
    }
    append(world, SCRATCH_UPHEAVALS, &narrow->tally->upheavals, upheavals, upheaval_count);
    append(world, SCRATCH_OMENS, &narrow->tally->omens, omens, omen_count);
}

// The items are the awake pairs, and after them the candidates.
static void collide_range(const void *context, uint32_t first, uint32_t end, uint32_t worker) {
    const Narrow *narrow = context;
    const World *world = narrow->step->world;
    uint32_t awake_count = world->pairs.awake.count, split = uint_min(uint_max(first, awake_count), end);
    uint32_t stale[PAIR_CHUNK];
    uint32_t stale_count = world->kernels->find_stale_pairs(narrow->step, first, split, stale);
    uint32_t count = stale_count + end - split, first_outcome = take(&narrow->tally->outcomes, count);

    Outcome *outcome = outcomes_in(world) + first_outcome;
    const Candidate *candidates = world->scratch[SCRATCH_CANDIDATES].data;
    for (uint32_t i = 0; i < stale_count; ++i)
        (outcome++)->pair = ((const Pair *)world->pairs.awake.rows)[stale[i]];
    for (uint32_t item = split; item < end; ++item)
        (outcome++)->pair = pair_propose(world, candidates[item - awake_count]);
    refresh_outcomes(narrow, first_outcome, count, &narrow->stocks[worker]);
}

// A stock is given up with fewer than MAX_PATCHES rows left, or at the end.
static uint64_t most_contacts(const Step *step) {
    const World *world = step->world;
    const Candidate *candidates = world->scratch[SCRATCH_CANDIDATES].data;
    uint64_t concave = uint_min(world->state->concave_pair_count, world->pairs.awake.count);
    for (uint32_t i = 0; i < step->candidate_count; ++i)
        for (int side = 0; side < 2; ++side)
            concave += shape_has_parts(&collider_read(world, candidates[i].colliders[side])->shape);
    uint64_t rows = (uint64_t)world->pairs.awake.count + step->candidate_count + concave * (MAX_PATCHES - 1);
    return (rows / (STOCK_ROWS - (concave ? MAX_PATCHES : 0)) + world->workers.count) * STOCK_ROWS;
}

// Collides their pairs again from the start, without the contacts that are hidden.
static void redo_shaded(Step *step) {
    World *world = step->world;
    for (uint32_t i = 0; i < step->omen_count; ++i) {
        Outcome *outcome = omen(world, i);
        if (!outcome->hidden)
            continue;
        Pair *pair = &outcome->pair;
        *pair = pair->id != NONE ? *pair_read(world, pair->id)
                                 : pair_propose(world, (Candidate){{pair->collider_a, pair->collider_b}});
        pair_refresh(world, step->seconds, outcome, contacts_of(step, outcome));
        if (outcome->routine)
            ((uint32_t *)world->scratch[SCRATCH_UPHEAVALS].data)[step->upheaval_count++] =
                ((const uint32_t *)world->scratch[SCRATCH_OMENS].data)[i];
        outcome->routine = false;
    }
}

cn_status collide_pairs(Step *step) {
    World *world = step->world;
    uint32_t count = world->pairs.awake.count + step->candidate_count;
    Carver carver = {0};
    carve(&carver, count, sizeof(Outcome));
    carve(&carver, 0, 1);
    step->contacts_offset = carver_size(&carver);
    carve(&carver, most_contacts(step), sizeof(Contact));
    TRY(world_reserve_scratch(world, SCRATCH_WORKBENCH, carver_size(&carver), 1));
    TRY(world_reserve_scratch(world, SCRATCH_UPHEAVALS, count, sizeof(uint32_t)));
    TRY(world_reserve_scratch(world, SCRATCH_OMENS, count, sizeof(uint32_t)));
    Tally tally = {0};
    Stock stocks[MAX_WORKERS];
    memset(stocks, 0, world->workers.count * sizeof *stocks);
    Narrow narrow = {step, &tally, stocks};
    // A pair with a mesh takes as long as several others.
    uint32_t share = world->state->concave_pair_count > count / 4 ? PAIRS_PER_WORKER / 4 : PAIRS_PER_WORKER;
    workers_for(&world->workers, count / share, count, PAIR_CHUNK, collide_range, &narrow);
    step->outcome_count = step->profile.collided_pairs = tally.outcomes;
    step->upheaval_count = tally.upheavals;
    step->omen_count = tally.omens;
    step->findings_size = step->contacts_offset + tally.contacts * sizeof(Contact);
    step->profile.reused_pairs = count - step->outcome_count;
    bool has_shadows;
    TRY(find_shadows(step, &has_shadows));
    if (has_shadows)
        redo_shaded(step);
    return CN_OK;
}
