// Bodies cross flush colliders as they would one surface, and still meet its true steps, gaps and ends.
#include "support/files.h"
#include "world/pavings.h"

// The most that a seam may change a velocity by, in m/s.
#define KICK 0.05f

static const float tick_rates[] = {30, 60, 120};

// A rider that sets off over a paving. Vectors are in the paving's frame.
typedef struct Ride {
    Paving paving;
    Rider rider;
    float size, density, tick_rate, seconds;
    Vec start, velocity, gravity;
    Spin spin;
    bool ccd;
} Ride;

static Ride random_ride(Random *random, float fastest) {
    Ride ride = {.size = random_below(random, 4) ? random_float(random, 0.2f, 1) : random_float(random, 0.03f, 0.2f)};
    ride.density = powf(10, random_float(random, 1, 4));
    ride.tick_rate = tick_rates[random_below(random, 3)];
    float speed = random_float(random, 0.02f, 1) * fastest * sqrtf(ride.size);
    ride.seconds = fminf(fmaxf(16 * ride.size / speed, 4 / ride.tick_rate), 1);
    float drift = random_below(random, 3) ? random_float(random, -0.2f, 0.2f) : 0;
    ride.velocity = xyz(speed, 0, drift * speed);
    ride.gravity = xy(0, -GRAVITY);
    float way = speed * (ride.seconds + 0.04f);
    ride.paving = random_paving(random, ride.size, way + 8 * ride.size, fabsf(drift) * way + 3 * ride.size);
    ride.rider = rider_of((RiderKind)random_below(random, RIDER_KINDS), ride.size, random);
    // Some start with a side or their middle right on a seam.
    float aside = random_below(random, 2) ? random_float(random, -1, 1) : (float)random_below(random, 2);
    ride.start = xyz(ride.size * random_float(random, 2, 3), ride.rider.height, aside * ride.size);
    ride.ccd = random_below(random, 4) == 0;
    return ride;
}

static World *world_for(const Ride *ride) {
    WorldDef def = CN(world_defaults)();
    def.gravity = rot_apply(ride->paving.rotation, ride->gravity);
    def.tick_rate = ride->tick_rate;
    def.sleep = false;
    return make_world(&def);
}

static BodyId add_rider(World *world, const Ride *ride) {
    const Paving *paving = &ride->paving;
    BodyDef def = paving_body(paving, CN_DYNAMIC, ride->start);
    def.rotation = attitude_of(rot_mul(paving->rotation, ride->rider.rotation));
    def.linear_velocity = vec_add(paving->velocity, rot_apply(paving->rotation, ride->velocity));
    def.angular_velocity = rot_apply_spin(paving->rotation, ride->spin);
    def.ccd = ride->ccd;
    ColliderDef collider = paving_collider(paving, ride->rider.shape, xy(0, 0));
    collider.density = ride->density;
    return add_compound(world, def, &collider, 1);
}

static Vec local_velocity(const World *world, BodyId body, const Paving *paving) {
    return rot_unapply(paving->rotation, vec_sub(velocity_of(world, body), paving->velocity));
}

static float local_height(const World *world, BodyId body, const Paving *paving, float seconds) {
    Vec offset = vec_add_scaled(pos_sub(position_of(world, body), paving->origin), paving->velocity, -seconds);
    return rot_unapply(paving->rotation, offset).y;
}

static Vec level_part(Vec v) { return vec_add_scaled(v, vec_unit(1), -v.y); }

static uint32_t ticks_of(const Ride *ride) { return (uint32_t)(ride->seconds * ride->tick_rate); }

static void finish(World *world) {
    CN(world_destroy)(world);
    release_assemblies(NULL);
}

// With no friction, nothing acts but the part of gravity that is along X.
static void check_glide(World *world, const Ride *ride) {
    BodyId body = add_rider(world, ride);
    for (uint32_t tick = 1; tick <= ticks_of(ride); ++tick) {
        run_steps(world, 1);
        float time = (float)tick / ride->tick_rate;
        assert_vec_near(local_velocity(world, body, &ride->paving),
                        vec_add(ride->velocity, xy(ride->gravity.x * time, 0)), KICK);
        assert_near(local_height(world, body, &ride->paving, time), ride->rider.height, SLOP);
        assert_near(spin_length(spin_of(world, body)) * ride->rider.height, 0, KICK);
    }
    finish(world);
}

