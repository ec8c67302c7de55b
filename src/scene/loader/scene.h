// What a scene keeps once it is loaded.
#pragma once

#include "cairn/scene.h"
#include "scene/list.h"
#include "scene/names.h"
#include "scene/report.h"
#include "world/definitions.h"

typedef CN(scene) Scene;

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

// Their keys in a file.
extern const char *const verb_names[VERB_COUNT] PER_DIMENSION(verb_names);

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

cn_status apply_action(const Scene *scene, const Source *source, const Action *action) PER_DIMENSION(apply_action);
