// Gathers the contacts and joints that are to be solved directly into clusters. Their order follows keys and colours,
// since it decides how sums are rounded.
#include "base/sort.h"
#include "world/bodies/body.h"
#include "world/joints/joint.h"
#include "world/solver/builder.h"
#include "world/solver/direct/ordering.h"

// Where loops must be cut, the joints of the highest rank go. A contact's has its colour added.
enum { RANK_ARTICULATED, RANK_LOCKED, RANK_LOOSE, RANK_CONTACT };

static bool claim_before(const void *first, const void *second) {
    const Claim *a = first, *b = second;
    if (a->owner != b->owner)
        return a->owner < b->owner;
    return a->rank != b->rank ? a->rank < b->rank : a->key < b->key;
}

static Claim joint_claim(const World *world, uint32_t slot, uint32_t owner) {
    const Strain *strain = table_read(&world->strains.awake, slot);
    uint32_t rank = strain->articulated                   ? RANK_ARTICULATED
                    : rig_read(world, strain->id)->locked ? RANK_LOCKED
                                                          : RANK_LOOSE;
    return (Claim){strain->key, owner, rank, slot};
}

static Link *link_of(const Builder *builder, const Claim *claim) {
    return (claim->rank < RANK_CONTACT ? builder->joint_links : builder->links) + claim->slot;
}

// Its slot, or NONE if it is fixed.
static uint32_t end_of(const World *world, const Builder *builder, const Claim *claim, uint32_t side) {
    if (side == 0 && claim->rank >= RANK_CONTACT &&
        ((const Contact *)table_read(&world->contacts.awake, claim->slot))->fixed)
        return NONE;
    return side ? link_of(builder, claim)->b : link_of(builder, claim)->a;
}

// Until the bonds are entered, a member's row is its slot.
static void draft_cluster(const World *world, const Builder *builder, const Claim *claims, Cluster *cluster) {
    Bond *bonds = builder->schedule->bonds + cluster->first_bond;
    Fellow *members = builder->schedule->members + MEMBERS_PER_BOND * (size_t)cluster->first_bond;
    for (uint32_t i = 0; i < 2 * cluster->bond_count; ++i) {
        uint32_t slot = end_of(world, builder, &claims[i / 2], i % 2);
        if (slot != NONE)
            builder->members[slot] = NONE;
    }
    for (uint32_t i = 0; i < cluster->bond_count; ++i) {
        bonds[i].entry.slot = claims[i].slot;
        cluster->joint_count += claims[i].rank < RANK_CONTACT;
        for (uint32_t side = 0; side < 2; ++side) {
            uint32_t slot = end_of(world, builder, &claims[i], side);
            if (slot != NONE && builder->members[slot] == NONE)
                members[builder->members[slot] = cluster->member_count++].row = slot;
            bonds[i].members[side] = slot == NONE ? NONE : builder->members[slot];
        }
    }
}

// Fails, and leaves no trace, if they are too tangled.
static bool add_cluster(const World *world, Builder *builder, const Claim *claims, uint32_t count, uint32_t island) {
    Schedule *schedule = builder->schedule;
    Cluster cluster = {builder->bond_count, count, .island = island, .struck = schedule->islands[island].struck};
    draft_cluster(world, builder, claims, &cluster);
    if (!order_cluster(schedule, &cluster, builder->ordering_space))
        return false;
    for (const Claim *claim = claims; claim < claims + count; ++claim)
        link_of(builder, claim)->bucket = DIRECT_BUCKET;
    builder->clusters[schedule->cluster_count++] = cluster;
    builder->bond_count += count;
    schedule->islands[island].bond_count += count;
    return true;
}

// How many claims from this one on have its owner.
static uint32_t run_length(const Claim *claims, const Claim *end) {
    const Claim *last = claims;
    while (last < end && last->owner == claims->owner)
        ++last;
    return (uint32_t)(last - claims);
}

// No body has two contacts of one colour, so those tell its contacts apart. One with no colour is in a thicket.
void cluster_islands(const World *world, Builder *builder) {
    Island *islands = builder->schedule->islands;
    Claim *claims = builder->claims, *end = claims;
    for (uint32_t slot = 0; slot < world->strains.awake.count; ++slot) {
        uint32_t island = builder->roots[joint_link_slot(&builder->joint_links[slot])];
        if (islands[island].whole)
            *end++ = joint_claim(world, slot, island);
    }
    for (uint32_t slot = 0; slot < world->contacts.awake.count; ++slot) {
        uint32_t island = builder->roots[builder->links[slot].b];
        if (!islands[island].whole)
            continue;
        const Contact *contact = table_read(&world->contacts.awake, slot);
        *end++ = (Claim){body_read(world, contact->body_b)->settings.key, island,
                         RANK_CONTACT + (uint32_t)contact->colour, slot};
        islands[island].whole = contact->colour != NO_COLOUR;
    }
    sort_items(claims, end, (size_t)(end - claims), sizeof *claims, claim_before);
    for (uint32_t count; claims < end; claims += count) {
        Island *island = &islands[claims->owner];
        count = run_length(claims, end);
        island->whole = island->whole && add_cluster(world, builder, claims, count, claims->owner);
    }
}

