// Edits trees in place in the manner of Guttman's R-tree, and rebuilds those that the edits have worn.
#include "geometry/forest.h"

// A tree is rebuilt when its wear reaches this much for each item, which spreads the cost over as many changes.
enum { WEAR_PER_ITEM = 4, WEAR_OF_INSERT = 8, WEAR_OF_REMOVE = 4, WEAR_OF_ESCAPE = 1 };

static const TreeNode *read_node(const Forest *forest, uint32_t index) { return &forest_nodes(forest)[index]; }
static TreeNode *write_node(Forest *forest, uint32_t index) { return table_write(&forest->nodes, index); }
static uint32_t read_leaf(const Forest *forest, uint32_t item) { return ((const uint32_t *)forest->leaves.rows)[item]; }

static void add_wear(Tree *tree, uint32_t wear) { tree->wear += uint_min(wear, UINT32_MAX - tree->wear); }

bool forest_reserve(Memory *memory, Forest *forest, uint32_t item_limit) {
    return item_limit <= UINT32_MAX / TREE_WIDTH && table_reserve(memory, &forest->nodes, item_limit) &&
           table_reserve(memory, &forest->leaves, item_limit);
}

static uint32_t take_node(Forest *forest) {
    uint32_t index = pool_take(&forest->nodes);
    tree_node_init(write_node(forest, index), NONE, 0);
    return index;
}

// Tells an item or a node where its entry is.
static void link_entry(Forest *forest, uint32_t entry, uint32_t index, uint32_t slot) {
    if (entry & TREE_ITEM) {
        *(uint32_t *)table_write(&forest->leaves, entry & ~TREE_ITEM) = index * TREE_WIDTH + slot;
    } else {
        TreeNode *child = write_node(forest, entry);
        child->parent = index;
        child->slot = slot;
    }
}

static void set_entry(Forest *forest, uint32_t index, uint32_t slot, uint32_t entry, Bounds bounds) {
    TreeNode *node = write_node(forest, index);
    node->entries[slot] = entry;
    tree_set_entry_bounds(node, slot, bounds);
    link_entry(forest, entry, index, slot);
}

static void append_entry(Forest *forest, uint32_t index, uint32_t entry, Bounds bounds) {
    set_entry(forest, index, write_node(forest, index)->count++, entry, bounds);
}

// What a node's parent holds as its bounds.
static Bounds bounds_in_parent(const Forest *forest, const TreeNode *node) {
    return tree_entry_bounds(read_node(forest, node->parent), node->slot);
}

// Makes the ancestors of a node hold `bounds`, which is inside one of its entries. An entry that has to change is
// fitted afresh and not just grown, so that it follows its items and leaves no trail.
static void enclose(Forest *forest, const TreeNode *node, Bounds bounds) {
    while (node->parent != NONE && bounds_room(bounds_in_parent(forest, node), bounds) < 0) {
        TreeNode *parent = write_node(forest, node->parent);
        bounds = tree_node_bounds(node);
        tree_set_entry_bounds(parent, node->slot, bounds);
        node = parent;
    }
}

// Tightens the ancestors of a node that has lost an entry.
static void shrink(Forest *forest, const TreeNode *node) {
    while (node->parent != NONE) {
        Bounds bounds = tree_node_bounds(node);
        if (bounds_room(bounds, bounds_in_parent(forest, node)) >= 0)
            return;
        TreeNode *parent = write_node(forest, node->parent);
        tree_set_entry_bounds(parent, node->slot, bounds);
        node = parent;
    }
}

// The entry that grows least by taking in `bounds`. Its own size counts a little too, or an entry as large as a floor
// would attract everything, since it never has to grow.
static uint32_t nearest_slot(const TreeNode *node, Bounds bounds) {
    float costs[TREE_WIDTH];
    for (int first = 0; first < TREE_WIDTH; first += LANES) {
        WFloat cost = w_zero();
        for (int axis = 0; axis < DIMENSION; ++axis) {
            WFloat low = w_load(&node->low[axis][first]), high = w_load(&node->high[axis][first]);
            WFloat merged =
                w_max(high, w_splat(vec_axis(bounds.high, axis))) - w_min(low, w_splat(vec_axis(bounds.low, axis)));
            cost += merged - 0.875f * (high - low);
        }
        w_store(&costs[first], cost);
    }
    uint32_t nearest = 0;
    for (uint32_t slot = 1; slot < node->count; ++slot)
        nearest = costs[slot] < costs[nearest] ? slot : nearest;
    return nearest;
}

