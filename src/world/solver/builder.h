// What the passes that build a schedule share.
#pragma once

#include "world/solver/schedule.h"

// What the passes need of a contact or a joint, packed.
typedef struct Link {
    uint32_t a, b; // Awake slots. A fixed contact's `a` is the body's id, and a joint's fixed end is NONE.
    uint32_t bucket;
} Link;

// The bucket of a contact or a joint that is solved directly.
#define DIRECT_BUCKET NONE

// Dynamic bodies that joints connect.
typedef struct Assembly {
    uint64_t key; // The least of its joints'.
    uint32_t island;
    uint32_t cost; // How many of its joints are not in articulations.
    uint8_t grade;
    bool direct;
} Assembly;

// A contact or a joint that may be solved directly. Those of one owner are in order of rank, and then of key.
typedef struct Claim {
    uint64_t key;
    uint32_t owner, rank, slot;
} Claim;

// The lightest and the heaviest of an island's bodies, by their inverse masses.
typedef struct Spread {
    float least, greatest;
} Spread;

typedef struct Builder {
    Schedule *schedule;
    Link *links, *joint_links;
    uint32_t *roots;   // For each slot: its parent, then its island, and last its batch.
    uint32_t *numbers; // For each slot: a count of contacts, and then its number within its batch.
    uint32_t *regions; // For each slot: first its grade, or KINEMATIC_GRADE.
    uint32_t *buckets;
    uint32_t region_count, group_count;
    bool joints_want_more; // Whether any has a need, or is in an articulation.
    bool bodies_want_more;
    bool has_blows;    // Whether an island is struck. The schedule is then for this step alone.
    uint32_t *kin;     // For each slot: its parent among what joints connect.
    uint32_t *members; // For each slot: its number in its cluster.
    Assembly *assemblies;
    Spread *spreads;   // For each island.
    Claim *claims;     // With as many again, for sorting.
    Cluster *clusters; // In the order that they were found.
    uint32_t bond_count;
    void *ordering_space;
} Builder;

// Rem's algorithm: climbs from both slots at once, splicing as it goes, and stops as soon as their paths meet.
static inline void unite(uint32_t *roots, uint32_t a, uint32_t b) {
    while (roots[a] != roots[b]) {
        uint32_t parent_a = roots[a], parent_b = roots[b], high = parent_a > parent_b ? a : b;
        b = parent_a > parent_b ? b : a;
        a = uint_max(parent_a, parent_b);
        roots[high] = uint_min(parent_a, parent_b);
    }
}

// The slot of one of a joint's dynamic ends.
static inline uint32_t joint_link_slot(const Link *link) { return uint_min(link->a, link->b); }

// The first gives colours to the awake joints that lack them, and unites their islands.
void link_joints(World *world, Builder *builder) PER_DIMENSION(link_joints);
void group_joints(World *world, Builder *builder) PER_DIMENSION(group_joints);

// Decides each island's level, and which joints are solved directly.
void choose_effort(const Step *step, Builder *builder) PER_DIMENSION(choose_effort);

// The first makes a cluster of each island that is marked whole, and unmarks those that are too tangled. The second
// makes them of the other joints that are in articulations or in direct assemblies; `numbers` has each slot's assembly.
void cluster_islands(const World *world, Builder *builder) PER_DIMENSION(cluster_islands);
void cluster_assemblies(const World *world, Builder *builder) PER_DIMENSION(cluster_assemblies);

// Gives the clusters to their batches; and then, once those have room for anchors, gives the bonds their rows.
void group_clusters(const Builder *builder) PER_DIMENSION(group_clusters);
void enter_bonds(const World *world, const Builder *builder) PER_DIMENSION(enter_bonds);
Entry joint_entry(const World *world, const Builder *builder, Batch *batch, uint32_t slot) PER_DIMENSION(joint_entry);
