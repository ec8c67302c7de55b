// Seeded worlds that differ in tick rate and in the way that gravity points, and the things that are built in them.
#pragma once

#include "support/joints.h"

// Things are laid out with Y up, and then turned by `tilt`.
typedef struct Trial {
    World *world;
    Random random;
    Rot tilt;
    uint32_t rate;
} Trial;

static inline Trial begin_trial(uint32_t seed, bool sleep) {
    Trial trial = {.random = {seed}, .tilt = ROT_IDENTITY, .rate = 30u << seed % 3};
    if (seed / 3 % 2)
        trial.tilt = rot_from_attitude(random_attitude(&trial.random));
    WorldDef def = CN(world_defaults)();
    def.tick_rate = (float)trial.rate;
    def.gravity = rot_apply(trial.tilt, xy(0, -GRAVITY));
    def.sleep = sleep;
    trial.world = make_world(&def);
    return trial;
}

static inline void end_trial(Trial *trial) { CN(world_destroy)(trial->world); }

// As likely in each factor of ten as in any other.
static inline float draw_between(Trial *trial, float low, float high) {
    return low * expf(random_float(&trial->random, 0, logf(high / low)));
}

static inline uint32_t steps_in(const Trial *trial, float seconds) {
    return (uint32_t)(seconds * (float)trial->rate + 0.5f);
}
static inline void run_for(Trial *trial, float seconds) { run_steps(trial->world, steps_in(trial, seconds)); }
static inline Pos place_in(const Trial *trial, Vec place) { return pos_add(at(0, 0), rot_apply(trial->tilt, place)); }

static inline Vec whereabouts(const Trial *trial, BodyId body) {
    return rot_unapply(trial->tilt, pos_sub(position_of(trial->world, body), at(0, 0)));
}

static inline BodyDef body_in(const Trial *trial, cn_body_kind kind, Vec place) {
    BodyDef def = body_at(kind, place_in(trial, place));
    def.rotation = attitude_of(trial->tilt);
    return def;
}

static inline BodyId add_dense(Trial *trial, BodyDef def, ShapeDef shape, float density) {
    ColliderDef collider = collider_of(shape);
    collider.density = density;
    return add_compound(trial->world, def, &collider, 1);
}

static inline BodyId add_part(Trial *trial, ShapeDef shape, Vec place, float density) {
    return add_dense(trial, body_in(trial, CN_DYNAMIC, place), shape, density);
}

// Its top is at y = 0.
static inline BodyId add_ground(Trial *trial) {
    return add_body(trial->world, body_in(trial, CN_STATIC, xy(0, -2)), block(100, 2));
}

// What turns about an axis does so about the tilted Z.
static inline JointDef joint_in(const Trial *trial, cn_joint_type type, BodyId a, BodyId b, Vec place) {
    JointDef def = joint_at(trial->world, type, a, b, place_in(trial, place));
    if (!a.value)
        def.frame_a = attitude_of(trial->tilt);
    return def;
}

// Returns the top one. They are a little out of line.
static inline BodyId add_tower(Trial *trial, uint32_t count, float size, Vec *top_place) {
    BodyId top = {0};
    for (uint32_t i = 0; i < count; ++i) {
        *top_place = random_vec(&trial->random, 0.01f * size);
        top_place->y = size * ((float)i + 0.5f);
        top = add_part(trial, cube(size / 2), *top_place, DENSITY);
    }
    return top;
}

enum { MOST_LINKS = 200 };

typedef struct Chain {
    BodyId links[MOST_LINKS];
    JointId joints[MOST_LINKS];
    uint32_t count;
    float length;
} Chain;

// Beads that run from the origin along +X, or wander from it by up to `bend` radians at each. The last is `ratio` times
// as heavy. They do not collide.
static inline Chain add_chain(Trial *trial, cn_joint_type type, uint32_t count, float pitch, float ratio, float bend) {
    Chain chain = {.count = count, .length = pitch * (float)count};
    Vec end = xy(0, 0);
    float angle = 0;
    for (uint32_t i = 0; i < count; ++i) {
        angle += random_float(&trial->random, -bend, bend);
        Vec way = xy(pitch * cosf(angle), pitch * sinf(angle));
        ColliderDef collider = collider_of(ball(pitch / 5));
        collider.density *= i + 1 == count ? ratio : 1;
        collider.mask = 0;
        Vec centre = vec_add_scaled(end, way, type == CN_JOINT_DISTANCE ? 1 : 0.5f);
        chain.links[i] = add_compound(trial->world, body_in(trial, CN_DYNAMIC, centre), &collider, 1);
        JointDef def = joint_in(trial, type, i ? chain.links[i - 1] : THE_WORLD, chain.links[i], end);
        if (type == CN_JOINT_DISTANCE)
            def.anchor_b = at(0, 0);
        chain.joints[i] = add_joint(trial->world, def);
        end = vec_add(end, way);
    }
    return chain;
}
