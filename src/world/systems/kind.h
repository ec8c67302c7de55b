// How a system plugs in: it describes one kind of object, by field tables and by functions for the world to call.
//
// The tables are all that ids, names, checkpoints, the digest, saves, recordings, comparison and scenes need. An object
// is a definition, a state, and perhaps a run of items such as wheels, each of which has a state too. It may live in a
// body: it then takes part in a step only while that is awake, and is removed with it.
#pragma once

#include "base/hash.h"
#include "world/definitions.h"
#include "world/systems/rows.h"

typedef CN(world) World;

// Every definition begins with these members, and its table with OBJECT_FIELDS, which take tags 1 to 3.
typedef struct ObjectDef {
    uint32_t size;
    uint64_t key, user_value;
    const char *name;
} ObjectDef;

enum { OBJECT_KEY, OBJECT_USER_VALUE, OBJECT_NAME, OBJECT_FIELD_COUNT };

#define OBJECT_FIELDS(owner) \
    {KEY_FIELD(owner, 1)}, {USER_VALUE_FIELD(owner, 2)}, { NAME_FIELD(owner, 3) }

// No definition, and no command's arguments, may be larger. Lists and texts are not counted.
typedef union Arguments {
    ObjectDef def;
    double room[64];
} Arguments;

// A pointer-free struct that begins with the public one that the game reads. It starts with the tables' defaults.
//
// All that can change a result must be in one of the tables, and must always be in the range that they give, or a save
// will not load. A file may put any values of those ranges there, and any ids, so none is to be trusted further.
typedef struct Layout {
    uint32_t size;
    const FieldTable *report; // Of the public struct.
    const FieldTable *memory; // Of the other members, or NULL.
} Layout;

// Something that the game can tell an object to do. `run` gets arguments that its table has checked, and checks the
// rest before it changes anything.
typedef struct Command {
    const char *name;            // Its key in a scene's action, and its name in files.
    const FieldTable *arguments; // Of a struct that begins with its size, as a definition does; or NULL.
    cn_status (*run)(World *world, uint32_t object, const void *arguments);
    bool is_compound; // It may fail part way, and so is run in a transaction.
} Command;

// Every kind has these, which are numbered after any of its own. They run in transactions.
enum { COMMAND_CREATE = 64, COMMAND_SET, COMMAND_REMOVE };

// A phase of the step. It is given the kind's awake objects, in key order, and is called only if there are any.
typedef struct Muster {
    struct Step *step;
    World *world;
    const uint32_t *objects;
    uint32_t count;
    uint32_t first; // How many `prepare` was given before these. The later phases get them all, in that order.
    void *scratch;  // See `reserve`.
} Muster;

// What a system needs in a step. Any of its objects may yet wake, so this is for them all.
typedef struct Needs {
    size_t scratch_bytes, errand_count;
} Needs;

struct Pen;

