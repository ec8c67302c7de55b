// Built and edited trees against a linear scan, with their invariants checked along the way.
#include "geometry/forest.h"
#include "geometry/scatter.h"

enum { ITEM_LIMIT = 3000, TREE_COUNT = 3 };

// A forest, and a plain list of what it should hold.
typedef struct Grove {
    Memory memory;
    Buffer scratch;
    Forest forest;
    Tree trees[TREE_COUNT];
    Bounds bounds[ITEM_LIMIT];
    Tree *homes[ITEM_LIMIT];
    Random random;
} Grove;

static int plant_grove(void **state) {
    Grove *grove = *state = calloc(1, sizeof(Grove));
    assert_non_null(grove);
    assert_int_equal(memory_init(&grove->memory, NULL, NULL), CN_OK);
    grove->forest = (Forest){.nodes.row_size = sizeof(TreeNode), .leaves.row_size = sizeof(uint32_t)};
    for (int i = 0; i < TREE_COUNT; ++i)
        grove->trees[i] = (Tree){.root = NONE};
    assert_true(forest_reserve(&grove->memory, &grove->forest, ITEM_LIMIT));
    assert_int_equal(grove->forest.nodes.count + grove->forest.leaves.count, 0);
    return 0;
}

static int clear_grove(void **state) {
    Grove *grove = *state;
    table_release(&grove->memory, &grove->forest.nodes);
    table_release(&grove->memory, &grove->forest.leaves);
    buffer_release(&grove->memory, &grove->scratch);
    free(grove);
    return 0;
}

static Bounds cube(Vec centre, float half) { return bounds_widen((Bounds){centre, centre}, half); }

static void put(Grove *grove, Tree *tree, uint32_t item, Bounds bounds) {
    if (grove->homes[item])
        forest_move(&grove->forest, grove->homes[item], item, bounds);
    else
        forest_insert(&grove->forest, grove->homes[item] = tree, item, bounds);
    grove->bounds[item] = bounds;
}

static void take(Grove *grove, uint32_t item) {
    if (grove->homes[item])
        forest_remove(&grove->forest, grove->homes[item], item);
    grove->homes[item] = NULL;
}

typedef struct Census {
    uint32_t items, nodes, depth;
} Census;

static void check_node(const TreeNode *nodes, uint32_t index, uint32_t depth, Census *census) {
    const TreeNode *node = &nodes[index];
    ++census->nodes;
    census->depth = uint_max(census->depth, depth);
    assert_int_equal(node->parent == NONE, depth == 1);
    assert_in_range(node->count, depth == 1 ? 1 : 2, TREE_WIDTH);
    assert_int_equal(tree_node_overlaps(node, cube(vec_splat(0), FLT_MAX)), (1u << node->count) - 1);
    for (uint32_t slot = 0; slot < node->count; ++slot) {
        uint32_t entry = node->entries[slot];
        if (entry & TREE_ITEM) {
            ++census->items;
            continue;
        }
        assert_int_equal(nodes[entry].parent, index);
        assert_int_equal(nodes[entry].slot, slot);
        assert_true(bounds_room(tree_entry_bounds(node, slot), tree_node_bounds(&nodes[entry])) >= 0);
        check_node(nodes, entry, depth + 1, census);
    }
}

static void count_visit(void *context, uint32_t item) { ++((uint8_t *)context)[item]; }

static void check_grove(Grove *grove) {
    uint32_t node_count = 0;
    for (const Tree *tree = grove->trees; tree < grove->trees + TREE_COUNT; ++tree) {
        Census census = {0};
        if (tree->root != NONE)
            check_node(forest_nodes(&grove->forest), tree->root, 1, &census);
        assert_int_equal(census.items, tree->item_count);
        assert_in_range(tree->depth, census.depth, TREE_MAX_DEPTH);
        node_count += census.nodes;

        Vec centre = scatter_vec(&grove->random, -20, 20);
        Bounds probe = cube(centre, random_float(&grove->random, 0, 15));
        uint8_t visits[ITEM_LIMIT] = {0};
        tree_query(forest_nodes(&grove->forest), tree->root, probe, count_visit, visits);
        for (uint32_t item = 0; item < ITEM_LIMIT; ++item)
            assert_int_equal(visits[item], grove->homes[item] == tree && bounds_overlap(probe, grove->bounds[item]));
    }
    assert_int_equal(pool_size(&grove->forest.nodes), node_count);
}

