// What a save holds, how loading one behaves, deltas, and comparing worlds.
#include "support/crowds.h"
#include "support/files.h"
#include "support/ground.h"
#include "support/invariants.h"
#include "support/random_calls.h"
#include "world/events/touch.h"
#include "world/materials/material.h"
#include "world/saves/events.h"
#include "world/saves/images.h"
#include "world/saves/joint_images.h"
#include "world/specimens.h"

static World *make_jumble(uint32_t steps) {
    World *world = make_world(NULL);
    Crowd crowd = crowd_make(1);
    crowd_add_jumble(&crowd, 0, 24);
    crowd_add_rubble(&crowd, 100, 24);
    crowd_add_tray(&crowd, 200, 40);
    crowd_create(&crowd, world, NULL);
    crowd_release(&crowd);
    run_steps(world, steps);
    return world;
}

static void a_loaded_world_goes_on_bit_for_bit(void **state) {
    (void)state;
    check_continues(make_world(NULL), 1);
    for (uint32_t steps = 0; steps < 60; steps = 3 * steps + 1)
        check_continues(make_jumble(steps), 30);
}

static void worlds_at_the_ends_of_every_range_save_and_load(void **state) {
    (void)state;
    WorldDef settings = CN(world_defaults)();
    for (int trial = 0; trial < 4; ++trial) {
        settings.max_linear_speed = trial % 2 ? 1e6f : 500;
        settings.max_angular_speed = trial % 2 ? 1e4f : 200;
        settings.tick_rate = trial / 2 ? 1e5f : 1;
        World *world = make_world(&settings);
        for (int i = 0; i < 8; ++i) {
            BodyDef def = body_at(i % 2 ? CN_KINEMATIC : CN_DYNAMIC, at(i & 2 ? 1e9 : 0, i & 4 ? -1e9 : 0));
            def.linear_velocity = xy(1e9f, -1e9f);
            def.angular_velocity = about_z(1e9f);
            def.mass = i & 2 ? 1e-12f : 1e15f;
            ColliderDef piece = collider_of(cube(i & 4 ? 1e5f : 1e-3f));
            piece.offset = xy(i & 4 ? 1e6f : 0, 0);
            BodyId body = add_compound(world, def, &piece, 1);
            assert_ok(world, i % 2 ? CN(body_set_target)(world, body, at(-1e9, 1e9), turned(3))
                                   : CN(body_add_force)(world, body, xy(1e15f, 1e15f), CN_WAKE));
        }
        check_continues(world, (uint32_t)trial / 2 * 3);
    }
}

static void any_hull_is_built_again_into_the_same_bits(void **state) {
    (void)state;
    Random random = {5};
    World *world = make_world(NULL);
    for (uint32_t i = 0; i < shortened(400); ++i) {
        Vec points[200], centre = random_vec(&random, i % 5 ? 0 : 50);
        uint32_t count = 8 + random_below(&random, i % 4 ? 24 : 192);
        for (uint32_t p = 0; p < count; ++p) {
            Vec point = i % 3 ? random_direction(&random) : random_vec(&random, 1);
            if (i % 7 < 3)
                point.y = fmaxf(-0.2f, fminf(point.y, 0.2f)) + random_float(&random, 0, 1e-5f) * (float)(i % 7);
            points[p] = vec_add(centre, point);
        }
        Geometry *hull = make_hull(points, count);
        add_static(world, CN(hull)(hull), at(0, 0));
        CN(geometry_release)(hull);
    }
    check_continues(world, 0);
}

static void bytes_are_handed_over_only_to_a_buffer_that_holds_them(void **state) {
    (void)state;
    World *world = make_world(NULL);
    Bytes save = save_of(world), buffer = copy_bytes(save.data, save.size);
    size_t size = 0;
    buffer.data[0] = 7;
    assert_refused(world, CN(world_save)(world, NULL, buffer.data, save.size - 1, &size), CN_CAPACITY_EXCEEDED,
                   "capacity");
    assert_true(size == save.size && buffer.data[0] == 7);
    assert_refused(world, CN(world_save)(world, NULL, NULL, 0, NULL), CN_INVALID_ARGUMENT, "size");
    assert_refused(world, CN(world_load)(world, NULL, 9, NULL, 0), CN_INVALID_ARGUMENT, "bytes");
    SaveDef def = CN(save_defaults)();
    def.checkpoint.value = 3;
    assert_int_equal(CN(world_save)(world, &def, NULL, 0, &size), CN_STALE_ID);
    assert_true(cn_file_is_recognised(save.data, save.size) && !cn_file_is_recognised("{}", 2));
    free(save.data), free(buffer.data);
    CN(world_destroy)(world);
}

