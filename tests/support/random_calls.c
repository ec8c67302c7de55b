// To cover a new call, write a function for it and give it a row in `rules`.
#include "support/random_calls.h"

#include "support/caller.h"
#include "world/bodies/body.h"

enum { FEWEST_MATERIALS = 2 };
enum { FEWEST_BODIES = 14, MOST_BODIES = 32, FEWEST_JOINTS = 5, MOST_JOINTS = 16, MOST_PIECES = 3, SPELL_TICKS = 32 };

// Nearly always a body of that kind, if there is one. The choice goes by key, and allocates nothing.
static BodyId pick_body_of(Caller *caller, cn_body_kind kind) {
    const World *world = caller->world;
    uint64_t salt = random_bits(&caller->draw->random), best = 0;
    bool any = one_in(caller->draw, 12);
    BodyId chosen = {0};
    for (uint32_t body = 0; body < world->bodies.count; ++body) {
        const Body *row = body_read(world, body);
        if (row->generation == 0 || (row->settings.key == PEN_KEY && salt % 8 != 0))
            continue;
        uint64_t score = hash_finish(row->settings.key ^ salt) >> 1 | (uint64_t)(any || row->settings.kind == kind)
                                                                          << 63;
        if (score >= best)
            best = score, chosen = body_id(world, body);
    }
    chosen.value += one_in(caller->draw, 50) ? id_make(1, 0) : 0;
    return chosen;
}

BodyId pick_body(Caller *caller) {
    return pick_body_of(caller, one_in(caller->draw, 4) ? (cn_body_kind)one_in(caller->draw, 2) : CN_DYNAMIC);
}

static ColliderId pick_collider(Caller *caller) {
    ColliderId ids[8] = {0};
    uint32_t count = 0;
    (void)CN(body_get_colliders)(caller->world, pick_body(caller), ids, COUNT_OF(ids), &count);
    return ids[random_below(&caller->draw->random, uint_min(count, COUNT_OF(ids)))];
}

BodyDef described(const Caller *caller, BodyId body) {
    BodyDef def = CN(body_defaults)();
    (void)CN(body_get)(caller->world, body, &def);
    return def;
}

static ColliderDef draw_collider(Draw *draw, bool off_centre) {
    ColliderDef def = collider_of(draw_shape(draw));
    if (off_centre)
        def.offset = draw_vec(draw, 0.4f);
    while (one_in(draw, 2))
        vary_collider(draw, &def);
    return def;
}

static cn_status create(Caller *caller, BodyDef def, const ColliderDef *pieces, uint32_t count) {
    BodyId id = {0};
    def.colliders = pieces;
    def.collider_count = count;
    TRY(caller->draw->status);
    TRY(CN(body_create)(caller->world, &def, &id));
    caller->result = id.value;
    return CN_OK;
}

// A floor, flat or uneven, and two walls on each level axis.
static cn_status create_pen(Caller *caller) {
    const float half_width = DIMENSION == 2 ? 5 : 2;
    ColliderDef pieces[2 * DIMENSION - 1];
    pieces[0] = collider_of(one_in(caller->draw, 2) ? draw_ground(caller->draw, (int)half_width) : block(6, 0.125f));
    for (int wall = 0; wall < 2 * DIMENSION - 2; ++wall) {
        float half_extents[3] = {6, 6, 6}, offset[3] = {0};
        half_extents[wall & 2] = 0.5f;
        offset[wall & 2] = wall % 2 ? half_width : -half_width;
        pieces[wall + 1] = collider_of(box_of(vec_from_axes(half_extents)));
        pieces[wall + 1].offset = vec_from_axes(offset);
    }
    BodyDef def = body_at(CN_STATIC, at(0, 0));
    def.key = PEN_KEY;
    return create(caller, def, pieces, COUNT_OF(pieces));
}

static cn_status create_body(Caller *caller) {
    Draw *draw = caller->draw;
    ColliderDef pieces[MOST_PIECES];
    uint32_t count = one_in(draw, 3) ? random_below(&draw->random, MOST_PIECES + 1) : 1;
    for (uint32_t i = 0; i < count; ++i)
        pieces[i] = draw_collider(draw, i > 0);
    BodyDef def = body_at(CN_DYNAMIC, draw_place(draw));
    def.kind = one_in(draw, 5) ? (cn_body_kind)!one_in(draw, 3) : CN_DYNAMIC;
    def.sleeping = one_in(draw, 6) && def.kind != CN_STATIC;
    def.rotation = draw_attitude(draw);
    if (one_in(draw, 2))
        def.key = random_below(&draw->random, PEN_KEY);
    while (!one_in(draw, 3))
        vary_body(draw, &def);
    return create(caller, def, pieces, count);
}

static cn_status remove_body(Caller *caller) {
    BodyId body = pick_body(caller);
    return CN(body_remove)(caller->world, body, draw_wake(caller->draw));
}

