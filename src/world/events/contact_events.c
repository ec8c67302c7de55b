// The begins, stays and ends of contacts. One pair of colliders is one touch, however many contacts it has.
#include "world/bodies/scale.h"
#include "world/colliders/collider.h"
#include "world/contacts/gate.h"
#include "world/events/blows.h"
#include "world/events/notice.h"
#include "world/events/touch.h"
#include "world/pairs/pair.h"

static void raise_for_pair(World *world, cn_event_type type, const Pair *pair, const Sight *sight, const Toll *toll) {
    Event event = event_between(world, type, pair_response(pair, pair->first_contact != NONE),
                                (const uint32_t[]){pair->collider_a, pair->collider_b}, sight, toll);
    event_raise(world, &event);
}

static bool has_touching_contact(const World *world, const Pair *pair) {
    for (uint32_t id = pair->first_contact; id != NONE; id = contact_read(world, id)->next)
        if (contact_read(world, id)->flags & CONTACT_TOUCHING)
            return true;
    return false;
}

// A pair that does not respond keeps no contact, so it is collided again to see where it overlaps.
static Sight sight_without_contact(const Step *step, const Pair *pair) {
    const World *world = step->world;
    const Motion *a = motion_read(world, pair->body_a), *b = motion_read(world, pair->body_b);
    Meeting meeting =
        meeting_of(world, (const uint32_t[]){pair->collider_a, pair->collider_b}, placing_of(a), placing_of(b));
    Patch patches[MAX_PATCHES];
    if (meeting_collide(world, &meeting, vec_scale(vec_sub(b->velocity.linear, a->velocity.linear), step->seconds),
                        patches) == 0)
        return (Sight){.point = meeting.placings[1].centre};
    return meeting_sight(&meeting, patch_middle(patches, slop_at(world, motions_scale(a, b))), patches->normal,
                         patches->parts, (const Velocity[]){a->velocity, b->velocity});
}

// The solver will see each contact leave, or stay.
static void settle_stray_touches(World *world) {
    for (uint32_t id = 0; world->state->stray_touch_count > 0; ++id) {
        Touch touch = *touch_read(world, id);
        if (touch.colliders[0] == NONE || touch.response == CN_OFF_SENSOR)
            continue;
        if (!touch_pass_to_pair(world, id)) {
            touch_end(world, id, false);
            continue;
        }
        const Pair *pair = pair_read(
            world, map_find(&world->pairs_by_colliders, pair_map_key(touch.colliders[0], touch.colliders[1])));
        for (uint32_t contact = pair->first_contact; contact != NONE; contact = contact_read(world, contact)->next)
            contact_write(world, contact)->flags |= CONTACT_TOUCHING;
    }
}

// Those that the solver will not see, since they sleep or do not respond.
static void raise_quiet_stays(Step *step, uint32_t collider) {
    World *world = step->world;
    FOR_EACH_END(end, world, collider) {
        const Pair *pair = pair_read(world, end / 2);
        bool has_contacts = pair->first_contact != NONE;
        if (!pair->touching || (has_contacts && body_is_awake(world, pair->body_b)) ||
            (end % 2 && collider_read(world, pair->collider_a)->settings.stay_events))
            continue;
        Sight sight = has_contacts ? contact_sight(world, contact_read(world, pair->first_contact), &(float){0})
                                   : sight_without_contact(step, pair);
        raise_for_pair(world, CN_CONTACT_STAY, pair, &sight, NULL);
    }
}

void report_outcomes(Step *step) {
    World *world = step->world;
    settle_stray_touches(world);
    for (uint32_t row = 0; row < world->stayers.count; ++row)
        raise_quiet_stays(step, *(const uint32_t *)table_read(&world->stayers, row));
    for (uint32_t i = 0; i < step->upheaval_count; ++i) {
        const Outcome *outcome = upheaval(world, i);
        const Pair *pair = &outcome->pair;
        if (!(pair->passing || pair->ruled_out) || outcome->parted || outcome->contact_count > 0 ||
            pair_read(world, pair->id)->touching)
            continue;
        Sight sight = sight_without_contact(step, pair);
        pair_write(world, pair->id)->touching = true;
        raise_for_pair(world, CN_CONTACT_BEGIN, pair_read(world, pair->id), &sight, NULL);
    }
}

void contact_notice(Step *step, Contact *contact, bool touches) {
    const World *world = step->world;
    bool touched = contact->flags & CONTACT_TOUCHING;
    Notice notice = {.contact = contact->id};
    if (!touched || (contact->flags & CONTACT_STAYS))
        notice.sight = contact_sight(world, contact, &(float){0});
    // What was sent off by the last step's bounce may still be at the surface.
    if (!touched && contact->borne.impulse == 0 &&
        notice.sight.closing_speed * step->seconds <
            -0.5f * slop_at(world, bodies_scale(world, contact->body_a, contact->body_b)))
        touches = false;
    contact->flags = (uint8_t)((contact->flags & ~CONTACT_TOUCHING) | (touches ? CONTACT_TOUCHING : 0));
    notice_add(step, &notice);
}

