// A linkage: the geometry of one joint in each lane, all of one family, and the rows that it comes to.
#pragma once

#include "world/joints/joint.h"
#include "world/kernels/jacobian.h"
#include "world/solver/workbench.h"

// Its speed is direction . (vb - va) + arm_b . wb - arm_a . wa. A pure turn has only `arm_b`, which serves for both.
typedef struct JointRow {
    WSpin arm_b;
    WFloat position;
    WVec direction;
    WSpin arm_a;
} JointRow;

typedef struct WMount {
    WVec anchor_a, anchor_b;
} WMount;

typedef struct WFrames {
    WRot a, b;
} WFrames;

typedef struct WAim {
    WRot target;
    WSpin drive;
    WFloat inverse_swing[2], twist_middle, limited;
} WAim;

typedef struct Ball {
    WAim aim;
    // For the twist and the cone: the angle, and how much of its row's travel a radian of it takes.
    WFloat readings[2], scales[2];
} Ball;

typedef struct Track {
    const Path *paths[LANES];
    WFloat distance; // Within the lap.
    WVec station;    // From a's anchor to the path.
} Track;

// The two vectors are a pulley's way from each wheel to its body's first mass centre. A gear has its bearing in the
// first, and a rack its direction.
typedef struct Coupling {
    _Alignas(16) Vec first;
    Vec second;
    float ratio;
} Coupling;

typedef struct WCoupling {
    WVec first, second;
    WFloat ratio;
} WCoupling;

typedef struct Linkage {
    WMount mount;          // From the mass centres.
    WVec apart;            // From a's mass centre to b's, as the step began.
    WVec lever_a, lever_b; // To where the linear rows act.
    WVec gap;              // From a's anchor to b's.

    // A pin needs no more: its rows are the world's axes.
    JointRow rows[AXES];
    WFrames frames;
    WFloat origin;              // What the turns of earlier steps add to the row that counts them.
    WFloat angles[2], turns[2]; // The turns are this step's.
    WVec direction_a;           // Where there is one row, a's direction in it: a pulley's is not b's.
    union {
        WSpin shafts[2]; // What an axial joint's two frames twist about.
        Ball ball;
        Track track;
        WCoupling coupling;
    };
} Linkage;

// How many rows a family has, and how many of those come before the pure turns. It is a constant wherever it is used.
typedef struct RowShape {
    uint32_t count, full;
} RowShape;

ALWAYS_INLINE RowShape shape_of(Family family) {
    return family == FAMILY_PIN    ? (RowShape){DIMENSION, DIMENSION}
           : family == FAMILY_PATH ? (RowShape){AXES, AXES}
           : family < FAMILY_PATH  ? (RowShape){AXES, DIMENSION}
                                   : (RowShape){1, 1};
}

// Calls a function with the family's shape after its other arguments, compiled for each shape.
#define IN_SHAPE(family, function, ...)                                        \
    ((family) == FAMILY_PIN    ? function(__VA_ARGS__, shape_of(FAMILY_PIN))   \
     : (family) < FAMILY_PATH  ? function(__VA_ARGS__, shape_of(FAMILY_AXIAL)) \
     : (family) == FAMILY_PATH ? function(__VA_ARGS__, shape_of(FAMILY_PATH))  \
                               : function(__VA_ARGS__, shape_of(FAMILY_LINE)))

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is declared.
#define EACH_ROW(row, shape) \
    UNROLLED(6)              \
    for (uint32_t row = 0; row < (shape).count; ++row)
// NOLINTEND(bugprone-macro-parentheses)

// A pin's rows are all locked and need no storing, and asking lets the compiler drop the rest.
ALWAYS_INLINE bool is_pin(RowShape shape) { return shape.count == DIMENSION; }

ALWAYS_INLINE WFloat joint_row_position(const Linkage *linkage, uint32_t index, RowShape shape) {
    return is_pin(shape) ? wvec_axis(linkage->gap, index) : linkage->rows[index].position;
}

// How much the mean velocity of a lever's end over a substep differs from the one that it starts with, times `scale`:
// the second and third terms of the series for its turn. The divisor stands for the rest, and errs on the side that
// loses energy.
ALWAYS_INLINE WVec arc_of(WSpin spin, WVec lever, WFloat scale, float substep) {
    WVec velocity = wspin_cross(spin, lever);
    WFloat square = wspin_dot(spin, spin) * substep;
    return wvec_scale(wvec_sub_scaled(wspin_cross(spin, velocity), velocity, square * (1.f / 3)),
                      scale * substep / (2.0f + (0.25f * substep) * square));
}

ALWAYS_INLINE WVec anchor_velocity(WVelocity body, WVec lever) {
    return wvec_add(body.linear, wspin_cross(body.angular, lever));
}

ALWAYS_INLINE WFloat joint_row_speed(const Linkage *linkage, uint32_t index, const Movers *movers, RowShape shape) {
    if (is_pin(shape))
        return wvec_axis(anchor_velocity(movers->b, linkage->lever_b), index) -
               wvec_axis(anchor_velocity(movers->a, linkage->lever_a), index);
    const JointRow *row = &linkage->rows[index];
    if (index >= shape.full)
        return wspin_dot(row->arm_b, wspin_sub(movers->b.angular, movers->a.angular));
    WFloat linear = shape.count == 1
                        ? wvec_dot(row->direction, movers->b.linear) - wvec_dot(linkage->direction_a, movers->a.linear)
                        : wvec_dot(row->direction, wvec_sub(movers->b.linear, movers->a.linear));
    return linear + (wspin_dot(row->arm_b, movers->b.angular) - wspin_dot(row->arm_a, movers->a.angular));
}

