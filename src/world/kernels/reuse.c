// The test of whether a pair may keep what it found when it last collided.
#include "world/kernels/path.h"
#include "world/kernels/rows.h"

typedef struct WReuse {
    WRot rotation;
    WVec offset;
    WFloat tolerance, reach;
} WReuse;

typedef struct PairRows {
    void *pairs[LANES], *motions_a[LANES], *motions_b[LANES];
} PairRows;

// No point of collider b has moved against a by more than its centre has, plus its reach times the chord of its turn.
// The coming step's motion counts too, so that a contact is there before it is needed.
ALWAYS_INLINE WMask is_stale(void *const pairs[LANES], void *const motions_a[LANES], void *const motions_b[LANES],
                             float seconds) {
    WReuse reuse;
    WFrame a, b;
    WVelocity velocity_a, velocity_b;
    W_GATHER(a, motions_a, offsetof(Motion, pose));
    W_GATHER(b, motions_b, offsetof(Motion, pose));
    WVec apart = wvec_add(origins_apart(motions_a, offsetof(Motion, position), motions_b, offsetof(Motion, position)),
                          wvec_sub(b.arm, a.arm));
    W_GATHER(reuse, pairs, offsetof(Pair, reuse));
    WFloat moved = wvec_length(wvec_sub(wrot_unapply(a.rotation, apart), reuse.offset)) +
                   wrot_chord(wrot_mul(a.rotation, reuse.rotation), b.rotation) * reuse.reach;

    W_GATHER(velocity_a, motions_a, offsetof(Motion, velocity));
    W_GATHER(velocity_b, motions_b, offsetof(Motion, velocity));
    WVec carried = wvec_add(velocity_a.linear, wspin_cross(velocity_a.angular, apart));
    WFloat speed = wvec_length(wvec_sub(velocity_b.linear, carried)) +
                   wspin_length(wspin_sub(velocity_b.angular, velocity_a.angular)) * reuse.reach;
    return ~w_less(moved + speed * seconds, reuse.tolerance);
}

ALWAYS_INLINE void find_pair_rows(const World *world, uint32_t first, uint32_t end, PairRows *rows) {
    Pair *pairs = (Pair *)world->pairs.awake.rows + first;
    const uint32_t last = end - first - 1;
    EACH_LANE(lane) {
        Pair *pair = pairs + uint_min(lane, last);
        rows->pairs[lane] = pair;
        rows->motions_a[lane] = motion_row(world, pair->body_a);
        rows->motions_b[lane] = motion_row(world, pair->body_b);
    }
}

// Starts to fetch a block's bodies, and the pairs that come some blocks later.
ALWAYS_INLINE void prefetch_rows(const World *world, uint32_t first, const PairRows *rows) {
    if (first + 3 * LANES <= world->pairs.awake.count)
        prefetch((const Pair *)world->pairs.awake.rows + first + 2 * LANES, LANES * sizeof(Pair));
    EACH_LANE(lane) {
        prefetch(rows->motions_a[lane], offsetof(Motion, drive));
        prefetch(rows->motions_b[lane], offsetof(Motion, drive));
    }
}

ALWAYS_INLINE uint32_t *list_stale(const PairRows *rows, float seconds, uint32_t first, uint32_t real,
                                   uint32_t *stale) {
    for (uint32_t bits = w_bits(is_stale(rows->pairs, rows->motions_a, rows->motions_b, seconds)) & ((1u << real) - 1);
         bits; bits &= bits - 1)
        *stale++ = first + (uint32_t)__builtin_ctz(bits);
    return stale;
}

// In a large world each block's rows are found before the one ahead of it is tested, which gives them time to arrive.
uint32_t find_stale_pairs(const Step *step, uint32_t first, uint32_t end, uint32_t *stale) {
    const World *world = step->world;
    uint32_t *next = stale;
    if (step->prefetches && first + LANES <= end) {
        PairRows rows[2];
        find_pair_rows(world, first, first + LANES, &rows[0]);
        for (uint32_t turn = 0; first + LANES <= end; first += LANES, turn ^= 1) {
            if (first + 2 * LANES <= end) {
                find_pair_rows(world, first + LANES, first + 2 * LANES, &rows[turn ^ 1]);
                prefetch_rows(world, first + LANES, &rows[turn ^ 1]);
            }
            next = list_stale(&rows[turn], step->seconds, first, LANES, next);
        }
    }
    PairRows rows;
    for (; first + LANES <= end; first += LANES) {
        find_pair_rows(world, first, first + LANES, &rows);
        next = list_stale(&rows, step->seconds, first, LANES, next);
    }
    if (first < end) {
        find_pair_rows(world, first, end, &rows);
        next = list_stale(&rows, step->seconds, first, end - first, next);
    }
    return (uint32_t)(next - stale);
}
