// Destructibles: when they break, what they keep, and what they tell.
#include "support/events.h"
#include "support/files.h"
#include "support/invariants.h"
#include "support/joints.h"
#include "support/systems.h"

typedef CN(destructible_def) DestructibleDef;
typedef CN(destructible_id) DestructibleId;
typedef CN(damage) Damage;
typedef CN(cut) Cut;

enum { MOST_BODIES = 256, WALL_KEY = 7 };

static Vec xyz(float x, float y, float z) { return vec_from_axes((const float[]){x, y, z}); }

static DestructibleDef def_for(BodyId body) {
    DestructibleDef def = CN(destructible_defaults)();
    def.body = body;
    return def;
}

static DestructibleId make(World *world, DestructibleDef def) {
    DestructibleId id;
    assert_ok(world, CN(destructible_create)(world, &def, &id));
    return id;
}

static DestructibleDef def_of(const World *world, DestructibleId id) {
    DestructibleDef def;
    assert_ok(world, CN(destructible_get)(world, id, &def));
    return def;
}

static uint32_t piece_count_of(const World *world, BodyId body) {
    uint32_t count;
    assert_ok(world, CN(body_get_colliders)(world, body, NULL, 0, &count));
    return count;
}

static uint32_t list_bodies(World *world, BodyId *ids) {
    uint32_t count;
    assert_ok(world, CN(world_read_bodies)(world, CN_ALL_BODIES,
                                           &(CN(body_arrays)){.capacity = MOST_BODIES, .ids = ids}, &count));
    assert_true(count <= MOST_BODIES);
    return count;
}

// Of the dynamic bodies, about the world's origin.
typedef struct Totals {
    float mass, energy;
    Vec momentum;
    Spin angular_momentum;
} Totals;

static Totals totals_of(World *world) {
    BodyId ids[MOST_BODIES];
    Totals sum = {0};
    for (uint32_t i = 0, count = list_bodies(world, ids); i < count; ++i) {
        if (body_def_of(world, ids[i]).kind != CN_DYNAMIC)
            continue;
        BodyMass mass = mass_of(world, ids[i]);
        Vec momentum = vec_scale(velocity_of(world, ids[i]), mass.mass);
        Spin spin = spin_of(world, ids[i]), own = inertia_apply(mass.inertia, spin);
        sum.mass += mass.mass;
        sum.energy += 0.5f * (vec_dot(momentum, momentum) / mass.mass + spin_dot(spin, own));
        sum.momentum = vec_add(sum.momentum, momentum);
        sum.angular_momentum =
            spin_add(sum.angular_momentum, spin_add(own, vec_cross(pos_sub(mass.centre, (Pos){0}), momentum)));
    }
    return sum;
}

static void assert_kept(Totals after, Totals before, float tolerance) {
    assert_near(after.mass, before.mass, 1e-4 * before.mass);
    assert_vec_near(after.momentum, before.momentum, tolerance * vec_length(before.momentum));
    assert_spin_near(after.angular_momentum, before.angular_momentum, tolerance * spin_length(before.angular_momentum));
}

static BodyId shoot(World *world, Pos from, Vec velocity, float mass, float radius) {
    BodyDef def = body_at(CN_DYNAMIC, from);
    def.linear_velocity = velocity;
    def.mass = mass;
    ColliderDef collider = collider_of(ball(radius));
    collider.rolling_resistance = 0.3f;
    return add_compound(world, def, &collider, 1);
}

// Metre cubes with the keys 0, 1 and so on, from y = 0 up.
static BodyId add_column(World *world, cn_body_kind kind, uint32_t count) {
    ColliderDef colliders[8];
    for (uint32_t i = 0; i < count; ++i) {
        colliders[i] = collider_of(cube(0.5f));
        colliders[i].key = i, colliders[i].user_value = 100 + i;
        colliders[i].offset = xy(0, (float)i + 0.5f);
    }
    return add_compound(world, body_at(kind, at(0, 0)), colliders, count);
}

// It faces along X, and is 20 cm thick and 3 m high.
static DestructibleDef add_wall(World *world, uint32_t cell_count, uint32_t shard_count, uint32_t seed) {
    BodyDef body = body_at(CN_STATIC, at(0, 1.5));
    body.key = WALL_KEY, body.name = "wall";
    DestructibleDef def = def_for(add_body(world, body, box_of(xyz(0.1f, 1.5f, 1.5f))));
    def.key = WALL_KEY, def.cell_count = cell_count, def.shard_count = shard_count, def.seed = seed;
    return def;
}

