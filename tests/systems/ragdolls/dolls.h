// Short ways to make, pose and measure dolls.
#pragma once

#include "support/joints.h"

typedef CN(bone_def) BoneDef;
typedef CN(bone_pose) BonePose;
typedef CN(bone_state) BoneState;
typedef CN(ragdoll_def) DollDef;
typedef CN(ragdoll_id) DollId;
typedef CN(ragdoll_pose) DollPose;
typedef CN(ragdoll_state) DollState;

// The humanoid's, in its order.
enum {
    PELVIS,
    BELLY,
    CHEST,
    HEAD,
    LEFT_UPPER_ARM,
    LEFT_FOREARM,
    RIGHT_UPPER_ARM,
    RIGHT_FOREARM,
    LEFT_THIGH,
    LEFT_SHIN
};
enum { BONES = CN_HUMANOID_BONES };

static inline DollDef doll_at(cn_ragdoll_mode mode, Pos position) {
    DollDef def = CN(ragdoll_defaults)();
    def.mode = mode;
    def.position = position;
    return def;
}

static inline DollId add_doll(World *world, DollDef def) {
    DollId id;
    assert_ok(world, CN(ragdoll_create)(world, &def, &id));
    return id;
}

static inline DollState doll_state_of(const World *world, DollId doll) {
    DollState state;
    assert_ok(world, CN(ragdoll_get_state)(world, doll, &state));
    return state;
}

static inline BoneState bone_of(const World *world, DollId doll, uint32_t bone) {
    BoneState bones[CN_MAX_BONES];
    uint32_t count;
    assert_ok(world, CN(ragdoll_get_bones)(world, doll, bones, CN_MAX_BONES, &count));
    assert_true(bone < count);
    return bones[bone];
}

static inline BodyId body_of(const World *world, DollId doll, uint32_t bone) { return bone_of(world, doll, bone).body; }

static inline BonePose pose_of(const World *world, DollId doll, cn_pose_space space, uint32_t bone) {
    BonePose bones[CN_MAX_BONES];
    uint32_t count;
    assert_ok(world, CN(ragdoll_get_pose)(world, doll, space, bones, CN_MAX_BONES, &count));
    return bones[bone];
}

static inline DollPose pose_with(const BonePose *bones, uint32_t count, float seconds) {
    DollPose pose = CN(ragdoll_pose_defaults)();
    pose.bones = bones;
    pose.bone_count = count;
    pose.seconds = seconds;
    return pose;
}

static inline void pose_bone(World *world, DollId doll, BonePose bone, float seconds) {
    DollPose pose = pose_with(&bone, 1, seconds);
    assert_ok(world, CN(ragdoll_set_pose)(world, doll, &pose));
}

static inline void bend(World *world, DollId doll, const char *bone, float angle) {
    pose_bone(world, doll, (BonePose){bone, at(0, 0), turned(angle)}, 0);
}

static inline float bend_of(const World *world, DollId doll, uint32_t bone) {
    return z_of(rot_to_turn(rot_from_attitude(pose_of(world, doll, CN_POSE_LOCAL, bone).rotation)));
}

static inline void set_mode(World *world, DollId doll, cn_ragdoll_mode mode) {
    assert_ok(world, CN(ragdoll_set_mode)(world, doll, mode));
}

static inline BoneDef bone_between(const char *name, const char *parent, Vec start, Vec end) {
    BoneDef bone = CN(bone_defaults)();
    bone.name = name, bone.parent = parent;
    bone.start = start, bone.end = end;
    return bone;
}

// Of a humanoid.
static inline Vec doll_momentum(const World *world, DollId doll) {
    Vec sum = vec_splat(0);
    for (uint32_t bone = 0; bone < BONES; ++bone)
        sum = vec_add(sum, momentum_of(world, body_of(world, doll, bone)));
    return sum;
}

// A grid of one cell, 4 m across and 0.125 m thick, whose underside is at that height.
static inline void add_beam_of_cells(World *world, double height, bool one_way) {
    CN(cell_type) type = CN(cell_type_defaults)();
    type.one_way = one_way;
    CN(grid_def) def = CN(grid_defaults)();
    for (int axis = 0; axis < DIMENSION; ++axis)
        def.count[axis] = 1;
    def.cell_size = vec_from_axes((const float[]){4, 0.125f, 4});
    def.types = &type, def.type_count = 1, def.cells = (const uint16_t[]){1};
    Geometry *grid;
    assert_int_equal(CN(grid_create)(&def, NULL, &grid, NULL), CN_OK);
    add_static(world, CN(grid)(grid), pos_add(at(0, height), vec_from_axes((const float[]){-2, 0, -2})));
    CN(geometry_release)(grid);
}
