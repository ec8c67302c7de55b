// The stable sort.
#include "base/sort.h"
#include "support/test.h"

enum { MOST_ITEMS = 300 };

typedef struct Item {
    uint32_t key, origin, filler;
} Item;

static bool item_before(const void *a, const void *b) { return ((const Item *)a)->key < ((const Item *)b)->key; }

static void insertion_sort(Item *items, uint32_t count) {
    for (uint32_t i = 1; i < count; ++i) {
        Item item = items[i];
        uint32_t place = i;
        for (; place > 0 && items[place - 1].key > item.key; --place)
            items[place] = items[place - 1];
        items[place] = item;
    }
}

// The whole array is compared, so a write past `count` shows.
static void check_sort(const uint32_t *keys, uint32_t count) {
    Item items[MOST_ITEMS] = {0}, expected[MOST_ITEMS], spare[MOST_ITEMS];
    for (uint32_t i = 0; i < count; ++i)
        items[i] = (Item){keys[i], i, ~i};
    memcpy(expected, items, sizeof items);
    insertion_sort(expected, count);
    sort_items(items, spare, count, sizeof *items, item_before);
    assert_memory_equal(items, expected, sizeof items);
}

static void every_length_sorts_and_ties_keep_their_order(void **state) {
    (void)state;
    Random random = {1};
    uint32_t keys[MOST_ITEMS] = {0};
    for (uint32_t count = 0; count <= MOST_ITEMS; ++count) {
        for (uint32_t range = 1; range <= 4096; range *= 8) {
            for (uint32_t i = 0; i < count; ++i)
                keys[i] = random_below(&random, range);
            check_sort(keys, count);
        }
    }
}

static void sorted_reversed_and_nearly_sorted_input_sorts(void **state) {
    (void)state;
    uint32_t keys[MOST_ITEMS];
    for (uint32_t count = 1; count <= 70; ++count) {
        for (uint32_t i = 0; i < count; ++i)
            keys[i] = (count - i) / 2;
        check_sort(keys, count);
        for (uint32_t stray = 0; stray < count; ++stray) {
            for (uint32_t i = 0; i < count; ++i)
                keys[i] = i == stray ? 0 : i;
            check_sort(keys, count);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_length_sorts_and_ties_keep_their_order),
        cmocka_unit_test(sorted_reversed_and_nearly_sorted_input_sorts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
