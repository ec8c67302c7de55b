// Editing a grid in a world: what is disturbed, what falls, and how it is kept.
#include "world/colliders/grid_worlds.h"

static GridInfo info_of_body(const World *world, BodyId body) {
    return grid_info_of(collider_def_of(world, first_collider_of(world, body)).shape.geometry);
}

// The second crate is on the very box that is cut, whose first cell goes.
static void a_sleeper_falls_when_its_cell_goes_and_the_others_sleep_on(void **state) {
    (void)state;
    World *world = make_world(NULL);
    BodyId ground = add_ground(world, 40, 1), crates[3];
    for (int i = 0; i < 3; ++i)
        crates[i] = add_dynamic(world, cube(0.25f), at(0.5 + 9 * i, 0.25));
    run_until_asleep(world);
    GridChange change = edit_grid(world, ground, edit_of_cells(0, 0, 1, 1, 5, 0), NULL, 0);
    assert_true(change.range.count[0] == 1 && !change.is_empty && change.piece_count == 0);
    assert_int_equal(info_of(world).awake_body_count, 1);
    run_steps(world, 30);
    assert_near(position_of(world, crates[0]).y, 0.25 - GRAVITY * 0.125, 0.03);
    for (int i = 1; i < 3; ++i) {
        BodyContact contact;
        uint32_t count;
        assert_true(is_asleep(world, crates[i]));
        assert_ok(world, CN(body_get_contacts)(world, crates[i], &contact, 1, &count));
        assert_true(count == 1 && contact.other_material.value == cn_material_named("ice").value);
    }
    check_continues(world, 5);
}

static void an_edit_leaves_other_contacts_alone(void **state) {
    (void)state;
    WorldDef def = CN(world_defaults)();
    def.sleep = false;
    World *world = make_world(&def), *twin = make_world(&def);
    BodyId ground = add_ground(world, 40, 2), crate = add_dynamic(world, cube(0.25f), at(20, 0.25));
    add_ground(twin, 40, 2);
    add_dynamic(twin, cube(0.25f), at(20, 0.25));
    run_steps(world, 30);
    for (uint32_t i = 0; i < 8; ++i) {
        edit_grid(world, ground, edit_of_cells(i, 1, 1, 1, 5, 0), NULL, 0);
        run_steps(world, 1);
        assert_true(profile_of(world).collided_pairs == 0 && events_of(world)->count == 0);
    }
    run_steps(twin, 38);
    assert_pos_near(position_of(world, crate), position_of(twin, crate), 0);
    CN(world_destroy)(world), CN(world_destroy)(twin);
}

typedef struct Momentum {
    float mass;
    Vec linear;
    Spin angular; // About the origin.
} Momentum;

static void add_momentum(Momentum *sum, const World *world, BodyId body) {
    BodyMass mass = mass_of(world, body);
    Vec linear = vec_scale(velocity_of(world, body), mass.mass);
    sum->mass += mass.mass;
    sum->linear = vec_add(sum->linear, linear);
    sum->angular = spin_add(sum->angular, spin_add(vec_cross(pos_sub(mass.centre, at(0, 0)), linear),
                                                   inertia_apply(mass.inertia, spin_of(world, body))));
}