// Any of the functions may be NULL. Errors go to the world's.
typedef struct Kind {
    uint32_t number;    // Its KIND_.
    const char *name;   // Such as "character". Scenes' actions name an object under this,
    const char *plural; // and this is their section.
    const FieldTable *settings;
    Layout state;
    bool has_body; // `create` then calls object_settle_in.

    // Each object has an item for each entry of one list in its definition, whose length cannot change.
    const Field *item_list; // Or NULL, and then it has `item_count`.
    uint32_t item_count;
    uint32_t (*count_items)(const void *def); // Where an empty list stands for a ready one.
    Layout item;
    bool items_lean; // Each has a prop in its ItemHead.
    bool items_vary; // In place of all that, it starts with none and calls object_count_items.

    const Command *commands;
    uint32_t command_count;
    // Runs the command whose `run` is NULL, which is given colliders beside its arguments. It must check them all.
    cn_status (*supply)(World *world, uint32_t object, const void *arguments, const ColliderDef *colliders,
                        uint32_t collider_count);
    const void *service; // What other systems may call without linking this one. Its `service.h` has the type.

    // Checks what spans the fields of a definition that is being created, set or loaded. `object` is NONE unless it is
    // being set. It must not look at the state of bodies, which the game may have changed since.
    cn_status (*check)(World *world, uint32_t object, const void *def);

    // Sets up a new object, whose key is settled and whose state has its defaults. It may make bodies and joints, and
    // fill in its definition's ids. Loading does not call it.
    cn_status (*create)(World *world, uint32_t object, void *def);

    // After a new definition has been stored and the body woken. `old` is still good.
    cn_status (*change)(World *world, uint32_t object, const void *old, FieldSet changed);

    // Before an object goes, by the game's call or with its body. In that case the body is still whole, and is not this
    // function's to remove. It cannot fail.
    void (*remove)(World *world, uint32_t object, bool with_body);

    // When an object of another kind, which had this id, has gone. It cannot fail.
    void (*lose)(World *world, uint32_t kind, uint64_t id);

    // For scenes: whether `create` would make an index'th body, with the key object_part_key gives; and if so what
    // follows the object's name in that body's, after a dot. For "" the two have one name.
    bool (*makes_body)(const void *def, uint32_t index, const char **suffix);

    // For streams: how much farther an object may take its body in a step, or feel the ground from it, than the body's
    // own size and motion say.
    float (*reach)(const World *world, uint32_t object, float seconds);

    // The phases, in order.
    //
    // Before anything has changed. An error refuses the step.
    cn_status (*vet)(const Muster *muster);

    // Before pairs are found, if `would_aim` says so of any awake object. It may make any edit, and may fail. It puts
    // that part of the step in a transaction, so it is for what contacts must see coming, such as kinematic targets.
    bool (*would_aim)(const World *world, uint32_t object);
    cn_status (*aim)(const Muster *muster);
    bool (*must_aim)(const World *world); // Asked instead, for objects at rest too; a last `prepare` then always runs.

    // Takes the numbers of objects and of their items. Nothing after this can fail.
    Needs (*reserve)(const World *world, uint32_t object_count, uint32_t item_count);

    // Contacts are committed, and the solver is next. It may wake bodies, set velocities and props, and send errands.
    // It is called again for objects that have woken meanwhile.
    void (*prepare)(const Muster *muster);
    bool prepares_last; // It wakes nothing, and is called once, when nothing more will wake.

    // Bodies have moved and can be queried. Sensors and sleep are still to come, so no prop may change and nothing
    // may be put to sleep.
    void (*move)(const Muster *muster);

    // The step is over, and its events are told. It may make the edits that need no memory, such as of a body's kind,
    // and remove objects; some in the muster may then be gone.
    void (*finish)(const Muster *muster);

    void (*draw)(const World *world, uint32_t object, struct Pen *pen);
} Kind;

// By number; those that this build lacks are NULL. The layer of systems defines it. Only what reads files refers to it,
// so that other programs link just the systems that they use.
extern const Kind *const every_kind[KIND_COUNT] PER_DIMENSION(every_kind);

// NULL if there is none of that name.
const Kind *kind_named(const char *name) PER_DIMENSION(kind_named);

// These take the three that every kind has too. The number is NONE for a name that is not one.
const char *command_name(const Kind *kind, uint32_t command) PER_DIMENSION(command_name);
uint32_t command_named(const Kind *kind, const char *name) PER_DIMENSION(command_named);
const FieldTable *command_arguments(const Kind *kind, uint32_t command) PER_DIMENSION(command_arguments);

// The key for the index'th body or joint that an object makes: automatic if the object's was, and else one that follows
// from it. Objects of two kinds may have one key.
static inline uint64_t object_part_key(uint32_t kind, uint64_t key, uint32_t index) {
    return key >> 63 ? CN_AUTOMATIC_KEY : hash_finish(hash_word(hash_word(hash_finish(key), kind), index + 1)) >> 1;
}
