// Finds where two worlds first differ. What a game can see comes before the solver's state, since it says more.
#include "base/sort.h"
#include "world/bodies/body.h"
#include "world/colliders/collider.h"
#include "world/pairs/pair.h"
#include "world/saves/images.h"

#include <stdio.h>

#define PRINT(text, ...) (void)snprintf(text, sizeof(text), __VA_ARGS__)

typedef struct Comparison {
    World *worlds[2];
    cn_difference *difference;
} Comparison;

// An object in one world: a body, or a pair.
typedef struct Item {
    PairKey key;
    uint32_t id;
} Item;

// Each returns whether it found a difference.
static bool report(const Comparison *comparison, const char *field, const char *first, const char *second) {
    PRINT(comparison->difference->field, "%s", field);
    PRINT(comparison->difference->first, "%s", first);
    PRINT(comparison->difference->second, "%s", second);
    return true;
}

static bool report_one_sided(const Comparison *comparison, bool in_first) {
    return report(comparison, "exists", in_first ? "true" : "false", in_first ? "false" : "true");
}

static bool compare_fields(const Comparison *comparison, const FieldTable *table, const void *first,
                           const void *second) {
    for (uint32_t i = 0; i < table->count; ++i) {
        if (fields_hash(table, first, BIT(i), 0) == fields_hash(table, second, BIT(i), 0))
            continue;
        const Field *field = &table->fields[i];
        cn_difference *difference = comparison->difference;
        for (uint32_t number = 0; number < field->count; ++number) {
            field_describe(field, first, number, difference->first, sizeof difference->first);
            field_describe(field, second, number, difference->second, sizeof difference->second);
            PRINT(difference->field, field->count > 1 ? "%s[%u]" : "%s", field->name, number);
            if (strcmp(difference->first, difference->second) != 0)
                break;
        }
        return true;
    }
    return false;
}

// NOLINTBEGIN(bugprone-macro-parentheses): the third argument is a type.
#define COMPARE_IMAGES(comparison, table, type, image, ids)                                  \
    compare_fields(comparison, &(table), (type[]){image((comparison)->worlds[0], (ids)[0])}, \
                   (type[]){image((comparison)->worlds[1], (ids)[1])})
// NOLINTEND(bugprone-macro-parentheses)

// Objects are named from the inside out, and only once a difference is found.
static bool name_within(const Comparison *comparison, const char *object) {
    cn_difference *difference = comparison->difference;
    char inner[sizeof difference->object];
    memcpy(inner, difference->object, sizeof inner);
    PRINT(difference->object, "%.40s%s%.110s", inner, inner[0] ? " of " : "", object);
    return true;
}

static bool name_numbered(const Comparison *comparison, const char *kind, uint32_t number) {
    char text[32];
    PRINT(text, "%s %u", kind, number);
    return name_within(comparison, text);
}

static void describe_body(const World *world, uint32_t body, char *text, size_t size) {
    const char *name = name_at(world, body_read(world, body)->name);
    if (name[0])
        (void)snprintf(text, size, "body \"%s\"", name);
    else
        (void)snprintf(text, size, "the body with key %llu", (unsigned long long)body_key(world, body));
}

static void name_body(const Comparison *comparison, const World *world, uint32_t body) {
    char text[110];
    describe_body(world, body, text, sizeof text);
    name_within(comparison, text);
}

static void name_pair(const Comparison *comparison, const World *world, uint32_t id) {
    char a[46], b[46], text[110];
    describe_body(world, pair_read(world, id)->body_a, a, sizeof a);
    describe_body(world, pair_read(world, id)->body_b, b, sizeof b);
    PRINT(text, "the pair of %s and %s", a, b);
    name_within(comparison, text);
}

typedef bool Comparer(const Comparison *comparison, const uint32_t ids[2]);

static bool compare_collider(const Comparison *comparison, const uint32_t ids[2]) {
    ColliderDef defs[2] = {collider_describe(comparison->worlds[0], ids[0]),
                           collider_describe(comparison->worlds[1], ids[1])};
    const Shape *a = &defs[0].shape, *b = &defs[1].shape;
    if (compare_fields(comparison, &collider_fields, &defs[0], &defs[1]))
        return true;
    if (a->type != b->type)
        return report(comparison, "shape", shape_type_names[a->type], shape_type_names[b->type]);
    if (a->geometry && a->geometry->asset.hash != b->geometry->asset.hash) {
        char first[20], second[20];
        PRINT(first, "%016llx", (unsigned long long)a->geometry->asset.hash);
        PRINT(second, "%016llx", (unsigned long long)b->geometry->asset.hash);
        return report(comparison, "geometry", first, second);
    }
    return compare_fields(comparison, shape_fields(a->type), a, b);
}

static bool compare_collider_cache(const Comparison *comparison, const uint32_t ids[2]) {
    return COMPARE_IMAGES(comparison, collider_cache_fields, ColliderCache, collider_cache, ids);
}

