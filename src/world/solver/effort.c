// Shares out each island's cap on extra work. A heavy load on something light, or a blow through a body, gets the whole
// island solved directly. Failing that, assemblies of joints are, the neediest first. What is left goes on levels.
#include "base/sort.h"
#include "world/bodies/body.h"
#include "world/solver/blows.h"
#include "world/solver/builder.h"

static uint64_t direct_work(uint32_t contact_count, uint32_t joint_count) {
    return (uint64_t)contact_count * DIRECT_CONTACT_WEIGHT + (uint64_t)joint_count * DIRECT_JOINT_WEIGHT;
}

static uint64_t extra_work(const World *world, uint32_t weight, uint64_t direct, uint32_t level) {
    uint64_t substeps = level_substeps(world, level);
    return weight * (substeps - world->state->settings.substeps) + direct * substeps;
}

static bool affords(const World *world, const Island *island, uint64_t more_direct, uint32_t level) {
    uint32_t cap = world->state->settings.effort_cap;
    return cap > 0 && extra_work(world, island_weight(island), island->direct_work + more_direct, level) <= cap;
}

uint32_t most_bonds(const World *world, uint32_t contact_count, uint32_t joint_count) {
    const WorldDef *settings = &world->state->settings;
    uint32_t paid = settings->effort_cap / (DIRECT_JOINT_WEIGHT * settings->substeps);
    return uint_min(paid + (world->state->articulation_count > 0 ? joint_count : 0), contact_count + joint_count);
}

// An articulation's joints are solved directly in any case, and cost nothing here. Returns whether any
// island may have been chosen.
static bool choose_crushed_islands(const World *world, Builder *builder) {
    const Motion *motions = (const Motion *)world->motions.awake.rows;
    const Strain *strains = (const Strain *)world->strains.awake.rows;
    Island *islands = builder->schedule->islands;
    uint32_t *paid_joints = builder->kin;
    bool any = false;
    for (uint32_t i = 0; i < builder->schedule->island_count; ++i) {
        Island *island = &islands[i];
        island->whole = island->grade > 0 && island->contact_count > 0 &&
                        affords(world, island, direct_work(island->contact_count, 0), 0);
        builder->spreads[i] = (Spread){FLT_MAX, 0};
        paid_joints[i] = 0;
        any |= island->whole;
    }
    if (!any)
        return false;
    for (uint32_t slot = 0; slot < world->motions.awake.count; ++slot) {
        float inverse_mass = islands[builder->roots[slot]].whole ? heft_give(&motions[slot].heft) : 0;
        Spread *spread = &builder->spreads[builder->roots[slot]];
        if (inverse_mass > 0)
            *spread = (Spread){float_min(spread->least, inverse_mass), float_max(spread->greatest, inverse_mass)};
    }
    for (uint32_t slot = 0; slot < world->strains.awake.count; ++slot)
        paid_joints[builder->roots[joint_link_slot(&builder->joint_links[slot])]] += !strains[slot].articulated;
    for (uint32_t i = 0; i < builder->schedule->island_count; ++i)
        islands[i].whole = islands[i].whole &&
                           builder->spreads[i].greatest / CRUSHING_MASS_RATIO > builder->spreads[i].least &&
                           affords(world, &islands[i], direct_work(islands[i].contact_count, paid_joints[i]), 0);
    return true;
}

// Joints would keep the blow as their warm start, so an island that has any is left to its needs.
static void choose_struck_islands(const Step *step, Builder *builder) {
    const World *world = step->world;
    builder->has_blows = false;
    for (uint32_t index = 0; index < step->omen_count; ++index) {
        const Outcome *outcome = omen(world, index);
        if (!outcome->strikes || !body_is_awake(world, outcome->pair.body_b))
            continue;
        Island *island = &builder->schedule->islands[builder->roots[shelf_slot(&world->motions, outcome->pair.body_b)]];
        if (!island->whole && island->body_count > 1 && island->joint_count == 0 &&
            island->contact_count <= MOST_STRUCK_CONTACTS &&
            affords(world, island, direct_work(island->contact_count, 0), 0) &&
            blow_passes_through(step, outcome, island->contact_count))
            island->whole = island->struck = builder->has_blows = true;
    }
}

// Leaves each slot's assembly in `numbers`, or NONE, and returns how many there are.
static uint32_t find_assemblies(const World *world, const Builder *builder) {
    const uint32_t body_count = world->motions.awake.count, joint_count = world->strains.awake.count;
    const Strain *strains = (const Strain *)world->strains.awake.rows;
    const Link *links = builder->joint_links;
    uint32_t *kin = builder->kin, *numbers = builder->numbers, count = 0;
    for (uint32_t slot = 0; slot < body_count; ++slot)
        kin[slot] = slot, numbers[slot] = NONE;
    for (const Link *link = links; link < links + joint_count; ++link) {
        if (link->a != NONE && link->b != NONE)
            unite(kin, link->a, link->b);
        numbers[joint_link_slot(link)] = 0;
    }
    for (uint32_t slot = 0; slot < body_count; ++slot) {
        if (kin[slot] != slot)
            numbers[slot] = numbers[kin[slot]];
        else if (numbers[slot] != NONE)
            builder->assemblies[numbers[slot] = count++] = (Assembly){UINT64_MAX, .island = builder->roots[slot]};
    }
    for (uint32_t i = 0; i < joint_count; ++i) {
        Assembly *assembly = &builder->assemblies[numbers[joint_link_slot(&links[i])]];
        assembly->key = strains[i].key < assembly->key ? strains[i].key : assembly->key;
        assembly->grade = (uint8_t)uint_max(assembly->grade, grade_of(strains[i].carry.need));
        assembly->cost += !strains[i].articulated;
    }
    return count;
}

