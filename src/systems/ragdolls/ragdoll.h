// What the parts of the ragdolls share.
#pragma once

#include "systems/poses.h"
#include "systems/ragdolls/skeleton.h"
#include "world/edits/call.h"
#include "world/step.h"
#include "world/systems/object.h"

typedef CN(bone_pose) BonePose;
typedef CN(ragdoll_pose) RagdollPose;

// The root stays this near to the origin, so that every bone's place is a position.
#define MAX_ROOT_POSITION (0.999 * MAX_POSITION)

// A doll has a pose, which is its root's place and each bone's rotation against its parent; and a goal of the same
// form, which the pose is blending to.
typedef struct Ragdoll {
    CN(ragdoll_state) report;
    Pos position, goal_position;
} Ragdoll;

typedef struct Bone {
    CN(bone_state) report;
    Attitude rotation, goal_rotation;
    bool is_severed; // The doll has seen that it was cut off, and left it limp.
} Bone;

// The arguments of the commands that have no public struct.
typedef struct ModeOrder {
    uint32_t size;
    cn_ragdoll_mode mode;
} ModeOrder;

typedef struct StrengthOrder {
    uint32_t size;
    const char *bone;
    float scale;
} StrengthOrder;

typedef struct StrikeOrder {
    uint32_t size;
    BodyId body;
    Vec impulse;
    Pos point;
} StrikeOrder;

typedef struct CollapseOrder {
    uint32_t size;
    CN(character_id) character;
} CollapseOrder;

typedef struct GetUpOrder {
    uint32_t size;
    float reach;
} GetUpOrder;

extern const Kind ragdoll_kind PER_DIMENSION(ragdoll_kind);
extern const Field ragdoll_rows[] PER_DIMENSION(ragdoll_rows);
extern const FieldTable ragdoll_report_fields PER_DIMENSION(ragdoll_report_fields);
extern const FieldTable ragdoll_memory_fields PER_DIMENSION(ragdoll_memory_fields);
extern const FieldTable bone_report_fields PER_DIMENSION(bone_report_fields);
extern const FieldTable bone_memory_fields PER_DIMENSION(bone_memory_fields);
extern const FieldTable ragdoll_pose_fields PER_DIMENSION(ragdoll_pose_fields);
extern const FieldTable mode_order_fields PER_DIMENSION(mode_order_fields);
extern const FieldTable strength_order_fields PER_DIMENSION(strength_order_fields);
extern const FieldTable strike_order_fields PER_DIMENSION(strike_order_fields);
extern const FieldTable collapse_order_fields PER_DIMENSION(collapse_order_fields);
extern const FieldTable get_up_order_fields PER_DIMENSION(get_up_order_fields);

// A ragdoll as one call finds it. The game may have removed or edited any of its parts since the last.
typedef struct Doll {
    World *world;
    uint32_t object;
    const RagdollDef *def;
    Skeleton skeleton;
    uint32_t rows[CN_MAX_BONES];
    uint32_t bodies[CN_MAX_BONES]; // NONE where it has gone.
    uint32_t joints[CN_MAX_BONES]; // NONE where none ties the bone to its parent.
    bool attached[CN_MAX_BONES];   // Whether joints tie it all the way to the root.
} Doll;

void doll_open(Doll *doll, World *world, uint32_t object) PER_DIMENSION(doll_open);

static inline const Ragdoll *ragdoll_read(const World *world, uint32_t object) { return object_state(world, object); }
static inline const Ragdoll *doll_read(const Doll *doll) { return object_state(doll->world, doll->object); }
static inline Ragdoll *doll_write(const Doll *doll) { return object_write(doll->world, doll->object); }
static inline uint32_t doll_root(const Doll *doll) { return doll->skeleton.order[0]; }

static inline const Bone *bone_read(const Doll *doll, uint32_t bone) {
    return item_read(doll->world, doll->object, doll->rows[bone]);
}

static inline Bone *bone_write(const Doll *doll, uint32_t bone) {
    return item_write(doll->world, doll->object, doll->rows[bone]);
}

static inline uint32_t bone_body(const World *world, const Bone *bone) {
    return CN(body_exists)(world, bone->report.body) ? id_index(bone->report.body.value) : NONE;
}

static inline bool mode_poses(cn_ragdoll_mode mode, bool is_root) {
    return mode == CN_RAGDOLL_POSED || (mode == CN_RAGDOLL_PINNED && is_root);
}