// Two cuts make a bar into three. What they take out is measured by making them in a twin that does not split.
static void splitting_a_spinning_body_keeps_its_mass_and_momentum(void **state) {
    (void)state;
    Random random = {1};
    for (int trial = 0; trial < 4; ++trial) {
        World *world = make_empty_space();
        Plan plan = plan_make(40, 3, 2, 0.1f);
        plan_fill(&plan, 0, 0, 40, 3, ROCK);
        plan_fill(&plan, 5, 0, 2, 3, 0);
        plan_fill(&plan, 5, 1, 2, 1, BRICK);
        ColliderDef piece = collider_of(CN(grid)(grid_from(&plan)));
        piece.offset = random_vec(&random, 1), piece.rotation = random_attitude(&random), piece.density = 700;
        piece.shape.scale = vec_add(vec_splat(1), random_vec(&random, 0.3f));
        BodyDef def = body_at(CN_DYNAMIC, at(1, 2));
        def.rotation = random_attitude(&random), def.mass = trial % 2 ? 50 : CN_UNSET;
        def.linear_velocity = random_vec(&random, 3), def.angular_velocity = random_spin(&random, 3);
        BodyId bar = add_compound(world, def, &piece, 1), twin = add_compound(world, def, &piece, 1);
        float whole = mass_of(world, bar).mass;
        CN(geometry_release)(piece.shape.geometry);
        plan_release(&plan);

        Momentum parts = {0}, expected = {0};
        for (int cut = 0; cut < 2; ++cut) {
            GridEdit edit = edit_of_cells(cut ? 30 : 5, 0, 2, 3, 2, 0);
            edit_grid(world, twin, edit, NULL, 0);
            edit.splits = true;
            GridPiece made;
            assert_int_equal(edit_grid(world, bar, edit, &made, 1).piece_count, 1);
            assert_true(made.range.first[0] == (cut ? 32 : 0) && made.range.count[0] == (cut ? 8 : 5));
            assert_true(made.collider.value == first_collider_of(world, made.body).value);
            assert_near(mass_of(world, made.body).mass, whole * (cut ? 24 : 15) / 116, 1e-4 * whole);
            add_momentum(&parts, world, made.body);
        }
        add_momentum(&parts, world, bar);
        add_momentum(&expected, world, twin);
        assert_near(parts.mass, whole * 108 / 116, 1e-4 * whole);
        assert_near(parts.mass, expected.mass, 1e-4 * whole);
        assert_vec_near(parts.linear, expected.linear, 1e-4 * whole);
        assert_spin_near(parts.angular, expected.angular, 1e-3 * whole);
        assert_invariants(world);
        CN(world_destroy)(world);
    }
}

// A roof on two posts, on ground that is three chunks long; and an island in the sky that no edit comes near.
static BodyId add_porch(World *world, BodyDef def) {
    Plan plan = plan_make(40, 24, 2, 0.5f);
    plan_fill(&plan, 0, 0, 40, 2, ROCK);
    plan_fill(&plan, 10, 2, 1, 6, BRICK);
    plan_fill(&plan, 20, 2, 1, 6, BRICK);
    plan_fill(&plan, 8, 8, 15, 1, SLAB);
    plan_fill(&plan, 34, 20, 3, 2, ROCK);
    BodyId porch = add_grid(world, def, &plan);
    plan_release(&plan);
    return porch;
}

static GridEdit blast_at(Pos position) {
    GridEdit edit = CN(grid_edit_defaults)();
    edit.brush = CN_BRUSH_BALL, edit.position = position, edit.radius = 0.7f;
    edit.splits = true, edit.anchors = CN_FACE_LOW_Y;
    return edit;
}

static void what_loses_its_way_to_an_anchor_falls(void **state) {
    (void)state;
    for (int is_kinematic = 0; is_kinematic < 2; ++is_kinematic) {
        World *world = make_world(NULL);
        BodyDef def = body_at((cn_body_kind)is_kinematic, at_depth(1e5, -1, -0.5));
        def.linear_velocity = xy((float)is_kinematic, 0);
        BodyId porch = add_porch(world, def);
        BodyId rider = add_dynamic(world, cube(0.2f), at(1e5 + 7, 3.45));
        if (!is_kinematic)
            run_until_asleep(world);
        uint32_t before = info_of_body(world, porch).solid_count, depth = DIMENSION - 1;
        assert_int_equal(edit_grid(world, porch, blast_at(at(1e5 + 5.25, 0.75)), NULL, 0).piece_count, 0);
        GridPiece roof;
        GridChange change = edit_grid(world, porch, blast_at(at(1e5 + 10.25, 0.75)), &roof, 1);
        assert_true(change.piece_count == 1 && change.cell_count == depth * (3 + 15 + 2 * 3));
        assert_true(change.range.first[0] == 8 && change.range.count[0] == 15 && change.range.first[1] == 2);
        assert_int_equal(info_of_body(world, roof.body).solid_count, depth * (15 + 2 * 3));
        assert_int_equal(info_of_body(world, porch).solid_count, before - depth * (15 + 2 * 6));
        assert_pos_near(position_of(world, roof.body), at_depth(1e5 + 4, 1.5, -0.5), 1e-6);
        assert_vec_near(velocity_of(world, roof.body), def.linear_velocity, 1e-6);
        Tally tally = {0};
        run_tallying(world, 150, roof.body, &tally);
        assert_true(tally.counts[CN_FRACTURE] == 1 && tally.last[CN_FRACTURE].a.body.value == porch.value);
        assert_near(position_of(world, roof.body).y, 0, SLOP);
        assert_near(position_of(world, rider).y, 1.95, 2 * SLOP);
        assert_true(is_kinematic || is_asleep(world, roof.body));
        CN(world_destroy)(world);
    }
}

