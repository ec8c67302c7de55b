// A stream's updates, budgets, rewinding and memory.
#include "systems/streams/shared.h"

static bool ray_finds_ground(World *world, double x) {
    CN(query) query = CN(query_defaults)(CN_FIND_CLOSEST);
    CN(hit) hit;
    uint32_t count;
    assert_ok(world, CN(world_cast_ray)(world, &query, (CN(ray)){mid(x, 10), xy(0, -1), 20}, &hit, 1, &count));
    return count > 0;
}

static void sections_are_reused_kept_near_and_dropped_far(void **state) {
    (void)state;
    World *world = make_world(NULL);
    StreamId stream = add_stream(world, land_def());
    BodyId crate = add_dynamic(world, cube(0.5f), over_terrain(8, 1));
    run_supplied(world, stream, 180);

    CN(interest) camera = {mid(104, 0), 0};
    StreamDef def = land_def();
    def.interests = &camera, def.interest_count = 1;
    assert_ok(world, CN(stream_set)(world, stream, &def));
    run_steps(world, 1);
    assert_false(ray_finds_ground(world, 104));
    assert_ok(world, try_supply(world, stream, CN_NEEDED_SECTIONS, 1, NULL));
    assert_true(ray_finds_ground(world, 104) && totals_of(world, stream).built_count == 1);

    // A new revision of the same ground is built, and wakes nothing.
    assert_ok(world, try_supply(world, stream, CN_NEEDED_SECTIONS, 2, NULL));
    assert_true(totals_of(world, stream).built_count == 2 && is_asleep(world, crate));

    // It paces over the border at 112, farther than the overhang and less far than `keep_distance` more.
    uint32_t built = 0;
    for (int turn = 0; turn < 6; ++turn) {
        camera.position.x = turn % 2 ? 108 : 116;
        assert_ok(world, CN(stream_set)(world, stream, &def));
        assert_ok(world, try_supply(world, stream, CN_NEEDED_SECTIONS, 2, NULL));
        built += totals_of(world, stream).built_count;
    }
    assert_true(built == 1 && list(world, stream, CN_NEEDED_SECTIONS, NULL) == 2);
    assert_true(list(world, stream, CN_NEARBY_SECTIONS, NULL) == 3 &&
                list(world, stream, CN_RESIDENT_SECTIONS, NULL) == 3);

    // What is not needed gives way to a budget, and the sleeper keeps its ground.
    def.max_sections = 2;
    assert_ok(world, CN(stream_set)(world, stream, &def));
    assert_ok(world, CN(stream_update)(world, stream, NULL, 0, NULL, 0));
    assert_true(totals_of(world, stream).dropped_count == 1 && !ray_finds_ground(world, 120));
    assert_true(ray_finds_ground(world, 2) && ray_finds_ground(world, 104) && is_asleep(world, crate));
    CN(world_destroy)(world);
}

static void going_over_a_budget_changes_nothing(void **state) {
    (void)state;
    World *world = make_world(NULL);
    StreamId stream = add_stream(world, land_def());
    add_dynamic(world, cube(0.5f), over_terrain(8, 1));
    run_supplied(world, stream, 1);
    add_dynamic(world, cube(0.5f), over_terrain(64, 1));
    const char *const budgets[] = {"max_sections", "max_rebuilds", "max_colliders"};
    for (int i = 0; i < 3; ++i) {
        StreamDef def = land_def();
        uint32_t *budget = i == 0 ? &def.max_sections : i == 1 ? &def.max_rebuilds : &def.max_colliders;
        *budget = i == 1 ? 1 : 2;
        assert_ok(world, CN(stream_set)(world, stream, &def));
        assert_refused(world, try_supply(world, stream, CN_MISSING_SECTIONS, 1, NULL), CN_CAPACITY_EXCEEDED,
                       budgets[i]);
        assert_int_equal(CN(world_step)(world), CN_NOT_RESIDENT);
    }
    StreamDef def = land_def();
    def.max_sections = def.max_colliders = 3, def.max_rebuilds = 2;
    assert_ok(world, CN(stream_set)(world, stream, &def));
    run_supplied(world, stream, 1);

    uint32_t count;
    EDIT_STREAM(world, stream, margin, 1e6f);
    assert_refused(world, CN(stream_get_sections)(world, stream, CN_MISSING_SECTIONS, NULL, 0, &count),
                   CN_CAPACITY_EXCEEDED, "max_sections");
    assert_int_equal(CN(world_step)(world), CN_NOT_RESIDENT);
    CN(world_destroy)(world);
}

