// A case for each row of the field tables. A new field without one fails the tests.
#include "support/random_fields.h"

#include "support/grids.h"
#include "support/ground.h"
#include "world/definitions.h"

#define GRAINS 256.0f // In a unit. Every number is a whole count of them.

void draw_release(Draw *draw) {
    while (draw->held_count > 0)
        CN(geometry_release)(draw->held[--draw->held_count]);
}

static float valid_float(Draw *draw, float low, float high) {
    int32_t first = (int32_t)(low * GRAINS), last = (int32_t)(high * GRAINS);
    return (float)(first + (int32_t)random_below(&draw->random, (uint32_t)(last - first + 1))) / GRAINS;
}

float draw_float(Draw *draw, float low, float high) {
    static const float oddities[] = {NAN, -INFINITY, 1e30f, -0.0f, 1e-40f, 1e-40f};
    return one_in(draw, 200) ? PICK(draw, oddities) : valid_float(draw, low, high);
}

static void draw_floats(Draw *draw, void *floats, size_t size, float limit) {
    for (size_t i = 0; i < size / sizeof(float); ++i)
        ((float *)floats)[i] = draw_float(draw, -limit, limit);
}

Vec draw_vec(Draw *draw, float limit) {
    Vec vec;
    draw_floats(draw, &vec, sizeof vec, limit);
    return vec;
}

Spin draw_spin(Draw *draw, float limit) {
    Spin spin;
    draw_floats(draw, &spin, sizeof spin, limit);
    return spin;
}

// Numbers of about unit length suit a quaternion, which then needs normalising, and will do for an angle.
Attitude draw_attitude(Draw *draw) {
    Attitude attitude = CN(body_defaults)().rotation;
    if (one_in(draw, 3))
        return attitude;
    for (float square = 0; square < 0.9375f || square > 1.0625f;) {
        square = 0;
        for (float *part = (float *)&attitude; part < (float *)(&attitude + 1); ++part) {
            *part = valid_float(draw, -1, 1);
            square += *part * *part;
        }
    }
    return attitude;
}

Pos draw_place_near(Draw *draw, Pos centre, float limit) {
    if (isnan(centre.x))
        return centre;
    for (double *axis = (double *)&centre; axis < (double *)(&centre + 1); ++axis)
        *axis = (double)(int64_t)(*axis * GRAINS) / GRAINS + valid_float(draw, -limit, limit);
    if (one_in(draw, 100))
        centre.x = NAN;
    return centre;
}

Pos draw_place(Draw *draw) {
    Pos place = draw_place_near(draw, at(0, 0), DIMENSION == 2 ? 3.5f : 1.25f);
    place.y = valid_float(draw, 0.25f, 2);
    return place;
}

cn_wake draw_wake(Draw *draw) { return one_in(draw, 100) ? (cn_wake)2 : one_in(draw, 3) ? CN_LET_SLEEP : CN_WAKE; }

ShapeDef hold(Draw *draw, cn_status status, ShapeDef shape) {
    assert_true(draw->held_count < MOST_HELD_SHAPES);
    draw->held[draw->held_count++] = shape.geometry;
    draw->status = draw->status == CN_OK ? status : draw->status;
    return shape;
}

ShapeDef draw_ground(Draw *draw, int cells) {
    ShapeDef shape;
    cn_status status = make_ground(cells, &draw->allocator, &shape);
    return hold(draw, status, shape);
}

static ShapeDef draw_hull(Draw *draw) {
    Draw own = {.random = {random_below(&draw->random, 6)}};
    Vec points[12];
    for (size_t i = 0; i < COUNT_OF(points) * DIMENSION; ++i)
        ((float *)points)[i] = valid_float(&own, -0.4f, 0.4f);
    Geometry *hull = NULL;
    cn_status status = CN(hull_create)(points, COUNT_OF(points), &draw->allocator, &hull, NULL);
    return hold(draw, status, CN(hull)(hull));
}

