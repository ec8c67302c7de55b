// Groups of colliders: what a replacement leaves alone, what it costs, and how it fails.
#include "support/files.h"
#include "support/invariants.h"
#include "systems/characters/walkers.h"

// From `left` to `right`, with its top at y = 0.
static ColliderDef tile(float left, float right) {
    ColliderDef def = collider_of(slab((right - left) / 2, 0.5f));
    def.offset = xy((left + right) / 2, -0.5f);
    return def;
}

static ColliderDef keyed(ColliderDef def, uint64_t key) {
    def.key = key;
    return def;
}

static BodyId add_level(World *world) { return add_compound(world, body_at(CN_STATIC, at(0, 0)), NULL, 0); }

static void set_group(World *world, BodyId level, uint64_t group, const ColliderDef *pieces, uint32_t count) {
    assert_ok(world, CN(group_set)(world, level, group, pieces, count, CN_WAKE));
}

static uint32_t get_group(World *world, BodyId level, uint64_t group, ColliderId ids[4]) {
    uint32_t count;
    assert_ok(world, CN(group_get_colliders)(world, level, group, ids, 4, &count));
    return count;
}

static void a_replacement_disturbs_only_the_pieces_that_differ(void **state) {
    (void)state;
    World *world = make_world(NULL);
    BodyId level = add_level(world), crates[3];
    ColliderId before[4] = {0}, after[4] = {0}, other[4] = {0};
    set_group(world, level, 7, (ColliderDef[]){tile(0, 4), tile(4, 8)}, 2);
    set_group(world, level, 2, (ColliderDef[]){tile(-4, 0)}, 1);
    for (int i = 0; i < 3; ++i)
        crates[i] = add_dynamic(world, cube(0.5f), at(4 * i - 2, 0.5));
    run_until_asleep(world);
    assert_true(get_group(world, level, 7, before) == 2 && get_group(world, level, 2, other) == 1);
    assert_int_equal(collider_def_of(world, before[1]).key, 7 << CN_PIECE_BITS | 1);

    uint64_t digest = CN(world_deep_digest)(world);
    set_group(world, level, 7, (ColliderDef[]){keyed(tile(4, 8), 1), keyed(tile(0, 4), 0)}, 2);
    assert_true(CN(world_deep_digest)(world) == digest);

    set_group(world, level, 7, (ColliderDef[]){tile(0, 4)}, 1);
    assert_true(get_group(world, level, 7, after) == 1 && after[0].value == before[0].value);
    assert_true(!CN(collider_exists)(world, before[1]) && CN(collider_exists)(world, other[0]));
    assert_int_equal(info_of(world).contact_count, 2);
    run_steps(world, 30);
    assert_true(is_asleep(world, crates[0]) && is_asleep(world, crates[1]));
    assert_near(velocity_of(world, crates[2]).y, -GRAVITY * 30 * TICK, 1e-3);

    assert_ok(world, CN(group_remove)(world, level, 7, CN_WAKE));
    assert_true(get_group(world, level, 7, after) == 0 && is_asleep(world, crates[0]) && !is_asleep(world, crates[1]));
    assert_invariants(world);
    CN(world_destroy)(world);
}

// The same floor, cut somewhere else, and of pieces that are all new or all old.
static void recut(World *world, BodyId level, uint32_t tick, bool renews) {
    float cut = 0.125f * (float)(tick % 7) - 0.375f;
    uint64_t key = renews ? 2 * tick : 0;
    set_group(world, level, 1, (ColliderDef[]){keyed(tile(-20, cut), key), keyed(tile(cut, 20), key + 1)}, 2);
}

static void ground_that_is_rebuilt_as_it_was_jolts_nothing(void **state) {
    (void)state;
    for (int renews = 0; renews < 2; ++renews) {
        World *world = make_world(NULL);
        BodyId level = add_level(world), stack[3];
        EDIT_WORLD(world, sleep, false, CN_WAKE);
        recut(world, level, 0, renews);
        add_stack(world, 5, 3, stack);
        BodyId crate = add_dynamic(world, cube(0.5f), at(0, 0.5));
        Hero hero = add_hero(world, -15, 0);
        go(hero, 2);
        run_steps(world, 60);
        double top = position_of(world, stack[2]).y, start = feet_of(hero).x, worst = 0;
        for (uint32_t tick = 1; tick <= 60; ++tick) {
            if (tick % 10 == 0)
                recut(world, level, tick, renews);
            run_steps(world, 1);
            assert_near(position_of(world, stack[2]).y, top, 0.2 * SLOP);
            assert_near(position_of(world, crate).y, 0.5, 0.2 * SLOP);
            assert_true(stands(hero) && !state_of(hero).landed);
            assert_near(feet_of(hero).x, start + 2.0 * tick * TICK, 1e-4);
            worst = fmax(worst, fmaxf(vec_length(velocity_of(world, crate)), vec_length(velocity_of(world, stack[2]))));
        }
        assert_between(worst, 0, 0.1 * GRAVITY * TICK);
        recut(world, level, 61, renews);
        ask(hero, (CharacterInput){.jump = true});
        run_steps(world, 1);
        assert_true(state_of(hero).jumped);
        CN(world_destroy)(world);
    }
}

