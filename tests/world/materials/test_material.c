// Materials, their modes and rules, conveyors and rolling resistance, by how bodies then move.
#include "support/assemblies.h"
#include "support/events.h"
#include "support/invariants.h"
#include "world/edits.h"
#include "world/specimens.h"

#include <stdio.h>

typedef CN(material_def) MaterialDef;
typedef CN(rule_def) RuleDef;

static MaterialDef material_of(const char *name, float friction) {
    MaterialDef def = CN(material_defaults)();
    def.name = name;
    def.friction = friction;
    return def;
}

static cn_material_id define(World *world, MaterialDef def) {
    assert_ok(world, CN(material_set)(world, &def));
    return cn_material_named(def.name);
}

static RuleDef rule_of(cn_material_id a, cn_material_id b, float friction) {
    RuleDef def = CN(rule_defaults)();
    def.material_a = a, def.material_b = b, def.friction = friction;
    return def;
}

static uint64_t add_rule(World *world, RuleDef def) {
    uint64_t key;
    assert_ok(world, CN(rule_set)(world, &def, &key));
    return key;
}

// A slab that is too low to tip, on a floor.
typedef struct Bench {
    World *world;
    BodyId floor, slab;
    cn_material_id lower, upper;
} Bench;

static Bench make_bench(MaterialDef lower, MaterialDef upper) {
    World *world = make_world(NULL);
    Bench bench = {world, add_floor(world), add_dynamic(world, block(1, 0.1f), at(0, 0.1)), define(world, lower),
                   define(world, upper)};
    EDIT_COLLIDER(world, bench.floor, material, bench.lower, CN_WAKE);
    EDIT_COLLIDER(world, bench.slab, material, bench.upper, CN_WAKE);
    return bench;
}

// A sliding body slows at the coefficient times gravity.
static float sliding_friction(World *world, BodyId body) {
    run_steps(world, 5);
    set_velocity(world, body, xy(6, 0), STILL);
    run_steps(world, 3);
    float before = velocity_of(world, body).x;
    run_steps(world, 12);
    float friction = (before - velocity_of(world, body).x) / (12 * TICK * GRAVITY);
    set_velocity(world, body, xy(0, 0), STILL);
    return friction;
}

#define assert_friction(bench, expected) assert_near(sliding_friction((bench).world, (bench).slab), expected, 0.004)

static void the_later_mode_wins_and_an_unset_one_is_the_worlds(void **state) {
    (void)state;
    const float results[] = {[CN_COMBINE_AVERAGE] = 0.5f,
                             [CN_COMBINE_MINIMUM] = 0.2f,
                             [CN_COMBINE_GEOMETRIC_MEAN] = 0.4f,
                             [CN_COMBINE_PRODUCT] = 0.16f,
                             [CN_COMBINE_MAXIMUM] = 0.8f};
    for (cn_combine first = CN_COMBINE_UNSET; first <= CN_COMBINE_MAXIMUM; ++first) {
        for (cn_combine second = CN_COMBINE_UNSET; second <= CN_COMBINE_MAXIMUM; ++second) {
            MaterialDef lower = material_of("lower", 0.2f);
            lower.friction_combine = first;
            Bench bench = make_bench(lower, material_of("unused", 0));
            EDIT_COLLIDER(bench.world, bench.slab, material, (cn_material_id){0}, CN_WAKE);
            EDIT_COLLIDER(bench.world, bench.slab, friction, 0.8f, CN_WAKE);
            EDIT_COLLIDER(bench.world, bench.slab, friction_combine, second, CN_WAKE);
            assert_friction(
                bench, results[uint_max(first ? first : CN_COMBINE_MINIMUM, second ? second : CN_COMBINE_MINIMUM)]);
            if (!first && !second) {
                EDIT_WORLD(bench.world, friction_combine, CN_COMBINE_MAXIMUM, CN_WAKE);
                assert_friction(bench, 0.8);
            }
            CN(world_destroy)(bench.world);
        }
    }
}

