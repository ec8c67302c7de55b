// Moves one end of each joint to another body, and keeps all else that it has.
#include "world/joints/handover.h"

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

static cn_status hand_over(World *world, uint32_t body, uint32_t joint, HeirFinder *find_heir, const void *context) {
    JointDef def = describe_as_captured(world, joint);
    bool is_b = joint_links(world, joint)->bodies[1] == body;
    Pos *anchor = is_b ? &def.anchor_b : &def.anchor_a;
    Vec point = pos_sub(*anchor, (Pos){0});
    uint32_t heir = find_heir(context, point);
    if (heir == NONE)
        return CN_OK;
    const Motion *motion = motion_read(world, body);
    Vec origin = rot_unapply(motion->pose.rotation, pos_sub(motion_read(world, heir)->position, motion->position));
    *anchor = pos_add((Pos){0}, vec_sub(point, origin));
    *(is_b ? &def.body_b : &def.body_a) = body_id(world, heir);
    cn_status status =
        edit_joint_set(world, &(Call){.id = joint_id(world, joint).value, .wake = CN_WAKE, .joint = &def});
    // One that captured what no definition may state stays, or it would fail every step from now on.
    return status == CN_INVALID_ARGUMENT ? CN_OK : status;
}

cn_status joints_hand_over(World *world, uint32_t body, HeirFinder *find_heir, const void *context) {
    uint32_t count = joints_list_of_body(world, body);
    if (count == 0)
        return CN_OK;
    Buffer list = {0};
    if (!buffer_reserve(&world->memory, &list, count, sizeof(KeyedJoint)))
        return FAIL_MEMORY(&world->error);
    const KeyedJoint *joints = memcpy(list.data, world->scratch[SCRATCH_JOINTS].data, count * sizeof *joints);
    cn_status status = CN_OK;
    for (uint32_t i = 0; status == CN_OK && i < count; ++i)
        if (!strain_read(world, joints[i].id)->articulated)
            status = hand_over(world, body, joints[i].id, find_heir, context);
    buffer_release(&world->memory, &list);
    return status;
}
