// A block: one contact in each lane, in the form that the solver's passes read. It lasts for one step.
#pragma once

#include "world/kernels/movers.h"
#include "world/kernels/path.h"
#include "world/kernels/rolling.h"

#include WORLD_FILE(kernels, friction.h)

// One visit leaves the points of a contact at odds after an impact, which would set a flat landing spinning. Lanes are
// visited again while a round changes their points' speeds by more than this in all, in metres a second.
#define UNSETTLED_SPEED 0.1f

// Far enough that a lane's missing point is never the deepest, and near enough that sums with it stay finite.
#define ABSENT 1e12f

// A lane that lacks the point has zero mass and impulse, so solving it changes nothing.
typedef struct Point {
    WFloat impulse, mass;
    WFloat separation; // When the step began.
    WFloat allowance;  // The speed at which the relax pass lets it close; negative to make it bounce.
    WFloat spread;     // Its distance from the centre of friction.
    Row row;
} Point;

typedef struct Block {
    uint32_t bodies_b[LANES], bodies_a[LANES]; // In bytes, into the workbench's arrays of Velocity.
    uint32_t point_count;                      // The most that any lane has.
    bool bouncy;                               // Whether any lane has restitution.
    uint8_t flags;                             // CONTACT_ROLLS and CONTACT_CONVEYS, if any lane has them.
    uint8_t touching, staying;                 // A bit for each lane whose contact has that flag.
    WVec normal;
    WFloat linear_response;
    WFloat settled_impulse; // UNSETTLED_SPEED as an impulse; out of reach in a lane with one point.
    WFloat coefficient;     // Of friction.
    InverseMasses masses;
    Friction friction;
    WFloat toll; // The normal impulses of the substeps so far.
    WMask lands; // The lanes that bore nothing, and have come across a gap in this substep.
    Point points[MAX_POINTS];
    WFloat restitution;
    WFloat fall;   // The closing speed that forces add in a substep.
    WMask bounced; // In this step.
    Rolling rolling;
    WVec drift; // How b's surface moves over a's while the two stand still.
} Block;

typedef struct WLoad {
    WFloat normal[MAX_POINTS];
    WGrip grip;
} WLoad;

ALWAYS_INLINE void find_contacts(void *rows[LANES], const Pass *pass, uint32_t first) {
    Contact *awake = (Contact *)pass->bench->solver->world->contacts.awake.rows;
    EACH_LANE(lane) { rows[lane] = awake + pass->entries[row_in_lane(first, lane, pass->count)].slot; }
}

ALWAYS_INLINE Movers read_movers(const Block *block, Velocity *array, bool fixed) {
    return read_both(block->bodies_a, block->bodies_b, array, fixed);
}

ALWAYS_INLINE void write_movers(const Block *block, Velocity *array, const Movers *movers, bool fixed) {
    write_both(block->bodies_a, block->bodies_b, array, movers, fixed);
}

// Applies a part of the block's accumulated impulses to an array of velocities.
ALWAYS_INLINE void apply_impulses(const Block *block, Velocity *array, WFloat part, bool fixed) {
    Movers movers = read_movers(block, array, fixed);
    WFloat total = w_zero();
    for (const Point *point = block->points; point < block->points + block->point_count; ++point) {
        row_apply(&point->row, &movers, point->impulse * part, fixed);
        total += point->impulse;
    }
    linear_apply(&block->masses, &movers, wvec_scale(block->normal, total * part), fixed);
    friction_apply(&block->friction, &block->masses, block->normal, part, &movers, fixed);
    if (block->flags & CONTACT_ROLLS)
        rolling_apply(&block->rolling, wspin_scale(block->rolling.impulse, part), &movers, fixed);
    write_movers(block, array, &movers, fixed);
}

// Defines a RangeTask that calls `kernel(pass, block, first, fixed)` for each block, compiled for each value of
// `fixed`.
#define BLOCK_TASK(name, kernel)                                                    \
    void name(const void *context, uint32_t first, uint32_t end, uint32_t worker) { \
        (void)worker;                                                               \
        const Pass pass = *(const Pass *)context;                                   \
        Block *block = (Block *)pass.blocks + first / LANES;                        \
        if (pass.fixed)                                                             \
            for (; first < end; first += LANES)                                     \
                kernel(&pass, block++, first, true);                                \
        else                                                                        \
            for (; first < end; first += LANES)                                     \
                kernel(&pass, block++, first, false);                               \
    }
