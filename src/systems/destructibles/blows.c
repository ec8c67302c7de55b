// Breaks what was struck in the last step, as that step's events tell. So one that nothing strikes is never looked at.
//
// The solver met the destructible whole, and stopped the striker as hard as that took. The part of that impulse which
// the bonds could not carry is given back to both, and the striker then drives out the pieces that it has freed.
// Momentum is kept, and no energy is made.
#include "base/sort.h"
#include "systems/destructibles/wreck.h"
#include "world/bodies/notes.h"
#include "world/colliders/collider.h"
#include "world/events/event.h"

// An event, turned so that side a is the destructible. Impulses act at one point of both bodies, which keeps their
// angular momentum. That is the mark on the lighter, whose spin is the more easily upset.
typedef struct Hit {
    Event event;
    Pos mark;       // On side a.
    float give;     // Side a's inverse mass.
    bool is_repaid; // The other side has broken, and has given back what it could not take.
    float felt;     // It then took this much.
} Hit;

typedef struct Hits {
    Hit *first, *end;
} Hits;

// All that one body did to another.
typedef struct Blow {
    Pos point, mark;
    Vec normal;       // Towards the striker.
    Velocity impulse; // On the striker, about the point.
    float total;      // Of the hits' impulses along their normals.
    float closing_speed, restitution;
} Blow;

static bool is_impact(const CN(event) * event) {
    return event->type <= CN_CONTACT_STAY && event->impulse > 0 && event->closing_speed > 0;
}

float breaking_speed(const World *world, uint32_t body) {
    uint32_t object = object_in_body(world, KIND_DESTRUCTIBLE, body);
    if (object == NONE)
        return FLT_MAX;
    const DestructibleDef *def = object_def(world, object);
    bool can_break = body_read(world, body)->collider_count > 1 || (def->shard_count > 1 && def->max_depth > 0);
    return can_break && float_is_finite(def->strength) ? def->least_speed : FLT_MAX;
}

// NONE if its collider has gone.
static uint32_t body_of(const World *world, const CN(event_side) * side) {
    return CN(collider_exists)(world, side->collider) ? proxy_read(world, id_index(side->collider.value))->body : NONE;
}

// NONE unless that side is a destructible for which the event was fast enough.
static uint32_t victim_of(const World *world, const CN(event) * event, const CN(event_side) * side) {
    uint32_t body = body_of(world, side);
    bool is_fast = body != NONE && event->closing_speed > breaking_speed(world, body);
    return is_fast ? object_in_body(world, KIND_DESTRUCTIBLE, body) : NONE;
}

static Hit hit_of(const World *world, Event event, bool is_turned) {
    CN(event) *told = &event.told;
    if (is_turned) {
        CN(event_side) a = told->a;
        told->a = told->b, told->b = a;
        told->normal = vec_negate(told->normal);
        told->friction_impulse = vec_negate(told->friction_impulse);
    }
    Marks marks = event_marks(world, told);
    told->point = marks.on_lighter;
    return (Hit){event, marks.on_a, .give = heft_give(&motion_read(world, body_of(world, &told->a))->heft)};
}

// Returns their number, and writes them unless `hits` is NULL.
static uint32_t list_hits(const World *world, Hit *hits) {
    uint32_t count = 0;
    for (uint32_t row = 0; row < world->state->told_event_count; ++row) {
        const Event *event = table_read(&world->events, row);
        for (int side = 0; side < 2 && is_impact(&event->told); ++side) {
            if (victim_of(world, &event->told, side ? &event->told.b : &event->told.a) == NONE)
                continue;
            if (hits)
                hits[count] = hit_of(world, *event, side);
            ++count;
        }
    }
    return count;
}

bool destructibles_were_struck(const World *world) { return list_hits(world, NULL) > 0; }

static Blow blow_of(Hits hits) {
    Blow blow = {.point = hits.first->event.told.point, .mark = hits.first->mark};
    for (const Hit *hit = hits.first; hit < hits.end; ++hit) {
        const CN(event) *told = &hit->event.told;
        blow.total += told->impulse;
        blow.point = pos_add(blow.point, vec_scale(pos_sub(told->point, blow.point), told->impulse / blow.total));
        blow.mark = pos_add(blow.mark, vec_scale(pos_sub(hit->mark, blow.mark), told->impulse / blow.total));
        blow.normal = vec_add_scaled(blow.normal, told->normal, told->impulse);
        blow.closing_speed = float_max(blow.closing_speed, told->closing_speed);
        blow.restitution = float_max(blow.restitution, told->restitution);
    }
    blow.normal = vec_length(blow.normal) > 0 ? vec_direction(blow.normal) : blow.normal;
    for (const Hit *hit = hits.first; hit < hits.end; ++hit) {
        const CN(event) *told = &hit->event.told;
        Vec impulse = vec_add_scaled(told->friction_impulse, told->normal, told->impulse);
        blow.impulse = (Velocity){vec_add(blow.impulse.linear, impulse),
                                  spin_add(blow.impulse.angular, vec_cross(pos_sub(told->point, blow.point), impulse))};
    }
    return blow;
}