static void bad_input_is_named(void **state) {
    (void)state;
    World *world = make_world(NULL);
    StreamDef def = CN(stream_defaults)();
    assert_refused(world, CN(stream_create)(world, &def, NULL), CN_INVALID_ARGUMENT, "section_size");
    def.section_size.x = 1e-3f;
    assert_refused(world, CN(stream_create)(world, &def, NULL), CN_INVALID_ARGUMENT, "section_size");
    StreamId stream = add_stream(world, def = land_def());
    def.origin.x = 1;
    assert_refused(world, CN(stream_set)(world, stream, &def), CN_INVALID_ARGUMENT, "origin");
    assert_refused(world, CN(stream_get_sections)(world, stream, (cn_sections)9, NULL, 0, &(uint32_t){0}),
                   CN_INVALID_ARGUMENT, "which");

    SectionDef sections[] = {CN(section_defaults)(), CN(section_defaults)()};
    ColliderDef collider = collider_of(cube(1));
#define REFUSED(status, field) \
    assert_refused(world, CN(stream_update)(world, stream, sections, 2, &collider, 1), status, field)
    REFUSED(CN_DUPLICATE_KEY, "sections[1].index");
    sections[1].index[1] = 1;
    REFUSED(CN_INVALID_ARGUMENT, "sections[1].index");
    sections[1].index[1] = 0, sections[1].index[0] = INT32_MIN;
    REFUSED(CN_INVALID_ARGUMENT, "sections[1].index[0]");
    sections[1].index[0] = 1 << 30;
    REFUSED(CN_INVALID_ARGUMENT, "sections[1].corner[0]");
    sections[1].index[0] = 1, sections[1].first_collider = UINT32_MAX, sections[1].collider_count = 1;
    REFUSED(CN_INVALID_ARGUMENT, "sections[1].collider_count");
    sections[1].first_collider = 0, collider.offset.x = SIDE + 0.5f;
    REFUSED(CN_INVALID_ARGUMENT, "colliders[0].shape");
    collider.offset.x = SIDE, collider.material = cn_material_named("ice");
    REFUSED(CN_UNKNOWN_MATERIAL, "colliders[0].material");
    assert_refused(world, CN(stream_update)(world, stream, NULL, 1, NULL, 0), CN_INVALID_ARGUMENT, "sections");
    assert_refused(world, CN(stream_update)(world, stream, sections, 1, NULL, 1), CN_INVALID_ARGUMENT, "colliders");
    assert_int_equal(info_of(world).body_count, 0);
    assert_invariants(world);
    CN(world_destroy)(world);
}

static void an_update_without_memory_changes_nothing(void **state) {
    (void)state;
    Allocations allocations = {0};
    WorldDef def = CN(world_defaults)();
    def.allocator = counting_allocator(&allocations);
    World *world = make_world(&def);
    StreamId stream = add_stream(world, land_def());
    BodyId crate = add_dynamic(world, cube(0.5f), over_terrain(8, 0.6));
    assert_ok(world, CN(recording_start)(world));
    run_supplied(world, stream, 20);
    teleport(world, crate, mid(100, 3), CN_WAKE);
    EDIT_STREAM(world, stream, margin, 2 * SIDE);
    uint64_t digest = CN(world_deep_digest)(world), nth = 0;
    for (cn_status status = CN_OUT_OF_MEMORY; status != CN_OK;) {
        assert_true(status == CN_OUT_OF_MEMORY && CN(world_deep_digest)(world) == digest);
        assert_invariants(world);
        fail_nth_allocation(&allocations, ++nth);
        status = try_supply(world, stream, CN_MISSING_SECTIONS, 1, NULL);
    }
    assert_true(nth > 2 && totals_of(world, stream).dropped_count == 1);
    CN(world_destroy)(world);
    assert_nothing_held(&allocations);
}

static void build_journey(World *world) {
    StreamDef def = land_def();
    def.keep_distance = 0;
    add_stream(world, def);
    go(add_character(world, character_at(over_terrain(10, 0.1))), 30);
    set_velocity(world, add_dynamic(world, ball(0.5f), over_terrain(-4, 0.6)), xy(-25, 0), STILL);
}

static void play_journey(World *world, uint32_t tick) {
    StreamId stream;
    assert_ok(world, CN(stream_find)(world, 1, &stream));
    assert_ok(world, try_supply(world, stream, tick % 20 ? CN_MISSING_SECTIONS : CN_NEARBY_SECTIONS, tick / 20, NULL));
}

static void a_stream_rewinds_saves_and_replays(void **state) {
    (void)state;
    check_system(build_journey, play_journey, 70);
}

enum { CHUNK = 8 };

