// Calls each system with its awake objects in key order.
#include "world/systems/phases.h"

#include "world/systems/errand.h"
#include "world/systems/object.h"

static uint32_t awake_object(const Population *population, uint32_t place) {
    return *(const uint32_t *)table_read(&population->awake, place);
}

// The ids come first, and then room to sort them.
static cn_status reserve_muster(World *world, Population *population) {
    size_t count = pool_size(&population->states);
    return buffer_reserve(&world->memory, &population->muster, 3 * count, sizeof(KeyedObject))
               ? CN_OK
               : FAIL_MEMORY(&world->error);
}

// Puts in the muster those that are awake from this place on, after as many as that.
static Muster call_muster(Step *step, Population *population, uint32_t first) {
    World *world = step->world;
    uint32_t *ids = (uint32_t *)population->muster.data + first, count = population->awake.count - first;
    KeyedObject *keyed = (KeyedObject *)population->muster.data + pool_size(&population->states);
    for (uint32_t i = 0; i < count; ++i) {
        uint32_t id = awake_object(population, first + i);
        keyed[i] = (KeyedObject){object_read(world, id)->key, id};
    }
    objects_sort(keyed, count);
    for (uint32_t i = 0; i < count; ++i)
        ids[i] = keyed[i].id;
    population->muster_count = population->awake.count;
    return (Muster){step, world, ids, count, first, population->scratch.data};
}

cn_status systems_vet(Step *step) {
    World *world = step->world;
    for (Population *population = world->populations; population < world->populations + KIND_COUNT; ++population) {
        if (population->awake.count > 0 && population->kind->vet) {
            TRY(reserve_muster(world, population));
            Muster muster = call_muster(step, population, 0);
            TRY(population->kind->vet(&muster));
        }
    }
    return CN_OK;
}

static bool would_aim(const World *world, const Population *population) {
    if (pool_size(&population->states) > 0 && population->kind->must_aim)
        return population->kind->must_aim(world);
    for (uint32_t place = 0; place < population->awake.count && population->kind->would_aim; ++place)
        if (population->kind->would_aim(world, awake_object(population, place)))
            return true;
    return false;
}

bool systems_would_aim(const World *world) {
    for (int kind = 0; kind < KIND_COUNT; ++kind)
        if (would_aim(world, &world->populations[kind]))
            return true;
    return false;
}

cn_status systems_aim(Step *step) {
    World *world = step->world;
    for (Population *population = world->populations; population < world->populations + KIND_COUNT; ++population) {
        if (would_aim(world, population)) {
            TRY(reserve_muster(world, population));
            Muster muster = call_muster(step, population, 0);
            TRY(population->kind->aim(&muster));
        }
    }
    return CN_OK;
}

cn_status reserve_systems(Step *step) {
    World *world = step->world;
    size_t errand_count = 0;
    for (Population *population = world->populations; population < world->populations + KIND_COUNT; ++population) {
        uint32_t count = pool_size(&population->states);
        population->muster_count = 0;
        if (count == 0)
            continue;
        Needs needs = population->kind->reserve ? population->kind->reserve(world, count, pool_size(&population->items))
                                                : (Needs){0};
        errand_count += needs.errand_count;
        TRY(reserve_muster(world, population));
        if (!buffer_reserve(&world->memory, &population->scratch, needs.scratch_bytes, 1))
            return FAIL_MEMORY(&world->error);
    }
    // A system that changes a collider's shape uses its geometry anew before it lets go of the old.
    TRY(assets_reserve(world, pool_size(&world->objects) > 0));
    return errands_reserve(step, errand_count);
}

// Nothing falls asleep here, so what has woken is at the end of each list.
void systems_prepare(Step *step) {
    World *world = step->world;
    for (bool has_called = true; has_called;) {
        has_called = false;
        for (Population *population = world->populations; population < world->populations + KIND_COUNT; ++population) {
            if (population->muster_count == population->awake.count || population->kind->prepares_last)
                continue;
            Muster muster = call_muster(step, population, population->muster_count);
            if (population->kind->prepare)
                population->kind->prepare(&muster);
            has_called = true;
        }
    }
    for (Population *population = world->populations; population < world->populations + KIND_COUNT; ++population) {
        if (pool_size(&population->states) > 0 && population->kind->prepares_last &&
            (population->awake.count > 0 || population->kind->must_aim)) {
            Muster muster = call_muster(step, population, 0);
            population->kind->prepare(&muster);
        }
    }
}

static Muster prepared(Step *step, const Population *population) {
    return (Muster){step, step->world, population->muster.data, population->muster_count, 0, population->scratch.data};
}

void systems_move(Step *step) {
    for (const Population *population = step->world->populations; population < step->world->populations + KIND_COUNT;
         ++population) {
        Muster muster = prepared(step, population);
        if (muster.count > 0 && population->kind->move)
            population->kind->move(&muster);
    }
}

void systems_finish(Step *step) {
    for (const Population *population = step->world->populations; population < step->world->populations + KIND_COUNT;
         ++population) {
        Muster muster = prepared(step, population);
        if (muster.count > 0 && population->kind->finish)
            population->kind->finish(&muster);
    }
}
