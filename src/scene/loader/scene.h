// What a scene keeps once it is loaded.
#pragma once

#include "base/arena.h"
#include "base/bytes.h"
#include "cairn/scene.h"
#include "scene/roster.h"
#include "world/articulations/definition.h"
#include "world/materials/definition.h"
#include "world/systems/rows.h"

typedef CN(scene) Scene;
typedef struct Source Source;
typedef struct Place Place;

// One entry of the file's `actions` may hold several verbs, which apply in this order.
typedef enum Verb {
    VERB_GRAVITY,
    VERB_SPAWN,
    VERB_SPAWN_JOINT,
    VERB_SPAWN_RULE,
    VERB_SPAWN_ARTICULATION,
    VERB_SET,
    VERB_SET_COLLIDER,
    VERB_SET_JOINT,
    VERB_SET_MATERIAL,
    VERB_SET_RULE,
    VERB_SET_ARTICULATION,
    VERB_REACH,
    VERB_EDIT_HEIGHT_FIELD,
    VERB_EDIT_GRID,
    VERB_SET_GROUP,
    VERB_REMOVE_GROUP,
    VERB_DROP_THROUGH,
    VERB_TARGET,
    VERB_FORCE,
    VERB_TORQUE,
    VERB_IMPULSE,
    VERB_ANGULAR_IMPULSE,
    VERB_REMOVE_ARTICULATION,
    VERB_REMOVE_RULE,
    VERB_REMOVE_JOINT,
    VERB_REMOVE,
    VERB_COMMAND, // To a system's object, whose kind has the verbs.
    VERB_COUNT
} Verb;

// What a verb acts on. Each has a roster.
typedef enum Noun { NOUN_BODY, NOUN_JOINT, NOUN_MATERIAL, NOUN_RULE, NOUN_ARTICULATION, NOUN_COUNT } Noun;

// The first ends with NULL.
extern const char *const verb_names[VERB_COUNT + 1] PER_DIMENSION(verb_names);
extern const char *const noun_names[NOUN_COUNT] PER_DIMENSION(noun_names);

static inline bool is_set(Verb verb) { return verb >= VERB_SET && verb <= VERB_SET_ARTICULATION; }
static inline bool edits_joint(Verb verb) { return verb == VERB_SPAWN_JOINT || verb == VERB_SET_JOINT; }
static inline bool edits_collider(Verb verb) {
    return verb == VERB_SET_COLLIDER || verb == VERB_EDIT_HEIGHT_FIELD || verb == VERB_EDIT_GRID;
}
static inline bool edits_articulation(Verb verb) {
    return verb == VERB_SPAWN_ARTICULATION || verb == VERB_SET_ARTICULATION || verb == VERB_REACH;
}

// A verb's key in a file, where `set` serves every noun.
static inline const char *verb_key(Verb verb) { return verb_names[is_set(verb) ? VERB_SET : verb]; }

static inline Noun noun_of(Verb verb) {
    if (edits_joint(verb) || verb == VERB_REMOVE_JOINT)
        return NOUN_JOINT;
    if (edits_articulation(verb) || verb == VERB_REMOVE_ARTICULATION)
        return NOUN_ARTICULATION;
    if (verb == VERB_SPAWN_RULE || verb == VERB_SET_RULE || verb == VERB_REMOVE_RULE)
        return NOUN_RULE;
    return verb == VERB_SET_MATERIAL ? NOUN_MATERIAL : NOUN_BODY;
}

typedef struct Action {
    uint64_t tick;
    uint32_t entry; // Its place in the file's list.
    Verb verb;
    uint32_t subject;  // The index of an id in its noun's roster, or NONE.
    uint32_t collider; // Which of that body's it edits, in key order.
    union {
        struct {
            Vec vector; // Gravity, a force or an impulse.
            bool has_point;
            Pos point;
        };
        struct {
            Vec scale; // Of a collider's shape.
            bool has_scale;
        };
        Spin spin;
        float seconds;
        uint64_t group;
        uint32_t joint_edit;        // In the scene's `joint_edits`.
        uint32_t articulation_edit; // In the scene's `articulation_edits`.
        uint32_t field_edit;        // In the scene's `field_edits`.
    };
    union {
        BodyDef body;
        ColliderDef collider;
        MaterialDef material;
        RuleDef rule;
        ArticulationDef articulation;
        ReachDef goal;
        CN(grid_edit_def) grid_edit;
    } def;          // To spawn, without its pointers; the fields to set or to reach; or an edit.
    FieldSet given; // Which those are.
    // In the scene's `colliders`: those of a body to spawn or of a group, or one that has the shape to set.
    uint32_t first_collider, collider_count;
    // A command's. Its arguments are in the scene's `commands`, and its subject in its kind's roster.
    const struct Kind *kind;
    uint32_t command;
    size_t first_byte, byte_count;
} Action;

struct CN(scene) {
    Memory memory;
    CN(world) * world;
    Buffer path;
    union {
        struct {
            Roster bodies, joints, materials, rules, articulations;
        };
        Roster rosters[NOUN_COUNT];
    };
    Roster objects[KIND_COUNT];
    Writer commands;         // See objects.h.
    List actions;            // Action: by tick, and then in the file's order.
    List colliders;          // ColliderDef: that actions need. Each holds a reference to its geometry.
    List joint_edits;        // JointEdit: of the joints to be spawned or changed,
    List points;             // Vec: and their paths.
    List field_edits;        // Samples: the edits of height fields.
    List articulation_edits; // ArticulationEdit.
    Arena lists;             // Those of the actions' definitions.
    List plots;              // Plot: what streams are given.
    Names shape_names;
    List shapes; // ShapeDef: one for each of those. Each holds a reference to its geometry.
    cn_scene_info info;
};

static inline const Roster *roster_of(const Scene *scene, Verb verb) { return &scene->rosters[noun_of(verb)]; }

// Makes an empty scene and has it filled from `content`, or on any failure leaves nothing.
typedef cn_status SceneFiller(Scene *scene, const Source *source, const void *content, const WorldDef *base);
cn_status make_scene(const Source *source, const WorldDef *base, SceneFiller *fill, const void *content, Scene **scene)
    PER_DIMENSION(make_scene);

// Adds to a run of the scene's colliders, which must be the last that were kept. Returns false when out of memory.
bool keep_collider_in(Scene *scene, const ColliderDef *def, uint32_t *first, uint32_t *count)
    PER_DIMENSION(keep_collider_in);

static inline bool keep_collider(Scene *scene, const ColliderDef *def, Action *action) {
    return keep_collider_in(scene, def, &action->first_collider, &action->collider_count);
}

static inline const ColliderDef *action_colliders(const Scene *scene, const Action *action) {
    return action->collider_count ? ITEMS(ColliderDef, scene->colliders) + action->first_collider : NULL;
}

// Says that the object whose id has this index, which an action needs, does not exist at that tick.
cn_status refuse_gone(const Source *source, const Place *place, const Roster *roster, uint32_t index)
    PER_DIMENSION(refuse_gone);

// The same of the action's own subject.
cn_status refuse_absent(const Source *source, const Place *place, uint64_t tick, const char *noun)
    PER_DIMENSION(refuse_absent);

// The index of the first action at this tick or a later one.
uint32_t first_action_at(const Scene *scene, uint64_t tick) PER_DIMENSION(first_action_at);
cn_status apply_action(const Scene *scene, const Source *source, const Action *action) PER_DIMENSION(apply_action);
