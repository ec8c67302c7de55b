// Builds the schedule by union-find and counting sorts. Beyond each island's own effort, it decides where and when work
// runs, and never a result: islands do not affect each other, and neither do the contacts of one colour.
#include "world/solver/schedule.h"

#include "base/sort.h"
#include "world/pairs/pair.h"
#include "world/solver/builder.h"
#include "world/solver/direct/ordering.h"
#include "world/systems/prop.h"

// Within a group, contacts go by their number of points, so that few blocks compute points that most lanes lack.
enum {
    BUCKETS = MAX_GROUPS * MAX_POINTS,
    MOVING_SERIAL_GROUP = FIRST_FIXED_COLOUR,
    FIXED_SERIAL_GROUP = MAX_GROUPS - 1
};

// A large batch's bodies are in regions of at most this many, the same number for each member of its team. Each group
// takes its contacts region by region, so the velocities that are being worked on stay in one core's cache.
enum { REGION_BODIES = 1024 };

enum { KINEMATIC_GRADE = LEVEL_COUNT, ROWS_PER_WORKER = 2048, ROW_CHUNK = 512, ROWS_AHEAD = 8 };

typedef struct KeyedEntry {
    PairKey key;
    uint32_t ordinal;
    Entry entry;
} KeyedEntry;

// With `base` NULL this only adds up the size.
static size_t lay_out(const World *world, Builder *builder, uint8_t *base, uint32_t bodies, uint32_t contacts,
                      uint32_t joints) {
    uint32_t island_bonds = most_bonds(world, contacts, joints);
    uint64_t bonds = island_bonds ? (uint64_t)contacts + joints : 0;
    uint64_t batches = ((uint64_t)bodies + contacts + joints) / BATCH_WEIGHT + bonds / BATCH_BONDS + 1 + LEVEL_COUNT;
    uint64_t regions = batches + bodies / REGION_BODIES + ((uint64_t)bodies + contacts + joints) / WEIGHT_PER_MEMBER;
    Carver carver = {base, 0};
    Schedule schedule = {0};
    builder->schedule = carve(&carver, 1, sizeof(Schedule));
    schedule.islands = carve(&carver, bodies, sizeof(Island));
    schedule.batches = carve(&carver, batches, sizeof(Batch));
    schedule.groups = carve(&carver, batches * MAX_GROUPS, sizeof(Group));
    schedule.entries = carve(&carver, contacts, sizeof(Entry));
    schedule.joint_groups = carve(&carver, joints, sizeof(Group));
    schedule.joint_entries = carve(&carver, joints, sizeof(Entry));
    schedule.clusters = carve(&carver, bodies, sizeof(Cluster));
    schedule.bonds = carve(&carver, bonds, sizeof(Bond));
    schedule.members = carve(&carver, MEMBERS_PER_BOND * bonds, sizeof(Fellow));
    schedule.edges = carve(&carver, EDGES_PER_BOND * bonds, sizeof(uint32_t));
    schedule.anchors = carve(&carver, joints, sizeof(uint32_t));
    schedule.slots = carve(&carver, bodies, sizeof(uint32_t));
    schedule.spare = builder->roots = carve(&carver, bodies, sizeof(uint32_t));
    schedule.rows = builder->numbers = carve(&carver, bodies, sizeof(uint32_t));
    schedule.batches_of = carve(&carver, bodies, sizeof(uint32_t));
    builder->regions = carve(&carver, bodies, sizeof(uint32_t));
    builder->links = carve(&carver, contacts, sizeof(Link));
    builder->joint_links = carve(&carver, joints, sizeof(Link));
    builder->buckets = carve(&carver, regions * uint_max(BUCKETS, MAX_JOINT_GROUPS), sizeof(uint32_t));
    builder->kin = carve(&carver, bodies, sizeof(uint32_t));
    builder->members = carve(&carver, bodies, sizeof(uint32_t));
    builder->assemblies = carve(&carver, joints, sizeof(Assembly));
    builder->spreads = carve(&carver, bodies, sizeof(Spread));
    builder->claims = carve(&carver, 2 * (bonds + joints), sizeof(Claim));
    builder->clusters = carve(&carver, bodies, sizeof(Cluster));
    builder->ordering_space = carve(&carver, island_bonds, ordering_bytes);
    builder->bond_count = builder->group_count = 0;
    if (base)
        *builder->schedule = schedule;
    return carver_size(&carver);
}