static void damage(World *world, DestructibleId id, Pos point, Vec impulse, float radius) {
    Damage order = CN(damage_defaults)();
    order.point = point, order.impulse = impulse, order.radius = radius;
    assert_ok(world, CN(destructible_damage)(world, id, &order));
}

static void cut(World *world, DestructibleId id, Pos point, Vec normal, float radius) {
    Cut order = CN(cut_defaults)();
    order.point = point, order.normal = normal, order.radius = radius;
    assert_ok(world, CN(destructible_cut)(world, id, &order));
}

// The bond of two metre cubes holds 1000 N s. In a free body it has to move only half of the mass.
static void a_bond_breaks_just_over_its_strength_times_its_area(void **state) {
    (void)state;
    for (int trial = 0; trial < 8; ++trial) {
        bool is_over = trial & 1, is_free = trial & 2, is_shot = trial & 4;
        float impulse = (is_free ? 2000.0f : 1000.0f) * (is_over ? 1.03f : 0.97f);
        World *world = make_empty_space();
        DestructibleId id = make(world, def_for(add_column(world, is_free ? CN_DYNAMIC : CN_STATIC, 2)));
        if (is_shot)
            shoot(world, at(0, 3), xy(0, -impulse * (1 / 50.0f + (is_free ? 1 / 2000.0f : 0))), 50, 0.2f);
        else
            damage(world, id, at(0, 2), xy(0, -impulse), 0);
        run_steps(world, 10);
        assert_int_equal(def_of(world, id).bond_count, !is_over);
        assert_int_equal(info_of(world).body_count, 1 + is_shot + is_over);
        CN(world_destroy)(world);
    }
}

// The bond takes 1000 N s to the ground, and the ball and the cube share the rest, with the cube ahead.
static void the_striker_loses_only_what_the_bonds_carried(void **state) {
    (void)state;
    World *world = make_empty_space();
    ColliderDef colliders[2] = {collider_of(cube(0.5f)), collider_of(cube(0.5f))};
    colliders[0].friction = colliders[1].friction = 0;
    colliders[1].offset = xy(0, 1);
    make(world, def_for(add_compound(world, body_at(CN_STATIC, at(0, 0)), colliders, 2)));
    BodyId shot = shoot(world, at(-2, 1), xy(20, 0), 500, 0.2f);
    run_steps(world, 10);
    assert_near(totals_of(world).momentum.x, 500 * 20 - 1000, 10);
    assert_between(velocity_of(world, shot).x, 5, 9000.0 / 1500);
    CN(world_destroy)(world);
}

static void a_striker_that_the_game_removes_throws_the_pieces_all_the_same(void **state) {
    (void)state;
    World *world = make_empty_space();
    make(world, def_for(add_column(world, CN_STATIC, 2)));
    BodyId shot = shoot(world, at(-2, 1.5), xy(100, 0), 50, 0.2f);
    run_steps(world, 1);
    assert_near(velocity_of(world, shot).x, 0, 0.5);
    assert_ok(world, CN(body_remove)(world, shot, CN_WAKE));
    run_steps(world, 1);
    assert_near(totals_of(world).momentum.x, 50 * 100 - 1000, 40);
    CN(world_destroy)(world);
}

static void a_blow_that_frees_no_piece_may_snap_a_neck(void **state) {
    (void)state;
    World *world = make_empty_space();
    DestructibleDef def = def_for(add_column(world, CN_STATIC, 4));
    def.bonds = (const CN(bond)[]){{0, 1, .area = 0.1f}, {1, 2, .area = 1}, {2, 3, .area = 1}}, def.bond_count = 3;
    DestructibleId id = make(world, def);
    damage(world, id, at(0, 3.5), xy(500, 0), 0);
    assert_int_equal(info_of(world).body_count, 2);
    assert_int_equal(piece_count_of(world, def.body), 1);
    assert_near(totals_of(world).momentum.x, 500 - 100, 0.1);
    CN(world_destroy)(world);
}

static void weight_and_gentle_landings_break_nothing(void **state) {
    (void)state;
    for (int is_high = 0; is_high < 2; ++is_high) {
        World *world = make_world(NULL);
        add_floor(world);
        DestructibleDef def = def_for(add_dynamic(world, cube(0.5f), at(0, is_high ? 2.5 : 0.8)));
        def.cell_count = 12, def.strength = 100;
        make(world, def);
        run_steps(world, 60);
        BodyDef load = body_at(CN_DYNAMIC, at(0, 1.7));
        load.mass = 20000;
        add_body(world, load, cube(0.5f));
        run_steps(world, is_high ? 0 : 60);
        assert_true(is_high ? info_of(world).body_count > 8 : info_of(world).body_count == 3);
        CN(world_destroy)(world);
    }
}