// One in four is of several chunks.
static ShapeDef draw_grid(Draw *draw) {
    Plan plan = random_plan(&draw->random, 5);
    plan.cell_size = vec_splat(0.1875f);
    if (one_in(draw, 4)) {
        plan_release(&plan);
        plan = plan_make(20, 3, 3, 0.125f);
        plan_fill(&plan, 0, 0, 20, 2, ROCK);
    }
    if (one_in(draw, 4))
        plan.types[ICE - 1].material = cn_material_named("ice");
    GridDef def = plan_def(&plan);
    Geometry *grid = NULL;
    cn_status status = CN(grid_create)(&def, &draw->allocator, &grid, NULL);
    plan_release(&plan);
    return hold(draw, status, CN(grid)(grid));
}

static ShapeDef draw_simple_shape(Draw *draw) {
    float sizes[3];
    for (size_t i = 0; i < COUNT_OF(sizes); ++i)
        sizes[i] = one_in(draw, 4) ? 0.25f : draw_float(draw, 0.1f, 0.45f);
    if (one_in(draw, 25))
        return draw_ground(draw, 1);
    if (one_in(draw, 12))
        return draw_grid(draw);
    switch (random_below(&draw->random, 7)) {
    case 0:
        return ball(sizes[0]);
    case 1:
        return CN(capsule)(sizes[0], sizes[1]);
    case 2:
        return draw_hull(draw);
    case 3:
    case 4:
        return draw_own_shape(draw, sizes);
    default:
        return box_of(vec_from_axes(sizes));
    }
}

static ShapeDef draw_compound(Draw *draw, int depth) {
    CN(child_def) children[2];
    for (size_t i = 0; i < COUNT_OF(children); ++i) {
        children[i] = CN(child_defaults)();
        children[i].offset = draw_vec(draw, 0.3f);
        children[i].rotation = draw_attitude(draw);
        children[i].material = cn_material_named(one_in(draw, 4) ? draw_material_name(draw) : "");
        children[i].shape = i < (size_t)depth ? draw_compound(draw, depth - 1) : draw_simple_shape(draw);
    }
    Geometry *compound = NULL;
    cn_status status = CN(compound_create)(children, COUNT_OF(children), &draw->allocator, &compound, NULL);
    return hold(draw, status, CN(compound)(compound));
}

ShapeDef draw_shape(Draw *draw) {
    ShapeDef shape = one_in(draw, 60)   ? CN(plane)()
                     : one_in(draw, 10) ? draw_compound(draw, one_in(draw, 4))
                                        : draw_simple_shape(draw);
    if (one_in(draw, 6))
        shape.top_radius = draw_float(draw, 0, 0.3f);
    if (one_in(draw, 6))
        shape.rounding = draw_float(draw, 0, 0.1f);
    if (one_in(draw, 6))
        shape.scale = vec_splat(draw_float(draw, 0.5f, 1.5f));
    if (one_in(draw, 12))
        shape.scale.y = draw_float(draw, 0.5f, 1.5f);
    return shape;
}

cn_combine draw_combine(Draw *draw) { return (cn_combine)random_below(&draw->random, one_in(draw, 20) ? 9 : 6); }

const char *draw_material_name(Draw *draw) {
    static const char *const names[] = {"", "ice", "rubber", "mud"};
    return PICK(draw, names);
}