static uint32_t root_of(uint32_t *kin, uint32_t slot) {
    while (kin[slot] != slot) {
        kin[slot] = kin[kin[slot]];
        slot = kin[slot];
    }
    return slot;
}

// Drops the joints that would close a loop, as Kruskal does, and returns how many are left.
static uint32_t cut_loops(const Builder *builder, Claim *claims, uint32_t count) {
    uint32_t *kin = builder->kin, kept = 0;
    for (uint32_t i = 0; i < count; ++i) {
        const Link *link = link_of(builder, &claims[i]);
        if (link->a != NONE && link->b != NONE)
            kin[link->a] = link->a, kin[link->b] = link->b;
    }
    for (uint32_t i = 0; i < count; ++i) {
        const Link *link = link_of(builder, &claims[i]);
        if (link->a != NONE && link->b != NONE) {
            uint32_t a = root_of(kin, link->a), b = root_of(kin, link->b);
            if (a == b)
                continue;
            kin[a] = b;
        }
        claims[kept++] = claims[i];
    }
    return kept;
}

void cluster_assemblies(const World *world, Builder *builder) {
    const Strain *strains = (const Strain *)world->strains.awake.rows;
    Claim *claims = builder->claims, *end = claims;
    for (uint32_t slot = 0; slot < world->strains.awake.count; ++slot) {
        const Link *link = &builder->joint_links[slot];
        uint32_t assembly = builder->numbers[joint_link_slot(link)];
        if (link->bucket != DIRECT_BUCKET && (strains[slot].articulated || builder->assemblies[assembly].direct))
            *end++ = joint_claim(world, slot, assembly);
    }
    sort_items(claims, end, (size_t)(end - claims), sizeof *claims, claim_before);
    for (uint32_t count; claims < end; claims += count) {
        uint32_t island = builder->assemblies[claims->owner].island;
        count = run_length(claims, end);
        if (!add_cluster(world, builder, claims, count, island))
            add_cluster(world, builder, claims, cut_loops(builder, claims, count), island);
    }
}

static Batch *batch_of(const Schedule *schedule, const Cluster *cluster) {
    return &schedule->batches[schedule->islands[cluster->island].batch];
}

void group_clusters(const Builder *builder) {
    const Schedule *schedule = builder->schedule;
    const Cluster *end = builder->clusters + schedule->cluster_count;
    for (const Cluster *cluster = builder->clusters; cluster < end; ++cluster)
        ++batch_of(schedule, cluster)->cluster_count;
    uint32_t first = 0;
    for (Batch *batch = schedule->batches; batch < schedule->batches + schedule->batch_count; ++batch) {
        batch->first_cluster = first;
        first += batch->cluster_count;
        batch->cluster_count = batch->bond_count = 0;
    }
    for (const Cluster *cluster = builder->clusters; cluster < end; ++cluster) {
        Batch *batch = batch_of(schedule, cluster);
        Cluster *placed = &schedule->clusters[batch->first_cluster + batch->cluster_count++];
        *placed = *cluster;
        placed->place = batch->bond_count;
        batch->bond_count += cluster->bond_count;
        batch->direct_joints += cluster->joint_count;
    }
}

void enter_bonds(const World *world, const Builder *builder) {
    const Schedule *schedule = builder->schedule;
    for (const Cluster *cluster = schedule->clusters; cluster < schedule->clusters + schedule->cluster_count;
         ++cluster) {
        Bond *bonds = schedule->bonds + cluster->first_bond;
        Fellow *members = schedule->members + MEMBERS_PER_BOND * (size_t)cluster->first_bond;
        for (uint32_t i = 0; i < cluster->member_count; ++i)
            members[i].row = builder->numbers[members[i].row];
        for (uint32_t i = 0; i < cluster->joint_count; ++i)
            bonds[i].entry = joint_entry(world, builder, batch_of(schedule, cluster), bonds[i].entry.slot);
        for (Bond *bond = bonds + cluster->joint_count; bond < bonds + cluster->bond_count; ++bond) {
            bond->entry.a =
                bond->members[0] == NONE ? builder->links[bond->entry.slot].a : members[bond->members[0]].row;
            bond->entry.b = members[bond->members[1]].row;
        }
    }
}
