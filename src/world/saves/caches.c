// The solver's caches in a save: what lets the same simulation revision go on bit for bit.
#include "base/sort.h"
#include "world/bodies/notes.h"
#include "world/colliders/collider.h"
#include "world/contacts/contact.h"
#include "world/events/touch.h"
#include "world/joints/links.h"
#include "world/pairs/pair.h"
#include "world/pairs/proxy.h"
#include "world/saves/images.h"
#include "world/saves/joint_images.h"
#include "world/saves/save.h"

static void write_pair(const World *world, const Pair *pair, Writer *writer) {
    size_t record = record_begin(writer, RECORD_PAIR);
    write_number(writer, pair->collider_a);
    write_number(writer, pair->collider_b);
    write_fields(writer, &pair_fields, pair, ALL_FIELDS, OMIT_DEFAULTS);
    for (uint32_t id = pair->first_contact; id != NONE; id = contact_read(world, id)->next) {
        ContactCache cache = contact_cache(world, id);
        write_fields(writer, &contact_cache_fields, &cache, ALL_FIELDS, OMIT_DEFAULTS);
    }
    record_end(writer, record);
}

static bool pair_before(const void *a, const void *b) {
    return (*(const Pair *const *)a)->collider_a < (*(const Pair *const *)b)->collider_a;
}

// A pair's own id depends on thread timing, so pairs go by their colliders' ids.
static void write_pairs(World *world, Writer *writer) {
    writer->failed |= world_reserve_scratch(world, SCRATCH_SORT, 2 * (size_t)shelf_size(&world->pairs),
                                            sizeof(const Pair *)) != CN_OK;
    const Pair **pairs = world->scratch[SCRATCH_SORT].data;
    for (uint32_t collider = 0; collider < world->colliders.count && !writer->failed; ++collider) {
        if (collider_read(world, collider)->generation == 0)
            continue;
        uint32_t count = 0;
        FOR_EACH_END(end, world, collider) {
            if (end % 2)
                pairs[count++] = pair_read(world, end / 2);
        }
        sort_items(pairs, pairs + count, count, sizeof(const Pair *), pair_before);
        for (uint32_t i = 0; i < count; ++i)
            write_pair(world, pairs[i], writer);
    }
}

void write_caches(World *world, Writer *writer) {
    for (uint32_t body = 0; body < world->bodies.count; ++body) {
        if (body_read(world, body)->generation != 0) {
            BodyCache cache = body_cache(world, body);
            write_image_record(writer, RECORD_BODY_CACHE, body, &body_cache_fields, &cache);
        }
    }
    for (uint32_t collider = 0; collider < world->colliders.count; ++collider) {
        if (collider_read(world, collider)->generation != 0 && proxy_read(world, collider)->tree != NO_TREE) {
            ColliderCache cache = collider_cache(world, collider);
            write_image_record(writer, RECORD_COLLIDER_CACHE, collider, &collider_cache_fields, &cache);
        }
    }
    for (uint32_t joint = 0; joint < world->joints.count; ++joint) {
        if (joint_read(world, joint)->generation != 0 && joint_links(world, joint)->engaged) {
            JointCache cache = joint_cache(world, joint);
            write_image_record(writer, RECORD_JOINT_CACHE, joint, &joint_cache_fields, &cache);
        }
    }
    write_pairs(world, writer);
}

static cn_status read_body_cache(World *world, Reader *reader) {
    uint64_t body = read_number(reader);
    BodyCache cache;
    TRY(read_image(world, reader, &body_cache_fields, &cache));
    if (body >= world->bodies.count || body_read(world, (uint32_t)body)->generation == 0)
        return FAIL_MALFORMED(&world->error, "a cache is for no body");
    motion_write(world, (uint32_t)body)->watch = cache.watch;
    Note *note = note_write(world, (uint32_t)body);
    note->flags =
        (note->flags & ~(uint32_t)NOTE_NEW) | (cache.is_new ? NOTE_NEW : 0) | (cache.is_unseen ? NOTE_UNSEEN : 0);
    return CN_OK;
}

cn_status read_placed_collider(World *world, Reader *reader, uint32_t *collider) {
    uint64_t index = read_number(reader);
    *collider = (uint32_t)index;
    if (index >= world->colliders.count || collider_read(world, *collider)->generation == 0 ||
        proxy_read(world, *collider)->tree == NO_TREE)
        return FAIL_MALFORMED(&world->error, "a record is for no collider");
    return CN_OK;
}

static cn_status read_collider_cache(World *world, Reader *reader) {
    uint32_t collider;
    ColliderCache cache;
    TRY(read_placed_collider(world, reader, &collider));
    TRY(read_image(world, reader, &collider_cache_fields, &cache));
    if (!bounds_overlap(cache.fat, cache.fat))
        return FAIL_MALFORMED(&world->error, "bounds are inside out");
    proxy_refit(world, collider, cache.fat);
    if (!cache.searches)
        proxy_cancel_search(world, collider);
    proxy_write(world, collider)->disturbs = cache.disturbs && cache.searches;
    return CN_OK;
}

