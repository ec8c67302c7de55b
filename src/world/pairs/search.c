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

typedef struct Seeker {
    const Search *search;
    const Proxy *proxy;
    uint32_t collider;
} Seeker;

static inline void meet(void *context, uint32_t other) {
    const Seeker *seeker = context;
    const Search *search = seeker->search;
    const Proxy *proxy = proxy_read(search->world, other);
    bool finds_us = proxy->search != NONE && other < seeker->collider;
    if (finds_us || !proxies_may_meet(seeker->proxy, proxy) ||
        map_find(&search->world->pairs_by_colliders, pair_map_key(seeker->collider, other)) != NONE ||
        joints_keep_apart(search->world, seeker->proxy->body, proxy->body))
        return;
    uint32_t index = atomic_fetch_add_explicit(search->count, 1, memory_order_relaxed);
    if (index < search->capacity)
        search->candidates[index] = (Candidate){{seeker->collider, other}};
}

static uint32_t searcher(const World *world, uint32_t row) {
    return *(const uint32_t *)table_read(&world->searches, row);
}

static void search_range(const void *context, uint32_t first, uint32_t end, uint32_t worker) {
    (void)worker;
    const Search *search = context;
    const World *world = search->world;
    for (uint32_t row = first; row < end; ++row) {
        Seeker seeker = {search, proxy_read(world, searcher(world, row)), searcher(world, row)};
        if (seeker.proxy->sensor)
            continue;
        for (int tree = seeker.proxy->dynamic ? STATIC_TREE : SLEEPING_TREE; tree < SENSOR_TREE; ++tree)
            tree_query(forest_nodes(&world->forest), world->state->trees[tree].root, seeker.proxy->fat, meet, &seeker);
    }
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
