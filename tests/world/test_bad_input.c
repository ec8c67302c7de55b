// Bad input gets a status and a message that names the field, and changes nothing.
#include "world/edits.h"

#include <stdio.h>

typedef struct Fixture {
    World *world;
    BodyId floor, crate, lift, gone;
    ColliderId piece, gone_piece;
} Fixture;

// The crate is asleep, so that a refused call which woke it would show in the digest.
static Fixture make_fixture(void) {
    Fixture f = {.world = make_world(NULL)};
    f.floor = add_floor(f.world);
    f.gone = add_dynamic(f.world, cube(0.5f), at(0, 5));
    f.gone_piece = first_collider_of(f.world, f.gone);
    assert_ok(f.world, CN(body_remove)(f.world, f.gone, CN_WAKE));
    f.crate = add_dynamic(f.world, cube(0.5f), at(0, 0.5));
    f.piece = first_collider_of(f.world, f.crate);
    f.lift = add_body(f.world, body_at(CN_KINEMATIC, at(9, 3)), cube(1));
    run_until_asleep(f.world);
    return f;
}

#define assert_invalid(world, call, field) assert_refused(world, call, CN_INVALID_ARGUMENT, field)

static const float not_finite[] = {NAN, INFINITY, -INFINITY};

static void refuse_world(World *world, const WorldDef *def, const char *field) {
    World *made = world;
    cn_error error;
    assert_int_equal(CN(world_create)(def, &made, &error), CN_INVALID_ARGUMENT);
    assert_string_equal(error.field, field);
    assert_null(made);
    assert_invalid(world, CN(world_set)(world, def, CN_WAKE), field);
}

// Both as a new body and as an edit.
static void refuse_body(const Fixture *f, BodyDef def, cn_status status, const char *field) {
    assert_refused(f->world, CN(body_set)(f->world, f->crate, &def, CN_WAKE), status, field);
    ColliderDef collider = collider_of(cube(1));
    def.colliders = &collider;
    def.collider_count = 1;
    assert_refused(f->world, CN(body_create)(f->world, &def, NULL), status, field);
}

// As a new piece, as an edit, and as the second piece of a new body.
static void refuse_collider(const Fixture *f, ColliderDef def, const char *field) {
    assert_invalid(f->world, CN(collider_create)(f->world, f->crate, &def, CN_WAKE, NULL), field);
    assert_invalid(f->world, CN(collider_set)(f->world, f->piece, &def, CN_WAKE), field);
    BodyDef body = CN(body_defaults)();
    body.colliders = (ColliderDef[]){collider_of(cube(1)), def};
    body.collider_count = 2;
    char nested[96];
    (void)snprintf(nested, sizeof nested, "colliders[1].%s", field);
    assert_invalid(f->world, CN(body_create)(f->world, &body, NULL), nested);
}

// NOLINTBEGIN(bugprone-macro-parentheses): `member` is a member's name.
#define BAD_WORLD(member, value, field)      \
    do {                                     \
        WorldDef def = CN(world_defaults)(); \
        def.member = value;                  \
        refuse_world(f.world, &def, field);  \
    } while (0)

#define BAD_BODY(member, value, field)                    \
    do {                                                  \
        BodyDef def = CN(body_defaults)();                \
        def.has_centre = true;                            \
        def.member = value;                               \
        refuse_body(&f, def, CN_INVALID_ARGUMENT, field); \
    } while (0)

#define BAD_COLLIDER(member, value, field)      \
    do {                                        \
        ColliderDef def = collider_of(cube(1)); \
        def.member = value;                     \
        refuse_collider(&f, def, field);        \
    } while (0)
// NOLINTEND(bugprone-macro-parentheses)

// The fields that a bad Z of a spin, and a NaN angle, are reported as.
#define SPIN_FIELD(name) (DIMENSION == 3 ? name "[2]" : (name))
#define ROTATION_FIELD (DIMENSION == 3 ? "rotation[2]" : "rotation")