static cn_status set_body(Caller *caller) {
    BodyId body = pick_body(caller);
    BodyDef def = described(caller, body);
    do
        vary_body(caller->draw, &def);
    while (!one_in(caller->draw, 3));
    return CN(body_set)(caller->world, body, &def, draw_wake(caller->draw));
}

static cn_status wake_or_sleep(Caller *caller) {
    BodyId body = pick_body(caller);
    return one_in(caller->draw, 3) ? CN(body_wake)(caller->world, body) : CN(body_sleep)(caller->world, body);
}

static cn_status create_collider(Caller *caller) {
    BodyId body = pick_body(caller);
    ColliderDef def = draw_collider(caller->draw, true);
    ColliderId id;
    TRY(caller->draw->status);
    TRY(CN(collider_create)(caller->world, body, &def, draw_wake(caller->draw), &id));
    caller->result = id.value;
    return CN_OK;
}

static cn_status set_collider(Caller *caller) {
    ColliderId id = pick_collider(caller);
    ColliderDef def = collider_of(ball(1));
    (void)CN(collider_get)(caller->world, id, &def);
    if (one_in(caller->draw, 3))
        def.shape = draw_shape(caller->draw);
    while (!one_in(caller->draw, 3))
        vary_collider(caller->draw, &def);
    TRY(caller->draw->status);
    return CN(collider_set)(caller->world, id, &def, draw_wake(caller->draw));
}

static cn_status remove_collider(Caller *caller) {
    ColliderId id = pick_collider(caller);
    return CN(collider_remove)(caller->world, id, draw_wake(caller->draw));
}

// Of a static body, or of a stream's section.
static cn_status set_group(Caller *caller) {
    Draw *draw = caller->draw;
    ColliderDef pieces[MOST_PIECES];
    uint32_t count = random_below(&draw->random, MOST_PIECES + 1), group = random_below(&draw->random, 3);
    for (uint32_t i = 0; i < count; ++i)
        pieces[i] = draw_collider(draw, true);
    TRY(draw->status);
    if (one_in(draw, 2))
        return call_stream_update(caller, pieces, count);
    BodyId body = pick_body_of(caller, CN_STATIC);
    return CN(group_set)(caller->world, body, group, pieces, count, draw_wake(draw));
}

static cn_status teleport(Caller *caller) {
    Draw *draw = caller->draw;
    BodyId body = pick_body(caller);
    BodyDef def = described(caller, body);
    Pos place = one_in(draw, 2) ? draw_place(draw) : draw_place_near(draw, def.position, 0.05f);
    Attitude attitude = one_in(draw, 2) ? draw_attitude(draw) : def.rotation;
    return CN(body_teleport)(caller->world, body, place, attitude, draw_wake(draw));
}

// Some are fast enough to be swept, and to be stopped short.
static cn_status set_velocity(Caller *caller) {
    BodyId body = pick_body(caller);
    float limit = one_in(caller->draw, 3) ? 0 : 2;
    Vec linear = draw_vec(caller->draw, one_in(caller->draw, 4) ? 64 * limit : limit);
    Spin angular = draw_spin(caller->draw, limit);
    return CN(body_set_velocity)(caller->world, body, linear, angular, draw_wake(caller->draw));
}

static cn_status set_target(Caller *caller) {
    Draw *draw = caller->draw;
    BodyId body = pick_body_of(caller, CN_KINEMATIC);
    BodyDef def = described(caller, body);
    Pos place = one_in(draw, 5) ? def.position : draw_place_near(draw, def.position, 0.06f);
    return CN(body_set_target)(caller->world, body, place, one_in(draw, 8) ? draw_attitude(draw) : def.rotation);
}

static cn_status push(Caller *caller) {
    Draw *draw = caller->draw;
    World *world = caller->world;
    BodyId body = pick_body_of(caller, CN_DYNAMIC);
    Pos point = draw_place_near(draw, described(caller, body).position, 0.3f);
    cn_wake wake = draw_wake(draw);
    switch (random_below(&draw->random, 6)) {
    case 0:
        return CN(body_add_force)(world, body, draw_vec(draw, 8000), wake);
    case 1:
        return CN(body_add_force_at)(world, body, draw_vec(draw, 8000), point, wake);
    case 2:
        return CN(body_add_torque)(world, body, draw_spin(draw, 1000), wake);
    case 3:
        return CN(body_add_impulse)(world, body, draw_vec(draw, 300), wake);
    case 4:
        return CN(body_add_impulse_at)(world, body, draw_vec(draw, 300), point, wake);
    default:
        return CN(body_add_angular_impulse)(world, body, draw_spin(draw, 30), wake);
    }
}

static cn_status drop_through(Caller *caller) {
    BodyId body = pick_body(caller);
    return CN(body_drop_through)(caller->world, body, one_in(caller->draw, 4) ? 0 : draw_float(caller->draw, 0, 0.3f));
}

static cn_status set_world(Caller *caller) {
    WorldDef def = world_def_of(caller->world);
    def.sleep = true;
    do
        vary_world(caller->draw, &def);
    while (one_in(caller->draw, 2));
    return CN(world_set)(caller->world, &def, draw_wake(caller->draw));
}