static void a_cannon_ball_goes_through_and_the_rubble_sleeps(void **state) {
    (void)state;
    for (uint32_t trial = 0; trial < 4; ++trial) {
        World *world = make_world(NULL);
        add_floor(world);
        DestructibleDef def = add_wall(world, trial % 2 ? 0 : DIMENSION == 3 ? 40 : 12, trial % 2 ? 24 : 0, trial);
        def.strength = DIMENSION == 3 ? 1000 : 3000;
        make(world, def);
        float mass = mass_of(world, def.body).mass;
        BodyId shot = shoot(world, at(-3, 1.8), xy(25, 0), 250, 0.15f);
        run_steps(world, 15);
        assert_true(position_of(world, shot).x > 0.5 && velocity_of(world, shot).x > 5);
        assert_true(info_of(world).body_count > 5 && piece_count_of(world, def.body) > 0);
        assert_true(totals_of(world).energy < 0.5f * 250 * 25 * 25);
        assert_near(totals_of(world).mass + mass_of(world, def.body).mass, mass + 250, 1e-4 * mass);
        assert_ok(world, CN(body_remove)(world, shot, CN_WAKE));
        run_until_asleep(world);
        assert_invariants(world);
        CN(world_destroy)(world);
    }
}

// The upper cube is thrown along the lower at 1 m/s, and slips for 18 ticks.
static void a_thrown_piece_has_its_friction_again_after_a_moment(void **state) {
    (void)state;
    World *world = make_world(NULL);
    DestructibleId id = make(world, def_for(add_column(world, CN_STATIC, 2)));
    damage(world, id, at(-0.5, 1.5), xy(2000, 0), 0);
    BodyId ids[MOST_BODIES];
    assert_int_equal(list_bodies(world, ids), 2);
    BodyId top = ids[body_def_of(world, ids[0]).kind == CN_STATIC];
    run_steps(world, 17);
    assert_near(velocity_of(world, top).x, 1, 1e-3);
    run_steps(world, 4);
    assert_near(velocity_of(world, top).x, 1 - 3 * TICK * FRICTION * GRAVITY, 0.05);
    CN(world_destroy)(world);
}

static void a_blow_that_is_too_weak_leaves_no_shards(void **state) {
    (void)state;
    World *world = make_empty_space();
    DestructibleDef def = add_wall(world, 0, 24, 0);
    def.least_size = 0.001f;
    DestructibleId id = make(world, def);
    shoot(world, at(-1, 1.5), xy(10, 0), 0.002f, 0.1f);
    run_steps(world, 10);
    damage(world, id, at(0, 2), xy(0.02f, 0), 0);
    assert_int_equal(piece_count_of(world, def.body), 1);
    CN(world_destroy)(world);
}

static void depth_count_and_size_limit_shattering(void **state) {
    (void)state;
    for (int limit = 0; limit < 4; ++limit) {
        World *world = make_empty_space();
        DestructibleDef def = def_for(add_dynamic(world, cube(0.5f), at(0, 0)));
        def.shard_count = 8, def.max_depth = limit == 1 ? 0 : 2, def.max_pieces = limit == 2 ? 7 : 8;
        def.least_size = limit == 3 ? 1.1f : 0.05f;
        DestructibleId ids[8] = {make(world, def)};
        damage(world, ids[0], at(0, 0), vec_splat(0), 2);
        uint32_t count, depths = 0;
        assert_ok(world, CN(world_get_destructibles)(world, ids, 8, &count));
        assert_int_equal(count, limit == 0 ? 8 : 1);
        for (uint32_t i = 0; i < count; ++i)
            depths += def_of(world, ids[i]).max_depth;
        assert_int_equal(depths, def.max_depth + count - 1);
        CN(world_destroy)(world);
    }
}

static void breaking_keeps_mass_and_momentum(void **state) {
    (void)state;
    for (int trial = 0; trial < 6; ++trial) {
        World *world = make_empty_space();
        Random random = {(uint64_t)trial};
        BodyDef body = body_at(CN_DYNAMIC, at(0, 1));
        body.rotation = random_attitude(&random), body.linear_velocity = xy(1, 0.5f),
        body.angular_velocity = about_z(2);
        body.mass = trial % 2 ? 300 : CN_UNSET;
        DestructibleDef def = def_for(add_body(world, body, block(0.4f, 0.6f)));
        def.cell_count = 10, def.shard_count = 4, def.strength = 200;
        if (trial >= 4)
            shoot(world, at(-3, 1.2), xy(40, 0), 60, 0.1f);
        Totals before = totals_of(world);
        DestructibleId id = make(world, def);
        if (trial < 2)
            cut(world, id, at(0, 1.1), xy(1, 1), INFINITY);
        else if (trial < 4)
            damage(world, id, at(0.2, 1), vec_splat(0), 0.5f);
        else
            run_steps(world, 12);
        assert_true(info_of(world).body_count > 1u + (trial >= 4));
        assert_kept(totals_of(world), before, trial < 4 ? 1e-4f : 0.02f);
        assert_vec_near(totals_of(world).momentum, before.momentum, 1e-4 * vec_length(before.momentum));
        assert_true(totals_of(world).energy < 1.0001f * before.energy);
        CN(world_destroy)(world);
    }
}