static Attitude attitude_with(float value) {
    Attitude attitude = UPRIGHT;
    memcpy((char *)&attitude + (DIMENSION == 3 ? 2 * sizeof(float) : 0), &value, sizeof value);
    return attitude;
}

static void numbers_that_are_negative_or_not_finite_are_refused(void **state) {
    (void)state;
    Fixture f = make_fixture();
    static const float values[] = {NAN, INFINITY, -INFINITY, -0.5f};
    for (size_t i = 0; i < COUNT_OF(values); ++i) {
        float bad = values[i];
        BAD_WORLD(tick_rate, bad, "tick_rate");
        BAD_WORLD(sleep_speed, bad, "sleep_speed");
        BAD_WORLD(sleep_time, bad, "sleep_time");
        BAD_WORLD(contact_frequency, bad, "contact_frequency");
        BAD_WORLD(contact_damping_ratio, bad, "contact_damping_ratio");
        BAD_WORLD(slop, bad, "slop");
        BAD_WORLD(push_out_speed, bad, "push_out_speed");
        BAD_WORLD(bounce_speed, bad, "bounce_speed");
        BAD_WORLD(max_linear_speed, bad, "max_linear_speed");
        BAD_WORLD(max_angular_speed, bad, "max_angular_speed");
        BAD_BODY(linear_damping, bad, "linear_damping");
        BAD_BODY(angular_damping, bad, "angular_damping");
        BAD_BODY(sleep_speed, bad, "sleep_speed");
        BAD_BODY(mass, bad, "mass");
        BAD_COLLIDER(density, bad, "density");
        BAD_COLLIDER(friction, bad, "friction");
        BAD_COLLIDER(restitution, bad, "restitution");
        BAD_COLLIDER(shape, ball(bad), "shape.radius");
        BAD_COLLIDER(shape, CN(capsule)(bad, 1), "shape.radius");
        BAD_COLLIDER(shape, CN(capsule)(1, bad), "shape.half_height");
        BAD_COLLIDER(shape, block(1, bad), "shape.half_extents[1]");
        assert_invalid(f.world, CN(world_step_by)(f.world, bad), "seconds");
    }
    CN(world_destroy)(f.world);
}

static void vectors_and_rotations_that_are_not_finite_are_refused(void **state) {
    (void)state;
    Fixture f = make_fixture();
    for (size_t i = 0; i < COUNT_OF(not_finite); ++i) {
        float bad = not_finite[i];
        BAD_WORLD(gravity.y, bad, "gravity[1]");
        BAD_BODY(position.x, bad, "position[0]");
        BAD_BODY(rotation, attitude_with(bad), ROTATION_FIELD);
        BAD_BODY(linear_velocity.y, bad, "linear_velocity[1]");
        BAD_BODY(angular_velocity, about_z(bad), SPIN_FIELD("angular_velocity"));
        BAD_BODY(gravity_scale, bad, "gravity_scale");
        BAD_BODY(lasting_force.x, bad, "lasting_force[0]");
        BAD_BODY(lasting_torque, about_z(bad), SPIN_FIELD("lasting_torque"));
        BAD_BODY(centre.y, bad, "centre[1]");
        BAD_COLLIDER(offset.x, bad, "offset[0]");
        BAD_COLLIDER(rotation, attitude_with(bad), ROTATION_FIELD);
    }
    CN(world_destroy)(f.world);
}