static void the_heading_and_attachment_can_be_read_without_a_world(void **state) {
    (void)state;
    World *world = make_jumble(3);
    SaveDef def = CN(save_defaults)();
    def.attachment = "score=4";
    def.attachment_size = 8;
    Bytes save = save_with(world, &def);
    cn_file_info info;
    assert_int_equal(cn_file_inspect(save.data, save.size, &info, NULL), CN_OK);
    assert_true(info.kind == CN_FILE_SAVE && info.dimension == DIMENSION && info.format_version == FORMAT_VERSION);
    assert_true(info.tick == 3 && info.digest == CN(world_digest)(world));
    assert_true(info.simulation_revision == info_of(world).simulation_revision && info.attachment_size == 8);
    assert_string_equal(info.attachment, "score=4");
    assert_ok(world, load(world, save));
    free(save.data);
    CN(world_destroy)(world);
}

static World *make_labelled(const char *name, uint64_t user_value, BodyId *body) {
    World *world = make_world(NULL);
    BodyDef def = body_at(CN_DYNAMIC, at(0, 0));
    ColliderDef piece = collider_of(ball(1));
    def.name = name;
    def.user_value = user_value;
    piece.user_value = ~user_value;
    *body = add_compound(world, def, &piece, 1);
    return world;
}

static void names_and_user_values_are_saved_but_user_values_are_not_digested_or_compared(void **state) {
    (void)state;
    BodyId body;
    World *world = make_labelled("crate", 5, &body), *other = make_labelled("crate", 6, &body);
    World *renamed = make_labelled("box", 5, &body);
    cn_difference difference;
    assert_ok(world, CN(world_compare)(world, other, &difference));
    assert_false(difference.found);
    assert_same_state(world, other);
    assert_int_not_equal(CN(world_digest)(world), CN(world_digest)(renamed));
    Bytes save = save_of(other);
    assert_ok(renamed, load(renamed, save));
    assert_string_equal(body_def_of(renamed, body).name, "crate");
    assert_int_equal(body_def_of(renamed, body).user_value, 6);
    assert_int_equal(collider_def_of(renamed, first_collider_of(renamed, body)).user_value, ~(uint64_t)6);
    free(save.data);
    CN(world_destroy)(world), CN(world_destroy)(other), CN(world_destroy)(renamed);
}

static void ids_stale_ids_and_future_ids_survive_a_load(void **state) {
    (void)state;
    World *world = make_world(NULL);
    BodyId ids[6];
    add_stack(world, 0, COUNT_OF(ids), ids);
    for (int i = 0; i < 3; ++i)
        assert_ok(world, CN(body_remove)(world, ids[(4 * i + 3) % 6], CN_WAKE));
    Bytes save = save_of(world);
    World *loaded = world_from(save);
    for (size_t i = 0; i < COUNT_OF(ids); ++i)
        assert_int_equal(CN(body_exists)(loaded, ids[i]), i % 2 == 0);
    for (int i = 0; i < 5; ++i) {
        BodyId body = add_dynamic(world, ball(1), at(9, i));
        assert_int_equal(add_dynamic(loaded, ball(1), at(9, i)).value, body.value);
        assert_int_equal(first_collider_of(loaded, body).value, first_collider_of(world, body).value);
        assert_int_equal(body_def_of(loaded, body).key, body_def_of(world, body).key);
    }
    free(save.data);
    CN(world_destroy)(world), CN(world_destroy)(loaded);
}

static void a_load_keeps_checkpoints_and_what_is_fixed_and_respects_capacities(void **state) {
    (void)state;
    WorldDef def = CN(world_defaults)();
    def.checkpoint_limit = 3;
    def.worker_count = 2;
    def.pair_capacity = 5;
    World *source = make_jumble(0), *world = make_world(&def);
    add_floor(world);
    cn_checkpoint_id checkpoint;
    assert_ok(world, CN(checkpoint_capture)(world, CN_REFUSE, &checkpoint));
    Bytes before = save_of(world), fresh = save_of(source);
    run_steps(source, 2);
    Bytes crowded = save_of(source);
    assert_refused(world, load(world, crowded), CN_CAPACITY_EXCEEDED, "pair_capacity");
    assert_ok(world, load(world, fresh));
    assert_true(info_of(world).checkpoint_limit == 3 && info_of(world).worker_count == 2);
    assert_true(info_of(world).pair_capacity == 5 && saves_as(world, fresh));
    assert_ok(world, CN(checkpoint_restore)(world, checkpoint));
    assert_true(saves_as(world, before));
    free(before.data), free(fresh.data), free(crowded.data);
    CN(world_destroy)(world), CN(world_destroy)(source);
}

