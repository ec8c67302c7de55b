// Keeps a joint's ties to its bodies in line with its settings and theirs.
#include "world/joints/links.h"

#include "world/bodies/body.h"
#include "world/checkpoints/digest.h"
#include "world/islands/sleep.h"
#include "world/joints/datum.h"
#include "world/pairs/proxy.h"

static JointLinks *links_write(World *world, uint32_t id) { return table_write(&world->joint_links, id); }
static bool is_dynamic(const World *world, uint32_t body) { return end_motion(world, body)->kind == CN_DYNAMIC; }

// Either end may be NONE, for the start or the end of the body's list.
static void join(World *world, uint32_t body, uint32_t first, uint32_t second) {
    *(first == NONE ? &body_write(world, body)->first_joint_end : &links_write(world, first / 2)->next[first % 2]) =
        second;
    if (second != NONE)
        links_write(world, second / 2)->previous[second % 2] = first;
}

void joint_attach(World *world, uint32_t id, const uint32_t bodies[2]) {
    *links_write(world, id) = (JointLinks){.bodies = {bodies[0], bodies[1]}};
    for (uint32_t side = 0; side < 2; ++side) {
        strain_write(world, id)->bodies[side] = bodies[side];
        if (bodies[side] != NONE) {
            join(world, bodies[side], 2 * id + side, body_read(world, bodies[side])->first_joint_end);
            join(world, bodies[side], NONE, 2 * id + side);
        }
    }
}

// A world that is being loaded has no pairs yet, and must not pay for a body's colliders with each of its joints.
static void remove_pairs_between(World *world, uint32_t body, uint32_t other) {
    if (shelf_size(&world->pairs) == 0)
        return;
    FOR_EACH_COLLIDER(collider, world, body) {
        for (uint32_t end = proxy_read(world, collider)->first_end, next; end != NONE; end = next) {
            next = pair_next_end(world, end);
            if (pair_other_body(pair_read(world, end / 2), end) == other)
                pair_destroy(world, end / 2);
        }
    }
}

static void look_for_pairs(World *world, uint32_t body, cn_wake wake) {
    if (!motion_read(world, body)->enabled)
        return;
    FOR_EACH_COLLIDER(collider, world, body) { proxy_request_search(world, collider); }
    body_placed(world, body, wake);
}

// The map counts the joints that keep two bodies apart.
static void set_filter(World *world, uint32_t id, bool filters, cn_wake wake) {
    if (joint_links(world, id)->filters == filters)
        return;
    links_write(world, id)->filters = filters;
    const uint32_t *bodies = joint_links(world, id)->bodies;
    uint64_t key = pair_map_key(bodies[0], bodies[1]);
    uint32_t before = map_find(&world->joint_filters, key), count = (before == NONE ? 0 : before) + (filters ? 1 : -1);
    if (before != NONE)
        map_remove(&world->joint_filters, key);
    if (count > 0)
        map_insert(&world->joint_filters, key, count);

    uint32_t side = is_dynamic(world, bodies[1]);
    if (before == NONE && is_dynamic(world, bodies[side]))
        remove_pairs_between(world, bodies[side], bodies[1 - side]);
    else if (count == 0 && is_dynamic(world, bodies[side]))
        look_for_pairs(world, bodies[side], wake);
}

uint32_t joint_open_colours(const World *world, const Strain *strain) {
    return ~(end_motion(world, strain->bodies[0])->joint_colours | end_motion(world, strain->bodies[1])->joint_colours);
}

static void toggle_colour(World *world, const Strain *strain) {
    for (int side = 0; side < 2 && strain->colour != NO_JOINT_COLOUR; ++side)
        if (!strain->fixed[side])
            motion_write(world, strain->bodies[side])->joint_colours ^= 1u << strain->colour;
}

void joint_take_colour(World *world, uint32_t id, uint32_t colour) {
    Strain *strain = strain_write(world, id);
    strain->colour = (uint8_t)colour;
    toggle_colour(world, strain);
}

static void set_engaged(World *world, uint32_t id, bool engaged) {
    JointLinks *links = links_write(world, id);
    world->state->towed_joint_count -= links->towed;
    links->engaged = engaged;
    links->towed = false;
    for (int side = 0; side < 2; ++side) {
        uint32_t body = links->bodies[side];
        if (body == NONE)
            continue;
        Motion *motion = motion_write(world, body);
        motion->jointed = (body_write(world, body)->engaged_joint_count += engaged ? 1 : -1) > 0;
        links->towed |= engaged && motion->kind == CN_KINEMATIC;
    }
    world->state->towed_joint_count += links->towed;
    world->schedule_is_current = false;
}