static bool compare_pieces(const Comparison *comparison, const uint32_t bodies[2], Comparer *compare) {
    uint32_t ids[2] = {body_read(comparison->worlds[0], bodies[0])->first_collider,
                       body_read(comparison->worlds[1], bodies[1])->first_collider};
    for (uint32_t place = 0; ids[0] != NONE || ids[1] != NONE; ++place) {
        if (ids[0] == NONE || ids[1] == NONE ? report_one_sided(comparison, ids[0] != NONE) : compare(comparison, ids))
            return name_numbered(comparison, "collider", place);
        for (int side = 0; side < 2; ++side)
            ids[side] = collider_read(comparison->worlds[side], ids[side])->next;
    }
    return false;
}

static bool compare_body(const Comparison *comparison, const uint32_t ids[2]) {
    return COMPARE_IMAGES(comparison, body_fields, BodyDef, body_describe, ids) ||
           COMPARE_IMAGES(comparison, body_progress_fields, BodyProgress, body_progress, ids) ||
           compare_pieces(comparison, ids, compare_collider);
}

static bool compare_body_cache(const Comparison *comparison, const uint32_t ids[2]) {
    return COMPARE_IMAGES(comparison, body_cache_fields, BodyCache, body_cache, ids) ||
           compare_pieces(comparison, ids, compare_collider_cache);
}

static bool compare_pair(const Comparison *comparison, const uint32_t pair_ids[2]) {
    const Pair *pairs[2] = {pair_read(comparison->worlds[0], pair_ids[0]),
                            pair_read(comparison->worlds[1], pair_ids[1])};
    uint32_t ids[2] = {pairs[0]->first_contact, pairs[1]->first_contact};
    for (uint32_t place = 0; ids[0] != NONE || ids[1] != NONE; ++place) {
        if (ids[0] == NONE || ids[1] == NONE
                ? report_one_sided(comparison, ids[0] != NONE)
                : COMPARE_IMAGES(comparison, contact_cache_fields, ContactCache, contact_cache, ids))
            return name_numbered(comparison, "contact", place);
        for (int side = 0; side < 2; ++side)
            ids[side] = contact_read(comparison->worlds[side], ids[side])->next;
    }
    return compare_fields(comparison, &pair_fields, pairs[0], pairs[1]);
}

static bool item_before(const void *a, const void *b) {
    return pair_key_compare(&((const Item *)a)->key, &((const Item *)b)->key) < 0;
}

// Lists a world's bodies, or its pairs, by key in SCRATCH_SORT.
static uint32_t list_items(World *world, bool pairs) {
    Item *items = world->scratch[SCRATCH_SORT].data;
    uint32_t count = 0;
    for (uint32_t body = 0; body < world->bodies.count; ++body) {
        if (body_read(world, body)->generation == 0)
            continue;
        if (!pairs) {
            items[count++] = (Item){{{body_key(world, body)}}, body};
            continue;
        }
        FOR_EACH_COLLIDER(collider, world, body) {
            FOR_EACH_END(end, world, collider) {
                if (end % 2)
                    items[count++] = (Item){pair_key(world, pair_read(world, end / 2)), end / 2};
            }
        }
    }
    sort_items(items, items + count, count, sizeof *items, item_before);
    return count;
}

static bool compare_all(const Comparison *comparison, bool pairs, Comparer *compare) {
    World *const *worlds = comparison->worlds;
    uint32_t counts[2] = {list_items(worlds[0], pairs), list_items(worlds[1], pairs)};
    const Item *lists[2] = {worlds[0]->scratch[SCRATCH_SORT].data, worlds[1]->scratch[SCRATCH_SORT].data};
    for (uint32_t i = 0; i < counts[0] || i < counts[1]; ++i) {
        int order = i == counts[0] ? 1 : i == counts[1] ? -1 : pair_key_compare(&lists[0][i].key, &lists[1][i].key);
        if (order != 0 ? report_one_sided(comparison, order < 0)
                       : compare(comparison, (uint32_t[]){lists[0][i].id, lists[1][i].id})) {
            (pairs ? name_pair : name_body)(comparison, worlds[order > 0], lists[order > 0][i].id);
            return true;
        }
    }
    return false;
}

cn_status CN(world_compare)(World *first, World *second, cn_difference *difference) {
    ENTER(first);
    REQUIRE(first, second);
    REQUIRE(first, difference);
    Comparison comparison = {{first, second}, difference};
    for (int side = 0; side < 2; ++side) {
        World *world = comparison.worlds[side];
        size_t most = uint_max(shelf_size(&world->motions), shelf_size(&world->pairs));
        if (!buffer_reserve(&world->memory, &world->scratch[SCRATCH_SORT], 2 * most, sizeof(Item)))
            return FAIL_MEMORY(&first->error);
    }
    *difference = (cn_difference){0};
    WorldProgress progress[2] = {world_progress(first), world_progress(second)};
    bool in_world = (progress[0].tick != progress[1].tick &&
                     compare_fields(&comparison, &world_progress_fields, &progress[0], &progress[1])) ||
                    compare_fields(&comparison, &world_fields, &first->state->settings, &second->state->settings);
    difference->found =
        in_world ? name_within(&comparison, "the world")
                 : compare_all(&comparison, false, compare_body) || compare_all(&comparison, true, compare_pair) ||
                       compare_all(&comparison, false, compare_body_cache) ||
                       (compare_fields(&comparison, &world_progress_fields, &progress[0], &progress[1]) &&
                        name_within(&comparison, "the world"));
    return CN_OK;
}
