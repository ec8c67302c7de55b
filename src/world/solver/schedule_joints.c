// Puts the awake joints in the schedule, by colour and then by family.
#include "world/joints/links.h"
#include "world/solver/builder.h"

// Colours are first come, first served, so they are given in key order. A joint that finds none tries again with each
// schedule; it can only succeed after another has gone, and that always brings a new one.
static void colour_joints(World *world) {
    const Strain *strains = (const Strain *)world->strains.awake.rows;
    KeyedJoint *list = world->scratch[SCRATCH_JOINTS].data;
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < world->strains.awake.count; ++slot)
        if (strains[slot].colour == NO_JOINT_COLOUR)
            list[count++] = (KeyedJoint){strains[slot].key, strains[slot].id};
    joints_sort(world, count);
    for (uint32_t i = 0; i < count; ++i) {
        uint32_t open = joint_open_colours(world, strain_read(world, list[i].id));
        if (open)
            joint_take_colour(world, list[i].id, (uint32_t)__builtin_ctz(open));
    }
}

void link_joints(World *world, Builder *builder) {
    colour_joints(world);
    builder->joints_want_more = false;
    const Strain *strain = (const Strain *)world->strains.awake.rows;
    for (Link *link = builder->joint_links; link < builder->joint_links + world->strains.awake.count;
         ++link, ++strain) {
        *link = (Link){strain->fixed[0] ? NONE : shelf_slot(&world->motions, strain->bodies[0]),
                       strain->fixed[1] ? NONE : shelf_slot(&world->motions, strain->bodies[1]),
                       strain->colour * (uint32_t)FAMILY_COUNT + strain->family};
        if (link->a != NONE && link->b != NONE)
            unite(builder->roots, link->a, link->b);
        builder->joints_want_more |= strain->articulated | (strain->carry.need > 1);
    }
}

// Turns the buckets' counts into where each starts. A joint has at most one fixed end, so a batch needs no more anchors
// than it has joints.
static void form_groups(Builder *builder) {
    Schedule *schedule = builder->schedule;
    uint32_t entry = 0, anchor = 0, group_count = 0, *bucket = builder->buckets;
    for (Batch *batch = schedule->batches; batch < schedule->batches + schedule->batch_count; ++batch) {
        uint32_t last_entry = entry + batch->joint_count - batch->direct_joints;
        batch->first_joint_group = group_count;
        batch->first_anchor = anchor;
        anchor += batch->joint_count;
        for (uint32_t index = 0; entry < last_entry; ++index) {
            uint32_t count = bucket[index];
            if (count > 0)
                schedule->joint_groups[group_count++] = (Group){
                    entry, count, .serial = index / FAMILY_COUNT == NO_JOINT_COLOUR, .family = index % FAMILY_COUNT};
            bucket[index] = entry;
            entry += count;
        }
        batch->joint_group_count = group_count - batch->first_joint_group;
        bucket += MAX_JOINT_GROUPS;
    }
}

// Each fixed end gets a row of its own after the batch's bodies, so the kernels treat all ends alike.
static uint32_t row_of_end(const Builder *builder, Batch *batch, uint32_t slot, uint32_t body) {
    if (slot != NONE)
        return builder->numbers[slot];
    builder->schedule->anchors[batch->first_anchor + batch->anchor_count] = body;
    return batch->body_count + batch->anchor_count++;
}

Entry joint_entry(const World *world, const Builder *builder, Batch *batch, uint32_t slot) {
    const Link *link = &builder->joint_links[slot];
    const Strain *strain = table_read(&world->strains.awake, slot);
    uint32_t a = row_of_end(builder, batch, link->a, strain->bodies[0]);
    return (Entry){slot, a, row_of_end(builder, batch, link->b, strain->bodies[1])};
}

static void add_entry(const World *world, Builder *builder, uint32_t slot) {
    const Link *link = &builder->joint_links[slot];
    uint32_t index = builder->roots[joint_link_slot(link)];
    builder->schedule->joint_entries[builder->buckets[index * MAX_JOINT_GROUPS + link->bucket]++] =
        joint_entry(world, builder, &builder->schedule->batches[index], slot);
}

void group_joints(World *world, Builder *builder) {
    const uint32_t count = world->strains.awake.count;
    const Link *links = builder->joint_links;
    if (count == 0)
        return;
    memset(builder->buckets, 0, (size_t)builder->schedule->batch_count * MAX_JOINT_GROUPS * sizeof(uint32_t));
    for (uint32_t slot = 0; slot < count; ++slot)
        if (links[slot].bucket != DIRECT_BUCKET)
            ++builder->buckets[builder->roots[joint_link_slot(&links[slot])] * MAX_JOINT_GROUPS + links[slot].bucket];
    form_groups(builder);

    KeyedJoint *serial = world->scratch[SCRATCH_JOINTS].data;
    uint32_t serial_count = 0;
    for (uint32_t slot = 0; slot < count; ++slot) {
        if (links[slot].bucket / FAMILY_COUNT == NO_JOINT_COLOUR)
            serial[serial_count++] = (KeyedJoint){((const Strain *)table_read(&world->strains.awake, slot))->key, slot};
        else if (links[slot].bucket != DIRECT_BUCKET)
            add_entry(world, builder, slot);
    }
    joints_sort(world, serial_count);
    for (uint32_t i = 0; i < serial_count; ++i)
        add_entry(world, builder, serial[i].id);
}