static cn_status read_joint_cache(World *world, Reader *reader) {
    uint64_t index = read_number(reader);
    uint32_t joint = (uint32_t)index;
    JointCache cache;
    TRY(read_image(world, reader, &joint_cache_fields, &cache));
    if (index >= world->joints.count || joint_read(world, joint)->generation == 0 ||
        !joint_links(world, joint)->engaged)
        return FAIL_MALFORMED(&world->error, "a cache is for no joint that holds anything");
    const Strain *strain = strain_read(world, joint);
    if (strain->colour != NO_JOINT_COLOUR ||
        (cache.colour != NO_JOINT_COLOUR && !(joint_open_colours(world, strain) >> cache.colour & 1)))
        return FAIL_MALFORMED(&world->error, "a joint has two colours, or one that is not free");
    joint_put_cache(world, joint, &cache);
    return CN_OK;
}

// The solver's threads rely on colours, and its schedule on an island being all awake or all asleep.
static cn_status read_contact(World *world, Reader *reader, uint32_t pair_id, uint32_t ordinal, uint32_t *last) {
    const Pair *pair = pair_read(world, pair_id);
    ContactCache cache;
    TRY(read_image(world, reader, &contact_cache_fields, &cache));
    Contact *contact = &cache.contact;
    contact->body_a = pair->body_a;
    contact->body_b = pair->body_b;
    contact->colour = (uint8_t)cache.colour;
    contact->ordinal = (uint8_t)ordinal;
    contact->fixed = !proxy_read(world, pair->collider_a)->dynamic;
    contact->flags = (uint8_t)cache.flags;
    contact->pair = pair_id;
    contact->next = NONE;
    contact->face.point_count = (float)cache.point_count;
    if (ordinal >= (pair->concave ? MAX_PATCHES : 1))
        return FAIL_MALFORMED(&world->error, "a pair has too many contacts");
    if (cache.colour != NO_COLOUR && !(contact_open_colours(world, contact) >> cache.colour & 1))
        return FAIL_MALFORMED(&world->error, "a contact has a colour that is not free");
    if (!contact->fixed && body_is_awake(world, pair->body_a) != body_is_awake(world, pair->body_b))
        return FAIL_MALFORMED(&world->error, "a sleeping body has a contact with one that is awake");
    TRY(world_reserve_contacts(world, shelf_size(&world->contacts) + 1));
    uint32_t id = contact_add(world, contact);
    *(ordinal == 0 ? &pair_write(world, pair_id)->first_contact : &contact_write(world, *last)->next) = id;
    *last = id;
    return CN_OK;
}

static cn_status take_touch(World *world, uint32_t a, uint32_t b) {
    FOR_EACH_TOUCH_END(end, world, b) {
        if (touch_read(world, end / 2)->colliders[!(end % 2)] == a && touch_pass_to_pair(world, end / 2))
            return CN_OK;
    }
    return FAIL_MALFORMED(&world->error, "a pair has a touch that the world does not");
}

static cn_status read_pair(World *world, Reader *reader) {
    uint32_t a, b;
    Pair pair;
    TRY(read_placed_collider(world, reader, &a));
    TRY(read_placed_collider(world, reader, &b));
    TRY(read_image(world, reader, &pair_fields, &pair));
    const Proxy *proxy_a = proxy_read(world, a), *proxy_b = proxy_read(world, b);
    if (!proxy_b->dynamic || !proxies_may_meet(proxy_a, proxy_b) ||
        map_find(&world->pairs_by_colliders, pair_map_key(a, b)) != NONE)
        return FAIL_MALFORMED(&world->error, "a pair is repeated, or its colliders cannot meet");
    if (joints_keep_apart(world, proxy_a->body, proxy_b->body))
        return FAIL_MALFORMED(&world->error, "a pair is between bodies that a joint keeps apart");
    pair.collider_a = a;
    pair.collider_b = b;
    pair.body_a = proxy_a->body;
    pair.body_b = proxy_b->body;
    pair.concave = shape_has_parts(&collider_read(world, a)->shape) || shape_has_parts(&collider_read(world, b)->shape);
    TRY(world_reserve_pairs(world, shelf_size(&world->pairs) + 1));
    bool touching = pair.touching;
    pair.touching = false;
    uint32_t id = pair_create(world, &pair), last = NONE;
    for (uint32_t ordinal = 0; reader->left > 0; ++ordinal)
        TRY(read_contact(world, reader, id, ordinal, &last));
    shelf_move(&world->pairs, id, body_is_awake(world, pair.body_a) || body_is_awake(world, pair.body_b));
    return touching ? take_touch(world, a, b) : CN_OK;
}

cn_status read_caches(World *world, Reader *records) {
    Reader reader;
    for (uint64_t tag; (tag = read_record(records, &reader)) != 0;) {
        TRY(tag == RECORD_BODY_CACHE       ? read_body_cache(world, &reader)
            : tag == RECORD_COLLIDER_CACHE ? read_collider_cache(world, &reader)
            : tag == RECORD_JOINT_CACHE    ? read_joint_cache(world, &reader)
            : tag == RECORD_PAIR           ? read_pair(world, &reader)
                                           : FAIL_MALFORMED(&world->error, "a record is unknown or out of place"));
        if (!reader_is_spent(&reader))
            return FAIL_MALFORMED(&world->error, "a cache has the wrong length");
    }
    return reader_is_spent(records) ? CN_OK : FAIL_MALFORMED(&world->error, "its last record is cut short");
}
