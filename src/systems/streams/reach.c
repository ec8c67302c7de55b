// A body's reach is a ball about its mass centre, so that no spin or bounce can take it outside.
#include "systems/streams/reach.h"

#include "world/bodies/body.h"
#include "world/bodies/notes.h"
#include "world/bodies/scale.h"
#include "world/contacts/meeting.h"
#include "world/pairs/pair.h"
#include "world/systems/prop.h"

static bool is_served(const World *world, const StreamDef *def, const Motion *motion) {
    if (motion->kind != CN_DYNAMIC || !motion->enabled)
        return false;
    FOR_EACH_COLLIDER(collider, world, motion->id) {
        if (proxy_read(world, collider)->layer & def->mask)
            return true;
    }
    return false;
}

// The fastest that another body moves anywhere on this one.
static float speed_beside(const Survey *survey, const Motion *motion, uint32_t other) {
    if (!body_is_awake(survey->world, other))
        return 0;
    const Motion *beside = motion_read(survey->world, other);
    Velocity velocity =
        beside->kind == CN_DYNAMIC ? beside->velocity : coming_velocity(survey->world, other, survey->seconds);
    Vec arm = motion_between(beside, motion);
    return vec_length(velocity_at(&velocity, arm)) + spin_length(velocity.angular) * motion->size.extent;
}

// How much faster than a body is anything that it is near or leans on.
static float closing_speed(const Survey *survey, const Motion *motion, float speed) {
    const World *world = survey->world;
    float fastest = speed;
    FOR_EACH_COLLIDER(collider, world, motion->id) {
        FOR_EACH_END(end, world, collider) {
            fastest = float_max(fastest, speed_beside(survey, motion, pair_other_body(pair_read(world, end / 2), end)));
        }
    }
    FOR_EACH_PROP_END(end, world, motion->id) {
        fastest = float_max(fastest, speed_beside(survey, motion, prop_partner(world, end)));
    }
    return fastest - speed;
}

// What is struck leaves at no more than twice the speed that it is closed on.
static float travel_of(const Survey *survey, const Motion *motion) {
    const WorldDef *settings = &survey->world->state->settings;
    float speed = vec_length(motion->velocity.linear);
    if (body_is_awake(survey->world, motion->id))
        speed += 2 * closing_speed(survey, motion, speed);
    float acceleration = vec_length(settings->gravity) * float_abs(motion->heft.gravity_scale) +
                         vec_length(motion->drive.force) * heft_give(&motion->heft);
    return float_min(speed + acceleration * survey->seconds, settings->max_linear_speed) * survey->seconds;
}

static cn_status visit_body(const Survey *survey, const StreamDef *def, uint32_t body) {
    const World *world = survey->world;
    const Motion *motion = motion_read(world, body);
    if (!is_served(world, def, motion))
        return CN_OK;
    float distance = motion->size.extent + margin_at(world, size_scale(&motion->size)) + travel_of(survey, motion);
    float beyond = 0;
    for (uint32_t id = body_read(world, body)->first_object; id != NONE; id = object_read(world, id)->next)
        if (object_kind(world, id)->reach)
            beyond = float_max(beyond, object_kind(world, id)->reach(world, id, survey->seconds));
    Reach reach = {body, pos_add(motion->position, motion->pose.arm),
                   (double)distance + beyond + def->margin + def->overhang};
    return survey->visit(survey->context, &reach);
}

// A sleeper has a note for a step after it falls asleep, or is made, moved or reshaped without waking.
static cn_status visit_stirring_bodies(const Survey *survey, const StreamDef *def) {
    const World *world = survey->world;
    for (uint32_t slot = 0; slot < world->motions.awake.count; ++slot)
        TRY(visit_body(survey, def, ((const Motion *)table_read(&world->motions.awake, slot))->id));
    for (uint32_t row = 0; row < world->notes.count; ++row) {
        uint32_t body = ((const Note *)table_read(&world->notes, row))->body;
        if (!body_is_awake(world, body))
            TRY(visit_body(survey, def, body));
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
    if (survey->skips_served_sleepers && ((const Stream *)object_state(world, survey->stream))->has_served_sleepers)
        return visit_stirring_bodies(survey, def);
    for (uint32_t body = 0; body < world->bodies.count; ++body)
        if (body_read(world, body)->generation != 0)
            TRY(visit_body(survey, def, body));
    return CN_OK;
}