void vary_world(Draw *draw, WorldDef *def) {
    static const float rates[] = {30, 60, 60, 144}, slops[] = {0.001f, 0.005f, 0.02f}, limits[] = {2, 50, 500};
    int field = (int)random_below(&draw->random, world_fields.count);
    switch (field) {
    case WORLD_GRAVITY:
        def->gravity = draw_vec(draw, 1);
        def->gravity.y = draw_float(draw, -20, -2);
        break;
    case WORLD_TICK_RATE:
        def->tick_rate = PICK(draw, rates);
        break;
    case WORLD_SUBSTEPS:
        def->substeps = random_below(&draw->random, 7);
        break;
    case WORLD_SLEEP:
        def->sleep = !one_in(draw, 3);
        break;
    case WORLD_SLEEP_SPEED:
        def->sleep_speed = draw_float(draw, 0, 1);
        break;
    case WORLD_SLEEP_TIME:
        def->sleep_time = draw_float(draw, 0, 0.2f);
        break;
    case WORLD_CONTACT_FREQUENCY:
        def->contact_frequency = draw_float(draw, 10, 100);
        break;
    case WORLD_CONTACT_DAMPING_RATIO:
        def->contact_damping_ratio = draw_float(draw, 0, 15);
        break;
    case WORLD_SLOP:
        def->slop = PICK(draw, slops);
        break;
    case WORLD_PUSH_OUT_SPEED:
        def->push_out_speed = draw_float(draw, 0, 5);
        break;
    case WORLD_BOUNCE_SPEED:
        def->bounce_speed = draw_float(draw, 0, 2);
        break;
    case WORLD_MAX_LINEAR_SPEED:
        def->max_linear_speed = PICK(draw, limits);
        break;
    case WORLD_MAX_ANGULAR_SPEED:
        def->max_angular_speed = PICK(draw, limits);
        break;
    case WORLD_JOINT_FREQUENCY:
        def->joint_frequency = draw_float(draw, 10, 100);
        break;
    case WORLD_JOINT_DAMPING_RATIO:
        def->joint_damping_ratio = draw_float(draw, 0, 5);
        break;
    case WORLD_JOINT_CLOSING_SPEED:
        def->joint_closing_speed = draw_float(draw, 0, 8);
        break;
    case WORLD_FRICTION_COMBINE:
        def->friction_combine = draw_combine(draw);
        break;
    case WORLD_RESTITUTION_COMBINE:
        def->restitution_combine = draw_combine(draw);
        break;
    case WORLD_ROLLING_RESISTANCE_COMBINE:
        def->rolling_resistance_combine = draw_combine(draw);
        break;
    case WORLD_EFFORT_CAP:
        def->effort_cap = random_below(&draw->random, 3) * random_below(&draw->random, 10000);
        break;
    case WORLD_IMPACT_BUDGET:
        def->impact_budget = random_below(&draw->random, 10);
        break;
    default:
        assert_true(world_fields.fields[field].flags & FIELD_FIXED);
        def->checkpoint_limit += one_in(draw, 4);
    }
}

// The moments come first, and any products stay zero.
static Inertia draw_inertia(Draw *draw) {
    Inertia inertia = {0};
    for (size_t axis = 0; axis < SPIN_AXES; ++axis)
        ((float *)&inertia)[axis] = draw_float(draw, 5, 20);
    return inertia;
}

void vary_body(Draw *draw, BodyDef *def) {
    static const cn_body_kind kinds[] = {CN_STATIC, CN_KINEMATIC, CN_DYNAMIC, CN_DYNAMIC};
    static const char *const names[] = {NULL, "", "crate", "barrel", "door", "lift", "a rather longer name"};
    switch (random_below(&draw->random, body_fields.count)) {
    case BODY_KIND:
        def->kind = PICK(draw, kinds);
        break;
    case BODY_KEY:
        def->key = random_below(&draw->random, 40);
        break;
    case BODY_USER_VALUE:
        def->user_value = random_bits(&draw->random);
        break;
    case BODY_NAME:
        def->name = PICK(draw, names);
        break;
    case BODY_POSITION:
        def->position = draw_place(draw);
        break;
    case BODY_ROTATION:
        def->rotation = draw_attitude(draw);
        break;
    case BODY_LINEAR_VELOCITY:
        def->linear_velocity = draw_vec(draw, one_in(draw, 6) ? 80 : 2);
        break;
    case BODY_ANGULAR_VELOCITY:
        def->angular_velocity = draw_spin(draw, one_in(draw, 6) ? 150 : 3);
        break;
    case BODY_LINEAR_DAMPING:
        def->linear_damping = draw_float(draw, 0, 5);
        break;
    case BODY_ANGULAR_DAMPING:
        def->angular_damping = draw_float(draw, 0, 5);
        break;
    case BODY_GRAVITY_SCALE:
        def->gravity_scale = one_in(draw, 4) ? 0 : draw_float(draw, -0.2f, 2);
        break;
    case BODY_LASTING_FORCE:
        def->lasting_force = draw_vec(draw, 200);
        break;
    case BODY_LASTING_TORQUE:
        def->lasting_torque = draw_spin(draw, 20);
        break;
    case BODY_LOCKS:
        def->locks = random_below(&draw->random, DIMENSION == 2 ? 5 : 66);
        break;
    case BODY_LOCK_ROTATION:
        def->lock_rotation = !def->lock_rotation;
        break;
    case BODY_ENABLED:
        def->enabled = !def->enabled;
        break;
    case BODY_CCD:
        def->ccd = !def->ccd;
        break;
    case BODY_CAN_SLEEP:
        def->can_sleep = !one_in(draw, 3);
        break;
    case BODY_SLEEPING:
        def->sleeping = !def->sleeping;
        break;
    case BODY_SLEEP_SPEED:
        def->sleep_speed = one_in(draw, 3) ? CN_UNSET : draw_float(draw, 0, 2);
        break;
    case BODY_MASS:
        def->mass = one_in(draw, 3) ? CN_UNSET : draw_float(draw, 10, 500);
        break;
    case BODY_CENTRE:
        def->has_centre = !def->has_centre;
        def->centre = draw_vec(draw, 0.1f);
        break;
    case BODY_INERTIA:
        def->has_inertia = !def->has_inertia;
        def->inertia = draw_inertia(draw);
        break;
    case BODY_BUOYANCY_SCALE:
        def->buoyancy_scale = draw_float(draw, 0, 3);
        break;
    default:
        fail_msg("a field of a body has no case here");
    }
}