cn_status schedule_reserve(World *world, uint32_t body_count, uint32_t contact_count) {
    Builder builder;
    size_t size = lay_out(world, &builder, NULL, body_count, contact_count, shelf_size(&world->strains));
    world->schedule_is_current &= size <= world->scratch[SCRATCH_SCHEDULE].size;
    TRY(world_reserve_scratch(world, SCRATCH_SCHEDULE, size, 1));
    return world_reserve_scratch(world, SCRATCH_SORT, 2 * (size_t)contact_count, sizeof(KeyedEntry));
}

static uint32_t group_of(const Contact *contact) {
    if (contact->colour == NO_COLOUR)
        return contact->fixed ? FIXED_SERIAL_GROUP : MOVING_SERIAL_GROUP;
    return contact->colour + contact->fixed;
}

static bool link_is_fixed(const Link *link) { return link->bucket / MAX_POINTS > MOVING_SERIAL_GROUP; }

typedef struct Survey {
    const World *world;
    const Builder *builder;
} Survey;

// Packs what the passes need of the bodies, and after them of the contacts. Their rows are large, and may be in any
// core's cache, so this is most of the work and threads share it.
static void survey_rows(const void *context, uint32_t first, uint32_t end, uint32_t worker) {
    (void)worker;
    const World *world = ((const Survey *)context)->world;
    const Builder builder = *((const Survey *)context)->builder;
    const Shelf motions = world->motions;
    const uint32_t body_count = motions.awake.count, split = uint_min(uint_max(first, body_count), end);
    for (uint32_t slot = first; slot < split; ++slot) {
        const Motion *motion = (const Motion *)motions.awake.rows + slot;
        builder.regions[slot] = motion->kind == CN_KINEMATIC ? KINEMATIC_GRADE : grade_of(motion->watch.need);
    }
    for (uint32_t slot = split - body_count; slot + body_count < end; ++slot) {
        const Contact *contact = (const Contact *)world->contacts.awake.rows + slot;
        if (slot + body_count + ROWS_AHEAD < end)
            prefetch(contact + ROWS_AHEAD, offsetof(Contact, points));
        builder.links[slot] = (Link){contact->fixed ? contact->body_a : shelf_slot(&motions, contact->body_a),
                                     shelf_slot(&motions, contact->body_b),
                                     group_of(contact) * MAX_POINTS + (uint32_t)contact->face.point_count - 1};
    }
}

// Unites the bodies of each contact, and counts in `numbers` those of which each body is b.
static void link_contacts(World *world, const Builder *builder) {
    const uint32_t body_count = world->motions.awake.count, count = world->contacts.awake.count;
    workers_for(&world->workers, (body_count + count) / ROWS_PER_WORKER, body_count + count, ROW_CHUNK, survey_rows,
                &(Survey){world, builder});
    uint32_t *roots = builder->roots, *counts = builder->numbers;
    for (uint32_t slot = 0; slot < body_count; ++slot)
        roots[slot] = slot, counts[slot] = 0;
    for (const Link *link = builder->links, *end = link + count; link < end; ++link) {
        if (!link_is_fixed(link))
            unite(roots, link->a, link->b);
        ++counts[link->b];
    }
}

static void link_props(const World *world, const Builder *builder) {
    for (uint32_t slot = 0; world->state->joining_prop_count > 0 && slot < world->motions.awake.count; ++slot) {
        const Motion *motion = table_read(&world->motions.awake, slot);
        FOR_EACH_PROP_END(end, world, motion->id) {
            if (end % 2 == 0 && prop_read(world, end / 2)->joins)
                unite(builder->roots, slot, shelf_slot(&world->motions, prop_partner(world, end)));
        }
    }
}

// A parent is always a lower slot, so one pass upwards turns parents into island numbers.
static void find_islands(World *world, Builder *builder) {
    link_contacts(world, builder);
    link_joints(world, builder);
    link_props(world, builder);
    const uint32_t body_count = world->motions.awake.count, *contact_counts = builder->numbers;
    Island *islands = builder->schedule->islands;
    uint32_t *roots = builder->roots, island_count = 0;
    builder->bodies_want_more = false;
    for (uint32_t slot = 0; slot < body_count; ++slot) {
        uint32_t parent = roots[slot], island = roots[slot] = parent == slot ? island_count++ : roots[parent];
        uint32_t grade = builder->regions[slot];
        if (parent == slot)
            islands[island] = (Island){.kinematic = grade == KINEMATIC_GRADE};
        ++islands[island].body_count;
        islands[island].contact_count += contact_counts[slot];
        if (grade > 0 && grade != KINEMATIC_GRADE) {
            islands[island].grade = (uint8_t)uint_max(islands[island].grade, grade);
            builder->bodies_want_more = true;
        }
    }
    builder->schedule->island_count = island_count;
    for (uint32_t i = 0; i < world->strains.awake.count; ++i)
        ++islands[roots[joint_link_slot(&builder->joint_links[i])]].joint_count;
}