static void arguments_that_are_not_finite_are_refused(void **state) {
    (void)state;
    Fixture f = make_fixture();
    World *world = f.world;
    for (size_t i = 0; i < COUNT_OF(not_finite); ++i) {
        Vec vec = xy(1, not_finite[i]), velocity;
        Pos pos = at(0, not_finite[i]);
        Spin spin = about_z(not_finite[i]);
        Attitude attitude = attitude_with(not_finite[i]);
        assert_invalid(world, CN(body_teleport)(world, f.crate, pos, UPRIGHT, CN_WAKE), "position[1]");
        assert_invalid(world, CN(body_teleport)(world, f.crate, at(1, 1), attitude, CN_WAKE), ROTATION_FIELD);
        assert_invalid(world, CN(body_set_target)(world, f.lift, pos, UPRIGHT), "position[1]");
        assert_invalid(world, CN(body_set_target)(world, f.lift, at(1, 1), attitude), ROTATION_FIELD);
        assert_invalid(world, CN(body_set_velocity)(world, f.crate, vec, STILL, CN_WAKE), "linear[1]");
        assert_invalid(world, CN(body_set_velocity)(world, f.crate, xy(1, 0), spin, CN_WAKE), SPIN_FIELD("angular"));
        assert_invalid(world, CN(body_add_force)(world, f.crate, vec, CN_WAKE), "force[1]");
        assert_invalid(world, CN(body_add_force_at)(world, f.crate, xy(1, 0), pos, CN_WAKE), "point[1]");
        assert_invalid(world, CN(body_add_torque)(world, f.crate, spin, CN_WAKE), SPIN_FIELD("torque"));
        assert_invalid(world, CN(body_add_impulse)(world, f.crate, vec, CN_WAKE), "impulse[1]");
        assert_invalid(world, CN(body_add_impulse_at)(world, f.crate, xy(1, 0), pos, CN_WAKE), "point[1]");
        assert_invalid(world, CN(body_add_angular_impulse)(world, f.crate, spin, CN_WAKE), SPIN_FIELD("impulse"));
        assert_invalid(world, CN(body_get_velocity_at)(world, f.crate, pos, &velocity), "point[1]");
    }
    CN(world_destroy)(world);
}

static void values_out_of_range_and_unknown_enums_are_refused(void **state) {
    (void)state;
    Fixture f = make_fixture();
    BAD_WORLD(tick_rate, 0, "tick_rate");
    BAD_WORLD(substeps, 0, "substeps");
    BAD_WORLD(worker_count, 0, "worker_count");
    BAD_WORLD(checkpoint_limit, 0, "checkpoint_limit");
    BAD_WORLD(checkpoint_limit, 4097, "checkpoint_limit");
    BAD_WORLD(simd, (cn_simd)99, "simd");
    BAD_WORLD(allocator.allocate, counted_allocate, "allocator");
    BAD_BODY(kind, (cn_body_kind)3, "kind");
    BAD_BODY(locks, 64, "locks");
    BAD_BODY(mass, 0, "mass");
    BAD_BODY(has_inertia, true, "inertia");
    BAD_BODY(position.y, 1e300, "position[1]");
    BAD_COLLIDER(shape, ball(0), "shape.radius");
    BAD_COLLIDER(shape, CN(hull)(NULL), "shape.geometry");
    BAD_COLLIDER(shape.type, (CN(shape_type))99, "shape.type");
    BAD_COLLIDER(restitution, 1.5f, "restitution");
    assert_string_equal(CN(world_error)(f.world), "colliders[1].restitution is 1.5; must be in [0, 1]");
    assert_invalid(f.world, CN(world_step_by)(f.world, 0), "seconds");
    assert_invalid(f.world, CN(world_step_by)(f.world, 1.5f), "seconds");
    CN(body_arrays) arrays = {0};
    uint32_t count;
    assert_invalid(f.world, CN(world_read_bodies)(f.world, (cn_selection)2, &arrays, &count), "selection");
    CN(world_destroy)(f.world);
}

static void an_unknown_wake_is_refused_by_every_edit(void **state) {
    (void)state;
    Fixture f = make_fixture();
    World *world = f.world;
    cn_wake bad = (cn_wake)2;
    WorldDef settings = world_def_of(world);
    BodyDef body = CN(body_defaults)();
    ColliderDef collider = collider_of(ball(1));
    assert_invalid(world, CN(world_set)(world, &settings, bad), "wake");
    assert_invalid(world, CN(body_set)(world, f.crate, &body, bad), "wake");
    assert_invalid(world, CN(body_remove)(world, f.crate, bad), "wake");
    assert_invalid(world, CN(body_teleport)(world, f.crate, at(1, 1), UPRIGHT, bad), "wake");
    assert_invalid(world, CN(body_set_velocity)(world, f.crate, xy(1, 1), STILL, bad), "wake");
    assert_invalid(world, CN(body_add_force)(world, f.crate, xy(1, 1), bad), "wake");
    assert_invalid(world, CN(body_add_impulse)(world, f.crate, xy(1, 1), bad), "wake");
    assert_invalid(world, CN(collider_create)(world, f.crate, &collider, bad, NULL), "wake");
    assert_invalid(world, CN(collider_set)(world, f.piece, &collider, bad), "wake");
    assert_invalid(world, CN(collider_remove)(world, f.piece, bad), "wake");
    CN(world_destroy)(world);
}