// The sum of a box's moments goes as its mass times the sum of the squares of its sides.
static void a_stated_centre_and_inertia_shrink_with_the_body(void **state) {
    (void)state;
    World *world = make_empty_space();
    BodyDef body = body_at(CN_DYNAMIC, at(0, 0));
    body.name = "crate", body.has_centre = body.has_inertia = true;
    body.centre = xy(0, -0.2f), body.inertia = inertia_of_ball(10);
    BodyId crate = add_body(world, body, cube(0.5f));
    cut(world, make(world, def_for(crate)), at(0, 0.25), xy(0, 1), INFINITY);
    BodyMass left = mass_of(world, crate);
    assert_vec_near(left.local_centre, xy(0, -0.125f - 0.75f * 0.2f), 1e-5);
    assert_near(moment_about_z(left.inertia) / moment_about_z(body.inertia),
                0.75 * (DIMENSION - 1 + 0.75 * 0.75) / DIMENSION, 1e-4);
    BodyId ids[MOST_BODIES];
    assert_int_equal(list_bodies(world, ids), 2);
    BodyDef lid = body_def_of(world, ids[ids[0].value == crate.value]);
    assert_true(!lid.has_centre && strlen(lid.name) == 14 && strncmp(lid.name, "crate#", 6) == 0);
    CN(world_destroy)(world);
}

static void two_that_break_each_other_keep_momentum_and_make_no_energy(void **state) {
    (void)state;
    World *world = make_empty_space();
    for (int side = 0; side < 2; ++side) {
        BodyDef body = body_at(CN_DYNAMIC, at(side ? 1 : -1, 1 + 0.2 * side));
        body.linear_velocity = xy(side ? -5 : 15, 0);
        DestructibleDef def = def_for(add_body(world, body, cube(0.4f)));
        def.shard_count = 8, def.strength = 300;
        make(world, def);
    }
    Totals before = totals_of(world);
    run_steps(world, 10);
    assert_true(info_of(world).body_count > 10 && totals_of(world).energy < before.energy);
    assert_vec_near(totals_of(world).momentum, before.momentum, 1e-4 * before.momentum.x);
    CN(world_destroy)(world);
}

// The lighter is spun hard by a blow on its corner, and both move on fast for the rest of the step.
static void glancing_blows_make_no_energy(void **state) {
    (void)state;
    for (uint32_t trial = 0; trial < 24; ++trial) {
        World *world = make_empty_space();
        Random random = {trial};
        for (int side = 0; side < 2; ++side) {
            BodyDef body = body_at(CN_DYNAMIC, side ? at(0, 0) : at(-2, 0.5));
            body.rotation = random_attitude(&random), body.linear_velocity = xy(side ? 0 : 120, 0);
            body.mass = side == (int)trial % 2 ? 10 : 1000;
            DestructibleDef def = def_for(add_body(world, body, cube(0.4f)));
            def.cell_count = 5, def.strength = 20, def.seed = trial;
            make(world, def);
        }
        Totals before = totals_of(world);
        run_steps(world, 2);
        assert_true(totals_of(world).energy < 1.0001f * before.energy);
        assert_vec_near(totals_of(world).momentum, before.momentum, 1e-3 * before.momentum.x);
        CN(world_destroy)(world);
    }
}

