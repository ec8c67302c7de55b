// A convex shape that feels its way through the world. All of this only reads the world.
//
// It rests a skin away from things, and is cast with only half of that. So what it slides along is never met, and nor
// are the seams in it.
#pragma once

#include "world/queries/inquiry.h"

typedef CN(ground) Ground;
typedef CN(movement) Movement;

// The bodies that keep up with a velocity. With a zero one there are none.
typedef struct Convoy {
    Vec velocity;
    float least; // Of their velocities' products with it.
} Convoy;

typedef struct Walker {
    const World *world;
    Shape shape;
    Rot rotation;
    Vec up;
    float skin, step_height, snap_distance;
    float least_upness; // Of the normal of what it can stand on.
    uint32_t budget;
    bool carry, drops;

    const Inquiry *inquiry; // What the game's query sees; or NULL for a character, which has a collider of its own.
    uint32_t collider;
    uint32_t ignored_body, ground_collider; // Or NONE. The latter stays solid, if it is one-way, however deep it is in.
    Convoy convoy;                          // What is in this is ignored.
    enum { SEES_ALL, SEES_DYNAMIC, SEES_FIXED, SEES_MOVING } sees;
    bool ignores_joints; // Even what a joint keeps it from colliding with is in its way.
    Vec heading;         // The level direction that it means to go in, or zero.
    bool leaves;         // Its casts pass all that they start in.

    // walker_measure gives these.
    Bounds bounds;
    float girth;        // Its inner radius.
    float sole, height; // How far it goes below its origin, and from there to its top.
} Walker;

void walker_measure(Walker *walker) PER_DIMENSION(walker_measure);

// A gap that is short by less than this part of the skin is left alone, so that rounding makes nothing creep.
#define SKIN_TOLERANCE 0.02f

// A character gives way to a dynamic body that has at least this part of its mass. The solver moves the rest.
#define YIELDING_MASS 0.25f

// What faces down more than this is a ceiling.
#define CEILING_UPNESS (-0.5f)

static inline float upness(const Walker *walker, Vec v) { return vec_dot(v, walker->up); }
static inline Vec levelled(const Walker *walker, Vec v) { return vec_add_scaled(v, walker->up, -upness(walker, v)); }
static inline bool is_walkable(const Walker *walker, Vec normal) {
    return upness(walker, normal) >= walker->least_upness;
}

static inline float height_over_sole(const Walker *walker, Pos position, Pos point) {
    return upness(walker, pos_sub(point, position)) + walker->sole;
}

// They go at half its speed at least, and lose no more than half the girth to it in a step, so none is passed through.
static inline Convoy convoy_of(const Walker *walker, Vec velocity, float seconds) {
    float speed = vec_length(velocity);
    return (Convoy){velocity, speed * (speed - 0.5f * float_min(speed, walker->girth / seconds))};
}

static inline bool is_in_convoy(Vec velocity, Convoy convoy) {
    return vec_dot(velocity, convoy.velocity) > convoy.least;
}

// Zero for what is too short to have one.
static inline Vec direction_or_zero(Vec v) { return vec_dot(v, v) > 1e-12f ? vec_direction(v) : vec_splat(0); }

// A convex part of a collider that is near, or that was met.
typedef struct Brush {
    uint32_t collider, part;
    Pos point;
    Vec normal;     // Towards the walker.
    float distance; // The gap, which is negative in overlap; or how far a cast went.
} Brush;

static inline uint32_t brush_body(const Walker *walker, const Brush *brush) {
    return proxy_read(walker->world, brush->collider)->body;
}

enum { MOST_BRUSHES = 16 };

typedef struct Brushes {
    uint32_t count;
    Brush items[MOST_BRUSHES];
} Brushes;

// The nearest that are within that gap, in order of gap and then of key.
void walker_gather(const Walker *walker, Pos position, float reach, Brushes *brushes) PER_DIMENSION(walker_gather);