static void a_definition_that_did_not_start_from_its_defaults_is_refused(void **state) {
    (void)state;
    Fixture f = make_fixture();
    static const uint32_t sizes[] = {0, 3, 4, 41, 4096};
    for (size_t i = 0; i < COUNT_OF(sizes); ++i) {
        BAD_WORLD(size, sizes[i], "size");
        BAD_BODY(size, sizes[i], "size");
        BAD_COLLIDER(size, sizes[i], "size");
    }
    refuse_collider(&f, CN(collider_defaults)(), "shape.radius");
    CN(world_destroy)(f.world);
}

static void what_is_fixed_at_creation_cannot_change(void **state) {
    (void)state;
    Fixture f = make_fixture();
    WorldDef settings = world_def_of(f.world);
    settings.gravity.x = 1;
    settings.worker_count = 2;
    assert_invalid(f.world, CN(world_set)(f.world, &settings, CN_WAKE), "worker_count");
    BodyDef body = body_def_of(f.world, f.crate);
    body.key = 5;
    assert_invalid(f.world, CN(body_set)(f.world, f.crate, &body, CN_WAKE), "key");
    ColliderDef collider = collider_def_of(f.world, f.piece);
    collider.key = 5;
    assert_invalid(f.world, CN(collider_set)(f.world, f.piece, &collider, CN_WAKE), "key");
    CN(world_destroy)(f.world);
}

static void a_key_cannot_be_used_twice(void **state) {
    (void)state;
    Fixture f = make_fixture();
    BodyDef body = body_at(CN_STATIC, at(0, 9));
    body.key = body_def_of(f.world, f.crate).key;
    assert_refused(f.world, CN(body_create)(f.world, &body, NULL), CN_DUPLICATE_KEY, "key");
    ColliderDef collider = collider_def_of(f.world, f.piece);
    assert_refused(f.world, CN(collider_create)(f.world, f.crate, &collider, CN_WAKE, NULL), CN_DUPLICATE_KEY, "key");
    body.key = 1;
    body.colliders = (ColliderDef[]){collider, collider_of(ball(1)), collider};
    body.collider_count = 3;
    assert_refused(f.world, CN(body_create)(f.world, &body, NULL), CN_DUPLICATE_KEY, "colliders[2].key");
    CN(world_destroy)(f.world);
}

