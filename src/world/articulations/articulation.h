// What the parts of the world share about articulations.
#pragma once

#include "world/joints/joint.h"

typedef CN(articulation_id) ArticulationId;

static inline const Articulation *articulation_read(const World *world, uint32_t index) {
    return table_read(&world->articulations, index);
}
static inline const Membership *member_read(const World *world, uint32_t joint) {
    return table_read(&world->members, joint);
}

static inline ArticulationId articulation_id(const World *world, uint32_t index) {
    return (ArticulationId){id_make(articulation_read(world, index)->generation, index)};
}

// The body that a member carries, which is never the world.
static inline uint32_t member_body(const World *world, uint32_t joint) {
    return joint_links(world, joint)->bodies[!member_read(world, joint)->reversed];
}

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is declared.
#define FOR_EACH_MEMBER(joint, world, articulation) \
    for (uint32_t joint = (articulation); joint != NONE; joint = member_read(world, joint)->next)

#define FOR_EACH_ARTICULATION(index, world)                                   \
    for (uint32_t index = 0; index < (world)->articulations.count; ++(index)) \
        if (articulation_read(world, index)->generation != 0)
// NOLINTEND(bugprone-macro-parentheses)

cn_status articulation_resolve(const World *world, ArticulationId id, uint32_t *index)
    PER_DIMENSION(articulation_resolve);

// The same, for arrays that are said to have `count` entries.
cn_status articulation_resolve_counted(const World *world, ArticulationId id, uint32_t count, uint32_t *index)
    PER_DIMENSION(articulation_resolve_counted);

ArticulationDef articulation_describe(const World *world, uint32_t index) PER_DIMENSION(articulation_describe);

// Makes one from an imported definition, or fails with nothing changed.
cn_status articulation_add(World *world, ArticulationDef *def, uint32_t *result) PER_DIMENSION(articulation_add);
void articulation_destroy(World *world, uint32_t index) PER_DIMENSION(articulation_destroy);

// Refuses a new definition for a member joint that would change the links or the coordinates.
cn_status member_check_change(World *world, uint32_t joint, const JointDef *def) PER_DIMENSION(member_check_change);
