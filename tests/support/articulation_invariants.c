// Recounts the articulations, and checks that each one's joints form its tree and no others claim to.
#include "support/census.h"
#include "world/articulations/articulation.h"
#include "world/articulations/placing.h"
#include "world/bodies/body.h"

// A member's parent must come before it on the way outwards.
static const char *check_order(const World *world, uint32_t index) {
    const Articulation *articulation = articulation_read(world, index);
    uint32_t count = 0;
    for (uint32_t joint = articulation->innermost; joint != NONE; joint = member_read(world, joint)->outward) {
        uint32_t parent = member_read(world, joint)->parent, earlier = articulation->innermost;
        while (earlier != joint && earlier != parent)
            earlier = member_read(world, earlier)->outward;
        HOLDS(parent == NONE || earlier != joint);
        HOLDS(member_read(world, joint)->articulation == index && ++count <= articulation->settings.joint_count);
    }
    HOLDS(count == articulation->settings.joint_count);
    return NULL;
}

static const char *check_articulation(Census *census, uint32_t index, uint32_t *members) {
    const World *world = census->world;
    const Articulation *articulation = articulation_read(world, index);
    uint32_t links = 1, coordinates = 0, axes;
    FOR_EACH_MEMBER(joint, world, index) {
        const Membership *member = member_read(world, joint);
        HOLDS(joint_read(world, joint)->generation != 0 && strain_read(world, joint)->articulated);
        HOLDS(member->articulation == index && member->link == links++ && member->first_coordinate == coordinates);
        HOLDS(joint_free_axes(&joint_read(world, joint)->settings, &axes));
        HOLDS(member->coordinate_count == __builtin_popcount(axes));
        for (uint32_t i = 0; i < member->coordinate_count; ++i)
            HOLDS(!(rig_read(world, joint)->locked >> member->rows[i] & 1));
        HOLDS(joint_links(world, joint)->bodies[member->reversed] ==
              (member->parent == NONE ? articulation->base : member_body(world, member->parent)));
        coordinates += member->coordinate_count;
    }
    HOLDS(links == articulation->settings.joint_count + 1 && coordinates == articulation->coordinate_count);
    HOLDS(articulation->settings.base.value ==
          (articulation->base == NONE ? 0 : body_id(world, articulation->base).value));
    HOLDS(map_find(&world->articulations_by_key, articulation->settings.key) == index);
    HOLDS(world->scratch[SCRATCH_LINKS].size >= links * sizeof(LinkChange));
    *members += links - 1;
    ALSO(check_order(world, index));
    return count_asset(census, articulation->name);
}

const char *check_articulations(Census *census) {
    const World *world = census->world;
    uint32_t count = 0, members = 0, flagged = 0;
    FOR_EACH_ARTICULATION(index, world) {
        ALSO(check_articulation(census, index, &members));
        ++count;
    }
    for (uint32_t id = 0; id < world->joints.count; ++id)
        flagged += joint_read(world, id)->generation != 0 && strain_read(world, id)->articulated;
    HOLDS(count == world->state->articulation_count && count == map_size(&world->articulations_by_key));
    HOLDS(flagged == members);
    return NULL;
}