static void refuse_body_id(World *world, BodyId id) {
    BodyDef def = CN(body_defaults)();
    ColliderDef collider = collider_of(ball(1));
    BodyState body_state;
    BodyMass mass;
    Vec velocity;
    uint32_t count;
    assert_false(CN(body_exists)(world, id));
    assert_refused(world, CN(body_get)(world, id, &def), CN_STALE_ID, "id");
    assert_refused(world, CN(body_set)(world, id, &def, CN_WAKE), CN_STALE_ID, "id");
    assert_refused(world, CN(body_remove)(world, id, CN_WAKE), CN_STALE_ID, "id");
    assert_refused(world, CN(body_wake)(world, id), CN_STALE_ID, "id");
    assert_refused(world, CN(body_sleep)(world, id), CN_STALE_ID, "id");
    assert_refused(world, CN(body_get_mass)(world, id, &mass), CN_STALE_ID, "id");
    assert_refused(world, CN(body_get_state)(world, id, &body_state), CN_STALE_ID, "id");
    assert_refused(world, CN(body_get_velocity_at)(world, id, at(0, 0), &velocity), CN_STALE_ID, "id");
    assert_refused(world, CN(body_teleport)(world, id, at(0, 0), UPRIGHT, CN_WAKE), CN_STALE_ID, "id");
    assert_refused(world, CN(body_set_velocity)(world, id, xy(1, 0), STILL, CN_WAKE), CN_STALE_ID, "id");
    assert_refused(world, CN(body_set_target)(world, id, at(0, 0), UPRIGHT), CN_STALE_ID, "id");
    assert_refused(world, CN(body_add_force)(world, id, xy(1, 0), CN_WAKE), CN_STALE_ID, "id");
    assert_refused(world, CN(body_add_impulse)(world, id, xy(1, 0), CN_WAKE), CN_STALE_ID, "id");
    assert_refused(world, CN(body_get_colliders)(world, id, NULL, 0, &count), CN_STALE_ID, "body");
    assert_refused(world, CN(collider_create)(world, id, &collider, CN_WAKE, NULL), CN_STALE_ID, "body");
}

static void refuse_collider_id(World *world, ColliderId id) {
    ColliderDef def = collider_of(ball(1));
    BodyId body;
    assert_false(CN(collider_exists)(world, id));
    assert_refused(world, CN(collider_get)(world, id, &def), CN_STALE_ID, "id");
    assert_refused(world, CN(collider_set)(world, id, &def, CN_WAKE), CN_STALE_ID, "id");
    assert_refused(world, CN(collider_remove)(world, id, CN_WAKE), CN_STALE_ID, "id");
    assert_refused(world, CN(collider_get_body)(world, id, &body), CN_STALE_ID, "id");
}

static void stale_and_made_up_ids_are_refused_by_every_call(void **state) {
    (void)state;
    Fixture f = make_fixture();
    refuse_body_id(f.world, f.gone);
    refuse_body_id(f.world, (BodyId){f.piece.value});
    refuse_collider_id(f.world, f.gone_piece);
    refuse_collider_id(f.world, (ColliderId){f.crate.value});
    const uint64_t made_up[] = {0, 1, UINT64_MAX, f.crate.value | (uint64_t)1 << 60};
    for (size_t i = 0; i < COUNT_OF(made_up); ++i) {
        refuse_body_id(f.world, (BodyId){made_up[i]});
        refuse_collider_id(f.world, (ColliderId){made_up[i]});
    }
    CN(world_destroy)(f.world);
}

static void refuse_pushes(World *world, BodyId id) {
    assert_refused(world, CN(body_add_force)(world, id, xy(1, 0), CN_WAKE), CN_WRONG_KIND, "id");
    assert_refused(world, CN(body_add_force_at)(world, id, xy(1, 0), at(0, 1), CN_WAKE), CN_WRONG_KIND, "id");
    assert_refused(world, CN(body_add_torque)(world, id, about_z(1), CN_WAKE), CN_WRONG_KIND, "id");
    assert_refused(world, CN(body_add_impulse)(world, id, xy(1, 0), CN_WAKE), CN_WRONG_KIND, "id");
    assert_refused(world, CN(body_add_impulse_at)(world, id, xy(1, 0), at(0, 1), CN_WAKE), CN_WRONG_KIND, "id");
    assert_refused(world, CN(body_add_angular_impulse)(world, id, about_z(1), CN_WAKE), CN_WRONG_KIND, "id");
}

