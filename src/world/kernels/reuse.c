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

// Unless `fetch` is false, this starts to fetch the bodies, and the pairs that come some blocks later.
ALWAYS_INLINE void find_pair_rows(const World *world, uint32_t first, uint32_t end, bool fetch, PairRows *rows) {
    Pair *awake = (Pair *)world->pairs.awake.rows;
    if (fetch && first + 3 * LANES <= world->pairs.awake.count)
        prefetch(awake + first + 2 * LANES, LANES * sizeof(Pair));
    EACH_LANE(lane) {
        Pair *pair = awake + row_in_lane(first, lane, end);
        void *a = motion_row(world, pair->body_a), *b = motion_row(world, pair->body_b);
        if (fetch) {
            prefetch(a, offsetof(Motion, drive));
            prefetch(b, offsetof(Motion, drive));
        }
        rows->pairs[lane] = pair, rows->motions_a[lane] = a, rows->motions_b[lane] = b;
    }
}

// Each block's rows are found while the one before is still to be tested, which gives them time to arrive.
uint32_t find_stale_pairs(const Step *step, uint32_t first, uint32_t end, uint32_t *stale) {
    uint32_t count = 0;
    PairRows rows[2];
    for (uint32_t next = first, turn = 0; first < end; next += LANES, turn ^= 1) {
        if (next < end && step->prefetches)
            find_pair_rows(step->world, next, end, true, &rows[turn]);
        else if (next < end)
            find_pair_rows(step->world, next, end, false, &rows[turn]);
        if (next == first)
            continue;
        const PairRows *found = &rows[turn ^ 1];
        uint32_t real = (1u << uint_min(end - first, LANES)) - 1;
        uint32_t bits = w_bits(is_stale(found->pairs, found->motions_a, found->motions_b, step->seconds)) & real;
        for (; bits; bits &= bits - 1)
            stale[count++] = first + (uint32_t)__builtin_ctz(bits);
        first = next;
    }
    return count;
}
