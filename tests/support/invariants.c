// Each part of the world is recounted from the rows that refer to it.
#include "support/invariants.h"

#include "support/census.h"
#include "world/bodies/body.h"
#include "world/bodies/notes.h"
#include "world/checkpoints/digest.h"
#include "world/colliders/collider.h"
#include "world/colliders/order.h"
#include "world/joints/links.h"
#include "world/pairs/pair.h"
#include "world/pairs/proxy.h"

static uint32_t word_at(const Table *table, uint32_t index) { return *(const uint32_t *)table_read(table, index); }

uint32_t map_size(const Table *map) {
    uint32_t size = 0;
    for (uint32_t slot = 0; slot < map->count; ++slot)
        size += ((const MapEntry *)table_read(map, slot))->value != NONE;
    return size;
}

bool is_finite(const void *floats, size_t size) {
    for (size_t i = 0; i < size / sizeof(float); ++i)
        if (!isfinite(((const float *)floats)[i]))
            return false;
    return true;
}

const char *check_shelf(const Shelf *shelf, uint32_t size) {
    HOLDS(shelf_size(shelf) == size && shelf->awake.capacity >= size);
    HOLDS(shelf->resting.count == shelf->places.count);
    for (uint32_t slot = 0; slot < shelf->awake.count; ++slot)
        HOLDS(shelf_slot(shelf, word_at(&shelf->awake, slot)) == slot);
    return NULL;
}

const char *count_asset(Census *census, uint32_t slot) {
    if (slot == NONE)
        return NULL;
    HOLDS(slot < census->world->assets.slots.count && asset_at(census->world, slot));
    ++census->asset_uses[slot];
    return NULL;
}

// Adds to `colours` those that the pair takes from the body on this side.
static const char *check_contacts(Census *census, const Pair *pair, uint32_t side, uint64_t *colours) {
    const World *world = census->world;
    uint32_t ordinal = 0;
    for (uint32_t id = pair->first_contact; id != NONE; id = contact_read(world, id)->next) {
        const Contact *contact = contact_read(world, id);
        HOLDS(contact->id == id && contact->pair == pair->id && contact->ordinal == ordinal);
        HOLDS(ordinal == 0 || pair->concave);
        HOLDS(contact->body_a == pair->body_a && contact->body_b == pair->body_b);
        HOLDS(contact->fixed == (motion_read(world, pair->body_a)->kind != CN_DYNAMIC));
        HOLDS((shelf_slot(&world->contacts, id) != NONE) == body_is_awake(world, pair->body_b));
        HOLDS(contact->fixed || body_is_awake(world, pair->body_a) == body_is_awake(world, pair->body_b));
        HOLDS(contact->face.point_count >= 1 && contact->face.point_count <= MAX_POINTS);
        HOLDS(is_finite(contact->load.normal, sizeof contact->load.normal));
        if (contact->colour != NO_COLOUR && (side == 1 || !contact->fixed)) {
            HOLDS((contact->colour >= FIRST_FIXED_COLOUR) == contact->fixed);
            HOLDS(!(*colours >> contact->colour & 1));
            *colours |= (uint64_t)1 << contact->colour;
        }
        ++ordinal;
    }
    census->contacts += side * ordinal;
    return NULL;
}

static const char *check_pair(Census *census, uint32_t id) {
    const World *world = census->world;
    const Pair *pair = pair_read(world, id);
    const Proxy *a = proxy_read(world, pair->collider_a), *b = proxy_read(world, pair->collider_b);
    HOLDS(pair->id == id && pair->body_a == a->body && pair->body_b == b->body);
    HOLDS(b->dynamic && proxies_may_meet(a, b) && a->tree != NO_TREE && b->tree != NO_TREE);
    HOLDS(!joints_keep_apart(world, a->body, b->body));
    HOLDS(pair->concave == (shape_has_parts(&collider_read(world, pair->collider_a)->shape) ||
                            shape_has_parts(&collider_read(world, pair->collider_b)->shape)));
    HOLDS(map_find(&world->pairs_by_colliders, pair_map_key(pair->collider_a, pair->collider_b)) == id);
    // A step that failed may have fetched the pairs of a collider that is still to be searched.
    bool awake = shelf_slot(&world->pairs, id) != NONE, fetched = awake && (a->search != NONE || b->search != NONE);
    HOLDS(fetched || awake == (body_is_awake(world, a->body) || body_is_awake(world, b->body)));
    ++census->pairs;
    census->concave_pairs += pair->concave;
    return NULL;
}