// With no friction, the ball slides a long way up the wall in the step that stops it. That must change nothing across
// the wall: of 400 kg at 40 m/s, a metre of bond takes 1000 N s and the cube, of 1000 kg, a share.
static void an_oblique_shot_is_as_good_as_its_square_part(void **state) {
    (void)state;
    float speeds[2];
    for (int is_oblique = 0; is_oblique < 2; ++is_oblique) {
        World *world = make_empty_space();
        ColliderDef colliders[2] = {collider_of(cube(0.5f)), collider_of(cube(0.5f))};
        colliders[0].friction = colliders[1].friction = 0;
        colliders[1].offset = xy(0, 1);
        make(world, def_for(add_compound(world, body_at(CN_STATIC, at(0, 0)), colliders, 2)));
        BodyId shot = shoot(world, at(-0.65, 0.7), xy(40, is_oblique ? 40 : 0), 400, 0.1f);
        run_steps(world, 2);
        speeds[is_oblique] = velocity_of(world, shot).x;
        assert_near(totals_of(world).momentum.x, 400 * 40 - 1000, 100);
        CN(world_destroy)(world);
    }
    assert_near(speeds[1], speeds[0], 0.15 * speeds[0]);
}

// The wall's bond holds 100 N s, so the rock's own, of 3000, is never tried: the loose cube weighs only 10 kg.
static void a_wall_that_gives_way_spares_what_strikes_it(void **state) {
    (void)state;
    for (int is_older = 0; is_older < 2; ++is_older) {
        World *world = make_empty_space();
        ColliderDef colliders[2] = {collider_of(cube(0.5f)), collider_of(cube(0.5f))};
        colliders[1].offset = xy(1, 0);
        BodyDef body = body_at(CN_DYNAMIC, at(-3, 1.2));
        body.key = is_older ? 1 : 3, body.linear_velocity = xy(10, 0);
        DestructibleDef rock = def_for(add_compound(world, body, colliders, 2));
        colliders[1].offset = xy(0, 1), colliders[1].density = 10;
        body = body_at(CN_STATIC, at(0, 0)), body.key = 2;
        DestructibleDef wall = def_for(add_compound(world, body, colliders, 2));
        rock.strength = 3000, wall.strength = 100;
        DestructibleId id = make(world, rock);
        make(world, wall);
        run_steps(world, 15);
        assert_int_equal(def_of(world, id).bond_count, 1);
        assert_near(totals_of(world).momentum.x, 2000 * 10 - 100, 20);
        CN(world_destroy)(world);
    }
}

// The later ones strike what the first has already thrown.
static void two_shots_in_one_step_keep_momentum(void **state) {
    (void)state;
    World *world = make_empty_space();
    DestructibleDef def = def_for(add_dynamic(world, block(0.1f, 1), at(0, 0)));
    def.cell_count = def.shard_count = 4, def.strength = 50;
    make(world, def);
    for (int shot = 0; shot < 3; ++shot)
        shoot(world, at(-0.5, 0.7 * (shot - 1)), xy(30, 0), 20, 0.1f);
    run_steps(world, 3);
    assert_true(info_of(world).body_count > 4);
    assert_vec_near(totals_of(world).momentum, xy(3 * 20 * 30, 0), 0.1);
    CN(world_destroy)(world);
}

static DestructibleDef add_leaning_pillar(World *world, bool stays) {
    add_floor(world);
    BodyDef body = body_at(CN_DYNAMIC, at(0, 1.1));
    body.rotation = turned(1.1f);
    ColliderDef collider = collider_of(block(0.2f, 2));
    collider.stay_events = stays;
    DestructibleDef def = def_for(add_compound(world, body, &collider, 1));
    def.shard_count = 4;
    return def;
}

// Its middle falls 0.9 m about its foot, so that its tip lands at the root of 6 g times that: 7.3 m/s.
static void a_pillar_that_topples_on_its_edge_breaks(void **state) {
    (void)state;
    for (int trial = 0; trial < 4; ++trial) {
        World *world = make_world(NULL);
        DestructibleDef def = add_leaning_pillar(world, trial & 1);
        def.least_speed = trial & 2 ? 8 : 6;
        make(world, def);
        run_steps(world, 45);
        assert_int_equal(info_of(world).body_count > 2, !(trial & 2));
        assert_invariants(world);
        CN(world_destroy)(world);
    }
}

static void build_toppling(World *world) {
    DestructibleDef def = add_leaning_pillar(world, false);
    BodyDef body = body_def_of(world, def.body);
    body.position = at(0, 0.4), body.rotation = turned(1.47f);
    body.angular_velocity = about_z(2), body.linear_velocity = xy(0, -4);
    assert_ok(world, CN(body_set)(world, def.body, &body, CN_WAKE));
    def.shard_count = 3;
    make(world, def);
    add_joint(world, joint_at(world, CN_JOINT_POINT, def.body, add_weight(world, at(1.9, 0.3), 1, 1), at(1.9, 0.3)));
}

