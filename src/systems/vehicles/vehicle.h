// A vehicle during one step, and the stages that it goes through. All of this is scratch.
//
// Impulses are running totals for one substep. They begin as the last step's forces, and end as the next one's.
#pragma once

#include "systems/vehicles/definition.h"
#include "world/systems/errand.h"

// Below this speed, in m/s, slip is measured as if at it.
#define CRAWL 1.0f
#define RADIANS_PER_RPM (PI / 30)

// Something that only turns: the engine, a wheel or a track.
typedef struct Shaft {
    float spin, inertia;
    float impulse; // The sum of all on it, which is its warm start.
} Shaft;

static inline void shaft_push(Shaft *shaft, float impulse) {
    shaft->spin += impulse / shaft->inertia;
    shaft->impulse += impulse;
}

// A wheel's shaft, or that of all a track's wheels. It rolls forward as it turns, against the chassis.
typedef struct Hub {
    Shaft shaft;
    float radius;
    float share;            // Of the gearbox's torque.
    float brake, handbrake; // The torques that are asked of them.
    float brake_limit, brake_impulse;
    float earlier_spin; // Before this substep.
    bool touches;
} Hub;

// Where a wheel meets the ground. Its vectors are in world axes.
typedef struct Footprint {
    uint32_t body, collider; // NONE if no ground is near.
    cn_material_id material;
    Pos point;
    Vec normal, forward, side, drift; // The last is a conveyor's.
    Vec arms[2];                      // From the chassis's mass centre and from the ground's.
    float compression;                // Negative if the wheel has yet to land.
    float cosine;                     // Between the normal and the strut.
    float friction, rolling_resistance;
    float reaction; // The part of the wheel's force that the ground feels.
} Footprint;

// Along a footprint's axes.
typedef struct Triple {
    float normal, forward, side;
} Triple;

typedef struct Wheel {
    const WheelDef *def;
    uint32_t row;
    float ahead, across; // Of the chassis's mass centre, forward and to the right.
    float stiffness, damping, bar;
    float peak_grip, peak_slip, peak_slip_angle;
    float steering;
    struct Wheel *twin; // The other of its axle, or NULL.
    Hub own_hub, *hub;  // The wheels of a track all have its first one's.

    Footprint start; // As the step begins.
    Mover ground;
    Vec forward, side, drift, arms[2]; // As far as the bodies have got, as is the next.
    float compression;
    float foreseen;     // The compression at the end of the substep.
    Triple give;        // The speeds that unit impulses make.
    float spring, stop; // The two impulses along the normal.
    float pull, sway;   // The tyre's: forward and to the right.
    float coupling;     // See driveline.c.
    float along, aside; // How fast it last went over the ground.
    float slip;         // Combined, and as a part of that at which it grips best.
} Wheel;

typedef struct Driveline {
    Shaft engine;
    float torque, clutch_capacity;
    float ratio;    // Of the engine's speed to the wheels'. Negative in reverse, and zero in neutral.
    float pedal;    // The throttle that the engine gets, from 0 to 1.
    bool is_driven; // Whether any wheel is.
    float engine_impulse, clutch_impulse;
    Hub *tracks[2]; // Left and right, or NULL.
    float track_gauge, track_difference, track_impulse;
} Driveline;

typedef struct Vehicle {
    const VehicleDef *def;
    uint32_t object, body;
    VehicleRow row; // A copy, which is written back when the step is solved.
    float mass, drag;
    Heading own, heading; // In the chassis's frame, and in the world's.
    Driveline driveline;
    Velocity thrust; // A force and a torque.
    float keel;      // Zero out of water.
    Vec flow;
    bool is_dynamic;
    bool is_placed;    // The game has given it its speed, so its wheels, gear and engine are made to match.
    bool ground_turns; // Under any wheel, about its normal.
    Mover chassis;
    float laden_mass; // With its load, as far as that is known.
    Velocity driven;  // The impulses of thrust and drag.
    float substep;
    uint32_t wheel_count;
    Wheel wheels[];
} Vehicle;

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is declared.
#define FOR_EACH_WHEEL(wheel, vehicle) \
    for (Wheel *wheel = (vehicle)->wheels; wheel < (vehicle)->wheels + (vehicle)->wheel_count; ++wheel)