static void geometry_is_stored_once_and_may_be_left_out_by_its_hash(void **state) {
    (void)state;
    World *world = make_world(NULL), *receiver = make_world(NULL);
    ShapeDef shapes[2] = {make_specimen(HULL, 1)};
    assert_int_equal(make_ground(8, NULL, &shapes[1]), CN_OK);
    for (int i = 0; i < 10; ++i)
        add_static(world, shapes[i % 2], at(30 * i, 0));
    uint64_t hashes[3] = {0};
    uint32_t count;
    assert_ok(world, CN(world_list_geometry)(world, hashes, 1, &count));
    assert_true(count == 2 && hashes[1] == 0);
    assert_ok(world, CN(world_list_geometry)(world, hashes, 3, &count));
    assert_true(hashes[0] < hashes[1]);
    SaveDef def = CN(save_defaults)();
    def.known_geometry = &shapes[1].geometry->asset.hash;
    def.known_geometry_count = 1;
    Bytes whole = save_of(world), lean = save_with(world, &def);
    assert_true(find_record(whole, RECORD_GEOMETRY, 1).data && !find_record(whole, RECORD_GEOMETRY, 2).data);
    assert_true(find_record(lean, RECORD_GEOMETRY, 0).data && !find_record(lean, RECORD_GEOMETRY, 1).data);
    assert_refused(receiver, load(receiver, lean), CN_MISSING_GEOMETRY, "geometry");
    assert_ok(receiver, CN(world_load)(receiver, lean.data, lean.size, &shapes[1].geometry, 1));
    assert_ok(receiver, load(receiver, lean));
    assert_true(saves_as(receiver, whole));
    free(whole.data), free(lean.data);
    CN(geometry_release)(shapes[0].geometry), CN(geometry_release)(shapes[1].geometry);
    CN(world_destroy)(world), CN(world_destroy)(receiver);
}

static World *make_sleeping_stacks(BodyId top[3]) {
    World *world = make_world(NULL);
    add_floor(world);
    for (int i = -45; i < 45; ++i)
        add_stack(world, 2 * i, 3, top);
    run_until_asleep(world);
    return world;
}

static void a_delta_is_small_when_little_moved_and_fits_only_its_base(void **state) {
    (void)state;
    BodyId stack[3];
    World *world = make_sleeping_stacks(stack);
    run_steps(world, 2);
    Bytes base = save_of(world), result;
    assert_ok(world, CN(body_add_impulse)(world, stack[2], xy(500, 0), CN_WAKE));
    run_steps(world, 5);
    Bytes save = save_of(world), delta = delta_between(base, save);
    assert_true(delta.size < save.size / 40);
    assert_int_equal(apply_delta(base, delta, &result, NULL), CN_OK);
    assert_true(same_bytes(result, save));
    free(result.data);
    cn_error error;
    assert_int_equal(apply_delta(save, delta, &result, &error), CN_BAD_FILE);
    assert_string_equal(error.field, "base");
    free(base.data), free(save.data), free(delta.data);
    CN(world_destroy)(world);
}

static void a_save_of_another_revision_opens_whole_rebuilds_its_caches_and_lets_sleepers_sleep(void **state) {
    (void)state;
    BodyId stack[3];
    World *world = make_sleeping_stacks(stack);
    BodyId falling = add_dynamic(world, ball(0.5f), at(95, 0.6));
    run_steps(world, 2);
    Bytes own = save_of(world), nonsense = {(uint8_t[]){255, 255}, 2};
    own.data[REVISION_AT] += 1;
    Bytes save = replace_record(own, find_record(own, RECORD_PAIR, 0), nonsense);
    World *loaded = world_from(save);
    assert_int_equal(CN(world_digest)(loaded), CN(world_digest)(world));
    assert_int_equal(info_of(loaded).contact_count, 0);
    for (int step = 0; step < 20; ++step) {
        run_steps(loaded, 1);
        assert_int_equal(info_of(loaded).awake_body_count, 1);
    }
    assert_near(position_of(loaded, falling).y, 0.5, 0.02);
    assert_invariants(loaded);
    assert_ok(loaded, CN(body_remove)(loaded, stack[0], CN_WAKE));
    run_steps(loaded, 60);
    assert_near(position_of(loaded, stack[2]).y, 1.5, 0.05);
    free(own.data), free(save.data);
    CN(world_destroy)(world), CN(world_destroy)(loaded);
}

