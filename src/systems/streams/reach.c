// A body's reach is a ball about its mass centre, so that no spin or bounce can take it outside.
#include "systems/streams/reach.h"

#include "world/bodies/body.h"
#include "world/bodies/notes.h"
#include "world/bodies/scale.h"
#include "world/contacts/meeting.h"
#include "world/joints/links.h"
#include "world/pairs/proxy.h"
#include "world/systems/prop.h"

static bool is_served(const World *world, const StreamDef *def, const Motion *motion) {
    if (motion->kind != CN_DYNAMIC || !motion->enabled)
        return false;
    FOR_EACH_COLLIDER(collider, world, motion->id) {
        if (proxy_read(world, collider)->layer & def->mask)
            return true;
    }
    // A chassis with no collider still has wheels.
    const Body *body = body_read(world, motion->id);
    return body->collider_count == 0 && body->first_object != NONE && def->mask != 0;
}

static float travel_of(const Survey *survey, const Motion *motion, float gain) {
    const WorldDef *settings = &survey->world->state->settings;
    float speed = vec_length(motion->velocity.linear) + gain;
    float acceleration = vec_length(settings->gravity) * float_abs(motion->heft.gravity_scale) +
                         vec_length(motion->drive.force) * heft_give(&motion->heft);
    return float_min(speed + acceleration * survey->seconds, settings->max_linear_speed) * survey->seconds;
}

// `gain` is the speed that another body may give it.
static cn_status visit_body(const Survey *survey, const StreamDef *def, uint32_t body, float gain) {
    const World *world = survey->world;
    const Motion *motion = motion_read(world, body);
    if (!is_served(world, def, motion))
        return CN_OK;
    float distance =
        motion->size.extent + margin_at(world, size_scale(&motion->size)) + travel_of(survey, motion, gain);
    float beyond = 0;
    for (uint32_t id = body_read(world, body)->first_object; id != NONE; id = object_read(world, id)->next)
        if (object_kind(world, id)->reach)
            beyond = float_max(beyond, object_kind(world, id)->reach(world, id, survey->seconds));
    Reach reach = {body, pos_add(motion->position, motion->pose.arm),
                   (double)distance + beyond + def->margin + def->overhang};
    return survey->visit(survey->context, &reach);
}

// A body that is fast enough to send others farther than the margin allows for.
typedef struct Striker {
    const Survey *survey;
    const StreamDef *def;
    const Motion *motion;
    Velocity velocity;
    Proxy swept; // One of its colliders', with the bounds that it covers in the step.
    cn_status status;
} Striker;

// What is struck gains no more than twice the speed of what strikes it.
static void strike(Striker *striker, uint32_t body) {
    if (striker->status != CN_OK || body == NONE || body == striker->motion->id)
        return;
    const Motion *motion = motion_read(striker->survey->world, body);
    float speed = vec_length(velocity_at(&striker->velocity, motion_between(striker->motion, motion))) +
                  spin_length(striker->velocity.angular) * motion->size.extent;
    striker->status = visit_body(striker->survey, striker->def, body, 2 * speed);
}

static void strike_collider(void *context, uint32_t collider) {
    Striker *striker = context;
    const Proxy *proxy = proxy_read(striker->survey->world, collider);
    if (proxies_may_meet(&striker->swept, proxy) && bounds_overlap(striker->swept.fat, proxy->fat))
        strike(striker, proxy->body);
}

// A first blow comes before its pair is made, so the trees are asked. Half of the margin is for the slower bodies.
static cn_status visit_struck_bodies(const Survey *survey, const StreamDef *def, const Motion *motion) {
    const World *world = survey->world;
    // One that has just arrived at a target may be given the next within the step, by a servo.
    Velocity velocity = motion->kind == CN_KINEMATIC && note_has(world, motion->id, NOTE_TARGET)
                            ? coming_velocity(world, motion->id, survey->seconds)
                            : motion->velocity;
    float speed = vec_length(velocity.linear) + spin_length(velocity.angular) * motion->size.extent;
    if (2 * speed * survey->seconds <= def->margin / 2)
        return CN_OK;
    Striker striker = {survey, def, motion, velocity, .status = CN_OK};
    float past_a_tick = speed * float_max(survey->seconds - world_tick_seconds(world), 0);
    FOR_EACH_COLLIDER(collider, world, motion->id) {
        striker.swept = *proxy_read(world, collider);
        striker.swept.fat = bounds_widen(striker.swept.fat, past_a_tick);
        for (int sleeps = 0; sleeps < 2; ++sleeps)
            tree_query(forest_nodes(&world->forest), world->state->trees[sleeps ? SLEEPING_TREE : AWAKE_TREE].root,
                       striker.swept.fat, strike_collider, &striker);
    }
    FOR_EACH_PROP_END(end, world, motion->id) { strike(&striker, prop_partner(world, end)); }
    FOR_EACH_JOINT_END(end, world, motion->id) { strike(&striker, joint_partner(world, end)); }
    return striker.status;
}

// A sleeper has a note for a step after it falls asleep, or is made, moved or reshaped without waking.
static cn_status visit_stirring_bodies(const Survey *survey, const StreamDef *def) {
    const World *world = survey->world;
    for (uint32_t slot = 0; slot < world->motions.awake.count; ++slot)
        TRY(visit_body(survey, def, ((const Motion *)table_read(&world->motions.awake, slot))->id, 0));
    for (uint32_t row = 0; row < world->notes.count; ++row) {
        uint32_t body = ((const Note *)table_read(&world->notes, row))->body;
        if (!body_is_awake(world, body))
            TRY(visit_body(survey, def, body, 0));
    }
    return CN_OK;
}

cn_status survey_reaches(const Survey *survey) {
    const World *world = survey->world;
    const StreamDef *def = object_def(world, survey->stream);
    for (uint32_t i = 0; i < def->interest_count; ++i) {
        const CN(interest) *interest = &def->interests[i];
        TRY(survey->visit(survey->context,
                          &(Reach){NONE, interest->position, (double)interest->distance + def->overhang}));
    }
    for (uint32_t slot = 0; slot < world->motions.awake.count; ++slot)
        TRY(visit_struck_bodies(survey, def, table_read(&world->motions.awake, slot)));
    if (survey->skips_served_sleepers && ((const Stream *)object_state(world, survey->stream))->has_served_sleepers)
        return visit_stirring_bodies(survey, def);
    for (uint32_t body = 0; body < world->bodies.count; ++body)
        if (body_read(world, body)->generation != 0)
            TRY(visit_body(survey, def, body, 0));
    return CN_OK;
}
