// Turns the patches that geometry finds into contacts in the bodies' frames, and hands on the old contacts' forces.
//
// Keeping a contact while its pair has barely moved is Erin Catto's contact recycling.
#include "world/contacts/refresh.h"

#include "world/bodies/body.h"
#include "world/colliders/collider.h"

// A touching pair is collided again after moving by these parts of the margin, or of the smaller shape.
#define REUSE_MARGIN 0.75f
#define REUSE_SIZE 0.1f

// A contact holds the corners of one face. On a hull or a mesh the next corner may be barely higher, and would sink
// unseen and be kicked back out, so there the pair is also collided again after turning by this angle.
#define REUSE_TURN 0.004f

// An old contact whose normal has a lesser cosine with the new one passes on no force.
#define KINDRED_NORMALS 0.8f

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

typedef struct Encounter {
    const Collider *collider_a, *collider_b;
    const Motion *motion_a, *motion_b;
    Transform body_b;  // In body a's frame.
    Transform piece_a; // Likewise.
    Stance stance;
    float radius_b;
} Encounter;

static void make_contact(const Encounter *encounter, const Patch *patch, Contact *contact) {
    const ColliderDef *a = &encounter->collider_a->settings, *b = &encounter->collider_b->settings;
    Vec normal = rot_apply(encounter->piece_a.rotation, patch->normal);
    contact->face = (Face){.normal = normal,
                           .radius = encounter->radius_b,
                           .friction = float_min(a->friction, b->friction),
                           .restitution = 0.5f * (a->restitution + b->restitution),
                           .point_count = (float)patch->point_count};
    contact->stance = encounter->stance;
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

// Each old point's force goes to the nearest new one, so the total carries over however the points have changed.
static void inherit_load(Contact *contact, const Contact *old) {
    if (vec_dot(contact->face.normal, old->face.normal) < KINDRED_NORMALS)
        return;
    contact->load.grip = old->load.grip;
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

// New contacts take the places of old ones, those with the most alike normals first.
static void succeed(const Contact **old, uint32_t old_count, Contact *contacts, uint32_t count) {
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
        contacts[best_new].id = old[best_old]->id;
        contacts[best_new].colour = old[best_old]->colour;
        inherit_load(&contacts[best_new], old[best_old]);
        old[best_old] = NULL;
    }
}

static float patch_separation(const Patch *patch) {
    float least = patch->points[0].separation;
    for (uint32_t i = 1; i < patch->point_count; ++i)
        least = float_min(least, patch->points[i].separation);
    return least;
}

// Collides the shapes. The solver takes each point to move in a straight line, which would have a fast-turning corner
// strike what it will swing clear of, so such a pair gets no contact until it touches or its linear motion will.
static uint32_t find_patches(const World *world, const Encounter *encounter, float seconds, Pair *pair,
                             Patch *patches) {
    const Velocity *a = &encounter->motion_a->velocity, *b = &encounter->motion_b->velocity;
    Shape shape_a = collider_shape(world, encounter->collider_a),
          shape_b = collider_shape(world, encounter->collider_b);
    Transform piece_b =
        transform_mul(encounter->body_b, collider_pose(encounter->collider_b, encounter->motion_b->size.centre));
    Rot frame = rot_mul(encounter->motion_a->pose.rotation, encounter->piece_a.rotation);
    Approach approach = {&shape_a,
                         &shape_b,
                         transform_between(encounter->piece_a, piece_b),
                         rot_unapply(frame, vec_scale(vec_sub(b->linear, a->linear), seconds)),
                         world_margin(world),
                         world->state->settings.slop};
    float clearance = 0;
    uint32_t found = collide(&approach, &pair->cache, patches, &clearance), kept = 0;
    if (found == 0) {
        // Then a contact begins on reaching the margin, whenever the pair was found. A mesh looks no farther than that.
        pair->reuse.tolerance = clearance - (pair->concave ? 0.5f : 1) * approach.margin;
        return 0;
    }
    float swing = seconds * (spin_length(a->angular) * encounter->collider_a->reach +
                             spin_length(b->angular) * pair->reuse.reach);
    float size = pair->concave ? encounter->collider_b->inner_radius
                               : float_min(encounter->collider_a->inner_radius, encounter->collider_b->inner_radius);
    pair->reuse.tolerance = float_min(REUSE_MARGIN * approach.margin, REUSE_SIZE * size);
    if (pair->reuse.reach > 0 && (shape_a.type > SHAPE_BOX || shape_b.type > SHAPE_BOX))
        pair->reuse.reach = float_max(pair->reuse.reach, pair->reuse.tolerance / REUSE_TURN);
    for (uint32_t i = 0; i < found; ++i) {
        float gap = patch_separation(&patches[i]);
        bool looks_ahead = !vec_equal(patches[i].lead, vec_splat(0));
        bool swings_by = swing > 4 * approach.margin && !looks_ahead &&
                         gap + vec_dot(approach.motion, patches[i].normal) > approach.slop && gap > approach.slop;
        // A contact across a gap is renewed before it can bind, when it is known whether the shapes really meet.
        if (gap > approach.slop)
            pair->reuse.tolerance = float_min(pair->reuse.tolerance, gap);
        if (looks_ahead || swings_by)
            pair->reuse.tolerance = 0;
        if (!swings_by)
            patches[kept++] = patches[i];
    }
    return kept;
}

void pair_refresh(const World *world, float seconds, Outcome *outcome, Contact *contacts) {
    Pair *pair = &outcome->pair;
    const Contact *old[MAX_PATCHES] = {NULL};
    uint32_t old_count = 0, count = 0;
    for (uint32_t id = pair->first_contact; id != NONE; id = old[old_count++]->next)
        old[old_count] = contact_read(world, id);
    const Proxy *proxy_a = proxy_read(world, pair->collider_a);
    outcome->parted = !bounds_overlap(proxy_a->fat, proxy_read(world, pair->collider_b)->fat);

    if (!outcome->parted) {
        Encounter encounter = {collider_read(world, pair->collider_a), collider_read(world, pair->collider_b),
                               motion_read(world, pair->body_a), motion_read(world, pair->body_b), .radius_b = 0};
        Stance *stance = &encounter.stance;
        *stance = (Stance){encounter.motion_a->pose.rotation, encounter.motion_b->pose.rotation,
                           motion_between(encounter.motion_a, encounter.motion_b)};
        encounter.body_b = transform_between((Transform){vec_splat(0), stance->rotation_a},
                                             (Transform){stance->apart, stance->rotation_b});
        encounter.piece_a = collider_pose(encounter.collider_a, encounter.motion_a->size.centre);
        encounter.radius_b = encounter.collider_b->shape.radius;
        pair->reuse = (Reuse){encounter.body_b.rotation, encounter.body_b.position, 0, encounter.collider_b->reach};

        Patch patches[MAX_PATCHES];
        count = find_patches(world, &encounter, seconds, pair, patches);
        for (uint32_t i = 0; i < count; ++i) {
            contacts[i] = (Contact){.id = NONE,
                                    .body_a = pair->body_a,
                                    .body_b = pair->body_b,
                                    .ordinal = (uint8_t)i,
                                    .fixed = !proxy_a->dynamic};
            make_contact(&encounter, &patches[i], &contacts[i]);
        }
        succeed(old, old_count, contacts, count);
    }
    outcome->contact_count = (uint8_t)count;
    outcome->old_contact_count = (uint8_t)old_count;
}
