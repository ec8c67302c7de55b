// A joint block: one joint of one family in each lane, in the form that the solver's passes read. It lasts for one
// step.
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

typedef struct WCarry {
    WFloat forces[AXES], unrest[2], angles[2], need;
} WCarry;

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
    WSpin spins[2], leads[2]; // Of a and b. The spins are those that the last substep left.
    WFloat unrest[2];
    WFloat impulses[AXES], sums[AXES]; // Of this substep, and of those before it.
    WFloat matrix[MATRIX_ENTRIES];
    Linkage linkage;
    Movers applied;  // What the impulses do to the bodies' velocities.
    WVelocity total; // What the sums come to on b, about its anchor.
    WRoles roles;
    Driver drivers[AXES];
} JointBlock;

// Large nets are bound by memory, so a pin's block stops short and leaves the rest to be worked out.
#define PIN_BLOCK_BYTES offsetof(JointBlock, linkage.rows)

// It is symmetric.
ALWAYS_INLINE uint32_t entry_index(uint32_t i, uint32_t k) {
    return i >= k ? i * (i + 1) / 2 + k : k * (k + 1) / 2 + i;
}
#define ENTRY(matrix, i, k) ((matrix)[entry_index(i, k)])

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

// What an impulse in each row comes to on each body, about its mass centre; a gets the opposite of its own.
ALWAYS_INLINE Movers gather_impulses(const Linkage *linkage, const WFloat *impulses, RowShape shape) {
    const JointRow *rows = linkage->rows;
    WVec linear;
    if (is_pin(shape)) {
        memcpy(&linear, impulses, sizeof linear);
        return (Movers){{linear, wvec_cross(linkage->lever_a, linear)}, {linear, wvec_cross(linkage->lever_b, linear)}};
    }
    linear = wvec_scale(rows->direction, impulses[0]);
    WSpin on_a = wspin_scale(rows->arm_a, impulses[0]), on_b = wspin_scale(rows->arm_b, impulses[0]);
    EACH_ROW(i, shape) {
        if (i == 0)
            continue;
        if (i < shape.full)
            linear = wvec_add_scaled(linear, rows[i].direction, impulses[i]);
        on_a = wspin_add_scaled(on_a, i < shape.full ? rows[i].arm_a : rows[i].arm_b, impulses[i]);
        on_b = wspin_add_scaled(on_b, rows[i].arm_b, impulses[i]);
    }
    return (Movers){{shape.count == 1 ? wvec_scale(linkage->direction_a, impulses[0]) : linear, on_a}, {linear, on_b}};
}

// The same as changes of velocity. Here too, a's is negated.
ALWAYS_INLINE Movers respond_to(const JointBlock *block, Movers on) {
    return (Movers){
        {wvec_mul(block->a.inverse_mass, on.a.linear), winertia_apply(block->a.inverse_inertia, on.a.angular)},
        {wvec_mul(block->b.inverse_mass, on.b.linear), winertia_apply(block->b.inverse_inertia, on.b.angular)}};
}

ALWAYS_INLINE Movers respond(const JointBlock *block, const WFloat *impulses, RowShape shape) {
    return respond_to(block, gather_impulses(&block->linkage, impulses, shape));
}

ALWAYS_INLINE Movers kick(Movers movers, Movers response) {
    return (Movers){wvelocity_sub(movers.a, response.a), wvelocity_add(movers.b, response.b)};
}

ALWAYS_INLINE Movers take_back(Movers movers, Movers response) {
    return (Movers){wvelocity_add(movers.a, response.a), wvelocity_sub(movers.b, response.b)};
}

// The response to the block's impulses, as it was last noted.
ALWAYS_INLINE Movers applied(const JointBlock *block, RowShape shape) {
    return is_pin(shape) ? respond(block, block->impulses, shape) : block->applied;
}

ALWAYS_INLINE Movers note_applied(JointBlock *block, Movers response, RowShape shape) {
    if (!is_pin(shape))
        block->applied = response;
    return response;
}

void store_joints(const Pass *pass, const JointBlock *block, uint32_t first) PER_PATH(store_joints);

// Defines a RangeTask that calls `kernel(pass, block, first, shape)` for each block, compiled for each shape.
#define JOINT_TASK(name, kernel)                                                               \
    void name(const void *context, uint32_t first, uint32_t end, uint32_t worker) {            \
        (void)worker;                                                                          \
        const Pass pass = *(const Pass *)context;                                              \
        for (; first < end; first += LANES) {                                                  \
            JointBlock *block = (JointBlock *)((char *)pass.blocks + first * pass.lane_bytes); \
            IN_SHAPE(pass.family, kernel, &pass, block, first);                                \
        }                                                                                      \
    }
