// A block: one contact in each lane, in the form that the solver's passes read. It lasts for one step.
#pragma once

#include "world/kernels/movers.h"
#include "world/kernels/path.h"
#include "world/kernels/rolling.h"

#include WORLD_FILE(kernels, friction.h)

// One visit leaves the points of a contact at odds after an impact, which would set a flat landing spinning. Lanes are
// visited again while a round changes their points' speeds by more than this in all, in metres a second at a pace of
// one.
#define UNSETTLED_SPEED 0.1f

// Far enough that a lane's missing point is never the deepest, and near enough that sums with it stay finite.
#define ABSENT 1e12f

// A lane that lacks the point has zero mass and impulse, so solving it changes nothing.
typedef struct Point {
    WFloat impulse, mass;
    WFloat separation; // When the step began.
    WFloat allowance;  // The speed at which the relax pass lets it close; negative to make it bounce.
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
    WFloat pace;            // The lesser of the two bodies'.
    WFloat coefficient;     // Of friction.
    InverseMasses masses;
    Friction friction;
    WFloat toll; // The normal impulses of the substeps so far.
    WMask lands; // The lanes that bore nothing, and have come across a gap in this substep.
    Point points[MAX_POINTS];
} Block;

// What only a block that bounces, rolls or conveys has. These come after all of a group's blocks, so that a pass over
// plain contacts does not bring them into the cache.
typedef struct Annex {
    WFloat restitution;
    WFloat fall;   // The closing speed that forces add in a substep.
    WMask bounced; // In this step.
    Rolling rolling;
    WVec drift; // How b's surface moves over a's while the two stand still.
} Annex;

ALWAYS_INLINE Annex *annex_of(const Pass *pass, const Block *block) {
    Block *blocks = pass->blocks;
    return (Annex *)(blocks + (pass->count + LANES - 1) / LANES) + (block - blocks);
}

// What is known of a block when its kernel is compiled.
typedef struct Form {
    uint32_t point_count;
    bool fixed;
    bool plain; // No lane bounces, rolls or conveys.
} Form;

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is declared.
#define EACH_POINT(i, form)                   \
    UNROLLED(4)                               \
    for (uint32_t i = 0; i < MAX_POINTS; ++i) \
        if (i < (form).point_count)
// NOLINTEND(bugprone-macro-parentheses)

// Hides that a block was read before. Otherwise the compiler copies much of it to the stack, for paths seldom taken.
ALWAYS_INLINE Block *read_afresh(Block *block) {
    __asm__ volatile("" : "+r"(block));
    return block;
}

ALWAYS_INLINE bool is_bouncy(const Block *block, Form form) { return !form.plain && block->bouncy; }

ALWAYS_INLINE bool has_flag(const Block *block, Form form, uint8_t flag) {
    return !form.plain && (block->flags & flag);
}

ALWAYS_INLINE WFloat scale_of_block(const Block *block) { return block->pace * block->pace; }

typedef struct WLoad {
    WFloat normal[MAX_POINTS];
    WGrip grip;
} WLoad;

ALWAYS_INLINE void find_contacts(void *rows[LANES], const Pass *pass, uint32_t first) {
    Contact *awake = (Contact *)pass->bench->solver->world->contacts.awake.rows;
    EACH_LANE(lane) { rows[lane] = awake + pass->entries[row_in_lane(first, lane, pass->count)].slot; }
}

// A colour's contacts lie all over their table, so the next block's are fetched while this one is worked on.
ALWAYS_INLINE void prefetch_contacts(const Pass *pass, uint32_t first, size_t offset, size_t size) {
    const Contact *awake = (const Contact *)pass->bench->solver->world->contacts.awake.rows;
    if (pass->bench->solver->step->prefetches && first + LANES <= pass->count)
        EACH_LANE(lane) { prefetch((const char *)(awake + pass->entries[first + lane].slot) + offset, size); }
}

ALWAYS_INLINE Movers read_movers(const Block *block, Velocity *array, bool fixed) {
    return read_both(block->bodies_a, block->bodies_b, array, fixed);
}

ALWAYS_INLINE void write_movers(const Block *block, Velocity *array, const Movers *movers, bool fixed) {
    write_both(block->bodies_a, block->bodies_b, array, movers, fixed);
}

// Applies a part of the block's accumulated impulses to an array of velocities.
ALWAYS_INLINE void apply_impulses(const Pass *pass, const Block *block, Velocity *array, WFloat part, Form form) {
    Movers movers = read_movers(block, array, form.fixed);
    WFloat total = w_zero();
    EACH_POINT(i, form) {
        row_apply(&block->points[i].row, &movers, block->points[i].impulse * part, form.fixed);
        total += block->points[i].impulse;
    }
    linear_apply(&block->masses, &movers, wvec_scale(block->normal, total * part), form.fixed);
    friction_apply(&block->friction, &block->masses, block->normal, part, &movers, form.fixed);
    if (has_flag(block, form, CONTACT_ROLLS)) {
        const Rolling *rolling = &annex_of(pass, block)->rolling;
        rolling_apply(rolling, wspin_scale(rolling->impulse, part), &movers, form.fixed);
    }
    write_movers(block, array, &movers, form.fixed);
}

// Calls `kernel(pass, block, form)`, which is compiled for plain blocks of each size, and once more for all the others.
#define IN_FORM(kernel, pass, block, fixed)                                                                            \
    ((block)->bouncy | (block)->flags               ? AS_FORM(kernel, pass, block, (block)->point_count, fixed, false) \
     : (block)->point_count == MAX_POINTS           ? AS_FORM(kernel, pass, block, MAX_POINTS, fixed, true)            \
     : (block)->point_count == 1 || MAX_POINTS == 2 ? AS_FORM(kernel, pass, block, 1, fixed, true)                     \
     : (block)->point_count == 2                    ? AS_FORM(kernel, pass, block, 2, fixed, true)                     \
                                                    : AS_FORM(kernel, pass, block, 3, fixed, true))
#define AS_FORM(kernel, pass, block, ...) kernel(pass, read_afresh(block), (Form){__VA_ARGS__})

// A long group does not stay in the cache from pass to pass, and the gaps that missing points leave keep the processor
// from fetching ahead by itself.
ALWAYS_INLINE void prefetch_block(const Pass *pass, const Block *block, uint32_t first) {
    enum { LONG_GROUP = 512 };
    if (pass->count < LONG_GROUP || first + LANES >= pass->count)
        return;
    prefetch(block + 1, offsetof(Block, masses));
    prefetch(block[1].points, sizeof(Point) / 2);
}

// Defines a RangeTask that calls `kernel(pass, block, first, fixed)` for each block, compiled for each value of
// `fixed`.
#define BLOCK_TASK(name, kernel)                                                    \
    void name(const void *context, uint32_t first, uint32_t end, uint32_t worker) { \
        (void)worker;                                                               \
        const Pass *pass = context;                                                 \
        Block *block = (Block *)pass->blocks + first / LANES;                       \
        if (pass->fixed)                                                            \
            for (; first < end; first += LANES)                                     \
                kernel(pass, block++, first, true);                                 \
        else                                                                        \
            for (; first < end; first += LANES)                                     \
                kernel(pass, block++, first, false);                                \
    }