static void edit_at_random(Grove *grove, uint32_t item_limit, uint32_t removals_in_ten) {
    Random *random = &grove->random;
    uint32_t item = random_below(random, item_limit);
    Tree *tree = &grove->trees[random_below(random, TREE_COUNT)];
    float half = random_below(random, 100) ? random_float(random, 0, 1) : 30;
    if (random_below(random, 10) < removals_in_ten)
        take(grove, item);
    else if (grove->homes[item] && random_below(random, 8))
        put(grove, tree, item, cube(vec_add(grove->bounds[item].low, scatter_vec(random, 0, 1)), half));
    else
        put(grove, tree, item, cube(scatter_vec(random, -20, 20), half));
}

static void maintain_all(Grove *grove) {
    for (int i = 0; i < TREE_COUNT; ++i)
        forest_maintain(&grove->forest, &grove->trees[i], &grove->memory, &grove->scratch);
}

static void random_edits_match_a_linear_scan(void **state) {
    Grove *grove = *state;
    for (int round = 0; round < 1200; ++round) {
        for (int edit = 0; edit < 200; ++edit)
            edit_at_random(grove, round < 200 ? 30 : ITEM_LIMIT, round / 150 % 2 ? 10 : 1);
        if (round < 600)
            maintain_all(grove);
        check_grove(grove);
    }
}

// Each item dwarfs the ones before it, so all land in the root and keep splitting it. Then they shrink, and the next
// round builds on top of them.
static void the_worst_order_of_edits_stays_shallow(void **state) {
    Grove *grove = *state;
    Tree *tree = &grove->trees[0];
    uint32_t deepest = 0;
    for (uint32_t first = 0; first + 60 <= ITEM_LIMIT; first += 60) {
        for (uint32_t i = 0; i < 60; ++i) {
            put(grove, tree, first + i, cube(vec_splat((float)i), powf(2.5f, (float)i)));
            deepest = uint_max(deepest, tree->depth);
        }
        for (uint32_t i = 0; i < 60; ++i)
            put(grove, tree, first + i, cube(vec_splat(0), 1e-3f));
        check_grove(grove);
    }
    assert_int_equal(deepest, TREE_MAX_DEPTH);
}

static void check_dirty_pages(Table *table, uint8_t *before) {
    for (size_t page = 0; page < table->page_capacity; ++page) {
        bool dirty = table->dirty[page / BRANCH_PAGES] >> page % BRANCH_PAGES & 1;
        assert_true(dirty || memcmp(before + page * PAGE_BYTES, table->rows + page * PAGE_BYTES, PAGE_BYTES) == 0);
        table->dirty[page / BRANCH_PAGES] &= ~((uint64_t)1 << page % BRANCH_PAGES);
        if (dirty)
            memcpy(before + page * PAGE_BYTES, table->rows + page * PAGE_BYTES, PAGE_BYTES);
    }
}

static void every_changed_page_is_noted(void **state) {
    Grove *grove = *state;
    Table *tables[] = {&grove->forest.nodes, &grove->forest.leaves};
    uint8_t *copies[2];
    for (int i = 0; i < 2; ++i) {
        memset(tables[i]->rows, 0, (size_t)tables[i]->page_capacity * PAGE_BYTES);
        copies[i] = calloc(tables[i]->page_capacity, PAGE_BYTES);
    }
    for (int edit = 0; edit < 3000; ++edit) {
        edit_at_random(grove, 1000, 2);
        if (edit % 50 == 0)
            maintain_all(grove);
        for (int i = 0; i < 2; ++i)
            check_dirty_pages(tables[i], copies[i]);
    }
    free(copies[0]);
    free(copies[1]);
}

