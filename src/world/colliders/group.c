// Replaces a group by the edits of single colliders, so that each piece is disturbed no more than it would be by those.
#include "world/colliders/group.h"

#include "base/sort.h"
#include "world/bodies/body.h"
#include "world/colliders/collider.h"
#include "world/colliders/order.h"
#include "world/edits/call.h"
#include "world/edits/transaction.h"

// A piece's key in its body, and where the caller had it.
typedef struct Entry {
    uint64_t key;
    uint32_t index;
} Entry;

static cn_status blame_piece(cn_error *error, uint32_t index, cn_status status) {
    if (status != CN_OK && status != CN_OUT_OF_MEMORY && status != CN_CAPACITY_EXCEEDED)
        error_nest(error, "colliders[%u]", index);
    return status;
}

// A size that is not a definition's is not stepped by, and so is refused in whichever item is asked for.
cn_status piece_import(const ColliderDef *list, uint32_t index, ColliderDef *def, cn_error *error) {
    if (!list)
        return FAIL(error, CN_INVALID_ARGUMENT, "colliders", "is NULL, and collider_count is not zero");
    size_t stride = list->size <= sizeof *list && list->size % sizeof list->size == 0 ? list->size : 0;
    return blame_piece(error, index, collider_import((const char *)list + index * stride, def, error));
}

// Leaves the entries in key order in SCRATCH_PIECES.
static cn_status list_entries(World *world, uint64_t group, Pieces pieces) {
    cn_error *error = &world->error;
    if (pieces.count > CN_LAST_PIECE + 1)
        return FAIL(error, CN_CAPACITY_EXCEEDED, "collider_count", "is %u; a group holds at most %u", pieces.count,
                    (uint32_t)CN_LAST_PIECE + 1);
    TRY(world_reserve_scratch(world, SCRATCH_PIECES, 2 * (size_t)pieces.count, sizeof(Entry)));
    Entry *entries = world->scratch[SCRATCH_PIECES].data;
    for (uint32_t i = 0; i < pieces.count; ++i) {
        ColliderDef def;
        TRY(piece_import(pieces.list, pieces.first + i, &def, error));
        uint64_t piece = def.key == CN_AUTOMATIC_KEY ? i : def.key;
        if (piece > CN_LAST_PIECE)
            return blame_piece(error, pieces.first + i,
                               FAIL(error, CN_INVALID_ARGUMENT, "key", "is %llu; in a group it must be at most %u",
                                    (unsigned long long)piece, (uint32_t)CN_LAST_PIECE));
        entries[i] = (Entry){group << CN_PIECE_BITS | piece, pieces.first + i};
    }
    if (pieces.count > 0)
        sort_items(entries, entries + pieces.count, pieces.count, sizeof *entries, word_before);
    for (uint32_t i = 1; i < pieces.count; ++i)
        if (entries[i].key == entries[i - 1].key)
            return blame_piece(
                error, entries[i].index,
                FAIL(error, CN_DUPLICATE_KEY, "key", "is also that of colliders[%u]", entries[i - 1].index));
    return CN_OK;
}

static uint32_t within(const World *world, uint64_t group, uint32_t id) {
    return id != NONE && collider_read(world, id)->settings.key >> CN_PIECE_BITS == group ? id : NONE;
}

static uint32_t first_piece(const World *world, uint32_t body, uint64_t group) {
    return within(world, group, collider_after(world, body, collider_before(world, body, group << CN_PIECE_BITS)));
}

static uint32_t next_piece(const World *world, uint64_t group, uint32_t id) {
    return within(world, group, collider_read(world, id)->next);
}

static cn_status remove_unlisted(World *world, uint32_t body, uint64_t group, uint32_t count, cn_wake wake) {
    const Entry *entries = world->scratch[SCRATCH_PIECES].data;
    for (uint32_t id = first_piece(world, body, group), next, i = 0; id != NONE; id = next) {
        uint64_t key = collider_read(world, id)->settings.key;
        next = next_piece(world, group, id);
        while (i < count && entries[i].key < key)
            ++i;
        if (i == count || entries[i].key != key)
            TRY(edit_collider_remove(world, &(Call){.id = collider_id(world, id).value, .wake = wake}));
    }
    return CN_OK;
}

// Removals come first, so that a declared capacity need hold only the result.
cn_status group_replace(World *world, uint32_t body, uint64_t group, Pieces pieces, cn_wake wake) {
    if (motion_read(world, body)->kind != CN_STATIC)
        return REFUSE(world, CN_WRONG_KIND, "body", "must be static to have its colliders replaced in groups");
    TRY(list_entries(world, group, pieces));
    TRY(remove_unlisted(world, body, group, pieces.count, wake));
    for (uint32_t i = 0, old = first_piece(world, body, group); i < pieces.count; ++i) {
        Entry entry = ((const Entry *)world->scratch[SCRATCH_PIECES].data)[i];
        ColliderDef def;
        TRY(piece_import(pieces.list, entry.index, &def, &world->error));
        def.key = entry.key;
        bool is_kept = old != NONE && collider_read(world, old)->settings.key == def.key;
        Call call = {
            .id = is_kept ? collider_id(world, old).value : body_id(world, body).value, .wake = wake, .collider = &def};
        TRY(blame_piece(&world->error, entry.index,
                        is_kept ? edit_collider_set(world, &call) : edit_collider_create(world, &call)));
        old = is_kept ? next_piece(world, group, old) : old;
    }
    return CN_OK;
}

static cn_status resolve_group(const World *world, BodyId id, uint64_t group, uint32_t *body) {
    *body = id_index(id.value);
    if (!CN(body_exists)(world, id))
        return REFUSE(world, CN_STALE_ID, "body", "names no body; it may have been removed");
    return group <= CN_LAST_GROUP ? CN_OK : REFUSE(world, CN_INVALID_ARGUMENT, "group", "must be below 2^39");
}

static cn_status set_group(World *world, const Call *call) {
    uint32_t body;
    TRY(resolve_group(world, (BodyId){call->id}, call->group, &body));
    return group_replace(world, body, call->group, (Pieces){call->colliders, 0, call->collider_count}, call->wake);
}

cn_status edit_group_set(World *world, const Call *call) { return edit_atomically(world, call, set_group); }

cn_status CN(group_set)(World *world, BodyId body, uint64_t group, const ColliderDef *colliders,
                        uint32_t collider_count, cn_wake wake) {
    return world_call(world, &(Call){EDIT_GROUP_SET, body.value, wake, .group = group, .colliders = colliders,
                                     .collider_count = collider_count});
}

cn_status CN(group_remove)(World *world, BodyId body, uint64_t group, cn_wake wake) {
    return CN(group_set)(world, body, group, NULL, 0, wake);
}

cn_status CN(group_get_colliders)(const World *world, BodyId owner, uint64_t group, ColliderId *ids, uint32_t capacity,
                                  uint32_t *count) {
    ENTER(world);
    REQUIRE(world, count);
    if (capacity > 0)
        REQUIRE(world, ids);
    uint32_t body;
    TRY(resolve_group(world, owner, group, &body));
    *count = 0;
    for (uint32_t id = first_piece(world, body, group); id != NONE; id = next_piece(world, group, id), ++*count)
        if (*count < capacity)
            ids[*count] = collider_id(world, id);
    return CN_OK;
}
