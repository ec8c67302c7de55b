// Gives a light or a small body its need before another has crushed it. Measuring would come a step or two late.
#include "world/solver/foresight.h"

#include "world/bodies/body.h"
#include "world/contacts/contact.h"
#include "world/joints/joint.h"
#include "world/pairs/pair.h"

// A blow may go this many times as deep as a load, since it soon passes.
#define BLOW_ALLOWANCE 4.0f

// A tiny body is taken to be under a load of this many times its own mass.
#define TINY_LOAD 16.0f

// Whether anything keeps a body from giving way in that direction.
static bool is_backed(const World *world, const Motion *motion, Vec way) {
    FOR_EACH_COLLIDER(collider, world, motion->id) {
        FOR_EACH_END(end, world, collider) {
            for (uint32_t id = pair_read(world, end / 2)->first_contact; id != NONE; id = contact_read(world, id)->next)
                if (vec_dot(contact_normal(world, contact_read(world, id)), way) * (end % 2 ? -1.0f : 1.0f) > 0.5f)
                    return true;
        }
    }
    return motion->jointed;
}

// Each substep passes on one part in `ratio` of the heavy body's momentum, and warm starts add those up. So it comes to
// rest as on a spring with a period of about 2 pi sqrt(ratio) substeps, and each level halves how deep it goes.
static float need_under(const World *world, const Motion *heavy, const Motion *light, Vec way, float ratio) {
    const WorldDef *settings = &world->state->settings;
    float substep = world_tick_seconds(world) / (float)settings->substeps;
    float visible = VISIBLE_SLOPS * slop_at(world, motions_scale(heavy, light));
    float speed = float_min(vec_dot(heavy->velocity.linear, way),
                            vec_dot(vec_sub(heavy->velocity.linear, light->velocity.linear), way));
    float travel = float_max(speed, 0) * substep / (BLOW_ALLOWANCE * visible);
    float fall = vec_dot(settings->gravity, way) * heavy->heft.gravity_scale * substep * substep / visible;
    return float_min(ratio * float_max(travel * travel, 2 * fall), GREATEST_NEED);
}

static void raise_need(World *world, const Motion *motion, float need) {
    world->schedule_is_current &= grade_of(need) == grade_of(motion->watch.need);
    motion_write(world, motion->id)->watch.need = need;
}

static void foresee(World *world, const Contact *contact) {
    const Motion *a = motion_read(world, contact->body_a), *b = motion_read(world, contact->body_b);
    float give_a = heft_give(&a->heft), give_b = heft_give(&b->heft);
    float least = float_min(give_a, give_b), most = float_max(give_a, give_b);
    bool crushing = most > CRUSHING_MASS_RATIO * least;
    if (!may_crush(a, b))
        return;
    Vec normal = contact_normal(world, contact);
    bool a_presses = crushing ? give_a < give_b : vec_dot(normal, world->state->settings.gravity) > 0;
    const Motion *heavy = a_presses ? a : b, *light = a_presses ? b : a;
    if (!body_is_awake(world, light->id))
        return;
    Vec way = vec_scale(normal, a_presses ? 1 : -1);
    float need = need_under(world, heavy, light, way, crushing ? most / least : TINY_LOAD);
    if (need > float_max(light->watch.need, 1) && is_backed(world, light, way))
        raise_need(world, light, need);
}

// A joint opens by about as far as its ends part in a substep, and each level halves that.
void foresee_jolt(World *world, uint32_t body, float speed, uint32_t most_level) {
    const Motion *motion = motion_read(world, body);
    float substep = world_tick_seconds(world) / (float)world->state->settings.substeps;
    float travel = speed * substep / (VISIBLE_SLOPS * slop_at(world, motions_scale(motion, motion)));
    float need = float_min(travel * travel, (float)(1u << 2 * most_level));
    if (need > float_max(motion->watch.need, 1))
        raise_need(world, motion, need);
}

void foresee_needs(Step *step) {
    World *world = step->world;
    for (uint32_t index = 0; index < step->omen_count; ++index) {
        const Outcome *outcome = omen(world, index);
        world->schedule_is_current &= !outcome->strikes;
        if (outcome->contact_count == 0 || (!outcome->closes && outcome->old_contact_count > 0))
            continue;
        const Contact *contacts = contacts_of(step, outcome);
        for (uint32_t i = 0; i < outcome->contact_count && !contacts->fixed; ++i)
            foresee(world, &contacts[i]);
    }
}