static void nothing_slows_lifts_or_turns_what_slides(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 200; ++seed) {
        Random random = {seed};
        Ride ride = random_ride(&random, seed % 4 ? 20 : 100);
        ride.gravity.x = seed % 3 ? 0 : random_float(&random, 0, 2) * ride.size;
        if (ride.paving.body_kind == CN_KINEMATIC)
            ride.paving.velocity = random_vec(&random, 1);
        World *world = world_for(&ride);
        add_paving(world, &ride.paving);
        check_glide(world, &ride);
    }
}

// Gravity holds it in the corner between a floor and a wall, or in 2D it runs under a ceiling that it just clears.
static void a_corridor_of_tiles_is_smooth(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 60; ++seed) {
        Random random = {seed};
        Ride ride = random_ride(&random, 20);
        ride.rider = (Rider){seed % 2 ? ball(ride.size) : cube(ride.size), ride.size, ROT_IDENTITY};
        ride.start = xyz(2 * ride.size, ride.size, ride.size);
        ride.velocity = xy(ride.velocity.x, 0);
        ride.gravity = xyz(0, -GRAVITY, -random_float(&random, 1, 10));
        Paving wall = ride.paving;
        wall.kind = (TileKind)random_below(&random, TILE_KINDS);
        Spin turn = DIMENSION == 3 ? vec_cross(xy(0, HALF_TURN / 2), xyz(0, 0, 1)) : about_z(HALF_TURN);
        wall.rotation = rot_mul(wall.rotation, rot_from_turn(turn));
        wall.origin = paving_place(&ride.paving,
                                   DIMENSION == 3 ? xy(-0.3f * wall.half, 0)
                                                  : xy(2 * wall.half * (float)(wall.length - 1), 2.004f * ride.size));
        World *world = world_for(&ride);
        add_paving(world, &ride.paving);
        add_paving(world, &wall);
        check_glide(world, &ride);
    }
}

// With no friction, no landing can change the velocity along the ground, however the body tumbles. One that turns fast
// may sink for a tick, but by less than the half of its inner radius at which it would be swept.
static void a_landing_pushes_only_along_the_normal(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 150; ++seed) {
        Random random = {seed + 1000000};
        Ride ride = random_ride(&random, 20);
        ride.velocity.y = -random_float(&random, 0, seed % 4 ? 4 : 40) * sqrtf(ride.size);
        ride.start.y = 2 * ride.size;
        ride.paving.restitution = seed % 3 ? 0 : 0.5f;
        if (seed % 2) {
            ride.rider.rotation = rot_from_attitude(random_attitude(&random));
            ride.spin = random_spin(&random, 5);
        }
        World *world = world_for(&ride);
        add_paving(world, &ride.paving);
        BodyId body = add_rider(world, &ride);
        for (uint32_t tick = 0; tick < ticks_of(&ride); ++tick) {
            run_steps(world, 1);
            assert_vec_near(level_part(local_velocity(world, body, &ride.paving)), level_part(ride.velocity), KICK);
            assert_true(local_height(world, body, &ride.paving, 0) > 0.5f * ride.rider.height);
        }
        finish(world);
    }
}

static void friction_is_that_of_one_slab(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 100; ++seed) {
        Random random = {seed + 2000000};
        Ride ride = random_ride(&random, 12);
        ride.paving.friction = random_float(&random, 0.05f, 0.5f);
        Vec ends[2];
        for (int whole = 0; whole < 2; ++whole) {
            World *world = world_for(&ride);
            (whole ? add_slab : add_paving)(world, &ride.paving);
            BodyId body = add_rider(world, &ride);
            run_steps(world, ticks_of(&ride));
            ends[whole] = local_velocity(world, body, &ride.paving);
            CN(world_destroy)(world);
        }
        assert_vec_near(ends[0], ends[1], KICK);
        release_assemblies(NULL);
    }
}

// A dynamic raft in empty space, so heavy that it stands for the ground. A force holds the rider on it.
static void the_pieces_of_a_moving_body_are_one_deck(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 60; ++seed) {
        Random random = {seed + 3000000};
        Ride ride = random_ride(&random, 10);
        Paving *raft = &ride.paving;
        raft->kind = (const TileKind[]){TILE_BOX, TILE_HULL, TILE_COMPOUND}[seed % 3];
        raft->owner = seed % 2 ? ONE_BODY : ONE_COMPOUND;
        raft->body_kind = CN_DYNAMIC;
        raft->velocity = random_vec(&random, 2);
        ride.density = 0.1f;
        World *world = world_for(&ride);
        BodyId deck = add_paving(world, raft);
        BodyDef def = body_def_of(world, deck);
        def.gravity_scale = 0;
        assert_ok(world, CN(body_set)(world, deck, &def, CN_WAKE));
        check_glide(world, &ride);
    }
}

