// How systems, and the rest of the world, reach objects. An object is known by the index of its id.
#pragma once

#include "world/checkpoints/assets.h"
#include "world/step.h"
#include "world/systems/kind.h"

// A definition with its lists and texts after it.
typedef struct Blueprint {
    Asset asset;
    double def[];
} Blueprint;

static inline const Object *object_read(const World *world, uint32_t id) { return table_read(&world->objects, id); }

static inline const Population *object_population(const World *world, uint32_t id) {
    return &world->populations[object_read(world, id)->kind];
}

static inline const Kind *object_kind(const World *world, uint32_t id) { return object_population(world, id)->kind; }
static inline uint32_t object_body(const World *world, uint32_t id) { return object_read(world, id)->body; }

static inline uint64_t object_id(const World *world, uint32_t index) {
    return id_make(object_read(world, index)->generation, index);
}

// It lasts until the definition is set or the object removed.
static inline const void *object_def(const World *world, uint32_t id) {
    const AssetSlot *slots = (const AssetSlot *)world->assets.slots.rows;
    return ((const Blueprint *)slots[object_read(world, id)->blueprint].asset)->def;
}

// Rows of states and items move only when an object of their kind is made, or gains items. Each begins with an
// ItemHead.
static inline const void *object_state(const World *world, uint32_t id) {
    return (const ItemHead *)table_read(&object_population(world, id)->states, object_read(world, id)->state) + 1;
}

static inline const ItemHead *item_head(const World *world, uint32_t id, uint32_t row) {
    return table_read(&object_population(world, id)->items, row);
}

static inline const void *item_read(const World *world, uint32_t id, uint32_t row) {
    return item_head(world, id, row) + 1;
}

// The results may be written through, by any one thread, until the end of the call or the step.
void *object_write(World *world, uint32_t id) PER_DIMENSION(object_write);
void *item_write(World *world, uint32_t id, uint32_t row) PER_DIMENSION(item_write);

// Goes through the rows of an object's items, with their numbers in its definition's list.
// NOLINTBEGIN(bugprone-macro-parentheses): the first two arguments are declared.
#define FOR_EACH_ITEM(number, row, world, object)                                        \
    for (uint32_t number = 0, row = object_read(world, object)->first_item; row != NONE; \
         row = item_head(world, object, row)->next, ++number)
// NOLINTEND(bugprone-macro-parentheses)

// Where a kind's items vary: adds or removes some, at the start of the run, so that there are that many.
cn_status object_count_items(World *world, uint32_t id, uint32_t count) PER_DIMENSION(object_count_items);

static inline uint32_t object_item_count(const World *world, uint32_t id) {
    uint32_t count = 0;
    FOR_EACH_ITEM(number, row, world, id) { count = number + 1; }
    return count;
}

// The index of a live object of that kind, or NONE.
uint32_t object_index(const World *world, uint32_t kind, uint64_t id) PER_DIMENSION(object_index);

// The same, but it fails and names the field.
cn_status object_resolve(const World *world, const Kind *kind, const char *field, uint64_t id, uint32_t *index)
    PER_DIMENSION(object_resolve);

// The object of that kind, and of least key, that lives in a body; or NONE.
uint32_t object_in_body(const World *world, uint32_t kind, uint32_t body) PER_DIMENSION(object_in_body);

// Makes a body the home of an object that has none.
void object_settle_in(World *world, uint32_t id, uint32_t body) PER_DIMENSION(object_settle_in);

// Another system's, or NULL if the world has never had one of its objects.
static inline const void *service_of(const World *world, uint32_t kind) {
    return world->populations[kind].kind ? world->populations[kind].kind->service : NULL;
}

// Adds an object from a caller's definition with its state at the defaults, or fails with nothing changed.
cn_status object_add(World *world, const Kind *kind, const void *given, uint32_t *id) PER_DIMENSION(object_add);

// Makes room for that many ids in all.
cn_status objects_reserve(World *world, uint64_t total) PER_DIMENSION(objects_reserve);

// Each gives an object a new definition, or fails with nothing changed. The second is for a system's own changes, and
// does not call its `change`.
cn_status object_redefine(World *world, uint32_t id, const void *given) PER_DIMENSION(object_redefine);
cn_status object_amend(World *world, uint32_t id, const void *given) PER_DIMENSION(object_amend);

void object_remove(World *world, uint32_t id, bool with_body) PER_DIMENSION(object_remove);

// For the world to call when a body has changed shelves, and before one is removed.
void objects_follow_body(World *world, uint32_t body) PER_DIMENSION(objects_follow_body);
void objects_remove_from_body(World *world, uint32_t body) PER_DIMENSION(objects_remove_from_body);

// Hashes what has been written, which ends every call; and says what all objects' shares should come to.
void objects_settle_digest(World *world) PER_DIMENSION(objects_settle_digest);
uint64_t objects_recount_digest(const World *world) PER_DIMENSION(objects_recount_digest);

// Call when an object's definition or its home has changed.
void object_digest_settings(World *world, uint32_t id) PER_DIMENSION(object_digest_settings);

// An object with its key, to be sorted by that.
typedef struct KeyedObject {
    uint64_t key;
    uint32_t id;
} KeyedObject;

// The list has room for twice as many.
void objects_sort(KeyedObject *list, uint32_t count) PER_DIMENSION(objects_sort);