static const char *check_ends(Census *census, uint32_t collider, uint64_t *colours) {
    const World *world = census->world;
    uint32_t previous = NONE;
    FOR_EACH_END(end, world, collider) {
        HOLDS(end / 2 < world->pair_links.count);
        const Pair *pair = pair_read(world, end / 2);
        HOLDS((end % 2 ? pair->collider_b : pair->collider_a) == collider);
        HOLDS(((const PairLinks *)table_read(&world->pair_links, end / 2))->previous[end % 2] == previous);
        if (end % 2)
            ALSO(check_pair(census, end / 2));
        ALSO(check_contacts(census, pair, end % 2, colours));
        previous = end;
        ++census->ends;
    }
    return NULL;
}

// Overlapping colliders have a pair, unless one of them has yet to be searched round.
static const char *check_neighbours(const World *world, uint32_t collider) {
    const Proxy *proxy = proxy_read(world, collider);
    for (uint32_t id = 0; proxy->search == NONE && id < collider; ++id) {
        const Proxy *other = proxy_read(world, id);
        if (other->tree != NO_TREE && other->search == NONE && proxies_may_meet(proxy, other) &&
            bounds_overlap(proxy->fat, other->fat) && !joints_keep_apart(world, proxy->body, other->body))
            HOLDS(map_find(&world->pairs_by_colliders, pair_map_key(collider, id)) != NONE);
    }
    return NULL;
}

static const char *check_collider(Census *census, uint32_t id, const Motion *motion) {
    const World *world = census->world;
    const Collider *collider = collider_read(world, id);
    const Proxy *proxy = proxy_read(world, id);
    uint8_t tree = !motion->enabled                   ? NO_TREE
                   : collider->settings.sensor        ? SENSOR_TREE
                   : motion->kind == CN_STATIC        ? STATIC_TREE
                   : body_is_awake(world, motion->id) ? AWAKE_TREE
                                                      : SLEEPING_TREE;
    HOLDS(collider->generation != 0 && proxy->body == motion->id && proxy->tree == tree);
    HOLDS(proxy->layer == collider->settings.layer && proxy->mask == collider->settings.mask);
    HOLDS(collider->next == NONE || collider->settings.key < collider_read(world, collider->next)->settings.key);
    HOLDS(proxy->search == NONE ? !proxy->disturbs : word_at(&world->searches, proxy->search) == id);
    ALSO(count_asset(census, collider->geometry));
    ++census->colliders;
    ++census->tree_items[tree];
    census->searches += proxy->search != NONE;
    HOLDS(tree == NO_TREE || proxy->dynamic == (motion->kind == CN_DYNAMIC));
    if (tree == NO_TREE || !census->checks_bounds)
        return NULL;

    Shape shape = collider_shape(world, collider);
    Transform pose = transform_mul((Transform){pos_sub(motion->position, (Pos){0}), motion->pose.rotation},
                                   collider_pose(collider, vec_splat(0)));
    HOLDS(bounds_room(proxy->fat, shape_bounds(&shape, pose)) >= -1e-5f * (1 + vec_length(pose.position)));
    return check_neighbours(world, id);
}

static const char *check_body(Census *census, uint32_t id) {
    const World *world = census->world;
    const Body *body = body_read(world, id);
    const Motion *motion = motion_read(world, id);
    HOLDS(motion->id == id && motion->kind == body->settings.kind && motion->enabled == body->settings.enabled);
    HOLDS(!body_is_awake(world, id) || (motion->enabled && motion->kind != CN_STATIC));
    HOLDS(map_find(&world->bodies_by_key, body->settings.key) == id);
    HOLDS(body->note == NONE || (body->note < world->notes.count && note_find(world, id)->body == id));
    HOLDS(isfinite(vec_length(motion->velocity.linear) + spin_length(motion->velocity.angular)));
    HOLDS(motion->kind != CN_STATIC || velocity_is_zero(motion->velocity));
    HOLDS(motion->kind != CN_KINEMATIC || !body_is_sleeping(world, id) || velocity_is_zero(motion->velocity));
    HOLDS(!note_has(world, id, NOTE_TARGET) || (motion->kind == CN_KINEMATIC && body_is_awake(world, id)));
    HOLDS(!note_has(world, id, NOTE_PUSHED) || motion->kind == CN_DYNAMIC);
    ALSO(count_asset(census, body->name));
    ++census->bodies;
    census->notes += body->note != NONE;

    uint32_t count = 0, last = NONE;
    uint64_t colours = 0;
    FOR_EACH_COLLIDER(collider, world, id) {
        ALSO(check_collider(census, collider, motion));
        ALSO(check_ends(census, collider, &colours));
        HOLDS(collider_before(world, id, collider_read(world, collider)->settings.key) == last);
        last = collider;
        ++count;
    }
    HOLDS(body->collider_count == count && body->last_collider == last);
    HOLDS(collider_before(world, id, UINT64_MAX) == last);
    HOLDS(motion->colours == colours);
    return NULL;
}