static void a_mesh_slides_over_solid_tiles(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 30; ++seed) {
        Random random = {seed + 4000000};
        Ride ride = random_ride(&random, 20);
        ride.paving.kind = (const TileKind[]){TILE_BOX, TILE_HULL, TILE_COMPOUND}[seed % 3];
        ride.rider.shape = hollow_box(xyz(ride.size, ride.rider.height, ride.size), 1 + seed % 2);
        ride.rider.rotation = ROT_IDENTITY;
        World *world = world_for(&ride);
        add_paving(world, &ride.paving);
        check_glide(world, &ride);
    }
}

// Level ground under gravity, with no friction, for tests that place tiles one by one.
static Ride plain_ride(uint64_t seed, Random *random) {
    Ride ride = {.paving = {.half = 2, .half_thickness = 0.5f, .rotation = ROT_IDENTITY}, .density = DENSITY};
    ride.paving.kind = (TileKind)(seed % TILE_MIXED);
    ride.size = random_float(random, 0.25f, 0.6f);
    ride.tick_rate = tick_rates[random_below(random, 3)];
    ride.gravity = xy(0, -GRAVITY);
    return ride;
}

// The edge of its top is at `edge`, and from there it goes along X, on the side of `side`, at a slope.
static BodyId add_tile(World *world, const Paving *paving, Vec edge, float side, float slope) {
    ChildDef tile = tile_of(paving->kind, paving->half, paving->half_thickness);
    ColliderDef collider = paving_collider(paving, tile.shape, vec_add(tile.offset, xy(side * paving->half, 0)));
    BodyDef def = paving_body(paving, CN_STATIC, edge);
    def.rotation = turned(slope);
    return add_compound(world, def, &collider, 1);
}

static void set_rider(Ride *ride, bool is_ball, float x, float speed) {
    ride->rider = (Rider){is_ball ? ball(ride->size) : cube(ride->size), ride->size, ROT_IDENTITY};
    ride->start = xyz(x, ride->size, 0.3f);
    ride->velocity = xy(speed, 0);
}

static BodyId lock_rotation(World *world, BodyId body) {
    BodyDef def = body_def_of(world, body);
    def.lock_rotation = true;
    assert_ok(world, CN(body_set)(world, body, &def, CN_WAKE));
    return body;
}

// It cannot tip, and its pieces pass one after another over the edges of one block, or over a ball.
static void a_ski_of_many_pieces_crosses_a_stump(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 60; ++seed) {
        Random random = {seed};
        Ride ride = plain_ride(seed, &random);
        Paving ski = {.kind = (const TileKind[]){TILE_BOX, TILE_HULL, TILE_COMPOUND}[seed % 3],
                      .owner = seed / 3 % 2 ? ONE_BODY : ONE_COMPOUND,
                      .body_kind = CN_DYNAMIC,
                      .half = ride.size,
                      .half_thickness = 0.2f,
                      .length = 6 + random_below(&random, 20),
                      .rows = 1,
                      .origin = at(0, 0.4),
                      .rotation = ROT_IDENTITY,
                      .velocity = xy(-random_float(&random, 2, 15), 0)};
        float stump = random_float(&random, 0.1f, 1), way = 2 * ski.half * (float)(ski.length - 1);
        World *world = world_for(&ride);
        ColliderDef collider = paving_collider(&ski, seed % 5 ? cube(stump) : ball(stump), xy(0, -stump));
        add_compound(world, body_at(CN_STATIC, at(0, 0)), &collider, 1);
        BodyId body = lock_rotation(world, add_paving(world, &ski));
        while (position_of(world, body).x + ski.velocity.x / ride.tick_rate > -way) {
            run_steps(world, 1);
            assert_vec_near(velocity_of(world, body), ski.velocity, KICK);
            assert_near(position_of(world, body).y, 0.4, SLOP);
        }
        finish(world);
    }
}

// The speed that a body would have back at its first height.
static float level_speed(const World *world, BodyId body, const Ride *ride) {
    float rise = (float)position_of(world, body).y - ride->start.y, speed = vec_length(velocity_of(world, body));
    return sqrtf(speed * speed + 2 * GRAVITY * rise);
}