// Goes down until the nearest entry is an item, or a node that the new item would dwarf.
static uint32_t choose_node(const Forest *forest, uint32_t index, Bounds bounds) {
    for (;;) {
        const TreeNode *node = read_node(forest, index);
        uint32_t slot = nearest_slot(node, bounds);
        if (node->entries[slot] & TREE_ITEM || bounds_girth(bounds) > 2 * bounds_girth(tree_entry_bounds(node, slot)))
            return index;
        index = node->entries[slot];
    }
}

// Shares a full node's entries, and one more, with a new node, which it returns for the caller to give a parent.
static uint32_t split_node(Forest *forest, uint32_t index, uint32_t entry, Bounds bounds) {
    TreeNode *node = write_node(forest, index);
    TreeItem entries[TREE_WIDTH + 1] = {[TREE_WIDTH] = {bounds, entry}};
    for (uint32_t slot = 0; slot < TREE_WIDTH; ++slot)
        entries[slot] = (TreeItem){tree_entry_bounds(node, slot), node->entries[slot]};
    uint32_t kept = TREE_WIDTH / 2 + 1, sibling = take_node(forest);
    tree_divide(entries, TREE_WIDTH + 1, kept);
    tree_node_init(node, node->parent, node->slot);
    for (uint32_t i = 0; i <= TREE_WIDTH; ++i)
        append_entry(forest, i < kept ? index : sibling, entries[i].item, entries[i].bounds);
    return sibling;
}

// Puts a new root above the tree, which is the only way that it gets deeper.
static void raise_root(Forest *forest, Tree *tree) {
    uint32_t root = take_node(forest);
    if (tree->root != NONE)
        append_entry(forest, root, tree->root, tree_node_bounds(read_node(forest, tree->root)));
    tree->root = root;
    ++tree->depth;
}

// Adds an item to a node, and splits full nodes from there upwards.
static void add_item(Forest *forest, Tree *tree, uint32_t index, uint32_t item, Bounds bounds) {
    uint32_t entry = item | TREE_ITEM;
    const TreeNode *node = read_node(forest, index);
    while (node->count == TREE_WIDTH) {
        entry = split_node(forest, index, entry, bounds);
        bounds = tree_node_bounds(read_node(forest, entry));
        if (node->parent == NONE)
            raise_root(forest, tree);
        index = node->parent;
        tree_set_entry_bounds(write_node(forest, index), node->slot, tree_node_bounds(node));
        node = read_node(forest, index);
    }
    append_entry(forest, index, entry, bounds);
    enclose(forest, node, tree_node_bounds(node));
    ++tree->item_count;
}

// Moves the items one by one to a new tree, each beside the one before. All its items are then equally deep and its
// nodes half full or more, so it is shallow. That needs no memory, and so bounds the depth where a rebuild could not.
static void replant(Forest *forest, Tree *tree) {
    Tree fresh = {.root = NONE, .wear = UINT32_MAX};
    for (uint32_t previous = NONE; tree->root != NONE;) {
        const TreeNode *node = read_node(forest, tree->root);
        while (!(node->entries[0] & TREE_ITEM))
            node = read_node(forest, node->entries[0]);
        uint32_t item = node->entries[0] & ~TREE_ITEM;
        Bounds bounds = tree_entry_bounds(node, 0);
        forest_remove(forest, tree, item);
        if (previous == NONE)
            raise_root(forest, &fresh);
        add_item(forest, &fresh, previous == NONE ? fresh.root : read_leaf(forest, previous) / TREE_WIDTH, item,
                 bounds);
        previous = item;
    }
    *tree = fresh;
}

void forest_insert(Forest *forest, Tree *tree, uint32_t item, Bounds bounds) {
    while (forest->leaves.count <= item)
        *(uint32_t *)table_push(&forest->leaves) = NONE;
    if (tree->depth == TREE_MAX_DEPTH)
        replant(forest, tree);
    if (tree->root == NONE) {
        raise_root(forest, tree);
        add_item(forest, tree, tree->root, item, bounds);
    } else {
        add_item(forest, tree, choose_node(forest, tree->root, bounds), item, bounds);
    }
    add_wear(tree, WEAR_OF_INSERT);
}