// One lamp hangs from the roof, and falls as far as that does. The other hangs from the island in the sky.
static void a_joint_goes_with_the_cells_that_it_is_fixed_to(void **state) {
    (void)state;
    World *world = make_world(NULL);
    BodyId porch = add_porch(world, body_at(CN_STATIC, at_depth(0, -1, -0.5))), lamps[2];
    const Pos hooks[2] = {at(7.5, 3), at(17.5, 9)};
    for (int i = 0; i < 2; ++i) {
        CN(joint_def) def = CN(joint_defaults)(CN_JOINT_POINT);
        def.body_a = porch, def.body_b = lamps[i] = add_dynamic(world, ball(0.1f), at(hooks[i].x, hooks[i].y - 0.5));
        def.anchor_a = at_depth(hooks[i].x, hooks[i].y + 1, 0.5), def.anchor_b = at(0, 0.5);
        assert_ok(world, CN(joint_create)(world, &def, CN_WAKE, NULL));
    }
    edit_grid(world, porch, blast_at(at(5.25, 0.75)), NULL, 0);
    edit_grid(world, porch, blast_at(at(10.25, 0.75)), NULL, 0);
    run_steps(world, 120);
    assert_pos_near(position_of(world, lamps[0]), at(7.5, 1), 0.02);
    assert_pos_near(position_of(world, lamps[1]), at(17.5, 8.5), 0.02);
    CN(world_destroy)(world);
}

static void crumbs_go_and_carving_away_everything_says_so(void **state) {
    (void)state;
    for (int trial = 0; trial < 3; ++trial) {
        World *world = make_world(NULL);
        BodyId porch = add_porch(world, body_at(trial ? CN_DYNAMIC : CN_STATIC, at(0, 0)));
        ColliderDef other = collider_of(ball(0.5f));
        if (trial == 2)
            assert_ok(world, CN(collider_create)(world, porch, &other, CN_WAKE, NULL));
        GridEdit edit = edit_of_cells(9, 8, 1, 1, 2, 0);
        edit.splits = true, edit.least_cells = 3;
        GridChange change = edit_grid(world, porch, edit, NULL, 0);
        assert_true(change.piece_count == 0 && change.cell_count == 2 * (DIMENSION - 1) && !change.is_empty);

        change = edit_grid(world, porch, edit_of_cells(0, 0, 40, 24, 2, 0), NULL, 0);
        assert_true(change.is_empty && change.removed_body == (trial == 1));
        assert_true(CN(body_exists)(world, porch) == (trial != 1));
        run_steps(world, 2);
        if (trial != 1) {
            assert_false(edit_grid(world, porch, edit_of_cells(3, 3, 1, 1, 1, ROCK), NULL, 0).is_empty);
            assert_int_equal(info_of_body(world, porch).solid_count, 1);
        }
        check_continues(world, 3);
    }
}

// The beam runs corner to corner, so the range that it changes holds an island that it does not come near.
static void a_long_cut_leaves_alone_what_it_does_not_touch(void **state) {
    (void)state;
    for (uint32_t anchors = 0; anchors <= CN_FACE_LOW_Y; anchors += CN_FACE_LOW_Y) {
        World *world = make_world(NULL);
        Plan plan = plan_make(40, 40, 1, 1);
        plan_fill(&plan, 0, 0, 40, 3, ROCK);
        plan_fill(&plan, 35, 3, 1, 37, ROCK);
        plan_fill(&plan, 8, 25, 3, 1, ROCK);
        BodyId level = add_grid(world, body_at(CN_STATIC, at_depth(0, 0, -0.5)), &plan);
        plan_release(&plan);
        GridEdit edit = blast_at(at(2.5, 2.5));
        edit.brush = CN_BRUSH_CAPSULE, edit.end = at(35.5, 35.5), edit.radius = 0.4f, edit.anchors = anchors;
        GridPiece top;
        assert_int_equal(edit_grid(world, level, edit, &top, 1).piece_count, 1);
        assert_true(top.range.first[0] == 35 && top.range.first[1] == 36 && top.range.count[1] == 4);
        CN(world_destroy)(world);
    }
}