// A rise takes away the part of the velocity that is square to it, and a fall takes nothing.
static void a_ramp_is_met_at_its_slope(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 96; ++seed) {
        Random random = {seed};
        Ride ride = plain_ride(seed, &random);
        float speed = random_float(&random, 4, 8), slope = random_float(&random, -0.3f, 0.5f);
        set_rider(&ride, seed / TILE_MIXED % 2, -random_float(&random, 1.2f, 1.5f), speed);
        World *world = world_for(&ride);
        add_tile(world, &ride.paving, xy(0, 0), -1, 0);
        ride.paving.kind = (TileKind)random_below(&random, TILE_MIXED);
        add_tile(world, &ride.paving, xy(0, 0), 1, slope);
        BodyId body = lock_rotation(world, add_rider(world, &ride));
        run_steps(world, (uint32_t)(1.9f / speed * ride.tick_rate));
        assert_true(position_of(world, body).x > 0);
        assert_near(level_speed(world, body, &ride), speed * cosf(fmaxf(slope, 0)), 0.03f * speed);
        finish(world);
    }
}

// A box that cannot tip is stopped. A ball loses the part of its velocity that is towards the edge.
static void a_step_of_a_centimetre_is_felt(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 96; ++seed) {
        Random random = {seed};
        Ride ride = plain_ride(seed, &random);
        bool is_ball = seed / TILE_MIXED % 2;
        float speed = random_float(&random, 4, 12), step = 0.01f, highest = 0;
        set_rider(&ride, is_ball, -random_float(&random, 1.2f, 1.5f), speed);
        World *world = world_for(&ride);
        add_tile(world, &ride.paving, xy(0, 0), -1, 0);
        ride.paving.kind = (TileKind)random_below(&random, TILE_MIXED);
        add_tile(world, &ride.paving, xy(0, step), 1, 0);
        BodyId body = lock_rotation(world, add_rider(world, &ride));
        for (uint32_t tick = 0; (float)tick < 2.4f / speed * ride.tick_rate; ++tick) {
            run_steps(world, 1);
            highest = fmaxf(highest, velocity_of(world, body).y);
        }
        float cosine = 1 - step / ride.size, sine = sqrtf(1 - cosine * cosine);
        if (is_ball) {
            assert_near(highest, speed * sine * cosine, 0.2f * speed * sine + GRAVITY / ride.tick_rate);
        } else {
            assert_near(velocity_of(world, body).x, 0, KICK);
            assert_near(position_of(world, body).x, -ride.size, SLOP);
        }
        finish(world);
    }
}

// What is within a fifth of the slop of flush is flush.
static void a_hair_of_a_gap_or_a_lip_is_not(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 96; ++seed) {
        Random random = {seed};
        Ride ride = plain_ride(seed, &random);
        set_rider(&ride, seed / TILE_MIXED % 2, -random_float(&random, 1.2f, 1.5f), random_float(&random, 3, 12));
        ride.seconds = 3 / ride.velocity.x;
        World *world = world_for(&ride);
        add_tile(world, &ride.paving, xy(0, 0), -1, 0);
        add_tile(world, &ride.paving, xy(random_float(&random, -1, 1) * 6e-4f, random_float(&random, -1, 1) * 6e-4f), 1,
                 0);
        BodyId body = add_rider(world, &ride);
        for (uint32_t tick = 0; tick < ticks_of(&ride); ++tick) {
            run_steps(world, 1);
            assert_near(velocity_of(world, body).x, ride.velocity.x, 0.01f);
            assert_near(position_of(world, body).y, ride.size, SLOP);
        }
        finish(world);
    }
}

// A slow ball drops into it, and stays on its two edges.
static void a_gap_is_felt(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 36; ++seed) {
        Random random = {seed};
        Ride ride = plain_ride(seed, &random);
        float half_gap = random_float(&random, 0.1f, 0.4f) * ride.size;
        set_rider(&ride, true, -half_gap - 0.02f, 0.05f);
        World *world = world_for(&ride);
        add_tile(world, &ride.paving, xy(-half_gap, 0), -1, 0);
        add_tile(world, &ride.paving, xy(half_gap, 0), 1, 0);
        BodyId body = add_rider(world, &ride);
        run_steps(world, (uint32_t)(15 * ride.tick_rate));
        assert_near(position_of(world, body).x, 0, half_gap);
        assert_near(position_of(world, body).y, sqrtf(ride.size * ride.size - half_gap * half_gap), 0.5f * SLOP);
        finish(world);
    }
}