// NONE if the game has since removed it or put it elsewhere, or if it has itself broken there.
static uint32_t striker_of(const World *world, Hits hits) {
    uint32_t body = body_of(world, &hits.first->event.told.b);
    return body != NONE && motion_read(world, body)->enabled && !note_is_listed(world, body) ? body : NONE;
}

// Weight, and being squeezed against something else, add impulse that never was momentum.
static float impact_of(const Wreck *wreck, const Blow *blow, uint32_t striker) {
    float give = heft_give(&motion_read(wreck->world, wreck->body)->heft);
    give += striker == NONE ? 0 : heft_give(&motion_read(wreck->world, striker)->heft);
    return give > 0 ? float_min(blow->total, (1 + blow->restitution) * blow->closing_speed / give) : blow->total;
}

// Each hit's load goes to its piece, or to the shard of that which is nearest.
static cn_status load_pieces(Wreck *wreck, Hits hits, float impulse) {
    float radius = wreck_shatter_radius(wreck, impulse);
    for (const Hit *hit = hits.first; hit < hits.end; ++hit) {
        const CN(event) *told = &hit->event.told;
        uint32_t index = wreck_find(wreck, told->a.collider_key), first_shard = wreck->fragments.count;
        Vec point = wreck_point(wreck, hit->mark);
        if (index == NONE)
            continue;
        if (piece_at(wreck, index)->is_gone)
            first_shard = 0;
        else if (radius > 0)
            TRY(wreck_shatter(wreck, index, point, radius));
        if (piece_at(wreck, index)->is_gone)
            index = wreck_nearest(wreck, first_shard, point);
        piece_at(wreck, index)->load += told->impulse;
    }
    return CN_OK;
}

// How fast a body's point moves along the blow's normal, and how much faster the blow's impulse would make it.
typedef struct Reply {
    float speed, gain;
} Reply;

static Reply reply_of(const Motion *motion, const Blow *blow) {
    Vec arm = motion_arm_to(motion, blow->point);
    Spin angular = spin_add(blow->impulse.angular, vec_cross(arm, blow->impulse.linear));
    Velocity change = {vec_mul(motion->heft.inverse_mass, blow->impulse.linear),
                       rotor_respond(&motion->rotor, motion->pose.rotation, angular)};
    return (Reply){vec_dot(blow->normal, velocity_at(&motion->velocity, arm)),
                   vec_dot(blow->normal, velocity_at(&change, arm))};
}

static Velocity scaled(Velocity impulse, float scale) {
    return (Velocity){vec_scale(impulse.linear, scale), spin_scale(impulse.angular, scale)};
}

// The two are left closing no faster than they were. Returns the part that it gave.
static float give_back(const Wreck *wreck, const Blow *blow, uint32_t striker, float part) {
    World *world = wreck->world;
    Reply own = reply_of(motion_read(world, wreck->body), blow), other = reply_of(motion_read(world, striker), blow);
    float allowed = float_max(blow->closing_speed - (own.speed - other.speed), 0), gain = own.gain + other.gain;
    part = part * gain > allowed ? allowed / gain : part;
    push_body_at(world, striker, blow->point, scaled(blow->impulse, -part));
    push_body_at(world, wreck->body, blow->point, scaled(blow->impulse, part));
    return part;
}

// The solver would tip the pieces as it pushed them, and they fit their hole so well that they would jam in it. So they
// are sent straight on, as by one impact with them all, which leaves the striker no faster than those in its way.
// Returns its impulse.
static float drive_out(Wreck *wreck, const Blow *blow, uint32_t striker) {
    World *world = wreck->world;
    const Motion *motion = motion_read(world, striker);
    const Blow unit = {blow->point, .normal = blow->normal, .impulse.linear = blow->normal};
    Reply own = reply_of(motion_read(world, wreck->body), &unit), other = reply_of(motion, &unit);
    if (motion->kind != CN_DYNAMIC || !(own.speed > other.speed))
        return 0;
    float mass = wreck_expose(wreck, wreck_point(wreck, blow->mark), motion->size.extent);
    if (!(mass > 0))
        return 0;
    Recoil recoil = wreck_recoil(wreck, blow->point, vec_negate(blow->normal), mass);
    float closing_speed = float_max(own.speed - other.speed - recoil.lead, 0);
    float speed = closing_speed / (LEAST_EXPOSURE + mass * (other.gain + recoil.give));
    wreck_throw(wreck, blow->point, vec_scale(blow->normal, -speed));
    push_body_at(world, striker, blow->point, scaled(unit.impulse, mass * speed));
    return mass * speed;
}

