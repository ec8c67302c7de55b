// Each pair looks ahead as if it were alone, so a body that is about to hit a wall also has a contact with the crate
// behind it. The solver would pass some of the blow to the crate. Such a contact is in the wall's shadow, and is left
// out.
//
// Times here are fractions of the step, and speeds are distances in a step.
#include "world/contacts/shadows.h"

#include "base/sort.h"
#include "world/bodies/body.h"
#include "world/bodies/scale.h"

_Static_assert(MAX_PATCHES <= 8, "an outcome has a bit for each");

// A contact as one of its bodies will meet it.
typedef struct Hurdle {
    uint32_t body;
    float time;
    Vec normal; // Away from what it meets.
    float gap, closing;
} Hurdle;

static Hurdle hurdle_of(const Step *step, const Contact *contact, int side) {
    const Stance *stance = &contact->stance;
    Vec normal = rot_apply(stance->rotation_a, contact->face.normal);
    float gap = FLT_MAX;
    for (const ContactPoint *point = contact->points; point < contact->points + (int)contact->face.point_count; ++point)
        gap = float_min(gap, vec_dot(normal, vec_add(stance->apart, rot_apply(stance->rotation_b, point->anchor))) -
                                 point->offset);
    gap = float_max(gap, 0);
    float closing =
        step->seconds * vec_dot(normal, vec_sub(motion_read(step->world, contact->body_a)->velocity.linear,
                                                motion_read(step->world, contact->body_b)->velocity.linear));
    return (Hurdle){side ? contact->body_b : contact->body_a, closing > gap ? gap / closing : 1,
                    side ? normal : vec_negate(normal), gap, closing};
}

static bool hurdle_before(const void *first, const void *second) {
    const Hurdle *a = first, *b = second;
    return a->body != b->body ? a->body < b->body : a->time < b->time;
}

static cn_status list_hurdles(const Step *step, uint32_t *count) {
    World *world = step->world;
    Buffer *buffer = &world->scratch[SCRATCH_SORT];
    for (uint32_t index = 0; index < step->omen_count; ++index) {
        const Outcome *outcome = omen(world, index);
        if (!outcome->closes)
            continue;
        const Motion *motions[2] = {motion_read(world, outcome->pair.body_a), motion_read(world, outcome->pair.body_b)};
        for (int side = 0; side < 2; ++side) {
            if (!is_blocked_by(motions[side], motions[!side]))
                continue;
            if (!buffer_grow(&world->memory, buffer, 2 * ((size_t)*count + MAX_PATCHES), sizeof(Hurdle)))
                return FAIL_MEMORY(&world->error);
            for (uint32_t i = 0; i < outcome->contact_count; ++i) {
                Hurdle hurdle = hurdle_of(step, &contacts_of(step, outcome)[i], side);
                if (hurdle.time < 1)
                    ((Hurdle *)buffer->data)[(*count)++] = hurdle;
            }
        }
    }
    Hurdle *hurdles = buffer->data;
    if (*count > 0)
        sort_items(hurdles, hurdles + *count, *count, sizeof *hurdles, hurdle_before);
    return CN_OK;
}

// The later impact is prevented if the travel that the earlier takes away keeps its gap open. It is also not to be
// trusted if the body itself was to bring it about, from a place that it will get nowhere near.
static bool shades(const Step *step, const Hurdle *earlier, const Hurdle *later) {
    const Motion *motion = motion_read(step->world, later->body);
    float lost_by_then = earlier->closing * (later->time - earlier->time), lost = earlier->closing - earlier->gap;
    if (lost_by_then <= 2 * slop_at(step->world, motions_scale(motion, motion)))
        return false;
    float own_closing = -step->seconds * vec_dot(motion->velocity.linear, later->normal);
    return later->gap + lost * vec_dot(earlier->normal, later->normal) > later->closing ||
           (lost_by_then > motion->size.inner_radius && 2 * own_closing > later->closing);
}

static uint32_t first_hurdle_of(const Hurdle *hurdles, uint32_t count, uint32_t body) {
    uint32_t low = 0;
    while (low < count) {
        uint32_t middle = (low + count) / 2;
        if (hurdles[middle].body < body)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

static uint8_t shaded_contacts(const Step *step, const Outcome *outcome, uint32_t count, int side) {
    const Hurdle *hurdles = step->world->scratch[SCRATCH_SORT].data, *end = hurdles + count;
    const Contact *contacts = contacts_of(step, outcome);
    uint32_t body = side ? outcome->pair.body_b : outcome->pair.body_a;
    const Hurdle *first = hurdles + first_hurdle_of(hurdles, count, body);
    uint8_t bits = 0;
    for (uint32_t i = 0; first < end && first->body == body && i < outcome->contact_count; ++i) {
        if (vec_equal(contacts[i].face.lead, vec_splat(0)))
            continue;
        Hurdle later = hurdle_of(step, &contacts[i], side);
        for (const Hurdle *earlier = first; earlier < end && hurdle_before(earlier, &later) && !(bits >> i); ++earlier)
            bits |= (uint8_t)(shades(step, earlier, &later) << i);
    }
    return bits;
}

cn_status find_shadows(Step *step, bool *found) {
    uint32_t count = 0;
    TRY(list_hurdles(step, &count));
    *found = false;
    for (uint32_t i = 0; count > 0 && i < step->omen_count; ++i) {
        Outcome *outcome = omen(step->world, i);
        if (!outcome->looks_ahead)
            continue;
        outcome->hidden = shaded_contacts(step, outcome, count, 0) | shaded_contacts(step, outcome, count, 1);
        *found |= outcome->hidden != 0;
    }
    return CN_OK;
}
