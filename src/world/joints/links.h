// What ties a joint to its bodies: their lists, their islands, their colours, and whether they collide.
#pragma once

#include "world/joints/joint.h"
#include "world/pairs/pair.h"

// The first takes a joint that is on no list, and the second leaves it so.
void joint_attach(World *world, uint32_t id, const uint32_t bodies[2]) PER_DIMENSION(joint_attach);
void joint_detach(World *world, uint32_t id, cn_wake wake) PER_DIMENSION(joint_detach);

// Engages or releases a joint, and lets its bodies collide or not, as its settings and its bodies now call for.
void joint_settle(World *world, uint32_t id, cn_wake wake) PER_DIMENSION(joint_settle);
void joint_wake_ends(World *world, uint32_t id) PER_DIMENSION(joint_wake_ends);

// A body changes its kind, or is switched on or off, between these two.
void joints_release(World *world, uint32_t body) PER_DIMENSION(joints_release);
void joints_engage(World *world, uint32_t body, cn_wake wake) PER_DIMENSION(joints_engage);

// Puts each of a dynamic body's joints on the shelf that its sleep calls for.
void joints_reshelve(World *world, uint32_t body) PER_DIMENSION(joints_reshelve);

// A bit for each colour that neither end of an engaged joint has, and giving it one of them.
uint32_t joint_open_colours(const World *world, const Strain *strain) PER_DIMENSION(joint_open_colours);
void joint_take_colour(World *world, uint32_t id, uint32_t colour) PER_DIMENSION(joint_take_colour);

static inline bool joints_keep_apart(const World *world, uint32_t body, uint32_t other) {
    return map_find(&world->joint_filters, pair_map_key(body, other)) != NONE;
}

// The body at the other end if the joint is engaged, or else NONE.
static inline uint32_t joint_partner(const World *world, uint32_t end) {
    const JointLinks *links = joint_links(world, end / 2);
    return links->engaged ? links->bodies[1 - end % 2] : NONE;
}

// The joint is `end / 2`.
// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is declared.
#define FOR_EACH_JOINT_END(end, world, body)                                  \
    for (uint32_t end = body_read(world, body)->first_joint_end; end != NONE; \
         end = joint_links(world, (end) / 2)->next[(end) % 2])
// NOLINTEND(bugprone-macro-parentheses)