// The foot is pinned to the world, and the heavier top has a bob welded on. The two leave at 1 m/s.
static void a_joint_goes_with_its_piece(void **state) {
    (void)state;
    World *world = make_empty_space();
    BodyId column = add_column(world, CN_DYNAMIC, 3), bob = add_weight(world, at(0, 5), 1, 1);
    JointId low = add_joint(world, joint_at(world, CN_JOINT_POINT, THE_WORLD, column, at(0, 0)));
    JointId high = add_joint(world, joint_at(world, CN_JOINT_FIXED, column, bob, at(0, 3)));
    DestructibleId id = make(world, def_for(column));
    cut(world, id, at(0, 1), xy(0, 1), INFINITY);
    BodyId foot = joint_def_of(world, low).body_b;
    assert_true(foot.value != column.value && joint_def_of(world, high).body_a.value == column.value);
    assert_near(mass_of(world, foot).mass, 1000, 0.01);
    assert_ok(world, CN(body_add_impulse)(world, column, xy(0, 2001), CN_WAKE));
    run_steps(world, 60);
    assert_pos_near(position_of(world, foot), at(0, 0.5), 1e-3);
    assert_pos_near(position_of(world, bob), at(0, 6), 0.01);
    assert_invariants(world);
    CN(world_destroy)(world);
}

static void what_new_bonds_or_anchors_leave_loose_comes_off(void **state) {
    (void)state;
    World *world = make_empty_space();
    DestructibleId id = make(world, def_for(add_column(world, CN_STATIC, 3)));
    DestructibleDef def = def_of(world, id);
    def.bond_count = 1;
    assert_ok(world, CN(destructible_set)(world, id, &def));
    assert_near(totals_of(world).mass, 1000, 0.01);
    def = def_of(world, id), def.anchor_count = 0;
    assert_ok(world, CN(destructible_set)(world, id, &def));
    assert_near(totals_of(world).mass, 3000, 0.01);
    assert_int_equal(info_of(world).body_count, 3);
    run_steps(world, 1);
    assert_invariants(world);
    CN(world_destroy)(world);
}

static void fresh_pieces_lie_still(void **state) {
    (void)state;
    World *world = make_empty_space();
    DestructibleDef def = def_for(add_dynamic(world, ball(0.5f), at(100, 0)));
    def.cell_count = 30;
    damage(world, make(world, def), at(100, 0), vec_splat(0), 1);
    run_steps(world, 20);
    Totals totals = totals_of(world);
    assert_int_equal(info_of(world).body_count, 30);
    assert_true(totals.energy < 0.5f * totals.mass * 0.001f * 0.001f);
    CN(world_destroy)(world);
}

static void what_loses_its_way_to_an_anchor_falls_and_events_say_so(void **state) {
    (void)state;
    World *world = make_world(NULL);
    DestructibleDef def = def_for(add_column(world, CN_STATIC, 5));
    def.anchors = &(CN(anchor)){xy(0, 4.5f), xy(0, 4.5f)}, def.anchor_count = 1;
    ColliderId olds[5];
    assert_ok(world, CN(body_get_colliders)(world, def.body, olds, 5, &(uint32_t){0}));
    damage(world, make(world, def), at(0, 2.5), vec_splat(0), 0.1f);
    Bytes save = save_of(world);
    World *loaded = world_from(save);
    free(save.data);
    run_steps(loaded, 1);
    BodyId homes[5] = {0};
    const Events *events = events_of(loaded);
    for (const WorldEvent *event = events->rows; event < events->rows + events->count; ++event) {
        if (event->type != CN_FRACTURE)
            continue;
        uint64_t key = event->a.collider_key;
        assert_true(event->a.body.value == def.body.value && event->a.collider.value == olds[key].value);
        assert_true(event->b.collider_key == key && collider_def_of(loaded, event->b.collider).user_value == 100 + key);
        homes[key] = event->b.body;
    }
    assert_true(homes[0].value == homes[1].value && homes[1].value != homes[2].value && !homes[3].value &&
                !homes[4].value);
    run_steps(loaded, 29);
    assert_pos_near(position_of(loaded, homes[0]), at(0, 1 - 0.5 * GRAVITY * 0.25), 0.02);
    assert_int_equal(piece_count_of(loaded, def.body), 2);
    DestructibleId fallen;
    assert_ok(loaded, CN(body_get_destructible)(loaded, homes[0], &fallen));
    assert_int_equal(def_of(loaded, fallen).bond_count, 1);
    assert_vec_near(def_of(loaded, fallen).bonds->centre, vec_splat(0), 1e-3);
    CN(world_destroy)(world), CN(world_destroy)(loaded);
}

