// Colliders that already touch raise no begin, though a pillar that topples on its edge lands hard. So a touch of a
// destructible that is about to close fast somewhere is made to raise a stay, which counts as a blow.
#include "systems/destructibles/destructible.h"
#include "world/events/notice.h"
#include "world/pairs/pair.h"

// Keeps the fastest in `jolt`. Its place is the mean of the points that will meet in this step, weighted by speed.
static void look_at(const Step *step, const Contact *contact, Notice *jolt) {
    const Motion *a = motion_read(step->world, contact->body_a), *b = motion_read(step->world, contact->body_b);
    Vec normal = rot_apply(a->pose.rotation, contact->face.normal), apart = motion_between(a, b), sum = vec_splat(0);
    float total = 0, fastest = 0;
    for (uint32_t i = 0; i < (uint32_t)contact->face.point_count; ++i) {
        Vec core = rot_apply(b->pose.rotation, contact->points[i].anchor);
        Vec arm = vec_add_scaled(core, normal, -contact->face.radius);
        float gap = vec_dot(normal, vec_add(apart, core)) - contact->points[i].offset;
        float speed =
            vec_dot(normal, vec_sub(velocity_at(&a->velocity, vec_add(apart, arm)), velocity_at(&b->velocity, arm)));
        if (speed > 0 && speed * step->seconds > gap)
            sum = vec_add_scaled(sum, arm, speed), total += speed, fastest = float_max(fastest, speed);
    }
    if (!(fastest > jolt->sight.closing_speed))
        return;
    Pos point = pos_add(placing_of(b).centre, vec_scale(sum, 1 / total));
    *jolt = (Notice){{point, normal, fastest, {contact->parts[0], contact->parts[1]}}, contact->id, true};
}

// No point of one moves faster than this against the other.
static float most_speed(const Motion *a, const Motion *b) {
    return vec_length(vec_sub(a->velocity.linear, b->velocity.linear)) +
           spin_length(a->velocity.angular) * a->size.extent + spin_length(b->velocity.angular) * b->size.extent;
}

void destructibles_watch_touches(const Muster *muster) {
    World *world = muster->world;
    for (uint32_t slot = 0; slot < world->pairs.awake.count; ++slot) {
        const Pair *pair = table_read(&world->pairs.awake, slot);
        if (!pair->touching)
            continue;
        float least = float_min(breaking_speed(world, pair->body_a), breaking_speed(world, pair->body_b));
        if (least == FLT_MAX || most_speed(motion_read(world, pair->body_a), motion_read(world, pair->body_b)) <= least)
            continue;
        Notice jolt = {.sight.closing_speed = least};
        for (uint32_t id = pair->first_contact; id != NONE; id = contact_read(world, id)->next)
            look_at(muster->step, contact_read(world, id), &jolt);
        if (jolt.is_jolt)
            notice_add(muster->step, &jolt);
    }
}