static void release(World *world, uint32_t id) {
    if (!joint_links(world, id)->engaged)
        return;
    set_engaged(world, id, false);
    shelf_move(&world->strains, id, false);
    Strain *strain = strain_write(world, id);
    toggle_colour(world, strain);
    strain->colour = NO_JOINT_COLOUR;
    strain->carry = (Carry){.angles = {strain->carry.angles[0], strain->carry.angles[1]}};
    strain->reaction = (Reaction){0};
    digest_joint_strain(world, id);
}

void joint_wake_ends(World *world, uint32_t id) {
    const uint32_t *bodies = joint_links(world, id)->bodies;
    for (int side = 0; side < 2; ++side)
        if (is_dynamic(world, bodies[side]))
            wake_body(world, bodies[side]);
}

// A beam or an arm would droop before its load had shown, so a joint that allows no turning starts with a need. That
// soon fades if it has none.
static float first_need(const Rig *rig) {
    for (uint32_t row = FIRST_TURN; row < AXES; ++row)
        if (!(rig->locked >> row & 1) && rig->laws[row].servo == 0)
            return 0;
    return 1.5f;
}

// An island is all awake or all asleep, so a sleeper that is joined to an awake body wakes.
static void engage(World *world, uint32_t id) {
    const uint32_t *bodies = joint_links(world, id)->bodies;
    bool awake = false;
    for (int side = 0; side < 2; ++side) {
        strain_write(world, id)->fixed[side] = !is_dynamic(world, bodies[side]);
        awake |= is_dynamic(world, bodies[side]) && body_is_awake(world, bodies[side]);
    }
    for (int side = 0; side < 2 && awake; ++side)
        if (is_dynamic(world, bodies[side]) && !body_is_awake(world, bodies[side]))
            wake_body(world, bodies[side]);
    set_engaged(world, id, true);
    strain_write(world, id)->carry.need = first_need(rig_read(world, id));
    shelf_move(&world->strains, id, awake);
    joint_take_bearings(world, id);
    digest_joint_strain(world, id);
}

static bool can_engage(const World *world, uint32_t id) {
    const JointDef *settings = &joint_read(world, id)->settings;
    const uint32_t *bodies = joint_links(world, id)->bodies;
    return settings->enabled && settings->type != CN_JOINT_FILTER && end_motion(world, bodies[0])->enabled &&
           end_motion(world, bodies[1])->enabled && (is_dynamic(world, bodies[0]) || is_dynamic(world, bodies[1]));
}

void joint_settle(World *world, uint32_t id, cn_wake wake) {
    const JointDef *settings = &joint_read(world, id)->settings;
    const JointLinks *links = joint_links(world, id);
    bool has_two_bodies = links->bodies[0] != NONE && links->bodies[1] != NONE;
    set_filter(world, id, settings->enabled && !settings->collide_connected && has_two_bodies, wake);
    if (!can_engage(world, id))
        release(world, id);
    else if (!links->engaged)
        engage(world, id);
}

void joint_detach(World *world, uint32_t id, cn_wake wake) {
    release(world, id);
    set_filter(world, id, false, wake);
    JointLinks links = *joint_links(world, id);
    for (int side = 0; side < 2; ++side)
        if (links.bodies[side] != NONE)
            join(world, links.bodies[side], links.previous[side], links.next[side]);
}

void joints_release(World *world, uint32_t body) {
    FOR_EACH_JOINT_END(end, world, body) { release(world, end / 2); }
}

void joints_engage(World *world, uint32_t body, cn_wake wake) {
    FOR_EACH_JOINT_END(end, world, body) {
        if (!can_engage(world, end / 2))
            continue;
        engage(world, end / 2);
        uint32_t partner = joint_partner(world, end);
        if (wake == CN_WAKE && is_dynamic(world, partner))
            wake_body(world, partner);
    }
}

void joints_reshelve(World *world, uint32_t body) {
    FOR_EACH_JOINT_END(end, world, body) {
        if (joint_links(world, end / 2)->engaged) {
            shelf_move(&world->strains, end / 2, body_is_awake(world, body));
            digest_joint_strain(world, end / 2);
        }
    }
}