// Both ends of the bar lie against its grid's floor, as those of a piece that has fallen always may.
static void anchors_hold_only_a_body_that_has_something_to_be_held_by(void **state) {
    (void)state;
    for (int trial = 0; trial < 3; ++trial) {
        World *world = make_world(NULL);
        Plan plan = plan_make(9, 1, 1, 1);
        plan_fill(&plan, 0, 0, 9, 1, ROCK);
        CN(joint_def) joint = CN(joint_defaults)(CN_JOINT_FIXED);
        BodyId bar = joint.body_b = add_grid(world, body_at(CN_DYNAMIC, at_depth(0, 0, -0.5)), &plan);
        plan_release(&plan);
        ColliderDef bed = collider_of(block(9, 0.1f));
        if (trial == 1)
            assert_ok(world, CN(collider_create)(world, bar, &bed, CN_WAKE, NULL));
        if (trial == 2)
            assert_ok(world, CN(joint_create)(world, &joint, CN_WAKE, NULL));
        assert_int_equal(edit_grid(world, bar, blast_at(at(3.5, 0.5)), NULL, 0).piece_count, trial == 0);
        assert_int_equal(info_of_body(world, bar).solid_count, trial == 0 ? 5 : 8);
        CN(world_destroy)(world);
    }
}

// Posts do not merge, so a run of them that filled a chunk would make thousands of boxes from three bytes.
static void a_save_has_to_spell_out_cells_that_do_not_merge(void **state) {
    (void)state;
    World *world = make_world(NULL);
    Plan plan = plan_make(16, 16, 16, 1);
    plan_fill(&plan, 0, 0, 16, 16, ROCK);
    BodyId body = add_grid(world, body_at(CN_STATIC, at(0, 0)), &plan);
    plan_release(&plan);
    Bytes save = save_of(world), record = find_record(save, RECORD_GEOMETRY, 0);
    assert_int_equal(record.data[record.size - 1], ROCK);
    record.data[record.size - 1] = POST;
    reseal(save);
    World *other = make_world(NULL);
    check_bad_file(other, save, "a grid's cells");
    CN(world_destroy)(other);
    edit_grid(world, body, edit_of_cells(0, 0, 16, 16, 16, POST), NULL, 0);
    check_continues(world, 1);
}

static void build_siege(World *world) {
    BodyDef def = body_at(CN_STATIC, at_depth(0, -1, -0.5));
    def.key = 1;
    add_porch(world, def);
    add_dynamic(world, cube(0.2f), at(7, 3.45));
}

// The last blow falls on the roof as it drops.
static void play_siege(World *world, uint32_t tick) {
    CN(query) query = CN(query_defaults)(CN_FIND_CLOSEST);
    const Pos targets[] = {at(5.25, 0.75), at(10.25, 0.75), at(8.2, 3)};
    CN(hit) hit;
    uint32_t count;
    if (tick % 7 != 3 || tick / 7 >= COUNT_OF(targets))
        return;
    assert_ok(world, CN(world_near_point)(world, &query, targets[tick / 7], 1, &hit, 1, &count));
    GridEdit edit = blast_at(targets[tick / 7]);
    edit.anchors *= tick / 7 < 2;
    assert_int_equal(edit_grid(world, hit.body, edit, NULL, 0).piece_count, tick / 7 > 0);
}

static void carving_rewinds_saves_and_replays(void **state) {
    (void)state;
    check_system(build_siege, play_siege, 50);
}

