// How one joint's coordinates relate its two bodies: where each stands against the other, and how they move.
#pragma once

#include "world/articulations/articulation.h"

#include WORLD_FILE(articulations, turns.h)

// Of a body's origin. The world's is at its joint's anchor.
typedef struct LinkPose {
    Pos position;
    Rot rotation;
} LinkPose;

// A joint's coordinates by row, with zero where it is locked and without whole turns.
typedef struct Posture {
    float of[AXES];
} Posture;

// What a unit rate of each row does to b against a.
typedef struct Freedoms {
    Pos pivot; // B's anchor, which the turns are about.
    Vec lines[DIMENSION];
    Spin turns[SPIN_AXES];
} Freedoms;

// `positions` are the member's own.
Posture posture_of(const Membership *member, const double *positions) PER_DIMENSION(posture_of);

LinkPose end_pose(const World *world, uint32_t joint, int side) PER_DIMENSION(end_pose);

// That of the end opposite to `side`, which has the given one.
LinkPose pose_across(const Rig *rig, const Membership *member, const Posture *posture, int side, LinkPose given)
    PER_DIMENSION(pose_across);

Freedoms freedoms_of(const Rig *rig, const Posture *posture, const LinkPose ends[2]) PER_DIMENSION(freedoms_of);

// What a unit rate of a member's coordinate adds to the velocity of its link, at a point.
Velocity coordinate_motion(const Freedoms *freedoms, const Membership *member, uint32_t coordinate, Pos point)
    PER_DIMENSION(coordinate_motion);

// Reads a member's own coordinates off its bodies.
void member_measure(const World *world, uint32_t joint, double positions[AXES], double velocities[AXES])
    PER_DIMENSION(member_measure);

// The same angle, on the turn that is nearest to another.
static inline double angle_near(double angle, double other) {
    return angle + WHOLE_TURN * nearest_whole((other - angle) / WHOLE_TURN);
}