static void a_large_static_mesh_adds_nothing_to_a_checkpoint(void **state) {
    (void)state;
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__) || !defined(NDEBUG)
    const int cells[] = {1, 40};
#else
    const int cells[] = {1, 354}; // Eight triangles for each of its square.
#endif
    cn_world_info infos[2];
    for (int i = 0; i < 2; ++i) {
        World *world = make_world(NULL);
        ShapeDef ground;
        cn_checkpoint_id id;
        assert_int_equal(make_ground(cells[i], NULL, &ground), CN_OK);
        add_static(world, ground, at(0, -50));
        add_stack(world, 0, 5, NULL);
        run_steps(world, 2);
        assert_ok(world, CN(checkpoint_capture)(world, CN_REFUSE, &id));
        infos[i] = info_of(world);
        CN(geometry_release)(ground.geometry);
        CN(world_destroy)(world);
    }
    assert_int_equal(infos[0].checkpoint_bytes, infos[1].checkpoint_bytes);
    assert_int_equal(infos[0].last_capture_bytes, infos[1].last_capture_bytes);
}

// The altered world is then put back.
static void comparing_names_the_object_and_field_of_each_kind_of_difference(void **state) {
    (void)state;
    World *world = make_world(NULL);
    BodyDef def = body_at(CN_STATIC, at(0, -1));
    def.key = 7;
    add_body(world, def, cube(1));
    def = body_at(CN_DYNAMIC, at(0, 1));
    def.name = "crate";
    ShapeDef hull = make_specimen(HULL, 2), other_hull = make_specimen(HULL, 1);
    BodyId crate = add_body(world, def, hull);
    ColliderId piece = first_collider_of(world, crate);
    run_steps(world, 2);
    Bytes save = save_of(world);
    World *other = world_from(save);
    const char *collider = "collider 0 of body \"crate\"", *pair = "the pair of the body with key 7 and body \"crate\"";

    WorldDef settings = world_def_of(other);
    settings.gravity.y = -1;
    assert_ok(other, CN(world_set)(other, &settings, CN_WAKE));
    check_difference(world, other, "the world", "gravity[1]");
    run_steps(other, 1);
    check_difference(world, other, "the world", "tick");
    assert_ok(other, CN(body_remove)(other, add_dynamic(other, ball(1), at(9, 9)), CN_WAKE));
    check_difference(world, other, "the world", "next_key");
    assert_ok(other, CN(body_remove)(other, crate, CN_WAKE));
    check_difference(world, other, "body \"crate\"", "exists");
    def = body_def_of(other, crate);
    def.position.y += 1;
    assert_ok(other, CN(body_set)(other, crate, &def, CN_WAKE));
    check_difference(world, other, "body \"crate\"", "position[1]");
    assert_ok(other, CN(body_add_force)(other, crate, xy(1, 0), CN_WAKE));
    check_difference(world, other, "body \"crate\"", "pending");

    const char *const fields[] = {"friction", "shape", "geometry"};
    for (int i = 0; i < 3; ++i) {
        ColliderDef changed = collider_def_of(other, piece);
        changed.friction = i == 0 ? 0.1f : changed.friction;
        changed.shape = i == 0 ? changed.shape : i == 1 ? ball(1) : other_hull;
        assert_ok(other, CN(collider_set)(other, piece, &changed, CN_WAKE));
        motion_write(other, id_index(crate.value))->velocity = motion_read(world, id_index(crate.value))->velocity;
        check_difference(world, other, collider, fields[i]);
    }
    ColliderDef extra = collider_of(ball(1));
    extra.density = 0;
    assert_ok(other, CN(collider_create)(other, crate, &extra, CN_WAKE, NULL));
    check_difference(world, other, "collider 1 of body \"crate\"", "exists");
    contact_write(other, 0)->load.normal[1] += 1000;
    check_difference(world, other, "contact 0 of the pair of the body with key 7 and body \"crate\"",
                     "contact.load.normal[1]");
    pair_write(other, 0)->reuse.reach += 1;
    check_difference(world, other, pair, "reuse.reach");
    motion_write(other, id_index(crate.value))->watch.still_time += 1;
    check_difference(world, other, "body \"crate\"", "watch.still_time");
    proxy_write(other, id_index(piece.value))->fat.low.x -= 1;
    check_difference(world, other, collider, "fat.low[0]");
    free(save.data);
    CN(geometry_release)(hull.geometry), CN(geometry_release)(other_hull.geometry);
    CN(world_destroy)(world), CN(world_destroy)(other);
}

