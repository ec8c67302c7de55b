// The part of worlds.h that is the same in both dimensions.
#include "support/worlds.h"

#include "world/world.h"

float angle_between(Attitude a, Attitude b) {
    return spin_length(rot_to_turn(rot_mul(rot_from_attitude(a), rot_invert(rot_from_attitude(b)))));
}

Vec random_vec(Random *random, float limit) {
    float axes[DIMENSION];
    for (int axis = 0; axis < DIMENSION; ++axis)
        axes[axis] = random_float(random, -limit, limit);
    return vec_from_axes(axes);
}

Vec random_direction(Random *random) {
    for (;;) {
        Vec v = random_vec(random, 1);
        float length = vec_length(v);
        if (length > 0.1f && length <= 1)
            return vec_scale(v, 1 / length);
    }
}

Attitude random_attitude(Random *random) { return attitude_of(rot_from_turn(random_spin(random, HALF_TURN))); }

ShapeDef box_of(Vec half_extents) {
    ShapeDef shape = cube(1);
    shape.half_extents = half_extents;
    return shape;
}

Geometry *make_hull(const Vec *points, uint32_t count) {
    Geometry *hull;
    cn_error error;
    if (CN(hull_create)(points, count, NULL, &hull, &error) != CN_OK)
        fail_msg("%s", error.message);
    return hull;
}

World *make_world(const WorldDef *def) {
    World *world;
    cn_error error;
    if (CN(world_create)(def, &world, &error) != CN_OK)
        fail_msg("%s", error.message);
    return world;
}

World *make_empty_space(void) {
    WorldDef def = CN(world_defaults)();
    def.gravity = vec_splat(0);
    def.sleep = false;
    return make_world(&def);
}

ColliderDef collider_of(ShapeDef shape) {
    ColliderDef def = CN(collider_defaults)();
    def.shape = shape;
    return def;
}

BodyDef body_at(cn_body_kind kind, Pos position) {
    BodyDef def = CN(body_defaults)();
    def.kind = kind;
    def.position = position;
    return def;
}

BodyId add_compound(World *world, BodyDef def, const ColliderDef *colliders, uint32_t count) {
    BodyId body;
    def.colliders = colliders;
    def.collider_count = count;
    assert_ok(world, CN(body_create)(world, &def, &body));
    return body;
}

BodyId add_body(World *world, BodyDef def, ShapeDef shape) {
    ColliderDef collider = collider_of(shape);
    return add_compound(world, def, &collider, 1);
}

BodyId add_dynamic(World *world, ShapeDef shape, Pos position) {
    return add_body(world, body_at(CN_DYNAMIC, position), shape);
}

BodyId add_static(World *world, ShapeDef shape, Pos position) {
    return add_body(world, body_at(CN_STATIC, position), shape);
}

BodyId add_floor(World *world) { return add_static(world, block(100, 1), at(0, -1)); }

void add_stack(World *world, double x, uint32_t count, BodyId *ids) {
    for (uint32_t i = 0; i < count; ++i) {
        BodyId body = add_dynamic(world, cube(0.5f), at(x, 0.5 + i));
        if (ids)
            ids[i] = body;
    }
}

// With CAIRN_TEST_DIRECT set, every joint is given a need, so that the joints' tests try the direct solver too.
static void raise_needs(World *world) {
    for (uint32_t slot = 0; slot < world->strains.awake.count; ++slot) {
        Strain *strain = table_write(&world->strains.awake, slot);
        strain->carry.need = fmaxf(strain->carry.need, 2);
    }
    world->schedule_is_current = false;
}

void run_steps(World *world, uint32_t count) {
    const bool direct = getenv("CAIRN_TEST_DIRECT") != NULL;
    for (uint32_t i = 0; i < count; ++i) {
        if (direct)
            raise_needs(world);
        assert_ok(world, CN(world_step)(world));
    }
}

void run_until_asleep(World *world) {
    for (uint32_t i = 0; i < 600; ++i) {
        run_steps(world, 1);
        if (info_of(world).awake_body_count == 0)
            return;
    }
    fail_msg("%u bodies are still awake", info_of(world).awake_body_count);
}

WorldDef world_def_of(const World *world) {
    WorldDef def;
    assert_ok(world, CN(world_get)(world, &def));
    return def;
}