// Rock below y = 0 and air above, in a lattice that divides every axis.
static void supply_chunks(World *world, cn_sections which, uint64_t revision, bool backwards) {
    enum { MOST = 256 };
    static SectionState states[MOST];
    static SectionDef sections[MOST];
    StreamId stream;
    uint32_t count;
    assert_ok(world, CN(stream_find)(world, 1, &stream));
    assert_ok(world, CN(stream_get_sections)(world, stream, which, states, MOST, &count));
    assert_true(count <= MOST);
    if (count == 0)
        return;
    for (uint32_t i = 0; i < count; ++i) {
        const SectionState *state = &states[backwards ? count - 1 - i : i];
        sections[i] = (SectionDef){sizeof(SectionDef), {0}, revision, 0, state->index[1] < 0};
        memcpy(sections[i].index, state->index, sizeof state->index);
    }
    Plan plan = plan_make(CHUNK, CHUNK, CHUNK, 1);
    plan_fill(&plan, 0, 0, CHUNK, CHUNK, ROCK);
    ColliderDef rock = collider_of(CN(grid)(grid_from(&plan)));
    assert_ok(world, CN(stream_update)(world, stream, sections, count, &rock, 1));
    CN(geometry_release)(rock.shape.geometry);
    plan_release(&plan);
}

static StreamId add_chunks(World *world) {
    StreamDef def = land_def();
    def.section_size = vec_splat(CHUNK);
    return add_stream(world, def);
}

static BodyId add_puck(World *world, Pos position, float speed) {
    ColliderDef puck = collider_of(cube(0.5f));
    BodyDef def = body_at(CN_DYNAMIC, position);
    puck.friction = 0;
    def.linear_velocity = xy(speed, 0);
    return add_compound(world, def, &puck, 1);
}

// In 3D all of it happens along a border. The second game loads ahead, in another order, and is rolled back.
static void motion_does_not_depend_on_when_sections_come(void **state) {
    (void)state;
    enum { BODIES = 6, TICKS = 150 };
    BodyState ends[2][BODIES];
    for (int game = 0; game < 2; ++game) {
        World *world = make_world(NULL);
        add_chunks(world);
        Hero hero = add_character(world, character_at(at(-20, SKIN)));
        BodyId bodies[BODIES] = {add_puck(world, at(20, 0.5), 20), hero.body, add_puck(world, at(3, 0.6), -9)};
        add_stack(world, -CHUNK, BODIES - 3, bodies + 3);
        go(hero, -12);
        for (uint32_t tick = 0; tick < TICKS; ++tick) {
            if (game == 1 && tick % 25 == 0) {
                cn_checkpoint_id checkpoint;
                assert_ok(world, CN(checkpoint_capture)(world, CN_REPLACE_OLDEST, &checkpoint));
                for (int ahead = 0; ahead < 20; ++ahead) {
                    supply_chunks(world, CN_MISSING_SECTIONS, 1, false);
                    run_steps(world, 1);
                }
                assert_ok(world, CN(checkpoint_restore)(world, checkpoint));
            }
            supply_chunks(world, game == 1 && tick % 7 == 0 ? CN_NEARBY_SECTIONS : CN_MISSING_SECTIONS, 1, game);
            run_steps(world, 1);
            assert_true(stands(hero));
        }
        assert_vec_near(velocity_of(world, bodies[0]), xy(20, 0), 0.01);
        assert_pos_near(position_of(world, bodies[0]), at(20 + 20 * TICKS * TICK, 0.5), 2 * SLOP);
        for (int i = 0; i < BODIES; ++i)
            ends[game][i] = body_state_of(world, bodies[i]);
        CN(world_destroy)(world);
    }
    for (int i = 0; i < BODIES; ++i) {
        assert_pos_near(ends[1][i].position, ends[0][i].position, 0);
        assert_vec_near(ends[1][i].linear_velocity, ends[0][i].linear_velocity, 0);
    }
}

static BodyId section_under(World *world, Pos place) {
    CN(query) query = CN(query_defaults)(CN_FIND_CLOSEST);
    CN(hit) hit;
    uint32_t count;
    assert_ok(world, CN(world_cast_ray)(world, &query, (CN(ray)){place, xy(0, -1), 20}, &hit, 1, &count));
    assert_int_equal(count, 1);
    return hit.body;
}

static void build_quarry(World *world) {
    add_chunks(world);
    add_dynamic(world, cube(0.4f), pos_add(at(0, -3.6), vec_splat(4)));
}

