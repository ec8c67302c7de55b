// Sequential impulses for two bodies alone. The bounce comes first and friction after it, since neither can then add
// energy, as the two together can.
#include "world/sweeps/blow.h"
#include "world/bodies/scale.h"

enum { MOST_ROUNDS = 32 };

// A round that changes no point's speed by more than this part of the impact's is the last.
#define SETTLED_PART 1e-4f

typedef struct Spot {
    Vec arms[2], normal;
    float mass, friction;
    float bounce; // The speed at which it is to part.
    float impulse, least_impulse;
    Vec rub;
    uint32_t patch;
} Spot;

typedef struct Blow {
    const Meeting *meeting;
    Party *parties;
    Spot spots[MAX_PATCHES * MAX_POINTS], *end;
} Blow;

// The change in a party's velocity for an impulse at a spot.
static Velocity response_of(const Blow *blow, const Spot *spot, int side, Vec impulse) {
    const Party *party = &blow->parties[side];
    return (Velocity){
        vec_mul(party->inverse_mass, impulse),
        rotor_respond(party->rotor, blow->meeting->placings[side].rotation, vec_cross(spot->arms[side], impulse))};
}

static float mass_along(const Blow *blow, const Spot *spot, Vec direction) {
    float response = 0;
    for (int side = 0; side < 2; ++side) {
        Velocity change = response_of(blow, spot, side, direction);
        response += vec_dot(direction, velocity_at(&change, spot->arms[side]));
    }
    return response > 1e-30f ? 1 / response : 0;
}

static Vec relative_velocity(const Blow *blow, const Spot *spot) {
    return vec_sub(velocity_at(&blow->parties[1].velocity, spot->arms[1]),
                   velocity_at(&blow->parties[0].velocity, spot->arms[0]));
}

static void apply(Blow *blow, const Spot *spot, Vec impulse) {
    for (int side = 0; side < 2; ++side) {
        Velocity change = response_of(blow, spot, side, side ? impulse : vec_negate(impulse)),
                 *velocity = &blow->parties[side].velocity;
        *velocity = (Velocity){vec_add(velocity->linear, change.linear), spin_add(velocity->angular, change.angular)};
    }
}

// Each returns the change of speed that it made.
static float press(Blow *blow, Spot *spot) {
    float total =
        float_max(spot->impulse + spot->mass * (spot->bounce - vec_dot(relative_velocity(blow, spot), spot->normal)),
                  spot->least_impulse);
    float change = total - spot->impulse;
    apply(blow, spot, vec_scale(spot->normal, change));
    spot->impulse = total;
    return float_abs(change) / spot->mass;
}

static float rub(Blow *blow, Spot *spot) {
    Vec velocity = relative_velocity(blow, spot),
        slip = vec_add_scaled(velocity, spot->normal, -vec_dot(velocity, spot->normal));
    float speed = vec_length(slip), limit = spot->friction * spot->impulse;
    if (speed < 1e-9f)
        return 0;
    Vec total = vec_add_scaled(spot->rub, slip, -mass_along(blow, spot, vec_scale(slip, 1 / speed)));
    float size = vec_length(total);
    total = size > limit ? vec_scale(total, limit / size) : total;
    Vec change = vec_sub(total, spot->rub);
    apply(blow, spot, change);
    spot->rub = total;
    return vec_length(change) / spot->mass;
}

static void settle(Blow *blow, float speed, bool with_friction) {
    float unrest = FLT_MAX;
    for (int round = 0; round < MOST_ROUNDS && unrest > SETTLED_PART * speed; ++round) {
        unrest = 0;
        for (Spot *spot = blow->spots; spot < blow->end; ++spot) {
            unrest = float_max(unrest, with_friction ? rub(blow, spot) : 0);
            unrest = float_max(unrest, press(blow, spot));
        }
    }
}

// Returns the greatest closing speed.
static float add_spots(const World *world, Blow *blow, const Patch *patch, const Blend *blend, uint32_t index) {
    const Meeting *meeting = blow->meeting;
    Vec apart = pos_sub(meeting->placings[1].centre, meeting->placings[0].centre);
    float fastest = 0, scale = colliders_scale(world, meeting->colliders);
    for (const PatchPoint *point = patch->points; point < patch->points + patch->point_count; ++point) {
        Vec arm = transform_apply(meeting->frame, point->position);
        Spot spot = {{arm, vec_sub(arm, apart)},
                     rot_apply(meeting->frame.rotation, patch->normal),
                     .friction = blend->friction,
                     .patch = index};
        float closing = -vec_dot(relative_velocity(blow, &spot), spot.normal);
        spot.mass = mass_along(blow, &spot, spot.normal);
        spot.bounce = closing > bounce_speed_at(world, scale) ? blend->restitution * closing : 0;
        if (point->separation <= slop_at(world, scale) && spot.mass > 0) {
            *blow->end++ = spot;
            fastest = float_max(fastest, closing);
        }
    }
    return fastest;
}

Upshot blow_strike(const World *world, const Meeting *meeting, const Patch *patches, const Blend *blends,
                   uint32_t count, Party parties[2]) {
    Blow blow;
    blow.meeting = meeting, blow.parties = parties, blow.end = blow.spots;
    float speed = 0, most = 0;
    for (uint32_t i = 0; i < count; ++i)
        speed = float_max(speed, add_spots(world, &blow, &patches[i], &blends[i], i));
    Upshot upshot = {0};
    if (speed == 0)
        return upshot;
    settle(&blow, speed, false);
    for (Spot *spot = blow.spots; spot < blow.end; ++spot) {
        upshot.rebounds |= spot->bounce > 0;
        spot->least_impulse = spot->impulse;
        spot->bounce = 0;
    }
    settle(&blow, speed, true);
    for (const Spot *spot = blow.spots; spot < blow.end; ++spot) {
        upshot.push = vec_add_scaled(upshot.push, spot->normal, spot->impulse);
        upshot.friction = vec_add(upshot.friction, spot->rub);
        if (spot->impulse > most)
            most = spot->impulse, upshot.leader = spot->patch;
    }
    return upshot;
}
