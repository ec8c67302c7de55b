// What a scene keeps once it is loaded.
#pragma once

#include "cairn/scene.h"
#include "scene/list.h"
#include "scene/names.h"
#include "world/definitions.h"

typedef CN(scene) Scene;
typedef struct Source Source;

// One entry of the file's `actions` may hold several verbs, which apply in this order.
typedef enum Verb {
    VERB_GRAVITY,
    VERB_SPAWN,
    VERB_SET,
    VERB_TARGET,
    VERB_FORCE,
    VERB_TORQUE,
    VERB_IMPULSE,
    VERB_ANGULAR_IMPULSE,
    VERB_REMOVE,
    VERB_COUNT
} Verb;

// Their keys in a file. Ends with NULL.
extern const char *const verb_names[VERB_COUNT + 1] PER_DIMENSION(verb_names);

typedef struct Action {
    uint64_t tick;
    uint32_t entry; // Its place in the file's list.
    Verb verb;
    uint32_t body; // An index into the scene's ids, or NONE.
    union {
        struct {
            Vec vector; // Gravity, a force or an impulse.
            bool has_point;
            Pos point;
        };
        Spin spin;
        struct {
            BodyDef def;             // To spawn, without its pointers; or the fields to set or to reach.
            FieldSet given;          // Which those are.
            uint32_t first_collider; // In the scene's `colliders`.
        };
    };
} Action;

// Bodies are remembered by key and never by id, because a body that is spawned again after a restore may get a new id.
struct CN(scene) {
    Memory memory;
    CN(world) * world;
    Buffer path;
    List keys;      // uint64_t: every body's, in the file's order.
    Names ids;      // Of the bodies that have one,
    List id_keys;   // uint64_t: and their keys.
    List actions;   // Action: by tick, and then in the file's order.
    List colliders; // ColliderDef: of the bodies to be spawned. Each holds a reference to its geometry.
    cn_scene_info info;
};

// Makes an empty scene and has it filled from `content`, or on any failure leaves nothing.
typedef cn_status SceneFiller(Scene *scene, const Source *source, const void *content, const WorldDef *base);
cn_status make_scene(const Source *source, const WorldDef *base, SceneFiller *fill, const void *content, Scene **scene)
    PER_DIMENSION(make_scene);

// Both return false when out of memory. The id must be new.
bool add_id(Scene *scene, const char *id, uint64_t key) PER_DIMENSION(add_id);
bool keep_collider(Scene *scene, const ColliderDef *def) PER_DIMENSION(keep_collider);

// The index of the first action at this tick or a later one.
uint32_t first_action_at(const Scene *scene, uint64_t tick) PER_DIMENSION(first_action_at);
cn_status apply_action(const Scene *scene, const Source *source, const Action *action) PER_DIMENSION(apply_action);
