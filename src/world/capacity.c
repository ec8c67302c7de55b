// Makes room in the world's tables before anything changes, enforces declared capacities, and gives pages back.
#include "world/world.h"

static cn_status check_capacity(World *world, const char *field, uint32_t declared, uint64_t total) {
    uint32_t limit = uint_min(declared, MAX_OBJECTS);
    if (total <= limit)
        return CN_OK;
    return FAIL(&world->error, CN_CAPACITY_EXCEEDED, field, "is %u, and %llu are needed", limit,
                (unsigned long long)total);
}

static cn_status memory_status(World *world, bool reserved) { return reserved ? CN_OK : FAIL_MEMORY(&world->error); }

cn_status world_reserve_bodies(World *world, uint64_t total) {
    TRY(check_capacity(world, "body_capacity", world->state->settings.body_capacity, total));
    Memory *memory = &world->memory;
    uint32_t count = (uint32_t)total;
    return memory_status(
        world, shelf_reserve(memory, &world->motions, count) && table_reserve(memory, &world->bodies, count) &&
                   table_reserve(memory, &world->notes, count) && map_reserve(memory, &world->bodies_by_key, count) &&
                   buffer_reserve(memory, &world->scratch[SCRATCH_QUEUE], count, sizeof(uint32_t)));
}

cn_status world_reserve_colliders(World *world, uint64_t total) {
    TRY(check_capacity(world, "collider_capacity", world->state->settings.collider_capacity, total));
    Memory *memory = &world->memory;
    uint32_t count = uint_max((uint32_t)total, world->colliders.count);
    return memory_status(
        world, table_reserve(memory, &world->colliders, count) && table_reserve(memory, &world->proxies, count) &&
                   table_reserve(memory, &world->searches, count) && table_reserve(memory, &world->stayers, count) &&
                   forest_reserve(memory, &world->forest, count));
}

cn_status world_reserve_pairs(World *world, uint64_t total) {
    TRY(check_capacity(world, "pair_capacity", world->state->settings.pair_capacity, total));
    Memory *memory = &world->memory;
    uint32_t count = (uint32_t)total;
    return memory_status(world, shelf_reserve(memory, &world->pairs, count) &&
                                    table_reserve(memory, &world->pair_links, count) &&
                                    map_reserve(memory, &world->pairs_by_colliders, count));
}

cn_status world_reserve_contacts(World *world, uint64_t total) {
    TRY(check_capacity(world, "contact_capacity", world->state->settings.contact_capacity, total));
    return memory_status(world, shelf_reserve(&world->memory, &world->contacts, (uint32_t)total));
}

cn_status world_reserve_joints(World *world, uint64_t total) {
    TRY(check_capacity(world, "joint_capacity", world->state->settings.joint_capacity, total));
    Memory *memory = &world->memory;
    uint32_t count = (uint32_t)total;
    return memory_status(
        world, shelf_reserve(memory, &world->strains, count) && table_reserve(memory, &world->joints, count) &&
                   table_reserve(memory, &world->rigs, count) && table_reserve(memory, &world->joint_links, count) &&
                   map_reserve(memory, &world->joints_by_key, count) &&
                   map_reserve(memory, &world->joint_filters, count) &&
                   table_reserve(memory, &world->joint_breaks, count) &&
                   buffer_reserve(memory, &world->scratch[SCRATCH_JOINTS], 2 * (size_t)count, sizeof(KeyedJoint)));
}

cn_status world_reserve_scratch(World *world, Scratch scratch, size_t count, size_t item_size) {
    return memory_status(world, buffer_reserve(&world->memory, &world->scratch[scratch], count, item_size));
}

void world_discard_scratch(World *world, Scratch scratch) {
    memory_discard(&world->memory, world->scratch[scratch].data, world->scratch[scratch].size);
}

void world_trim_shelves(World *world) {
    Shelf *const shelves[] = {&world->motions, &world->pairs, &world->contacts, &world->strains};
    for (size_t i = 0; i < COUNT_OF(shelves); ++i)
        table_trim(&world->memory, &shelves[i]->awake);
}

// It waits for a lasting fall, since touching the pages again takes time.
void world_trim_scratch(World *world, uint32_t work) {
    enum { LEAST_FALL = 4096, QUIET_STEPS = 16 };
    world->most_work = uint_max(world->most_work, work);
    bool is_quiet = world->most_work - work >= uint_max(LEAST_FALL, world->most_work / 3);
    world->quiet_steps = is_quiet ? world->quiet_steps + 1 : 0;
    if (world->quiet_steps < QUIET_STEPS)
        return;
    for (Scratch scratch = 0; scratch < SCRATCH_COUNT; ++scratch)
        if (scratch != SCRATCH_SCHEDULE || !world->schedule_is_current)
            world_discard_scratch(world, scratch);
    world->most_work = work;
}