static cn_status read_bodies(Caller *caller) {
    BodyId ids[4];
    uint32_t count;
    cn_selection selection = one_in(caller->draw, 2) ? CN_ALL_BODIES : CN_MOVED_BODIES;
    TRY(CN(world_read_bodies)(caller->world, selection, &(CN(body_arrays)){COUNT_OF(ids), .ids = ids}, &count));
    caller->result = count;
    return CN_OK;
}

static cn_status clear(Caller *caller) { return CN(world_clear)(caller->world); }
static cn_status step(Caller *caller) { return CN(world_step)(caller->world); }

static cn_status step_by(Caller *caller) {
    return CN(world_step_by)(caller->world, draw_float(caller->draw, 0, 0.06f));
}

typedef struct Choice {
    cn_status (*call)(Caller *caller);
    const char *name;
    uint32_t weight;
} Choice;

#define RULE(call, weight) ((Choice){call, #call, weight})

static Choice any_rule(Draw *draw) {
    const Choice rules[] = {
        RULE(step, 300),
        RULE(step_by, 30),
        RULE(create_body, 40),
        RULE(remove_body, 30),
        RULE(set_body, 130),
        RULE(wake_or_sleep, 40),
        RULE(create_collider, 25),
        RULE(set_collider, 50),
        RULE(remove_collider, 25),
        RULE(set_group, 30),
        RULE(call_edit_grid, 40),
        RULE(call_joint_create, 60),
        RULE(call_joint_set, 130),
        RULE(call_joint_remove, 30),
        RULE(call_articulation_create, 25),
        RULE(call_articulation_set, 8),
        RULE(call_articulation_remove, 8),
        RULE(call_articulation_write, 45),
        RULE(call_articulation_reach, 10),
        RULE(call_object_create, 70),
        RULE(call_object_set, 30),
        RULE(call_object_command, 110),
        RULE(call_object_remove, 8),
        RULE(call_material_set, 25),
        RULE(call_material_remove, 14),
        RULE(call_rule_set, 20),
        RULE(call_rule_remove, 10),
        RULE(drop_through, 15),
        RULE(teleport, 35),
        RULE(set_velocity, 30),
        RULE(set_target, 50),
        RULE(push, 60),
        RULE(set_world, 15),
        RULE(read_bodies, 10),
        RULE(clear, 1),
    };
    uint32_t total = 0;
    for (size_t i = 0; i < COUNT_OF(rules); ++i)
        total += rules[i].weight;
    const Choice *rule = rules;
    for (uint32_t left = random_below(&draw->random, total); left >= rule->weight; ++rule)
        left -= rule->weight;
    return *rule;
}

// Every other spell of ticks is calm, so that bodies get to sleep by themselves.
static Choice choose_rule(const World *world, Draw *draw) {
    cn_world_info info = info_of(world);
    if (map_find(&world->bodies_by_key, PEN_KEY) == NONE && one_in(draw, 2))
        return RULE(create_pen, 0);
    if (info.material_count < FEWEST_MATERIALS && one_in(draw, 4))
        return RULE(call_material_set, 0);
    if (info.body_count < FEWEST_BODIES && one_in(draw, 2))
        return RULE(create_body, 0);
    if (info.body_count > MOST_BODIES && one_in(draw, 2))
        return RULE(remove_body, 0);
    if (info.joint_count < FEWEST_JOINTS && info.body_count > 2 && one_in(draw, 4))
        return RULE(call_joint_create, 0);
    if (info.joint_count > MOST_JOINTS && one_in(draw, 4))
        return RULE(call_joint_remove, 0);
    if (info.articulation_count == 0 && info.joint_count >= FEWEST_JOINTS && one_in(draw, 12))
        return RULE(call_articulation_create, 0);
    return info.tick / SPELL_TICKS % 2 && !one_in(draw, 6) ? RULE(step, 0) : any_rule(draw);
}

Call random_call(World *world, uint64_t seed) {
    Draw draw = {.random = {seed}, .allocator = world_def_of(world).allocator};
    Caller caller = {world, &draw, 0};
    Choice rule = choose_rule(world, &draw);
    cn_status status = rule.call(&caller);
    draw_release(&draw);
    return (Call){rule.name, status, caller.result};
}

WorldDef pen_world_def(void) {
    WorldDef def = CN(world_defaults)();
    def.sleep_speed = 0.5f;
    def.sleep_time = 0.08f;
    return def;
}

static uint64_t number_in_environment(const char *name, uint64_t otherwise) {
    const char *text = getenv(name);
    return text ? strtoull(text, NULL, 10) : otherwise;
}

Runs chosen_runs(uint32_t usual_count) {
    uint64_t first = number_in_environment("CAIRN_FIRST_RUN", 1);
    return (Runs){first, first + number_in_environment("CAIRN_RUNS", shortened(usual_count))};
}