static void restitution_is_averaged_unless_a_mode_or_a_rule_says_otherwise(void **state) {
    (void)state;
    const float expected[] = {0.5f, 0.8f, 0.16f, 0.35f};
    for (size_t i = 0; i < COUNT_OF(expected); ++i) {
        World *world = make_empty_space();
        MaterialDef hard = material_of("hard", 0), soft = material_of("soft", 0);
        hard.restitution = 0.8f, soft.restitution = 0.2f;
        soft.restitution_combine = i > 0 ? CN_COMBINE_MAXIMUM : CN_COMBINE_UNSET;
        RuleDef rule = rule_of(define(world, hard), define(world, soft), CN_UNSET);
        BodyId floor = add_floor(world), body = add_dynamic(world, ball(0.2f), at(0, 1));
        EDIT_COLLIDER(world, floor, material, rule.material_b, CN_WAKE);
        EDIT_COLLIDER(world, body, material, rule.material_a, CN_WAKE);
        rule.restitution_combine = i >= 2 ? CN_COMBINE_PRODUCT : CN_COMBINE_UNSET;
        rule.restitution = i == 3 ? 0.35f : CN_UNSET;
        add_rule(world, rule);
        set_velocity(world, body, xy(0, -10), STILL);
        run_steps(world, 12);
        assert_near(velocity_of(world, body).y, 10 * expected[i], 0.02);
        CN(world_destroy)(world);
    }
}

static void the_rule_of_highest_priority_and_then_the_earliest_applies(void **state) {
    (void)state;
    Bench bench = make_bench(material_of("lower", 0.2f), material_of("upper", 0.8f));
    World *world = bench.world;
    cn_material_id other = define(world, material_of("other", 1));
    add_rule(world, rule_of(bench.lower, other, 0.9f));
    assert_friction(bench, 0.2);
    uint64_t first = add_rule(world, rule_of(bench.upper, bench.lower, 0.3f));
    add_rule(world, rule_of(bench.lower, bench.upper, 0.45f));
    assert_friction(bench, 0.3);
    RuleDef any = rule_of(bench.upper, (cn_material_id){0}, CN_UNSET);
    any.priority = 1;
    any.friction_combine = CN_COMBINE_AVERAGE;
    any.key = add_rule(world, any);
    assert_friction(bench, 0.5);
    any.priority = 0;
    assert_int_equal(add_rule(world, any), any.key);
    assert_friction(bench, 0.3);
    assert_ok(world, CN(rule_remove)(world, first));
    assert_friction(bench, 0.45);
    EDIT_COLLIDER(world, bench.floor, material, (cn_material_id){0}, CN_WAKE);
    assert_friction(bench, (FRICTION + 0.8) / 2);
    assert_invariants(world);
    CN(world_destroy)(world);
}

static void a_rule_without_response_lets_a_sleeper_fall_and_says_why(void **state) {
    (void)state;
    Bench bench = make_bench(material_of("lower", 0.5f), material_of("upper", 0.5f));
    World *world = bench.world;
    run_until_asleep(world);
    RuleDef rule = rule_of(bench.lower, bench.upper, CN_UNSET);
    rule.responds = false;
    add_rule(world, rule);
    Tally tally = {0};
    run_tallying(world, 60, bench.slab, &tally);
    assert_near(velocity_of(world, bench.slab).y, -GRAVITY, 1e-3);
    assert_true(tally.counts[CN_CONTACT_BEGIN] == 1 && tally.counts[CN_CONTACT_END] == 2);
    assert_true(tally.last[CN_CONTACT_BEGIN].response == CN_OFF_BY_RULE && tally.last[CN_CONTACT_BEGIN].impulse == 0);

    // Nor does a sweep stop it.
    teleport(world, bench.slab, at(0, 3), CN_WAKE);
    set_velocity(world, bench.slab, xy(0, -400), STILL);
    tally = (Tally){0};
    run_tallying(world, 4, bench.slab, &tally);
    assert_near(velocity_of(world, bench.slab).y, -400 - 4 * TICK * GRAVITY, 1e-2);
    assert_true(tally.counts[CN_CONTACT_BEGIN] == 1 && tally.counts[CN_CONTACT_END] == 1);
    CN(world_destroy)(world);
}