static const char *check_node(Census *census, uint32_t tree, uint32_t index, Bounds outer, uint32_t *items) {
    const World *world = census->world;
    const TreeNode *node = &forest_nodes(&world->forest)[index];
    ++census->tree_nodes;
    for (uint32_t slot = 0; slot < node->count; ++slot) {
        Bounds bounds = tree_entry_bounds(node, slot);
        uint32_t entry = node->entries[slot] & ~TREE_ITEM;
        HOLDS(bounds_room(outer, bounds) >= 0);
        if (node->entries[slot] & TREE_ITEM) {
            const Proxy *proxy = proxy_read(world, entry);
            HOLDS(proxy->tree == tree && word_at(&world->forest.leaves, entry) == index * TREE_WIDTH + slot);
            HOLDS(vec_equal(bounds.low, proxy->fat.low) && vec_equal(bounds.high, proxy->fat.high));
            ++*items;
        } else {
            ALSO(check_node(census, tree, entry, bounds, items));
        }
    }
    return NULL;
}

static const char *check_trees(Census *census) {
    const Bounds everywhere = {vec_splat(-INFINITY), vec_splat(INFINITY)};
    for (uint32_t index = 0; index < TREE_COUNT; ++index) {
        const Tree *tree = &census->world->state->trees[index];
        uint32_t items = 0;
        if (tree->root != NONE)
            ALSO(check_node(census, index, tree->root, everywhere, &items));
        HOLDS(items == tree->item_count && items == census->tree_items[index]);
    }
    HOLDS(census->tree_nodes == pool_size(&census->world->forest.nodes));
    return NULL;
}

static bool a_checkpoint_uses(const World *world, uint32_t slot) {
    const Checkpoint *list = world->checkpoints.list.data;
    for (uint32_t i = 0, uses; i < world->checkpoints.count; ++i)
        if (store_read(&world->store, &list[i].snapshot, &world->assets.uses, slot, &uses) && uses > 0)
            return true;
    return false;
}

// An asset is held exactly while the live state or a checkpoint uses it.
static const char *check_assets(const Census *census) {
    const World *world = census->world;
    const Assets *assets = &world->assets;
    uint32_t held = 0, geometries = 0;
    for (uint32_t slot = 0; slot < assets->slots.count; ++slot) {
        const AssetSlot *entry = table_read(&assets->slots, slot);
        uint32_t uses = slot < assets->uses.count ? word_at(&assets->uses, slot) : 0;
        HOLDS(uses == census->asset_uses[slot]);
        HOLDS((entry->asset != NULL) == (uses > 0 || a_checkpoint_uses(world, slot)));
        HOLDS(!entry->asset || map_find(&assets->by_hash, asset_key(entry)) == slot);
        held += entry->asset != NULL;
        geometries += entry->asset && entry->kind == ASSET_GEOMETRY;
    }
    HOLDS(held == pool_size(&assets->slots) && held == map_size(&assets->by_hash));
    HOLDS(geometries == assets->geometry_count);
    return NULL;
}

static const char *check_world(Census *census) {
    const World *world = census->world;
    for (uint32_t i = 0; i < world->store.table_count; ++i)
        HOLDS(world->store.tables[i]->count <= world->store.tables[i]->capacity);
    for (uint32_t body = 0; body < world->bodies.count; ++body)
        if (body_read(world, body)->generation != 0)
            ALSO(check_body(census, body));
    ALSO(check_shelf(&world->motions, census->bodies));
    ALSO(check_shelf(&world->pairs, census->pairs));
    ALSO(check_shelf(&world->contacts, census->contacts));
    HOLDS(census->bodies == map_size(&world->bodies_by_key) && census->notes == world->notes.count);
    HOLDS(census->colliders == pool_size(&world->colliders) && census->searches == world->searches.count);
    HOLDS(census->pairs == map_size(&world->pairs_by_colliders) && census->ends == 2 * census->pairs);
    HOLDS(census->concave_pairs == world->state->concave_pair_count);
    ALSO(check_joints(census));
    ALSO(check_articulations(census));
    ALSO(check_materials(census));
    ALSO(check_events(census));
    ALSO(check_trees(census));
    ALSO(check_systems(census));
    ALSO(check_assets(census));
    HOLDS(world->state->digest == digest_recount(world));
    return NULL;
}

static const char *take_census(const World *world, bool checks_bounds) {
    Census census = {world, checks_bounds, .asset_uses = calloc(world->assets.slots.count + 1, sizeof(uint32_t))};
    const char *broken = check_world(&census);
    free(census.asset_uses);
    return broken;
}

const char *broken_invariant(const World *world) { return take_census(world, true); }
const char *broken_structure(const World *world) { return take_census(world, false); }