enum { KEPT, ONE_WAY_UP, REMOVED, MOVED, DISABLED, SENSOR, ONE_WAY_DOWN, MASKED, RULED_OUT, CHANGES };

static void change_tile(World *world, BodyId tile, int change) {
    ColliderId id = first_collider_of(world, tile);
    ColliderDef collider = collider_def_of(world, id);
    BodyDef def = body_def_of(world, tile);
    collider.sensor = change == SENSOR;
    collider.one_way = change == ONE_WAY_UP || change == ONE_WAY_DOWN;
    collider.one_way_normal = xy(0, change == ONE_WAY_DOWN ? -1 : 1);
    collider.mask = change == MASKED ? 0 : collider.mask;
    if (change == RULED_OUT) {
        CN(material_def) material = CN(material_defaults)();
        CN(rule_def) rule = CN(rule_defaults)();
        material.name = "mist";
        rule.material_a = collider.material = cn_material_named(material.name);
        rule.responds = false;
        assert_ok(world, CN(material_set)(world, &material));
        assert_ok(world, CN(rule_set)(world, &rule, NULL));
    }
    def.enabled = change != DISABLED;
    def.position.y -= change == MOVED;
    assert_ok(world, CN(collider_set)(world, id, &collider, CN_WAKE));
    assert_ok(world, CN(body_set)(world, tile, &def, CN_WAKE));
    if (change == REMOVED)
        assert_ok(world, CN(body_remove)(world, tile, CN_WAKE));
}

// A box is sunk by 3 mm, and about to reach the next tile. Its patch with that tile's side has been hidden once
// already.
static void an_edge_comes_back_when_its_neighbour_goes(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < TILE_MIXED * CHANGES; ++seed) {
        Random random = {seed};
        Ride ride = plain_ride(seed, &random);
        int change = (int)(seed / TILE_MIXED);
        set_rider(&ride, false, -ride.size - 0.01f, 0);
        ride.gravity = xy(0, 0);
        World *world = world_for(&ride);
        BodyId near = add_tile(world, &ride.paving, xy(0, 0), -1, 0);
        add_tile(world, &ride.paving, xy(0, 0), 1, 0);
        BodyId body = lock_rotation(world, add_rider(world, &ride));
        run_steps(world, 2);
        BodyDef def = body_def_of(world, body);
        def.position.y -= 0.003;
        def.linear_velocity = xy(3, 0);
        assert_ok(world, CN(body_set)(world, body, &def, CN_WAKE));
        change_tile(world, near, change);
        run_steps(world, 4);
        assert_near(velocity_of(world, body).x, change <= ONE_WAY_UP ? 3 : 0, KICK);
        finish(world);
    }
}

// The ball sleeps on one tile, so near the next that it must roll off that one's edge and never be inside it.
static void a_sleeper_meets_the_edge_that_comes_back(void **state) {
    (void)state;
    for (uint64_t seed = TILE_MIXED * REMOVED; seed < TILE_MIXED * CHANGES; ++seed) {
        Random random = {seed};
        Ride ride = plain_ride(seed, &random);
        set_rider(&ride, true, -0.1f * ride.size, 0);
        World *world = make_world(NULL);
        BodyId near = add_tile(world, &ride.paving, xy(0, 0), -1, 0);
        add_tile(world, &ride.paving, xy(0, 0), 1, 0);
        BodyId body = add_rider(world, &ride);
        run_until_asleep(world);
        assert_near(position_of(world, body).x, ride.start.x, 1e-4);
        change_tile(world, near, (int)(seed / TILE_MIXED));
        for (int tick = 0; tick < 60 && position_of(world, body).y > 0; ++tick) {
            run_steps(world, 1);
            assert_true(hypot(position_of(world, body).x, position_of(world, body).y) > ride.size - SLOP);
        }
        assert_true(position_of(world, body).y < 0.5f * ride.size);
        finish(world);
    }
}