static void comparing_names_materials_rules_events_and_touches(void **state) {
    (void)state;
    World *world = make_world(NULL);
    MaterialDef ice = CN(material_defaults)();
    ice.name = "ice";
    RuleDef rule = CN(rule_defaults)();
    rule.key = 3, rule.material_a = cn_material_named(ice.name);
    assert_ok(world, CN(material_set)(world, &ice));
    assert_ok(world, CN(rule_set)(world, &rule, NULL));
    ColliderDef sensor = collider_of(ball(1));
    sensor.sensor = true;
    BodyDef def = body_at(CN_STATIC, at(0, 0));
    def.key = 8;
    add_compound(world, def, &sensor, 1);
    def.key = 7;
    add_body(world, def, ball(1));
    run_steps(world, 1);
    World *other = make_world(NULL);
    Bytes save = save_of(world);
    assert_ok(other, load(other, save));

    ice.restitution = 1;
    assert_ok(other, CN(material_set)(other, &ice));
    check_difference(world, other, "material \"ice\"", "restitution");
    assert_ok(other, CN(rule_remove)(other, 3));
    check_difference(world, other, "the rule with key 3", "exists");
    ((Event *)table_write(&other->events, 0))->told.closing_speed = 1;
    check_difference(world, other, "event 0", "closing_speed");
    touch_remove(other, 0);
    check_difference(world, other, "the touch of the bodies with keys 7 and 8", "exists");
    free(save.data);
    CN(world_destroy)(world), CN(world_destroy)(other);
}

#if __has_builtin(__builtin_clear_padding)
// Starts with every byte of every member set. Each is cleared by its field, or by being named as needing none.
#define MARK_MEMBERS(object) (memset(&(object), 0xff, sizeof(object)), __builtin_clear_padding(&(object)))
#define EXCUSE(member) memset(&(member), 0, sizeof(member))

static void check_all_cleared(const FieldTable *table, void *object, size_t size) {
    for (const Field *field = table->fields; field < table->fields + table->count; ++field) {
        memset((char *)object + field->offset, 0, field_size(field));
        if (field->switch_offset)
            ((char *)object)[field->switch_offset] = 0;
    }
    for (size_t at = 0; at < size; ++at)
        if (((const char *)object)[at])
            fail_msg("the member at byte %zu of a %s is in no field table, so saves would lose it", at, table->name);
}

static void every_member_of_definitions_pairs_contacts_and_notes_has_a_field(void **state) {
    (void)state;
    WorldDef world;
    BodyDef body;
    ColliderDef collider;
    Pair pair;
    ContactCache cache;
    BodyProgress progress;
    BodyCache body_cache;
    Note note;
    MARK_MEMBERS(world), MARK_MEMBERS(body), MARK_MEMBERS(collider), MARK_MEMBERS(pair), MARK_MEMBERS(cache);
    MARK_MEMBERS(progress), MARK_MEMBERS(body_cache), MARK_MEMBERS(note);
    EXCUSE(world.size), EXCUSE(world.allocator), EXCUSE(world.task_system);
    check_all_cleared(&world_fields, &world, sizeof world);
    EXCUSE(body.size), EXCUSE(body.collider_count), body.colliders = NULL;
    check_all_cleared(&body_fields, &body, sizeof body);
    EXCUSE(collider.size), EXCUSE(collider.shape);
    check_all_cleared(&collider_fields, &collider, sizeof collider);
    check_all_cleared(&body_progress_fields, &progress, sizeof progress);
    check_all_cleared(&body_cache_fields, &body_cache, sizeof body_cache);

    MaterialDef material;
    RuleDef rule;
    Event event;
    MARK_MEMBERS(material), MARK_MEMBERS(rule), MARK_MEMBERS(event);
    EXCUSE(material.size), EXCUSE(rule.size);
    check_all_cleared(&material_fields, &material, sizeof material);
    check_all_cleared(&rule_fields, &rule, sizeof rule);
    check_all_cleared(&event_fields, &event, sizeof event);

    // The loader works these out.
    EXCUSE(pair.id), EXCUSE(pair.body_a), EXCUSE(pair.body_b), EXCUSE(pair.collider_a), EXCUSE(pair.collider_b);
    EXCUSE(pair.first_contact), EXCUSE(pair.concave);
    check_all_cleared(&pair_fields, &pair, sizeof pair);
    Contact *contact = &cache.contact;
    EXCUSE(contact->id), EXCUSE(contact->body_a), EXCUSE(contact->body_b), EXCUSE(contact->colour);
    EXCUSE(contact->ordinal), EXCUSE(contact->fixed), EXCUSE(contact->pair), EXCUSE(contact->next);
    EXCUSE(contact->face.point_count), EXCUSE(contact->flags);
    check_all_cleared(&contact_cache_fields, &cache, sizeof cache);

    // These reach a save through BodyProgress and BodyCache, but for the last, which lives only within a step.
    EXCUSE(note.body), EXCUSE(note.flags), EXCUSE(note.listed_until), EXCUSE(note.force), EXCUSE(note.torque);
    EXCUSE(note.target_rotation), EXCUSE(note.target_position), EXCUSE(note.spare_velocity), EXCUSE(note.drop_time);
    check_all_cleared(&(FieldTable){"note", body_fields.fields, 0, 0}, &note, sizeof note);
}