// Whether it meets anything along a unit direction. The brush's distance then leaves it its skin, and may be zero.
bool walker_cast(const Walker *walker, Pos position, Vec direction, float distance, Brush *brush)
    PER_DIMENSION(walker_cast);

// A ray that sees what the walker does. One that starts inside something gives a distance of zero.
bool walker_ray(const Walker *walker, Pos origin, Vec direction, float distance, Brush *brush)
    PER_DIMENSION(walker_ray);

bool walker_fits(const Walker *walker, Pos position) PER_DIMENSION(walker_fits);

// Of a body's point, held to the world's limit.
Vec point_velocity(const World *world, uint32_t body, Pos point) PER_DIMENSION(point_velocity);

// The nearest vector that goes into none of these planes.
Vec clip_to_planes(Vec wanted, const Vec *normals, uint32_t count) PER_DIMENSION(clip_to_planes);

static inline Ground no_ground(void) { return (Ground){.body_rotation = rot_to_attitude(ROT_IDENTITY)}; }

// What it would rest on within that distance down.
Ground walker_probe(const Walker *walker, Pos position, float distance) PER_DIMENSION(walker_probe);

// Whether what it is up against has a top to stand on, no more than a step above its sole.
bool is_riser(const Walker *walker, Pos position, const Brush *brush) PER_DIMENSION(is_riser);

// Whether the ground's collider is still there, and has not been teleported.
bool ground_stands(const World *world, const Ground *ground) PER_DIMENSION(ground_stands);

// What a conveyor adds to the velocity of ground that stands.
Vec ground_belt(const Walker *walker, const Ground *ground) PER_DIMENSION(ground_belt);

extern const FieldTable ground_fields PER_DIMENSION(ground_fields);
extern const FieldTable walker_fields PER_DIMENSION(walker_fields);

// A walk is cut into strides of at most half the girth, so that it takes each stair in turn.
static inline uint32_t count_strides(float length, float girth) {
    enum { MOST_STRIDES = 32 };
    return 1 + (uint32_t)float_min(length / (0.5f * girth), MOST_STRIDES - 1);
}

// A walker on its way.
typedef struct Trip {
    const Walker *walker;
    Movement told;
    Brushes met;     // The first of what it has run into.
    bool is_pressed; // Whether something that moves had a part in the penetration.
    float gone;      // So far, for the hits.
    Hit *hits;
    uint32_t capacity;
} Trip;

// Without clearing the brushes.
static inline void trip_begin(Trip *trip, const Walker *walker, Pos position) {
    trip->walker = walker;
    trip->told = (Movement){.position = position, .ground = no_ground()};
    trip->met.count = trip->capacity = 0;
    trip->is_pressed = false;
    trip->gone = 0;
}

void trip_note(Trip *trip, const Brush *brush) PER_DIMENSION(trip_note);

// Goes as far as it can in a straight line. It returns whether it met anything, and then the part that is left to go.
bool trip_advance(Trip *trip, Vec motion, Brush *brush, float *left) PER_DIMENSION(trip_advance);

// Gets out of overlap and back to its skin, as far as it can without going deeper into anything static.
void trip_recover(Trip *trip) PER_DIMENSION(trip_recover);
void trip_slide(Trip *trip, Vec motion) PER_DIMENSION(trip_slide);

// Follows ground that stands, from where that was when it was probed. A conveyor runs for that long.
void trip_carry(Trip *trip, const Ground *ground, float seconds) PER_DIMENSION(trip_carry);

// Is carried through the air at a level velocity, along with all that shares it.
void trip_drift(Trip *trip, Vec velocity, float seconds) PER_DIMENSION(trip_drift);

// `ground` is firm, or else NULL. It leaves the new ground in the trip; after a rise, only if `always_probes`.
void trip_walk(Trip *trip, const Ground *ground, Vec motion, bool always_probes) PER_DIMENSION(trip_walk);
