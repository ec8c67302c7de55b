// Short ways to build, step and check worlds through the public API, alike in both dimensions.
#pragma once

#include "base/algebra.h"
#include "support/test.h"

typedef CN(world) World;
typedef CN(world_def) WorldDef;
typedef CN(body_def) BodyDef;
typedef CN(body_id) BodyId;
typedef CN(body_state) BodyState;
typedef CN(collider_def) ColliderDef;
typedef CN(collider_id) ColliderId;
typedef CN(geometry) Geometry;
typedef CN(mass) BodyMass;
typedef CN(shape) ShapeDef;

// The defaults that the headers promise.
#define GRAVITY 9.81f
#define TICK (1.0f / 60)
#define SLOP 0.005f
#define DENSITY 1000.0f
#define FRICTION 0.6f

#define HALF_TURN 3.14159265358979f
#define STILL ((Spin){0})
#define UPRIGHT turned(0)

// Shared tests are laid out in the XY plane, and turn about Z.
static inline Vec xy(float x, float y) { return (Vec){.x = x, .y = y}; }
static inline Pos at(double x, double y) { return (Pos){.x = x, .y = y}; }
Spin about_z(float amount);
float z_of(Spin spin);
Attitude turned(float angle);
Attitude attitude_of(Rot rotation);
float moment_about_z(Inertia inertia);

// The size of the turn that takes one to the other.
float angle_between(Attitude a, Attitude b);

// Each number is in [-limit, limit].
Vec random_vec(Random *random, float limit);
Spin random_spin(Random *random, float limit);
Vec random_direction(Random *random);
Attitude random_attitude(Random *random);

// In 3D a block is as deep as it is wide.
ShapeDef ball(float radius);
ShapeDef block(float half_width, float half_height);
ShapeDef box_of(Vec half_extents);
static inline ShapeDef cube(float half_side) { return block(half_side, half_side); }

// The caller releases it.
Geometry *make_hull(const Vec *points, uint32_t count);

// A NULL `def` means the defaults.
World *make_world(const WorldDef *def);

// No gravity, and no sleep.
World *make_empty_space(void);

ColliderDef collider_of(ShapeDef shape);
BodyDef body_at(cn_body_kind kind, Pos position);

BodyId add_compound(World *world, BodyDef def, const ColliderDef *colliders, uint32_t count);
BodyId add_body(World *world, BodyDef def, ShapeDef shape);
BodyId add_dynamic(World *world, ShapeDef shape, Pos position);
BodyId add_static(World *world, ShapeDef shape, Pos position);

// A static block, 200 m wide, whose top is at y = 0.
BodyId add_floor(World *world);

// Metre cubes standing on each other at `x`, from y = 0 up. `ids` may be NULL.
void add_stack(World *world, double x, uint32_t count, BodyId *ids);

void run_steps(World *world, uint32_t count);

// Steps until every body sleeps, and fails if that takes more than ten seconds.
void run_until_asleep(World *world);

WorldDef world_def_of(const World *world);
cn_world_info info_of(const World *world);
cn_step_profile profile_of(const World *world);
BodyDef body_def_of(const World *world, BodyId body);
BodyState body_state_of(const World *world, BodyId body);
BodyMass mass_of(const World *world, BodyId body);
ColliderDef collider_def_of(const World *world, ColliderId collider);
ColliderId first_collider_of(const World *world, BodyId body);

static inline Pos position_of(const World *world, BodyId body) { return body_state_of(world, body).position; }
static inline Attitude rotation_of(const World *world, BodyId body) { return body_state_of(world, body).rotation; }
static inline Vec velocity_of(const World *world, BodyId body) { return body_state_of(world, body).linear_velocity; }
static inline Spin spin_of(const World *world, BodyId body) { return body_state_of(world, body).angular_velocity; }
static inline bool is_asleep(const World *world, BodyId body) { return body_state_of(world, body).sleeping; }

// Fails with the world's error message unless the call gives CN_OK.
#define assert_ok(world, call) check_ok(world, call, #call, __FILE__, __LINE__)

// Fails unless the call gives that status, names that field in the error and its message, and leaves the digest alone.
#define assert_refused(world, call, status, field)                                           \
    do {                                                                                     \
        uint64_t digest_before = CN(world_digest)(world);                                    \
        check_refused(world, digest_before, call, status, field, #call, __FILE__, __LINE__); \
    } while (0)

// Each fails unless the two are no farther apart than the tolerance.
#define assert_vec_near(actual, expected, tolerance) \
    check_vec_near(actual, expected, tolerance, #actual, __FILE__, __LINE__)
#define assert_pos_near(actual, expected, tolerance) \
    check_pos_near(actual, expected, tolerance, #actual, __FILE__, __LINE__)
#define assert_spin_near(actual, expected, tolerance) \
    check_spin_near(actual, expected, tolerance, #actual, __FILE__, __LINE__)

// Fails unless low <= actual <= high.
#define assert_between(actual, low, high) check_between(actual, low, high, #actual, __FILE__, __LINE__)

void check_ok(const World *world, cn_status status, const char *text, const char *file, int line);
void check_refused(const World *world, uint64_t digest, cn_status status, cn_status expected, const char *field,
                   const char *text, const char *file, int line);
void check_vec_near(Vec actual, Vec expected, double tolerance, const char *text, const char *file, int line);
void check_pos_near(Pos actual, Pos expected, double tolerance, const char *text, const char *file, int line);
void check_spin_near(Spin actual, Spin expected, double tolerance, const char *text, const char *file, int line);
void check_between(double actual, double low, double high, const char *text, const char *file, int line);
