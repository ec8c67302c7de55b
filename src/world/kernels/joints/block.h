// A joint block: one joint of one family in each lane, in the form that the solver's passes read. It lasts for one
// step.
//
// With J a joint's rows and M its bodies' masses, K = J M^-1 J^T is swept on the locked rows (Goodnight, "A Tutorial on
// the SWEEP Operator"). That solves those rows together and exactly, and leaves for each driven row the response that
// it has with them holding. So a motor on a long lever feels the whole moment about the hinge.
#pragma once

#include "world/kernels/joints/linkage.h"
#include "world/kernels/movers.h"
#include "world/kernels/path.h"

typedef struct WLaw {
    WFloat low, high;
    WFloat stiffness, damping, omega, damping_ratio, rest;
    WFloat motor_stiffness, motor_damping, target, velocity, leeway, cap;
    WFloat servo;
} WLaw;

typedef struct WRoles {
    WFloat of[AXES];
    WFloat max_force, max_torque, coupled;
} WRoles;

// Over a substep, a spring or a position motor gives an impulse of pull - gain * the speed that the row ends with.
typedef struct Effort {
    WFloat pull, gain;
} Effort;

typedef struct Driver {
    WFloat below, above; // The room to each limit.
    WFloat mass;
    Effort spring, motor;
    WFloat leeway;
    WLaw law;
} Driver;

enum { MATRIX_ENTRIES = AXES * (AXES + 1) / 2 };

typedef struct JointBlock {
    uint32_t bodies_b[LANES], bodies_a[LANES]; // In bytes, into the workbench's arrays of Velocity.
    uint32_t locked, driven, powered;          // The Rig's bits, of any lane.
    WResponse a, b;
    Movers applied;  // What the joint has added to the bodies' velocities in this substep.
    WSpin first_spins[2];
    WVelocity total; // The step's impulse on b so far, about its anchor.
    WFloat impulses[AXES], sums[AXES];
    WFloat matrix[MATRIX_ENTRIES];
    Linkage linkage;
    WRoles roles;
    Driver drivers[AXES];
} JointBlock;

// It is symmetric.
#define ENTRY(matrix, i, k) ((matrix)[(i) >= (k) ? (i) * ((i) + 1) / 2 + (k) : (k) * ((k) + 1) / 2 + (i)])

// A pin's rows are all locked, and saying so here lets the compiler drop the rest.
ALWAYS_INLINE bool is_pin(RowShape shape) { return shape.count == DIMENSION; }
ALWAYS_INLINE bool any_drives(const JointBlock *block, uint32_t row, RowShape shape) {
    return !is_pin(shape) && (block->driven >> row & 1);
}
ALWAYS_INLINE WMask locked_lanes(const JointBlock *block, uint32_t row) {
    return w_less(w_splat(ROLE_DRIVEN), block->roles.of[row]);
}
ALWAYS_INLINE WFloat if_locked(const JointBlock *block, uint32_t row, RowShape shape, WFloat yes, WFloat no) {
    return is_pin(shape) ? yes : w_select(locked_lanes(block, row), yes, no);
}

ALWAYS_INLINE void find_strains(void *rows[LANES], const Pass *pass, uint32_t first) {
    Strain *awake = (Strain *)pass->bench->solver->world->strains.awake.rows;
    EACH_LANE(lane) { rows[lane] = awake + pass->entries[row_in_lane(first, lane, pass->count)].slot; }
}

ALWAYS_INLINE WPlacement read_placements(const Workbench *bench, const uint32_t *offsets) {
    void *rows[LANES];
    WPlacement placement;
    EACH_LANE(lane) { rows[lane] = bench->placements + offsets[lane] / sizeof(Velocity); }
    W_GATHER(placement, rows, 0);
    return placement;
}

// The change of the bodies' velocities from an impulse in each row. It counts towards the step's totals if `counted`.
ALWAYS_INLINE Movers respond(JointBlock *block, const WFloat *impulses, bool counted, RowShape shape) {
    const Linkage *linkage = &block->linkage;
    const JointRow *rows = linkage->rows;
    WVec linear = wvec_scale(rows->direction, impulses[0]);
    WSpin on_a = wspin_scale(rows->arm_a, impulses[0]), on_b = wspin_scale(rows->arm_b, impulses[0]);
    EACH_ROW(i, shape) {
        if (counted)
            block->sums[i] += impulses[i];
        if (i == 0)
            continue;
        if (i < shape.full)
            linear = wvec_add_scaled(linear, rows[i].direction, impulses[i]);
        on_a = wspin_add_scaled(on_a, i < shape.full ? rows[i].arm_a : rows[i].arm_b, impulses[i]);
        on_b = wspin_add_scaled(on_b, rows[i].arm_b, impulses[i]);
    }
    if (counted)
        block->total =
            wvelocity_add(block->total, (WVelocity){linear, wspin_sub(on_b, wvec_cross(linkage->lever_b, linear))});
    WVec linear_a = shape.count == 1 ? wvec_scale(linkage->direction_a, impulses[0]) : linear;
    return (Movers){{wvec_scale(wvec_mul(block->a.inverse_mass, linear_a), w_splat(-1)),
                     wspin_scale(winertia_apply(block->a.inverse_inertia, on_a), w_splat(-1))},
                    {wvec_mul(block->b.inverse_mass, linear), winertia_apply(block->b.inverse_inertia, on_b)}};
}

// Poses a block at its bodies' present placements, and works out its matrix and its room to move. The bodies have moved
// at about those velocities for that long since the last time.
void pose_block(JointBlock *block, const WPlacement *a, const WPlacement *b, const Movers *movers, float seconds,
                Family family) PER_PATH(pose_block);

void store_joints(const Pass *pass, const JointBlock *block, uint32_t first) PER_PATH(store_joints);

// Defines a RangeTask that calls `kernel(pass, block, first, shape)` for each block, compiled for each shape.
#define JOINT_TASK(name, kernel)                                                    \
    void name(const void *context, uint32_t first, uint32_t end, uint32_t worker) { \
        (void)worker;                                                               \
        const Pass pass = *(const Pass *)context;                                   \
        for (; first < end; first += LANES) {                                       \
            JointBlock *block = (JointBlock *)pass.blocks + first / LANES;          \
            if (pass.family == FAMILY_PIN)                                          \
                kernel(&pass, block, first, shape_of(FAMILY_PIN));                  \
            else if (pass.family < FAMILY_PATH)                                     \
                kernel(&pass, block, first, shape_of(FAMILY_AXIAL));                \
            else if (pass.family == FAMILY_PATH)                                    \
                kernel(&pass, block, first, shape_of(FAMILY_PATH));                 \
            else                                                                    \
                kernel(&pass, block, first, shape_of(FAMILY_LINE));                 \
        }                                                                           \
    }
