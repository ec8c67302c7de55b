// Turns the patches that geometry finds into contacts in the bodies' frames, and hands on the old contacts' forces.
//
// Keeping a contact while its pair has barely moved is Erin Catto's contact recycling.
#include "world/contacts/refresh.h"

#include "geometry/advance.h"
#include "geometry/seam.h"
#include "world/bodies/body.h"
#include "world/bodies/scale.h"
#include "world/colliders/adjoiners.h"
#include "world/colliders/collider.h"
#include "world/contacts/burial.h"
#include "world/contacts/encounter.h"
#include "world/contacts/gate.h"
#include "world/contacts/seams.h"
#include "world/solver/blows.h"

// A touching pair is collided again after moving by these parts of the margin, or of the smaller shape.
#define REUSE_MARGIN 0.75f
#define REUSE_SIZE 0.1f

// A contact holds the corners of one face. On a hull or a mesh the next corner may be barely higher, and would sink
// unseen and be kicked back out, so there the pair is also collided again after turning by this angle.
#define REUSE_TURN 0.004f

// The points of a taper or a drum move over it with the least turn. Held still, they would lag and drive it on. So on
// its side or its rim it is collided in every step, and on its cap after this angle.
#define REUSE_CURVED_TURN 0.0005f

// Body b's turning moves it least against a, and so lets contacts last longest, when it is the rounder or smaller one.
Pair pair_propose(const World *world, Candidate candidate) {
    uint32_t a = candidate.colliders[0], b = candidate.colliders[1];
    const Proxy *proxy_a = proxy_read(world, a), *proxy_b = proxy_read(world, b);
    float reach_a = collider_read(world, a)->reach, reach_b = collider_read(world, b)->reach;
    bool parts_a = shape_has_parts(&collider_read(world, a)->shape),
         parts_b = shape_has_parts(&collider_read(world, b)->shape);
    bool swap = proxy_a->dynamic != proxy_b->dynamic ? proxy_a->dynamic
                : parts_a != parts_b                 ? parts_b
                : reach_a != reach_b                 ? reach_a < reach_b
                                                     : body_key(world, proxy_a->body) > body_key(world, proxy_b->body);
    Pair pair = {.id = NONE, .collider_a = swap ? b : a, .collider_b = swap ? a : b, .first_contact = NONE};
    pair.body_a = proxy_read(world, pair.collider_a)->body;
    pair.body_b = proxy_read(world, pair.collider_b)->body;
    pair.concave = parts_a || parts_b;
    return pair;
}

// Compilers clear a whole contact with a string instruction, which is slow to start.
ALWAYS_INLINE void blank_contact(const Pair *pair, uint32_t ordinal, bool fixed, Contact *contact) {
    contact->id = NONE;
    contact->body_a = pair->body_a;
    contact->body_b = pair->body_b;
    contact->ordinal = (uint8_t)ordinal;
    contact->fixed = fixed;
    contact->colour = contact->flags = 0;
    contact->pair = contact->next = 0;
    memset(contact->points, 0, sizeof contact->points);
    contact->load = (Load){0};
    contact->borne = (Borne){0};
    contact->roll = (Roll){0};
}

ALWAYS_INLINE void make_contact(const World *world, const Encounter *encounter, const Patch *patch, Contact *contact) {
    const ColliderDef *a = &encounter->collider_a->settings, *b = &encounter->collider_b->settings;
    Vec normal = rot_apply(encounter->piece_a.rotation, patch->normal);
    contact->face = (Face){.normal = normal,
                           .radius = encounter->radius_b,
                           .friction = COMBINE(world, a, b, friction),
                           .restitution = COMBINE(world, a, b, restitution),
                           .point_count = (float)patch->point_count};
    contact->stance = encounter->stance;
    memcpy(contact->parts, patch->parts, sizeof contact->parts);
    if (!vec_equal(patch->lead, vec_splat(0)))
        contact->face.lead =
            rot_apply(encounter->motion_a->pose.rotation, rot_apply(encounter->piece_a.rotation, patch->lead));
    for (uint32_t i = 0; i < patch->point_count; ++i) {
        Vec surface = transform_apply(encounter->piece_a, patch->points[i].position);
        Vec core = vec_add_scaled(surface, normal, encounter->radius_b);
        contact->points[i] = (ContactPoint){transform_unapply(encounter->body_b, core),
                                            vec_dot(normal, core) - patch->points[i].separation};
    }
}