static void a_crate_slides_over_the_seams_between_groups(void **state) {
    (void)state;
    World *world = make_world(NULL);
    BodyId level = add_level(world);
    for (uint32_t group = 0; group < 12; ++group) {
        ColliderDef ice = tile((float)group - 1, (float)group);
        ice.friction = 0;
        set_group(world, level, group * 5 % 12, &ice, 1);
    }
    BodyId crate = add_dynamic(world, cube(0.5f), at(0, 0.5));
    run_steps(world, 10);
    set_velocity(world, crate, xy(5, 0), STILL);
    run_steps(world, 110);
    assert_vec_near(velocity_of(world, crate), xy(5, 0), 1e-3);
    CN(world_destroy)(world);
}

static uint64_t bytes_to_replace_one_of(uint32_t group_count) {
    World *world = make_world(NULL);
    BodyId level = add_level(world);
    cn_checkpoint_id checkpoint;
    for (uint32_t i = 0; i < group_count; ++i) {
        uint32_t group = i * 37 % group_count;
        set_group(world, level, group, (ColliderDef[]){tile((float)group, (float)group + 1)}, 1);
    }
    run_steps(world, 2);
    assert_ok(world, CN(checkpoint_capture)(world, CN_REFUSE, &checkpoint));
    set_group(world, level, group_count / 2, (ColliderDef[]){keyed(tile(-2, -1), 5)}, 1);
    assert_ok(world, CN(checkpoint_capture)(world, CN_REFUSE, &checkpoint));
    assert_invariants(world);
    uint64_t bytes = info_of(world).last_capture_bytes;
    CN(world_destroy)(world);
    return bytes;
}

// The colliders alone take a megabyte.
static void a_checkpoint_copies_little_more_than_the_group(void **state) {
    (void)state;
    assert_between((double)bytes_to_replace_one_of(4096), 1, 64 << 10);
}

static void a_bad_group_changes_nothing(void **state) {
    (void)state;
    WorldDef def = CN(world_defaults)();
    def.collider_capacity = 3;
    World *world = make_world(&def);
    BodyId level = add_level(world), crate = add_dynamic(world, cube(0.5f), at(0, 0.5));
    ColliderDef pieces[] = {tile(-2, 0), tile(0, 2), tile(2, 4)};
    set_group(world, level, 1, pieces + 1, 2);
    assert_refused(world, CN(group_set)(world, level, 1, pieces, 3, CN_WAKE), CN_CAPACITY_EXCEEDED,
                   "collider_capacity");
    assert_refused(world, CN(group_set)(world, crate, 1, pieces, 1, CN_WAKE), CN_WRONG_KIND, "body");
    assert_refused(world, CN(group_remove)(world, (BodyId){0}, 1, CN_WAKE), CN_STALE_ID, "body");
    assert_refused(world, CN(group_remove)(world, level, CN_LAST_GROUP + 1, CN_WAKE), CN_INVALID_ARGUMENT, "group");
    assert_refused(world, CN(group_set)(world, level, 1, NULL, 1, CN_WAKE), CN_INVALID_ARGUMENT, "colliders");
    pieces[1].key = 0;
    assert_refused(world, CN(group_set)(world, level, 1, pieces, 2, CN_WAKE), CN_DUPLICATE_KEY, "colliders[1].key");
    pieces[1].key = CN_LAST_PIECE + 1;
    assert_refused(world, CN(group_set)(world, level, 1, pieces, 2, CN_WAKE), CN_INVALID_ARGUMENT, "colliders[1].key");
    pieces[1].key = CN_LAST_PIECE;
    pieces[1].material = cn_material_named("ice");
    assert_refused(world, CN(group_set)(world, level, 1, pieces, 2, CN_WAKE), CN_UNKNOWN_MATERIAL,
                   "colliders[1].material");
    pieces[1].material.value = 0;
    set_group(world, level, 1, pieces, 2);
    assert_invariants(world);
    CN(world_destroy)(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_replacement_disturbs_only_the_pieces_that_differ),
        cmocka_unit_test(ground_that_is_rebuilt_as_it_was_jolts_nothing),
        cmocka_unit_test(a_crate_slides_over_the_seams_between_groups),
        cmocka_unit_test(a_checkpoint_copies_little_more_than_the_group),
        cmocka_unit_test(a_bad_group_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