// Puts a node's only entry in the node's place. A root keeps its last item.
static void collapse(Forest *forest, Tree *tree, uint32_t index) {
    const TreeNode *node = read_node(forest, index);
    uint32_t entry = node->entries[0];
    if (node->parent != NONE) {
        set_entry(forest, node->parent, node->slot, entry, tree_entry_bounds(node, 0));
        shrink(forest, read_node(forest, node->parent));
    } else if (entry & TREE_ITEM) {
        return;
    } else {
        link_entry(forest, entry, NONE, 0);
        tree->root = entry;
        --tree->depth;
    }
    pool_return(&forest->nodes, index);
}

void forest_remove(Forest *forest, Tree *tree, uint32_t item) {
    if (--tree->item_count == 0) {
        pool_return(&forest->nodes, tree->root);
        *tree = (Tree){.root = NONE};
        return;
    }
    uint32_t leaf = read_leaf(forest, item), index = leaf / TREE_WIDTH;
    TreeNode *node = write_node(forest, index);
    uint32_t last = --node->count;
    if (leaf % TREE_WIDTH != last)
        set_entry(forest, index, leaf % TREE_WIDTH, node->entries[last], tree_entry_bounds(node, last));
    tree_set_entry_bounds(node, last, bounds_empty());
    if (node->count == 1)
        collapse(forest, tree, index);
    else
        shrink(forest, node);
    add_wear(tree, WEAR_OF_REMOVE);
}

void forest_move(Forest *forest, Tree *tree, uint32_t item, Bounds bounds) {
    uint32_t leaf = read_leaf(forest, item);
    TreeNode *node = write_node(forest, leaf / TREE_WIDTH);
    tree_set_entry_bounds(node, leaf % TREE_WIDTH, bounds);
    if (node->parent == NONE)
        return;
    Bounds group = bounds_in_parent(forest, node);
    if (bounds_room(group, bounds) >= 0)
        return;
    if (bounds_overlap(group, bounds)) {
        enclose(forest, node, bounds);
        add_wear(tree, WEAR_OF_ESCAPE);
    } else {
        forest_remove(forest, tree, item);
        forest_insert(forest, tree, item, bounds);
    }
}

// Lists a tree's items and its nodes, and returns the number of nodes.
static uint32_t list_tree(const Forest *forest, uint32_t root, TreeItem *items, uint32_t *places) {
    uint32_t place_count = 1;
    places[0] = root;
    for (uint32_t next = 0; next < place_count; ++next) {
        const TreeNode *node = read_node(forest, places[next]);
        for (uint32_t slot = 0; slot < node->count; ++slot) {
            if (node->entries[slot] & TREE_ITEM)
                *items++ = (TreeItem){tree_entry_bounds(node, slot), node->entries[slot] & ~TREE_ITEM};
            else
                places[place_count++] = node->entries[slot];
        }
    }
    return place_count;
}

// Tells the items below a newly built node where they are, and returns its depth.
static uint32_t link_items(Forest *forest, uint32_t index) {
    const TreeNode *node = read_node(forest, index);
    uint32_t depth = 0;
    for (uint32_t slot = 0; slot < node->count; ++slot) {
        if (node->entries[slot] & TREE_ITEM)
            link_entry(forest, node->entries[slot], index, slot);
        else
            depth = uint_max(depth, link_items(forest, node->entries[slot]));
    }
    return depth + 1;
}

void forest_maintain(Forest *forest, Tree *tree, Memory *memory, Buffer *scratch) {
    // The scratch is reserved whatever the wear, so that it grows with the tree and not at some later step.
    if (tree->item_count <= TREE_WIDTH ||
        !buffer_reserve(memory, scratch, tree->item_count, sizeof(TreeItem) + sizeof(uint32_t)) ||
        tree->wear / WEAR_PER_ITEM < tree->item_count)
        return;
    TreeItem *items = scratch->data;
    uint32_t *places = (uint32_t *)(items + tree->item_count);
    uint32_t old_count = list_tree(forest, tree->root, items, places), new_count = tree_node_count(tree->item_count);
    // No tree has fewer nodes than a built one, so the old nodes are enough.
    for (uint32_t i = 0; i < new_count; ++i)
        write_node(forest, places[i]);
    for (uint32_t i = new_count; i < old_count; ++i)
        pool_return(&forest->nodes, places[i]);
    tree->root = tree_build(items, tree->item_count, (TreeNode *)forest->nodes.rows, places);
    tree->depth = link_items(forest, tree->root);
    tree->wear = 0;
}