static void apply_blend(const Encounter *encounter, const Blend *blend, Contact *contact) {
    bool stays = encounter->collider_a->settings.stay_events || encounter->collider_b->settings.stay_events;
    contact->face.friction = blend->friction;
    contact->face.restitution = blend->restitution;
    contact->roll.arm = blend->rolling_resistance * blend->rolling_radius;
    contact->flags = (stays ? CONTACT_STAYS : 0) | (contact->roll.arm > 0 ? CONTACT_ROLLS : 0) |
                     (blend_conveys(blend) ? CONTACT_CONVEYS : 0);
}

// A contact outlasts an edit elsewhere in a grid's box, and must still know what it is on.
static void pinpoint_parts(const Approach *approach, const Patch *patch, Contact *contact) {
    Vec point = patch->points[0].position;
    contact->parts[0] = shape_pinpoint(approach->a, patch->parts[0], point);
    if (shape_has_children(approach->b))
        contact->parts[1] = shape_pinpoint(approach->b, patch->parts[1], transform_unapply(approach->pose, point));
}

// Each old point's force goes to the nearest new one, so the total carries over however the points have changed.
ALWAYS_INLINE void inherit_load(Contact *contact, const Contact *old) {
    if (vec_dot(contact->face.normal, old->face.normal) < KINDRED_NORMALS)
        return;
    contact->load.grip = old->load.grip;
    if (contact->flags & CONTACT_ROLLS)
        contact->roll.torque = old->roll.torque;
    for (uint32_t i = 0; i < (uint32_t)old->face.point_count; ++i) {
        uint32_t nearest = 0;
        float least = FLT_MAX;
        for (uint32_t k = 0; k < (uint32_t)contact->face.point_count; ++k) {
            Vec apart = vec_sub(contact->points[k].anchor, old->points[i].anchor);
            float square = vec_dot(apart, apart);
            nearest = square < least ? k : nearest;
            least = float_min(square, least);
        }
        contact->load.normal[nearest] += old->load.normal[i];
    }
}

ALWAYS_INLINE void take_place(Contact *contact, const Contact *old) {
    contact->id = old->id;
    contact->colour = old->colour;
    contact->flags |= old->flags & CONTACT_TOUCHING;
    inherit_load(contact, old);
}

// New contacts take the places of old ones, those with the most alike normals first.
ALWAYS_INLINE void succeed(const Contact **old, uint32_t old_count, Contact *contacts, uint32_t count) {
    if (old_count <= 1 && count <= 1) {
        if (old_count == 1 && count == 1)
            take_place(contacts, old[0]);
        return;
    }
    for (uint32_t left = uint_min(old_count, count); left > 0; --left) {
        uint32_t best_old = 0, best_new = 0;
        float best = -FLT_MAX;
        for (uint32_t i = 0; i < old_count; ++i) {
            for (uint32_t k = 0; old[i] && k < count; ++k) {
                float likeness = vec_dot(old[i]->face.normal, contacts[k].face.normal);
                if (contacts[k].id == NONE && likeness > best)
                    best = likeness, best_old = i, best_new = k;
            }
        }
        take_place(&contacts[best_new], old[best_old]);
        old[best_old] = NULL;
    }
}

// A touch ends when the solver sees its last contact leave. If that one is gone, another stands in for it.
static void keep_touch_in_sight(Contact *contacts, uint32_t count) {
    uint8_t flags = 0;
    for (uint32_t i = 0; i < count; ++i)
        flags |= contacts[i].flags;
    if (count > 0 && !(flags & CONTACT_TOUCHING))
        contacts->flags |= CONTACT_TOUCHING;
}

ALWAYS_INLINE Mending mending_of(const World *world, const Approach *approach, float seconds, const Pair *pair) {
    return (Mending){world, {pair->collider_a, pair->collider_b}, approach, seconds, false, false};
}

// Most simple pairs are settled without a look at their neighbours.
ALWAYS_INLINE bool may_be_at_seam(const Encounter *encounter, const Proxy *proxy_a, const Patch *patch) {
    return encounter->collider_b->is_piece ||
           (may_have_seams(encounter->collider_a, proxy_a->dynamic) && !is_far_from_seams(&encounter->approach, patch));
}

// What was mended depends on neighbours, whose changes the pair does not hear of, so it is never reused.
__attribute__((noinline)) static bool mend_simple(const World *world, const Approach *approach, float seconds,
                                                  Pair *pair, Patch *patch) {
    Mending mending = mending_of(world, approach, seconds, pair);
    if (mend_patch(&mending, patch))
        pair->reuse.tolerance = 0;
    return patch->point_count > 0;
}

