// Trees in cooked files, and with them all that a compound stores.
#include "world/saves/derived.h"

#include "geometry/compound_build.h"

// A built tree is about 10 deep at most, and a walk has room for TREE_MAX_DEPTH.
enum { MAX_STORED_DEPTH = TREE_MAX_DEPTH / 2 };

void write_tree(Writer *writer, const TreeNode *nodes, uint32_t index) {
    const TreeNode *node = &nodes[index];
    write_number(writer, node->count);
    for (const uint32_t *entry = node->entries; entry < node->entries + node->count; ++entry) {
        write_number(writer, *entry & TREE_ITEM ? (*entry & ~TREE_ITEM) + 1 : 0);
        if (!(*entry & TREE_ITEM))
            write_tree(writer, nodes, *entry);
    }
}

typedef struct TreeReading {
    Reader *reader;
    ItemClaim *claim;
    void *context;
    TreeNode *nodes;
    uint32_t node_count, node_room, item_count;
} TreeReading;

// Nodes are numbered as they are met, which is how they are built.
static bool read_node(TreeReading *tree, uint32_t parent, uint32_t parent_slot, uint32_t depth) {
    uint64_t count = read_number(tree->reader);
    if (count == 0 || count > TREE_WIDTH || depth == MAX_STORED_DEPTH || tree->node_count == tree->node_room)
        return false;
    uint32_t index = tree->node_count++;
    TreeNode *node = &tree->nodes[index];
    tree_node_init(node, parent, parent_slot);
    node->count = (uint32_t)count;
    for (uint32_t slot = 0; slot < count; ++slot) {
        uint64_t entry = read_number(tree->reader);
        Bounds bounds;
        node->entries[slot] = entry > 0 ? (uint32_t)(entry - 1) | TREE_ITEM : tree->node_count;
        if (entry > 0 ? !tree->claim(tree->context, entry - 1, &bounds) : !read_node(tree, index, slot, depth + 1))
            return false;
        tree->item_count += entry > 0;
        tree_set_entry_bounds(node, slot, entry > 0 ? bounds : tree_node_bounds(&tree->nodes[node->entries[slot]]));
    }
    return true;
}

bool read_tree(Reader *reader, uint32_t item_count, ItemClaim *claim, void *context, TreeNode *nodes) {
    TreeReading tree = {reader, claim, context, nodes, 0, tree_node_count(item_count), 0};
    return read_node(&tree, NONE, 0, 0) && tree.item_count == item_count;
}

void write_derived(Writer *writer, const Geometry *geometry) {
    const Compound *compound = as_compound(geometry);
    if (!compound) {
        write_derived_rest(writer, geometry);
        return;
    }
    size_t record = record_begin(writer, RECORD_DERIVED);
    write_tree(writer, compound->nodes, compound->root);
    record_end(writer, record);
}

typedef struct Children {
    TreeItem *items;
    uint32_t count;
} Children;

static bool claim_child(void *context, uint64_t child, Bounds *bounds) {
    const Children *children = context;
    if (child >= children->count || children->items[child].item == NONE)
        return false;
    children->items[child].item = NONE;
    *bounds = children->items[child].bounds;
    return true;
}

static cn_status plant_children(void *reader, TreeItem *items, uint32_t count, TreeNode *nodes, cn_error *error) {
    if (!read_tree(reader, count, claim_child, &(Children){items, count}, nodes))
        return FAIL_MALFORMED(error, "a compound's tree does not hold each of its children once");
    return CN_OK;
}

static cn_status make_from_derived(const Maker *maker, ShapeDefType type, const void *input, uint32_t count,
                                   Geometry **geometry) {
    if ((int)type != DEF_COMPOUND)
        return make_from_derived_rest(maker, type, input, count, geometry);
    return compound_make(input, count, &maker->memory->allocator, plant_children, maker->derived, geometry,
                         maker->error);
}

void use_derived(Maker *maker, Reader *record) {
    maker->derived = record;
    maker->make_from_derived = make_from_derived;
}