static inline Coupling coupling_of(const World *world, const Strain *strain) {
    const Joint *joint = joint_read(world, strain->id);
    const JointDef *def = &joint->settings;
    Coupling coupling = {joint->datum.bearing, vec_splat(0), def->ratio};
    if (def->type == CN_JOINT_RACK)
        coupling.first = rot_unapply(rig_axes(def, 0), vec_direction(def->second_axis));
    for (int side = 0; side < 2 && def->type == CN_JOINT_PULLEY; ++side) {
        const Motion *motion = end_motion(world, strain->bodies[side]);
        Pos origin = strain->bodies[side] == NONE ? rig_read(world, strain->id)->place : motion->position;
        *(side ? &coupling.second : &coupling.first) =
            vec_add(pos_sub(origin, side ? def->pulley_b : def->pulley_a), motion->pose.arm);
    }
    return coupling;
}

// The sum is in doubles, where a gear's two counts cancel without loss.
static inline float origin_of(const World *world, const Strain *strain, Family family) {
    if (family == FAMILY_AXIAL)
        return (float)(WHOLE_TURN * strain->turns[0]);
    if (family == FAMILY_PATH)
        return (float)(path_length(joint_path(world, strain->id)) * strain->turns[0]);
    const Joint *joint = joint_read(world, strain->id);
    double ratio = joint->settings.ratio;
    double turns = family == FAMILY_GEAR ? strain->turns[0] + ratio * strain->turns[1] : ratio * strain->turns[0];
    return (float)(WHOLE_TURN * turns - joint->datum.phase);
}

ALWAYS_INLINE bool counts_turns(Family family) {
    return family == FAMILY_AXIAL || family == FAMILY_PATH || family >= FAMILY_GEAR;
}

ALWAYS_INLINE void find_rigs(const World *world, void *const strains[LANES], void *rigs[LANES]) {
    EACH_LANE(lane) { rigs[lane] = (Rig *)world->rigs.rows + ((const Strain *)strains[lane])->id; }
}

ALWAYS_INLINE void load_mount(Linkage *linkage, void *const strains[LANES], void *const rigs[LANES],
                              void *const seats_a[LANES], void *const seats_b[LANES]) {
    void *gaps[LANES];
    FloatRow apart[LANES];
    EACH_LANE(lane) {
        const uint32_t *bodies = ((const Strain *)strains[lane])->bodies;
        const Pos *place = &((const Rig *)rigs[lane])->place;
        apart[lane] = pos_sub_row(bodies[1] == NONE ? place : &((const Seat *)seats_b[lane])->position,
                                  bodies[0] == NONE ? place : &((const Seat *)seats_a[lane])->position);
        gaps[lane] = &apart[lane];
    }
    WVec centre_a, centre_b;
    WMount mount;
    W_GATHER(centre_a, seats_a, offsetof(Seat, centre));
    W_GATHER(centre_b, seats_b, offsetof(Seat, centre));
    W_GATHER(linkage->apart, gaps, 0);
    W_GATHER(mount, rigs, offsetof(Rig, mount));
    linkage->mount = (WMount){wvec_sub(mount.anchor_a, centre_a), wvec_sub(mount.anchor_b, centre_b)};
}

// Loads what holds for a step.
ALWAYS_INLINE void linkage_load(Linkage *linkage, const World *world, void *const strains[LANES],
                                void *const seats_a[LANES], void *const seats_b[LANES], Family family) {
    void *rigs[LANES];
    find_rigs(world, strains, rigs);
    load_mount(linkage, strains, rigs, seats_a, seats_b);
    if (family == FAMILY_PIN || family == FAMILY_LINE)
        return;
    W_GATHER(linkage->frames, rigs, offsetof(Rig, frames));
    if (family == FAMILY_BALL)
        W_GATHER(linkage->ball.aim, rigs, offsetof(Rig, aim));
    if (family >= FAMILY_PULLEY) {
        Coupling couplings[LANES];
        void *rows[LANES];
        for (uint32_t lane = 0; lane < LANES; ++lane) {
            couplings[lane] = coupling_of(world, strains[lane]);
            rows[lane] = &couplings[lane];
        }
        W_GATHER(linkage->coupling, rows, 0);
    }
    if (!counts_turns(family))
        return;
    float origins[LANES], angles[2][LANES];
    for (uint32_t lane = 0; lane < LANES; ++lane) {
        const Strain *strain = strains[lane];
        origins[lane] = origin_of(world, strain, family);
        angles[0][lane] = strain->carry.angles[0];
        angles[1][lane] = strain->carry.angles[1];
        if (family == FAMILY_PATH)
            linkage->track.paths[lane] = joint_path(world, strain->id);
    }
    linkage->origin = w_load(origins);
    linkage->angles[0] = w_load(angles[0]);
    linkage->angles[1] = w_load(angles[1]);
    linkage->turns[0] = linkage->turns[1] = w_zero();
}