cn_world_info info_of(const World *world) {
    cn_world_info info;
    assert_ok(world, CN(world_get_info)(world, &info));
    return info;
}

cn_step_profile profile_of(const World *world) {
    cn_step_profile profile;
    assert_ok(world, CN(world_get_profile)(world, &profile));
    return profile;
}

BodyDef body_def_of(const World *world, BodyId body) {
    BodyDef def;
    assert_ok(world, CN(body_get)(world, body, &def));
    return def;
}

BodyState body_state_of(const World *world, BodyId body) {
    BodyState state;
    assert_ok(world, CN(body_get_state)(world, body, &state));
    return state;
}

BodyMass mass_of(const World *world, BodyId body) {
    BodyMass mass;
    assert_ok(world, CN(body_get_mass)(world, body, &mass));
    return mass;
}

ColliderDef collider_def_of(const World *world, ColliderId collider) {
    ColliderDef def;
    assert_ok(world, CN(collider_get)(world, collider, &def));
    return def;
}

ColliderId first_collider_of(const World *world, BodyId body) {
    ColliderId collider;
    uint32_t count;
    assert_ok(world, CN(body_get_colliders)(world, body, &collider, 1, &count));
    assert_true(count > 0);
    return collider;
}

void check_ok(const World *world, cn_status status, const char *text, const char *file, int line) {
    if (status == CN_OK)
        return;
    print_error("%s gave %s: %s\n", text, cn_status_name(status), CN(world_error)(world));
    _fail(file, line);
}

void check_refused(const World *world, uint64_t digest, cn_status status, cn_status expected, const char *field,
                   const char *text, const char *file, int line) {
    const cn_error *error = CN(world_last_error)(world);
    if (status != expected)
        print_error("%s gave %s; expected %s\n", text, cn_status_name(status), cn_status_name(expected));
    else if (error->status != expected || strcmp(error->field, field) != 0 || !strstr(error->message, field))
        print_error("%s blamed \"%s\" (%s); expected \"%s\"\n", text, error->field, error->message, field);
    else if (CN(world_digest)(world) != digest)
        print_error("%s was refused, and changed the digest\n", text);
    else
        return;
    _fail(file, line);
}

static void check_axes_near(const double *actual, const double *expected, int count, double tolerance, const char *text,
                            const char *file, int line) {
    double square = 0;
    for (int axis = 0; axis < count; ++axis)
        square += (actual[axis] - expected[axis]) * (actual[axis] - expected[axis]);
    if (sqrt(square) <= tolerance)
        return;
    print_error("%s is off by more than %g\n", text, tolerance);
    for (int axis = 0; axis < count; ++axis)
        print_error("  [%d] is %.12g; expected %.12g\n", axis, actual[axis], expected[axis]);
    _fail(file, line);
}

void check_pos_near(Pos actual, Pos expected, double tolerance, const char *text, const char *file, int line) {
    double axes[2][DIMENSION];
    memcpy(axes[0], &actual, sizeof actual);
    memcpy(axes[1], &expected, sizeof expected);
    check_axes_near(axes[0], axes[1], DIMENSION, tolerance, text, file, line);
}

void check_vec_near(Vec actual, Vec expected, double tolerance, const char *text, const char *file, int line) {
    check_pos_near(pos_add(at(0, 0), actual), pos_add(at(0, 0), expected), tolerance, text, file, line);
}

void check_spin_near(Spin actual, Spin expected, double tolerance, const char *text, const char *file, int line) {
    float given[2][SPIN_AXES];
    double axes[2][SPIN_AXES];
    memcpy(given[0], &actual, sizeof actual);
    memcpy(given[1], &expected, sizeof expected);
    for (int axis = 0; axis < SPIN_AXES; ++axis) {
        axes[0][axis] = given[0][axis];
        axes[1][axis] = given[1][axis];
    }
    check_axes_near(axes[0], axes[1], SPIN_AXES, tolerance, text, file, line);
}

void check_between(double actual, double low, double high, const char *text, const char *file, int line) {
    if (actual >= low && actual <= high)
        return;
    print_error("%s is %.17g; expected it in [%g, %g]\n", text, actual, low, high);
    _fail(file, line);
}