static void a_cut_parts_what_it_reaches(void **state) {
    (void)state;
    World *world = make_empty_space();
    BodyId column = add_column(world, CN_STATIC, 3);
    DestructibleId id = make(world, def_for(column));
    cut(world, id, at(3, 1.25), xy(0, 1), 2);
    assert_int_equal(info_of(world).body_count, 1);
    cut(world, id, at(3, 1.25), xy(0, 1), 3);
    assert_int_equal(info_of(world).body_count, 2);
    assert_near(totals_of(world).mass, 1750, 0.01);
    assert_near(mass_of(world, column).mass, 1250, 0.01);
    assert_int_equal(def_of(world, id).bond_count, 1);
    CN(world_destroy)(world);
}

static void a_compound_becomes_a_collider_for_each_child(void **state) {
    (void)state;
    CN(fracture_def) pattern = CN(fracture_defaults)();
    ShapeDef whole = cube(0.5f);
    Geometry *pieces;
    uint32_t bond_count;
    assert_int_equal(CN(fracture)(&whole, &pattern, NULL, &pieces, NULL), CN_OK);
    assert_int_equal(CN(compound_find_bonds)(pieces, SLOP, NULL, NULL, 0, &bond_count, NULL), CN_OK);
    World *world = make_empty_space();
    ColliderDef colliders[2] = {collider_of(CN(compound)(pieces)), collider_of(ball(2))};
    colliders[0].offset = xy(3, 0), colliders[0].rotation = turned(1);
    colliders[1].sensor = true, colliders[1].density = 0;
    BodyId body = add_compound(world, body_at(CN_DYNAMIC, at(0, 0)), colliders, 2);
    assert_int_equal(def_of(world, make(world, def_for(body))).bond_count, bond_count);
    assert_int_equal(piece_count_of(world, body), 16 + 1);
    assert_near(mass_of(world, body).mass, DENSITY, 0.1);
    assert_pos_near(mass_of(world, body).centre, at(3, 0), 1e-5);
    CN(geometry_release)(pieces);
    CN(world_destroy)(world);
}

static void bad_input_is_named_and_changes_nothing(void **state) {
    (void)state;
    World *world = make_world(NULL);
    const DestructibleDef good = def_for(add_column(world, CN_STATIC, 2));
    DestructibleDef def = def_for(add_static(world, CN(plane)(), at(0, 0)));
    assert_refused(world, CN(destructible_create)(world, &def, NULL), CN_WRONG_KIND, "body");
    def.body.value = 0;
    assert_refused(world, CN(destructible_create)(world, &def, NULL), CN_STALE_ID, "body");
    def = good, def.strength = NAN;
    assert_refused(world, CN(destructible_create)(world, &def, NULL), CN_INVALID_ARGUMENT, "strength");
    def = good, def.anchors = &(CN(anchor)){xy(0, 9), xy(0, 8)}, def.anchor_count = 1;
    assert_refused(world, CN(destructible_create)(world, &def, NULL), CN_INVALID_ARGUMENT, "anchors[0].high");
    def.anchors = &(CN(anchor)){xy(0, 8), xy(0, 9)};
    assert_refused(world, CN(destructible_create)(world, &def, NULL), CN_INVALID_ARGUMENT, "anchors");
    def = good, def.bonds = &(CN(bond)){0, 2, .area = 1}, def.bond_count = 1;
    assert_refused(world, CN(destructible_create)(world, &def, NULL), CN_INVALID_ARGUMENT, "bonds[0].b");
    def.cell_count = 4;
    assert_refused(world, CN(destructible_create)(world, &def, NULL), CN_INVALID_ARGUMENT, "bonds");
    DestructibleId id = make(world, good);
    assert_refused(world, CN(destructible_create)(world, &good, NULL), CN_WRONG_STATE, "body");
    def = def_of(world, id), def.cell_count = 4;
    assert_refused(world, CN(destructible_set)(world, id, &def), CN_INVALID_ARGUMENT, "cell_count");
    Cut slice = CN(cut_defaults)();
    slice.normal = vec_splat(0);
    assert_refused(world, CN(destructible_cut)(world, id, &slice), CN_INVALID_ARGUMENT, "normal");
    Damage blast = CN(damage_defaults)();
    blast.radius = -1;
    assert_refused(world, CN(destructible_damage)(world, id, &blast), CN_INVALID_ARGUMENT, "radius");
    CN(world_destroy)(world);
}

static cn_status take_turn(World *world, int turn, DestructibleDef *def, DestructibleId *id) {
    Damage blast = CN(damage_defaults)();
    Cut slice = CN(cut_defaults)();
    blast.point = at(0, 2.5), blast.radius = 0.3f, blast.impulse = xy(500, 0), slice.point = at(0, 1);
    return turn == 0   ? CN(destructible_create)(world, def, id)
           : turn == 1 ? CN(destructible_damage)(world, *id, &blast)
                       : CN(destructible_cut)(world, *id, &slice);
}

