// Every type of joint is taken as some of the six rows of FAMILY_AXIAL, so this is the inverse of pose_axial.
#include "world/articulations/kinematics.h"

#include "world/joints/measure.h"

Posture posture_of(const Membership *member, const double *positions) {
    Posture posture = {0};
    for (uint32_t i = 0; i < member->coordinate_count; ++i)
        posture.of[member->rows[i]] =
            (float)(member->rows[i] == FIRST_TURN ? angle_near(positions[i], 0) : positions[i]);
    return posture;
}

LinkPose end_pose(const World *world, uint32_t joint, int side) {
    uint32_t body = joint_links(world, joint)->bodies[side];
    const Motion *motion = end_motion(world, body);
    return (LinkPose){body == NONE ? rig_read(world, joint)->place : motion->position, motion->pose.rotation};
}

// A joint without coordinates holds its target, which is no rotation unless it is a fixed joint's.
LinkPose pose_across(const Rig *rig, const Membership *member, const Posture *posture, int side, LinkPose given) {
    Rot relative = member->coordinate_count ? turns_to_rotation(posture->of + FIRST_TURN) : rig->aim.target;
    Transform frame_a = {rig->mount.anchor_a, rig->frames.a}, frame_b = {rig->mount.anchor_b, rig->frames.b};
    Transform b_in_a = transform_mul(transform_mul(frame_a, (Transform){vec_from_axes(posture->of), relative}),
                                     transform_invert(frame_b));
    Transform other = side ? transform_invert(b_in_a) : b_in_a;
    return (LinkPose){pos_add(given.position, rot_apply(given.rotation, other.position)),
                      rot_from_attitude(rot_to_attitude(rot_mul(given.rotation, other.rotation)))};
}

Freedoms freedoms_of(const Rig *rig, const Posture *posture, const LinkPose ends[2]) {
    Freedoms freedoms = {.pivot = pos_add(ends[1].position, rot_apply(ends[1].rotation, rig->mount.anchor_b))};
    Rot frame = rot_mul(ends[0].rotation, rig->frames.a);
    turns_to_spins(posture->of + FIRST_TURN, freedoms.turns);
    for (uint32_t axis = 0; axis < DIMENSION; ++axis)
        freedoms.lines[axis] = rot_apply(frame, vec_unit(axis));
    for (uint32_t axis = 0; axis < SPIN_AXES; ++axis)
        freedoms.turns[axis] = rot_apply_spin(frame, freedoms.turns[axis]);
    return freedoms;
}

Velocity coordinate_motion(const Freedoms *freedoms, const Membership *member, uint32_t coordinate, Pos point) {
    uint32_t row = member->rows[coordinate];
    float sign = member->reversed ? -1 : 1;
    if (row < FIRST_TURN)
        return (Velocity){.linear = vec_scale(freedoms->lines[row], sign)};
    Spin spin = spin_scale(freedoms->turns[row - FIRST_TURN], sign);
    return (Velocity){spin_cross(spin, pos_sub(point, freedoms->pivot)), spin};
}

// A point joint counts no turns, and its limits take the twist that is nearest to their middle.
void member_measure(const World *world, uint32_t joint, double positions[AXES], double velocities[AXES]) {
    const Membership *member = member_read(world, joint);
    const Rig *rig = rig_read(world, joint);
    Measure measure = joint_measure(world, joint, FAMILY_AXIAL);
    double twist = rig->family == FAMILY_AXIAL ? measure.exact : angle_near(measure.exact, rig->aim.twist_middle);
    for (uint32_t i = 0; i < member->coordinate_count; ++i) {
        uint32_t row = member->rows[i];
        positions[i] = (row == FIRST_TURN ? twist : measure.positions[row]) + 0.0;
        velocities[i] = measure.speeds[row] + 0.0;
    }
}
