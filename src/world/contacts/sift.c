// Sorts a pair's patches into those that are solid, and those that a rule or a one-way collider lets by.
#include "world/bodies/notes.h"
#include "world/contacts/encounter.h"
#include "world/contacts/gate.h"

// A body that is no more than this many slops too low is on top of a one-way collider.
#define FORGIVEN_SLOPS 2.0f

typedef struct Sieve {
    const World *world;
    const Encounter *encounter;
    const Pair *before;
    float swing;
    Gate gate;
    bool passes, is_ruled_out; // Where a patch overlaps.
    bool lets_by;              // Whether a one-way collider refused any patch.
} Sieve;

// How deep in a one-way collider a body may be and still be on top: any depth if it stood there, hardly any if it is
// coming through, and otherwise as far as it can have come since it was last seen clear.
static float one_way_depth(const Sieve *sieve, const Patch *patch) {
    const World *world = sieve->world;
    const Pair *before = sieve->before;
    const Approach *approach = &sieve->encounter->approach;
    if (before->passing)
        return approach->slop;
    if (before->first_contact != NONE && !before->concave)
        return FLT_MAX;
    Vec normal = rot_apply(sieve->encounter->piece_a.rotation, patch->normal);
    for (uint32_t id = before->first_contact; id != NONE; id = contact_read(world, id)->next) {
        const Contact *contact = contact_read(world, id);
        if (vec_dot(contact->face.normal, normal) > KINDRED_NORMALS &&
            gate_is_one_way_at(world, &sieve->gate, contact->parts))
            return FLT_MAX;
    }
    bool was_put_here = note_is_listed(world, before->body_a) || note_is_listed(world, before->body_b);
    float fall = sieve->swing - vec_dot(approach->motion, patch->normal);
    return FORGIVEN_SLOPS * approach->slop + (was_put_here ? 0 : float_max(fall, 0));
}

// A body has not begun to pass while it only grazes, since it may yet turn out to be on top.
static uint32_t keep_solid(Sieve *sieve, Patch *patches, uint32_t count, Blend *blends) {
    float graze = sieve->before->passing ? 0 : sieve->encounter->approach.slop;
    uint32_t kept = 0;
    for (const Patch *patch = patches; patch < patches + count; ++patch) {
        sieve->gate.depth = one_way_depth(sieve, patch);
        cn_response response = gate_judge(sieve->world, &sieve->gate, patch, &blends[kept]);
        sieve->lets_by |= response == CN_OFF_ONE_WAY;
        sieve->passes |= response == CN_OFF_ONE_WAY && patch_separation(patch) <= -graze;
        sieve->is_ruled_out |= response == CN_OFF_BY_RULE && patch_separation(patch) <= 0;
        if (response == CN_RESPONDS)
            patches[kept++] = *patch;
    }
    return kept;
}

// The patches that the two would have if the one were a little higher on the one-way other. At the foot of a ramp
// these are with its face, where the true ones are with its end.
static uint32_t collide_lifted(const Sieve *sieve, Patch *patches) {
    Approach lifted = sieve->encounter->approach;
    Vec lift = vec_scale(gate_up(&sieve->gate), FORGIVEN_SLOPS * lifted.slop);
    lifted.pose.position = vec_add(lifted.pose.position, lift);
    uint32_t count = collide(&lifted, &(TouchCache){0}, patches, &(float){0});
    for (Patch *patch = patches; patch < patches + count; ++patch) {
        for (PatchPoint *point = patch->points; point < patch->points + patch->point_count; ++point) {
            point->position = vec_sub(point->position, lift);
            point->separation -= vec_dot(lift, patch->normal);
        }
    }
    return count;
}

uint32_t sift_patches(const World *world, const Encounter *encounter, float seconds, Pair *pair, Patch *patches,
                      uint32_t count, Blend *blends) {
    const Sieve blank = {
        .world = world,
        .encounter = encounter,
        .before = pair,
        .swing = encounter_swing(encounter, seconds),
        .gate = gate_between(world, pair->collider_a, pair->collider_b, encounter->approach.pose.rotation)};
    Sieve sieve = blank;
    uint32_t kept = keep_solid(&sieve, patches, count, blends);
    if (kept < count)
        pair->reuse.tolerance = 0;
    if (sieve.lets_by && !pair->passing && !sieve.gate.is_dropping) {
        Sieve second = blank;
        Patch others[MAX_PATCHES];
        Blend other_blends[MAX_PATCHES];
        uint32_t other_count = keep_solid(&second, others, collide_lifted(&second, others), other_blends);
        if (other_count > kept) {
            memcpy(patches, others, other_count * sizeof *patches);
            memcpy(blends, other_blends, other_count * sizeof *blends);
            kept = other_count;
            sieve = second;
        }
    }
    pair->passing = sieve.passes;
    pair->ruled_out = sieve.is_ruled_out;
    return kept;
}
