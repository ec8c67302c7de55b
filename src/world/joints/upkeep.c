// What a step does for joints beside solving them: waking those that are towed, breaking those that are overloaded, and
// keeping gears' bearings.
#include "world/bodies/body.h"
#include "world/checkpoints/digest.h"
#include "world/islands/sleep.h"
#include "world/joints/datum.h"
#include "world/joints/links.h"
#include "world/step.h"

// Waking adds to the awake bodies and moves none of them.
void wake_towed_bodies(Step *step) {
    World *world = step->world;
    uint32_t count = world->motions.awake.count;
    for (uint32_t slot = 0; slot < count && world->state->towed_joint_count > 0; ++slot) {
        const Motion *motion = table_read(&world->motions.awake, slot);
        if (motion->kind != CN_KINEMATIC || !motion->jointed || velocity_is_zero(motion->velocity))
            continue;
        FOR_EACH_JOINT_END(end, world, motion->id) {
            uint32_t partner = joint_partner(world, end);
            if (partner != NONE && !body_is_awake(world, partner))
                wake_body(world, partner);
        }
    }
    step->profile.woken_bodies += world->motions.awake.count - count;
}

static void break_joint(World *world, uint32_t id) {
    Strain *strain = strain_write(world, id);
    Joint *joint = joint_write(world, id);
    *(JointBreak *)table_push(&world->joint_breaks) = (JointBreak){joint_id(world, id),        strain->key,
                                                                   joint->settings.user_value, strain->overload - 1u,
                                                                   strain->reaction.force,     strain->reaction.torque};
    strain->overload = 0;
    joint->settings.enabled = false;
    joint->broken = true;
    joint_wake_ends(world, id);
    joint_settle(world, id, CN_WAKE);
    digest_joint_settings(world, id);
}

void tend_joints(Step *step) {
    World *world = step->world;
    table_clear(&world->joint_breaks);
    if (!step->joints_need_care)
        return;
    KeyedJoint *list = world->scratch[SCRATCH_JOINTS].data;
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < world->strains.awake.count; ++slot) {
        const Strain *strain = table_read(&world->strains.awake, slot);
        if (strain->overload)
            list[count++] = (KeyedJoint){strain->key, strain->id};
        else if (strain->family == FAMILY_GEAR)
            gear_keep_bearing(world, strain->id);
    }
    joints_sort(world, count);
    for (uint32_t i = 0; i < count; ++i)
        break_joint(world, list[i].id);
}

cn_status CN(world_get_joint_breaks)(const World *world, JointBreak *breaks, uint32_t capacity, uint32_t *count) {
    ENTER(world);
    REQUIRE(world, count);
    if (capacity > 0)
        REQUIRE(world, breaks);
    *count = world->joint_breaks.count;
    for (uint32_t i = 0; i < uint_min(*count, capacity); ++i)
        breaks[i] = *(const JointBreak *)table_read(&world->joint_breaks, i);
    return CN_OK;
}