static void a_call_that_runs_out_of_memory_changes_nothing(void **state) {
    (void)state;
    Allocations allocations = {0};
    WorldDef settings = CN(world_defaults)();
    settings.allocator = counting_allocator(&allocations);
    World *world = make_world(&settings);
    DestructibleDef def = add_wall(world, 3, 3, 0);
    DestructibleId id;
    for (int turn = 0; turn < 3; ++turn) {
        uint64_t digest = CN(world_deep_digest)(world), nth = 0;
        do {
            assert_true(CN(world_deep_digest)(world) == digest);
            fail_nth_allocation(&allocations, ++nth);
            cn_status status = take_turn(world, turn, &def, &id);
            assert_int_equal(status, allocations.failed ? CN_OUT_OF_MEMORY : CN_OK);
        } while (allocations.failed);
        allocations.fail_at = 0;
        assert_true(CN(world_deep_digest)(world) != digest);
        assert_invariants(world);
    }
    CN(world_destroy)(world);
    assert_nothing_held(&allocations);
}

static void build_range(World *world) {
    add_floor(world);
    make(world, add_wall(world, 5, 5, 1));
    shoot(world, at(-2, 2), xy(30, 0), 60, 0.15f);
}

static void play_range(World *world, uint32_t tick) {
    DestructibleId id;
    assert_ok(world, CN(destructible_find)(world, WALL_KEY, &id));
    if (tick == 14)
        cut(world, id, at(0, 0.5), xy(0.2f, 1), INFINITY);
}

static void a_restore_puts_the_wall_back_together(void **state) {
    (void)state;
    World *world = make_world(NULL);
    build_range(world);
    cn_checkpoint_id checkpoint;
    uint64_t digest = CN(world_deep_digest)(world);
    assert_ok(world, CN(checkpoint_capture)(world, CN_REFUSE, &checkpoint));
    run_steps(world, 10);
    assert_true(info_of(world).body_count > 4);
    assert_ok(world, CN(checkpoint_restore)(world, checkpoint));
    assert_true(info_of(world).body_count == 3 && CN(world_deep_digest)(world) == digest);
    CN(world_destroy)(world);
    check_system(build_range, play_range, 24);
    check_system(build_toppling, NULL, 6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bond_breaks_just_over_its_strength_times_its_area),
        cmocka_unit_test(the_striker_loses_only_what_the_bonds_carried),
        cmocka_unit_test(a_striker_that_the_game_removes_throws_the_pieces_all_the_same),
        cmocka_unit_test(a_blow_that_frees_no_piece_may_snap_a_neck),
        cmocka_unit_test(weight_and_gentle_landings_break_nothing),
        cmocka_unit_test(a_cannon_ball_goes_through_and_the_rubble_sleeps),
        cmocka_unit_test(a_thrown_piece_has_its_friction_again_after_a_moment),
        cmocka_unit_test(a_blow_that_is_too_weak_leaves_no_shards),
        cmocka_unit_test(depth_count_and_size_limit_shattering),
        cmocka_unit_test(breaking_keeps_mass_and_momentum),
        cmocka_unit_test(a_stated_centre_and_inertia_shrink_with_the_body),
        cmocka_unit_test(two_that_break_each_other_keep_momentum_and_make_no_energy),
        cmocka_unit_test(glancing_blows_make_no_energy),
        cmocka_unit_test(an_oblique_shot_is_as_good_as_its_square_part),
        cmocka_unit_test(a_wall_that_gives_way_spares_what_strikes_it),
        cmocka_unit_test(two_shots_in_one_step_keep_momentum),
        cmocka_unit_test(a_pillar_that_topples_on_its_edge_breaks),
        cmocka_unit_test(a_joint_goes_with_its_piece),
        cmocka_unit_test(what_new_bonds_or_anchors_leave_loose_comes_off),
        cmocka_unit_test(fresh_pieces_lie_still),
        cmocka_unit_test(what_loses_its_way_to_an_anchor_falls_and_events_say_so),
        cmocka_unit_test(a_cut_parts_what_it_reaches),
        cmocka_unit_test(a_compound_becomes_a_collider_for_each_child),
        cmocka_unit_test(bad_input_is_named_and_changes_nothing),
        cmocka_unit_test(a_call_that_runs_out_of_memory_changes_nothing),
        cmocka_unit_test(a_restore_puts_the_wall_back_together),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