static void play_quarry(World *world, uint32_t tick) {
    supply_chunks(world, tick % 10 ? CN_MISSING_SECTIONS : CN_NEEDED_SECTIONS, 1, false);
    if (tick != 45)
        return;
    GridEdit pit = edit_of_cells(3, CHUNK - 2, 2, 2, CHUNK, 0);
    ColliderId rock = first_collider_of(world, section_under(world, pos_add((Pos){0}, vec_splat(1))));
    assert_ok(world, CN(collider_edit_grid)(world, rock, &pit, CN_WAKE, NULL, NULL, 0));
}

static void a_carved_section_stays_so_until_its_revision_changes(void **state) {
    (void)state;
    check_system(build_quarry, play_quarry, 60);
    World *world = make_world(NULL);
    add_chunks(world);
    BodyId crate = add_dynamic(world, cube(0.4f), pos_add(at(0, -3.6), vec_splat(4)));
    for (uint32_t tick = 0; tick < 150; ++tick) {
        play_quarry(world, tick);
        run_steps(world, 1);
    }
    assert_near(position_of(world, crate).y, -1.6, 2 * SLOP);
    teleport(world, crate, pos_add(at(0, -3), vec_splat(4)), CN_WAKE);
    supply_chunks(world, CN_NEEDED_SECTIONS, 2, false);
    run_until_asleep(world);
    assert_near(position_of(world, crate).y, 0.4, 2 * SLOP);
    CN(world_destroy)(world);
}

// Its empty cells could be filled.
static void all_of_a_grid_must_be_within_its_section(void **state) {
    (void)state;
    World *world = make_world(NULL);
    StreamId stream = add_chunks(world);
    Plan plan = plan_make(2 * CHUNK, 1, 1, 1);
    plan_fill(&plan, 0, 0, CHUNK, 1, ROCK);
    ColliderDef rock = collider_of(CN(grid)(grid_from(&plan)));
    SectionDef section = {sizeof section, .collider_count = 1};
    assert_refused(world, CN(stream_update)(world, stream, &section, 1, &rock, 1), CN_INVALID_ARGUMENT,
                   "colliders[0].shape");
    rock.shape.scale = vec_splat(0.5f);
    assert_ok(world, CN(stream_update)(world, stream, &section, 1, &rock, 1));
    CN(geometry_release)(rock.shape.geometry);
    plan_release(&plan);
    CN(world_destroy)(world);
}

static void a_new_revision_leaves_no_shards(void **state) {
    (void)state;
    World *world = make_world(NULL);
    StreamId stream = add_chunks(world);
    ColliderDef wall = collider_of(cube(1));
    wall.offset = vec_splat(1);
    SectionDef section = {sizeof section, .collider_count = 1};
    assert_ok(world, CN(stream_update)(world, stream, &section, 1, &wall, 1));
    CN(destructible_def) def = CN(destructible_defaults)();
    def.body = section_under(world, pos_add(at(0, 5), vec_splat(1)));
    def.cell_count = 6;
    assert_ok(world, CN(destructible_create)(world, &def, NULL));
    run_steps(world, 1);
    ++section.revision;
    assert_ok(world, CN(stream_update)(world, stream, &section, 1, &wall, 1));
    run_steps(world, 1);
    assert_int_equal(info_of(world).collider_count, 1);
    assert_invariants(world);
    assert_ok(world, CN(stream_update)(world, stream, NULL, 0, NULL, 0));
    assert_int_equal(info_of(world).body_count, 0);
    assert_invariants(world);
    CN(world_destroy)(world);
}

static void resident_sections_are_drawn(void **state) {
    (void)state;
    World *world = make_world(NULL);
    StreamId stream = add_stream(world, land_def());
    add_dynamic(world, cube(0.5f), over_terrain(SIDE, 1));
    supply(world, stream);
    Vec points[64];
    CN(draw_def) def = CN(draw_defaults)();
    CN(draw_arrays) lines = {sizeof lines, COUNT_OF(points) / 2, .points = points};
    cn_draw_counts counts;
    def.show = CN_SHOW_SYSTEMS;
    assert_ok(world, CN(world_draw)(world, &def, &lines, NULL, &counts));
    assert_int_equal(counts.lines, DIMENSION == 2 ? 8 : 24);
    for (uint32_t i = 0; i < 2 * counts.lines; ++i)
        assert_true(points[i].x == 0 || points[i].x == SIDE || points[i].x == 2 * SIDE);
    CN(world_destroy)(world);
}