// A bone's frame in the world.
typedef struct BoneFrame {
    Pos position;
    Rot rotation;
} BoneFrame;

static inline BoneFrame frame_within(BoneFrame frame, Transform local) {
    return (BoneFrame){pos_add(frame.position, rot_apply(frame.rotation, local.position)),
                       rot_mul(frame.rotation, local.rotation)};
}

// build.c
cn_status ragdoll_build(World *world, uint32_t object, void *def) PER_DIMENSION(ragdoll_build);

// pose.c. The bones' frames, as the pose has them, as its goal does, or as their bodies are.
typedef enum Reckoning { AS_POSED, AT_GOAL, AS_FOUND } Reckoning;
void doll_reckon(const Doll *doll, Reckoning reckoning, BoneFrame frames[CN_MAX_BONES]) PER_DIMENSION(doll_reckon);

// Makes the goal the pose, and moves the root of both.
void doll_put_root(const Doll *doll, BoneFrame root) PER_DIMENSION(doll_put_root);

// Makes the pose what the bodies have, and leaves the goal.
void doll_take_pose_as_found(const Doll *doll) PER_DIMENSION(doll_take_pose_as_found);

cn_status ragdoll_set_pose(World *world, uint32_t object, const void *arguments) PER_DIMENSION(ragdoll_set_pose);
bool ragdoll_is_blending(const World *world, uint32_t object) PER_DIMENSION(ragdoll_is_blending);
cn_status ragdolls_blend(const Muster *muster) PER_DIMENSION(ragdolls_blend);

// muscles.c. Sets a bone's joint to drive towards the pose or to be limp, as the mode calls for.
void doll_tune_joint(const Doll *doll, uint32_t bone) PER_DIMENSION(doll_tune_joint);
void doll_tune_joints(const Doll *doll) PER_DIMENSION(doll_tune_joints);
cn_status ragdoll_set_strength(World *world, uint32_t object, const void *arguments)
    PER_DIMENSION(ragdoll_set_strength);

// mode.c. Teleports the attached bones to the pose, where the dynamic ones move with the root as one body.
void doll_place(const Doll *doll, Velocity velocity) PER_DIMENSION(doll_place);

// Gives the bones what the mode calls for, where they are. It fails only if the game has left one unfit for that.
cn_status doll_take_mode(const Doll *doll, cn_ragdoll_mode mode) PER_DIMENSION(doll_take_mode);

// Leaves limp what has been cut off since it last looked, and takes back what has been mended.
void doll_notice_cuts(const Doll *doll) PER_DIMENSION(doll_notice_cuts);

cn_status ragdoll_set_mode(World *world, uint32_t object, const void *arguments) PER_DIMENSION(ragdoll_set_mode);

// blows.c
Needs ragdolls_reserve(const World *world, uint32_t doll_count, uint32_t bone_count) PER_DIMENSION(ragdolls_reserve);
void ragdolls_watch(const Muster *muster) PER_DIMENSION(ragdolls_watch);
void ragdolls_take_blows(const Muster *muster) PER_DIMENSION(ragdolls_take_blows);
cn_status ragdoll_strike(World *world, uint32_t object, const void *arguments) PER_DIMENSION(ragdoll_strike);

// stoop.c. A search for room looks past this many of a grid's one-way boxes.
enum { MOST_ROOM_HITS = 32 };

// The first that is not on a one-way cell, or NULL. `count` is as the query gave it.
const CN(hit) * first_firm_hit(const World *world, const CN(hit) hits[MOST_ROOM_HITS], uint32_t count)
                    PER_DIMENSION(first_firm_hit);

// Makes a doll limp in the place of a character's body.
cn_status doll_stand_in(const Doll *doll, uint32_t body, Velocity velocity) PER_DIMENSION(doll_stand_in);

// collapse.c. The last leaves a collapsed character standing where they lay.
cn_status ragdoll_collapse(World *world, uint32_t object, const void *arguments) PER_DIMENSION(ragdoll_collapse);
cn_status ragdoll_get_up(World *world, uint32_t object, const void *arguments) PER_DIMENSION(ragdoll_get_up);
void doll_remove_bones(const Doll *doll) PER_DIMENSION(doll_remove_bones);

// Forgets a character that has been removed, or that the game has taken back by enabling its body.
void ragdoll_check_character(World *world, uint32_t object) PER_DIMENSION(ragdoll_check_character);
void ragdolls_lose(World *world, uint32_t kind, uint64_t id) PER_DIMENSION(ragdolls_lose);