// The definition is left out, since gcc 12 misplaces the padding of a struct that holds a long array.
static void every_member_of_a_joints_state_has_a_field(void **state) {
    (void)state;
    Datum datum;
    JointProgress progress;
    JointCache cache;
    JointBreak event;
    Strain strain;
    MARK_MEMBERS(datum), MARK_MEMBERS(progress), MARK_MEMBERS(cache), MARK_MEMBERS(event);
    check_all_cleared(&datum_fields, &datum, sizeof datum);
    check_all_cleared(&joint_progress_fields, &progress, sizeof progress);
    check_all_cleared(&joint_cache_fields, &cache, sizeof cache);
    check_all_cleared(&joint_break_fields, &event, sizeof event);

    // The loader works out the first of these, and the rest reach a save through JointProgress and JointCache.
    MARK_MEMBERS(strain);
    EXCUSE(strain.id), EXCUSE(strain.bodies), EXCUSE(strain.fixed), EXCUSE(strain.family), EXCUSE(strain.key);
    EXCUSE(strain.breakable), EXCUSE(strain.overload), EXCUSE(strain.colour), EXCUSE(strain.turns),
        EXCUSE(strain.carry.forces);
    EXCUSE(strain.articulated);
    EXCUSE(strain.carry.need), EXCUSE(strain.carry.unrest), EXCUSE(strain.carry.angles), EXCUSE(strain.reaction.force);
    EXCUSE(strain.reaction.torque), EXCUSE(strain.reaction.impulses);
    check_all_cleared(&(FieldTable){"strain", joint_fields.fields, 0, 0}, &strain, sizeof strain);
}
#else
static void every_member_of_definitions_pairs_contacts_and_notes_has_a_field(void **state) {
    (void)state;
    skip();
}

static void every_member_of_a_joints_state_has_a_field(void **state) {
    (void)state;
    skip();
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loaded_world_goes_on_bit_for_bit),
        cmocka_unit_test(worlds_at_the_ends_of_every_range_save_and_load),
        cmocka_unit_test(any_hull_is_built_again_into_the_same_bits),
        cmocka_unit_test(bytes_are_handed_over_only_to_a_buffer_that_holds_them),
        cmocka_unit_test(the_heading_and_attachment_can_be_read_without_a_world),
        cmocka_unit_test(names_and_user_values_are_saved_but_user_values_are_not_digested_or_compared),
        cmocka_unit_test(ids_stale_ids_and_future_ids_survive_a_load),
        cmocka_unit_test(a_load_keeps_checkpoints_and_what_is_fixed_and_respects_capacities),
        cmocka_unit_test(geometry_is_stored_once_and_may_be_left_out_by_its_hash),
        cmocka_unit_test(a_delta_is_small_when_little_moved_and_fits_only_its_base),
        cmocka_unit_test(a_save_of_another_revision_opens_whole_rebuilds_its_caches_and_lets_sleepers_sleep),
        cmocka_unit_test(a_large_static_mesh_adds_nothing_to_a_checkpoint),
        cmocka_unit_test(comparing_names_the_object_and_field_of_each_kind_of_difference),
        cmocka_unit_test(comparing_names_materials_rules_events_and_touches),
        cmocka_unit_test(every_member_of_definitions_pairs_contacts_and_notes_has_a_field),
        cmocka_unit_test(every_member_of_a_joints_state_has_a_field),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