// The contact that speaks for its pair: the one that pushed most, or else the first that touches. NONE if none did.
static uint32_t leading_contact(const World *world, const Pair *pair, Toll *total) {
    uint32_t leader = NONE;
    float most = 0;
    for (uint32_t id = pair->first_contact; id != NONE; id = contact_read(world, id)->next) {
        const Contact *contact = contact_read(world, id);
        Toll toll = contact_toll(contact);
        *total = (Toll){vec_add(total->friction, toll.friction), total->normal + toll.normal};
        if (toll.normal > most || (leader == NONE && (contact->flags & CONTACT_TOUCHING))) {
            leader = id;
            most = toll.normal;
        }
    }
    return leader;
}

// Jolts come first among the notices. NULL if the pair has none.
static const Notice *jolt_of(const World *world, uint32_t pair) {
    for (const Notice *notice = world->scratch[SCRATCH_NOTICES].data; notice->is_jolt; ++notice)
        if (contact_read(world, notice->contact)->pair == pair)
            return notice;
    return NULL;
}

// One that stays anyway is told of by its leading contact.
static void tell_jolt(World *world, const Notice *jolt) {
    const Contact *contact = contact_read(world, jolt->contact);
    const Pair *pair = pair_read(world, contact->pair);
    Toll total = {0};
    leading_contact(world, pair, &total);
    if (pair->touching && !(contact->flags & CONTACT_STAYS) && total.normal > 0)
        raise_for_pair(world, CN_CONTACT_STAY, pair, &jolt->sight, &total);
}

static void begin_or_stay(World *world, const Notice *notice) {
    const Contact *contact = contact_read(world, notice->contact);
    const Pair *pair = pair_read(world, contact->pair);
    Toll total = {0};
    if ((pair->touching && !(contact->flags & CONTACT_STAYS)) ||
        leading_contact(world, pair, &total) != notice->contact)
        return;
    const Notice *jolt = pair->touching ? jolt_of(world, contact->pair) : NULL;
    raise_for_pair(world, pair->touching ? CN_CONTACT_STAY : CN_CONTACT_BEGIN, pair, &(jolt ? jolt : notice)->sight,
                   &total);
    if (!pair->touching)
        pair_write(world, contact->pair)->touching = true;
}

// A swept impact on a pair that has an event in this step adds to it.
static void add_blow(World *world, uint32_t event_row) {
    const CN(event) *told = &((const Event *)table_read(&world->events, event_row))->told;
    if (told->type > CN_CONTACT_STAY || told->response != CN_RESPONDS)
        return;
    uint32_t row = blows_from(world, &told->a, &told->b);
    if (row == world->blows.count ||
        !event_is_between(blow_read(world, row), told->a.collider.value, told->b.collider.value))
        return;
    CN(event) *sum = &((Event *)table_write(&world->events, event_row))->told;
    sum->impulse += blow_read(world, row)->told.impulse;
    sum->friction_impulse = vec_add(sum->friction_impulse, blow_read(world, row)->told.friction_impulse);
}

static void begin_by_blow(World *world, const Event *blow) {
    const CN(event) *told = &blow->told;
    const uint32_t colliders[2] = {id_index(told->a.collider.value), id_index(told->b.collider.value)};
    uint32_t pair = map_find(&world->pairs_by_colliders, pair_map_key(colliders[0], colliders[1]));
    if (!blow_is_original(blow) || (pair != NONE && pair_read(world, pair)->touching))
        return;
    event_raise(world, &(Event){*told, false});
    uint32_t touch = touch_add(world, colliders, told->response);
    if (blow->is_late)
        touch_end(world, touch, true);
}

void report_contacts(Step *step) {
    World *world = step->world;
    const Notice *notices = world->scratch[SCRATCH_NOTICES].data;
    uint32_t count = step->notice_count;
    for (uint32_t i = 0; i < count; ++i)
        (notices[i].is_jolt ? tell_jolt : begin_or_stay)(world, &notices[i]);
    for (uint32_t row = 0; world->blows.count > 0 && row < world->events.count; ++row)
        add_blow(world, row);
    for (uint32_t row = 0; row < world->blows.count; ++row)
        begin_by_blow(world, blow_read(world, row));
    for (uint32_t i = 0; i < count; ++i) {
        const Contact *contact = contact_read(world, notices[i].contact);
        if (notices[i].is_jolt || (contact->flags & CONTACT_TOUCHING))
            continue;
        const Pair *pair = pair_read(world, contact->pair);
        if (pair->touching && !has_touching_contact(world, pair))
            pair_end_touch(world, contact->pair, true);
    }
}
