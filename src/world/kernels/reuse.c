// The test of whether a pair may keep what it found when it last collided.
#include "world/kernels/path.h"
#include "world/kernels/rows.h"

typedef struct WReuse {
    WRot rotation;
    WVec offset;
    WFloat tolerance, reach;
} WReuse;

// No point of collider b has moved against a by more than its centre has, plus its reach times the chord of its turn.
// The coming step's motion counts too, so that a contact is there before it is needed.
ALWAYS_INLINE WMask is_stale(void *const pairs[LANES], void *const motions_a[LANES], void *const motions_b[LANES],
                             float seconds) {
    WReuse reuse;
    WFrame a, b;
    WVelocity velocity_a, velocity_b;
    W_GATHER(a, motions_a, offsetof(Motion, pose));
    W_GATHER(b, motions_b, offsetof(Motion, pose));
    WVec apart = centres_apart(motions_a, motions_b, &a, &b);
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

uint32_t find_stale_pairs(const World *world, float seconds, uint32_t first, uint32_t end, uint32_t *stale) {
    uint32_t count = 0;
    for (; first < end; first += LANES) {
        void *pairs[LANES], *motions_a[LANES], *motions_b[LANES];
        EACH_LANE(lane) {
            Pair *pair = (Pair *)world->pairs.awake.rows + row_in_lane(first, lane, end);
            pairs[lane] = pair;
            motions_a[lane] = motion_row(world, pair->body_a);
            motions_b[lane] = motion_row(world, pair->body_b);
        }
        uint32_t real = (1u << uint_min(end - first, LANES)) - 1;
        for (uint32_t bits = w_bits(is_stale(pairs, motions_a, motions_b, seconds)) & real; bits; bits &= bits - 1)
            stale[count++] = first + (uint32_t)__builtin_ctz(bits);
    }
    return count;
}