static void a_body_refuses_what_its_kind_cannot_do(void **state) {
    (void)state;
    Fixture f = make_fixture();
    World *world = f.world;
    refuse_pushes(world, f.floor);
    refuse_pushes(world, f.lift);
    assert_refused(world, CN(body_set_velocity)(world, f.floor, xy(1, 0), STILL, CN_WAKE), CN_WRONG_KIND, "id");
    assert_refused(world, CN(body_set_velocity)(world, f.floor, xy(0, 0), about_z(1), CN_WAKE), CN_WRONG_KIND, "id");
    assert_refused(world, CN(body_set_target)(world, f.floor, at(0, 0), UPRIGHT), CN_WRONG_KIND, "id");
    assert_refused(world, CN(body_set_target)(world, f.crate, at(0, 0), UPRIGHT), CN_WRONG_KIND, "id");
    assert_refused(world, CN(body_sleep)(world, f.floor), CN_WRONG_KIND, "id");
    assert_refused(world, CN(body_wake)(world, f.floor), CN_WRONG_KIND, "id");

    BodyDef moving = body_at(CN_STATIC, at(0, 0)), spinning = moving, pushed = body_at(CN_KINEMATIC, at(0, 0));
    moving.linear_velocity.x = 1;
    spinning.angular_velocity = about_z(1);
    pushed.lasting_force.y = 1;
    refuse_body(&f, moving, CN_WRONG_KIND, "linear_velocity");
    refuse_body(&f, spinning, CN_WRONG_KIND, "angular_velocity");
    refuse_body(&f, pushed, CN_WRONG_KIND, "lasting_force");
    EDIT_BODY(world, f.crate, enabled, false, CN_WAKE);
    refuse_pushes(world, f.crate);
    CN(world_destroy)(world);
}

static void a_dynamic_body_cannot_be_left_without_mass(void **state) {
    (void)state;
    Fixture f = make_fixture();
    World *world = f.world;
    BodyDef def = CN(body_defaults)();
    assert_invalid(world, CN(body_create)(world, &def, NULL), "mass");
    ColliderDef weightless = collider_of(cube(1));
    weightless.density = 0;
    def.colliders = &weightless;
    def.collider_count = 1;
    assert_invalid(world, CN(body_create)(world, &def, NULL), "mass");
    assert_invalid(world, CN(collider_set)(world, f.piece, &weightless, CN_WAKE), "mass");
    assert_invalid(world, CN(collider_remove)(world, f.piece, CN_WAKE), "mass");

    EDIT_COLLIDER(world, f.lift, density, 0, CN_WAKE);
    def = body_def_of(world, f.lift);
    def.kind = CN_DYNAMIC;
    assert_invalid(world, CN(body_set)(world, f.lift, &def, CN_WAKE), "mass");
    def.mass = 5;
    assert_ok(world, CN(body_set)(world, f.lift, &def, CN_WAKE));
    def.mass = CN_UNSET;
    assert_invalid(world, CN(body_set)(world, f.lift, &def, CN_WAKE), "mass");
    CN(world_destroy)(world);
}

static void an_impossible_inertia_is_refused_whatever_the_kind(void **state) {
    (void)state;
    Fixture f = make_fixture();
    for (cn_body_kind kind = CN_STATIC; kind <= CN_DYNAMIC; ++kind) {
        BodyDef def = body_at(kind, at(0, 9));
        def.has_inertia = true;
        def.inertia = inertia_scale(inertia_of_ball(1), -1);
        refuse_body(&f, def, CN_INVALID_ARGUMENT, "inertia");
    }
    CN(world_destroy)(f.world);
}