static uint32_t add_batch(Schedule *schedule, BatchKind kind, const Island *first) {
    schedule->batches[schedule->batch_count] =
        (Batch){.kind = kind, .level = first->level, .spent = kind == BATCH_LARGE && first->spent};
    schedule->kinematic_batch_count += kind == BATCH_KINEMATIC;
    return schedule->batch_count++;
}

static void divide_batches(const World *world, Builder *builder) {
    const Schedule *schedule = builder->schedule;
    uint32_t body = 0, region = 0;
    for (Batch *batch = schedule->batches; batch < schedule->batches + schedule->batch_count; ++batch) {
        uint32_t members = batch->kind == BATCH_LARGE ? team_size(world, batch) : 1;
        batch->first_body = body;
        batch->first_region = region;
        batch->region_count = round_up((batch->body_count + REGION_BODIES - 1) / REGION_BODIES, members);
        body += batch->body_count;
        region += batch->region_count;
    }
    builder->region_count = region;
}

// A batch has one level, so each level has a small batch open, and kinematic bodies have another.
static void pack_batches(const World *world, Builder *builder) {
    Schedule *schedule = builder->schedule;
    Island *islands_end = schedule->islands + schedule->island_count;
    uint32_t open_batches[KINEMATIC_GRADE + 1];
    memset(open_batches, 0xff, sizeof open_batches);
    for (Island *island = schedule->islands; island < islands_end; ++island) {
        uint32_t *open = &open_batches[island->kinematic ? KINEMATIC_GRADE : island->level];
        if (island_weight(island) >= LARGE_WEIGHT)
            island->batch = add_batch(schedule, BATCH_LARGE, island);
        else if (*open == NONE)
            island->batch = *open = add_batch(schedule, island->kinematic ? BATCH_KINEMATIC : BATCH_SMALL, island);
        else
            island->batch = *open;
        schedule->kinematic_count += island->kinematic;
        Batch *batch = &schedule->batches[island->batch];
        island->first_body = batch->body_count;
        batch->body_count += island->body_count;
        batch->contact_count += island->contact_count;
        batch->joint_count += island->joint_count;
        batch->bond_count += island->bond_count;
        if (island->batch == *open && (batch_weight(batch) >= BATCH_WEIGHT || batch->bond_count >= BATCH_BONDS))
            *open = NONE;
    }
    divide_batches(world, builder);
    for (Island *island = schedule->islands; island < islands_end; ++island) {
        island->first_body += schedule->batches[island->batch].first_body;
        island->body_count = 0;
    }
}

static void number_bodies(const Builder *builder, uint32_t count) {
    const Schedule schedule = *builder->schedule;
    uint32_t *roots = builder->roots, *numbers = builder->numbers;
    for (uint32_t slot = 0; slot < count; ++slot) {
        Island *island = &schedule.islands[roots[slot]];
        const Batch *batch = &schedule.batches[island->batch];
        uint32_t place = island->first_body + island->body_count++, number = place - batch->first_body;
        schedule.slots[place] = slot;
        numbers[slot] = number;
        roots[slot] = schedule.batches_of[slot] = island->batch;
        builder->regions[slot] = batch->first_region;
        if (batch->region_count > 1)
            builder->regions[slot] += number / (batch->body_count / batch->region_count + 1);
    }
}

// Turns the counts of one group's buckets into where each starts, and returns their sum. Every other region goes from
// the most points to the fewest, so that the block which it shares with the last is of one kind.
static uint32_t place_buckets(uint32_t *buckets, uint32_t region_count, uint32_t first_entry) {
    uint32_t entry = first_entry;
    for (uint32_t region = 0; region < region_count; ++region, buckets += BUCKETS) {
        for (uint32_t i = 0; i < MAX_POINTS; ++i) {
            uint32_t *bucket = &buckets[region % 2 ? MAX_POINTS - 1 - i : i], count = *bucket;
            *bucket = entry;
            entry += count;
        }
    }
    return entry - first_entry;
}