// A grid with every type, and an edit of each kind. With CAIRN_WRITE_FIXTURES set, the file is written anew.
static void a_recording_of_format_version_1_opens_whole(void **state) {
    (void)state;
    World *world = make_world(NULL), *replayed = make_world(NULL);
    Plan plan = plan_make(20, 18, 2, 0.25f);
    plan.types[ICE - 1].material = add_material(world, "ice", 0.1f, 0);
    for (uint32_t i = 0; i < plan_size(&plan); ++i)
        plan.cells[i] = (uint16_t)(i / 23 % (PLAN_TYPES + 1));
    BodyId body = add_grid(world, body_at(CN_STATIC, at(1, 2)), &plan);
    assert_ok(world, CN(recording_start)(world));
    GridEdit edits[] = {edit_of_cells(1, 1, 2, 1, 1, 0), blast_at(at(2, 3)), blast_at(at(2, 1)), blast_at(at(1, 5))};
    edits[0].action = CN_GRID_SET, edits[0].cells = (const uint16_t[]){GEM, POST}, edits[0].cell_count = 2;
    edits[1].action = CN_GRID_FILL, edits[1].type = BRICK, edits[1].least_cells = 3;
    edits[2].action = CN_GRID_PAINT, edits[2].brush = CN_BRUSH_BOX, edits[2].is_local = true;
    edits[2].half_extents = vec_splat(0.9f), edits[2].rotation = turned(0.5f);
    edits[3].brush = CN_BRUSH_CAPSULE, edits[3].end = at(6, 5), edits[3].radius = 0.5f;
    for (size_t i = 0; i < COUNT_OF(edits); ++i)
        assert_true(edit_grid(world, body, edits[i], NULL, 0).cell_count > 0);
    if (getenv("CAIRN_WRITE_FIXTURES"))
        write_fixture("grid.recording", recording_of(world));

    Bytes recording = read_fixture("grid.recording");
    play_through(replayed, recording);
    assert_true(info_of(world).body_count > 1 && CN(world_digest)(replayed) == CN(world_digest)(world));
    free(recording.data);
    plan_release(&plan);
    CN(world_destroy)(world), CN(world_destroy)(replayed);
}

static void a_refused_edit_changes_nothing(void **state) {
    (void)state;
    Allocations allocations = {0};
    WorldDef def = CN(world_defaults)();
    def.allocator = counting_allocator(&allocations);
    World *world = make_world(&def);
    BodyId porch = add_porch(world, body_at(CN_STATIC, at(0, 0)));
    ColliderId id = first_collider_of(world, porch),
               other = first_collider_of(world, add_dynamic(world, ball(1), at(0, 9)));
    GridEdit edit = edit_of_cells(0, 4, 41, 1, 2, 0);
    edit.splits = true;
    GridChange change = {.cell_count = 77};
    assert_refused(world, CN(collider_edit_grid)(world, id, &edit, CN_WAKE, &change, NULL, 0), CN_INVALID_ARGUMENT,
                   "count[0]");
    edit.count[0] = 40;
    assert_refused(world, CN(collider_edit_grid)(world, other, &edit, CN_WAKE, &change, NULL, 0), CN_WRONG_KIND, "id");
    assert_refused(world, CN(collider_edit_grid)(world, (ColliderId){9}, &edit, CN_WAKE, &change, NULL, 0), CN_STALE_ID,
                   "id");
    assert_refused(world, CN(collider_edit_grid)(world, id, NULL, CN_WAKE, &change, NULL, 0), CN_INVALID_ARGUMENT,
                   "def");
    assert_refused(world, CN(collider_edit_grid)(world, id, &edit, CN_WAKE, &change, NULL, 1), CN_INVALID_ARGUMENT,
                   "pieces");
    Bytes save = save_of(world);
    for (uint64_t nth = 1;; ++nth) {
        fail_nth_allocation(&allocations, nth);
        cn_status status = CN(collider_edit_grid)(world, id, &edit, CN_WAKE, &change, NULL, 0);
        allocations.fail_at = 0;
        if (status == CN_OK)
            break;
        assert_true(status == CN_OUT_OF_MEMORY && change.cell_count == 77 && saves_as(world, save));
    }
    assert_int_equal(change.piece_count, 1);
    free(save.data);
    CN(world_destroy)(world);
    assert_nothing_held(&allocations);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sleeper_falls_when_its_cell_goes_and_the_others_sleep_on),
        cmocka_unit_test(an_edit_leaves_other_contacts_alone),
        cmocka_unit_test(splitting_a_spinning_body_keeps_its_mass_and_momentum),
        cmocka_unit_test(what_loses_its_way_to_an_anchor_falls),
        cmocka_unit_test(a_joint_goes_with_the_cells_that_it_is_fixed_to),
        cmocka_unit_test(crumbs_go_and_carving_away_everything_says_so),
        cmocka_unit_test(a_long_cut_leaves_alone_what_it_does_not_touch),
        cmocka_unit_test(anchors_hold_only_a_body_that_has_something_to_be_held_by),
        cmocka_unit_test(a_save_has_to_spell_out_cells_that_do_not_merge),
        cmocka_unit_test(carving_rewinds_saves_and_replays),
        cmocka_unit_test(a_recording_of_format_version_1_opens_whole),
        cmocka_unit_test(a_refused_edit_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
