// Changes a doll's mode, if there is room for that.
#include "systems/ragdolls/ragdoll.h"
#include "world/colliders/collider.h"
#include "world/joints/links.h"
#include "world/pairs/proxy.h"

// A posed bone has room if it is no deeper in anything than this many slops, or than a part of its own thickness.
#define SLOPS_OF_OVERLAP 4
#define PART_OF_OVERLAP 0.5f

void doll_place(const Doll *doll, Velocity velocity) {
    World *world = doll->world;
    BoneFrame frames[CN_MAX_BONES];
    doll_reckon(doll, AS_POSED, frames);
    for (uint32_t bone = 0; bone < doll->skeleton.count; ++bone) {
        if (!doll->attached[bone])
            continue;
        body_teleport(world, doll->bodies[bone], frames[bone].position, stored_attitude(frames[bone].rotation),
                      CN_WAKE);
        const Motion *motion = motion_read(world, doll->bodies[bone]);
        Call call = {.id = bone_read(doll, bone)->report.body.value};
        if (motion->kind == CN_DYNAMIC) {
            Vec arm = vec_negate(motion_arm_to(motion, frames[doll_root(doll)].position));
            call.linear = vec_add(velocity.linear, spin_cross(velocity.angular, arm));
            call.angular = velocity.angular;
        }
        (void)edit_set_velocity(world, &call);
    }
}

// One that is cut off is limp, but is not brought out if it was stowed.
static cn_status fit_body(const Doll *doll, uint32_t bone) {
    cn_ragdoll_mode mode = doll_read(doll)->report.mode;
    bool is_attached = doll->attached[bone];
    BodyDef def = body_describe(doll->world, doll->bodies[bone]);
    def.kind = is_attached && mode_poses(mode, bone == doll_root(doll)) ? CN_KINEMATIC : CN_DYNAMIC;
    def.enabled = is_attached ? mode != CN_RAGDOLL_STOWED : def.enabled;
    return edit_body_set(doll->world, &(Call){.id = bone_read(doll, bone)->report.body.value, .body = &def});
}

// What the game has made static, as by nailing it up, stays so.
void doll_notice_cuts(const Doll *doll) {
    for (uint32_t bone = 0; bone < doll->skeleton.count; ++bone) {
        if (bone_read(doll, bone)->is_severed != doll->attached[bone])
            continue;
        bone_write(doll, bone)->is_severed = !doll->attached[bone];
        if (doll->bodies[bone] != NONE && motion_read(doll->world, doll->bodies[bone])->kind != CN_STATIC)
            (void)fit_body(doll, bone);
        doll_tune_joint(doll, bone);
    }
}

cn_status doll_take_mode(const Doll *doll, cn_ragdoll_mode mode) {
    CN(ragdoll_state) *report = &doll_write(doll)->report;
    report->mode = mode;
    report->released = false;
    report->struck_bone = CN_NO_INDEX;
    report->blow = vec_splat(0);
    doll_notice_cuts(doll);
    doll_tune_joints(doll);
    for (uint32_t bone = 0; bone < doll->skeleton.count; ++bone)
        if (doll->attached[bone])
            TRY(fit_body(doll, bone));
    return CN_OK;
}

typedef struct Fitting {
    const Doll *doll;
    uint32_t collider;
} Fitting;

static bool is_in_the_way(void *context, BodyId body, ColliderId collider) {
    const Fitting *fitting = context;
    const Doll *doll = fitting->doll;
    const Proxy *own = proxy_read(doll->world, fitting->collider);
    uint32_t other = id_index(body.value);
    for (uint32_t bone = 0; bone < doll->skeleton.count; ++bone)
        if (doll->attached[bone] && doll->bodies[bone] == other)
            return false;
    const ColliderDef *settings = &collider_read(doll->world, id_index(collider.value))->settings;
    return (settings->mask & collider_read(doll->world, fitting->collider)->settings.layer) && !settings->one_way &&
           !joints_keep_apart(doll->world, own->body, other);
}

// Only the game can have added a shape of another type, and that is taken as it is.
static ShapeDef shrunken(ShapeDef shape, float slop) {
    bool is_box = (int)shape.type == DEF_BOX;
    float thickness = is_box ? vec_least(shape.half_extents) : shape.radius;
    float margin = float_min(SLOPS_OF_OVERLAP * slop, PART_OF_OVERLAP * thickness);
    if ((int)shape.type > DEF_BOX || thickness < LEAST_BONE_SIZE)
        return shape;
    if (is_box)
        shape.half_extents = vec_sub(shape.half_extents, vec_splat(margin));
    else
        shape.radius -= margin;
    return shape;
}

static cn_status check_room(const Doll *doll, uint32_t bone, BoneFrame frame) {
    World *world = doll->world;
    FOR_EACH_COLLIDER(collider, world, doll->bodies[bone]) {
        ColliderDef def = collider_describe(world, collider);
        BoneFrame piece = frame_within(frame, collider_pose(collider_read(world, collider), vec_splat(0)));
        ShapeDef shape = shrunken(def.shape, world->state->settings.slop);
        CN(query) query = CN(query_defaults)(CN_FIND_EACH_PART);
        query.mask = def.sensor ? 0 : def.mask;
        query.accept = is_in_the_way;
        query.context = &(Fitting){doll, collider};
        CN(hit) hits[MOST_ROOM_HITS];
        uint32_t count;
        TRY(CN(world_overlap_shape)(world, &query, &shape, rot_to_attitude(piece.rotation), piece.position, hits,
                                    MOST_ROOM_HITS, &count));
        if (first_firm_hit(world, hits, count))
            return FAIL(&world->error, CN_NO_ROOM, "mode", "would pose \"%s\" inside something",
                        doll->skeleton.bones[bone].name);
    }
    return CN_OK;
}

static bool becomes_posed(const Doll *doll, uint32_t bone, cn_ragdoll_mode mode) {
    bool is_root = bone == doll_root(doll);
    return doll->attached[bone] && mode_poses(mode, is_root) && !mode_poses(doll_read(doll)->report.mode, is_root);
}

// Every bone that is teleported must have room, and a posed one must have it at the end of a blend too.
static cn_status check_return(const Doll *doll, cn_ragdoll_mode mode) {
    for (int is_goal = 0; is_goal <= ragdoll_is_blending(doll->world, doll->object); ++is_goal) {
        BoneFrame frames[CN_MAX_BONES];
        doll_reckon(doll, is_goal ? AT_GOAL : AS_POSED, frames);
        for (uint32_t bone = 0; bone < doll->skeleton.count; ++bone)
            if (is_goal ? becomes_posed(doll, bone, mode) : doll->attached[bone])
                TRY(check_room(doll, bone, frames[bone]));
    }
    return CN_OK;
}

// A blend goes on from where the bones really are, which may be far from the pose that they had.
cn_status ragdoll_set_mode(World *world, uint32_t object, const void *arguments) {
    cn_ragdoll_mode mode = ((const ModeOrder *)arguments)->mode, old = ragdoll_read(world, object)->report.mode;
    bool returns = false;
    Doll doll;
    doll_open(&doll, world, object);
    for (uint32_t bone = 0; bone < doll.skeleton.count; ++bone)
        returns |= becomes_posed(&doll, bone, mode);
    if (returns && old != CN_RAGDOLL_STOWED && ragdoll_is_blending(world, object))
        doll_take_pose_as_found(&doll);
    if (returns)
        TRY(check_return(&doll, mode));
    if (returns || (old == CN_RAGDOLL_STOWED && mode != old))
        doll_place(&doll, (Velocity){0});
    return doll_take_mode(&doll, mode);
}
