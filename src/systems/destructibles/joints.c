// Hands each joint of a breaking body to the body that has the piece nearest to its anchor.
#include "geometry/geometry.h"
#include "systems/destructibles/wreck.h"
#include "world/bodies/body.h"
#include "world/edits/call.h"
#include "world/joints/joint.h"

// What the joint captured from its bodies is stated, or it would be captured again as they now stand.
static JointDef describe_as_captured(const World *world, uint32_t joint) {
    JointDef def = joint_describe(world, joint);
    FieldSet fields = joint_fields_of(def.type);
    if (fields & BIT(JOINT_FRAME_B))
        def.frame_b = joint_read(world, joint)->datum.frame_b, def.has_frame_b = true;
    if (fields & BIT(JOINT_LENGTH))
        def.length = joint_read(world, joint)->datum.length;
    return def;
}

// An anchor that is farther from its nearest piece than that is long was never fixed to it.
static cn_status hand_over(const Wreck *wreck, uint32_t joint) {
    World *world = wreck->world;
    JointDef def = describe_as_captured(world, joint);
    bool is_b = joint_links(world, joint)->bodies[1] == wreck->body;
    Pos *anchor = is_b ? &def.anchor_b : &def.anchor_a;
    Vec point = pos_sub(*anchor, (Pos){0});
    uint32_t index = wreck_nearest(wreck, 0, point);
    if (index == NONE || piece_at(wreck, index)->home == wreck->body ||
        piece_distance(wreck, index, point, &(Vec){0}) >
            bounds_longest_side(fragment_bounds(fragment_at(&wreck->fragments, index))))
        return CN_OK;
    uint32_t home = piece_at(wreck, index)->home;
    *anchor = pos_add((Pos){0}, vec_sub(point, wreck_point(wreck, motion_read(world, home)->position)));
    *(is_b ? &def.body_b : &def.body_a) = body_id(world, home);
    cn_status status =
        edit_joint_set(world, &(Call){.id = joint_id(world, joint).value, .wake = CN_WAKE, .joint = &def});
    // One that captured what no definition may state stays, or it would fail every step from now on.
    return status == CN_INVALID_ARGUMENT ? CN_OK : status;
}

cn_status wreck_hand_over_joints(Wreck *wreck) {
    World *world = wreck->world;
    uint32_t count = joints_list_of_body(world, wreck->body);
    if (count == 0)
        return CN_OK;
    Buffer list = {0};
    if (!buffer_reserve(&world->memory, &list, count, sizeof(KeyedJoint)))
        return FAIL_MEMORY(&world->error);
    const KeyedJoint *joints = memcpy(list.data, world->scratch[SCRATCH_JOINTS].data, count * sizeof *joints);
    cn_status status = CN_OK;
    for (uint32_t i = 0; status == CN_OK && i < count; ++i)
        if (!strain_read(world, joints[i].id)->articulated)
            status = hand_over(wreck, joints[i].id);
    buffer_release(&world->memory, &list);
    return status;
}
