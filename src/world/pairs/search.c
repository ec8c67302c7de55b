// The broad phase: colliders whose fat bounds changed look for new neighbours in the trees.
#include "world/joints/links.h"
#include "world/pairs/pair.h"
#include "world/pairs/proxy.h"
#include "world/step.h"

enum { SEARCH_CHUNK = 32, SEARCHES_PER_WORKER = 96 };

typedef struct Search {
    const World *world;
    Candidate *candidates;
    uint32_t capacity;
    _Atomic uint32_t *count; // Goes on past the capacity.
} Search;

// Two colliders whose bounds overlap wait here while their proxy, and their place in the map of pairs, are fetched.
typedef struct Seeker {
    const Search *search;
    uint32_t collider, count;
    Candidate meetings[64];
} Seeker;

static void judge_meetings(Seeker *seeker) {
    const Search *search = seeker->search;
    const World *world = search->world;
    uint32_t kept = 0;
    for (const Candidate *meeting = seeker->meetings; meeting < seeker->meetings + seeker->count; ++meeting) {
        const uint32_t collider = meeting->colliders[0], other = meeting->colliders[1];
        const Proxy *ours = proxy_read(world, collider), *theirs = proxy_read(world, other);
        bool finds_us = theirs->search != NONE && other < collider;
        if (!finds_us && proxies_may_meet(ours, theirs) &&
            map_find(&world->pairs_by_colliders, pair_map_key(collider, other)) == NONE &&
            !joints_keep_apart(world, ours->body, theirs->body))
            seeker->meetings[kept++] = *meeting;
    }
    uint32_t first = kept ? atomic_fetch_add_explicit(search->count, kept, memory_order_relaxed) : 0;
    if (first + (uint64_t)kept <= search->capacity)
        memcpy(search->candidates + first, seeker->meetings, kept * sizeof(Candidate));
    seeker->count = 0;
}

static inline void meet(void *context, uint32_t other) {
    Seeker *seeker = context;
    const World *world = seeker->search->world;
    if (other == seeker->collider)
        return;
    __builtin_prefetch(&proxy_read(world, other)->mask);
    map_prefetch(&world->pairs_by_colliders, pair_map_key(seeker->collider, other));
    seeker->meetings[seeker->count++] = (Candidate){{seeker->collider, other}};
    if (seeker->count == COUNT_OF(seeker->meetings))
        judge_meetings(seeker);
}

static uint32_t searcher(const World *world, uint32_t row) {
    return *(const uint32_t *)table_read(&world->searches, row);
}

static void search_range(const void *context, uint32_t first, uint32_t end, uint32_t worker) {
    (void)worker;
    const Search *search = context;
    const World *world = search->world;
    Seeker seeker;
    seeker.search = search;
    seeker.count = 0;
    for (uint32_t row = first; row < end; ++row) {
        const Proxy *proxy = proxy_read(world, seeker.collider = searcher(world, row));
        for (int tree = proxy->dynamic ? STATIC_TREE : SLEEPING_TREE; tree < SENSOR_TREE && !proxy->sensor; ++tree)
            tree_query(forest_nodes(&world->forest), world->state->trees[tree].root, proxy->fat, meet, &seeker);
    }
    judge_meetings(&seeker);
}

// Where a pair is shelved changes no result, so this may come before the step is sure to succeed.
static void fetch_resting_pairs(World *world) {
    for (uint32_t row = 0; row < world->searches.count; ++row)
        if (proxy_read(world, searcher(world, row))->tree != AWAKE_TREE)
            FOR_EACH_END(end, world, searcher(world, row)) { shelf_move(&world->pairs, end / 2, true); }
}

cn_status find_pairs(Step *step) {
    World *world = step->world;
    for (int tree = 0; tree < TREE_COUNT; ++tree)
        forest_maintain(&world->forest, &world->state->trees[tree], &world->memory, &world->scratch[SCRATCH_TREE]);
    fetch_resting_pairs(world);

    // If the buffer proves too short, the count says what it takes.
    const Buffer *buffer = &world->scratch[SCRATCH_CANDIDATES];
    step->candidate_count = pool_size(&world->colliders);
    for (uint32_t capacity = 0; step->candidate_count > capacity;) {
        if (step->candidate_count > MAX_OBJECTS)
            return world_reserve_pairs(world, step->candidate_count);
        TRY(world_reserve_scratch(world, SCRATCH_CANDIDATES, step->candidate_count, sizeof(Candidate)));
        capacity = (uint32_t)(buffer->size / sizeof(Candidate));
        _Atomic uint32_t count = 0;
        Search search = {world, buffer->data, capacity, &count};
        workers_for(&world->workers, world->searches.count / SEARCHES_PER_WORKER, world->searches.count, SEARCH_CHUNK,
                    search_range, &search);
        step->candidate_count = count;
    }
    step->profile.searched_colliders = world->searches.count;
    step->profile.new_pairs = step->candidate_count;
    return CN_OK;
}

void finish_searches(Step *step) {
    World *world = step->world;
    for (uint32_t row = 0; row < world->searches.count; ++row) {
        Proxy *proxy = proxy_write(world, searcher(world, row));
        if (world_has_sensors(world) && !body_is_awake(world, proxy->body))
            ((uint32_t *)world->scratch[SCRATCH_EDITED].data)[step->edited_count++] = searcher(world, row);
        proxy->search = NONE;
        proxy->disturbs = false;
        if (proxy->tree != AWAKE_TREE)
            pairs_reshelve(world, searcher(world, row));
    }
    table_clear(&world->searches);
}