static void a_changed_material_wakes_what_rests_on_it_and_begins_nothing(void **state) {
    (void)state;
    for (int by_rule = 0; by_rule < 2; ++by_rule) {
        Bench bench = make_bench(material_of("lower", 0.9f), material_of("upper", 0.9f));
        World *world = bench.world;
        BodyId bystander = add_dynamic(world, cube(0.5f), at(0, 50.5));
        add_static(world, cube(5), at(0, 45));
        EDIT_WORLD(world, gravity, xy(3, -GRAVITY), CN_WAKE);
        run_until_asleep(world);
        if (by_rule)
            add_rule(world, rule_of(bench.upper, bench.lower, 0.1f));
        else
            define(world, material_of("lower", 0.1f));
        Tally tally = {0};
        run_tallying(world, 1, bench.slab, &tally);
        assert_near(velocity_of(world, bench.slab).x, (3 - 0.1 * GRAVITY) * TICK, 2e-3);
        run_tallying(world, 30, bench.slab, &tally);
        assert_true(tally.counts[CN_BODY_WAKE] == 1 && is_asleep(world, bystander));
        assert_int_equal(tally.counts[CN_CONTACT_BEGIN] + tally.counts[CN_CONTACT_END], 0);
        CN(world_destroy)(world);
    }
}

static void each_facet_and_each_child_has_its_own_material(void **state) {
    (void)state;
    for (int is_compound = 0; is_compound < 2; ++is_compound) {
        World *world = make_world(NULL);
        cn_material_id ice = define(world, material_of("ice", 0.05f)), clay = define(world, material_of("clay", 0.4f));
        ChildDef halves[] = {child_at(block(10, 1), xy(-10, -1)), child_at(block(10, 1), xy(10, -1))};
        halves[0].material = ice;
        ShapeDef shape = is_compound ? compound_of(halves, 2) : halved_sheet(20, ice, (cn_material_id){0});
        EDIT_COLLIDER(world, add_static(world, shape, at(0, 0)), material, clay, CN_WAKE);
        for (int side = 0; side < 2; ++side) {
            BodyId slab = add_dynamic(world, block(1, 0.1f), at(side ? 5 : -15, 0.1));
            Tally tally = {0};
            run_tallying(world, 1, slab, &tally);
            assert_int_equal(tally.last[CN_CONTACT_BEGIN].a.material.value, (side ? clay : ice).value);
            assert_near(sliding_friction(world, slab), side ? 0.4 : 0.05, 0.004);
        }
        assert_refused(world, CN(material_remove)(world, ice), CN_WRONG_STATE, "id");
        CN(world_destroy)(world);
    }
}

static void a_belt_drags_a_load_up_to_its_speed_in_its_own_axes(void **state) {
    (void)state;
    for (int by_rule = 0; by_rule < 2; ++by_rule) {
        Bench bench = make_bench(material_of("belt", 0.25f), material_of("load", 0.25f));
        World *world = bench.world;
        run_until_asleep(world);
        EDIT_COLLIDER(world, bench.floor, rotation, turned(HALF_TURN), CN_WAKE);
        EDIT_COLLIDER(world, bench.floor, surface_velocity, xy(by_rule ? 0.5f : 2, 7), CN_WAKE);
        RuleDef rule = rule_of(bench.lower, bench.upper, CN_UNSET);
        rule.surface_velocity = xy(by_rule ? 1.5f : 0, 0);
        add_rule(world, rule);
        run_steps(world, 30);
        assert_vec_near(velocity_of(world, bench.slab), xy(-0.25f * GRAVITY / 2, 0), 0.02);
        run_steps(world, 120);
        assert_vec_near(velocity_of(world, bench.slab), xy(-2, 0), 1e-3);
        CN(world_destroy)(world);
    }
}