// With no striker to give it back to, the freed pieces get that part of the impulse in place of the whole body.
static void pass_on(Wreck *wreck, const Blow *blow, float part) {
    part *= wreck_pass_on(wreck, blow->point, vec_scale(blow->impulse.linear, -part), blow->closing_speed);
    push_body_at(wreck->world, wreck->body, blow->point, (Velocity){.linear = vec_scale(blow->impulse.linear, part)});
}

// One destructible's hits, and all that come after them.
typedef struct Barrage {
    Hits own;
    Hit *end_of_all;
} Barrage;

static void note_repaid(const Barrage *barrage, const CN(event) * told, float felt) {
    for (Hit *hit = barrage->own.end; hit < barrage->end_of_all; ++hit)
        if (hit->event.told.a.body_key == told->b.body_key && hit->event.told.b.body_key == told->a.body_key)
            hit->is_repaid = true, hit->felt = felt;
}

static cn_status take_blow(Wreck *wreck, const Barrage *barrage, Hits hits, bool *has_broken) {
    Blow blow = blow_of(hits);
    Vec point = wreck_point(wreck, blow.mark);
    if (!float_is_finite(blow.total + vec_length(point) + vec_length(blow.impulse.linear)))
        return CN_OK;
    uint32_t striker = striker_of(wreck->world, hits);
    float impulse = impact_of(wreck, &blow, striker);
    impulse = hits.first->is_repaid ? float_min(impulse, hits.first->felt) : impulse;
    Crack crack;
    TRY(load_pieces(wreck, hits, impulse));
    TRY(wreck_crack(wreck, point, impulse, &crack));
    *has_broken |= crack.has_freed;
    if (!crack.has_freed || hits.first->is_repaid)
        return CN_OK;
    float part = (impulse - crack.carried) / blow.total, felt = blow.total;
    if (striker == NONE) {
        pass_on(wreck, &blow, part);
    } else {
        felt *= 1 - give_back(wreck, &blow, striker, part);
        felt += drive_out(wreck, &blow, striker);
    }
    note_repaid(barrage, &hits.first->event.told, felt);
    return CN_OK;
}

// Shards that nothing came of are forgotten.
static cn_status take_barrage(Wreck *wreck, const void *context) {
    const Barrage *barrage = context;
    bool has_broken = false;
    for (Hits hits = {barrage->own.first, barrage->own.first}; hits.first < barrage->own.end; hits.first = hits.end) {
        while (hits.end < barrage->own.end && hits.end->event.told.b.body_key == hits.first->event.told.b.body_key)
            ++hits.end;
        TRY(take_blow(wreck, barrage, hits, &has_broken));
    }
    return has_broken ? wreck_part(wreck) : CN_OK;
}

// Of two that strike each other the heavier goes first. It gets all of the other's momentum, whether that breaks or
// not, while the lighter feels only as much as the heavier resists.
static bool hit_before(const void *first, const void *second) {
    const Hit *a = first, *b = second;
    return a->give != b->give ? a->give < b->give : event_compare(&a->event, &b->event) < 0;
}

cn_status destructibles_take_blows(const Muster *muster) {
    World *world = muster->world;
    uint32_t count = list_hits(world, NULL);
    Buffer *buffer = &world->populations[KIND_DESTRUCTIBLE].scratch;
    if (!buffer_reserve(&world->memory, buffer, 2 * (size_t)count, sizeof(Hit)))
        return FAIL_MEMORY(&world->error);
    Hit *all = buffer->data;
    list_hits(world, all);
    sort_items(all, all + count, count, sizeof *all, hit_before);
    for (Hits own = {all, all}; own.first < all + count; own.first = own.end) {
        const CN(event) *told = &own.first->event.told;
        while (own.end < all + count && own.end->event.told.a.body_key == told->a.body_key)
            ++own.end;
        uint32_t object = victim_of(world, told, &told->a);
        if (object != NONE)
            TRY(wreck_with(world, object, take_barrage, &(Barrage){own, all + count}));
    }
    return CN_OK;
}
