// What a scene keeps once it is loaded.
#pragma once

#include "cairn/scene.h"
#include "scene/roster.h"
#include "world/definitions.h"

typedef CN(scene) Scene;
typedef struct Source Source;
typedef struct Place Place;

// One entry of the file's `actions` may hold several verbs, which apply in this order.
typedef enum Verb {
    VERB_GRAVITY,
    VERB_SPAWN,
    VERB_SPAWN_JOINT,
    VERB_SET,
    VERB_SET_JOINT,
    VERB_TARGET,
    VERB_FORCE,
    VERB_TORQUE,
    VERB_IMPULSE,
    VERB_ANGULAR_IMPULSE,
    VERB_REMOVE_JOINT,
    VERB_REMOVE,
    VERB_COUNT
} Verb;

// Ends with NULL.
extern const char *const verb_names[VERB_COUNT + 1] PER_DIMENSION(verb_names);

// A verb's key in a file. `set` serves bodies and joints alike.
static inline const char *verb_key(Verb verb) { return verb_names[verb == VERB_SET_JOINT ? VERB_SET : verb]; }

static inline bool edits_joint(Verb verb) { return verb == VERB_SPAWN_JOINT || verb == VERB_SET_JOINT; }
static inline bool acts_on_joint(Verb verb) { return edits_joint(verb) || verb == VERB_REMOVE_JOINT; }

typedef struct Action {
    uint64_t tick;
    uint32_t entry; // Its place in the file's list.
    Verb verb;
    uint32_t subject; // The index of a body's or a joint's id, or NONE.
    union {
        struct {
            Vec vector; // Gravity, a force or an impulse.
            bool has_point;
            Pos point;
        };
        Spin spin;
        uint32_t joint_edit; // In the scene's `joint_edits`.
        struct {
            BodyDef def;             // To spawn, without its pointers; or the fields to set or to reach.
            FieldSet given;          // Which those are.
            uint32_t first_collider; // In the scene's `colliders`.
        };
    };
} Action;

struct CN(scene) {
    Memory memory;
    CN(world) * world;
    Buffer path;
    Roster bodies, joints;
    List actions;     // Action: by tick, and then in the file's order.
    List colliders;   // ColliderDef: of the bodies to be spawned. Each holds a reference to its geometry.
    List joint_edits; // JointEdit: of the joints to be spawned or changed,
    List points;      // Vec: and their paths.
    cn_scene_info info;
};

static inline const Roster *roster_of(const Scene *scene, Verb verb) {
    return acts_on_joint(verb) ? &scene->joints : &scene->bodies;
}

// Makes an empty scene and has it filled from `content`, or on any failure leaves nothing.
typedef cn_status SceneFiller(Scene *scene, const Source *source, const void *content, const WorldDef *base);
cn_status make_scene(const Source *source, const WorldDef *base, SceneFiller *fill, const void *content, Scene **scene)
    PER_DIMENSION(make_scene);

// Returns false when out of memory.
bool keep_collider(Scene *scene, const ColliderDef *def) PER_DIMENSION(keep_collider);

// The index of the first action at this tick or a later one.
uint32_t first_action_at(const Scene *scene, uint64_t tick) PER_DIMENSION(first_action_at);
cn_status apply_action(const Scene *scene, const Source *source, const Action *action) PER_DIMENSION(apply_action);