// NOLINTEND(bugprone-macro-parentheses)

static inline bool wheel_has_ground(const Wheel *wheel) { return wheel->start.body != NONE; }
static inline bool wheel_owns_hub(const Wheel *wheel) { return wheel->hub == &wheel->own_hub; }

// The stages, in order.
void vehicle_assemble(Vehicle *vehicle, const World *world, uint32_t object) PER_DIMENSION(vehicle_assemble);
void vehicle_steer(Vehicle *vehicle, const World *world, float steering, float seconds) PER_DIMENSION(vehicle_steer);
void vehicle_find_ground(Vehicle *vehicle, World *world, float seconds) PER_DIMENSION(vehicle_find_ground);
void vehicle_catch_up(Vehicle *vehicle, const World *world) PER_DIMENSION(vehicle_catch_up);
void vehicle_work_pedals(Vehicle *vehicle, const VehicleInput *input, float seconds) PER_DIMENSION(vehicle_work_pedals);
void vehicle_find_water(Vehicle *vehicle, const World *world) PER_DIMENSION(vehicle_find_water);
void vehicle_solve(void *context, const Lap *lap) PER_DIMENSION(vehicle_solve);
void vehicle_report(Vehicle *vehicle, World *world, float seconds) PER_DIMENSION(vehicle_report);

// Parts of the solve. Each that loads turns forces into impulses, and applies them.
void wheel_load(Vehicle *vehicle, Wheel *wheel, const WheelRow *row, const Lap *lap) PER_DIMENSION(wheel_load);
void wheel_follow(Vehicle *vehicle, Wheel *wheel, const Lap *lap) PER_DIMENSION(wheel_follow);
void suspension_solve(Vehicle *vehicle, const Lap *lap) PER_DIMENSION(suspension_solve);
void driveline_load(Vehicle *vehicle) PER_DIMENSION(driveline_load);
void driveline_solve(Vehicle *vehicle) PER_DIMENSION(driveline_solve);
void tyres_solve(Vehicle *vehicle) PER_DIMENSION(tyres_solve);

static inline Vec point_velocity(const Motion *motion, Vec arm) {
    return vec_add(motion->velocity.linear, spin_cross(motion->velocity.angular, arm));
}

// Of the chassis over the ground's surface, at a wheel that has ground.
static inline Vec wheel_velocity(const Vehicle *vehicle, const Wheel *wheel) {
    return vec_sub(vec_sub(mover_velocity_at(&vehicle->chassis, wheel->arms[0]), wheel->drift),
                   mover_velocity_at(&wheel->ground, wheel->arms[1]));
}

static inline void wheel_push(const Vehicle *vehicle, const Wheel *wheel, Vec impulse) {
    mover_push_at(&vehicle->chassis, wheel->arms[0], impulse);
    if (wheel->ground.velocity)
        mover_push_at(&wheel->ground, wheel->arms[1], vec_negate(impulse));
}

// Sets where a wheel is drawn, from the rest of its state.
void wheel_pose(const VehicleDef *def, const Heading *own, uint32_t number, WheelState *state)
    PER_DIMENSION(wheel_pose);

// Forward, over what its wheels stand on.
float vehicle_speed(Vehicle *vehicle, const World *world) PER_DIMENSION(vehicle_speed);

uint32_t gear_count(const VehicleDef *def) PER_DIMENSION(gear_count);

// Zeroes the speeds of one that has fallen asleep.
void vehicle_rest(World *world, uint32_t object) PER_DIMENSION(vehicle_rest);
void vehicle_draw(const World *world, uint32_t object, struct Pen *pen) PER_DIMENSION(vehicle_draw);

// See Kind.
float vehicle_reach(const World *world, uint32_t object, float seconds) PER_DIMENSION(vehicle_reach);