static void a_track_drives_the_body_that_has_it(void **state) {
    (void)state;
    World *world = make_world(NULL);
    add_floor(world);
    BodyId tank = add_dynamic(world, block(1, 0.1f), at(0, 0.1));
    EDIT_COLLIDER(world, tank, surface_velocity, xy(-1, 0), CN_WAKE);
    run_steps(world, 90);
    assert_vec_near(velocity_of(world, tank), xy(1, 0), 1e-3);
    CN(world_destroy)(world);
}

// A torque of c r m g slows a ball that rolls at c g / (1 + I / m r^2), and holds it on a slope of up to c.
static void rolling_resistance_slows_and_holds_what_is_round_and_nothing_else(void **state) {
    (void)state;
    const float resistance = 0.1f, radius = 0.3f;
    World *world = make_world(NULL);
    EDIT_COLLIDER(world, add_floor(world), rolling_resistance, resistance, CN_WAKE);
    BodyId body = add_dynamic(world, ball(radius), at(0, radius));
    run_steps(world, 5);
    set_velocity(world, body, xy(3, 0), about_z(-3 / radius));
    run_steps(world, 60);
    assert_near(3 - velocity_of(world, body).x, resistance * GRAVITY / (DIMENSION == 2 ? 1.5 : 1.4), 0.01);
    EDIT_WORLD(world, gravity, xy(0.9f * resistance * GRAVITY, -GRAVITY), CN_WAKE);
    set_velocity(world, body, xy(0, 0), STILL);
    run_until_asleep(world);
    EDIT_WORLD(world, gravity, xy(1.5f * resistance * GRAVITY, -GRAVITY), CN_WAKE);
    run_steps(world, 60);
    assert_near(velocity_of(world, body).x, 0.5 * resistance * GRAVITY / (DIMENSION == 2 ? 1.5 : 1.4), 0.01);
    CN(world_destroy)(world);

    Pos ends[2];
    for (int resists = 0; resists < 2; ++resists) {
        world = make_world(NULL);
        EDIT_COLLIDER(world, add_floor(world), rolling_resistance, (float)resists, CN_WAKE);
        body = add_dynamic(world, cube(0.3f), at(0, 1));
        set_velocity(world, body, xy(3, 0), about_z(-6));
        run_steps(world, 90);
        ends[resists] = position_of(world, body);
        CN(world_destroy)(world);
    }
    assert_pos_near(ends[1], ends[0], 0);
}

static void thousands_of_materials_and_rules_are_kept_and_rewound(void **state) {
    (void)state;
    enum { MANY = 5000 };
    static cn_material_id ids[MANY + 2];
    Bench bench = make_bench(material_of("lower", 0.2f), material_of("upper", 0.8f));
    World *world = bench.world;
    cn_checkpoint_id checkpoint;
    assert_ok(world, CN(checkpoint_capture)(world, CN_REFUSE, &checkpoint));
    uint64_t digest = CN(world_digest)(world);
    for (int i = 0; i < MANY; ++i) {
        char name[24];
        (void)snprintf(name, sizeof name, "kind %d", i);
        ids[i] = define(world, material_of(name, 1));
        add_rule(world, rule_of(ids[i], bench.upper, (float)i / MANY));
    }
    for (int i = 0; i < MANY; i += 1234) {
        EDIT_COLLIDER(world, bench.floor, material, ids[i], CN_WAKE);
        assert_friction(bench, (double)i / MANY);
    }
    MaterialDef read;
    assert_ok(world, CN(material_get)(world, ids[4321], &read));
    assert_string_equal(read.name, "kind 4321");
    uint32_t count;
    assert_ok(world, CN(world_get_rules)(world, NULL, 0, &count));
    assert_int_equal(count, MANY);
    assert_ok(world, CN(world_get_materials)(world, ids, MANY + 2, &count));
    assert_int_equal(count, MANY + 2);
    for (uint32_t i = 1; i < count; ++i)
        assert_true(ids[i - 1].value < ids[i].value);
    assert_ok(world, CN(checkpoint_restore)(world, checkpoint));
    assert_true(CN(world_digest)(world) == digest && !CN(material_exists)(world, cn_material_named("kind 7")));
    assert_friction(bench, 0.2);
    CN(world_destroy)(world);
}