static void a_large_tree_with_few_changes_is_left_alone(void **state) {
    Grove *grove = *state;
    Tree *tree = &grove->trees[0];
    for (uint32_t item = 0; item < ITEM_LIMIT; ++item)
        put(grove, tree, item, cube(scatter_vec(&grove->random, -20, 20), 0.5f));
    maintain_all(grove);
    assert_int_equal(pool_size(&grove->forest.nodes), tree_node_count(ITEM_LIMIT));
    for (uint32_t item = 0; item < 50; ++item) {
        put(grove, tree, item, cube(scatter_vec(&grove->random, -20, 20), 0.5f));
        uint32_t wear = tree->wear;
        maintain_all(grove);
        assert_int_equal(tree->wear, wear);
    }
    check_grove(grove);
}

static void builds_use_the_promised_nodes(void **state) {
    (void)state;
    static TreeItem items[100000];
    static TreeNode nodes[COUNT_OF(items) / 7 + 1];
    Random random = {1};
    for (uint32_t trial = 0; trial < 604; ++trial) {
        uint32_t count = trial < 600 ? 1 + trial : COUNT_OF(items);
        for (uint32_t i = 0; i < count; ++i) {
            // Equal, sorted, reversed, and random with some giants.
            Vec centres[] = {vec_splat(1), vec_splat((float)i), vec_splat(-(float)i), scatter_vec(&random, -20, 20)};
            items[i] = (TreeItem){cube(centres[trial % 4], trial % 4 == 3 && i % 40 == 0 ? 50 : 0.5f), i};
        }
        Census census = {0};
        check_node(nodes, tree_build(items, count, nodes, NULL), 1, &census);
        assert_int_equal(census.items, count);
        assert_int_equal(census.nodes, tree_node_count(count));
        assert_in_range(census.depth, 1, 7);
    }
}

static uint32_t nodes_visited(const TreeNode *nodes, uint32_t index, Bounds probe) {
    uint32_t visited = 1, hits = tree_node_overlaps(&nodes[index], probe);
    for (uint32_t slot = 0; slot < TREE_WIDTH; ++slot)
        if (hits >> slot & 1 && !(nodes[index].entries[slot] & TREE_ITEM))
            visited += nodes_visited(nodes, nodes[index].entries[slot], probe);
    return visited;
}

static void a_few_floors_do_not_spoil_queries(void **state) {
    (void)state;
    static TreeItem items[20000];
    static TreeNode nodes[COUNT_OF(items) / 7 + 1];
    double mean_visits[2] = {0};
    for (uint32_t floors = 0; floors < 2; ++floors) {
        Random random = {2};
        for (uint32_t i = 0; i < COUNT_OF(items); ++i)
            items[i] = (TreeItem){cube(scatter_vec(&random, -100, 100), i < 8 * floors ? 200 : 0.5f), i};
        uint32_t root = tree_build(items, COUNT_OF(items), nodes, NULL);
        for (int probe = 0; probe < 1000; ++probe)
            mean_visits[floors] += nodes_visited(nodes, root, cube(scatter_vec(&random, -100, 100), 0.5f)) / 1000.0;
    }
    assert_between(mean_visits[0], 1, 7);
    assert_between(mean_visits[1], 1, mean_visits[0] + 1.5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(random_edits_match_a_linear_scan, plant_grove, clear_grove),
        cmocka_unit_test_setup_teardown(the_worst_order_of_edits_stays_shallow, plant_grove, clear_grove),
        cmocka_unit_test_setup_teardown(every_changed_page_is_noted, plant_grove, clear_grove),
        cmocka_unit_test_setup_teardown(a_large_tree_with_few_changes_is_left_alone, plant_grove, clear_grove),
        cmocka_unit_test(builds_use_the_promised_nodes),
        cmocka_unit_test(a_few_floors_do_not_spoil_queries),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