static void null_pointers_are_refused(void **state) {
    (void)state;
    Fixture f = make_fixture();
    World *world = f.world;
    CN(body_arrays) arrays = {.capacity = 1};
    uint32_t count;
    assert_invalid(world, CN(world_get)(world, NULL), "def");
    assert_invalid(world, CN(world_set)(world, NULL, CN_WAKE), "def");
    assert_invalid(world, CN(world_get_info)(world, NULL), "info");
    assert_invalid(world, CN(world_get_profile)(world, NULL), "profile");
    assert_invalid(world, CN(world_read_bodies)(world, CN_ALL_BODIES, NULL, &count), "arrays");
    assert_invalid(world, CN(world_read_bodies)(world, CN_ALL_BODIES, &arrays, NULL), "count");
    assert_invalid(world, CN(world_read_listed_bodies)(world, NULL, 1, &arrays), "ids");
    assert_invalid(world, CN(world_read_listed_bodies)(world, &f.crate, 1, NULL), "arrays");
    assert_invalid(world, CN(body_create)(world, NULL, NULL), "def");
    assert_invalid(world, CN(body_find)(world, 1, NULL), "id");
    assert_invalid(world, CN(body_get)(world, f.crate, NULL), "def");
    assert_invalid(world, CN(body_set)(world, f.crate, NULL, CN_WAKE), "def");
    assert_invalid(world, CN(body_get_mass)(world, f.crate, NULL), "mass");
    assert_invalid(world, CN(body_get_state)(world, f.crate, NULL), "state");
    assert_invalid(world, CN(body_get_velocity_at)(world, f.crate, at(0, 0), NULL), "velocity");
    assert_invalid(world, CN(body_get_colliders)(world, f.crate, NULL, 1, &count), "ids");
    assert_invalid(world, CN(body_get_colliders)(world, f.crate, NULL, 0, NULL), "count");
    assert_invalid(world, CN(collider_create)(world, f.crate, NULL, CN_WAKE, NULL), "def");
    assert_invalid(world, CN(collider_get)(world, f.piece, NULL), "def");
    assert_invalid(world, CN(collider_set)(world, f.piece, NULL, CN_WAKE), "def");
    assert_invalid(world, CN(collider_get_body)(world, f.piece, NULL), "body");
    BodyDef def = CN(body_defaults)();
    def.collider_count = 2;
    assert_invalid(world, CN(body_create)(world, &def, NULL), "colliders");

    assert_int_equal(CN(world_create)(NULL, NULL, NULL), CN_INVALID_ARGUMENT);
    assert_int_equal(CN(world_step)(NULL), CN_INVALID_ARGUMENT);
    assert_int_equal(CN(world_clear)(NULL), CN_INVALID_ARGUMENT);
    assert_int_equal(CN(body_create)(NULL, &def, NULL), CN_INVALID_ARGUMENT);
    assert_int_equal(CN(body_add_force)(NULL, f.crate, xy(1, 0), CN_WAKE), CN_INVALID_ARGUMENT);
    assert_false(CN(body_exists)(NULL, f.crate) || CN(collider_exists)(NULL, f.piece));
    assert_string_equal(CN(world_error)(NULL), "world is NULL");
    CN(world_destroy)(NULL);
    CN(world_destroy)(world);
}

static void hull_points_on_one_line_are_refused(void **state) {
    (void)state;
    Vec points[] = {xy(0, 0), xy(1, 1), xy(2, 2), xy(3, 3), xy(-1, -1)};
    Geometry *hull;
    cn_error error;
    assert_int_equal(CN(hull_create)(points, COUNT_OF(points), NULL, &hull, &error), CN_INVALID_ARGUMENT);
    assert_string_equal(error.field, "points");
    points[3].y = NAN;
    assert_int_equal(CN(hull_create)(points, COUNT_OF(points), NULL, &hull, &error), CN_INVALID_ARGUMENT);
    assert_string_equal(error.field, "points[3]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_that_are_negative_or_not_finite_are_refused),
        cmocka_unit_test(vectors_and_rotations_that_are_not_finite_are_refused),
        cmocka_unit_test(arguments_that_are_not_finite_are_refused),
        cmocka_unit_test(values_out_of_range_and_unknown_enums_are_refused),
        cmocka_unit_test(an_unknown_wake_is_refused_by_every_edit),
        cmocka_unit_test(a_definition_that_did_not_start_from_its_defaults_is_refused),
        cmocka_unit_test(what_is_fixed_at_creation_cannot_change),
        cmocka_unit_test(a_key_cannot_be_used_twice),
        cmocka_unit_test(stale_and_made_up_ids_are_refused_by_every_call),
        cmocka_unit_test(a_body_refuses_what_its_kind_cannot_do),
        cmocka_unit_test(a_dynamic_body_cannot_be_left_without_mass),
        cmocka_unit_test(an_impossible_inertia_is_refused_whatever_the_kind),
        cmocka_unit_test(null_pointers_are_refused),
        cmocka_unit_test(hull_points_on_one_line_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