static void form_groups(Builder *builder) {
    Schedule *schedule = builder->schedule;
    uint32_t entry = 0;
    for (Batch *batch = schedule->batches; batch < schedule->batches + schedule->batch_count; ++batch) {
        uint32_t *buckets = builder->buckets + (size_t)batch->first_region * BUCKETS;
        uint32_t last_entry = entry + batch->contact_count - (batch->bond_count - batch->direct_joints);
        batch->first_group = builder->group_count;
        for (uint32_t index = 0; entry < last_entry; ++index, buckets += MAX_POINTS) {
            Group group = {entry, place_buckets(buckets, batch->region_count, entry), index > MOVING_SERIAL_GROUP,
                           index == MOVING_SERIAL_GROUP || index == FIXED_SERIAL_GROUP, .family = 0};
            if (group.count > 0)
                schedule->groups[builder->group_count++] = group;
            entry += group.count;
        }
        batch->group_count = builder->group_count - batch->first_group;
    }
}

static bool keyed_entry_before(const void *first, const void *second) {
    const KeyedEntry *a = first, *b = second;
    int order = pair_key_compare(&a->key, &b->key);
    return order != 0 ? order < 0 : a->ordinal < b->ordinal;
}

static void sort_by_key(World *world, Entry *entries, uint32_t count) {
    KeyedEntry *keyed = world->scratch[SCRATCH_SORT].data;
    for (uint32_t i = 0; i < count; ++i) {
        const Contact *contact = table_read(&world->contacts.awake, entries[i].slot);
        keyed[i] = (KeyedEntry){pair_key(world, pair_read(world, contact->pair)), contact->ordinal, entries[i]};
    }
    sort_items(keyed, keyed + count, count, sizeof *keyed, keyed_entry_before);
    for (uint32_t i = 0; i < count; ++i)
        entries[i] = keyed[i].entry;
}

static void group_contacts(World *world, Builder *builder) {
    Schedule *schedule = builder->schedule;
    const uint32_t count = world->contacts.awake.count, *regions = builder->regions;
    const Link *links = builder->links;
    uint32_t *buckets = builder->buckets, *numbers = builder->numbers;
    Entry *entries = schedule->entries;
    memset(buckets, 0, (size_t)builder->region_count * BUCKETS * sizeof(uint32_t));
    for (const Link *link = links; link < links + count; ++link)
        if (link->bucket != DIRECT_BUCKET)
            ++buckets[regions[link->b] * BUCKETS + link->bucket];
    form_groups(builder);
    for (uint32_t i = 0; i < count; ++i) {
        const Link link = links[i];
        if (link.bucket != DIRECT_BUCKET)
            entries[buckets[regions[link.b] * BUCKETS + link.bucket]++] =
                (Entry){i, link_is_fixed(&link) ? link.a : numbers[link.a], numbers[link.b]};
    }
    for (const Group *group = schedule->groups; group < schedule->groups + builder->group_count; ++group) {
        if (group->serial) {
            sort_by_key(world, schedule->entries + group->first_entry, group->count);
            // Any refresh of a pair can change its contacts' ordinals.
            world->schedule_is_current = false;
        }
    }
}

void schedule_solver(Step *step) {
    World *world = step->world;
    if (!world->schedule_is_current) {
        Builder builder;
        lay_out(world, &builder, world->scratch[SCRATCH_SCHEDULE].data, world->motions.awake.count,
                world->contacts.awake.count, world->strains.awake.count);
        find_islands(world, &builder);
        choose_effort(step, &builder);
        pack_batches(world, &builder);
        number_bodies(&builder, world->motions.awake.count);
        world->schedule_is_current = !builder.has_blows;
        group_clusters(&builder);
        group_contacts(world, &builder);
        group_joints(world, &builder);
        enter_bonds(world, &builder);
    }
    const Schedule *schedule = world->scratch[SCRATCH_SCHEDULE].data;
    step->profile.islands = schedule->island_count - schedule->kinematic_count;
    step->profile.batches = schedule->batch_count - schedule->kinematic_batch_count;
    step->profile.solved_contacts = world->contacts.awake.count;
    step->profile.solved_joints = world->strains.awake.count;
}
