// Builds the flights' tree, and widens it as they turn.
#include "world/sweeps/airspace.h"

#include "world/sweeps/course.h"

static size_t lay_out(uint8_t *base, uint32_t count, TreeItem **items, TreeNode **nodes) {
    Carver carver = {base, 0};
    *items = carve(&carver, count, sizeof(TreeItem));
    *nodes = carve(&carver, tree_node_count(count), sizeof(TreeNode));
    return carver_size(&carver);
}

cn_status airspace_reserve(World *world) {
    return world_reserve_scratch(world, SCRATCH_FLIGHT_TREE,
                                 lay_out(NULL, world->bodies.count, &(TreeItem *){0}, &(TreeNode *){0}), 1);
}

static Bounds flight_bounds(const Step *step, const Flight *flight, float from) {
    Bounds bounds = bounds_empty();
    FOR_EACH_COLLIDER(collider, step->world, flight->body) {
        bounds = bounds_merge(bounds, course_bounds(step, flight, collider, from));
    }
    return bounds;
}

Airspace airspace_build(Step *step) {
    Airspace airspace = {.root = NONE, .first_added = step->flight_count};
    TreeItem *items;
    uint32_t count = 0;
    lay_out(step->world->scratch[SCRATCH_FLIGHT_TREE].data, step->flight_count, &items, &airspace.nodes);
    for (uint32_t row = 0; row < step->flight_count; ++row) {
        Bounds bounds = flight_bounds(step, flight_row(step, row), 0);
        if (bounds_overlap(bounds, bounds))
            items[count++] = (TreeItem){bounds, row};
    }
    if (count == 0)
        return airspace;
    airspace.root = tree_build(items, count, airspace.nodes, NULL);
    for (uint32_t index = 0, node_count = tree_node_count(count); index < node_count; ++index) {
        const TreeNode *node = &airspace.nodes[index];
        for (uint32_t slot = 0; slot < node->count; ++slot)
            if (node->entries[slot] & TREE_ITEM)
                flight_row(step, node->entries[slot] & ~TREE_ITEM)->leaf = index * TREE_WIDTH + slot;
    }
    return airspace;
}

void airspace_follow(Airspace *airspace, const Step *step, Flight *flight, float from) {
    airspace->has_changed = true;
    flight->bounds = flight_bounds(step, flight, from);
    uint32_t index = flight->leaf == NONE ? NONE : flight->leaf / TREE_WIDTH, slot = flight->leaf % TREE_WIDTH;
    while (index != NONE) {
        TreeNode *node = &airspace->nodes[index];
        tree_set_entry_bounds(node, slot, bounds_merge(tree_entry_bounds(node, slot), flight->bounds));
        index = node->parent, slot = node->slot;
    }
}