static bool is_needier(const void *first, const void *second) {
    const Claim *a = first, *b = second;
    return a->rank != b->rank ? a->rank > b->rank : a->key < b->key;
}

static void choose_assemblies(const World *world, Builder *builder) {
    uint32_t assembly_count = find_assemblies(world, builder), count = 0;
    Island *islands = builder->schedule->islands;
    Claim *claims = builder->claims;
    for (uint32_t i = 0; i < assembly_count; ++i) {
        const Assembly *assembly = &builder->assemblies[i];
        Island *island = &islands[assembly->island];
        if (island->whole || !affords(world, island, direct_work(0, assembly->cost), 0))
            continue;
        island->spent = false;
        if (assembly->grade > 0)
            claims[count++] = (Claim){assembly->key, i, .rank = assembly->grade};
    }
    sort_items(claims, claims + count, count, sizeof *claims, is_needier);
    for (const Claim *claim = claims; claim < claims + count; ++claim) {
        Assembly *assembly = &builder->assemblies[claim->owner];
        Island *island = &islands[assembly->island];
        assembly->direct = affords(world, island, direct_work(0, assembly->cost), 0);
        island->direct_work += assembly->direct ? (uint32_t)direct_work(0, assembly->cost) : 0;
    }
    cluster_assemblies(world, builder);
}

// A joint that is left to iteration is helped by the level, as a contact is.
static void grade_iterated_joints(const World *world, const Builder *builder) {
    const Strain *strains = (const Strain *)world->strains.awake.rows;
    for (uint32_t i = 0; i < world->strains.awake.count; ++i) {
        const Link *link = &builder->joint_links[i];
        if (strains[i].carry.need > 1 && link->bucket != DIRECT_BUCKET) {
            Island *island = &builder->schedule->islands[builder->roots[joint_link_slot(link)]];
            island->grade = (uint8_t)uint_max(island->grade, grade_of(strains[i].carry.need));
        }
    }
}

static void choose_level(const World *world, Island *island) {
    while (island->level < island->grade && affords(world, island, 0, island->level + 1u))
        ++island->level;
    island->spent &= island->grade > 0 && island->level == 0 && island->bond_count == 0 &&
                     !affords(world, island, direct_work(island->contact_count, island->joint_count), 0);
}

void choose_effort(const Step *step, Builder *builder) {
    const World *world = step->world;
    Schedule *schedule = builder->schedule;
    Island *end = schedule->islands + schedule->island_count;
    const bool has_crushes = builder->bodies_want_more && choose_crushed_islands(world, builder);
    choose_struck_islands(step, builder);
    if (!builder->bodies_want_more && !builder->joints_want_more && !builder->has_blows)
        return;
    for (Island *island = schedule->islands; island < end; ++island)
        island->spent = true;
    if (has_crushes || builder->has_blows)
        cluster_islands(world, builder);
    if (world->strains.awake.count > 0) {
        choose_assemblies(world, builder);
        grade_iterated_joints(world, builder);
    }
    for (Island *island = schedule->islands; island < end; ++island) {
        island->grade = island->whole ? 0 : island->grade;
        choose_level(world, island);
        schedule->helped_count += island->level > 0 || island->bond_count > 0;
        schedule->capped_count += island->level < island->grade;
    }
}

// A spent island keeps its schedule for as long as it has any need at all, and so large heaps and nets keep theirs.
void review_effort(Step *step) {
    World *world = step->world;
    const Schedule *schedule = world->scratch[SCRATCH_SCHEDULE].data;
    cn_step_profile *profile = &step->profile;
    uint64_t work = 0;
    for (Batch *batch = schedule->batches; batch < schedule->batches + schedule->batch_count; ++batch) {
        if (batch->kind == BATCH_KINEMATIC)
            continue;
        uint32_t news = atomic_exchange_explicit(&batch->news, 0, memory_order_relaxed);
        if ((news & NEEDS_REGRADED) && !(batch->spent && (news & NEEDS_PRESENT)))
            world->schedule_is_current = false;
        uint32_t direct_contacts = batch->bond_count - batch->direct_joints;
        work +=
            extra_work(world, batch_weight(batch), direct_work(direct_contacts, batch->direct_joints), batch->level);
        profile->direct_contacts += direct_contacts;
        profile->direct_joints += batch->direct_joints;
        profile->most_substeps = uint_max(profile->most_substeps, level_substeps(world, batch->level));
    }
    profile->helped_islands = schedule->helped_count;
    profile->capped_islands = schedule->capped_count;
    profile->extra_work = work < UINT32_MAX ? (uint32_t)work : UINT32_MAX;
}