// Collides the shapes. The solver takes each point to move in a straight line, which would have a fast-turning corner
// strike what it will swing clear of, so such a pair gets no contact until it touches or its linear motion will.
ALWAYS_INLINE uint32_t find_patches(const World *world, Encounter *encounter, float seconds, Pair *pair, Patch *patches,
                                    bool is_simple) {
    const Velocity *a = &encounter->motion_a->velocity, *b = &encounter->motion_b->velocity;
    const Shape *shape_a = collider_lend_shape(world, encounter->collider_a, &encounter->rooms[0]),
                *shape_b = collider_lend_shape(world, encounter->collider_b, &encounter->rooms[1]);
    Transform piece_b =
        transform_mul(encounter->body_b, collider_pose(encounter->collider_b, encounter->motion_b->size.centre));
    Rot frame = rot_mul(encounter->motion_a->pose.rotation, encounter->piece_a.rotation);
    float scale = motions_scale(encounter->motion_a, encounter->motion_b);
    Approach *approach = &encounter->approach;
    *approach = (Approach){shape_a,
                           shape_b,
                           transform_between(encounter->piece_a, piece_b),
                           rot_unapply(frame, vec_scale(vec_sub(b->linear, a->linear), seconds)),
                           margin_at(world, scale),
                           slop_at(world, scale)};
    const bool is_concave = !is_simple && pair->concave;
    float clearance = 0;
    Mending mending = mending_of(world, approach, seconds, pair);
    uint32_t found = is_simple ? collide_convex(approach, &pair->cache, patches, &clearance)
                               : collide_with_seams(&mending, &pair->cache, patches, &clearance),
             kept = 0;
    const bool was_mended =
        !is_simple &&
        ((may_be_buried(shape_a, shape_b) && exhume(world, mending.colliders, approach, frame, patches, &found)) ||
         mending.has_mended);
    if (found == 0) {
        // Then a contact begins on reaching the margin, whenever the pair was found. A mesh looks no farther than that.
        pair->reuse.tolerance = was_mended ? 0 : clearance - (is_concave ? 0.5f : 1) * approach->margin;
        return 0;
    }
    float swing = encounter_swing(encounter, seconds);
    float size = is_concave ? encounter->collider_b->inner_radius
                            : float_min(encounter->collider_a->inner_radius, encounter->collider_b->inner_radius);
    pair->reuse.tolerance = float_min(REUSE_MARGIN * approach->margin, REUSE_SIZE * size);
    bool is_curved = shape_a->type == SHAPE_TAPER || shape_a->type == SHAPE_DRUM || shape_b->type == SHAPE_TAPER ||
                     shape_b->type == SHAPE_DRUM;
    if (pair->reuse.reach > 0 && (shape_a->type > SHAPE_BOX || shape_b->type > SHAPE_BOX))
        pair->reuse.reach =
            float_max(pair->reuse.reach, pair->reuse.tolerance / (is_curved ? REUSE_CURVED_TURN : REUSE_TURN));
    for (uint32_t i = 0; i < found; ++i) {
        float gap = patch_separation(&patches[i]);
        bool looks_ahead = !vec_equal(patches[i].lead, vec_splat(0));
        bool swings_by = swing > 4 * approach->margin && !looks_ahead &&
                         gap + vec_dot(approach->motion, patches[i].normal) > approach->slop && gap > approach->slop;
        // A contact across a gap is renewed before it can bind, when it is known whether the shapes really meet.
        if (gap > approach->slop)
            pair->reuse.tolerance = float_min(pair->reuse.tolerance, gap);
        if (looks_ahead || swings_by || was_mended || (is_curved && patches[i].point_count < DIMENSION))
            pair->reuse.tolerance = 0;
        if (kept < i)
            patches[kept] = patches[i];
        kept += !swings_by;
    }
    return kept;
}

// `blends` may be NULL.
static uint32_t leave_out(uint32_t bits, Patch *patches, uint32_t count, Blend *blends) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; ++i) {
        patches[kept] = patches[i];
        if (blends)
            blends[kept] = blends[i];
        kept += !(bits >> i & 1);
    }
    return kept;
}