// A sharp tip that stands in a seam, or a box that is made half sunk in one, ends on top as it would on a slab.
static void nothing_is_wedged_into_a_seam(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 72; ++seed) {
        Random random = {seed};
        Ride ride = plain_ride(seed, &random);
        bool is_tip = seed / TILE_MIXED % 2;
        float width = ride.size * random_float(&random, 0.2f, 1);
        const Vec corners[] = {xy(0, -ride.size), xyz(-width, ride.size, width), xyz(width, ride.size, width),
                               xyz(0, ride.size, -width)};
        ride.rider.shape = is_tip ? CN(hull)(kept(make_hull(corners, DIMENSION + 1))) : block(0.2f * width, ride.size);
        ride.rider.rotation = ROT_IDENTITY;
        ride.start = xyz(random_float(&random, -1, 1) * 5e-4f, ride.size * (is_tip ? 1.5f : 0.6f), 0.3f);
        World *world = world_for(&ride);
        add_tile(world, &ride.paving, xy(0, 0), -1, 0);
        add_tile(world, &ride.paving, xy(0, 0), 1, 0);
        BodyId body = lock_rotation(world, add_rider(world, &ride));
        run_steps(world, (uint32_t)(2 * ride.tick_rate));
        assert_near(position_of(world, body).y, ride.size, SLOP);
        assert_near(velocity_of(world, body).x, 0, KICK);
        finish(world);
    }
}

// Riders of every kind tumble over mixed tiles. Each body has a key, and they are made in either order.
static World *make_playground(bool backwards, uint32_t worker_count) {
    WorldDef settings = CN(world_defaults)();
    settings.worker_count = worker_count;
    World *world = make_world(&settings);
    Paving paving = {
        TILE_MIXED, .half = 0.3f,     .half_thickness = 0.2f,  .stagger = 0.5f, .length = DIMENSION == 3 ? 32 : 1000,
        .rows = 32, .friction = 0.3f, .rotation = ROT_IDENTITY};
    static ChildDef tiles[MOST_TILES];
    uint32_t tile_count = lay_out_tiles(&paving, tiles), count = tile_count + 196;
    for (uint32_t made = 0; made < count; ++made) {
        uint32_t i = backwards ? count - 1 - made : made, place = i - tile_count;
        Random random = {i};
        ChildDef thing = tiles[i < tile_count ? i : 0];
        if (i >= tile_count) {
            uint32_t column = DIMENSION == 3 ? place / 14 : place;
            thing = child_at(rider_of((RiderKind)(i % RIDER_KINDS), 0.3f, &random).shape,
                             xyz(1 + 1.2f * (float)column, 0.7f, 1.2f * (float)(place % 14) - 8));
        }
        BodyDef def = paving_body(&paving, i < tile_count ? CN_STATIC : CN_DYNAMIC, thing.offset);
        def.key = i + 1;
        if (i >= tile_count) {
            def.linear_velocity = random_vec(&random, 4);
            def.angular_velocity = random_spin(&random, 4);
        }
        ColliderDef collider = paving_collider(&paving, thing.shape, xy(0, 0));
        add_compound(world, def, &collider, 1);
    }
    return world;
}

static void order_threads_rewinds_and_saves_change_nothing(void **state) {
    (void)state;
    World *world = make_playground(false, 1), *other = make_playground(true, 3);
    cn_checkpoint_id checkpoint;
    for (int round = 0; round < 4; ++round) {
        run_steps(world, 10);
        assert_ok(other, CN(checkpoint_capture)(other, CN_REPLACE_OLDEST, &checkpoint));
        run_steps(other, 3);
        assert_ok(other, CN(checkpoint_restore)(other, checkpoint));
        run_steps(other, 10);
        assert_same_state(world, other);
    }
    check_continues(other, 10);
    finish(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_slows_lifts_or_turns_what_slides),
        cmocka_unit_test(a_corridor_of_tiles_is_smooth),
        cmocka_unit_test(a_landing_pushes_only_along_the_normal),
        cmocka_unit_test(friction_is_that_of_one_slab),
        cmocka_unit_test(the_pieces_of_a_moving_body_are_one_deck),
        cmocka_unit_test(a_mesh_slides_over_solid_tiles),
        cmocka_unit_test(a_ski_of_many_pieces_crosses_a_stump),
        cmocka_unit_test(a_ramp_is_met_at_its_slope),
        cmocka_unit_test(a_step_of_a_centimetre_is_felt),
        cmocka_unit_test(a_hair_of_a_gap_or_a_lip_is_not),
        cmocka_unit_test(a_gap_is_felt),
        cmocka_unit_test(an_edge_comes_back_when_its_neighbour_goes),
        cmocka_unit_test(a_sleeper_meets_the_edge_that_comes_back),
        cmocka_unit_test(nothing_is_wedged_into_a_seam),
        cmocka_unit_test(order_threads_rewinds_and_saves_change_nothing),
    };
    if (SEEKS_RACES)
        cmocka_set_test_filter("*threads*");
    return cmocka_run_group_tests(tests, NULL, release_assemblies);
}