// Where the lattice is far from the origin, the same ground gives the same motion.
static void far_sections_are_as_exact_as_near_ones(void **state) {
    (void)state;
    Vec moved[2];
    for (int is_far = 0; is_far < 2; ++is_far) {
        World *world = make_world(NULL);
        StreamId stream = add_stream(world, land_def());
        SectionDef section = {sizeof section, {is_far << 16}, 0, 0, 1};
        ColliderDef ground = collider_of(terrain_at(at(0, 0), NULL));
        Pos start = pos_add(over_terrain(8, 0.6), xy((float)(section.index[0] * SIDE), 0));
        BodyId body = add_dynamic(world, ball(0.5f), start);
        assert_ok(world, CN(stream_update)(world, stream, &section, 1, &ground, 1));
        run_steps(world, 60);
        moved[is_far] = pos_sub(position_of(world, body), start);
        CN(geometry_release)(ground.shape.geometry);
        CN(world_destroy)(world);
    }
    assert_true(vec_length(moved[0]) > 0.1f);
    assert_vec_near(moved[1], moved[0], 1e-5);
}

typedef struct Peaks {
    uint64_t world_bytes, held_bytes, geometry;
} Peaks;

// In 3D it goes aslant, so that it crosses borders of both kinds, and their corners.
static void a_character_walks_ten_kilometres_in_bounded_memory(void **state) {
    (void)state;
    const float speed = 40, length = 1e4f;
    Allocations allocations = {0};
    WorldDef def = CN(world_defaults)();
    def.allocator = counting_allocator(&allocations);
    def.checkpoint_limit = 8;
    World *world = make_world(&def);
    StreamId stream = add_stream(world, land_def());
    CharacterDef walker = character_at(over_terrain(8, 0.1));
    walker.acceleration = CN_INFINITY;
    Hero hero = add_character(world, walker);
    run_supplied(world, stream, 30);
    Vec heading = vec_direction(vec_from_axes((float[]){1, 0, 0.618f}));
    ask(hero, (CharacterInput){.velocity = vec_scale(heading, speed)});
    Peaks peaks[2] = {0}; // In the first fifth of the way, and in the rest.
    for (double gone = 0; gone < length;) {
        Pos before = feet_of(hero);
        cn_checkpoint_id checkpoint;
        assert_ok(world, try_supply(world, stream, CN_MISSING_SECTIONS, 1, &def.allocator));
        assert_ok(world, CN(checkpoint_capture)(world, CN_REPLACE_OLDEST, &checkpoint));
        run_steps(world, 1);
        Pos feet = feet_of(hero);
        float stride = vec_dot(pos_sub(feet, before), heading);
        assert_true(stands(hero) && !state_of(hero).landed && state_of(hero).wall.value == 0);
        assert_between(stride, 0.98 * speed * TICK, 1.01 * speed * TICK);
        assert_near(feet.y, terrain_height(feet.x, z_coordinate(feet)) + SKIN, 0.02);
        gone += stride;
        Peaks *peak = &peaks[gone > length / 5];
        cn_world_info info = info_of(world);
        peak->world_bytes = (uint64_t)fmax((double)peak->world_bytes, (double)info.memory_bytes);
        peak->held_bytes = (uint64_t)fmax((double)peak->held_bytes, (double)allocations.held_bytes);
        peak->geometry = (uint64_t)fmax((double)peak->geometry, info.geometry_count);
    }
    print_message("at most %llu bytes in the world, %llu with its %llu geometries\n",
                  (unsigned long long)peaks[1].world_bytes, (unsigned long long)peaks[1].held_bytes,
                  (unsigned long long)peaks[1].geometry);
    assert_in_range(peaks[1].world_bytes, 1, peaks[0].world_bytes);
    assert_in_range(peaks[1].held_bytes, 1, peaks[0].held_bytes);
    assert_in_range(peaks[1].geometry, 1, peaks[0].geometry);
    CN(world_destroy)(world);
    assert_nothing_held(&allocations);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sections_are_reused_kept_near_and_dropped_far),
        cmocka_unit_test(going_over_a_budget_changes_nothing),
        cmocka_unit_test(bad_input_is_named),
        cmocka_unit_test(an_update_without_memory_changes_nothing),
        cmocka_unit_test(a_stream_rewinds_saves_and_replays),
        cmocka_unit_test(motion_does_not_depend_on_when_sections_come),
        cmocka_unit_test(a_carved_section_stays_so_until_its_revision_changes),
        cmocka_unit_test(all_of_a_grid_must_be_within_its_section),
        cmocka_unit_test(a_new_revision_leaves_no_shards),
        cmocka_unit_test(resident_sections_are_drawn),
        cmocka_unit_test(far_sections_are_as_exact_as_near_ones),
        cmocka_unit_test(a_character_walks_ten_kilometres_in_bounded_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
