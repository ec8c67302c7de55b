#include "world/solver/blows.h"

#include "world/bodies/body.h"
#include "world/bodies/scale.h"
#include "world/contacts/contact.h"
#include "world/pairs/pair.h"

// A body that is this many times as heavy as another hardly gives way to it.
#define HEAVY_RATIO 4.0f

// How clean a blow must be to count. In a heap that is being churned most glance off, and the stir hides the rest.
typedef struct Standard {
    float ratio;           // The least, of the mass that drives it to that of the body.
    float aim, squareness; // The least cosines, to its normal, of the approach and of the contacts that hand it on.
    float stir;            // The fastest that those bodies may move on each other, as a part of its speed.
    float restitution;     // The most.
    uint32_t contacts;     // The most in the island.
} Standard;

// A body comes back off its like at a tenth of its speed, and off one much lighter at up to two thirds. Between like
// bodies, bounces are rightly handed on one at a time. The last is for a box that lands on an edge, tips the one crate
// under it, and falls flat on that a step later.
static const Standard standards[] = {{0, 0.7f, 0.995f, 0.05f, 0, MOST_STRUCK_CONTACTS},
                                     {HEAVY_RATIO, 0.9f, 0.95f, 0.1f, FLT_MAX, MOST_STRUCK_CONTACTS},
                                     {HEAVY_RATIO, 0, 0.7f, 2, FLT_MAX, 2}};

// A contact's closing, as one of its bodies meets it.
typedef struct Blow {
    const World *world;
    const Motion *body, *other;
    Vec way; // From the other into the body.
    float speed, least, restitution;
    uint32_t contact_count; // In the island.
} Blow;

// Each contact of the island adds at most one.
typedef struct Row {
    uint32_t count;
    const Motion *bodies[MOST_STRUCK_CONTACTS + 1];
} Row;

static void add_to_row(Row *row, const Motion *body) {
    for (uint32_t i = 0; i < row->count; ++i)
        if (row->bodies[i] == body)
            return;
    if (row->count < COUNT_OF(row->bodies))
        row->bodies[row->count++] = body;
}

static float stir_of(const Motion *body, const Motion *behind) {
    return vec_length(vec_sub(body->velocity.linear, behind->velocity.linear)) +
           spin_length(body->velocity.angular) * body->size.extent;
}

// Adds what the body would hand the blow on to. The order follows the pairs' history, so no answer may depend on it.
static void add_behind(const Blow *blow, const Standard *standard, const Motion *body, Row *row) {
    const World *world = blow->world;
    FOR_EACH_COLLIDER(collider, world, body->id) {
        FOR_EACH_END(end, world, collider) {
            const Pair *pair = pair_read(world, end / 2);
            const Vec way = end % 2 ? vec_negate(blow->way) : blow->way;
            const Motion *behind = motion_read(world, end % 2 ? pair->body_a : pair->body_b);
            for (uint32_t id = pair->first_contact; id != NONE; id = contact_read(world, id)->next)
                if (vec_dot(contact_normal(world, contact_read(world, id)), way) > standard->squareness &&
                    stir_of(body, behind) <= standard->stir * blow->speed)
                    add_to_row(row, behind);
        }
    }
}

static bool outweighs(const Motion *heavy, const Motion *light, float ratio) {
    return ratio * heft_give(&heavy->heft) <= heft_give(&light->heft);
}

// The body is between the driver and something immovable. A pass gives it the speed of each in turn, and so leaves the
// driver with its share of their mass, as a part of its speed.
static bool counts(const Blow *blow, const Standard *standard, const Motion *driver) {
    const float give = heft_give(&blow->body->heft);
    const Vec approach = vec_sub(blow->other->velocity.linear, blow->body->velocity.linear);
    return blow->speed * give > blow->least * (give + heft_give(&driver->heft)) &&
           outweighs(driver, blow->body, standard->ratio) && blow->speed >= standard->aim * vec_length(approach) &&
           blow->restitution <= standard->restitution && blow->contact_count <= standard->contacts;
}

// The other strikes the body, and those behind it lead to something that does not give way.
static bool is_pinned(const Blow *blow, const Standard *standard) {
    if (!counts(blow, standard, blow->other))
        return false;
    Row row = {1, {blow->body}};
    for (uint32_t i = 0; i < row.count; ++i) {
        if (outweighs(row.bodies[i], blow->body, HEAVY_RATIO))
            return true;
        add_behind(blow, standard, row.bodies[i], &row);
    }
    return false;
}

// The body meets what is not dynamic, and one behind it drives it on.
static bool is_driven(const Blow *blow, const Standard *standard) {
    if (!counts(blow, standard, blow->other) || vec_length(blow->other->velocity.linear) > standard->stir * blow->speed)
        return false;
    Row row = {0};
    add_behind(blow, standard, blow->body, &row);
    bool driven = false;
    for (uint32_t i = 0; i < row.count && !driven; ++i)
        driven = row.bodies[i]->kind == CN_DYNAMIC && counts(blow, standard, row.bodies[i]);
    return driven;
}

bool blow_passes_through(const Step *step, const Outcome *outcome, uint32_t contact_count) {
    const World *world = step->world;
    const Motion *a = motion_read(world, outcome->pair.body_a), *b = motion_read(world, outcome->pair.body_b);
    const float least = LEAST_BLOW * float_sqrt(motions_scale(a, b));
    const Contact *contacts = contacts_of(step, outcome);
    for (const Contact *contact = contacts; contact < contacts + outcome->contact_count; ++contact) {
        const Vec normal = contact_normal(world, contact);
        const float speed = vec_dot(vec_sub(a->velocity.linear, b->velocity.linear), normal);
        const Blow on_b = {world, b, a, normal, speed, least, contact->face.restitution, contact_count};
        const Blow on_a = {world, a, b, vec_negate(normal), speed, least, contact->face.restitution, contact_count};
        for (const Standard *standard = standards; standard < standards + COUNT_OF(standards); ++standard)
            if (contact->fixed ? is_driven(&on_b, standard) : is_pinned(&on_b, standard) || is_pinned(&on_a, standard))
                return true;
    }
    return false;
}