void vary_collider(Draw *draw, ColliderDef *def) {
    switch (random_below(&draw->random, collider_fields.count)) {
    case COLLIDER_KEY:
        def->key = random_below(&draw->random, 6);
        break;
    case COLLIDER_USER_VALUE:
        def->user_value = random_bits(&draw->random);
        break;
    case COLLIDER_OFFSET:
        def->offset = draw_vec(draw, 0.5f);
        break;
    case COLLIDER_ROTATION:
        def->rotation = draw_attitude(draw);
        break;
    case COLLIDER_DENSITY:
        def->density = one_in(draw, 4) ? 0 : draw_float(draw, 100, 3000);
        break;
    case COLLIDER_FRICTION:
        def->friction = one_in(draw, 6) ? 0 : draw_float(draw, 0, 1.5f);
        break;
    case COLLIDER_RESTITUTION:
        def->restitution = draw_float(draw, 0, 1.05f);
        break;
    case COLLIDER_LAYER:
        def->layer = random_below(&draw->random, 8);
        break;
    case COLLIDER_MASK:
        def->mask = ~random_below(&draw->random, 8);
        break;
    case COLLIDER_SENSOR:
        def->sensor = !def->sensor;
        break;
    case COLLIDER_STAY_EVENTS:
        def->stay_events = !def->stay_events;
        break;
    case COLLIDER_MATERIAL:
        def->material = cn_material_named(draw_material_name(draw));
        break;
    case COLLIDER_ROLLING_RESISTANCE:
        def->rolling_resistance = draw_float(draw, 0, 0.3f);
        break;
    case COLLIDER_FRICTION_COMBINE:
        def->friction_combine = draw_combine(draw);
        break;
    case COLLIDER_RESTITUTION_COMBINE:
        def->restitution_combine = draw_combine(draw);
        break;
    case COLLIDER_ROLLING_RESISTANCE_COMBINE:
        def->rolling_resistance_combine = draw_combine(draw);
        break;
    case COLLIDER_SURFACE_VELOCITY:
        def->surface_velocity = draw_vec(draw, 2);
        break;
    case COLLIDER_ONE_WAY:
        def->one_way = !def->one_way;
        break;
    case COLLIDER_ONE_WAY_NORMAL:
        def->one_way_normal = draw_vec(draw, 1);
        break;
    case COLLIDER_ONE_WAY_ANGLE:
        def->one_way_angle = draw_float(draw, 0, 3.25f);
        break;
    default:
        fail_msg("a field of a collider has no case here");
    }
}