static void bad_materials_and_rules_are_refused_by_name(void **state) {
    (void)state;
    Bench bench = make_bench(material_of("lower", 0.2f), material_of("upper", 0.8f));
    World *world = bench.world;
    const cn_material_id unknown = cn_material_named("unknown");
    MaterialDef material = material_of("", 1);
    assert_refused(world, CN(material_set)(world, &material), CN_INVALID_ARGUMENT, "name");
    material = material_of("lower", NAN);
    assert_refused(world, CN(material_set)(world, &material), CN_INVALID_ARGUMENT, "friction");
    RuleDef rule = rule_of(bench.lower, unknown, 1);
    assert_refused(world, CN(rule_set)(world, &rule, NULL), CN_UNKNOWN_MATERIAL, "material_b");
    rule = rule_of((cn_material_id){0}, bench.lower, 1);
    assert_refused(world, CN(rule_set)(world, &rule, NULL), CN_INVALID_ARGUMENT, "material_a");
    assert_refused(world, CN(rule_remove)(world, 99), CN_STALE_ID, "key");
    assert_refused(world, CN(material_get)(world, unknown, &material), CN_UNKNOWN_MATERIAL, "id");
    assert_refused(world, CN(material_remove)(world, bench.lower), CN_WRONG_STATE, "id");

    ColliderDef collider = collider_of(ball(1));
    collider.material = unknown;
    assert_refused(world, CN(collider_create)(world, bench.floor, &collider, CN_WAKE, NULL), CN_UNKNOWN_MATERIAL,
                   "material");
    collider = collider_of(halved_sheet(1, bench.lower, unknown));
    assert_refused(world, CN(collider_create)(world, bench.floor, &collider, CN_WAKE, NULL), CN_UNKNOWN_MATERIAL,
                   "shape.geometry");

    assert_ok(world, CN(body_remove)(world, bench.floor, CN_WAKE));
    uint64_t key = add_rule(world, rule_of(bench.upper, bench.lower, 1));
    assert_refused(world, CN(material_remove)(world, bench.lower), CN_WRONG_STATE, "id");
    assert_ok(world, CN(rule_remove)(world, key));
    assert_ok(world, CN(material_remove)(world, bench.lower));
    assert_false(CN(material_exists)(world, bench.lower));
    CN(world_destroy)(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_later_mode_wins_and_an_unset_one_is_the_worlds),
        cmocka_unit_test(restitution_is_averaged_unless_a_mode_or_a_rule_says_otherwise),
        cmocka_unit_test(the_rule_of_highest_priority_and_then_the_earliest_applies),
        cmocka_unit_test(a_rule_without_response_lets_a_sleeper_fall_and_says_why),
        cmocka_unit_test(a_changed_material_wakes_what_rests_on_it_and_begins_nothing),
        cmocka_unit_test(each_facet_and_each_child_has_its_own_material),
        cmocka_unit_test(a_belt_drags_a_load_up_to_its_speed_in_its_own_axes),
        cmocka_unit_test(a_track_drives_the_body_that_has_it),
        cmocka_unit_test(rolling_resistance_slows_and_holds_what_is_round_and_nothing_else),
        cmocka_unit_test(thousands_of_materials_and_rules_are_kept_and_rewound),
        cmocka_unit_test(bad_materials_and_rules_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, release_assemblies);
}
