// Builds a tree from the top down, with as few nodes as can hold its items.
#include "geometry/tree.h"

#include "base/hash.h"

// A node takes one entry and gives eight. So e entries with k full nodes below them hold e + 7k items, and dividing
// only at such counts leaves every node full but one.
enum { NODE_GAIN = TREE_WIDTH - 1 };

static uint32_t nodes_below(uint32_t entry_count, uint32_t item_count) {
    return (item_count - entry_count + NODE_GAIN - 1) / NODE_GAIN;
}

uint32_t tree_node_count(uint32_t item_count) { return item_count > 1 ? nodes_below(1, item_count) : 1; }

void tree_node_init(TreeNode *node, uint32_t parent, uint32_t slot) {
    memset(node, 0, sizeof *node);
    node->parent = parent;
    node->slot = slot;
    for (uint32_t i = 0; i < TREE_WIDTH; ++i)
        tree_set_entry_bounds(node, i, bounds_empty());
}

Bounds tree_node_bounds(const TreeNode *node) {
    Bounds bounds = tree_entry_bounds(node, 0);
    for (uint32_t slot = 1; slot < TREE_WIDTH; ++slot)
        bounds = bounds_merge(bounds, tree_entry_bounds(node, slot));
    return bounds;
}

// What items are ordered by. `axis` is one of the axes.
typedef float ItemKey(const TreeItem *item, int axis);

// Twice the centre, which orders the same.
static inline float by_centre(const TreeItem *item, int axis) {
    return ((const float *)&item->bounds.low)[axis] + ((const float *)&item->bounds.high)[axis];
}

static inline float largest_first(const TreeItem *item, int axis) {
    (void)axis;
    return -bounds_girth(item->bounds);
}

// Moves the items below the pivot, or not above it, to the front and counts them. This is Lomuto's partition with the
// swap made every time, since a branch on the comparison would be guessed wrong for half of the items.
ALWAYS_INLINE uint32_t partition(TreeItem *items, uint32_t count, ItemKey *key, int axis, float pivot, bool or_equal) {
    TreeItem *boundary = items;
    for (TreeItem *next = items; next < items + count; ++next) {
        TreeItem item = *next;
        bool is_before = or_equal ? !(key(next, axis) > pivot) : key(next, axis) < pivot;
        *next = *boundary;
        *boundary = item;
        boundary += is_before;
    }
    return (uint32_t)(boundary - items);
}

// The median of three items at hashed places, which no natural order of the input keeps in step with.
ALWAYS_INLINE float choose_pivot(const TreeItem *items, uint32_t count, ItemKey *key, int axis, uint64_t *seed) {
    float keys[3];
    for (int i = 0; i < 3; ++i) {
        *seed = hash_word(*seed, count);
        keys[i] = key(&items[(*seed >> 32) * count >> 32], axis);
    }
    return float_clamp(keys[0], float_min(keys[1], keys[2]), float_max(keys[1], keys[2]));
}

// Brings the `wanted` items with the least keys to the front: Hoare's quickselect.
ALWAYS_INLINE void select_least(TreeItem *items, uint32_t count, uint32_t wanted, ItemKey *key, int axis) {
    uint64_t seed = wanted;
    while (wanted > 0 && wanted < count) {
        float pivot = choose_pivot(items, count, key, axis, &seed);
        uint32_t before = partition(items, count, key, axis, pivot, false);
        if (before > wanted) {
            count = before;
            continue;
        }
        // The pivot was the least key. All that equal it are settled at once, so equal input takes linear time.
        if (before == 0)
            before = uint_min(partition(items, count, key, axis, pivot, true), wanted);
        items += before;
        count -= before;
        wanted -= before;
    }
}

// The sides of the bounds of the items' centres.
static Vec centre_spread(const TreeItem *items, uint32_t count) {
    Bounds doubled = bounds_empty();
    for (uint32_t i = 0; i < count; ++i) {
        Vec centre = vec_add(items[i].bounds.low, items[i].bounds.high);
        doubled = bounds_merge(doubled, (Bounds){centre, centre});
    }
    return vec_scale(vec_sub(doubled.high, doubled.low), 0.5f);
}

void tree_divide(TreeItem *items, uint32_t item_count, uint32_t first_count) {
    Vec spread = centre_spread(items, item_count);
    int longest = 0;
    for (int axis = 1; axis < DIMENSION; ++axis)
        longest = vec_axis(spread, axis) > vec_axis(spread, longest) ? axis : longest;
    select_least(items, item_count, first_count, by_centre, longest);
}

// A floor among crates would swell every node above it, so a few items that are nearly as large as their whole group
// get an entry to themselves. Brings them to the front, with others to fill their nodes, and returns how many that is.
static uint32_t set_giants_apart(TreeItem *items, uint32_t count) {
    if (count <= TREE_WIDTH * TREE_WIDTH)
        return 0;
    float giant_girth = vec_dot(centre_spread(items, count), vec_splat(1.0f / DIMENSION));
    uint32_t giants = 0;
    for (uint32_t i = 0; i < count; ++i)
        giants += bounds_girth(items[i].bounds) > giant_girth;
    if (giants == 0 || giants > count / TREE_WIDTH)
        return 0;
    giants = 1 + NODE_GAIN * nodes_below(1, giants);
    select_least(items, count, giants, largest_first, 0);
    return giants;
}

typedef struct Builder {
    TreeNode *nodes;
    const uint32_t *places;
    uint32_t node_count;
} Builder;

static uint32_t build_node(Builder *builder, TreeItem *items, uint32_t count, uint32_t parent, uint32_t slot);

// Shares the items evenly among the node's next `entry_count` entries.
static void add_entries(Builder *builder, uint32_t index, TreeItem *items, uint32_t count, uint32_t entry_count) {
    TreeNode *node = &builder->nodes[index];
    if (count <= entry_count) {
        for (uint32_t i = 0; i < count; ++i) {
            node->entries[node->count] = items[i].item | TREE_ITEM;
            tree_set_entry_bounds(node, node->count++, items[i].bounds);
        }
    } else if (entry_count == 1) {
        uint32_t child = build_node(builder, items, count, index, node->count);
        node->entries[node->count] = child;
        tree_set_entry_bounds(node, node->count++, tree_node_bounds(&builder->nodes[child]));
    } else {
        uint32_t first_entries = entry_count / 2;
        uint32_t first = first_entries + NODE_GAIN * (nodes_below(entry_count, count) * first_entries / entry_count);
        tree_divide(items, count, first);
        add_entries(builder, index, items, first, first_entries);
        add_entries(builder, index, items + first, count - first, entry_count - first_entries);
    }
}

static uint32_t build_node(Builder *builder, TreeItem *items, uint32_t count, uint32_t parent, uint32_t slot) {
    uint32_t index = builder->places ? builder->places[builder->node_count] : builder->node_count;
    ++builder->node_count;
    tree_node_init(&builder->nodes[index], parent, slot);
    uint32_t giants = set_giants_apart(items, count);
    add_entries(builder, index, items, giants, 1);
    add_entries(builder, index, items + giants, count - giants, TREE_WIDTH - builder->nodes[index].count);
    return index;
}

uint32_t tree_build(TreeItem *items, uint32_t item_count, TreeNode *nodes, const uint32_t *places) {
    Builder builder = {nodes, places, 0};
    return build_node(&builder, items, item_count, NONE, 0);
}