// A simple pair is of two plain convex solids. It has at most one contact, so its copy of this has no loop over them.
ALWAYS_INLINE void refresh(const World *world, float seconds, Outcome *outcome, Contact *contacts, bool is_simple) {
    Pair *pair = &outcome->pair;
    const Contact *old[MAX_PATCHES] = {NULL};
    uint32_t old_count = 0, count = 0;
    for (uint32_t id = pair->first_contact; id != NONE; ++old_count) {
        old[old_count] = contact_read(world, id);
        id = is_simple ? NONE : old[old_count]->next;
    }
    const bool was_passing = pair->passing, was_ruled_out = pair->ruled_out;
    const Proxy *proxy_a = proxy_read(world, pair->collider_a);
    outcome->looks_ahead = outcome->closes = outcome->strikes = false;
    outcome->parted = !bounds_overlap(proxy_a->fat, proxy_read(world, pair->collider_b)->fat);

    if (!outcome->parted) {
        // It is filled a member at a time, since clearing all of it first would take a tenth of this function's time.
        Encounter encounter;
        encounter.collider_a = collider_read(world, pair->collider_a);
        encounter.collider_b = collider_read(world, pair->collider_b);
        encounter.motion_a = motion_read(world, pair->body_a);
        encounter.motion_b = motion_read(world, pair->body_b);
        Stance *stance = &encounter.stance;
        *stance = (Stance){encounter.motion_a->pose.rotation, encounter.motion_b->pose.rotation,
                           motion_between(encounter.motion_a, encounter.motion_b)};
        encounter.body_b = transform_between((Transform){vec_splat(0), stance->rotation_a},
                                             (Transform){stance->apart, stance->rotation_b});
        encounter.piece_a = collider_pose(encounter.collider_a, encounter.motion_a->size.centre);
        encounter.radius_b = encounter.collider_b->shape.radius;
        pair->reuse.reach = encounter.collider_b->reach;

        Patch patches[MAX_PATCHES];
        Blend blends[MAX_PATCHES];
        bool is_plain = is_simple || (encounter.collider_a->is_plain & encounter.collider_b->is_plain);
        count = find_patches(world, &encounter, seconds, pair, patches, is_simple);
        // Not sooner, since a copy of what was just written a float at a time would have to wait for it.
        pair->reuse.rotation = encounter.body_b.rotation;
        pair->reuse.offset = encounter.body_b.position;
        if (is_simple && count > 0 && may_be_at_seam(&encounter, proxy_a, patches))
            count = mend_simple(world, &encounter.approach, seconds, pair, patches);
        if (!is_plain)
            count = sift_patches(world, &encounter, seconds, pair, patches, count, blends);
        else
            pair->passing = pair->ruled_out = false;
        if (!is_simple && outcome->hidden)
            count = leave_out(outcome->hidden, patches, count, is_plain ? NULL : blends);
        for (uint32_t i = 0; i < count; ++i) {
            outcome->looks_ahead |= !vec_equal(patches[i].lead, vec_splat(0));
            float travel = -vec_dot(encounter.approach.motion, patches[i].normal);
            outcome->closes |= travel > float_max(patch_separation(&patches[i]), 0) + 2 * encounter.approach.slop;
            if (may_be_blow(world, travel / seconds, encounter.approach.slop)) {
                outcome->strikes = true;
                pair->reuse.tolerance = 0; // It may not land until a later step.
            }
            blank_contact(pair, i, !proxy_a->dynamic, &contacts[i]);
            make_contact(world, &encounter, &patches[i], &contacts[i]);
            if (!is_plain) {
                apply_blend(&encounter, &blends[i], &contacts[i]);
                pinpoint_parts(&encounter.approach, &patches[i], &contacts[i]);
            }
        }
        succeed(old, old_count, contacts, count);
        if (pair->touching && old_count > count)
            keep_touch_in_sight(contacts, count);
    }
    outcome->response_changed = pair->passing != was_passing || pair->ruled_out != was_ruled_out;
    outcome->contact_count = (uint8_t)count;
    outcome->old_contact_count = (uint8_t)old_count;
}

__attribute__((noinline)) static void refresh_any(const World *world, float seconds, Outcome *outcome,
                                                  Contact *contacts) {
    refresh(world, seconds, outcome, contacts, false);
}

static inline bool is_simple_collider(const Collider *collider) {
    return collider->is_plain & (collider->shape.type < SHAPE_FACET);
}

void pair_refresh(const World *world, float seconds, Outcome *outcome, Contact *contacts) {
    if (is_simple_collider(collider_read(world, outcome->pair.collider_a)) &&
        is_simple_collider(collider_read(world, outcome->pair.collider_b)) && !outcome->pair.concave &&
        !outcome->hidden)
        refresh(world, seconds, outcome, contacts, true);
    else
        refresh_any(world, seconds, outcome, contacts);
}
