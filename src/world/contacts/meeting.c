// Brings patches and contacts out of their bodies' frames.
#include "world/contacts/meeting.h"

#include "world/bodies/scale.h"
#include "world/colliders/collider.h"
#include "world/contacts/burial.h"
#include "world/contacts/gate.h"
#include "world/contacts/seams.h"

Meeting meeting_of(const World *world, const uint32_t colliders[2], Placing a, Placing b) {
    Meeting meeting = {.colliders = {colliders[0], colliders[1]}, .placings = {a, b}};
    const Transform bodies[2] = {{vec_splat(0), a.rotation}, {pos_sub(b.centre, a.centre), b.rotation}};
    Transform pieces[2];
    for (int side = 0; side < 2; ++side) {
        const Collider *collider = collider_read(world, colliders[side]);
        const Motion *motion = motion_read(world, proxy_read(world, colliders[side])->body);
        meeting.shapes[side] = collider_shape(world, collider);
        pieces[side] = transform_mul(bodies[side], collider_pose(collider, motion->size.centre));
    }
    meeting.frame = pieces[0];
    meeting.pose = transform_between(pieces[0], pieces[1]);
    return meeting;
}

static Approach approach_of(const World *world, const Meeting *meeting, Vec motion) {
    float scale = colliders_scale(world, meeting->colliders);
    return (Approach){&meeting->shapes[0],     &meeting->shapes[1],
                      meeting->pose,           rot_unapply(meeting->frame.rotation, motion),
                      margin_at(world, scale), slop_at(world, scale)};
}

uint32_t meeting_collide(const World *world, const Meeting *meeting, Vec motion, Patch patches[MAX_PATCHES]) {
    Approach approach = approach_of(world, meeting, motion);
    return collide(&approach, &(TouchCache){0}, patches, &(float){0});
}

uint32_t meeting_collide_in_flight(const World *world, const Meeting *meeting, Patch patches[MAX_PATCHES]) {
    Approach approach = approach_of(world, meeting, vec_splat(0));
    Mending mending = {
        world, {meeting->colliders[0], meeting->colliders[1]}, &approach, world_tick_seconds(world), true, false};
    return collide_with_seams(&mending, &(TouchCache){0}, patches, &(float){0});
}

bool meeting_is_buried(const World *world, const Meeting *meeting) {
    Approach approach = approach_of(world, meeting, vec_splat(0));
    Patch patches[MAX_PATCHES];
    uint32_t count = collide(&approach, &(TouchCache){0}, patches, &(float){0});
    return exhume(world, meeting->colliders, &approach, meeting->frame.rotation, patches, &count);
}

static float closing_speed(const Velocity *a, const Velocity *b, Vec arm_a, Vec arm_b, Vec normal) {
    return vec_dot(vec_sub(velocity_at(a, arm_a), velocity_at(b, arm_b)), normal);
}

Sight meeting_sight(const Meeting *meeting, Vec point, Vec normal, const uint32_t parts[2],
                    const Velocity velocities[2]) {
    Vec arm = transform_apply(meeting->frame, point);
    Sight sight = {
        pos_add(meeting->placings[0].centre, arm), rot_apply(meeting->frame.rotation, normal), 0, {parts[0], parts[1]}};
    sight.closing_speed = closing_speed(&velocities[0], &velocities[1], arm,
                                        pos_sub(sight.point, meeting->placings[1].centre), sight.normal);
    return sight;
}

float patch_closing_speed(const Meeting *meeting, const Patch *patch, const Velocity velocities[2]) {
    float fastest = -FLT_MAX;
    for (const PatchPoint *point = patch->points; point < patch->points + patch->point_count; ++point)
        fastest = float_max(
            fastest, meeting_sight(meeting, point->position, patch->normal, patch->parts, velocities).closing_speed);
    return fastest;
}

Vec patch_middle(const Patch *patch, float slop) {
    float deepest = patch_separation(patch), count = 0;
    Vec sum = vec_splat(0);
    for (const PatchPoint *point = patch->points; point < patch->points + patch->point_count; ++point) {
        if (!(point->separation > deepest + slop)) {
            sum = vec_add(sum, point->position);
            ++count;
        }
    }
    return vec_add(vec_scale(sum, 1 / count), patch->lead);
}

// A contact that looks ahead is measured in the stance that it was made in, and travels with body a.
Sight contact_sight(const World *world, const Contact *contact, float *separation) {
    const Motion *a = motion_read(world, contact->body_a), *b = motion_read(world, contact->body_b);
    const Face *face = &contact->face;
    bool looks_ahead = !vec_equal(face->lead, vec_splat(0));
    Stance stance = looks_ahead ? contact->stance : (Stance){a->pose.rotation, b->pose.rotation, motion_between(a, b)};
    Vec normal = contact->borne.impulse > 0 ? contact->borne.normal : rot_apply(stance.rotation_a, face->normal);
    Patch patch = {.point_count = (uint32_t)face->point_count};
    for (uint32_t i = 0; i < patch.point_count; ++i) {
        Vec core = rot_apply(stance.rotation_b, contact->points[i].anchor);
        patch.points[i] = (PatchPoint){vec_add_scaled(core, normal, -face->radius),
                                       vec_dot(normal, vec_add(stance.apart, core)) - contact->points[i].offset};
    }
    *separation = patch_separation(&patch);
    Vec arm_b = patch_middle(&patch, slop_at(world, motions_scale(a, b))),
        arm_a = vec_add(vec_add(stance.apart, face->lead), arm_b);
    return (Sight){looks_ahead ? pos_add(placing_of(a).centre, arm_a) : pos_add(placing_of(b).centre, arm_b),
                   normal,
                   closing_speed(&a->velocity, &b->velocity, arm_a, arm_b, normal),
                   {contact->parts[0], contact->parts[1]}};
}
