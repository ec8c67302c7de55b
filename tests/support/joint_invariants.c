// Recounts what ties joints to their bodies: lists, colours, filters, counts and shelves.
#include "support/census.h"
#include "world/bodies/body.h"
#include "world/joints/links.h"

static const char *check_end(const World *world, uint32_t id, int side) {
    const JointDef *def = &joint_read(world, id)->settings;
    const Strain *strain = strain_read(world, id);
    uint32_t body = joint_links(world, id)->bodies[side];
    HOLDS(body == NONE || (body < world->bodies.count && body_read(world, body)->generation != 0));
    HOLDS((side ? def->body_b : def->body_a).value == (body == NONE ? 0 : body_id(world, body).value));
    HOLDS(strain->bodies[side] == body);
    if (joint_links(world, id)->engaged) {
        HOLDS(strain->fixed[side] == (end_motion(world, body)->kind != CN_DYNAMIC));
        HOLDS(strain->fixed[side] || joint_is_awake(world, id) == body_is_awake(world, body));
    }
    return NULL;
}

static bool is_zero(const void *floats, size_t size) {
    for (size_t i = 0; i < size / sizeof(float); ++i)
        if (((const float *)floats)[i] != 0)
            return false;
    return true;
}

static const char *check_strain(const World *world, uint32_t id) {
    const Strain *strain = strain_read(world, id);
    const Carry *carry = &strain->carry;
    const Reaction *reaction = &strain->reaction;
    HOLDS(strain->id == id && strain->key == joint_read(world, id)->settings.key);
    HOLDS(strain->family == rig_read(world, id)->family && !strain->overload && strain->colour <= NO_JOINT_COLOUR);
    HOLDS(isfinite(strain->turns[0]) && isfinite(strain->turns[1]) && is_finite(carry->angles, sizeof carry->angles));
    HOLDS(is_finite(carry, offsetof(Carry, angles)) && is_finite(reaction, offsetof(Reaction, impulses)));
    if (!joint_links(world, id)->engaged) {
        HOLDS(!joint_is_awake(world, id) && strain->colour == NO_JOINT_COLOUR);
        HOLDS(is_zero(carry, offsetof(Carry, angles)) && is_zero(reaction, offsetof(Reaction, impulses)));
    }
    return NULL;
}

// The first of the joints that keep two bodies apart counts for them all.
static const char *check_filter(Census *census, uint32_t id) {
    const World *world = census->world;
    const uint32_t *bodies = joint_links(world, id)->bodies;
    uint32_t count = 0, first = NONE;
    FOR_EACH_JOINT_END(end, world, bodies[0]) {
        const JointLinks *links = joint_links(world, end / 2);
        if (links->filters && links->bodies[1 - end % 2] == bodies[1])
            ++count, first = uint_min(first, end / 2);
    }
    HOLDS(map_find(&world->joint_filters, pair_map_key(bodies[0], bodies[1])) == count);
    census->filters += first == id;
    return NULL;
}

static const char *check_joint(Census *census, uint32_t id) {
    const World *world = census->world;
    const Joint *joint = joint_read(world, id);
    const JointDef *def = &joint->settings;
    const JointLinks *links = joint_links(world, id);
    ALSO(check_end(world, id, 0));
    ALSO(check_end(world, id, 1));
    const Motion *a = end_motion(world, links->bodies[0]), *b = end_motion(world, links->bodies[1]);
    uint32_t body_count = (uint32_t)(a->id != NONE) + (b->id != NONE);
    HOLDS(a != b && map_find(&world->joints_by_key, def->key) == id && !(joint->broken && def->enabled));
    HOLDS(links->engaged == (def->enabled && def->type != CN_JOINT_FILTER && a->enabled && b->enabled &&
                             (a->kind == CN_DYNAMIC || b->kind == CN_DYNAMIC)));
    HOLDS(links->towed == (links->engaged && (a->kind == CN_KINEMATIC || b->kind == CN_KINEMATIC)));
    HOLDS(links->filters == (def->enabled && !def->collide_connected && body_count == 2));
    HOLDS((joint->path != NONE) == (def->type == CN_JOINT_PATH));
    ALSO(check_strain(world, id));
    ALSO(count_asset(census, joint->name));
    ALSO(count_asset(census, joint->path));
    ++census->joints;
    census->joint_ends += body_count;
    census->towed_joints += links->towed;
    return links->filters ? check_filter(census, id) : NULL;
}

// Adds the length of the body's list to `listed`.
static const char *check_list(const World *world, uint32_t body, uint32_t *listed) {
    const Motion *motion = motion_read(world, body);
    uint32_t previous = NONE, engaged = 0, colours = 0;
    FOR_EACH_JOINT_END(end, world, body) {
        HOLDS(end / 2 < world->joints.count && joint_read(world, end / 2)->generation != 0);
        const JointLinks *links = joint_links(world, end / 2);
        uint32_t colour = strain_read(world, end / 2)->colour;
        HOLDS(links->bodies[end % 2] == body && links->previous[end % 2] == previous);
        if (colour < NO_JOINT_COLOUR && motion->kind == CN_DYNAMIC) {
            HOLDS(!(colours >> colour & 1));
            colours |= 1u << colour;
        }
        engaged += links->engaged;
        previous = end;
        ++*listed;
    }
    HOLDS(body_read(world, body)->engaged_joint_count == engaged && motion->jointed == (engaged > 0));
    HOLDS(motion->joint_colours == colours);
    return NULL;
}

const char *check_joints(Census *census) {
    const World *world = census->world;
    uint32_t listed = 0, slots = world->strains.places.count;
    HOLDS(world->joints.count == slots && world->rigs.count == slots && world->joint_links.count == slots);
    for (uint32_t body = 0; body < world->bodies.count; ++body)
        if (body_read(world, body)->generation != 0)
            ALSO(check_list(world, body, &listed));
    for (uint32_t id = 0; id < slots; ++id)
        if (joint_read(world, id)->generation != 0)
            ALSO(check_joint(census, id));
    ALSO(check_shelf(&world->strains, census->joints));
    HOLDS(census->joint_ends == listed && census->towed_joints == world->state->towed_joint_count);
    HOLDS(census->joints == map_size(&world->joints_by_key) && census->filters == map_size(&world->joint_filters));
    HOLDS(world->joint_breaks.count <= slots);
    const JointBreak *breaks = (const JointBreak *)world->joint_breaks.rows;
    for (uint32_t row = 1; row < world->joint_breaks.count; ++row)
        HOLDS(breaks[row - 1].key < breaks[row].key);
    return NULL;
}
